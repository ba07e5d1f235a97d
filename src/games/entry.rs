//! The dice in a table's entry, and the tables that it names.
//!
//! Nothing here throws a die. An entry is worked out from the totals that have been thrown for it
//! so far, and says what to throw next.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::file::GameFile;
use super::request::Request;
use super::source::GameError;
use crate::notation::{Roll, parse_literal};
use crate::text;

/// The rolls of one entry, with those of the tables that it names, and those in one throw.
const MOST_ROLLS: usize = 60;
const MOST_AT_ONCE: usize = 6;
/// Bytes of an entry, as it is written and once it is worked out.
const LONGEST_ENTRY: usize = 4000;

struct Piece {
    text: String,
    /// What is thrown for it, and the index of any roll whose table is then looked up.
    thrown: Option<(Roll, Option<usize>)>,
}

/// The names between `[[` and `]]`. Dice may stand there too, as in Roll20.
pub fn links(entry: &str) -> impl Iterator<Item = &str> {
    let inside = entry.split("[[").skip(1).filter_map(|rest| Some(rest.split_once("]]")?.0));
    inside.filter(|name| dice(name).is_none()).map(|name| text::table_stem(name).unwrap_or(name))
}

/// Refuses an entry that is too long, names a table that is not there, or leads back to its own.
pub fn check_entries(game: &GameFile) -> Result<(), GameError> {
    let mut is_sound = vec![false; game.rolls.len()];
    (0..game.rolls.len()).try_for_each(|index| follow(game, &mut vec![index], &mut is_sound))
}

fn follow(game: &GameFile, path: &mut Vec<usize>, is_sound: &mut [bool]) -> Result<(), GameError> {
    let index = path[path.len() - 1];
    let table = &game.rolls[index].table;
    let is_checked = std::mem::replace(&mut is_sound[index], true);
    for row in table.rows.iter().filter(|_| table.throws_entries && !is_checked) {
        if row.text.len() > LONGEST_ENTRY {
            return Err(
                table.fault(row.line, format!("an entry has at most {LONGEST_ENTRY} bytes"))
            );
        }
        for name in links(&row.text) {
            let next = game.find_roll(name).ok().filter(|&it| !game.rolls[it].table.is_empty());
            let lacking = || table.fault(row.line, format!("there is no table {name:?}"));
            path.push(next.ok_or_else(lacking)?);
            if let Some(start) = path[..path.len() - 1].iter().position(|&it| Some(it) == next) {
                let names = Vec::from_iter(path[start..].iter().map(|&it| &*game.rolls[it].name));
                return Err(table.fault(row.line, format!("this is a loop: {}", names.join(" → "))));
            }
            follow(game, path, is_sound)?;
            path.pop();
        }
    }
    Ok(())
}

/// The entry as far as `totals` decide it, and what is to be thrown next.
pub fn work_out(
    game: &Arc<GameFile>,
    entry: &str,
    mut totals: &[i64],
) -> Result<(String, Option<Roll>), GameError> {
    if totals.len() > MOST_ROLLS {
        return Err(GameError(format!("this entry takes more than {MOST_ROLLS} rolls")));
    }
    let mut pieces = split(game, entry)?;
    loop {
        let open = pieces.iter().enumerate().filter_map(|(at, it)| Some((at, it.thrown.clone()?)));
        let open = Vec::from_iter(open.take(MOST_AT_ONCE));
        let together = |count: usize| {
            let all = Vec::from_iter(open[..count].iter().map(|(_, (roll, _))| roll.as_str()));
            let group = if count > 1 { format!("{{{}}}", all.join(",")) } else { all.concat() };
            Some((count, parse_literal(&group).ok()?))
        };
        let next = (1..=open.len()).rev().find_map(together);
        let Some((own, later)) = next.as_ref().and_then(|it| totals.split_at_checked(it.0)) else {
            let whole = String::from_iter(pieces.into_iter().map(|it| it.text));
            return Ok((
                text::abridge(&text::one_line(&whole), LONGEST_ENTRY),
                next.map(|it| it.1),
            ));
        };
        for (&(place, (_, table)), &total) in open.iter().zip(own).rev() {
            let found = table.and_then(|index| game.rolls[index].table.entry(total));
            pieces.splice(place..=place, split(game, found.unwrap_or(&total.to_string()))?);
        }
        totals = later;
    }
}

