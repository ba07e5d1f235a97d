//! The saved rolls in memory, with those of each game together.
//!
//! A parsed roll can take ten thousand times the room of its line. So the list is the text of
//! `rolls.txt` and eight bytes for each roll, and a line is read again whenever it is wanted.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::ops::Range;

use glass_dice_assets::COMMON_ROLLS;

use super::report::BadLines;
use super::rolls::{self, Entry, Line, SavedRoll};
use crate::games::MOST_ROLLS;
use crate::sheets::{Sheet, SheetId, SheetRoll};
use crate::text::{self, fold, tidy};

/// An ambiguous name lists no more choices than this.
const MOST_CHOICES: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LookupError {
    #[error("no saved roll has that name")]
    Unknown,
    #[error("several saved rolls have that name; use one of {}", .0.join(", "))]
    Ambiguous(Vec<String>),
}

/// Where in the text a roll's two lines start. A game has one heading: that of its first roll.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    /// 0 for the rolls before any heading.
    heading: u32,
    entry: u32,
}

#[derive(Clone, Default)]
pub struct SavedRolls {
    /// The file as it was read, and after it the rolls saved since.
    text: String,
    places: Vec<Place>,
}

impl SavedRolls {
    /// Those that the command line knows by name without a file.
    pub(crate) fn common() -> Self {
        Self::read(COMMON_ROLLS.into()).0
    }

    pub(super) fn read(text: String) -> (Self, BadLines) {
        let (mut places, mut bad) = (Vec::new(), BadLines::default());
        // Games go by a hash of their name, since a file may hold very many.
        let mut headings: HashMap<u64, u32> = HashMap::new();
        let (mut latest, mut game) = (0, None);
        for ((start, line), number) in text::lines_at(&text).zip(1..) {
            match rolls::classify(line) {
                Line::Heading(_) => (latest, game) = (start as u32, None),
                Line::Entry(_) => {
                    let heading = *game.get_or_insert_with(|| {
                        let key = headings.hasher().hash_one(fold(&game_at(&text, latest)));
                        *headings.entry(key).or_insert(latest)
                    });
                    places.push(Place { heading, entry: start as u32 });
                }
                Line::Bad(cause) => bad.add(number, cause),
                Line::Nothing => {}
            }
        }
        places.sort_unstable();
        places.shrink_to_fit();
        (Self { text, places }, bad)
    }

    /// Only the rolls of one heading in `file`, as far as the end of one part of it.
    pub(super) fn up_to(file: &str, heading: &str, part: usize) -> Self {
        let own = rolls::lines_of(file, heading).map(|(_, line)| line);
        let entries = own.filter(|line| matches!(rolls::classify(line), Line::Entry(_)));
        let (mut rolls, count) =
            (Self::default(), part.saturating_add(1).saturating_mul(MOST_ROLLS));
        let heading = rolls.append(&format!("[{heading}]"));
        for line in entries.take(count) {
            let entry = rolls.append(line);
            rolls.places.push(Place { heading, entry });
        }
        rolls
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// The name and notation of a roll, which are cheap to come by.
    pub fn entry(&self, index: usize) -> Option<Entry<'_>> {
        match rolls::classify(line_at(&self.text, self.places.get(index)?.entry)) {
            Line::Entry(entry) => Some(entry),
            _ => None,
        }
    }

    pub fn game(&self, index: usize) -> Option<String> {
        Some(game_at(&self.text, self.places.get(index)?.heading))
    }

    pub fn get(&self, index: usize) -> Option<SavedRoll> {
        let Entry { name, notation } = self.entry(index)?;
        Some(SavedRoll { game: self.game(index)?, name, roll: notation.roll() })
    }

    /// The indices of each game's rolls.
    pub fn games(&self) -> impl Iterator<Item = Range<usize>> {
        self.places.chunk_by(|a, b| a.heading == b.heading).scan(0, |end, game| {
            *end += game.len();
            Some(*end - game.len()..*end)
        })
    }

    /// The indices of the rolls of the game of this name, which are none if there is no such game.
    pub fn of_game(&self, name: &str) -> Range<usize> {
        let name = fold(name);
        let is_it = |game: &Range<usize>| self.game(game.start).is_some_and(|it| fold(&it) == name);
        self.games().find(is_it).unwrap_or(self.len()..self.len())
    }

    pub fn entries(&self, indices: Range<usize>) -> impl Iterator<Item = (usize, Entry<'_>)> {
        indices.filter_map(|index| Some((index, self.entry(index)?)))
    }

    /// The indices of each sheet's rolls, with its part of its heading.
    pub(crate) fn sheets(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        self.games().flat_map(|game| {
            game.clone()
                .step_by(MOST_ROLLS)
                .map(move |first| first..game.end.min(first + MOST_ROLLS))
                .enumerate()
        })
    }

