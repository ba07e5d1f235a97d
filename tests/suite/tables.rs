//! Tables as people have them.

use serde_json::{Value, json};

use crate::support::command::Card;
use crate::support::player::{HISTORY, name_keys, play_with};

/// From the plain dice, before any result.
const TABLES: &str = "START UP A";

fn forest() -> Card {
    let card =
        Card::with("tables/Forest.txt", "1-3 2d4 goblins with [[Small treasure]]\n4 Nothing");
    card.write("tables/small-treasure.md", "- A key\n- 3d6 × 1,000 gp\n- A map\n- A comb");
    card
}

fn verdict(file: &str, text: &str, rig: &str) -> Value {
    Card::with(&format!("tables/{file}"), text).roll(rig, &["--table", file])["verdict"].clone()
}

#[test]
fn every_layout_gives_the_same_table() {
    let layouts = [
        ("txt", "1-3 Two owls, asleep\n4-5 Fog\n6 Rain"),
        (
            "txt",
            "\u{feff}Weather (d6)\r\n\r\n01–03\tTwo owls, asleep\r\n04 – 05  Fog\r\n06\u{a0}Rain\r\n",
        ),
        ("txt", "# Mine\n1-3. Two owls,\nasleep\n4, 5) Fog\n6: Rain"),
        ("txt", "d6 Weather\n3 or less - Two owls, asleep\nd6 Weather\n4 to 5 — Fog\n6+ Rain"),
        ("txt", "1-3\nTwo owls, asleep\n4-5\nFog\n6\nRain"),
        ("txt", "6 Rain\n4-5 Fog\n1-3 Two owls, asleep"),
        (
            "md",
            "# W\nSome words.\n\n| **d6** | Weather |\n|:-:|---|\n| 1-3 | Two *owls*, asleep |\n| 4-5 | [Fog](f.md) |\n| 6 | **Rain** |\n| | |\n\nMore words.",
        ),
        ("md", "d6 | W | d6 | W\n-|-|-|-\n1-3 | Two owls, asleep | 6 | Rain\n4-5 | Fog | |"),
        ("csv", "Roll,Result\n1-3,\"Two owls, asleep\"\n4-5,Fog\n6,Rain\n"),
        ("csv", "```csv\nResult,Roll\n\"Two owls, asleep\",1-3\nFog,4-5\nRain,6\n```"),
        ("md", "Weather\n---\n* 1-3 Two owls,\n  asleep\n* 4-5 Fog\n* 6 Rain"),
        ("txt", "| 1-3 | Two owls, asleep |\n| 4-5 | Fog |\n| 6 | Rain |"),
        ("txt", "(1-3) Two owls, asleep\n**4-5** Fog\n6,Rain"),
        ("txt", "Check on a 1 on 1d4\n1 - 3 - Two owls, asleep\n4 - 5 - Fog\n6 - Rain"),
        ("csv", "1-3;Two owls, asleep\r\n4-5;Fog\r\n6;Rain"),
        ("csv", "min,max,text,note\n1,3,Two owls,asleep\n4,5,Fog,\n6,6,Rain,"),
    ];
    for (extension, text) in layouts {
        let odds = Card::with(&format!("tables/w.{extension}"), text).odds(&["--table", "w"]);
        let sixths = |it: &Value| json!([it[0], (it[1].as_f64().unwrap() * 6.0).round()]);
        let found = Vec::from_iter(odds["verdicts"].as_array().unwrap().iter().map(sixths));
        assert_eq!(
            json!(found),
            json!([["Two owls, asleep", 3.0], ["Fog", 2.0], ["Rain", 1.0]]),
            "{text}"
        );
    }
}

