//! The sound thread's waits, all of which end when the app does.

use std::cell::Cell;
use std::fmt::Arguments;
use std::fs::File;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Write};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// Whoever takes longer than this to answer or to read is in trouble.
const LIMIT: Timespec = Timespec { tv_sec: 1, tv_nsec: 0 };

pub struct Patience {
    /// Hangs up when the app ends.
    app: PipeReader,
    has_complained: Cell<bool>,
}

pub fn no_answer() -> io::Error {
    io::Error::new(ErrorKind::TimedOut, "it does not answer")
}

/// Whether the error only says that the app is ending.
pub fn is_the_end(error: &io::Error) -> bool {
    error.kind() == ErrorKind::Interrupted
}

impl Patience {
    /// Dropping the second value ends every wait.
    pub fn new() -> io::Result<(Self, PipeWriter)> {
        let (app, lifeline) = io::pipe()?;
        Ok((Self { app, has_complained: Cell::new(false) }, lifeline))
    }

    /// Waits a second at most for `file` to be ready, or to be hung up on.
    pub fn wait(&self, file: &File, ready: PollFlags) -> io::Result<()> {
        self.poll(file, ready, Some(&LIMIT))
    }

    /// The same with no limit.
    pub fn wait_on(&self, file: &File, ready: PollFlags) -> io::Result<()> {
        self.poll(file, ready, None)
    }

    /// Tells the log why there is no sound, once a run.
    pub fn complain(&self, cause: Arguments) {
        if !self.has_complained.replace(true) {
            let _ = writeln!(io::stderr(), "note: no sound for now: {cause}");
        }
    }

    fn poll(&self, file: &File, ready: PollFlags, limit: Option<&Timespec>) -> io::Result<()> {
        let mut watched = [PollFd::new(file, ready), PollFd::new(&self.app, PollFlags::IN)];
        match rustix::io::retry_on_intr(|| poll(&mut watched, limit))? {
            0 => Err(no_answer()),
            _ if watched[1].revents().is_empty() => Ok(()),
            _ => Err(ErrorKind::Interrupted.into()),
        }
    }
}
