//! Labels, targets and groups: their subtotals and colours on the console, in JSON and on screen.

use std::collections::BTreeSet;

use serde_json::json;

use crate::support::command::{Card, of_dice};
use crate::support::player::{Seen, play_with};

const SMITE: &str = "(1d8+4)[slashing]+2d8[radiant]+1";

fn colours(roll: &str) -> Vec<String> {
    serde_json::from_value(of_dice(&Card::new().roll("1", &[roll]), "colour")).unwrap()
}

#[test]
fn parts_add_up_to_the_total() {
    let card = Card::new();
    for (roll, parts) in [
        (SMITE, json!([["slashing", 7], ["radiant", 7]])),
        ("1d20+3[dex]+2[prof]", json!([[null, 3], ["dex", 3], ["prof", 2]])),
        ("d6[Fire]+d4[cold]-1+d8[fire]", json!([["Fire", 6], ["cold", 2]])),
        ("2*(d6[a]+d6[b])-d4[c]", json!([["a", 6], ["b", 6], ["c", -3]])),
        ("(d6[a]+d6[b])/2", json!([["a", 2], ["b", 1]])),
        ("(d6[a]+d6)[b]", json!([["a", 3], ["b", 3]])),
        ("{d8[trait]+1,d6[wild]}kh1", json!([["trait", 4], ["wild", 0]])),
        ("2d6+1", json!([])),
    ] {
        let throw = card.roll("3", &[roll]);
        let given = throw["parts"].as_array().unwrap();
        let pairs: Vec<_> =
            given.iter().map(|part| json!([part["label"], part["total"]])).collect();
        assert_eq!(json!(pairs), parts, "{roll}");
        let sum: i64 = given.iter().map(|part| part["total"].as_i64().unwrap()).sum();
        assert!(given.is_empty() || throw["total"] == sum, "{roll}");
    }
}

#[test]
fn the_console_has_any_verdict_first_and_the_total_last() {
    for (roll, line) in [
        ("d6[fire]+d4", "d6[fire]+d4: [4] + [3] → fire 4, 3 = 7"),
        ("2{d6+1}", "2{d6+1}: {[4] + 1, [3] + 1} → 5, 4 = 9"),
        ("2{d6} vs 4", "1 of 2 passed | 2{d6} vs 4: {[4], [3]} → 4, 3 = 7"),
        ("2d6 vs <7", "Failure | 2d6 vs <7: [4, 3] = 7"),
        ("d20cs>4", "Critical | d20cs>4: [4] = 4"),
    ] {
        let out = Card::new().run("4,3", &["roll", roll, "--quick"]).out;
        assert_eq!(out, format!("(rigged) {line}\n"));
    }
}

#[test]
fn json_has_the_target_the_results_and_each_dies_label_and_face() {
    let card = Card::new();
    let attack = card.roll("10,1", &["1d20[hit]+dC+4 vs 15"]);
    assert_eq!(
        json!([attack["target"], attack["success"], attack["verdict"]]),
        json!([15, true, null])
    );
    assert_eq!(of_dice(&attack, "label"), json!(["hit", null]));
    assert_eq!(of_dice(&attack, "face"), json!(["10", "Heads"]));
    let scores = card.roll("1,2,3,4,6,6,6,6", &["2{4d6dl1} vs 10"]);
    assert_eq!(
        json!([scores["results"], scores["passed"], scores["success"]]),
        json!([[9, 18], 1, null])
    );
    assert_eq!(of_dice(&card.roll("35", &["d66"]), "face"), json!(["30", "5"]));

    let odds = card.odds(&["3d6 vs <=12"]);
    assert!((odds["chance"].as_f64().unwrap() - 160.0 / 216.0).abs() < 1e-12);
    assert_eq!(odds["verdicts"][1], json!(["Success", odds["chance"]]));
}

