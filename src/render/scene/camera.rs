//! The camera: what the player has done to it, and the projection that follows.
//!
//! It never rolls, so every row of the screen meets the table at one depth.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::dice::{Kind, Pose, Tray};
use crate::raster::{Rect, Size};

/// The focal length as a share of the screen's width.
const FOCAL_SHARE: f32 = 1.6;
/// The view holds every die that lies in the tray. These are the highest points of one by a wall,
/// as their height and their distance from it: those of the common dice, and a d30's.
const DIE_TOPS: [(f32, f32); 2] = [(1.1, 0.12), (1.45, 0.5)];
/// Pixels kept free above and below the tray, because a die may press a little way into a wall.
const SLACK: f32 = 2.0;
/// As the pitch falls between these, the tray sinks by this share of the free rows, to show the
/// room.
const SINKING: (f32, f32) = (0.9, 0.4);
const SUNK: f32 = 0.42;
/// Zoomed fully in, the view centres this far above the table: on the dice, not their shadows.
const CLOSE_HEIGHT: f32 = 0.5;
/// In radians: the lowest and the highest orbit, and the steepest gaze. Straight down has no
/// heading.
const PITCHES: (f32, f32) = (0.14, 1.5);
const STEEPEST_GAZE: f32 = 1.55;
/// How far the head turns to each side, down, and up past the horizon.
const GAZE_ASIDE: f32 = 1.0;
const GAZE_DOWN: f32 = 0.4;
const GAZE_ABOVE: f32 = 0.25;
/// In pixels, where the text leaves no room at all.
const LEAST_CLEAR: f32 = 16.0;
/// Nothing nearer than this to the eye is drawn.
pub const NEAR: f32 = 1.0;

/// The player's camera. Angles are in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The orbit about the vertical.
    pub yaw: f32,
    /// Elevation above the table.
    pub pitch: f32,
    /// From -1, far out, through 0 to 1, where dice are twice as wide.
    pub zoom: f32,
    /// The shift of the view across the table, as (x, z).
    pub pan: Vec2,
    /// The turn of the head, right and up.
    pub gaze: Vec2,
    /// The point of the table, as (x, z), that zooming in centres on.
    pub focus: Vec2,
    /// The rows of pixels that text covers at the top and at the bottom of the screen.
    pub margins: [i32; 2],
    /// While this is set, the backdrop and the dice may be drawn coarsely.
    pub moving: bool,
    /// Once it stops, the backdrop is made sharp a part at a time, since all at once would make a
    /// frame late. This many of [`Camera::PARTS`] are still to do.
    pub blurred: u8,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            yaw: 0.0,
            pitch: 1.08,
            zoom: 0.0,
            pan: Vec2::ZERO,
            gaze: Vec2::ZERO,
            focus: Vec2::ZERO,
            margins: [88, 90],
            moving: false,
            blurred: 0,
        }
    }
}

impl Camera {
    /// The greatest zoom that the controls reach.
    pub(crate) const CLOSEST: f32 = 1.0;

    /// How many parts the backdrop is made sharp in.
    pub const PARTS: u8 = 2;

    /// Brings every control back into its range.
    pub fn clamp(&mut self, tray: Tray) {
        let reach = Vec2::new(tray.half_width, tray.half_depth);
        self.yaw = self.yaw.rem_euclid(TAU);
        self.pitch = self.pitch.clamp(PITCHES.0, PITCHES.1);
        self.zoom = self.zoom.clamp(-1.0, Self::CLOSEST);
        self.pan = self.pan.clamp(-reach, reach);
        let highest = Vec2::new(GAZE_ASIDE, self.pitch + GAZE_ABOVE);
        self.gaze = self.gaze.clamp(-Vec2::new(GAZE_ASIDE, GAZE_DOWN), highest);
    }

    /// The same, once it has orbited and risen by these.
    pub(crate) fn turned(self, by: Vec2) -> Self {
        let pitch = (self.pitch + by.y).clamp(PITCHES.0, PITCHES.1);
        Self { yaw: self.yaw + by.x, pitch, ..self }
    }

