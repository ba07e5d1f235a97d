//! Past results, newest first, with throw-again.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::fairness::Fairness;
use super::{Navigation, Page, counted};
use crate::app::input::button::Button;
use crate::app::input::step::cycle;
use crate::app::play::pool::Pool;
use crate::app::session::Session;
use crate::app::view::chips::BLANK;
use crate::notation::{Comparison, Roll, Twist, parse_literal, parse_stored};
use crate::report::Subtotal;
use crate::store::{FirstResult, Record, RecordedDie};
use crate::text;
use crate::ui::{Canvas, List, Row, spaced, with_minus};

/// The results that Left and Right skip.
const LEAP: i32 = 10;
/// More dice than this cannot fit on a row.
const MOST_DICE: usize = 40;

/// More than this would push the roll's words out of sight, so the words come first.
const FEW_DICE: usize = 6;
/// Bytes of a sheet's name that leave room for the time.
const LONGEST_SHEET: usize = 18;

#[derive(Default)]
pub struct History {
    selected: usize,
}

/// A past result's roll. A game's is as its file has it, and so needs its twist again.
fn pool_of(session: &Session, age: usize) -> Result<(Pool, Option<Twist>), String> {
    let record = session.store().history().get(age).ok_or("it has left the history")?;
    let mut pool = match &record.game {
        Some(choice) => {
            let request = session.store().games().request(choice).map_err(|it| it.to_string())?;
            Pool::resumed(request, &record.roll, record.target)
        }
        None => {
            let read = if record.is_literal { parse_literal } else { parse_stored };
            let roll = read(&record.roll).map_err(|error| error.message().to_owned())?;
            Pool::of(&roll).with_total_target(record.target)
        }
    };
    pool.origin.name = name(record).into();
    Ok((pool, record.twist.filter(|_| record.game.is_some())))
}

