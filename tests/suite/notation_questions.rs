//! A roll that can be read in several ways is not thrown: its readings are offered.

use glass_dice::notation::parse;
use serde_json::json;

use crate::support::command::Card;
use crate::support::player::{EDIT_SAVED, HISTORY, OTHER_DICE, PLAY_SAVED, dice_keys};

const ROLLS: &str = "[Mine]\nFirst = 1d4\nStorm = 5d10x10  # from Ana's table\nLast = 1d8\n";

#[test]
fn each_questioned_form_has_its_readings() {
    for (text, readings) in [
        ("2d6>=7", "2d6 vs 7"),
        ("3d6<=12", "3d6 vs <=12"),
        ("3{2d6>=7}", "3{2d6} vs 7"),
        ("1d20+1d4>=15", "1d20+1d4 vs 15"),
        ("1d20+1d6>=5", "1d20+1d6 vs 5 | 1d20+(1d6>=5)"),
        ("5+1d20>=15", "5+1d20 vs 15 | 5+(1d20>=15)"),
        ("1d20>=10+2", "1d20 vs 12 | (1d20>=10)+2"),
        ("!r 2d6>=5", "2d6 vs 5 | 2d6>=5"),
        ("4d6!!>=7", "4d6>=7!! | 4d6!! vs 7 | 4d6"),
        ("3d6!7", "3d6! | 3d6"),
        ("2d6r7", "2d6"),
        ("5d10x10", "5d10! | 5d10*10"),
        ("9d10x10cs>=8", "9d10>=8!"),
        ("9d10x9cs>=8", "9d10>=8!9"),
        ("1d8+3/19–20", "1d8+3"),
        ("1d10x9+3", "1d10!9+3 | 1d10*9+3"),
        ("/r 3d6x5", "3d6!5 | 3d6*5"),
        ("1d8x3=8", "1d8*3 vs =8"),
        ("1d20r1=1+5", "1d20rl1+5"),
        ("/r 2d20r1=1kh", "2d20rl1kh1"),
        ("1d20cs<=12", "1d20<=12 | 1d20cs<12"),
        ("1d20cs>=13", "1d20>=13 | 1d20cs>13"),
        ("[[1d6/2*3]]", "floor(1d6*3/2) | ceil(1d6*3/2) | round(1d6*3/2)"),
        ("/r 1d6/1d4+2", "1d6/1d4+2"),
        ("!r 2d20kh1ro1+3", "2d20ro1kh1+3"),
        ("/r 10d10k6x>=10", "10d10!>=10kh6"),
        ("6x4d6k3", "6{4d6kh3} | 6*4d6kh3"),
        ("2d6ro<2", "2d6ro<=2 | 2d6ro<=1"),
        ("1d20ro<1+5", "1d20ro<=1+5 | 1d20+5"),
        ("1d6!>6", "1d6!>=6 | 1d6! vs 7 | 1d6"),
        ("+d20+5", "2d20kh1+5 | 1d20+5"),
        ("-1d20+5", "2d20kl1+5 | -(1d20)+5"),
        ("8d6 d4", "8d6+1d4 | 8d6dl4"),
        ("4dFr", "4dFr=-1 | 4dFr1"),
        ("10d6k>4", "10d6>4 | 10d6>4kh1"),
        ("6d6>=5df=1", "6d6>=5f1 | 6d6>=5f1dl1"),
        ("{3d20+5}>15", "3{1d20+5} vs 15 | 3d20+5 vs >15"),
        ("{2d6*1d4}kh1", "2d6*1d4 | {2d6,1d4}kh1 | {1d6,1d6,1d4}kh1"),
        ("[[10d6>4]]", "10d6>=4 | 10d6>=5"),
        ("/r 3d6!>5", "3d6!>=5 | 3d6!>=6"),
        ("/r 1d20+5>15", "1d20+5 vs 15 | 1d20+5 vs 16"),
        ("/r 2d6r1", "2d6r1 | 2d6ro1"),
        ("1d100cs<5cf>96", "1d%<5f>96 | 1d%"),
        ("+d20+2d6x6", "2d20kh1+2d6! | 2d20kh1+2d6*6 | 1d20+2d6! | 1d20+2d6*6"),
    ] {
        let error = parse(text).expect_err(text);
        let offered: Vec<&str> = error.readings().iter().map(|it| it.notation.as_str()).collect();
        assert_eq!(offered.join(" | "), readings, "{error}");
        assert!(offered.iter().all(|reading| parse(reading).is_ok()), "{error}");
    }
    assert!(parse("{2d6>=7,2d6>=8}").unwrap_err().message().contains("follows vs"));
    assert!(parse("1d8x3=8").unwrap_err().message().contains("limited explosion"));
}

