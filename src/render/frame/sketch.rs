//! One die's faces, numerals, edges, scratches and halos, worked out and ready to be painted.

use std::sync::MutexGuard;

use super::order::MOST_BEHIND;
use super::timer::Timer;
use super::workers::Worker;
use crate::raster::{Drawing, Extent, Grid, Polygon, Rect};
use crate::render::context::FrameContext;
use crate::render::figure::Figure;
use crate::render::layers::edges::Bevel;
use crate::render::layers::faces::behind::Behind;
use crate::render::layers::faces::cells::{CellPainter, Pane};
use crate::render::layers::faces::{resin, softening};
use crate::render::layers::halos::Glints;
use crate::render::layers::lighting::DieLighting;
use crate::render::layers::numerals::tag::Tag;
use crate::render::layers::{corners, edges, faces, hiding, numerals, scratches};
use crate::render::optics::beam;
use crate::render::optics::body::Body;
use crate::render::optics::material::Interior;
use crate::settings::Layer;

pub const BLOCK: i32 = 8;
/// A worker sketches this many dice at a time.
pub const BATCH: usize = 5;

#[derive(Default)]
pub struct Sketch<'a> {
    /// What is painted at half resolution, and then stretched over the silhouette. Its grid is
    /// empty if nothing is.
    pub halved: Drawing<'a>,
    pub silhouette: Polygon,
    /// All the rest. Its grid is empty if the die is off the screen.
    pub whole: Drawing<'a>,
    pub extent: Extent,
}

impl<'a> Sketch<'a> {
    /// An empty one with the same room, for another frame.
    pub fn recycled<'b>(self) -> Sketch<'b> {
        let Self { halved, silhouette, whole, extent } = self;
        Sketch { halved: halved.recycled(), silhouette, whole: whole.recycled(), extent }
    }
}

/// What one die is sketched from, and onto.
pub struct Subject<'a, 'b> {
    pub figure: &'a Figure,
    pub behind: [Option<Behind>; MOST_BEHIND],
    pub sketch: MutexGuard<'b, Sketch<'a>>,
}

/// Sketches a few dice. The code of all the layers is more than the instruction cache holds, so each
/// stage runs on every die before the next begins.
pub fn draw<'a>(
    mut subjects: [Option<Subject<'a, '_>>; BATCH],
    context: &FrameContext<'a>,
    Worker { bevels, beams, timer, .. }: &mut Worker,
) {
    let bodies = subjects.each_ref().map(|it| Some(Body::new(it.as_ref()?.figure, context)));
    let mut drafts = [const { None }; BATCH];
    for ((draft, subject), body) in drafts.iter_mut().zip(&mut subjects).zip(&bodies) {
        if let (Some(Subject { sketch, behind, .. }), Some(body)) = (subject, body) {
            *draft = Draft::new(sketch, body, context, behind);
        }
    }
    drafts.iter_mut().flatten().for_each(|draft| draft.draw_inside(beams, timer));
    drafts.iter_mut().flatten().for_each(|draft| draft.draw_outside(bevels, timer));
}

/// A sketch in the making.
struct Draft<'a, 'b> {
    sketch: &'b mut Sketch<'a>,
    lighting: DieLighting<'a, 'b>,
    behind: &'b [Option<Behind>],
    glints: Glints,
    tag: Option<Tag<'a>>,
    /// The pixels of the solid, and how far a bevel may stand out from its silhouette.
    solid: Rect,
    overhang: i32,
    is_halved: bool,
}

