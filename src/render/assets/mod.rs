//! Rooms, textures and what is printed on dice, each decoded or drawn when it is first needed.

pub mod covering;
pub mod decals;
pub mod files;
pub mod glyphs;
pub mod lettering;
pub mod room;
pub mod skins;
pub mod sky;
pub mod textures;
