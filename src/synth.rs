//! The sound of dice: each impact rings a few damped sine waves, as a struck body does.
//!
//! The output is interleaved S16 stereo at 48 kHz. It depends only on the impacts and the samples
//! between them, not on how those are split into calls. Nothing here allocates.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use crate::dice::Fortune;
use crate::throw::{Impact, Material};

/// Frames a second, which is the audio server's own rate.
pub(crate) const RATE: usize = 48_000;
pub(crate) const CHANNELS: usize = 2;
const VOICES: usize = 12;
/// Frames mixed at a time.
const BLOCK: usize = 256;
/// Impacts arrive once a step. Spreading them over a step keeps a clatter from buzzing at 60 Hz.
const SPREAD_FRAMES: f32 = 640.0;
/// A voice ends when it has fallen to this share of full scale.
const INAUDIBLE: f32 = 1e-4;
/// The distance from the tray's middle, in world units, at which a sound is furthest to one side.
const STAGE_HALF_WIDTH: f32 = 7.0;

/// One way of vibrating.
struct Mode {
    hertz: f32,
    level: f32,
    /// The time to fall to 1/e.
    seconds: f32,
}

/// The board's thud, its knock, which a small speaker can carry, and the tick of the die itself.
const ON_WOOD: [Mode; 4] = [
    Mode { hertz: 310.0, level: 0.22, seconds: 0.011 },
    Mode { hertz: 870.0, level: 0.26, seconds: 0.007 },
    Mode { hertz: 1930.0, level: 0.24, seconds: 0.0035 },
    Mode { hertz: 4300.0, level: 0.18, seconds: 0.0018 },
];
/// A sharp click, and a short inharmonic ring.
const ON_GLASS: [Mode; 4] = [
    Mode { hertz: 2300.0, level: 0.20, seconds: 0.0012 },
    Mode { hertz: 3900.0, level: 0.26, seconds: 0.013 },
    Mode { hertz: 6100.0, level: 0.22, seconds: 0.009 },
    Mode { hertz: 9400.0, level: 0.16, seconds: 0.005 },
];

/// A small bell, in multiples of its note.
const BELL: [Mode; 4] = [
    Mode { hertz: 1.0, level: 0.2, seconds: 0.13 },
    Mode { hertz: 2.0, level: 0.08, seconds: 0.09 },
    Mode { hertz: 3.0, level: 0.04, seconds: 0.05 },
    Mode { hertz: 4.2, level: 0.02, seconds: 0.03 },
];
/// Each note's hertz, and the seconds until it starts: a rising major chord, and a fall by a
/// tritone.
const CRITICAL_TUNE: &[(f32, f32)] = &[(784.0, 0.0), (987.8, 0.07), (1174.7, 0.14), (1568.0, 0.21)];
const FUMBLE_TUNE: &[(f32, f32)] = &[(440.0, 0.0), (311.1, 0.18), (293.7, 0.18)];

/// A damped sine, made by a two-term recurrence.
#[derive(Clone, Copy, Default)]
struct Ring {
    weights: [f32; 2],
    last: [f32; 2],
}

impl Ring {
    fn new(hertz: f32, level: f32, seconds: f32) -> Self {
        let (sin, cos) = (TAU * hertz / RATE as f32).sin_cos();
        let decay = (-1.0 / (seconds * RATE as f32)).exp();
        Self { weights: [2.0 * decay * cos, -decay * decay], last: [0.0, -level * sin / decay] }
    }

    fn advance(&mut self) -> f32 {
        let next = self.weights[0] * self.last[0] + self.weights[1] * self.last[1];
        self.last = [next, self.last[0]];
        next
    }
}

#[derive(Clone, Copy, Default)]
struct Voice {
    rings: [Ring; 4],
    /// Left and right.
    gains: [f32; 2],
    /// Frames before it starts.
    delay: usize,
    /// Frames from its start until it is inaudible; 0 for a free voice.
    remaining: usize,
}

impl Voice {
    /// Sets one of its rings going.
    fn ring(&mut self, index: usize, Mode { hertz, level, seconds }: Mode) {
        self.rings[index] = Ring::new(hertz, level, seconds);
        let audible = seconds * RATE as f32 * (level / INAUDIBLE).ln();
        self.remaining = self.remaining.max(audible as usize);
    }

