//! Small seeded versions of `glass-dice fairness`.

use std::process::Command;

use glass_dice::dice::{Kind, Tally};
use glass_dice::notation::parse;
use glass_dice::throw::{Options, Rig, Roller};

use crate::support::sandbox::BINARY;

#[test]
fn every_kind_of_die_passes_alone_and_in_crowds() {
    assert_passes(&[]);
}

#[test]
fn so_does_every_kind_after_a_shake() {
    assert_passes(&["--shaken"]);
}

fn assert_passes(flags: &[&str]) {
    let mut command = Command::new(BINARY);
    let output =
        command.args(["fairness", "--values", "600", "--seed", "1"]).args(flags).output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{report}");
    for kind in Kind::ALL {
        for row in [[kind.name(), "alone", "300"], [kind.name(), "crowd", "300"]] {
            assert!(report.lines().any(|line| line.split_whitespace().take(3).eq(row)), "{report}");
        }
    }
}

/// 600 values of `roll`, of which one throw in `every` is loaded to show 6.
fn tally(roll: &str, quick: bool, every: Option<u32>) -> Tally {
    let (mut roller, roll) = (Roller::new(1), parse(roll).unwrap());
    let mut tally: Option<Tally> = None;
    for throw in 0..100_u32 {
        let loaded = every.is_some_and(|every| throw.is_multiple_of(every));
        let rig = if loaded { Rig::All(6) } else { Rig::Fair };
        roller.start(&roll, Options { quick, rig, held: Vec::new() });
        roller.finish();
        for die in roller.outcome().unwrap().dice() {
            tally.get_or_insert_with(|| Tally::new(die.kind)).record(die.value, 1);
        }
    }
    tally.unwrap()
}

#[test]
fn a_sample_of_that_size_catches_a_loaded_die() {
    assert!(tally("6d6", false, None).looks_fair());
    let loaded = tally("6d6", false, Some(8));
    assert!(!loaded.looks_fair() && loaded.worst_face().0 == 6, "{loaded:?}");
}

#[test]
fn quick_throws_are_fair() {
    for roll in ["6d3", "6d4", "6d10", "6d20"] {
        assert!(tally(roll, true, None).looks_fair(), "{roll}");
    }
}
