//! The light along a ray. At each face the ray splits, and both parts are followed for as long as
//! they matter. Polished glass thus needs no chance, and has no noise.

use glam::Vec3;

use super::hull::{Hit, Ray};
use super::lightmap::LightMap;
use super::object::Object;
use super::table::Table;
use super::walk::Walk;
use super::{cost, surface};
use crate::render::bits::members;
use crate::render::context::FrameContext;
use crate::render::optics::formulas::{luminance, schlick};
use crate::render::optics::light::Light;
use crate::render::optics::material::Interior;

// Taste.
/// Polishing leaves a face a little domed: its normal leans this much for each unit from its axis.
const DOME: f32 = 0.02;
/// A face that shows the result holds back the light that it mirrors, the light from within and
/// the light of metal by these, so that its numeral can be read.
const GLOSS_RESTRAINT: f32 = 3.0;
const INNER_RESTRAINT: f32 = 0.6;
const METAL_RESTRAINT: f32 = 3.0;
/// The light from within glass is played up by this much, for a small screen, and the lamps in it
/// by this much more.
const GAIN: f32 = 1.1;
const SPARKLE: f32 = 1.5;
/// How well a face mirrors its surroundings. At full strength a glancing one is lost in the table.
const POLISH: f32 = 0.72;
/// The back of a numeral, against its front: its light, and that where it is the one that counts.
const BACK_LIGHT: f32 = 0.35;
const COUNTED_BACK_LIGHT: f32 = 1.8;
/// The light of a ray that is given up inside, against the table's, and how much further it goes.
const TRAPPED: f32 = 0.5;
const TRAPPED_PATH: f32 = 1.8;
/// The share of the room's light that is not the lamps'.
const ROOM: f32 = 0.7;
/// Metal mirrors its colour times this.
const METAL_MIRROR: f32 = 0.9;
/// The roughness that a round edge adds. Past a second one a ray is mere chance, and is given up.
const EDGE_SPREAD: f32 = 0.33;
/// How wide a ray has grown by the floor, for each unit that its normal may stray.
const STRAY_WIDTH: f32 = 0.6;

// Cost.
/// A ray with a smaller part in its pixel is not followed further in glass, does not look at
/// numerals, and does not look for other dice.
const FAINTEST: f32 = 0.012;
const FAINTEST_FOR_NUMERALS: f32 = 0.08;
const FAINTEST_FOR_DICE: f32 = 0.03;
const MOST_BOUNCES: u32 = 8;
/// A reflection counts as this much loss of light, so that a faint ray is given fewer.
const BOUNCE_TOLL: f32 = 0.75;
/// A ray passes through no more dice than this.
const MOST_DICE: u32 = 3;

/// All that rays can meet.
pub struct World<'a> {
    pub context: FrameContext<'a>,
    pub objects: &'a [Object],
    pub(super) table: Table<'a>,
    light: Light<'a>,
}

impl<'a> World<'a> {
    pub fn new(context: FrameContext<'a>, objects: &'a [Object], map: &'a LightMap) -> Self {
        let light = Light::at(Vec3::ZERO, context.room, context.look);
        Self { context, objects, table: Table::new(&context, &light, map), light }
    }
}

/// How much a ray matters.
#[derive(Clone, Copy)]
pub(super) struct Weight {
    /// Its part in its pixel.
    pub part: f32,
    /// How many dice lie behind it.
    pub dice: u32,
    /// How far round edges have fanned it out, as a roughness.
    pub spread: f32,
}

impl Weight {
    /// Past a round edge, a pixel's rays fan out further than its samples could follow. So what
    /// they see is blurred, which leaves an even line of light where they would leave specks.
    fn past(self, hit: &Hit) -> Self {
        Self { spread: self.spread + if hit.is_on_edge { EDGE_SPREAD } else { 0.0 }, ..self }
    }

    fn times(self, share: f32) -> Self {
        Self { part: self.part * share, ..self }
    }
}

/// Traces one sample.
pub(super) struct Tracer<'a> {
    pub world: &'a World<'a>,
    pub ior: f32,
    /// Which way a rough surface leans for this sample: each axis from -1 to 1.
    pub lean: Vec3,
    pub work: &'a mut u32,
}

