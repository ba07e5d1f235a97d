//! The table of settings: its rows, its refusals, and the manual page that is made from it.

use std::collections::HashSet;
use std::{fs, mem};

use glass_dice::settings::{Range, SETTINGS, Setting, Settings};
use glass_dice::store::Store;

use crate::support::player::{SETTINGS_PAGE, play_with};

#[test]
fn each_row_reaches_both_its_ends_and_changes_nothing_else() {
    let defaults = Settings::default();
    for setting in SETTINGS {
        let (min, max, _) = setting.range.limits();
        assert!((min..=max).contains(&setting.value(&defaults)), "{}", setting.key);
        for end in [min, max] {
            let (mut set, mut typed) = (defaults, defaults);
            setting.set_value(&mut set, end);
            assert_eq!(setting.value(&set), end, "{}", setting.key);
            typed.assign(&format!("{}={}", setting.key, setting.text(&set))).unwrap();
            assert_eq!(typed, set);
            let mut others = SETTINGS.iter().filter(|other| other.key != setting.key);
            assert!(others.all(|other| other.value(&set) == other.value(&defaults)));
        }
    }
    assert_eq!(SETTINGS.iter().map(|it| it.key).collect::<HashSet<_>>().len(), SETTINGS.len());
}

#[test]
fn steps_stop_at_a_numbers_ends_and_go_round_a_choice() {
    let mut settings = Settings::default();
    let mut after = |key, presses: i32| {
        let setting = Setting::named(key).unwrap();
        (0..presses.abs()).for_each(|_| setting.step(&mut settings, presses.signum()));
        setting.text(&settings)
    };
    assert_eq!([after("ior", 3), after("ior", 99), after("ior", -18)], ["1.65", "2.4", "1.5"]);
    assert_eq!([after("fog", -99), after("set", -1), after("sound", 1)], ["0", "metal", "off"]);
}

#[test]
fn a_value_out_of_range_or_an_unknown_key_is_refused_with_the_valid_ones() {
    let mut settings = Settings::default();
    for setting in SETTINGS {
        let (min, max, _) = setting.range.limits();
        let outside = [(min - 0.01).to_string(), (max + 1.0).to_string()];
        for value in outside.iter().map(String::as_str).chain(["", "NaN", "inf", "glassy"]) {
            let error = settings.assign(&format!("{}={value}", setting.key)).unwrap_err();
            assert!(error.to_string().contains(&setting.range.describe()), "{error}");
        }
    }
    let unknown = settings.assign("shine=1").unwrap_err().to_string();
    assert!(SETTINGS.iter().all(|setting| unknown.contains(setting.key)));
    assert!(settings.assign("ior").unwrap_err().to_string().contains("KEY=VALUE"));
    assert!(settings.assign("idle_sleep=1.5").is_err());
    assert_eq!(settings, Settings::default());
    assert_eq!(Range::Choice(&["a", "b", "c"]).describe(), "a, b or c");
}

#[test]
fn every_setting_survives_a_restart_in_a_valid_toml_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut settings = Settings::default();
    SETTINGS.iter().for_each(|setting| setting.step(&mut settings, -1));
    Store::open(folder.path(), |_| ()).set_settings(settings);
    assert_eq!(Store::open(folder.path(), |_| ()).settings(), &settings);
    let file = fs::read_to_string(folder.path().join("settings.toml")).unwrap();
    assert_eq!(file.parse::<toml::Table>().unwrap().len(), SETTINGS.len());
}

#[test]
fn a_value_set_for_one_run_is_not_stored() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(folder.path(), |_| ());
    store.override_settings(&["ior=2".into()]).unwrap();
    assert_eq!(store.settings().look.ior, 2.0);
    store.set_settings(Settings { quick: true, ..*store.settings() });
    drop(store);
    let expected = Settings { quick: true, ..Settings::default() };
    assert_eq!(Store::open(folder.path(), |_| ()).settings(), &expected);
}

#[test]
fn the_page_stores_nothing_that_was_given_for_one_run() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.toml"), "ior = 1.8\nfog = 0\n").unwrap();
    let stored = || *Store::read_only(folder.path(), |_| ()).settings();
    let before = stored();
    let arguments = ["--set", "ior=2", "--quick", "--data-dir", folder.path().to_str().unwrap()];
    let at_ior = |phrase| play_with(&arguments, None, &format!("{SETTINGS_PAGE} UP*2 A {phrase}"));
    let [] = at_ior("UP A DOWN A");
    assert_eq!(stored(), before);
    let [] = at_ior("RIGHT LEFT");
    assert_eq!(stored(), before);
    let [] = at_ior("RIGHT");
    assert_eq!((stored().look.ior, stored().quick), (2.05, false), "that is the player's choice");
    let [] = at_ior("UP A A");
    assert_eq!(stored(), Settings::default());
}

#[test]
fn the_manual_lists_the_table() {
    const MARK: &str =
        "<!-- The rest is generated: UPDATE_DOCS=1 cargo test the_manual_lists -->\n";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/dev/settings.md");
    let page = fs::read_to_string(path).unwrap();
    let mut expected = format!("{}{MARK}", page.split_once(MARK).unwrap().0);
    for group in SETTINGS.chunk_by(|a, b| a.group == b.group) {
        expected += &format!("\n## {}\n\n", group[0].group);
        expected += "| Key | On the panel | Default | Values | Meaning |\n|---|---|---|---|---|\n";
        let mut above = String::new();
        for setting @ Setting { key, label, help, range, .. } in group {
            let (default, values) = (setting.text(&Settings::default()), range.describe());
            let list_repeats =
                mem::replace(&mut above, values.clone()) == values && values.contains(',');
            let values =
                if list_repeats { "as above" } else { values.trim_start_matches("a number from ") };
            expected += &format!("| `{key}` | {label} | {default} | {values} | {help} |\n");
        }
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, &expected).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == expected, "out of date; see {MARK}");
}

#[test]
fn every_heading_of_the_release_still_counts() {
    for heading in ["Dice", "Glass", "Material", "Light", "Layers", "Device"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("settings.toml"), format!("[{heading}]\nquick = true"))
            .unwrap();
        assert!(Store::read_only(folder.path(), |_| ()).settings().quick, "{heading}");
    }
}
