//! The table of buttons, and the pages.

use std::collections::BTreeSet;
use std::fs;

use glass_dice::app::{Config, Event, Phase, manual};
use glass_dice::button::Button;
use glass_dice::dice::Kind;
use glass_dice::raster::Rect;
use glass_dice::render::Emphasis;
use glass_dice::runtime::App;
use glass_dice::settings::{SETTINGS, Settings};
use glass_dice::store::Store;
use glass_dice::throw::Rig;

use crate::support::files::project;
use crate::support::hands::{self, tap, wait};
use crate::support::player::{
    EDIT_SAVED, HISTORY, SAVE, SETTINGS_PAGE, Seen, play_rigged, play_with,
};

const TWELVE: &str = "2d4+2d6+2d8+2d10+2d12+2d20+3";

fn app(roll: &str, config: Config) -> App {
    App::new(Config { roll: hands::config(roll).roll, ..config }, Store::in_memory())
}

fn events(app: &mut App) -> Vec<Event> {
    std::iter::from_fn(|| app.next_event()).collect()
}

fn width(seen: &Seen) -> f32 {
    (seen.dice[0].bounds[2] - seen.dice[0].bounds[0]) as f32
}

fn middle(seen: &Seen) -> [i32; 2] {
    let [x0, y0, x1, y1] = seen.dice[0].bounds;
    [(x0 + x1) / 2, (y0 + y1) / 2]
}

#[test]
fn skipping_to_the_result_leaves_it_the_same() {
    let [watched] = play_with(&[TWELVE], None, "A . ?");
    let [rolling, skipped] = play_with(&[TWELVE], None, "A ~20 ? A ?");
    assert_eq!((&*rolling.phase, rolling.total), ("rolling", None));
    assert_eq!((skipped.total, skipped.dice), (watched.total, watched.dice));
}

#[test]
fn badges_follow_the_dice_from_left_to_right_as_the_camera_turns() {
    let [front, behind] = play_with(&[TWELVE], None, "A A ? R2 R1~110 B ?");
    for seen in [&front, &behind] {
        let values: Vec<String> =
            seen.dice.iter().map(|die| die.value.unwrap().to_string()).collect();
        assert_eq!((&seen.badges, &seen.headline), (&values, &Some((seen.sum() + 3).to_string())));
        assert!(seen.dice.is_sorted_by_key(|die| die.bounds[0] + die.bounds[2]));
    }
    assert_ne!(front.badges, behind.badges);
}

#[test]
fn every_face_of_every_die_agrees_in_pose_badge_and_total() {
    let check = |roll: &str, value: i32, badges: &[String]| {
        let mut app = app(roll, Config { rig: Some(Rig::Each(vec![value])), ..Config::default() });
        tap(&mut app, "A A");
        let mut state = app.state();
        assert_eq!(state.total, Some(value.into()), "{roll}");
        assert_eq!(state.headline.unwrap().replace('−', "-"), value.to_string());
        let dice = &app.view().0.dice;
        assert!(dice.iter().all(|die| die.emphasis == Emphasis::Counted));
        let read = dice.iter().map(|die| die.kind.badge(die.kind.read(die.pose.rotation).value));
        assert_eq!(read.collect::<Vec<_>>(), badges);
        state.badges.sort_by_key(|badge| std::cmp::Reverse(badge.len()));
        assert_eq!(state.badges, badges);
    };
    for kind in Kind::ALL.into_iter().filter(|kind| kind.name().starts_with('d')) {
        kind.values().iter().for_each(|&value| check(kind.name(), value, &[kind.badge(value)]));
    }
    for value in 1..=100 {
        check("d%", value, &[format!("{}0", value / 10 % 10), (value % 10).to_string()]);
    }
    for value in (111..1000).step_by(111).chain([1, 1000]) {
        let digits = [value / 100 % 10, value / 10 % 10, value % 10];
        check("d1000", value, &[0, 1, 2].map(|at| format!("{}{}", digits[at], &"00"[at..])));
    }
}

#[test]
fn the_camera_zooms_pans_looks_tilts_and_resets() {
    let [start, close, reset, panned, looked, tilted] = play_with(
        &["--set", "close_up=off"],
        None,
        "A A ? R2 L2~70 ? Y ? X RIGHT~12 ? X UP~12 ? X DOWN~20 B ?",
    );
    assert!((1.8..2.4).contains(&(width(&close) / width(&start))));
    assert!((middle(&close)[0] - 320).abs() < 20 && (middle(&close)[1] - 240).abs() < 30);
    assert_eq!(reset.dice, start.dice);
    assert!(middle(&panned)[0] < middle(&start)[0] - 30);
    assert!(middle(&looked)[1] > middle(&panned)[1] + 30);
    assert_ne!(tilted.dice, looked.dice);
    assert_eq!((&*tilted.screen, tilted.total, &*tilted.roll), ("table", start.total, "1d20"));
}

