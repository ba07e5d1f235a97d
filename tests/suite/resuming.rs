//! A turn carries on after a restart.

use std::fs;

use glass_dice::app::{Config, Phase};
use glass_dice::button::Button;
use glass_dice::runtime::App;
use glass_dice::store::Store;

use crate::support::command::Card;
use crate::support::hands::{config, press, tap};
use crate::support::player::{SAVE, Seen, play_with};

fn turn(seen: &Seen) -> impl PartialEq + std::fmt::Debug {
    (
        seen.all(),
        seen.values(|die| die.held),
        seen.throws,
        seen.screen.clone(),
        seen.headline.clone(),
    )
}

#[test]
fn values_holds_and_the_throw_count_come_back() {
    for (card, start) in [(Card::new(), "UP*4 A . B"), (Card::new().playing("yahtzee"), "A .")] {
        let [left] = card.play("", &format!("{start} UP A . RIGHT UP ? MENU"));
        let [back, third] = card.play("", "? A . ?");
        assert_eq!((turn(&back), back.throws), (turn(&left), 2));
        let held = left.values(|die| die.held);
        assert!(held.iter().all(|value| third.all().contains(value)) && third.throws == 3);
        assert_eq!(card.read("history.jsonl").lines().count(), 3, "nothing is recorded twice");
    }
}

#[test]
fn every_sort_of_result_comes_back() {
    for roll in ["2d%b1+d20", "40d6r1>=4!", "{d4!,d6!}kh1", "3{d20-2} vs 9", "2d9+d66+d1000"] {
        let card = Card::new();
        let [left] =
            play_with(&[roll, "--quick", "--data-dir", card.path()], None, "A . X . SELECT+UP ?");
        let [back] = card.play("", "?");
        assert_eq!(
            (back.roll, back.total, back.badges, back.flags),
            (left.roll, left.total, left.badges, left.flags)
        );
    }
}

#[test]
fn a_turn_is_on_the_card_without_a_quit() {
    let (card, after_cut) = (Card::new(), Card::new());
    let mut app = App::new(config("5d6"), Store::open(card.path().as_ref(), |_| ()));
    // Saving a roll waits for the card, and so for all that went before.
    tap(&mut app, &format!("A A B UP {SAVE}"));
    for name in ["pool.json", "play.json", "turn.json"] {
        after_cut.write(name, card.read(name));
    }
    let [back] = after_cut.play("", "?");
    assert_eq!((back.total, back.values(|die| die.held).len()), (app.state().total, 1));
}

#[test]
fn a_turn_that_cannot_be_put_back_costs_nothing_else() {
    let card = Card::new();
    let [] = card.play("6", "UP A .");
    let turn = card.read("turn.json");
    for bad in [turn.replace("[6,6]", "[6]"), turn.replace("[6,6]", "[6,99]"), turn[..40].into()] {
        card.write("turn.json", bad);
        let [seen] = card.play("", "?");
        assert_eq!((&*seen.roll, &*seen.phase), ("2d20", "ready"));
    }
}

#[test]
fn amending_a_result_that_the_history_lacks_replaces_no_other() {
    let card = Card::new();
    let [] = card.play("6", "A .");
    let earlier = card.read("history.jsonl");
    let [] = card.play("9", "A .");
    fs::write(format!("{}/history.jsonl", card.path()), earlier).unwrap();
    let [] = card.play("", "SELECT+UP");
    let store = Store::open(card.path().as_ref(), |_| ());
    assert_eq!(Vec::from_iter(store.history().iter().map(|it| it.total)), [10, 6]);
}

/// Presses `buttons`, of which the last throws and is held for `frames`. Gives what a cut leaves
/// while the dice are in the air, and then once they have landed.
fn cut_in_the_air(roll: &str, buttons: &[Button], frames: usize) -> (Card, Card) {
    let (card, after_cut) = (Card::new(), Card::new());
    let config = Config { seed: 9, ..config(roll) };
    let mut app = App::new(config, Store::open(card.path().as_ref(), |_| ()));
    for (&button, place) in buttons.iter().zip(1..) {
        app.button(button, true);
        (0..if place == buttons.len() { frames } else { 0 }).for_each(|_| app.tick());
        app.button(button, false);
    }
    (0..20).for_each(|_| app.tick());
    // Saving a roll waits for the card, and so for all that went before.
    press(&mut app, SAVE);
    app.tick();
    assert_eq!(app.phase(), Phase::Rolling);
    for name in ["pool.json", "play.json", "turn.json", "history.jsonl"] {
        after_cut.write(name, fs::read(format!("{}/{name}", card.path())).unwrap_or_default());
    }
    app.save();
    (after_cut, card)
}

#[test]
fn a_throw_that_was_cut_in_the_air_lands_at_the_next_start_as_it_would_have() {
    use Button::{A, B, Up};
    for (roll, buttons, frames) in
        [("4d20", &[A][..], 1), ("3d20!>=15", &[A], 70), ("5d6", &[A, A, B, Up, A], 1)]
    {
        let (cut, whole) = cut_in_the_air(roll, buttons, frames);
        let ([back], [expected]) = (cut.play("", "?"), whole.play("", "?"));
        assert_eq!(turn(&back), turn(&expected), "{roll}");
        let [] = cut.play("", "~1");
        assert_eq!(cut.read("history.jsonl"), whole.read("history.jsonl"));
    }
}

#[test]
fn a_cut_throw_is_recorded_once_whatever_the_next_start_is_for() {
    let (cut, whole) = cut_in_the_air("4d20", &[Button::A], 1);
    let (begun, history) = (cut.read("turn.json"), whole.read("history.jsonl"));
    let [other] = play_with(&["2d6", "--data-dir", cut.path()], None, "?");
    assert_eq!((&*other.roll, other.headline, cut.read("history.jsonl")), ("2d6", None, history));
    // The cut came after the record, and before the turn was written.
    whole.write("turn.json", begun);
    let [back] = whole.play("", "?");
    assert_eq!((back.throws, whole.read("history.jsonl").lines().count()), (1, 1));
}
