//! Games on the screen and the buttons.

use std::fs;

use crate::support::command::Card;
use crate::support::player::{HISTORY, ODDS, PLAIN_DICE, Seen, play_with, script};
use crate::support::png;

fn play<const N: usize>(game: &str, rig: Option<&str>, phrase: &str) -> [Seen; N] {
    play_with(
        &Vec::from_iter(["--quick", "--game"].into_iter().chain(game.split(' '))),
        rig,
        phrase,
    )
}

#[test]
fn the_verdict_is_the_headline_and_follows_the_modifier_and_advantage() {
    let [ready, miss, hit, critical] =
        play("dnd attack --with ac=15", Some("9,20"), "? A . ? SELECT+UP ? X . ?");
    assert_eq!((ready.headline, ready.verdict), (None, None));
    assert_eq!((miss.headline.as_deref(), miss.total), (Some("Miss"), Some(14)));
    assert_eq!((hit.headline.as_deref(), hit.total), (Some("Hit"), Some(15)));
    assert_eq!((&*critical.roll, critical.verdict.as_deref()), ("2d20kh1+5", Some("Critical hit")));
    let [plain] = play("dnd attack --with ac=15", Some("9"), &format!("{PLAIN_DICE} UP A . ?"));
    assert_eq!((plain.headline.as_deref(), plain.verdict), (Some("18"), None), "no game");
}

#[test]
fn a_game_is_chosen_from_the_menu_and_its_inputs_are_set() {
    let phrase = "START A ? DOWN*4 A UP*5 ? A . ?";
    let [games, rolls, thrown] = play_with(&["--quick"], Some("27"), phrase);
    assert_eq!([games.screen, rolls.screen], ["games", "play"]);
    assert_eq!(thrown.verdict.unwrap(), "Hard success");
}

#[test]
fn symbol_dice_show_their_faces_and_are_held_like_any_other() {
    let game = "genesys --with ability=2,difficulty=1";
    let [thrown, again] = play(game, Some("4,1,7"), "A . ? SELECT+B UP A . ?");
    assert_eq!(thrown.badges, ["ability", "★★", "–", "difficulty", "●●"]);
    assert_eq!(thrown.headline.unwrap(), "2 successes, 2 threat");
    let held: Vec<_> = again.dice.iter().filter(|die| die.held).collect();
    assert_eq!((held.len(), held[0].face.as_deref(), again.throws), (1, Some(""), 2));
    assert_eq!(held[0].label.as_deref(), Some("ability"));
}

#[test]
fn a_push_keeps_sixes_and_banes_once() {
    let game = "yearzero --with base=3,skill=2,gear=1";
    let [holding, pushed, refused] =
        play(game, Some("6,1,3,1,6,1"), "A . SELECT+B ? A . ? SELECT+B ?");
    let held = holding.dice.iter().filter(|die| die.held);
    let mut held: Vec<_> =
        held.map(|die| (die.label.as_deref().unwrap(), die.value.unwrap())).collect();
    held.sort();
    assert_eq!(held, [("base", 1), ("base", 6), ("gear", 1), ("skill", 6)]);
    assert_eq!(pushed.verdict.unwrap(), "2 successes, 2 banes: 1 base, 1 gear");
    assert_eq!((refused.throws, &*refused.screen, refused.notice), (2, "play", None));
}

#[test]
fn scripts_know_a_push_and_the_dice_that_were_held() {
    let [pushed] = play("cthulhu", Some("80"), "A . SELECT+B A . ?");
    assert_eq!(pushed.verdict.unwrap(), "Failure, pushed");
    let [first, second] = play("farkle", Some("1,2,2,3,4,6"), "A . ? UP A . ?");
    assert_eq!([first.verdict.unwrap(), second.verdict.unwrap()], ["100 points", "Farkle"]);
}

#[test]
fn hits_or_misses_become_the_next_pool() {
    let (game, rig) = ("warhammer --with dice=5,need=3", Some("3,4,5,1,2"));
    let [hits] = play(game, rig, "A . X A . ?");
    let [misses] = play(game, rig, "A . Y A . ?");
    assert_eq!([hits.roll, hits.verdict.unwrap()], ["3d6>=4", "2 wounds, 1 failed"]);
    assert_eq!(misses.roll, "2d6>=3");
}