    fn mix_into(&mut self, frames: &mut [[f32; 2]]) {
        let waited = self.delay.min(frames.len());
        let sounded = self.remaining.min(frames.len() - waited);
        let mut rings = self.rings;
        let mut mix = |frame: &mut [f32; 2]| {
            let sample: f32 = rings.iter_mut().map(Ring::advance).sum();
            frame[0] += sample * self.gains[0];
            frame[1] += sample * self.gains[1];
        };
        // Two at a time, a ring's last two values need not change places.
        let (pairs, odd) = frames[waited..waited + sounded].as_chunks_mut();
        for [first, second] in pairs {
            mix(first);
            mix(second);
        }
        odd.iter_mut().for_each(mix);
        self.rings = rings;
        self.delay -= waited;
        self.remaining -= sounded;
    }
}

/// Mixes the clicks of impacts.
#[derive(Default)]
pub struct Synth {
    voices: [Voice; VOICES],
    /// The state of the generator that keeps any two clicks from being alike.
    variation: u32,
}

impl Synth {
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts a click.
    pub fn strike(&mut self, impact: &Impact) {
        let strength = impact.strength.clamp(0.0, 1.0);
        if strength.is_nan() || strength == 0.0 || impact.x.is_nan() {
            return;
        }
        let modes = match impact.material {
            Material::Wood => &ON_WOOD,
            Material::Glass => &ON_GLASS,
        };
        let side = 0.6 * (impact.x / STAGE_HALF_WIDTH).clamp(-1.0, 1.0);
        let mut voice = Voice {
            gains: [(0.5 - side / 2.0).sqrt(), (0.5 + side / 2.0).sqrt()],
            delay: (self.vary() * SPREAD_FRAMES) as usize,
            ..Voice::default()
        };
        for (index, mode) in modes.iter().enumerate() {
            // A soft blow is a longer one, which leaves the higher modes quieter.
            let brightness = (0.75 + 0.25 * strength).powi(index as i32);
            let level = mode.level * strength * brightness;
            let hertz = mode.hertz * (0.88 + 0.24 * self.vary());
            voice.ring(index, Mode { hertz, level, ..*mode });
        }
        self.start(voice);
    }

    /// Starts the tune of a critical or a fumble.
    pub(crate) fn chime(&mut self, fortune: Fortune) {
        let tune = match fortune {
            Fortune::Critical => CRITICAL_TUNE,
            Fortune::Fumble => FUMBLE_TUNE,
        };
        for &(note, start) in tune {
            let delay = (start * RATE as f32) as usize;
            let mut voice = Voice { gains: [FRAC_1_SQRT_2; 2], delay, ..Voice::default() };
            for (index, mode) in BELL.iter().enumerate() {
                voice.ring(index, Mode { hertz: mode.hertz * note, ..*mode });
            }
            self.start(voice);
        }
    }

    /// If every voice is busy, it takes the place of the one nearest its end.
    fn start(&mut self, voice: Voice) {
        if let Some(slot) = self.voices.iter_mut().min_by_key(|voice| voice.remaining) {
            *slot = voice;
        }
    }

    /// Whether [`Self::fill`] would give only zeros until the next strike.
    pub fn is_silent(&self) -> bool {
        self.voices.iter().all(|voice| voice.remaining == 0)
    }

    /// Overwrites `samples` with the next frames, left then right.
    pub fn fill(&mut self, samples: &mut [i16]) {
        samples.fill(0);
        for block in samples.chunks_mut(2 * BLOCK) {
            if self.is_silent() {
                return;
            }
            let mut mix = [[0.0; 2]; BLOCK];
            let mix = &mut mix[..block.len() / 2];
            for voice in self.voices.iter_mut().filter(|voice| voice.remaining > 0) {
                voice.mix_into(mix);
            }
            for (sample, &level) in block.iter_mut().zip(mix.as_flattened()) {
                *sample = limit(level);
            }
        }
    }

