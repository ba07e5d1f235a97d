//! A list to choose one line from.

use super::{Navigation, Page, next_stop};
use crate::app::input::button::Button;
use crate::app::session::Session;
use crate::ui::{Canvas, List, Row};

/// Where a line leads, or why it cannot.
type Act = Box<dyn Fn(&mut Session) -> Result<Navigation, String>>;

pub struct Picker {
    name: &'static str,
    title: String,
    /// A heading leads nowhere.
    lines: Vec<(Row, Option<Act>)>,
    selected: usize,
}

impl Picker {
    pub fn new(name: &'static str, title: impl Into<String>) -> Self {
        Self { name, title: title.into(), lines: Vec::new(), selected: 0 }
    }

    pub fn add(
        &mut self,
        row: Row,
        act: impl Fn(&mut Session) -> Result<Navigation, String> + 'static,
    ) {
        self.lines.push((row, Some(Box::new(act))));
    }

    /// For any line but the first.
    pub fn add_heading(&mut self, text: impl Into<String>) {
        self.lines.push((Row::Heading(text.into()), None));
    }

    pub fn starting_at(self, selected: usize) -> Self {
        Self { selected, ..self }
    }
}

impl Page for Picker {
    fn name(&self) -> &'static str {
        self.name
    }

    fn press(&mut self, session: &mut Session, button: Button) -> Navigation {
        match (button, self.lines.get(self.selected)) {
            (Button::Up | Button::Down, _) => {
                let is_stop = |line: usize| self.lines[line].1.is_some();
                self.selected = next_stop(self.selected, button, self.lines.len(), is_stop);
            }
            (Button::A, Some((_, Some(act)))) => {
                let way = act(session);
                return Navigation::or_say(session, way);
            }
            _ => {}
        }
        Navigation::usual(button)
    }

    fn draw(&mut self, session: &Session, canvas: &mut Canvas) {
        let (count, selected, row) =
            (self.lines.len(), self.selected, &|line: usize| self.lines[line].0.clone());
        let list =
            List { title: &self.title, remark: "", count, selected, row, empty: "There are none" };
        list.draw(canvas, &session.hints(&[("↑↓", "Move"), ("A", "Choose"), ("B", "Back")]));
    }
}
