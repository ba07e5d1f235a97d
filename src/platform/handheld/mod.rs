//! The handheld as a [`Platform`]: framebuffer, buttons, lid, backlight, motor and signals.

pub(super) mod board;
mod debounce;
pub(super) mod keys;

use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::fbdev::Framebuffer;
use super::signals::{Bell, Signals};
use super::sound::Speaker;
use super::{Cue, Input, Launcher, Machine, Platform, PlatformError, ScreenWish, Shown, Traits};
use crate::app::Button;
use crate::raster::{Damage, Size, Surface};
use crate::ui;
use board::{Backlight, Motor};
use keys::Keys;

#[cfg(panic = "abort")]
compile_error!("screen, backlight and motor are put back by unwinding");

/// The lid sensor cannot wake us, so it is read this often. Lost keys are sought as often.
const POLL: Duration = Duration::from_millis(250);
/// Without buttons the player could never leave, so after this many polls we do.
const POLLS_WITHOUT_KEYS: u32 = 40;
/// A launcher draws its volume bar, or the picture it saved before sleep, into our pages. By now
/// it has finished, and the screen is written again.
const LAUNCHER_DONE: Duration = Duration::from_secs(3);
/// How long a fatal error stays on the screen if no key is pressed.
const READING_TIME: Duration = Duration::from_secs(20);
const READING_TIME_WITHOUT_KEYS: Duration = Duration::from_secs(4);

pub struct Handheld {
    machine: Machine,
    traits: Traits,
    screen: Framebuffer,
    keys: Keys,
    polls_without_keys: u32,
    signals: Signals,
    bell: Bell,
    backlight: Option<Backlight>,
    motor: Option<Motor>,
    speaker: Speaker,
    /// `None` on a model without a lid.
    lid_is_open: Option<bool>,
    next_poll: Instant,
    repaint_at: Option<Instant>,
}

impl Handheld {
    pub fn open(machine: &Machine, wish: ScreenWish) -> Result<Self, PlatformError> {
        // First, so that no signal can end us with the mode half changed.
        let (signals, bell) = Signals::listen()?;
        let screen = Framebuffer::open(machine, wish)?;
        let (keys, missing) = match Keys::open(machine) {
            Ok(keys) => (keys, None),
            Err(error) => (Keys::default(), Some(error)),
        };
        let is_miyoo = machine.is_miyoo();
        let mut handheld = Self {
            traits: Traits {
                upside_down: is_miyoo,
                keyboard: false,
                real_time: true,
                minds_power: is_miyoo && machine.launcher() == Launcher::MinUi,
            },
            machine: machine.clone(),
            screen,
            keys,
            polls_without_keys: 0,
            signals,
            bell,
            backlight: Backlight::find(machine),
            motor: Motor::find(machine),
            speaker: Speaker::new(machine),
            lid_is_open: board::lid_is_open(machine).map(|_| true),
            next_poll: Instant::now(),
            repaint_at: None,
        };
        match missing {
            None => Ok(handheld),
            Some(error) => {
                handheld.show_error(&error.to_string());
                Err(error)
            }
        }
    }

    /// Blocks until a key, a signal or the end of `timeout`.
    fn block(&self, timeout: Option<Duration>) {
        let mut waiting = vec![PollFd::new(&self.bell.0, PollFlags::IN)];
        waiting
            .extend(self.keys.descriptors().map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)));
        let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
        // An interruption is a signal, which the caller looks for in any case.
        if poll(&mut waiting, timeout.as_ref()).is_ok() && !waiting[0].revents().is_empty() {
            self.bell.answer();
        }
    }

    /// Reads the lid, and looks for keys that have vanished.
    fn poll_sensors(&mut self, inputs: &mut Vec<Input>) -> Result<(), PlatformError> {
        if let Some(was_open) = &mut self.lid_is_open {
            // A sensor that stops answering must not keep the screen dark.
            let open = board::lid_is_open(&self.machine).unwrap_or(true);
            if std::mem::replace(was_open, open) != open {
                inputs.push(Input::Lid { open });
            }
        }
        if self.keys.is_gone() {
            match Keys::open(&self.machine) {
                Ok(keys) => (self.keys, self.polls_without_keys) = (keys, 0),
                Err(error) if self.polls_without_keys >= POLLS_WITHOUT_KEYS => return Err(error),
                Err(_) => self.polls_without_keys += 1,
            }
        }
        Ok(())
    }
}

