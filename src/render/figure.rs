//! A die with all that its pictures depend on, and how finely those are painted.

use super::assets::skins::Skin;
use super::context::FrameContext;
use super::scene::quality::Quality;
use super::scene::{Die, Emphasis};
use crate::dice::Fortune;

#[derive(Clone, PartialEq)]
pub struct Figure {
    pub die: Die,
    pub skin: Skin,
    /// It has been read, but must wait for its finest detail.
    pub is_waiting: bool,
    /// With its progress, from 0 to 1.
    pub flourish: Option<(Fortune, f32)>,
}

/// How finely a die is painted. `docs/dev/rendering.md` lists what each leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// Its inside and its ground have half their usual resolution.
    Coarse,
    Sharp,
    /// With all that only a resting picture has.
    Refined,
}

impl Figure {
    pub fn grade(&self, context: &FrameContext) -> Grade {
        let is_unsettled = self.is_waiting || self.die.is_in_play();
        if context.camera_moving || (is_unsettled && !context.has_few_dice()) {
            Grade::Coarse
        } else if self.is_at_rest() && context.quality == Quality::Full {
            Grade::Refined
        } else {
            Grade::Sharp
        }
    }

    pub fn is_at_rest(&self) -> bool {
        self.die.emphasis != Emphasis::Plain && !self.is_waiting
    }

    /// Whether the two cast different shadows.
    pub fn casts_unlike(&self, other: &Self) -> bool {
        !self.die.is_like(&other.die) || self.flourish != other.flourish
    }

    /// Whether the two differ in anything but their rings, which lie on the ground.
    pub fn looks_unlike(&self, other: &Self) -> bool {
        self.casts_unlike(other) || self.skin != other.skin || self.is_waiting != other.is_waiting
    }
}
