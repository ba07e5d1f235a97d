//! The structs that the assembly reads, and proof that their fields lie where it expects them.

use std::mem::offset_of;

use crate::raster::kernel::operands::{
    Edges, ImageSteps, Lanes, Paint, Placement, Sides, Tint, UvSteps,
};

/// The patch, blocks and inputs of a kernel that paints.
#[repr(C)]
pub struct Target {
    pub pixels: *mut u32,
    /// `stride << 16 | 1`, whose dual multiply with a block gives the block's index.
    pub strides: u32,
    pub blocks: *const u32,
    pub count: usize,
    pub mask: *const Lanes,
    pub source: *const u8,
}

/// The texture and blocks of a kernel that samples a `Plane`.
#[repr(C)]
pub struct Sampler {
    pub bits: [u32; 2],
    pub stride: usize,
    pub light: [i32; 2],
    pub pairs: *const [u8; 2],
    pub blocks: *const u32,
    pub count: usize,
}

/// The blocks and the `Image` of the kernel that gathers its texels.
#[repr(C)]
pub struct Gatherer {
    pub blocks: *const u32,
    pub count: usize,
    pub pixels: *const u32,
    /// The last texel that has another to its right and below it.
    pub last: [i16; 2],
    pub stride: usize,
}

/// A straight way through an `Image`, in 16.16 texels.
#[repr(C)]
pub struct Path {
    pub start: [i32; 2],
    pub step: [i32; 2],
    pub limits: [i32; 2],
    pub stride: usize,
}

/// A thin line, from its first pixel on.
#[repr(C)]
pub struct Stroke {
    /// In bytes: to the second pixel of a step, and to the next step without and with a carry.
    pub aside: usize,
    pub steps: [usize; 2],
    /// How far it lies towards the second pixel, and what each step adds, in 2³²ths.
    pub fraction: u32,
    pub rise: u32,
    pub weight: u32,
    pub colour: u32,
    pub count: usize,
}

/// The rows whose blocks are to be listed.
#[repr(C)]
pub struct RowList {
    pub rows: usize,
    /// Its `y << 16`.
    pub first_row: usize,
    pub width: usize,
}

/// Fails the build unless a struct is aligned for `ldm`, has so many words, and has each field at
/// the word given.
macro_rules! assert_words {
    ($type:ty, $words:literal: $($field:ident $word:literal),+) => {
        const _: () = {
            assert!(align_of::<$type>() >= 4 && size_of::<$type>() == 4 * $words);
            $(assert!(offset_of!($type, $field) == 4 * $word);)+
        };
    };
}

assert_words!(Target, 6: pixels 0, strides 1, blocks 2, count 3, mask 4, source 5);
assert_words!(Sampler, 8: bits 0, stride 2, light 3, pairs 5, blocks 6, count 7);
assert_words!(Gatherer, 5: blocks 0, count 1, pixels 2, last 3, stride 4);
assert_words!(ImageSteps, 6: x 0, y 3);
assert_words!(Tint, 3: colour 0, sheen 1, opacity 2);
assert_words!(Placement, 11: origin 0, density 2, reach 3, size 4, bounds 6, doubled_area 10);
assert_words!(Sides, 8: corners 0, widths 1, scale 2, limit 3, top 4, shortest 5, columns 6, is_fresh 7);
assert_words!(Stroke, 8: aside 0, steps 1, fraction 3, rise 4, weight 5, colour 6, count 7);
assert_words!(Path, 7: start 0, step 2, limits 4, stride 6);
assert_words!(RowList, 3: rows 0, first_row 1, width 2);
assert_words!(Edges, 8: slopes 0, offsets 4);
assert_words!(UvSteps, 6: u 0, v 3);
assert_words!(Paint, 6: base 0, gradient 1, grain 2, opacity 3, t_slope 4, t_offset 5);
