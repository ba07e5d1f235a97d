//! Carries the synthesiser's clicks to a loudspeaker, or to a recording.
//!
//! Mixing and every write happen on a thread of their own, and a click that cannot be queued is
//! dropped, so sound never holds up a frame.

#[cfg(not(target_os = "linux"))]
mod native;
#[cfg(target_os = "linux")]
mod piped;
mod recorder;

use crate::dice::Fortune;
use crate::synth::{CHANNELS, Synth};
use crate::throw::Impact;
#[cfg(not(target_os = "linux"))]
pub use native::{Speaker, describe};
#[cfg(target_os = "linux")]
pub use piped::{Speaker, describe};
pub use recorder::Recorder;

/// 5 ms: small enough for a pipe to take whole or not at all.
const BLOCK: usize = 256 * CHANNELS;
const QUEUE: usize = 64;

/// One blow to be heard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Click {
    pub impact: Impact,
    /// The player's setting, 0 to 1.
    pub volume: f32,
}

/// Anything to be heard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sound {
    Click(Click),
    /// With its volume.
    Chime(Fortune, f32),
}

/// A sound, or else the end of all that rings.
type Order = Option<Sound>;

/// The synthesiser behind a volume control.
#[derive(Default)]
struct Voices {
    synth: Synth,
    /// In 256ths.
    gain: i32,
}

impl Voices {
    fn play(&mut self, sound: Sound) {
        let (Sound::Click(Click { volume, .. }) | Sound::Chime(_, volume)) = sound;
        self.gain = (volume.clamp(0.0, 1.0) * 256.0) as i32;
        match sound {
            Sound::Click(click) => self.synth.strike(&click.impact),
            Sound::Chime(fortune, _) => self.synth.chime(fortune),
        }
    }

    fn follow(&mut self, order: Order) {
        match order {
            Some(sound) => self.play(sound),
            None => *self = Self::default(),
        }
    }

    fn fill(&mut self, samples: &mut [i16]) {
        self.synth.fill(samples);
        for sample in samples {
            *sample = ((i32::from(*sample) * self.gain) >> 8) as i16;
        }
    }
}
