//! A file of `tables/`: its rows, and the die that they call for.

mod die;
mod layout;

use super::source::{GameError, Source};
use super::table::{Row, Table};
use layout::{Line, Ranged};

const MOST_ROWS: usize = 1000;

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
    let headers = Vec::from_iter(headers.iter().filter(|_| is_numbered).map(|it| it.text.as_str()));
    let die = die::of(&table, &headers)?;
    Ok((table, die.to_string()))
}

/// The entries of a plain list may start with numbers too, as in "3 wolves", but those do not
/// follow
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
    let mut texts = lines.iter().filter_map(|it| Some(&it.ranged.as_ref()?.1));
    match count * 2 > entries {
        true if lines.iter().any(|line| line.is_row) => true,
        true => spans * 2 >= count || following * 2 >= count || starts_at_one && is_rising,
        // Among other entries, "1 torch" and "2 daggers" are amounts.
        false if spans == 0 && texts.all(|it| it.starts_with(char::is_lowercase)) => false,
        false => following > 0 && (following + 1) * 3 >= count * 2 && (count > 2 || spans > 0),
    }
}

/// Whether the first line of a plain list heads columns, stands apart, or is such as "d6 Weather"
/// over six entries.
fn is_title(line: &Line, lines: &[Line]) -> bool {
    let entries = lines.iter().filter(|line| !line.is_heading).count() - 1;
    let die = format!("d{entries}");
    // Unlike "d4 goblins", which is an entry.
    let is_named = line.text.strip_prefix(&die).is_some_and(|it| {
        !it.trim_start().starts_with(|it: char| it.is_lowercase() || it.is_numeric())
    }) || line.text.contains(&format!("({die})"));
    let numbers = Vec::from_iter(lines.iter().take(3).map(|it| it.number - line.number));
    let is_apart = matches!(numbers[..], [_, second, third] if second > 1 && third == second + 1);
    entries > 0 && (line.is_row || is_apart || is_named || line.text.ends_with(':'))
}

/// A line without a range runs on from the one before it.
fn numbered_rows(source: &Source, headers: &[Line], body: &[&Line]) -> Result<Vec<Row>, GameError> {
    let is_wrapped = body.iter().any(|line| line.ranged.is_none());
    let is_a_broken_sentence =
        |text: &str| text.starts_with(char::is_uppercase) && !text.ends_with('.');
    let mut rows: Vec<Row> = Vec::new();
    // A table that runs over a page has its header again.
    for line in
        body.iter().filter(|line| headers.iter().rev().take(2).all(|it| it.text != line.text))
    {
        // So does "30 feet of you", in a text that is wrapped.
        let is_prose = |(totals, text): &&Ranged| {
            let follows = |last: &Row| last.totals.end().checked_add(1) == Some(*totals.start());
            is_wrapped
                && text.starts_with(char::is_lowercase)
                && rows.last().is_some_and(|it| !follows(it) && is_a_broken_sentence(&it.text))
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
    let has_a_second_column = |row: &Row| {
        let beside = row.totals.start().saturating_add(rows.len() as i64).to_string();
        row.text.split_whitespace().skip(1).any(|word| word == beside)
    };
    if rows.len() > 2 && rows.iter().all(has_a_second_column) {
        return Err(
            source.fault(rows[0].line, "this is two columns; put the second below the first")
        );
    }
    match rows.iter().find(|row| row.text.trim().is_empty()) {
        Some(row) => Err(source.fault(row.line, "this row has no entry")),
        None => Ok(rows),
    }
}
