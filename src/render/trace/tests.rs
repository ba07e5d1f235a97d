//! The tracer's geometry against slow answers that share no code with it.

use glam::{Quat, Vec2, Vec3};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::hull::Ray;
use super::lightmap::LightMap;
use super::object::Object;
use super::photons;
use super::walk::Walk;
use crate::dice::{Hue, Kind, Pose, Tray};
use crate::raster::{Size, unpack};
use crate::render::assets::room::{Room, Rooms};
use crate::render::assets::skins::Skin;
use crate::render::context::FrameContext;
use crate::render::figure::Figure;
use crate::render::scene::camera::Camera;
use crate::render::scene::quality::Quality;
use crate::render::scene::{Die, Emphasis};
use crate::settings::{DiceSet, Look, RoomChoice};

const KINDS: [Kind; 8] =
    [Kind::D4, Kind::D6, Kind::D8, Kind::D10, Kind::D12, Kind::D20, Kind::D30, Kind::Coin];

fn object(room: &Room, kind: Kind, pose: Pose, look: &Look) -> Object {
    let tray = Tray::for_count(12);
    let view = Camera::default().view(tray, Size::new(752, 560));
    let (fence, quality, camera_moving) = (None, Quality::Full, false);
    let context = FrameContext { view, tray, fence, look, room, quality, camera_moving };
    let die = Die { kind, pose, style: Hue::Ruby.into(), emphasis: Emphasis::Plain, ring: None };
    let skin = Skin { colour: die.style.colour, ..Skin::default() };
    Object::new(&Figure { die, skin, flourish: None }, &[], &context)
}

fn point(random: &mut ChaCha8Rng) -> Vec3 {
    Vec3::from([0; 3].map(|_| random.random_range(-1.0..1.0)))
}

/// The distance to, and the normal of, each plane that a ray goes out by, or with -1 in by.
fn planes(kind: Kind, turn: Quat, ray: Ray, way: f32) -> impl Iterator<Item = (f32, Vec3)> {
    let faces = kind.solid().faces.iter().map(move |face| (turn * face.centre, turn * face.normal));
    let met = faces.filter(move |(_, normal)| way * normal.dot(ray.direction) > 0.0);
    met.map(move |(centre, n)| (n.dot(centre - ray.origin) / n.dot(ray.direction), n))
}

