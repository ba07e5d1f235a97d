//! A result as the history keeps it.

use super::throw::Throw;
use crate::notation::{Evaluation, Label, Thrown, Wanted};
use crate::report::{Palette, Report};
use crate::settings::Colours;
use crate::store::{ColouredPart, Record, RecordedDie};
use crate::throw::Outcome;

/// `dice` are those of the outcome, under the roll as it is now.
pub fn record(
    throw: &Throw,
    (outcome, dice): (&Outcome, &Evaluation),
    report: &Report,
    colours: Colours,
) -> Record {
    let (roll, request) = (&throw.roll, &throw.request);
    let palette = Palette::of(roll, request, colours);
    let parts = report.parts.iter().filter(|_| report.has_subtotals).map(|part| ColouredPart {
        colour: part.label.as_ref().and_then(|label| palette.colour(&Label::new(label))),
        subtotal: part.clone(),
    });
    let has_own_faces = roll.terms().iter().any(|term| term.own_faces.is_some());
    let face = |(die, &asked): (&Thrown, &Wanted)| {
        palette.style(dice, asked).printing.text(die.kind, die.value)
    };
    let recorded = outcome.dice().iter().zip(&outcome.landings).map(|(die, landing)| RecordedDie {
        kind: die.kind,
        value: die.value,
        kept: die.kept,
        held: landing.held,
    });
    Record {
        roll: roll.to_string(),
        total: report.total,
        target: report.target,
        passed: report.passed,
        rigged: outcome.rigged,
        dice: recorded.collect(),
        name: throw.name.clone(),
        sheet: throw.sheet.clone(),
        twist: throw.twist,
        game: request.stored(),
        verdict: report.verdict.clone(),
        success: report.success,
        is_literal: roll.is_only_literal(),
        hides_total: !request.rules().shows_total,
        parts: parts.collect(),
        results: roll.separate_rolls().map_or(Vec::new(), |_| report.results.clone()),
        faces: dice.dice().iter().zip(dice.asked()).filter(|_| has_own_faces).map(face).collect(),
        ..Record::default()
    }
}