impl Tracer<'_> {
    /// The first of `candidates`, which are bits, that a ray meets.
    pub fn nearest(&mut self, ray: &Ray, candidates: u32) -> Option<(usize, Hit)> {
        let mut nearest: Option<(usize, Hit)> = None;
        for index in members(candidates) {
            if let Some(hit) = self.world.objects[index].hit_by(ray, self.work)
                && nearest.is_none_or(|(_, other)| hit.distance < other.distance)
            {
                nearest = Some((index, hit));
            }
        }
        nearest
    }

    /// The light that leaves a die against `direction`, and the share of it that is numeral.
    pub fn shade(
        &mut self,
        object: &Object,
        hit: &Hit,
        direction: Vec3,
        weight: Weight,
    ) -> (Vec3, f32) {
        *self.work += cost::SURFACE;
        let (World { context, light, .. }, material) = (self.world, &object.material);
        let mark = object.engraving.mark(hit, self.work);
        let paint = mark.as_ref().map_or(0.0, |mark| mark.coverage);
        let mut normal = hit.normal + hit.point.reject_from_normalized(hit.normal) * DOME;
        normal = (normal + self.lean * object.stray).normalize();
        if normal.dot(direction) >= 0.0 {
            normal = hit.normal;
        }

        let weight = Weight { dice: weight.dice + 1, ..weight.times(1.0 - paint) };
        let (scattered, clarity) = surface::scatter(object, hit, -direction, light, context.look);
        let fresnel = schlick(material.finish.reflectance, -direction.dot(normal));
        let mirrored =
            Ray { origin: object.position + hit.point, direction: direction.reflect(normal) };
        let polish = [POLISH * context.look.clearcoat, context.look.specular];
        let counts = object.engraving.shows_result(hit.face) && !hit.is_on_edge;
        let restrained = |light: Vec3, restraint: f32| match counts {
            true => light / (1.0 + restraint * luminance(light)),
            false => light,
        };
        let mut light = scattered + surface::scratches(object, hit, -direction, context.look);
        if material.interior == Interior::Metal {
            let tint = (material.finish.colour * METAL_MIRROR).lerp(Vec3::ONE, fresnel) * clarity;
            light += self.beyond(object, &mirrored, weight, polish) * tint;
            light = restrained(light, METAL_RESTRAINT);
        } else {
            let gloss = self.beyond(object, &mirrored, weight.times(fresnel), polish) * fresnel;
            light += restrained(gloss, GLOSS_RESTRAINT);
        }
        if material.is_glass() {
            let share = clarity * (1.0 - fresnel);
            let walk = Walk::new((hit.point, normal), direction, self.ior);
            let inner = self.within(object, walk, weight.times(share).past(hit)) * (share * GAIN);
            light += restrained(inner, INNER_RESTRAINT);
        }
        (mark.map_or(light, |mark| mark.over(light)), paint)
    }

    /// The light that reaches the start of a `walk` from within the glass.
    fn within(&mut self, object: &Object, mut walk: Walk, mut weight: Weight) -> Vec3 {
        let (material, look) = (&object.material, self.world.context.look);
        let (mut light, mut toll) = (Vec3::ZERO, 1.0);
        while weight.part * walk.share * toll > FAINTEST && walk.bounces < MOST_BOUNCES {
            let Some(hit) = walk.advance(&object.hull, self.work) else { break };
            let path = walk.path;
            weight = weight.past(&hit);
            if weight.spread > 1.5 * EDGE_SPREAD {
                break;
            }
            if weight.part * walk.share > FAINTEST_FOR_NUMERALS
                && let Some(mark) = object.engraving.back(&hit, self.work)
            {
                let is_result = mark.counts && hit.normal.y < 0.0;
                let (opacity, level) = match is_result {
                    true => (1.0, COUNTED_BACK_LIGHT),
                    false => (look.far_numerals, BACK_LIGHT),
                };
                light += mark.light
                    * material.filter(path)
                    * (level * walk.share * mark.coverage * opacity);
                walk.share *= 1.0 - mark.coverage * opacity;
            }
            if let Some((direction, share)) = walk.bounce(&hit) {
                let ray = Ray { origin: object.position + hit.point, direction };
                light += self.beyond(object, &ray, weight.times(share), [1.0, SPARKLE])
                    * material.filter(path)
                    * share;
            }
            toll *= BOUNCE_TOLL;
        }
        // What is still inside gets out somewhere, and most likely to the table.
        let trapped = material.filter(walk.path + TRAPPED_PATH) * walk.share;
        light + self.world.light.table * trapped * TRAPPED
    }

    /// The light along a ray that leaves `object`, with the strengths of its surroundings and of
    /// the lamps.
    fn beyond(
        &mut self,
        object: &Object,
        ray: &Ray,
        weight: Weight,
        [room, lamps]: [f32; 2],
    ) -> Vec3 {
        let world = self.world;
        if weight.part > FAINTEST_FOR_DICE
            && weight.dice < MOST_DICE
            && let Some((index, hit)) = self.nearest(ray, object.neighbours)
            && ray.at(hit.distance).y > 0.0
        {
            let other = &world.objects[index];
            return self.shade(other, &hit, ray.direction, weight).0
                * (other.material.brightness * room);
        }
        *self.work += cost::LOOKUP;
        let stray = object.stray + weight.spread;
        if let Some(light) = world.table.seen(ray, 1.0 / object.scale + STRAY_WIDTH * stray) {
            return light * room;
        }
        let roughness = (object.material.finish.roughness + stray).min(1.0);
        world.light.room(ray.direction, roughness) * (ROOM * room)
            + object.lamps.radiance(ray.direction, roughness) * lamps
    }
}
