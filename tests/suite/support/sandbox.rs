//! A machine that is an empty folder: it has no screen, keys or sound, and keeps all that is
//! stored.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_glass-dice");

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// The abstract socket that the handheld knows as `name`.
    pub fn socket(&self, name: &str) -> String {
        self.path(name).to_str().unwrap().into()
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_default()
    }

    /// `program`, in an environment that holds nothing of this machine.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let (mut command, root) = (Command::new(program.as_ref()), self.0.path());
        command.env_clear().current_dir(root).stdin(Stdio::null());
        command.envs(["GLASS_DICE_ROOT", "HOME", "APPDATA"].map(|variable| (variable, root)));
        command.env("GLASS_DICE_SOCKET_PREFIX", self.socket("")).env("PATH", self.path("bin"));
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        self.command(BINARY).args(arguments).output().unwrap()
    }
}

/// The output of a command that must succeed.
#[track_caller]
pub fn printed(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
