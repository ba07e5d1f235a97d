//! Ctrl+C in the console, which is Windows' only signal to an app.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};

use super::PlatformError;

pub struct Signals {
    ended: Arc<AtomicBool>,
}

/// Rings when a signal arrives, so that a wait for input can end.
pub struct Bell(Receiver<()>);

impl Bell {
    /// Waits for a ring, unless one is there already. Returns false once no more can come.
    pub fn answer(&self) -> bool {
        self.0.recv().is_ok()
    }
}

impl Signals {
    /// A process can do this once, as it can open one window.
    pub fn listen() -> Result<(Self, Bell), PlatformError> {
        let (ended, (ringer, bell)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
        let signals = Self { ended: ended.clone() };
        ctrlc::set_handler(move || {
            ended.store(true, Ordering::SeqCst);
            let _ = ringer.send(());
        })
        .map_err(|error| PlatformError::Broken(format!("cannot listen for Ctrl+C: {error}")))?;
        Ok((signals, Bell(bell)))
    }

    /// Whether we have been asked to end.
    pub fn ended(&self) -> bool {
        self.ended.load(Ordering::SeqCst)
    }

    /// Windows does not stop a process and continue it.
    pub fn take_resumed(&self) -> bool {
        false
    }
}
