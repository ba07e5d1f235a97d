//! From rays to pixels: one sample of each for a draft, and then as many as each needs.

use glam::{Vec2, Vec3};

use super::cost;
use super::hull::Ray;
use super::lightmap::NEUTRAL;
use super::object::Object;
use super::samples::{Sample, Tally, premultiplied};
use super::tracer::{Tracer, Weight, World};
use super::walk::{BANDS, GREEN, ior_of};
use crate::raster::{Rect, lerp_pixels};
use crate::render::bits::members;
use crate::render::layers::reflections;
use crate::render::optics::formulas::ramp;

// Taste.
/// A die's image in the floor: its opacity against the rasterizer's strength, and how far off the
/// die may be before it is gone.
const IMAGE_OPACITY: f32 = 0.45;
const IMAGE_REACH: f32 = 1.1;
/// Light above this is a highlight, which no numeral is.
const HIGHLIGHT: f32 = 2.0;

// Cost.
/// After so many pairs, a pixel whose samples differ by no more than so many levels has enough.
const ENOUGH: [(usize, u8); 2] = [(3, 10), (6, 34)];
/// An image in the floor is traced as if it had this part in its pixel, which leaves out echoes.
const IMAGE_PART: f32 = 0.1;

/// Samples come in pairs, either side of a pixel's centre by one of these, and the pairs take the
/// bands in turn. So each band is centred, and a grey edge gets no colour. The draft's sample is
/// the green pair at the centre.
#[rustfmt::skip]
const OFFSETS: [[f32; 2]; 12] = [
    [0.38, 0.14], [0.00, 0.00], [0.14, -0.38],
    [0.57, -0.26], [0.27, 0.57], [0.31, -0.15],
    [0.15, 0.31], [0.48, 0.40], [0.40, -0.49],
    [0.62, 0.00], [0.02, -0.62], [0.04, -0.20],
];

/// The brightest pixel of one face, and how many are highlights.
#[derive(Clone, Copy, Default)]
pub struct Highlight {
    pub at: Vec2,
    pub light: Vec3,
    pub area: f32,
}

impl Highlight {
    pub fn merge(&mut self, other: Self) {
        let area = self.area + other.area;
        if other.light.max_element() > self.light.max_element() {
            *self = other;
        }
        self.area = area;
    }
}

/// Paints a run of pixels in one row of the screen.
pub struct Run<'a> {
    pub world: &'a World<'a>,
    pub rect: Rect,
    pub work: &'a mut u32,
}

