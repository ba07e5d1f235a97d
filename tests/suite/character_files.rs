//! Characters as they are written on a PC.

use crate::support::command::{Card, PALADIN, PALADIN_FILE};

fn card(bytes: impl AsRef<[u8]>) -> Card {
    Card::with(PALADIN_FILE, bytes).playing("zoe.toml")
}

#[test]
fn a_file_reads_the_same_however_it_was_saved_and_keeps_its_line_ends() {
    let [clean] = card(PALADIN).play("", "?");
    let windows = PALADIN.replace('\n', "\r\n");
    let utf16 = format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let western = windows.chars().map(|it| it as u8).collect();
    let decomposed = windows.replace('É', "E\u{301}");
    for bytes in [format!("\u{feff}{windows}").into_bytes(), utf16, western, decomposed.into()] {
        let card = card(bytes);
        let [seen] = card.play("", "? RIGHT UP");
        assert_eq!(seen.sheet, clean.sheet);
        assert_eq!(card.read(PALADIN_FILE), windows.replace("bonus = 7", "bonus = 8"));
    }
}

#[test]
fn a_bad_file_is_named_with_its_line_and_left_alone() {
    let many = "[[rolls]]\nname = 'a'\nroll = 'd6'\n".repeat(101);
    for (old, new, cause) in [
        ("8d6", "8d0", "line 22: "),
        ("\"Attack\"", "\"Atack\"", "line 11: Dungeons & Dragons has no roll \"Atack\""),
        ("bonus = 7", "bonus = 700", "line 11: bonus cannot be 700"),
        ("[\"Smite\"]", "[\"Smight\"]", "line 18: \"Smight\" is not under [add_ons]"),
        ("\"dnd\"", "\"d&d\"", "line 3: there is no game"),
        ("\"Fireball\"", "“Fireball”", "line 21: the line has curly quotes"),
        ("roll = \"8d6\"", "", "line 21: a roll needs either"),
        ("version = 1", "version = 3", "update the app"),
        ("[add_ons]", &format!("{many}[add_ons]"), "at most 100 rolls"),
        ("# with", &"#".repeat(70_000), "over 64 KB"),
    ] {
        let text = PALADIN.replace(old, new);
        let card = card(&text);
        let [started, chosen] = card.play("", "? START A DOWN A ?");
        let notice = started.notice.unwrap();
        assert!(notice.contains(PALADIN_FILE) && notice.contains(cause), "{notice}");
        assert_eq!(
            (&*started.screen, &*chosen.screen, card.read(PALADIN_FILE)),
            ("table", "games", text)
        );
    }
}

#[test]
fn the_manuals_example_plays() {
    let manual = include_str!("../../docs/characters.md");
    let example = manual.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    let [thrown] = card(example).play("20", "A . ?");
    assert_eq!(thrown.verdict.unwrap(), "Critical hit");
}
