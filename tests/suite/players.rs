//! Players: an order of initiative, and scorecards.

use serde_json::{Value, json};

use crate::support::command::{BRAN_FILE, Card, bran};
use crate::support::player::{SHEETS, Seen, name_keys};

const BOXES: [&str; 13] = [
    "ones",
    "twos",
    "threes",
    "fours",
    "fives",
    "sixes",
    "three_of_a_kind",
    "four_of_a_kind",
    "full_house",
    "small_straight",
    "large_straight",
    "yahtzee",
    "chance",
];

fn players(seen: &Seen) -> &Value {
    seen.players.as_ref().unwrap()
}

fn each(seen: &Seen, field: &str) -> Value {
    players(seen)["all"].as_array().unwrap().iter().map(|it| it.pointer(field).cloned()).collect()
}

/// Ann has these numbers, and Bob has `others`.
fn game(id: &str, numbers: &str, others: &str) -> Card {
    let file = format!(
        "version = 1\n[[players]]\nname = 'Ann'\n{numbers}\n[[players]]\nname = 'Bob'\n{others}"
    );
    Card::with(&format!("players/{id}.toml"), file).playing(id)
}

#[test]
fn a_fight_keeps_its_order_its_hit_points_and_its_round_over_a_quit() {
    let card = bran();
    let goblins = format!(
        "START UP*3 A A {} DOWN RIGHT*2 DOWN RIGHT*7 UP*3 {} B",
        name_keys("Gob"),
        "A START ".repeat(4)
    );
    let [ordered] = card.play("3,15,9,1,20,12", &format!("{goblins} UP A UP*2 A . ?"));
    assert_eq!(
        ordered.headline.as_deref(),
        Some("Gob 5: 22, Gob 2: 17, Bran: 12, Gob 3: 11, Gob: 5, Gob 4: 3")
    );
    let smite = "R1*2 UP A . R2 DOWN*2 X DOWN LEFT*6 B";
    let [left] = card.play("1", &format!("R2 A*8 B {smite} ? MENU"));
    assert_eq!((&players(&left)["round"], &players(&left)["turn"]), (&json!(2), &json!("Bran")));
    assert_eq!(each(&left, "/numbers/hp"), json!([7, 1, 32, 7, 7, 7]));
    assert!(
        card.read(BRAN_FILE).contains("hp = { value = 32"),
        "the character has one count of hit points"
    );
    let [back, of_master] = card.play("", &format!("? {SHEETS} R1 DOWN*3 A ?"));
    assert_eq!(
        (&back.players, &back.counters, &back.flags[1]),
        (&left.players, &left.counters, &left.flags[1])
    );
    assert_eq!(
        (&*of_master.sheet.name, each(&of_master, "/name")),
        ("Dungeons & Dragons", each(&left, "/name"))
    );
}

#[test]
fn one_undo_takes_back_the_last_change_to_the_character_or_the_players() {
    let card = bran();
    card.write(
        "players/dnd.toml",
        "version = 1\nplayers = [{ name = 'Bran' }, { name = 'Rat', hp = 4 }]",
    );
    let all: [Seen; 4] =
        card.play("", "R2 DOWN LEFT DOWN LEFT UP LEFT DOWN*4 ? A ? A ? UP*2 A A ?");
    let hit_points = [0, 1, 2].map(|nth| each(&all[nth], "/numbers/hp"));
    assert_eq!(hit_points, [json!([36, 3]), json!([38, 3]), json!([38, 4])]);
    assert_eq!((&all[3].players, all[3].hint("R2")), (&None, None), "the list is cleared");
}

#[test]
fn deleting_the_one_whose_turn_it_is_passes_the_turn_and_is_undone() {
    let card = game("dnd", "initiative = 3 # slow", "initiative = 9");
    let before = card.read("players/dnd.toml");
    let [deleted, undone] = card.play("", "R2 DOWN Y A ? DOWN*3 A ?");
    assert_eq!([&players(&deleted)["turn"], &players(&undone)["turn"]], ["Ann", "Bob"]);
    assert_eq!(card.read("players/dnd.toml").trim(), before);
}

#[test]
fn a_bad_list_is_named_with_its_line_and_left_alone() {
    for (numbers, cause) in
        [("ac = 3", "line 2: a player has no \"ac\""), ("hp = 'x'", "line 2: hp is a whole number")]
    {
        let card = game("dnd", numbers, "");
        let before = card.read("players/dnd.toml");
        let [refused, thrown] = card.play("", "START UP*2 A ? B A . ?");
        assert!(refused.notice.unwrap().contains(cause) && thrown.total.is_some());
        assert_eq!(card.read("players/dnd.toml"), before);
    }
}