fn split(game: &Arc<GameFile>, entry: &str) -> Result<Vec<Piece>, GameError> {
    let (mut pieces, mut done) = (Vec::new(), 0);
    for (at, _) in entry.char_indices() {
        let (before, rest) = entry.split_at(at);
        let inside = rest.strip_prefix("[[").and_then(|it| Some(it.split_once("]]")?.0));
        let found = match (inside, inside.and_then(|it| links(&rest[..it.len() + 4]).next())) {
            _ if at < done => continue,
            (Some(inside), Some(name)) => {
                let index = game.find_roll(name)?;
                let roll = Request::new(game, index, &BTreeMap::new())?.roll().clone();
                Some((inside.len() + 4, (roll, Some(index))))
            }
            (Some(inside), None) => dice(inside).map(|roll| (inside.len() + 4, (roll, None))),
            _ => leading_dice(before, rest).map(|(length, roll)| (length, (roll, None))),
        };
        if let Some((length, thrown)) = found {
            pieces.push(Piece { text: entry[done..at].into(), thrown: None });
            pieces.push(Piece { text: rest[..length].into(), thrown: Some(thrown) });
            done = at + length;
        }
    }
    pieces.push(Piece { text: entry[done..].into(), thrown: None });
    Ok(pieces)
}

/// The longest notation that `rest` starts with, and its length in bytes.
fn leading_dice(before: &str, rest: &str) -> Option<(usize, Roll)> {
    const LONGEST: usize = 40;
    let size = rest.trim_start_matches(|it: char| it.is_ascii_digit()).strip_prefix(['d', 'D'])?;
    // "Roll a d10" speaks of the die, and not of a number.
    let last_word = before.split_whitespace().next_back().unwrap_or_default().to_lowercase();
    let is_a_noun = rest.starts_with(['d', 'D']) && ["a", "an", "the"].contains(&&*last_word);
    if is_a_noun
        || before.ends_with(char::is_alphanumeric)
        || !size.starts_with(|it: char| it.is_ascii_digit() || it == '%')
    {
        return None;
    }
    // Before the blank of "1d6 × 1,000 gp" or "2d4 + 1", and never within a number.
    let is_of_a_sum = |it: char| it.is_ascii_digit() || "dDkhl%+-−–×x*, ".contains(it);
    let run = rest.char_indices().take(LONGEST).take_while(|&(_, it)| is_of_a_sum(it));
    let ends = run.filter(|&(_, it)| it.is_ascii_digit() || it == '%').map(|(at, _)| at + 1);
    let ends = Vec::from_iter(ends.filter(|&end| !rest[end..].starts_with(char::is_numeric)));
    let is_one_roll = |written: &str| {
        let is_thousands = |it: &str| it.len() - it.trim_start_matches(char::is_numeric).len() == 3;
        // With blanks round it, a long dash is one of prose.
        written.split(',').skip(1).all(is_thousands)
            && !written.contains(" – ")
            && written.split(['+', '-', '−', '–', '×', 'x', '*']).all(|it| !it.trim().contains(' '))
    };
    let ends = ends.into_iter().rev().filter(|&end| is_one_roll(&rest[..end]));
    ends.filter_map(|end| Some((end, dice(&rest[..end].replace(',', "").replace('x', "*"))?)))
        .next()
}

fn dice(written: &str) -> Option<Roll> {
    parse_literal(written).ok().filter(|it| it.separate_rolls().is_none() && it.target().is_none())
}
