//! The camera's own move: in on a result, and out again for the next throw.
//!
//! A few dice are shown large. More are shown no larger than the default view has them, which wins
//! back what an orbit has lost to holding the whole tray.

use glam::{Vec2, Vec3Swizzles};

use crate::dice::Tray;
use crate::easing::smoothstep;
use crate::raster::{Rect, Size};
use crate::render::Camera;
use crate::throw::TableDie;

const FEW_DICE: usize = 3;
/// Pixels to a world unit, on a screen no larger than `USUAL`. A d20 is then over 180 pixels wide.
const SCALE: f32 = 158.0;
const USUAL: Vec2 = Vec2::new(752.0, 560.0);
/// The share of the screen's height that is kept clear round the dice.
const PADDING: f32 = 0.02;
const CLOSEST_ZOOM: f32 = 2.0;
/// From this zoom on, the view is centred on the dice.
const CENTRED_ZOOM: f32 = 0.4;
/// The way out is quicker, because the hand is waiting at the tray's edge.
const STEPS_IN: u32 = 28;
const STRIDE_OUT: u32 = 2;

#[derive(Debug, Default)]
pub struct CloseUp {
    /// Of the way in.
    steps: u32,
    /// Where it ends: the camera's zoom, and its pan.
    end: (f32, Vec2),
}

impl CloseUp {
    /// Whether there is anything to gain on so many dice.
    pub fn is_of_use(camera: Camera, dice: usize) -> bool {
        let usual = Camera::default();
        dice > 0 && (dice <= FEW_DICE || (camera.yaw, camera.pitch) != (usual.yaw, usual.pitch))
    }

    /// Takes a step in on `dice`, as `camera` would see them.
    pub fn step_in(&mut self, camera: Camera, dice: &[TableDie], (tray, size): (Tray, Size)) {
        self.steps = (self.steps + 1).min(STEPS_IN);
        self.end = closest(camera, dice, (tray, size));
    }

    pub fn step_out(&mut self) {
        self.steps = self.steps.saturating_sub(STRIDE_OUT);
    }

    pub fn is_out(&self) -> bool {
        self.steps == 0
    }

    pub fn is_in(&self) -> bool {
        self.steps == STEPS_IN
    }

    /// `camera`, moved in as far as the close-up has come.
    pub fn applied_to(&self, camera: Camera) -> Camera {
        if self.is_out() {
            return camera;
        }
        let share = self.steps as f32 / STEPS_IN as f32;
        let eased = smoothstep(share);
        let (zoom, pan) = (camera.zoom + self.end.0 * eased, camera.pan + self.end.1 * eased);
        Camera { zoom, pan, focus: Vec2::ZERO, ..camera }
    }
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
            bounds.intersect(clear) == bounds
                && view.focal <= largest * view.depth(die.pose.position)
        })
    };
    let distance = |camera: Camera| camera.view(tray, size).eye.length();
    let usual = Camera { margins: camera.margins, ..Camera::default() };
    let most = match dice.len() <= FEW_DICE {
        true => CLOSEST_ZOOM,
        false => (distance(camera) / distance(usual)).log2().max(0.0),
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
