//! What the app tells whoever runs it.

use std::collections::VecDeque;

use crate::dice::Fortune;
use crate::throw::Impact;

/// Events that nobody collects are forgotten beyond this many.
const MOST_EVENTS: usize = 256;

/// Something for the platform to act on.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Impact(Impact),
    /// The dice of a throw have first struck the table.
    Landed,
    /// A finished roll, as one line for the console.
    Result(String),
    /// The player asked for the benchmark.
    Benchmark,
    Quit,
}

/// Something to be felt or heard, for which the released [`Event`] has no variant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// The dice have clicked in the hand.
    Rattle,
    Chime(Fortune),
}

/// What has yet to be collected.
#[derive(Default)]
pub struct Events {
    /// The oldest first.
    queue: VecDeque<Event>,
    /// Only the latest is of any use.
    effect: Option<Effect>,
}

impl Events {
    pub fn push(&mut self, event: Event) {
        if self.queue.len() == MOST_EVENTS {
            self.queue.pop_front();
        }
        self.queue.push_back(event);
    }

    pub fn pop(&mut self) -> Option<Event> {
        self.queue.pop_front()
    }

    pub fn play(&mut self, effect: Effect) {
        self.effect = Some(effect);
    }

    pub fn take_effect(&mut self) -> Option<Effect> {
        self.effect.take()
    }
}
