//! The light that a die's outside scatters: its matt share, frost, swirls, machining and scratches.

use glam::{Vec2, Vec3};

use super::hull::Hit;
use super::object::Object;
use crate::render::layers::faces::{metal, resin, softening};
use crate::render::layers::lighting::rim_glow;
use crate::render::layers::scratches;
use crate::render::optics::light::Light;
use crate::render::optics::material::Interior;
use crate::settings::Look;

// Taste.
/// The floor's light on an opaque face that looks straight down, against the floor's own.
const BOUNCED: f32 = 0.5;
/// The rim's glow stands in for light that is traced here, so only this share of it is left.
const RIM: f32 = 0.15;

/// The light that leaves `hit` towards the eye, and the share that comes from within instead: or,
/// for metal, that is mirrored.
pub fn scatter(
    object: &Object,
    hit: &Hit,
    to_eye: Vec3,
    light: &Light,
    look: &Look,
) -> (Vec3, f32) {
    let Object { material, .. } = object;
    let (finish, counts) = (material.finish, object.engraving.shows_result(hit.face));
    let matt = || match hit.is_on_edge && !material.is_glass() {
        true => light.matt(hit.normal),
        false => object.matt[hit.face],
    };
    let own = || object.rotation.transpose() * hit.point;
    let mut scattered = rim_glow(material, look, hit.normal.dot(to_eye)) * RIM;
    let mut clarity = 1.0 - finish.diffuse;
    match material.interior {
        Interior::Glass { .. } if material.is_frosted() => {
            scattered += softening::frost_albedo(material) * matt() * softening::FROST;
            clarity *= 1.0 - softening::FROST;
        }
        Interior::Glass { .. } => {}
        Interior::Opaque => {
            let lit = matt() + light.table * (BOUNCED * (1.0 - hit.normal.y) / 2.0);
            return (scattered + resin::colour_at(material, own(), counts) * lit, 0.0);
        }
        Interior::Metal if hit.is_on_edge => {}
        Interior::Metal => {
            let spoke = hit.point - object.rotation * object.hull.solid.faces[hit.face].centre;
            let fans = metal::Fans::new([object.key, object.fill], hit.normal, to_eye, material);
            scattered += metal::shine(material, look) * fans.at(spoke, counts);
        }
    }
    (scattered + finish.colour * matt() * finish.diffuse, clarity)
}

/// The light that scratches catch at `hit`.
pub fn scratches(object: &Object, hit: &Hit, to_eye: Vec3, look: &Look) -> Vec3 {
    let halfway = to_eye + object.key.towards;
    if hit.is_on_edge || !look.layers.scratches || !scratches::may_show(hit.normal, halfway) {
        return Vec3::ZERO;
    }
    let corners = &object.hull.solid.faces[hit.face].corners;
    let [origin, next] = [0, 1].map(|n| object.vertices[corners[n]]);
    let wear = scratches::Wear::new((hit.face, hit.normal), next - origin, halfway.normalize());
    let place = Vec2::from(wear.axes.map(|axis| axis.dot(hit.point - origin)));
    // That is a displayed colour, but near one half its square grows by as much.
    wear.colour(&object.material, object.key, look) * wear.at(place)
}
