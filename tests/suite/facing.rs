//! The close-up of a lone die, in which its result faces the player.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use glass_dice::app::{Config, Phase};
use glass_dice::dice::{Kind, Shape};
use glass_dice::render::Die;
use glass_dice::runtime::App;
use glass_dice::store::Store;

use crate::support::hands::{config, press};
use crate::support::scenes::FLIP;

/// The middle of each face that shows the result, its normal, and the way up its numeral.
fn readings(Die { kind, pose, .. }: &Die) -> Vec<[Vec3; 3]> {
    let (solid, counted) = (kind.solid(), kind.read(pose.rotation).face);
    let reading = |face: usize| {
        let face = &solid.faces[face];
        let spoke = |n: usize| pose.rotation * (solid.vertices[face.corners[n]] - face.centre);
        let up = match kind.shape() {
            Shape::Tetrahedron => (0..3).map(spoke).max_by(|a, b| a.y.total_cmp(&b.y)).unwrap(),
            Shape::Cube => spoke(0) + spoke(1),
            _ => spoke(0),
        };
        [pose.position + pose.rotation * face.centre, pose.rotation * face.normal, up]
    };
    match kind {
        Kind::D4 => (0..4).filter(|&face| face != counted).map(reading).collect(),
        _ => vec![reading(counted)],
    }
}

#[test]
fn the_camera_turns_gently_until_the_numeral_is_upright_and_square_on() {
    for roll in ["d4", "d6", "d8", "d10", "d12", "d14", "d16", "d20", "d24", "d30", "dC"] {
        let mut app = App::new(Config { size: FLIP, ..config(roll) }, Store::in_memory());
        for _ in 0..8 {
            press(&mut app, "A");
            while app.phase() == Phase::Rolling {
                app.tick();
            }
            let die = app.view().0.dice[0].clone();
            while !app.shows_result() {
                let before = app.view().0.camera.yaw;
                app.tick();
                let turn = (app.view().0.camera.yaw - before + PI).rem_euclid(TAU) - PI;
                assert!(turn.abs().to_degrees() * 60.0 < 151.0, "{roll}: {turn}");
            }
            let scene = app.view().0;
            assert_eq!(scene.dice[0].pose, die.pose);
            let view = scene.camera.view(scene.tray, FLIP);
            let faces_the_eye = |&[middle, normal, up]: &[Vec3; 3]| {
                let on_screen = view.project(middle + up * 0.1) - view.project(middle);
                let lean = on_screen.x.atan2(-on_screen.y).abs().to_degrees();
                let slant = normal.angle_between(view.eye - middle).to_degrees();
                lean < 20.0 && slant < if die.kind == Kind::D4 { 24.0 } else { 16.0 }
            };
            assert!(readings(&die).iter().any(faces_the_eye), "{roll}: {:?}", scene.camera);
        }
    }
}
