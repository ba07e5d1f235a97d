//! A handheld in memory, on a simulated clock: the platform of `replay`, `render` and tests.

use std::time::Duration;

use super::interface::copying;
use super::sound::Recorder;
use super::swapchain::Swapchain;
use super::{Cue, Input, Painter, Platform, PlatformError, Shown, Traits};
use crate::raster::{Damage, Layout, NATIVE_CHANNELS, Size, Surface};

/// A rotated framebuffer like the device's. Each wait is one frame long, and takes no time.
pub struct Memory {
    size: Size,
    pixels: Vec<u32>,
    swapchain: Swapchain,
    front: usize,
    queued: Vec<Input>,
    waits: u64,
    /// Where the sound goes, if anywhere.
    pub recorder: Option<Recorder>,
}

impl Memory {
    /// `pages` is at least 1.
    pub fn new(size: Size, pages: usize) -> Self {
        let area = size.width * size.height;
        let layout = Layout { size, stride: size.width, channels: NATIVE_CHANNELS };
        Self {
            size,
            pixels: vec![0; pages * area],
            swapchain: Swapchain::new(layout, (0..pages).map(|page| page * area)),
            front: 0,
            queued: Vec::new(),
            waits: 0,
            recorder: None,
        }
    }

    /// Hands `input` to the next frame.
    pub fn queue(&mut self, input: Input) {
        self.queued.push(input);
    }

    pub fn has_queued(&self) -> bool {
        !self.queued.is_empty()
    }

    /// The page on display, upright.
    pub fn displayed(&self) -> Surface {
        self.swapchain.read(self.front, &self.pixels)
    }

    fn flip(&mut self, paint: Painter, damage: &Damage, rotated: bool) -> Shown {
        self.swapchain.note(damage, rotated);
        self.front = (self.front + 1) % self.swapchain.count();
        self.swapchain.write(self.front, &mut self.pixels, paint);
        Shown::AT_ONCE
    }
}

impl Platform for Memory {
    fn traits(&self) -> Traits {
        Traits { upside_down: true, keyboard: false, real_time: false, minds_power: false }
    }

    fn size(&self) -> Size {
        self.size
    }

    fn describe(&self) -> String {
        format!(
            "memory, {}x{}, pages {}",
            self.size.width,
            self.size.height,
            self.swapchain.count()
        )
    }

    fn wait(&mut self, _: Option<Duration>, inputs: &mut Vec<Input>) -> Result<(), PlatformError> {
        self.waits += 1;
        inputs.append(&mut self.queued);
        Ok(())
    }

    fn present(
        &mut self,
        frame: &Surface,
        damage: &Damage,
        rotated: bool,
    ) -> Result<Shown, PlatformError> {
        Ok(self.flip(&mut copying(frame), damage, rotated))
    }

    fn present_in_place(
        &mut self,
        paint: Painter,
        damage: &Damage,
        rotated: bool,
    ) -> Option<Shown> {
        Some(self.flip(paint, damage, rotated))
    }

    fn cue(&mut self, cue: Cue) {
        let frame = self.waits.saturating_sub(1);
        match (cue, &self.recorder) {
            (Cue::Sound(sound), Some(recorder)) => recorder.mark(frame, Some(sound)),
            (Cue::Hush, Some(recorder)) => recorder.mark(frame, None),
            _ => {}
        }
    }
}
