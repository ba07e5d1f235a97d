//! The key and the fill light as things with a shape, which glass shows: a window and a strip.

use glam::{Vec2, Vec3};

use crate::render::optics::formulas::ramp;
use crate::render::optics::light::{Lamp, Light};

// Taste.
/// Half the width and the height of each, as slopes.
const WINDOW: Vec2 = Vec2::new(0.26, 0.2);
const STRIP: Vec2 = Vec2::new(0.09, 0.34);
/// Their radiance, for a lamp of unit colour.
const RADIANCE: f32 = 12.0;
/// Half the width of the window's glazing bars, and of an edge in focus, as shares of its size.
const BAR: f32 = 0.07;
const EDGE: f32 = 0.01;
/// How fast roughness widens that edge.
const ROUGH_EDGE: f32 = 1.6;

// Cost.
/// No lamp shows at a smaller cosine with its middle.
const WIDEST: f32 = 0.6;

struct Panel {
    towards: Vec3,
    /// Each is scaled to reach 1 at its edge.
    axes: [Vec3; 2],
    radiance: Vec3,
    bar: f32,
}

pub struct Lamps([Panel; 2]);

impl Lamps {
    pub fn new(light: &Light) -> Self {
        let panel = |Lamp { towards, colour }: Lamp, size: Vec2, bar: f32| {
            let across = towards.cross(Vec3::Y).normalize_or(Vec3::X);
            let axes = [across / size.x, across.cross(towards) / size.y];
            Panel { towards, axes, radiance: colour * RADIANCE, bar }
        };
        Self([panel(light.key, WINDOW, BAR), panel(light.fill, STRIP, -1.0)])
    }

    /// Their light from a direction. A surface of this `roughness` blurs them.
    pub fn radiance(&self, direction: Vec3, roughness: f32) -> Vec3 {
        let edge = EDGE + ROUGH_EDGE * roughness * (0.3 + roughness);
        let mut light = Vec3::ZERO;
        for Panel { towards, axes, radiance, bar } in &self.0 {
            let ahead = direction.dot(*towards);
            if ahead > WIDEST {
                // How much of a blurred point lies between a bar and the frame, along one axis.
                let within = |axis: Vec3| {
                    let place = direction.dot(axis).abs() / ahead;
                    let past = |line: f32| ramp(place - line, -edge, edge);
                    past(-1.0) - past(1.0) - (past(-bar) - past(*bar)).max(0.0)
                };
                light += *radiance * (within(axes[0]) * within(axes[1]));
            }
        }
        light
    }
}
