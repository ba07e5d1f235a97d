//! Real time: the date, and answers that come from other threads.

use std::sync::mpsc::{Receiver, TryRecvError};
use std::task::Poll;
use std::time::SystemTime;

/// The start of 2025, in seconds since 1970. A clock that says less has never been set.
const EARLIEST: i64 = 1_735_689_600;

/// How the app's steps relate to time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// Other threads take no time: a step waits for them, so that a script always plays the same.
    Simulated,
    /// No step waits.
    Real,
}

impl Clock {
    /// In seconds since 1970. `None` if there is no clock to trust.
    pub fn now(self) -> Option<i64> {
        let now = (self == Self::Real).then(|| SystemTime::UNIX_EPOCH.elapsed().ok())??;
        Some(now.as_secs() as i64).filter(|&seconds| seconds >= EARLIEST)
    }

    /// The answer, or `Ready(None)` if its thread has ended without one.
    pub fn poll<T>(self, answer: &Receiver<T>) -> Poll<Option<T>> {
        match (answer.try_recv(), self) {
            (Err(TryRecvError::Empty), Self::Real) => Poll::Pending,
            (Err(TryRecvError::Empty), Self::Simulated) => Poll::Ready(answer.recv().ok()),
            (received, _) => Poll::Ready(received.ok()),
        }
    }
}
