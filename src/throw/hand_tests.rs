//! Throws from the hand: gathering, shaking, and how the dice meet the walls.

use super::{Options, Roller};
use crate::dice::Tray;

/// A throw whose hand stays closed for `steps`.
fn shaken(seed: u64, roll: &str, steps: u32) -> Roller {
    let mut roller = Roller::new(seed);
    roller.start(&roll.parse().unwrap(), Options::default());
    roller.grip(true);
    (0..steps).for_each(|_| roller.step());
    roller.grip(false);
    roller
}

#[test]
fn a_tap_of_up_to_a_quarter_of_a_second_throws_the_same_dice_as_none() {
    let [none, short, longest, shake] = [0, 3, 15, 16].map(|steps| {
        let mut roller = shaken(1, "4d20", steps);
        roller.finish();
        roller.dice().to_vec()
    });
    assert!(none == short && none == longest && none != shake);
}

#[test]
fn a_longer_shake_throws_harder() {
    let [tap, brief, long] = [0, 50, 120].map(|steps| {
        let mut roller = shaken(1, "d20", steps);
        while roller.is_in_hand() {
            roller.step();
        }
        let [_, _, from, to] = [(); 4].map(|()| {
            roller.step();
            roller.dice()[0].pose.position.x
        });
        (to - from).abs()
    });
    assert!(1.1 * tap < brief && 1.1 * brief < long, "{tap} {brief} {long}");
}

#[test]
fn a_closed_hand_rattles_at_the_edge_and_opens_by_itself_after_three_seconds() {
    let mut roller = shaken(2, "5d6", 0);
    roller.grip(true);
    let mut clicks = 0;
    for _ in 0..180 {
        roller.step();
        clicks += roller.impacts().len();
    }
    let edge = roller.tray().half_width / 2.0;
    assert!(roller.is_in_hand() && clicks > 50);
    assert!(roller.dice().iter().all(|die| die.pose.position.x.abs() > edge));
    roller.step();
    assert!(!roller.is_in_hand());
}

#[test]
fn dice_are_picked_up_from_where_they_lie_and_never_jump() {
    let (mut roller, roll) = (Roller::new(3), "d4+d6+d8+d12+d20".parse().unwrap());
    roller.lay_out(&roll);
    for _ in 0..3 {
        let mut before = roller.dice().to_vec();
        roller.start(&roll, Options::default());
        assert!(before.iter().zip(roller.dice()).all(|(was, die)| was.pose == die.pose));
        while roller.is_rolling() {
            roller.step();
            for (was, die) in before.iter().zip(roller.dice()) {
                assert!(was.pose.position.distance(die.pose.position) < 1.1);
            }
            before = roller.dice().to_vec();
        }
    }
}

#[test]
fn dice_rebound_from_the_walls_that_are_seen_and_seldom_from_the_air_above() {
    for (roll, steps) in [("d20", 0), ("d20", 120), ("5d6", 0), ("5d6", 120), ("12d8", 0)] {
        let (mut strikes, mut above) = (0, 0);
        for seed in 0..100 {
            let mut roller = shaken(seed, roll, steps);
            while roller.is_in_hand() {
                roller.step();
            }
            (0..3).for_each(|_| roller.step());
            let (tray, mut touching) = (roller.tray(), vec![false; roller.dice().len()]);
            while roller.is_rolling() {
                roller.step();
                for (die, was_touching) in roller.dice().iter().zip(&mut touching) {
                    let corners = die.kind.solid().vertices.iter();
                    let corners = corners.map(|&it| die.pose.position + die.pose.rotation * it);
                    let touches = corners.clone().any(|at| {
                        at.x.abs() > tray.half_width - 0.05 || at.z.abs() > tray.half_depth - 0.05
                    });
                    if !std::mem::replace(was_touching, touches) && touches {
                        strikes += 1;
                        above += u32::from(corners.clone().all(|at| at.y > Tray::WALL_HEIGHT));
                    }
                }
            }
        }
        println!("{roll}, shaken for {steps} steps: {above} of {strikes} above the wall");
        assert!(strikes > 50 && above * 10 < strikes, "{roll}: {above} of {strikes}");
    }
}
