//! Bakes the built-in rooms, textures and numeral atlas, and lists the built-in games, for the
//! binary to embed.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use prebake::{Panorama, Stain, bake_numerals, bake_room, bake_textures, star_field};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=assets/interior.exr");
    println!("cargo::rerun-if-changed=assets/studio.exr");
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    let open =
        |name: &str| Panorama::open(&Path::new("assets").join(name)).map(|it| it.defocused());
    embed_room(&out, "lounge", open("interior.exr")?, Stain::Walnut)?;
    embed_room(&out, "studio", open("studio.exr")?, Stain::Marble)?;
    embed_room(&out, "stars", star_field(), Stain::Slate)?;
    fs::write(out.join("numerals.bin"), bake_numerals()?)?;
    for (name, texels) in bake_textures() {
        fs::write(out.join(name).with_extension("bin"), texels)?;
    }
    embed_games(&out)
}

/// Writes `games.rs`: a slice of each game's ID and its file's text.
fn embed_games(out: &Path) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=assets/games");
    let mut entries: Vec<String> = Vec::new();
    for file in fs::read_dir("assets/games")? {
        let path = file?.path();
        if let (Some(id), true) = (path.file_stem(), path.extension() == Some("toml".as_ref())) {
            entries.push(format!("({id:?}, {:?}),", fs::read_to_string(&path)?));
        }
    }
    entries.sort();
    Ok(fs::write(out.join("games.rs"), format!("&[{}]", entries.concat()))?)
}

/// Bakes the folder `name`, and writes `name.rs`: a slice of each file's name and its bytes.
fn embed_room(out: &Path, name: &str, light: Panorama, stain: Stain) -> Result<(), Box<dyn Error>> {
    bake_room(light, stain, &out.join(name))?;
    let entry = |file: String| format!(r#"("{file}", include_bytes!("{name}/{file}")),"#);
    let entries: String = prebake_format::room::files().map(entry).collect();
    Ok(fs::write(out.join(format!("{name}.rs")), format!("&[{entries}]"))?)
}