impl Run<'_> {
    /// Paints the dice with one sample a pixel, and notes their `highlights` by die and face.
    pub fn draft(&mut self, pixels: &mut [u32], highlights: &mut [Vec<Highlight>]) {
        self.each_covered(pixels, |run, _, centre, dice| {
            let Some(Sample { colour, opacity, light, source }) = run.sample(centre, dice, GREEN)
            else {
                return 0;
            };
            if light.max_element() > HIGHLIGHT {
                highlights[source.0][source.1].merge(Highlight { at: centre, light, area: 1.0 });
            }
            premultiplied(colour, opacity)
        });
    }

    /// Paints over the draft with 5, 11 or 23 samples a pixel, as they agree or differ.
    pub fn finish(&mut self, pixels: &mut [u32]) {
        self.each_covered(pixels, |run, draft, centre, dice| {
            let mut tally = Tally::default();
            for (offset, pairs) in OFFSETS.into_iter().map(Vec2::from).zip(1..) {
                let band = (pairs - 1) % BANDS.len();
                for place in [centre + offset, centre - offset] {
                    let sample = match offset == Vec2::ZERO {
                        true => Some(Sample::from(draft)),
                        false => run.sample(place, dice, band),
                    };
                    tally.add(&sample.unwrap_or_default(), band);
                }
                if ENOUGH.iter().any(|&(after, most)| pairs == after && tally.spread() <= most) {
                    break;
                }
            }
            tally.mean()
        });
    }

    /// Gives the backdrop's `pixels` their shadows and caustics, and the dice's images where those
    /// are not `covered`.
    pub fn light_floor(&mut self, pixels: &mut [u32], covered: impl Fn(usize) -> bool) {
        let World { context, table, .. } = self.world;
        let mirrored = self.overlapping(|object| object.mirror_bounds);
        if self.overlapping(|object| object.ground_bounds) | mirrored == 0 {
            return;
        }
        let (view, is_glossy) = (&context.view, context.look.layers.reflections && mirrored != 0);
        let (mut direction, step) = (view.ray(self.centre(0)), view.right / view.focal);
        for (index, pixel) in pixels.iter_mut().enumerate() {
            *self.work += cost::FLOOR_PIXEL;
            if direction.y < 0.0 {
                let (factor, on_floor) = table.shade(&Ray { origin: view.eye, direction });
                if factor != NEUTRAL {
                    *pixel = scaled(*pixel, factor);
                }
                if let Some(place) = on_floor.filter(|_| is_glossy && !covered(index)) {
                    *pixel = self.mirror(*pixel, (place, direction), mirrored);
                }
            }
            direction += step;
        }
    }

    /// A `pixel` of the floor, with the image of whichever of `dice` it mirrors.
    fn mirror(&mut self, pixel: u32, (place, direction): (Vec2, Vec3), dice: u32) -> u32 {
        let (world, direction) = (self.world, direction.with_y(-direction.y).normalize());
        let strength = reflections::strength(direction.y, &world.context) * IMAGE_OPACITY;
        let ray = Ray { origin: Vec3::new(place.x, 0.0, place.y), direction };
        let mut tracer = self.tracer(place, GREEN);
        let Some((index, hit)) = tracer.nearest(&ray, dice) else { return pixel };
        let opacity = (strength * ramp(hit.distance, IMAGE_REACH, 0.0).powi(2) * 256.0) as u32;
        if opacity == 0 {
            return pixel;
        }
        let object = &world.objects[index];
        let (light, _) = tracer.shade(
            object,
            &hit,
            direction,
            Weight { part: IMAGE_PART, dice: 1, spread: 0.0 },
        );
        lerp_pixels(pixel, premultiplied(object.tone_map.show(light), 1.0), opacity.min(256))
    }

    /// Sets each pixel that a die may cover, from itself, its centre and those dice.
    fn each_covered(
        &mut self,
        pixels: &mut [u32],
        mut paint: impl FnMut(&mut Self, u32, Vec2, u32) -> u32,
    ) {
        let (near, objects) = (self.overlapping(|object| object.bounds), self.world.objects);
        for (index, pixel) in pixels.iter_mut().enumerate().take_while(|_| near != 0) {
            let centre = self.centre(index);
            let dice: u32 =
                members(near).map(|n| u32::from(objects[n].may_cover(centre)) << n).sum();
            *self.work += cost::RUN;
            if dice != 0 {
                *pixel = paint(self, *pixel, centre, dice);
            }
        }
    }

    fn sample(&mut self, screen: Vec2, dice: u32, band: usize) -> Option<Sample> {
        *self.work += cost::SAMPLE;
        let World { context, objects, .. } = self.world;
        let ray = Ray { origin: context.view.eye, direction: context.view.ray(screen).normalize() };
        let mut tracer = self.tracer(screen, band);
        let (index, hit) = tracer.nearest(&ray, dice)?;
        let object = Some(&objects[index]).filter(|object| !object.is_hidden_at(screen))?;
        let (light, paint) =
            tracer.shade(object, &hit, ray.direction, Weight { part: 1.0, dice: 0, spread: 0.0 });
        let opacity = if context.look.layers.faces || hit.is_on_edge { 1.0 } else { paint };
        let colour = object.tone_map.show(light);
        Some(Sample { colour, opacity, light, source: (index, hit.face) })
    }

    /// One whose rough surfaces lean by a hash of `seed`.
    fn tracer(&mut self, seed: Vec2, band: usize) -> Tracer<'_> {
        let [x, y] = (seed * 64.0).as_ivec2().to_array().map(|it| it as u32);
        let stirred = x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca6b);
        let [_, bytes @ ..] = (stirred ^ stirred >> 15).wrapping_mul(0xc2b2_ae35).to_le_bytes();
        let lean = Vec3::from(bytes.map(|byte| f32::from(byte as i8) / 128.0));
        let ior = ior_of(band, self.world.context.look);
        Tracer { world: self.world, ior, lean, work: self.work }
    }

    /// The dice, as bits, of which `part` lies in the run.
    fn overlapping(&mut self, part: fn(&Object) -> Rect) -> u32 {
        let objects = self.world.objects.iter().zip(0..);
        *self.work += cost::NEIGHBOUR * self.world.objects.len() as u32;
        objects.map(|(object, n)| u32::from(part(object).overlaps(self.rect)) << n).sum()
    }

    fn centre(&self, index: usize) -> Vec2 {
        Vec2::new((self.rect.x0 + index as i32) as f32, self.rect.y0 as f32) + 0.5
    }
}

/// An opaque pixel times a light map's `factor`.
fn scaled(pixel: u32, factor: u32) -> u32 {
    let channel = |shift: u32| {
        (((pixel >> shift & 255) * (factor >> shift & 255) + 64) >> 7).min(255) << shift
    };
    pixel & 0xff00_0000 | channel(16) | channel(8) | channel(0)
}
