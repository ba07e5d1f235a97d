//! The cached picture of one die: its faces, numerals, edges, scratches and halos.

use super::workers::Worker;
use crate::raster::{Extent, Patch, Polygon, Rasterizer, Rect};
use crate::render::context::FrameContext;
use crate::render::figure::Figure;
use crate::render::layers::faces::behind::Behind;
use crate::render::layers::faces::cells::{CellPainter, Pane};
use crate::render::layers::faces::{resin, softening};
use crate::render::layers::halos::Glints;
use crate::render::layers::lighting::DieLighting;
use crate::render::layers::numerals::tag::Tag;
use crate::render::layers::{corners, edges, faces, hiding, numerals, scratches};
use crate::render::optics::body::Body;
use crate::render::optics::material::Interior;
use crate::settings::Layer;

/// A sprite starts and ends at whole blocks, so that compositing needs no slow remainders.
const BLOCK: i32 = 8;

#[derive(Debug, Default)]
pub struct Sprite {
    pub patch: Patch,
    pub extent: Extent,
}

impl Sprite {
    pub fn clear(&mut self) {
        self.patch.place(Rect::EMPTY);
        self.extent.start(Rect::EMPTY);
    }

    pub fn paint(
        &mut self,
        figure: &Figure,
        context: &FrameContext,
        behind: &[Option<Behind>],
        worker: &mut Worker,
    ) {
        let (body, layers) = (Body::new(figure, context), context.look.layers);
        let silhouette: Polygon = body.border(body.front).map(|v| body.screen[v]).collect();
        let mut glints = Glints::new(&body, context.look);
        let tag = Tag::new(&body, context);
        let tag_bounds = tag.as_ref().map_or(Rect::EMPTY, Tag::bounds);
        let on_screen = |rect: Rect| rect.intersect(context.view.size.rect()).aligned(BLOCK);
        // A bevel may stand out from the silhouette by half its width.
        let overhang = (edges::width(&body) / 2.0) as i32 + 1;
        let solid = Rect::around(silhouette.iter().copied()).grow(overhang + 1);
        let largest = on_screen(solid.grow((glints.reach() - overhang).max(0)).union(tag_bounds));
        if largest.is_empty() {
            return self.clear();
        }

        let lighting = &DieLighting::new(&body, context);
        let patch = &mut self.patch;
        let is_halved = layers.faces && (body.is_coarse || body.material.softness > 0.0);
        if is_halved {
            // A blur wears away the border.
            let margin = 2 * softening::passes(&body) as i32;
            worker.patches[0].clear_halved(on_screen(solid).grow(margin).aligned(BLOCK));
        } else {
            patch.clear(largest);
        }
        if layers.faces {
            let whole = (!is_halved).then_some(&mut *patch);
            paint_inside(whole, lighting, behind, (&silhouette, &mut glints), worker);
        }
        let Worker { rasterizer, patches: [halved, _], bevels, timer, .. } = worker;
        timer.lap(Layer::Faces);
        let has_scratches = layers.scratches && !context.camera_moving;
        if has_scratches && is_halved {
            scratches::paint(halved, rasterizer, &body, context.look);
            timer.lap(Layer::Scratches);
        }
        bevels.clear();
        if layers.edges {
            edges::shade(bevels, lighting, &mut glints);
            timer.lap(Layer::Edges);
        }
        // Every glint is known now, and with that how large the picture is.
        let bounds = on_screen(glints.bounds().fold(solid.union(tag_bounds), Rect::union));
        if is_halved {
            patch.place(bounds);
            rasterizer.fill_stretched(patch, &silhouette, halved);
            if body.material.is_frosted() {
                softening::paint_frost(patch, rasterizer, lighting);
            }
            timer.lap(Layer::Faces);
        }
        if layers.numerals {
            numerals::paint(patch, rasterizer, &body, context);
            timer.lap(Layer::Numerals);
        }
        edges::paint(patch, rasterizer, bevels);
        if body.material.rounding > 0.0 {
            corners::round_off(patch, rasterizer, &silhouette, &body);
        }
        timer.lap(Layer::Edges);
        if has_scratches && !is_halved {
            scratches::paint(patch, rasterizer, &body, context.look);
            timer.lap(Layer::Scratches);
        }
        glints.paint(patch, rasterizer);
        timer.lap(Layer::Halos);
        hiding::hide_die((patch, rasterizer), bounds, figure.die.pose.position, context);
        if let Some(tag) = tag {
            tag.paint(patch, rasterizer, &body);
        }

        self.extent.start(bounds);
        self.extent.add_polygon(&silhouette, overhang);
        glints.bounds().chain([tag_bounds]).for_each(|rect| self.extent.add(rect));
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
        let bounds = bounds.intersect(context.view.size.rect()).aligned(BLOCK);
        self.patch.clear(bounds);
        self.extent.start(bounds);
        if !bounds.is_empty() {
            glints.paint(&mut self.patch, rasterizer);
            tag.iter().for_each(|tag| tag.paint(&mut self.patch, rasterizer, body));
            parts().for_each(|rect| self.extent.add(rect));
        }
    }

    /// Blends it over an opaque strip of the screen.
    pub fn blend(&self, target: &mut Patch) {
        let shown = self.extent.within(target.rect(), BLOCK);
        if !shown.is_empty() {
            target.blend(shown, self.patch.row(shown.x0, shown.y0));
        }
    }
}

/// Paints the faces onto `whole`, or without it onto the worker's first patch, which is halved.
fn paint_inside(
    whole: Option<&mut Patch>,
    lighting: &DieLighting,
    behind: &[Option<Behind>],
    (silhouette, glints): (&Polygon, &mut Glints),
    worker: &mut Worker,
) {
    let Worker { rasterizer, patches: [halved, spare], .. } = worker;
    let (body, patch, pane) = (lighting.body, whole.unwrap_or(halved), Pane::default());
    let mut painter = CellPainter { patch, rasterizer, lighting, behind, glints, pane };
    faces::paint(&mut painter, silhouette);
    (0..softening::passes(body)).for_each(|_| patch.blur(spare));
    if body.material.interior == Interior::Opaque {
        resin::paint_swirls(patch, rasterizer, lighting);
    }
}
