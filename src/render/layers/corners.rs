//! Rounds off the corners of a die's silhouette, as on resin and metal.

use glam::Vec2;

use crate::raster::Drawing;
use crate::render::optics::body::Body;

// Taste.
/// No more than this share of a side goes into each of its corners.
const MOST_ROUNDED: f32 = 0.42;

/// Cuts each corner off `silhouette`, along the tangents of a parabola.
#[cold]
pub fn round_off(drawing: &mut Drawing, silhouette: &[Vec2], body: &Body) {
    let (count, reach) = (silhouette.len(), body.material.rounding * body.scale);
    let middle = silhouette.iter().sum::<Vec2>() / count as f32;
    let tangents: &[f32] = if body.is_coarse { &[0.33, 0.67] } else { &[0.2, 0.4, 0.6, 0.8] };
    for (index, &corner) in silhouette.iter().enumerate() {
        let [before, after] = [index + count - 1, index + 1].map(|neighbour| {
            corner
                + ((silhouette[neighbour % count] - corner) * MOST_ROUNDED).clamp_length_max(reach)
        });
        for &share in tangents {
            let (from, to) = (before.lerp(corner, share), corner.lerp(after, share));
            let along = (to - from).normalize_or_zero();
            let outwards = along.perp() * reach.copysign(along.perp_dot(corner - middle));
            let (from, to) = (from - along * reach / 2.0, to + along * reach / 2.0);
            drawing.erase(&[from, to, to + outwards, from + outwards]);
        }
    }
}
