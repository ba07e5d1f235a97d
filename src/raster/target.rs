//! Where finished pixels go: a surface, or a page of a framebuffer.
//!
//! The device's mapping is uncached, so a target is written in forward runs and never read.

use std::ops::Range;

use super::{Damage, Rect, Size, Surface, kernel};

/// Where red, green and blue start within a 32-bit pixel, in bits.
pub type Channels = [u32; 3];

/// The order of a [`Surface`], and of the device.
pub const NATIVE_CHANNELS: Channels = [16, 8, 0];

/// How a picture lies in memory.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub size: Size,
    /// From one row to the next, in pixels.
    pub stride: usize,
    pub channels: Channels,
}

/// Some rows of a picture in memory. It takes upright pixels, and turns and reorders them to suit.
pub struct RenderTarget<'a> {
    /// From the first pixel of whichever row lies first in memory.
    pixels: &'a mut [u32],
    rows: Range<usize>,
    layout: Layout,
    rotated: bool,
}

impl<'a> RenderTarget<'a> {
    /// The picture that starts at the first of `pixels`, turned by 180 degrees if `rotated`.
    pub(crate) fn new(pixels: &'a mut [u32], layout: Layout, rotated: bool) -> Self {
        Self { pixels, rows: 0..layout.size.height, layout, rotated }
    }

    pub(crate) fn of(surface: &'a mut Surface) -> Self {
        let size = surface.size();
        let layout = Layout { size, stride: size.width, channels: NATIVE_CHANNELS };
        Self::new(surface.pixels_mut(), layout, false)
    }

    /// The part of the upright picture that it holds.
    pub(crate) fn rect(&self) -> Rect {
        Rect { y0: self.rows.start as i32, y1: self.rows.end as i32, ..self.layout.size.rect() }
    }

    /// Parts it into bands of `height` rows, from the top, which can be written at the same time.
    pub(crate) fn bands(mut self, height: usize) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let rows = self.rows.start..self.rows.end.min(self.rows.start + height);
            self.rows.start = rows.end;
            let pixels = if self.rotated {
                self.pixels.split_off_mut(self.rows.len() * self.layout.stride..)
            } else {
                self.pixels.split_off_mut(..self.pixels.len().min(height * self.layout.stride))
            };
            let pixels = pixels.filter(|_| !rows.is_empty())?;
            Some(Self { pixels, rows, ..self })
        })
    }

    /// Sets the pixels of the upright picture's row `y`, from its column `x` on.
    pub(crate) fn write(&mut self, x: i32, y: i32, source: &[u32]) {
        let Layout { size, stride, channels } = self.layout;
        let (x, y) = match self.rotated {
            true => (size.width - x as usize - source.len(), self.rows.end - 1 - y as usize),
            false => (x as usize, y as usize - self.rows.start),
        };
        let target = &mut self.pixels[y * stride + x..][..source.len()];
        match (matches!(channels, NATIVE_CHANNELS), self.rotated) {
            (true, true) => kernel::copy_reversed(target, source),
            (true, false) => target.copy_from_slice(source),
            (false, true) => copy_reordered(target, source.iter().rev(), channels),
            (false, false) => copy_reordered(target, source.iter(), channels),
        }
    }

    /// Takes `tiles` from a whole picture.
    pub(crate) fn copy(&mut self, picture: &Surface, tiles: &Damage) {
        for run in tiles.runs_within(self.rect()) {
            for y in run.y0..run.y1 {
                self.write(run.x0, y, &picture.row(y as usize)[run.x0 as usize..run.x1 as usize]);
            }
        }
    }
}

fn copy_reordered<'a>(target: &mut [u32], source: impl Iterator<Item = &'a u32>, to: Channels) {
    for (target, &pixel) in target.iter_mut().zip(source) {
        *target = reorder(pixel, NATIVE_CHANNELS, to);
    }
}

/// Moves the colours of a pixel, and makes the byte that is left opaque.
pub fn reorder(pixel: u32, from: Channels, to: Channels) -> u32 {
    let colour = |c: usize| (pixel >> from[c] & 0xff) << to[c];
    let alpha = !(0xff << to[0] | 0xff << to[1] | 0xff << to[2]);
    colour(0) | colour(1) | colour(2) | alpha
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bands_hold_the_same_pixels_as_the_whole_either_way_up() {
        let (size, stride) = (Size::new(20, 19), 23);
        let (mut picture, mut tiles) = (Surface::new(size), Damage::new(size));
        picture.pixels_mut().iter_mut().zip(1..).for_each(|(pixel, number)| *pixel = number);
        tiles.add_all();
        let layout = Layout { size, stride, channels: NATIVE_CHANNELS };
        for rotated in [false, true] {
            // A centred picture's memory may end with its last pixel, or go on.
            for length in [18 * stride + 20, 40 * stride] {
                let (mut whole, mut banded) = (vec![0; length], vec![0; length]);
                RenderTarget::new(&mut whole, layout, rotated).copy(&picture, &tiles);
                let bands = RenderTarget::new(&mut banded, layout, rotated).bands(8);
                assert_eq!(bands.map(|mut band| band.copy(&picture, &tiles)).count(), 3);
                assert_eq!((whole[0], &whole), (if rotated { 380 } else { 1 }, &banded));
            }
        }
    }
}