#[test]
fn the_camera_orbits_a_quarter_turn_a_second_and_moves_only_when_asked() {
    let mut app = app(TWELVE, Config::default());
    tap(&mut app, "R2");
    app.button(Button::R1, true);
    app.button(Button::L2, true);
    wait(&mut app, 60);
    assert!(
        (app.view().0.camera.yaw.to_degrees() - 90.0).abs() < 1.0 && app.view().0.camera.moving
    );
    app.release_all();
    wait(&mut app, 1);
    assert!(!app.view().0.camera.moving);
    // The backdrop is made sharp again.
    wait(&mut app, 2);
    let still = app.view().0.camera;
    hands::press(&mut app, "B A");
    app.button(Button::R1, true);
    while app.phase() == Phase::Rolling {
        assert_eq!(app.view().0.camera, still);
        app.tick();
    }
    app.release_all();
    wait(&mut app, 120);
    assert!(app.view().0.camera.focus != still.focus && !app.is_busy());
}

#[test]
fn shoulders_with_select_or_start_are_left_to_the_launcher() {
    for (held, shoulder) in [Button::Select, Button::Start].into_iter().flat_map(|held| {
        [Button::L1, Button::L2, Button::R1, Button::R2].map(|shoulder| (held, shoulder))
    }) {
        let mut app = app("d6", Config::default());
        let (chord, table) = (format!("{}+{}~30", held.name(), shoulder.name()), app.state());
        tap(&mut app, &chord);
        assert_eq!(app.state(), table, "{chord}");
        tap(&mut app, "R2 L2~20 ~60");
        let before = app.view().0.camera;
        for (button, down) in [(held, true), (shoulder, true), (held, false), (shoulder, false)] {
            app.button(button, down);
            wait(&mut app, 5);
        }
        app.button(shoulder, true);
        app.button(held, true);
        wait(&mut app, 5);
        let after = app.view().0.camera;
        assert_eq!((after, app.state().screen), (before, "camera"), "{shoulder:?}");
    }
}

#[test]
fn tumbling_dice_leave_the_text_alone_and_report_their_blows() {
    let mut app = app(TWELVE, Config::default());
    tap(&mut app, "A");
    app.view().1.changed.clear();
    let mut heard = Vec::new();
    while app.phase() == Phase::Rolling {
        let (scene, overlay, _) = app.view();
        assert!(overlay.changed.is_empty());
        assert!(scene.dice.iter().all(|die| die.emphasis == Emphasis::Plain));
        app.tick();
        heard.extend(events(&mut app));
    }
    assert!(!app.view().1.changed.is_empty());
    assert_eq!(heard.iter().filter(|event| **event == Event::Rumble).count(), 1);
    let ending = format!("= {}", app.state().total.unwrap());
    assert!(
        matches!(&heard[..], [Event::Impact(_), .., Event::Result(line)] if line.ends_with(&ending))
    );
}

#[test]
fn the_wild_die_and_each_percentile_pair_have_their_own_colour() {
    let hues = |roll: &str| {
        app(roll, Config::default())
            .view()
            .0
            .dice
            .iter()
            .map(|die| die.style.colour)
            .collect::<Vec<_>>()
    };
    assert!(matches!(hues("{d6!,d6!}kh1")[..], [own, wild] if own != wild));
    assert!(matches!(hues("2d%")[..], [a, b, c, d] if a == b && b != c && c == d));
}

#[test]
fn slots_repeat_and_stop_at_their_limits() {
    let mut app = app("d20", Config::default());
    let mut hold = |button: Button, frames: usize| {
        app.button(button, true);
        wait(&mut app, frames);
        app.button(button, false);
        let state = app.state();
        (state.roll, state.notice.unwrap_or_default())
    };
    assert_eq!(hold(Button::Up, 15).0, "2d20");
    assert_eq!(hold(Button::Up, 30).0, "5d20");
    let (most, refusal) = hold(Button::Up, 600);
    assert!(most == "200d20" && refusal.contains("200"));
    assert_eq!(hold(Button::Down, 600), ("1d20".into(), String::new()), "the last die stays");
}

#[test]
fn in_rig_mode_b_cycles_the_value_and_select_b_holds() {
    let [fair, rigged, holding, left] = play_rigged("on", "UP A A ? B*3 A A ? SELECT+B ? B ?");
    assert!(!fair.rigged && fair.flags.iter().all(|flag| flag != "Rigged"));
    assert_eq!((rigged.total, &*rigged.flags[0]), (Some(6), "Rigged"));
    assert_eq!((&*holding.screen, &*left.screen), ("hold", "table"));
}

#[test]
fn the_list_that_start_opens_quits_too() {
    let mut app = app("d6", Config::default());
    tap(&mut app, "START UP A");
    assert_eq!(events(&mut app), [Event::Quit]);
}

#[test]
fn menu_quits_on_release_unless_another_key_was_pressed() {
    let mut app = app("d6", Config::default());
    app.button(Button::Menu, true);
    app.button(Button::Other, true);
    app.button(Button::Other, false);
    app.button(Button::Menu, false);
    app.button(Button::Menu, true);
    assert_eq!(events(&mut app), []);
    app.button(Button::Menu, false);
    assert_eq!(events(&mut app), [Event::Quit]);
}