    /// The next of a fixed sequence of numbers between 0 and 1.
    fn vary(&mut self) -> f32 {
        self.variation = self.variation.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.variation >> 8) as f32 / (1 << 24) as f32
    }
}

/// Rounds off loud peaks, so that any number of dice at once stays below full scale.
fn limit(level: f32) -> i16 {
    const KNEE: f32 = 0.5;
    const HEADROOM: f32 = 0.45;
    let excess = level.abs() - KNEE;
    let limited = if excess > 0.0 {
        (KNEE + HEADROOM * excess / (excess + HEADROOM)).copysign(level)
    } else {
        level
    };
    (limited * f32::from(i16::MAX)) as i16
}

#[cfg(test)]
mod tests {
    use super::*;

    fn impact(material: Material, strength: f32, x: f32) -> Impact {
        Impact { material, strength, x }
    }

    /// A fifth of a second of `impacts`, asked for `chunk` samples at a time.
    fn record(impacts: &[Impact], chunk: usize) -> Vec<i16> {
        let mut synth = Synth::new();
        impacts.iter().for_each(|impact| synth.strike(impact));
        let mut samples = vec![1; 19_200];
        samples.chunks_mut(chunk).for_each(|chunk| synth.fill(chunk));
        assert!(synth.is_silent());
        samples
    }

    fn peak<'a>(samples: impl IntoIterator<Item = &'a i16>) -> u16 {
        samples.into_iter().map(|sample| sample.unsigned_abs()).max().unwrap()
    }

    #[test]
    fn without_a_real_impact_there_is_silence() {
        let duds = [0.0, -1.0, f32::NAN].map(|strength| impact(Material::Wood, strength, 0.0));
        assert_eq!(peak(&record(&duds, 1600)), 0);
    }

    #[test]
    fn a_harder_blow_is_louder_and_dies_away_without_a_step() {
        let sound = |strength| record(&[impact(Material::Wood, strength, 0.0)], 1600);
        let (soft, hard) = (sound(0.2), sound(0.8));
        assert!(peak(&soft) > 1000 && peak(&hard) > 3 * peak(&soft));
        assert!(hard.iter().rfind(|&&sample| sample != 0).unwrap().abs() < 8);
    }

    #[test]
    fn glass_rings_higher_than_wood() {
        let crossings = |material| {
            let sound = record(&[impact(material, 1.0, 0.0)], 1600);
            let left: Vec<i16> = sound.into_iter().step_by(2).skip_while(|&s| s == 0).collect();
            left[..960].windows(2).filter(|pair| (pair[0] < 0) != (pair[1] < 0)).count()
        };
        assert!(crossings(Material::Glass) > 3 * crossings(Material::Wood));
    }

    #[test]
    fn a_critical_rises_a_fumble_falls_and_both_end() {
        let [critical, fumble] = [Fortune::Critical, Fortune::Fumble].map(|fortune| {
            let (mut synth, mut samples) = (Synth::new(), vec![0; 3 * RATE]);
            synth.chime(fortune);
            synth.fill(&mut samples);
            assert!(synth.is_silent() && peak(&samples) > 4000);
            let left: Vec<i16> = samples.into_iter().step_by(2).collect();
            let crosses = |pair: &&[i16]| (pair[0] < 0) != (pair[1] < 0);
            [0, RATE / 2].map(|from| left[from..][..RATE / 16].windows(2).filter(crosses).count())
        });
        assert!(critical[1] > critical[0] && fumble[1] < fumble[0], "{critical:?} {fumble:?}");
    }

    #[test]
    fn a_die_on_the_right_is_louder_on_the_right() {
        let sound = record(&[impact(Material::Glass, 0.5, 5.0)], 1600);
        assert!(peak(sound[1..].iter().step_by(2)) > peak(sound.iter().step_by(2)) / 4 * 5);
    }

    #[test]
    fn a_crowd_never_clips_however_the_buffer_is_split() {
        let crowd =
            [impact(Material::Wood, 9.0, 7.0), impact(Material::Glass, 1.0, 7.0)].repeat(50);
        let sound = record(&crowd, 1600);
        assert!((20_000..31_200).contains(&peak(&sound)));
        assert_eq!(sound, record(&crowd, 34));
    }
}
