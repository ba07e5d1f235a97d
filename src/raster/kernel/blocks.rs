//! The list of blocks that a polygon covers. The NEON kernels write wherever it says, unchecked, so
//! their soundness rests on its `limit`.

use super::operands::Columns;

/// Runs of eight pixels on a patch, each packed as `y << 16 | x` of its first pixel.
#[derive(Debug, Default)]
pub struct Blocks {
    /// The first `count` are the list.
    packed: Vec<u32>,
    count: usize,
    /// No block starts right of or below this, so one check covers a whole list.
    limit: (usize, usize),
}

impl Blocks {
    /// The kernels multiply coordinates as signed 16-bit numbers.
    const LARGEST: usize = 0x7000;

    /// [`Blocks::cover_rows`], by one of the two bodies of `list_blocks`.
    #[inline]
    pub(super) fn cover_rows_by(
        &mut self,
        list_blocks: impl Fn(&mut [u32], usize, usize, &[Columns]) -> usize,
        top: usize,
        width: usize,
        rows: &[Columns],
    ) {
        self.prepare(top, width, rows.len());
        self.count = list_blocks(&mut self.packed, top, width, rows);
    }

    /// As [`Blocks::cover_rows`], but the last block of a row overlaps the one before instead of
    /// overhanging. A row of under eight pixels gets none.
    pub fn fit_rows(&mut self, top: usize, width: usize, rows: &[Columns]) {
        self.prepare(top, width, rows.len());
        let (packed, mut count) = (&mut self.packed[..], 0);
        for (y, &[from, to]) in (top..).zip(rows) {
            let (mut x, last) = (i32::from(from).max(0), i32::from(to).clamp(0, width as i32) - 8);
            while i32::from(from).max(0) <= last && x < last + 8 {
                packed[count] = (y as u32) << 16 | x.min(last) as u32;
                (count, x) = (count + 1, x + 8);
            }
        }
        self.count = count;
    }

    /// How many entries a list of these rows may touch: whole rows, and four more for the NEON body
    /// to overwrite. Each term is bounded by itself first, so that no sum or product can wrap
    /// round.
    pub(super) fn room_for(top: usize, width: usize, height: usize) -> usize {
        let is_small = height <= Self::LARGEST && width <= Self::LARGEST;
        assert!(is_small && top <= Self::LARGEST - height, "the blocks lie beyond any patch");
        height * width.div_ceil(8) + 4
    }

    fn prepare(&mut self, top: usize, width: usize, height: usize) {
        let most = Self::room_for(top, width, height);
        self.limit = (width.saturating_sub(1), (top + height).saturating_sub(1));
        self.count = 0;

        if self.packed.len() < most {
            self.packed.resize(2 * most, 0);
        }
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The column and row of each block.
    pub fn iter(&self) -> impl Iterator<Item = (i32, i32)> {
        self.packed().iter().map(|&block| ((block & 0xffff) as i32, (block >> 16) as i32))
    }

    pub(super) fn packed(&self) -> &[u32] {
        &self.packed[..self.count]
    }

    /// Whether every block lies within `length` pixels in rows of `stride`.
    pub fn fit(&self, length: usize, stride: usize) -> bool {
        let (x, y) = self.limit;
        stride <= Self::LARGEST && y * stride + x + 8 <= length
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_that_would_wrap_round_are_refused() {
        for (top, width) in
            [(usize::MAX, 8), (usize::MAX - 1, 8), (Blocks::LARGEST, 8), (0, usize::MAX)]
        {
            for list in [Blocks::cover_rows, Blocks::fit_rows] {
                let listed = std::panic::catch_unwind(|| {
                    list(&mut Blocks::default(), top, width, &[[0, 8]; 2])
                });
                let message = listed.unwrap_err().downcast::<&str>().unwrap();
                assert_eq!(*message, "the blocks lie beyond any patch");
            }
        }
    }

    #[test]
    fn blocks_fit_only_a_patch_that_holds_the_last_overhang() {
        let mut blocks = Blocks::default();
        blocks.cover_rows(2, 16, &[[15, 16]]);
        assert!(blocks.fit(2 * 24 + 23, 24) && !blocks.fit(2 * 24 + 22, 24));
        assert!(!blocks.fit(usize::MAX, Blocks::LARGEST + 1));
    }
}
