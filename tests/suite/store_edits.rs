//! `rolls.txt` and `settings.toml` as people really save them, and what the app's saves keep.

use std::fs;
use std::iter;

use glass_dice::notation::parse;
use glass_dice::settings::Settings;
use glass_dice::store::{LookupError, Store};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::command::COMMON_ROLLS;
use crate::support::files::{EDITORS, folder_with, listing, notices, saved_rolls};

const ROLLS: &str = "# Mes jets\n[Épées]\nRapière = 1d8+3 # finesse\nRogue's luck = d20-1\n\n\
                     [Fate]\nFight = 4dF+2\n";
const SETTINGS: &str = "# Réglages\nior = 1.8  # dense\nset = \"metal\"\nquick = true\n";

/// The same file from every editor, and as various people would type it.
fn variants(clean: &str) -> Vec<Vec<u8>> {
    let typed = [
        clean.trim_end().into(),
        clean.replace('\n', " \t\n\n  "),
        clean.replace(" = ", "="),
        clean.replace(' ', "\u{a0}"),
        clean.replace('\'', "’").replace("\"metal\"", "“metal”").replace("-1", " – 1"),
        clean.replace('É', "E\u{301}").replace('è', "e\u{300}"),
        clean.replace("1d8", "1D8").replace("ior", "IOR").replace("metal", "Metal"),
        clean.replace("true", "Yes").replace("1.8", "1,8").replace("4dF+2", "“4df + 2”"),
    ];
    EDITORS.iter().map(|save| save(clean)).chain(typed.map(String::into_bytes)).collect()
}

fn is_a_code_page(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_err() && !bytes.contains(&0)
}

#[test]
fn saved_rolls_read_the_same_from_any_editor() {
    for bytes in variants(ROLLS) {
        let mut store = Store::read_only(folder_with("rolls.txt", &bytes).path(), |_| ());
        let expected =
            ["Épées/Rapière = 1d8+3", "Épées/Rogue's luck = d20-1", "Fate/Fight = 4dF+2"];
        assert_eq!(listing(&store), expected, "{}", bytes.escape_ascii());
        assert_eq!(notices(&mut store).len(), usize::from(is_a_code_page(&bytes)));
    }
}

#[test]
fn settings_read_the_same_from_any_editor() {
    let mut expected = Settings::default();
    ["ior=1.8", "set=metal", "quick=on"].iter().for_each(|it| expected.assign(it).unwrap());
    for bytes in variants(SETTINGS) {
        let mut store = Store::read_only(folder_with("settings.toml", &bytes).path(), |_| ());
        assert_eq!(store.settings(), &expected, "{}", bytes.escape_ascii());
        assert_eq!(notices(&mut store).len(), usize::from(is_a_code_page(&bytes)));
    }
}

#[test]
fn saving_keeps_comments_order_and_line_ends_and_writes_utf8() {
    for save in EDITORS {
        let folder = folder_with("rolls.txt", save(ROLLS));
        fs::write(folder.path().join("settings.toml"), save(SETTINGS)).unwrap();
        let mut store = Store::open(folder.path(), |_| ());
        assert_eq!(store.save_roll("epees", "Dague", &parse("d4").unwrap()), 2);
        store.save_roll("Farkle", "6d6", &parse("6d6").unwrap());
        store.delete_roll(0).unwrap();
        let mut settings = *store.settings();
        ["ior=2", "fog=0"].iter().for_each(|it| settings.assign(it).unwrap());
        store.set_settings(settings);
        store.flush();

        let rolls = "# Mes jets\n[Épées]\n# finesse\nRogue's luck = d20-1\nDague = d4\n\n\
                     [Fate]\nFight = 4dF+2\n\n[Farkle]\n6d6 = 6d6\n";
        let file = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        let saved_end = save("\n");
        let end: String =
            ['\r', '\n'].into_iter().filter(|&c| saved_end.contains(&(c as u8))).collect();
        assert_eq!(file("rolls.txt"), rolls.replace('\n', &end));
        let settings = SETTINGS.replace("1.8", "2") + "fog = 0\n";
        assert_eq!(file("settings.toml"), settings.replace('\n', &end));
        assert_eq!(saved_rolls(&Store::read_only(folder.path(), |_| ())), saved_rolls(&store));
    }
}

