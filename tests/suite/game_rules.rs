//! Advantage, criticals, least damage and further throws are each game's own.

use serde_json::json;

use crate::support::command::Card;
use crate::support::player::{Seen, play_with};

/// A character of `game` with one roll, whose further keys are `rest`.
fn character(game: &str, name: &str, roll: &str, rest: &str) -> Card {
    let game = if game.is_empty() { String::new() } else { format!("game = '{game}'") };
    let file = format!("version = 1\n{game}\n[[rolls]]\nname = '{name}'\nroll = '{roll}'\n{rest}");
    Card::with("characters/c.toml", file).playing("c.toml")
}

fn thrown(card: &Card, rig: &str, phrase: &str) -> Seen {
    let [seen] = card.play(rig, &format!("{phrase} . ?"));
    seen
}

fn at_the_table<const N: usize>(game: &[&str], rig: &str, phrase: &str) -> [Seen; N] {
    let rig = Some(rig).filter(|it| !it.is_empty());
    play_with(&[&["--quick", "--game"], game].concat(), rig, phrase)
}

#[test]
fn damage_stops_where_its_game_says_in_the_throw_and_in_the_odds() {
    let card = Card::new();
    for (game, roll, least) in [
        ("dnd", "damage", 0),
        ("dnd", "spell damage", 0),
        ("pathfinder", "damage", 1),
        ("pathfinder", "critical damage", 2),
        ("dcc", "damage or table", 1),
        ("cthulhu", "damage", 0),
        ("daggerheart", "damage", 0),
        ("pbta", "damage", 0),
    ] {
        let arguments = ["--game", game, roll, "--with", "dice=1,die=4,bonus=-2"];
        let found = json!([card.roll("1", &arguments)["total"], card.odds(&arguments)["min"]]);
        assert_eq!(found, json!([least, least]), "{game} {roll}");
    }
    for (game, roll, with, rig, total) in [
        ("dcc", "damage or table", "die=4,bonus=-2,table=1", "1", -1),
        ("genesys", "critical injury", "bonus=-50", "20", 1),
        ("cthulhu", "damage", "build=1", "5,3", 8),
        ("cthulhu", "damage", "build=-2", "1", 0),
        ("pathfinder", "critical damage", "die=6,bonus=4,deadly=1", "3,5", 19),
        ("daggerheart", "critical damage", "dice=2,bonus=1", "1,2", 20),
    ] {
        let throw = card.roll(rig, &["--game", game, roll, "--with", with]);
        assert_eq!(throw["total"], total, "{game} {roll} {with}");
    }
}

#[test]
fn each_type_of_damage_stops_by_itself_also_when_the_result_is_changed() {
    let add_ons = "add_ons = ['Smite']\n[add_ons]\nSmite = '2d8[radiant]'";
    let card = character("dnd", "Club", "1d4-2", add_ons);
    assert_eq!(thrown(&card, "1", "A").total, Some(0));
    assert_eq!(thrown(&card, "1", "UP A").total, Some(2));
    let [lowered, raised] =
        at_the_table(&["dnd", "damage"], "1", "A . SELECT+DOWN*3 ? SELECT+UP*4 ?");
    assert_eq!((lowered.total, raised.total), (Some(0), Some(2)));
}