/// Empty for a roll that has none.
fn name(record: &Record) -> &str {
    let of_game = record.game.as_ref().and_then(|game| game.roll.as_deref());
    of_game.filter(|_| record.name.is_empty()).unwrap_or(&record.name)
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

/// The roll of a record, under the rules of the release that wrote it.
fn as_it_was_read(record: &Record) -> Option<Roll> {
    let roll = parse_literal(&record.roll).ok()?;
    let is_former = record.success.is_none() && record.passed.is_none();
    let is_bare = |target: &Comparison| record.roll.contains(&format!(" vs {}", target.value));
    match roll.target().filter(|target| is_former && is_bare(target)) {
        Some(target) => {
            let relation = roll.node().former_relation();
            Roll::from_node(roll.node(), Some(Comparison { relation, ..target })).ok()
        }
        None => Some(roll),
    }
}

/// A game's, or else whether one total met its target.
fn verdict(record: &Record) -> Option<String> {
    let against_target = || {
        let worked_out = || {
            let value = record.target.filter(|_| record.passed.is_none())?;
            let roll = as_it_was_read(record)?;
            let unwritten = Comparison { relation: roll.node().former_relation(), value };
            Some(roll.target().unwrap_or(unwritten).passes(record.total))
        };
        Some(if record.success.or_else(worked_out)? { "Success" } else { "Failure" }.into())
    };
    record.verdict.clone().or_else(against_target)
}

/// What an amended result was when its dice came to rest.
fn as_thrown(first: &FirstResult, record: &Record) -> String {
    let target = first.target.filter(|_| first.target != record.target);
    let remarks = [target.map(|target| format!("target {target}")), first.verdict.clone()];
    let remarks: String = remarks.into_iter().flatten().map(|it| format!(", {it}")).collect();
    format!("thrown as {} = {}{remarks}", spaced(&first.roll), with_minus(first.total))
}

fn values(record: &Record) -> String {
    let face = |(index, die): (usize, &RecordedDie)| {
        let own = record.faces.get(index).map(|face| if face.is_empty() { BLANK } else { face });
        let face = own.map_or_else(|| die.kind.badge(die.value), String::from);
        if die.kept { face } else { format!("({face})") }
    };
    let values: Vec<String> = if record.results.len() > 1 {
        record.results.iter().take(MOST_DICE).map(with_minus).collect()
    } else {
        record.dice.iter().take(MOST_DICE).enumerate().map(face).collect()
    };
    values.join("  ")
}

/// In the device's own time zone.
fn time(seconds: i64) -> Option<String> {
    let time = TimeZone::system().to_datetime(Timestamp::from_second(seconds).ok()?);
    Some(time.strftime("%-d %b %H:%M").to_string())
}

fn row(record: &Record) -> Row {
    let (name, notation) = (name(record), spaced(&record.roll));
    let is_target_unwritten = !record.roll.contains(" vs ");
    let marks = [
        record.rigged.then(|| "rigged".to_owned()),
        record.first.as_ref().map(|first| as_thrown(first, record)),
        record.target.filter(|_| is_target_unwritten).map(|target| format!("target {target}")),
    ];
    let marks = marks.into_iter().flatten().map(|mark| (mark + "  ·  ", None));
    let parts = record.parts.iter().filter_map(|part| {
        let Subtotal { label, total } = &part.subtotal;
        Some((format!("{} {}  ·  ", label.as_ref()?, with_minus(total)), part.colour))
    });
    let words = || as_it_was_read(record).map(|roll| roll.in_words());
    let mut dice = [Some(values(record)), (!name.is_empty()).then(words).flatten()];
    if record.dice.len() > FEW_DICE {
        dice.reverse();
    }
    let twist =
        record.twist.zip(parse_literal(&record.roll).ok()).map(|(twist, roll)| twist.name(&roll));
    let name = twist.filter(|_| !name.is_empty()).map_or(name.into(), |it| format!("{name}, {it}"));
    let label = [Some(if name.is_empty() { notation } else { name }), verdict(record)];
    let detail = [
        Some(text::abridge(&record.sheet, LONGEST_SHEET)).filter(|it| !it.is_empty()),
        record.time.and_then(time),
    ];
    let joined = |texts: [Option<String>; 2], between: &str| {
        Vec::from_iter(texts.into_iter().flatten()).join(between)
    };
    Row::Tall {
        lead: lead(record),
        label: joined(label, ": "),
        detail: joined(detail, "  ·  "),
        pieces: marks.chain(parts).chain([(joined(dice, "  ·  "), None)]).collect(),
    }
}

impl Page for History {
    fn name(&self) -> &'static str {
        "history"
    }

    fn press(&mut self, session: &mut Session, button: Button) -> Navigation {
        let count = session.store().history().len();
        match button {
            Button::Up | Button::Down => {
                self.selected = cycle(self.selected, -button.sign(), count)
            }
            Button::Left | Button::Right => {
                let leapt = self.selected.saturating_add_signed((LEAP * button.sign()) as isize);
                self.selected = leapt.min(count.saturating_sub(1));
            }
            Button::A if count > 0 => match pool_of(session, self.selected) {
                Ok((pool, twist)) => {
                    session.throw_other(pool, twist);
                    return Navigation::Close;
                }
                Err(cause) => session.say(format!("This cannot be thrown: {cause}")),
            },
            Button::X => return Navigation::open(Fairness::new(session)),
            _ => {}
        }
        Navigation::usual(button)
    }

    fn draw(&mut self, session: &Session, canvas: &mut Canvas) {
        let history = session.store().history();
        let list = List {
            title: "History",
            remark: &format!("{}, newest first", counted(history.len(), "result")),
            count: history.len(),
            selected: self.selected,
            row: &|age| history.get(age).map_or(Row::Heading(String::new()), row),
            empty: "Nothing has been thrown yet",
        };
        let hints = [("A", "Throw again"), ("←→", "Skip ten"), ("X", "Fairness"), ("B", "Back")];
        list.draw_tall(canvas, &session.hints(&hints[if history.is_empty() { 3.. } else { 0.. }]));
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
            let record = Record {
                roll: roll.into(),
                total: 28,
                target: Some(100),
                success,
                ..Record::default()
            };
            assert_eq!(verdict(&record).unwrap(), shown, "{roll}");
        }
    }

    #[test]
    fn a_row_has_the_name_the_verdict_the_time_and_what_an_amended_result_was_thrown_as() {
        let mut store = Store::in_memory();
        for (roll, total, amends) in
            [("1d20", 12, false), ("1d20+1", 13, true), ("1d20+5", 17, true)]
        {
            let (roll, target) = (roll.into(), Some(15));
            // Noon on 15 June, which is in June everywhere.
            let (name, time) = ("Axe".into(), Some(1_781_524_800));
            let record = Record { roll, total, target, amends, name, time, ..Record::default() };
            store.record(record);
        }
        let Some(Row::Tall { lead, label, detail, pieces }) = store.history().get(0).map(row)
        else {
            panic!("there is no row");
        };
        assert_eq!(
            [&lead, &label, &pieces[0].0],
            ["12 → 17", "Axe: Success", "thrown as 1d20 = 12  ·  "]
        );
        assert!(detail.contains(" Jun ") && store.history().len() == 1, "{detail}");
    }
}
