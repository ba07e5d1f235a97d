//! Plays the buttons on the model, by the keymap.

use std::fmt::Write;

use super::binding::{Action, Binding};
use super::gestures::{Gestures, Press};
use super::keymap::{EVERYWHERE, MODES};
use super::model::Model;
use super::session::viewpoint::Steering;
use crate::button::Button;
use crate::ui::Hint;

#[derive(Default)]
pub struct Controls {
    gestures: Gestures,
}

impl Controls {
    /// Takes a press or a release. Gives whether that may have changed the model or the hints.
    pub fn button(&mut self, model: &mut Model, button: Button, down: bool) -> bool {
        let press = if down { self.gestures.press(button) } else { self.gestures.release(button) };
        press.into_iter().for_each(|press| self.dispatch(model, press));
        if button == Button::A && (press.is_some() || !down) {
            model.session.grip(down);
        }
        press.is_some() || button == Button::Select
    }

    /// Advances the model by one step. Gives whether a held button has repeated.
    pub fn tick(&mut self, model: &mut Model) -> bool {
        let repeat = self.gestures.tick().inspect(|&press| self.dispatch(model, press));
        model.session.tick(self.steering(model));
        repeat.is_some()
    }

    /// Whether a held button will do more.
    pub fn is_busy(&self) -> bool {
        self.gestures.is_repeating()
    }

    pub fn steering(&self, model: &Model) -> Steering {
        let mut steering = Steering::default();
        for binding in bindings(model) {
            let Action::Steers(steer) = binding.action else { continue };
            let held = binding.buttons.iter().filter(|&&button| self.gestures.is_held(button));
            held.filter(|_| (binding.when)(model)).for_each(|&it| steer(model, it, &mut steering));
        }
        steering
    }

    /// While Select is held, they are its chords, if it has any now.
    pub fn hints(&self, model: &Model) -> Vec<Hint> {
        let with_select = self.gestures.is_held(Button::Select);
        let live = bindings(model).filter(|it| it.with_select == with_select && (it.when)(model));
        live.filter_map(|binding| binding.shown(model, model.session.has_keyboard)).collect()
    }

    fn dispatch(&mut self, model: &mut Model, press: Press) {
        let is_for = |it: &&Binding| {
            it.buttons.contains(&press.button) && it.with_select == press.with_select
        };
        let live: Vec<&Binding> =
            bindings(model).filter(is_for).filter(|it| (it.when)(model)).collect();
        debug_assert!(live.len() < 2, "{:?} hides {:?}", live[0].help, live[1].help);
        // The menu may be where to act on a notice, and a held button would make its refusal blink.
        if press.button != Button::Start && press.repeats == 0 {
            model.session.notices.hurry();
        }
        match live.first().map(|binding| binding.action) {
            Some(Action::Repeats(run)) => run(model, press),
            Some(Action::Once(run)) => {
                self.gestures.spend(press.button);
                run(model, press);
            }
            Some(Action::Steers(_)) => self.gestures.end_repeats(press.button),
            None => self.gestures.spend(press.button),
        }
    }
}

fn bindings(model: &Model) -> impl Iterator<Item = &'static Binding> + use<> {
    let mode = MODES.iter().find(|mode| (mode.is_on)(model));
    mode.into_iter().chain([&EVERYWHERE]).flat_map(|mode| mode.bindings)
}

/// The keymap as the manual has it: a Markdown table for each mode.
pub fn manual() -> String {
    let mut text = String::new();
    for mode in MODES.iter().chain([&EVERYWHERE]) {
        let _ = writeln!(text, "\n### {}\n\n| Button | Key | Does |\n|---|---|---|", mode.title);
        for row in mode.bindings {
            let _ = writeln!(text, "| {} | {} | {} |", row.keys(false), row.keys(true), row.help);
        }
    }
    text
}
