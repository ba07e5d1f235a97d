//! One batch of dice, from the hand to rest: sleeping, nudging, and when to give up.
//!
//! The solver favours some faces of a collider. So each die's numbering is turned against its
//! collider by a random symmetry of the solid, which makes every value equally likely whichever
//! face lands on top. Nothing that steers a die may look at that numbering, and it is drawn only
//! once the hand has opened, so the player cannot either.

use glam::{Quat, Vec3, Vec3Swizzles};

use super::release::Release;
use super::world::World;
use crate::dice::{Kind, Pose, Shape};
use crate::throw::placement::{Clearance, Zone};
use crate::throw::random::{self, RandomSource};
use crate::throw::{GRAVITY, Impact, TableDie};

/// A die sleeps after half a second below this speed and spin.
const REST_MOTION: f32 = 0.1;
const REST_STEPS: u32 = 30;
/// A die that leans more than this, or lies this far above the floor, is never read.
const COCKED_DEGREES: f32 = 3.0;
const RAISED: f32 = 0.06;
/// A die that is not flat has stopped tumbling below this motion, or after this many steps.
const TUMBLING_MOTION: f32 = 3.0;
const TUMBLING_STEPS: u32 = 70;
/// It is nudged after this many steps below this motion,
const STUCK_MOTION: f32 = 1.0;
const STUCK_STEPS: u32 = 20;
/// or, for a coin, below this height, where it can only be sliding about on others,
const LOW_COIN: f32 = 0.45;
/// or after this many in any case: a d12 on top of another can rock for ever.
const UNSETTLED_STEPS: u32 = 120;
/// After this many steps the dice still unsettled are set down by an animation.
const LAST_STEP: u32 = 360;
/// Movement below these is not reported: a fraction of a pixel, even zoomed in.
const UNSEEN_SHIFT: f32 = 0.002;
const UNSEEN_TURN: f32 = 0.001;

/// A nudged die hops this high, and higher for each unit that it has to go, which is over other
/// dice.
const NUDGE_HEIGHT: f32 = 0.4;
const NUDGE_HEIGHT_A_UNIT: f32 = 0.3;
const HIGHEST_NUDGE: f32 = 1.5;
/// It flies this share of the way, at no more than this speed, and rolls the rest.
const NUDGE_FLIGHT: f32 = 0.8;
const FASTEST_NUDGE: f32 = 7.0;
const NUDGE_SPIN: f32 = 3.0;

/// What is tracked of each moving die.
struct Watch {
    numbering: Quat,
    /// For how many steps running it has been at rest.
    resting: u32,
    /// For how many steps running it has been slow without lying flat.
    stuck: u32,
    /// For how many steps running it has not lain flat, counted from the throw or its last nudge.
    unsettled: u32,
    slippery: bool,
}

impl Watch {
    fn numbered(&self, body: Pose) -> Pose {
        Pose { rotation: body.rotation * self.numbering, ..body }
    }
}

/// Each method is given the same dice: those that were thrown.
pub struct Tumble {
    world: World,
    zone: Zone,
    watches: Vec<Watch>,
    steps: u32,
    nudges: u32,
}

impl Tumble {
    pub fn new(
        zone: Zone,
        dice: &[TableDie],
        releases: &[Release],
        rng: &mut RandomSource,
    ) -> Self {
        let mut world = World::new(zone);
        let release = |(die, &release): (&TableDie, &Release)| {
            world.release(die.kind.shape(), release);
            let numbering = random::symmetry(rng, die.kind.solid());
            Watch { numbering, resting: 0, stuck: 0, unsettled: 0, slippery: false }
        };
        let watches = dice.iter().zip(releases).map(release).collect();
        Self { world, zone, watches, steps: 0, nudges: 0 }
    }

    /// Those of the numbered dice.
    pub fn poses(&self) -> impl Iterator<Item = Pose> {
        self.watches.iter().enumerate().map(|(index, watch)| watch.numbered(self.world.pose(index)))
    }

