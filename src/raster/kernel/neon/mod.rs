//! Safe signatures for the NEON bodies in `spans.s`, `outlines.s` and `blocks.s`.
//!
//! The bodies are assembly because 32-bit NEON intrinsics are not in stable Rust. Each wrapper
//! checks its lengths once. A span's last few pixels go to the portable twin.
#![allow(unsafe_code, reason = "calls into the NEON kernels")]

mod layout;

use std::arch::{asm, global_asm};

use glam::Vec2;

use super::blocks::Blocks;
use super::operands::{
    Blend, Columns, Corners, Edges, ImageSteps, Lanes, Line, Paint, Placement, Points, Row, Sides,
    Tint, UvSteps,
};
use super::portable;
use super::textures::{Image, NormalMap, Plane};
use layout::{Gatherer, Path, RowList, Sampler, Stroke, Target};

pub const IS_NEON: bool = true;

global_asm!(
    include_str!("macros.s"),
    include_str!("spans.s"),
    include_str!("outlines.s"),
    include_str!("blocks.s"),
    options(raw)
);

type RowBody = unsafe extern "C" fn(*mut u32, *const u32, usize, usize);
type CoverBody = unsafe extern "C" fn(*mut Lanes, *const u32, usize, &Edges);
type SampleBody = unsafe extern "C" fn(*mut Lanes, &Sampler, &UvSteps);
type PaintBody = unsafe extern "C" fn(&Target, &Paint);

// Span bodies take a positive multiple of eight pixels, block bodies at least one block.
unsafe extern "C" {
    fn neon_copy_reversed(target: *mut u32, source_end: *const u32, count: usize);
    fn neon_over(target: *mut u32, source: *const u32, count: usize);
    fn neon_blend_row(target: *mut u32, source: *const u32, count: usize, stride: usize);
    fn neon_lay_on_row(target: *mut u32, source: *const u32, count: usize, stride: usize);
    fn neon_copy_row(target: *mut u32, source: *const u32, count: usize, stride: usize);
    fn neon_double_between(target: *mut u32, upper: *const u32, source_count: usize, stride: usize);
    fn neon_clear(target: *mut u32, count: usize);
    fn neon_colour_through_mask(target: *mut u32, mask: *const u8, count: usize, colour: u32);
    fn neon_smooth(target: *mut u32, rows: &[*const u32; 3], count: usize);
    fn neon_double(target: *mut u32, source: *const u32, source_count: usize);
    fn neon_colourise(target: *mut u32, inputs: &[*const u8; 2], count: usize, colours: &[u32; 2]);
    fn neon_fetch(target: *mut u32, pixels: *const u32, count: usize, path: &Path);
    fn neon_line(first: *mut u32, stroke: &Stroke);
    fn neon_transform(
        target: *mut f32,
        source: *const f32,
        count: usize,
        rows: &[[f32; 4]; 3],
        array_bytes: usize,
    );
    fn neon_place_corners(
        target: *mut Vec2,
        polygon: *const Vec2,
        count: usize,
        placement: &mut Placement,
    );
    fn neon_narrow(
        sides: &Sides,
        edges: &mut Edges,
        rows: *mut [Columns; 4],
        count: usize,
    ) -> usize;
    fn neon_list_blocks(target: *mut u32, rows: *const Columns, grid: &RowList) -> usize;
    fn neon_cover_round_fresh(mask: *mut Lanes, blocks: *const u32, count: usize, edges: &Edges);
    fn neon_cover_round(mask: *mut Lanes, blocks: *const u32, count: usize, edges: &Edges);
    fn neon_cover_mitred_fresh(mask: *mut Lanes, blocks: *const u32, count: usize, edges: &Edges);
    fn neon_cover_mitred(mask: *mut Lanes, blocks: *const u32, count: usize, edges: &Edges);
    fn neon_sample(target: *mut Lanes, sampler: &Sampler, uv_steps: &UvSteps);
    fn neon_light_scratches(target: *mut Lanes, sampler: &Sampler, uv_steps: &UvSteps);
    fn neon_add_solid(target: &Target, paint: &Paint);
    fn neon_add_gradient(target: &Target, paint: &Paint);
    fn neon_add_grain(target: &Target, paint: &Paint);
    fn neon_mix_solid(target: &Target, paint: &Paint);
    fn neon_mix_gradient(target: &Target, paint: &Paint);
    fn neon_mix_grain(target: &Target, paint: &Paint);
    fn neon_seal(target: &Target, colour: u32);
    fn neon_keep(target: &Target);
    fn neon_gather(target: *mut [u32; 8], gatherer: &Gatherer, steps: &ImageSteps);
    fn neon_blend_texture(target: &Target, tint: &Tint);
}

