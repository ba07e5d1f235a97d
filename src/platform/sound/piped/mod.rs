//! The speaker on Linux: samples are written to an audio server or to a player program.

mod outlet;
mod patience;
mod server;

use std::io::{self, PipeWriter};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::{BLOCK, QUEUE, Sound, Voices};
use crate::platform::Machine;
use outlet::Source;
use patience::Patience;

/// Clicks that have waited this long for an outlet belong to no picture any more.
const STALE: Duration = Duration::from_millis(250);
/// A quarter of a second of silence follows the last click, to push it through a player's buffer.
const TAIL_BLOCKS: usize = 48;
/// When every source has failed, clicks are dropped for this long before the next try.
const RETRY: Duration = Duration::from_secs(2);

/// What would play the sound here, in words.
pub fn describe(machine: &Machine) -> String {
    let source = Source::find(machine).into_iter().find(Source::is_present);
    source.map_or_else(|| outlet::absence().to_string(), |source| source.to_string())
}

pub struct Speaker {
    hushed: Arc<AtomicBool>,
    /// Without its thread, the speaker is simply silent.
    mixing: Option<Mixing>,
}

/// Our ends of the sound thread.
struct Mixing {
    sounds: SyncSender<Sound>,
    lifeline: PipeWriter,
    thread: JoinHandle<()>,
}

impl Speaker {
    pub fn new(machine: &Machine) -> Self {
        let hushed = Arc::new(AtomicBool::new(false));
        let mixing = Patience::new().and_then(|(patience, lifeline)| {
            let (sounds, queue) = mpsc::sync_channel(QUEUE);
            let mixer = Mixer { machine: machine.clone(), queue, hushed: hushed.clone(), patience };
            let thread = thread::Builder::new().name("sound".into()).spawn(move || mixer.run())?;
            Ok(Mixing { sounds, lifeline, thread })
        });
        Self { hushed, mixing: mixing.ok() }
    }

    pub fn play(&self, sound: Sound) {
        self.hushed.store(false, Ordering::Relaxed);
        if let Some(mixing) = &self.mixing {
            let _ = mixing.sounds.try_send(sound);
        }
    }

    /// Cuts off whatever is ringing.
    pub fn hush(&self) {
        self.hushed.store(true, Ordering::Relaxed);
    }
}

impl Drop for Speaker {
    /// Waits for the thread, which must take its leave of the server before the process ends.
    fn drop(&mut self) {
        self.hush();
        if let Some(Mixing { sounds, lifeline, thread }) = self.mixing.take() {
            drop((sounds, lifeline));
            let _ = thread.join();
        }
    }
}

struct Mixer {
    machine: Machine,
    queue: Receiver<Sound>,
    hushed: Arc<AtomicBool>,
    patience: Patience,
}

impl Mixer {
    /// Ends when the speaker is dropped.
    fn run(self) {
        while let Ok(first) = self.queue.recv() {
            // A player may be installed and yet have no sound server, so each gets its turn.
            let mut failure = outlet::absence();
            for source in Source::find(&self.machine) {
                match self.serve(first, &source) {
                    Ok(()) => return,
                    Err(error) if patience::is_the_end(&error) => return,
                    Err(error) if server::is_absence(&error) => {}
                    Err(error) => failure = io::Error::other(format!("{source}: {error}")),
                }
            }
            self.patience.complain(format_args!("{failure}"));
            let retry_at = Instant::now() + RETRY;
            while let Some(left) = retry_at.checked_duration_since(Instant::now())
                && self.queue.recv_timeout(left).is_ok()
            {}
        }
    }

    /// Plays until the source fails or the speaker is dropped, and sleeps between throws.
    fn serve(&self, first: Sound, source: &Source) -> io::Result<()> {
        let asked = Instant::now();
        let mut outlet = source.open(&self.patience)?;
        if asked.elapsed() > STALE {
            self.queue.try_iter().for_each(drop);
        }
        let (mut voices, mut block) = (Voices::default(), [0; BLOCK]);
        for sound in std::iter::once(first).chain(&self.queue) {
            voices.play(sound);
            let mut tail = 0;
            while tail < TAIL_BLOCKS {
                self.queue.try_iter().for_each(|sound| voices.play(sound));
                if self.hushed.load(Ordering::Relaxed) {
                    voices = Voices::default();
                }
                tail = if voices.synth.is_silent() { tail + 1 } else { 0 };
                voices.fill(&mut block);
                // The room in the outlet sets the pace.
                outlet.write(&block, &self.patience)?;
            }
        }
        Ok(())
    }
}