#[test]
fn dice_differ_in_colour_just_where_they_play_different_parts() {
    for (roll, pattern) in [
        ("2d6[fire]+d6[cold]+d8[FIRE]+d6", "aabac"),
        ("d6[red]+d6[slashing]+d6", "abc"),
        ("2d6+3+d6", "aaa"),
        ("2d6-d6", "aab"),
        ("d6*10+d6", "ab"),
        ("2d6>=5+d6", "aab"),
        ("2{2d6}", "aabb"),
        ("{d6,d6,d6}dl1", "aaa"),
        ("{d6!,d6!}kh1", "ab"),
        ("d66", "ab"),
        ("d1000", "abc"),
    ] {
        let colours = colours(roll);
        let first = |colour| colours.iter().position(|other| other == colour).unwrap();
        let letters = pattern.chars().map(|letter| pattern.find(letter).unwrap());
        assert!(colours.iter().map(first).eq(letters), "{roll}: {colours:?}");
    }
    assert_eq!(colours("d8[fire damage]+d8[Blue]"), colours("d3+d20"));
}

#[test]
fn badges_name_each_label_with_its_subtotal_which_follows_the_modifier() {
    let [thrown, raised] = play_with(&[SMITE, "--quick"], Some("5,2,8"), "A . ? SELECT+UP ?");
    assert_eq!(thrown.badges, ["slashing 9", "5", "radiant 11", "2", "8"]);
    assert_eq!((&*raised.badges[2], raised.total), ("radiant 12", Some(21)));
    assert_eq!(thrown.working, "slashing 5 + 4 + radiant 2 + 8 + 1 = 20");
    assert_eq!(raised.working, "slashing 5 + 4 + radiant 2 + 8 + 2 = 21");
    assert_eq!(thrown.dice.iter().map(|die| &die.colour).collect::<BTreeSet<_>>().len(), 2);

    let [tallied] = play_with(&["20d6[red]+20d6[blue]", "--quick"], Some("2"), "A . ?");
    assert_eq!(tallied.badges, ["2 ×20", "2 ×20"]);
    let subtotals = json!([{ "label": "red", "total": 40 }, { "label": "blue", "total": 40 }]);
    assert_eq!(tallied.parts, subtotals);
}

#[test]
fn the_screen_shows_results_sorted_dice_bounds_and_criticals() {
    let seen = |roll: &str, rig: &str| -> Seen {
        let [seen] = play_with(&[roll, "--quick"], Some(rig), "A . ?");
        seen
    };
    assert_eq!(seen("2{3d6kh2}", "1,2,3,4,5,6").headline.unwrap(), "5, 11");
    assert_eq!(
        seen("10{4d6dl1}", "2").badges,
        Vec::from_iter((1..=10).map(|nth| format!("#{nth} 6")))
    );
    assert_eq!(seen("4d6sd", "2,6,1,4").badges, ["6", "4", "2", "1"]);
    assert_eq!(seen("2d6min3s", "4,1").badges, ["1 as 3", "4"]);
    assert_eq!(seen("d66", "35").badges, ["30", "5"]);
    let attack = seen("d20cs>19+1 vs 21", "19");
    assert_eq!(attack.flags, ["Rigged", "Failure"]);
    assert_eq!(seen("d20cs>19+1", "19").flags, ["Rigged", "Critical"]);
    assert_eq!((attack.target, attack.success), (Some(21), Some(false)));
}

#[test]
fn the_history_keeps_subtotals_and_results() {
    let card = Card::new();
    for roll in [SMITE, "2{d6+1}"] {
        let [] = play_with(&[roll, "--quick", "--data-dir", card.path()], Some("3"), "A .");
    }
    let history = card.read("history.jsonl");
    let lines: Vec<serde_json::Value> = history.lines().map(|it| it.parse().unwrap()).collect();
    assert_eq!(lines[0]["parts"][1], json!({"label": "radiant", "total": 7, "colour": 0xa8700a}));
    assert_eq!(lines[1]["results"], json!([4, 4]));
}

#[test]
fn no_label_is_given_grey_unless_it_asks() {
    let labels = "abcdefghijkl".chars().map(String::from).chain(["piercing".into()]);
    let roll: Vec<String> = labels.map(|label| format!("d6[{label}]")).collect();
    let (given, grey) = (colours(&(roll.join("+") + "+5d%+dF+d7")), "#545c6a".to_string());
    assert!(given.len() == 25 && !given.contains(&grey), "{given:?}");
    assert_eq!(colours("d6[grey]"), [grey]);
}
