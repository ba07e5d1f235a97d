//! Puts the cached pictures together, and sends them to the screen.
//!
//! It works on one *strip* at a time: a run of tiles, eight rows high. A strip gets its backdrop,
//! grounds, sprites and overlay while it lies in the first-level cache, and is then written out. So
//! each source is read once, and the frame as a whole is never stored.

use std::sync::Mutex;

use super::backdrop::{BAND_ROWS, BandPainter};
use super::ground::Ground;
use super::locks::claim;
use super::sprite::Sprite;
use super::workers::{Worker, share};
use crate::raster::kernel::Row;
use crate::raster::{Damage, Patch, Rect, RenderTarget};
use crate::render::bits::members;
use crate::render::scene::overlay::Overlay;

/// In pixels, which makes 12 KB.
const WIDEST_STRIP: i32 = 384;

/// Paints `tiles` of `target`. `pieces` run from the farthest die to the nearest.
pub fn compose(
    (target, tiles): (RenderTarget, &Damage),
    (backdrop, cached): (BandPainter, &mut [Patch]),
    pieces: &[Option<(&Ground, &Sprite)>],
    overlay: &Overlay,
    workers: &mut [Worker],
) {
    let bands = target.bands(BAND_ROWS).zip(cached);
    let bands = Mutex::new(bands.filter(|(band, _)| tiles.touches(band.rect())));
    let job = |worker: &mut Worker| {
        while let Some((target, cached)) = claim(&bands) {
            let band = Band::new(target.rect(), tiles, &backdrop, pieces, overlay);
            band.paint(target, cached, worker);
            worker.timer.lap_compositing();
        }
    };
    share(workers, || (), job);
}

/// A run of tiles, in lengths that leave most of the cache to their sources.
fn strips(run: Rect) -> impl Iterator<Item = Rect> {
    let strip = move |x0: i32| Rect { x0, x1: run.x1.min(x0 + WIDEST_STRIP), ..run };
    (run.x0..run.x1).step_by(WIDEST_STRIP as usize).map(strip)
}

/// All that lies in one band of the screen.
struct Band<'a, 'b> {
    tiles: &'a Damage,
    backdrop: &'a BandPainter<'b>,
    pieces: &'a [Option<(&'a Ground, &'a Sprite)>],
    /// The indices of the pieces whose grounds, and whose sprites, reach into the band, as bits.
    grounds: u32,
    sprites: u32,
    overlay: &'a Overlay,
}

impl<'a, 'b> Band<'a, 'b> {
    fn new(
        rect: Rect,
        tiles: &'a Damage,
        backdrop: &'a BandPainter<'b>,
        pieces: &'a [Option<(&'a Ground, &'a Sprite)>],
        overlay: &'a Overlay,
    ) -> Self {
        let (mut grounds, mut sprites) = (0, 0);
        for (index, (ground, sprite)) in pieces.iter().flatten().enumerate() {
            grounds |= u32::from(ground.extent.bounds().overlaps(rect)) << index;
            sprites |= u32::from(sprite.extent.bounds().overlaps(rect)) << index;
        }
        Self { tiles, backdrop, pieces, grounds, sprites, overlay }
    }

    fn grounds(&self) -> impl Iterator<Item = &Ground> {
        members(self.grounds).filter_map(|index| Some(self.pieces[index]?.0))
    }

    fn sprites(&self) -> impl Iterator<Item = &Sprite> {
        members(self.sprites).filter_map(|index| Some(self.pieces[index]?.1))
    }

    /// The grounds are blended at half resolution: onto the backdrop if that has the same, and
    /// otherwise onto nothing, to be laid on it once they have been stretched.
    fn paint(&self, mut target: RenderTarget, cached: &mut Patch, worker: &mut Worker) {
        if cached.rect().is_empty() {
            self.backdrop.paint(cached, target.rect(), worker);
        }
        let is_halved = cached.is_halved();
        let Worker { patches: [halved, strip], rasterizer, row, .. } = worker;
        for run in self.tiles.runs_within(target.rect()).flat_map(strips) {
            halved.place_halved(run);
            match is_halved {
                true => halved.copy_from(cached),
                false => halved.wipe(),
            }
            self.grounds().for_each(|ground| ground.blend(halved, run, row));
            strip.stretch_from(halved, run);
            match is_halved {
                true => self.backdrop.sharpen(strip, rasterizer),
                false => strip.lay_on(cached),
            }
            self.sprites().for_each(|sprite| sprite.blend(strip));
            self.blend_overlay(strip);
            for (row, y) in strip.rows_mut(run).zip(run.y0..) {
                target.write(run.x0, y, row);
            }
        }
    }

    fn blend_overlay(&self, strip: &mut Patch) {
        let (text, stride) = (self.overlay.surface.pixels(), self.overlay.surface.size().width);
        for run in self.overlay.covered.runs_within(strip.rect()) {
            let pixels = &text[run.y0 as usize * stride + run.x0 as usize..];
            strip.blend(run, Row { pixels, stride });
        }
    }
}
