//! From the screen's coordinates to those of a patch's pixels.

use glam::Vec2;

use super::{Affine, Rect};

/// The places on the screen of the centres of a patch's pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Grid {
    /// In its own pixels.
    pub rect: Rect,
    /// Whether its pixel (x, y) is the screen's (2x, 2y).
    pub is_halved: bool,
}

impl Grid {
    /// The screen's own pixels of `rect`.
    pub fn whole(rect: Rect) -> Self {
        Self { rect: if rect.is_empty() { Rect::EMPTY } else { rect }, is_halved: false }
    }

    /// At half resolution: all the pixels that it takes to be stretched over `rect`.
    pub fn halved(rect: Rect) -> Self {
        let Rect { x0, y0, x1, y1 } = rect;
        let halved = Rect::new(x0 >> 1, y0 >> 1, (x1 >> 1) + 1, (y1 >> 1) + 1);
        Self { rect: if rect.is_empty() { Rect::EMPTY } else { halved }, is_halved: true }
    }

    pub(super) fn scale(self) -> Scale {
        let (pitch, density) = if self.is_halved { (2.0, 0.5) } else { (1.0, 1.0) };
        let origin = Vec2::new(self.rect.x0 as f32, self.rect.y0 as f32) * pitch + 0.5;
        Scale { origin, pitch, density }
    }
}

/// A grid in floating point, on which the first pixel's centre is (0, 0) and the next one's (1, 0).
#[derive(Clone, Copy, Debug, Default)]
pub struct Scale {
    /// Where the first is on the screen.
    pub origin: Vec2,
    /// From one to the next, and its inverse.
    pub pitch: f32,
    pub density: f32,
}

impl Scale {
    /// A function of the screen, as one of the grid's coordinates.
    pub fn function(self, screen: Affine) -> Affine {
        Affine { slope: screen.slope * self.pitch, offset: screen.at(self.origin) }
    }
}
