//! Turns presses and releases into gestures: chords, taps and auto-repeat.

use super::button::Button;

/// In steps of 1/60 s: the wait for the first repeat, and between the others.
const REPEAT_DELAY: u32 = 22;
const REPEAT_INTERVAL: u32 = 6;
/// B held for longer than this was held to read its hints, and is no tap.
const LONGEST_TAP: u32 = 45;

/// What the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// A button went down or repeated, perhaps while B, Select or Start was held.
    Press { button: Button, with: Option<Button> },
    /// B, Select, Start or Menu came up, and no other button was pressed meanwhile.
    Tap(Button),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct ButtonSet(u32);

impl ButtonSet {
    fn contains(self, button: Button) -> bool {
        self.0 >> button as u32 & 1 == 1
    }

    fn set(&mut self, button: Button, on: bool) {
        self.0 = self.0 & !(1 << button as u32) | u32::from(on) << button as u32;
    }
}

#[derive(Debug, Default)]
pub struct GestureReader {
    down: ButtonSet,
    /// Buttons that are down but have done their work, and count for nothing until released.
    spent: ButtonSet,
    /// The last button pressed, while its release would be a tap.
    tapping: Option<Button>,
    /// The direction that repeats, and what was held with it.
    repeating: Option<(Button, Option<Button>)>,
    /// Steps since the last press.
    age: u32,
}

impl GestureReader {
    pub fn press(&mut self, button: Button) -> Option<Gesture> {
        if self.down.contains(button) && button != Button::Other {
            return None;
        }
        let with = self.shift();
        let in_launcher_chord = self.down.contains(Button::Menu) || self.is_launchers(button);
        self.down.set(button, true);
        (self.tapping, self.repeating, self.age) = (None, None, 0);
        if in_launcher_chord {
            self.spend(button);
            return None;
        }
        if with.is_none() || button == Button::Menu {
            self.tapping = Some(button);
        }
        if button.is_direction() {
            self.repeating = Some((button, with));
        }
        Some(Gesture::Press { button, with })
    }

    pub fn release(&mut self, button: Button) -> Option<Gesture> {
        self.down.set(button, false);
        self.spent.set(button, false);
        self.repeating
            .take_if(|&mut (direction, with)| direction == button || with == Some(button));
        let tapped = self.tapping.take_if(|&mut tapping| tapping == button);
        let can_tap = matches!(button, Button::B | Button::Select | Button::Start | Button::Menu);
        tapped.filter(|_| can_tap).map(Gesture::Tap)
    }

    /// Makes a button that is down count for nothing more: no tap, repeat, chord or camera move.
    pub fn spend(&mut self, button: Button) {
        self.spent.set(button, self.down.contains(button));
        self.tapping.take_if(|&mut tapping| tapping == button);
        self.repeating.take_if(|&mut (direction, _)| direction == button);
    }

    /// Advances by one step, and gives the repeat that falls on it.
    pub fn tick(&mut self) -> Option<Gesture> {
        self.age = self.age.saturating_add(1);
        self.tapping.take_if(|&mut tapping| tapping == Button::B && self.age > LONGEST_TAP);
        let (button, with) = self.repeating?;
        let since = self.age.checked_sub(REPEAT_DELAY)?;
        since.is_multiple_of(REPEAT_INTERVAL).then_some(Gesture::Press { button, with })
    }

    /// How often the last press has repeated.
    pub fn repeats(&self) -> u32 {
        self.age.checked_sub(REPEAT_DELAY).map_or(0, |since| since / REPEAT_INTERVAL + 1)
    }

    /// Whether the passing of time can still change what the buttons mean.
    pub fn is_timing(&self) -> bool {
        self.repeating.is_some() || self.tapping == Some(Button::B)
    }

    pub fn is_held(&self, button: Button) -> bool {
        self.down.contains(button) && !self.spent.contains(button) && !self.is_launchers(button)
    }

    /// With Select or Start, the shoulders set volume and brightness.
    fn is_launchers(&self, button: Button) -> bool {
        button.is_shoulder()
            && (self.down.contains(Button::Select) || self.down.contains(Button::Start))
    }

    /// The button that is changing what the others do.
    pub fn shift(&self) -> Option<Button> {
        [Button::Select, Button::Start, Button::B].into_iter().find(|&shift| self.is_held(shift))
    }

    /// 1 while only `more` is held, -1 while only `less` is.
    pub fn axis(&self, less: Button, more: Button) -> f32 {
        f32::from(i8::from(self.is_held(more)) - i8::from(self.is_held(less)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chord_is_not_also_a_tap() {
        let mut input = GestureReader::default();
        input.press(Button::B);
        assert_eq!(input.release(Button::B), Some(Gesture::Tap(Button::B)));
        input.press(Button::B);
        let chord = Gesture::Press { button: Button::R1, with: Some(Button::B) };
        assert_eq!(input.press(Button::R1), Some(chord));
        assert_eq!((input.release(Button::R1), input.release(Button::B)), (None, None));
        assert_eq!(input.release(Button::B), None);
    }

    #[test]
    fn menu_with_another_key_belongs_to_the_launcher() {
        for other in [Button::Other, Button::Select, Button::A] {
            let mut input = GestureReader::default();
            input.press(Button::Menu);
            assert_eq!((input.press(other), input.release(other)), (None, None));
            assert_eq!(input.release(Button::Menu), None);
            input.press(Button::Menu);
            assert_eq!(input.release(Button::Menu), Some(Gesture::Tap(Button::Menu)));
        }
    }

    #[test]
    fn a_direction_repeats_steadily_until_its_chord_ends() {
        let mut input = GestureReader::default();
        input.press(Button::B);
        input.press(Button::Up);
        let mut repeats = |steps: u32| (0..steps).filter_map(|_| input.tick()).count();
        assert_eq!([repeats(REPEAT_DELAY - 1), repeats(72), repeats(72)], [0, 12, 12]);
        assert_eq!(input.repeats(), 24);
        input.release(Button::B);
        assert!(!input.is_timing() && (0..60).all(|_| input.tick().is_none()));
    }
}
