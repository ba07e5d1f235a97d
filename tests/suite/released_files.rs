//! Files that a release wrote open whole, and stay whole when they are saved again.

use std::fs;

use glass_dice::dice::Kind;
use glass_dice::notation::parse;
use glass_dice::render::{Overlay, Renderer, Rooms};
use glass_dice::settings::{SETTINGS, Settings};
use glass_dice::store::{Record, Store};

use crate::support::command::Card;
use crate::support::files::{copy_of, folder_with, listing, notices, pool, project};
use crate::support::scenes::{HALF, Painter, still_life};

const RELEASE: &str = "tests/data/e970e1d";

fn released(path: &str) -> Vec<u8> {
    fs::read(project(&format!("{RELEASE}/{path}"))).unwrap()
}

/// Checks a copy of a released folder twice: as it was, and once the app has had it open.
fn check_before_and_after_a_run(name: &str, check: impl Fn(&Store)) {
    let folder = copy_of(&format!("{RELEASE}/{name}"));
    for _ in 0..2 {
        let mut store = Store::open(folder.path(), |_| ());
        check(&store);
        store.flush();
        assert_eq!(notices(&mut store), [""; 0]);
    }
}

/// A record on one line: `(1)` is a dropped die and `[1]` a held one.
fn summary(record: &Record) -> String {
    let dice = record.dice.iter().map(|die| match (die.kept, die.held) {
        (false, _) => format!(" ({})", die.value),
        (_, true) => format!(" [{}]", die.value),
        _ => format!(" {}", die.value),
    });
    let rigged = if record.rigged { " rigged" } else { "" };
    format!("{}:{} = {}{rigged}", record.roll, dice.collect::<String>(), record.total)
}

#[test]
fn a_history_with_amendments_and_holds() {
    check_before_and_after_a_run("played", |store| {
        let history = store.history();
        let expected = [
            "1d20+7: 2 = 9",
            "5d6: 5 1 2 5 4 = 17",
            "5d6: 6 [1] 3 2 [4] = 16",
            "d2+d3+d4+d8+d10+d12+d%+dF: 1 1 4 8 8 11 60 5 0 = 98",
            "4d6dl1: 6 6 6 (6) = 18 rigged",
            "3{1d20+2}: 17 1 15 = 39",
        ];
        assert_eq!(history.iter().rev().map(summary).collect::<Vec<_>>(), expected);
        let newest = history.get(0).unwrap();
        assert_eq!((newest.target, newest.passed), (Some(12), Some(2)));
        let kinds: Vec<_> = history.get(2).unwrap().dice.iter().map(|d| d.kind.name()).collect();
        assert_eq!(kinds.join(" "), "d2 d3 d4 d8 d10 d12 tens units dF");
        // Amended, held and rigged dice are not counted again.
        assert_eq!([Kind::D20, Kind::D6].map(|kind| history.faces(kind).total()), [4, 8]);
    });
}

#[test]
fn a_history_that_has_been_cut_back() {
    check_before_and_after_a_run("long", |store| {
        assert_eq!(store.history().len(), 1000);
        assert_eq!(store.history().faces(Kind::D4).total(), 1260);
    });
}

#[test]
fn the_pool_the_settings_and_the_starter_rolls() {
    let mut settings = Settings::default();
    for change in ["set=clear", "room=studio", "ior=1.55", "skybox=off", "volume=0.6"] {
        settings.assign(change).unwrap();
    }
    check_before_and_after_a_run("played", |store| {
        assert_eq!(store.stored_pool(), Some(&pool("3{1d20+2}", Some(12))));
        assert_eq!(store.settings(), &settings);
        let rolls = listing(store);
        assert_eq!((rolls.len(), &*rolls[rolls.len() - 1]), (42, "My rolls/Roll 1 = 5d6"));
    });
}

#[test]
fn every_setting_that_the_file_offers() {
    let file = String::from_utf8(released("played/settings.toml")).unwrap();
    let offered = file.lines().filter_map(|line| line.strip_prefix("# ")).skip(1);
    let offered: Vec<&str> = offered.collect();
    let mut store =
        Store::read_only(folder_with("settings.toml", offered.join("\n")).path(), |_| ());
    assert_eq!(notices(&mut store), [""; 0]);
    assert!(offered.len() == 46 && SETTINGS.len() >= offered.len());
}

