//! Sound on a simulated clock, mixed on a thread as the device does it, and kept as a WAV if asked.

use std::fs::File;
use std::io::{self, BufWriter};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};

use hound::{SampleFormat, WavSpec, WavWriter};

use super::{Order, QUEUE, Sound, Voices};
use crate::synth::{CHANNELS, RATE};

const SAMPLES_A_FRAME: usize = RATE / 60 * CHANNELS;
/// A WAV file counts its bytes in 32 bits, which last a little over six hours. Its header takes
/// less than a frame.
const MOST_FRAMES: u64 = u32::MAX as u64 / size_of::<[i16; SAMPLES_A_FRAME]>() as u64 - 1;
const FORMAT: WavSpec = WavSpec {
    channels: CHANNELS as u16,
    sample_rate: RATE as u32,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};

/// An order, and the frame at whose start it is followed.
type Mark = (u64, Order);

pub struct Recorder {
    marks: SyncSender<Mark>,
    mixer: JoinHandle<hound::Result<()>>,
}

impl Recorder {
    pub fn new(wav: Option<File>) -> io::Result<Self> {
        let (marks, queue) = mpsc::sync_channel(QUEUE);
        let mixer = thread::Builder::new().name("sound".into()).spawn(|| mix(queue, wav))?;
        Ok(Self { marks, mixer })
    }

    /// Starts a sound in a frame, or with `None` cuts off whatever is ringing.
    pub(in crate::platform) fn mark(&self, frame: u64, sound: Option<Sound>) {
        // A mixer that has stopped says why in `finish`.
        let _ = self.marks.send((frame, sound));
    }

    /// Ends the recording after `frames` frames.
    pub fn finish(self, frames: u64) -> io::Result<()> {
        self.mark(frames, None);
        drop(self.marks);
        let mixed = self.mixer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        mixed.map_err(|error| match error {
            hound::Error::IoError(error) => error,
            other => io::Error::other(other),
        })
    }
}

fn mix(marks: Receiver<Mark>, file: Option<File>) -> hound::Result<()> {
    let mut wav = file.map(|file| WavWriter::new(BufWriter::new(file), FORMAT)).transpose()?;
    let (mut voices, mut block, mut frames) = (Voices::default(), [0; SAMPLES_A_FRAME], 0);
    for (frame, order) in marks {
        if wav.is_some() && frame > MOST_FRAMES {
            return Err(io::Error::from(io::ErrorKind::FileTooLarge).into());
        }
        while frames < frame && (wav.is_some() || !voices.synth.is_silent()) {
            voices.fill(&mut block);
            if let Some(wav) = &mut wav {
                block.iter().try_for_each(|&sample| wav.write_sample(sample))?;
            }
            frames += 1;
        }
        frames = frame;
        voices.follow(order);
    }
    wav.map_or(Ok(()), WavWriter::finalize)
}
