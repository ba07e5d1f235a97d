//! The light on the outside of each face: the mirrored room, highlights, rim glow and scattering.

use glam::Vec3;

use super::post::ToneMap;

use crate::raster::Affine;
use crate::render::bits::members;
use crate::render::context::FrameContext;
use crate::render::optics::body::{Body, MOST_POINTS};
use crate::render::optics::formulas::{luminance, schlick, transmit};
use crate::render::optics::material::{Interior, Material};
use crate::settings::Look;

// Taste: light inside the die.
/// The shares of the ambient light and of the table's that bounce about inside.
const TRAPPED_AMBIENT: f32 = 0.032;
const TRAPPED_TABLE: f32 = 0.2;
/// How far that has gone through the dye.
const TRAPPED_PATH: f32 = 2.0;
/// The share of light that comes back out of resin.
const SUBSURFACE: f32 = 0.3;
/// The mean light on a die's matt faces, against that on the top one.
const MEAN_DIFFUSE: f32 = 0.7;

// Taste: the table, seen through the die. These stand in for its shadow and caustic.
/// The share of its light that the table keeps near glass.
const KEPT: f32 = 0.95;
/// The shadow and the focus each fall off with the fourth power of the distance from the lamp's
/// axis.
const SHADOW_DEPTH: f32 = 1.1;
const SHADOW_FALLOFF: f32 = 6.0;
const DEEPEST_SHADOW: f32 = 0.9;
const FOCUS_GAIN: f32 = 1.0;
const FOCUS_FALLOFF: f32 = 90.0;
/// How much brighter the varnish is towards the lamp.
const VARNISH: f32 = 0.9;

// Taste: the outside of a face.
/// Faces are very slightly domed: the normal leans this far at their rims.
const DOME: f32 = 0.045;
/// The dome's two sides become alike as the lamp's mirror image comes this near to the normal.
const SHORTEST_LEAN: f32 = 0.05;
/// How far either side of the centre the sheen runs, in world units.
const SHEEN_REACH: f32 = 0.35;
/// How hard the polish is held back from white, so that a numeral on it can still be read.
const RESTRAINT: f32 = 3.0;
const COUNTED_RESTRAINT: f32 = 6.0;
/// Metal's polish is its colour times this.
const METAL_POLISH: f32 = 2.0;
/// The share of its highlights that a wholly matt face loses.
const DIFFUSE_DULLS: f32 = 0.5;
/// How much the face that counts is darkened behind its numeral, on metal and on pale glass.
const METAL_SHADE: f32 = 0.75;
const PALE_SHADE: f32 = 0.5;
/// A d4 is read on its sides. They are darkened by the first, and by the second times the above.
const SIDE_SHADE: f32 = 0.1;
const SIDE_GLARE: f32 = 0.4;
/// The glow of a face that is seen edge-on.
const RIM_GLOW: f32 = 0.25;

/// That of a surface whose cosine with the eye is `facing`.
pub fn rim_glow(material: &Material, look: &Look, facing: f32) -> Vec3 {
    material.dye * material.dye * (RIM_GLOW * look.rim * (1.0 - facing).powi(3))
}

/// The light that leaves one face without entering the die.
#[derive(Clone, Copy, Default)]
pub struct FaceLighting {
    /// Everywhere on it.
    pub light: Vec3,
    /// More, towards one side.
    pub sheen: Vec3,
    pub towards_sheen: Affine,
    /// The share that comes from inside instead.
    pub clarity: f32,
}

/// A die's faces, lit.
pub struct DieLighting<'a, 'b> {
    pub body: &'b Body<'a>,
    pub context: &'b FrameContext<'a>,
    pub tone_map: ToneMap,
    /// The die's mean light.
    pub mean: Vec3,
    /// The light that has bounced about inside, before it is dyed.
    pub trapped: Vec3,
    pub faces: [FaceLighting; MOST_POINTS],
}