#[test]
fn the_die_is_worked_out_from_the_ranges() {
    let listed = |count: usize| String::from_iter((0..count).map(|it| format!("Thing {it}\n")));
    let d66 = String::from_iter((1..=6).map(|tens| format!("{tens}1-{tens}6 Thing {tens}\n")));
    for (text, die, entries) in [
        ("2-6 a\n7 b\n8-12 c".into(), "2d6", 3),
        ("3-10 a\n11-18 b".into(), "3d6", 2),
        ("01-50 a\n51-00 b".into(), "1d%", 2),
        ("00-49 a\n50-99 b".into(), "1d%-1", 2),
        ("Beasts (d12 + d8)\n2-10 a\n11-20 b".into(), "1d12+1d8", 2),
        ("3 wolves\n2d4 bears\n1-3 owls\n10 gp".into(), "1d4", 4),
        ("d4 Weather\nSun\nRain\nFog\nSnow".into(), "1d4", 4),
        ("Weather\n\nSun\nRain\nFog".into(), "1d3", 3),
        ("# Mood (2d6)\n\n| Roll | Mood |\n|-|-|\n|5 or less|a|\n|6-8|b|\n|9+|c|".into(), "2d6", 3),
        ("1 - Rope\n2 - Torch\n3 - Dagger\n4 - 50 gold".into(), "1d4", 4),
        ("Rope\nHat\nCup\n1 torch\n2 daggers\n3 arrows\nAxe\nBow".into(), "1d8", 8),
        ("01-60% a\n61-100% b".into(), "1d%", 2),
        ("d4 goblins\nWolves\nOrcs\nBats\nRats".into(), "1d5", 5),
        ("---\ntags: table\n---\nRain\nSun\nFog".into(), "1d3", 3),
        ("| Name | Job |\n| Ann | Smith |\n| Bob | Cook |".into(), "1d2", 2),
        (d66, "1d66", 6),
        (listed(1), "min(1d4,1)", 1),
        (listed(7), "1d7", 7),
        (listed(66), "1d%r>66", 66),
        (listed(140), "ceil(1d1000r>980/7)", 140),
    ] {
        let odds = Card::with("tables/t.txt", &text).odds(&["--table", "t"]);
        let chances = Vec::from_iter(
            odds["verdicts"].as_array().unwrap().iter().map(|it| it[1].as_f64().unwrap()),
        );
        assert_eq!((odds["roll"].as_str().unwrap(), chances.len()), (die, entries));
        let is_even = chances.iter().all(|it| (it * entries as f64 - 1.0).abs() < 1e-9);
        assert!(is_even || !text.starts_with("Thing"), "{die}");
    }
}

#[test]
fn dice_in_an_entry_are_thrown_and_its_other_words_stay() {
    for (entry, expected) in [
        ("2d4 goblins", "4 goblins"),
        ("1d6+1 wolves, d4 rats and 1d4 - 1 bats.", "3 wolves, 2 rats and 1 bats."),
        ("3d6 × 1,000 gp, 2d6x10 sp, 1d6, 20 cp", "6000 gp, 40 sp, 2, 20 cp"),
        ("7 (2d6) damage; [[1d8+1]] rounds; 2d4gp", "7 (4) damage; 3 rounds; 4gp"),
        ("Roll a d10. Add3d6, 3D art, droid R2d2", "Roll a d10. Add3d6, 3D art, droid R2d2"),
        ("1d4 10-foot poles, for $5 ${total} <b>", "2 10-foot poles, for $5 ${total} <b>"),
        ("1d4 – 2 are asleep", "2 – 2 are asleep"),
        ("d4 d4 d4 d4 d4 d4 d4 d4 épées", "2 2 2 2 2 2 2 2 épées"),
    ] {
        assert_eq!(verdict("t.txt", &format!("1-2 {entry}\n3-4 Other"), "2"), expected);
    }
    assert_eq!(
        verdict("t.md", "| `dice: d4` | A |\n|-|-|\n| 1-4 | `dice: 2d6` bats |", "2"),
        "4 bats"
    );
    let wrapped = "1-2 All within\n30 feet of you sleep.\n3-4 Other\nthings.";
    assert_eq!(verdict("t.txt", wrapped, "2"), "All within 30 feet of you sleep.");
}

#[test]
fn gaps_overlaps_and_loops_are_named_by_line() {
    for (file, text, cause) in [
        ("t.txt", "1-2 a\n\n5-6 b", "t.txt line 3: there is a gap: no row has 3 to 4"),
        ("t.txt", "d8 Beast\n1-3 a\n4-6 b", "t.txt line 3: there is a gap: no row has 7 to 8"),
        ("t.txt", "2-4 a\n5-6 b", "t.txt line 1: there is a gap: no row has 1,"),
        ("t.txt", "1 a\n2 b\n4 c", "t.txt line 3: there is a gap"),
        ("t.txt", "1-3 a\n3 b\n4-6 c", "t.txt line 2: this overlaps an earlier row, in line 1"),
        ("t.md", "|d2|A|\n|-|-|\n|1|a|\n|2|b|\n|1|c|\n|2|d|\n|1|e|", "t.md line 5: this overlaps"),
        ("t.csv", "1-2,a\n\n03-Apr,b\n5-6,c", "t.csv line 3: this row needs a number"),
        ("t.txt", "1 goblins\n2 wolves\n4 orcs\nwith bows\n5 bats", "t.txt line 3: there is a gap"),
        ("t.txt", "6 or less a\n7-9 b\n10+ c", "t.txt line 3: no die is known"),
        ("t.txt", "1 Rain 4 Snow\n2 Sun 5 Hail\n3 Fog 6 Wind", "t.txt line 1: this is two columns"),
        ("t.txt", "1 a\n2\n3 c", "t.txt line 2: this row has no entry"),
        ("t.txt", "a\n[[T]]", "t.txt line 2: this is a loop: T → T"),
        ("t.txt", "a\n[[other]]", "other.txt line 3: this is a loop: T → Other → T"),
        ("t.txt", "a\n[[none]]", "t.txt line 2: there is no table \"none\""),
        ("t.txt", "# Nothing", "t.txt line 1: the table has no entries"),
        ("t.txt", &"a\n".repeat(1001), "t.txt line 1001: a table has at most 1000"),
        ("t.txt", &"a".repeat(70_000), "over 64 KB"),
    ] {
        let card = Card::with(&format!("tables/{file}"), text);
        card.write("tables/other.txt", "x\ny\n[[t]]");
        let answer = card.run("", &["roll", "--table", "t"]);
        assert!(answer.code == Some(2) && answer.errors.contains(cause), "{}", answer.errors);
    }
}

