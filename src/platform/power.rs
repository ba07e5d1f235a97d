//! When the app sleeps and wakes.
//!
//! A closed lid always means sleep. Power, idleness and the end of a long sleep count only where
//! the launcher leaves them to the app; elsewhere its daemon stops and continues the process.

use std::time::Duration;

use crate::app::Button;

/// After this long asleep we leave, and the launcher powers off, which we cannot do cleanly.
const LONG_SLEEP: Duration = Duration::from_secs(10 * 60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Awake,
    /// Any button wakes.
    Dozing,
    /// Only Power wakes: the handheld may be in a pocket.
    SwitchedOff,
    /// Only the lid wakes.
    Closed,
}

/// All times count from any one moment.
pub struct Power {
    /// How long after the last press we doze off, if at all.
    pub idle: Option<Duration>,
    in_charge: bool,
    state: State,
    /// The last press, or the moment of falling asleep.
    since: Duration,
    menu_is_down: bool,
    /// Whether Power went down on its own while we were awake, so that its release means sleep.
    power_is_armed: bool,
}

impl Power {
    /// Unless we are `in_charge`, only the lid counts.
    pub fn new(in_charge: bool) -> Self {
        let (menu_is_down, power_is_armed) = (false, false);
        Self {
            idle: None,
            in_charge,
            state: State::Awake,
            since: Duration::ZERO,
            menu_is_down,
            power_is_armed,
        }
    }

    pub fn is_awake(&self) -> bool {
        self.state == State::Awake
    }

    pub fn lid(&mut self, open: bool, now: Duration) {
        self.enter(if open { State::Awake } else { State::Closed }, now);
    }

    /// Starts the count again and forgets held keys, as after the process was stopped.
    pub fn resume(&mut self, now: Duration) {
        self.enter(self.state, now);
    }

    /// Returns whether the app should hear of the button: the press that wakes it throws no dice.
    pub fn button(&mut self, button: Button, down: bool, now: Duration) -> bool {
        match (self.state, button, down) {
            (State::Awake, ..) => self.since = now,
            (State::Dozing, _, true) | (State::SwitchedOff, Button::Power, true) => {
                self.enter(State::Awake, now);
                return false;
            }
            _ => return false,
        }
        match (button, down) {
            (Button::Menu, _) => self.menu_is_down = down,
            // Menu with Power is the launcher's chord for shutting down.
            (Button::Power, true) => self.power_is_armed = !self.menu_is_down,
            (Button::Power, false) if self.power_is_armed && self.in_charge => {
                self.enter(State::SwitchedOff, now);
            }
            _ => {}
        }
        true
    }

    /// How long until [`Power::pass_time`] has something to do.
    pub fn time_left(&self, now: Duration) -> Option<Duration> {
        let limit = if self.is_awake() { self.idle? } else { LONG_SLEEP };
        self.in_charge.then(|| limit.saturating_sub(now.saturating_sub(self.since)))
    }

    /// Dozes off when the time has come. Returns whether the sleep is long enough to leave.
    pub fn pass_time(&mut self, now: Duration) -> bool {
        let is_over = self.time_left(now) == Some(Duration::ZERO);
        if is_over && self.is_awake() {
            self.enter(State::Dozing, now);
            return false;
        }
        is_over
    }

    fn enter(&mut self, state: State, now: Duration) {
        *self = Self { state, since: now, idle: self.idle, ..Self::new(self.in_charge) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: Duration = Duration::ZERO;

    /// Whether the app heard of the press.
    fn tap(power: &mut Power, button: Button) -> bool {
        let heard = power.button(button, true, START);
        power.button(button, false, START);
        heard
    }

    #[test]
    fn power_sleeps_and_only_power_wakes() {
        let mut power = Power::new(true);
        tap(&mut power, Button::Power);
        assert!(!tap(&mut power, Button::A) && !power.is_awake());
        tap(&mut power, Button::Power);
        assert!(power.is_awake());
        power.button(Button::Menu, true, START);
        tap(&mut power, Button::Power);
        assert!(power.is_awake(), "that chord is the launcher's");
    }

    #[test]
    fn idleness_dozes_any_button_wakes_and_a_long_sleep_leaves() {
        let (idle, sleep) = (Duration::from_secs(60), LONG_SLEEP);
        let mut power = Power { idle: Some(idle), ..Power::new(true) };
        assert!(!power.pass_time(idle / 2) && power.is_awake());
        assert!(!power.pass_time(idle) && !power.is_awake());
        assert!(!power.button(Button::A, true, idle) && power.is_awake());
        assert!(!power.pass_time(2 * idle) && !power.pass_time(2 * idle + sleep / 2));
        assert!(power.pass_time(2 * idle + sleep));
    }

    #[test]
    fn under_other_launchers_only_the_lid_counts() {
        let mut power = Power { idle: Some(START), ..Power::new(false) };
        tap(&mut power, Button::Power);
        assert!(!power.pass_time(Duration::MAX) && power.is_awake());
        power.lid(false, START);
        assert!(!tap(&mut power, Button::Power) && !power.is_awake());
        power.lid(true, START);
        assert!(tap(&mut power, Button::A));
    }
}
