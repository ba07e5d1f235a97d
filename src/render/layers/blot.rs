//! A polygon on the table whose edges are blurred, each by its own width.

use glam::Vec2;

use crate::raster::kernel::Corners;
use crate::raster::{Drawing, Polygon, Rect};

pub struct Blot {
    pub polygon: Polygon,
    /// In pixels, for the edge that ends at each corner.
    widths: [f32; Polygon::CAPACITY],
}

impl Blot {
    /// From each corner's place on the screen, and the width of the blur there.
    pub fn new(corners: impl Iterator<Item = (Vec2, f32)>) -> Self {
        let mut blot = Self { polygon: Polygon::default(), widths: [0.0; Polygon::CAPACITY] };
        for (index, (corner, width)) in corners.enumerate() {
            blot.polygon.push(corner);
            blot.widths[index] = width;
        }
        // An edge gets the mean of the widths at its ends.
        let widths = &mut blot.widths[..blot.polygon.len()];
        let mut before = widths.last().copied().unwrap_or_default();
        for width in widths {
            (*width, before) = ((*width + before) / 2.0, *width);
        }
        blot
    }

    pub fn bounds(&self) -> Rect {
        let widest = self.widths().iter().fold(0.0, |most: f32, &width| most.max(width));
        Rect::around(self.polygon.iter().copied()).grow((widest / 2.0 + 0.5) as i32)
    }

    /// Makes it the drawing's mask. `None` if it misses `patch`.
    pub fn cover<'r, 'a>(
        &self,
        drawing: &'r mut Drawing<'a>,
        corners: Corners,
    ) -> Option<&'r mut Drawing<'a>> {
        let reaches = drawing.outline_feathered(&self.polygon, self.widths());
        reaches.then(|| drawing.cover(corners))
    }

    fn widths(&self) -> &[f32] {
        &self.widths[..self.polygon.len()]
    }
}
