//! How finely light is followed through a die. `docs/dev/rendering.md` lists what motion gives up.

use crate::dice::Tray;
use crate::render::context::FrameContext;
use crate::render::optics::body::Body;
use crate::render::scene::quality::Quality;

// Cost.
const TWO_BOUNCES: Detail = Detail { bounces: 2, least_followed: 10.0 };
const ONE_BOUNCE: Detail = Detail { bounces: 1, least_followed: 14.0 };
const NO_BOUNCE: Detail = Detail { bounces: 0, least_followed: 0.0 };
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
}

impl Detail {
    pub fn of(body: &Body, context: &FrameContext) -> Self {
        let is_busy = context.tray == Tray::for_count(Tray::CAPACITY)
            || (context.camera_moving && !context.has_few_dice());
        let faces = body.solid.faces.len();
        match context.quality {
            Quality::Minimal => NO_BOUNCE,
            _ if faces > VERY_MANY_FACES && is_busy => NO_BOUNCE,
            _ if faces > MOST_FACES_WITH_BOUNCE && body.is_coarse => NO_BOUNCE,
            _ if faces > MANY_FACES => ONE_BOUNCE,
            _ => TWO_BOUNCES,
        }
    }
}
