//! What the tests share. Nothing in here is a test.

#[cfg(target_os = "linux")]
pub mod audio_server;
pub mod command;
#[cfg(target_os = "linux")]
pub mod emulator;
pub mod files;
pub mod golden;
pub mod hands;
#[cfg(target_os = "linux")]
pub mod mock;
pub mod player;
pub mod png;
pub mod sandbox;
pub mod scenes;