#[test]
fn the_pool_saved_rolls_and_history_survive_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["--data-dir", folder.path().to_str().unwrap()];
    let rolls = || fs::read_to_string(folder.path().join("rolls.txt")).unwrap();
    let phrase = format!("UP RIGHT UP A A SELECT+UP ? {SAVE} {SAVE} UP*2");
    let [thrown] = play_with(&arguments, None, &phrase);
    assert_eq!(rolls().matches("= 2d20+1").count(), 1);
    let store = Store::open(folder.path(), |_| ());
    let totals: Vec<i64> = store.history().iter().map(|record| record.total).collect();
    assert_eq!(totals, [thrown.total.unwrap()]);
    drop(store);
    let phrase = format!("? {HISTORY} A A ? {EDIT_SAVED} Y B");
    let [restored, again] = play_with(&arguments, None, &phrase);
    assert_eq!(restored.sheet.slots[..2], ["d20 ×2", "Bonus +3"]);
    assert_eq!((&*again.roll, &*again.phase), ("2d20+2", "settled"));
    assert!(rolls().contains("= 2d20+1"));
    let [] = play_with(&arguments, None, &format!("{EDIT_SAVED} Y A"));
    assert!(!rolls().contains("= 2d20+1"));
}

#[test]
fn history_keeps_a_target_and_throws_with_it_again() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["6{1d20+2}", "--data-dir", folder.path().to_str().unwrap()];
    let [thrown, again] =
        play_with(&arguments, None, &format!("RIGHT*2 UP*2 A A ? R1 {HISTORY} A A . ?"));
    let passed = |seen: &Seen| seen.all().iter().filter(|&&value| value + 2 >= 13).count() as i64;
    let store = Store::open(folder.path(), |_| ());
    let kept: Vec<_> =
        store.history().iter().map(|record| (record.target, record.passed)).collect();
    assert_eq!(kept, [&again, &thrown].map(|seen| (Some(13), Some(passed(seen)))));
}

#[test]
fn the_badges_of_a_large_percentile_pool_add_up() {
    let [between_batches] = play_with(&["20d%+5d6", "--quick"], None, "A ~35 ?");
    assert_eq!(between_batches.badges, ["d6 ?", "d% ?"]);
    let [seen] = play_with(&["20d%+5d6", "--quick"], Some("100"), "A . ?");
    assert_eq!(seen.badges, ["d6 30", "d% 2000"]);
    assert_eq!(seen.total, Some(2030));
}

#[test]
fn the_pages_reach_every_setting_and_each_lower_one_restores_its_defaults() {
    let (mut app, mut reached) = (app(TWELVE, Config::default()), BTreeSet::new());
    let differing = |a: Settings, b: Settings| {
        SETTINGS.iter().filter(move |it| it.value(&a) != it.value(&b)).map(|it| it.key)
    };
    // Steps each row, down to the first that is no setting.
    let mut step_rows = |app: &mut App| {
        let mut keys = Vec::new();
        while hands::seen(app).hint("←→").is_some() {
            let before = *app.settings();
            tap(app, "RIGHT DOWN");
            let changed = Vec::from_iter(differing(before, *app.settings()));
            let look = app.settings().look;
            assert_eq!((changed.len(), app.view().0.look), (1, look), "after {keys:?}");
            keys.extend(changed);
        }
        reached.extend(keys.clone());
        keys
    };
    tap(&mut app, &format!("A A {SETTINGS_PAGE}"));
    step_rows(&mut app);
    for (shows_dice, onwards) in [(true, "B DOWN"), (true, "B DOWN"), (false, "DOWN A")] {
        tap(&mut app, "A");
        let keys = step_rows(&mut app);
        for die in app.state().dice.into_iter().filter(|_| shows_dice) {
            let [x0, y0, x1, y1] = die.bounds;
            assert!(y0 >= 0 && !app.view().1.covered.touches(Rect::new(x0, y0, x1, y1 - 8)));
        }
        let changed = *app.settings();
        tap(&mut app, "A DOWN A");
        assert_eq!(*app.settings(), changed, "the question was declined");
        tap(&mut app, &format!("A A {onwards}"));
        assert!(differing(*app.settings(), Settings::default()).all(|key| !keys.contains(&key)));
        assert!(differing(*app.settings(), changed).all(|key| keys.contains(&key)));
    }
    assert_eq!(reached, SETTINGS.iter().map(|it| it.key).collect());
    assert_eq!(events(&mut app).pop(), Some(Event::Benchmark));
}

#[test]
fn the_manual_lists_every_button() {
    const MARK: &str = "## Every button\n";
    let path = project("docs/buttons.md");
    let page = fs::read_to_string(&path).unwrap();
    let expected = format!("{}{MARK}{}", page.split_once(MARK).expect(MARK).0, manual());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &expected).unwrap();
    }
    let is_current = fs::read_to_string(path).unwrap() == expected;
    assert!(is_current, "out of date; run UPDATE_DOCS=1 cargo test the_manual_lists");
}
