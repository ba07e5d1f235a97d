//! `settings.toml` as TOML: its values, its tables, and slips among them.

use std::fs;

use glass_dice::settings::Settings;
use glass_dice::store::Store;

use crate::support::files::{folder_with, notices};

fn with(assignments: &[&str]) -> Settings {
    let mut settings = Settings::default();
    assignments.iter().for_each(|assignment| settings.assign(assignment).unwrap());
    settings
}

fn read(file: &str) -> (Settings, Vec<String>) {
    let mut store = Store::read_only(folder_with("settings.toml", file).path(), |_| ());
    (*store.settings(), notices(&mut store))
}

/// The file after the player has made a change on the panel.
fn changed(file: &str, assignment: &str) -> String {
    let folder = folder_with("settings.toml", file);
    let mut store = Store::open(folder.path(), |_| ());
    let mut settings = *store.settings();
    settings.assign(assignment).unwrap();
    store.set_settings(settings);
    drop(store);
    let file = fs::read_to_string(folder.path().join("settings.toml")).unwrap();
    assert_eq!(read(&file).0, settings, "{file}");
    file
}

#[test]
fn every_way_that_toml_writes_a_value_is_read_and_can_be_changed() {
    let minutes = ["1_0", "0xA", "0o12", "0b1010", "+10", "1_0.0", "1e1"];
    let sets = ["'metal'", "'''metal'''", r#""""metal""""#, r#""\u006detal""#, "'''\nmetal'''"];
    let cases = [
        ("idle_sleep", &minutes[..], ["10", "20", "20"]),
        (r#""s\u0065t""#, &sets[..], ["metal", "resin", "\"resin\""]),
    ];
    for (key, values, [old, new, literal]) in cases {
        let assignment = |value| format!("{}={value}", key.replace(r"\u0065", "e"));
        for value in values {
            let file = |value| format!("{key} = {value} # \"a\" = b\r\nfog = 0\r\n");
            assert!(file(*value).parse::<toml::Table>().is_ok(), "{value}");
            assert_eq!(read(&file(value)), (with(&[&assignment(old), "fog=0"]), vec![]), "{value}");
            assert_eq!(changed(&file(value), &assignment(new)), file(literal));
        }
    }
}

#[test]
fn a_key_under_an_unknown_table_is_named_and_not_applied() {
    let file = "fog = 0\n[mine]\nior = 2\n[Glass]\ntint = 2\n[[list]]\nquick = true\n";
    let (settings, told) = read(file);
    assert_eq!((settings, told.len()), (with(&["fog=0", "tint=2"]), 2));
    assert!(told[0].starts_with("settings.toml line 3: ior") && told[0].contains("[mine]"));
    assert_eq!(changed(file, "ior=1.8"), file.replace("[mine]", "ior = 1.8\n[mine]"));
    assert_eq!(changed(file, "tint=0.5"), file.replace("tint = 2", "tint = 0.5"));
}

#[test]
fn one_bad_statement_costs_one_setting() {
    let slips = [
        "ior = \"1.8",
        "ior = '''1.8",
        "ior = [1.8",
        "ior = 1979-05-27",
        "ior = \"1.8 # dense\"",
        "ior.x = 2",
        "ior = {x = 2}",
        "ior = [\n  1.8,\n]",
        "notes = '''\nior = 2\n[table]\n'''",
    ];
    for slip in slips {
        let file = format!("fog = 0\n{slip}\nquick = true\n");
        let (settings, told) = read(&file);
        assert_eq!(settings, with(&["fog=0", "quick=on"]), "{slip}");
        assert!(told.len() == 1 && told[0].starts_with("settings.toml line 2: "), "{told:?}");
        let after = changed(&file, "ior=1.2");
        assert!(slip.lines().all(|line| after.contains(line)), "{after}");
    }
}
