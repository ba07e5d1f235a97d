//! Runs one kernel many times on a 64-pixel span, for `scripts/kernel-cost` to count.

use std::hint::black_box;

use glass_dice::raster::kernel::{
    Blend, Blocks, Corners, Edges, ImageSteps, Lanes, Paint, Points, Row, Tint, UvSteps,
};
use glass_dice::raster::{Image, NormalMap, Plane, kernel};

const SPAN: usize = 64;

/// Calls the named kernel of a module `calls` times. Gives whether there is such a kernel.
macro_rules! repeat {
    ($module:path, $name:expr, $calls:expr) => {{
        use $module as body;
        let source: Vec<u32> = (0..4096u32).map(|n| n.wrapping_mul(0x9e37_79b1)).collect();
        let bytes: &[u8] = bytemuck::cast_slice(&source);
        let lanes: &[Lanes] = bytemuck::cast_slice(&source);
        let (mut target, mut mask) = (vec![0u32; SPAN + 8], vec![[0u8; 8]; SPAN / 8]);
        let mut blocks = Blocks::default();
        blocks.cover_rows(0, SPAN, &[[0, SPAN as i16]]);
        let (image, plane) = (Image::new(&source, 64, 64), Plane::new(64, &bytes[..4096]));
        let map = NormalMap::new(64, bytemuck::cast_slice(&bytes[..8192]));
        let uv_steps = UvSteps { u: [0, 0x0300_0000, 0], v: [0, 0x0100_0000, 0] };
        let paint = Paint { gradient: 0x10_1010, grain: 0x20_2020, ..Paint::default() };
        let (mut points, edges) = (Points::default(), Edges::default());
        let tint = Tint { colour: source[1], sheen: 0, opacity: 99 };
        let (mut seen, steps) =
            ([[0; 8]; SPAN / 8], ImageSteps { x: [0, 50_000, 0], y: [99, 20_000, 0] });
        (0..$calls).all(|_| {
            let (whole, source) = (black_box(&mut target[..]), black_box(&source[..]));
            let (mask, blocks) = (black_box(&mut mask[..]), black_box(&blocks));
            let row = Row { pixels: source, stride: SPAN };
            match black_box($name) {
                0 => body::over(&mut whole[..SPAN], source),
                1 => body::colour_through_mask(&mut whole[..SPAN], source[3], bytes),
                2 => body::fetch(&mut whole[..SPAN], image, [0, 99], black_box([50_000, 0])),
                3 => body::fetch(&mut whole[..SPAN], image, [0, 99], black_box([50_000, 20_000])),
                4 => body::copy_reversed(&mut whole[..SPAN], &source[..SPAN]),
                5 => body::smooth(&mut whole[..SPAN], source, &source[1..], &source[2..]),
                6 => body::double(&mut whole[..SPAN], source),
                7 => body::colourise(&mut whole[..SPAN], bytes, bytes, source[1], source[2]),
                8 => body::cover(mask, blocks, black_box(&edges), Corners::Round, true),
                9 => body::sample(mask, blocks, &plane, black_box(&uv_steps)),
                10 => body::light_scratches(mask, blocks, &map, black_box(&uv_steps), [40, 90]),
                11 => body::paint(
                    (whole, SPAN),
                    blocks,
                    (lanes, lanes),
                    black_box(&paint),
                    Blend::Add,
                ),
                12 => body::seal((whole, SPAN), blocks, source[1]),
                13 => {
                    body::blend_texture((whole, SPAN), blocks, (lanes, source.as_chunks().0), &tint)
                }
                14 => (0..4).for_each(|_| {
                    let (from, rows) = black_box((&Points([[1.0; 20]; 3]), &[[1.0; 4]; 3]));
                    body::transform(black_box(&mut points), from, SPAN / 4, rows);
                }),
                15 => body::blend_row(&mut whole[..SPAN], row),
                16 => body::lay_on_row(&mut whole[..SPAN], row),
                17 => body::copy_row(&mut whole[..SPAN], row),
                18 => body::double_between(&mut whole[..SPAN], row),
                19 => body::clear(&mut whole[..SPAN]),
                20 => body::keep((whole, SPAN), blocks, lanes),
                21 => body::gather(black_box(&mut seen), blocks, image, black_box(&steps)),
                _ => return false,
            }
            true
        })
    }};
}

const NAMES: [&str; 22] = [
    "over",
    "colour_through_mask",
    "fetch_scaled",
    "fetch_affine",
    "copy_reversed",
    "smooth",
    "double",
    "colourise",
    "cover",
    "sample",
    "light_scratches",
    "paint",
    "seal",
    "blend_texture",
    "transform",
    "blend_row",
    "lay_on_row",
    "copy_row",
    "double_between",
    "clear",
    "keep",
    "gather",
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [body, name, calls] = &arguments[..] else { return println!("{}", NAMES.join("\n")) };
    let index = NAMES.iter().position(|known| known == name).unwrap_or(usize::MAX);
    let calls: usize = calls.parse().expect("a number of calls");
    let known = match body.as_str() {
        "portable" => repeat!(kernel::portable, index, calls),
        _ => kernel::neon_selected() && repeat!(kernel, index, calls),
    };
    assert!(known, "there is no {body} kernel {name}");
}
