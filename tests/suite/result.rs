//! What a throw is like at the table: the shake, the camera on its result, and its flourish.

use std::time::Duration;

use glass_dice::app::{Config, Phase};
use glass_dice::button::Button;
use glass_dice::dice::Fortune;
use glass_dice::platform::{Cue, Input, Platform, PlatformError, Shown, Sound, Traits};
use glass_dice::raster::{Damage, Size, Surface};
use glass_dice::render::Rooms;
use glass_dice::runtime::{App, FrameLoop, Setup};
use glass_dice::settings::Settings;
use glass_dice::store::Store;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::support::hands::{config, press};
use crate::support::player::{SETTINGS_PAGE, Seen, play_with};

const SIZES: [Size; 2] = [Size::new(752, 560), Size::new(640, 480)];

fn app(roll: &str, size: Size, seed: u64) -> App {
    App::new(Config { size, seed, ..config(roll) }, Store::in_memory())
}

/// A throws. Any other button is held in camera mode.
fn hold(app: &mut App, button: Button, steps: u32) {
    let [before, after] = if button == Button::A { ["", ""] } else { ["R2", "B"] };
    press(app, before);
    app.button(button, true);
    (0..steps).for_each(|_| app.tick());
    app.button(button, false);
    press(app, after);
}

fn settle(app: &mut App) {
    while app.is_busy() {
        app.tick();
        let _ = app.view();
    }
}

fn width(app: &App) -> i32 {
    let [left, _, right, _] = app.state().dice[0].bounds;
    right - left
}

fn assert_none_hidden(app: &mut App, size: Size) {
    let camera = app.view().0.camera;
    let bottom = size.height as i32 - camera.margins[1];
    for [x0, y0, x1, y1] in app.state().dice.iter().map(|die| die.bounds) {
        let is_clear =
            x0 >= 0 && x1 <= size.width as i32 && y0 >= camera.margins[0] && y1 <= bottom;
        assert!(is_clear, "{:?} of {}, from {camera:?}", [x0, y0, x1, y1], app.state().roll);
    }
}

#[test]
fn from_any_angle_no_resting_die_is_off_the_screen_or_under_a_panel() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let rolls = ["12d6", "d20", "3d30", "4d4!", "2d12", "d4+d8+d10+d16+d24+d30+dC", "24d8"];
    for (seed, roll) in (0..210).zip(rolls.iter().cycle()) {
        let size = SIZES[seed % 2];
        let mut app = app(roll, size, seed as u64);
        hold(&mut app, Button::L1, random.random_range(0..240));
        hold(&mut app, [Button::Up, Button::Down][seed / 2 % 2], random.random_range(0..75));
        hold(&mut app, Button::A, [1, 1, 120][seed % 3]);
        settle(&mut app);
        assert_none_hidden(&mut app, size);
        hold(&mut app, Button::R1, random.random_range(0..60));
        assert_none_hidden(&mut app, size);
    }
}

#[test]
fn the_camera_eases_in_on_a_lone_d20_and_out_for_the_next_throw() {
    for size in SIZES {
        let mut app = app("d20", size, 1);
        let usual = app.view().0.camera;
        for _ in 0..40 {
            hold(&mut app, Button::A, 1);
            (0..20).for_each(|_| app.tick());
            assert_eq!(app.view().0.camera, usual);
            while app.phase() == Phase::Rolling {
                app.tick();
            }
            while !app.shows_result() {
                let before = width(&app);
                app.tick();
                let _ = app.view();
                assert!((width(&app) - before).abs() < 10);
            }
            assert!(width(&app) >= 180, "{} pixels", width(&app));
        }
    }
}

#[test]
fn it_stays_back_from_four_dice_and_when_told_to() {
    let mut store = Store::in_memory();
    store.set_settings(Settings { close_up: false, ..Settings::default() });
    for mut app in [App::new(Config::default(), store), app("4d20", SIZES[0], 1)] {
        let usual = app.view().0.camera;
        hold(&mut app, Button::A, 1);
        settle(&mut app);
        assert_eq!(app.view().0.camera, usual);
    }
}

#[test]
fn after_an_orbit_it_wins_back_some_of_the_size_of_many_dice() {
    let [with, without] = [true, false].map(|close_up| {
        let mut store = Store::in_memory();
        store.set_settings(Settings { close_up, ..Settings::default() });
        let mut app = App::new(config("5d20"), store);
        hold(&mut app, Button::L1, 60);
        hold(&mut app, Button::A, 1);
        settle(&mut app);
        width(&app)
    });
    assert!(with > without + 5 && with < 125, "{with}, {without}");
}

#[test]
fn a_zoom_that_the_player_chose_stays_and_follows_the_die() {
    let mut app = app("d20", SIZES[0], 1);
    hold(&mut app, Button::L2, 50);
    let zoom = app.view().0.camera.zoom;
    for _ in 0..20 {
        hold(&mut app, Button::A, 1);
        while app.phase() == Phase::Rolling {
            app.tick();
        }
        assert_none_hidden(&mut app, SIZES[0]);
        settle(&mut app);
        assert_eq!(app.view().0.camera.zoom, zoom);
    }
}

