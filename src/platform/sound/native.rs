//! The speaker on macOS and Windows: the system's default output, which asks for samples.

use std::io::{self, Write};
use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;
use std::{iter, thread};

use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::cpal::{self, BufferSize, Sample};
use rodio::{ChannelCount, DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink, SampleRate};

use super::{BLOCK, Order, QUEUE, Sound, Voices};
use crate::platform::Machine;
use crate::synth::{CHANNELS, RATE};

/// The output is closed this long after the last sound: an open one keeps a laptop awake, and
/// does not follow to headphones.
const LINGER: Duration = Duration::from_secs(10);
/// In frames: 21 ms, which is how far a click can lag behind its picture.
const BUFFER: BufferSize = BufferSize::Fixed(1024);

/// What would play the sound here, in words.
pub fn describe(machine: &Machine) -> String {
    let device = machine.has_desktop().then(|| cpal::default_host().default_output_device());
    let description = device.flatten().and_then(|device| device.description().ok());
    description.map_or("found no output".into(), |description| description.name().into())
}

pub struct Speaker(SyncSender<Order>);

impl Speaker {
    pub fn new(_: &Machine) -> Self {
        let (orders, queue) = mpsc::sync_channel(QUEUE);
        // Without its thread, the speaker is simply silent.
        let _ = thread::Builder::new().name("sound".into()).spawn(move || serve(&queue));
        Self(orders)
    }

    pub fn play(&self, sound: Sound) {
        let _ = self.0.try_send(Some(sound));
    }

    /// Cuts off whatever is ringing.
    pub fn hush(&self) {
        let _ = self.0.try_send(None);
    }
}

/// Keeps the output open for as long as sounds come. Ends when the speaker is dropped.
fn serve(queue: &Receiver<Order>) {
    let mut has_complained = false;
    for first in queue.iter().flatten() {
        let (orders, stream) = Stream::new();
        let output = open(stream);
        if let Err(error) = &output
            && !std::mem::replace(&mut has_complained, true)
        {
            let _ = writeln!(io::stderr(), "note: no sound for now: {error}");
        }
        let later = iter::from_fn(|| queue.recv_timeout(LINGER).ok());
        for order in iter::once(Some(first)).chain(later) {
            let _ = orders.try_send(order);
        }
    }
}

fn open(stream: Stream) -> Result<MixerDeviceSink, DeviceSinkError> {
    let builder = DeviceSinkBuilder::from_default_device()?.with_buffer_size(BUFFER);
    // A late buffer or an unplugged device is heard, and needs no words.
    let mut output = builder.with_error_callback(|_| ()).open_sink_or_fallback()?;
    output.log_on_drop(false);
    output.mixer().add(stream);
    Ok(output)
}

/// The endless samples that the output draws, mixed a block at a time on the system's thread.
struct Stream {
    orders: Receiver<Order>,
    voices: Voices,
    block: [i16; BLOCK],
    next: usize,
}

impl Stream {
    fn new() -> (SyncSender<Order>, Self) {
        let (sender, orders) = mpsc::sync_channel(QUEUE);
        (sender, Self { orders, voices: Voices::default(), block: [0; BLOCK], next: 0 })
    }
}

impl Iterator for Stream {
    type Item = rodio::Sample;

    fn next(&mut self) -> Option<Self::Item> {
        if self.next == 0 {
            self.orders.try_iter().for_each(|order| self.voices.follow(order));
            self.voices.fill(&mut self.block);
        }
        let sample = self.block[self.next];
        self.next = (self.next + 1) % BLOCK;
        Some(sample.to_sample())
    }
}

impl rodio::Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { NonZero::new(CHANNELS as u16).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { NonZero::new(RATE as u32).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Fortune;

    #[test]
    fn the_stream_is_silent_but_between_a_sound_and_a_hush() {
        let (orders, mut stream) = Stream::new();
        let mut loudest = || stream.by_ref().take(20 * BLOCK).map(f32::abs).fold(0.0, f32::max);
        assert_eq!(loudest(), 0.0);
        orders.send(Some(Sound::Chime(Fortune::Critical, 1.0))).unwrap();
        assert!((0.01..=1.0).contains(&loudest()));
        orders.send(None).unwrap();
        assert_eq!(loudest(), 0.0);
    }
}
