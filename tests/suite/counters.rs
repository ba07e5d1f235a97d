//! Counters, and what throws and rests do to them.

use glass_dice::app::{Config, Phase};
use glass_dice::runtime::App;
use glass_dice::store::Store;
use serde_json::{Value, json};

use crate::support::command::{BRAN, BRAN_FILE, Card, bran};
use crate::support::hands::press;
use crate::support::player::{PLAIN_DICE, Seen, play, play_with};

const UNDO: &str = "L2 UP A B";

/// Plays one roll of a new character of the game, who has `more` in their file.
fn play_roll<const N: usize>([game, more, roll]: [&str; 3], rig: &str, phrase: &str) -> [Seen; N] {
    let card = Card::with("characters/c.toml", format!("version = 2\ngame = '{game}'\n{more}"));
    play_with(&["--quick", "--data-dir", card.path(), "--character", "c", roll], Some(rig), phrase)
}

#[test]
fn a_roll_spends_shows_and_undoes_and_is_refused_when_it_cannot_pay() {
    let card = bran();
    let [first, undone, spent, refused] = card.play("", &format!("A . ? {UNDO} ? A . A . ? A . ?"));
    assert_eq!(
        (&first.counters["charges"], &*first.flags),
        (&json!(1), &["Charges 2 → 1".to_owned()][..])
    );
    assert_eq!((&undone.counters["charges"], undone.flags.len()), (&json!(2), 0));
    assert_eq!(refused.notice.unwrap(), "Charges is at 0/3: too little for this");
    assert_eq!((refused.dice, card.read("history.jsonl").lines().count()), (spent.dice, 3));
    assert_eq!(card.read(BRAN_FILE), BRAN.replace("value = 2", "value = 0"));
}

#[test]
fn they_are_stepped_typed_and_rested_within_their_ends() {
    let card = bran();
    let [less, most, typed, hurt, rested] =
        card.play("4", "L2 LEFT ? RIGHT*9 ? A DOWN A UP RIGHT*8 A START ? B A . L2 X ? UP*3 A ?");
    let hp = [less, most, typed, hurt, rested.clone()].map(|seen| seen.counters["hp"].clone());
    assert_eq!(hp, [37, 44, 35, 21, 44]);
    assert_eq!(rested.notice.unwrap(), "Long rest: HP 21 → 44, Charges 1 → 3");
}

#[test]
fn a_smite_lasts_one_throw_and_a_critical_hit_readies_its_damage() {
    let [ready, smitten, plain] = bran().play("20,3", "R1 A . R1 UP ? A . ? A . ?");
    assert_eq!(ready.hint("A"), Some("Throw a critical"));
    assert_eq!(
        (&*smitten.roll, &smitten.counters["slots1"]),
        ("2d8[slashing]+3+4d8[radiant]", &json!(3))
    );
    assert_eq!((&*plain.roll, &plain.counters["slots1"]), ("1d8[slashing]+3", &json!(3)));
    let [declined] = bran().play("20,3", "R1 A . R1 X . ?");
    assert_eq!(declined.roll, "1d8[slashing]+3");
}

#[test]
fn death_saves_add_up_to_their_end() {
    let dying = ["dnd", "counters.hp = 0", "Death save"];
    let verdicts = |seen: [Seen; 3]| seen.map(|it| it.verdict.unwrap());
    let thrice = "A . ? A . ? A . ?";
    assert_eq!(
        verdicts(play_roll(dying, "10", thrice)),
        ["Success", "Success", "Third success: stable"]
    );
    assert_eq!(
        verdicts(play_roll(dying, "9", thrice)),
        ["Failure", "Failure", "Third failure: dead"]
    );
    assert_eq!(
        verdicts(play_roll(dying, "1", thrice)),
        ["Two failures", "Two failures: dead", "Dead"]
    );
    let [failed, amended, healed] = play_roll(dying, "9", "A . ? SELECT+UP ? L2 RIGHT ?");
    assert_eq!(
        [failed.counters, amended.counters, healed.counters],
        [json!({"hp": 0, "failed": 1}), json!({"hp": 0, "saved": 1}), json!({"hp": 1})]
    );
    let [woken] =
        play_roll(["dnd", "counters = { hp = 0, failed = 2 }", "Death save"], "20", "A . ?");
    assert_eq!(woken.counters, json!({"hp": 1}));
}

