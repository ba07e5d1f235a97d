//! A player's own game files: as people save them, when they are wrong, and at their limits.

use serde_json::json;

use crate::support::command::{Card, of_dice};
use crate::support::files::EDITORS;

const DRAGON: &str = include_str!("../data/dragon.toml");

/// A game whose one roll, on line 4, is followed by `rest`.
fn game(roll: &str, rest: &str) -> Card {
    Card::with(
        "games/own.toml",
        format!("version = 1\n[[rolls]]\nname = 'R'\nroll = '{roll}'\n{rest}"),
    )
}

#[test]
fn a_file_on_the_card_is_played_by_its_name_or_its_path() {
    let card = Card::with("games/Dragon.toml", DRAGON);
    assert!(card.run("", &["games"]).out.starts_with("dragon       Dragon hunt\n"));
    let listing = card.run("", &["games", "dragon"]).out;
    assert!(listing.contains("Breathe = ") && listing.contains("heat: from 1 to 8, by default 3"));
    for game in ["dragon", "games/Dragon.toml"] {
        let throw = card
            .roll("6,3,1,4", &["--game", game, "BREATHE", "--with", "heat=4", "--with", "bonus=1"]);
        assert_eq!(json!([throw["total"], throw["verdict"]]), json!([3, "Roasted"]));
        assert_eq!(of_dice(&throw, "face"), json!(["★★", "✗", "", "★"]));
        assert_eq!(throw["dice"][0]["colour"], "#e07020");
    }
    assert_eq!(card.roll("6", &["--game", "dragon", "meteo"])["verdict"], "Storm");
    let odds = card.odds(&["--game", "dragon", "--with", "heat=2"]);
    assert_eq!(json!([odds["min"], odds["max"], odds["verdicts"][0][0]]), json!([-2, 4, "Brûlé"]));
    assert!((odds["verdicts"][0][1].as_f64().unwrap() - 1.0 / 36.0).abs() < 1e-12);

    card.write("games/dnd.toml.txt", DRAGON);
    card.write("games/._dnd.toml", [0, 5, 22, 7]);
    assert_eq!(
        card.roll("3", &["--game", "dnd"])["verdict"],
        "Brûlé",
        "it replaces the built-in one"
    );
    assert_eq!(card.run("", &["games"]).errors, "");
}

#[test]
fn a_file_reads_the_same_from_any_editor() {
    // The last editor writes Latin-1, which has no symbols.
    let latin = DRAGON.replace('✗', "x").replace('★', "o");
    let decomposed = DRAGON.replace('é', "e\u{301}").replace('★', "★\u{fe0f}");
    let saved = EDITORS[..6].iter().map(|save| save(DRAGON));
    for bytes in saved.chain([EDITORS[6](&latin), decomposed.into()]) {
        let card = Card::with("games/dragon.toml", bytes);
        assert_eq!(card.roll("3", &["--game", "dragon"])["verdict"], "Brûlé");
        assert_eq!(card.roll("1", &["--game", "dragon", "Météo"])["verdict"], "Rain");
    }
}