    /// The projection onto a screen of `size`.
    pub fn view(&self, tray: Tray, size: Size) -> View {
        let width = size.width as f32;
        let clear =
            (size.height as f32 - (self.margins[0] + self.margins[1]) as f32).max(LEAST_CLEAR);
        let focal = FOCAL_SHARE * width;
        let (distance, lift) = self.fit(tray, Vec2::new(width, clear) - 2.0 * SLACK, focal);
        let closeness = self.zoom.clamp(0.0, 1.0);
        let target = self.pan + self.focus * closeness;
        let target = Vec3::new(target.x, CLOSE_HEIGHT * closeness, target.y);
        let eye = target - heading(self.yaw, self.pitch) * distance * (-self.zoom).exp2();
        let yaw = self.yaw - self.gaze.x;
        let forward = heading(yaw, (self.pitch - self.gaze.y).min(STEEPEST_GAZE));
        let right = rightwards(yaw);
        let middle = self.margins[0] as f32 + clear / 2.0 - lift * (1.0 - closeness);
        let centre = Vec2::new(width / 2.0, middle);
        View { eye, right, down: forward.cross(right), forward, focal, centre, size }
    }

    /// The least distance at which this orbit holds the tray within `room`, and how far the picture
    /// must then be raised to stand in the middle of it. Both of those are in pixels.
    fn fit(&self, tray: Tray, room: Vec2, focal: f32) -> (f32, f32) {
        let (forward, right) = (heading(self.yaw, self.pitch), rightwards(self.yaw));
        let down = forward.cross(right);
        let points = [(0.0, 0.0), DIE_TOPS[0], DIE_TOPS[1]].map(|(height, inset)| {
            [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)].map(|(x, z): (f32, f32)| {
                let (x, z) = (x * (tray.half_width - inset), z * (tray.half_depth - inset));
                let point = Vec3::new(x, height, z);
                Vec3::new(point.dot(right) * focal, point.dot(down) * focal, point.dot(forward))
            })
        });
        let points = points.as_flattened();
        let across = points.iter().map(|it| 2.0 * it.x.abs() / room.x - it.z).fold(0.0, f32::max);
        let rows = |distance: f32| {
            let rows = points.iter().map(|it| it.y / (distance + it.z));
            rows.fold((0.0, 0.0), |(top, bottom), row| (row.min(top), row.max(bottom)))
        };
        let (mut distance, (mut top, mut bottom)) = (across, rows(across));
        if bottom - top > room.y {
            // The tray's height on screen is nearly inverse to the distance, so this converges.
            for _ in 0..4 {
                distance *= (bottom - top) / room.y;
                (top, bottom) = rows(distance);
            }
        }
        let lowness = ((self.pitch - SINKING.0) / (SINKING.1 - SINKING.0)).clamp(0.0, 1.0);
        (distance, (top + bottom) / 2.0 - (room.y - (bottom - top)) * SUNK * lowness)
    }
}

fn rightwards(yaw: f32) -> Vec3 {
    Vec3::new(yaw.cos(), 0.0, -yaw.sin())
}

/// The direction of a camera that has orbited by `yaw` and looks down by `pitch`.
fn heading(yaw: f32, pitch: f32) -> Vec3 {
    -Vec3::new(yaw.sin() * pitch.cos(), pitch.sin(), yaw.cos() * pitch.cos())
}

/// A pinhole projection. Screen coordinates run right and down; pixel centres are at halves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub eye: Vec3,
    pub right: Vec3,
    pub down: Vec3,
    pub forward: Vec3,
    /// In pixels.
    pub focal: f32,
    /// Where the axis meets the screen.
    pub centre: Vec2,
    pub size: Size,
}

impl View {
    /// The distance of a point along the axis.
    pub fn depth(&self, point: Vec3) -> f32 {
        (point - self.eye).dot(self.forward)
    }

    /// Where a point in front of the camera appears.
    pub fn project(&self, point: Vec3) -> Vec2 {
        let offset = point - self.eye;
        let scale = self.focal / offset.dot(self.forward).max(NEAR * 0.25);
        self.centre + Vec2::new(offset.dot(self.right), offset.dot(self.down)) * scale
    }

    /// The direction through a point of the screen, scaled to unit depth.
    pub fn ray(&self, screen: Vec2) -> Vec3 {
        let slope = (screen - self.centre) / self.focal;
        self.forward + self.right * slope.x + self.down * slope.y
    }

    /// The pixels of a die's silhouette, unclipped.
    pub fn bounds(&self, kind: Kind, pose: Pose) -> Rect {
        let corners = kind.solid().vertices.iter();
        Rect::around(corners.map(|&v| self.project(pose.position + pose.rotation * v)))
    }
}
