//! The handheld as a [`Platform`]: framebuffer, buttons, lid, battery, backlight, motor and
//! signals.

pub mod battery;
pub mod board;
mod debounce;
pub mod keys;
pub mod launcher;
pub mod lid;

use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::clock;
use super::fbdev::Framebuffer;
use super::interface::copying;
use super::machine::Launcher;
use super::signals::{Bell, Signals};
use super::sound::Speaker;
use super::{
    Battery, Cue, Input, Machine, Painter, Platform, PlatformError, ScreenOptions, Shown, Traits,
};
use crate::raster::{Damage, Size, Surface};
use crate::ui;
use battery::Gauge;
use board::{Backlight, Motor};
use keys::Keys;
use launcher::{BatteryClaim, Blanking, Overlays};
use lid::Lid;

#[cfg(panic = "abort")]
compile_error!("screen, backlight and motor are put back by unwinding");

/// The lid sensor cannot wake us, so it is read this often. So is the flag of a blanked screen, and
/// lost keys are sought as often.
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
    gauge: Option<Gauge>,
    _battery_claim: Option<BatteryClaim>,
    lid: Option<Lid>,
    blanking: Option<Blanking>,
    /// What the loop last heard: that the lid is open and the screen not blanked.
    is_in_sight: bool,
    next_poll: Instant,
    overlays: Overlays,
    repaint_at: Option<Instant>,
}

impl Handheld {
    pub fn open(machine: &Machine, options: ScreenOptions) -> Result<Self, PlatformError> {
        // First, so that no signal can end us with the mode half changed.
        let (signals, bell) = Signals::listen()?;
        let screen = Framebuffer::open(machine, options)?;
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
            gauge: signals.ringer().ok().and_then(|ringer| Gauge::start(machine, ringer)),
            _battery_claim: BatteryClaim::make(machine),
            signals,
            bell,
            backlight: Backlight::find(machine),
            motor: Motor::find(machine),
            speaker: Speaker::new(machine),
            lid: Lid::find(machine),
            blanking: Blanking::find(machine),
            is_in_sight: true,
            next_poll: Instant::now(),
            overlays: Overlays::default(),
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

    /// Blocks until a key, a signal, news of the battery or the end of `timeout`.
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

    fn is_blank(&self) -> bool {
        self.blanking.as_ref().is_some_and(Blanking::is_blank)
    }

    /// Tells the loop if the screen has gone out of sight, or come back.
    fn follow_sight(&mut self, inputs: &mut Vec<Input>) {
        let open = self.lid.as_ref().is_none_or(Lid::is_open) && !self.is_blank();
        if std::mem::replace(&mut self.is_in_sight, open) != open {
            inputs.push(Input::Lid { open });
            if open {
                self.repaint(inputs);
            }
        }
    }

    fn repaint(&mut self, inputs: &mut Vec<Input>) {
        self.screen.invalidate();
        inputs.push(Input::Exposed);
    }

    /// Appends the buttons, and what they tell of the lid and the launcher.
    fn read_keys(&mut self, now: Instant, inputs: &mut Vec<Input>) {
        let earlier = inputs.len();
        self.keys.read(inputs);
        // Asked after the keys are read, so that none pressed during a stop slips through.
        if self.signals.take_resumed() {
            self.keys.discard();
            inputs.truncate(earlier);
            inputs.extend([Input::KeysLost, Input::Resumed]);
            self.screen.invalidate();
        }
        for &input in &inputs[earlier..] {
            if self.overlays.follow(input) {
                self.repaint_at = Some(now + LAUNCHER_DONE);
            }
            if let (Input::Button(button, true), Some(lid)) = (input, &mut self.lid) {
                lid.press(button);
            }
        }
    }

    /// Looks for keys that have vanished.
    fn seek_keys(&mut self) -> Result<(), PlatformError> {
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
        let must_poll = self.lid.is_some() || self.is_blank() || self.keys.is_gone();
        let until = |moment: Instant| moment.saturating_duration_since(Instant::now());
        let timers = [must_poll.then_some(self.next_poll), self.repaint_at].map(|at| at.map(until));
        let timeout = [timeout, self.keys.patience()].into_iter().chain(timers).flatten().min();
        if timeout != Some(Duration::ZERO) && !self.signals.ended() {
            self.block(timeout);
        }

        let now = Instant::now();
        let is_poll_due = must_poll && now >= self.next_poll;
        // Whatever ended the wait would lead to a press or a frame, so this comes before both.
        if self.blanking.as_mut().is_some_and(Blanking::poll) {
            clock::return_to_stock(&self.machine);
        }
        self.follow_sight(inputs);
        self.read_keys(now, inputs);
        if is_poll_due {
            self.next_poll = now + POLL;
            self.lid.iter_mut().for_each(|lid| lid.poll(&self.machine));
        }
        // After any press that opened the lid, which therefore does nothing else.
        self.follow_sight(inputs);
        if self.repaint_at.take_if(|at| *at <= now).is_some() {
            self.repaint(inputs);
        }
        if self.signals.ended() {
            inputs.push(Input::Quit);
        } else if is_poll_due {
            self.seek_keys()?;
        }
        Ok(())
    }

    fn present(
        &mut self,
        frame: &Surface,
        damage: &Damage,
        rotated: bool,
    ) -> Result<Shown, PlatformError> {
        Ok(self.screen.present(&mut copying(frame), damage, rotated))
    }

    fn present_in_place(
        &mut self,
        paint: Painter,
        damage: &Damage,
        rotated: bool,
    ) -> Option<Shown> {
        Some(self.screen.present(paint, damage, rotated))
    }

    fn flush(&mut self) -> bool {
        self.screen.flush()
    }

    fn cue(&mut self, cue: Cue) {
        match cue {
            Cue::Sound(sound) => self.speaker.play(sound),
            Cue::Rumble => self.motor.iter().for_each(Motor::pulse),
            Cue::Hush => self.speaker.hush(),
            Cue::Backlight { on } => self.backlight.iter_mut().for_each(|light| light.switch(on)),
        }
    }

    fn battery(&mut self) -> Option<Battery> {
        self.gauge.as_mut()?.latest()
    }

    fn power_off_on_exit(&mut self) {
        launcher::power_off_on_exit(&self.machine);
    }

    fn show_error(&mut self, message: &str) {
        self.cue(Cue::Backlight { on: true });
        let size = self.size();
        let mut picture = Surface::new(size);
        ui::draw_message(&mut picture, "Glass Dice has to stop", message);
        // A second try finds the page on display if the first flip is refused.
        for _ in 0..2 {
            self.screen.invalidate();
            self.screen.present(
                &mut copying(&picture),
                &Damage::new(size),
                self.traits.upside_down,
            );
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
