//! Motion without physics: carried dice, quick throws, rigged hops, and setting down strays.
//!
//! Each die follows a parametric path that ends exactly on a chosen pose.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::placement::{self, Clearance, Zone};
use super::random::{self, RandomSource};
use super::{GRAVITY, Impact, Material, STEP_SECONDS, TableDie};
use crate::dice::{Kind, Pose};
use crate::easing::smoothstep;

/// How much of its speed a quick die keeps at each bounce.
const QUICK_REBOUND: f32 = 0.45;
/// The fall and three bounces, in units of the time that the fall takes.
const QUICK_LENGTH: f32 = 1.0 + 2.0 * QUICK_REBOUND * (1.0 + QUICK_REBOUND * (1.0 + QUICK_REBOUND));
const HOP_STEPS: u32 = 33;
/// By then a hopping die has all but stopped turning.
const NEIGHBOUR_WAIT: u32 = 24;
/// High enough to turn over above the neighbours.
const HOP_HEIGHT: f32 = 1.5;

enum Course {
    /// Falls from `height` and bounces, while it travels by `travel` and turns by `spin`.
    /// The travel ends with the step `arrival`, which all dice share, before the first of them
    /// stops.
    Bounce { height: f32, travel: Vec3, arrival: u32, spin: Vec3 },
    /// One arc from a pose.
    Hop { from: Pose },
    /// Straight from a pose, and in silence.
    Carry { from: Pose },
}

struct Path {
    /// The die's place on the table.
    die: usize,
    delay: u32,
    steps: u32,
    course: Course,
    end: Pose,
}

/// Paths that play together.
pub struct Animation {
    paths: Vec<Path>,
    steps: u32,
}

impl Animation {
    /// Takes dice to their `ends`, which are given as (place, pose).
    pub fn carry(dice: &[TableDie], ends: impl Iterator<Item = (usize, Pose)>, steps: u32) -> Self {
        let path = |(die, end): (usize, Pose)| {
            let course = Course::Carry { from: dice[die].pose };
            Path { die, delay: 0, steps, course, end }
        };
        let moved = ends.filter(|&(die, end)| dice[die].pose != end);
        Self { paths: moved.map(path).collect(), steps: 0 }
    }

    /// Draws a face for each of the last `places.len()` dice, and throws it onto that face there.
    ///
    /// All dice travel across the table as one, so they stay as far apart as `places`.
    pub fn quick(
        zone: Zone,
        dice: &mut [TableDie],
        places: &[Vec2],
        most_steps: u32,
        rng: &mut RandomSource,
    ) -> Self {
        let arrival = most_steps * 5 / 6;
        let first = dice.len() - places.len();
        let travel = run_up(zone, places);
        let roll = Vec3::Y.cross(travel).normalize_or_zero();
        let path = |(die, place): (usize, &Vec2)| {
            let kind = dice[die].kind;
            let face = rng.random_range(0..kind.values().len());
            let axis = roll + random::direction(rng) * Vec3::new(0.8, 0.3, 0.8);
            let spin = axis.normalize_or(Vec3::X) * random::between(rng, 1.2, 1.8) * TAU;
            let height = random::between(rng, 1.4, 2.2);
            let end = kind.resting(face, place.x, place.y, random::within(rng, PI));
            let steps = most_steps - rng.random_range(0..most_steps - arrival);
            let course = Course::Bounce { height, travel, arrival, spin };
            Path { die, delay: 0, steps, course, end }
        };
        let paths: Vec<Path> = (first..).zip(places).map(path).collect();
        for path in &paths {
            dice[path.die].pose = path.pose(dice[path.die].kind, 0);
        }
        Self { paths, steps: 0 }
    }

    /// Makes each die of `targets`, given as (place, value), hop and turn to that value.
    ///
    /// It turns by a symmetry of its solid, so it lands in exactly the space that it left.
    pub fn rig(dice: &[TableDie], targets: &[(usize, i32)], rng: &mut RandomSource) -> Self {
        let mut paths: Vec<Path> = Vec::new();
        for &(die, value) in targets {
            let TableDie { kind, pose: from, .. } = dice[die];
            let turned = kind.solid().symmetries().iter().map(|&turn| from.rotation * turn);
            let showing: Vec<Quat> = turned.filter(|&to| kind.read(to).value == value).collect();
            if kind.read(from.rotation).value != value
                && let Some(&rotation) = showing.choose(rng)
            {
                // Neighbours take turns, or their corners would meet in the air.
                let is_near =
                    |path: &&Path| path.end.position.distance(from.position) < placement::SPACING;
                let mut delay = rng.random_range(0..6);
                while let Some(busy) = (paths.iter().filter(is_near))
                    .find(|path| path.delay.abs_diff(delay) < NEIGHBOUR_WAIT)
                {
                    delay = busy.delay + NEIGHBOUR_WAIT;
                }
                let end = Pose { rotation: rotation.normalize(), ..from };
                paths.push(Path {
                    die,
                    delay,
                    steps: HOP_STEPS,
                    course: Course::Hop { from },
                    end,
                });
            }
        }
        Self { paths, steps: 0 }
    }