#[test]
fn each_games_rolls_change_its_counters() {
    for (character, rig, phrase, counter, value) in [
        (["vampire", "", "Any test"], "2", "A . SELECT+B A .", "willpower", 3),
        (["vampire", "", "Any test"], "2", "A .", "willpower", 4),
        (["vampire", "", "Rouse check"], "5", "A .", "hunger", 2),
        (["vampire", "", "Rouse check"], "6", "A .", "hunger", 1),
        (["daggerheart", "", "Agility"], "9,3", "A .", "hope", 3),
        (["daggerheart", "", "Agility"], "3,9", "UP A .", "hope", 1),
        (["daggerheart", "counters.stress = 2", "Agility"], "4,4", "A .", "stress", 1),
        (["blades", "stats.hunt = 1", "Hunt"], "4", "UP A . A .", "stress", 2),
        (["blades", "stats.hunt = 1", "Resist: Insight"], "2", "A .", "stress", 4),
        (["cthulhu", "", "Sanity"], "80,4", "A .", "sanity", 46),
        (["pathfinder", "counters.dying = 2", "Recovery check"], "12", "A .", "dying", 1),
        (["dnd", "counters.hp = 1", "Hit die"], "5", "A .", "hp", 6),
    ] {
        let [seen] = play_roll(character, rig, &format!("{phrase} ?"));
        assert_eq!(seen.counters[counter], value, "{character:?} {phrase}: {seen:?}");
    }
}

#[test]
fn a_throw_in_the_air_is_counted_when_its_sheet_is_left() {
    let card = bran();
    let [] = play_with(&["--data-dir", card.path()], None, &format!("A {PLAIN_DICE}"));
    assert!(card.read(BRAN_FILE).contains("value = 1, max = 3"));
}

#[test]
fn wherever_the_power_is_cut_a_throw_is_counted_once() {
    const FILES: [&str; 4] = ["play.json", "turn.json", "history.jsonl", BRAN_FILE];
    let card = bran();
    let mut app = App::new(Config::default(), Store::open(card.path().as_ref(), |_| ()));
    // A change to a counter waits for the card, and so for all that went before.
    press(&mut app, "A L2 LEFT B");
    app.tick();
    assert_eq!(app.phase(), Phase::Rolling);
    let read = || {
        FILES.map(|it| std::fs::read_to_string(format!("{}/{it}", card.path())).unwrap_or_default())
    };
    let [play, begun, no_history, before] = read();
    app.save();
    let [_, done, history, after] = read();
    let mut noted: Value = done.parse().unwrap();
    noted["unsaved"] = json!([{ "counter": "charges", "from": 2, "to": 1 }]);
    let noted = noted.to_string();
    for files in [
        [&play, &begun, &no_history, &before],
        [&play, &begun, &history, &before],
        [&play, &noted, &history, &before],
        [&play, &noted, &history, &after],
        [&play, &done, &history, &after],
    ] {
        let cut = Card::new();
        FILES.iter().zip(files).for_each(|(name, text)| cut.write(name, text));
        let ([back], [again]) = (cut.play("", "?"), cut.play("", "?"));
        assert_eq!(
            (back.total, &back.flags[..]),
            (app.state().total, &["Charges 2 → 1".to_owned()][..])
        );
        assert_eq!(
            (cut.read(BRAN_FILE), cut.read("history.jsonl")),
            (after.clone(), history.clone())
        );
        assert!(again.counters == back.counters && !cut.read("turn.json").contains("unsaved"));
    }
}

#[test]
fn a_file_outside_the_data_folder_counts_and_is_not_written() {
    let (card, elsewhere) = (Card::new(), bran());
    let file = format!("{}/{BRAN_FILE}", elsewhere.path());
    let arguments =
        ["--quick", "--data-dir", card.path(), "--character", &file, "--with", "level=9"];
    let [first, second] = play_with(&arguments, None, "A . ? A . ?");
    assert_eq!([first.roll, second.roll], ["3d4+3"; 2]);
    assert_eq!((&second.counters["charges"], &*elsewhere.read(BRAN_FILE)), (&json!(0), BRAN));
}

#[test]
fn warhammer_runs_from_hits_to_damage() {
    let game = ["--quick", "--game", "warhammer", "--with", "dice=6"];
    let all: [Seen; 4] = play_with(&game, Some("2,5,6,1,4,4"), "A . ? X A . ? X A . ? Y A . ?");
    assert_eq!(all[0].hint("X"), Some("On to Wound"));
    let verdicts = all.map(|seen| seen.verdict.unwrap());
    assert_eq!(verdicts[..3], ["4 hits, 2 misses", "2 wounds, 2 failed", "1 saved, 1 failed"]);
    assert_eq!(verdicts[3], "2 damage");
}

#[test]
fn the_plain_dice_have_none_of_this() {
    let [table, last] = play("? START UP ?");
    assert_eq!((table.counters.clone(), table.players.clone()), (json!({}), None));
    assert_eq!([table.hint("L2"), table.hint("R2")], [Some("Help"), Some("Camera")]);
    assert_eq!(last.hint("A"), Some("Quit"), "the menu ends there");
}
