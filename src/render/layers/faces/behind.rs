//! Farther dice, seen through a cell. Their pictures are refracted already, so their light is bent
//! twice.

use glam::{Vec2, Vec3};

use crate::raster::{Affine, Drawing};
use crate::render::layers::lighting::DieLighting;
use crate::render::optics::beam::Cell;
use crate::render::optics::formulas::ramp;

// Taste.
/// A far die fades in between these cosines of a cell's rays with the view. Its picture was taken
/// from the eye, and is of no use to rays that run across it.
const ALIGNED: (f32, f32) = (0.15, 0.4);
/// It fades in between these numbers of its pixels to one of ours. Shrunk further, it would
/// sparkle.
const SHRUNK: (f32, f32) = (4.0, 2.5);
/// The light that white in its picture stands for, and how much its contrast is then played up.
const WHITE: f32 = 0.6;
const CONTRAST: f32 = 1.3;

// Cost.
/// How far a cell's rays can lie from its middle one, as a share of their die's radius.
const WIDEST_CELL: f32 = 0.8;

/// A farther die that shows through this one. Its index among those is that of its picture.
#[derive(Clone, Copy)]
pub struct Behind {
    pub position: Vec3,
    /// That of its bounding sphere.
    pub radius: f32,
    pub opacity: f32,
}

/// Paints the dice that a cell's rays meet, through the drawing's mask of that cell, whose middle
/// is `centre`. The share `filter` of their light comes through, and `rest` is the cell's light
/// from elsewhere.
#[inline]
pub fn paint(
    drawing: &mut Drawing,
    lighting: &DieLighting,
    dice: &[Option<Behind>],
    (cell, centre): (&Cell, Vec2),
    [filter, rest]: [Vec3; 2],
) {
    let DieLighting { body, context, tone_map, .. } = lighting;
    let direction = cell.rays.direction;
    let aligned = ramp(direction.dot(context.view.forward), ALIGNED.0, ALIGNED.1);
    if aligned == 0.0 {
        return;
    }
    let start = body.die.pose.position + cell.rays.origin_at(centre);
    for (picture, far) in dice.iter().enumerate() {
        let Some(far) = far else { continue };
        // A cell is no larger than its face, so most far dice are missed by all of its rays.
        let reach = far.radius + WIDEST_CELL * body.solid.circumradius;
        if (far.position - start).cross(direction).length_squared() > reach * reach {
            continue;
        }
        let Some((place, opacity)) = seen(lighting, far, cell, centre) else { continue };
        let sheen = tone_map.show(rest);
        let tint = tone_map.show(rest + filter * WHITE) - sheen;
        drawing.blend_picture((picture, &place), [tint * CONTRAST, sheen], opacity * aligned);
    }
}

/// From the screen to the place on it of what a cell shows of a far die, and how plainly it does.
/// That die's picture stands square to the view at its centre. `None` if the cell misses it.
fn seen(
    lighting: &DieLighting,
    far: &Behind,
    cell: &Cell,
    centre: Vec2,
) -> Option<([Affine; 2], f32)> {
    let DieLighting { body, context, .. } = lighting;
    let (view, offset) = (&context.view, far.position - body.die.pose.position);
    let rays =
        cell.arriving(body, context.look.ior, centre, view.forward, offset.dot(view.forward));
    let scale = view.focal / view.depth(far.position);
    // In world units, from the far die's centre.
    let aside = [view.right, view.down].map(|axis| {
        let slope = Vec2::from(rays.steps.map(|step| step.dot(axis)));
        Affine::through(centre, (rays.origin - offset).dot(axis), slope)
    });
    // Only the way from there to the cell's middle can part the two.
    let outwards = Vec2::from(aside.map(|axis| axis.at(centre)));
    let slope = aside[0].slope * outwards.x + aside[1].slope * outwards.y;
    let (nearest, _) =
        cell.polygon.range(Affine::through(centre, outwards.length_squared(), slope));
    if nearest > far.radius * outwards.length() {
        return None;
    }
    let shrink =
        scale * aside[0].slope.length_squared().max(aside[1].slope.length_squared()).sqrt();
    let (opacity, middle) =
        (far.opacity * ramp(shrink, SHRUNK.0, SHRUNK.1), view.project(far.position));
    (opacity > 0.0).then(|| ([0, 1].map(|axis| aside[axis].scaled(scale, middle[axis])), opacity))
}
