//! What the table, the tray's floor and its walls are made of.

use glam::{Vec2, Vec3};

use super::room::Room;
use super::textures::{FELT, LEATHER, TIMBER};
use crate::raster::{Affine, Mipmap};
use crate::settings::Lining;

// Taste. Each is a texture's u and v for a unit of x, y and z.
const LINING_SCALE: [Vec3; 2] = [Vec3::new(0.6, 0.0, -0.27), Vec3::new(0.27, 0.0, 0.6)];
const TIMBER_SCALE: [Vec3; 2] = [Vec3::new(0.14, 0.0, 0.0), Vec3::new(0.0, 0.0, 1.7)];

/// A lit surface, whose displayed colour is `base + grain × texel`.
#[derive(Clone, Copy)]
pub struct Covering<'a> {
    pub texture: &'a Mipmap,
    pub base: Vec3,
    pub grain: Vec3,
    /// How well it mirrors, against varnish.
    pub gloss: f32,
    scale: &'a [Vec3; 2],
}

impl<'a> Covering<'a> {
    pub fn table(room: &'a Room) -> Self {
        let (base, grain) = (room.floor_base, room.floor_grain);
        Self { texture: &room.floor, base, grain, gloss: 1.0, scale: &room.floor_scale }
    }

    /// The wood of the tray's walls, whose grain runs along x.
    pub fn timber() -> Self {
        let (base, grain) = (Vec3::new(0.41, 0.27, 0.18), Vec3::new(0.34, 0.3, 0.24));
        Self { texture: &TIMBER, base, grain, gloss: 1.0, scale: &TIMBER_SCALE }
    }

    /// `None` for a bare frame.
    pub fn lining(lining: Lining) -> Option<Self> {
        let (texture, base, grain, gloss): (&Mipmap, _, _, _) = match lining {
            Lining::Wood => return None,
            Lining::Felt => (&FELT, [0.17, 0.33, 0.26], [0.11, 0.16, 0.13], 0.0),
            Lining::Leather => (&LEATHER, [0.37, 0.2, 0.12], [0.3, 0.22, 0.16], 0.35),
        };
        Some(Self { texture, base: base.into(), grain: grain.into(), gloss, scale: &LINING_SCALE })
    }

    /// What the dice land on.
    pub fn under_dice(room: &'a Room, lining: Lining) -> Self {
        Self::lining(lining).unwrap_or_else(|| Self::table(room))
    }

    /// As displayed.
    pub fn mean_colour(&self) -> Vec3 {
        self.base + self.grain * self.texture.mean()
    }

    /// As displayed at a place (x, z), to a ray of this `width`.
    pub fn colour_at(&self, place: Vec2, width: f32) -> Vec3 {
        let uv = Vec2::from(self.scale.map(|axis| axis.x * place.x + axis.z * place.y));
        let plane = self.texture.level_for(width * self.scale[1].z * self.texture.height());
        self.base + self.grain * plane.at(uv)
    }

    /// The texture coordinates across the screen, given the point of a level surface that is seen
    /// at `anchor`, and how that point moves with x and y.
    pub fn mapping(&self, anchor: Vec2, point: Vec3, steps: [Vec3; 2]) -> [Affine; 2] {
        self.scale
            .map(|axis| Affine::through(anchor, axis.dot(point), steps.map(|s| axis.dot(s)).into()))
    }
}
