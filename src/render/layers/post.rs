//! Bloom boost, depth fog and a vignette.
//!
//! Each is applied to a row's or a facet's colours before they are painted, so the layer needs no
//! pass over the screen.

use glam::Vec3;

use crate::render::context::FrameContext;
use crate::render::optics::formulas::{luminance, saturate};
use crate::settings::Look;

// Taste.
/// How much darker than the middle the sides are, and the top and bottom.
const VIGNETTE_ACROSS: f32 = 0.16;
const VIGNETTE_DOWN: f32 = 0.1;
/// Fog has the colour of the floor's texel at this level, taken some way towards a grey.
const FOG_TEXEL: f32 = 0.35;
const FOG_GREY: f32 = 0.2;
const FOG_GREYNESS: f32 = 0.5;
/// It starts this share of the way from the tray's middle to its front,
const FOG_START: f32 = 0.6;
/// and at full strength is this dense over half the tray's width.
const FOG_DENSITY: f32 = 0.15;
/// How much bright light spills into the other channels.
const SPILL: f32 = 0.05;

/// The light that reaches each column and a spare two blocks: with the vignette, then without.
pub fn vignette_across(width: usize) -> Vec<u8> {
    let shaded = (0..width + 16).map(|x| (255.0 * falloff(VIGNETTE_ACROSS, x as f32, width)) as u8);
    shaded.chain(std::iter::repeat_n(255, width + 16)).collect()
}

/// The light that reaches a row.
pub fn vignette_down(look: &Look, y: i32, height: usize) -> f32 {
    if look.layers.post { falloff(VIGNETTE_DOWN, y as f32, height) } else { 1.0 }
}

/// The light that reaches things that lie all round the picture.
pub fn vignette_at_edge(look: &Look) -> f32 {
    if look.layers.post { 1.0 - VIGNETTE_DOWN } else { 1.0 }
}

fn falloff(depth: f32, position: f32, extent: usize) -> f32 {
    1.0 - depth * (2.0 * position / extent as f32 - 1.0).powi(2).min(1.0)
}

/// Haze that starts in front of the tray's middle and thickens with depth.
pub struct Fog {
    /// Displayed.
    colour: Vec3,
    start: f32,
    density: f32,
}

impl Fog {
    pub fn new(context: &FrameContext) -> Self {
        let FrameContext { view, tray, look, room, .. } = context;
        let amount = if look.layers.post { look.fog } else { 0.0 };
        let colour = (room.floor_base + room.floor_grain * FOG_TEXEL)
            .lerp(Vec3::splat(FOG_GREY), FOG_GREYNESS);
        let start = view.depth(Vec3::ZERO) - FOG_START * tray.half_depth;
        Self { colour, start, density: amount * FOG_DENSITY / tray.half_width }
    }

    /// A displayed colour at `depth` becomes the first of these plus the second times itself.
    pub fn at(&self, depth: f32) -> (Vec3, f32) {
        let contrast = 1.0 / (1.0 + self.density * (depth - self.start).max(0.0));
        (self.colour * (1.0 - contrast), contrast)
    }
}

/// Turns the linear light from one die into displayed colours, which are its square root. It runs
/// even while this layer is off, but then without fog or boost.
pub struct ToneMap {
    haze: Vec3,
    /// What fog, and the dimming of a dropped die, leave of a displayed colour.
    pub contrast: f32,
    boost: f32,
}

impl ToneMap {
    /// `brightness` scales the light. Dice get half the fog, to keep their colours.
    pub fn new(context: &FrameContext, position: Vec3, brightness: f32) -> Self {
        let (haze, contrast) = Fog::new(context).at(context.view.depth(position));
        let boost = if context.look.layers.post { context.look.bloom } else { 0.0 };
        Self { haze: haze / 2.0, contrast: (1.0 + contrast) / 2.0 * brightness.sqrt(), boost }
    }

    /// Bright light is boosted, and spills into the other channels as it does on film.
    pub fn show(&self, light: Vec3) -> Vec3 {
        let level = luminance(light);
        let boosted = light * (1.0 + self.boost * level) + SPILL * level * level;
        self.haze + boosted.map(|value| saturate(value).sqrt()) * self.contrast
    }
}