fn way_out(kind: Kind, turn: Quat, ray: Ray) -> (f32, Vec3) {
    planes(kind, turn, ray, 1.0).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

fn way_in(kind: Kind, turn: Quat, ray: Ray) -> Option<(f32, Vec3)> {
    let first = planes(kind, turn, ray, -1.0).max_by(|a, b| a.0.total_cmp(&b.0))?;
    (0.0 < first.0 && first.0 < way_out(kind, turn, ray).0).then_some(first)
}

#[test]
fn a_ray_leaves_sharp_glass_where_glams_refraction_sends_it() {
    let (random, room) =
        (&mut ChaCha8Rng::seed_from_u64(1), Rooms::embedded().open(RoomChoice::Lounge));
    let (mut compared, mut agreed, work) = (0, 0, &mut 0);
    for kind in KINDS {
        let turn = Quat::from_scaled_axis(point(random) * 2.0);
        let look = Look { edge_strength: 0.0, ..Look::default() };
        let hull = object(&room, kind, Pose { position: Vec3::Y, rotation: turn }, &look).hull;
        for _ in 0..300 {
            let origin = point(random).normalize() * 8.0;
            let ray = Ray { origin, direction: (point(random) * 0.5 - origin).normalize() };
            let (found, expected) = (hull.entry(&ray, work), way_in(kind, turn, ray));
            assert_eq!(found.is_some(), expected.is_some(), "{kind:?} {ray:?}");
            let (Some(entry), Some((distance, normal))) = (found, expected) else { continue };

            let mut inside = Ray {
                origin: ray.at(distance),
                direction: ray.direction.refract(normal, 1.0 / 1.5),
            };
            let mut walk = Walk::new((entry.point, entry.normal), ray.direction, 1.5);
            for _ in 0..4 {
                let ((distance, normal), hit) =
                    (way_out(kind, turn, inside), walk.advance(&hull, work).unwrap());
                let leaving = walk.bounce(&hit).map_or(Vec3::ZERO, |(direction, _)| direction);
                compared += 1;
                agreed += usize::from(
                    hit.point.distance(inside.at(distance)) < 1e-3
                        && leaving.distance(inside.direction.refract(-normal, 1.5)) < 1e-2,
                );
                inside = Ray {
                    origin: inside.at(distance),
                    direction: inside.direction.reflect(normal),
                };
            }
        }
    }
    // A ray within rounding of an edge may go either way.
    assert!(compared > 5000 && compared - agreed < 10, "{agreed} of {compared}");
}

#[test]
fn a_cubes_edges_and_corners_are_those_of_a_ball_rolled_round_a_smaller_cube() {
    const RADIUS: f32 = 0.06;
    let (random, room) =
        (&mut ChaCha8Rng::seed_from_u64(2), Rooms::embedded().open(RoomChoice::Lounge));
    let look = Look { edge_strength: 1.0, ..Look::default() };
    let pose = Pose { position: Vec3::Y, rotation: Quat::IDENTITY };
    let (hull, core) =
        (object(&room, Kind::D6, pose, &look).hull, Kind::D6.solid().inradius - RADIUS);
    let mut on_edges = 0;
    for _ in 0..2000 {
        let origin = point(random).normalize() * 8.0;
        let ray = Ray { origin, direction: (point(random) * 0.4 - origin).normalize() };
        let inner = Ray { origin: point(random) * core, direction: ray.direction };
        for hit in [hull.entry(&ray, &mut 0), hull.exit(&inner, &mut 0)].into_iter().flatten() {
            let from_core = hit.point - hit.point.clamp(Vec3::splat(-core), Vec3::splat(core));
            assert!((from_core.length() - RADIUS).abs() < 0.05 * RADIUS, "{hit:?}");
            assert!(from_core.normalize().dot(hit.normal) > 0.99, "{hit:?}");
            on_edges += usize::from(hit.is_on_edge);
        }
    }
    assert!(on_edges > 500, "{on_edges}");
}

/// The map of one die, with or without its photons.
fn lightmap(objects: &[Object], look: &Look, has_photons: bool) -> LightMap {
    let map = LightMap::new(objects);
    for index in (0..photons::count(&map)).filter(|_| has_photons) {
        photons::shoot(index, &objects[0], (&map, look), &mut 0);
    }
    for index in 0..map.width * map.height {
        map.develop((index % map.width, index / map.width), objects, look, &mut 0);
    }
    map
}

fn light_at(map: &LightMap, place: Vec2) -> f32 {
    (unpack(map.at(place)).y * 255.0 / 128.0).powi(2)
}

#[test]
fn an_opaque_die_hides_as_much_of_the_room_as_random_rays_find() {
    let (random, room) =
        (&mut ChaCha8Rng::seed_from_u64(3), Rooms::embedded().open(RoomChoice::Lounge));
    let look = Look { set: DiceSet::Metal, key_light: 0.0, ..Look::default() };
    for kind in [Kind::D4, Kind::D6, Kind::D20] {
        let pose = kind.resting(0, 0.0, 0.0, 0.4);
        let map = lightmap(&[object(&room, kind, pose, &look)], &look, false);
        for place in [Vec2::new(0.8, 0.1), Vec2::new(0.2, 0.85)] {
            let origin = Vec3::new(place.x, 0.0, place.y) - pose.position;
            // A point on a ball that stands on the floor lies in a cosine-weighted direction.
            let points = std::iter::repeat_with(|| point(random)).filter(|it| it.length() < 1.0);
            let rays =
                points.map(|it| Ray { origin, direction: (it.normalize() + Vec3::Y).normalize() });
            let open = rays.take(3000).filter(|&ray| way_in(kind, pose.rotation, ray).is_none());
            let (found, expected) = (light_at(&map, place), open.count() as f32 / 3000.0);
            assert!(
                expected < 0.97 && (found - expected).abs() < 0.03,
                "{kind:?}: {found} for {expected}"
            );
        }
    }
}

#[test]
fn photons_through_glass_that_bends_nothing_fill_its_shadow_again() {
    let room = Rooms::embedded().open(RoomChoice::Lounge);
    let look = Look { ior: 1.0, dispersion: 0.0, tint: 0.0, ..Look::default() };
    let objects = [object(&room, Kind::D12, Kind::D12.resting(0, 0.0, 0.0, 0.4), &look)];
    let [without, with] = [false, true].map(|has_photons| {
        light_at(&lightmap(&objects, &look, has_photons), objects[0].influence.0)
    });
    // The lamp gives a little over half of the light.
    assert!((0.48..0.56).contains(&(with - without)), "{without}, {with}");
}
