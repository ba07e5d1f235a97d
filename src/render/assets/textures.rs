//! The textures that belong to no room. `prebake/src/textures.rs` draws them.

use std::sync::LazyLock;

use prebake_format::TEXTURE_SIDE;

use crate::raster::Mipmap;

macro_rules! baked {
    ($name:literal) => {
        LazyLock::new(|| {
            let texels = include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".bin"));
            Mipmap::new(TEXTURE_SIDE, texels.to_vec())
        })
    };
}

pub static FELT: LazyLock<Mipmap> = baked!("felt");
pub static LEATHER: LazyLock<Mipmap> = baked!("leather");
pub static TIMBER: LazyLock<Mipmap> = baked!("timber");
pub static SWIRLS: LazyLock<Mipmap> = baked!("swirls");
pub static TURNED: LazyLock<Mipmap> = baked!("turned");
pub static SUNBURST: LazyLock<Mipmap> = baked!("sunburst");
