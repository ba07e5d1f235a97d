//! The beams against answers that share no code with them.

use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};

use super::{Beam, Cell, Detail, Tracer, Visitor};
use crate::dice::{Hue, Kind, Pose, Tray};
use crate::raster::Size;
use crate::render::assets::room::{Room, Rooms};
use crate::render::assets::skins::Skin;
use crate::render::bits::members;
use crate::render::context::FrameContext;
use crate::render::figure::Figure;
use crate::render::optics::body::Body;
use crate::render::scene::camera::{Camera, View};
use crate::render::scene::quality::Quality;
use crate::render::scene::{Die, Emphasis};
use crate::settings::{Look, RoomChoice};

/// For a cell's centre: its place on the screen, its area, and the point of the table seen there.
struct Sightings<'a> {
    tracer: Tracer<'a>,
    area: f32,
    seen: Vec<(Vec2, f32, Vec3)>,
}

impl Visitor for Sightings<'_> {
    fn cell(&mut self, cell: &Cell) {
        self.area += cell.area;
        if cell.transmitted > 0.5 && cell.rays.direction.y < -0.4 {
            let (body, centre) = (self.tracer.body, cell.polygon.centroid());
            let position = body.die.pose.position;
            let rays = cell.arriving(body, self.tracer.ior, centre, Vec3::Y, -position.y);
            self.seen.push((centre, cell.area, position + rays.origin));
        }
    }
}

fn view() -> View {
    Camera::default().view(Tray::for_count(12), Size::new(752, 560))
}

/// Traces the faces that the eye sees, and checks that their cells tile them.
fn sightings(room: &Room, kind: Kind, pose: Pose, ior: f32) -> Vec<(Vec2, f32, Vec3)> {
    let (look, tray) = (Look { ior, ..Look::default() }, Tray::for_count(12));
    let context = FrameContext {
        view: view(),
        tray,
        fence: None,
        look: &look,
        room,
        quality: Quality::Full,
        camera_moving: false,
    };
    let die = Die { kind, pose, style: Hue::Ruby.into(), emphasis: Emphasis::Plain, ring: None };
    let skin = Skin { colour: die.style.colour, ..Skin::default() };
    let figure = Figure { die, skin, flourish: None };
    let body = Body::new(&figure, &context);
    let tracer = Tracer { body: &body, ior, detail: Detail::of(&body, &context, 1.0) };
    let mut sightings = Sightings { tracer, area: 0.0, seen: Vec::new() };
    let mut area = 0.0;
    for face in members(body.front) {
        let plane = (body.centre(face), body.normals.get(face));
        Beam::entering(&tracer, &context.view, plane).trace(
            &tracer,
            &body.polygon(face),
            &mut Default::default(),
            &mut sightings,
        );
        area += body.polygon(face).area();
    }
    assert!((sightings.area / area - 1.0).abs() < 0.01, "{kind:?}: {} of {area}", sightings.area);
    sightings.seen
}

fn room() -> Arc<Room> {
    Rooms::embedded().open(RoomChoice::Lounge)
}

fn poses() -> impl Iterator<Item = (Kind, Pose)> {
    let kinds = [Kind::D4, Kind::D6, Kind::D8, Kind::D10, Kind::D12, Kind::D20];
    (0..36).map(move |n| {
        let t = n as f32;
        let rotation = Quat::from_scaled_axis(Vec3::new(t.sin(), (t * 1.7).cos(), t * 0.1) * 2.0);
        (
            kinds[n % 6],
            Pose { position: Vec3::new(4.0 * (t * 0.9).sin(), 0.9, 2.0 * t.cos()), rotation },
        )
    })
}

fn on_table(from: Vec3, direction: Vec3) -> Vec3 {
    from - direction * (from.y / direction.y)
}

/// One ray from the eye, through a solid of planes, by glam's own refraction.
fn ray_trace(kind: Kind, pose: Pose, ior: f32, pixel: Vec2) -> Option<Vec3> {
    let solid = kind.solid();
    let planes = |from: Vec3, direction: Vec3, sign: f32| {
        let normals = solid.faces.iter().map(|face| pose.rotation * face.normal);
        let met = normals.filter(move |normal| sign * normal.dot(direction) > 0.0);
        met.map(move |n| ((solid.inradius - n.dot(from - pose.position)) / n.dot(direction), n))
    };
    let (mut at, mut direction) = (view().eye, view().ray(pixel).normalize());
    let (distance, normal) = planes(at, direction, -1.0).max_by(|a, b| a.0.total_cmp(&b.0))?;
    (at, direction) = (at + direction * distance, direction.refract(normal, 1.0 / ior));
    for _ in 0..8 {
        let (distance, normal) = planes(at, direction, 1.0).min_by(|a, b| a.0.total_cmp(&b.0))?;
        at += direction * distance;
        match direction.refract(-normal, ior) {
            Vec3::ZERO => direction = direction.reflect(normal),
            out => return (out.y < 0.0).then(|| on_table(at, out)),
        }
    }
    None
}

#[test]
fn a_slab_shifts_the_table_as_snells_law_says() {
    let room = room();
    let pose = Pose { position: Vec3::Y * Kind::D6.solid().inradius, rotation: Quat::IDENTITY };
    let thickness = 2.0 * pose.position.y;
    for ior in [1.2, 1.5, 2.4] {
        let seen = sightings(&room, Kind::D6, pose, ior);
        let (pixel, _, point) = seen.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        let ray = view().ray(pixel).normalize();
        let incidence = (-ray.y).acos();
        let expected = thickness * (incidence.tan() - (incidence.sin() / ior).asin().tan());
        let shift = (point - on_table(view().eye, ray)).z;
        assert!(
            expected > 0.08 && (shift - expected).abs() < 0.01,
            "{ior}: {shift} for {expected}"
        );
    }
}

#[test]
fn an_index_of_one_bends_nothing() {
    let room = room();
    for (kind, pose) in poses() {
        let seen = sightings(&room, kind, pose, 1.0);
        assert!(!seen.is_empty());
        for (pixel, _, point) in seen.into_iter().filter(|&(_, area, _)| area > 40.0) {
            let error = view().project(point).distance(pixel);
            assert!(error < 1.5, "{kind:?}: {error} pixels");
        }
    }
}

#[test]
fn a_ray_tracer_sees_the_same_points_of_the_table() {
    let room = room();
    let (mut agreed, mut compared, mut bent) = (0.0, 0.0, 0.0);
    for (kind, pose) in poses() {
        for (pixel, area, point) in sightings(&room, kind, pose, 1.5) {
            let traced = ray_trace(kind, pose, 1.5, pixel);
            agreed += if traced.is_some_and(|t| t.distance(point) < 0.06) { area } else { 0.0 };
            bent += area * point.distance(on_table(view().eye, view().ray(pixel)));
            compared += area;
        }
    }
    assert!(
        compared > 40_000.0 && bent / compared > 0.4,
        "{compared} pixels, bent {}",
        bent / compared
    );
    assert!(agreed / compared > 0.95, "{agreed} of {compared} pixels");
}