    /// Does most of the next step's work now. It moves no die, and changes no outcome.
    pub fn solve_ahead(&mut self) {
        self.world.solve_ahead();
    }

    /// Advances one step. Returns whether the physics is over; see then [`Self::strays`].
    pub fn step(
        &mut self,
        dice: &mut [TableDie],
        rng: &mut RandomSource,
        impacts: &mut Vec<Impact>,
    ) -> bool {
        self.world.step(impacts);
        self.steps += 1;
        let mut offender = None;
        for (index, (watch, die)) in self.watches.iter_mut().zip(&mut *dice).enumerate() {
            let body = self.world.pose(index);
            let pose = watch.numbered(body);
            if is_visibly_apart(pose, die.pose) {
                die.pose = pose;
            }
            let motion = self.world.motion(index);
            let flat = lies_flat(die.kind, body);
            let count = |steps: u32, holds: bool| if holds { steps + 1 } else { 0 };
            watch.resting = count(watch.resting, flat && motion < REST_MOTION);
            let is_low_coin = die.kind.shape() == Shape::Disc && body.position.y < LOW_COIN;
            watch.stuck = count(watch.stuck, !flat && (motion < STUCK_MOTION || is_low_coin));
            watch.unsettled = count(watch.unsettled, !flat);
            // The grip that makes a die tumble would also hold it leaning on a neighbour.
            let slippery = !flat && (motion < TUMBLING_MOTION || watch.unsettled > TUMBLING_STEPS);
            if slippery != watch.slippery {
                watch.slippery = slippery;
                self.world.set_slippery(index, slippery);
            }
            if watch.stuck >= STUCK_STEPS || watch.unsettled >= UNSETTLED_STEPS {
                offender = Some(index);
            }
        }
        // One a step bounds the work; the next offender's turn comes 1/60 s later.
        if let Some(index) = offender {
            self.nudge(dice, index, rng);
        }
        self.steps >= LAST_STEP || self.watches.iter().all(|watch| watch.resting >= REST_STEPS)
    }

    /// Makes a cocked or stacked die hop towards clear floor.
    fn nudge(&mut self, dice: &[TableDie], index: usize, rng: &mut RandomSource) {
        let others = dice[..index].iter().chain(&dice[index + 1..]);
        let from = dice[index].pose.position.xz();
        let radius = dice[index].kind.solid().circumradius;
        let goal = Clearance::new(self.zone, others).nearest(from, radius);
        let distance = goal.distance(from);
        let height = (NUDGE_HEIGHT + NUDGE_HEIGHT_A_UNIT * distance).min(HIGHEST_NUDGE);
        let lift = (2.0 * GRAVITY * height).sqrt();
        // It is in the air for 2 × lift / GRAVITY.
        let drift =
            ((goal - from) * NUDGE_FLIGHT * GRAVITY / (2.0 * lift)).clamp_length_max(FASTEST_NUDGE);
        let spin = random::direction(rng) * NUDGE_SPIN;
        self.world.kick(index, Vec3::new(drift.x, lift, drift.y), spin);
        let watch = &mut self.watches[index];
        (watch.stuck, watch.unsettled) = (0, 0);
        self.nudges += 1;
    }

    /// The indices of the dice that are not asleep flat on the floor.
    pub fn strays(&self) -> impl Iterator<Item = usize> {
        (0..self.watches.len()).filter(|&index| self.watches[index].resting < REST_STEPS)
    }

    pub fn nudges(&self) -> u32 {
        self.nudges
    }
}

fn lies_flat(kind: Kind, pose: Pose) -> bool {
    pose.position.y < kind.solid().inradius + RAISED
        && kind.read(pose.rotation).tilt_degrees < COCKED_DEGREES
}

fn is_visibly_apart(a: Pose, b: Pose) -> bool {
    !a.position.abs_diff_eq(b.position, UNSEEN_SHIFT)
        || !a.rotation.abs_diff_eq(b.rotation, UNSEEN_TURN)
}
