//! Finds the rows in a table as people have it: pasted lines, Markdown or CSV.

use std::ops::RangeInclusive;

use crate::games::source::Source;
use crate::games::table::totals;
use crate::notation::parse_literal;
use crate::text;

/// After a number, with what a game's file writes in their place.
const OPEN_ENDS: [(&str, &str); 6] = [
    ("or less", "-"),
    ("or lower", "-"),
    ("or below", "-"),
    ("or more", "+"),
    ("or higher", "+"),
    ("or above", "+"),
];

/// A range, and the text after it.
pub type Ranged = (RangeInclusive<i64>, String);

/// A line of the file, or a row of its cells.
#[derive(Clone)]
pub struct Line {
    pub number: usize,
    pub text: String,
    pub ranged: Option<Ranged>,
    /// It is marked as a title or a header, and so is no entry.
    pub is_heading: bool,
    /// It is a row of several columns, and so cannot run on from the line before.
    pub is_row: bool,
}

pub fn lines(source: &Source) -> Vec<Line> {
    let name = source.name.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    // The fences round a text that was copied from a page leave their lines blank.
    let all = source.text.lines().map(|line| if line.starts_with("```") { "" } else { line });
    if name.contains(".csv") {
        return of_cells(csv_rows(&Vec::from_iter(all).join("\n")), 0);
    }
    let mut all = Vec::from_iter(all.map(text::trim).zip(1..).filter(|(line, _)| !line.is_empty()));
    // A note's front matter stands between two rules.
    let front = all.iter().skip(1).position(|it| it.0 == "---").filter(|_| all[0].0 == "---");
    all.drain(..front.map_or(0, |length| length + 2));
    let is_rule = |line: &str| {
        line.contains('-') && line.contains('|') && line.chars().all(|it| "|-: ".contains(it))
    };
    let rule = all.iter().find(|(line, _)| is_rule(line)).map(|it| it.1);
    let (rows, others): (Vec<_>, Vec<_>) =
        all.iter().copied().partition(|(line, _)| line.contains('|'));
    if rule.is_none()
        && rows.iter().filter(|(line, _)| line.starts_with('|')).count() <= others.len()
    {
        return of_text(&all, name.contains(".md"));
    }
    let cells = |line: &str| -> Vec<String> {
        let inside = line.replace("\\|", "\n");
        let cells = inside.trim_matches('|').split('|');
        cells.map(|cell| unmarked(&cell.replace('\n', "|"))).collect()
    };
    let titles = others.iter().take_while(|it| it.1 < rows[0].1).map(|&(line, number)| Line {
        number,
        text: unmarked(line),
        ranged: None,
        is_heading: true,
        is_row: false,
    });
    let body =
        rows.iter().filter(|(line, _)| !is_rule(line)).map(|&(line, number)| (number, cells(line)));
    titles.chain(of_cells(body.collect(), rule.unwrap_or(0))).collect()
}

fn of_text(all: &[(&str, usize)], is_markdown: bool) -> Vec<Line> {
    let has_bullets = all.iter().filter(|it| bullet(it.0).is_some()).count() * 3 > all.len();
    // Where dashes part the numbers from the entries, `4 - 50 gold` has no range to 50.
    let dashed = all.iter().filter(|it| leading_range(it.0, true).is_some()).count();
    let leading_range = |line: &str| {
        leading_range(line, dashed * 2 > all.len()).or_else(|| leading_range(line, false))
    };
    let mut lines: Vec<Line> = Vec::new();
    for &(line, number) in all.iter().filter(|it| !it.0.chars().all(|it| "-=".contains(it))) {
        let text = bullet(line).unwrap_or(line);
        let text = if is_markdown { unmarked(text) } else { text.into() };
        let is_remark = line.starts_with('#') || line.starts_with("//");
        let is_heading =
            is_remark || has_bullets && bullet(line).is_none() && leading_range(line).is_none();
        match lines.last_mut().filter(|last| is_heading && !is_remark && !last.is_heading) {
            Some(last) => {
                let texts =
                    [&mut last.text].into_iter().chain(last.ranged.as_mut().map(|it| &mut it.1));
                texts.for_each(|earlier| earlier.extend([" ", &text]));
            }
            None => {
                let ranged = leading_range(&text).filter(|_| !is_heading);
                lines.push(Line { number, text, ranged, is_heading, is_row: false });
            }
        }
    }
    lines
}

fn bullet(line: &str) -> Option<&str> {
    line.strip_prefix(['-', '*', '+', '•', '·', '–', '—'])?.strip_prefix(char::is_whitespace)
}

/// Without Markdown's emphasis, and without the addresses of its links.
fn unmarked(text: &str) -> String {
    // `dice: 2d6` is how Obsidian's users mark dice.
    let mut text = text
        .replace("<br>", " ")
        .replace("&nbsp;", " ")
        .replace("`dice: ", "")
        .replace(['`', '\\'], "");
    while let Some(middle) = text.find("](")
        && let Some((start, end)) = text[..middle].rfind('[').zip(text[middle..].find(')'))
    {
        text.replace_range(middle..=middle + end, "");
        text.remove(start);
    }
    // Within a word or between numbers, these are a name's and a product's.
    let is_mark = |at: usize, mark: char| {
        let sides = [text[..at].chars().last(), text[at + 1..].chars().next()];
        let both = |test: fn(char) -> bool| sides.iter().all(|side| side.is_some_and(test));
        "*_".contains(mark) && !both(char::is_alphanumeric) && !both(char::is_whitespace)
    };
    let is_kept = |&(at, mark): &(usize, char)| !mark.is_ascii() || !is_mark(at, mark);
    text.char_indices().filter(is_kept).map(|it| it.1).collect::<String>().trim().into()
}

