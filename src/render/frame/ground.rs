//! The cached picture of what one die does to the table: its shadow, reflection, ring and flourish.

use super::workers::Worker;
use crate::raster::{ALL_ROWS, Extent, Grid, Patch, Rect};
use crate::render::context::FrameContext;
use crate::render::figure::Figure;
use crate::render::layers::flourish::Burst;
use crate::render::layers::{hiding, reflections, ring, shadows};
use crate::render::optics::body::Body;
use crate::settings::Layer;

/// A ground starts and ends at whole blocks of its own, which are this wide on the screen.
const BLOCK: i32 = 16;
/// It reaches this far off the screen, so that its blur and its stretch have pixels to read.
const OFF_SCREEN: i32 = 3;

/// All of it is soft, so it is painted at half resolution, and then blurred. In motion it is
/// painted at half of that again, and stretching it takes the blur's place.
#[derive(Debug, Default)]
pub struct Ground {
    pub patch: Patch,
    /// What it covers, in pixels of half resolution.
    rect: Rect,
    pub extent: Extent,
}

impl Ground {
    pub fn clear(&mut self) {
        self.patch.place(Rect::EMPTY);
        self.extent.start(Rect::EMPTY);
    }

    pub fn paint(&mut self, figure: &Figure, context: &FrameContext, worker: &mut Worker) {
        let Worker { rasterizer, drawing, timer, .. } = worker;
        let (small, position) = (context.halved(), figure.die.pose.position);
        let (body, layers) = (Body::new(figure, &small), context.look.layers);
        let mirror = layers.reflections.then(|| reflections::Mirror::new(&body, &small)).flatten();
        let shadow = layers.shadows.then(|| shadows::Shadow::new(&body, &small));
        let ring = ring::Ring::new(&body, &small);
        let burst = figure.flourish.map(|flourish| Burst::new(position, flourish, &small));
        let parts = [
            mirror.as_ref().map(|m| m.bounds),
            shadow.as_ref().map(|s| s.bounds),
            ring.as_ref().map(|r| r.edging.bounds()),
            burst.as_ref().map(Burst::bounds),
        ];
        let bounds = parts.into_iter().flatten().fold(Rect::EMPTY, Rect::union);
        if bounds.is_empty() {
            return self.clear();
        }

        let (patch, is_coarse) = (&mut self.patch, body.is_coarse && ring.is_none());
        // With room for the stretch or the blur to spread into.
        let reach = small.view.size.rect().grow(OFF_SCREEN);
        let rect = bounds.grow(if is_coarse { 3 } else { 1 }).intersect(reach).aligned(BLOCK / 2);
        drawing.start(if is_coarse { Grid::halved(rect) } else { Grid::whole(rect) });
        if let Some(shadow) = shadow {
            shadow.paint(drawing);
            timer.lap_drawn(Layer::Shadows, drawing);
        }
        if let Some(mirror) = mirror {
            mirror.paint(drawing);
            timer.lap_drawn(Layer::Reflections, drawing);
        }
        if let Some(ring) = ring {
            ring.paint(drawing);
        }
        if let Some(burst) = burst {
            burst.paint(drawing);
        }
        if !is_coarse {
            drawing.blur();
        }
        hiding::hide_ground(drawing, bounds.grow(1), position, &small);
        patch.clear_on(drawing.grid());
        rasterizer.paint((patch, ALL_ROWS), drawing, &[], &mut |mark| timer.lap_painted(mark));
        self.rect = rect;
        let Rect { x0, y0, x1, y1 } = rect;
        // The screen's last column is stretched from the block beyond it too.
        let screen = context.view.size.rect();
        let screen = Rect { x1: screen.x1 + BLOCK, ..screen };
        self.extent.start(Rect::new(2 * x0 - 1, 2 * y0 - 1, 2 * x1, 2 * y1).intersect(screen));
        self.extent.add_stretched(patch, if is_coarse { 4 } else { 2 });
        timer.lap(Layer::Shadows);
    }

    /// Itself with the pixels of half resolution that it has in a `strip` of the screen, if any.
    #[inline]
    pub fn within(&self, strip: Rect) -> Option<(&Self, Rect)> {
        let Rect { x0, x1, .. } = self.extent.within(Rect { x1: strip.x1 + 1, ..strip }, BLOCK);
        // A patch has a block to spare.
        let shown = Rect { x0: x0 / 2, x1: (x1 + 1) / 2, ..Grid::halved(strip).rect };
        let shown = shown.aligned(BLOCK / 2).intersect(self.rect);
        (!shown.is_empty()).then_some((self, shown))
    }

    /// Blends the part `shown` onto `target`, by the kernel `over`.
    pub fn blend(
        &self,
        (target, shown): (&mut Patch, Rect),
        over: fn(&mut [u32], &[u32]),
        scratch: &mut Vec<u32>,
    ) {
        scratch.resize(shown.width().next_multiple_of(16).max(scratch.len()), 0);
        let stretched = &mut scratch[..shown.width().next_multiple_of(16)];
        for (row, y) in target.rows_mut(shown).zip(shown.y0..) {
            if self.patch.is_halved() {
                self.patch.stretch_row(stretched, shown.x0, y);
                over(row, stretched);
            } else {
                over(row, self.patch.from(shown.x0, y));
            }
        }
    }
}
