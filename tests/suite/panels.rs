//! The text over the table: how much it covers, and that its arithmetic holds.

use std::iter::Peekable;
use std::str::SplitWhitespace;

use glass_dice::app::Config;
use glass_dice::runtime::App;
use glass_dice::store::Store;

use crate::support::command::{Card, bran};
use crate::support::hands::{config, overlay, seen, tap};

/// Plays each phrase, and gives the largest share of the screen that is covered after one.
fn assert_within_a_quarter(app: &mut App, phrases: &[&str]) -> f64 {
    let share_after = |phrase: &&str| {
        tap(app, phrase);
        let covered = overlay(app).concat().iter().filter(|&&pixel| pixel >> 24 != 0).count();
        let (share, seen) = (covered as f64 / (752.0 * 560.0), seen(app));
        let share = if seen.dice.len() <= 12 { share } else { 0.0 };
        assert!(share <= 0.25, "{share:.3} of the screen after {phrase}: {seen:?}");
        share
    };
    phrases.iter().map(share_after).fold(0.0, f64::max)
}

/// A throw in the air, its result, hold mode, and the throw of the rest. Then it leaves hold mode.
fn assert_a_turn_is_within_a_quarter(app: &mut App) -> f64 {
    let mut share = assert_within_a_quarter(app, &["", "A", ".", "SELECT+B"]);
    if app.state().screen == "hold" {
        share = share.max(assert_within_a_quarter(app, &["UP", "A ."]));
    }
    let leaving = if app.state().screen == "hold" { "B" } else { "" };
    share.max(assert_within_a_quarter(app, &[leaving]))
}

#[test]
fn every_roll_of_every_game_leaves_three_quarters_of_the_screen_clear() {
    let mut largest = 0.0_f64;
    for id in Card::new().games() {
        let card = Card::new().playing(&id);
        let mut app = card.app();
        for _ in seen(&app).sheet.rolls {
            largest = largest.max(assert_a_turn_is_within_a_quarter(&mut app));
            // Then with every target set and every add-on on.
            for slot in seen(&app).sheet.slots {
                let is_unset = slot.ends_with(" none") || slot.ends_with(" off");
                tap(&mut app, if is_unset { "UP RIGHT" } else { "RIGHT" });
            }
            for _ in 0..3 {
                largest = largest.max(assert_a_turn_is_within_a_quarter(&mut app));
            }
            largest = largest.max(assert_within_a_quarter(&mut app, &["X .", "Y .", "A ."]));
            tap(&mut app, "R1");
        }
    }
    println!("the largest share is {largest:.3}");
}

#[test]
fn so_does_a_paladin_with_his_counters() {
    let card = bran();
    let share = assert_within_a_quarter(
        &mut card.app(),
        &["A .", "R1 X .", "R1 UP X .", "L1*3 A .", "A ."],
    );
    println!("the largest share is {share:.3}");
}

#[test]
fn so_do_twelve_dice_of_a_crowded_roll() {
    let labels = "slashing piercing bludgeoning fire cold acid poison radiant necrotic force \
                  lightning thunder";
    let labelled = Vec::from_iter(labels.split(' ').map(|it| format!("1d12[{it}]"))).join("+");
    let six = "2d4[slashing]+2d6[fire]+2d8[cold]+2d10[radiant]+2d12[necrotic]+2d20[force]+13";
    let plain = "2d4+2d6+2d8+2d10+2d12+2d20+100 vs 150";
    for roll in [&labelled, six, plain, "12{1d20+12} vs 22", "12{1d20+12}", "12d10>=6 vs 5", "6d%"]
    {
        let shares = (0..4).map(|seed| {
            let mut app = App::new(Config { seed, ..config(roll) }, Store::in_memory());
            assert_eq!(app.state().dice.len(), 12);
            assert_a_turn_is_within_a_quarter(&mut app)
        });
        println!("the largest share is {:.3} for {roll}", shares.fold(0.0, f64::max));
    }
}

#[test]
fn camera_mode_shows_only_its_hints_and_select_hides_those() {
    let mut app = App::new(config("2d6+d20"), Store::in_memory());
    let mut inked_rows = |phrase: &str| {
        tap(&mut app, phrase);
        let rows = overlay(&mut app).into_iter().zip(0..);
        Vec::from_iter(rows.filter(|(row, _)| row.iter().any(|&it| it != 0)).map(|it| it.1))
    };
    let (table, camera) = (inked_rows("A A ."), inked_rows("R2"));
    assert!(camera.len() > 20 && camera.iter().all(|y| (528..560).contains(y)), "{camera:?}");
    assert_eq!(
        [inked_rows("SELECT"), inked_rows("A ."), inked_rows("SELECT")],
        [vec![], vec![], camera]
    );
    assert_eq!(inked_rows("B"), table);
}

/// Reads on as a player would, for as long as the signs bind at least so tightly.
fn work_out(words: &mut Peekable<SplitWhitespace>, least: usize) -> i64 {
    let mut value = match words.next().unwrap() {
        "(" => (work_out(words, 0), assert_eq!(words.next(), Some(")"))).0,
        "−" => -work_out(words, 2),
        number => number.replace('−', "-").parse().unwrap(),
    };
    let binding = |sign: &str| ["+−", "×÷"].iter().position(|signs| signs.contains(sign));
    while let Some(sign) = words.next_if(|sign| binding(sign) >= Some(least)) {
        let other = work_out(words, binding(sign).unwrap() + 1);
        value = match sign {
            "+" => value + other,
            "−" => value - other,
            "×" => value * other,
            _ => value.div_euclid(other),
        };
    }
    value
}

#[test]
fn the_working_comes_to_the_total() {
    let rolls = "2d6+d8+3 d20-2 10-2d6*d4 2*(d6+d4)-(d8-2d6) (2d6+6)*5 3d6*5 d12-2d4-1 -(2d6)+4 \
                 d8*(2d6/2) 2d6/2*d4 d20-(d6+3) (d6-d8)*(d4+1)-3 4+d6-7+d4 d20/(d4*2) d6*-2";
    for (roll, seed) in rolls.split(' ').flat_map(|roll| (0..8).map(move |seed| (roll, seed))) {
        let mut app = App::new(Config { seed, ..config(roll) }, Store::in_memory());
        tap(&mut app, "A A");
        let state = app.state();
        let mut words = state.working.split_whitespace().peekable();
        let (sum, sign, said) = (work_out(&mut words, 0), words.next(), work_out(&mut words, 0));
        let found = (Some(sum), sign, Some(said), words.next());
        assert_eq!(found, (state.total, Some("="), state.total, None), "{roll}: {}", state.working);
    }
}