impl Platform for Handheld {
    fn traits(&self) -> Traits {
        self.traits
    }

    fn size(&self) -> Size {
        self.screen.size()
    }

    fn describe(&self) -> String {
        format!("framebuffer, {}", self.screen.mode())
    }

    fn wait(
        &mut self,
        timeout: Option<Duration>,
        inputs: &mut Vec<Input>,
    ) -> Result<(), PlatformError> {
        let must_poll = self.lid_is_open.is_some() || self.keys.is_gone();
        let until = |moment: Instant| moment.saturating_duration_since(Instant::now());
        let chores = [must_poll.then_some(self.next_poll), self.repaint_at].map(|at| at.map(until));
        let timeout = [timeout, self.keys.patience()].into_iter().chain(chores).flatten().min();
        if timeout != Some(Duration::ZERO) && !self.signals.ended() {
            self.block(timeout);
        }

        let (now, earlier) = (Instant::now(), inputs.len());
        self.keys.read(inputs);
        // Asked after the keys are read, so that none pressed during a stop slips through.
        if self.signals.take_resumed() {
            self.keys.discard();
            inputs.truncate(earlier);
            inputs.extend([Input::KeysLost, Input::Resumed]);
            self.screen.invalidate();
        }
        let launcher_draws = |input: &Input| {
            matches!(input, Input::Resumed | Input::Button(Button::Other | Button::Power, _))
        };
        if inputs.iter().any(launcher_draws) {
            self.repaint_at = Some(now + LAUNCHER_DONE);
        } else if self.repaint_at.take_if(|at| *at <= now).is_some() {
            self.screen.invalidate();
            inputs.push(Input::Exposed);
        }
        if self.signals.ended() {
            inputs.push(Input::Quit);
        } else if must_poll && now >= self.next_poll {
            self.next_poll = now + POLL;
            self.poll_sensors(inputs)?;
        }
        Ok(())
    }

    fn present(
        &mut self,
        frame: &Surface,
        damage: &Damage,
        rotated: bool,
    ) -> Result<Shown, PlatformError> {
        Ok(self.screen.present(frame, damage, rotated))
    }

    fn flush(&mut self) -> bool {
        self.screen.flush()
    }

    fn cue(&mut self, cue: Cue) {
        match cue {
            Cue::Click(click) => self.speaker.strike(click),
            Cue::Rumble => self.motor.iter().for_each(Motor::pulse),
            Cue::Hush => self.speaker.hush(),
            Cue::Backlight { on } => self.backlight.iter_mut().for_each(|light| light.switch(on)),
        }
    }

    fn show_error(&mut self, message: &str) {
        self.cue(Cue::Backlight { on: true });
        let size = self.size();
        let mut picture = Surface::new(size);
        ui::draw_message(&mut picture, "Glass Dice has to stop", message);
        // A second try finds the page on display if the first flip is refused.
        for _ in 0..2 {
            self.screen.invalidate();
            self.screen.present(&picture, &Damage::new(size), self.traits.upside_down);
            self.screen.flush();
        }
        let time = if self.keys.is_gone() { READING_TIME_WITHOUT_KEYS } else { READING_TIME };
        let (end, mut inputs) = (Instant::now() + time, Vec::new());
        self.keys.discard();
        while Instant::now() < end && !self.signals.ended() {
            self.block(Some(end.saturating_duration_since(Instant::now())));
            self.keys.read(&mut inputs);
            if inputs.drain(..).any(|input| matches!(input, Input::Button(_, false))) {
                break;
            }
        }
    }
}
