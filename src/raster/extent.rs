//! The part of the screen in which a picture is not transparent, so that nothing else is blended or
//! damaged.

use glam::Vec2;

use super::{Damage, Patch, Rect, TILE_HEIGHT};

/// The first column of a run, and the one after its last.
type Columns = (i32, i32);

/// An empty run, which any other replaces in a merge.
const NOTHING: Columns = (i32::MAX / 2, i32::MIN / 2);

/// A side that is longer than this many tiles is mostly off the screen.
const MOST_PIECES: i32 = 512;

/// One run of columns for each row of tiles.
#[derive(Debug, Default)]
pub struct Extent {
    bounds: Rect,
    /// From the row of tiles in which the bounds start.
    runs: Vec<Columns>,
}

impl Extent {
    /// Empties it. It can then grow within `bounds`, which are on the screen.
    pub fn start(&mut self, bounds: Rect) {
        self.bounds = if bounds.is_empty() { Rect::EMPTY } else { bounds };
        let count = self.bounds.height() / TILE_HEIGHT as usize + 2;
        self.runs.clear();
        // The spare half lets a die tumble and near the eye without another allocation.
        self.runs.reserve(2 * count);
        self.runs.resize(count, NOTHING);
    }

    pub fn add(&mut self, rect: Rect) {
        let Rect { x0, y0, x1, y1 } = rect.intersect(self.bounds);
        if y0 < y1 {
            let (first, last) = (self.index(y0), self.index(y1 - 1));
            for run in &mut self.runs[first..=last] {
                *run = (run.0.min(x0), run.1.max(x1));
            }
        }
    }

    /// Adds the pixels within `margin` of a convex polygon.
    pub fn add_polygon(&mut self, polygon: &[Vec2], margin: i32) {
        let Some(mut from) = polygon.last().copied() else { return };
        for &to in polygon {
            // A side is added in pieces of about a tile's height.
            let pieces = ((to.y - from.y).abs() as i32 / TILE_HEIGHT + 1).min(MOST_PIECES);
            let step = (to - from) / pieces as f32;
            let mut start = from.as_ivec2();
            for piece in 1..=pieces {
                let end = (from + step * piece as f32).as_ivec2();
                let (low, high) = (start.min(end), start.max(end));
                self.add(Rect::new(low.x, low.y, high.x, high.y).grow(margin + 1));
                start = end;
            }
            from = to;
        }
    }

    /// Adds what shows of `patch`, once each of its pixels is stretched to `pitch` of the screen's.
    pub fn add_stretched(&mut self, patch: &Patch, pitch: i32) {
        let Rect { x0, y0, x1, y1 } = patch.rect();
        for y in y0..y1 {
            let (pairs, _) = patch.from(x0, y)[..((x1 - x0 + 1) & !1) as usize].as_chunks::<2>();
            let shows = |pair: &[u32; 2]| pair[0] | pair[1] != 0;
            if let Some(first) = pairs.iter().position(shows) {
                let last = pairs.iter().rposition(shows).unwrap_or(first);
                let [from, to] =
                    [2 * first, 2 * last + 1].map(|column| (x0 + column as i32) * pitch);
                // A pixel fades out towards each of its neighbours.
                self.add(Rect::new(from, y * pitch, to + 1, y * pitch + 1).grow(pitch - 1));
            }
        }
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The part of it that is in `strip`, which lies within one row of tiles, out to whole
    /// multiples of `block` across.
    pub fn within(&self, strip: Rect, block: i32) -> Rect {
        let shared = strip.intersect(self.bounds);
        if shared.is_empty() {
            return Rect::EMPTY;
        }
        let (x0, x1) = self.runs[self.index(shared.y0)];
        Rect { x0, x1, ..shared }.aligned(block).intersect(strip)
    }

    /// Adds every tile that the extent touches.
    pub fn damage(&self, damage: &mut Damage) {
        let runs = self.runs.iter().zip(self.bounds.y0 as usize / TILE_HEIGHT as usize..);
        runs.filter(|(run, _)| run.0 < run.1).for_each(|(&run, row)| damage.add_run(row, run));
    }

    fn index(&self, y: i32) -> usize {
        (y as u32 / TILE_HEIGHT as u32 - self.bounds.y0 as u32 / TILE_HEIGHT as u32) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::Size;

    const SCREEN: Size = Size::new(200, 120);

    fn strip(y: i32) -> Rect {
        let y0 = y / TILE_HEIGHT * TILE_HEIGHT;
        Rect::new(0, y0, SCREEN.width as i32, y0 + TILE_HEIGHT)
    }

    #[test]
    fn a_polygon_is_held_whole_without_the_corners_of_its_box() {
        let diamond = [(100.0, 13.0), (147.0, 60.0), (100.0, 107.0), (53.0, 60.0)].map(Vec2::from);
        let (mut extent, mut damage) = (Extent::default(), Damage::new(SCREEN));
        extent.start(Rect::around(diamond).grow(3));
        extent.add_polygon(&diamond, 2);
        extent.damage(&mut damage);
        for y in 11..110 {
            let half = 49 - (y - 60i32).abs();
            let row = Rect::new(100 - half, y, 101 + half, y + 1);
            assert_eq!(extent.within(strip(y), 1).intersect(row), row);
            assert!(damage.touches(Rect { x1: row.x0 + 1, ..row }));
        }
        assert!(extent.within(strip(13), 1).width() < 30);
        assert!(!damage.touches(Rect::new(53, 13, 60, 20)));
    }

    #[test]
    fn a_stretched_pixel_reaches_almost_to_its_neighbours() {
        let (mut extent, mut patch) = (Extent::default(), Patch::default());
        patch.clear(Rect::new(8, 2, 24, 9));
        patch.row_mut(4)[4..6].fill(1);
        extent.start(SCREEN.rect());
        extent.add_stretched(&patch, 4);
        let columns = |y: i32| Some(extent.within(strip(y), 1)).filter(|run| !run.is_empty());
        let expected = |y: i32| Some(Rect { x0: 45, x1: 56, ..strip(y) });
        assert_eq!([5, 13, 19, 27].map(columns), [None, expected(13), expected(19), None]);
    }
}
