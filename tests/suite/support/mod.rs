//! What the tests share. Nothing in here is a test.

pub mod audio_server;
pub mod command;
pub mod emulator;
pub mod files;
pub mod golden;
pub mod hands;
pub mod mock;
pub mod player;
pub mod png;
pub mod scenes;
