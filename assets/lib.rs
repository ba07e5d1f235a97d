//! The files of this folder. They are a crate because both `glass-dice` and `prebake` embed some,
//! and a package cannot reach outside its own folder. `CREDITS.md` names their authors.

/// Inter Bold, as OpenType.
pub static FONT: &[u8] = include_bytes!("Inter-Bold.otf");

/// A photograph of wood, as JPEG.
pub static WOOD: &[u8] = include_bytes!("Wood_013_COLOR.jpg");

/// The panorama of a hotel room, as OpenEXR.
pub static INTERIOR: &[u8] = include_bytes!("interior.exr");

/// The panorama of a photographer's studio, as OpenEXR.
pub static STUDIO: &[u8] = include_bytes!("studio.exr");

/// A new player's `rolls.txt`.
pub static STARTER_ROLLS: &str = include_str!("starter-rolls.txt");

/// The ID and the text of each file in `games`, in order.
pub static GAMES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/games.rs"));

/// Rolls that the command line knows by name, in the form of `rolls.txt`.
pub static COMMON_ROLLS: &str = include_str!("common-rolls.txt");
