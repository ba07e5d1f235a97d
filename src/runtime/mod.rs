//! Runs the app on a platform: its effects, the frame loop, its pacing, the governor, sleep, and `doctor`'s
//! report.

mod app;
mod doctor;
mod frame_loop;
mod governor;
mod host;
mod odds_job;
mod pacer;
mod power;
mod start;

pub use app::App;
pub use doctor::examine;
pub use frame_loop::{FrameLoop, FrameReport, Setup};
pub(crate) use pacer::STEP;
