//! An evening on the play screen, with the presses that each task may take.

use crate::support::command::{Card, PALADIN, PALADIN_FILE, paladin};
use crate::support::player::{HISTORY, PLAIN_DICE, SHEETS, Seen, presses};

fn character(rolls: &str) -> Card {
    Card::with("characters/c.toml", format!("version = 1\n{rolls}")).playing("c.toml")
}

/// The paladin, against armour class 15.
fn paladin_in_a_fight() -> Card {
    Card::with(PALADIN_FILE, PALADIN.replace("bonus = 7", "bonus = 7, ac = 15")).playing("zoe.toml")
}

/// Plays `before`, and then a task that may take so many presses.
fn task(card: &Card, rig: &str, before: &str, phrase: &str, most: usize) -> Seen {
    println!("{} presses of at most {most}: {phrase}", presses(phrase));
    assert!(presses(phrase) <= most);
    let [seen] = card.play(rig, &format!("{before} {phrase} . ?"));
    seen
}

#[test]
fn an_attack_with_bless_and_advantage_then_its_damage_with_smite() {
    let card = paladin_in_a_fight();
    let attack = task(&card, "3,15,2", "L1 A .", "R1 UP X", 4);
    assert_eq!(attack.roll, "(2d20kh1+7)[Attack]+1d4[Bless]");
    assert_eq!((attack.total, attack.verdict.as_deref()), (Some(24), Some("Hit")));
    let damage = task(&card, "5,6,7", "", "R1 UP A", 3);
    assert_eq!(damage.badges, ["slashing 9", "5", "radiant 13", "6", "7"]);
    assert_eq!(damage.working, "slashing 5 + 4 + radiant 6 + 7 = 22");
    assert_eq!(damage.total, Some(22));
    let critical = task(&card, "1", "", "X", 1);
    assert_eq!(critical.roll, "(2d8+4)[slashing]+4d8[radiant]");
}

#[test]
fn a_fireball_then_six_saves_with_full_and_half_damage() {
    let phrase = "R1 A . R1 UP*2 LEFT*2 UP*2 A";
    let [changed] = paladin().play("3", &format!("R1 {phrase} . ?"));
    assert_eq!(changed.verdict.unwrap(), "6 failed (full: 24)");
    let game = Card::new().playing("dnd");
    let saves = task(&game, "6,6,6,6,13,20,1,1", "", "R1*2 A . R1 LEFT*2 UP A", 8);
    assert_eq!(saves.roll, "6{1d20+2} vs 15");
    assert_eq!(saves.verdict.unwrap(), "2 saved (half: 19), 4 failed (full: 38)");
}

#[test]
fn a_cthulhu_skill_is_read_as_hard_or_extreme_and_pushed_once() {
    let card = character(
        "game = 'cthulhu'\nrolls = [{ name = 'Sanity', from = 'Sanity' }, \
         { name = 'Spot Hidden', from = 'Check', with = { skill = 55 } }]",
    );
    assert_eq!(task(&card, "27", "", "R1 A", 3).verdict.unwrap(), "Hard success");
    assert_eq!(task(&card, "11", "", "A", 3).verdict.unwrap(), "Extreme success");
    assert_eq!(task(&card, "11", "", "X", 1).roll, "1d%b1");
    let [] = card.play("80", "A .");
    let pushed = task(&card, "", "", "B A", 2);
    assert!(pushed.verdict.unwrap().ends_with(", pushed") && pushed.screen == "play");
    let [refused] = card.play("", "B ?");
    assert_eq!((&*refused.screen, refused.hint("B"), refused.throws), ("play", None, 2));
}

#[test]
fn forty_attacks_then_the_failed_saves_as_the_next_pool() {
    let card = Card::new().playing("warhammer");
    let attack = task(&card, "", "", "UP~145 RIGHT DOWN A", 8);
    assert_eq!(attack.roll, "40d6>=3");
    let hits = attack.total.unwrap();
    let [saves] = card.play("", "X L1*3 A . ?");
    assert_eq!(saves.roll, format!("{hits}d6>=3"));
    let failed = task(&card, "", "", "Y A", 2);
    assert_eq!(failed.roll, format!("{}{{1d3}}", hits - saves.total.unwrap()));
    let [back] = card.play("", "R1 ?");
    assert_eq!(back.sheet.slots, ["Dice 40", "Needs 3+"], "a roll's own number stays");
}

#[test]
fn hits_carry_on_in_a_players_own_notation_too() {
    let card = character(
        "rolls = [{ name = 'Hit', roll = '5d6>=3' }, { name = 'Wound', roll = '9d6>=4' }]",
    );
    let [wounds] = card.play("6,5,4,1,1", "A . X R1 UP A . ?");
    assert_eq!(wounds.roll, "4d6>=4");
    assert!(card.read("characters/c.toml").contains("9d6>=4"));
}

#[test]
fn an_attack_is_raised_for_good() {
    let card = paladin();
    task(&card, "1", "L1 A .", "R1 RIGHT UP", 6);
    let file = PALADIN.replace("bonus = 7", "bonus = 8");
    assert_eq!(card.read("characters/zoe.toml"), file);
    let [restarted] = card.play("", "A . ?");
    assert_eq!(restarted.roll, "1d20+8");
    let [] = card.play("", "R1 LEFT UP L1*2 UP RIGHT UP*3");
    assert!(card.read("characters/zoe.toml").contains("(1d8+5)[slashing]"));
    assert!(card.read("characters/zoe.toml").contains("roll = \"1d20+3 vs 15\""));
}

