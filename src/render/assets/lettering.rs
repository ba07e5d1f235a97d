//! The textures of faces that the atlas of digits cannot set: pips, words and symbols.

use fontdue::Font;
use glam::Vec2;

use super::glyphs::{Numeral, SIDE, WIDEST};
use crate::raster::Mipmap;

// In texels.
const PIP_RADIUS: f32 = 12.0;
const PIP_PITCH: f32 = 31.0;
/// The em of a short word, whose capitals are then as high as digits.
const LARGEST_EM: f32 = 71.0;
/// The longer side of a symbol, and the distance between the middles of two.
const SYMBOL_SIZE: f32 = 50.0;
const SYMBOL_PITCH: f32 = 55.0;
/// Empty rows above and below the ink, as the atlas has them.
const MARGIN: f32 = 6.0;

/// A texture being drawn. Places are from its middle, rightwards and downwards.
struct Stencil(Vec<u8>);

impl Stencil {
    fn new() -> Self {
        Self(vec![0; SIDE * SIDE])
    }

    fn place(index: usize) -> Vec2 {
        Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5 - SIDE as f32 / 2.0
    }

    fn stamp(&mut self, corner: Vec2, width: usize, coverage: &[u8]) {
        let corner = (corner + SIDE as f32 / 2.0).round().as_ivec2();
        for (y, row) in (corner.y..).zip(coverage.chunks(width.max(1))) {
            for (x, &ink) in (corner.x..).zip(row) {
                if [x, y].iter().all(|at| (0..SIDE as i32).contains(at)) {
                    let texel = &mut self.0[y as usize * SIDE + x as usize];
                    *texel = texel.saturating_add(ink);
                }
            }
        }
    }

    /// `None` if it is blank.
    fn finish(self) -> Option<Numeral> {
        let inked = || (0..self.0.len()).filter(|&index| self.0[index] > 0).map(Self::place);
        let half = inked().map(Vec2::abs).reduce(Vec2::max)?;
        Some(Numeral {
            width: 2.0 * half.x,
            height: 2.0 * (half.y + MARGIN),
            reach: inked().map(Vec2::length_squared).reduce(f32::max).map(f32::sqrt),
            texture: Mipmap::new(SIDE, self.0),
        })
    }
}

/// From one to six. All have the same reach, so their pips are of one size.
pub fn pips(count: i32) -> Option<Numeral> {
    // Each pip but the middle one has another opposite it.
    let pairs = [Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::X].into_iter().take(count as usize / 2);
    let middle = (count % 2 == 1).then_some(Vec2::ZERO);
    let mut stencil = Stencil::new();
    let side = 2 * PIP_RADIUS as usize + 2;
    let coverage = |index: usize| {
        let place =
            Vec2::new((index % side) as f32, (index / side) as f32) + 0.5 - side as f32 / 2.0;
        (255.0 * (PIP_RADIUS + 0.5 - place.length())) as u8
    };
    let pip: Vec<u8> = (0..side * side).map(coverage).collect();
    for centre in pairs.flat_map(|pip| [pip, -pip]).chain(middle) {
        stencil.stamp(centre * PIP_PITCH - side as f32 / 2.0, side, &pip);
    }
    // A square of pips may reach into the face's corners.
    stencil.finish().map(|numeral| Numeral { reach: Some(PIP_PITCH + 2.0 * PIP_RADIUS), ..numeral })
}

/// A word on one line, or up to three symbols in a cluster. `font` has their outlines.
pub fn text(font: &Font, text: &str) -> Option<Numeral> {
    if text.contains(char::is_alphanumeric) { word(font, text) } else { symbols(font, text) }
}

fn word(font: &Font, text: &str) -> Option<Numeral> {
    let ems: f32 = text.chars().map(|letter| font.metrics(letter, 1.0).advance_width).sum();
    let size = (WIDEST as f32 / ems).min(LARGEST_EM);
    let glyphs: Vec<_> = text.chars().map(|letter| font.rasterize(letter, size)).collect();
    let top = glyphs.iter().map(|(it, _)| it.ymin + it.height as i32).max()?;
    let bottom = glyphs.iter().map(|(it, _)| it.ymin).min()?;
    let (mut stencil, mut pen) =
        (Stencil::new(), Vec2::new(-ems * size, (top + bottom) as f32) / 2.0);
    for (metrics, coverage) in glyphs {
        let offset = Vec2::new(metrics.xmin as f32, -(metrics.ymin + metrics.height as i32) as f32);
        stencil.stamp(pen + offset, metrics.width, &coverage);
        pen.x += metrics.advance_width;
    }
    stencil.finish()
}

fn symbols(font: &Font, text: &str) -> Option<Numeral> {
    let symbols: Vec<char> = text.chars().filter(|symbol| !symbol.is_whitespace()).collect();
    let places: &[[f32; 2]] = match symbols.len() {
        1 => &[[0.0, 0.0]],
        2 => &[[-0.5, 0.0], [0.5, 0.0]],
        _ => &[[0.0, -0.58], [-0.5, 0.29], [0.5, 0.29]],
    };
    let mut stencil = Stencil::new();
    for (&symbol, &place) in symbols.iter().zip(places) {
        let bounds = font.metrics(symbol, 1.0).bounds;
        // A dot stays smaller than a star.
        let size = (SYMBOL_SIZE / bounds.width.max(bounds.height)).min(1.5 * LARGEST_EM);
        let (metrics, coverage) = font.rasterize(symbol, size);
        let half = Vec2::new(metrics.width as f32, metrics.height as f32) / 2.0;
        stencil.stamp(Vec2::from(place) * SYMBOL_PITCH - half, metrics.width, &coverage);
    }
    stencil.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::font;

    #[test]
    fn each_pip_and_each_symbol_adds_its_ink() {
        let ink = |numeral: Option<Numeral>| numeral.unwrap().texture.mean();
        let font = font::outlines("■".chars().collect()).unwrap();
        for count in 2..=6 {
            let each = ink(pips(count)) / count as f32;
            assert!((each / ink(pips(1)) - 1.0).abs() < 0.1, "{count} pips");
        }
        let [one, three] = ["■", "■■■"].map(|symbols| ink(text(&font, symbols)));
        assert!((three / one - 3.0).abs() < 0.15);
    }

    #[test]
    fn the_widest_faces_stay_within_their_texture() {
        let font = font::outlines("WÉg■".chars().collect()).unwrap();
        for face in ["WWWWWWWW", "Ég", "■■■"] {
            let Numeral { width, height, .. } = text(&font, face).unwrap();
            assert!(width <= WIDEST as f32 && height < SIDE as f32, "{face}: {width} × {height}");
        }
        assert!(text(&font, "").is_none());
    }
}
