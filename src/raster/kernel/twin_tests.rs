//! Every NEON kernel against its portable twin, on seeded input of all short lengths and
//! alignments. Whole buffers are compared, so a write outside a span shows too.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::raster::{Image, NormalMap, Plane};

const STRIDE: usize = 53;

/// Random pixels, a quarter of their channels at an extreme.
fn pixels(random: &mut ChaCha8Rng, count: usize) -> Vec<u32> {
    let mut channel = || match random.random_range(0..8) {
        0 => 0,
        1 => 255,
        _ => random.random(),
    };
    (0..count).map(|_| u32::from_le_bytes(std::array::from_fn(|_| channel()))).collect()
}

fn lanes(random: &mut ChaCha8Rng, count: usize) -> Vec<Lanes> {
    bytemuck::cast_slice(&pixels(random, count * 2)).to_vec()
}

/// Runs a call on the selected kernel and on the portable one, each on its own copy of `$start`.
macro_rules! assert_twins {
    ($start:expr, |$target:ident| $kernel:ident($($argument:expr),*)) => {{
        let start = $start;
        let (mut fast, mut plain) = ((*start).to_owned(), (*start).to_owned());
        let $target = &mut fast;
        $kernel($($argument),*);
        let $target = &mut plain;
        portable::$kernel($($argument),*);
        assert_eq!(fast, plain, stringify!($kernel));
    }};
}

#[test]
fn neon_is_selected() {
    assert!(neon_selected());
}

#[test]
fn span_kernels_equal_their_twins() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for length in 0..=41 {
        for offset in 0..8 {
            let [start, a, b, c] = std::array::from_fn(|_| pixels(random, 110));
            let (span, from) = (offset..offset + length, (offset * 3 + length) % 8);
            let (a, b, c) = (&a[from..], &b[offset..], &c[1..]);
            let bytes: &[u8] = &bytemuck::cast_slice(c)[from..];
            assert_twins!(&start, |t| copy_reversed(&mut t[span.clone()], &a[..length]));
            assert_twins!(&start, |t| over_opaque(&mut t[span.clone()], a));
            let row = Row { pixels: a, stride: 43 + offset };
            assert_twins!(&start, |t| blend_row(&mut t[span.clone()], row));
            assert_twins!(&start, |t| lay_on_row(&mut t[span.clone()], row));
            assert_twins!(&start, |t| copy_row(&mut t[span.clone()], row));
            assert_twins!(&start, |t| double_between(&mut t[offset..][..length * 2], row));
            assert_twins!(&start, |t| clear(&mut t[offset..][..length * 2]));
            assert_twins!(&start, |t| over(&mut t[span.clone()], a));
            assert_twins!(&start, |t| colour_through_mask(&mut t[span.clone()], a[0], bytes));
            assert_twins!(&start, |t| smooth(&mut t[span.clone()], a, b, c));
            assert_twins!(&start, |t| double(&mut t[offset..][..length * 2], &a[..=length]));
            assert_twins!(&start, |t| colourise(
                &mut t[span.clone()],
                bytes,
                &bytes[9..],
                a[0],
                a[1]
            ));
            let image = Image::new(a, 9, 10);
            let first = [0; 2].map(|_| random.random_range(-200_000..800_000));
            let step = [0; 2].map(|_| random.random_range(-40_000..40_000));
            assert_twins!(&start, |t| fetch(&mut t[span.clone()], image, first, step));
        }
    }
}

#[test]
fn the_vertex_transform_equals_its_twin() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    let mut number = || random.random_range(-100.0..100.0f32);
    const LARGEST: usize = 32;
    for count in 0..=LARGEST {
        let source = Points([[0; LARGEST]; 3].map(|axis| axis.map(|_| number())));
        let rows = [[0; 4]; 3].map(|row| row.map(|_| number()));
        assert_twins!(&source, |t| transform(t, &source, count, &rows));
    }
}