/// Gives `wide` the whole blocks of a span's length, and `rest` where the remainder starts.
#[inline(always)]
fn split(
    target: &mut [u32],
    wide: impl FnOnce(*mut u32, usize),
    rest: impl FnOnce(&mut [u32], usize),
) {
    let whole = target.len() & !7;
    if whole > 0 {
        wide(target.as_mut_ptr(), whole);
    }
    if whole < target.len() {
        rest(&mut target[whole..], whole);
    }
}

#[inline]
pub fn copy_reversed(target: &mut [u32], source: &[u32]) {
    assert_eq!(target.len(), source.len());
    split(
        target,
        // SAFETY: both slices hold at least `count` pixels; the source is read back from its end.
        |to, count| unsafe { neon_copy_reversed(to, source.as_ptr_range().end, count) },
        |to, _| portable::copy_reversed(to, &source[..to.len()]),
    );
}

#[inline]
pub fn over(target: &mut [u32], source: &[u32]) {
    let length = target.len().min(source.len());
    split(
        &mut target[..length],
        // SAFETY: both slices hold at least `count` pixels.
        |to, count| unsafe { neon_over(to, source.as_ptr(), count) },
        |to, done| portable::over(to, &source[done..]),
    );
}

#[inline]
pub fn over_opaque(target: &mut [u32], source: &[u32]) {
    // With no row below, it preloads two cache lines further along this one.
    blend_row(target, Row { pixels: source, stride: 32 });
}

#[inline(always)]
fn from_row(target: &mut [u32], source: Row, body: RowBody, twin: impl FnOnce(&mut [u32], Row)) {
    let pixels = &source.pixels[..target.len()];
    split(
        target,
        // SAFETY: the source was just sliced to the target's length. A preload never faults.
        |to, count| unsafe { body(to, pixels.as_ptr(), count, source.stride) },
        |to, done| twin(to, Row { pixels: &pixels[done..], ..source }),
    );
}

#[inline]
pub fn blend_row(target: &mut [u32], source: Row) {
    from_row(target, source, neon_blend_row, portable::blend_row);
}

#[inline]
pub fn lay_on_row(target: &mut [u32], backdrop: Row) {
    from_row(target, backdrop, neon_lay_on_row, portable::lay_on_row);
}

#[inline]
pub fn copy_row(target: &mut [u32], source: Row) {
    from_row(target, source, neon_copy_row, portable::copy_row);
}

#[inline]
pub fn clear(target: &mut [u32]) {
    split(
        target,
        // SAFETY: the slice holds at least `count` pixels.
        |to, count| unsafe { neon_clear(to, count) },
        |to, _| portable::clear(to),
    );
}

#[inline]
pub fn colour_through_mask(target: &mut [u32], colour: u32, mask: &[u8]) {
    let length = target.len().min(mask.len());
    split(
        &mut target[..length],
        // SAFETY: both slices hold at least `count` items.
        |to, count| unsafe { neon_colour_through_mask(to, mask.as_ptr(), count, colour) },
        |to, done| portable::colour_through_mask(to, colour, &mask[done..]),
    );
}

