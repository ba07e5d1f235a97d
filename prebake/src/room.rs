//! Turns a panorama into a room's folder.

use std::path::Path;
use std::{cmp, io};

use glam::Vec3;
use image::DynamicImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use prebake_format::harmonics::diffuse;
use prebake_format::room::{self, Description};

use crate::panorama::{azimuth, direction, luminance};
use crate::{Error, Panorama, Stain, floor, harmonics, reflections, sky};

/// The room is turned until its brightest lamp is here, behind the dice and to the left: shadows
/// then fall where they are seen, and the lamp is not mirrored in the faces that count.
const KEY_AZIMUTH: f32 = -1.05;
/// A lower lamp would throw shadows across the whole tray.
const KEY_ELEVATIONS: (f32, f32) = (0.86, 0.96);

/// Writes the room that `panorama` shows into `folder`.
pub fn bake_room(panorama: Panorama, stain: Stain, folder: &Path) -> Result<(), Error> {
    let on_table = diffuse(&harmonics::project(&panorama), Vec3::Y).max(Vec3::ZERO);
    let (lamp, lamp_radiance) = brightest(&panorama);
    let level = luminance(on_table);
    if level < 1e-6 || luminance(lamp_radiance) < 1e-6 {
        return Err(Error::Dark);
    }
    // Eyes adapt to a room's colour, but not wholly.
    let cast = (on_table / level).max(Vec3::splat(0.2));
    let gain = cast.powf(-0.75) / level;
    let panorama = panorama.adjusted(KEY_AZIMUTH - azimuth(lamp), gain);
    let key = direction(KEY_AZIMUTH, lamp.y.asin().clamp(KEY_ELEVATIONS.0, KEY_ELEVATIONS.1));
    let key_colour = (lamp_radiance * gain).map(f32::sqrt);

    let light = Description {
        version: room::VERSION,
        harmonics: harmonics::project(&panorama).map(|c| c.to_array()),
        key_direction: key.to_array(),
        key_colour: (key_colour / luminance(key_colour)).to_array(),
        floor_ramp: stain.ramp(on_table * gain).map(|c| c.to_array()),
        floor_size: stain.size(),
    };
    std::fs::create_dir_all(folder).map_err(|cause| Error::Write(folder.into(), cause))?;
    let write = |name: &str, bytes: io::Result<Vec<u8>>| {
        let path = folder.join(name);
        bytes.and_then(|b| std::fs::write(&path, b)).map_err(|cause| Error::Write(path, cause))
    };
    write(room::DESCRIPTION_FILE, serde_json::to_vec(&light).map_err(io::Error::from))?;
    write(room::REFLECTIONS_FILE, Ok(reflections::bake(&panorama)))?;
    write(room::FLOOR_FILE, png(floor::bake(stain, key).into()))?;
    let exposure = sky::exposure(&panorama);
    (0..room::SKY_TILES).try_for_each(|n| {
        write(&room::sky_file(n), png(sky::bake_tile(&panorama, exposure, n).into()))
    })
}

/// The direction and radiance of the patch that lights the table most.
fn brightest(panorama: &Panorama) -> (Vec3, Vec3) {
    let strength = |&(from, radiance, _): &(Vec3, Vec3, f32)| luminance(radiance) * from.y;
    let coarse = panorama.shrunk(32);
    let best = coarse.patches().max_by(|a, b| strength(a).total_cmp(&strength(b)));
    best.map_or((Vec3::Y, Vec3::ZERO), |(from, radiance, _)| (from, radiance))
}

/// The shorter of two encodings: grain and stars favour the one, and walls the other.
fn png(image: DynamicImage) -> io::Result<Vec<u8>> {
    let encode = |filter: FilterType| {
        let mut bytes: Vec<u8> = Vec::new();
        let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, filter);
        image.write_with_encoder(encoder).map_err(io::Error::other)?;
        io::Result::Ok(bytes)
    };
    Ok(cmp::min_by_key(encode(FilterType::Sub)?, encode(FilterType::Adaptive)?, Vec::len))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lamp_is_turned_to_the_key_and_the_table_is_lit_to_one() {
        let lamp = direction(2.0, 1.0);
        let panorama =
            Panorama::from_fn(128, |d| Vec3::splat(if d.dot(lamp) > 0.98 { 900.0 } else { 3.0 }));
        let folder = tempfile::tempdir().unwrap();
        bake_room(panorama, Stain::Ash, folder.path()).unwrap();
        let json = std::fs::read(folder.path().join("room.json")).unwrap();
        let rows = serde_json::from_slice::<Description>(&json).unwrap().harmonics;
        let lit = |normal| diffuse(&rows.map(Vec3::from), normal).x;
        assert!((lit(Vec3::Y) - 1.0).abs() < 0.01);
        let towards_light = Vec3::new(rows[3][0], rows[1][0], rows[2][0]);
        assert!((azimuth(towards_light) - KEY_AZIMUTH).abs() < 0.2);
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 11);
    }

    #[test]
    fn unusable_pictures_are_refused_by_cause() {
        let folder = tempfile::tempdir().unwrap();
        let black = Panorama::from_fn(16, |_| Vec3::ZERO);
        assert!(matches!(bake_room(black, Stain::Ash, folder.path()), Err(Error::Dark)));
        let path = folder.path().join("square.png");
        assert!(matches!(Panorama::open(&path), Err(Error::Read(..))));
        image::RgbImage::new(8, 8).save(&path).unwrap();
        assert!(matches!(Panorama::open(&path), Err(Error::NotEquirectangular(8, 8))));
    }
}
