//! Puts the cached pictures together, and sends them to the screen.
//!
//! It works on one *strip* at a time: a run of tiles, eight rows high. A strip gets its backdrop,
//! grounds, sprites and overlay while it lies in the first-level cache, and is then written out. So
//! each source is read once, and the frame as a whole is never stored. A traced picture is put
//! together in the same way, and while it fades in, both are.

use std::sync::Mutex;

use super::backdrop::{BAND_ROWS, BandPainter};
use super::ground::Ground;
use super::locks::claim;
use super::order::SLOTS;
use super::sprite::Sprite;
use super::still::Traced;
use super::workers::{Worker, share};
use crate::raster::kernel::{self, Row};
use crate::raster::{Damage, Grid, Patch, Rect, RenderTarget, Tiles};
use crate::render::bits::members;
use crate::render::scene::overlay::Overlay;

/// In pixels, which makes 12 KB.
const WIDEST_STRIP: i32 = 384;

/// Each die's ground and sprite, from the farthest to the nearest.
type PieceList<'a> = [Option<(&'a Ground, &'a Sprite)>];

/// Paints `tiles` of `target`.
pub fn compose<'a>(
    (target, tiles): (RenderTarget, &Damage),
    (painters, cached): (&[BandPainter; 2], impl Iterator<Item = (usize, &'a mut Patch)> + Send),
    (pieces, traced): (&PieceList, Option<Traced>),
    overlay: &Overlay,
    workers: &mut [Worker],
) {
    let over_traced = traced.iter().flat_map(|it| it.pieces).map(|it| Some((&it.0, &it.1)));
    let over_traced: Vec<_> = over_traced.collect();
    let bands = target.bands(BAND_ROWS).zip(cached);
    let bands = Mutex::new(bands.filter(|(band, _)| tiles.touches(band.rect())));
    let job = |worker: &mut Worker| {
        while let Some((target, (painter, cached))) = claim(&bands) {
            let stack = |pieces| Stack::new(pieces, target.rect());
            let traced = traced.as_ref().map(|traced| (traced, stack(&over_traced)));
            let band = Band {
                tiles,
                backdrop: &painters[painter],
                painted: stack(pieces),
                traced,
                overlay,
            };
            band.paint(target, cached, worker);
            worker.timer.lap_compositing();
        }
    };
    share(workers, job);
}

/// A run of tiles, in lengths that leave most of the cache to their sources.
fn strips(run: Rect) -> impl Iterator<Item = Rect> {
    let strip = move |x0: i32| Rect { x0, x1: run.x1.min(x0 + WIDEST_STRIP), ..run };
    (run.x0..run.x1).step_by(WIDEST_STRIP as usize).map(strip)
}

/// The pieces in one band of the screen.
struct Stack<'a> {
    pieces: &'a PieceList<'a>,
    /// The indices of those whose grounds, and whose sprites, reach into the band, as bits.
    grounds: u32,
    sprites: u32,
}

impl<'a> Stack<'a> {
    fn new(pieces: &'a PieceList<'a>, band: Rect) -> Self {
        let (mut grounds, mut sprites) = (0, 0);
        for (index, (ground, sprite)) in pieces.iter().flatten().enumerate() {
            grounds |= u32::from(ground.extent.bounds().overlaps(band)) << index;
            sprites |= u32::from(sprite.extent.bounds().overlaps(band)) << index;
        }
        Self { pieces, grounds, sprites }
    }

    /// Makes `strip` the part `run` of `backdrop`, with the pieces on it. `between` paints what lies
    /// on the grounds and under the sprites. Nothing is painted where a nearer die hides it.
    fn paint(
        &self,
        (strip, run): (&mut Patch, Rect),
        backdrop: &Patch,
        (halved, row): (&mut Patch, &mut Vec<u32>),
        between: impl FnOnce(&mut Patch),
    ) {
        let sprite = |index: usize| Some((index, self.pieces[index]?.1));
        let (mut all_hidden, mut hidden) = (Tiles(0), [Tiles(0); SLOTS]);
        let nearest_first = members(self.sprites.reverse_bits()).map(|bit| 31 - bit);
        for (index, sprite) in nearest_first.filter_map(sprite) {
            hidden[index] = all_hidden;
            all_hidden.0 |= sprite.occluder.within(run).0;
        }
        strip.place(run);
        for part in Tiles(!all_hidden.0).runs(run) {
            self.lay_grounds((strip, part), backdrop, (halved, row));
        }
        between(strip);
        let sprites = members(self.sprites).filter_map(sprite);
        sprites.for_each(|(index, sprite)| sprite.blend(strip, hidden[index]));
    }

    /// Makes a `part` of `strip` the backdrop, with the grounds on it. Those are blended at half
    /// resolution: onto the backdrop if that has the same, and otherwise onto nothing, to be laid
    /// on it once they have been stretched.
    fn lay_grounds(
        &self,
        (strip, part): (&mut Patch, Rect),
        backdrop: &Patch,
        (halved, row): (&mut Patch, &mut Vec<u32>),
    ) {
        let grounds = members(self.grounds).filter_map(|index| Some(self.pieces[index]?.0));
        let mut grounds = grounds.filter_map(|ground| ground.within(part)).peekable();
        if grounds.peek().is_none() {
            return match backdrop.is_halved() {
                true => strip.stretch_from(backdrop, part),
                false => strip.copy_from(backdrop, part),
            };
        }
        halved.place_on(Grid::halved(part));
        match backdrop.is_halved() {
            true => halved.copy_from(backdrop, halved.rect()),
            false => halved.wipe(),
        }
        let over = if backdrop.is_halved() { kernel::over_opaque } else { kernel::over };
        grounds.for_each(|(ground, shown)| ground.blend((halved, shown), over, row));
        strip.stretch_from(halved, part);
        if !backdrop.is_halved() {
            strip.lay_on(backdrop, part);
        }
    }
}

/// All that lies in one band of the screen.
struct Band<'a, 'b> {
    tiles: &'a Damage,
    backdrop: &'a BandPainter<'b>,
    painted: Stack<'a>,
    traced: Option<(&'a Traced<'a>, Stack<'a>)>,
    overlay: &'a Overlay,
}

impl Band<'_, '_> {
    fn paint(&self, mut target: RenderTarget, cached: &mut Patch, worker: &mut Worker) {
        if cached.rect().is_empty() {
            self.backdrop.paint(cached, target.rect(), worker);
        }
        let Worker { patches: [halved, strip], fading, rasterizer, row, .. } = worker;
        let is_fading = self.traced.as_ref().is_some_and(|(traced, _)| traced.opacity < 256);
        for run in self.tiles.runs_within(target.rect()).flat_map(strips) {
            if self.traced.is_none() || is_fading {
                let sharpen = |strip: &mut Patch| self.backdrop.sharpen(strip, rasterizer);
                self.painted.paint((strip, run), cached, (halved, row), sharpen);
            }
            if let Some((traced, over)) = &self.traced {
                let (own, layers) =
                    (if is_fading { &mut *fading } else { &mut *strip }, traced.row(run.y0));
                over.paint((own, run), &layers.floor, (halved, row), |own| {
                    let dice = layers.dice.rect().intersect(run);
                    if !dice.is_empty() {
                        own.blend(dice, layers.dice.row(dice.x0, dice.y0));
                    }
                });
                if is_fading {
                    strip.mix(fading, traced.opacity);
                }
            }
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
