//! Files that are not UTF-8: a guess is always named, and the original is never lost.

use std::fs;
use std::path::Path;

use crate::support::command::{Card, PALADIN_FILE};
use crate::support::files::UNMARKED_UTF16;
use crate::support::player::{SAVE, SHEETS};

/// Michał in Windows-1250, Ayşe in 1254, and Zoë in UTF-8 with a stray byte.
const NAMES: [&[u8]; 3] = [b"Micha\xb3", b"Ay\xfee", b"Zo\xc3\xab\x92s"];
const CHARACTER: &str = "version = 1\nname = 'NAME'\n[[rolls]]\nname = 'a'\nroll = 'd6'\n";

fn naming(template: &str, name: &[u8]) -> Vec<u8> {
    template.split("NAME").map(str::as_bytes).collect::<Vec<_>>().join(name)
}

fn names_a_guess(told: &str, file: &str) -> bool {
    let guess =
        told.split_once(&format!("{file} was read as ")).and_then(|it| it.1.split(',').next());
    guess.is_some_and(|guess| encoding_rs::Encoding::for_label(guess.as_bytes()).is_some())
        && told.contains("save it as UTF-8")
}

#[test]
fn a_guess_is_named_on_the_screen_and_on_stderr() {
    for name in NAMES {
        for (file, template, game) in [
            ("rolls.txt", "NAME = d6\n", &[][..]),
            ("settings.toml", "# NAME\n", &[]),
            (PALADIN_FILE, CHARACTER, &[]),
            ("games/own.toml", CHARACTER, &["--game", "own"]),
        ] {
            let mut card = Card::with(file, naming(template, name));
            if file == PALADIN_FILE {
                card = card.playing("zoe.toml");
            }
            card.write("script", "wait 2\nstate\n");
            let answer = card.run("", &[&["replay", "script", "--size", "320x240"], game].concat());
            assert!(names_a_guess(answer.json()["notice"].as_str().unwrap(), file), "{file}");
            assert!(names_a_guess(&answer.errors, file), "{}", answer.errors);
            assert_eq!(answer.errors.lines().count(), 1, "{}", answer.errors);
        }
        let card = Card::with("games/own.toml", naming(CHARACTER, name));
        assert!(names_a_guess(&card.run("", &["games"]).errors, "games/own.toml"));
        card.write("script", naming("# NAME\n", name));
        assert!(names_a_guess(&card.run("", &["replay", "script"]).errors, "script"));
    }
}

#[test]
fn a_guess_is_written_back_only_beside_the_original() {
    for name in NAMES {
        let (rolls, character) = (naming("NAME = d6\n", name), naming(CHARACTER, name));
        let card = Card::with("rolls.txt", &rolls);
        card.write(PALADIN_FILE, &character);
        let [] = card.play("", &format!("{SAVE} {SHEETS} DOWN X DOWN*3 Y A"));
        let kept = |file| fs::read(Path::new(card.path()).join(format!("{file}.kept-1"))).unwrap();
        assert_eq!([kept("rolls.txt"), kept(PALADIN_FILE)], [rolls, character]);
    }
}

#[test]
fn utf16_without_a_mark_is_named_and_left_as_it_is() {
    for save in UNMARKED_UTF16 {
        let card = Card::new().playing("zoe.toml");
        let files = ["games/own.toml", PALADIN_FILE, "unmarked"];
        files.iter().for_each(|file| card.write(file, save(CHARACTER)));
        card.write("script", "wait 1\nstate\n");
        let played = card.run("", &["replay", "script", "--size", "320x240"]);
        for told in [
            played.json()["notice"].as_str().unwrap(),
            &card.run("", &["games"]).errors,
            &card.run("", &["replay", "unmarked"]).errors,
        ] {
            assert!(told.contains("UTF-16 without a byte-order mark. Save it as UTF-8"), "{told}");
        }
        for file in files {
            assert_eq!(fs::read(Path::new(card.path()).join(file)).unwrap(), save(CHARACTER));
        }
    }
}
