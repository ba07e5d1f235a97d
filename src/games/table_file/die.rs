//! The die of a table: the one that it names, or else the one that its ranges call for.

use crate::games::source::GameError;
use crate::games::table::{Row, Table};
use crate::notation::{Roll, odds, parse_literal};

/// The odds of more would take long, and no table has them.
const MOST_DICE: usize = 10;

/// `headers` are the lines above the rows, which are in rising order. It refuses a table with a
/// gap.
pub fn of(table: &Table, headers: &[&str]) -> Result<Roll, GameError> {
    let named = headers.iter().rev().take(6).find_map(|header| named_in(header, table));
    let die = named.map_or_else(|| die_of_rows(table), Ok)?;
    check_gaps(table, &die).map(|()| die)
}

/// As in "2d6 Reaction" or "Encounters (d12 + d8)". Dice in a sentence count only if they fit the
/// rows.
fn named_in(header: &str, table: &Table) -> Option<Roll> {
    let header = header.trim_start_matches(['#', ' ']).replace(" + ", "+");
    let words = header.split(|it: char| !it.is_alphanumeric() && !"+%".contains(it));
    let is_plain = |word: &&str| word.chars().all(|it| it.is_ascii_digit() || "dD+%".contains(it));
    words.filter(is_plain).take(8).find_map(|word| {
        let roll = parse_literal(word).ok().filter(|roll| roll.physical_dice() <= MOST_DICE)?;
        let is_a_title = header.starts_with(word)
            || header.contains(&format!("({word})"))
            || header.split_whitespace().count() <= 3;
        let fits = || {
            let (odds, last) = (odds(&roll), table.rows.last());
            let is_reached =
                |row: &Row| odds.distribution.iter().any(|it| row.totals.contains(&it.0));
            last.is_some_and(is_reached) && check_gaps(table, &roll).is_ok()
        };
        (is_a_title || fits()).then(|| roll.clone())
    })
}

/// Those of its lowest and its highest row, where an open end stops at its number.
fn ends(table: &Table) -> Option<(i64, i64)> {
    let (first, last) = (&table.rows.first()?.totals, &table.rows.last()?.totals);
    let least = if *first.start() == i64::MIN { first.end() } else { first.start() };
    Some((*least, *if *last.end() == i64::MAX { last.start() } else { last.end() }))
}

fn die_of_rows(table: &Table) -> Result<Roll, GameError> {
    let fault = |cause: String| table.fault(table.rows.last().map_or(1, |row| row.line), cause);
    let (least, most) = ends(table).ok_or_else(|| fault("the table has no entries".into()))?;
    let is_of = |size: &i64| (2..=MOST_DICE as i64).contains(&least) && most == least * size;
    let unknown =
        || fault(format!("no die is known to give {least} to {most}; name one above the rows"));
    let notation = match (least, most, [4, 6, 8, 10, 12, 20].into_iter().find(is_of)) {
        (11, 66, _) => "1d66".into(),
        (.., Some(size)) => format!("{least}d{size}"),
        // "5 or less" says nothing of where the dice begin.
        (2.., ..) if table.rows[0].totals.contains(&0) => return Err(unknown()),
        (0, ..1000, _) => format!("{}-1", one_die(most + 1)),
        (1.., ..=1000, _) => one_die(most),
        _ => return Err(unknown()),
    };
    parse_literal(&notation).map_err(|error| fault(error.message().into()))
}

/// Notation that gives each number up to `most` alike.
fn one_die(most: i64) -> String {
    match most {
        1 => "min(1d4,1)".into(),
        66 => "1d100r>66".into(),
        ..=100 | 1000 => format!("1d{most}"),
        _ if 1000 % most == 0 => format!("ceil(1d1000/{})", 1000 / most),
        _ => format!("ceil(1d1000r>{}/{})", 1000 / most * most, 1000 / most),
    }
}

fn check_gaps(table: &Table, die: &Roll) -> Result<(), GameError> {
    let possible = odds(die).distribution.into_iter().map(|(total, _)| total);
    let mut lacking = possible.filter(|&total| table.entry(total).is_none());
    let Some(first) = lacking.next() else { return Ok(()) };
    let last = lacking.zip(first + 1..).take_while(|(total, next)| total == next).last();
    let gap = last.map_or(first.to_string(), |(last, _)| format!("{first} to {last}"));
    let after = table.rows.iter().find(|row| *row.totals.start() > first).or(table.rows.last());
    let cause = format!("there is a gap: no row has {gap}, which {die} can give");
    Err(table.fault(after.map_or(1, |row| row.line), cause))
}
