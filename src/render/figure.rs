//! A die with all that its pictures depend on.

use super::assets::skins::Skin;
use super::scene::Die;
use crate::dice::Fortune;

#[derive(Clone, PartialEq)]
pub struct Figure {
    pub die: Die,
    pub skin: Skin,
    /// With its progress, from 0 to 1.
    pub flourish: Option<(Fortune, f32)>,
}

impl Figure {
    /// Whether the two differ in anything but their rings, which lie on the ground.
    pub fn looks_unlike(&self, other: &Self) -> bool {
        let place = |Self { die, flourish, .. }: &Self| (die.pose, die.emphasis, *flourish);
        place(self) != place(other) || self.skin != other.skin
    }
}
