//! The cached picture of one die: its faces, numerals, edges, scratches and halos.

use super::workers::Worker;
use crate::raster::{Extent, Patch, Polygon, Rect};
use crate::render::assets::skins::Skin;
use crate::render::context::FrameContext;
use crate::render::layers::faces::behind::Behind;
use crate::render::layers::faces::cells::{CellPainter, Pane};
use crate::render::layers::halos::Glints;
use crate::render::layers::lighting::DieLighting;
use crate::render::layers::{edges, faces, numerals, scratches};
use crate::render::optics::body::Body;
use crate::render::scene::Die;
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
        (die, skin): (&Die, &Skin),
        context: &FrameContext,
        behind: &[Option<Behind>],
        worker: &mut Worker,
    ) {
        let (body, layers) = (Body::new(die, skin, context), context.look.layers);
        let silhouette: Polygon = body.border(body.front).map(|v| body.screen[v]).collect();
        let mut glints = Glints::new(&body, context.look);
        let on_screen = |rect: Rect| rect.intersect(context.view.size.rect()).aligned(BLOCK);
        // A bevel may stand out from the silhouette by half its width.
        let overhang = (edges::width(&body) / 2.0) as i32 + 1;
        let solid = Rect::around(silhouette.iter().copied()).grow(overhang + 1);
        let with_any_halo = on_screen(solid.grow((glints.reach() - overhang).max(0)));
        if with_any_halo.is_empty() {
            return self.clear();
        }

        let Worker { rasterizer, patches: [halved, _], bevels, timer, .. } = worker;
        let (patch, lighting) = (&mut self.patch, &DieLighting::new(&body, context));
        let is_halved = layers.faces && body.is_coarse;
        let inside = if is_halved {
            halved.clear_halved(on_screen(solid));
            &mut *halved
        } else {
            patch.clear(with_any_halo);
            &mut *patch
        };
        if layers.faces {
            let (glints, pane) = (&mut glints, Pane::default());
            let mut painter =
                CellPainter { patch: inside, rasterizer, lighting, behind, glints, pane };
            faces::paint(&mut painter, &silhouette);
        }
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
        let bounds = on_screen(glints.bounds().fold(solid, Rect::union));
        if is_halved {
            patch.place(bounds);
            rasterizer.fill_stretched(patch, &silhouette, halved);
            timer.lap(Layer::Faces);
        }
        if layers.numerals {
            numerals::paint(patch, rasterizer, &body, context);
            timer.lap(Layer::Numerals);
        }
        edges::paint(patch, rasterizer, bevels);
        timer.lap(Layer::Edges);
        if has_scratches && !is_halved {
            scratches::paint(patch, rasterizer, &body, context.look);
            timer.lap(Layer::Scratches);
        }
        glints.paint(patch, rasterizer);
        timer.lap(Layer::Halos);

        self.extent.start(bounds);
        self.extent.add_polygon(&silhouette, overhang);
        glints.bounds().for_each(|halo| self.extent.add(halo));
    }

    /// Blends it over an opaque strip of the screen.
    pub fn blend(&self, target: &mut Patch) {
        let shown = self.extent.within(target.rect(), BLOCK);
        if !shown.is_empty() {
            target.blend(shown, self.patch.row(shown.x0, shown.y0));
        }
    }
}