#[test]
fn a_characters_notation_gets_its_games_twists() {
    for (game, roll, button, expected) in [
        ("dnd", "1d8+4", "X", "2d8+4"),
        ("pathfinder", "1d8+4", "X", "(1d8+4)*2"),
        ("pathfinder", "1d8+4+1d6[fire]+1d10[deadly]", "X", "(1d8+4+1d6[fire])*2+1d10[deadly]"),
        ("pathfinder", "1d6+4+1d8[Deadly d8]", "A", "1d6+4"),
        ("pathfinder", "(1d6+4)*2+1d8[deadly]", "A", "(1d6+4)*2+1d8[deadly]"),
        ("pathfinder", "2d6+4+1d10[fatal]", "X", "(2d10+4)*2+1d10[fatal]"),
        ("pathfinder", "1d8[fire]+1[fire splash]", "X", "1d8[fire]*2+1[fire splash]"),
        ("pathfinder", "1d4-2", "X", "max(1d4-2,1)*2"),
        ("daggerheart", "2d6+3", "X", "2d6+12+3"),
        ("daggerheart", "(1d8+2)[phy]+1d6[fire]", "X", "(1d8+2+8)[phy]+(1d6+6)[fire]"),
        ("daggerheart", "2d12+3", "X", "2d12+24+3"),
        ("daggerheart", "2d12+1 vs 9", "X", "2d12+1+1d6[advantage] vs 9"),
        ("daggerheart", "2d12[Agility]", "Y", "2d12[Agility]-1d6[disadvantage]"),
        ("daggerheart", "2d12+1d6[advantage] vs 9", "X", "2d12+1d6[advantage] vs 9"),
        ("daggerheart", "2d12+1d6[advantage] vs 9", "Y", "2d12 vs 9"),
        ("daggerheart", "1d20+1", "X", "2d20kh1+1"),
        ("dnd", "3d20kh1+5", "Y", "1d20+5"),
        ("", "3d20kh1+5", "Y", "1d20+5"),
        ("dnd", "2d20kh1+5", "X", "2d20kh1+5"),
        ("dnd", "2d20kl1+5", "Y", "2d20kl1+5"),
        ("pathfinder", "2d20kh1+5", "X", "2d20kh1+5"),
        ("pbta", "2d6+1", "Y", "3d6kl2+1"),
        ("cthulhu", "1d%b1 vs 40", "X", "1d%b2 vs 40"),
    ] {
        assert_eq!(thrown(&character(game, "Roll", roll, ""), "", button).roll, expected, "{game}");
    }
}

#[test]
fn with_advantage_a_halfling_rerolls_only_one_die() {
    let card = character("dnd", "Sling", "1d20ro1+5", "");
    for (rig, dice) in [("1,1", 3), ("7,1", 3), ("7,8", 2)] {
        let seen = thrown(&card, rig, "X");
        assert_eq!((&*seen.roll, seen.dice.len()), ("2d20rl1kh1+5", dice));
    }
    // A 1 needs two ones, and then a third. With disadvantage, two ones always leave one.
    let chance_of_a_one = |roll| card.odds(&[roll])["distribution"][0][1].as_f64().unwrap();
    assert!((chance_of_a_one("2d20rl1kh1") - 1.0 / 8000.0).abs() < 1e-12);
    assert!((chance_of_a_one("2d20rl1kl1") - (20.0 + 38.0) / 8000.0).abs() < 1e-12);
}

#[test]
fn add_ons_are_part_of_a_critical_but_for_those_that_the_game_excepts() {
    let add_ons = "add_ons = ['Sneak', 'Deadly']\n[add_ons]\nSneak = '1d6'\nDeadly = '1d8'";
    let card = character("pathfinder", "Rapier", "1d6+4", add_ons);
    assert_eq!(thrown(&card, "3,2,5", "UP RIGHT UP X").total, Some((3 + 4 + 2) * 2 + 5));
}

#[test]
fn what_a_game_does_not_have_is_not_offered() {
    let assert_ignored = |seen: Seen, button: &str| {
        assert_eq!((&*seen.phase, seen.hint(button), &seen.notice), ("ready", None, &None));
    };
    for (game, roll) in [("shadowrun", "2d6"), ("blades", "1d20"), ("dnd", "2d4+2")] {
        let [x, y] = character(game, "Potion", roll, "").play("", "X ? Y ?");
        assert_ignored(x, "X");
        assert_ignored(y, "Y");
    }
    for (game, button) in [(["dnd", "damage"], "Y"), (["pathfinder", "critical damage"], "X")] {
        let [seen] = at_the_table(&game, "", &format!("{button} ?"));
        assert_ignored(seen, button);
    }
}

