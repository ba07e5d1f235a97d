//! The light that reaches a die: key, fill, ambient, and the room as a mirror sees it.

use glam::Vec3;

use super::formulas::{cook_torrance, ramp};
use crate::render::assets::covering::Covering;
use crate::render::assets::room::Room;
use crate::settings::Look;

// Taste.
/// How far from the middle of the table the point light hangs, and how bright it is there against
/// the distant one. From there it falls off with the square of the distance, which is physics.
const LAMP_DISTANCE: f32 = 8.0;
const LAMP_GAIN: f32 = 1.3;
/// A die that flies higher is lit as if at this height, so that it never meets the lamp.
const HIGHEST_LIT: f32 = 2.0;
/// The fill light is cool, and stands opposite the key with this rise.
const FILL_COLOUR: Vec3 = Vec3::new(0.85, 0.95, 1.2);
const FILL_RISE: f32 = 0.45;
/// The weights of the room's light and of the two lamps on a matt surface.
const MATT_ROOM: f32 = 0.6;
const MATT_LAMPS: f32 = 0.5;
/// The light from every direction while the skybox is off.
const PLAIN_SKY: f32 = 0.3;
/// The roughness up to which a surface mirrors the room's sharp map, and from which the blurred
/// one.
pub const POLISHED: f32 = 0.1;
pub const MATT: f32 = 0.5;
/// The y of the directions in which the table starts to show, and fills the view.
const TABLE_STARTS: f32 = -0.03;
const TABLE_FILLS: f32 = -0.2;

/// A light as one die sees it.
#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    pub towards: Vec3,
    pub colour: Vec3,
}

/// The light at one place, in linear units.
#[derive(Clone, Copy)]
pub struct Light<'a> {
    room: &'a Room,
    pub key: Lamp,
    pub fill: Lamp,
    ambient: Vec3,
    /// The table, seen from too far to make out its grain.
    pub table: Vec3,
    /// What stands in for the room while the skybox is off.
    plain_sky: Option<Vec3>,
}

impl<'a> Light<'a> {
    pub fn at(place: Vec3, room: &'a Room, look: &Look) -> Self {
        let mut key =
            Lamp { towards: room.key_direction, colour: room.key_colour * look.key_light };
        if look.point_light {
            let offset = room.key_direction * LAMP_DISTANCE
                - Vec3::new(place.x, place.y.min(HIGHEST_LIT), place.z);
            key.towards = offset.normalize();
            key.colour *= LAMP_GAIN * LAMP_DISTANCE * LAMP_DISTANCE / offset.length_squared();
        }
        let opposite =
            Vec3::new(-room.key_direction.x, FILL_RISE, -room.key_direction.z).normalize();
        let fill = Lamp { towards: opposite, colour: FILL_COLOUR * look.fill_light };
        // Light is the square of a displayed colour.
        let floor = Covering::under_dice(room, look.lining).mean_colour();
        let plain_sky = (!look.layers.skybox).then(|| Vec3::splat(PLAIN_SKY));
        Self { room, key, fill, ambient: look.ambient.into(), table: floor * floor, plain_sky }
    }

    /// The brightness of a white matt surface.
    pub fn matt(&self, normal: Vec3) -> Vec3 {
        let direct = |lamp: Lamp| lamp.colour * normal.dot(lamp.towards).max(0.0);
        self.room.diffuse(normal) * self.ambient * MATT_ROOM
            + (direct(self.key) + direct(self.fill)) * MATT_LAMPS
    }

    /// The highlights of the key and the fill light.
    pub fn highlight(&self, normal: Vec3, to_eye: Vec3, roughness: f32, reflectance: f32) -> Vec3 {
        let from = |lamp: Lamp| {
            lamp.colour * cook_torrance(normal, to_eye, lamp.towards, roughness, reflectance)
        };
        from(self.key) + from(self.fill)
    }

    /// The room in a direction, as a surface of this roughness mirrors it.
    pub fn room(&self, towards: Vec3, roughness: f32) -> Vec3 {
        let blur = ramp(roughness, POLISHED, MATT);
        let radiance = match self.plain_sky {
            Some(plain) => plain,
            None if blur == 0.0 || blur == 1.0 => self.room.radiance(towards, blur == 1.0),
            None => {
                self.room.radiance(towards, false).lerp(self.room.radiance(towards, true), blur)
            }
        };
        radiance * self.ambient
    }

    /// As [`Light::room`], with the table below the horizon.
    pub fn surroundings(&self, towards: Vec3, roughness: f32) -> Vec3 {
        match table_share(towards) {
            1.0 => self.table,
            share => self.room(towards, roughness).lerp(self.table, share),
        }
    }
}

/// How much of the view in a direction is table. It fades into the room towards the horizon.
pub fn table_share(towards: Vec3) -> f32 {
    ramp(towards.y, TABLE_STARTS, TABLE_FILLS)
}
