//! The tiles that a picture hides wholly, so that nothing under them need be painted.

use super::{Rect, TILE_HEIGHT, TILE_WIDTH};

/// Some tiles of one strip. Bit `n` stands for the one `n` from its left end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tiles(pub u32);

impl Tiles {
    /// The runs that they make of `strip`.
    pub fn runs(mut self, strip: Rect) -> impl Iterator<Item = Rect> {
        std::iter::from_fn(move || {
            let first = self.0.trailing_zeros() as i32;
            self.0 |= self.0.checked_sub(1)?;
            let end = self.0.trailing_ones() as i32;
            self.0 &= self.0.wrapping_add(1);
            let [x0, x1] = [first, end].map(|tile| strip.x1.min(strip.x0 + tile * TILE_WIDTH));
            (x0 < x1).then_some(Rect { x0, x1, ..strip })
        })
    }
}

/// For each row of tiles, the columns that are opaque in all its rows.
#[derive(Debug, Default)]
pub struct Occluder {
    /// The row of tiles of the first.
    top: i32,
    /// Each with how many rows it has been told of.
    runs: Vec<([i32; 2], i32)>,
}

impl Occluder {
    pub fn clear(&mut self) {
        self.runs.clear();
    }

    /// Notes the opaque columns of the next row down, which is on the screen.
    #[inline]
    pub fn add(&mut self, y: i32, [from, to]: [i32; 2]) {
        match self.runs.last_mut() {
            Some(([x0, x1], rows)) if y % TILE_HEIGHT != 0 => {
                (*x0, *x1, *rows) = (from.max(*x0), to.min(*x1), *rows + 1);
            }
            last => {
                self.top = if last.is_some() { self.top } else { y / TILE_HEIGHT };
                self.runs.push(([from, to], 1));
            }
        }
    }

    /// Its tiles of `strip`, which starts at one and has fewer than 32.
    pub fn within(&self, strip: Rect) -> Tiles {
        let Some(&([from, to], TILE_HEIGHT)) =
            self.runs.get((strip.y0 / TILE_HEIGHT - self.top) as usize)
        else {
            return Tiles(0);
        };
        let before = |x: i32| (1u32 << ((x - strip.x0) / TILE_WIDTH).clamp(0, 31)) - 1;
        Tiles(before(to) & !before(from + TILE_WIDTH - 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_occluder_has_only_the_tiles_that_all_eight_rows_cover() {
        let mut occluder = Occluder::default();
        (13..36).for_each(|y| occluder.add(y, [60 - y, 100 + y]));
        let runs = |x0: i32, y0: i32, of: fn(u32) -> u32| {
            let strip = Rect::new(x0, y0, 150, y0 + 8);
            Vec::from_iter(Tiles(of(occluder.within(strip).0)).runs(strip).map(|it| (it.x0, it.x1)))
        };
        assert_eq!([0, 8, 32, 40].map(|y| runs(0, y, |it| it).len()), [0; 4]);
        assert_eq!([runs(0, 16, |it| it), runs(64, 24, |it| it)], [[(48, 112)], [(64, 112)]]);
        assert_eq!(runs(16, 16, |it| !it), [(16, 48), (112, 150)]);
    }
}
