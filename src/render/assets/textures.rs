//! The textures that belong to no room. `prebake` draws them.

use std::sync::LazyLock;

use prebake_format::TEXTURE_SIDE;
use prebake_format::room::FLOOR_SIDE;

use crate::raster::Mipmap;

macro_rules! baked {
    ($name:literal) => {
        baked!($name, TEXTURE_SIDE)
    };
    ($name:literal, $width:expr) => {
        LazyLock::new(|| {
            let texels = include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".bin"));
            Mipmap::new($width, texels.to_vec())
        })
    };
}

pub static FELT: LazyLock<Mipmap> = baked!("felt");
pub static LEATHER: LazyLock<Mipmap> = baked!("leather");
pub static TIMBER: LazyLock<Mipmap> = baked!("timber", FLOOR_SIDE as usize);
pub static SWIRLS: LazyLock<Mipmap> = baked!("swirls");
pub static TURNED: LazyLock<Mipmap> = baked!("turned");
pub static SUNBURST: LazyLock<Mipmap> = baked!("sunburst");
