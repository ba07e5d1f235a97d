//! Games on the screen and the buttons.

use std::fs;

use crate::support::command::Card;
use crate::support::player::{Seen, play_with};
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
    let [ready, miss, hit, critical] = play("dnd attack", Some("9,20"), "? A . ? B+UP ? B+R1 . ?");
    assert_eq!((ready.headline, ready.verdict), (None, None));
    assert_eq!((miss.headline.as_deref(), miss.total), (Some("Miss"), Some(14)));
    assert_eq!((hit.headline.as_deref(), hit.total), (Some("Hit"), Some(15)));
    assert_eq!((&*critical.roll, critical.verdict.as_deref()), ("2d20kh1+6", Some("Critical hit")));
    let [plain] = play("dnd attack", Some("9"), "UP A . ?");
    assert_eq!(
        (plain.headline.as_deref(), plain.verdict),
        (Some("23"), None),
        "other dice, no game"
    );
}

#[test]
fn a_game_is_chosen_from_the_menu_and_its_inputs_are_set() {
    let phrase = "START X ? DOWN*3 A UP*5 ? A . ?";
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
    let [pushed, refused] = play(game, Some("6,1,3,1,6,1"), "A . SELECT+B A . ? A ?");
    let held = pushed.dice.iter().filter(|die| die.held);
    let mut held: Vec<_> =
        held.map(|die| (die.label.as_deref().unwrap(), die.value.unwrap())).collect();
    held.sort();
    assert_eq!(held, [("base", 1), ("base", 6), ("gear", 1), ("skill", 6)]);
    assert_eq!(pushed.verdict.unwrap(), "2 successes, 2 banes: 1 base, 1 gear");
    assert_eq!((refused.throws, refused.notice.unwrap().contains("last of 2")), (2, true));
}

#[test]
fn scripts_know_a_push_and_the_dice_that_were_held() {
    let [pushed] = play("cthulhu", Some("80"), "A . SELECT+B A . ?");
    assert_eq!(pushed.verdict.unwrap(), "Failure, pushed");
    let [first, second] = play("farkle", Some("1,2,2,3,4,6"), "A . ? SELECT+B UP A . ?");
    assert_eq!([first.verdict.unwrap(), second.verdict.unwrap()], ["100 points", "Farkle"]);
}

#[test]
fn hits_or_misses_become_the_next_pool() {
    let (game, rig) = ("warhammer --with dice=5,need=3", Some("3,4,5,1,2"));
    let [hits] = play(game, rig, "A . SELECT+A A . ?");
    let [misses] = play(game, rig, "A . SELECT+Y A . ?");
    assert_eq!([hits.roll, hits.verdict.unwrap()], ["3d6>=3", "3 hits, 0 misses"]);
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
    let [restarted, other, again] = play_with(&data, Some("3"), "A . ? B+L2 ? START DOWN A A . ?");
    assert_eq!((restarted.verdict.as_deref(), &*other.roll), (Some("Brûlé"), "1d6"));
    assert_eq!((again.roll, again.verdict), (restarted.roll, restarted.verdict));

    fs::remove_file(format!("{}/games/dragon.toml", card.path())).unwrap();
    let [gone] = play_with(&data, Some("3"), "A . ?");
    assert_eq!((&*gone.roll, gone.total), ("2d6[flame]", Some(6)));
    assert!(gone.notice.unwrap().contains("no game \"dragon\""));
}

#[test]
fn a_changed_modifier_stays_with_a_game_over_a_restart() {
    let card = Card::new();
    let data = ["--quick", "--data-dir", card.path()];
    let [] = play_with(&[&data[..], &["--game", "pbta"]].concat(), Some("3"), "B+UP*3 A .");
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
    let [bad, failed] = play_with(&data, Some("4"), "START X DOWN A ? DOWN A A . ?");
    assert!(bad.notice.unwrap().contains("games/a.toml line 2: the line has curly quotes"));
    assert_eq!((failed.headline.as_deref(), failed.total), (Some("4"), Some(4)));
    assert!(failed.notice.unwrap().contains("games/b.toml line 5: the script passed its limit"));
}

#[test]
fn the_odds_of_verdicts_follow_the_target_as_it_is_changed() {
    let game = r#"version = 1
        [[rolls]]
        name = "Try"
        roll = "2d6"
        verdict = 'if target != () && total >= target { "Made" } else { "Missed" }'"#;
    let card = Card::with("games/aim.toml", game);
    let steps = "tap START;tap DOWN;tap DOWN;tap A;wait 2;shot without.png;\
                 tap X;tap RIGHT;wait 2;tap X;shot changed.png;tap B;tap A;wait 2;shot reopened.png";
    card.write("script", steps.replace(';', "\n"));
    assert_eq!(card.run("", &["replay", "script", "--game", "aim"]).code, Some(0));
    let [without, changed, reopened] = ["without", "changed", "reopened"]
        .map(|name| png::read(format!("{}/{name}.png", card.path()).as_ref()));
    assert!(changed != without && changed == reopened);
}
