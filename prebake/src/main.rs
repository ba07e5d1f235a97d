//! Bakes a room from anyone's panorama, for `glass-dice --assets`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use prebake::{Panorama, Stain, bake_room};

/// Bakes a room for `glass-dice --assets FOLDER`.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// An equirectangular picture: .exr or .hdr (best), .png or .jpg
    panorama: PathBuf,
    /// The folder to write
    folder: PathBuf,
    /// What the table is made of
    #[arg(long, value_enum, default_value_t = Stain::Maple)]
    stain: Stain,
}

fn main() -> ExitCode {
    let Arguments { panorama, folder, stain } = Arguments::parse();
    match Panorama::open(&panorama).and_then(|light| bake_room(light.defocused(), stain, &folder)) {
        Ok(()) => {
            println!("Baked. Try it with: glass-dice --assets {}", folder.display());
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("prebake: {error}");
            ExitCode::FAILURE
        }
    }
}
