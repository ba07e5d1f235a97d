//! Awkward situations that a throw from the hand seldom makes, set up die by die.

use glam::{Quat, Vec3};
use rand::SeedableRng;

use super::physics::release::Release;
use super::random::{self, RandomSource};
use super::table::Table;
use super::{STEP_SECONDS, TableDie};
use crate::dice::{Kind, Pose, Tally};
use crate::notation::{Role, Wanted};

/// The physics, and one hop to set down what is left.
const MOST_STEPS: u32 = 400;

fn die(kind: Kind, pose: Pose) -> TableDie {
    let wanted = Wanted { id: 0, kind, term: 0, pair: None, role: Role::First };
    TableDie { pose, ..TableDie::new(&wanted) }
}

fn lying(kind: Kind, x: f32, z: f32) -> Release {
    let Pose { position, rotation } = kind.resting(0, x, z, 0.0);
    Release { position, rotation, velocity: Vec3::ZERO, spin: Vec3::ZERO }
}

struct Trial {
    table: Table,
    rng: RandomSource,
    steps: u32,
}

impl Trial {
    fn new(seed: u64, fixed: &[TableDie], kind: Kind, releases: &[Release]) -> Self {
        let (mut table, mut rng) = (Table::new(), RandomSource::seed_from_u64(seed));
        table.set_tray_for(fixed.len() + releases.len());
        table.rail.count = fixed.len();
        table.dice.extend(fixed);
        table.dice.extend(
            releases
                .iter()
                .map(|it| die(kind, Pose { position: it.position, rotation: it.rotation })),
        );
        table.release(releases, &mut rng);
        Self { table, rng, steps: 0 }
    }

    /// Plays to the end, where every die must lie flat on the floor of the tray.
    /// Returns the last step in which each die moved.
    fn play(&mut self) -> Vec<u32> {
        let tray = self.table.rail.tray;
        let mut last_moved = vec![0; self.table.dice.len()];
        while !self.table.is_still() {
            let before = self.table.dice.clone();
            self.table.step(&mut self.rng);
            self.steps += 1;
            assert!(self.steps <= MOST_STEPS);
            for (index, die) in self.table.dice.iter().enumerate() {
                let at = die.pose.position;
                assert!(at.x.abs() < tray.half_width && at.z.abs() < tray.half_depth && at.y > 0.0);
                if die.pose != before[index].pose {
                    last_moved[index] = self.steps;
                }
            }
        }
        for die in &self.table.dice {
            assert!(die.kind.read(die.pose.rotation).tilt_degrees < 3.5);
            assert!((die.pose.position.y - die.kind.solid().inradius).abs() < 0.07);
        }
        last_moved
    }
}

#[test]
fn a_die_spinning_on_the_spot_is_read_half_a_second_after_it_stops() {
    let top = Release { spin: Vec3::Y * 45.0, ..lying(Kind::D6, 0.0, 0.0) };
    let mut trial = Trial::new(1, &[], Kind::D6, &[top]);
    let stopped = trial.play()[0];
    assert!(stopped > 10, "it spun for {stopped} steps");
    assert!(((trial.steps - stopped) as f32 * STEP_SECONDS - 0.5).abs() < 0.05);
}

#[test]
fn a_die_knocked_after_it_fell_asleep_is_waited_for() {
    let mut late = lying(Kind::D20, 0.7, 0.0);
    late.position.y = 15.0;
    let mut trial = Trial::new(1, &[], Kind::D20, &[lying(Kind::D20, 0.0, 0.0), late]);
    let stopped = trial.play()[0];
    assert!(stopped > 45 && trial.steps >= stopped + 15, "{stopped} of {}", trial.steps);
}

#[test]
fn a_die_stacked_on_another_hops_off() {
    let mut upper = lying(Kind::D6, 0.0, 0.0);
    upper.position.y *= 3.0;
    let mut trial = Trial::new(1, &[], Kind::D6, &[lying(Kind::D6, 0.0, 0.0), upper]);
    trial.play();
    assert!(trial.table.nudges > 0 && trial.steps < 180);
}

#[test]
fn twelve_d6_piled_into_a_corner_all_end_flat() {
    let pile: Vec<Release> = (0..12)
        .map(|n| {
            let mut release =
                lying(Kind::D6, 4.3 - (n % 2) as f32 * 1.2, 2.2 - (n / 2 % 2) as f32 * 1.2);
            release.position.y += (n / 4) as f32;
            Release { velocity: Vec3::new(2.0, 0.0, 2.0), ..release }
        })
        .collect();
    let mut trial = Trial::new(1, &[], Kind::D6, &pile);
    trial.play();
    assert!(trial.table.nudges > 0);
}

#[test]
fn a_throw_ten_times_too_hard_stays_in_the_tray() {
    let mut rng = RandomSource::seed_from_u64(1);
    for kind in [Kind::D4, Kind::D6, Kind::D20] {
        let hurled = Release {
            position: Vec3::Y * 2.0,
            rotation: random::orientation(&mut rng),
            velocity: Vec3::new(180.0, -10.0, 70.0),
            spin: random::direction(&mut rng) * 40.0,
        };
        Trial::new(1, &[], kind, &[hurled]).play();
    }
}

#[test]
fn a_die_that_never_settles_is_set_down_and_not_frozen_in_the_air() {
    let mut trial = Trial::new(1, &[], Kind::D12, &[lying(Kind::D12, 0.0, 0.0)]);
    // So high that it is still falling when the time is up.
    let mut lost = lying(Kind::D12, 0.0, 0.0);
    lost.position.y = 1000.0;
    trial
        .table
        .release(&[Release { rotation: Quat::from_rotation_x(0.3), ..lost }], &mut trial.rng);
    trial.play();
    assert!(trial.steps > 360);
}

#[test]
fn a_die_hurled_at_the_rail_stays_in_front_of_its_fence() {
    let held = [-3.0, -1.0, 1.0, 3.0].map(|x| die(Kind::D6, Kind::D6.resting(2, x, -1.7, 0.0)));
    let fifth = Release { velocity: Vec3::NEG_Z * 25.0, ..lying(Kind::D6, 0.0, 1.5) };
    let mut trial = Trial::new(1, &held, Kind::D6, &[fifth]);
    assert_eq!(trial.play()[..4], [0; 4]);
    assert!(trial.table.dice[4].pose.position.z > trial.table.rail.fence().unwrap());
}

#[test]
fn a_solver_that_always_lands_one_face_up_still_gives_fair_values() {
    let mut tally = Tally::new(Kind::D12);
    for seed in 0..240 {
        let mut trial = Trial::new(seed, &[], Kind::D12, &[lying(Kind::D12, 0.0, 0.0)]);
        trial.play();
        tally.record(Kind::D12.read(trial.table.dice[0].pose.rotation).value, 1);
    }
    assert!(tally.looks_fair(), "{tally:?}");
}
