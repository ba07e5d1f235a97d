//! A room's skybox, as one picture.

use std::ops::RangeInclusive;

use prebake_format::room::{SKY_TILES, sky_file};

use super::files::{RoomError, RoomFiles};
use crate::raster::Image;

/// The sky repeats this many columns at its end, so that a span can cross the join.
pub const OVERLAP: usize = 64;
const TILE_SIDES: RangeInclusive<u32> = 8..=512;
const TILE_RULE: &str = "the tiles must be of one size, from 8 to 512 pixels";

/// The tiles side by side.
#[derive(Debug, Default)]
pub struct Sky {
    /// Of one full turn.
    pub width: usize,
    pub height: usize,
    pixels: Vec<u32>,
}

impl Sky {
    pub fn decode(files: &RoomFiles) -> Result<Self, RoomError> {
        let (mut sky, mut first_size) = (Self::default(), None);
        for tile in 0..SKY_TILES {
            let fits = |width: u32, height: u32| match first_size {
                Some(size) => (width, height) == size,
                None => TILE_SIDES.contains(&width) && TILE_SIDES.contains(&height),
            };
            let picture = files.picture(&sky_file(tile), fits, TILE_RULE)?.into_rgb8();
            let width = picture.width() as usize;
            if first_size.replace(picture.dimensions()).is_none() {
                (sky.width, sky.height) = (width * SKY_TILES as usize, picture.height() as usize);
                sky.pixels = vec![0; (sky.width + OVERLAP) * sky.height];
            }
            let rows = sky.pixels.chunks_mut(sky.width + OVERLAP);
            for (row, colours) in rows.zip(picture.as_chunks().0.chunks(width)) {
                for (pixel, &[red, green, blue]) in
                    row[tile as usize * width..].iter_mut().zip(colours)
                {
                    *pixel = u32::from_be_bytes([255, red, green, blue]);
                }
            }
        }
        for row in sky.pixels.chunks_mut(sky.width + OVERLAP) {
            row.copy_within(..OVERLAP, sky.width);
        }
        Ok(sky)
    }

    pub fn image(&self) -> Image<'_> {
        Image::new(&self.pixels, self.width + OVERLAP, self.height)
    }
}
