//! The sky, the table and the tray, a band of the screen at a time.

use std::sync::OnceLock;

use super::workers::Worker;
use crate::raster::{Damage, Grid, Patch, Rasterizer, Rect, Size};
use crate::render::context::{FrameContext, halved};
use crate::render::layers::floor::Floor;
use crate::render::layers::tray::TrayPicture;
use crate::render::layers::{post, skybox};
use crate::render::scene::Scene;
use crate::render::scene::camera::Camera;
use crate::settings::Layer;

/// The workers claim this many rows at a time.
pub const BAND_ROWS: usize = 32;

/// In pixels to a world unit. From here on, the dice fill much of the screen.
const MAGNIFIED: f32 = 110.0;

/// What is kept from frame to frame.
pub struct Backdrop {
    /// How many bands, from the top, have full resolution. The others have half.
    sharp: usize,
    /// Each of these is for full and for half resolution.
    vignettes: [Vec<u8>; 2],
    /// The picture of each band. An empty one has yet to be painted.
    bands: [Vec<Patch>; 2],
}

impl Backdrop {
    pub fn new(size: Size) -> Self {
        let bands = || (0..size.height.div_ceil(BAND_ROWS)).map(|_| Patch::default()).collect();
        Self {
            sharp: 0,
            vignettes: [size, halved(size)].map(|size| post::vignette_across(size.width)),
            bands: [bands(), bands()],
        }
    }

    pub fn invalidate(&mut self) {
        self.bands.iter_mut().flatten().for_each(|band| band.place(Rect::EMPTY));
    }

    /// Chooses each band's resolution, and adds those that change to `damage`. It is halved while
    /// the camera moves, and in a close view of coarse dice until they rest.
    pub fn suit(&mut self, scene: &Scene, context: &FrameContext, damage: &mut Damage) {
        let view = &context.view;
        let is_magnified = view.focal * -view.forward.y / view.eye.y > MAGNIFIED;
        let is_halved = context.camera_moving || (is_magnified && context.is_coarse());
        let parts = match scene.is_at_rest {
            true => Camera::PARTS,
            false if is_halved => 0,
            false => Camera::PARTS.saturating_sub(scene.camera.blurred),
        };
        let sharp = self.bands[0].len() * usize::from(parts) / usize::from(Camera::PARTS);
        let [before, now] = [self.sharp, sharp].map(|bands| (bands * BAND_ROWS) as i32);
        damage.add(Rect { y0: before.min(now), y1: before.max(now), ..view.size.rect() });
        self.sharp = sharp;
    }

    /// The bands at full resolution.
    pub fn sharp_bands(&self) -> &[Patch] {
        &self.bands[0]
    }

    /// What paints a band for this frame, at full resolution and at half, and each cached band with
    /// the index of its painter.
    pub fn bands<'a>(
        &'a mut self,
        full: &FrameContext<'a>,
    ) -> ([BandPainter<'a>; 2], impl Iterator<Item = (usize, &'a mut Patch)> + use<'a>) {
        let Self { sharp, vignettes, bands: [whole, halved] } = self;
        let vignettes = &*vignettes;
        let painters = [(false, *full), (true, full.halved())].map(|(is_halved, context)| {
            let floor = Floor::new(context, &vignettes[usize::from(is_halved)]);
            BandPainter { is_halved, full: *full, context, floor, tray: OnceLock::new() }
        });
        let halved = halved[*sharp..].iter_mut().map(|band| (1, band));
        (painters, whole[..*sharp].iter_mut().map(|band| (0, band)).chain(halved))
    }
}

pub struct BandPainter<'a> {
    is_halved: bool,
    full: FrameContext<'a>,
    /// At the resolution of the bands.
    context: FrameContext<'a>,
    floor: Floor<'a>,
    /// Most frames have all their bands already.
    tray: OnceLock<TrayPicture<'a>>,
}

impl<'a> BandPainter<'a> {
    fn tray(&self) -> &TrayPicture<'a> {
        self.tray
            .get_or_init(|| TrayPicture::new(&self.full, if self.is_halved { 2.0 } else { 1.0 }))
    }

    /// Makes `patch` the picture of `band`. While the camera moves, it lacks the walls' lips.
    pub fn paint(&self, patch: &mut Patch, band: Rect, worker: &mut Worker) {
        patch.place_on(if self.is_halved { Grid::halved(band) } else { Grid::whole(band) });
        for y in patch.rect().y0..patch.rect().y1 {
            self.paint_row(patch.row_mut(y), y, worker);
        }
        worker.rasterizer.draw(patch, |drawing| {
            self.tray().paint(drawing, band);
            if !self.context.camera_moving {
                self.tray().paint_lips(drawing, band);
            }
        });
        worker.timer.lap(Layer::Floor);
    }

    /// Adds what a band lacks to a `strip` of it at full resolution: at half, a moving lip would
    /// crawl. Its pixels depend on where the strip starts, so all tiles must be painted together.
    pub fn sharpen(&self, strip: &mut Patch, rasterizer: &mut Rasterizer) {
        if self.context.camera_moving {
            let rect = strip.rect();
            rasterizer.draw(strip, |drawing| self.tray().paint_lips(drawing, rect));
        }
    }

    fn paint_row(&self, pixels: &mut [u32], y: i32, worker: &mut Worker) {
        let row = self.floor.row(y);
        if row.is_none_or(|row| row.opacity < 1.0) {
            worker.timer.lap(Layer::Floor);
            skybox::paint_row(pixels, y, self.floor.edge, &self.context);
            worker.timer.lap(Layer::Skybox);
        }
        if let Some(row) = row {
            self.floor.paint_row(pixels, &row, &mut worker.floor);
        }
    }
}
