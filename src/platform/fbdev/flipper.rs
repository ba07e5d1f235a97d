//! Flips pages on a thread of its own, so that the next frame is painted while the flip blocks.
//!
//! Two threads that wait for one refresh hang the device for good. So every pan is made here, and
//! nothing else is asked of the driver until [`Flipper::wait`] has said that none is under way.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::driver::Driver;

/// A pan that takes this long has waited for a refresh.
const BLOCKED: Duration = Duration::from_millis(4);

/// How the last flip stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flip {
    Done,
    Refused,
    /// Still under way, long after any refresh.
    Stuck,
}

pub struct Flipper {
    rows: SyncSender<usize>,
    answers: Receiver<io::Result<Duration>>,
    under_way: bool,
    /// One bit for each of the last eight pans: whether it blocked.
    blocked: u8,
}

impl Flipper {
    pub fn new(driver: Arc<dyn Driver>) -> io::Result<Self> {
        let (rows, requests) = mpsc::sync_channel(1);
        let (reply, answers) = mpsc::sync_channel(1);
        thread::Builder::new().name("flip".into()).spawn(move || {
            requests.iter().try_for_each(|row| {
                let start = Instant::now();
                reply.send(driver.pan(row).map(|()| start.elapsed()))
            })
        })?;
        Ok(Self { rows, answers, under_way: false, blocked: 0 })
    }

    /// Starts to show the page at `row`, unless a flip is under way.
    pub fn start(&mut self, row: usize) {
        self.under_way = self.under_way || self.rows.send(row).is_ok();
    }

    pub fn is_under_way(&self) -> bool {
        self.under_way
    }

    /// Waits for the flip that is under way, if one is, for about a fifth of a second at most.
    pub fn wait(&mut self) -> Flip {
        if !self.under_way {
            return Flip::Done;
        }
        // Several short waits, because one long one would run out while the process is stopped.
        for _ in 0..8 {
            let answer = match self.answers.recv_timeout(Duration::from_millis(20)) {
                Err(RecvTimeoutError::Timeout) => continue,
                answer => answer,
            };
            self.under_way = false;
            let Ok(Ok(took)) = answer else { return Flip::Refused };
            self.blocked = self.blocked << 1 | u8::from(took >= BLOCKED);
            return Flip::Done;
        }
        Flip::Stuck
    }

    /// Whether flips wait for the refresh, and so can pace the frames.
    pub fn keeps_time(&self) -> bool {
        self.blocked != 0
    }
}
