//! The traced picture of a resting scene: when it starts, how it fades in, and what lies over it.

use super::ground::Ground;
use super::passes::{Pass, Passes, TracedRow};
use super::sprite::Sprite;
use super::workers::Worker;
use crate::raster::{Damage, Patch, Size};
use crate::render::context::FrameContext;
use crate::render::figure::Figure;
use crate::render::layers::halos::Glints;
use crate::render::optics::body::Body;

/// A scene must stay as it is for this many frames, which keeps tracing out of the start-up.
const PAUSE: u32 = 2;
/// The draft fades in over this many frames.
const FADE: u32 = 10;
/// What each worker does in a frame for a few dice, and for more, by the tracer's count. Those are
/// about 10 and 12 ms of the handheld. A larger screen is a desktop's, and gets as much more as it
/// has pixels.
const SLICES: (f32, f32) = (8.2e6, 9.8e6);
const HANDHELD: Size = Size::new(752, 560);
const MOST_SLICES: f32 = 8.0;
/// A highlight's light counts for this much towards its halo.
const GLARE: f32 = 0.22;

#[derive(Default)]
pub struct Still {
    /// The frames for which the scene has been the same.
    frames: u32,
    passes: Option<Passes>,
    /// For each die, once the draft is whole: its ring, and its halos and tag. Those are painted.
    pieces: Vec<(Ground, Sprite)>,
    /// The frames of the fade that have been shown.
    shown: u32,
}

/// What there is to show of it.
pub struct Traced<'a> {
    passes: &'a Passes,
    pub pieces: &'a [(Ground, Sprite)],
    /// In 256ths.
    pub opacity: u32,
}

impl Traced<'_> {
    pub fn row(&self, y: i32) -> &TracedRow {
        self.passes.row(y)
    }
}

impl Still {
    pub fn is_finished(&self) -> bool {
        self.passes.as_ref().is_some_and(|passes| passes.pass == Pass::Done)
    }

    pub fn traced(&self) -> Option<Traced<'_>> {
        let passes = self.passes.as_ref().filter(|_| self.shown > 0)?;
        Some(Traced { passes, pieces: &self.pieces, opacity: 256 * self.shown / FADE })
    }

    /// Does one frame's work on `figures`. Returns whether the fade has gone on, which changes all
    /// that the rasterizer painted of them too.
    pub fn advance(
        &mut self,
        figures: &[&Figure],
        (context, backdrop): (&FrameContext, &[Patch]),
        workers: &mut [Worker],
        damage: &mut Damage,
    ) -> bool {
        self.frames += 1;
        let Some(passes) = &mut self.passes else {
            self.passes = (self.frames >= PAUSE).then(|| Passes::new(figures, context));
            return false;
        };
        if passes.pass != Pass::Finish || self.shown == FADE {
            passes.advance(slice(context), (context, backdrop), workers, damage);
            return false;
        }
        if self.shown == 0 {
            self.pieces.resize_with(figures.len(), Default::default);
            self.paint_halos(figures, context, &mut workers[0]);
            self.paint_rings(figures, context, &mut workers[0]);
        }
        self.shown += 1;
        self.damage(damage)
    }

    /// A ring comes and goes with no new tracing.
    pub fn paint_rings(
        &mut self,
        figures: &[&Figure],
        context: &FrameContext,
        worker: &mut Worker,
    ) {
        let mut look = *context.look;
        (look.layers.shadows, look.layers.reflections) = (false, false);
        for ((ring, _), figure) in self.pieces.iter_mut().zip(figures) {
            match figure.die.ring {
                Some(_) => ring.paint(figure, &FrameContext { look: &look, ..*context }, worker),
                None => ring.clear(),
            }
        }
    }

    fn paint_halos(&mut self, figures: &[&Figure], context: &FrameContext, worker: &mut Worker) {
        let Some(passes) = &self.passes else { return };
        for (die, ((_, sprite), figure)) in self.pieces.iter_mut().zip(figures).enumerate() {
            let body = Body::new(figure, context);
            let mut glints = Glints::new(&body, context.look);
            passes.highlights(die).for_each(|it| glints.offer(it.at, it.light * GLARE, it.area));
            sprite.paint_over_traced(&body, &glints, context, &mut worker.rasterizer);
        }
    }

    /// Adds the tiles that it has changed, and returns whether any of it shows.
    pub fn damage(&self, damage: &mut Damage) -> bool {
        let Some(Traced { passes, pieces, .. }) = self.traced() else { return false };
        for (object, (_, sprite)) in passes.objects.iter().zip(pieces) {
            damage.add(object.ground_bounds);
            damage.add(object.mirror_bounds);
            sprite.extent.damage(damage);
        }
        true
    }
}

/// What each worker does in a frame.
fn slice(context: &FrameContext) -> u32 {
    let area = |size: Size| (size.width * size.height) as f32;
    let slices = (area(context.view.size) / area(HANDHELD)).clamp(1.0, MOST_SLICES);
    (slices * if context.has_few_dice() { SLICES.0 } else { SLICES.1 }) as u32
}
