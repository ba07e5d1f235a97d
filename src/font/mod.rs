//! Inter Bold: the width of any text, and glyph bitmaps made on first use.

mod subset;

use std::collections::{BTreeMap, BTreeSet};

use glass_dice_assets::FONT;
use ttf_parser::Face;

use subset::{glyph_of, subset};

/// What the screens use beyond ASCII, in ascending order. These are loaded together with it.
const SYMBOLS: &str = "·×–…‹›←↑→↓−≤≥□";
/// Stands in for a character that the font lacks.
pub const MISSING: char = '□';
/// Other characters are loaded in aligned blocks of this many.
const BLOCK: u32 = 16;
/// Each loaded block costs some 150 KB, so only the latest are kept.
const BLOCKS_KEPT: usize = 4;
const BITMAPS_KEPT: usize = 1500;

/// The coverage of one glyph at one size.
#[derive(Debug, Default)]
pub struct Glyph {
    /// The offset of the top left pixel from the pen on the baseline, rightwards and downwards.
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
    /// Each row ends in [`Glyph::PADDING`] blank bytes.
    coverage: Vec<u8>,
}

impl Glyph {
    /// Enough to round any span up to whole blocks of the blending kernel.
    pub const PADDING: usize = 8;

    /// One row, with its padding.
    pub fn row(&self, y: i32) -> &[u8] {
        let stride = self.width as usize + Self::PADDING;
        &self.coverage[y as usize * stride..][..stride]
    }
}

pub struct Font {
    face: Face<'static>,
    ascii_advances: [f32; 128],
    common: Option<fontdue::Font>,
    blocks: Vec<(u32, Option<fontdue::Font>)>,
    bitmaps: BTreeMap<(u16, char), Glyph>,
}

impl Font {
    pub fn new() -> Self {
        let face = inter();
        Self {
            ascii_advances: std::array::from_fn(|code| advance(&face, char::from(code as u8))),
            common: load(&face, (' '..='~').chain(SYMBOLS.chars())),
            face,
            blocks: Vec::new(),
            bitmaps: BTreeMap::new(),
        }
    }

    /// What to draw for a character, if anything, and how far that moves the pen, in ems.
    pub fn shape(&self, character: char) -> Option<(char, f32)> {
        let drawn = match character {
            ' '..='~' => return Some((character, self.ascii_advances[character as usize])),
            // Soft hyphens, joiners, direction marks, variation selectors and tags have no ink.
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => return None,
            '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' => return None,
            '\u{e0000}'..='\u{e01ef}' => return None,
            _ if character.is_control() || character.is_whitespace() => ' ',
            _ if self.face.glyph_index(character).is_none() => MISSING,
            _ => character,
        };
        Some((drawn, advance(&self.face, drawn)))
    }

    /// The bitmap of a character that [`Font::shape`] gave, at `size` pixels to the em.
    pub fn glyph(&mut self, character: char, size: u16) -> &Glyph {
        let Self { face, common, blocks, bitmaps, .. } = self;
        bitmaps.entry((size, character)).or_insert_with(|| {
            let is_common = character.is_ascii() || SYMBOLS.contains(character);
            let outlines = if is_common { common.as_ref() } else { block(face, blocks, character) };
            let Some(outlines) = outlines else { return Glyph::default() };
            let (metrics, bitmap) = outlines.rasterize(character, f32::from(size));
            let mut coverage = Vec::with_capacity(bitmap.len() + metrics.height * Glyph::PADDING);
            for row in bitmap.chunks(metrics.width.max(1)) {
                coverage.extend_from_slice(row);
                coverage.extend([0; Glyph::PADDING]);
            }
            let (width, height) = (metrics.width as i32, metrics.height as i32);
            Glyph { left: metrics.xmin, top: -metrics.ymin - height, width, height, coverage }
        })
    }

    /// Forgets the bitmaps once there are many, as after long use with many scripts or sizes.
    pub fn trim(&mut self) {
        if self.bitmaps.len() > BITMAPS_KEPT {
            self.bitmaps.clear();
        }
    }
}

fn inter() -> Face<'static> {
    Face::parse(FONT, 0).expect("the embedded font is valid")
}

/// The first character of `text` that cannot be drawn.
pub fn lacking(text: &str) -> Option<char> {
    let face = inter();
    text.chars().find(|&character| face.glyph_index(character).is_none())
}

/// The outlines of just these characters.
pub fn outlines(characters: BTreeSet<char>) -> Option<fontdue::Font> {
    load(&inter(), characters.into_iter())
}

fn advance(face: &Face, character: char) -> f32 {
    let units = glyph_of(face, character).and_then(|glyph| face.glyph_hor_advance(glyph));
    f32::from(units.unwrap_or(0)) / f32::from(face.units_per_em())
}

fn load(face: &Face, characters: impl Iterator<Item = char>) -> Option<fontdue::Font> {
    let settings = fontdue::FontSettings { load_substitutions: false, ..Default::default() };
    fontdue::Font::from_bytes(subset(face, characters), settings).ok()
}

/// The outlines of the block that holds `character`, loaded if need be.
fn block<'a>(
    face: &Face,
    blocks: &'a mut Vec<(u32, Option<fontdue::Font>)>,
    character: char,
) -> Option<&'a fontdue::Font> {
    let first = character as u32 / BLOCK * BLOCK;
    let loaded = match blocks.iter().position(|block| block.0 == first) {
        Some(index) => blocks.remove(index),
        None => (first, load(face, (first..first + BLOCK).filter_map(char::from_u32))),
    };
    blocks.truncate(BLOCKS_KEPT - 1);
    blocks.insert(0, loaded);
    blocks[0].1.as_ref()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn glyphs_from_blocks_equal_those_of_the_whole_font() {
        let whole = fontdue::Font::from_bytes(FONT, Default::default()).unwrap();
        let mut font = Font::new();
        for character in "Ag7éŻπЖ€ơ“".chars().chain(SYMBOLS.chars()) {
            assert_eq!(font.shape(character).unwrap().0, character);
            let glyph = font.glyph(character, 20);
            let rows = (0..glyph.height).map(|y| &glyph.row(y)[..glyph.width as usize]);
            assert_eq!(rows.collect::<Vec<_>>().concat(), whole.rasterize(character, 20.0).1);
        }
        assert_eq!(font.blocks.len(), BLOCKS_KEPT);
        assert!(font.glyph('l', 40).width > whole.metrics('l', 40.0).width as i32, "l has a tail");
    }

    #[test]
    fn odd_characters_become_blanks_boxes_or_nothing() {
        let font = Font::new();
        let drawn: String = "a\t\u{7}🎲\u{fe0f}\u{202e}龍"
            .chars()
            .filter_map(|character| Some(font.shape(character)?.0))
            .collect();
        assert_eq!(drawn, "a  □□");
    }
}
