//! The numerals as textures, set from the fontdue atlas that `prebake` makes.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use prebake_format::atlas::{self, Glyph, ROWS};

use crate::dice::Kind;
use crate::raster::Mipmap;

const ATLAS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/numerals.bin"));
/// The side of a numeral's texture. Its wide margin lets blocks overhang without showing a repeat.
pub const SIDE: usize = 128;
/// The most of that side that ink may take.
pub const WIDEST: usize = 112;
/// Between characters, in texels.
const GAP: usize = 4;
/// The thickness of the line under a 6 or a 9, and of the foot of a 1, which tells it from a 7.
const BAR: usize = 9;
const FOOT_WIDTH: usize = 40;
/// A longer line would read as a 1 from the side.
const UNDERLINE: usize = 26;

/// What one face has printed on it, be it digits, pips, a word or symbols, centred by its ink.
#[derive(Debug)]
pub struct Numeral {
    pub texture: Mipmap,
    /// In texels.
    pub width: f32,
    pub height: f32,
    /// How far its ink reaches from the middle, if it is to be made as large as the face allows.
    /// Digits have the size that the catalogue gives.
    pub reach: Option<f32>,
}

impl Numeral {
    /// That of the faces with this value. `None` if it is no short run of the atlas's characters.
    ///
    /// Dice that print the same thing share one texture, which keeps it in the processor's cache.
    pub fn of(kind: Kind, value: i32) -> Option<Arc<Self>> {
        type Set = BTreeMap<(String, bool), Option<Arc<Numeral>>>;
        static SET: Mutex<Set> = Mutex::new(BTreeMap::new());
        let mut set = SET.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = set.entry((kind.numeral(value), kind.is_marked(value)));
        entry.or_insert_with_key(|(text, marked)| Self::set(text, *marked).map(Arc::new)).clone()
    }

    fn set(text: &str, is_underlined: bool) -> Option<Self> {
        let glyphs: Vec<Glyph> =
            text.chars().map(|it| atlas::find(ATLAS, it)).collect::<Option<_>>()?;
        let width = glyphs.iter().map(|it| it.width + GAP).sum::<usize>().checked_sub(GAP)?;
        if width > WIDEST {
            return None;
        }
        let (underline, has_foot) = (if is_underlined { GAP + BAR } else { 0 }, text == "1");
        let top = (SIDE - ROWS - underline) / 2;
        let baseline = top + (ROWS + atlas::DIGIT_HEIGHT as usize) / 2;

        let mut texels: Vec<u8> = vec![0; SIDE * SIDE];
        // A foot is centred under the stem, which is the glyph's right side.
        let mut left = if has_foot { (SIDE + BAR) / 2 + 1 - width } else { (SIDE - width) / 2 };
        for Glyph { width: glyph_width, coverage } in glyphs {
            for (row, from) in texels.chunks_mut(SIDE).skip(top).zip(coverage.chunks(glyph_width)) {
                row[left..][..glyph_width].copy_from_slice(from);
            }
            left += glyph_width + GAP;
        }
        let (width, bar) = if has_foot { (FOOT_WIDTH, FOOT_WIDTH) } else { (width, UNDERLINE) };
        if is_underlined || has_foot {
            for row in texels.chunks_mut(SIDE).skip(baseline + underline - BAR).take(BAR) {
                row[(SIDE - bar) / 2..][..bar].fill(255);
            }
        }
        let (width, height) = (width as f32, (ROWS + underline) as f32);
        Some(Self { texture: Mipmap::new(SIDE, texels), width, height, reach: None })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_like_faces_share_a_texture() {
        let faces =
            Kind::ALL.into_iter().flat_map(|kind| kind.values().iter().map(move |&v| (kind, v)));
        let print = |(kind, value): (Kind, i32)| (kind.numeral(value), kind.is_marked(value));
        let set: Vec<_> =
            faces.flat_map(|it| Some((print(it), Numeral::of(it.0, it.1)?))).collect();
        for (print, texture) in &set {
            let agrees = |other: &(_, _)| (other.0 == *print) == Arc::ptr_eq(&other.1, texture);
            assert!(set.iter().all(agrees), "{print:?}");
        }
        assert!(Numeral::of(Kind::D30, 30).is_some() && Numeral::of(Kind::Coin, 1).is_none());
    }
}
