//! Reads the pictures that the app writes.

use std::path::Path;

use image::DynamicImage;

/// `image::open` is generic, and would compile every decoder into the tests once more.
pub fn read(path: &Path) -> DynamicImage {
    image::load_from_memory(&std::fs::read(path).unwrap()).unwrap()
}
