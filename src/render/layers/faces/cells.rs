//! Colours and paints the cells that a beam finds: the table and the room, through the dye.

use glam::{Vec2, Vec3};

use super::behind::{self, Behind};
use crate::raster::kernel::Corners;
use crate::raster::{Drawing, Ink, Polygon};
use crate::render::layers::halos::Glints;
use crate::render::layers::lighting::{DieLighting, FaceLighting};
use crate::render::layers::numerals;
use crate::render::optics::beam::{Beam, Cell, Rays, Visitor};
use crate::render::optics::formulas::{luminance, ramp};
use crate::render::optics::light::{POLISHED, table_share};
use crate::render::optics::material::Interior;

// Taste.
/// In world units. A longer path looks no darker.
const LONGEST_PATH: f32 = 6.0;
/// The table is mostly lit through the die too, so a path is taken to be this many times as long,
/// and this much more.
const DEEPENING: f32 = 2.0;
const LEAST_PATH: f32 = 0.45;
/// The share of its own colour in which metal mirrors.
const METAL_MIRROR: f32 = 0.5;
/// The room is played up by this much in the glass.
const ROOM_GAIN: f32 = 1.6;
/// The areas, in square world units, at which a cell starts to glitter, and does so fully.
const GLITTERS: (f32, f32) = (0.025, 0.002);
/// How hard a lamp's light is compressed: at the least, for each unit of a cell's area, and up to
/// which area.
const LEAST_COMPRESSION: f32 = 0.3;
const COMPRESSION_BY_AREA: f32 = 3.0;
const LARGEST_AREA: f32 = 0.12;
/// More again for each unit of roughness past `ROUGH`, and for pale glass, at a gain of
/// `DULL_GAIN`.
const ROUGH: f32 = 0.2;
const COMPRESSION_BY_ROUGHNESS: f32 = 12.0;
const COMPRESSION_BY_PALENESS: f32 = 3.0;
const DULL_GAIN: f32 = 3.5;
/// The blur of the wood in polished glass, and for each further unit of roughness.
const WOOD_BLUR: f32 = 1.5;
const WOOD_BLUR_BY_ROUGHNESS: f32 = 6.0;
/// The wood's grain is played up by this much.
const GRAIN_GAIN: f32 = 1.5;
/// Keeps the grain finite in a black cell.
const DARKEST_COLOUR: f32 = 0.01;
/// Keeps the gradient finite in a cell of one thickness.
const LEAST_TAPER: f32 = 1e-3;

// Cost.
/// A cell in which the table has a smaller share does not look at it.
const LEAST_TABLE: f32 = 0.02;
/// These are in the pixels that a cell is painted on. One with fewer has no room for a picture, and
/// gets one colour.
const SPECK: f32 = 5.0;
/// Grain fades in between these numbers of pixels of table.
const GRAIN_SHOWS: (f32, f32) = (16.0, 40.0);
/// In pixels to a world unit. On a smaller die, half resolution leaves far numerals a faint smudge.
const LEAST_COARSE_NUMERAL_SCALE: f32 = 60.0;

/// The near face that the cells are seen through.
#[derive(Clone, Copy, Default)]
pub struct Pane {
    pub outside: FaceLighting,
    /// How plainly it shows far numerals.
    pub far_strength: f32,
    /// How much brighter its smallest cells show the room.
    pub glitter: f32,
}

/// Paints the cells of one pane after another.
pub struct CellPainter<'a, 'b> {
    pub drawing: &'b mut Drawing<'a>,
    pub lighting: &'b DieLighting<'a, 'b>,
    pub behind: &'b [Option<Behind>],
    pub glints: &'b mut Glints,
    pub pane: Pane,
}

impl CellPainter<'_, '_> {
    /// The share of light that comes through the pane after `path` inside the die.
    fn filter(&self, path: f32) -> Vec3 {
        let (material, clarity) = (&self.lighting.body.material, self.pane.outside.clarity);
        match material.interior {
            Interior::Glass { .. } => material.filter(DEEPENING * path + LEAST_PATH) * clarity,
            _ => material.finish.colour * (METAL_MIRROR * clarity),
        }
    }

    /// The light that enters a cell from anywhere but the table, which has the share `on_table`.
    fn room_light(&self, cell: &Cell, on_table: f32) -> Vec3 {
        let DieLighting { body, trapped, .. } = self.lighting;
        let roughness = body.material.finish.roughness;
        // A lamp's light is compressed, so that it keeps the dye's colour. Its image would fill a
        // small cell, but leave dark parts in a large one.
        let area = cell.area / (body.scale * body.scale);
        let gain = ROOM_GAIN + self.pane.glitter * ramp(area, GLITTERS.0, GLITTERS.1);
        let dullness = COMPRESSION_BY_ROUGHNESS * (roughness - ROUGH).max(0.0)
            + COMPRESSION_BY_PALENESS * body.material.paleness;
        let compression = LEAST_COMPRESSION
            + COMPRESSION_BY_AREA * area.min(LARGEST_AREA)
            + dullness * (gain / DULL_GAIN);
        let compressed = |light: Vec3| light * (gain / (1.0 + compression * luminance(light)));

        let mut light = *trapped * (1.0 - cell.transmitted - cell.reflected);
        if cell.reflected > 0.0 {
            let onwards = body.light.surroundings(cell.reflected_direction, roughness);
            light += compressed(onwards) * cell.reflected;
        }
        if on_table < cell.transmitted {
            let room = body.light.room(cell.rays.direction, roughness);
            light += compressed(room) * (cell.transmitted - on_table);
        }
        light
    }

