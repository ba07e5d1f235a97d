//! The frame loop on a screen in memory that poses as a slow or an idle handheld.

use std::time::Duration;

use glass_dice::app::{Config, Phase};
use glass_dice::button::Button;
use glass_dice::platform::{
    Battery, Cue, Input, Memory, Platform, PlatformError, SMALLEST, Shown, Traits,
};
use glass_dice::raster::{Damage, Size, Surface};
use glass_dice::render::{Quality, Renderer, Rooms};
use glass_dice::runtime::{App, FrameLoop, Setup};
use glass_dice::store::Store;

use crate::support::hands::press;

const MINUTE: usize = 60 * 60;

struct Poser {
    memory: Memory,
    /// Whether time is real, and every frame late.
    is_slow: bool,
    charging: bool,
    cues: Vec<Cue>,
}

impl Platform for Poser {
    fn traits(&self) -> Traits {
        Traits { real_time: self.is_slow, minds_power: true, ..self.memory.traits() }
    }

    fn size(&self) -> Size {
        self.memory.size()
    }

    fn describe(&self) -> String {
        self.memory.describe()
    }

    fn wait(
        &mut self,
        timeout: Option<Duration>,
        inputs: &mut Vec<Input>,
    ) -> Result<(), PlatformError> {
        self.memory.wait(timeout, inputs)
    }

    fn present(
        &mut self,
        frame: &Surface,
        damage: &Damage,
        rotated: bool,
    ) -> Result<Shown, PlatformError> {
        std::thread::sleep(Duration::from_millis(if self.is_slow { 18 } else { 0 }));
        self.memory.present(frame, damage, rotated)
    }

    fn cue(&mut self, cue: Cue) {
        self.cues.push(cue);
    }

    fn battery(&mut self) -> Option<Battery> {
        self.charging.then_some(Battery { percent: None, charging: true })
    }
}

fn with_loop(is_slow: bool, setting: &str, test: impl FnOnce(&mut FrameLoop<Poser>)) {
    let mut poser =
        Poser { memory: Memory::new(SMALLEST, 2), is_slow, charging: false, cues: Vec::new() };
    let mut store = Store::in_memory();
    store.override_settings(&[setting.into()]).unwrap();
    let app = App::new(Config { size: SMALLEST, ..Config::default() }, store);
    test(&mut FrameLoop::new(&mut poser, app, Setup { rooms: Rooms::embedded(), workers: 2 }));
}

fn tap_a(frames: &mut FrameLoop<Poser>) {
    for down in [true, false] {
        frames.platform.memory.queue(Input::Button(Button::A, down));
        frames.turn().unwrap();
    }
}

fn quits_within(frames: &mut FrameLoop<Poser>, turns: usize) -> bool {
    (0..turns).any(|_| frames.turn().unwrap().quit)
}

fn shows(frames: &mut FrameLoop<Poser>, quality: Quality) -> bool {
    let (scene, overlay, _) = frames.app.view();
    let mut fresh = Renderer::new(SMALLEST, Rooms::embedded(), 1);
    let overlay = &mut overlay.clone();
    fresh.draw(scene, overlay, quality);
    while fresh.is_tracing() {
        fresh.draw(scene, overlay, quality);
    }
    fresh.frame().to_rgb() == frames.platform.memory.displayed().to_rgb()
}

#[test]
fn late_frames_cost_effects_until_the_dice_rest() {
    for (setting, while_late) in
        [("governor=on", Quality::Minimal), ("governor=off", Quality::Full)]
    {
        with_loop(true, setting, |frames| {
            press(&mut frames.app, "R2");
            frames.platform.memory.queue(Input::Button(Button::L2, true));
            frames.platform.memory.queue(Input::Button(Button::R1, true));
            while frames.frames_drawn() < 14 {
                frames.turn().unwrap();
            }
            assert!(shows(frames, while_late), "{setting}");
            assert_eq!(shows(frames, Quality::Full), while_late == Quality::Full);
            frames.platform.memory.queue(Input::KeysLost);
            while frames.is_busy() {
                frames.turn().unwrap();
            }
            assert!(shows(frames, Quality::Full), "{setting}");
        });
    }
}

#[test]
fn a_long_idle_darkens_a_button_relights_and_a_long_sleep_quits() {
    with_loop(false, "idle_sleep=2", |frames| {
        assert!(!quits_within(frames, 2 * MINUTE - 10) && frames.platform.cues.is_empty());
        assert!(!quits_within(frames, 20));
        assert_eq!(frames.platform.cues, [Cue::Backlight { on: false }, Cue::Hush]);
        tap_a(frames);
        assert_eq!(frames.platform.cues.last(), Some(&Cue::Backlight { on: true }));
        assert_eq!(frames.app.phase(), Phase::Ready, "the press that wakes must not throw");
        assert!(!quits_within(frames, 12 * MINUTE - 10) && quits_within(frames, 20));
    });
    with_loop(false, "idle_sleep=0", |frames| {
        assert!(
            (0..70 * MINUTE).all(|_| !frames.turn().unwrap().quit)
                && frames.platform.cues.is_empty()
        );
    });
}

#[test]
fn on_a_charger_it_neither_dozes_nor_quits_and_each_count_starts_when_that_is_pulled() {
    with_loop(false, "idle_sleep=1", |frames| {
        frames.platform.charging = true;
        assert!(!quits_within(frames, 3 * MINUTE));
        frames.platform.charging = false;
        assert!(!quits_within(frames, MINUTE - 10) && frames.platform.cues.is_empty());
        assert!(!quits_within(frames, 20));
        assert_eq!(frames.platform.cues, [Cue::Backlight { on: false }, Cue::Hush]);
        frames.platform.charging = true;
        assert!(!quits_within(frames, 11 * MINUTE));
        frames.platform.charging = false;
        assert!(!quits_within(frames, 10 * MINUTE - 10) && quits_within(frames, 20));
    });
}
