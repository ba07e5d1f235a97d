//! When the app sleeps and wakes.
//!
//! A closed lid always means sleep. Power, idleness and the end of a long sleep count only where
//! the launcher leaves them to the app; elsewhere its daemon stops and continues the process.
//! As in MinUI's own programs, neither idleness nor a long sleep counts on a charger.

use std::time::Duration;

use crate::button::Button;

/// After this long asleep we leave, and the launcher's menu sleeps and powers off in its turn.
const LONG_SLEEP: Duration = Duration::from_secs(10 * 60);
/// Power held for this long switches off, as in MinUI's own programs.
const POWER_HOLD: Duration = Duration::from_secs(1);

/// Why the app must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    LongSleep,
    PowerOff,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Awake,
    /// Any button wakes.
    Dozing,
    /// Only Power wakes: the handheld may be in a pocket.
    SwitchedOff,
    /// Only the lid wakes. The handheld lets a button overrule its sensor.
    Closed,
}

/// All times count from any one moment.
pub struct Power {
    /// How long after the last press we doze off, if at all.
    pub idle: Option<Duration>,
    in_charge: bool,
    on_charger: bool,
    state: State,
    /// The last press, or the moment of falling asleep or of leaving the charger.
    since: Duration,
    menu_is_down: bool,
    /// When Power went down on its own while we were awake. Its release means sleep.
    power_down_at: Option<Duration>,
}

impl Power {
    /// Unless we are `in_charge`, only the lid counts.
    pub fn new(in_charge: bool) -> Self {
        Self {
            idle: None,
            in_charge,
            on_charger: false,
            state: State::Awake,
            since: Duration::ZERO,
            menu_is_down: false,
            power_down_at: None,
        }
    }

    pub fn is_awake(&self) -> bool {
        self.state == State::Awake
    }

    pub fn lid(&mut self, open: bool, now: Duration) {
        self.enter(if open { State::Awake } else { State::Closed }, now);
    }

    pub fn charger(&mut self, is_charging: bool, now: Duration) {
        if std::mem::replace(&mut self.on_charger, is_charging) {
            self.since = now;
        }
    }

    /// Starts the count again and forgets held keys, as after the process was stopped.
    pub fn resume(&mut self, now: Duration) {
        self.enter(self.state, now);
    }

    /// A release that was missed must not pass for a long hold.
    pub fn forget_keys(&mut self) {
        (self.menu_is_down, self.power_down_at) = (false, None);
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
            (Button::Power, true) => self.power_down_at = (!self.menu_is_down).then_some(now),
            (Button::Power, false) if self.power_down_at.is_some() && self.in_charge => {
                self.enter(State::SwitchedOff, now);
            }
            _ => {}
        }
        true
    }

    /// How long until [`Power::pass_time`] has something to do.
    pub fn time_left(&self, now: Duration) -> Option<Duration> {
        let (since, limit) = match self.power_down_at {
            Some(down_at) => (down_at, POWER_HOLD),
            None if self.on_charger => return None,
            None if self.is_awake() => (self.since, self.idle?),
            None => (self.since, LONG_SLEEP),
        };
        self.in_charge.then(|| limit.saturating_sub(now.saturating_sub(since)))
    }

    /// Dozes off when the time has come, or says why the app must end.
    pub fn pass_time(&mut self, now: Duration) -> Option<Ending> {
        if self.time_left(now) != Some(Duration::ZERO) {
            None
        } else if self.power_down_at.is_some() {
            Some(Ending::PowerOff)
        } else if self.is_awake() {
            self.enter(State::Dozing, now);
            None
        } else {
            Some(Ending::LongSleep)
        }
    }

    fn enter(&mut self, state: State, now: Duration) {
        (self.state, self.since) = (state, now);
        self.forget_keys();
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
        assert!(power.pass_time(idle / 2).is_none() && power.is_awake());
        assert!(power.pass_time(idle).is_none() && !power.is_awake());
        assert!(!power.button(Button::A, true, idle) && power.is_awake());
        assert_eq!(power.pass_time(2 * idle).or(power.pass_time(2 * idle + sleep / 2)), None);
        assert_eq!(power.pass_time(2 * idle + sleep), Some(Ending::LongSleep));
    }

    #[test]
    fn power_held_for_a_second_switches_off_unless_its_release_may_have_been_lost() {
        let holding = |in_charge| {
            let mut power = Power::new(in_charge);
            power.button(Button::Power, true, START);
            power.button(Button::A, true, POWER_HOLD / 2);
            power
        };
        assert_eq!(holding(true).time_left(POWER_HOLD / 2), Some(POWER_HOLD / 2));
        assert_eq!(holding(true).pass_time(POWER_HOLD * 9 / 10), None);
        assert_eq!(holding(true).pass_time(POWER_HOLD), Some(Ending::PowerOff));
        assert_eq!(holding(false).pass_time(POWER_HOLD), None);
        let mut lost = holding(true);
        lost.forget_keys();
        assert_eq!(lost.pass_time(POWER_HOLD), None);
    }

    #[test]
    fn power_sleeps_and_switches_off_on_a_charger_too() {
        let mut power = Power::new(true);
        power.charger(true, START);
        tap(&mut power, Button::Power);
        assert!(!power.is_awake() && power.time_left(START).is_none());
        tap(&mut power, Button::Power);
        power.button(Button::Power, true, START);
        power.charger(true, POWER_HOLD);
        assert_eq!(power.pass_time(POWER_HOLD), Some(Ending::PowerOff));
    }

    #[test]
    fn under_other_launchers_only_the_lid_counts() {
        let mut power = Power { idle: Some(START), ..Power::new(false) };
        tap(&mut power, Button::Power);
        assert!(power.pass_time(Duration::MAX).is_none() && power.is_awake());
        power.lid(false, START);
        assert!(!tap(&mut power, Button::Power) && !power.is_awake());
        power.lid(true, START);
        assert!(tap(&mut power, Button::A));
    }
}