#[inline]
pub fn smooth(target: &mut [u32], before: &[u32], middle: &[u32], after: &[u32]) {
    let rows = [before, middle, after].map(|row| row[..target.len()].as_ptr());
    split(
        target,
        // SAFETY: each row was just sliced to the target's length.
        |to, count| unsafe { neon_smooth(to, &rows, count) },
        |to, done| portable::smooth(to, &before[done..], &middle[done..], &after[done..]),
    );
}

#[inline]
pub fn double(target: &mut [u32], source: &[u32]) {
    let whole = (target.len() / 2) & !7;
    if whole > 0 {
        // SAFETY: the body reads `whole + 1` pixels, as sliced, and writes twice `whole`.
        unsafe { neon_double(target.as_mut_ptr(), source[..=whole].as_ptr(), whole) }
    }
    if whole * 2 < target.len() {
        portable::double(&mut target[whole * 2..], &source[whole..]);
    }
}

#[inline]
pub fn double_between(target: &mut [u32], Row { pixels, stride }: Row) {
    let whole = (target.len() / 2) & !7;
    if whole > 0 {
        assert!(whole < pixels[stride..].len());
        // SAFETY: the body reads `whole + 1` pixels of each row, which the lower has just been
        // found to hold, and writes twice `whole`.
        unsafe { neon_double_between(target.as_mut_ptr(), pixels.as_ptr(), whole, stride) }
    }
    if whole * 2 < target.len() {
        portable::double_between(
            &mut target[whole * 2..],
            Row { pixels: &pixels[whole..], stride },
        );
    }
}

#[inline]
pub fn colourise(target: &mut [u32], texels: &[u8], light: &[u8], base: u32, grain: u32) {
    let inputs = [texels, light].map(|bytes| bytes[..target.len()].as_ptr());
    split(
        target,
        // SAFETY: both inputs were just sliced to the target's length.
        |to, count| unsafe { neon_colourise(to, &inputs, count, &[base, grain]) },
        |to, done| portable::colourise(to, &texels[done..], &light[done..], base, grain),
    );
}

#[inline]
pub fn fetch(target: &mut [u32], image: Image, start: [i32; 2], step: [i32; 2]) {
    let path = Path { start, step, limits: image.limits(), stride: image.stride() };
    split(
        target,
        // SAFETY: coordinates are clamped to the limits, within which an `Image` has four texels.
        |to, count| unsafe { neon_fetch(to, image.pixels().as_ptr(), count, &path) },
        |to, done| {
            let at = |axis: usize| start[axis].wrapping_add(step[axis].wrapping_mul(done as i32));
            portable::fetch(to, image, [at(0), at(1)], step);
        },
    );
}

#[inline]
pub fn transform<const N: usize>(
    target: &mut Points<N>,
    source: &Points<N>,
    count: usize,
    rows: &[[f32; 4]; 3],
) {
    const { assert!(N.is_multiple_of(4)) };
    assert!(count <= N);
    let (to, from) = (target.0.as_flattened_mut().as_mut_ptr(), source.0.as_flattened().as_ptr());
    if count > 0 {
        // SAFETY: the capacity is a multiple of four, so rounding the count up stays within it.
        unsafe { neon_transform(to, from, count, rows, size_of_val(&source.0[0])) }
    }
}

#[inline]
pub fn preload<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    // SAFETY: a preload never faults, and changes nothing that a program can read.
    unsafe { asm!("pld [{}]", in(reg) address, options(nostack, preserves_flags, readonly)) }
}

#[inline]
pub fn place_corners(target: &mut [Vec2], polygon: &[Vec2], placement: &mut Placement) {
    assert!(!polygon.is_empty() && target.len() >= polygon.len() + 4);
    // SAFETY: the body reads at least one corner, and writes four more than it reads.
    unsafe { neon_place_corners(target.as_mut_ptr(), polygon.as_ptr(), polygon.len(), placement) }
}