    fn offer_glint(&mut self, centre: Vec2, light: Vec3, area: f32) {
        if self.glints.wants(light) {
            self.glints.offer(centre, light, area);
        }
    }

    /// Where a cell's rays meet the table, anchored at `centre`, and how brightly it is lit there.
    fn table_behind(&self, cell: &Cell, centre: Vec2) -> (Rays, f32) {
        let DieLighting { body, context, .. } = self.lighting;
        let height = body.die.pose.position.y;
        let rays = cell.arriving(body, context.look.ior, centre, Vec3::Y, -height);
        (rays, self.lighting.table_light(rays.origin, cell.rays.direction))
    }

    /// Samples the wood where `rays` meet the table. Returns the ink that has its grain, and that
    /// averages `colour`, when the share `seen` of the table's light comes through.
    fn wood(&mut self, rays: &Rays, seen: Vec3, colour: Vec3, gradient: Vec3) -> Ink {
        let DieLighting { body, context, tone_map, .. } = self.lighting;
        let (floor, roughness) = (context.floor(), body.material.finish.roughness);
        let uv = floor.mapping(rays.anchor, body.die.pose.position + rays.origin, rays.steps);
        let blur = WOOD_BLUR + WOOD_BLUR_BY_ROUGHNESS * (roughness - POLISHED).max(0.0);
        self.drawing.grain(floor.texture.level(&uv, blur * self.drawing.pitch()), &uv);
        // The cell's colour is √(other light + seen × wood²). Its slope with the wood's colour is
        // therefore seen × wood / colour, and the wood's slope with the texel is `floor.grain`.
        let middle = colour + gradient * 0.5 + DARKEST_COLOUR;
        let slope = floor.mean_colour() * floor.grain / middle;
        let grain = seen * slope * (tone_map.contrast * tone_map.contrast);
        // An ink cannot start below black, so a deeper grain would brighten the cell.
        let grain = grain.min(colour / floor.texture.mean().max(DARKEST_COLOUR));
        Ink::solid(colour - grain * floor.texture.mean()).with_grain(grain)
    }
}

impl Visitor for CellPainter<'_, '_> {
    /// A cell shows `outside + filter × inner`: the light on the pane, and the light from behind it
    /// through the dye. The filter is a gradient from the cell's thickest corner to its thinnest.
    fn cell(&mut self, cell: &Cell) {
        if !self.drawing.outline(cell.polygon) {
            return;
        }
        let DieLighting { body, context, tone_map, trapped, .. } = self.lighting;
        let (centre, outside) = (cell.polygon.centroid(), self.pane.outside.light);
        let on_table = table_share(cell.rays.direction) * cell.transmitted;
        let mut inner = self.room_light(cell, on_table);
        let table = (on_table > LEAST_TABLE).then(|| {
            let (rays, brightness) = self.table_behind(cell, centre);
            let lit = on_table * brightness;
            inner += body.light.table * lit;
            (rays, lit)
        });

        let pixels = cell.area / self.drawing.pitch().powi(2);
        if pixels < SPECK {
            let light =
                outside + self.filter(cell.path.at(centre).clamp(0.0, LONGEST_PATH)) * inner;
            self.drawing.cover(Corners::Round).add(&Ink::solid(tone_map.show(light)));
            return self.offer_glint(centre, light, cell.area);
        }

        let (thin, thick) = cell.polygon.range(cell.path);
        let (thin, thick) = (thin.max(0.0), thick.clamp(0.0, LONGEST_PATH));
        let (thin_filter, thick_filter) = (self.filter(thin), self.filter(thick));
        let (filter, light) = ((thin_filter + thick_filter) / 2.0, outside + thick_filter * inner);
        let colour = tone_map.show(light);
        let gradient = tone_map.show(outside + thin_filter * inner) - colour;
        let taper = (thick - thin).max(LEAST_TAPER);
        let thinness = cell.path.scaled(-1.0, thick).scaled(1.0 / taper, 0.0);
        let grain = GRAIN_GAIN * ramp(pixels * on_table, GRAIN_SHOWS.0, GRAIN_SHOWS.1);
        let ink = match table.filter(|_| grain > 0.0 && context.look.layers.floor) {
            Some((rays, lit)) => self.wood(&rays, filter * (lit * grain), colour, gradient),
            None => Ink::solid(colour),
        };
        let ink = ink.with_gradient(gradient, thinness);
        self.drawing.cover(Corners::Round).add(&ink);

        self.offer_glint(centre, light, cell.area);
        if cell.transmitted > 0.0 && self.behind.iter().any(Option::is_some) {
            let rest = outside + filter * *trapped * (1.0 - cell.transmitted);
            let lights = [filter * cell.transmitted, rest];
            behind::paint(self.drawing, self.lighting, self.behind, (cell, centre), lights);
        }
    }

    fn far_face(&mut self, beam: &Beam, face: usize, polygon: &Polygon) {
        let DieLighting { body, context, .. } = self.lighting;
        let is_legible = !body.is_coarse || body.scale > LEAST_COARSE_NUMERAL_SCALE;
        if context.look.layers.numerals && !context.camera_moving && is_legible {
            numerals::paint_far(
                self.drawing,
                (body, context.look),
                (beam, face, polygon),
                self.pane.far_strength,
            );
        }
    }
}
