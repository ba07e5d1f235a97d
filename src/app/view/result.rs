//! What the panel above the dice says, and the remark below it.

use super::flags::{flag, flags};
use super::working::{label_chip, working};
use crate::app::session::Session;
use crate::dice::Tray;
use crate::games::RollKind;
use crate::notation::{Label, Sides, Thrown};
use crate::play::tabletop::{Phase, Tabletop};
use crate::play::throw::Throw;
use crate::report::Report;
use crate::text::{capitalised, with_minus};
use crate::throw::Rig;
use crate::ui::{Chip, ChipForm, ResultPanel, Tone};

/// The headline lists no more results of separate rolls than this.
const MOST_RESULTS: usize = 24;

pub fn panel(session: &Session) -> ResultPanel {
    let Some(throw) = &session.table().throw else {
        let caption = capitalised(session.sheet().request().err().unwrap_or_default());
        let working = vec![Chip::of(ChipForm::Sign, &session.sheet().sheet().name)];
        return ResultPanel { caption, working, ..ResultPanel::default() };
    };
    let mut panel = ResultPanel {
        remarks: all_flags(session, throw),
        caption: caption(session, throw),
        working: working(session, throw),
        ..ResultPanel::default()
    };
    if !throw.stakes.totals.is_empty() {
        panel.verdict.clone_from(&throw.earlier);
    }
    if let Some(report) = &throw.report {
        (panel.figure, panel.verdict) = called_out(session.table(), throw, report);
        let judged = report.verdict.as_ref().and_then(|verdict| throw.request.is_success(verdict));
        let is_judged = report.verdict.is_some() && throw.roll.separate_rolls().is_none();
        panel.tone = judged.or(report.success).filter(|_| is_judged).map_or(Tone::Plain, Tone::of);
        let is_apart = report.has_subtotals && report.parts.len() > 1 && report.verdict.is_none();
        let parts =
            report.parts.iter().filter(|_| is_apart && throw.request.kind() != RollKind::Check);
        let labels = parts.filter_map(|part| part.label.as_deref().map(Label::new));
        panel.remarks.extend(labels.map(|label| label_chip(session, ChipForm::Part, &label)));
    }
    panel
}

/// The verdict, or else the results of separate rolls, or else the number.
pub fn headline(throw: &Throw, report: &Report) -> String {
    let is_listed = report.passed.is_none() && (2..=MOST_RESULTS).contains(&report.results.len());
    let results = throw.roll.separate_rolls().filter(|_| is_listed);
    let results = results.map(|_| Vec::from_iter(report.results.iter().map(with_minus)).join(", "));
    let number = || with_minus(report.passed.unwrap_or(report.total));
    report.verdict.clone().or(results).unwrap_or_else(number)
}

/// The number that a player calls out, if there is one, and the words beside it.
fn called_out(table: &Tabletop, throw: &Throw, report: &Report) -> (Option<String>, String) {
    let (terms, is_separate) = (throw.roll.terms(), throw.roll.separate_rolls().is_some());
    let (total, headline) = (with_minus(report.total), headline(throw, report));
    let verdict_or = |words: &str| report.verdict.clone().unwrap_or(words.into());
    match (report.passed, table.read_dice()) {
        (Some(passed), _) => {
            (Some(passed.to_string()), verdict_or(&format!("of {} succeed", report.results.len())))
        }
        _ if headline != total && (is_separate || !throw.request.rules().shows_total) => {
            (None, headline)
        }
        (_, [coin]) if terms[0].sides == Sides::Coin && report.verdict.is_none() => {
            (None, capitalised(&coin.kind.badge(coin.value)))
        }
        _ if is_separate => (Some(total), "added up".into()),
        _ if terms.iter().any(|term| term.hits.is_none()) => (Some(total), verdict_or("")),
        _ => (Some(total), verdict_or(if report.total == 1 { "hit" } else { "hits" })),
    }
}

/// A roll of the plain dice goes by its dice, and any other by its name and its target.
fn caption(session: &Session, throw: &Throw) -> String {
    let (name, roll) = (&throw.name, &throw.roll);
    let twist = throw.twist.map(|twist| twist.name(roll).to_owned());
    let target = roll.target().map(|target| format!("target {}", target.value));
    let pieces = match throw.number {
        _ if name.is_empty() => [twist, Some(throw.written.in_words()), None],
        0 => [Some(throw.sheet.clone()), Some(name.into()), target],
        _ => [twist, Some(name.into()), target],
    };
    let next = session.sheet().request();
    let is_next = next.is_ok_and(|it| it.written() == throw.request.written())
        && session.sheet().roll_name() == name;
    let pieces = Vec::from_iter(pieces.into_iter().flatten().filter(|it| !it.is_empty()));
    format!("{}{}", if is_next || session.is_rolling() { "" } else { "Last: " }, pieces.join(" · "))
}

fn all_flags(session: &Session, throw: &Throw) -> Vec<Chip> {
    let rig = match (session.table().outcome(), session.rig()) {
        (Some(outcome), _) => outcome.rigged.then(|| "Rigged".into()),
        (None, Some(Rig::All(value))) => Some(format!("Rig {value}")),
        (None, Some(Rig::Each(_))) => Some("Rig".into()),
        (None, _) => None,
    };
    let is_over = throw.is_turn() && throw.report.is_some() && !throw.has_throws_left();
    let counter = match session.push_name() {
        _ if is_over => Some("Turn over".into()),
        // Hold mode shows the count below.
        _ if throw.number < 2 || session.is_in_hold_mode() => None,
        push => Some(push.map_or(format!("Throw {}", throw.number), String::from)),
    };
    let plain = |text: Option<String>| text.map(|text| flag(text, Tone::Plain));
    let numbers = &session.sheet().sheet().numbers;
    let changes = throw.stakes.changes.iter().map(|it| flag(numbers.in_words(it), Tone::Plain));
    plain(rig)
        .into_iter()
        .chain(flags(session.table()))
        .chain(plain(counter))
        .chain(changes)
        .collect()
}

/// Why the dice on the table are not all those of the result, if they are not.
pub fn remark(table: &Tabletop) -> Option<String> {
    let first = table.roll()?.physical_dice();
    // A die that was rerolled is no further die.
    let standing = || table.read_dice().iter().filter(|die| !die.rerolled);
    let is_cleared = |die: &&Thrown| table.roller.dice().iter().all(|shown| shown.id != die.id);
    match (table.phase(), standing().count(), standing().filter(is_cleared).count()) {
        (Phase::Ready, ..) if first > Tray::CAPACITY => {
            Some(format!("{first} dice, thrown in handfuls"))
        }
        (Phase::Settled, all, cleared @ 1..) if standing().all(|die| die.kept) => {
            Some(format!("All {all} count: {cleared} were read and cleared"))
        }
        (Phase::Settled, all, cleared @ 1..) => {
            Some(format!("Of {all} dice, {cleared} were read and cleared"))
        }
        _ => None,
    }
}
