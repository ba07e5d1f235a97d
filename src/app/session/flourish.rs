//! The moment of light and sound that a critical or a fumble gets.

use super::Session;
use super::events::Effect;
use crate::app::play::fortune;
use crate::render::Flourish;

/// The dice wait this long for their finest detail.
const STEPS: f32 = 42.0;

impl Session {
    /// The one that is playing.
    pub fn flourish(&self) -> Option<Flourish> {
        self.flourish.filter(|&(serial, _)| serial == self.game.serial()).map(|(_, it)| it)
    }

    /// Starts one, if the result on the table has earned it.
    pub(super) fn start_flourish(&mut self) {
        if let Some((fortune, dice)) = fortune::of(&self.game) {
            self.flourish = Some((self.game.serial(), Flourish { fortune, dice, progress: 0.0 }));
            self.events.play(Effect::Chime(fortune));
        }
    }

    pub(super) fn advance_flourish(&mut self) {
        self.flourish.take_if(|(_, flourish)| {
            flourish.progress += 1.0 / STEPS;
            flourish.progress >= 1.0
        });
    }
}