/// A spreadsheet parts its cells as its language does.
fn csv_rows(text: &str) -> Vec<(usize, Vec<String>)> {
    let is_in_every_line =
        |&mark: &u8| text.lines().all(|it| it.is_empty() || it.contains(mark as char));
    let delimiter = [b'\t', b';'].into_iter().find(is_in_every_line).unwrap_or(b',');
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    let row = |row: csv::StringRecord| {
        // A record's position is that of any blank lines before it.
        let (line, byte) = row.position().map_or((1, 0), |it| (it.line(), it.byte()));
        let blanks = text.bytes().skip(byte as usize).take_while(|&it| it == b'\n').count();
        (line as usize + blanks, row.iter().map(String::from).collect())
    };
    reader.from_reader(text.as_bytes()).into_records().flatten().map(row).collect()
}

/// Rows above the line `rule` are headers.
fn of_cells(mut rows: Vec<(usize, Vec<String>)>, rule: usize) -> Vec<Line> {
    // The column of the ranges comes first, wherever the header has it.
    let is_of_ranges =
        |cell: &String| cell.eq_ignore_ascii_case("roll") || parse_literal(cell).is_ok();
    let key = rows.first().and_then(|(_, header)| header.iter().position(is_of_ranges));
    let key = key.filter(|&key| rows.get(1).and_then(|row| range_of(row.1.get(key)?)).is_some());
    for (key, (_, row)) in key.into_iter().cycle().zip(&mut rows) {
        row.get_mut(..=key).into_iter().for_each(|cells| cells.rotate_right(1));
    }
    let header = rows.first().map_or(&[][..], |row| &row.1);
    // A book sets a long table in several columns, each under the same die.
    let again = header.iter().skip(1).position(|it| *it == header[0] && range_of(it).is_none());
    let width = again.filter(|&it| it > 0).map_or(usize::MAX, |it| it + 1);
    let bounds = |cells: &[String]| totals(&format!("{}-{}", cells.first()?, cells.get(1)?));
    let each: Option<Vec<_>> =
        rows.iter().skip(1).map(|(_, it)| it.get(2).and(bounds(it))).collect();
    let has_two_bounds =
        key.is_none() && each.is_some_and(|all| all.iter().any(|it| it.start() < it.end()));
    let joined = |cells: &[String]| {
        Vec::from_iter(cells.iter().map(String::as_str).filter(|it| !it.is_empty())).join(", ")
    };
    let line = |number: usize, cells: &[String]| {
        let ranged = match cells {
            [only] => leading_range(only, false),
            _ if has_two_bounds => bounds(cells).map(|it| (it, joined(&cells[2..]))),
            _ => range_of(&cells[0]).map(|it| (it, joined(&cells[1..]))),
        };
        let is_heading = number < rule;
        Line {
            number,
            text: joined(cells),
            ranged: ranged.filter(|_| !is_heading),
            is_heading,
            is_row: header.len() > 1,
        }
    };
    let lines = rows.iter().flat_map(|(number, row)| row.chunks(width).map(|it| line(*number, it)));
    lines.filter(|line| !line.text.is_empty()).collect()
}

/// Any of `7`, `2-5`, `2 to 5`, `2, 3`, `10+` and `3 or less`.
fn range_of(written: &str) -> Option<RangeInclusive<i64>> {
    let written =
        written.trim_matches(['(', '*', '.', ')', ':', '%']).to_lowercase().replace(" to ", "-");
    let written = OPEN_ENDS.iter().fold(written, |text, (words, sign)| text.replace(words, sign));
    let listed: Option<Vec<i64>> = written.split(',').map(|it| it.trim().parse().ok()).collect();
    match listed
        .filter(|all| all.len() > 1 && all.is_sorted_by(|a, b| b.checked_sub(*a) == Some(1)))
    {
        Some(all) => Some(all[0]..=all[all.len() - 1]),
        None => totals(&written).filter(|_| written.starts_with(|it: char| it.is_ascii_digit())),
    }
}

/// The longest run of its first words that is a range, and that a dash follows if it `is_dashed`.
fn leading_range(line: &str, is_dashed: bool) -> Option<Ranged> {
    let line = line.trim_start_matches(['(', '*']);
    let is_a_break = |it: char| it.is_whitespace() || ".,):|*%".contains(it);
    let ends = line.match_indices(is_a_break).map(|it| it.0).chain([line.len()]).take(7);
    let ranged = |end: usize| {
        let (range, rest) = line.split_at(end);
        // The dash of `1 - Goblin` opens no range, `1 2 wolves` has none from 12, and `1,000 gp`
        // none at all.
        let words = Vec::from_iter(range.split_whitespace());
        let are_joined =
            |it: &[&str]| it[0].ends_with(char::is_numeric) && it[1].starts_with(char::is_numeric);
        let is_whole = !words.windows(2).any(are_joined)
            && range.ends_with(|it: char| it.is_alphanumeric() || it == '+')
            && !range.contains(['\t', '.', ')', ':'])
            && !rest.starts_with(",000");
        let rest = rest.trim_start_matches(is_a_break);
        let after_dash = bullet(rest).map(str::trim_start);
        let rest = after_dash.or(Some(rest).filter(|_| !is_dashed))?;
        Some((range_of(range).filter(|_| is_whole)?, rest.into()))
    };
    ends.filter_map(ranged).last()
}