impl<'a, 'b> DieLighting<'a, 'b> {
    pub fn new(body: &'b Body<'a>, context: &'b FrameContext<'a>) -> Self {
        let (light, finish) = (&body.light, body.material.finish);
        let ambient = light.matt(Vec3::Y);
        let trapped = ambient * TRAPPED_AMBIENT + light.table * TRAPPED_TABLE;
        let inside = match body.material.interior {
            Interior::Glass { absorption } => trapped * transmit(absorption * TRAPPED_PATH),
            Interior::Metal => trapped * finish.colour,
            Interior::Opaque => finish.colour * ambient * SUBSURFACE,
        };
        let mean = inside.lerp(finish.colour * ambient * MEAN_DIFFUSE, finish.diffuse);
        let tone_map = ToneMap::new(context, body.die.pose.position, body.material.brightness);
        let mut faces = [FaceLighting::default(); MOST_POINTS];
        members(body.front).for_each(|face| faces[face] = FaceLighting::new(body, context, face));
        Self { body, context, tone_map, mean, trapped, faces }
    }

    /// How brightly the table is lit at a point, given from the die's centre, as seen along
    /// `direction`: dark in the die's shadow, and bright where the glass focuses the lamp.
    pub fn table_light(&self, point: Vec3, direction: Vec3) -> f32 {
        let (to_lamp, look) = (self.body.light.key.towards, self.context.look);
        let off_axis = point.reject_from_normalized(to_lamp).length_squared();
        let shadow =
            look.shadow_strength * SHADOW_DEPTH / (1.0 + SHADOW_FALLOFF * off_axis * off_axis);
        let focus = look.caustics * FOCUS_GAIN / (1.0 + FOCUS_FALLOFF * off_axis * off_axis);
        let sheen = VARNISH * (direction.x * to_lamp.x + direction.z * to_lamp.z);
        KEPT * (1.0 + sheen) * (1.0 - shadow.min(DEEPEST_SHADOW)) + focus
    }
}

impl FaceLighting {
    fn new(body: &Body, context: &FrameContext, face: usize) -> Self {
        let (look, light, material) = (context.look, &body.light, &body.material);
        let (finish, normal, centre) = (material.finish, body.normals.get(face), body.centre(face));
        let to_eye = (body.eye - centre).normalize();
        let facing = normal.dot(to_eye);
        let fresnel = schlick(finish.reflectance, facing);
        let metal = material.interior == Interior::Metal;

        // The polish is sampled at two points, on the line that leads towards the key light.
        let lean = light.key.towards.reject_from_normalized(normal)
            + to_eye.reject_from_normalized(normal);
        let lean = lean / (lean.length() + SHORTEST_LEAN);
        let restraint = if body.counted == Some(face) { COUNTED_RESTRAINT } else { RESTRAINT };
        let [away, near] = [-DOME, DOME].map(|tilt| {
            // Back to unit length, to within the square of the tilt.
            let normal = (normal + lean * tilt) * (1.0 - DOME * DOME / 2.0);
            let mirrored = light.surroundings((-to_eye).reflect(normal), finish.roughness);
            let lamps = light.highlight(normal, to_eye, finish.roughness, finish.reflectance);
            let tint = if metal { finish.colour * METAL_POLISH } else { Vec3::ONE };
            let polish = mirrored * tint * (fresnel * look.clearcoat)
                + lamps * tint * (look.specular * (1.0 - DIFFUSE_DULLS * finish.diffuse));

            polish / (1.0 + restraint * luminance(polish))
        });
        let (dimmer, brighter, side) = if luminance(near) > luminance(away) {
            (away, near, SHEEN_REACH)
        } else {
            (near, away, -SHEEN_REACH)
        };
        let at =
            |offset: f32| context.view.project(body.die.pose.position + centre + lean * offset);

        let glare = if metal { METAL_SHADE } else { PALE_SHADE * material.paleness };
        let shade = match body.counted {
            Some(counted) if counted == face => glare,

            Some(_) if body.die.kind.shape().is_read_underneath() => {
                SIDE_SHADE + SIDE_GLARE * glare
            }
            _ => 0.0,
        };
        let rim = rim_glow(material, look, facing);
        let scattered = finish.colour * light.matt(normal);
        let inside = match material.interior {
            Interior::Opaque => scattered * SUBSURFACE,
            _ => Vec3::ZERO,
        };
        Self {
            light: dimmer + rim + inside.lerp(scattered, finish.diffuse),
            sheen: (brighter - dimmer).max(Vec3::ZERO),
            towards_sheen: Affine::ramp(at(-side), at(side)),
            clarity: (1.0 - finish.diffuse) * (1.0 - fresnel) * (1.0 - shade),
        }
    }
}
