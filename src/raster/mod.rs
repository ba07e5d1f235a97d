//! Surfaces, convex polygons with coverage, blur, and the kernels under them.

mod affine;
mod buffer;
mod damage;
mod extent;
mod ink;
pub mod kernel;
mod png_file;
mod polygon;
mod sheet;
mod stencil;
mod surface;
mod texture;

pub(crate) use affine::Affine;
pub use damage::{Damage, TILE_HEIGHT, TILE_WIDTH};
pub(crate) use extent::Extent;
pub(crate) use ink::{Ink, pack, unpack};
pub(crate) use png_file::{PngFile, encode_png};
pub(crate) use polygon::Polygon;
pub(crate) use sheet::Sheet;
pub(crate) use stencil::Stencil;
pub use surface::{Rect, Size, Surface};
pub(crate) use texture::Mipmap;
pub use texture::{Image, NormalMap, Plane};
