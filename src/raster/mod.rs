//! Surfaces, convex polygons with coverage, blur, and the kernels under them.

mod affine;
mod buffer;
mod damage;
mod drawing;
mod extent;
mod extremes;
mod grid;
mod ink;
pub mod kernel;
mod line;
mod mipmap;
mod occlusion;
mod outline;
mod patch;
mod polygon;
mod rasterizer;
mod surface;
mod target;

pub(crate) use affine::Affine;
pub use damage::{Damage, TILE_HEIGHT, TILE_WIDTH};
pub(crate) use drawing::Drawing;
pub(crate) use extent::Extent;
pub(crate) use grid::Grid;
pub(crate) use ink::{Ink, lerp_pixels, pack, unpack};
pub use kernel::textures::{Image, NormalMap, Plane};
pub(crate) use mipmap::Mipmap;
pub(crate) use occlusion::{Occluder, Tiles};
pub(crate) use outline::ALL_ROWS;
pub(crate) use patch::Patch;
pub(crate) use polygon::{Clipper, Polygon};
pub(crate) use rasterizer::Rasterizer;
pub use surface::{Rect, Size, Surface};
#[cfg(any(target_os = "linux", test))]
pub(crate) use target::Channels;
pub use target::RenderTarget;
pub(crate) use target::{Layout, NATIVE_CHANNELS, reorder};
