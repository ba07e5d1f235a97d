//! How finely light is followed through a die. `docs/dev/rendering.md` lists what motion gives up.

use crate::dice::Tray;
use crate::render::context::FrameContext;
use crate::render::figure::Grade;
use crate::render::optics::body::Body;
use crate::render::scene::quality::Quality;

// Cost.
const FINEST: Detail =
    Detail { bounces: 4, least_followed: 3.0, bevels: true, echoes: true, dispersion: true };
const IN_MOTION: Detail = Detail { bounces: 2, least_followed: 10.0, ..NO_BOUNCE };
const ONE_BOUNCE: Detail = Detail { bounces: 1, least_followed: 14.0, ..NO_BOUNCE };
const NO_BOUNCE: Detail =
    Detail { bounces: 0, least_followed: 0.0, bevels: false, echoes: false, dispersion: false };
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
    /// Whether the light that a face reflects only in part is followed too.
    pub echoes: bool,
    /// Whether each colour is bent by its own index.
    pub dispersion: bool,
}

impl Detail {
    /// For the light that leaves a die for the floor.
    pub const CAUSTIC: Self =
        Self { bounces: 3, least_followed: 6.0, dispersion: true, ..NO_BOUNCE };

    pub fn of(body: &Body, context: &FrameContext) -> Self {
        let is_busy = context.tray == Tray::for_count(Tray::CAPACITY)
            || (context.camera_moving && !context.has_few_dice());
        let faces = body.solid.faces.len();
        match context.quality {
            Quality::Minimal => NO_BOUNCE,
            _ if body.grade == Grade::Refined && body.material.softness == 0.0 => {
                Self { bevels: body.material.finish.roughness < ROUGHEST_WITH_BEVELS, ..FINEST }
            }
            _ if faces > VERY_MANY_FACES && is_busy => NO_BOUNCE,
            _ if faces > MOST_FACES_WITH_BOUNCE && body.is_coarse() => NO_BOUNCE,
            _ if faces > MANY_FACES => ONE_BOUNCE,
            _ => IN_MOTION,
        }
    }
}
