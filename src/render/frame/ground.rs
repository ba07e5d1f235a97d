//! The cached picture of what one die does to the table: its shadow, reflection, ring and flourish.

use super::workers::Worker;
use crate::raster::{Extent, Patch, Rect, kernel};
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
        let Worker { rasterizer, patches: [scratch, _], timer, .. } = worker;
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
        match is_coarse {
            true => patch.clear_halved(rect),
            false => patch.clear(rect),
        }
        if let Some(shadow) = shadow {
            shadow.paint(patch, rasterizer);
            timer.lap(Layer::Shadows);
        }
        if let Some(mirror) = mirror {
            mirror.paint(patch, rasterizer);
            timer.lap(Layer::Reflections);
        }
        if let Some(ring) = ring {
            ring.paint(patch, rasterizer);
        }
        if let Some(burst) = burst {
            burst.paint(patch, rasterizer);
        }
        if !is_coarse {
            patch.blur(scratch);
        }
        hiding::hide_ground((patch, rasterizer), bounds.grow(1), position, &small);
        self.rect = rect;
        let Rect { x0, y0, x1, y1 } = rect;
        // The screen's last column is stretched from the block beyond it too.
        let screen = context.view.size.rect();
        let screen = Rect { x1: screen.x1 + BLOCK, ..screen };
        self.extent.start(Rect::new(2 * x0 - 1, 2 * y0 - 1, 2 * x1, 2 * y1).intersect(screen));
        self.extent.add_stretched(patch, if is_coarse { 4 } else { 2 });
        timer.lap(Layer::Shadows);
    }

    /// Blends it over `target`, which is a `strip` of the screen at half resolution.
    pub fn blend(&self, target: &mut Patch, strip: Rect, scratch: &mut Vec<u32>) {
        let Rect { x0, x1, .. } = self.extent.within(Rect { x1: strip.x1 + 1, ..strip }, BLOCK);
        // The target has a block to spare.
        let shown = Rect { x0: x0 / 2, x1: (x1 + 1) / 2, ..target.rect() }.aligned(BLOCK / 2);
        let shown = shown.intersect(self.rect);
        if shown.is_empty() {
            return;
        }
        scratch.resize(shown.width().next_multiple_of(16).max(scratch.len()), 0);
        let stretched = &mut scratch[..shown.width().next_multiple_of(16)];
        for (row, y) in target.rows_mut(shown).zip(shown.y0..) {
            if self.patch.is_halved() {
                self.patch.stretch_row(stretched, shown.x0, y);
                kernel::over(row, stretched);
            } else {
                kernel::over(row, self.patch.from(shown.x0, y));
            }
        }
    }
}
