//! The light that a resting glass die throws onto the floor. The beam tracer looks through the die
//! from the lamp, and each cell that it finds lands as one spot.

use glam::{Vec2, Vec3};

use super::blot::Blot;
use crate::raster::kernel::Corners;
use crate::raster::{Ink, Patch, Rasterizer, Rect};
use crate::render::bits::members;
use crate::render::context::FrameContext;
use crate::render::optics::beam::{Beam, Cell, Detail, Tracer, Visitor};
use crate::render::optics::body::Body;
use crate::render::optics::formulas::{GLASS_REFLECTANCE, ramp, schlick};
use crate::render::scene::camera::View;

// Taste.
/// The shares of the floor's light that the room gives, and the lamp.
const ROOM_SHARE: f32 = 0.22;
const LAMP_SHARE: f32 = 0.8;
/// The strength at the top of the setting's range.
const GAIN: f32 = 1.5;
/// The most that light is concentrated.
const MOST_FOCUS: f32 = 3.0;
/// A spot's blur, in world units: at the least, and for each unit that its light has gone.
const BLUR: f32 = 0.04;
const PENUMBRA: f32 = 0.1;

// Cost.
/// The lamp's picture of the die has this many pixels to the unit.
const SCALE: f32 = 48.0;
/// Light fades out between these distances from the die, and no corner lands past the third.
const REACH: (f32, f32, f32) = (1.2, 1.7, 2.0);
/// Light that falls less steeply than this is spread too thin to see.
const LEAST_FALL: f32 = 0.15;
const FAINTEST: f32 = 0.012;
/// Colours that land fewer pixels apart are painted as one.
const LEAST_FRINGE: f32 = 0.4;

/// The spots of one die.
#[derive(Default)]
pub struct Caustic(Vec<(Blot, Vec3)>);

impl Caustic {
    /// Finds those of `body`, as `context` shows them.
    #[cold]
    pub fn trace(&mut self, body: &Body, context: &FrameContext) {
        self.0.clear();
        let strength = GAIN * context.look.caustics * body.material.clarity();
        if strength == 0.0 {
            return;
        }
        let (position, to_lamp) = (body.die.pose.position, body.light.key.towards);
        let view = View::distant(position, -to_lamp, SCALE, context.view.size);
        let lit = Body::new(body.figure, &FrameContext { view, ..*context });
        let tracer = Tracer::new(&lit, context.look, Detail::CAUSTIC);
        for face in members(lit.front) {
            let normal = lit.normals.get(face);
            let entering = 1.0 - schlick(GLASS_REFLECTANCE, normal.dot(to_lamp));
            let mut floor =
                SpotCatcher { body, context, strength: strength * entering, spots: &mut self.0 };
            let beam = Beam::entering(&tracer, &view, (lit.centre(face), normal));
            beam.trace(&tracer, &lit.polygon(face), &mut floor);
        }
    }

    pub fn bounds(&self) -> Rect {
        self.0.iter().map(|(blot, _)| blot.bounds()).fold(Rect::EMPTY, Rect::union)
    }

    pub fn paint(&self, patch: &mut Patch, rasterizer: &mut Rasterizer) {
        for (blot, colour) in &self.0 {
            if let Some(mask) = blot.cover(patch, rasterizer, Corners::Round) {
                mask.add(patch, &Ink::glow(*colour));
            }
        }
    }
}

/// Catches the cells of one face.
struct SpotCatcher<'a> {
    body: &'a Body<'a>,
    context: &'a FrameContext<'a>,
    strength: f32,
    spots: &'a mut Vec<(Blot, Vec3)>,
}

impl Visitor for SpotCatcher<'_> {
    fn cell(&mut self, cell: &Cell) {
        if cell.transmitted == 0.0 || cell.rays.direction.y > -LEAST_FALL {
            return;
        }
        let (body, centre) = (self.body, cell.polygon.centroid());
        let (position, key) = (body.die.pose.position, body.light.key);
        let (landed, flight) = cell.rays.advanced(Vec3::Y, -position.y);
        let distance = |at: Vec2| landed.origin_at(at).with_y(0.0).length();
        if cell.polygon.iter().any(|&corner| distance(corner) > REACH.2) {
            return;
        }
        // Without the die, each of the lamp's pixels would light 1 / (SCALE² × y) of the floor.
        let lit_area = landed.steps[0].cross(landed.steps[1]).length();
        let focus = (1.0 / (SCALE * SCALE * key.towards.y * lit_area)).min(MOST_FOCUS);
        let (path, flight) = (cell.path.at(centre), flight.at(centre).max(0.0));
        let light = key.colour * body.material.filter(path) * (cell.transmitted * focus);
        // A displayed colour is the root of the light, and this is added to the room's.
        let brightening = (light * LAMP_SHARE + ROOM_SHARE).map(f32::sqrt) - ROOM_SHARE.sqrt();
        let fade = ramp(distance(centre), REACH.1, REACH.0) * body.material.brightness;
        let colour = body.light.table.map(f32::sqrt) * brightening * (self.strength * fade);

        let roughness = body.material.finish.roughness;
        let blur = (BLUR + (PENUMBRA + roughness * roughness) * (flight + path / 2.0)) * body.scale;
        let mut add = |shift: Vec3, colour: Vec3| {
            let corner = |&at: &Vec2| {
                (self.context.view.project(position + landed.origin_at(at) + shift), blur)
            };
            if colour.max_element() > FAINTEST {
                self.spots.push((Blot::new(cell.polygon.iter().map(corner)), colour));
            }
        };
        let direction = cell.rays.direction;
        let fringe = (cell.spread - direction * (cell.spread.y / direction.y)) * flight;
        if fringe.length() * body.scale < LEAST_FRINGE {
            return add(Vec3::ZERO, colour);
        }
        for (side, channel) in [-1.0, 0.0, 1.0].into_iter().zip(Vec3::AXES) {
            add(fringe * side, colour * channel);
        }
    }
}
