//! Bakes the built-in rooms, textures and numeral atlas, for the binary to embed.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use glass_dice_assets::{INTERIOR, STUDIO};
use prebake::{Panorama, Stain, bake_numerals, bake_room, bake_textures, bake_timber, star_field};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    let open =
        |name: &str, bytes: &[u8]| Panorama::decode(name.as_ref(), bytes).map(|it| it.defocused());
    embed_room(&out, "lounge", open("interior.exr", INTERIOR)?, Stain::Maple)?;
    embed_room(&out, "studio", open("studio.exr", STUDIO)?, Stain::Marble)?;
    embed_room(&out, "stars", star_field(), Stain::Slate)?;
    fs::write(out.join("numerals.bin"), bake_numerals()?)?;
    fs::write(out.join("timber.bin"), bake_timber())?;
    for (name, texels) in bake_textures() {
        fs::write(out.join(name).with_extension("bin"), texels)?;
    }
    Ok(())
}

/// Bakes the folder `name`, and writes `name.rs`: a slice of each file's name and its bytes.
fn embed_room(out: &Path, name: &str, light: Panorama, stain: Stain) -> Result<(), Box<dyn Error>> {
    bake_room(light, stain, &out.join(name))?;
    let entry = |file: String| format!(r#"("{file}", include_bytes!("{name}/{file}")),"#);
    let entries: String = prebake_format::room::files().map(entry).collect();
    Ok(fs::write(out.join(format!("{name}.rs")), format!("&[{entries}]"))?)
}