#[test]
fn saved_rolls_in_each_encoding() {
    let encodings = "utf-8 utf-8-bom utf-16le utf-16le-bom utf-16be utf-16be-bom windows-1252";
    let expected = [
        "Épées/Rapière = 1d8+3",
        "Épées/Cœur d'acier = 2d6",
        "Über/Stoß = d20-1",
        "My rolls/Roll 1 = 8d6",
        "My rolls/Añadido = d4",
    ];
    for encoding in encodings.split(' ') {
        let folder = folder_with("rolls.txt", released(&format!("rolls/{encoding}.txt")));
        let mut store = Store::open(folder.path(), |_| ());
        assert_eq!(listing(&store), expected[..4], "{encoding}");
        let mut guesses = ["UTF-16LE", "UTF-16BE", "windows-1252"].into_iter();
        let guess = guesses.find(|guess| guess.eq_ignore_ascii_case(encoding));
        assert_eq!(notices(&mut store).len(), usize::from(guess.is_some()));
        store.save_roll("", "Añadido", &parse("d4").unwrap());
        store.flush();
        let told = Vec::from_iter(guess.map(|guess| {
            format!(
                "rolls.txt is now UTF-8, read as {guess}; the old one is kept as rolls.txt.kept-1"
            )
        }));
        assert_eq!(notices(&mut store), told, "{encoding}");
        assert_eq!(listing(&Store::read_only(folder.path(), |_| ())), expected, "{encoding}");
    }
}

#[test]
fn a_pending_journal() {
    check_before_and_after_a_run("cut", |store| {
        assert_eq!(listing(store), ["Mine/Old = d4", "My rolls/Roll 1 = 8d6+3"]);
    });
}

#[test]
fn a_baked_room() {
    let rooms = Rooms::load(&project(&format!("{RELEASE}/room"))).unwrap();
    let mut scene = still_life();
    scene.camera.pitch = 0.14;
    let picture = Painter(Renderer::new(HALF, rooms, 1), Overlay::new(HALF)).paint(&scene);
    let [blue, green, red, _] = picture.row(HALF.height / 4)[HALF.width / 2].to_le_bytes();
    assert!(green > red + 30 && green > blue + 30, "the wall is {red}, {green}, {blue}");
}

#[test]
fn the_last_result_comes_back_as_it_was_thrown_though_its_game_has_other_rules_now() {
    let card_of = |folder: &str, files: &[&str]| {
        let card = Card::new();
        for name in ["history.jsonl", "pool.json", "turn.json"].iter().chain(files) {
            card.write(
                name,
                fs::read(project(&format!("tests/data/728678f/{folder}/{name}"))).unwrap(),
            );
        }
        card
    };
    let critical = card_of("critical", &["play.json", "characters/ezren.toml"]);
    let [back, again] = critical.play("3", "? X . ?");
    assert_eq!((&*back.roll, back.total, back.notice), ("2d8+4", Some(12), None));
    assert_eq!(again.total, Some(14));
    let sanity = card_of("sanity", &[]);
    let [back, again] = sanity.play("77,4", "? A . ?");
    assert_eq!((back.headline.as_deref(), back.notice), (Some("Failure"), None));
    assert_eq!(again.verdict.unwrap(), "Failure: lose 4");
    assert_eq!(sanity.read("history.jsonl").lines().count(), 2);
}

#[test]
fn a_games_roll_among_the_plain_dice_opens_on_its_games_sheet() {
    let pool = fs::read_to_string(project("tests/data/728678f/sanity/pool.json")).unwrap();
    let card = Card::with("pool.json", pool.replace("50", "35"));
    for _ in 0..2 {
        let [open, thrown] = card.play("40,4", "? A . ?");
        assert_eq!((&*open.sheet.name, open.notice), ("Call of Cthulhu", None));
        assert_eq!([&open.sheet.roll.unwrap(), &open.sheet.slots[0]], ["Sanity", "Sanity 35"]);
        assert_eq!(thrown.verdict.unwrap(), "Failure: lose 4");
    }
    let [gone] = Card::with("pool.json", pool.replace("Sanity", "Nerve")).play("", "?");
    assert_eq!((&*gone.screen, &*gone.roll), ("table", "1d%"));
}
