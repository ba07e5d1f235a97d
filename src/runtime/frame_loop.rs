//! The one frame loop: wait, take input, step the app, draw what changed, show it.

use std::time::{Duration, Instant};

use super::app::App;
use super::governor::Governor;
use super::pacer::{Pacer, STEP};
use super::power::{Ending, Power};
use crate::app::Event;
use crate::platform::{Click, Cue, Input, Platform, PlatformError, Shown, Sound, Traits};
use crate::render::{Renderer, Rooms};
use crate::settings::{Rotate, Settings};

/// The frame rate on display is the mean over this many frames.
const RATE_FRAMES: u32 = 30;

/// What the loop needs besides its app and platform.
#[derive(Clone, Debug)]
pub struct Setup {
    pub rooms: Rooms,
    /// 1 or 2.
    pub workers: usize,
}

/// What happened in one turn of the loop.
#[derive(Debug, Default)]
pub struct FrameReport {
    /// The time that drawing and showing the frame took, without waits. `None` if nothing changed.
    pub work: Option<Duration>,
    /// The rolls that ended, in words.
    pub results: Vec<String>,
    /// Whether the player pressed anything.
    pub pressed: bool,
    pub wants_benchmark: bool,
    /// The app is over, and its owner should save it.
    pub quit: bool,
}

/// Runs an [`App`] on a [`Platform`].
pub struct FrameLoop<'a, P: Platform + ?Sized> {
    pub platform: &'a mut P,
    pub app: App,
    pub renderer: Renderer,
    setup: Setup,
    traits: Traits,
    epoch: Instant,
    pacer: Pacer,
    governor: Governor,
    power: Power,
    inputs: Vec<Input>,
    /// Whether the app has heard something that it has not yet taken a step on.
    must_step: bool,
    /// Whether the screen needs the frame even if nothing in it changes.
    must_show: bool,
    rotated: bool,
    /// Whether frames are put together on the screen's pages, and not in the renderer's picture.
    in_place: bool,
    frames: u64,
    frames_drawn: u64,
    /// When the present run of drawn frames began, and how many it has.
    run: Option<(Duration, u32)>,
}

impl<'a, P: Platform + ?Sized> FrameLoop<'a, P> {
    pub fn new(platform: &'a mut P, mut app: App, setup: Setup) -> Self {
        let traits = platform.traits();
        app.set_real_time(traits.real_time);
        Self {
            renderer: Renderer::new(platform.size(), setup.rooms.clone(), setup.workers),
            power: Power::new(traits.minds_power),
            platform,
            app,
            setup,
            traits,
            epoch: Instant::now(),
            pacer: Pacer::default(),
            governor: Governor::default(),
            inputs: Vec::new(),
            must_step: true,
            must_show: true,
            rotated: traits.upside_down,
            in_place: false,
            frames: 0,
            frames_drawn: 0,
            run: None,
        }
    }

    /// Puts frames together straight on the screen's pages, where the platform has any. That saves
    /// a copy of each, but [`Renderer::frame`] then stays blank.
    pub fn painting_in_place(self) -> Self {
        Self { in_place: true, ..self }
    }

    /// How many turns there have been.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// How many of them showed something new.
    pub fn frames_drawn(&self) -> u64 {
        self.frames_drawn
    }

    /// Runs another app from now on, and hands back the last one.
    pub fn swap_app(&mut self, mut app: App) -> App {
        app.release_all();
        app.set_real_time(self.traits.real_time);
        app.resize(self.platform.size());
        self.renderer.invalidate();
        self.governor.rest();
        self.must_step = true;
        std::mem::replace(&mut self.app, app)
    }

    /// Makes the next turn a frame, also at rest: for a caller that has changed the app itself.
    pub fn request_frame(&mut self) {
        self.must_step = true;
    }

    /// Whether time alone will change the app or its picture.
    pub fn is_busy(&self) -> bool {
        self.app.is_busy() || (self.renderer.is_tracing() && self.power.is_awake())
    }

    /// Waits for the next frame, or at rest for input, and then does what is due.
    pub fn turn(&mut self) -> Result<FrameReport, PlatformError> {
        let mut report = FrameReport::default();
        let steps = self.wait(&mut report)?;
        self.frames += 1;
        if report.quit || !self.has_work() {
            return Ok(report);
        }
        let start = Instant::now();
        self.must_step = false;
        for _ in 0..steps {
            self.app.tick();
            self.take_events(&mut report);
        }
        if self.power.is_awake() {
            report.work = self.draw(start)?;
        } else {
            // A throw runs to its end unseen, so that its result is kept. Only then can we rest.
            let _ = self.app.view();
        }
        Ok(report)
    }

    /// Saves the app, with any throw that is in the air. Returns the results that no turn has
    /// given.
    pub(crate) fn finish(&mut self) -> Vec<String> {
        let mut report = FrameReport::default();
        self.app.save();
        self.take_events(&mut report);
        report.results
    }

    fn now(&self) -> Duration {
        match self.traits.real_time {
            true => self.epoch.elapsed(),
            false => Duration::from_nanos(self.frames * STEP.as_nanos() as u64),
        }
    }

    fn has_work(&self) -> bool {
        self.must_step || self.is_busy() || (self.must_show && self.power.is_awake())
    }

    /// Returns how many steps are due.
    fn wait(&mut self, report: &mut FrameReport) -> Result<u32, PlatformError> {
        if !self.traits.real_time {
            self.listen(Some(Duration::ZERO), report)?;
            return Ok(1);
        }
        if !self.has_work() {
            self.must_show |= !self.platform.flush();
        }
        if !self.has_work() {
            self.run = None;
            self.listen(self.power.time_left(self.now()), report)?;
            if !self.has_work() {
                return Ok(0);
            }
            self.pacer.restart(self.now());
        }
        loop {
            self.listen(Some(self.pacer.pause(self.now())), report)?;
            let now = self.now();
            if report.quit || self.pacer.pause(now).is_zero() {
                let steps = self.pacer.steps(now);
                self.pacer.flip_keeps_time = false;
                return Ok(steps);
            }
        }
    }

