//! From a polygon to its edges, its rows and its blocks.

use glam::Vec2;

use crate::raster::kernel::operands::{Columns, Edges, Placement, Sides};

/// `0.97 × the longer + 0.39 × the shorter` is within 5% of a vector's length.
const LENGTH_WEIGHTS: [f32; 2] = [0.96875, 0.390625];
/// A narrower blur, in pixels, is no different from anti-aliasing.
const LEAST_FEATHER: f32 = 1.5;

/// Puts a polygon's corners on a grid, and finds its bounds and its area there. `target` gets the
/// last corner, then all of them, then the last three more times.
pub fn place_corners(target: &mut [Vec2], polygon: &[Vec2], placement: &mut Placement) {
    let Placement { origin, density, reach, size, .. } = *placement;
    let (last, target) = (polygon[polygon.len() - 1], &mut target[..polygon.len() + 4]);
    target.fill((last - origin) * density);
    let (mut low, mut high, mut before, mut sums) = (last, last, Vec2::ZERO, Vec2::ZERO);
    for (placed, &corner) in target[1..].iter_mut().zip(polygon) {
        *placed = (corner - origin) * density;
        (low, high) = (low.min(corner), high.max(corner));
        sums += Vec2::new(before.y, before.x) * (corner - last);
        before = corner - last;
    }
    placement.bounds = [(low, 1.0 - reach), (high, 1.0 + reach)].map(|(corner, margin)| {
        let corner = margin + (corner - origin) * density;
        [(corner.x as u32).min(size[0]), (corner.y as u32).min(size[1])]
    });
    placement.doubled_area = sums.y - sums.x;
}

/// Works out the `edges` of four sides, and narrows `rows` to the pixels that those leave. Returns
/// how many sides are long enough to have an edge.
pub fn narrow(rows: &mut [[Columns; 4]], edges: &mut Edges, sides: &Sides) -> usize {
    if sides.is_fresh != 0 {
        rows.fill([sides.columns; 4]);
    }
    *edges = Edges::default();
    let mut count = 0;
    for (index, ends) in sides.corners.windows(2).enumerate() {
        let (from, to) = (ends[0], ends[1]);
        let (outward, size) = (Vec2::new(to.y - from.y, from.x - to.x), (to - from).abs());
        if size.element_sum() <= sides.shortest {
            continue;
        }
        let [longer, shorter] = LENGTH_WEIGHTS;
        let span = match sides.widths.map(|widths| widths[index]) {
            Some(width) if width > LEAST_FEATHER => {
                (size.max_element() * longer + size.min_element() * shorter) * width
            }
            _ => size.element_sum(),
        };
        // Rounding the slopes turns the edge slightly, so it is pinned at its middle.
        let slope = (outward * quotient(sides.scale, span)).as_ivec2();
        let twice_at_middle = (from + to).dot(slope.as_vec2());
        let offset = Edges::WHOLE as i32 / 2 - (twice_at_middle as i32 >> 1);
        edges.set(index, [slope.x as i16, slope.y as i16], offset);
        if slope.x != 0 {
            let (per_slope, down) = (quotient(1.0, slope.x as f32), slope.y as f32);
            let first = (sides.limit + twice_at_middle * 0.5 - down * sides.top) * per_slope;
            narrow_by(rows, slope.x > 0, 1.0 + first, down * per_slope);
        }
        count += 1;
    }
    count
}

/// For one edge, which meets the first row at `column` and each next one `step` further left.
fn narrow_by(rows: &mut [[Columns; 4]], is_right: bool, mut column: f32, step: f32) {
    let one = (step * 256.0) as i32;
    let two = one.saturating_add(one);
    for four in rows {
        let first = (column * 256.0) as i32;
        let second = first.saturating_sub(one);
        let columns = [first, second, first.saturating_sub(two), second.saturating_sub(two)];
        for ([from, to], column) in four.iter_mut().zip(columns) {
            let column = (column >> 8).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            match is_right {
                true => *to = column.min(*to),
                false => *from = column.max(*from),
            }
        }
        column -= 4.0 * step;
    }
}

/// Good to 16 bits. NEON cannot divide: it estimates a reciprocal from the top nine bits of the
/// divisor, and takes one step of Newton's method.
fn quotient(dividend: f32, divisor: f32) -> f32 {
    let bits = divisor.to_bits();
    let (sign, exponent, top) = (bits & 1 << 31, bits >> 23 & 255, 256 | bits >> 15 & 255);
    let top = ((1u32 << 19) / (2 * top + 1)).div_ceil(2);
    let estimate = f32::from_bits(sign | 253u32.saturating_sub(exponent) << 23 | (top & 255) << 15);
    (2.0 - divisor * estimate) * (estimate * dividend)
}

/// Lists the blocks that cover the columns of each row, held to `width`, and returns how many.
/// `target` has room for whole rows and four more, and past the list it may be overwritten.
pub fn list_blocks(target: &mut [u32], top: usize, width: usize, rows: &[Columns]) -> usize {
    let mut count = 0;
    for (y, &[from, to]) in (top as u32..).zip(rows) {
        for x in (from.max(0)..to.min(width as i16)).step_by(8) {
            target[count] = y << 16 | x as u32;
            count += 1;
        }
    }
    count
}