#[test]
fn a_game_that_only_names_its_kinds_has_the_usual_twists() {
    let game = "version = 1\nrolls = [{ name = 'Try', roll = '3d6', kind = 'check' }]";
    let card = Card::with("games/own.toml", game).playing("own");
    assert_eq!(thrown(&card, "", "X").roll, "4d6kh3");
    let card = character("own", "Leap", "1d20", "");
    card.write("games/own.toml", game);
    assert_eq!(thrown(&card, "", "X").roll, "2d20kh1");
}

#[test]
fn advantage_in_an_input_is_used_and_comes_back_after_a_restart() {
    let card = Card::new();
    let game = ["daggerheart", "reaction", "--with", "difficulty=12", "--data-dir", card.path()];
    let [better, amended] = at_the_table(&game, "5,4,3", "X . ? SELECT+DOWN*2 ?");
    assert_eq!(better.roll, "1d12[hope]+1d12[fear]+1d6[advantage]+1[bonus]");
    assert_eq!((better.total, better.verdict.unwrap()), (Some(13), "Success".into()));
    let [back] = card.play("", "?");
    assert_eq!((back.total, &back.verdict), (Some(11), &amended.verdict));
    assert_eq!(back.verdict.unwrap(), "Failure");
}

#[test]
fn a_characters_notation_is_judged_by_its_game_and_never_in_two_ways() {
    for (game, name, roll, rig, verdict, success) in [
        ("dnd", "Attack", "1d20+20 vs 15", "1", "Miss", false),
        ("dnd", "Sword attack", "1d20 vs 25", "20", "Critical hit", true),
        ("dnd", "Attack", "1d20cs>=19 vs 25", "19", "Critical hit", true),
        ("dnd", "Sword", "1d20+20 vs 15", "1", "Miss, if an attack", false),
        ("dnd", "Sword", "1d20+5 vs 15", "10", "Success", true),
        ("dnd", "Stealth", "1d20+20 vs 15", "1", "", true),
        ("dnd", "Wisdom save", "1d20 vs 25", "20", "", false),
        ("", "Attack", "1d20+20 vs 15", "1", "", true),
        ("", "Attack", "1d20cf1+20 vs 15", "1", "", true),
        ("pathfinder", "Strike", "1d20+10 vs 15", "15", "Critical success", true),
        ("pathfinder", "Strike", "1d20+14 vs 15", "1", "Failure", false),
        ("daggerheart", "Agility", "2d12 vs 15", "1,1", "Critical success", true),
        ("daggerheart", "Leap", "1d12[fear]+1d12[hope] vs 9", "3,7", "Success with Hope", true),
        ("daggerheart", "Leap", "1d20[Hope]+1d12[Fear] vs 9", "20,7", "Success with Hope", true),
        ("daggerheart", "Leap", "d12[hope]+d12[fear]+d12 vs 30", "5,5,3", "Critical success", true),
        ("daggerheart", "Reaction", "1d12[hope]+1d12[fear] vs 9", "3,7", "Success", true),
        ("dnd", "Panic attack save", "1d20+5 vs 30", "20", "", false),
        ("dnd", "Finger of Death save", "1d20+9 vs 10", "1", "", true),
        ("dnd", "Death save", "1d20 vs 10", "1", "Two failures", false),
        ("dcc", "Attack", "1d24+2 vs 30", "24", "Critical hit", true),
        ("dcc", "Axe", "1d16+20 vs 15", "1", "Fumble, if an attack", false),
        ("savage", "Notice", "2d6!!kh1+3 vs 4", "1,1", "Critical failure", false),
        ("shadowrun", "Edge", "4d6>=5! vs 1", "1,1,1,5", "Glitch, 1 hit", true),
        ("dcc", "Attack", "1d20+20 vs 15", "1", "Fumble", false),
        ("cthulhu", "Listen", "d% vs 40", "97", "Fumble", false),
        ("cthulhu", "Dodge", "d% vs 40", "20", "Hard success", true),
        ("savage", "Notice", "{1d4!,1d6!}kh1+3 vs 4", "1,1", "Critical failure", false),
        ("vampire", "Brawl", "3d10>=6 vs 4", "10,10,2", "Critical success", true),
        ("dnd", "Attack", "1d20+5+1d4 vs 15", "12,1", "Hit", true),
        ("dnd", "Attack", "1d4+1d20+20 vs 15", "3,1", "Miss", false),
        ("dnd", "Sword", "1d20+5-1d4[Bane] vs 15", "19,1", "Success", true),
        ("dnd", "Death saves", "1d20+1d4 vs 10", "12,1", "Success", true),
        ("pathfinder", "Strike", "1d20+7+1d4 vs 15", "12,1", "Success", true),
        ("daggerheart", "Agility", "1d6+2d12 vs 15", "4,4,5", "Failure", false),
        ("dcc", "Attack", "1d3+1d20+1 vs 12", "1,15", "Hit", true),
        ("dcc", "Attack", "1d3+1d20+1 vs 12", "3,20", "Critical hit", true),
        ("savage", "Fighting", "{1d8!,1d6!}kh1+1d6! vs 4", "1,1,3", "Critical failure", false),
        ("savage", "Fighting", "1d6!+{1d8!,1d6!}kh1 vs 4", "1,5,1", "Success", true),
        ("savage", "Axe damage", "1d8!+1d6! vs 5", "7,2", "Shaken, 1 wound", true),
    ] {
        let seen = thrown(&character(game, name, roll, ""), rig, "A");
        let outcome = if success { "Success" } else { "Failure" };
        let flags = Vec::from_iter(verdict.is_empty().then_some(outcome));
        let said = seen.flags.iter().filter(|&flag| flag != "Rigged" && !verdict.contains(flag));
        assert_eq!(Vec::from_iter(said), flags, "{game} {name} {roll}");
        let found = (seen.verdict.unwrap_or_default(), seen.success);
        assert_eq!(found, (verdict.into(), Some(success)), "{game} {name} {roll}");
    }
}