#[test]
fn ordinary_rolls_are_never_questioned() {
    let rolls = "3d6*5; 2d6x10; 3d6x5>=50; 1d10 x 10; 2x3+1d6; 2*4d6; 4d6k3; 4d6d1; 4d6 d1; 10d6>4; \
                 1d20+5>=15; 1d20>=15; 1d20+5>15; 10d10cs>=8; 5d6>=5+2; 2+5d6>=5; 5d6>=1; 5d6>6!!; \
                 2d6>=8+1d10>=8; 2d6ro<3; 4d6r1; 1d4-1d20; -2d20; /r 10d6>=4; /r 2d6ro1; \
                 [[1d20cs>19+5]]; [[1d20 vs >10]]; {4d6+3d8}kh1; {1d20+5}>15; \
                 3d6x5; 1d6x3; 1d20x10; 1d100x25; 10d6r1>=4; 10d6r1=6; 4d6dl1r1; 8d6/2; \
                 [[floor(8d6/2)]]; [[1d20+(16-10)/2]]; 1d20cs>=15; 1d20cs<12; 1d20cf<=5";
    for roll in rolls.split(';') {
        assert_eq!(parse(roll).err(), None, "{roll}");
    }
}

#[test]
fn every_command_exits_2_and_spells_out_the_readings() {
    let card = Card::with("rolls.txt", ROLLS);
    card.write("script.txt", "state\n");
    for roll in ["5d10x10", "storm"] {
        let commands = [
            &["roll"][..],
            &["odds"],
            &["render", "--out", "a.png"],
            &["replay", "script.txt"],
            &[],
        ];
        for command in commands {
            let answer = card.run("", &[command, &[roll]].concat());
            assert_eq!((answer.code, answer.out.as_str()), (Some(2), ""), "{command:?}");
            assert!(
                ["  5d10! ", "  5d10*10 "].iter().all(|it| answer.errors.contains(it)),
                "{}",
                answer.errors
            );
        }
    }
}

#[test]
fn a_games_roll_is_thrown_by_the_letter_and_its_check_gives_the_readings() {
    let file = "version = 1\nname = \"Odd\"\n[[rolls]]\nname = \"Test\"\nroll = \"2d6>=7\"\n";
    let card = Card::with("games/odd.toml", file);
    assert_eq!(card.roll("6", &["--game", "odd"])["total"], 0);
    let check = card.run("", &["games", "games/odd.toml"]);
    assert!((check.out + &check.errors).contains("2d6 vs 7"));
}

#[test]
fn a_saved_roll_asks_once_and_keeps_its_line() {
    let card = Card::with("rolls.txt", ROLLS);
    let [asked, thrown] = card.play("3", &format!("{PLAY_SAVED} R1 A ? DOWN A . ?"));
    assert_eq!((asked.screen.as_str(), asked.total), ("readings", None));
    assert_eq!((thrown.roll.as_str(), thrown.total), ("5d10*10", Some(150)));
    assert_eq!(card.read("rolls.txt"), ROLLS.replace("5d10x10", "5d10*10"));
    assert_eq!(card.roll("3", &["Storm"])["total"], 150);
}

#[test]
fn a_question_that_is_put_off_comes_back_and_throws_nothing() {
    let card = Card::with("rolls.txt", ROLLS);
    let asked = card.play::<3>("3", &format!("{PLAY_SAVED} R1 A ? B UP X A ? B SELECT A ? B"));
    assert!(asked.iter().all(|it| it.screen == "readings" && it.throws == 0));
    assert_eq!(card.read("rolls.txt"), ROLLS);
    let [asked, thrown] = card.play("3", "A ? A . ?");
    assert_eq!((asked.screen.as_str(), thrown.total), ("readings", Some(15)));
    assert_eq!(card.read("rolls.txt"), ROLLS.replace("5d10x10", "5d10!"));
}

