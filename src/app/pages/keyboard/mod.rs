//! The on-screen keyboard, for text or for notation.

mod draft;
mod layouts;

use std::rc::Rc;

use super::list::{Entries, Entry, List};
use super::page::{Navigation, Outcome, Page, back, open, replace, stay};
use crate::app::effect::OddsProgress;
use crate::app::session::Session;
use crate::notation::{AddOn, MAX_LENGTH, Odds, ParseError, Roll, question_addend};
use crate::play::step::cycle;
use crate::raster::Rect;
use crate::text::{self, capitalised, with_minus};
use crate::ui::{Canvas, KeyCap, KeyboardPage, Layout, Row, Tone};
use draft::Draft;
use layouts::{COLUMNS, FOR_FORMULAS, FOR_LINES, FOR_NAMES, FOR_NOTATION, Layer};

/// In characters.
const LONGEST_NAME: usize = 40;
/// The row below a layer's, whose keys are two columns wide.
const COMMAND_ROW: usize = 4;

type Accept = Rc<dyn Fn(&mut Session, &str) -> Outcome>;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Name,
    Roll,
    /// What an add-on adds, which may be a mere number.
    Addend,
    /// A line of a table.
    Line,
    /// A number, a formula, or notation that names stats. Whoever takes it checks it.
    Formula,
}

impl Purpose {
    fn is_notation(self) -> bool {
        matches!(self, Self::Roll | Self::Addend)
    }

    fn is_prose(self) -> bool {
        matches!(self, Self::Name | Self::Line)
    }
}

#[derive(Clone, Copy)]
pub enum Key {
    Types(&'static str),
    Shift,
    Clear,
    OtherLayer,
    Space,
    Delete,
    Done,
}

#[derive(Clone)]
pub struct Keyboard {
    title: String,
    purpose: Purpose,
    accept: Accept,
    pub draft: Draft,
    layer: usize,
    row: usize,
    column: usize,
    /// The next letter has the other case than usual.
    is_shifted: bool,
}

impl Keyboard {
    /// `accept` is given a name that is not blank, or notation that can be read. The first key
    /// replaces an `old` name.
    pub fn new(
        purpose: Purpose,
        title: impl Into<String>,
        old: &str,
        accept: impl Fn(&mut Session, &str) -> Outcome + 'static,
    ) -> Self {
        let (title, accept) = (title.into(), Rc::new(accept));
        let draft = Draft::new(
            old,
            purpose == Purpose::Name || old.parse::<i64>().is_ok() && !purpose.is_notation(),
        );
        Self { title, purpose, accept, draft, layer: 0, row: 0, column: 0, is_shifted: false }
    }

    pub fn step(&mut self, rows: i32, keys: i32) {
        self.row = cycle(self.row, rows, COMMAND_ROW + 1);
        self.column = cycle(self.column, keys * self.key_width(self.row) as i32, COLUMNS);
    }

    pub fn chosen_key(&self) -> Key {
        self.keys(self.row)[self.column / self.key_width(self.row)]
    }

    /// Shift for a name, and Clear for dice.
    pub fn corner_key(&self) -> Key {
        if self.purpose.is_prose() { Key::Shift } else { Key::Clear }
    }

    pub fn label(&self, key: Key) -> String {
        match key {
            Key::Types(letters) => return self.cased(letters),
            Key::Shift => "Shift",
            Key::Clear => "Clear",
            Key::OtherLayer => self.layers()[1 - self.layer].name,
            Key::Space => "Space",
            Key::Delete => "Delete",
            Key::Done => "Done",
        }
        .into()
    }

    pub fn strike(&mut self, session: &mut Session, key: Key) -> Outcome {
        match key {
            Key::Types("vs") => self.insert(" vs ")?,
            Key::Types(letters) => self.insert(&self.cased(letters))?,
            Key::Space => self.insert(" ")?,
            Key::Shift => self.is_shifted = !self.is_shifted,
            Key::Clear => self.draft = Draft::default(),
            Key::OtherLayer => self.layer = 1 - self.layer,
            Key::Delete => self.draft.backspace(),
            Key::Done => return self.finish(session),
        }
        self.fetch(session);
        stay()
    }

    /// The readings of a questioned text, to choose one from. Unless it `was_typed`, the keyboard
    /// is not open below them.
    pub fn readings(&self, was_typed: bool) -> List {
        let entry = |label: &str, words: &str| {
            Entry::from(Row { below: vec![(capitalised(words), None)], ..Row::of(label, "") })
        };
        let mut entries: Vec<Entry> = Vec::new();
        for reading in self.words().err().iter().flat_map(ParseError::readings) {
            let (accept, notation) = (self.accept.clone(), reading.notation.clone());
            entries.push(entry(&reading.notation, &reading.words).on_choose(move |session| {
                let next = accept(session, &notation)?;
                Ok(if was_typed { Navigation::Back(next.into()) } else { next })
            }));
        }
        let keyboard = self.clone();
        let retype =
            move |_: &mut Session| if was_typed { back() } else { replace(keyboard.clone()) };
        entries.push(entry("Something else", "Type it anew").on_choose(retype));
        let mut list =
            List::new("readings", "Which is meant?", move |_| Entries::of(entries.clone()));
        (list.layout, list.remark) = (Layout::Tall, self.draft.text.clone());
        list
    }

