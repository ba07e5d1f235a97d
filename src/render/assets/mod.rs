//! What `prebake` made at build time, decoded when it is first needed.

pub mod covering;
pub mod decals;
pub mod files;
pub mod glyphs;
pub mod lettering;
pub mod room;
pub mod skins;
pub mod sky;
pub mod textures;