#[test]
fn a_file_whose_code_page_was_guessed_is_copied_once_before_it_becomes_utf8() {
    let original = b"\xcc\xe5\xf7 = d8\n";
    let folder = folder_with("rolls.txt", original);
    let file = |name| fs::read(folder.path().join(name)).ok();
    let mut store = Store::open(folder.path(), |_| ());
    store.flush();
    assert_eq!(file("rolls.txt").unwrap(), original, "opening converts nothing");
    for name in ["A", "B"] {
        store.save_roll("", name, &parse("d4").unwrap());
        store.flush();
    }
    assert_eq!(file("rolls.txt").unwrap(), "Меч = d8\nA = d4\nB = d4\n".as_bytes());
    assert_eq!(
        (file("rolls.txt.kept-1").unwrap(), file("rolls.txt.kept-2")),
        (original.into(), None)
    );
    let told = [
        "rolls.txt was read as windows-1251, a guess: check its letters, and save it as UTF-8",
        "rolls.txt is now UTF-8, read as windows-1251; the old one is kept as rolls.txt.kept-1",
    ];
    assert_eq!(notices(&mut store), told);
}

/// The lines, with numbered comments and blank lines strewn beside and between them.
fn annotated(lines: &[&str], random: &mut ChaCha8Rng) -> String {
    let mut file = String::new();
    for (n, line) in lines.iter().enumerate() {
        let beside = ["", " # <N>", "#<N> a = d6 # b"].choose(random).unwrap();
        let below =
            ["", "\n", "# <N> = d4\n", "\n  ; <N>\n \n", "// <N>\n"].choose(random).unwrap();
        file += &format!("{line}{beside}\n{below}").replace("<N>", &format!("<{n}>"));
    }
    file.replace('\n', ["\n", "\r\n"].choose(random).unwrap())
}

/// Each comment from its number on, and each blank line.
fn notes(file: &str) -> Vec<&str> {
    let note = |line| match str::find(line, '<') {
        Some(start) => Some(&line[start..]),
        None => Some("").filter(|_| line.trim().is_empty()),
    };
    file.lines().filter_map(note).collect()
}

#[test]
fn no_change_loses_a_comment_or_a_blank_line() {
    let rolls = ["A = d6", "[My rolls]", "Orc #2 = d20", "AC>=9 #1 = 3d6=6", "C = 2d0", "B = 'd8'"];
    let settings = ["ior = 1.8", "set = metal", "[Glass]", "tint = [", "2,", "]", "quick = 7"];
    for seed in 0..20 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let files = [("rolls.txt", &rolls[..]), ("settings.toml", &settings)]
            .map(|(name, lines)| (name, annotated(lines, random)));
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let mut store = Store::open(folder.path(), |_| ());
        store.save_roll("", "New", &parse("d4").unwrap());
        for _ in 0..3 {
            store.delete_roll(random.random_range(0..store.saved().len())).unwrap();
        }
        let mut changed = *store.settings();
        let changes = ["ior=2", "set=resin", "tint=0.5", "quick=on", "fog=0"];
        changes.iter().for_each(|it| changed.assign(it).unwrap());
        store.set_settings(changed);
        store.flush();
        for (name, before) in files {
            let after = fs::read_to_string(folder.path().join(name)).unwrap();
            assert_eq!(notes(&after), notes(&before), "{before}\nbecame\n{after}");
            assert!(!after.lines().any(|line| line.starts_with("#1")), "{after}");
        }
        let again = Store::read_only(folder.path(), |_| ());
        assert_eq!((saved_rolls(&again), again.settings()), (saved_rolls(&store), &changed));
    }
}

