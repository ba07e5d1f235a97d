//! The app on a mock handheld: screen, keys, backlight, motor and signals.

use std::fs;

use glass_dice::platform::{self, Cue, Machine, ScreenOptions};
use glass_dice::raster::{Damage, Surface};
use rustix::process::Signal;
use serde_json::json;

use crate::support::mock::*;

#[test]
fn a_throw_shows_turned_on_any_pages_and_the_screen_is_put_back() {
    let expected = turned(&Mock::flip().expected_throw());
    let padded = json!({"stride": 1344, "memory": 1344 * 720, "yoffset": 480});
    for (pages, changes) in [(1, json!({})), (2, json!({"yoffset": 240})), (3, padded)] {
        let mock = Mock::flip();
        mock.set_screen(320, 240, pages, changes);
        let found = mock.mode();
        let mut app = mock.start(&mut mock.app());
        mock.tap(A);
        eventually("the thrown dice", || mock.displayed() == expected);
        mock.tap(MENU);
        assert_eq!(app.exit_code(), Some(0));
        assert_eq!((app.results().len(), mock.mode()), (1, found));
        assert!(mock.is_black());
    }
}

#[test]
fn another_machine_gets_an_upright_picture_in_its_own_channel_order_and_keeps_its_pins() {
    let mock = Mock::flip();
    mock.cease_to_be_a_miyoo();
    mock.set_screen(320, 240, 2, json!({"channels": [0, 8, 16]}));
    let expected = mock.expected_throw().into_raw();
    let mut app = mock.start(&mut mock.minui_app());
    mock.tap(POWER);
    mock.tap(A);
    eventually("the thrown dice", || mock.displayed() == expected);
    mock.tap(MENU);
    assert_eq!(app.exit_code(), Some(0));
    assert_eq!(mock.read("sys/class/gpio/export") + &mock.read(MOTOR) + &mock.read(BACKLIGHT), "");
}

#[test]
fn a_miyoo_gets_blue_green_red_whatever_its_driver_reports() {
    let expected = turned(&Mock::flip().expected_throw());
    // With one page the app changes the mode. With two, the launcher has.
    for pages in [1, 2] {
        let mock = Mock::flip();
        mock.set_screen(320, 240, pages, json!({"channels": [0, 8, 16], "memory": 1280 * 480}));
        let found = mock.mode();
        let mut app = mock.start(&mut mock.app());
        mock.tap(A);
        eventually("true colours", || {
            let as_reported = mock.displayed();
            as_reported.chunks(3).flat_map(|pixel| pixel.iter().rev()).eq(&expected)
        });
        mock.tap(MENU);
        assert_eq!((app.exit_code(), mock.mode()), (Some(0), found));
    }
}

#[test]
fn the_setting_overrides_the_rotation() {
    let mock = Mock::flip();
    let expected = mock.expected_throw().into_raw();
    let _app = mock.start(mock.app().args(["--set", "rotate=off"]));
    mock.tap(A);
    eventually("upright dice", || mock.displayed() == expected);
}

#[test]
fn the_full_panel_is_used_only_where_that_is_safe() {
    const ROOMY: usize = 3008 * 1680;
    let cases = [
        ("U:752x560p-76", ROOMY, false, "on", 752),
        ("U:752x560p-76", ROOMY, false, "off", 640),
        ("U:752x560p-76", ROOMY, true, "on", 640),
        ("U:752x560p-76", 2560 * 960, false, "on", 640),
        ("U:640x480p-60", ROOMY, false, "on", 640),
    ];
    for (modes, memory, is_onion, setting, width) in cases {
        let mock = Mock::flip();
        mock.set_screen(640, 480, 1, json!({"memory": memory}));
        mock.write("sys/class/graphics/fb0/modes", modes);
        if is_onion {
            mock.write("tmp/screen_resolution", "640x480");
        }
        let found = mock.mode();
        let mut app = mock.start(mock.app().args(["--set", &format!("full_panel={setting}")]));
        let mode = mock.mode();
        assert_eq!(mode["width"], width, "{modes}, {memory} bytes, Onion {is_onion}, {setting}");
        assert_eq!(mode["virtual_height"], 2 * mode["height"].as_u64().unwrap());
        app.signal(Signal::TERM);
        assert_eq!((app.exit_code(), mock.mode()), (Some(0), found));
    }
}

