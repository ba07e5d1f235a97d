//! How finely light is followed through a die. `docs/dev/rendering.md` lists what motion gives up.

use crate::dice::Tray;
use crate::render::context::FrameContext;
use crate::render::optics::body::Body;
use crate::render::scene::quality::Quality;

// Cost.
/// For none, one and two total reflections: the square pixels of the least cell that is followed.
const LEAST_FOLLOWED: [f32; Detail::MOST_BOUNCES + 1] = [0.0, 14.0, 10.0];
/// In the square pixels that it would be painted on.
const LEAST_SHOWN: f32 = 0.4;
/// A die with more faces than these has many cells as it is, and gets fewer bounces.
const MANY_FACES: usize = 10;
const VERY_MANY_FACES: usize = 12;
const MOST_FACES_WITH_BOUNCE: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detail {
    /// How many total reflections are followed.
    pub bounces: u32,
    /// A reflected cell of fewer square pixels than this is not followed, which bounds the work.
    pub least_followed: f32,
    /// A smaller cell still is not painted, and its gap gets the die's mean colour.
    pub least_shown: f32,
}

impl Detail {
    pub const MOST_BOUNCES: usize = 2;

    /// `pitch` is how many of the screen's pixels one of the die's spans.
    pub fn of(body: &Body, context: &FrameContext, pitch: f32) -> Self {
        let is_busy = context.tray == Tray::for_count(Tray::CAPACITY)
            || (context.camera_moving && !context.has_few_dice());
        let faces = body.solid.faces.len();
        let bounces = match context.quality {
            Quality::Minimal => 0,
            _ if faces > VERY_MANY_FACES && is_busy => 0,
            _ if faces > MOST_FACES_WITH_BOUNCE && body.is_coarse => 0,
            _ if faces > MANY_FACES => 1,
            _ => 2,
        };
        let least_shown = LEAST_SHOWN * pitch * pitch;
        Self { bounces, least_followed: LEAST_FOLLOWED[bounces as usize], least_shown }
    }
}
