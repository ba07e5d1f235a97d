//! The atlas of the characters that are printed on dice.

use fontdue::{Font, FontSettings};

use crate::Error;

const FONT: &[u8] = include_bytes!("../../assets/Inter-Bold.otf");
const CHARACTERS: &str = "0123456789+\u{2212}.";
/// Makes a digit 52 texels high.
const SIZE: f32 = 71.5;
const ROWS: usize = 64;
const BASELINE: i32 = 58;

/// For each character: its code as a little-endian `u16`, its width as a byte, then 64 rows of
/// coverage. Glyphs are cropped to their ink, because Inter's digits are proportional.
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
        atlas.extend((character as u16).to_le_bytes());
        atlas.push(metrics.width as u8);
        atlas.extend(rows);
    }
    Ok(atlas)
}
