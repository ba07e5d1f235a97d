//! Carries the synthesiser's clicks to a loudspeaker, or to a recording.
//!
//! Mixing and every write happen on a thread of their own, and a click that cannot be queued is
//! dropped, so sound never holds up a frame.

mod outlet;
mod recorder;

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::Machine;
use super::synth::Synth;
use crate::throw::Impact;
use outlet::{Outlet, Source};
pub use recorder::Recorder;

/// Samples are signed 16-bit stereo at this rate, which is the audio server's own.
const RATE: usize = 48_000;
const CHANNELS: usize = 2;
/// 5 ms: small enough for a pipe to take whole or not at all.
const BLOCK: usize = 256 * CHANNELS;
/// A quarter of a second of silence follows the last click, to push it through a player's buffer.
const TAIL_BLOCKS: usize = 48;
/// When every source has failed, clicks are dropped for this long before the next try.
const RETRY: Duration = Duration::from_secs(2);
const QUEUE: usize = 64;

/// One blow to be heard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Click {
    pub impact: Impact,
    /// The player's setting, 0 to 1.
    pub volume: f32,
}

/// The synthesiser behind a volume control.
#[derive(Default)]
struct Voices {
    synth: Synth,
    /// In 256ths.
    gain: i32,
}

impl Voices {
    fn strike(&mut self, click: Click) {
        self.synth.strike(&click.impact);
        self.gain = (click.volume.clamp(0.0, 1.0) * 256.0) as i32;
    }

    fn fill(&mut self, samples: &mut [i16]) {
        self.synth.fill(samples);
        for sample in samples {
            *sample = ((i32::from(*sample) * self.gain) >> 8) as i16;
        }
    }
}

/// What would play the sound here, in words.
pub fn describe(machine: &Machine) -> String {
    Source::find(machine).first().map_or_else(|| outlet::absence().to_string(), Source::to_string)
}

pub struct Speaker {
    clicks: SyncSender<Click>,
    hushed: Arc<AtomicBool>,
}

impl Speaker {
    pub fn new(machine: &Machine) -> Self {
        let (clicks, queue) = mpsc::sync_channel(QUEUE);
        let hushed = Arc::new(AtomicBool::new(false));
        let mixer = Mixer { machine: machine.clone(), queue, hushed: hushed.clone() };
        // Without its thread the queue is closed, and the speaker is simply silent.
        let _ = thread::Builder::new().name("sound".into()).spawn(move || mixer.run());
        Self { clicks, hushed }
    }

    pub fn strike(&self, click: Click) {
        self.hushed.store(false, Ordering::Relaxed);
        let _ = self.clicks.try_send(click);
    }

    /// Cuts off whatever is ringing.
    pub fn hush(&self) {
        self.hushed.store(true, Ordering::Relaxed);
    }
}

struct Mixer {
    machine: Machine,
    queue: Receiver<Click>,
    hushed: Arc<AtomicBool>,
}

impl Mixer {
    /// Ends when the speaker is dropped.
    fn run(self) {
        let mut has_warned = false;
        while let Ok(first) = self.queue.recv() {
            // A player may be installed and yet have no sound server, so each gets its turn.
            let mut failure = outlet::absence();
            for source in Source::find(&self.machine) {
                match source.open().and_then(|outlet| self.serve(first, outlet)) {
                    Ok(()) => return,
                    Err(error) => failure = io::Error::other(format!("{source}: {error}")),
                }
            }
            if !std::mem::replace(&mut has_warned, true) {
                super::warn(format_args!("no sound for now: {failure}"));
            }
            let retry_at = Instant::now() + RETRY;
            while let Some(left) = retry_at.checked_duration_since(Instant::now())
                && self.queue.recv_timeout(left).is_ok()
            {}
        }
    }

    /// Plays until the outlet fails or the speaker is dropped, and sleeps between throws.
    fn serve(&self, first: Click, mut outlet: Outlet) -> io::Result<()> {
        let (mut voices, mut block) = (Voices::default(), [0; BLOCK]);
        for click in std::iter::once(first).chain(&self.queue) {
            voices.strike(click);
            let mut tail = 0;
            while tail < TAIL_BLOCKS {
                self.queue.try_iter().for_each(|click| voices.strike(click));
                if self.hushed.load(Ordering::Relaxed) {
                    voices = Voices::default();
                }
                tail = if voices.synth.is_silent() { tail + 1 } else { 0 };
                voices.fill(&mut block);
                // The room in the outlet sets the pace.
                outlet.write(&block)?;
            }
        }
        Ok(())
    }
}
