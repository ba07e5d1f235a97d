//! A file of `tables/`: its rows, and the die that they call for.

mod layout;

use super::source::{GameError, Source};
use super::table::{Row, Table};
use crate::notation::{Roll, odds, parse_literal};
use layout::Line;

const MOST_ROWS: usize = 1000;
/// The odds of more would take long, and no table has them.
const MOST_DICE: usize = 10;

/// Also gives the notation of its die.
pub fn read(source: &Source) -> Result<(Table, String), GameError> {
    let lines = layout::lines(source);
    let mut table = Table { file: source.name.clone(), throws_entries: true, ..Table::default() };
    let is_numbered = is_numbered(&lines);
    let is_header = |line: &&Line| match is_numbered {
        true => line.ranged.is_none(),
        false => line.is_heading || line.number == lines[0].number && is_title(line, &lines),
    };
    let (headers, body) = lines.split_at(lines.iter().take_while(is_header).count());
    let body = Vec::from_iter(body.iter().filter(|line| !line.is_heading));
    let listed = |(line, place): (&&Line, i64)| Row {
        totals: place..=place,
        text: line.text.clone(),
        line: line.number,
    };
    let rows = match is_numbered {
        true => numbered_rows(source, headers, &body)?,
        false => body.iter().zip(1..).map(listed).collect(),
    };
    if let Some(extra) = rows.get(MOST_ROWS) {
        return Err(source.fault(extra.line, format!("a table has at most {MOST_ROWS} entries")));
    }
    rows.into_iter().try_for_each(|row| table.add(row))?;
    table.rows.sort_by_cached_key(|row| *row.totals.start());
    let named = headers.iter().rev().find_map(|it| die_in(&it.text)).filter(|_| is_numbered);
    let die = named.map_or_else(|| die_of_rows(&table), Ok)?;
    check_gaps(&table, &die)?;
    Ok((table, die.to_string()))
}

/// The entries of a plain list may start with numbers too, as in "3 wolves", but those do not follow
/// on from one another.
fn is_numbered(lines: &[Line]) -> bool {
    let mut ranges = Vec::from_iter(lines.iter().filter_map(|it| Some(&it.ranged.as_ref()?.0)));
    let entries = lines.iter().filter(|line| !line.is_heading).count();
    let is_rising = ranges.is_sorted_by_key(|range| range.start());
    ranges.sort_by_cached_key(|range| *range.start());
    let following =
        ranges.windows(2).filter(|it| it[0].end().checked_add(1) == Some(*it[1].start()));
    let (following, count) = (following.count(), ranges.len());
    let spans = ranges.iter().filter(|range| range.start() < range.end()).count();
    let starts_at_one = ranges.first().is_some_and(|first| *first.start() <= 1);
    match count * 2 > entries {
        true if lines.iter().any(|line| line.is_row) => true,
        true => spans * 2 >= count || following * 2 >= count || starts_at_one && is_rising,
        false => following > 0 && (following + 1) * 3 >= count * 2 && (count > 2 || spans > 0),
    }
}

/// Whether the first line of a plain list stands apart, or is such as "d6 Weather" over six entries.
fn is_title(line: &Line, lines: &[Line]) -> bool {
    let entries = lines.iter().filter(|line| !line.is_heading).count() - 1;
    let is_their_die = |word: &str| word.eq_ignore_ascii_case(&format!("d{entries}"));
    let mut words = line.text.split(|it: char| !it.is_alphanumeric());
    let is_apart = matches!(lines, [_, second, third, ..] if second.number > line.number + 1 && third.number == second.number + 1);
    entries > 0
        && (is_apart
            || line.text.ends_with(':')
            || words.any(|it| is_their_die(it.trim_start_matches('1'))))
}

/// A line without a range runs on from the one before it.
fn numbered_rows(source: &Source, headers: &[Line], body: &[&Line]) -> Result<Vec<Row>, GameError> {
    let is_wrapped = body.iter().any(|line| line.ranged.is_none());
    let mut rows: Vec<Row> = Vec::new();
    // A table that runs over a page has its header again.
    for line in
        body.iter().filter(|line| headers.iter().rev().take(2).all(|it| it.text != line.text))
    {
        // So does "30 feet of you", in a text that is wrapped.
        let is_prose = |(totals, text): &&(std::ops::RangeInclusive<i64>, String)| {
            let follows = |last: &Row| last.totals.end().checked_add(1) == Some(*totals.start());
            is_wrapped
                && text.starts_with(char::is_lowercase)
                && rows.last().is_some_and(|it| !follows(it) && !it.text.ends_with('.'))
        };
        match (line.ranged.as_ref().filter(|it| line.is_row || !is_prose(it)), rows.last_mut()) {
            (Some((totals, text)), _) => {
                rows.push(Row { totals: totals.clone(), text: text.clone(), line: line.number });
            }
            (None, Some(last)) if !line.is_row => last.text.extend([" ", &line.text]),
            (None, _) => {
                return Err(source.fault(line.number, "this row needs a number, or a range as 2-5"));
            }
        }
    }
    // A percentile table may count from 00 to 99.
    if let [first, second, ..] = &mut rows[..]
        && (*first.totals.start(), *second.totals.start()) == (100, 1)
    {
        first.totals = 0..=0;
    }
    match rows.iter().find(|row| row.text.trim().is_empty()) {
        Some(row) => Err(source.fault(row.line, "this row has no entry")),
        None => Ok(rows),
    }
}

/// The dice that a header names, as in "2d6 Reaction" or "Encounters (d12 + d8)".
fn die_in(header: &str) -> Option<Roll> {
    let header = header.replace(" + ", "+");
    let words = header.split(|it: char| !it.is_alphanumeric() && !"+%".contains(it));
    let is_plain = |word: &&str| word.chars().all(|it| it.is_ascii_digit() || "dD+%".contains(it));
    let mut dice = words.filter(is_plain).filter_map(|word| parse_literal(word).ok());
    dice.find(|roll| roll.physical_dice() <= MOST_DICE)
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
    let notation = match (least, most, [4, 6, 8, 10, 12, 20].into_iter().find(is_of)) {
        (11, 66, _) => "1d66".into(),
        (.., Some(size)) => format!("{least}d{size}"),
        (0, ..1000, _) => format!("{}-1", one_die(most + 1)),
        (1.., ..=1000, _) => one_die(most),
        _ => return Err(fault(format!("no die gives {least} to {most}; name one above the rows"))),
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