#[test]
fn a_bad_file_is_named_with_its_line_and_cause_and_the_others_load() {
    for (from, to, line, cause) in [
        ("\"Dragon hunt\"", "“Dragon hunt”", 2, "curly quotes"),
        ("\"Roasted\"", "“Roasted”", 15, "curly quotes"),
        ("name = \"Breathe\"", "name\u{a0}= \"Breathe\"", 10, "no-break space"),
        ("\"★★\"]", "\"★★”]", 6, "curly quotes"),
        ("total >= 3", "$heat >= 3", 15, "input.NAME"),
        ("total >= 3", "total >= 2.5", 15, "whole numbers"),
        ("(\"✗\") >= 2", "(\"✗\") or 2", 14, ": Expecting"),
        ("$heat d6", "$heatd6", 11, "a blank after $heat"),
        ("+ $bonus", "+ bonus", 11, "write $bonus"),
        ("-1,", "–1,", 7, "long dash"),
        ("[dice.flame]", "[dice.épée]", 4, "needs quotes"),
        ("version = 1", "version = 3\nfuture = 1", 1, "update the app"),
        ("version = 1", "", 1, "version = 2"),
        ("colour", "colur", 5, "unknown field `colur`"),
        ("#e07020", "puce", 5, "no colour"),
        ("\"★★\"]", "\"🐉\"]", 6, "the font has no '🐉'"),
        ("\"★★\"]", "\"★★★★\"]", 6, "too long"),
        ("1, 1, 2]", "1, 1]", 7, "6 faces"),
        ("d6[flame]", "d8[flame]", 11, "do not fit a d8"),
        ("$bonus", "$luck", 11, "$luck is no input"),
        ("default = 3", "default = 9", 12, "not from 1 to 8"),
        ("min = 1, ", "", 12, "needs a min and a max"),
        ("total >= 3", "totl >= 3", 15, "totl"),
        ("Météo", "breathe", 20, "a name of its own"),
        ("\"2d6\"", "\"2d6 please\"", 21, "\"please\" is not"),
        ("\"6-11\"", "\"5-11\"", 22, "overlaps"),
        ("\"12\"", "\"twelve\"", 22, "no range"),
    ] {
        let card = Card::with("games/dragon.toml", DRAGON.replacen(from, to, 1));
        let (check, listing) = (card.run("", &["games", "dragon"]), card.run("", &["games"]));
        let place = format!("games/dragon.toml line {line}: ");
        assert!(check.errors.contains(&place) && check.errors.contains(cause), "{}", check.errors);
        assert_eq!((check.code, listing.code, listing.out.lines().count()), (Some(2), Some(0), 20));
        assert_eq!(listing.errors, check.errors.replace("error:", "warning:"));
    }
}

#[test]
fn the_check_warns_of_slips_that_would_give_wrong_verdicts() {
    for (from, to, line, slip) in [
        ("shown(\"✗\")", "shown(\"X\")", 14, "no face of this roll has \"X\""),
        ("shown(\"✗\")", "shown(\"✗\", \"flam\")", 14, "this roll has no label \"flam\""),
        ("total >= 3", "total >= target", 15, "target is ()"),
        ("d6[flame]", "d6[flam]", 4, "no roll has the label [flame]"),
        ("\"★★\"]", "\"??\"]", 4, "a face has a ?"),
        ("\"6-11\"", "\"8-11\"", 21, "the table has no row for a total of"),
        ("verdict =", "push.flame = [7]\nverdict =", 11, "push keeps a 7"),
        ("verdict =", "push.flam = [6]\nverdict =", 11, "push names [flam]"),
    ] {
        let card = Card::with("games/dragon.toml", DRAGON.replacen(from, to, 1));
        let check = card.run("", &["games", "dragon.toml"]);
        let warning = format!("warning: games/dragon.toml line {line}: {slip}");
        assert!(check.code == Some(0) && check.errors.contains(&warning), "{}", check.errors);
    }
    let other_input = game("1d$n", "inputs.n = { values = [6, 101] }").run("", &["games", "own"]);
    assert!(other_input.errors.contains("line 4: there is no die of this size"));
}

#[test]
fn a_built_in_game_can_be_copied_to_the_card() {
    let card = Card::new();
    let source = card.run("", &["games", "pbta", "--source"]).out;
    card.write("games/pbta.toml", source.replace("Strong hit", "Voll"));
    assert_eq!(card.roll("6", &["--game", "pbta"])["verdict"], "Voll");
}

