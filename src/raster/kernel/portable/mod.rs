//! The plain bodies of the kernels, which define their results. The parent module lists the
//! fixed-point formats.

mod outlines;

use super::blocks::Blocks;
use super::operands::{
    Blend, Corners, Edges, ImageSteps, Lanes, Line, Paint, Points, Row, Tint, UvSteps,
};
use super::textures::{Image, NormalMap, Plane};
pub use outlines::{list_blocks, narrow, place_corners};

pub const IS_NEON: bool = false;

/// As `std::array::from_fn`, whose closure only a release build inlines. Called for every channel,
/// it would take a quarter of the tests' time.
#[inline(always)]
fn from_fn<T: Copy + Default, const N: usize>(element: impl Fn(usize) -> T) -> [T; N] {
    let mut array = [T::default(); N];
    for (index, slot) in array.iter_mut().enumerate() {
        *slot = element(index);
    }
    array
}

#[inline]
fn channels(pixel: u32) -> [u32; 4] {
    from_fn(|c| pixel >> (8 * c) & 255)
}

/// A pixel from its channels, each saturated.
#[inline(always)]
fn pixel(channel: impl Fn(usize) -> u32) -> u32 {
    u32::from_le_bytes(from_fn(|c| channel(c).min(255) as u8))
}

/// `a × b / 255`, rounded.
fn scale(a: u32, b: u32) -> u32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

/// `a × b / 256`, rounded: cheaper than [`scale`] where a level does not matter.
fn weigh(a: u32, b: u32) -> u32 {
    (a * b + 128) >> 8
}

/// From `a` to `b` as `weight` goes from 0 to 128.
fn lerp(a: u32, b: u32, weight: u32) -> u32 {
    (a * (128 - weight) + b * weight + 64) >> 7
}

fn block_of(target: &mut [u32], stride: usize, (x, y): (i32, i32)) -> &mut [u32] {
    &mut target[y as usize * stride + x as usize..][..8]
}

/// Copies `source` into `target`, which is as long, last pixel first.
pub fn copy_reversed(target: &mut [u32], source: &[u32]) {
    assert_eq!(target.len(), source.len());
    for (to, from) in target.iter_mut().zip(source.iter().rev()) {
        *to = *from;
    }
}

/// Blends premultiplied `source` over `target`.
pub fn over(target: &mut [u32], source: &[u32]) {
    for (to, &from) in target.iter_mut().zip(source) {
        let (under, top) = (channels(*to), channels(from));
        *to = pixel(|c| top[c] + scale(under[c], 255 - top[3]));
    }
}

/// As [`over`] to within a level, and cheaper, for a `target` that is opaque.
pub fn over_opaque(target: &mut [u32], source: &[u32]) {
    let source = &source[..target.len()];
    for (to, &from) in target.iter_mut().zip(source) {
        *to = on_opaque(from, *to);
    }
}

fn on_opaque(top: u32, under: u32) -> u32 {
    let (top, under) = (channels(top), channels(under));
    pixel(|c| if c == 3 { under[3] } else { top[c] + under[c] - weigh(under[c], top[3]) })
}

/// [`over_opaque`], from a row of a picture.
pub fn blend_row(target: &mut [u32], source: Row) {
    over_opaque(target, source.pixels);
}

/// The same the other way round: `target` becomes itself over `backdrop`, which is opaque.
pub fn lay_on_row(target: &mut [u32], backdrop: Row) {
    let backdrop = &backdrop.pixels[..target.len()];
    target.iter_mut().zip(backdrop).for_each(|(to, &under)| *to = on_opaque(*to, under));
}

pub fn copy_row(target: &mut [u32], source: Row) {
    target.copy_from_slice(&source.pixels[..target.len()]);
}

/// Makes pixels transparent. The C library's `memset` has no NEON body.
pub fn clear(target: &mut [u32]) {
    target.fill(0);
}

/// Blends the premultiplied `colour` over `target` through the coverage in `mask`.
pub fn colour_through_mask(target: &mut [u32], colour: u32, mask: &[u8]) {
    let colour = channels(colour);
    for (to, &coverage) in target.chunks_mut(1).zip(mask) {
        over(to, &[pixel(|c| scale(colour[c], coverage.into()))]);
    }
}

/// The mean of `middle` and the mean of `before` and `after`: a 1-2-1 blur without bias.
pub fn smooth(target: &mut [u32], before: &[u32], middle: &[u32], after: &[u32]) {
    for (index, to) in target.iter_mut().enumerate() {
        let [a, b, c] = [channels(before[index]), channels(middle[index]), channels(after[index])];
        *to = pixel(|k| ((a[k] + c[k]) / 2 + b[k]).div_ceil(2));
    }
}

