//! Runs the app on a platform: the frame loop, its pacing, the governor, sleep, and `doctor`'s
//! report.

mod doctor;
mod frame_loop;
mod governor;
mod pacer;
mod power;

pub use doctor::examine;
pub use frame_loop::{FrameLoop, FrameReport, Setup};
pub(crate) use pacer::STEP;