#[test]
fn a_wrong_name_or_input_is_refused_with_the_valid_ones() {
    let card = Card::with("games/dragon.toml", DRAGON);
    for (arguments, cause) in [
        ("--game nope", "one of dragon, blades, board"),
        ("--game no/such.toml", "cannot read no/such.toml"),
        ("--game games/", "it is not a file"),
        ("--game dragon fly", "its rolls are Breathe, Météo"),
        ("--game dragon --with cold=1", "heat (from 1 to 8), bonus (from -3 to 3)"),
        ("--game dragon --with heat=9", "heat cannot be 9"),
        ("--game savage --with die=7", "one of 4, 6, 8, 10, 12"),
        ("--game dragon --with heat", "such as bonus=5"),
        ("--game genesys --with ability=0,difficulty=0", "no dice"),
        ("d6 --with heat=1", "--game"),
    ] {
        let answer =
            card.run("", &Vec::from_iter(["roll"].into_iter().chain(arguments.split(' '))));
        assert!(answer.code == Some(2) && answer.errors.contains(cause), "{}", answer.errors);
    }
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let rolls: String =
        (0..100).map(|n| format!("[[rolls]]\nname = '{n}'\nroll = 'd6'\n")).collect();
    let inputs: String =
        (0..17).map(|n| format!("inputs.i{n} = {{ min = 0, max = 1 }}\n")).collect();
    let faces = format!(
        "[[rolls]]\nname = 'S'\nroll = 'd30[a]+d11[b]'\n[dice]\na.values = {:?}\nb.values = {:?}",
        Vec::from_iter(0..30),
        Vec::from_iter(30..41)
    );
    let nested = format!("x = {}", "[".repeat(60_000));
    for (rest, cause) in [
        ("#".repeat(64 << 10), "over 64 KB"),
        (rolls, "at most 100 rolls"),
        (inputs, "at most 16 inputs"),
        (faces, "at most 40 different faces"),
        (nested, "line 5"),
        (format!("x = [{}]", "{a.b=1},".repeat(4000)), "line 5: a file has at most 8000 dots"),
    ] {
        let answer = game("d6", &rest).run("", &["games", "own"]);
        assert!(answer.code == Some(2) && answer.errors.contains(cause), "{}", answer.errors);
    }
}

#[test]
fn a_script_sees_the_throw() {
    let roll = "3d6kh2[a] + $n d4[b] + {d8, 1}kl1 vs 9";
    let script = "`${total} ${target} ${values} ${dropped} ${dice.a} ${dice.b} ${parts.a} ${input.n} \
                  ${shown(5)} ${shown(5, \"b\")} ${throws} ${held} ${entry}`";
    let rest = format!(
        "inputs.n = {{ min = 0, max = 1 }}\ntable = {{ '10+' = 'Hi' }}\nverdict = '{script}'"
    );
    let verdict = &game(roll, &rest).roll("5,2,5,3", &["--game", "own"])["verdict"];
    assert_eq!(verdict, "11 9 [5, 5] [2, 3] [5, 5] [] 10 0 2 0 1 [] Hi");
}

#[test]
fn the_dice_and_total_outlast_any_script() {
    let deep = format!("{}1{}", "(".repeat(5000), ")".repeat(5000));
    for (script, cause) in [
        ("values[5]", "out of bounds"),
        ("dice.nope", "nope"),
        ("1 / (total - 4)", "by zero"),
        ("total +", "incomplete"),
        ("[total]", "must be text"),
        ("loop {}", "100000 steps"),
        (
            "let a = []; a.pad(999, 0); let b = a; let c = a; a.map(|x| b.map(|y| c.map(|z| 1).len()).len())",
            "100000 steps",
        ),
        ("fn f(n) { f(n + 1) } f(0)", "200 levels"),
        ("let s = \"ab\"; loop { s += s }", "past the limit"),
        ("let a = [1]; a.pad(1000000000, 0)", "100000 steps"),
        (&deep, "nested too deeply"),
        ("sleep(100)", "sleep"),
        ("timestamp()", "timestamp"),
        ("eval(\"1\")", "eval"),
        ("import \"x\" as x; 1", "import"),
    ] {
        let card = game("d6", &format!("verdict = '''\n\n{script}'''"));
        let answer = card.run("4", &["roll", "--game", "own", "--json", "--quick"]);
        let (throw, errors) = (answer.json(), &answer.errors);
        assert_eq!(json!([throw["total"], throw["verdict"]]), json!([4, null]), "{script}");
        assert!(errors.contains("games/own.toml line ") && errors.contains(cause), "{errors}");
        assert!(errors.contains(throw["notes"][0].as_str().unwrap()));
    }
    let card = game(
        "d6",
        "verdict = '''\nprint(\"noise\");\nif total > 5 { values[1] } else { \"ok\" }'''",
    );
    assert_eq!(card.run("4", &["roll", "--game", "own"]).out, "(rigged) ok | 1d6: [4] = 4\n");
    assert!(card.run("", &["games", "own"]).errors.contains("own.toml line 7: Array index"));
    let odds = card.odds(&["--game", "own"]);
    assert_eq!(json!([odds["max"], odds["verdicts"]]), json!([6, []]));
    assert!(odds["notes"][0].as_str().unwrap().contains("line 7"));
}