#[inline]
pub fn narrow(rows: &mut [[Columns; 4]], edges: &mut Edges, sides: &Sides) -> usize {
    assert!(!rows.is_empty());
    // SAFETY: the body takes four rows at a time, and at least that many.
    unsafe { neon_narrow(sides, edges, rows.as_mut_ptr(), 4 * rows.len()) }
}

#[inline]
pub fn list_blocks(target: &mut [u32], top: usize, width: usize, rows: &[Columns]) -> usize {
    let grid = RowList { rows: rows.len(), first_row: top << 16, width };
    let target = &mut target[..Blocks::room_for(top, width, rows.len())];
    if rows.is_empty() {
        return 0;
    }
    // SAFETY: a row has no more blocks than the width holds, and the body writes at most four
    // entries past the list, for which the target was just sliced.
    unsafe { neon_list_blocks(target.as_mut_ptr(), rows.as_ptr(), &grid) }
}

#[inline]
pub fn cover(mask: &mut [Lanes], blocks: &Blocks, edges: &Edges, corners: Corners, fresh: bool) {
    let body: CoverBody = match (corners, fresh) {
        (Corners::Round, true) => neon_cover_round_fresh,
        (Corners::Round, false) => neon_cover_round,
        (Corners::Mitred, true) => neon_cover_mitred_fresh,
        (Corners::Mitred, false) => neon_cover_mitred,
    };
    let mask = &mut mask[..blocks.len()];
    if !blocks.is_empty() {
        // SAFETY: the mask was just sliced to one entry for each block.
        unsafe { body(mask.as_mut_ptr(), blocks.packed().as_ptr(), blocks.len(), edges) }
    }
}

#[inline]
fn sample_with(
    body: SampleBody,
    target: &mut [Lanes],
    blocks: &Blocks,
    (plane, uv_steps): (&Plane, &UvSteps),
    light: [i8; 2],
) {
    let sampler = Sampler {
        bits: plane.bits(),
        stride: plane.stride(),
        light: light.map(i32::from),
        pairs: plane.pairs().as_ptr(),
        blocks: blocks.packed().as_ptr(),
        count: blocks.len(),
    };
    if !blocks.is_empty() {
        // SAFETY: the target is sliced to one entry for each block. Texel indices are the top bits
        // of a coordinate, and a `Plane` has a spare column and row beyond them.
        unsafe { body(target[..blocks.len()].as_mut_ptr(), &sampler, uv_steps) }
    }
}

#[inline]
pub fn sample(target: &mut [Lanes], blocks: &Blocks, plane: &Plane, uv_steps: &UvSteps) {
    sample_with(neon_sample, target, blocks, (plane, uv_steps), [0; 2]);
}

pub fn light_scratches(
    target: &mut [Lanes],
    blocks: &Blocks,
    map: &NormalMap,
    uv_steps: &UvSteps,
    light: [i8; 2],
) {
    sample_with(neon_light_scratches, target, blocks, (map.plane(), uv_steps), light);
}

/// Checks that every block lies on the patch. `None` if there are none.
#[inline(always)]
fn target_of((pixels, stride): (&mut [u32], usize), blocks: &Blocks) -> Option<Target> {
    (!blocks.is_empty()).then(|| {
        assert!(blocks.fit(pixels.len(), stride));
        Target {
            pixels: pixels.as_mut_ptr(),
            strides: (stride as u32) << 16 | 1,
            blocks: blocks.packed().as_ptr(),
            count: blocks.len(),
            mask: std::ptr::null(),
            source: std::ptr::null(),
        }
    })
}

