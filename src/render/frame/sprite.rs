//! The cached picture of one die.

use super::sketch::{BLOCK, Sketch, on_screen};
use super::workers::Worker;
use crate::raster::{ALL_ROWS, Extent, Occluder, Patch, Rasterizer, Rect, Tiles, kernel};
use crate::render::context::FrameContext;
use crate::render::layers::halos::Glints;
use crate::render::layers::numerals::tag::Tag;
use crate::render::optics::body::Body;

#[derive(Debug, Default)]
pub struct Sprite {
    pub patch: Patch,
    pub extent: Extent,
    pub occluder: Occluder,
}

impl Sprite {
    pub fn clear(&mut self) {
        self.patch.place(Rect::EMPTY);
        self.extent.start(Rect::EMPTY);
        self.occluder.clear();
    }

    /// `behind` has the pictures of the dice that show through it.
    pub fn paint(&mut self, sketch: &mut Sketch, behind: &[Option<&Patch>], worker: &mut Worker) {
        let Worker { rasterizer, patches: [halved, _], timer, .. } = worker;
        let lap = &mut |mark| timer.lap_painted(mark);
        std::mem::swap(&mut self.extent, &mut sketch.extent);
        self.occluder.clear();
        let is_stretched = !sketch.halved.grid().rect.is_empty();
        if is_stretched {
            halved.clear_on(sketch.halved.grid());
            rasterizer.paint((halved, ALL_ROWS), &sketch.halved, behind, lap);
        }
        self.patch.place_on(sketch.whole.grid());
        for rows in sketch.whole.bands() {
            if is_stretched {
                let inside = |y, columns| self.occluder.add(y, columns);
                rasterizer.fill_stretched(
                    (&mut self.patch, rows),
                    (&sketch.silhouette, halved),
                    inside,
                );
            } else {
                kernel::clear(self.patch.band_mut(rows));
            }
            rasterizer.paint((&mut self.patch, rows), &sketch.whole, behind, lap);
        }
        if sketch.whole.erases() {
            self.occluder.clear();
        }
    }

    /// Paints only what lies over a traced die: the halos of its `glints`, and its tag.
    pub fn paint_over_traced(
        &mut self,
        body: &Body,
        glints: &Glints,
        context: &FrameContext,
        rasterizer: &mut Rasterizer,
    ) {
        let tag = Tag::new(body, context);
        let parts = || glints.bounds().chain(tag.as_ref().map(Tag::bounds));
        let bounds = parts().fold(Rect::EMPTY, Rect::union);
        let bounds = on_screen(bounds, context);
        self.patch.clear(bounds);
        self.extent.start(bounds);
        if !bounds.is_empty() {
            rasterizer.draw(&mut self.patch, |drawing| {
                glints.paint(drawing);
                tag.iter().for_each(|tag| tag.paint(drawing, body));
            });
            parts().for_each(|rect| self.extent.add(rect));
        }
    }

    /// Puts it on a strip of the screen, but for the tiles that nearer dice have `hidden`. The strip
    /// need not be painted under its own opaque tiles.
    pub fn blend(&self, target: &mut Patch, hidden: Tiles) {
        let (strip, shown) = (target.rect(), self.extent.within(target.rect(), BLOCK));
        if shown.is_empty() {
            return;
        }
        let opaque = self.occluder.within(strip);
        for run in Tiles(!(opaque.0 | hidden.0)).runs(strip).map(|run| run.intersect(shown)) {
            if !run.is_empty() {
                target.blend(run, self.patch.row(run.x0, run.y0));
            }
        }
        Tiles(opaque.0 & !hidden.0).runs(strip).for_each(|run| target.copy_from(&self.patch, run));
    }
}
