//! A set of screen tiles: those that need painting, or those that something covers.

use super::{Rect, Size};

/// A tile's width in pixels: one 64-byte cache line.
pub const TILE_WIDTH: i32 = 16;
pub const TILE_HEIGHT: i32 = 8;

/// A set of tiles, one bit each. Only [`Damage::new`] allocates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    size: Size,
    words_per_row: usize,
    bits: Vec<u32>,
}

impl Damage {
    /// The empty set for a screen of `size`.
    pub fn new(size: Size) -> Self {
        // One spare bit a row, always clear, ends the last run.
        let words_per_row = size.width.div_ceil(TILE_WIDTH as usize) / 32 + 1;
        let rows = size.height.div_ceil(TILE_HEIGHT as usize);
        Self { size, words_per_row, bits: vec![0; words_per_row * rows] }
    }

    pub fn clear(&mut self) {
        self.bits.fill(0);
    }

    pub fn is_empty(&self) -> bool {
        self.bits.iter().all(|&word| word == 0)
    }

    /// Adds every tile that `rect` touches.
    pub fn add(&mut self, rect: Rect) {
        for (word, mask) in self.masks(rect) {
            self.bits[word] |= mask;
        }
    }

    /// The same for the columns `x0..x1` of one row of tiles, and quicker.
    #[inline]
    pub(super) fn add_run(&mut self, row: usize, (x0, x1): (i32, i32)) {
        let tiles = tiles_of(Rect::new(x0.max(0), 0, x1.min(self.size.width as i32), 1));
        let words = self.bits.iter_mut().skip(row * self.words_per_row).take(self.words_per_row);
        words.zip(0..).for_each(|(bits, word)| *bits |= mask(tiles, word));
    }

    pub fn add_all(&mut self) {
        self.add(self.size.rect());
    }

    /// Adds the tiles of another set for the same screen.
    pub fn merge(&mut self, other: &Self) {
        for (word, more) in self.bits.iter_mut().zip(&other.bits) {
            *word |= more;
        }
    }

    /// Whether `rect` touches any tile of the set.
    pub fn touches(&self, rect: Rect) -> bool {
        self.masks(rect).any(|(word, mask)| self.bits[word] & mask != 0)
    }

    /// The set as rectangles one tile high, from the top left, clipped to the screen.
    pub fn runs(&self) -> impl Iterator<Item = Rect> {
        self.runs_within(self.size.rect())
    }

    /// The parts of [`Damage::runs`] that lie within `clip`.
    pub fn runs_within(&self, clip: Rect) -> impl Iterator<Item = Rect> {
        let clip = clip.intersect(self.size.rect());
        let tiles = tiles_of(clip);
        let (mut row, mut column) = (tiles.y0, tiles.x0);
        std::iter::from_fn(move || {
            while row < tiles.y1 {
                let words = &self.bits[row as usize * self.words_per_row..][..self.words_per_row];
                let start = next_bit(words, column, 0);
                if start < tiles.x1 {
                    column = next_bit(words, start, u32::MAX);
                    let (x0, x1, y) = (start * TILE_WIDTH, column * TILE_WIDTH, row * TILE_HEIGHT);
                    return Some(Rect::new(x0, y, x1, y + TILE_HEIGHT).intersect(clip));
                }
                (row, column) = (row + 1, tiles.x0);
            }
            None
        })
    }

    /// The index of each word that `rect` touches, and its bits there.
    fn masks(&self, rect: Rect) -> impl Iterator<Item = (usize, u32)> + use<> {
        let tiles = tiles_of(rect.intersect(self.size.rect()));
        let stride = self.words_per_row;
        (tiles.x0 / 32..(tiles.x1 + 31) / 32).flat_map(move |word| {
            let mask = mask(tiles, word);
            (tiles.y0..tiles.y1).map(move |row| (row as usize * stride + word as usize, mask))
        })
    }
}

/// The columns of `tiles`, as the bits of one word of a row.
#[inline]
fn mask(tiles: Rect, word: i32) -> u32 {
    let below = |x: i32| !u32::MAX.checked_shl((x - word * 32).max(0) as u32).unwrap_or(0);
    below(tiles.x1) & !below(tiles.x0)
}

/// The columns and rows of the tiles under a rectangle that is on the screen.
fn tiles_of(rect: Rect) -> Rect {
    if rect.is_empty() {
        return Rect::EMPTY;
    }
    let (x1, y1) = ((rect.x1 - 1) / TILE_WIDTH + 1, (rect.y1 - 1) / TILE_HEIGHT + 1);
    Rect::new(rect.x0 / TILE_WIDTH, rect.y0 / TILE_HEIGHT, x1, y1)
}

/// The first bit from `from` on that is set once `invert` is applied, or the end of `words`.
fn next_bit(words: &[u32], from: i32, invert: u32) -> i32 {
    let mut wanted = u32::MAX << (from % 32);
    for (index, word) in words.iter().enumerate().skip(from as usize / 32) {
        let found = (word ^ invert) & wanted;
        if found != 0 {
            return index as i32 * 32 + found.trailing_zeros() as i32;
        }
        wanted = u32::MAX;
    }
    words.len() as i32 * 32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_are_the_touched_tiles_clipped_to_the_screen() {
        let mut damage = Damage::new(Size::new(1030, 12));
        assert!(damage.is_empty());
        damage.add(Rect::new(-50, -50, 17, 1));
        damage.add(Rect::new(500, 9, 5000, 10));
        damage.add(Rect::new(300, 4, 300, 8));
        let runs: Vec<_> = damage.runs().collect();
        assert_eq!(runs, [Rect::new(0, 0, 32, 8), Rect::new(496, 8, 1030, 12)]);
        let clipped: Vec<_> = damage.runs_within(Rect::new(20, 4, 600, 10)).collect();
        assert_eq!(clipped, [Rect::new(20, 4, 32, 8), Rect::new(496, 8, 600, 10)]);
        assert!(damage.touches(Rect::new(31, 7, 40, 9)));
        assert!(!damage.touches(Rect::new(32, 0, 496, 12)));
    }
}