    /// Makes each of `strays` hop to clear floor, and land on the face that is nearest to counting.
    pub fn set_down(zone: Zone, dice: &[TableDie], strays: &[usize]) -> Self {
        let settled = (0..dice.len()).filter(|die| !strays.contains(die)).map(|die| &dice[die]);
        let mut clearance = Clearance::new(zone, settled);
        let path = |&die: &usize| {
            let TableDie { kind, pose: from, .. } = dice[die];
            let solid = kind.solid();
            let place = clearance.nearest(from.position.xz(), solid.circumradius);
            clearance.occupy(place, solid.circumradius);
            let normal = from.rotation * solid.faces[kind.read(from.rotation).face].normal;
            let level = Quat::from_rotation_arc(normal.normalize(), kind.counting_direction());
            let end = Pose {
                position: Vec3::new(place.x, solid.inradius, place.y),
                rotation: (level * from.rotation).normalize(),
            };
            Path { die, delay: 0, steps: HOP_STEPS, course: Course::Hop { from }, end }
        };
        Self { paths: strays.iter().map(path).collect(), steps: 0 }
    }

    pub fn is_over(&self) -> bool {
        self.paths.iter().all(|path| self.steps >= path.delay + path.steps)
    }

    pub fn step(&mut self, dice: &mut [TableDie], impacts: &mut Vec<Impact>) {
        self.steps += 1;
        for path in &self.paths {
            let step = self.steps.saturating_sub(path.delay);
            if (1..=path.steps).contains(&step) {
                let die = &mut dice[path.die];
                die.pose = path.pose(die.kind, step);
                if let Some(speed) = path.landing_speed(step) {
                    impacts.push(Impact::new(Material::Wood, speed, die.pose.position.x));
                }
            }
        }
    }
}

/// The longest travel along the tray that ends on `places` and starts inside the walls.
fn run_up(zone: Zone, places: &[Vec2]) -> Vec3 {
    let reach = zone.half.x - placement::SPACING / 2.0;
    let behind = |way: f32| places.iter().map(|p| reach + p.x * way).fold(f32::MAX, f32::min);
    let way = if behind(1.0) > behind(-1.0) { 1.0 } else { -1.0 };
    Vec3::X * way * behind(way).clamp(0.0, 4.0)
}

impl Path {
    fn progress(&self, step: u32) -> f32 {
        step as f32 / self.steps as f32
    }

    fn pose(&self, kind: Kind, step: u32) -> Pose {
        if step >= self.steps {
            return self.end;
        }
        let t = self.progress(step);
        let (mut position, rotation) = match self.course {
            Course::Bounce { height, travel, arrival, spin } => {
                let to_go = (1.0 - step as f32 / arrival as f32).max(0.0).powi(2);
                let lift = Vec3::Y * height * bounce(t).1;
                let unturned = Quat::from_scaled_axis(-spin * (1.0 - t).powi(2));
                (self.end.position - travel * to_go + lift, unturned * self.end.rotation)
            }
            Course::Hop { from } => {
                // It turns and travels only while it is well off the table.
                let aloft = ((t - 0.12) / 0.76).clamp(0.0, 1.0);
                let eased = smoothstep(aloft);
                let lift = Vec3::Y * HOP_HEIGHT * 4.0 * t * (1.0 - t);
                let position = from.position.lerp(self.end.position, eased) + lift;
                (position, from.rotation.slerp(self.end.rotation, eased))
            }
            Course::Carry { from } => {
                // It is lifted first, and so clears a wall that it ends over.
                let (start, end) = (from.position, self.end.position);
                let height = start.y + (end.y - start.y) * t * (2.0 - t);
                (start.lerp(end, t).with_y(height), from.rotation.slerp(self.end.rotation, t))
            }
        };
        // A die that turns near the floor rides over its corners.
        let down = rotation.inverse() * Vec3::NEG_Y;
        position.y = kind.solid().vertices.iter().map(|v| v.dot(down)).fold(position.y, f32::max);
        Pose { position, rotation: rotation.normalize() }
    }

    /// The speed with which the die meets the floor in this step, if it does.
    fn landing_speed(&self, step: u32) -> Option<f32> {
        match self.course {
            Course::Bounce { height, .. } => {
                let arc = bounce(self.progress(step - 1)).0;
                let lands = step == self.steps || bounce(self.progress(step)).0 > arc;
                lands.then(|| (2.0 * GRAVITY * height).sqrt() * QUICK_REBOUND.powi(arc))
            }
            Course::Carry { .. } => None,
            Course::Hop { .. } => {
                (step == self.steps).then_some(GRAVITY * STEP_SECONDS * HOP_STEPS as f32 / 2.0)
            }
        }
    }
}

/// For a ball dropped from height 1 that stops at `t` = 1: which arc it is on, and its height.
fn bounce(t: f32) -> (i32, f32) {
    let (mut arc, mut half, mut from_apex) = (0, 1.0, t * QUICK_LENGTH);
    while from_apex > half && arc < 3 {
        from_apex -= half * (1.0 + QUICK_REBOUND);
        half *= QUICK_REBOUND;
        arc += 1;
    }
    (arc, (half * half - from_apex * from_apex).max(0.0))
}