#[test]
fn without_the_full_panel_a_launchers_own_752x560_gives_way_unless_it_is_onions() {
    for (is_onion, setting, width) in [(false, "off", 640), (false, "on", 752), (true, "off", 752)]
    {
        let mock = Mock::flip();
        mock.set_screen(752, 560, 1, json!({"memory": 3008 * 1680}));
        if is_onion {
            mock.write("tmp/screen_resolution", "752x560");
        }
        let found = mock.mode();
        let mut app = mock.start(mock.app().args(["--set", &format!("full_panel={setting}")]));
        assert_eq!(mock.mode()["width"], width, "Onion {is_onion}, {setting}");
        app.signal(Signal::TERM);
        assert_eq!((app.exit_code(), mock.mode()), (Some(0), found));
    }
}

#[test]
fn power_darkens_only_under_minui_and_sigterm_saves_and_relights() {
    for is_minui in [true, false] {
        let mock = Mock::flip();
        let mut app = mock.start(&mut if is_minui { mock.minui_app() } else { mock.app() });
        mock.tap(A);
        app.await_results(1);
        mock.tap(POWER);
        app.await_rest();
        assert_eq!(mock.read(BACKLIGHT), if is_minui { "0" } else { "" });
        app.signal(Signal::TERM);
        assert_eq!(app.exit_code(), Some(0));
        assert_eq!(mock.read(BACKLIGHT), if is_minui { "1" } else { "" });
        assert!(mock.read("data/history.jsonl").contains("d20") && mock.is_black());
    }
}

#[test]
fn the_motor_pulses_once_a_throw_unless_it_is_switched_off() {
    for (setting, expected) in [("rumble=on", "01"), ("rumble=off", "")] {
        let mock = Mock::flip();
        let pin = mock.pipe(MOTOR);
        let mut app = mock.start(mock.app().args(["--set", setting]));
        mock.tap(A);
        app.await_results(1);
        mock.tap(MENU);
        assert_eq!(app.exit_code(), Some(0));
        assert_eq!(drain(&pin), expected.as_bytes());
    }
}

#[test]
fn after_a_stop_all_is_redrawn_and_no_key_is_held_or_remembered() {
    let mock = Mock::flip();
    let mut app = mock.start(&mut mock.app());
    let first = mock.displayed();
    mock.key(R1, 1);
    eventually("an orbit", || mock.displayed() != first);
    app.signal(Signal::STOP);
    eventually("the stop", || app.status("State:").starts_with('T'));
    // The launcher scribbles on every page and swallows the release of R1.
    mock.scribble();
    mock.tap(A);
    mock.tap(MENU);
    app.signal(Signal::CONT);
    app.await_rest();
    assert!(!mock.shows_scribble());
    assert!(app.is_alive() && app.results().is_empty());
}

#[test]
fn menu_with_volume_is_the_launchers_and_at_rest_nothing_wakes() {
    let mock = Mock::flip();
    fs::remove_file(mock.path(LID)).unwrap();
    let mut app = mock.start(&mut mock.app());
    app.await_rest();
    let wakes = app.status("voluntary_ctxt_switches:");
    std::thread::sleep(std::time::Duration::from_millis(600));
    assert_eq!(app.status("voluntary_ctxt_switches:"), wakes);
    mock.key(MENU, 1);
    mock.tap(VOLUME_UP);
    mock.key(MENU, 0);
    mock.tap(A);
    app.await_results(1);
    assert!(app.is_alive());
}