/// Stretches a row to twice its length. `source` holds one pixel more than half of `target`.
pub fn double(target: &mut [u32], source: &[u32]) {
    for (index, pair) in target.as_chunks_mut().0.iter_mut().enumerate() {
        *pair = doubled(source[index], source[index + 1]);
    }
}

/// A pixel, and its mean with the next.
#[inline]
fn doubled(this: u32, next: u32) -> [u32; 2] {
    let (left, right) = (channels(this), channels(next));
    [this, pixel(|c| (left[c] + right[c]).div_ceil(2))]
}

/// As [`double`], of the mean of `upper` and the row below it.
pub fn double_between(target: &mut [u32], upper: Row) {
    let mean = |index: usize| {
        let (above, below) =
            (channels(upper.pixels[index]), channels(upper.pixels[index + upper.stride]));
        pixel(|c| (above[c] + below[c]) / 2)
    };
    for (index, pair) in target.as_chunks_mut().0.iter_mut().enumerate() {
        *pair = doubled(mean(index), mean(index + 1));
    }
}

/// Pixels of `(base + grain × texel) × light`, with the base's alpha. The sum stays under 256.
pub fn colourise(target: &mut [u32], texels: &[u8], light: &[u8], base: u32, grain: u32) {
    let (base, grain) = (channels(base), channels(grain));
    for (index, to) in target.iter_mut().enumerate() {
        let (texel, light) = (texels[index].into(), light[index].into());
        let lit = |c: usize| weigh((base[c] + weigh(grain[c], texel)) & 255, light);
        *to = pixel(|c| if c == 3 { base[3] } else { lit(c) });
    }
}

/// Bilinear samples of `image` along a line, clamped at its borders. Coordinates are 16.16 texels.
pub fn fetch(target: &mut [u32], image: Image, start: [i32; 2], step: [i32; 2]) {
    for (index, to) in target.iter_mut().enumerate() {
        let at = |axis: usize| start[axis].wrapping_add(step[axis].wrapping_mul(index as i32));
        let [u, v] = from_fn(|axis| at(axis).clamp(0, image.limits()[axis]) as u32);
        let first = (v >> 16) as usize * image.stride() + (u >> 16) as usize;
        let offsets = [0, 1, image.stride(), image.stride() + 1];
        let [a, b, c, d] = from_fn(|n| channels(image.pixels()[first + offsets[n]]));
        // The top seven bits of each fraction.
        let (across, down) = (u >> 9 & 127, v >> 9 & 127);
        *to = pixel(|k| lerp(lerp(a[k], b[k], across), lerp(c[k], d[k], across), down));
    }
}

/// Applies three rows of an affine matrix to the first `count` points, rounded up to a multiple of
/// four.
pub fn transform<const N: usize>(
    target: &mut Points<N>,
    source: &Points<N>,
    count: usize,
    rows: &[[f32; 4]; 3],
) {
    let [x, y, z] = &source.0;
    for (results, row) in target.0.iter_mut().zip(rows) {
        for (index, result) in results[..count.next_multiple_of(4)].iter_mut().enumerate() {
            *result = row[3] + x[index] * row[0] + y[index] * row[1] + z[index] * row[2];
        }
    }
}

/// Says that an item will soon be read. There need be no such item.
#[inline]
pub fn preload<T>(_items: &[T], _index: usize) {}

/// Takes what `edges` hide out of `mask`, which starts full if `fresh`.
pub fn cover(mask: &mut [Lanes], blocks: &Blocks, edges: &Edges, corners: Corners, fresh: bool) {
    // Amounts are in 32nds of a pixel. An edge is worked out once for a block, at the end where it
    // hides most, and each lane then hides less by its drop.
    let drops: [Lanes; 4] = edges.slopes.map(|[slope, _]| {
        let drop = |lane: usize| (Edges::rise(slope) - i32::from(slope) * lane as i32) as u16;
        from_fn(|lane| ((u32::from(drop(lane)) + 128) >> 8) as u8)
    });
    for (lanes, (x, y)) in mask[..blocks.len()].iter_mut().zip(blocks.iter()) {
        let mut hidden: Lanes = [0; 8];
        for ((slope, offset), drop) in edges.slopes.iter().zip(&edges.offsets).zip(&drops) {
            let worst = offset.wrapping_add(i32::from(slope[0]) * x + i32::from(slope[1]) * y);
            let by_edge: Lanes =
                from_fn(|l| ((worst >> 8).clamp(0, 255) as u8).saturating_sub(drop[l]));
            hidden = match corners {
                Corners::Round => from_fn(|l| hidden[l].saturating_add(by_edge[l])),
                Corners::Mitred => from_fn(|l| hidden[l].max(by_edge[l])),
            };
        }
        // Times 8, 32nds become coverage.
        let before: Lanes = if fresh { [255; 8] } else { *lanes };
        *lanes = match corners {
            Corners::Round => from_fn(|l| before[l].saturating_sub(hidden[l].saturating_mul(8))),
            Corners::Mitred => from_fn(|l| before[l].min(!hidden[l].saturating_mul(8))),
        };
    }
}

