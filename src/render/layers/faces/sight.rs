//! Cuts a cell by the wall that its rays run towards.

use glam::{Vec2, Vec3};

use crate::raster::{Affine, Polygon};
use crate::render::layers::lighting::DieLighting;
use crate::render::layers::tray;
use crate::render::optics::beam::Cell;

/// A ray that nears a wall more slowly than this runs along it.
const LEAST_APPROACH: f32 = 0.05;

/// What the rays of a cell meet.
#[derive(Clone, Copy)]
pub enum Sight {
    /// The floor or the room.
    Open,
    /// With the light that leaves it.
    Wall(Vec3),
}

/// Gives `paint` the parts of `cell` that fall short of the wall, meet it, and pass over it.
#[cold]
pub fn split(cell: &Cell, lighting: &DieLighting, mut paint: impl FnMut(&Cell, Sight)) {
    let DieLighting { body, context, .. } = lighting;
    let (position, direction) = (body.die.pose.position, cell.rays.direction);
    let start = position + cell.rays.origin_at(cell.polygon.centroid());
    let ahead = context.walls(position).filter(|it| it.outward.dot(direction) > LEAST_APPROACH);
    let flights = ahead.map(|wall| (-wall.beyond(start) / wall.outward.dot(direction), wall));
    let Some((_, wall)) = flights.min_by(|a, b| a.0.total_cmp(&b.0)) else {
        return paint(cell, Sight::Open);
    };
    let (rays, _) = cell.rays.advanced(wall.outward, -wall.beyond(position));
    let slope = Vec2::from(rays.steps.map(|step| step.y));
    let height = Affine::through(rays.anchor, position.y + rays.origin.y, slope);
    let (lowest, highest) = cell.polygon.range(height);
    if highest < 0.0 || lowest > wall.height {
        return paint(cell, Sight::Open);
    }

    let colour = tray::inner_colour(&wall, &body.light, context);
    let [mut short, mut rest, mut met, mut over] = [Polygon::default(); 4];
    short.clip_from(cell.polygon, height.scaled(-1.0, 0.0));
    rest.clip_from(cell.polygon, height);
    met.clip_from(&rest, height.scaled(-1.0, wall.height));
    over.clip_from(&rest, height.scaled(1.0, -wall.height));
    let parts = [(short, Sight::Open), (met, Sight::Wall(colour * colour)), (over, Sight::Open)];
    for (polygon, sight) in parts.iter().filter(|(polygon, _)| !polygon.is_empty()) {
        paint(&Cell { polygon, ..*cell }, *sight);
    }
}
