//! How dice leave the hand: together from one end of the tray, low, and rolling forwards.

use glam::{Quat, Vec3};
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::throw::placement::{SPACING, Zone};
use crate::throw::random::{self, RandomSource};

/// Up to this many dice are thrown hard, to rebound from the far wall. More would heap up there,
/// so they are tossed at speeds that fan them out over the floor.
const HARD_THROW_COUNT: usize = 3;
/// The slowest and the fastest die's speed, for each square root of the tray's length.
const HARD_SPEEDS: (f32, f32) = (4.5, 7.0);
const TOSSED_SPEEDS: (f32, f32) = (1.0, 3.8);
/// The height of the lower layer of dice. They are down before they can pass over a wall.
pub const LOWEST: f32 = 1.3;
const STAGGER: f32 = 0.7;
/// Upwards, at most.
const LOFT: f32 = 2.0;
/// Sideways, at most.
const STRAY: f32 = 2.5;
/// In radians a second: forwards, and about a random axis.
const TOPSPIN: f32 = 22.0;
const WOBBLE: f32 = 13.0;
/// The longest shake adds this share to a throw's speed.
const MOST_FORCE: f32 = 0.5;

/// The state in which a die is let go.
#[derive(Clone, Copy, Debug)]
pub struct Release {
    pub position: Vec3,
    pub rotation: Quat,
    pub velocity: Vec3,
    pub spin: Vec3,
}

impl Release {
    /// Thrown harder, by a `force` from 0 to 1.
    pub fn with_force(self, force: f32) -> Self {
        let velocity = self.velocity * Vec3::new(1.0 + MOST_FORCE * force, 1.0 - force, 1.0);
        Self { velocity, ..self }
    }
}

/// Releases for `count` dice, in a block at one end of `zone`, clear of each other.
pub fn handful(zone: Zone, count: usize, rng: &mut RandomSource) -> Vec<Release> {
    let forwards = if rng.random() { 1.0 } else { -1.0 };
    let lanes = (zone.grid().y as usize).min(count.max(1));
    let layers = if count > 2 * lanes { 2 } else { 1 };
    let ranks = count.div_ceil(lanes * layers);
    let breadth = lanes as f32 * SPACING;
    let side = zone.centre.y + random::within(rng, zone.half.y - breadth / 2.0) / 2.0;
    // Each file of dice starts a little further on, so that no ranks show.
    let starts: Vec<f32> =
        (0..lanes * layers).map(|_| random::between(rng, 0.0, STAGGER)).collect();
    let mut cells: Vec<usize> = (0..count).collect();
    cells.shuffle(rng);
    let (slowest, fastest) = if count <= HARD_THROW_COUNT { HARD_SPEEDS } else { TOSSED_SPEEDS };
    let release = |cell: usize| {
        let (lane, rank, layer) = (cell % lanes, cell / lanes % ranks, cell / (lanes * ranks));
        let along = (rank as f32 + 0.5) * SPACING + starts[layer * lanes + lane] - zone.half.x;
        let across = side + (lane as f32 + 0.5) * SPACING - breadth / 2.0;
        // Those in front and on top go fastest, so that few land on one another.
        let lead = ((rank * layers + layer) as f32 + rng.random::<f32>()) / (ranks * layers) as f32;
        let velocity = Vec3::new(
            forwards * (zone.half.x - along).sqrt() * (slowest + (fastest - slowest) * lead),
            if layer == 0 { random::between(rng, 0.0, LOFT) } else { 0.0 },
            random::within(rng, STRAY),
        );
        // Spin about the vertical only makes a top of a die, so it gets less of that.
        let wobble = random::direction(rng) * Vec3::new(1.0, 0.5, 1.0) * WOBBLE;
        Release {
            position: Vec3::new(along * forwards, LOWEST + layer as f32 * SPACING, across),
            rotation: random::orientation(rng),
            velocity,
            spin: Vec3::Y.cross(velocity).normalize_or_zero() * TOPSPIN + wobble,
        }
    };
    cells.into_iter().map(release).collect()
}