#[test]
fn what_needs_no_target_is_said_without_one() {
    for (game, name, roll, rig, total, verdict) in [
        ("dnd", "Death save", "1d20", "9", 9, Some("Failure")),
        ("daggerheart", "Agility", "2d12+2", "4,4", 10, Some("Critical success")),
        ("daggerheart", "Reaction", "1d12[hope]+1d12[fear]", "7,3", 10, None),
        ("savage", "Notice", "{1d8!,1d6!}kh1-2", "1,1", -1, Some("Critical failure")),
        ("savage", "Knife", "1d4!+1d4!-3", "1,1", 0, None),
        ("vampire", "Rouse", "2d10>=6", "10,10", 2, None),
        ("yearzero", "Move", "1d6>=6[base]-1d6>=6[negative]", "2,6", 0, Some("Failure")),
    ] {
        let seen = thrown(&character(game, name, roll, ""), rig, "A");
        assert_eq!((seen.total, seen.verdict.as_deref()), (Some(total), verdict), "{game} {name}");
    }
}

#[test]
fn each_of_a_characters_separate_rolls_is_judged_by_itself() {
    let card = character("dnd", "Goblin attacks", "4{1d20+14} vs 15", "");
    assert_eq!(thrown(&card, "20,1,3,4", "A").verdict.unwrap(), "Critical hit, Hit ×2, Miss");
    let record: serde_json::Value = card.read("history.jsonl").parse().unwrap();
    assert_eq!(record["passed"], 3);
}

#[test]
fn a_games_own_total_is_neither_passed_off_as_the_sum_nor_given_a_false_bound() {
    let (card, game) = (Card::new(), ["--game", "dcc", "damage or table", "--with", "bonus=-5"]);
    let line = card.run("1", &[&["roll", "--quick"], &game[..]].concat()).out;
    assert!(line.ends_with("[1] - 5 → total = 1\n"), "{line}");
    let odds = card.odds(&["--game", "savage", "extra"]);
    assert_eq!(json!([odds["min"], odds["max"]]), json!([1, null]));
}