#[test]
fn keys_that_vanish_are_released_and_found_again() {
    let mut mock = Mock::flip();
    let mut app = mock.start(&mut mock.app());
    let first = mock.displayed();
    mock.key(R1, 1);
    eventually("an orbit", || mock.displayed() != first);
    mock.unplug_keys();
    app.await_rest();
    mock.plug_in_keys();
    mock.tap(MENU);
    assert_eq!(app.exit_code(), Some(0));
}

#[test]
fn a_flood_of_keys_leaves_none_stuck() {
    let mock = Mock::flip();
    let mut app = mock.start(&mut mock.app());
    for code in [A, R1, VOLUME_UP, 105, 106].into_iter().cycle().take(10_000) {
        [1, 2, 0].into_iter().for_each(|value| mock.key(code, value));
    }
    app.await_rest();
    assert!(!app.results().is_empty());
    mock.tap(MENU);
    assert_eq!(app.exit_code(), Some(0));
}

#[test]
fn a_missing_or_unusable_device_is_named() {
    let failure = |mock: &Mock| {
        let mut app = mock.spawn(&mut mock.app());
        assert_eq!(app.exit_code(), Some(1));
        app.errors()
    };
    let mock = Mock::flip();
    mock.set_screen(320, 240, 1, json!({"bits": 16, "stride": 640, "memory": 640 * 240}));
    assert!(failure(&mock).contains("unsupported pixel format (320x240, 16 bits"));
    mock.set_screen(320, 240, 1, json!({"memory": 4096}));
    assert!(failure(&mock).contains("no room for one picture"));
    fs::remove_file(mock.path("dev/fb0")).unwrap();
    assert!(failure(&mock).contains("dev/fb0 cannot be opened"));

    let mut blind = mock.spawn(mock.app().arg("3d6"));
    assert_eq!((blind.exit_code(), blind.results().len()), (Some(0), 1));
    assert!(blind.errors().contains("there is no picture") && blind.errors().contains("dev/fb0"));
}

#[test]
fn fatal_errors_show_on_the_screen() {
    let mut mock = Mock::flip();
    let mut app = mock.start(mock.app().env("RAYLIB_MMF_RIG", "six"));
    eventually("the end", || {
        mock.tap(A);
        !app.is_alive()
    });
    assert!(
        app.exit_code() == Some(2) && app.errors().contains("RAYLIB_MMF_RIG") && mock.is_black()
    );

    mock.unplug_keys();
    let mut app = mock.start(&mut mock.app());
    app.signal(Signal::TERM);
    assert!(
        app.exit_code() == Some(1) && app.errors().contains("no input device") && mock.is_black()
    );
}

#[test]
fn a_panic_restores_screen_backlight_and_motor() {
    const VICTIM: &str = "GLASS_DICE_TEST_VICTIM";
    // The handheld takes over its process's signals, so this test runs itself in another.
    if std::env::var_os(VICTIM).is_some() {
        let mut screen =
            platform::open(&Machine::from_environment(), ScreenOptions::default()).unwrap();
        let mut frame = Surface::new(screen.size());
        frame.pixels_mut().fill(u32::MAX);
        screen.present(&frame, &Damage::new(frame.size()), true).unwrap();
        screen.cue(Cue::Backlight { on: false });
        screen.cue(Cue::Rumble);
        panic!("on purpose");
    }
    let mock = Mock::flip();
    mock.set_screen(320, 240, 2, json!({"yoffset": 240}));
    let (found, pins) = (mock.mode(), [BACKLIGHT, MOTOR].map(|pin| mock.pipe(pin)));
    let mut command = mock.command(std::env::current_exe().unwrap());
    let output = command.env(VICTIM, "1").arg("device::a_panic_restores").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("on purpose"));
    assert_eq!(pins.map(|pin| drain(&pin)), [b"01", b"01"]);
    assert!(mock.is_black() && mock.mode() == found);
}