/// Fills `target` from each pixel's first texel in `plane` and its weights across and down.
fn filter_blocks(
    target: &mut [Lanes],
    blocks: &Blocks,
    plane: &Plane,
    uv_steps: &UvSteps,
    filter: impl Fn(usize, u32, u32) -> u32,
) {
    for (lanes, (x, y)) in target[..blocks.len()].iter_mut().zip(blocks.iter()) {
        // Each lane's coordinate as a texel and seven bits of fraction, from its top 16 bits.
        let axis = |[origin, across, down]: [u32; 3], bits: u32| -> [u32; 8] {
            let moved = |step: u32, by: i32| step.wrapping_mul(by as u32) >> 16;
            let first = (origin >> 16) + moved(across, x) + moved(down, y);
            from_fn(|l| {
                ((first + (across.wrapping_mul(l as u32) >> 16)) & 0xffff) >> (16 - 7 - bits)
            })
        };
        let (u, v) = (axis(uv_steps.u, plane.bits()[0]), axis(uv_steps.v, plane.bits()[1]));
        *lanes = from_fn(|l| {
            let first = (v[l] >> 7) as usize * plane.stride() + (u[l] >> 7) as usize;
            filter(first, u[l] & 127, v[l] & 127) as u8
        });
    }
}

/// Bilinear samples of a one-channel texture.
pub fn sample(target: &mut [Lanes], blocks: &Blocks, plane: &Plane, uv_steps: &UvSteps) {
    filter_blocks(target, blocks, plane, uv_steps, |first, across, down| {
        let (left, right) = (plane.pairs()[first], plane.pairs()[first + 1]);
        let row = |r: usize| lerp(left[r].into(), right[r].into(), across);
        lerp(row(0), row(1), down)
    });
}

/// How far the normals of `map` lean along `light`, either way, bilinearly filtered.
pub fn light_scratches(
    target: &mut [Lanes],
    blocks: &Blocks,
    map: &NormalMap,
    uv_steps: &UvSteps,
    light: [i8; 2],
) {
    let plane = map.plane();
    let lit = |index: usize| {
        let term =
            |axis: usize| i16::from(plane.pairs()[index][axis] as i8) * i16::from(light[axis]);
        (u32::from(term(0).wrapping_add(term(1)).unsigned_abs()) >> 6).min(255)
    };
    filter_blocks(target, blocks, plane, uv_steps, |first, across, down| {
        let row = |start: usize| lerp(lit(start), lit(start + 1), across);
        lerp(row(first), row(first + plane.stride()), down)
    });
}

/// Applies `paint` through `mask`. `texels` are read only if the paint has a grain.
pub fn paint(
    (target, stride): (&mut [u32], usize),
    blocks: &Blocks,
    (mask, texels): (&[Lanes], &[Lanes]),
    paint: &Paint,
    blend: Blend,
) {
    let [base, gradient, grain] = [paint.base, paint.gradient, paint.grain].map(channels);
    let [across, down] = paint.t_slope;
    for (index, (x, y)) in blocks.iter().enumerate() {
        let first = paint.t_offset.wrapping_add(i32::from(across) * x + i32::from(down) * y);
        let first = first.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let texels: Lanes = if paint.grain == 0 { [0; 8] } else { texels[index] };
        for (lane, to) in block_of(target, stride, (x, y)).iter_mut().enumerate() {
            let t = (first.saturating_add(across.wrapping_mul(lane as i16)) >> 6).clamp(0, 255);
            let varying = |c: usize| gradient[c] * t as u32 + grain[c] * u32::from(texels[lane]);
            let colour: [u32; 4] =
                from_fn(|c| if c == 3 { base[3] } else { (base[c] + (varying(c) >> 8)) & 255 });
            let (under, coverage) = (channels(*to), u32::from(mask[index][lane]));
            *to = match blend {
                Blend::Add => pixel(|c| under[c] + weigh(colour[c], coverage)),
                Blend::Mix => pixel(|c| lerp(under[c], colour[c], weigh(paint.opacity, coverage))),
            };
        }
    }
}

