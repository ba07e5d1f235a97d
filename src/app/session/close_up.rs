//! The camera's own move: in on a result, and out again for the next throw.
//!
//! A few dice are shown large, and the camera turns to face a lone one. More are shown no larger
//! than the default view has them, which wins back what an orbit has lost to holding the whole tray.

use glam::{Vec2, Vec3Swizzles};

use super::facing;
use crate::dice::{Kind, Pose, Tray};
use crate::easing::smoothstep;
use crate::raster::{Rect, Size};
use crate::render::Camera;
use crate::throw::{STEP_SECONDS, TableDie};

const FEW_DICE: usize = 3;
/// Pixels to a world unit, on a screen no larger than `USUAL`. A d20 is then over 180 pixels wide.
const SCALE: f32 = 158.0;
/// A die with a greater inradius is shown no larger than one with this, to be traced as soon.
const LARGEST_DIE: f32 = 0.56;
const USUAL: Vec2 = Vec2::new(752.0, 560.0);
/// The share of the screen's height that is kept clear round the dice.
const PADDING: f32 = 0.02;
const CLOSEST_ZOOM: f32 = 2.5;
/// From this zoom on, the view is centred on the dice.
const CENTRED_ZOOM: f32 = 0.4;
/// The way out is quicker, because the hand is waiting at the tray's edge.
const STEPS_IN: u32 = 28;
const STRIDE_OUT: u32 = 2;
/// A turn takes no fewer, and so outlasts a flourish.
const LEAST_TURN_STEPS: u32 = 44;
/// In radians a second. Eased, a turn peaks at half as much again: 150 degrees.
const TURN_SPEED: f32 = 1.74;

/// What the camera looks at.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub tray: Tray,
    pub size: Size,
    /// The dice of a result that may have a close-up, or none.
    pub result: &'a [TableDie],
    /// A d4's result is then on its underside, which no camera can face.
    pub d4_centred: bool,
}

impl Subject<'_> {
    fn lone_die(&self) -> Option<(Kind, Pose)> {
        let [die] = self.result else { return None };
        let is_hidden = self.d4_centred && die.kind.shape().is_read_underneath();
        (!is_hidden).then_some((die.kind, die.pose))
    }
}

#[derive(Debug, Default)]
pub struct CloseUp {
    /// Of the way in.
    steps: u32,
    /// The die that it faces, and how far the camera orbits and rises for that.
    faced: Option<(Kind, Pose)>,
    turn: Vec2,
    /// Where it ends: the camera's zoom, and its pan.
    end: (f32, Vec2),
    /// A camera backs away to hold a tray that lies aslant. This zoom cancels that on the way.
    steadying: f32,
}

impl CloseUp {
    /// Whether there is anything to gain on so many dice.
    pub fn is_of_use(camera: Camera, dice: usize) -> bool {
        let usual = Camera::default();
        dice > 0 && (dice <= FEW_DICE || (camera.yaw, camera.pitch) != (usual.yaw, usual.pitch))
    }

    /// Takes a step in on the result, as `camera` would see it, or else a step out.
    ///
    /// Once the die that it faced has gone, it cuts: to turn back in time would be sickening.
    pub fn step(&mut self, camera: Camera, subject: Subject, is_wanted: bool) {
        let Subject { tray, size, result, .. } = subject;
        if self.faced != subject.lone_die() || self.is_out() {
            let faced = subject.lone_die();
            let turn = faced.map_or(Vec2::ZERO, |die| facing::turn(camera, die, tray));
            *self = Self { faced, turn, ..Self::default() };
        }
        if is_wanted {
            self.steps = (self.steps + 1).min(self.length());
            self.end = closest(camera.turned(self.turn), result, (tray, size));
        } else {
            let stride = if self.faced.is_some() { 1 } else { STRIDE_OUT };
            self.steps = self.steps.saturating_sub(stride);
        }
        if self.faced.is_some() {
            let eased = self.eased(self.length());
            let [start, now, end] = [0.0, eased, 1.0]
                .map(|it| distance(camera.turned(self.turn * it), tray, size).log2());
            self.steadying = now - (start + (end - start) * eased);
        }
    }

    pub fn is_out(&self) -> bool {
        self.steps == 0
    }

    pub fn is_in(&self) -> bool {
        self.steps == self.length()
    }

    /// `camera`, moved in as far as the close-up has come. It centres the dice first, so that it
    /// turns about them.
    pub fn applied_to(&self, camera: Camera) -> Camera {
        if self.is_out() {
            return camera;
        }
        let eased = self.eased(self.length());
        let zoom = camera.zoom + self.end.0 * eased + self.steadying;
        let pan = camera.pan + self.end.1 * self.eased(STEPS_IN);
        Camera { zoom, pan, focus: Vec2::ZERO, ..camera.turned(self.turn * eased) }
    }

    /// The steps of the whole way in.
    fn length(&self) -> u32 {
        let turning = (self.turn.length() / (TURN_SPEED * STEP_SECONDS)).ceil() as u32;
        if self.faced.is_some() { turning.max(LEAST_TURN_STEPS) } else { STEPS_IN }
    }

    /// How far a move of so many steps has come.
    fn eased(&self, steps: u32) -> f32 {
        smoothstep(self.steps.min(steps) as f32 / steps as f32)
    }
}

/// That of a camera which holds the whole tray.
fn distance(camera: Camera, tray: Tray, size: Size) -> f32 {
    camera.view(tray, size).eye.length()
}

/// The greatest zoom that has all of `dice` clear of the text, and none larger than it need be.
fn closest(camera: Camera, dice: &[TableDie], (tray, size): (Tray, Size)) -> (f32, Vec2) {
    let places = || dice.iter().map(|die| die.pose.position.xz());
    let middle = (places().fold(Vec2::MAX, Vec2::min) + places().fold(Vec2::MIN, Vec2::max)) / 2.0;
    let screen = Vec2::new(size.width as f32, size.height as f32);
    let largest = SCALE * (screen / USUAL).min_element().max(1.0);
    let clear =
        Rect::new(0, camera.margins[0], screen.x as i32, screen.y as i32 - camera.margins[1]);
    let clear = clear.grow(-(PADDING * screen.y) as i32);

    let pan_at = |zoom: f32| middle * (zoom / CENTRED_ZOOM).min(1.0);
    let suits = |zoom: f32| {
        let view = Camera { zoom, pan: pan_at(zoom), focus: Vec2::ZERO, ..camera }.view(tray, size);
        dice.iter().all(|die| {
            let bounds = view.bounds(die.kind, die.pose);
            let size = (die.kind.solid().inradius / LARGEST_DIE).max(1.0);
            bounds.intersect(clear) == bounds
                && view.focal * size <= largest * view.depth(die.pose.position)
        })
    };
    let usual = Camera { margins: camera.margins, ..Camera::default() };
    let most = match dice.len() <= FEW_DICE {
        true => CLOSEST_ZOOM,
        false => (distance(camera, tray, size) / distance(usual, tray, size)).log2().max(0.0),
    };
    let mut zoom = 0.0;
    for halving in 1..=10 {
        let closer = zoom + most / (1 << halving) as f32;
        if suits(closer) {
            zoom = closer;
        }
    }
    (zoom, pan_at(zoom))
}
