//! Where the camera must be for a die's result to face it.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3Swizzles};

use crate::dice::{Kind, Pose, Tray};
use crate::render::Camera;

/// In radians. From straight above a die would look flat.
const ABOVE: f32 = 1.37;
/// A d4 is read from the side. From any lower, the room would show and have to be decoded.
const BESIDE: f32 = 0.66;
/// A numeral may lean this far, which spares the camera as much of its turn.
const LEAN: f32 = 0.17;
/// How much a d4's side counts for facing the camera already, against facing into the tray.
const HABIT: f32 = 0.5;

/// How far `camera` must orbit, and rise.
pub fn turn(camera: Camera, (kind, pose): (Kind, Pose), tray: Tray) -> Vec2 {
    let (solid, face) = (kind.solid(), kind.read(pose.rotation).face);
    // The way from the die to the eye, as (x, z).
    let (to_eye, pitch) = if kind.shape().is_read_underneath() {
        let inwards = -pose.position.xz() / Vec2::new(tray.half_width, tray.half_depth);
        let best = inwards + Vec2::from(camera.yaw.sin_cos()) * HABIT;
        let sides = solid.faces[face].neighbours.iter();
        let sides = sides.map(|&side| (pose.rotation * solid.faces[side].normal).xz());
        (sides.reduce(|a, b| if a.dot(best) > b.dot(best) { a } else { b }).unwrap_or(best), BESIDE)
    } else {
        (-(pose.rotation * kind.shape().upwards(face)).xz(), ABOVE)
    };
    let orbit = (to_eye.x.atan2(to_eye.y) - camera.yaw + PI).rem_euclid(TAU) - PI;
    Vec2::new(orbit - orbit.clamp(-LEAN, LEAN), pitch - camera.pitch)
}
