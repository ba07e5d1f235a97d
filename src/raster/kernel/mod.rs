//! The inner loops. Each has a [`portable`] body, which defines it, and on ARMv7 a NEON body with
//! identical output.
//!
//! Span kernels work on a run of pixels. Block kernels work on a list of eight-pixel [`Blocks`], so
//! that a small polygon costs one call, not one for each of its short rows.
//!
//! # Fixed point
//!
//! NEON multiplies eight pairs of bytes at once, so the kernels work in small integers.
//!
//! | Quantity | Held as | 1 is | Why |
//! |---|---|---|---|
//! | A channel, coverage, a texel | `u8` | 255 | Products are divided by 256 where a level cannot be seen, since that is a shift |
//! | A weight between two values | `u8` | 128 | The weight and its rest must both fit a byte |
//! | What an edge hides ([`Edges`]) | `i16` slopes, `i32` offset | 8192 | Seven steps across a block must fit a `u16`. Shifted down by 8 it is in 32nds of a pixel |
//! | A gradient's `t` ([`Paint`]) | `i16` slopes, `i32` offset | 16384 | It can pass 0 and 1 and still fit an `i16`. Shifted down by 6 it is a byte |
//! | A repeating texture's u and v ([`UvSteps`]) | `u32` | 2³² | Overflow is the repeat. Of the top 16 bits, up to 9 pick the texel and 7 are the weight |
//! | An image's x and y ([`fetch`]) | `i32` | 65536 a texel | Clamped, not repeated. The fraction's top 7 bits are the weight |
//! | A normal's lean, and the light on it | `i8` | 127 | Their product, shifted down by 6, is a byte |
//! | A block | `u32` | `y << 16 \| x` | One dual multiply evaluates an affine function of both |

mod blocks;
#[cfg(target_arch = "arm")]
mod neon;
mod operands;
pub mod portable;
pub(super) mod textures;
#[cfg(all(test, target_arch = "arm"))]
mod twin_tests;

#[cfg(target_arch = "arm")]
use neon as selected;
#[cfg(not(target_arch = "arm"))]
use portable as selected;

pub use blocks::Blocks;
pub use operands::{
    Blend, Columns, Corners, Edges, ImageSteps, Lanes, Line, Paint, Placement, Points, Row, Sides,
    Tint, UvSteps,
};
pub use selected::{
    blend_row, blend_texture, clear, colour_through_mask, colourise, copy_reversed, copy_row,
    cover, double, double_between, fetch, gather, keep, lay_on_row, light_scratches, line, narrow,
    over, over_opaque, paint, place_corners, preload, sample, seal, smooth, transform,
};

impl Blocks {
    /// Replaces the list with blocks that cover the columns `from..to` of each row from `top` down.
    /// The last of a row may overhang. Columns are held to `width`.
    pub fn cover_rows(&mut self, top: usize, width: usize, rows: &[Columns]) {
        self.cover_rows_by(selected::list_blocks, top, width, rows);
    }
}

/// Whether the NEON bodies are the ones that run.
pub fn neon_selected() -> bool {
    selected::IS_NEON
}