#[test]
fn the_keyboard_offers_the_readings() {
    let typing = dice_keys("2 d6 >= 7");
    let [asked, back, laid] =
        Card::new().play("", &format!("{OTHER_DICE} A {typing} ? B ? START A ?"));
    assert_eq!([asked.screen, back.screen, laid.roll], ["readings", "type dice", "2d6 vs 7"]);
}

#[test]
fn a_characters_roll_asks_once() {
    let file =
        "version = 1\nname = \"Ana\"\n\n[[rolls]]\nname = \"Storm\"\nroll = \"5d10x10\" # hers\n";
    for file in [file.to_owned(), file.replace("\n\n", "\ngame = \"dnd\"\n\n")] {
        let card = Card::with("characters/ana.toml", &file).playing("ana.toml");
        let [open, asked, thrown, again] = card.play("3", "? A ? A . ? A . ?");
        assert_eq!(open.sheet.rolls, ["Storm"]);
        assert_eq!((asked.screen.as_str(), asked.throws), ("readings", 0));
        assert_eq!([thrown.total, again.total], [Some(15); 2]);
        assert_eq!(card.read("characters/ana.toml"), file.replace("5d10x10", "5d10!"));
    }
}

#[test]
fn an_earlier_releases_turn_comes_back_and_is_not_thrown_again_by_a_guess() {
    let pool = json!({ "v": 1, "pool": "2d6>=7", "target": null });
    let card = Card::with("pool.json", pool.to_string());
    let turn = json!({
        "v": 1, "thrown": pool, "name": "", "sheet": "", "kind": "plain", "twist": null, "throws": 1,
        "values": [4, 5], "stayed": [], "holding": null, "rigged": false,
    });
    card.write("turn.json", turn.to_string());
    let [back, asked, thrown] = card.play("6", "? A ? A . ?");
    assert_eq!((back.all(), back.total, asked.screen.as_str()), (vec![4, 5], Some(0), "readings"));
    assert_eq!((thrown.total, thrown.success), (Some(12), Some(true)));
}

#[test]
fn what_the_slots_made_is_never_questioned() {
    let card = Card::with("pool.json", json!({ "v": 1, "pool": "1d4>=5+1d6>=5f1" }).to_string());
    let [made] = card.play("3", "RIGHT DOWN A . ?");
    assert!(parse(&made.roll).is_err() && made.total == Some(0), "{}", made.roll);
    for phrase in ["A . ?", &format!("{HISTORY} A . ?")] {
        let [again] = card.play("3", phrase);
        assert_eq!(
            (&again.roll, again.screen.as_str(), again.total),
            (&made.roll, "table", Some(0))
        );
    }
}

#[test]
fn a_percentile_keeps_its_direction_when_a_modifier_follows_the_throw() {
    let card = Card::with("pool.json", json!({ "v": 1, "pool": "1d%", "target": 50 }).to_string());
    let [thrown, amended] = card.play("8", "A . ? SELECT+UP ?");
    let [back] = card.play("8", "?");
    assert_eq!([thrown.success, amended.success, back.success], [Some(true); 3]);
    let file = "version = 1\n[add_ons]\nAid = \"10\"\n[[rolls]]\nname = \"Spot\"\nroll = \"1d%\"\nadd_ons = [\"Aid\"]\n";
    let memory =
        json!({ "sheet": { "character": "a.toml" }, "roll": 0, "add_ons": ["Aid"], "inputs": {} });
    let card = Card::with("characters/a.toml", file);
    card.write("play.json", json!({ "v": 1, "is_open": true, "sheets": [memory] }).to_string());
    let [aided] = card.play("8", "LEFT UP A . ?");
    assert_eq!((aided.total, aided.success), (Some(18), Some(true)));
    assert_eq!(card.roll("8", &["1d100+20 vs 100"])["success"], false);
}

#[test]
fn a_saved_rolls_own_words_outlast_a_new_name_and_an_answer() {
    let staff = "1d8[slashing][magical] + 0d6[sneak attack] + 4  # Ana's";
    let card = Card::with("rolls.txt", format!("Staff = {staff}\nAxe = 2d6ro<2 + 0d6[rage]\n"));
    let [] = card.play("", &format!("{EDIT_SAVED} A A A START START R1 A A ."));
    assert_eq!(card.read("rolls.txt"), format!("A = {staff}\nAxe = 2d6ro<=2 # [rage]\n"));
}