#[test]
fn bless_counts_for_a_death_save_but_makes_no_natural() {
    let card = Card::new().playing("dnd");
    assert_eq!(thrown(&card, "8,2", "L1*3 UP A").verdict.unwrap(), "Success");
    assert_eq!(thrown(&card, "17,3", "A").verdict.unwrap(), "Success");
    assert_eq!(thrown(&card, "1,4", "A").verdict.unwrap(), "Two failures");
}

#[test]
fn second_chance_undoes_no_glitch_even_over_a_restart() {
    let own = || character("shadowrun", "Pistols", "3d6>=5", "");
    let of_game = || {
        let card = Card::new().playing("shadowrun");
        let [] = card.play("", "DOWN*5");
        card
    };
    for (card, first, verdict) in [
        (of_game(), "1,1,3", "Critical glitch"),
        (of_game(), "1,1,5", "Glitch, 3 hits"),
        (own(), "1,1,5", "Glitch, 3 hits"),
        (own(), "1,2,5", "3 hits"),
    ] {
        thrown(&card, first, "A");
        let again = thrown(&card, "5", "SELECT+B A");
        let [back] = card.play("", "?");
        assert_eq!((again.total, again.verdict.unwrap()), (Some(3), verdict.into()));
        assert_eq!(back.verdict.unwrap(), verdict);
    }
}

#[test]
fn a_second_chance_in_notation_undoes_no_glitch_either() {
    let [seen] = play_with(&["--quick", "Second chance"], Some("1,1,1,1,1,1,1,5,5,5,5,5"), "A . ?");
    assert!(seen.flags.contains(&"7 dice rolled a 1".into()), "{:?}", seen.flags);
}

#[test]
fn only_a_plain_failure_is_pushed_in_cthulhu() {
    for (rig, throws) in [("30", 1), ("100", 1), ("80", 2)] {
        for card in [Card::new().playing("cthulhu"), character("cthulhu", "Climb", "d% vs 50", "")]
        {
            thrown(&card, rig, "A");
            let [asked, again] = card.play("", "B ? A . ?");
            assert_eq!((asked.screen == "hold", again.throws), (throws == 2, throws), "{rig}");
        }
    }
    let [by_hand] = at_the_table(&["cthulhu"], "100", "A . SELECT+B ?");
    assert_eq!((&*by_hand.screen, by_hand.notice), ("play", None));
}

#[test]
fn hold_mode_throws_no_die_that_a_push_could_not() {
    let game = ["vampire", "--with", "dice=6,hunger=1"];
    let [swapped, chosen] = at_the_table(&game, "10,7,2,3,4,1", "A . SELECT+B Y ? A ?");
    let hunger = swapped.dice.iter().find(|die| die.label.as_deref() == Some("hunger"));
    assert!(hunger.unwrap().held);
    assert_eq!(chosen.throws, 2, "successes may be thrown again");
    let [too_many] = at_the_table(&game, "10,7,2,3,4,1", "A . SELECT+B X A ?");
    assert_eq!(too_many.notice.unwrap(), "Willpower throws at most 3 dice again");
    let [one, both] = at_the_table(&["warhammer", "charge"], "3", "A . SELECT+B UP ? A . ?");
    assert_eq!((&*one.screen, one.hint("↑"), both.throws), ("hold", None, 2));
    assert!(one.dice.iter().chain(&both.dice).all(|die| !die.held));
    let [twice] = at_the_table(&["warhammer", "reroll ones"], "3", "A . SELECT+B ?");
    assert_eq!(twice.screen, "play");
}

#[test]
fn a_push_whose_dice_the_rules_choose_leaves_no_choice() {
    for (game, roll, rig, stays) in [
        ("shadowrun", "3d6>4", "6,2,3", vec![6]),
        ("yearzero", "2d6=6[base]+1d6=6[skill]+1d6=6[weapon]", "1,3,1,1", vec![1, 1]),
        ("yearzero", "2d6>=6[base]-1d6>=6[negative]", "2,3,6", vec![6]),
    ] {
        let card = character(game, "Test", roll, "");
        let [held] = card.play(rig, "A . SELECT+B Y UP RIGHT DOWN X ?");
        assert_eq!(held.values(|die| die.held), stays, "{roll}");
    }
}

