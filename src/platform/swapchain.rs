//! The buffers that a screen shows in turn, which Linux calls its pages.
//!
//! Each page remembers the tiles that changed since it was last written, and gets only those.

use super::interface::Painter;
use crate::raster::{Damage, Layout, NATIVE_CHANNELS, RenderTarget, Surface, reorder};

struct Buffer {
    /// The index of the picture's first pixel in memory.
    origin: usize,
    stale: Damage,
}

/// The pages of one framebuffer, which are written in turn.
pub struct Swapchain {
    layout: Layout,
    buffers: Vec<Buffer>,
    rotated: bool,
}

impl Swapchain {
    /// One page at each of `origins`, none of them written yet.
    pub fn new(layout: Layout, origins: impl IntoIterator<Item = usize>) -> Self {
        let buffer = |origin| Buffer { origin, stale: Damage::new(layout.size) };
        let mut swapchain =
            Self { layout, buffers: origins.into_iter().map(buffer).collect(), rotated: false };
        swapchain.invalidate();
        swapchain
    }

    pub fn count(&self) -> usize {
        self.buffers.len()
    }

    /// Gives up all pages but one, at `origin`.
    #[cfg(target_os = "linux")]
    pub fn keep_one(&mut self, origin: usize) {
        self.buffers.truncate(1);
        self.buffers[0].origin = origin;
        self.invalidate();
    }

    /// Forgets what the pages hold, as when another program may have drawn on them.
    pub fn invalidate(&mut self) {
        self.buffers.iter_mut().for_each(|buffer| buffer.stale.add_all());
    }

    /// Notes the tiles in which a new frame differs from the last, and which way up it goes.
    pub fn note(&mut self, damage: &Damage, rotated: bool) {
        if std::mem::replace(&mut self.rotated, rotated) != rotated {
            self.invalidate();
        }
        self.buffers.iter_mut().for_each(|buffer| buffer.stale.merge(damage));
    }

    /// Has `paint` bring one page of `memory` up to date, unless it is so already.
    pub fn write(&mut self, page: usize, memory: &mut [u32], paint: Painter) {
        let Buffer { origin, stale } = &mut self.buffers[page];
        if !stale.is_empty() {
            paint(RenderTarget::new(&mut memory[*origin..], self.layout, self.rotated), stale);
            stale.clear();
        }
    }

    /// What one page of `memory` shows a player, upright.
    pub fn read(&self, page: usize, memory: &[u32]) -> Surface {
        let Layout { size, stride, channels } = self.layout;
        let mut picture = Surface::new(size);
        for y in 0..size.height {
            let row = &memory[self.buffers[page].origin + y * stride..][..size.width];
            for (to, &from) in picture.row_mut(y).iter_mut().zip(row) {
                *to = reorder(from, channels, NATIVE_CHANNELS);
            }
        }
        if self.rotated {
            picture.pixels_mut().reverse();
        }
        picture
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::interface::copying;
    use crate::raster::{Channels, Rect, Size};

    const SIZE: Size = Size::new(40, 20);
    const STRIDE: usize = 43;
    const UNTOUCHED: u32 = 0x1234_5678;

    fn two_pages(channels: Channels) -> (Swapchain, Vec<u32>) {
        let page = STRIDE * SIZE.height;
        let layout = Layout { size: SIZE, stride: STRIDE, channels };
        (Swapchain::new(layout, [0, page]), vec![UNTOUCHED; 2 * page])
    }

    #[test]
    fn the_first_pixel_lands_last_in_the_asked_channel_order_and_padding_is_spared() {
        let mut frame = Surface::new(SIZE);
        frame.pixels_mut()[0] = 0xff_11_22_33;
        for (channels, expected) in [(NATIVE_CHANNELS, 0xff_11_22_33), ([24, 16, 8], 0x11_22_33_ff)]
        {
            let (mut swapchain, mut memory) = two_pages(channels);
            swapchain.note(&Damage::new(SIZE), true);
            swapchain.write(0, &mut memory, &mut copying(&frame));
            assert_eq!(memory[STRIDE * 19 + 39], expected);
            assert!(memory.chunks(STRIDE).all(|row| row[40..] == [UNTOUCHED; 3]));
            assert_eq!(swapchain.read(0, &memory).to_rgb(), frame.to_rgb());
        }
    }

    #[test]
    fn a_page_gets_what_it_missed_and_nothing_else() {
        let (mut swapchain, mut memory) = two_pages(NATIVE_CHANNELS);
        let frame = Surface::new(SIZE);
        swapchain.write(0, &mut memory, &mut copying(&frame));
        swapchain.write(1, &mut memory, &mut copying(&frame));
        memory.fill(UNTOUCHED);
        for (page, x) in [(0, 0), (1, 16)] {
            let mut damage = Damage::new(SIZE);
            damage.add(Rect::new(x, 0, x + 1, 1));
            swapchain.note(&damage, false);
            swapchain.write(page, &mut memory, &mut copying(&frame));
        }
        let written = |page: &[u32]| page.iter().filter(|&&pixel| pixel != UNTOUCHED).count();
        let (first, second) = memory.split_at(memory.len() / 2);
        assert_eq!((written(first), written(second)), (16 * 8, 2 * 16 * 8));
    }
}