    /// The ID, the name and the number of rolls of one of [`Self::sheets`].
    pub(crate) fn summary(&self, index: usize) -> Option<(SheetId, String, usize)> {
        let (part, rolls) = self.sheets().nth(index)?;
        let heading = self.game(rolls.start)?;
        let name = sheet_name(&heading, part);
        Some((SheetId::Saved { heading, part }, name, rolls.len()))
    }

    /// It has no rolls if there is no such heading.
    pub(crate) fn sheet(&self, heading: &str, part: usize) -> Sheet {
        let entries = self.entries(self.of_part(heading, part));
        let rolls = entries.map(|(_, entry)| SheetRoll::own(&entry.name, &entry.notation.roll()));
        let id = SheetId::Saved { heading: heading.into(), part };
        Sheet::of_rolls(id, &sheet_name(heading, part), rolls.collect())
    }

    pub(super) fn of_part(&self, heading: &str, part: usize) -> Range<usize> {
        let all = self.of_game(heading);
        let first = all.end.min(all.start.saturating_add(part.saturating_mul(MOST_ROLLS)));
        first..all.end.min(first + MOST_ROLLS)
    }

    /// The index of the roll called `Name` or `Game/Name`, whatever its letter case and accents.
    pub fn find(&self, name: &str) -> Result<usize, LookupError> {
        match self.find_spelled(name, tidy) {
            Err(LookupError::Unknown) => self.find_spelled(name, fold),
            exact => exact,
        }
    }

    /// The number of the line that would be the roll called `name` if it could be read, and why it
    /// cannot.
    pub fn find_broken(&self, name: &str) -> Option<(usize, String)> {
        let (wanted, mut game) = (fold(name), String::from(rolls::OWN_ROLLS));
        text::lines(&self.text).zip(1..).find_map(|(line, number)| {
            if let Some(heading) = text::heading(line) {
                game = rolls::game_name(heading);
            }
            let (own, _) = line.split_once('=')?;
            let is_named = fold(own) == wanted || fold(&format!("{game}/{}", tidy(own))) == wanted;
            match is_named.then(|| rolls::classify(line))? {
                Line::Bad(cause) => Some((number, cause)),
                _ => None,
            }
        })
    }

    fn find_spelled(&self, name: &str, spell: fn(&str) -> String) -> Result<usize, LookupError> {
        let wanted = &spell(name);
        let matching = || {
            self.games().flat_map(|indices| {
                let game = self.game(indices.start).unwrap_or_default();
                self.entries(indices).filter_map(move |(index, Entry { name, notation })| {
                    let full_name = format!("{game}/{name}");
                    let is_named = spell(&name) == *wanted || spell(&full_name) == *wanted;
                    is_named.then_some((index, full_name, notation))
                })
            })
        };
        let mut found = matching();
        let (index, _, first) = found.next().ok_or(LookupError::Unknown)?;
        let roll = first.roll();
        if found.all(|(.., other)| other.is(&roll)) {
            return Ok(index);
        }
        let choices = matching().take(MOST_CHOICES);
        let choices =
            choices.map(|(_, name, notation)| format!("\"{name}\" ({})", notation.text()));
        Err(LookupError::Ambiguous(choices.collect()))
    }

    /// Adds a roll after the others of its game, unless it is there. Gives its index.
    pub(super) fn insert(&mut self, saved: &SavedRoll) -> usize {
        let game = self.of_game(&saved.game);
        if let Some((index, _)) = self.entries(game.clone()).find(|(_, entry)| entry.is(saved)) {
            return index;
        }
        let heading = match self.places.get(game.start) {
            Some(first) => first.heading,
            None => self.append(&saved.heading()),
        };
        let entry = self.append(&saved.line());
        self.places.reserve_exact(1);
        self.places.insert(game.end, Place { heading, entry });
        game.end
    }

    pub(super) fn remove(&mut self, index: usize) -> Option<SavedRoll> {
        self.get(index).inspect(|_| {
            self.places.remove(index);
        })
    }

    /// The new roll keeps the place and the game of the old.
    pub(super) fn replace(&mut self, index: usize, new: &SavedRoll) {
        self.places[index].entry = self.append(&new.line());
    }

    /// Gives the start of the new line.
    fn append(&mut self, line: &str) -> u32 {
        let end = self.text.len();
        text::splice(&mut self.text, end..end, &format!("\n{line}"));
        end as u32 + 1
    }
}

fn sheet_name(heading: &str, part: usize) -> String {
    if part == 0 { heading.into() } else { format!("{heading}, part {}", part + 1) }
}

fn line_at(text: &str, start: u32) -> &str {
    text::lines(&text[start as usize..]).next().unwrap_or_default()
}

fn game_at(text: &str, heading: u32) -> String {
    rolls::game_name(text::heading(line_at(text, heading)).unwrap_or_default())
}