/// Makes pixels opaque, with `colour` for whatever coverage they lacked.
pub fn seal((target, stride): (&mut [u32], usize), blocks: &Blocks, colour: u32) {
    let colour = channels(colour);
    for block in blocks.iter() {
        for to in block_of(target, stride, block) {
            let under = channels(*to);
            *to = pixel(|c| under[c] + weigh(colour[c], 255 - under[3])) | 0xff << 24;
        }
    }
}

/// At each step of a thin line, moves the two pixels that it passes between towards its colour.
pub fn line((target, stride): (&mut [u32], usize), line: &Line) {
    let (colour, [step, aside]) = (channels(line.colour), line.strides(stride));
    for (at, across) in (line.first..).zip((0..line.count).map(|n| line.across_after(n))) {
        let first = usize::from(at) * step + (across >> 16) as usize * aside;
        let share = ((across as u32 >> 9 & 127) * u32::from(line.weight)) >> 7;
        for (index, share) in [(first, u32::from(line.weight) - share), (first + aside, share)] {
            let under = channels(target[index]);
            target[index] = pixel(|c| lerp(under[c], colour[c], share));
        }
    }
}

/// Keeps the share `mask` of each pixel.
pub fn keep((target, stride): (&mut [u32], usize), blocks: &Blocks, mask: &[Lanes]) {
    for (block, lanes) in blocks.iter().zip(mask) {
        for (to, &kept) in block_of(target, stride, block).iter_mut().zip(lanes) {
            let under = channels(*to);
            *to = pixel(|c| (under[c] * (u32::from(kept).div_ceil(2)) + 64) >> 7);
        }
    }
}

/// The mean of the four texels of `image` round each pixel's place, clamped at its borders.
pub fn gather(target: &mut [[u32; 8]], blocks: &Blocks, image: Image, steps: &ImageSteps) {
    for (pixels, (x, y)) in target[..blocks.len()].iter_mut().zip(blocks.iter()) {
        *pixels = from_fn(|lane| {
            let at = |[origin, across, down]: [i32; 3], limit: i32| {
                let moved = across.wrapping_mul(x + lane as i32).wrapping_add(down.wrapping_mul(y));
                (origin.wrapping_add(moved) >> 16).clamp(0, limit >> 16) as usize
            };
            let [last_x, last_y] = image.limits();
            let first = at(steps.y, last_y) * image.stride() + at(steps.x, last_x);
            let offsets = [0, image.stride(), 1, image.stride() + 1];
            let [a, b, c, d] = from_fn(|n| channels(image.pixels()[first + offsets[n]]));
            pixel(|k| ((a[k] + b[k]) / 2 + (c[k] + d[k]) / 2).div_ceil(2))
        });
    }
}

/// Blends premultiplied `seen` over the target through `mask`, tinted, and keeps the target's alpha.
pub fn blend_texture(
    (target, stride): (&mut [u32], usize),
    blocks: &Blocks,
    (mask, seen): (&[Lanes], &[[u32; 8]]),
    &Tint { colour, sheen, opacity }: &Tint,
) {
    let (tint, sheen) = (channels(colour), channels(sheen));
    for (index, block) in blocks.iter().enumerate() {
        for (lane, to) in block_of(target, stride, block).iter_mut().enumerate() {
            let (under, top) = (channels(*to), channels(seen[index][lane]));
            let coverage = (u32::from(mask[index][lane]) * opacity) >> 7;
            let kept = |c: usize| under[c] - weigh(under[c], weigh(top[3], coverage));
            let tinted = |c: usize| (top[c] * tint[c] + top[3] * sheen[c]) >> 8 & 255;
            *to = pixel(|c| if c == 3 { under[3] } else { kept(c) + weigh(tinted(c), coverage) });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn over_is_exact_for_clear_and_opaque_pixels() {
        let mut row = [0xff12_fe80; 3];
        over(&mut row, &[0, 0xff01_0203, 0x8000_0080]);
        assert_eq!(row, [0xff12_fe80, 0xff01_0203, 0xff09_7fc0]);
    }

    #[test]
    fn fetch_interpolates_and_clamps() {
        let pixels = [0, 200, 100, 100];
        let mut row = [0; 3];
        fetch(&mut row, Image::new(&pixels, 2, 2), [-0x8000, 0x8000], [0x10000, 0]);
        assert_eq!(row, [50, 100, 149]);
    }
}
