//! How finely light is followed through a die. `docs/rendering.md` lists what motion gives up.

use crate::dice::Tray;
use crate::render::context::FrameContext;
use crate::render::optics::body::Body;
use crate::render::scene::Emphasis;
use crate::render::scene::quality::Quality;

// Cost.
const FINEST: Detail = Detail { bounces: 4, least_followed: 3.0, bevels: true };
const IN_MOTION: Detail = Detail { bounces: 2, least_followed: 10.0, bevels: false };
const ONE_BOUNCE: Detail = Detail { bounces: 1, least_followed: 14.0, bevels: false };
const NO_BOUNCE: Detail = Detail { bounces: 0, least_followed: 0.0, bevels: false };
/// A die with more faces than these has many cells as it is, and gets fewer bounces in motion.
const MANY_FACES: usize = 10;
const VERY_MANY_FACES: usize = 12;
const MOST_FACES_WITH_BOUNCE: usize = 20;
/// Rougher glass would blur away what its bevels show.
const ROUGHEST_WITH_BEVELS: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detail {
    /// How many total reflections are followed.
    pub bounces: u32,
    /// A reflected cell of fewer square pixels than this is not followed, which bounds the work.
    pub least_followed: f32,
    /// Whether light is also bent by the bevels.
    pub bevels: bool,
}

impl Detail {
    /// The finest detail is for a die that has been read, under a still camera.
    pub fn of(body: &Body, context: &FrameContext) -> Self {
        let still = body.die.emphasis != Emphasis::Plain && !context.camera_moving;
        let crowded = context.tray == Tray::for_count(Tray::CAPACITY);
        let faces = body.solid.faces.len();
        match context.quality {
            Quality::Minimal => NO_BOUNCE,
            Quality::Full if still => {
                Self { bevels: body.material.finish.roughness < ROUGHEST_WITH_BEVELS, ..FINEST }
            }
            _ if faces > VERY_MANY_FACES && (context.camera_moving || crowded) => NO_BOUNCE,
            _ if faces > MOST_FACES_WITH_BOUNCE && body.is_coarse => NO_BOUNCE,
            _ if faces > MANY_FACES => ONE_BOUNCE,
            _ => IN_MOTION,
        }
    }
}