#[test]
fn no_die_is_rerolled_against_its_games_rules() {
    for (game, name, roll, throws) in [
        ("warhammer", "Bolters", "6d6ro1>=3", 1),
        ("warhammer", "Charge", "2d6 vs 9", 2),
        ("vampire", "Rouse", "2d10>=6", 1),
    ] {
        let card = character(game, name, roll, "");
        let [seen] = card.play("2", "A . SELECT+B A . SELECT+B ?");
        assert_eq!((seen.throws, &*seen.screen), (throws, "play"), "{name}");
    }
    for game in [["vampire", "without hunger"], ["savage", "trait"]] {
        let [seen] = at_the_table(&game, "1", "A . SELECT+B ?");
        assert_eq!(seen.screen, "play", "{game:?}");
    }
}

#[test]
fn one_extra_die_is_not_one_for_each_term() {
    let card = character("pbta", "Move", "2d6", "add_ons = ['Aid']\n[add_ons]\nAid = '1d6'");
    assert_eq!(thrown(&card, "", "UP X").roll, "3d6kh2[Move]+1d6[Aid]");
}

#[test]
fn lowering_a_number_removes_no_labelled_dice() {
    let roll = "1d6[piercing]+3+2d6[Sneak Attack]";
    let card = character("dnd", "Rapier", roll, "");
    let [] = card.play("", "DOWN*3");
    let file = card.read("characters/c.toml");
    assert!(file.contains("1d6[piercing]") && file.contains("d6[Sneak Attack]"), "{file}");
}

#[test]
fn an_add_ons_dice_join_a_pool() {
    for (game, roll, adds, rig, verdict) in [
        ("blades", "from = 'Action'", "1d6", "3,1,4", "Partial success"),
        ("blades", "from = 'Action'", "1d6[assist]", "3,1,3", "Failure"),
        ("blades", "from = 'Action'\nwith.dice = 0", "2d6", "6,6", "Critical success"),
        ("blades", "from = 'Action'\nwith.dice = 1", "-1d6", "6,2", "Failure"),
        (
            "vampire",
            "from = 'Test'\nwith.difficulty = 3",
            "2d10>=6",
            "10,2,2,2,2,10,2",
            "Critical success",
        ),
        ("shadowrun", "from = 'Test'\nwith.dice = 3", "2d6>=5", "1,1,2,3,3", "0 hits"),
        ("shadowrun", "roll = '3d6>=5'", "2d6", "1,2,5,1,1", "Glitch, 1 hit"),
        ("genesys", "from = 'Check'", "1d12[challenge]", "2,1,1,1,12", "Failure, 1 despair"),
        ("genesys", "roll = '1d12[proficiency]'", "1d6[boost]", "2,5", "1 success, 2 advantage"),
        ("shadowrun", "roll = '4d6>=5'", "-2d6", "1,1", "Critical glitch"),
        ("genesys", "from = 'Check'\nwith.setback = 1", "-1d6[setback]", "2,1,1,1,5", "1 success"),
        ("genesys", "from = 'Check'", "-1d6[setback]", "2,1,1,1,5", "1 success"),
        ("yearzero", "from = 'Test'", "-3d6[skill]", "6,6,2,2,6", "1 success"),
        ("exalted", "roll = '3d10>=7t10'", "2d10", "2,2,3,1,2", "Botch"),
        ("yearzero", "from = 'Test'", "1d6[gear]", "2,2,2,2,2,2,1", "Failure, 1 bane"),
        (
            "warhammer",
            "from = 'Attack'\nwith.dice = 3",
            "3d6>=4",
            "1,1,6,6,6,1",
            "3 hits, 3 misses",
        ),
    ] {
        let file = format!(
            "version = 1\ngame = '{game}'\nadd_ons.More = '{adds}'\n\
             [[rolls]]\nname = 'Roll'\nadd_ons = ['More']\n{roll}"
        );
        let card = Card::with("characters/c.toml", file).playing("c.toml");
        assert_eq!(thrown(&card, rig, "UP A").verdict.unwrap(), verdict, "{game} {adds}");
        let [back] = card.play("", "?");
        assert_eq!(back.verdict.unwrap(), verdict, "{game} {adds}, after a restart");
    }
}

