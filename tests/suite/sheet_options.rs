//! How a command names a roll: of a character, of a game with optional inputs, or a saved one.

use glass_dice::store::Store;
use serde_json::{Value, json};

use crate::support::command::{COMMON_ROLLS, Card, PALADIN, PALADIN_FILE};
use crate::support::files::saved_rolls;
use crate::support::player::{EDIT, SHEETS, play_with};
use crate::support::sandbox::{BINARY, Sandbox, printed};

#[test]
fn every_command_takes_a_character_by_its_name_its_file_or_its_path() {
    let (sandbox, inside) = (Sandbox::new(), "data/characters/zoe.toml");
    let outside = PALADIN.replace("bonus = 7", "bonus = 3");
    sandbox.write(inside, PALADIN);
    sandbox.write("away/zoe.toml", &outside);
    sandbox.write("script", "tap A\nsettle\nstate");
    let whole = sandbox.path(inside);
    let names =
        ["zoe the bold", "Zoë the Bold", "zoe", "zoe.toml", inside, whole.to_str().unwrap()];
    for (name, bonus) in names.map(|it| (it, 7)).into_iter().chain([("away/zoe.toml", 3)]) {
        let plain = format!("1d20+{bonus}");
        let with = ["epee", "--with", "bonus=9", "--with", "bless=1"];
        for (rest, roll, total) in
            [(&[][..], &*plain, 2 + bonus), (&with, "(1d20+9)[Attack]+1d4[Bless]", 13)]
        {
            let run = |command: &str| {
                let mut app = sandbox.command(BINARY);
                app.args(command.split(' ')).args(["--character", name, "--data-dir", "data"]);
                printed(app.args(rest).env("RAYLIB_MMF_RIG", "2").output().unwrap())
            };
            for command in ["roll --quick --json", "replay script --quick --size 320x240"] {
                let thrown: Value = run(command).parse().unwrap();
                assert_eq!(
                    json!([thrown["roll"], thrown["total"]]),
                    json!([roll, total]),
                    "{name}"
                );
            }
            assert_eq!(run("odds --json").parse::<Value>().unwrap()["roll"], roll, "{name}");
            // The last is the app itself, which has no screen here.
            for command in ["render --quick --size 320x240 --out a.png", "--quick"] {
                let line = run(command);
                assert!(line.contains(roll) && line.ends_with(&format!("= {total}\n")), "{line}");
            }
        }
    }
    assert_eq!([sandbox.read(inside), sandbox.read("away/zoe.toml")], [PALADIN, &outside]);
    assert_eq!(sandbox.path("data/characters").read_dir().unwrap().count(), 1);
}

#[test]
fn only_a_character_in_the_data_folder_is_written_to_and_never_with_what_was_given_for_one_run() {
    let card = Card::with(PALADIN_FILE, PALADIN);
    card.write("away.toml", PALADIN);
    for (file, saved) in
        [(PALADIN_FILE, PALADIN.replace("8d6", "9d6")), ("away.toml", PALADIN.into())]
    {
        let path = format!("{}/{file}", card.path());
        let arguments = ["--quick", "--data-dir", card.path(), "--character", &path];
        let arguments = [&arguments[..], &["--with", "bonus=9"]].concat();
        let [given, changed] = play_with(&arguments, None, "A . ? R1*2 UP A . ?");
        assert_eq!([given.roll, changed.roll, card.read(file)], ["1d20+9", "9d6", &saved]);
    }
}

#[test]
fn a_character_that_is_ambiguous_or_unknown_and_a_wrong_input_are_refused_with_the_choices() {
    let card = Card::with(PALADIN_FILE, PALADIN);
    card.write("characters/twin.toml", PALADIN);
    card.write("script", "state");
    for (arguments, cause) in [
        ("Zoe the Bold", "called \"Zoe the Bold\"; give one of twin.toml, zoe.toml"),
        ("Bran", "no character \"Bran\"; give a file, or one of twin.toml, zoe.toml"),
        ("away/bran.toml", "bran.toml"),
        ("zoe|Axe", "Fireball"),
        ("zoe|--with|bless=2", "1 switches it on"),
        ("zoe|--with|bonus=700", "bonus cannot be 700"),
        ("zoe|--with|luck=1", "luck"),
        ("zoe|Fireball|--with|bless=1", "no add-on of Fireball"),
        ("zoe|--game|dnd", "cannot be used with"),
    ] {
        for command in ["roll|", "odds|", "render|--out|a.png|", "replay|script|", ""] {
            let line = format!("{command}--character|{arguments}");
            let answer = card.run("", &Vec::from_iter(line.split('|')));
            assert!(
                answer.code == Some(2) && answer.errors.contains(cause),
                "{line}: {}",
                answer.errors
            );
        }
    }
    assert!(Card::new().run("", &["roll", "--character", "zoe"]).errors.contains("no character"));
}

