//! The saved rolls, under their games.

use super::{Page, Turn, cycle};
use crate::app::Button;
use crate::app::session::Session;
use crate::app::table_screen::spaced;
use crate::store::SavedRoll;
use crate::ui::{Canvas, List, Row};

pub struct Saved {
    selected: usize,
    /// Y has been pressed, and A would delete the chosen roll.
    deleting: bool,
}

fn starts_game(rolls: &[SavedRoll], index: usize) -> bool {
    index == 0 || rolls[index].game != rolls[index - 1].game
}

impl Saved {
    pub fn new(session: &Session) -> Self {
        Self { selected: session.saved.unwrap_or(0), deleting: false }
    }

    fn delete(&mut self, session: &mut Session) {
        let Some(deleted) = session.storing().delete_roll(self.selected) else { return };
        let others = session.saved.filter(|&index| index != self.selected);
        session.saved = others.map(|index| index - usize::from(index > self.selected));
        self.selected = self.selected.min(session.store.rolls().len().saturating_sub(1));
        session.say(format!("Deleted {}", deleted.name));
    }
}

impl Page for Saved {
    fn name(&self) -> &'static str {
        "saved"
    }

    fn press(&mut self, session: &mut Session, button: Button) -> Turn {
        let rolls = session.store.rolls();
        if std::mem::take(&mut self.deleting) {
            if button == Button::A {
                self.delete(session);
            }
            return if button == Button::Start { Turn::Close } else { Turn::Stay };
        }
        match button {
            _ if rolls.is_empty() => {}
            Button::Up | Button::Down => {
                self.selected = cycle(self.selected, -button.sign(), rolls.len())
            }
            Button::Left | Button::Right => {
                let from = self.selected;
                let mut onwards =
                    (1..=rolls.len() as i32).map(|n| cycle(from, n * button.sign(), rolls.len()));
                self.selected = onwards.find(|&index| starts_game(rolls, index)).unwrap_or(0);
            }
            Button::A | Button::X => {
                session.choose_saved(self.selected);
                if button == Button::A {
                    session.throw(None);
                }
                return Turn::Close;
            }
            Button::Y => self.deleting = true,
            _ => {}
        }
        Turn::usual(button)
    }

    fn draw(&mut self, session: &Session, canvas: &mut Canvas) {
        let rolls = session.store.rolls();
        // Each line is the index of a roll, and whether it is the heading above that roll.
        let mut lines = Vec::new();
        for index in 0..rolls.len() {
            lines.extend(starts_game(rolls, index).then_some((index, true)));
            lines.push((index, false));
        }
        let row = |line: usize| {
            let (index, is_heading) = lines[line];
            let saved = &rolls[index];
            if is_heading {
                return Row::Heading(saved.game.clone());
            }
            let doomed = self.deleting && index == self.selected;
            let detail = if doomed { "Delete this roll?".into() } else { spaced(&saved.roll) };
            Row::Item { lead: String::new(), label: saved.name.clone(), detail }
        };
        let place = |saved: &SavedRoll| {
            format!("{} of {} · {}", self.selected + 1, rolls.len(), saved.game)
        };
        let list = List {
            title: "Saved rolls",
            remark: &rolls.get(self.selected).map_or(String::new(), place),
            count: lines.len(),
            selected: lines.iter().position(|&line| line == (self.selected, false)).unwrap_or(0),
            row: &row,
            empty: &format!("None yet: {} saves the roll on the table", session.keys("START+B")),
        };
        let hints: &[_] = match self.deleting {
            true => &[("A", "Delete it"), ("B", "Keep it")],
            false if rolls.is_empty() => &[("B", "Back")],
            false => {
                &[("A", "Throw"), ("X", "Set out"), ("Y", "Delete"), ("←→", "Game"), ("B", "Back")]
            }
        };
        list.draw(canvas, &session.hints(hints));
    }
}