#[inline]
pub fn paint(
    patch: (&mut [u32], usize),
    blocks: &Blocks,
    (mask, texels): (&[Lanes], &[Lanes]),
    paint: &Paint,
    blend: Blend,
) {
    let Some(mut target) = target_of(patch, blocks) else { return };
    target.mask = mask[..blocks.len()].as_ptr();
    let [add, mix]: [PaintBody; 2] = if paint.grain != 0 {
        target.source = texels[..blocks.len()].as_ptr().cast();
        [neon_add_grain, neon_mix_grain]
    } else if paint.gradient != 0 {
        [neon_add_gradient, neon_mix_gradient]
    } else {
        [neon_add_solid, neon_mix_solid]
    };
    let body = if blend == Blend::Add { add } else { mix };
    // SAFETY: the blocks lie on the patch, and each input that the body reads has one entry a
    // block.
    unsafe { body(&target, paint) }
}

pub fn seal(patch: (&mut [u32], usize), blocks: &Blocks, colour: u32) {
    if let Some(target) = target_of(patch, blocks) {
        // SAFETY: the blocks lie on the patch, and the body reads no other input.
        unsafe { neon_seal(&target, colour) }
    }
}

pub fn line((pixels, stride): (&mut [u32], usize), line: &Line) {
    let Some(last) = line.count.checked_sub(1) else { return };
    let ([step, aside], ends) = (line.strides(stride), [line.across, line.across_after(last)]);
    let index = |along: u16, across: i32| {
        (usize::from(line.first) + usize::from(along)) * step + (across >> 16) as usize * aside
    };
    assert!(stride.max(line.first.into()).max(last.into()) < 0x4000 && line.slope.abs() <= 0xffff);
    assert!(ends.iter().all(|end| (0..0x4000 << 16).contains(end)));
    assert!(index(last, ends[0].max(ends[1])) + aside < pixels.len());
    let steps =
        if line.slope < 0 { [step.wrapping_sub(aside), step] } else { [step, step + aside] };
    let stroke = Stroke {
        aside: 4 * aside,
        steps: steps.map(|pixels| pixels.wrapping_mul(4)),
        fraction: (line.across as u32) << 16,
        rise: (line.slope as u32) << 16,
        weight: line.weight.into(),
        colour: line.colour,
        count: line.count.into(),
    };
    // SAFETY: the body keeps to the box round the line's ends, whose far corner is on the patch.
    unsafe { neon_line(pixels.as_mut_ptr().add(index(0, line.across)), &stroke) }
}

pub fn keep(patch: (&mut [u32], usize), blocks: &Blocks, mask: &[Lanes]) {
    let Some(mut target) = target_of(patch, blocks) else { return };
    target.mask = mask[..blocks.len()].as_ptr();
    // SAFETY: the blocks lie on the patch, and the mask has one entry a block.
    unsafe { neon_keep(&target) }
}

pub fn gather(target: &mut [[u32; 8]], blocks: &Blocks, image: Image, steps: &ImageSteps) {
    let gatherer = Gatherer {
        blocks: blocks.packed().as_ptr(),
        count: blocks.len(),
        pixels: image.pixels().as_ptr(),
        last: image.limits().map(|limit| (limit >> 16) as i16),
        stride: image.stride(),
    };
    if !blocks.is_empty() {
        // SAFETY: the target is sliced to one entry for each block. Coordinates are clamped to the
        // limits, within which an `Image` has four texels.
        unsafe { neon_gather(target[..blocks.len()].as_mut_ptr(), &gatherer, steps) }
    }
}

pub fn blend_texture(
    patch: (&mut [u32], usize),
    blocks: &Blocks,
    (mask, seen): (&[Lanes], &[[u32; 8]]),
    tint: &Tint,
) {
    let Some(mut target) = target_of(patch, blocks) else { return };
    target.mask = mask[..blocks.len()].as_ptr();
    target.source = seen[..blocks.len()].as_ptr().cast();
    // SAFETY: the blocks lie on the patch, and both inputs have one entry a block.
    unsafe { neon_blend_texture(&target, tint) }
}
