//! Whatever is in the folders of games and characters is played, or named with the reason why not.

use std::fs;
use std::path::Path;

use crate::support::command::{Card, PALADIN, PALADIN_FILE};
use crate::support::hands::{overlay, tap};
use crate::support::player::SHEETS;

fn game(sides: u32) -> String {
    format!("version = 1\n[[rolls]]\nname = 'a'\nroll = 'd{sides}'\n")
}

#[test]
fn a_file_that_is_not_read_is_named() {
    for file in ["games/dragon.txt", "characters/z.txt", "games/.x.toml", "games/x.toml.bak"] {
        let card = Card::with(file, game(6));
        let [started] = card.play("", "~1 ?");
        for told in [started.notice.unwrap(), card.run("", &["games"]).errors] {
            assert!(told.contains(&format!("{file} is not read")), "{told}");
        }
    }
    let card = Card::with("games/dragon.txt", game(6));
    assert!(card.run("", &["roll", "--game", "dragon"]).errors.contains("must end in .toml"));
}

#[test]
fn the_list_of_games_names_every_one_however_many() {
    let card = Card::new();
    (0..9).for_each(|number| card.write(&format!("games/{number}.txt"), ""));
    fs::create_dir(Path::new(card.path()).join("games/homebrew")).unwrap();
    let rows = card.play::<11>("", &format!("{SHEETS} {}", "UP ? ".repeat(11)));
    assert_eq!(rows.iter().position(|row| row.hint("A").is_some()), Some(10), "the last game");
    let errors = card.run("", &["games"]).errors;
    assert_eq!(errors.lines().count(), 10);
    assert!(errors.contains("games/homebrew is not read: it is a folder"), "{errors}");

    // Only the cause below the list tells a folder from a file of its name.
    let [folder, file] = [true, false].map(|is_folder| {
        let card = Card::new();
        let path = Path::new(card.path()).join("games/homebrew");
        if is_folder { fs::create_dir(path) } else { fs::write(path, "") }.unwrap();
        let mut app = card.app();
        tap(&mut app, &format!("~700 {SHEETS} UP"));
        assert_eq!(app.state().notice, None);
        overlay(&mut app)
    });
    assert!(folder != file);
}

#[test]
fn our_own_copies_and_the_systems_litter_are_not_named() {
    let card = Card::new();
    let files = "._a.toml .DS_Store Thumbs.db a.toml.journal a.toml.kept-12 a.toml.deleted-1";
    for file in files.split(' ') {
        ["games", "characters"].iter().for_each(|it| card.write(&format!("{it}/{file}"), "x"));
    }
    let [started] = card.play("", "~1 ?");
    assert_eq!((started.notice, &*card.run("", &["games"]).errors), (None, ""));
}

#[test]
fn games_with_one_id_are_named_and_each_can_be_played() {
    for [first, second, name] in
        [["dragon", "dragon.toml.txt", "dragon.toml.txt"], ["far", "får.toml", "får"]]
    {
        let card = Card::with(&format!("games/{first}.toml"), game(4));
        card.write(&format!("games/{second}"), game(8));
        let rolls =
            [first, name].map(|id| card.roll("", &["--game", id])["dice"][0]["kind"].clone());
        assert_eq!(rolls, ["d4", "d8"]);
        let (listed, [started]) = (card.run("", &["games"]), card.play("", "~1 ?"));
        assert!(listed.out.lines().any(|line| line.starts_with(second)), "{}", listed.out);
        for told in [listed.errors, started.notice.unwrap()] {
            assert!(told.contains(&format!("{first}.toml and {second} have one ID")), "{told}");
        }
    }
}

/// One of format 1, whose checksum is FNV-1a.
fn journal(contents: &str) -> String {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let checksum = contents.bytes().fold(0xcbf2_9ce4_8422_2325, mix);
    format!("glass-dice journal 1 {checksum:016x}\n{contents}")
}

#[test]
fn every_journal_is_applied_at_the_start() {
    let card = Card::new();
    let files = [
        (PALADIN_FILE, PALADIN),
        ("characters/new.toml", "version = 1\n"),
        ("play.json", r#"{"v":1,"is_open":false,"sheets":[]}"#),
        ("turn.json", "\n"),
    ];
    files.iter().for_each(|(file, text)| card.write(&format!("{file}.journal"), journal(text)));
    [PALADIN_FILE, "play.json"].iter().for_each(|file| card.write(file, ""));
    let [started] = card.play("", "~1 ?");
    assert_eq!(started.notice, None);
    for (file, text) in files {
        assert_eq!(card.read(file), text);
        assert!(!Path::new(card.path()).join(format!("{file}.journal")).exists());
    }
}
