//! The floor and the tray's walls, as a ray from a die meets them.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::hull::Ray;
use super::lightmap::{LightMap, NEUTRAL};
use crate::dice::Tray;
use crate::raster::{lerp_pixels, unpack};
use crate::render::assets::covering::Covering;
use crate::render::context::FrameContext;
use crate::render::layers::floor::{OUTSIDE, SWITCHED_OFF};
use crate::render::layers::shadows::fall;
use crate::render::layers::tray::{THICKNESS, inner_covering, inner_light};
use crate::render::optics::light::Light;
use crate::render::scene::walls::Wall;

/// A ray that falls less steeply than this passes over the table's edge.
const LEAST_FALL: f32 = 0.1;

pub struct Table<'a> {
    map: &'a LightMap,
    /// The (x, z) of the tray's near right corner.
    corner: Vec2,
    floor: Covering<'a>,
    sides: Covering<'a>,
    /// As [`inner_light`], in the order of [`Wall::of`].
    lit: [[Vec3; 2]; 4],
    /// The light from the table beyond the tray.
    beyond: Vec3,
    to_lamp: Vec3,
}

impl<'a> Table<'a> {
    pub fn new(context: &FrameContext<'a>, light: &Light, map: &'a LightMap) -> Self {
        let shown = |mut covering: Covering<'a>| {
            if !context.look.layers.floor {
                (covering.base, covering.grain) = (SWITCHED_OFF, Vec3::ZERO);
            }
            covering
        };
        let beyond = shown(Covering::table(context.room)).mean_colour() * OUTSIDE;
        Self {
            map,
            corner: Vec2::new(context.tray.half_width, context.tray.half_depth),
            floor: shown(context.floor()),
            sides: inner_covering(context),
            lit: Wall::of(context.tray).map(|wall| inner_light(&wall, light)),
            beyond: beyond * beyond,
            to_lamp: light.key.towards,
        }
    }

    /// The light along a ray that starts in the tray, unless it goes on to the room. `width` is the
    /// ray's, in world units.
    pub fn seen(&self, ray: &Ray, width: f32) -> Option<Vec3> {
        let square = |colour: Vec3| colour * colour;
        if ray.direction.y < 0.0 {
            let place = ray.at(-ray.origin.y / ray.direction.y).xz();
            if self.holds(place) {
                let factor = unpack(self.map.at(place)) * (255.0 / 128.0);
                return Some(square(self.floor.colour_at(place, width) * factor));
            }
        }
        let (wall, point) = self.wall_ahead(ray);
        if point.y < Tray::WALL_HEIGHT {
            let ([foot, top], along) = (self.lit[wall], point.xz()[1 - wall % 2]);
            let colour = self.sides.colour_at(Vec2::new(along, point.y), width);
            return Some(square(colour * foot.lerp(top, point.y / Tray::WALL_HEIGHT)));
        }
        (ray.direction.y < -LEAST_FALL).then_some(self.beyond)
    }

    /// What the dice do to the light of the floor or the wall that the eye sees along a falling
    /// `ray`, as [`LightMap::at`] gives it, and the place if that is on the floor.
    pub fn shade(&self, ray: &Ray) -> (u32, Option<Vec2>) {
        let per_height = ray.direction.xz() / ray.direction.y;
        let on_floor = ray.origin.xz() - per_height * ray.origin.y;
        let on_top = on_floor + per_height * Tray::WALL_HEIGHT;
        if !self.holds(on_top) {
            let past = on_top.abs() - self.corner;
            let axis = usize::from(past.y > past.x);
            let wall = axis + 2 * usize::from(on_top[axis] < 0.0);
            let point = Vec3::new(on_top.x, Tray::WALL_HEIGHT, on_top.y);
            (if past[axis] < THICKNESS { self.shade_wall(wall, point) } else { NEUTRAL }, None)
        } else if self.holds(on_floor) {
            (self.map.at(on_floor), Some(on_floor))
        } else {
            let (wall, point) = self.wall_ahead(ray);
            (self.shade_wall(wall, point), None)
        }
    }

    /// A wall that faces the lamp catches the shadow that would have fallen beyond it. Any other
    /// has only the shade at its foot.
    fn shade_wall(&self, wall: usize, point: Vec3) -> u32 {
        if (self.to_lamp.xz()[wall % 2] < 0.0) == (wall < 2) {
            return self.map.at(fall(point, self.to_lamp).xz());
        }
        let height = (point.y * (256.0 / Tray::WALL_HEIGHT)) as u32;
        lerp_pixels(self.map.at(point.xz()), NEUTRAL, height.min(256))
    }

    fn holds(&self, place: Vec2) -> bool {
        place.x.abs() < self.corner.x && place.y.abs() < self.corner.y
    }

    /// The wall by which a ray would leave the tray if walls were endless, and the point.
    fn wall_ahead(&self, ray: &Ray) -> (usize, Vec3) {
        let heading = ray.direction.xz();
        let distances = (self.corner.copysign(heading) - ray.origin.xz()) / heading;
        let axis = usize::from(distances.y < distances.x);
        (axis + 2 * usize::from(heading[axis] < 0.0), ray.at(distances[axis]))
    }
}
