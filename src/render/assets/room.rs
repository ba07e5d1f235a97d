//! A room's light and textures, decoded from the files that `prebake-format` defines.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use glam::Vec3;
use image::{DynamicImage, Rgb};
use prebake_format::harmonics;
use prebake_format::reflections::{self, BLURRED_SIDE, SHARP_SIDE};
use prebake_format::room::{
    self, DESCRIPTION_FILE, Description, FLOOR_FILE, FLOOR_SIDE, REFLECTIONS_FILE,
};

use super::files::{RoomError, RoomFiles};
use super::sky::Sky;
use crate::raster::Mipmap;
use crate::settings::RoomChoice;

/// The sine of the key light's least elevation. A lower one would throw endless shadows.
const LOWEST_KEY: f32 = 0.5;
const FLOOR_SIZES: RangeInclusive<f32> = 1.0..=100.0;

/// The floor's texture lies at a slant: these are the ways that its rows and its columns run.
const FLOOR_AXES: [Vec3; 2] = [Vec3::new(0.97, 0.0, -0.242), Vec3::new(0.242, 0.0, 0.97)];

/// The rooms that a renderer can show.
#[derive(Clone, Debug)]
pub struct Rooms {
    custom: Option<Arc<Room>>,
}

impl Rooms {
    /// The rooms built into the binary.
    pub fn embedded() -> Self {
        Self { custom: None }
    }

    /// The room in a folder written by `prebake`, in place of all the embedded ones.
    pub fn load(folder: &Path) -> Result<Self, RoomError> {
        let room = Room::decode(RoomFiles::Folder(folder.into()))?;
        // At once, so that a bad tile is refused before the first frame.
        let sky = Sky::decode(&room.files)?.into();
        Ok(Self { custom: Some(Arc::new(Room { sky, ..room })) })
    }

    /// Decodes a room. Only the one in use is kept in memory.
    pub(crate) fn open(&self, choice: RoomChoice) -> Arc<Room> {
        self.custom.clone().unwrap_or_else(|| {
            Arc::new(Room::decode(RoomFiles::embedded(choice)).expect("the build baked this room"))
        })
    }
}

/// Light is linear, and 1 on a white table.
#[derive(Debug)]
pub struct Room {
    harmonics: [Vec3; harmonics::COUNT],
    pub key_direction: Vec3,
    pub key_colour: Vec3,
    pub floor: Mipmap,
    /// Its u and v for a unit of x, y and z.
    pub floor_scale: [Vec3; 2],
    /// The displayed colour of the floor is `floor_base + floor_grain × texel`.
    pub floor_base: Vec3,
    pub floor_grain: Vec3,
    /// The sharp map, then the blurred one.
    reflections: Vec<Vec3>,
    sky: OnceLock<Sky>,
    files: RoomFiles,
}

impl Room {
    fn decode(files: RoomFiles) -> Result<Self, RoomError> {
        let light = description(&files)?;
        let [dark, pale] = light.floor_ramp.map(|end| Vec3::from(end).clamp(Vec3::ZERO, Vec3::ONE));
        Ok(Self {
            harmonics: light.harmonics.map(Vec3::from),
            key_direction: Vec3::from(light.key_direction).normalize_or_zero(),
            key_colour: light.key_colour.into(),
            reflections: reflection_maps(&files)?,
            floor: floor(&files)?,
            floor_scale: [0, 1].map(|axis| FLOOR_AXES[axis] / light.floor_size[axis]),
            floor_base: dark,
            floor_grain: (pale - dark).max(Vec3::ZERO),
            sky: OnceLock::new(),
            files,
        })
    }

    /// The brightness of a white matt surface.
    pub fn diffuse(&self, normal: Vec3) -> Vec3 {
        harmonics::diffuse(&self.harmonics, normal).max(Vec3::ZERO)
    }

    /// The light from a direction, bilinearly filtered. One below the horizon gets the horizon's.
    pub fn radiance(&self, towards: Vec3, blurred: bool) -> Vec3 {
        let (side, start) =
            if blurred { (BLURRED_SIDE, SHARP_SIDE.pow(2)) } else { (SHARP_SIDE, 0) };
        let at = reflections::position(side, towards);
        let (column, row) = ((at.x as usize).min(side - 2), (at.y as usize).min(side - 2));
        let texels = &self.reflections[start + row * side + column..][..side + 2];
        let along =
            |left: usize| texels[left] + (texels[left + 1] - texels[left]) * (at.x - column as f32);
        along(0) + (along(side) - along(0)) * (at.y - row as f32)
    }

    /// The skybox, which the default view does not show and so does not pay for.
    pub fn sky(&self) -> &Sky {
        self.sky.get_or_init(|| Sky::decode(&self.files).expect("the build baked this sky"))
    }
}

fn description(files: &RoomFiles) -> Result<Description, RoomError> {
    let fault = |cause: String| files.fault(DESCRIPTION_FILE, cause);
    let light: Description = serde_json::from_slice(&files.read(DESCRIPTION_FILE)?)
        .map_err(|error| fault(error.to_string()))?;
    if light.version != room::VERSION {
        return Err(fault(format!("its version is {}, not {}", light.version, room::VERSION)));
    }
    if Vec3::from(light.key_direction).normalize_or_zero().y < LOWEST_KEY {
        return Err(fault("the key light is less than 30 degrees above the table".into()));
    }
    if !light.floor_size.iter().all(|side| FLOOR_SIZES.contains(side)) {
        return Err(fault(format!("a side of floor_size is not in {FLOOR_SIZES:?}")));
    }
    Ok(light)
}

fn reflection_maps(files: &RoomFiles) -> Result<Vec<Vec3>, RoomError> {
    let bytes = files.read(REFLECTIONS_FILE)?;
    if bytes.len() != reflections::FILE_LENGTH {
        return Err(files.fault(REFLECTIONS_FILE, "it has the wrong length"));
    }
    Ok(bytes.as_chunks().0.iter().map(reflections::decode).collect())
}

fn floor(files: &RoomFiles) -> Result<Mipmap, RoomError> {
    let fits = |width: u32, height: u32| [width, height] == [FLOOR_SIDE; 2];
    let picture =
        files.picture(FLOOR_FILE, fits, &format!("it is not {FLOOR_SIDE} pixels square"))?;
    let texels = match picture {
        DynamicImage::ImageLuma8(grey) => grey.into_raw(),
        coloured => coloured.into_rgb8().pixels().map(|&Rgb([_, green, _])| green).collect(),
    };
    Ok(Mipmap::new(FLOOR_SIDE as usize, texels))
}
