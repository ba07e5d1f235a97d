//! Where a decal falls on the screen.

use glam::{Vec2, Vec3};

use crate::raster::Affine;
use crate::render::assets::decals::Decal;
use crate::render::assets::glyphs::{self, Numeral};
use crate::render::layers::shapes::parallelogram;
use crate::render::optics::body::Body;

// In texels.
/// A decal's axes on the screen are measured over this length.
const BASELINE: f32 = 16.0;
/// Filtering spreads the ink by about a pixel and a texel. The outline leaves at most this for it.
const WIDEST_MARGIN: f32 = 4.0;
/// Above the ink and below it.
const EMPTY_ROWS: f32 = 6.0;

/// A decal on the screen.
pub struct Placed {
    pub corners: [Vec2; 4],
    pub uv: [Affine; 2],
}

/// `project` takes a point, given from the die's centre, to the screen.
pub fn place(decal: &Decal, body: &Body, project: impl Fn(Vec3) -> Vec2) -> Placed {
    let middle = body.rotation * decal.centre;
    let centre = project(middle);
    let [u, v] =
        decal.texel.map(|t| (project(middle + body.rotation * t * BASELINE) - centre) / BASELINE);
    place_on_screen(&decal.numeral, centre, [u, v])
}

/// `u` and `v` are one texel across and down.
pub fn place_on_screen(numeral: &Numeral, centre: Vec2, [u, v]: [Vec2; 2]) -> Placed {
    let Numeral { width, height, .. } = *numeral;
    let (whole_u, whole_v) = (u * glyphs::SIDE as f32, v * glyphs::SIDE as f32);
    let uv = Affine::frame(centre - (whole_u + whole_v) / 2.0, whole_u, whole_v);
    let pixel = uv[0].slope.abs().element_sum().max(uv[1].slope.abs().element_sum());
    let margin = (pixel * glyphs::SIDE as f32 + 1.0).min(WIDEST_MARGIN);
    let (half_width, half_height) = (width / 2.0 + margin, height / 2.0 - EMPTY_ROWS + margin);
    Placed { corners: parallelogram(centre, u * half_width, v * half_height), uv }
}
