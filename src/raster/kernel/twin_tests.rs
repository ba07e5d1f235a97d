//! Every NEON kernel against its portable twin, on seeded input of all short lengths and
//! alignments. Whole buffers are compared, so a write outside a span shows too.

use glam::Vec2;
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
fn outline_kernels_equal_their_twins() {
    let random = &mut ChaCha8Rng::seed_from_u64(5);
    for round in 0..3000 {
        // From specks to sides far longer than a screen, some of them level or upright.
        let reach = [1.0, 12.0, 300.0, 20_000.0][round % 4];
        let mut polygon: Vec<Vec2> = Vec::new();
        for _ in 0..1 + round % 16 {
            let corner = Vec2::from([0; 2].map(|_| 30.0 + random.random_range(-reach..reach)));
            let last = polygon.last().copied().unwrap_or(corner);
            let choices = [last, corner.with_x(last.x), corner.with_y(last.y)];
            polygon.push(choices.get(random.random_range(0..12)).copied().unwrap_or(corner));
        }
        let start = Placement {
            origin: Vec2::new(8.5, 3.5),
            density: [1.0, 0.5][round / 4 % 2],
            reach: random.random_range(-1.0..9.0),
            size: [200, 90],
            ..Placement::default()
        };
        let [(fast, placement), plain] = [place_corners, portable::place_corners].map(|body| {
            let (mut placed, mut placement) = ([Vec2::ONE; 21], start);
            body(&mut placed, &polygon, &mut placement);
            (placed, placement)
        });
        assert_eq!((fast, placement), plain);

        let widths = [0; 4].map(|_| random.random_range(0.0..6.0));
        let sides = Sides {
            corners: fast.first_chunk().unwrap(),
            widths: random.random::<bool>().then_some(&widths),
            scale: Edges::WHOLE.copysign(placement.doubled_area),
            limit: [-4096.0, 0.0, 4096.0][round % 3],
            top: random.random_range(0..40) as f32,
            shortest: 0.3,
            columns: [3, 180],
            is_fresh: random.random_range(0..2),
        };
        let [fast, plain] = [narrow, portable::narrow].map(|body| {
            let (mut rows, mut edges) = ([[[7, 150]; 4]; 10], Edges::default());
            (body(&mut rows[..1 + round % 9], &mut edges, &sides), rows, edges)
        });
        assert_eq!(fast, plain, "{sides:?}");
    }
}

#[test]
fn a_line_equals_its_twin() {
    let random = &mut ChaCha8Rng::seed_from_u64(6);
    for round in 0..400 {
        let (patch, colour) = (pixels(random, STRIDE * STRIDE), random.random());
        let thin = Line {
            is_steep: random.random(),
            weight: random.random_range(0..=128),
            first: random.random_range(0..20),
            count: round % 20,
            across: random.random_range(20 << 16..30 << 16),
            slope: [0, 0xffff, -0xffff, random.random_range(-0xffff..0xffff)]
                [3.min(round as usize % 7)],
            colour,
        };
        assert_twins!(&patch, |t| line((t, STRIDE), &thin));
    }
}

#[test]
fn block_kernels_equal_their_twins() {
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    let mut blocks = Blocks::default();
    for length in 0..=33 {
        for offset in 0..8 {
            blocks.cover_rows(offset as usize % 3, 45, &[[offset, offset + length], [1, length]]);
            let rows = [[offset - 3, length * 2], [length, offset], [i16::MAX, i16::MIN], [9, 99]];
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
            assert_twins!(&patch, |t| keep((t, STRIDE), &blocks, &mask));
            let seen: Vec<[u32; 8]> = bytemuck::cast_slice(&pixels(random, count * 8)).to_vec();
            let [x, y] = [0; 2].map(|_| {
                [800_000, 90_000, 90_000]
                    .map(|most| random.random_range(-most..most) >> (offset / 2))
            });
            let (image, steps) = (Image::new(&patch, 21, 12), ImageSteps { x, y });
            assert_twins!(&seen, |t| gather(t, &blocks, image, &steps));
            let opacity = random.random_range(0..=128);
            let tint = Tint { colour: colours[1], sheen: colours[2], opacity };
            assert_twins!(&patch, |t| blend_texture((t, STRIDE), &blocks, (&mask, &seen), &tint));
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
    let tint = Tint { colour: 0x80, sheen: 0x10, opacity: 99 };
    for offset in 0..8 {
        let mask = at(&bytes, offset);
        assert_twins!(&bytes, |t| cover(at_mut(t, offset), &blocks, &edges, Corners::Round, false));
        assert_twins!(&patch, |t| keep((t, STRIDE), &blocks, mask));
        assert_twins!(&bytes, |t| sample(at_mut(t, offset), &blocks, &plane, &steps));
        assert_twins!(&patch, |t| paint((t, STRIDE), &blocks, (mask, mask), &brush, Blend::Mix));
        assert_twins!(&patch, |t| blend_texture((t, STRIDE), &blocks, (mask, &seen), &tint));
    }
}
