//! The dice from back to front, and which of them show through which.

use glam::Vec2;

use crate::dice::Tray;
use crate::render::figure::Figure;
use crate::render::optics::formulas::ramp;
use crate::render::scene::camera::View;

/// A die's slot is its index in the scene. Its cached pictures are kept under that number.
pub const SLOTS: usize = Tray::CAPACITY;
/// Bit `n` stands for slot `n`.
pub type SlotSet = u32;

const _: () = assert!(SLOTS <= SlotSet::BITS as usize);

/// A die shows at most this many others.
pub const MOST_BEHIND: usize = 3;
/// A die that is nearer to the eye would fill the screen, and is left out.
const NEAREST: f32 = 2.5;
/// A far die fades in as the gap between the two on the screen closes, as a share of both radii,
const OVERLAPS: (f32, f32) = (1.0, 0.85);
/// and as it falls behind, in world units.
const FALLS_BEHIND: (f32, f32) = (0.1, 0.4);

/// A die's bounding sphere, as the eye sees it.
#[derive(Clone, Copy, Default)]
struct Disc {
    distance: f32,
    centre: Vec2,
    radius: f32,
}

impl Disc {
    /// How plainly `far` shows through this one.
    fn opacity_of(self, far: Self) -> f32 {
        let (squared, reach) = (self.centre.distance_squared(far.centre), self.radius + far.radius);
        if squared >= reach * reach {
            return 0.0;
        }
        ramp(squared.sqrt() / reach, OVERLAPS.0, OVERLAPS.1)
            * ramp(far.distance - self.distance, FALLS_BEHIND.0, FALLS_BEHIND.1)
    }
}

/// A die that shows through a nearer one.
#[derive(Clone, Copy, Debug)]
pub struct Seen {
    pub slot: usize,
    /// Fades in as the dice come to overlap, so that nothing pops.
    pub opacity: f32,
}

#[derive(Debug, Default)]
pub struct Order {
    slots: [u8; SLOTS],
    count: usize,
    behind: [[Option<Seen>; MOST_BEHIND]; SLOTS],
}

impl Order {
    pub fn new(figures: &[Figure], view: &View) -> Self {
        let mut order = Self::default();
        let mut discs = [Disc::default(); SLOTS];
        for (slot, Figure { die, .. }) in figures.iter().enumerate() {
            let (position, depth) = (die.pose.position, view.depth(die.pose.position));
            if depth > NEAREST {
                let radius = die.kind.solid().circumradius * view.focal / depth;
                let (distance, centre) = (position.distance(view.eye), view.project(position));
                discs[slot] = Disc { distance, centre, radius };
                order.slots[order.count] = slot as u8;
                order.count += 1;
            }
        }
        let slots = &mut order.slots[..order.count];
        let distance = |slot: u8| discs[usize::from(slot)].distance;
        slots.sort_unstable_by(|&a, &b| distance(b).total_cmp(&distance(a)).then(a.cmp(&b)));
        for (rank, &near) in slots.iter().enumerate() {
            let (near, nearest_first) = (usize::from(near), slots[..rank].iter().rev());
            let seen = nearest_first.map(|&far| {
                let slot = usize::from(far);
                Seen { slot, opacity: discs[near].opacity_of(discs[slot]) }
            });
            // Filled from the end, so that the nearest are kept and the farthest comes first.
            let places = order.behind[near].iter_mut().rev();
            for (place, seen) in places.zip(seen.filter(|seen| seen.opacity > 0.0)) {
                *place = Some(seen);
            }
        }
        order
    }

    pub fn far_to_near(&self) -> impl Iterator<Item = usize> + Send {
        self.slots[..self.count].iter().map(|&slot| slot.into())
    }

    /// The dice that are drawn.
    pub fn visible(&self) -> SlotSet {
        self.far_to_near().map(|slot| 1 << slot).sum()
    }

    /// The dice that show through one, farthest first.
    pub fn behind(&self, slot: usize) -> [Option<Seen>; MOST_BEHIND] {
        self.behind[slot]
    }

    /// The dice in `changed`, and all that show one of those, or did `before`.
    pub fn affected_by(&self, changed: SlotSet, before: &Self) -> SlotSet {
        self.far_to_near().fold(changed, |stale, slot| {
            let mut shown = self.behind[slot].iter().chain(&before.behind[slot]).flatten();
            if shown.any(|seen| stale >> seen.slot & 1 == 1) { stale | 1 << slot } else { stale }
        })
    }
}
