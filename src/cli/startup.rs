//! What every command with a picture needs before its first frame.

use std::env;

use clap::Args;

use super::console::warn;
use super::failure::Failure;
use super::options::{DataOptions, PictureOptions, RollWords, SeedOption};
use crate::app::Config;
use crate::platform::{DEFAULT_SIZE, Memory};
use crate::render::Rooms;
use crate::runtime::{App, FrameLoop, Setup};
use crate::store::Store;
use crate::throw::Rig;

/// The arguments of the app, seen or unseen.
#[derive(Args, Clone, Debug, Default)]
pub struct AppOptions {
    #[command(flatten)]
    pub roll: RollWords,
    #[command(flatten)]
    pub seed: SeedOption,
    /// Throws without physics, in under a second
    #[arg(long)]
    pub quick: bool,
    #[command(flatten)]
    pub picture: PictureOptions,
    #[command(flatten)]
    pub data: DataOptions,
}

/// Arguments and environment, checked and loaded.
pub struct Startup {
    pub config: Config,
    pub setup: Setup,
    overrides: Vec<String>,
}

impl Startup {
    /// Refuses anything bad before a file or a screen is touched.
    pub fn new(options: &AppOptions) -> Result<Self, Failure> {
        let roll = options.roll.select(&options.data)?;
        let config = Config {
            size: options.picture.size.unwrap_or(DEFAULT_SIZE),
            seed: options.seed.choose(),
            roll,
            rig: Rig::from_env().map_err(Failure::usage)?,
            show_fps: env::var_os("RAYLIB_MMF_SHOWFPS").is_some(),
            ..Config::default()
        };
        let rooms = match &options.picture.assets {
            Some(folder) => Rooms::load(folder).map_err(Failure::usage)?,
            None => Rooms::embedded(),
        };
        let wireframe = env::var_os("DIE_WIREFRAME").map(|_| ["edges=on", "edge_strength=1"]);
        let implied = wireframe.into_iter().flatten().chain(options.quick.then_some("quick=on"));
        let overrides = implied.map(String::from).chain(options.data.set.clone()).collect();
        let startup = Self { config, setup: Setup { rooms, workers: 2 }, overrides };
        if !options.data.set.is_empty() {
            startup.adjust(Store::in_memory())?;
        }
        Ok(startup)
    }

    /// `store` with this run's settings laid over its own.
    pub fn adjust(&self, mut store: Store) -> Result<Store, Failure> {
        store.override_settings(&self.overrides).map_err(Failure::usage)?;
        Ok(store)
    }

    /// The app on a screen in memory. Nothing has been drawn yet.
    pub fn unseen<'a>(
        &self,
        screen: &'a mut Memory,
        store: Store,
    ) -> Result<FrameLoop<'a, Memory>, Failure> {
        let app = App::new(self.config.clone(), self.adjust(store)?);
        Ok(FrameLoop::new(screen, app, self.setup.clone()))
    }
}

/// For a picture that must be repeatable: the defaults, or the files of `--data-dir`, only to read.
pub fn lent_store(data: &DataOptions) -> Store {
    data.data_dir.as_deref().map_or_else(Store::in_memory, |path| Store::read_only(path, warn))
}
