//! Fixed scenes, and what the picture tests measure in them.

use glam::{Quat, Vec3};
use glass_dice::dice::{Hue, Kind, Pose, Tray};
use glass_dice::raster::{Size, Surface};
use glass_dice::render::{Camera, Die, Emphasis, Overlay, Renderer, Rooms, Scene};
use glass_dice::settings::Look;

pub const FLIP: Size = Size::new(752, 560);
pub const HALF: Size = Size::new(376, 280);

pub fn die(kind: Kind, pose: Pose) -> Die {
    Die { kind, pose, style: Hue::of(kind).into(), emphasis: Emphasis::Plain, ring: None }
}

/// No text covers these, so the tray fills the screen.
pub fn scene(dice: Vec<Die>) -> Scene {
    let camera = Camera { margins: [0, 0], ..Camera::default() };
    Scene::new(camera, Tray::for_count(dice.len()), dice, Look::default())
}

/// Six dice that have been read, and one in the air in front of another.
pub fn still_life() -> Scene {
    let kinds = [Kind::D4, Kind::D6, Kind::D8, Kind::D10, Kind::D12, Kind::D20];
    let resting = kinds.into_iter().enumerate().map(|(n, kind)| {
        let (x, z) = ((n % 3) as f32 * 2.3 - 2.3, (n / 3) as f32 * 2.2 - 1.3);
        Die { emphasis: Emphasis::Counted, ..die(kind, kind.resting(n / 2, x, z, 0.4 + n as f32)) }
    });
    let rotation = Quat::from_scaled_axis(Vec3::new(0.5, 0.2, 0.9));
    let flying = die(Kind::D20, Pose { position: Vec3::new(0.7, 1.7, -0.1), rotation });
    scene(resting.chain([flying]).collect())
}

/// The same once it has been traced.
pub fn at_rest(scene: Scene) -> Scene {
    Scene { is_at_rest: true, ..scene }
}

/// A renderer that is kept between pictures, because opening a room takes longer than painting it.
pub struct Painter(pub Renderer, pub Overlay);

impl Painter {
    pub fn new(size: Size, workers: usize) -> Self {
        Self(Renderer::new(size, Rooms::embedded(), workers), Overlay::new(size))
    }

    pub fn paint(&mut self, scene: &Scene) -> Surface {
        self.0.draw_finished(scene, &mut self.1);
        self.0.frame().clone()
    }
}

/// The largest difference between two pixels in any colour channel.
pub fn distance(a: u32, b: u32) -> u8 {
    (0..3).map(|c| a.to_le_bytes()[c].abs_diff(b.to_le_bytes()[c])).max().unwrap()
}

/// How many pixels differ by more than `levels`.
pub fn differing(a: &Surface, b: &Surface, levels: u8) -> usize {
    a.pixels().iter().zip(b.pixels()).filter(|&(&a, &b)| distance(a, b) > levels).count()
}
