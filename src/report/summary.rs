//! All that there is to say of a finished throw, beyond its dice.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::Palette;
use crate::games::{Request, Ruling};
use crate::notation::{Comparison, Evaluation, Part, Wanted};

/// The fields that are serialised are those of `roll --json` and `state`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Report {
    /// The game's own, or else that of the dice.
    #[serde(skip)]
    pub total: i64,
    /// That of the dice.
    #[serde(skip)]
    pub sum: i64,
    pub verdict: Option<String>,
    pub target: Option<i64>,
    /// Whether the target is met: by the game's verdict, or else by the total. `None` for separate
    /// rolls.
    pub success: Option<bool>,
    /// Of separate rolls, how many meet the target.
    pub passed: Option<i64>,
    /// Whether each of them does. Empty without a target.
    #[serde(skip)]
    pub passes: Vec<bool>,
    /// True if a face that `cs` flags came up, and false for `cf`.
    pub critical: Option<bool>,
    /// What went wrong in a game's scripts.
    pub notes: Vec<String>,
    pub parts: Vec<Subtotal>,
    pub results: Vec<i64>,
    /// Whether the parts say anything. They do not add up to a game's own total.
    #[serde(skip)]
    pub has_subtotals: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subtotal {
    /// `None` for whatever has no label.
    pub label: Option<String>,
    pub total: i64,
}

/// What JSON says of a die, beyond its kind and its value.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct DieReport {
    pub label: Option<String>,
    /// What is printed on it. `None` until it has been read.
    pub face: Option<String>,
    /// As `#rrggbb`.
    pub colour: String,
}

impl Report {
    /// What is known of a roll before it has a result.
    pub fn unthrown(target: Option<Comparison>) -> Self {
        Self { target: target.map(|target| target.value), ..Self::default() }
    }

    pub fn of(throw: &Evaluation, request: &Request, ruling: Ruling) -> Self {
        let (roll, target) = (throw.roll(), throw.roll().target());
        let Ruling { total, verdict, each, fault, .. } = ruling;
        let (results, is_separate) = (throw.results(), roll.separate_rolls().is_some());
        let meets = |total: i64, verdict: Option<&String>| {
            let judged = verdict.and_then(|verdict| request.is_success(verdict));
            target.map(|target| judged.unwrap_or(target.passes(total)))
        };
        let success = meets(total, verdict.as_ref()).filter(|_| !is_separate);
        let separate = results.iter().enumerate().filter(|_| is_separate);
        let passes: Vec<bool> = separate.filter_map(|(at, &it)| meets(it, each.get(at))).collect();
        let subtotal = |Part { label, total }: Part| Subtotal {
            label: label.map(|label| label.as_str().into()),
            total,
        };
        let mut report = Self {
            total,
            sum: throw.total().unwrap_or(0),
            verdict,
            success,
            passed: passes.iter().map(|&it| i64::from(it)).reduce(|sum, it| sum + it),
            passes,
            critical: throw.critical(0..usize::MAX),
            parts: throw.parts().into_iter().map(subtotal).collect(),
            results,
            has_subtotals: !is_separate
                && request.rules().shows_total
                && !request.rules().has_own_total(),
            ..Self::unthrown(target)
        };
        report.notes.extend(fault.map(|fault| fault.to_string()));
        report
    }

    /// For the console: any verdict first, and the total last. `paint` may colour a label.
    pub fn line(&self, throw: &Evaluation, rigged: bool, paint: impl Fn(&str) -> String) -> String {
        let roll = throw.roll();
        let met = match (self.success, self.passed) {
            (Some(success), _) => Some(if success { "Success" } else { "Failure" }.to_owned()),
            (None, passed) => {
                passed.map(|passed| format!("{passed} of {} passed", self.results.len()))
            }
        };
        let leads = [self.verdict.clone().or(met), self.critical_name().map(String::from)];
        let mut line = String::from(if rigged { "(rigged) " } else { "" });
        line.extend(leads.into_iter().flatten().map(|lead| lead + " | "));
        line += &throw.to_string();
        let part = |part: &Subtotal| match &part.label {
            Some(label) => format!("{} {}", paint(label), part.total),
            None => part.total.to_string(),
        };
        let pieces: Vec<String> = match roll.separate_rolls() {
            Some([_, _, ..]) => self.results.iter().map(i64::to_string).collect(),
            _ => self.parts.iter().filter(|_| self.has_subtotals).map(part).collect(),
        };
        if !pieces.is_empty() {
            let _ = write!(line, " → {}", pieces.join(", "));
        } else if throw.total() != Some(self.total) {
            line += " → total";
        }
        format!("{line} = {}", self.total)
    }

    /// A flagged face is not named where it would contradict the result.
    pub fn critical_name(&self) -> Option<&'static str> {
        let critical = self.critical.filter(|&is_good| self.success != Some(!is_good));
        critical.map(|success| if success { "Critical" } else { "Critical failure" })
    }
}

impl DieReport {
    /// Also gives what the die is worth, if it shows a `value`.
    pub fn of(
        throw: &Evaluation,
        palette: &Palette,
        die: Wanted,
        value: Option<i32>,
    ) -> (Self, Option<i32>) {
        let style = palette.style(throw, die);
        let report = Self {
            label: throw.roll().label(die.term).map(|label| label.as_str().into()),
            face: value.map(|value| style.printing.text(die.kind, value)),
            colour: format!("#{:06x}", style.colour),
        };
        (report, value.map(|value| throw.roll().terms()[die.term].worth(value.into()) as i32))
    }
}