#[test]
fn block_kernels_equal_their_twins() {
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    let mut blocks = Blocks::default();
    for length in 0..=33 {
        for offset in 0..8 {
            blocks.cover_rows(offset as usize % 3, 45, &[[offset, offset + length], [1, length]]);
            let rows = [[offset - 3, length * 2], [length, offset], [i32::MAX, i32::MIN], [9, 99]];
            let (mut fast, mut plain) = ([0; 32], [0; 32]);
            let listed = selected::list_blocks(&mut fast, 7, 50, &rows);
            assert_eq!(listed, portable::list_blocks(&mut plain, 7, 50, &rows));
            assert_eq!(fast[..listed], plain[..listed]);
            let count = blocks.len();
            let (mask, texels) = (lanes(random, count + 1), lanes(random, count));

            let mut edges = Edges::default();
            for index in 0..4 {
                let slope =
                    [0; 2].map(|_| random.random_range(-8192..=8192) >> (index * offset / 4));
                edges.set(
                    index as usize,
                    slope,
                    random.random_range(-30_000..4000) - slope[0] as i32 * 9,
                );
            }
            for corners in [Corners::Round, Corners::Mitred] {
                assert_twins!(&mask, |t| cover(t, &blocks, &edges, corners, true));
                assert_twins!(&mask, |t| cover(t, &blocks, &edges, corners, false));
            }

            let (width, height) = (1 << (length % 10), 1 << (offset % 5));
            let noise: Vec<u8> = lanes(random, width * height / 4 + 1).concat();
            let uv_steps = UvSteps { u: random.random(), v: random.random() };
            let plane = Plane::new(width, &noise[..width * height]);
            assert_twins!(&mask, |t| sample(t, &blocks, &plane, &uv_steps));
            let map = NormalMap::new(width, bytemuck::cast_slice(&noise[..width * height * 2]));
            let light = [random.random(), random.random()];
            assert_twins!(&mask, |t| light_scratches(t, &blocks, &map, &uv_steps, light));

            let (patch, colours) = (pixels(random, STRIDE * 5), pixels(random, 3));
            for (gradient, grain) in [(0, 0), (colours[1], 0), (colours[1], colours[2])] {
                let brush = Paint {
                    base: colours[0],
                    gradient,
                    grain,
                    opacity: random.random_range(0..=128),
                    t_slope: [0; 2].map(|_| random.random_range(-4096..=4096) >> offset),
                    t_offset: random.random_range(-20_000..40_000),
                };
                for blend in [Blend::Add, Blend::Mix] {
                    assert_twins!(&patch, |t| paint(
                        (t, STRIDE),
                        &blocks,
                        (&mask, &texels),
                        &brush,
                        blend
                    ));
                }
            }
            assert_twins!(&patch, |t| seal((t, STRIDE), &blocks, colours[0]));
            let seen: Vec<[u32; 8]> = bytemuck::cast_slice(&pixels(random, count * 8)).to_vec();
            assert_twins!(&patch, |t| blend_texture(
                (t, STRIDE),
                &blocks,
                (&mask, &seen),
                colours[1],
                colours[2]
            ));
        }
    }
}

#[test]
fn lanes_may_lie_at_any_address() {
    fn at(bytes: &[u8], offset: usize) -> &[Lanes] {
        bytes[offset..].as_chunks().0
    }
    fn at_mut(bytes: &mut [u8], offset: usize) -> &mut [Lanes] {
        bytes[offset..].as_chunks_mut().0
    }
    let random = &mut ChaCha8Rng::seed_from_u64(4);
    let mut blocks = Blocks::default();
    blocks.cover_rows(0, 16, &[[0, 16]]);
    let (bytes, patch) = (lanes(random, 4).concat(), pixels(random, STRIDE));
    let (plane, edges, seen) = (Plane::new(4, &bytes), Edges::default(), [[0x8040_2010; 8]; 2]);
    let steps = UvSteps { u: random.random(), v: random.random() };
    let brush = Paint { grain: 0x20_2020, opacity: 99, ..Paint::default() };
    for offset in 0..8 {
        let mask = at(&bytes, offset);
        assert_twins!(&bytes, |t| cover(at_mut(t, offset), &blocks, &edges, Corners::Round, false));
        assert_twins!(&bytes, |t| sample(at_mut(t, offset), &blocks, &plane, &steps));
        assert_twins!(&patch, |t| paint((t, STRIDE), &blocks, (mask, mask), &brush, Blend::Mix));
        assert_twins!(&patch, |t| blend_texture((t, STRIDE), &blocks, (mask, &seen), 0x80, 0x10));
    }
}
