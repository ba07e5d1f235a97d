//! Writes `games.rs`: a slice of each built-in game's ID and its file's text.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=games");
    let mut entries: Vec<String> = Vec::new();
    for file in fs::read_dir("games")? {
        let path = file?.path();
        if let (Some(id), true) = (path.file_stem(), path.extension() == Some("toml".as_ref())) {
            entries.push(format!("({id:?}, {:?}),", fs::read_to_string(&path)?));
        }
    }
    entries.sort();
    let out = PathBuf::from(env::var("OUT_DIR")?);
    Ok(fs::write(out.join("games.rs"), format!("&[{}]", entries.concat()))?)
}
