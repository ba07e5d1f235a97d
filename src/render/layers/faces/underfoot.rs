//! The shadows and the caustic round a resting die, as a small map for its cells to look at.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::raster::{Affine, Image, Patch, Rasterizer, Size};
use crate::render::context::FrameContext;
use crate::render::figure::Figure;
use crate::render::layers::caustics::Caustic;
use crate::render::layers::shadows::Shadow;
use crate::render::optics::beam::Rays;
use crate::render::optics::body::Body;
use crate::render::scene::camera::View;

/// In pixels, and pixels to a world unit.
const SIZE: Size = Size::new(128, 128);
const SCALE: f32 = 28.0;
/// A die shows the shadows of those that are this near.
const REACH: f32 = 2.1;

/// The floor from above, with the die in the middle.
#[derive(Default)]
pub struct Underfoot(Patch);

/// Whether one die shows the shadow of the other.
pub fn are_neighbours(first: &Figure, second: &Figure) -> bool {
    let apart = first.die.pose.position - second.die.pose.position;
    apart.xz().length_squared() < REACH * REACH
}

impl Underfoot {
    /// `figures` are all the dice, and `own` is one of them.
    #[cold]
    pub fn paint(
        &mut self,
        (own, figures): (&Figure, &[Figure]),
        context: &FrameContext,
        (rasterizer, caustic): (&mut Rasterizer, &mut Caustic),
    ) {
        let view = View::distant(own.die.pose.position.with_y(0.0), Vec3::NEG_Y, SCALE, SIZE);
        let (above, patch) = (FrameContext { view, ..*context }, &mut self.0);
        patch.clear(SIZE.rect());
        if !context.look.layers.shadows {
            return;
        }
        for figure in figures.iter().filter(|figure| are_neighbours(own, figure)) {
            let body = Body::new(figure, &above);
            let traced = std::ptr::eq(figure, own).then(|| {
                caustic.trace(&body, &above);
                &*caustic
            });
            Shadow::new(&body, &above, traced).paint(patch, rasterizer);
        }
        // Whatever lies beyond the map shows its border.
        patch.wipe_border();
    }

    /// The map, and its texels across the screen where `rays` have met the floor.
    pub fn seen_by(&self, rays: &Rays) -> Option<(Image<'_>, [Affine; 2])> {
        let texel = [Vec3::X, Vec3::Z].map(|axis| {
            let slope = Vec2::from(rays.steps.map(|step| step.dot(axis) * SCALE));
            let middle = SIZE.width as f32 / 2.0 - 0.5;
            Affine::through(rays.anchor, middle + rays.origin.dot(axis) * SCALE, slope)
        });
        Some((self.0.image()?, texel))
    }
}