    fn listen(
        &mut self,
        timeout: Option<Duration>,
        report: &mut FrameReport,
    ) -> Result<(), PlatformError> {
        let mut inputs = std::mem::take(&mut self.inputs);
        self.platform.wait(timeout, &mut inputs)?;
        let now = self.now();
        for input in inputs.drain(..) {
            let was_awake = self.power.is_awake();
            self.take_input(input, now, report);
            self.follow_power(was_awake);
        }
        self.inputs = inputs;
        let battery = self.platform.battery();
        self.app.set_battery(battery);
        self.power.charger(battery.is_some_and(|battery| battery.charging), now);
        let (was_awake, minutes) =
            (self.power.is_awake(), u64::from(self.app.settings().idle_sleep));
        self.power.idle = (minutes > 0).then(|| Duration::from_secs(60 * minutes));
        let ending = self.power.pass_time(now);
        if ending == Some(Ending::PowerOff) {
            self.platform.power_off_on_exit();
        }
        report.quit |= ending.is_some();
        self.follow_power(was_awake);
        Ok(())
    }

    fn take_input(&mut self, input: Input, now: Duration, report: &mut FrameReport) {
        match input {
            Input::Button(button, down) => {
                if !self.power.button(button, down, now) {
                    return;
                }
                report.pressed |= down;
                self.app.button(button, down);
            }
            Input::KeysLost => {
                self.power.forget_keys();
                self.app.release_all();
            }
            Input::Lid { open } => self.power.lid(open, now),
            Input::Resumed => {
                self.power.resume(now);
                self.pacer.restart(now);
                (self.must_show, self.run) = (true, None);
            }
            Input::Exposed => self.must_show = true,
            Input::Resized => {
                let size = self.platform.size();
                if size != self.renderer.frame().size() {
                    self.app.resize(size);
                    self.renderer =
                        Renderer::new(size, self.setup.rooms.clone(), self.setup.workers);
                }
                self.must_show = true;
            }
            Input::Quit => report.quit = true,
        }
        self.must_step = true;
    }

    /// Acts on falling asleep and on waking.
    fn follow_power(&mut self, was_awake: bool) {
        let awake = self.power.is_awake();
        if awake == was_awake {
            return;
        }
        if self.traits.minds_power {
            self.platform.cue(Cue::Backlight { on: awake });
        }
        self.app.release_all();
        (self.must_step, self.run) = (true, None);
        if !awake {
            self.platform.cue(Cue::Hush);
        }
    }

    fn take_events(&mut self, report: &mut FrameReport) {
        let awake = self.power.is_awake();
        let &Settings { sound, volume, rumble, .. } = self.app.settings();
        while let Some(event) = self.app.next_event() {
            match event {
                Event::Impact(impact) if awake && sound => {
                    self.platform.cue(Cue::Sound(Sound::Click(Click { impact, volume })));
                }
                Event::Chime(fortune) if awake && sound => {
                    self.platform.cue(Cue::Sound(Sound::Chime(fortune, volume)));
                }
                Event::Rumble if awake && rumble => self.platform.cue(Cue::Rumble),
                Event::Impact(_) | Event::Chime(_) | Event::Rumble => {}
                Event::Result(text) => report.results.push(text),
                Event::Benchmark => report.wants_benchmark = true,
                Event::Quit => {
                    self.app.save();
                    report.quit = true;
                }
            }
        }
    }

    /// Returns the work of the frame that began at `start`, if it showed anything.
    fn draw(&mut self, start: Instant) -> Result<Option<Duration>, PlatformError> {
        let rotated = match self.app.settings().rotate {
            Rotate::Auto => self.traits.upside_down,
            forced => forced == Rotate::On,
        };
        self.must_show |= std::mem::replace(&mut self.rotated, rotated) != rotated;
        let (scene, overlay, physics) = self.app.view();
        if scene.is_at_rest {
            self.governor.rest();
        }
        let quality = self.governor.quality();
        if !self.renderer.prepare(scene, overlay, quality, physics) && !self.must_show {
            self.governor.drew_nothing();
            self.run = None;
            return Ok(None);
        }
        let shown = self.present(rotated)?;
        self.must_show = !shown.complete;
        self.pacer.flip_keeps_time = shown.keeps_time;
        self.frames_drawn += 1;
        let work = start.elapsed().saturating_sub(shown.waited);
        if self.traits.real_time && self.app.settings().governor {
            self.governor.drew(work);
        }
        self.count_rate(self.now());
        Ok(Some(work))
    }

    /// Puts the prepared frame together, and shows it.
    fn present(&mut self, rotated: bool) -> Result<Shown, PlatformError> {
        let overlay = self.app.overlay();
        if self.in_place {
            let (mut paint, damage) = self.renderer.painter(overlay);
            if let Some(shown) = self.platform.present_in_place(&mut paint, damage, rotated) {
                return Ok(shown);
            }
        }
        self.renderer.finish_frame(overlay);
        self.platform.present(self.renderer.frame(), self.renderer.damage(), rotated)
    }

    fn count_rate(&mut self, now: Duration) {
        self.run = Some(match self.run {
            Some((since, RATE_FRAMES)) => {
                self.app.set_fps(RATE_FRAMES as f32 / (now - since).as_secs_f32());
                (now, 1)
            }
            Some((since, frames)) => (since, frames + 1),
            None => (now, 1),
        });
    }
}