#[test]
fn without_its_optional_input_a_game_says_only_what_it_can() {
    for (game, roll, rig, unset, with, set) in [
        ("dnd", "attack", "10", None, "ac=15", "Hit"),
        ("dnd", "attack", "20", Some("Critical hit"), "ac=40", "Critical hit"),
        ("dnd", "attack", "1", Some("Miss"), "ac=1", "Miss"),
        ("dnd", "check", "10", None, "dc=14", "Failure"),
        ("dnd", "save", "10", None, "dc=12", "Success"),
        ("dnd", "group save", "10", None, "dc=12", "6 saved (half: 14)"),
        ("pathfinder", "check", "10", None, "dc=7", "Critical success"),
        ("daggerheart", "action", "6,5", Some("With Hope"), "difficulty=13", "Failure with Hope"),
        ("daggerheart", "reaction", "6,5", None, "difficulty=12", "Success"),
        ("daggerheart", "adversary attack", "9", None, "evasion=11", "Miss"),
        ("dcc", "mighty deed", "9,3", Some("With the deed, if it hits"), "ac=13", "Miss"),
        ("savage", "damage", "2,3", None, "toughness=5", "Shaken"),
        ("vampire", "test", "6", None, "difficulty=5", "Success"),
    ] {
        let throws = [&[][..], &["--with", with]]
            .map(|with| Card::new().roll(rig, &[&["--game", game, roll], with].concat()));
        let found = throws.map(|throw| json!([throw["verdict"], throw["notes"]]));
        assert_eq!(found, [json!([unset, []]), json!([set, []])], "{game} {roll}");
    }
}

#[test]
fn an_optional_input_starts_at_its_default_and_steps_down_to_none() {
    let card = Card::with(PALADIN_FILE, PALADIN).playing("zoe.toml");
    for card in [Card::new().playing("dnd"), card] {
        let [unset, set] = card.play("10", "RIGHT*2 DOWN A . ? UP A . ?");
        let [least, _] = card.play("10", "RIGHT*2 DOWN*14 A . ? DOWN*2 ?");
        let [none] = card.play("10", "A . ?");
        let found =
            [unset, set, least, none].map(|it| format!("{} {:?}", it.sheet.slots[2], it.verdict));
        let expected = ["none None", "15 Some(\"Hit\")", "1 Some(\"Hit\")", "none None"];
        assert_eq!(found, expected.map(|it| format!("Armour class {it}")));
    }
}

#[test]
fn an_optional_input_that_could_be_below_one_is_refused() {
    for (range, is_refused) in
        [("min = 1, max = 9", false), ("min = 0, max = 9", true), ("values = [-1, 4]", true)]
    {
        let input = format!("inputs.goal = {{ {range}, default = 4, optional = true }}");
        let game = format!("version = 1\n[[rolls]]\nname = 'R'\nroll = 'd6 vs $goal'\n{input}");
        let check = Card::with("games/g.toml", game).run("", &["games", "g"]);
        let is_told = check.errors.contains("goal is optional, so its values start at 1");
        assert_eq!([check.code != Some(0), is_told], [is_refused; 2], "{}", check.errors);
    }
}

#[test]
fn the_names_of_the_former_starter_rolls_work_without_a_file_and_give_way_to_the_players() {
    let (card, former) = (Card::new(), Card::with("rolls.txt", COMMON_ROLLS));
    let rolls = saved_rolls(&Store::read_only(former.path().as_ref(), |_| ()));
    assert_eq!(rolls.len(), 41);
    for saved in rolls {
        assert_eq!(card.roll("", &[&saved.name])["roll"], saved.roll.as_str());
    }
    assert_eq!(card.odds(&["warhammer/charge"])["roll"], "2d6");
    card.write("rolls.txt", "Fireball = 9d6\nAttack = 2d0\n");
    assert_eq!(card.odds(&["fireball"])["roll"], "9d6");
    assert!(card.run("", &["roll", "attack"]).errors.contains("line 2"));
}

#[test]
fn a_heading_with_over_a_hundred_rolls_is_played_and_edited_in_parts() {
    let lines = String::from_iter((1..=230).map(|nth| format!("R{nth} = 1d20+{nth}\n")));
    let file = format!("[Many]\n{lines}");
    let card = Card::with("rolls.txt", &file);
    let open = |downs: usize| format!("{SHEETS} DOWN*{downs} A");
    let parts = card.play::<3>("", &[2, 4, 3].map(|downs| open(downs) + " L1 A . ? ").concat());
    let found = parts.map(|it| format!("{}: {} to {}", it.sheet.name, it.sheet.rolls[0], it.roll));
    let expected = [
        "Many: R1 to 1d20+100",
        "Many, part 3: R201 to 1d20+230",
        "Many, part 2: R101 to 1d20+200",
    ];
    assert_eq!(found, expected);
    let [edited] = card.play("", &format!("UP {EDIT} DOWN Y A ?"));
    assert_eq!((edited.sheet.rolls.len(), &*edited.sheet.rolls[99]), (100, "R201"));
    let file = file.replace("R101 = 1d20+101\n", "").replace("1d20+200", "1d20+201");
    assert_eq!(card.read("rolls.txt"), file);
}
