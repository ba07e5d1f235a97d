//! Bakes the built-in rooms and the numeral atlas, which the renderer embeds.

use std::error::Error;
use std::path::{Path, PathBuf};

use prebake::{Panorama, Stain, bake_numerals, bake_room, star_field};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=assets/interior.exr");
    println!("cargo::rerun-if-changed=assets/studio.exr");
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    let open = |name: &str| Panorama::open(&Path::new("assets").join(name));
    bake_room(open("interior.exr")?, Stain::Walnut, &out.join("lounge"))?;
    bake_room(open("studio.exr")?, Stain::Ash, &out.join("studio"))?;
    bake_room(star_field(), Stain::Ebony, &out.join("stars"))?;
    std::fs::write(out.join("numerals.bin"), bake_numerals()?)?;
    Ok(())
}