#[test]
fn the_next_players_yahtzee_turn_has_no_holds() {
    let card = Card::new().playing("yahtzee");
    let [second] = card.play("", "A . UP RIGHT UP A . ?");
    assert_eq!((second.throws, second.values(|die| die.held).len()), (2, 2));
    let next = task(&card, "", "", "X", 1);
    assert_eq!((next.throws, next.values(|die| die.held).len()), (1, 0));
    let [last, afresh] = card.play("", "UP A . A . ? A . ?");
    assert_eq!(last.flags, ["Turn over"]);
    assert_eq!((last.throws, &*last.screen, afresh.throws), (3, "play", 1));
}

#[test]
fn a_push_throws_again_only_what_its_game_allows() {
    let card = Card::new().playing("vampire");
    let [] = card.play("5,4,3,2,1", "A .");
    let [pushed] = card.play("", "B A . ?");
    let record: serde_json::Value =
        card.read("history.jsonl").lines().last().unwrap().parse().unwrap();
    let held = record["dice"].as_array().unwrap().iter().filter(|die| die["held"] == true);
    assert_eq!(
        (Vec::from_iter(held.map(|die| &die["value"])), pushed.throws),
        (vec![&5.into(), &1.into()], 2)
    );
}

#[test]
fn a_game_with_its_own_advantage_uses_that() {
    let [better, plain] = Card::new().playing("daggerheart").play("", "X . ? A . ?");
    assert!(better.roll.contains("+1d6[advantage]") && !plain.roll.contains("d6"));
}

#[test]
fn a_game_remembers_everything_while_another_sheet_is_open() {
    let (card, dnd) = (Card::new(), format!("{SHEETS} DOWN*7 A"));
    let phrase = format!("{dnd} UP RIGHT*2 UP DOWN*10 R1 UP R1*3 ? {PLAIN_DICE} ?");
    let [set, table] = card.play("", &phrase);
    assert_eq!((set.sheet.roll.as_deref(), &*table.screen), (Some("Check"), "table"));
    let [table, again] = card.play("", &format!("? {dnd} ?"));
    assert_eq!((&*table.screen, again.sheet), ("table", set.sheet));
    let [restarted] = card.play("", "L1*4 ?");
    assert_eq!(restarted.sheet.slots, ["Bless on", "Bonus +5", "Armour class 5", "Critical on 20"]);
}

#[test]
fn setting_up_the_next_roll_leaves_the_result_and_the_camera_alone() {
    let [thrown, later, amended] =
        paladin().play("12", "A . ? UP~90 RIGHT UP R1~30 L1 ? SELECT+UP ?");
    assert_eq!(
        (&later.dice, later.total, &later.headline),
        (&thrown.dice, Some(19), &thrown.headline)
    );
    assert_eq!((amended.total, amended.sheet), (Some(20), later.sheet));
    let [thrown, turned, back] = paladin().play("12", "A . ? R2 RIGHT~30 ? B ?");
    assert!(turned.screen == "camera" && turned.dice != thrown.dice && back.screen == "play");
}

#[test]
fn a_held_button_switches_an_add_on_once() {
    for frames in [25, 31, 100] {
        let [seen] = paladin().play("", &format!("UP~{frames} ?"));
        assert_eq!(seen.sheet.slots[0], "Bless on");
    }
}

#[test]
fn rolls_are_shown_in_words() {
    let [seen] = character("rolls = [{ name = 'Volley', roll = '12d6ro<5>=5' }]").play("", "?");
    assert_eq!(seen.sheet.words, "12d6 (reroll under 5 once, hits on 5+)");
    assert_eq!(seen.sheet.slots, ["d6 ×12", "Hits on 5+", "Bonus +0"]);
}

#[test]
fn the_plain_table_keeps_its_own_pool_meanwhile() {
    let card = Card::new();
    let [] = card.play("", &format!("UP {SHEETS} UP*2 A A . UP"));
    let [table] = card.play("", &format!("{PLAIN_DICE} ?"));
    assert_eq!((&*table.screen, &*table.roll, table.headline), ("table", "2d20", None));
    let [restarted] = card.play("", "?");
    assert_eq!((&*restarted.roll, restarted.headline), ("2d20", None));
}

#[test]
fn the_history_has_each_rolls_name_and_throws_it_again_as_it_was() {
    let card = paladin_in_a_fight();
    let [first, again] = card.play("9", &format!("UP X . ? R1 {HISTORY} A . ?"));
    assert_eq!((again.roll, again.verdict), (first.roll, first.verdict));
    let record: serde_json::Value =
        card.read("history.jsonl").lines().last().unwrap().parse().unwrap();
    assert_eq!(
        ["name", "sheet", "verdict"].map(|key| &record[key]),
        ["Épée", "Zoë the Bold", "Hit"]
    );
}

#[test]
fn a_characters_own_names_tell_its_rolls_apart_though_their_game_has_one_for_both() {
    let card = character(
        "game = 'yahtzee'\nrolls = [{ name = 'Ann', from = 'Turn' }, { name = 'Bo', from = 'Turn' }]",
    );
    let [] = card.play("", "A . UP");
    let [second, other] = card.play("", "A . ? B R1 A . ?");
    assert_eq!([second.throws, other.throws], [2, 1]);
    let name = |line: &str| line.parse::<serde_json::Value>().unwrap()["name"].clone();
    assert_eq!(Vec::from_iter(card.read("history.jsonl").lines().map(name)), ["Ann", "Ann", "Bo"]);
}
