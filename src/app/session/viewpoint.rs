//! Steers the camera from the buttons, and keeps a close view on the dice.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use super::close_up::{CloseUp, Subject};
use crate::dice::Tray;
use crate::render::Camera;
use crate::throw::{STEP_SECONDS, TableDie};

/// Speeds a second: radians, but for the zoom's own scale and the pan's world units.
const ORBIT_SPEED: f32 = FRAC_PI_2;
const TILT_SPEED: f32 = 0.8;
const GAZE_SPEED: f32 = 0.8;
const ZOOM_SPEED: f32 = 1.0;
const PAN_SPEED: f32 = 5.0;
/// The share of the way to the dice that the focus goes in a step, and the least that it goes.
const EASE: f32 = 0.15;
const LEAST_EASE: f32 = 0.02;
/// The pixels that a margin grows or shrinks by in a step.
const MARGIN_STRIDE: i32 = 12;

/// What the buttons ask of the camera, each from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Steering {
    pub orbit: f32,
    pub zoom: f32,
    pub tilt: f32,
    pub pan: Vec2,
    pub gaze: Vec2,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct CameraMode {
    pub pad: Pad,
    pub hides_hints: bool,
}

/// What the D-pad does to the camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pad {
    #[default]
    Orbits,
    Pans,
    Looks,
}

impl Pad {
    pub fn next(self) -> Self {
        [Self::Pans, Self::Looks, Self::Orbits][self as usize]
    }
}

#[derive(Debug, Default)]
pub struct Viewpoint {
    /// As the player has set it.
    camera: Camera,
    close_up: CloseUp,
    /// Those that the camera's own are on their way to.
    margins: [i32; 2],
    /// The player has zoomed since the last throw, which ends its close-up.
    has_zoomed: bool,
    /// The dice, the screen or its margins have changed since the last step.
    must_refit: bool,
    /// Where the dice are. Any change to the camera repaints the screen, so its focus follows this
    /// only while it is zoomed in, when the focus matters.
    aim: Vec2,
}

impl Viewpoint {
    pub fn camera(&self) -> Camera {
        self.close_up.applied_to(self.camera)
    }

    /// Frames the dice between these rows of pixels at the top and the bottom, at once.
    pub fn set_margins(&mut self, margins: [i32; 2]) {
        (self.margins, self.camera.margins) = (margins, margins);
        self.must_refit = !self.close_up.is_out();
    }

    /// The same, over a few steps.
    pub fn ease_margins(&mut self, margins: [i32; 2]) {
        self.margins = margins;
    }

    /// Advances by one step.
    pub fn tick(&mut self, mut steering: Steering, subject: Subject) {
        if steering == Steering::default() && !self.is_busy(subject) {
            return;
        }
        let before = self.camera();
        for (margin, wanted) in self.camera.margins.iter_mut().zip(self.margins) {
            *margin += (wanted - *margin).clamp(-MARGIN_STRIDE, MARGIN_STRIDE);
        }
        if before.zoom >= Camera::CLOSEST {
            // A close-up may be closer than the player can go.
            steering.zoom = steering.zoom.min(0.0);
        }
        self.has_zoomed |= steering.zoom != 0.0;
        if steering.zoom > 0.0 && !self.close_up.is_out() {
            // The player's zoom goes on from the close-up's.
            self.close_up = CloseUp::default();
            (self.camera.zoom, self.camera.focus) = (before.zoom, before.pan);
            (self.camera.yaw, self.camera.pitch) = (before.yaw, before.pitch);
        } else if !self.close_up.is_out() {
            // Zooming out first leaves the close-up.
            steering.zoom = 0.0;
        }
        self.steer(steering, subject.tray);
        self.close_up.step(self.camera, subject, self.wants_close_up(subject));
        let (moving, blurred) = (self.camera() != before, before.blurred.saturating_sub(1));
        self.camera.blurred = if moving || before.moving { Camera::PARTS } else { blurred };
        (self.camera.moving, self.must_refit) = (moving, false);
    }

    /// A view that the player has zoomed, panned or turned away is left as it is.
    fn wants_close_up(&self, subject: Subject) -> bool {
        let Camera { zoom, pan, gaze, .. } = self.camera;
        let is_chosen = self.has_zoomed || (zoom, pan, gaze) != (0.0, Vec2::ZERO, Vec2::ZERO);
        !is_chosen && CloseUp::is_of_use(self.camera, subject.result.len())
    }

    fn steer(&mut self, steering: Steering, tray: Tray) {
        let (was_close, camera) = (self.camera.zoom > 0.0, &mut self.camera);
        camera.yaw += steering.orbit * ORBIT_SPEED * STEP_SECONDS;
        camera.pitch += steering.tilt * TILT_SPEED * STEP_SECONDS;
        camera.zoom += steering.zoom * ZOOM_SPEED * STEP_SECONDS;
        camera.gaze += steering.gaze * GAZE_SPEED * STEP_SECONDS;
        let (sin, cos) = camera.yaw.sin_cos();
        let across = Vec2::new(cos, -sin) * steering.pan.x - Vec2::new(sin, cos) * steering.pan.y;
        camera.pan += across * PAN_SPEED * STEP_SECONDS;
        camera.clamp(tray);
        if camera.zoom > 0.0 {
            let way = self.aim - camera.focus;
            let arrives = !was_close || way.length() <= LEAST_EASE;
            let stride = (way * EASE).clamp_length_min(LEAST_EASE);
            camera.focus = if arrives { self.aim } else { camera.focus + stride };
        }
    }

    /// Whether it would move with no steering.
    pub fn is_busy(&self, subject: Subject) -> bool {
        let is_following = self.camera.zoom > 0.0 && self.camera.focus != self.aim;
        let has_arrived = match self.wants_close_up(subject) {
            true => self.close_up.is_in() && !self.must_refit,
            false => self.close_up.is_out(),
        };
        let is_unsettled = self.camera.moving || self.camera.blurred > 0;
        is_unsettled || self.camera.margins != self.margins || is_following || !has_arrived
    }

    pub fn reset(&mut self) {
        self.camera = Camera { margins: self.camera.margins, ..Camera::default() };
        (self.close_up, self.must_refit) = (CloseUp::default(), true);
    }

    /// A close view stays where it is until it is aimed again.
    pub fn begin_throw(&mut self) {
        (self.has_zoomed, self.must_refit) = (false, true);
        self.aim = if self.camera.zoom > 0.0 { self.camera.focus } else { Vec2::ZERO };
    }

    /// Aims at the middle of the dice, or at their best cluster if the middle is nearly bare.
    pub fn aim_at(&mut self, dice: &[TableDie], tray: Tray) {
        let reach = Vec2::new(tray.half_width, tray.half_depth) / 2.0 - 0.4;
        let places = || dice.iter().map(|die| Vec2::new(die.pose.position.x, die.pose.position.z));
        let near =
            |centre: Vec2| places().filter(move |&at| (at - centre).abs().cmple(reach).all());
        let middle = places().sum::<Vec2>() / dice.len().max(1) as f32;
        let cluster = |seed: Vec2| near(seed).sum::<Vec2>() / near(seed).count().max(1) as f32;
        let best = places().max_by_key(|&seed| near(seed).count()).map_or(middle, cluster);
        self.aim = if 2 * near(middle).count() >= near(best).count() { middle } else { best };
    }

    /// Aims at one die.
    pub fn aim_at_die(&mut self, die: &TableDie) {
        self.aim = Vec2::new(die.pose.position.x, die.pose.position.z);
    }
}
