//! The saved rolls, under their games.

use super::keyboard::Keyboard;
use super::picker::Picker;
use super::{Navigation, Page};
use crate::app::input::button::Button;
use crate::app::input::step::cycle;
use crate::app::session::Session;
use crate::store::{SavedRoll, SavedRolls};
use crate::ui::{Canvas, Icon, List, Row};

pub struct Saved {
    selected: usize,
    /// Y has been pressed, and A would delete the chosen roll.
    deleting: bool,
}

/// The first roll of the next game, or going back, of this game or else the one before.
fn game_start(rolls: &SavedRolls, from: usize, forwards: bool) -> usize {
    let starts = || rolls.games().map(|game| game.start);
    let start = match forwards {
        true => starts().find(|&start| start > from),
        false => starts().take_while(|&start| start < from).last().or_else(|| starts().last()),
    };
    start.unwrap_or(0)
}

/// The roll on a line of the list, and whether that line is the heading above it.
fn on_line(rolls: &SavedRolls, line: usize) -> (usize, bool) {
    let mut games = rolls.games().enumerate();
    // Each game has a heading and a line for each roll.
    match games.find(|(before, game)| line <= game.end + before) {
        Some((before, game)) if line == game.start + before => (game.start, true),
        Some((before, _)) => (line - before - 1, false),
        None => (rolls.len(), false),
    }
}

fn change(index: usize, saved: &SavedRoll) -> Picker {
    let mut picker = Picker::new("edit saved", &saved.name);
    let old = saved.clone();
    picker.add(Row::pictured(Icon::Keyboard, "Name", &saved.name), move |_| {
        let roll = old.roll.clone();
        Ok(Navigation::replace(Keyboard::for_name(
            "Rename the roll",
            &old.name,
            move |session, name| {
                session.change_roll(index, name, &roll);
                Ok(Navigation::Back)
            },
        )))
    });
    let old = saved.clone();
    picker.add(Row::pictured(Icon::Die, "Dice", saved.roll.in_words()), move |_| {
        let (title, name) = (format!("Dice of {}", old.name), old.name.clone());
        Ok(Navigation::replace(Keyboard::for_roll(
            &title,
            old.roll.as_str(),
            move |session, roll| {
                session.change_roll(index, &name, &roll);
                Ok(Navigation::Back)
            },
        )))
    });
    picker
}

impl Saved {
    pub fn new(session: &Session) -> Self {
        Self { selected: session.chosen_roll().unwrap_or(0), deleting: false }
    }

    fn delete(&mut self, session: &mut Session) {
        session.delete_roll(self.selected);
        self.selected = self.selected.min(session.store().saved().len().saturating_sub(1));
    }
}

impl Page for Saved {
    fn name(&self) -> &'static str {
        "saved"
    }

    fn press(&mut self, session: &mut Session, button: Button) -> Navigation {
        let rolls = session.store().saved();
        if std::mem::take(&mut self.deleting) {
            if button == Button::A {
                self.delete(session);
            }
            return if button == Button::Start { Navigation::Close } else { Navigation::Stay };
        }
        match button {
            _ if rolls.is_empty() => {}
            Button::Up | Button::Down => {
                self.selected = cycle(self.selected, -button.sign(), rolls.len())
            }
            Button::Left | Button::Right => {
                self.selected = game_start(rolls, self.selected, button == Button::Right);
            }
            Button::A | Button::X => {
                session.choose_roll(self.selected);
                if button == Button::A {
                    session.throw(None);
                }
                return Navigation::Close;
            }
            Button::Y => self.deleting = true,
            Button::R1 => {
                let picker = rolls.get(self.selected).map(|saved| change(self.selected, &saved));
                return picker.map_or(Navigation::Stay, Navigation::open);
            }
            _ => {}
        }
        Navigation::usual(button)
    }

    fn draw(&mut self, session: &Session, canvas: &mut Canvas) {
        let rolls = session.store().saved();
        let row = |line: usize| {
            let (index, is_heading) = on_line(rolls, line);
            let Some(entry) = rolls.entry(index).filter(|_| !is_heading) else {
                return Row::Heading(rolls.game(index).unwrap_or_default());
            };
            let doomed = self.deleting && index == self.selected;
            let words = || rolls.get(index).map_or(String::new(), |saved| saved.roll.in_words());
            let detail = if doomed { "Delete this roll?".into() } else { words() };
            Row::Item { lead: String::new(), label: entry.name, detail }
        };
        let place = |game: String| format!("{} of {} · {game}", self.selected + 1, rolls.len());
        let headings_above = rolls.games().take_while(|game| game.start <= self.selected).count();
        let list = List {
            title: "Saved rolls",
            remark: &rolls.game(self.selected).map_or(String::new(), place),
            count: rolls.len() + rolls.games().count(),
            selected: self.selected + headings_above,
            row: &row,
            empty: &format!("None yet: {} saves the roll on the table", session.keys("START+B")),
        };
        let hints: &[_] = match self.deleting {
            true => &[("A", "Delete it"), ("B", "Keep it")],
            false if rolls.is_empty() => &[("B", "Back")],
            false => &[
                ("A", "Throw"),
                ("X", "Only choose|Choose"),
                ("R1", "Edit"),
                ("Y", "Delete"),
                ("←→", "Game"),
                ("B", "Back"),
            ],
        };
        list.draw(canvas, &session.hints(hints));
    }
}