    fn finish(&self, session: &mut Session) -> Outcome {
        match (self.words(), text::tidy(&self.draft.text)) {
            (Err(error), _) if error.readings().is_empty() => Err(error.message().into()),
            (Err(_), _) => open(self.readings(true)),
            (Ok(_), typed) if typed.is_empty() => Err(format!(
                "Type {} first",
                if self.purpose == Purpose::Name { "a name" } else { "something" }
            )),
            (Ok(_), typed) => (self.accept)(session, &typed),
        }
    }

    /// What the notation says. A name says nothing.
    fn words(&self) -> Result<String, ParseError> {
        let typed = &self.draft.text;
        match self.purpose {
            Purpose::Name | Purpose::Line | Purpose::Formula => Ok(String::new()),
            Purpose::Roll => typed.parse::<Roll>().map(|roll| roll.in_words()),
            Purpose::Addend => {
                let add_on = AddOn { name: String::new(), adds: typed.clone() };
                question_addend(typed).and(add_on.node()).map(|_| add_on.in_words())
            }
        }
    }

    /// The roll whose mean is shown, and what it is called: of separate rolls that are alike, one.
    fn averaged(&self) -> Option<(Roll, &'static str)> {
        let roll: Roll = self.draft.text.parse().ok().filter(|_| self.purpose.is_notation())?;
        Some(match &roll.distinct_members()[..] {
            [] => (roll, ""),
            [(alike, _)] => (alike.clone(), " of one roll"),
            _ => (roll, " of their sum"),
        })
    }

    fn feedback(&self, session: &Session) -> Vec<(String, Tone)> {
        let mut lines = match self.words() {
            _ if self.draft.text.trim().is_empty() => return Vec::new(),
            Ok(words) => vec![(words, Tone::Plain)],
            Err(error) if error.readings().is_empty() => {
                vec![(capitalised(error.message()), Tone::Bad)]
            }
            Err(_) => vec![("Done will ask how this is meant".into(), Tone::Bad)],
        };
        if let (OddsProgress::Done { totals, .. }, Some((_, of))) = (&session.odds, self.averaged())
        {
            lines.push((average(totals, of), Tone::Good));
        }
        lines
    }

    fn layers(&self) -> &'static [Layer; 2] {
        match self.purpose {
            Purpose::Name => &FOR_NAMES,
            Purpose::Roll | Purpose::Addend => &FOR_NOTATION,
            Purpose::Line => &FOR_LINES,
            Purpose::Formula => &FOR_FORMULAS,
        }
    }

    fn keys(&self, row: usize) -> Vec<Key> {
        match self.layers()[self.layer].rows.get(row) {
            Some(keys) => keys.split(' ').map(Key::Types).collect(),
            None => vec![self.corner_key(), Key::OtherLayer, Key::Space, Key::Delete, Key::Done],
        }
    }

    /// In columns.
    fn key_width(&self, row: usize) -> usize {
        COLUMNS / self.keys(row).len()
    }

    /// A name starts with a capital.
    fn cased(&self, letters: &str) -> String {
        let is_first = self.draft.is_selected || self.draft.halves()[0].is_empty();
        let is_capital = self.purpose.is_prose() && is_first != self.is_shifted;
        if is_capital { capitalised(letters) } else { letters.into() }
    }

    fn insert(&mut self, letters: &str) -> Result<(), String> {
        let most = if self.purpose == Purpose::Name { LONGEST_NAME } else { MAX_LENGTH };
        self.is_shifted = false;
        self.draft
            .insert(letters, most)
            .then_some(())
            .ok_or(format!("There is room for {most} characters"))
    }
}

fn average(odds: &Odds, of: &str) -> String {
    let about = if odds.samples.is_some() { "about " } else { "" };
    let range = odds.min.zip(odds.max).map(|(min, max)| format!(", from {min} to {max}"));
    with_minus(format!("Average{of} {about}{:.1}{}", odds.mean, range.unwrap_or_default()))
}

impl Page for Keyboard {
    fn name(&self) -> &'static str {
        match self.purpose {
            Purpose::Name | Purpose::Line => "type name",
            Purpose::Roll | Purpose::Addend | Purpose::Formula => "type dice",
        }
    }

    fn heading(&self, _: &Session) -> [String; 2] {
        [self.title.clone(), String::new()]
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas, body: Rect) {
        let caps = |row: usize| {
            let width = self.key_width(row);
            let cap = |(place, key): (usize, Key)| KeyCap {
                label: self.label(key),
                is_selected: (row, place) == (self.row, self.column / width),
            };
            self.keys(row).into_iter().enumerate().map(cap).collect()
        };
        let page = KeyboardPage {
            text: self.draft.halves(),
            is_text_selected: self.draft.is_selected,
            example: match self.purpose {
                Purpose::Name | Purpose::Line | Purpose::Formula => "",
                Purpose::Roll => "such as 1d20+5",
                Purpose::Addend => "such as 1d4, 2 or -5",
            },
            feedback: self.feedback(session),
            keys: (0..=COMMAND_ROW).map(caps).collect(),
            help: match self.chosen_key() {
                Key::Types(letters) if self.purpose.is_notation() => layouts::help(letters),
                _ => "",
            },
        };
        page.draw(canvas, body);
    }

    fn fetch(&self, session: &mut Session) {
        match self.averaged() {
            Some((roll, _)) => session.work_out_odds(roll, None),
            None => session.drop_odds(),
        }
    }
}
