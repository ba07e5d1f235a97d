//! A row of the keymap: some buttons, when they are live, what they do, and the words for that.

use super::gestures::Press;
use super::model::Model;
use super::session::viewpoint::Steering;
use crate::button::Button;
use crate::ui::{Hint, Place};

/// What the buttons mean on one kind of screen.
pub struct Mode {
    pub title: &'static str,
    pub is_on: fn(&Model) -> bool,
    pub bindings: &'static [Binding],
}

#[derive(Clone, Copy)]
pub struct Binding {
    /// One, or some that do opposite things.
    pub buttons: &'static [Button],
    pub with_select: bool,
    /// For the help and the manual.
    pub help: &'static str,
    pub when: fn(&Model) -> bool,
    pub action: Action,
    /// `None` if it is left to the help.
    hint: Option<(Place, Words)>,
}

#[derive(Clone, Copy)]
pub enum Action {
    Once(fn(&mut Model, Press)),
    /// It goes on while the button is held.
    Repeats(fn(&mut Model, Press)),
    /// Moves the camera for as long as a button is held.
    Steers(fn(&Model, Button, &mut Steering)),
}

#[derive(Clone, Copy)]
enum Words {
    Fixed(&'static str),
    OfModel(fn(&Model) -> String),
}

impl Binding {
    const fn new(buttons: &'static [Button], help: &'static str, action: Action) -> Self {
        Self { buttons, with_select: false, help, when: |_| true, action, hint: None }
    }

    pub const fn with_select(self) -> Self {
        Self { with_select: true, ..self }
    }

    pub const fn when(self, when: fn(&Model) -> bool) -> Self {
        Self { when, ..self }
    }

    /// Where there is no room for all hints, the earlier rows have them, and the last.
    pub const fn hint(self, words: &'static str) -> Self {
        self.hint_at(Place::Foot, words)
    }

    pub const fn hint_at(self, place: Place, words: &'static str) -> Self {
        Self { hint: Some((place, Words::Fixed(words))), ..self }
    }

    pub const fn hint_by(self, words: fn(&Model) -> String) -> Self {
        self.hint_at_by(Place::Foot, words)
    }

    pub const fn hint_at_by(self, place: Place, words: fn(&Model) -> String) -> Self {
        Self { hint: Some((place, Words::OfModel(words))), ..self }
    }

    /// As the player's device names them.
    pub fn keys(&self, on_keyboard: bool) -> String {
        let labels: Vec<&str> = self.buttons.iter().map(|it| it.label(on_keyboard)).collect();
        let are_arrows = labels.iter().all(|label| !label.is_ascii());
        let keys = labels.join(if are_arrows { "" } else { " " });
        if self.with_select {
            format!("{}+{keys}", Button::Select.label(on_keyboard))
        } else {
            keys
        }
    }

    pub fn shown(&self, model: &Model, on_keyboard: bool) -> Option<Hint> {
        let (place, words) = self.hint?;
        let action = match words {
            Words::Fixed(words) => words.into(),
            Words::OfModel(words) => words(model),
        };
        Some(Hint { keys: self.keys(on_keyboard), action, place })
    }
}

pub const fn once(
    buttons: &'static [Button],
    help: &'static str,
    run: fn(&mut Model, Press),
) -> Binding {
    Binding::new(buttons, help, Action::Once(run))
}

pub const fn repeating(
    buttons: &'static [Button],
    help: &'static str,
    run: fn(&mut Model, Press),
) -> Binding {
    Binding::new(buttons, help, Action::Repeats(run))
}

pub const fn steering(
    buttons: &'static [Button],
    help: &'static str,
    steer: fn(&Model, Button, &mut Steering),
) -> Binding {
    Binding::new(buttons, help, Action::Steers(steer))
}
