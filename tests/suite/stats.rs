//! Stats, formulas, and the games' templates for characters.

use crate::support::command::{BRAN, BRAN_FILE, Card, PALADIN, PALADIN_FILE, bran};
use crate::support::player::{EDIT, SHEETS, name_keys, presses};

/// The notation that a roll of the card's character `c` throws.
fn notation(card: &Card, name: &str, roll: &str, with: &str) -> String {
    let arguments = ["--character", name, roll, "--with", with];
    let thrown = card.roll("", &arguments[..if with.is_empty() { 3 } else { 5 }]);
    thrown["roll"].as_str().unwrap().into()
}

#[test]
fn rolls_follow_the_stats_and_a_command_sets_one_for_its_run() {
    let card = bran();
    for (roll, with, expected) in [
        ("Athletics", "", "1d20+6"),
        ("Athletics", "str=18", "1d20+7"),
        ("Athletics", "level=9,STR=9", "1d20+3"),
        ("Stealth", "dex=7", "1d20-2"),
        ("wisdom-save", "dc=12", "1d20+3 vs 12"),
        ("Strength save", "level=6,cha=16", "1d20+6"),
        ("Wand", "", "3d4+2"),
        ("Wand", "level=9", "3d4+3"),
        ("Sword", "proficiency=1", "1d20+4"),
        ("Sword damage", "smite=1", "1d8[slashing]+3+2d8[radiant]"),
    ] {
        assert_eq!(notation(&card, "bran", roll, with), expected, "{roll} {with}");
    }
    assert_eq!(card.read(BRAN_FILE), BRAN, "no stat and no counter has changed");
    let [seen] = card.play("", "?");
    assert!(!seen.sheet.rolls.contains(&"Group save".into()), "that is the game master's");
}

#[test]
fn a_formula_is_worked_out_as_notation_is() {
    for (formula, value) in [
        ("(a - 10) / 2", -2),
        ("$A*2-b", 17),
        ("ceil(a / 2) + max(b, 1) + abs(b)", 8),
        ("later + 1", 71),
        ("gold.max - gold", 5),
    ] {
        let file = format!(
            "version = 2\nrolls = [{{ name = 'R', roll = 'd4[$x] + $x' }}]\n\
             stats = {{ a = 7, b = -3, x = '{formula}', later = 'a * 10' }}\n\
             counters.gold = {{ value = 2, max = 'a' }}"
        );
        let card = Card::with("characters/c.toml", file);
        assert_eq!(card.roll("1", &["--character", "c"])["total"], 1 + value, "{formula}");
    }
}

#[test]
fn a_wrong_formula_is_named_with_its_line_and_the_rest_plays() {
    for (old, new, cause) in [
        ("level / 9", "levle", "line 11: there is no stat or counter \"levle\""),
        ("level / 9", "rage", "line 11: this is circular: rage → rage"),
        ("level / 9\"", "fury\"\nfury = \"rage\"", "line 12: this is circular: rage → fury → rage"),
        ("level / 9", "1 / (level - 5)", "line 11: "),
        ("level / 9", "1d6", "line 11: there is no stat or counter \"d6\"; dice belong"),
        ("level / 9", "", "line 11: "),
        ("$rage", "$rgae", "line 19: there is no stat"),
        ("{ charges = -1 }", "{ charge = -1 }", "line 20: there is no counter \"charge\""),
    ] {
        let card = Card::with(BRAN_FILE, BRAN.replace(old, new)).playing("bran.toml");
        let cause = format!("{BRAN_FILE} {cause}");
        let [wand, checked] = [&["roll", "--character", "bran", "wand"][..], &["games", BRAN_FILE]]
            .map(|arguments| card.run("", arguments));
        assert_eq!((wand.code, checked.code), (Some(2), Some(2)), "{new}");
        assert!(wand.errors.contains(&cause), "{}", wand.errors);
        assert_eq!(checked.errors.matches(&cause).count(), 1, "{}", checked.errors);
        let [started, sword] = card.play("10", "? R1 A . ?");
        assert!(started.notice.unwrap().contains(&cause));
        assert_eq!(sword.total, Some(16));
    }
    let card = Card::with(BRAN_FILE, BRAN.replace("Athletics", "Atheltics"));
    assert!(card.run("", &["games", "bran"]).errors.contains("line 4: there is no roll"));
    let card = Card::with(BRAN_FILE, BRAN.replace("max = 44", "mx = 44"));
    assert!(
        card.run("", &["games", BRAN_FILE]).errors.contains("line 14: expected a number, or {")
    );
    assert_eq!(bran().run("", &["games", BRAN_FILE]).code, Some(0));
}

