//! One die, with all that the rays need of it worked out once.

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};

use super::cost;
use super::engraving::Engraving;
use super::hull::{Hit, Hull, Ray};
use super::lamps::Lamps;
use crate::raster::{Affine, Polygon, Rect};
use crate::render::context::FrameContext;
use crate::render::figure::Figure;
use crate::render::layers::hiding;
use crate::render::layers::post::ToneMap;
use crate::render::layers::shadows::fall;
use crate::render::optics::body::Body;
use crate::render::optics::formulas::ramp;
use crate::render::optics::light::{Lamp, POLISHED};
use crate::render::optics::material::Material;

// Taste.
/// The radius of the edges at the top of the setting's range, and what a set's own rounding adds.
const ROUNDEST: f32 = 0.06;
const SET_ROUNDING: f32 = 0.2;
/// How far a normal strays for each unit of roughness, and more for frosted glass.
const STRAY: f32 = 0.35;
const FROSTED_STRAY: f32 = 0.1;

// Cost.
/// Dice that are further apart than this do not show each other.
const NEIGHBOURHOOD: f32 = 3.2;
/// A die's light on the floor ends this far beyond its sharp shadow.
const BEYOND_SHADOW: f32 = 0.65;

/// The corners of one that holds the unit circle.
#[rustfmt::skip]
const OCTAGON: [[f32; 2]; 8] = [
    [1.0, 0.42], [0.42, 1.0], [-0.42, 1.0], [-1.0, 0.42],
    [-1.0, -0.42], [-0.42, -1.0], [0.42, -1.0], [1.0, -0.42],
];

pub struct Object {
    pub position: Vec3,
    pub rotation: Mat3,
    pub(super) hull: Hull,
    pub(super) engraving: Engraving,
    pub(super) lamps: Lamps,
    /// By face: the light on it if it were white and matt.
    pub matt: Vec<Vec3>,
    pub vertices: Vec<Vec3>,
    pub material: Material,
    /// How far roughness moves a normal.
    pub stray: f32,
    /// The share of the lamp's light that goes through it as a caustic. Rough glass scatters it.
    pub focus: f32,
    pub key: Lamp,
    pub fill: Lamp,
    pub tone_map: ToneMap,
    /// Pixels to a world unit.
    pub scale: f32,
    /// The other dice that it may show, as bits.
    pub neighbours: u32,
    /// The disc of the floor whose light it changes, as (x, z) and a radius.
    pub influence: (Vec2, f32),
    /// On the screen: itself, its image in the floor, and that disc.
    pub bounds: Rect,
    pub mirror_bounds: Rect,
    pub ground_bounds: Rect,
    /// Each is the distance in pixels inside one side of its silhouette.
    sides: Vec<Affine>,
    /// Each is positive where a wall hides it.
    walls: Vec<Affine>,
}

impl Object {
    /// `figures` are all the dice, and `figure` is one of them.
    pub fn new(figure: &Figure, figures: &[&Figure], context: &FrameContext) -> Self {
        let (body, look, view) = (Body::new(figure, context), context.look, &context.view);
        let Body { solid, material, light, .. } = body;
        let position = figure.die.pose.position;
        let radius = ROUNDEST * look.edge_strength + SET_ROUNDING * material.rounding;
        let frost = if material.is_frosted() { FROSTED_STRAY } else { 0.0 };
        let stray = STRAY * (material.finish.roughness - POLISHED).max(0.0) + frost;
        let is_near = |other: &Figure| {
            !std::ptr::eq(other, figure)
                && other.die.pose.position.distance(position) < NEIGHBOURHOOD
        };

        let vertices: Vec<Vec3> =
            (0..solid.vertices.len()).map(|it| body.vertices.get(it)).collect();
        let influence = influence(position, &vertices, light.key);
        let rim = OCTAGON.map(|corner| influence.0 + Vec2::from(corner) * influence.1);
        let rim = rim.map(|place| view.project(Vec3::new(place.x, 0.0, place.y)));
        let mirrored =
            vertices.iter().map(|&it| view.project((position + it) * Vec3::new(1.0, -1.0, 1.0)));

        let silhouette: Polygon = body.border(body.front).map(|it| body.screen[it]).collect();
        let inside = silhouette.centroid();
        let side = |(&from, &to): (&Vec2, &Vec2)| {
            let inward = (to - from).perp().normalize_or_zero();
            Affine::through(from, 0.0, inward * inward.dot(inside - from).signum())
        };
        let on_screen = |rect: Rect| rect.intersect(view.size.rect());
        let bounds = Rect::around(silhouette.iter().copied()).grow(1);
        Self {
            position,
            rotation: body.rotation,
            hull: Hull::new(&body, if look.layers.edges { radius } else { 0.0 }),
            engraving: Engraving::new(&body, look),
            lamps: Lamps::new(&light),
            matt: (0..solid.faces.len()).map(|face| light.matt(body.normals.get(face))).collect(),
            material,
            stray,
            focus: material.clarity() * ramp(stray, FROSTED_STRAY, 0.0),
            key: light.key,
            fill: light.fill,
            tone_map: ToneMap::new(context, position, material.brightness),
            scale: body.scale,
            neighbours: figures.iter().zip(0..).map(|(it, n)| u32::from(is_near(it)) << n).sum(),
            influence,
            bounds: on_screen(bounds),
            mirror_bounds: on_screen(Rect::around(mirrored)),
            ground_bounds: on_screen(Rect::around(rim).union(bounds)),
            sides: silhouette.iter().zip(silhouette.iter().cycle().skip(1)).map(side).collect(),
            walls: hiding::walls_before(position, context).map(|it| it.past_edge(view)).collect(),
            vertices,
        }
    }

    /// Whether any sample of the pixel with this centre could meet it.
    pub fn may_cover(&self, pixel: Vec2) -> bool {
        self.sides.iter().all(|side| side.at(pixel) > -1.0)
    }

    pub fn is_hidden_at(&self, screen: Vec2) -> bool {
        self.walls.iter().any(|wall| wall.at(screen) > 0.0)
    }

    /// Where a ray, which is in the world's coordinates, goes in.
    pub(super) fn hit_by(&self, ray: &Ray, work: &mut u32) -> Option<Hit> {
        *work += cost::NEIGHBOUR;
        let origin = ray.origin - self.position;
        let (nearest, radius) = (-origin.dot(ray.direction), self.hull.solid.circumradius);
        let outside = origin.length_squared() - radius * radius;
        if outside > nearest * nearest.abs() && outside > 0.0 {
            return None;
        }
        self.hull.entry(&Ray { origin, direction: ray.direction }, work)
    }
}

/// The disc that holds a die and its shadow, with room for their blur.
fn influence(position: Vec3, vertices: &[Vec3], key: Lamp) -> (Vec2, f32) {
    let middle = fall(position, key.towards).xz();
    let points = vertices.iter().flat_map(|&it| [position + it, fall(position + it, key.towards)]);
    (middle, points.map(|it| it.xz().distance(middle)).fold(0.0, f32::max) + BEYOND_SHADOW)
}