#[test]
fn a_farkle_ends_the_turn() {
    let card = Card::new().playing("farkle");
    let [farkle, next] = card.play("2,2,3,3,4,6", "A . ? A . ?");
    assert_eq!((&*farkle.screen, &*farkle.flags[1], next.throws), ("play", "Turn over", 1));
    let [refused] = at_the_table(&["farkle"], "2,2,3,3,4,6", "A . SELECT+B UP ?");
    assert_eq!((&*refused.screen, refused.values(|die| die.held)), ("play", vec![]));
}

#[test]
fn a_further_throw_in_farkle_needs_scoring_dice_newly_held() {
    let card = Card::new().playing("farkle");
    let phrase = "A . A ? UP RIGHT UP A ? UP A . ? A ? Y Y ?";
    let [none, idle, second, again, swapped] = card.play("1,2,2,3,4,5", phrase);
    assert_eq!(none.notice.unwrap(), "Hold a scoring die first");
    assert_eq!(idle.notice.unwrap(), "Only scoring dice are held: release the 2");
    assert_eq!((second.throws, second.verdict.unwrap()), (2, "50 points, 150 this turn".into()));
    assert_eq!((again.throws, again.notice.unwrap()), (2, "Hold a scoring die first".into()));
    assert_eq!(swapped.values(|die| die.held), [1]);
}

#[test]
fn hot_dice_are_all_thrown_again() {
    let (at_once, by_two) = (Card::new().playing("farkle"), Card::new().playing("farkle"));
    thrown(&at_once, "1,2,3,4,5,6", "A");
    thrown(&by_two, "1,1,1,2,3,4", "A . DOWN");
    thrown(&by_two, "5", "A");
    for (card, throws, points) in [(at_once, 2, 1700), (by_two, 3, 1000)] {
        let hot = thrown(&card, "2,2,2,3,4,6", "Y A");
        assert_eq!((hot.values(|die| die.held), hot.throws), (vec![], throws));
        assert_eq!(hot.verdict.unwrap(), format!("200 points, {points} this turn"));
    }
}

#[test]
fn rerolled_dice_are_not_counted_as_further_dice() {
    let [seen] = at_the_table(&["warhammer", "reroll ones", "--with", "dice=40"], "1,1,1", "A . ?");
    assert!(seen.remark.as_ref().unwrap().starts_with("All 40 count"), "{:?}", seen.remark);
}

#[test]
fn as_many_hits_go_on_as_the_result_says() {
    for (roll, hits) in [("4d6>=4t6", 5), ("4d6>=4f1", 2), ("4d6>=4+1", 4)] {
        let [shown, next] = play_with(&["--quick", roll], Some("6,6,4,1"), "A . ? X A . ?");
        assert_eq!((shown.total, next.dice.len()), (Some(hits), hits as usize), "{roll}");
    }
    let [next] = character("", "Hit", "4d6>=4t6", "").play("6,6,4,1", "A . X ?");
    assert_eq!(next.sheet.slots[0], "d6 ×5");
}

#[test]
fn a_roll_that_would_take_megabytes_in_each_of_its_forms_is_refused() {
    let check = |ones: usize| {
        let roll = format!("200{{d6{}}}", "+1".repeat(ones));
        let game = format!("version = 1\nrolls = [{{ name = 'R', roll = '{roll}' }}]");
        Card::with("games/g.toml", game).run("", &["games", "g"])
    };
    assert_eq!(check(19).code, Some(0));
    assert!(check(20).errors.contains("at most 8000 numbers and signs"));
}
