//! `rolls.txt`: one `Name = ROLL` a line, under `[Game]` headings.
//!
//! Saving adds, changes or removes one line, and leaves every other as the player wrote it.

use std::io;
use std::ops::Range;

use super::folder::check_size;
use crate::notation::{self, Checked, Roll};
use crate::text::{self, fold, tidy};

pub const NAME: &str = "rolls.txt";
/// The game of rolls that stand before any heading, or are saved without one.
pub const OWN_ROLLS: &str = "My rolls";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedRoll {
    pub game: String,
    pub name: String,
    pub roll: Roll,
}

/// A line that holds a roll.
pub struct Entry<'a> {
    pub name: String,
    pub(crate) notation: Checked<'a>,
}

pub enum Line<'a> {
    Nothing,
    Heading(String),
    Entry(Entry<'a>),
    Bad(String),
}

impl SavedRoll {
    /// Takes out of the names whatever the file would read as something else.
    pub(super) fn new(game: &str, name: &str, roll: &Roll) -> Self {
        let game = match classify(&format!("[{}]", tidy(game))) {
            Line::Heading(read) => read,
            _ => OWN_ROLLS.into(),
        };
        let mut saved = Self { game, name: tidy(name), roll: roll.clone() };
        if !matches!(classify(&saved.line()), Line::Entry(read) if read.is(&saved)) {
            let plain = tidy(&saved.name.replace(|c: char| !c.is_alphanumeric(), " "));
            saved.name = if plain.is_empty() { roll.to_string() } else { plain };
        }
        saved
    }

    pub(super) fn heading(&self) -> String {
        format!("[{}]", self.game)
    }

    pub(super) fn line(&self) -> String {
        self.line_with(self.roll.as_str())
    }

    fn line_with(&self, notation: &str) -> String {
        format!("{} = {notation}", self.name)
    }
}

impl Entry<'_> {
    pub(super) fn is(&self, saved: &SavedRoll) -> bool {
        self.name == saved.name && self.notation.is(&saved.roll)
    }
}

pub fn game_name(heading: &str) -> String {
    Some(tidy(heading)).filter(|name| !name.is_empty()).unwrap_or_else(|| OWN_ROLLS.into())
}

pub fn classify(line: &str) -> Line<'_> {
    if text::says_nothing(line) {
        return Line::Nothing;
    }
    if let Some(game) = text::heading(line) {
        return Line::Heading(game_name(game));
    }
    // A name may hold =, so each is tried in turn.
    let mut signs = equals_signs(line);
    let Some(first) = signs.next() else {
        return Line::Bad("write a roll as Name = ROLL, and a game as [Game]".into());
    };
    let end = comment_start(line);
    let entry = |at: usize| {
        let notation = notation::check(text::unquote(&line[at + 1..end]))?;
        let name = Some(tidy(&line[..at])).filter(|name| !name.is_empty());
        Ok(Line::Entry(Entry { name: name.unwrap_or_else(|| notation.text().into()), notation }))
    };
    entry(first).unwrap_or_else(|error: notation::ParseError| {
        let mut later = signs.take_while(|&at| at < end).take(8);
        later.find_map(|at| entry(at).ok()).unwrap_or_else(|| Line::Bad(error.message().into()))
    })
}

fn equals_signs(line: &str) -> impl Iterator<Item = usize> {
    line.match_indices('=').map(|(at, _)| at).filter(|&at| !line[..at].ends_with(['<', '>']))
}

/// Or else the line's length. A name may hold #, so a comment starts only after an =.
fn comment_start(line: &str) -> usize {
    let start = equals_signs(line).next().and_then(|sign| Some(sign + line[sign..].find('#')?));
    start.unwrap_or(line.len())
}

/// The lines of one game, headings included, each with where it starts.
pub fn lines_of<'a>(file: &'a str, game: &str) -> impl Iterator<Item = (usize, &'a str)> {
    let game = fold(game);
    let mut is_own = game == fold(OWN_ROLLS);
    text::lines_at(file).filter(move |(_, line)| {
        if let Some(heading) = text::heading(line) {
            is_own = fold(&game_name(heading)) == game;
        }
        is_own
    })
}

/// A change to the file.
pub enum RollEdit {
    Add(SavedRoll),
    Remove(SavedRoll),
    Replace { old: SavedRoll, new: SavedRoll },
}

impl RollEdit {
    /// Returns whether the file changed. Fails, and changes nothing, if it would grow too large.
    pub fn apply(&self, file: &mut String) -> io::Result<bool> {
        match self {
            Self::Add(saved) => add(file, saved),
            Self::Remove(saved) => Ok(remove(file, saved)),
            Self::Replace { old, new } => replace(file, old, new),
        }
    }
}

/// A new name leaves the dice as they were written.
fn replace(file: &mut String, old: &SavedRoll, new: &SavedRoll) -> io::Result<bool> {
    let Some((span, written)) = find(file, old) else { return add(file, new) };
    let line = if new.roll == old.roll {
        new.line_with(written)
    } else {
        new.line_with(&notation::with_notes_of(new.roll.as_str(), written))
    };
    let end = span.start + file[span.clone()].trim_end().len();
    check_size(file.len() - (end - span.start) + line.len())?;
    text::splice(file, span.start..end, &line);
    Ok(true)
}

/// Puts the roll after the last of its game, unless it is there. Returns whether the file changed.
fn add(file: &mut String, saved: &SavedRoll) -> io::Result<bool> {
    let mut end_of_game = None;
    for (start, line) in lines_of(file, &saved.game) {
        match classify(line) {
            Line::Entry(entry) if entry.is(saved) => return Ok(false),
            Line::Entry(_) | Line::Heading(_) => end_of_game = Some(start + line.len()),
            Line::Nothing | Line::Bad(_) => {}
        }
    }
    let (heading, line) = (saved.heading(), saved.line());
    let (at, new): (usize, &[&str]) = match end_of_game {
        Some(end) => (end, &[&line]),
        None => (file.len(), &["", &heading, &line]),
    };
    // A line end has two bytes at most, and the line before may lack one.
    check_size(file.len() + new.iter().map(|line| line.len() + 2).sum::<usize>() + 2)?;
    text::insert_lines(file, at, new);
    Ok(true)
}

/// Takes the roll out, but leaves a comment on its line. Returns whether the file changed.
fn remove(file: &mut String, saved: &SavedRoll) -> bool {
    let Some((span, _)) = find(file, saved) else { return false };
    file.replace_range(span, "");
    true
}

/// The span of the roll's line, up to any comment on it, and its dice as they are written there.
fn find<'a>(file: &'a str, saved: &SavedRoll) -> Option<(Range<usize>, &'a str)> {
    lines_of(file, &saved.game).find_map(|(start, line)| match classify(line) {
        Line::Entry(entry) if entry.is(saved) => {
            Some((start..start + comment_start(line), entry.notation.written()))
        }
        _ => None,
    })
}
