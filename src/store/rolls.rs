//! `rolls.txt`: one `Name = ROLL` a line, under `[Game]` headings.
//!
//! Saving adds or removes one line, and leaves every other as the player wrote it.

use std::collections::HashMap;

use super::text::{self, BadLine, fold, tidy};
use crate::notation::{self, Roll};

pub const NAME: &str = "rolls.txt";
pub const STARTER: &str = include_str!("../../assets/starter-rolls.txt");
/// The game of rolls that stand before any heading, or are saved without one.
pub const OWN_ROLLS: &str = "My rolls";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedRoll {
    pub game: String,
    pub name: String,
    pub roll: Roll,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LookupError {
    #[error("no saved roll has that name")]
    Unknown,
    #[error("several saved rolls have that name; use one of {}", .0.join(", "))]
    Ambiguous(Vec<String>),
}

enum Line {
    Nothing,
    Heading(String),
    Entry(String, Roll),
    Bad(String),
}

impl SavedRoll {
    /// Takes out of the names whatever the file would read as something else.
    pub(super) fn new(game: &str, name: &str, roll: &Roll) -> Self {
        let game = match classify(&format!("[{}]", tidy(game))) {
            Line::Heading(read) => read,
            _ => OWN_ROLLS.into(),
        };
        let name = tidy(name);
        let name = match classify(&format!("{name} = {roll}")) {
            Line::Entry(read, same) if read == name && same == *roll => name,
            _ => {
                let plain = tidy(&name.replace(|c: char| !c.is_alphanumeric(), " "));
                if plain.is_empty() { roll.to_string() } else { plain }
            }
        };
        Self { game, name, roll: roll.clone() }
    }
}

fn game_name(heading: &str) -> String {
    Some(tidy(heading)).filter(|name| !name.is_empty()).unwrap_or_else(|| OWN_ROLLS.into())
}

fn classify(line: &str) -> Line {
    if text::says_nothing(line) {
        return Line::Nothing;
    }
    if let Some(game) = text::heading(line) {
        return Line::Heading(game_name(game));
    }
    // A name may hold # and =, so a comment starts only after an =, and each = is tried in turn.
    let mut signs =
        line.match_indices('=').map(|(at, _)| at).filter(|&at| !line[..at].ends_with(['<', '>']));
    let Some(first) = signs.next() else {
        return Line::Bad("write a roll as Name = ROLL, and a game as [Game]".into());
    };
    let end = line[first..].find('#').map_or(line.len(), |at| first + at);
    let entry = |at: usize| {
        let roll = notation::parse(text::unquote(&line[at + 1..end]))?;
        let name = Some(tidy(&line[..at])).filter(|name| !name.is_empty());
        Ok(Line::Entry(name.unwrap_or_else(|| roll.to_string()), roll))
    };
    entry(first).unwrap_or_else(|error: notation::ParseError| {
        let mut later = signs.take_while(|&at| at < end).take(8);
        later.find_map(|at| entry(at).ok()).unwrap_or_else(|| Line::Bad(error.message().into()))
    })
}

/// Each line, and the game that it stands under.
fn walk(file: &str) -> impl Iterator<Item = (Line, String)> {
    text::lines(file).map(classify).scan(String::from(OWN_ROLLS), |game, line| {
        if let Line::Heading(name) = &line {
            game.clone_from(name);
        }
        Some((line, game.clone()))
    })
}

pub fn read(file: &str) -> (Vec<SavedRoll>, Vec<BadLine>) {
    let mut games: Vec<Vec<SavedRoll>> = Vec::new();
    let mut places = HashMap::new();
    let mut bad = Vec::new();
    for ((line, game), number) in walk(file).zip(1..) {
        match line {
            Line::Entry(name, roll) => {
                let place = *places.entry(fold(&game)).or_insert(games.len());
                games.resize_with(games.len().max(place + 1), Vec::new);
                let game = games[place].first().map_or(game, |first| first.game.clone());
                games[place].push(SavedRoll { game, name, roll });
            }
            Line::Bad(cause) => bad.push(BadLine { number, cause }),
            Line::Nothing | Line::Heading(_) => {}
        }
    }
    (games.into_iter().flatten().collect(), bad)
}

/// Adds a roll to a list after the others of its game, unless it is there. Gives its index.
pub fn insert(rolls: &mut Vec<SavedRoll>, mut saved: SavedRoll) -> usize {
    let game = fold(&saved.game);
    let last = rolls.iter().rposition(|other| fold(&other.game) == game);
    if let Some(last) = last {
        saved.game.clone_from(&rolls[last].game);
    }
    rolls.iter().position(|other| *other == saved).unwrap_or_else(|| {
        let index = last.map_or(rolls.len(), |last| last + 1);
        rolls.insert(index, saved);
        index
    })
}

pub fn find<'a>(rolls: &'a [SavedRoll], name: &str) -> Result<&'a SavedRoll, LookupError> {
    let full_name = |saved: &SavedRoll| format!("{}/{}", saved.game, saved.name);
    let matching = |spell: fn(&str) -> String| -> Vec<&SavedRoll> {
        let wanted = spell(name);
        let named = |it: &&SavedRoll| spell(&it.name) == wanted || spell(&full_name(it)) == wanted;
        rolls.iter().filter(named).collect()
    };
    let found = Some(matching(tidy)).filter(|it| !it.is_empty()).unwrap_or_else(|| matching(fold));
    let first = *found.first().ok_or(LookupError::Unknown)?;
    if found.iter().all(|other| other.roll == first.roll) {
        return Ok(first);
    }
    let choice = |saved: &&SavedRoll| format!("\"{}\" ({})", full_name(saved), saved.roll);
    Err(LookupError::Ambiguous(found.iter().map(choice).collect()))
}

fn line_of(file: &str, saved: &SavedRoll) -> Option<usize> {
    walk(file).position(|(line, game)| {
        matches!(line, Line::Entry(name, roll) if name == saved.name && roll == saved.roll)
            && fold(&game) == fold(&saved.game)
    })
}

/// The file with this roll after the last of its game.
pub fn add(file: &str, saved: &SavedRoll) -> String {
    if line_of(file, saved).is_some() {
        return file.into();
    }
    let entry = format!("{} = {}", saved.name, saved.roll);
    let own = |(_, (line, game)): &(usize, (Line, String))| {
        matches!(line, Line::Heading(_) | Line::Entry(..)) && fold(game) == fold(&saved.game)
    };
    match walk(file).enumerate().filter(own).last() {
        Some((last, _)) => text::insert_lines(file, last + 1, &[&entry]),
        None => text::insert_lines(file, usize::MAX, &["", &format!("[{}]", saved.game), &entry]),
    }
}

/// The file without this roll. A comment on its line stays.
pub fn remove(file: &str, saved: &SavedRoll) -> String {
    let Some(index) = line_of(file, saved) else { return file.into() };
    let line = text::lines(file).nth(index).unwrap_or_default();
    let (_, after_name) = line.split_once('=').unwrap_or_default();
    text::replace_line(file, index, after_name.find('#').map_or("", |at| &after_name[at..]))
}
