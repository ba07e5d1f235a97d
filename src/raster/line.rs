//! Thin lines, by Wu's method: at each step along one, the two pixels that it passes between share
//! its ink. As a polygon it would take a block of eight in every row.

use glam::Vec2;

use super::Size;
use super::kernel::{Line, Paint};

/// In pixels. Two would not hold the ink of a wider one.
pub const WIDEST: f32 = 1.5;
/// One pixel, in the fixed point that a line is stepped in.
const PIXEL: f32 = 65536.0;

/// The line between two `ends` on a patch of this `size`. `weight` is its opacity times its width.
/// `None` if it nears the patch's border.
pub fn between(ends: [Vec2; 2], size: Size, colour: u32, weight: f32) -> Option<Line> {
    let is_inside = |at: f32, side: usize| (1..side as i32 - 2).contains(&(at as i32));
    if !ends.iter().all(|end| is_inside(end.x, size.width) && is_inside(end.y, size.height)) {
        return None;
    }
    let along = (ends[1] - ends[0]).abs();
    let is_steep = along.y > along.x;
    let [from, to] = if is_steep { ends.map(|end| Vec2::new(end.y, end.x)) } else { ends };
    let (from, to) = if from.x < to.x { (from, to) } else { (to, from) };
    let (first, slope) = (from.x as u16 + 1, (to.y - from.y) / (to.x - from.x));
    let weight = weight * (1.0 + slope * slope).sqrt();
    Some(Line {
        is_steep,
        weight: ((weight * Paint::OPAQUE as f32 + 0.5) as u32).min(Paint::OPAQUE) as u8,
        first,
        count: to.x as u16 + 1 - first,
        across: ((from.y + slope * (f32::from(first) - from.x)) * PIXEL) as i32,
        slope: ((slope * PIXEL) as i32).clamp(-0xffff, 0xffff),
        colour: colour | 0xff << 24,
    })
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use crate::raster::kernel::Corners;
    use crate::raster::{Ink, Patch, Rasterizer, Rect};

    use super::*;

    /// The ink on a patch, and its middle.
    fn moments(patch: &Patch) -> (f32, Vec2) {
        let places = (0..64 * 64).map(|index| (index % 64, index / 64));
        let inks = places.map(|(x, y)| ((patch.from(x, y)[0] >> 24) as f32, x, y));
        let sums: Vec3 = inks.map(|(ink, x, y)| Vec3::new(x as f32, y as f32, 1.0) * ink).sum();
        (sums.z, sums.truncate() / sums.z)
    }

    #[test]
    fn a_line_has_the_ink_of_its_polygon_in_the_same_place() {
        let (mut rasterizer, [mut line, mut polygon]) = <(Rasterizer, [Patch; 2])>::default();
        for step in 0..40 {
            // The longer ones leave the patch, and so are polygons too.
            let (turn, length) = (Vec2::from_angle(step as f32 * 0.16), [25.0, 45.0][step % 2]);
            let at = |x: f32, y: f32| Vec2::new(31.3, 32.6) + turn.rotate(Vec2::new(x * length, y));
            let corners = [at(-1.0, -0.6), at(1.0, -0.6), at(1.0, 0.6), at(-1.0, 0.6)];
            for patch in [&mut line, &mut polygon] {
                patch.clear(Rect::new(0, 0, 64, 64));
            }
            rasterizer
                .draw(&mut line, |it| it.line([at(-1.0, 0.0), at(1.0, 0.0)], 1.2, Vec3::ONE, 0.4));
            rasterizer.draw(&mut polygon, |it| {
                assert!(it.outline(&corners));
                it.cover(Corners::Round).mix(&Ink::solid(Vec3::ONE), 0.4);
            });
            let [(ink, middle), (due, _)] = [&line, &polygon].map(moments);
            let place = at(0.0, 0.0) - 0.5;
            assert!((ink / due - 1.0).abs() < 0.05, "{step}: {ink} for {due}");
            assert!((middle - place).dot(turn.perp()).abs() < 0.06, "{step}: {middle} for {place}");
        }
    }
}
