//! Turns buttons that go down and up into presses, with their repeats.

use crate::button::Button::{self, Menu, Other, Select, Start};

/// In steps of 1/60 s: the wait for the first repeat, and between the others.
const REPEAT_DELAY: u32 = 22;
const REPEAT_INTERVAL: u32 = 6;
/// Launchers make chords of these, so each counts when it comes up with no other pressed meanwhile.
const SHIFTS: [Button; 3] = [Select, Start, Menu];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    pub button: Button,
    pub with_select: bool,
    /// How often it has repeated.
    pub repeats: u32,
}

#[derive(Debug, Default)]
pub struct Gestures {
    down: [bool; Button::COUNT],
    /// Buttons that are down but have done their work, and count for nothing until released.
    spent: [bool; Button::COUNT],
    /// The last press, until its button is spent or released.
    last: Option<Press>,
    /// Steps since then.
    age: u32,
}

impl Gestures {
    /// A button that is down already makes no press.
    pub fn press(&mut self, button: Button) -> Option<Press> {
        if self.is_down(button) && button != Other {
            return None;
        }
        // Select and the shoulders set the volume.
        let is_launchers = self.is_down(Menu)
            || self.is_down(Start)
            || self.is_down(Select) && button.is_shoulder();
        let press = Press { button, with_select: self.is_down(Select), repeats: 0 };
        (self.down[button as usize], self.last, self.age) = (true, Some(press), 0);
        if is_launchers {
            self.spend(button);
        }
        self.last.filter(|_| !SHIFTS.contains(&button))
    }

    pub fn release(&mut self, button: Button) -> Option<Press> {
        (self.down[button as usize], self.spent[button as usize]) = (false, false);
        let ended =
            self.last.take_if(|it| it.button == button || it.with_select && button == Select);
        ended.filter(|press| press.button == button && SHIFTS.contains(&button))
    }

    /// Makes a button that is down count for nothing more: it neither repeats nor steers.
    pub fn spend(&mut self, button: Button) {
        self.spent[button as usize] = self.is_down(button);
        self.end_repeats(button);
    }

    pub fn end_repeats(&mut self, button: Button) {
        self.last.take_if(|press| press.button == button);
    }

    /// Advances by one step, and gives the repeat that falls on it.
    pub fn tick(&mut self) -> Option<Press> {
        self.age = self.age.saturating_add(1);
        let (press, since) = (self.last?, self.age.checked_sub(REPEAT_DELAY)?);
        let is_due = self.is_repeating() && since.is_multiple_of(REPEAT_INTERVAL);
        is_due.then_some(Press { repeats: since / REPEAT_INTERVAL + 1, ..press })
    }

    pub fn is_repeating(&self) -> bool {
        self.last.is_some_and(|press| !SHIFTS.contains(&press.button))
    }

    pub fn is_held(&self, button: Button) -> bool {
        let is_launchers = button.is_shoulder() && (self.is_down(Select) || self.is_down(Start));
        self.is_down(button) && !self.spent[button as usize] && !is_launchers
    }

    fn is_down(&self, button: Button) -> bool {
        self.down[button as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chord_is_not_also_a_tap() {
        let mut input = Gestures::default();
        assert_eq!(input.press(Select), None);
        assert_eq!(input.release(Select).map(|press| press.button), Some(Select));
        input.press(Select);
        assert!(input.press(Button::B).is_some_and(|press| press.with_select));
        assert_eq!((input.release(Button::B), input.release(Select)), (None, None));
    }

    #[test]
    fn the_chords_of_launchers_make_no_press() {
        for (first, second) in [
            (Menu, Other),
            (Menu, Select),
            (Menu, Button::A),
            (Start, Button::L1),
            (Select, Button::R2),
        ] {
            let mut input = Gestures::default();
            input.press(first);
            assert_eq!(
                [input.press(second), input.release(second), input.release(first)],
                [None; 3]
            );
        }
    }

    #[test]
    fn a_button_repeats_steadily_until_its_chord_ends() {
        let mut input = Gestures::default();
        input.press(Select);
        input.press(Button::Up);
        let mut repeats =
            |steps: u32| (0..steps).filter_map(|_| input.tick()).last().map(|it| it.repeats);
        assert_eq!(
            [repeats(REPEAT_DELAY - 1), repeats(72), repeats(72)],
            [None, Some(12), Some(24)]
        );
        input.release(Select);
        assert!(!input.is_repeating() && (0..60).all(|_| input.tick().is_none()));
    }
}
