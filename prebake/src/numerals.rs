//! The atlas of the characters that are printed on dice.

use fontdue::{Font, FontSettings};
use glass_dice_assets::FONT;
use prebake_format::atlas::{self, DIGIT_HEIGHT, Glyph, ROWS};

use crate::Error;

/// Those of the common dice. Any other face is set from the font when it is first needed.
const CHARACTERS: &str = "0123456789+\u{2212}";
/// Inter's digits are 8/11 of its size high.
const SIZE: f32 = DIGIT_HEIGHT * 11.0 / 8.0;
const BASELINE: i32 = (ROWS as i32 + DIGIT_HEIGHT as i32) / 2;

/// The atlas. Glyphs are cropped to their ink, because Inter's digits are proportional.
pub fn bake_numerals() -> Result<Vec<u8>, Error> {
    let font = Font::from_bytes(FONT, FontSettings::default()).map_err(Error::Font)?;
    let mut atlas: Vec<u8> = Vec::new();
    for character in CHARACTERS.chars() {
        let (metrics, coverage) = font.rasterize(character, SIZE);
        let top = match character {
            '+' | '\u{2212}' => (ROWS - metrics.height) / 2,
            _ => (BASELINE - metrics.ymin) as usize - metrics.height,
        };
        let mut rows: Vec<u8> = vec![0; ROWS * metrics.width];
        rows[top * metrics.width..][..coverage.len()].copy_from_slice(&coverage);
        atlas::append(&mut atlas, character, Glyph { width: metrics.width, coverage: &rows });
    }
    Ok(atlas)
}
