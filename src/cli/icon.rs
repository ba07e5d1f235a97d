//! One die as a launcher's icon: a square with round corners, cut from the renderer's own picture.

use std::path::Path;

use glam::Vec2;
use image::ExtendedColorType;

use super::failure::Failure;
use super::png;
use super::startup::{self, AppOptions, Startup};
use crate::app::Config;
use crate::raster::{Size, Surface};
use crate::render::{Emphasis, Overlay, Renderer, Scene};
use crate::runtime::App;

/// Large, so that the die covers more pixels than any icon has.
const CANVAS: Size = Size::new(1504, 1120);
/// The icon's side, as a multiple of the die's.
const FRAMING: f32 = 1.15;
/// The radius of a corner, as a share of the side.
const ROUNDING: f32 = 0.2;
/// Samples along each side of a pixel.
const SAMPLES: usize = 6;

pub fn write(
    startup: &Startup,
    options: &AppOptions,
    side: usize,
    out: &Path,
) -> Result<(), Failure> {
    let store = startup.adjust(startup::lent_store(&options.data))?;
    let mut app = App::new(Config { size: CANVAS, ..startup.config.clone() }, store);
    let mut scene = Scene { fence: None, is_at_rest: true, ..app.view().0.clone() };
    scene.dice.truncate(1);
    let die =
        scene.dice.first_mut().ok_or_else(|| Failure::other("the roll has no die to draw"))?;
    die.emphasis = Emphasis::Counted;
    let bounds = scene.camera.view(scene.tray, CANVAS).bounds(die.kind, die.pose);
    let mut renderer = Renderer::new(CANVAS, startup.setup.rooms.clone(), startup.setup.workers);
    renderer.draw_finished(&scene, &mut Overlay::new(CANVAS));

    let centre = Vec2::new((bounds.x0 + bounds.x1) as f32, (bounds.y0 + bounds.y1) as f32) / 2.0;
    let span = bounds.width().max(bounds.height()) as f32 * FRAMING;
    let pixel = |index| shrink(renderer.frame(), centre, span, side, (index % side, index / side));
    let bytes: Vec<u8> = (0..side * side).flat_map(pixel).collect();
    png::write(out, &bytes, Size::new(side, side), ExtendedColorType::Rgba8)
}

/// Red, green, blue and alpha of one pixel of an icon that shows `span` pixels around `centre`.
fn shrink(
    picture: &Surface,
    centre: Vec2,
    span: f32,
    side: usize,
    (x, y): (usize, usize),
) -> [u8; 4] {
    let (mut sum, size) = ([0; 4], picture.size());
    for sample in 0..SAMPLES * SAMPLES {
        let fine = Vec2::new(
            (x * SAMPLES + sample % SAMPLES) as f32,
            (y * SAMPLES + sample / SAMPLES) as f32,
        );
        let offset = (fine + 0.5) / (side * SAMPLES) as f32 - 0.5;
        let place = centre + offset * span;
        let row = picture.row((place.y as usize).min(size.height - 1));
        let [blue, green, red, _] = row[(place.x as usize).min(size.width - 1)].to_le_bytes();
        let is_inside = (offset.abs() - (0.5 - ROUNDING)).max(Vec2::ZERO).length() <= ROUNDING;
        for (total, value) in sum.iter_mut().zip([red, green, blue, 255 * u8::from(is_inside)]) {
            *total += usize::from(value);
        }
    }
    sum.map(|total| (total / (SAMPLES * SAMPLES)) as u8)
}
