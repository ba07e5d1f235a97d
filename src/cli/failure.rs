//! How a command fails, and the exit code that follows.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

/// Why a command stopped. A message gives the cause and the way out.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// A bad roll, option or variable: exit 2.
    #[error("{0}")]
    Usage(String),
    /// Anything else: exit 1.
    #[error("{0}")]
    Other(String),
    /// Nobody reads the output any more, which is no fault: exit 0, quietly.
    #[error("the output was closed")]
    ClosedPipe,
}

impl Failure {
    pub fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    pub fn other(message: impl Display) -> Self {
        Self::Other(message.to_string())
    }

    pub fn unwritable(path: &Path, cause: impl Display) -> Self {
        let path = path.display();
        Self::Other(format!("cannot write {path}: {cause}. Choose a place that you can write to"))
    }

    /// Tells the user, and gives the exit code.
    pub fn report(&self) -> ExitCode {
        let code = match self {
            Self::ClosedPipe => return ExitCode::SUCCESS,
            Self::Usage(_) => 2,
            Self::Other(_) => 1,
        };
        // With stderr gone as well, the exit code is all that is left to say.
        let _ = writeln!(io::stderr(), "error: {self}");
        ExitCode::from(code)
    }
}

/// For `writeln!(stdout, ..)?`. Errors of named files go through [`Failure::unwritable`].
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Other(format!("cannot write the output: {error}")),
        }
    }
}
