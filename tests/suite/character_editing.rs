//! Making and changing characters and saved rolls on the buttons alone.

use std::path::Path;

use crate::support::command::{Card, PALADIN, PALADIN_FILE, paladin};
use crate::support::player::{EDIT, EDIT_SAVED, SHEETS, dice_keys, name_keys, presses};

#[test]
fn a_character_is_built_from_nothing() {
    let [name, axe, bless, hit] = ["Mira", "Axe", "Bless", "Hit"].map(name_keys);
    let [attack, d4, damage] = ["d20 + 7", "d4", "d12 + 4"].map(dice_keys);
    let phrase = format!(
        "{SHEETS} DOWN A A {name} A {attack} {axe} UP A {bless} {d4} B A {damage} {hit} START"
    );
    println!("{} presses", presses(&phrase));
    assert!(presses(&phrase) <= 130, "{}", presses(&phrase));
    let card = Card::new();
    let [built] = card.play("", &format!("{phrase} ?"));
    assert_eq!((&*built.screen, &*built.sheet.name), ("play", "Mira"));
    let file = card.read("characters/mira.toml");
    let expected = r#"version = 2
name = "Mira"

[[rolls]]
name = "Axe"
roll = "d20+7"
add_ons = ["Bless"]

[[rolls]]
name = "Hit"
roll = "d12+4"

[add_ons]
Bless = "d4"
"#;
    assert_eq!(file.split_once('\n').unwrap().1, expected);
    let [attack] = card.play("", "L1 UP X . ?");
    assert_eq!(attack.roll, "(2d20kh1+7)[Axe]+1d4[Bless]");
}

#[test]
fn a_character_from_a_game_keeps_its_verdicts_and_gains_rolls_from_it() {
    let card = Card::new();
    let [name, skill] = ["Ada", "Spot hidden"].map(name_keys);
    let phrase = format!(
        "{SHEETS} DOWN*4 X {name} B {EDIT} DOWN A DOWN A {skill} DOWN*4 RIGHT*5 START A . ?"
    );
    let [thrown] = card.play("11", &phrase);
    assert_eq!(thrown.sheet.roll.as_deref(), Some("Spot hidden"));
    assert_eq!(
        [&thrown.sheet.slots[0], &thrown.verdict.clone().unwrap()],
        ["Skill 55", "Extreme success"]
    );
    let [] = card.play("", &format!("{SHEETS} DOWN*5 X {name}"));
    assert!(card.read("characters/ada-2.toml").contains("name = \"Ada\""));
}

#[test]
fn rolls_are_renamed_changed_moved_copied_and_deleted_and_each_is_undone() {
    let (card, [ice, jab]) = (paladin(), ["Ice", "Jab"].map(name_keys));
    let dice = dice_keys("6 d8");
    let edits =
        format!("{EDIT} R1 DOWN A A {ice} DOWN A X {dice} R1 A {jab} UP*3 LEFT*3 B DOWN*3 Y A");
    let [edited] = card.play("", &format!("{edits} ?"));
    assert_eq!(edited.sheet.rolls, ["Jab", "Épée", "Épée damage", "Ice", "Saves"]);
    assert_eq!(card.read(PALADIN_FILE).matches("roll = \"6d8\"").count(), 2);
    assert!(card.read(PALADIN_FILE).contains("# with the ring"));

    let card = paladin();
    let [undone, nothing] = card.play("", &format!("{edits} DOWN*3 A*5 ? A ?"));
    assert_eq!(undone.notice.unwrap(), "Undone: rename Fireball");
    assert_eq!(
        (&*nothing.notice.unwrap(), &*card.read(PALADIN_FILE)),
        ("There is nothing to undo", PALADIN)
    );
}

#[test]
fn an_add_on_that_is_on_stays_on_under_a_new_name_and_its_old_one() {
    let rename = format!("{EDIT} DOWN*3 A UP*3 X {} START", name_keys("Aid"));
    let [renamed] = paladin().play("", &format!("UP {rename} START ?"));
    let [undone] = paladin().play("", &format!("UP {rename} B UP A START ?"));
    assert!(renamed.roll.contains("1d4[Aid]"), "{renamed:?}");
    assert!(undone.roll.contains("1d4[Bless]"), "{undone:?}");
}

#[test]
fn a_keyboard_refuses_what_it_cannot_take_and_loses_nothing() {
    let card = paladin();
    let unfinished = dice_keys("d6 +");
    let [refused, blank, cancelled] =
        card.play("", &format!("{EDIT} A A {unfinished} ? B START START ? SELECT ?"));
    assert!(refused.screen == "type dice" && refused.notice.unwrap().contains("ends too soon"));
    assert_eq!((&*blank.screen, &*blank.notice.unwrap()), ("type name", "Type a name first"));
    assert_eq!((&*cancelled.screen, &*card.read(PALADIN_FILE)), ("edit sheet", PALADIN));
}

#[test]
fn a_name_takes_accents_and_capitals_and_is_edited_in_its_middle() {
    let card = paladin();
    let [renamed] =
        card.play("", &format!("{EDIT} DOWN A L1*4 X A UP RIGHT A DOWN A R1 B START ?"));
    assert_eq!(renamed.sheet.name, "Zoë the Aâold");
}

#[test]
fn a_character_is_deleted_only_when_asked_twice_and_leaves_a_copy() {
    let card = paladin();
    let [kept, gone] = card.play("", &format!("{SHEETS} DOWN Y B ? Y A START ?"));
    assert_eq!((&*kept.sheet.name, &*gone.screen), ("Zoë the Bold", "table"));
    assert!(!Path::new(card.path()).join(PALADIN_FILE).exists());
    assert_eq!(card.read(&format!("{PALADIN_FILE}.deleted-1")), PALADIN);
}

#[test]
fn a_saved_roll_is_renamed_and_changed_in_its_place() {
    let card = Card::with("rolls.txt", "[Mine]\nRoll 1 = 1d20+7 # sword\nOther = d6\n");
    let (axe, eight) = (name_keys("Axe"), dice_keys("8"));
    let [thrown] = card.play("", &format!("{EDIT_SAVED} A A {axe} DOWN A B {eight} START A . ?"));
    assert_eq!(thrown.roll, "1d20+8");
    assert_eq!(card.read("rolls.txt"), "[Mine]\nAxe = 1d20+8 # sword\nOther = d6\n");
}

#[test]
fn the_menu_saves_the_roll_under_a_name() {
    let card = Card::new();
    let [] = card.play("", &format!("RIGHT UP {EDIT} {}", name_keys("Sneak")));
    assert!(card.read("rolls.txt").contains("Sneak = 1d20+1"));
}