impl<'a, 'b> Draft<'a, 'b> {
    /// `None` if the die is off the screen.
    #[inline(never)]
    fn new(
        sketch: &'b mut Sketch<'a>,
        body: &'b Body<'a>,
        context: &'b FrameContext<'a>,
        behind: &'b [Option<Behind>],
    ) -> Option<Self> {
        sketch.silhouette.set(body.border(body.front).map(|v| body.screen[v]));
        let (glints, tag) = (Glints::new(body, context.look), Tag::new(body, context));
        let overhang = (edges::width(body) / 2.0) as i32 + 1;
        let solid = Rect::around(sketch.silhouette.iter().copied()).grow(overhang + 1);
        let with_halos = solid.grow((glints.reach() - overhang).max(0));
        let largest =
            on_screen(with_halos.union(tag.as_ref().map_or(Rect::EMPTY, Tag::bounds)), context);
        sketch.whole.start(Grid::whole(largest));
        if largest.is_empty() {
            sketch.extent.start(Rect::EMPTY);
            return None;
        }
        let is_halved =
            context.look.layers.faces && (body.is_coarse || body.material.softness > 0.0);
        if is_halved {
            // A blur wears away the border.
            let margin = 2 * softening::passes(body) as i32;
            sketch
                .halved
                .start(Grid::halved(on_screen(solid, context).grow(margin).aligned(BLOCK)));
        }
        let lighting = DieLighting::new(body, context);
        Some(Self { sketch, lighting, behind, glints, tag, solid, overhang, is_halved })
    }

    #[inline(never)]
    fn draw_inside(&mut self, beams: &mut beam::Scratch, timer: &mut Timer) {
        let Self { sketch, lighting, behind, glints, .. } = self;
        let drawing = if self.is_halved { &mut sketch.halved } else { &mut sketch.whole };
        if lighting.context.look.layers.faces {
            let mut painter =
                CellPainter { drawing, lighting, behind, glints, pane: Pane::default() };
            faces::paint(&mut painter, &sketch.silhouette, beams);
            (0..softening::passes(lighting.body)).for_each(|_| drawing.blur());
            if lighting.body.material.interior == Interior::Opaque {
                resin::paint_swirls(drawing, lighting);
            }
        }
        timer.lap_drawn(Layer::Faces, drawing);
    }

    #[inline(never)]
    fn draw_outside(&mut self, bevels: &mut Vec<Bevel>, timer: &mut Timer) {
        let Self { ref lighting, ref mut glints, ref tag, is_halved, .. } = *self;
        let Sketch { halved, silhouette, whole, extent } = self.sketch;
        let (body, context, layers) =
            (lighting.body, lighting.context, lighting.context.look.layers);
        let has_scratches = layers.scratches && !context.camera_moving;
        if has_scratches && is_halved {
            scratches::paint(halved, body, context.look);
            timer.lap_drawn(Layer::Scratches, halved);
        }
        bevels.clear();
        if layers.edges {
            edges::shade(bevels, lighting, glints);
            timer.lap(Layer::Edges);
        }
        // Every glint is known now, and with that how large the picture is.
        let beyond = || glints.bounds().chain(tag.as_ref().map(Tag::bounds));
        let bounds = on_screen(beyond().fold(self.solid, Rect::union), context);
        if is_halved {
            whole.start(Grid::whole(bounds));
            if body.material.is_frosted() {
                softening::paint_frost(whole, lighting);
            }
            timer.lap_drawn(Layer::Faces, whole);
        }
        if layers.numerals {
            numerals::paint(whole, body, context);
            timer.lap_drawn(Layer::Numerals, whole);
        }
        edges::paint(whole, bevels, body);
        if body.material.rounding > 0.0 {
            corners::round_off(whole, silhouette, body);
        }
        timer.lap_drawn(Layer::Edges, whole);
        if has_scratches && !is_halved {
            scratches::paint(whole, body, context.look);
            timer.lap_drawn(Layer::Scratches, whole);
        }
        glints.paint(whole);
        hiding::hide_die(whole, bounds, body.die.pose.position, context);
        tag.iter().for_each(|tag| tag.paint(whole, body));

        extent.start(bounds);
        extent.add_polygon(silhouette, self.overhang);
        beyond().for_each(|rect| extent.add(rect));
        timer.lap_drawn(Layer::Halos, whole);
    }
}

/// The part of `rect` that is on the screen, in whole blocks, so that compositing needs no slow
/// remainders.
pub fn on_screen(rect: Rect, context: &FrameContext) -> Rect {
    rect.intersect(context.view.size.rect()).aligned(BLOCK)
}
