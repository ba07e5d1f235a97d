//! Spreads the finest detail of a resting table over its first moments of rest, one die a step.
//! All of it at once would make a frame late.

use crate::render::{Die, Emphasis, Scene};

#[derive(Default)]
pub struct Reveal {
    /// The dice that have their finest detail, as bits.
    refined: u32,
    has_stepped: bool,
    is_pending: bool,
}

impl Reveal {
    /// Starts a step.
    pub fn tick(&mut self) {
        self.has_stepped = true;
    }

    pub fn is_pending(&self) -> bool {
        self.is_pending
    }

    /// The dice of `scene` that must still wait, as bits. Unless it `is_still`, all start again.
    ///
    /// The farthest goes first, because a die is painted again when one that it shows changes.
    pub fn waiting(&mut self, scene: &Scene, is_still: bool) -> u32 {
        let (sin, cos) = scene.camera.yaw.sin_cos();
        let nearness = |die: &Die| die.pose.position.x * sin + die.pose.position.z * cos;
        let next = |refined: u32| {
            let read = scene.dice.iter().enumerate().filter(|it| it.1.emphasis != Emphasis::Plain);
            let left = read.filter(|(slot, _)| refined >> slot & 1 == 0);
            left.min_by(|a, b| nearness(a.1).total_cmp(&nearness(b.1))).map(|(slot, _)| slot)
        };
        let has_stepped = std::mem::take(&mut self.has_stepped);
        if !is_still {
            self.refined = 0;
        } else if has_stepped && let Some(slot) = next(self.refined) {
            self.refined |= 1 << slot;
        }
        self.is_pending = next(self.refined).is_some();
        !self.refined
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Hue, Kind, Tray};
    use crate::render::Camera;
    use crate::settings::Look;

    #[test]
    fn dice_are_refined_one_a_step_from_the_back_and_start_again_when_disturbed() {
        let die = |z: f32| Die {
            kind: Kind::D20,
            pose: Kind::D20.resting(0, 0.0, z, 0.0),
            style: Hue::Teal.into(),
            emphasis: Emphasis::Counted,
            ring: None,
        };
        let (camera, tray, look) = (Camera::default(), Tray::for_count(3), Look::default());
        let scene = Scene::new(camera, tray, [0.0, 1.5, -1.5].map(die).into(), look);
        let mut reveal = Reveal::default();
        for (is_still, refined) in [(true, 0b100), (true, 0b101), (true, 0b111), (false, 0)] {
            reveal.tick();
            // Drawing twice within a step refines no more.
            assert_eq!([(); 2].map(|()| !reveal.waiting(&scene, is_still)), [refined; 2]);
            assert_eq!(reveal.is_pending(), refined != 0b111);
        }
    }
}