#[test]
fn a_paladin_is_made_in_two_hundred_presses_and_follows_one_change() {
    let scores =
        "RIGHT*7 DOWN RIGHT*4 DOWN RIGHT*6 DOWN*2 RIGHT*4 DOWN LEFT*2 DOWN RIGHT*2 DOWN RIGHT*6";
    let ticks = "DOWN*4 A DOWN*3 A DOWN A R1 DOWN A R1 DOWN*4 A DOWN A";
    let phrase = format!(
        "{SHEETS} R1 DOWN*2 X {} {scores} DOWN A RIGHT R1 A {ticks} START",
        name_keys("Bran")
    );
    println!("a paladin: {} presses", presses(&phrase));
    assert!(presses(&phrase) <= 200);
    let card = Card::new();
    let [made, stronger, higher] =
        card.play("", &format!("{phrase} ? {EDIT} A DOWN*2 RIGHT*2 ? UP RIGHT*4 START ?"));
    assert_eq!(made.counters.to_string(), r#"{"hp":44,"slots1":4,"slots2":2}"#);
    assert_eq!(made.sheet.rolls[..3], ["Longsword", "Longsword damage", "Acrobatics"]);
    assert_eq!(
        [made.sheet.words, stronger.sheet.words, higher.sheet.words],
        ["1d20 + 6", "1d20 + 7", "1d20 + 8"]
    );
    assert_eq!(higher.counters.to_string(), r#"{"hp":76,"slots1":4,"slots2":3,"slots3":2}"#);
    let ticked =
        r#"["Athletics", "Insight", "Intimidation", "Persuasion", "Wisdom save", "Charisma save"]"#;
    assert!(card.read(BRAN_FILE).contains(ticked), "{}", card.read(BRAN_FILE));
    assert_eq!(notation(&card, "bran", "Charisma save", ""), "1d20+10");
}

#[test]
fn a_bonus_set_on_a_templates_roll_lasts_until_another_is_chosen_and_a_target_stays() {
    let card = bran();
    let [set] = card.play("", "R1*6 RIGHT UP*2 RIGHT UP ?");
    let [back, again] = card.play("", "? R1 L1 ?");
    assert_eq!(set.sheet.slots, ["Guidance off", "Bonus +8", "DC 15"]);
    assert_eq!(
        (back.sheet.slots, &again.sheet.slots[1..]),
        (set.sheet.slots, &["Bonus +6".to_owned(), "DC 15".into()][..])
    );
    assert_eq!(card.read(BRAN_FILE), BRAN);
}

#[test]
fn a_bonus_set_on_its_own_roll_keeps_the_formula() {
    let card = bran();
    let [] = card.play("", "UP*2 DOWN R1 DOWN R1 RIGHT UP DOWN");
    let expected =
        BRAN.replace("$rage\"", "$rage + 1\"").replace("proficiency\"", "proficiency - 1\"");
    assert_eq!(card.read(BRAN_FILE), expected);
}

#[test]
fn a_stat_and_a_counter_are_made_and_used_on_the_buttons() {
    let card = Card::with("characters/c.toml", "version = 1\n[[rolls]]\nname = 'R'\nroll = 'd6'\n");
    let [grit, ammo] = ["Grit", "Ammo"].map(name_keys);
    let numbers = format!("{EDIT} UP A A {grit} RIGHT*2 A START UP A {ammo} RIGHT*4 A START B");
    let card = card.playing("c.toml");
    let [thrown] = card.play("2", &format!("{numbers} UP A DOWN*5 A A LEFT START A . ?"));
    assert_eq!((thrown.total, thrown.counters.to_string()), (Some(5), r#"{"ammo":4}"#.into()));
    let expected = "roll = \"d6 + $grit\"\nthen = { ammo = -1 }\n\n[stats]\ngrit = 3\n\n[counters]\nammo = { max = 5, value = 4 }\n";
    assert!(
        card.read("characters/c.toml").ends_with(expected),
        "{}",
        card.read("characters/c.toml")
    );
}

#[test]
fn a_rank_follows_its_roll_through_a_new_name_and_goes_with_it() {
    let file =
        "version = 2\nproficient = ['Tools']\n[[rolls]]\nname = 'Tools'\nroll = 'd20 + $rank'\n";
    let card = Card::with("characters/c.toml", file).playing("c.toml");
    let [renamed] = card.play("", &format!("{EDIT} DOWN*3 A A {} ?", name_keys("Picks")));
    assert_eq!((&*renamed.sheet.rolls[0], &*renamed.sheet.words), ("Picks", "1d20 + 1"));
    let [] = card.play("", &format!("{EDIT} DOWN*3 Y A"));
    assert_eq!(card.read("characters/c.toml"), "version = 2\n");
}

#[test]
fn a_character_of_version_1_has_its_own_rolls_and_no_others() {
    let card = Card::with(PALADIN_FILE, PALADIN.replace("8d6", "8d6[$fire] # costs $gold"));
    let [seen] = card.playing("zoe.toml").play("", "?");
    assert_eq!(
        (seen.sheet.rolls.len(), seen.counters.to_string(), seen.notice),
        (5, "{}".into(), None)
    );
}

#[test]
fn each_template_gives_its_games_numbers() {
    for (game, more, roll, expected) in [
        ("dnd", "expert = ['Stealth']\nstats = { level = 17, dex = 20 }", "Stealth", "1d20+17"),
        ("dnd", "stats = { class = 'Wizard', int = 18, cha = 20 }", "Spell attack", "1d20+6"),
        ("dnd", "stats = { class = 'Cleric', wis = 8, int = 20 }", "Spell attack", "1d20+1"),
        (
            "dnd",
            "stats = { class = 'Paladin', level = 6, cha = 16, paladin = 6, rank = 4 }",
            "Wisdom save",
            "1d20+3",
        ),
        ("savage", "stats.agility = 'd10'", "Agility", "{1d10![trait],1d6![wild]}kh1"),
        ("pathfinder", "master = ['Will']\nstats = { level = 9, wis = 4 }", "Will", "1d20+19"),
        ("pathfinder", "stats = { level = 9, dex = 1 }", "Stealth", "1d20+1"),
        ("cthulhu", "stats = { str = 65, siz = 60 }", "Unarmed damage", "1d3+1d4"),
        ("cthulhu", "stats = { str = 64, siz = 60 }", "Unarmed damage", "1d3"),
        (
            "savage",
            "stats.fighting = 'd8'\ncounters.wounds = 2",
            "Fighting",
            "{1d8![trait],1d6![wild]}kh1-2[modifier]",
        ),
        ("blades", "stats = { hunt = 3, study = 1 }", "Resist: Insight", "2d6kh1"),
        ("daggerheart", "stats.level = 5", "Tend to wounds", "1d4+3"),
        ("ironsworn", "counters.supply = 3", "Supply", "1d6[action]+3+2d10[challenge]"),
        (
            "vampire",
            "stats = { strength = 3, brawl = 2 }\ncounters.hunger = 2",
            "Str + Brawl",
            "3d10>=6[ordinary]+2d10>=6[hunger]",
        ),
    ] {
        let card = Card::with("characters/c.toml", format!("version = 2\ngame = '{game}'\n{more}"));
        assert_eq!(notation(&card, "c", roll, ""), expected, "{game}");
        let checked = card.run("", &["games", "characters/c.toml"]);
        assert_eq!((checked.code, &*checked.errors), (Some(0), ""));
        assert!(
            !checked.out.contains("no dice") && !checked.out.contains("cannot"),
            "{}",
            checked.out
        );
    }
}

#[test]
#[cfg(unix)]
fn checking_a_pipe_does_not_wait_for_it() {
    let card = Card::new();
    let made = std::process::Command::new("mkfifo").arg("p.toml").current_dir(card.path()).status();
    assert!(made.unwrap().success());
    assert!(card.run("", &["games", "./p.toml"]).errors.contains("it is not a file"));
}