#[test]
fn a_bad_line_is_named_and_stays_and_the_rest_load() {
    let rolls = "A = d6\nB = 2d0\n[Open\nC = d8\n";
    let folder = folder_with("rolls.txt", rolls);
    fs::write(folder.path().join("settings.toml"), "fog = 0\n\nior = 9\n").unwrap();
    let mut store = Store::open(folder.path(), |_| ());
    assert_eq!(listing(&store), ["My rolls/A = d6", "My rolls/C = d8"]);
    assert_eq!((store.settings().look.fog, store.settings().look.ior), (0.0, 1.5));
    let told = notices(&mut store);
    let starts = ["settings.toml line 3: ior", "rolls.txt line 2: there is no", "rolls.txt line 3"];
    assert!(told.len() == 3 && iter::zip(&told, starts).all(|(a, b)| a.starts_with(b)), "{told:?}");

    store.save_roll("", "D", &parse("d4").unwrap());
    let mut settings = *store.settings();
    settings.look.ior = 2.0;
    store.set_settings(settings);
    store.flush();
    let file = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(file("rolls.txt"), format!("{rolls}D = d4\n"));
    assert_eq!(file("settings.toml"), "fog = 0\n\n# ior = 9\nior = 2\n");
}

#[test]
fn an_edit_made_while_the_app_runs_is_kept() {
    let folder = folder_with("rolls.txt", "A = d6\n");
    let mut store = Store::open(folder.path(), |_| ());
    store.flush();
    fs::write(folder.path().join("rolls.txt"), "New = d8\nA = d6\nB = d4\n").unwrap();
    store.delete_roll(0);
    store.flush();
    assert_eq!(fs::read_to_string(folder.path().join("rolls.txt")).unwrap(), "New = d8\nB = d4\n");
}

#[test]
fn names_may_hold_anything() {
    let file = "Goblin #2 = d20\nE=mc² = 3d6=6\n8d6>=5 = 8d6>=5\n[a] {b} %s = d4 # x = d6\n\
                火球 🔥\u{1b}[2J = 8d6\n";
    let store = Store::read_only(folder_with("rolls.txt", file).path(), |_| ());
    let rolls = saved_rolls(&store);
    let names: Vec<&str> = rolls.iter().map(|saved| saved.name.as_str()).collect();
    assert_eq!(names, ["Goblin #2", "E=mc²", "8d6>=5", "[a] {b} %s", "火球 🔥 [2J"]);

    let folder = folder_with("rolls.txt", "");
    let mut store = Store::open(folder.path(), |_| ());
    for name in names.into_iter().chain(["", "# a", "a\nb = d4", "a = d4 #", "[a] #", "\"'a'\""]) {
        store.save_roll(name, name, &parse("2d6=6").unwrap());
    }
    store.flush();
    assert_eq!(listing(&Store::read_only(folder.path(), |_| ())), listing(&store));
}

#[test]
fn a_roll_is_found_by_name_or_by_game_and_name() {
    let file = format!("{ROLLS}[Other]\nFight = d6\n");
    let store = Store::read_only(folder_with("rolls.txt", file).path(), |_| ());
    let found =
        |name| store.saved().find(name).map(|index| saved_rolls(&store)[index].roll.to_string());
    assert_eq!(found("RAPIERE"), Ok("1d8+3".into()));
    assert_eq!(found("rogue’s  luck"), Ok("d20-1".into()));
    assert_eq!(found("other/fight"), Ok("d6".into()));
    assert!(found("Fight").unwrap_err().to_string().contains("\"Fate/Fight\" (4dF+2)"));
    assert_eq!(found("Flight"), Err(LookupError::Unknown));
}

#[test]
fn a_new_folder_gets_a_file_of_comments_and_the_common_rolls_cover_every_game() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("new folder");
    drop(Store::open(&folder, |_| ()));
    let file = fs::read(folder.join("rolls.txt")).unwrap();
    let mut store = Store::read_only(folder_with("rolls.txt", file).path(), |_| ());
    assert_eq!((notices(&mut store), store.saved().len()), (vec![], 0));
    assert!(fs::read_to_string(folder.join("rolls.txt")).unwrap().starts_with('#'));
    let mut store = Store::read_only(folder_with("rolls.txt", COMMON_ROLLS).path(), |_| ());
    assert_eq!(notices(&mut store), [""; 0]);
    let games =
        "D&D Pathfinder Cthulhu Savage Shadowrun Darkness Blades Fate Yahtzee Farkle Warhammer";
    for game in games.split(' ') {
        assert!(saved_rolls(&store).iter().any(|saved| saved.game.contains(game)), "{game}");
    }
    for (index, saved) in saved_rolls(&store).iter().enumerate() {
        assert_eq!(store.saved().find(&saved.name), Ok(index));
    }
}
