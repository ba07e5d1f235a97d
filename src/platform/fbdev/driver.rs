//! The requests that a framebuffer driver answers.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Mode;
use super::kernel::Kernel;
use crate::raster::Size;

pub trait Driver: Send + Sync {
    fn mode(&self) -> io::Result<Mode>;

    /// Asks for two pages of `size` at 32 bits. A driver may grant something else.
    fn request(&self, size: Size) -> io::Result<()>;

    /// Returns to the mode that was found at the start.
    fn restore(&self) -> io::Result<()>;

    /// Shows the page that starts at `row`. On the device this blocks until the next refresh.
    fn pan(&self, row: usize) -> io::Result<()>;
}

/// The kernel's driver, or, for the plain file of a mock tree, a stand-in.
pub fn for_file(file: &File, path: &Path) -> io::Result<Arc<dyn Driver>> {
    Ok(match file.metadata()?.is_file() {
        true => Arc::new(StandIn::new(path.with_extension("json"))?),
        false => Arc::new(Kernel::new(file.try_clone()?)?),
    })
}

/// Keeps the mode in a JSON file beside the pixels.
struct StandIn {
    path: PathBuf,
    found: Mode,
}

impl StandIn {
    fn new(path: PathBuf) -> io::Result<Self> {
        Ok(Self { found: Self::load(&path)?, path })
    }

    fn load(path: &Path) -> io::Result<Mode> {
        Ok(serde_json::from_slice(&fs::read(path)?)?)
    }

    /// Refuses what does not fit, as a driver does.
    fn store(&self, mode: Mode) -> io::Result<()> {
        if mode.rows() < mode.virtual_height || mode.yoffset + mode.height > mode.rows() {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        let draft = self.path.with_extension("draft");
        fs::write(&draft, serde_json::to_vec(&mode)?)?;
        fs::rename(draft, &self.path)
    }
}

impl Driver for StandIn {
    fn mode(&self) -> io::Result<Mode> {
        Self::load(&self.path)
    }

    fn request(&self, Size { width, height }: Size) -> io::Result<()> {
        let (virtual_height, stride) = (2 * height, 4 * width);
        self.store(Mode {
            width,
            height,
            virtual_height,
            stride,
            yoffset: 0,
            bits: 32,
            ..self.found
        })
    }

    fn restore(&self) -> io::Result<()> {
        self.store(self.found)
    }

    fn pan(&self, row: usize) -> io::Result<()> {
        self.store(Mode { yoffset: row, ..self.mode()? })
    }
}
