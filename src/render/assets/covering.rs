//! What the table, the tray's floor and its walls are made of.

use glam::{Vec2, Vec3};

use super::room::Room;
use super::textures::{FELT, LEATHER, TIMBER};
use crate::raster::{Affine, Mipmap};
use crate::settings::Lining;

// Taste. Each is a texture's u and v for a unit of x, y and z.
/// Planks 1.2 units wide, at a slant.
const TABLE_SCALE: [Vec3; 2] = [Vec3::new(0.0606, 0.0, -0.0151), Vec3::new(0.0252, 0.0, 0.1011)];
const LINING_SCALE: [Vec3; 2] = [Vec3::new(0.36, 0.0, -0.16), Vec3::new(0.16, 0.0, 0.36)];
const TIMBER_SCALE: [Vec3; 2] = [Vec3::new(0.17, 0.0, 0.0), Vec3::new(0.0, 0.0, 0.55)];

/// A lit surface, whose displayed colour is `base + grain × texel`.
#[derive(Clone, Copy)]
pub struct Covering<'a> {
    pub texture: &'a Mipmap,
    pub base: Vec3,
    pub grain: Vec3,
    /// How well it mirrors, against varnish.
    pub gloss: f32,
    scale: &'static [Vec3; 2],
}

impl<'a> Covering<'a> {
    pub fn table(room: &'a Room) -> Self {
        let (base, grain) = (room.floor_base, room.floor_grain);
        Self { texture: &room.floor, base, grain, gloss: 1.0, scale: &TABLE_SCALE }
    }

    /// The wood of the tray's walls, whose grain runs along x.
    pub fn timber() -> Self {
        let (base, grain) = (Vec3::new(0.28, 0.145, 0.09), Vec3::new(0.24, 0.15, 0.09));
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

    /// The texture coordinates across the screen, given the point of a level surface that is seen
    /// at `anchor`, and how that point moves with x and y.
    pub fn mapping(&self, anchor: Vec2, point: Vec3, steps: [Vec3; 2]) -> [Affine; 2] {
        self.scale
            .map(|axis| Affine::through(anchor, axis.dot(point), steps.map(|s| axis.dot(s)).into()))
    }
}
