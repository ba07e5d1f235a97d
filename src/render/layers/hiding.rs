//! Cuts out of a die's pictures what the walls hide. The walls lie under those pictures, in the
//! backdrop, so a still camera never paints them again.

use glam::{Vec2, Vec3};

use crate::raster::{Drawing, Polygon, Rect};
use crate::render::context::FrameContext;
use crate::render::scene::walls::Wall;

/// The walls between the eye and a die at `position`.
pub fn walls_before(position: Vec3, context: &FrameContext) -> impl Iterator<Item = Wall> + use<> {
    let eye = context.view.eye;
    context
        .walls(position)
        .filter(move |wall| wall.beyond(eye) > 0.0 && wall.beyond(position) < 0.0)
}

/// For such a die, whose picture covers `bounds`.
pub fn hide_die(drawing: &mut Drawing, bounds: Rect, position: Vec3, context: &FrameContext) {
    cut(drawing, bounds, walls_before(position, context), context);
}

/// For its ground, which ends at every wall.
pub fn hide_ground(drawing: &mut Drawing, bounds: Rect, position: Vec3, context: &FrameContext) {
    cut(drawing, bounds, context.walls(position), context);
}

fn cut(
    drawing: &mut Drawing,
    bounds: Rect,
    walls: impl Iterator<Item = Wall>,
    context: &FrameContext,
) {
    let Rect { x0, y0, x1, y1 } = bounds.grow(2);
    let whole =
        [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(|(x, y)| Vec2::new(x as f32, y as f32));
    let mut hidden = Polygon::default();
    for wall in walls {
        hidden.clip_from(&whole, wall.past_edge(&context.view));
        if !hidden.is_empty() {
            drawing.erase(&hidden);
        }
    }
}
