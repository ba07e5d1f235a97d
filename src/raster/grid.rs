//! From the screen's coordinates to those of a patch's pixels.

use glam::Vec2;

use super::Affine;

/// The places on the screen of the centres of a patch's pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Grid {
    /// That of the first.
    origin: Vec2,
    /// From one to the next, and its inverse.
    pitch: f32,
    density: f32,
}

impl Grid {
    /// For a patch whose first pixel is `(x, y)`. If it `is_halved`, that is the screen's
    /// `(2x, 2y)`.
    pub fn new(x: i32, y: i32, is_halved: bool) -> Self {
        let (pitch, density) = if is_halved { (2.0, 0.5) } else { (1.0, 1.0) };
        Self { origin: Vec2::new(x as f32, y as f32) * pitch + 0.5, pitch, density }
    }

    /// The same point, where the first pixel's centre is (0, 0) and the next one's (1, 0).
    pub fn point(self, screen: Vec2) -> Vec2 {
        (screen - self.origin) * self.density
    }

    pub fn length(self, screen: f32) -> f32 {
        screen * self.density
    }

    /// The same function, of those coordinates.
    pub fn function(self, screen: Affine) -> Affine {
        Affine { slope: screen.slope * self.pitch, offset: screen.at(self.origin) }
    }

    /// How many of the screen's pixels one of the patch's spans.
    pub fn pitch(self) -> f32 {
        self.pitch
    }
}
