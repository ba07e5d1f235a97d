//! Past results, newest first, to throw again.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::list::{Entries, Entry, List};
use super::page::close;
use crate::app::effect::Effect;
use crate::notation::{Comparison, Roll, parse_literal};
use crate::play::badges::BLANK;
use crate::report::Subtotal;
use crate::store::{FirstResult, Record, RecordedDie};
use crate::text::{self, with_minus};
use crate::ui::{Layout, Row};

/// More dice than this cannot fit on a row.
const MOST_DICE: usize = 40;
/// More than this would push the roll's words out of sight, so the words come first.
const FEW_DICE: usize = 6;
/// Bytes of a sheet's name that leave room for the time.
const LONGEST_SHEET: usize = 12;
const DOT: &str = " · ";

pub fn page() -> List {
    let mut list = List::new("history", "History", |session| {
        let Some((history, zone)) = &session.history else { return Entries::of([]) };
        Entries::lazy(history.len(), |age| {
            let record = history.get(age).cloned().unwrap_or_default();
            Entry::from(row(&record, zone)).on("Throw again", move |session| {
                session.effects.push(Effect::ThrowAgain(record.clone().into()));
                close()
            })
        })
    });
    (list.layout, list.remark) = (Layout::Tall, "Newest first".into());
    list.fetch = |session| session.effects.push(Effect::ReadHistory);
    list
}

fn lead(record: &Record) -> String {
    let first = record.first.as_ref().filter(|first| first.total != record.total);
    match (record.passed, record.results.len(), first) {
        _ if record.hides_total && record.verdict.is_some() => String::new(),
        (Some(passed), count, _) => format!("{passed} of {count}"),
        (None, count @ 2.., _) => format!("{count} rolls"),
        (.., Some(first)) => with_minus(format!("{} → {}", first.total, record.total)),
        _ => with_minus(record.total),
    }
}

/// The roll of a record with its target, under the rules of the release that wrote it.
fn as_it_was_read(record: &Record) -> Option<Roll> {
    let roll = parse_literal(&record.roll).ok()?;
    let (node, is_former) = (roll.node(), record.success.is_none() && record.passed.is_none());
    let bare = if is_former { node.former_relation() } else { node.usual_relation() };
    // A target that is met from the usual side is written without its sign.
    let is_signed = |target: &Comparison| record.roll.ends_with(&target.to_string());
    let value = roll.target().map(|target| target.value).or(record.target);
    let target = value.map(|value| Comparison { relation: bare, value });
    Roll::from_node(node, roll.target().filter(is_signed).or(target)).ok()
}

/// A game's, or else whether one total met its target.
fn verdict(record: &Record, roll: Option<&Roll>) -> Option<String> {
    let target = roll.and_then(Roll::target).filter(|_| record.passed.is_none());
    let success = record.success.or(target.map(|target| target.passes(record.total)));
    record.verdict.clone().or(success.map(|met| if met { "Success" } else { "Failure" }.into()))
}

/// What an amended result was when its dice came to rest.
fn as_thrown(first: &FirstResult, record: &Record) -> String {
    let target = first.target.filter(|_| first.target != record.target);
    let remarks = [target.map(|target| format!("target {target}")), first.verdict.clone()];
    let remarks: String = remarks.into_iter().flatten().map(|it| format!(", {it}")).collect();
    format!("thrown as {} = {}{remarks}", first.roll, with_minus(first.total))
}

fn values(record: &Record) -> String {
    let face = |(index, die): (usize, &RecordedDie)| {
        let own = record.faces.get(index).map(|face| if face.is_empty() { BLANK } else { face });
        let face = own.map_or_else(|| die.kind.badge(die.value), String::from);
        if die.kept { face } else { format!("({face})") }
    };
    let values: Vec<String> = match record.results.len() {
        2.. => record.results.iter().take(MOST_DICE).map(with_minus).collect(),
        _ => record.dice.iter().take(MOST_DICE).enumerate().map(face).collect(),
    };
    values.join("  ")
}

fn joined(texts: [Option<String>; 2], between: &str) -> String {
    Vec::from_iter(texts.into_iter().flatten().filter(|it| !it.is_empty())).join(between)
}

fn row(record: &Record, zone: &TimeZone) -> Row {
    let roll = as_it_was_read(record);
    let of_game = record.game.as_ref().and_then(|game| game.roll.clone());
    let name = Some(record.name.clone()).filter(|name| !name.is_empty()).or(of_game);
    let words = roll.as_ref().filter(|_| name.is_some()).map(Roll::in_words);
    let mut dice = [Some(values(record)), words];
    if record.dice.len() > FEW_DICE {
        dice.reverse();
    }
    let twist = record.twist.zip(roll.as_ref()).map(|(twist, roll)| twist.name(roll).into());
    let notation = || roll.as_ref().map_or(record.roll.clone(), Roll::to_string);
    let name = name.map_or_else(notation, |name| joined([Some(name), twist], ", "));
    let marks = [
        record.rigged.then(|| "rigged".to_owned()),
        record.first.as_ref().map(|first| as_thrown(first, record)),
    ];
    let parts = record.parts.iter().filter_map(|part| {
        let Subtotal { label, total } = &part.subtotal;
        Some((format!("{} {}{DOT}", label.as_ref()?, with_minus(total)), part.colour))
    });
    let marks = marks.into_iter().flatten().map(|mark| (mark + DOT, None));
    let time = record.time.and_then(|seconds| Timestamp::from_second(seconds).ok());
    let time = time.map(|time| zone.to_datetime(time).strftime("%-d %b %H:%M").to_string());
    let detail = joined([Some(text::abridge(&record.sheet, LONGEST_SHEET)), time], DOT);
    Row {
        lead: lead(record),
        below: marks.chain(parts).chain([(joined(dice, DOT), None)]).collect(),
        ..Row::of(joined([Some(name), verdict(record, roll.as_ref())], ": "), detail)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Store;

    #[test]
    fn a_result_of_an_earlier_release_keeps_its_verdict() {
        for (roll, success, shown) in [
            ("1d100+20 vs 100", None, "Success"),
            ("1d%+20", None, "Success"),
            ("1d100+20 vs >=100", None, "Failure"),
            ("2d6>=7+28", None, "Failure"),
            ("1d100+20 vs 100", Some(false), "Failure"),
        ] {
            let (roll, target) = (roll.into(), Some(100));
            let record = Record { roll, total: 28, target, success, ..Record::default() };
            assert!(row(&record, &TimeZone::UTC).label.ends_with(shown), "{}", record.roll);
        }
    }

    #[test]
    fn a_row_has_the_name_the_verdict_the_time_and_what_an_amended_result_was_thrown_as() {
        let mut store = Store::in_memory();
        for (roll, total, amends) in
            [("1d20", 12, false), ("1d20+1", 13, true), ("1d20+5", 17, true)]
        {
            let (roll, name) = (roll.into(), "Axe".into());
            let (target, time) = (Some(15), Some(1_781_524_800));
            store.record(Record { roll, total, target, amends, name, time, ..Record::default() });
        }
        let Row { lead, label, detail, below, .. } =
            row(store.history().get(0).unwrap(), &TimeZone::UTC);
        assert_eq!(
            [&lead, &label, &below[0].0, &detail],
            ["12 → 17", "Axe: Success", "thrown as 1d20 = 12 · ", "15 Jun 12:00"]
        );
    }
}