#[test]
fn the_scorecard_offers_what_the_rules_allow() {
    let filled = |boxes: &[&str]| String::from_iter(boxes.iter().map(|it| format!("{it} = 0\n")));
    let none = None::<i64>;
    let lower = |points: [i64; 7]| points.map(|it| Some(it).filter(|&it| it >= 0));
    for (numbers, rig, upper, lower, bonus) in [
        (
            String::new(),
            "2,3,4,5,5",
            [0, 2, 3, 4, 10, 0].map(Some),
            lower([0, 0, 0, 30, 0, 0, 19]),
            0,
        ),
        (
            String::new(),
            "2,2,6,6,6",
            [0, 4, 0, 0, 0, 18].map(Some),
            lower([22, 0, 25, 0, 0, 0, 22]),
            0,
        ),
        (String::new(), "4", [0, 0, 0, 20, 0, 0].map(Some), lower([20, 20, 0, 0, 0, 50, 20]), 0),
        ("yahtzee = 50".into(), "4", [none, none, none, Some(20), none, none], [none; 7], 100),
        (
            "yahtzee = 50\nfours = 8".into(),
            "4",
            [none; 6],
            lower([20, 20, 25, 30, 40, -1, 20]),
            100,
        ),
        (filled(&["yahtzee", "fours"]), "4", [none; 6], lower([20, 20, 25, 30, 40, -1, 20]), 0),
        (filled(&BOXES[2..]), "4", [Some(0), Some(0), none, none, none, none], [none; 7], 0),
    ] {
        // The list has 17 stops, and opens on the best.
        let card = game("yahtzee", &numbers, "");
        let all: [Seen; 18] = card.play(rig, &format!("A . X {} A ?", "? DOWN ".repeat(17)));
        let offers = all[..17].iter().map(|it| it.hint("A").unwrap_or_default());
        let offers = Vec::from_iter(offers);
        let first = offers.iter().position(|&it| it == "Open").unwrap() + 3;
        let offered = (0..13).map(|it| {
            offers[(first + it) % 17].strip_prefix("Score ").map(|it| it.parse().unwrap())
        });
        assert_eq!(Vec::from_iter(offered), [&upper[..], &lower].concat(), "{numbers} {rig}");
        assert_eq!(each(&all[17], "/numbers/yahtzee_bonus")[0].as_i64().unwrap_or(0), bonus);
    }
}

#[test]
fn two_players_finish_a_game_of_yahtzee() {
    let card = Card::new().playing("yahtzee");
    let [] = card.play("", &format!("Y A {} A {}", name_keys("Ann"), name_keys("Bob")));
    // Each takes the best box. Ann throws a Yahtzee every time.
    for face in [6, 6, 5, 4, 3, 2, 1, 6, 6, 6, 6, 6, 6] {
        let [] = card.play(&face.to_string(), "A . X A");
        let [] = card.play("1,2,3,4,6", "A . A . A . A A");
    }
    let [end] = card.play("", "?");
    // 105 above with its bonus, 235 below and twelve further Yahtzees; and 16, 30 and 16.
    assert_eq!(each(&end, "/sums"), json!([[105, 35, 1575], [16, 0, 62]]));
    assert_eq!(players(&end)["outcome"], "Ann wins with 1575");
    let [anew] = card.play("", "R2 UP*2 A A ?");
    assert_eq!((each(&anew, "/sums/2"), &players(&anew)["turn"]), (json!([0, 0]), &json!("Ann")));
}

#[test]
fn the_upper_bonus_starts_at_63() {
    let [seen] = game("yahtzee", "sixes = 30\nfives = 25\nones = 8", "sixes = 62").play("", "?");
    assert_eq!(each(&seen, "/sums"), json!([[63, 35, 98], [62, 0, 62]]));
}

#[test]
fn a_throw_is_scored_once_and_again_only_after_an_undo() {
    let card = game("yahtzee", "", "");
    let [] = card.play("6", "A . X A");
    let [again, undone] = card.play("6", "R2 ? B A . X A R2 UP A B X A ?");
    assert_eq!(again.hint("A"), None);
    assert_eq!(
        (each(&undone, "/sums/2"), &players(&undone)["round"]),
        (json!([50, 50]), &json!(2))
    );
}

#[test]
fn a_score_is_not_undone_onto_the_next_players_dice() {
    let [refused] = game("yahtzee", "", "").play("6", "A . X A A . X UP*12 A ?");
    assert!(refused.notice.as_ref().unwrap().starts_with("There has been a throw since"));
    assert_eq!(
        (each(&refused, "/sums/2"), &players(&refused)["turn"]),
        (json!([50, 0]), &json!("Bob"))
    );
}

#[test]
fn farkle_adds_up_a_turn_and_banks_it() {
    // The cursor starts on the lowest die, and Down holds all of its value.
    let turn = "A . DOWN A . ? X A ?";
    let [thrown, banked] = game("farkle", "", "").play("1,5,5,5,2,3", turn);
    assert_eq!(thrown.verdict.unwrap(), "500 points, 600 this turn");
    assert_eq!(
        (each(&banked, "/sums/0"), &players(&banked)["turn"]),
        (json!([600, 0]), &json!("Bob"))
    );
    for (had, expected) in [(0, 0), (500, 650)] {
        let [_, small] = game("farkle", &format!("banked = {had}"), "").play("1,5,2,3,4,4", turn);
        assert_eq!(each(&small, "/sums/0")[0], expected);
    }
    let [_, lost] = game("farkle", "banked = 500", "").play("1,2,2,3,4,6", turn);
    assert_eq!(each(&lost, "/sums/0")[0], 500);

    let [reached, over] =
        game("farkle", "banked = 9000", "banked = 9500").play("4", "A . X A ? A . X A ?");
    assert_eq!(
        [&players(&reached)["outcome"], &players(&over)["outcome"]],
        [&json!(null), &json!("Bob wins with 12500")]
    );
}