#[test]
fn zooming_goes_on_from_a_close_up_or_leaves_it_until_the_next_throw() {
    let mut app = app("d20", SIZES[0], 1);
    let mut after = |button: Button, steps: u32| {
        hold(&mut app, button, steps);
        settle(&mut app);
        width(&app)
    };
    let (close, left, again) = (after(Button::A, 1), after(Button::R2, 5), after(Button::A, 1));
    assert!(left < 140 && close >= 180 && again >= 180);
    let zoomed = after(Button::L2, 5);
    assert!((again..again + 25).contains(&zoomed), "{again}, {zoomed}");
}

/// Notes what is felt and heard.
#[derive(Default)]
struct Senses {
    rumbles: u32,
    clicks: u32,
    chimes: Vec<Fortune>,
}

impl Platform for Senses {
    fn traits(&self) -> Traits {
        Traits { upside_down: false, keyboard: false, real_time: false, minds_power: false }
    }

    fn size(&self) -> Size {
        Size::new(320, 240)
    }

    fn describe(&self) -> String {
        "senses".into()
    }

    fn wait(&mut self, _: Option<Duration>, _: &mut Vec<Input>) -> Result<(), PlatformError> {
        Ok(())
    }

    fn present(&mut self, _: &Surface, _: &Damage, _: bool) -> Result<Shown, PlatformError> {
        Ok(Shown { waited: Duration::ZERO, keeps_time: false, complete: true })
    }

    fn cue(&mut self, cue: Cue) {
        self.rumbles += u32::from(cue == Cue::Rumble);
        self.clicks += u32::from(matches!(cue, Cue::Sound(Sound::Click(_))));
        if let Cue::Sound(Sound::Chime(fortune, _)) = cue {
            self.chimes.push(fortune);
        }
    }
}

fn sensed(app: App, play: impl FnOnce(&mut FrameLoop<Senses>)) -> Senses {
    let mut senses = Senses::default();
    play(&mut FrameLoop::new(&mut senses, app, Setup { rooms: Rooms::embedded(), workers: 1 }));
    senses
}

#[test]
fn holding_a_rattles_with_sound_and_rumble_unless_they_are_off() {
    for is_on in [true, false] {
        let mut store = Store::in_memory();
        store.set_settings(Settings { sound: is_on, rumble: is_on, ..Settings::default() });
        let config = Config { size: Senses::default().size(), ..Config::default() };
        let senses = sensed(App::new(config, store), |frames| {
            frames.app.button(Button::A, true);
            (0..170).for_each(|_| drop(frames.turn().unwrap()));
            assert_eq!(frames.app.phase(), Phase::Rolling);
        });
        let expected = if is_on { 20..30 } else { 0..1 };
        assert!(expected.contains(&senses.rumbles) && expected.contains(&senses.clicks));
    }
}

#[test]
fn a_natural_or_a_flagged_face_gets_its_chime_and_its_light_and_then_the_app_sleeps() {
    use Fortune::{Critical, Fumble};
    let cases = [
        ("d20", "20", Some(Critical)),
        ("d20", "1", Some(Fumble)),
        ("d20", "19", None),
        ("2d20kh1", "1,7", None),
        ("2d20", "1,20", Some(Critical)),
        ("d20cs>19", "19", Some(Critical)),
        ("d6", "1", None),
        ("d19", "1", None),
    ];
    for (roll, rig, fortune) in cases {
        let mut store = Store::in_memory();
        store.set_settings(Settings { quick: true, close_up: false, ..Settings::default() });
        let (size, rig) = (Senses::default().size(), rig.parse().ok());
        let config = Config { size, rig, ..config(roll) };
        let senses = sensed(App::new(config, store), |frames| {
            frames.app.button(Button::A, true);
            while frames.app.phase() == Phase::Rolling {
                frames.turn().unwrap();
            }
            let mut drawn = 0;
            while !frames.app.view().0.is_at_rest {
                drawn += usize::from(frames.turn().unwrap().work.is_some());
            }
            (0..150).for_each(|_| drop(frames.turn().unwrap()));
            assert_eq!(drawn > 30, fortune.is_some(), "{roll}: {drawn} frames");
            assert!(!frames.is_busy());
        });
        assert_eq!(senses.chimes, Vec::from_iter(fortune), "{roll}");
    }
}

#[test]
fn so_does_a_verdict_that_its_game_calls_critical() {
    let frames_after = |rig: &str| {
        let arguments = ["--game", "daggerheart", "--quick", "--set", "close_up=off"];
        let [thrown, settled] = play_with(&arguments, Some(rig), "A A ? ~12 ?");
        (settled.verdict.unwrap(), settled.frames_drawn - thrown.frames_drawn)
    };
    let (critical, plain) = (frames_after("7,7"), frames_after("7,8"));
    assert!(critical.0.contains("Critical") && critical.1 > 10 && plain.1 < 5, "{critical:?}");
}

#[test]
fn each_die_takes_the_colour_that_the_player_chose_for_it() {
    let colours = |seen: &Seen| {
        let mut dice: Vec<_> =
            seen.dice.iter().map(|it| format!("{} {}", it.kind, it.colour)).collect();
        dice.sort();
        dice.join(" ")
    };
    let arguments = ["d4+d6+d%", "--set", "colour_d6=teal", "--set", "colour_percentile=lime"];
    let [given, changed] =
        play_with(&arguments, None, &format!("A . ? {SETTINGS_PAGE} UP*3 A DOWN*6 RIGHT ?"));
    assert_eq!(colours(&given), "d4 #a8700a d6 #18828c tens #628414 units #628414");
    assert_eq!(colours(&changed), "d4 #a41a26 d6 #18828c tens #628414 units #628414");
}
