//! A throw under real physics: dice start from a `release`, a rapier `world` moves them, and a
//! `tumble` watches them until all lie flat.

pub mod release;
pub mod tumble;
mod world;