#[test]
fn a_game_outlasts_a_restart_and_is_thrown_again_from_the_history() {
    let card = Card::with("games/dragon.toml", include_str!("../data/dragon.toml"));
    let data = ["--quick", "--data-dir", card.path()];
    let game = [&data[..], &["--game", "dragon", "--with", "heat=2"]].concat();
    let [] = play_with(&game, Some("6"), "A .");
    let record: serde_json::Value = card.read("history.jsonl").parse().unwrap();
    assert_eq!([&record["verdict"], &record["faces"][1]], ["Roasted", "★★"]);
    let [restarted, other, again] =
        play_with(&data, Some("3"), &format!("A . ? {PLAIN_DICE} ? {HISTORY} A . ?"));
    assert_eq!((restarted.verdict.as_deref(), &*other.roll), (Some("Brûlé"), "1d20"));
    assert_eq!((again.roll, again.verdict), (restarted.roll, restarted.verdict));

    let [] = play_with(&game, Some("6"), "A .");
    fs::remove_file(format!("{}/games/dragon.toml", card.path())).unwrap();
    let [gone, refused, plain] = play_with(&data, Some("3"), &format!("? {HISTORY} A ? A . ?"));
    assert_eq!((&*refused.phase, &*plain.roll, plain.total), ("ready", "1d20", Some(3)));
    for told in [gone.notice.unwrap(), refused.notice.unwrap()] {
        assert!(told.contains("no game \"dragon\""), "{told}");
    }
}

#[test]
fn a_changed_modifier_stays_with_a_game_over_a_restart() {
    let card = Card::new();
    let data = ["--quick", "--data-dir", card.path()];
    let [] = play_with(&[&data[..], &["--game", "pbta"]].concat(), Some("3"), "UP*3 A .");
    let [restarted] = play_with(&data, Some("3"), "A . ?");
    assert_eq!([restarted.roll, restarted.verdict.unwrap()], ["2d6+4", "Strong hit"]);
}

#[test]
fn a_bad_file_and_a_failed_script_are_named_on_screen() {
    let card = Card::with("games/a.toml", "version = 1\nname = “A”");
    card.write(
        "games/b.toml",
        "version = 1\n[[rolls]]\nname = 'R'\nroll = 'd6'\nverdict = 'loop {}'",
    );
    let data = ["--quick", "--data-dir", card.path()];
    let [bad, failed] = play_with(&data, Some("4"), "START A DOWN*2 A ? DOWN A A . ?");
    assert!(bad.notice.unwrap().contains("games/a.toml line 2: the line has curly quotes"));
    assert_eq!((failed.headline.as_deref(), failed.total), (Some("4"), Some(4)));
    assert!(failed.notice.unwrap().contains("games/b.toml line 5: the script passed its limit"));
}

#[test]
fn the_odds_of_verdicts_follow_the_target_as_it_is_changed() {
    let game = r#"version = 1
        [[rolls]]
        name = "Try"
        roll = "2d6 vs $goal"
        inputs.goal = { min = 2, max = 12, default = 7, optional = true }
        verdict = 'if target != () && total >= target { "Made" } else { "Missed" }'"#;
    let card = Card::with("games/aim.toml", game);
    let odds_after = |phrase: &str, with: &[&str]| {
        card.write("script", script(&format!("{phrase} {ODDS} ~2")) + "shot odds.png");
        let arguments = [&["replay", "script", "--game", "aim"], with].concat();
        assert_eq!(card.run("", &arguments).code, Some(0));
        png::read(format!("{}/odds.png", card.path()).as_ref()).crop_imm(0, 50, 752, 200)
    };
    let (without, changed) = (odds_after("", &[]), odds_after(&format!("{ODDS} START UP*2"), &[]));
    assert!(changed != without && changed == odds_after("", &["--with", "goal=8"]));
}