#[test]
fn an_entry_leads_on_to_other_tables_wherever_they_lie() {
    let card = forest();
    let thrown = card.roll("2", &["--table", "forest"]);
    assert_eq!(
        (&thrown["verdict"], &thrown["total"]),
        (&json!("4 goblins with 6000 gp"), &json!(2))
    );
    let path = format!("{}/tables/Forest.txt", card.path());
    assert_eq!(Card::new().roll("2", &["--table", &path])["verdict"], thrown["verdict"]);

    let doubling = |nth: usize| {
        card.write(&format!("tables/t{nth}.txt"), format!("[[t{0}]] [[t{0}]]", nth + 1))
    };
    (0..30).for_each(doubling);
    card.write("tables/t30.txt", "The end");
    assert!(
        card.run("", &["roll", "--quick", "--table", "t0"]).errors.contains("more than 60 rolls")
    );
}

#[test]
fn on_the_screen_each_die_is_thrown_and_recorded_and_the_sheet_stays() {
    let card = forest();
    let [thrown] = card.play("2", &format!("{TABLES} A . ?"));
    let [back, again] = card.play("4", &format!("? {HISTORY} A . ?"));
    assert_eq!(
        (thrown.headline.as_deref(), &*thrown.sheet.name),
        (Some("4 goblins with 6000 gp"), "Plain dice")
    );
    assert_eq!((back.headline, again.headline.unwrap()), (thrown.headline, "Nothing".into()));
    let history = card.read("history.jsonl");
    let rolls = history.lines().map(|line| line.parse::<Value>().unwrap()["roll"].clone());
    assert_eq!(Vec::from_iter(rolls), ["1d4", "{2d4,1d4}", "3d6*1000", "1d4"]);

    let card = forest();
    let [] = play_with(&["--data-dir", card.path()], Some("2"), &format!("{TABLES} A MENU"));
    assert_eq!(card.play::<1>("", "?")[0].headline.as_deref(), Some("4 goblins with 6000 gp"));
}

#[test]
fn b_throws_the_table_again() {
    let card = Card::with("tables/t.txt", "1-4 3d6 owls");
    let [first, again] = card.play("", &format!("{TABLES} A . ? B . ?"));
    assert_eq!((first.hint("B"), card.read("history.jsonl").lines().count()), (Some("Again"), 4));
    assert!(again.verdict.unwrap().ends_with(" owls"));
}

#[test]
fn a_table_is_made_changed_and_deleted_on_the_buttons() {
    let (card, [wind, ice, fog, sun]) = (forest(), ["Wind", "Ice", "Fog", "Sun"].map(name_keys));
    let made = format!("{TABLES} UP A {wind} A {ice} A {fog} A {sun} DOWN*2 Y A B");
    let [thrown] = card.play("2", &format!("{made} A . ?"));
    assert_eq!(
        (&*card.read("tables/wind.txt"), thrown.verdict.unwrap()),
        ("Ice\nSun\n", "Sun".into())
    );
    let [] = card.play("", "START UP*2 A Y A");
    assert_eq!(card.read("tables/wind.txt.deleted-1"), "Ice\nSun\n");
}

#[test]
fn a_games_table_throws_its_dice_from_version_2() {
    let rolls = "[[rolls]]\nname = 'A'\nroll = 'd4'\ntable.1-4 = '2d4 goblins, [[B]]'\n\
                 [[rolls]]\nname = 'B'\nroll = 'd6'\ntable.1-6 = 'asleep'";
    for (version, expected) in [(1, "2d4 goblins, [[B]]"), (2, "6 goblins, asleep")] {
        let card = Card::with("games/g.toml", format!("version = {version}\n{rolls}"));
        assert_eq!(card.roll("3", &["--game", "g"])["verdict"], expected);
    }
}
