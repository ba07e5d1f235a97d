//! How many of each die a pool has, in the order of the hotbar's slots.

use crate::notation::Sides;

/// The dice that always have a slot, from the left. Any other gets one before them.
const USUAL_DICE: [Sides; 8] = [
    Sides::D4,
    Sides::D6,
    Sides::D8,
    Sides::D10,
    Sides::D12,
    Sides::D20,
    Sides::Percent,
    Sides::Fate,
];

#[derive(Clone, Debug)]
pub struct Counts(Vec<(Sides, usize)>);

impl Counts {
    pub fn of(dice: impl IntoIterator<Item = (Sides, usize)>) -> Self {
        let mut slots = USUAL_DICE.map(|sides| (sides, 0)).to_vec();
        for (sides, count) in dice {
            match slots.iter_mut().find(|slot| slot.0 == sides) {
                Some(slot) => slot.1 += count,
                None => slots.insert(slots.len() - USUAL_DICE.len(), (sides, count)),
            }
        }
        Self(slots)
    }

    /// Each slot's die and count.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Sides, usize)> {
        self.0.iter().copied()
    }

    /// The same, for the slots that are not empty.
    pub fn present(&self) -> impl DoubleEndedIterator<Item = (Sides, usize)> {
        self.iter().filter(|&(_, count)| count > 0)
    }

    pub fn get(&self, sides: Sides) -> usize {
        self.iter().find(|slot| slot.0 == sides).map_or(0, |slot| slot.1)
    }

    /// With more or fewer of one die. `None` if it has no slot, or there are too few to take away.
    pub fn stepped(&self, sides: Sides, by: i32) -> Option<Self> {
        let mut slots = self.0.clone();
        let (_, count) = slots.iter_mut().find(|slot| slot.0 == sides)?;
        *count = count.checked_add_signed(by as isize)?;
        Some(Self(slots))
    }
}

/// An empty slot makes no difference.
impl PartialEq for Counts {
    fn eq(&self, other: &Self) -> bool {
        self.present().eq(other.present())
    }
}

/// Its place among the dice that always have a slot.
pub fn slot_of(sides: Sides) -> Option<usize> {
    USUAL_DICE.iter().position(|&slot| slot == sides)
}
