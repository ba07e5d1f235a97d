//! Does at build time what the handheld has no time for.
//!
//! The `prebake-format` crate defines the files that it writes.

mod floor;
mod harmonics;
mod noise;
mod numerals;
mod panorama;
mod reflections;
mod room;
mod sky;
mod stars;
mod textures;

use std::path::PathBuf;

pub use floor::{Stain, bake_timber};
pub use numerals::bake_numerals;
pub use panorama::Panorama;
pub use room::bake_room;
pub use stars::star_field;
pub use textures::bake_textures;

/// Why baking failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {0}: {1}. Give an .exr, .hdr, .png or .jpg picture")]
    Read(PathBuf, image::ImageError),
    #[error("the panorama is {0}x{1}, but an equirectangular one is twice as wide as it is high")]
    NotEquirectangular(u32, u32),
    #[error("the upper half of the panorama is black, so nothing would light the table")]
    Dark,
    #[error("cannot write {0}: {1}")]
    Write(PathBuf, std::io::Error),
    #[error("cannot read the font: {0}")]
    Font(&'static str),
}
