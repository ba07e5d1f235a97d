//! The screen of a handheld: `/dev/fb0`, mapped, with page flips where the driver has them.

mod driver;
mod flipper;
mod ioctl;
mod mode;
mod stand_in;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use memmap2::MmapMut;

use super::swapchain::Swapchain;
use super::{Machine, Painter, PlatformError, ScreenOptions, Shown, nearest_supported};
use crate::raster::{Damage, Layout, Size};
use driver::Driver;
use flipper::{Flip, Flipper};
use ioctl::IoctlDriver;
pub use mode::Mode;
use stand_in::StandIn;

const DEVICE: &str = "dev/fb0";

/// An open framebuffer. Dropping it leaves a black screen in the mode and place that it was found.
pub struct Framebuffer {
    driver: Arc<dyn Driver>,
    flipper: Flipper,
    memory: MmapMut,
    found: Mode,
    mode: Mode,
    size: Size,
    swapchain: Swapchain,
    /// The first row of each page.
    rows: Vec<usize>,
    /// The page that was last sent to the display.
    front: usize,
    /// The row that the display is known to start at.
    shown_row: usize,
    /// Whether a single page must be panned to again, since someone may have panned away.
    must_pan: bool,
}

impl Framebuffer {
    /// The mode as it stands. Changes nothing.
    pub fn inspect(machine: &Machine) -> Result<Mode, PlatformError> {
        let (_, driver) = open_device(machine)?;
        let mode = driver.mode().map_err(|error| fault(machine, unreadable(error)))?.on(machine);
        mode.check().map_err(|why| fault(machine, why))?;
        Ok(mode)
    }

    /// Opens the screen and centres a smaller picture on it.
    pub fn open(machine: &Machine, options: ScreenOptions) -> Result<Self, PlatformError> {
        let (file, driver) = open_device(machine)?;
        Self::with_driver(machine, &file, driver, options).map_err(|why| fault(machine, why))
    }

    fn with_driver(
        machine: &Machine,
        file: &File,
        driver: Arc<dyn Driver>,
        options: ScreenOptions,
    ) -> Result<Self, String> {
        let found = driver.mode().map_err(unreadable)?.on(machine);
        let flipper = Flipper::new(driver.clone()).map_err(|e| format!("has no thread: {e}"))?;
        let map = |mode: Mode| {
            let mode = mode.on(machine);
            mode.check()?;
            let memory = ioctl::map(file, mode.rows() * mode.stride);
            Ok::<_, String>((mode, memory.map_err(|e| format!("cannot be mapped ({mode}): {e}"))?))
        };
        let improved =
            found.improvements(machine, options.full_panel).into_iter().find_map(|size| {
                driver.request(size).ok()?;
                let granted = driver.mode().ok().filter(|mode| mode.size() == size);
                granted.and_then(|mode| map(mode).ok()).or_else(|| {
                    let _ = driver.restore();
                    None
                })
            });
        let (mode, mut memory) = match improved {
            Some(improved) => improved,
            None => map(driver.mode().map_err(unreadable)?)?,
        };

        let wanted = options.size.unwrap_or(mode.size());
        let size = nearest_supported(Size::new(
            wanted.width.min(mode.width),
            wanted.height.min(mode.height),
        ));
        if size != mode.size() {
            memory.fill(0);
        }
        let shown_row = mode.yoffset.min(mode.rows() - mode.height);
        let rows: Vec<_> = match mode.pages() {
            1 => vec![shown_row],
            count => (0..count).map(|page| page * mode.height).collect(),
        };
        let front = (shown_row / mode.height).min(rows.len() - 1);
        let swapchain = swapchain_at(&rows, mode, size);
        let must_pan = false;
        Ok(Self {
            driver,
            flipper,
            memory,
            found,
            mode,
            size,
            swapchain,
            rows,
            front,
            shown_row,
            must_pan,
        })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Makes the next frame a whole one: another program may have drawn or panned.
    pub fn invalidate(&mut self) {
        self.swapchain.invalidate();
        self.must_pan = true;
    }

    /// Shows the frame that `paint` paints, which differs from the last one in `damage`.
    pub fn present(&mut self, paint: Painter, damage: &Damage, rotated: bool) -> Shown {
        self.swapchain.note(damage, rotated);
        if self.swapchain.count() > 2 {
            // A third page is neither on display nor about to be, so it need not wait.
            self.write_back_page(paint);
        }
        let start = Instant::now();
        let settled = self.settle();
        let waited = start.elapsed();
        if !settled {
            return Shown { waited, keeps_time: false, complete: false };
        }
        self.front = self.write_back_page(paint);
        if std::mem::take(&mut self.must_pan) || self.swapchain.count() > 1 {
            self.flipper.start(self.rows[self.front]);
        }
        let keeps_time = self.swapchain.count() > 1 && self.flipper.keeps_time();
        Shown { waited, keeps_time, complete: true }
    }

    /// Waits until the last frame is on display. If it is not, it must be presented again.
    pub fn flush(&mut self) -> bool {
        let count = self.swapchain.count();
        self.settle() && self.swapchain.count() == count
    }

    fn write_back_page(&mut self, paint: Painter) -> usize {
        let back = (self.front + 1) % self.swapchain.count();
        self.swapchain.write(back, bytemuck::cast_slice_mut(&mut self.memory), paint);
        back
    }

    /// Waits for the last flip. After a refused one we draw straight onto the page on display.
    fn settle(&mut self) -> bool {
        let was_under_way = self.flipper.is_under_way();
        match self.flipper.wait() {
            Flip::Stuck => return false,
            Flip::Done if was_under_way => self.shown_row = self.rows[self.front],
            Flip::Refused if self.swapchain.count() > 1 => {
                (self.rows, self.front) = (vec![self.shown_row], 0);
                self.swapchain.keep_one(origin(self.shown_row, self.mode, self.size));
            }
            Flip::Done | Flip::Refused => {}
        }
        true
    }
}

impl Drop for Framebuffer {
    fn drop(&mut self) {
        let settled = self.settle();
        self.memory.fill(0);
        if !settled {
            return;
        }
        if (Mode { yoffset: self.found.yoffset, ..self.mode }) != self.found {
            // If this fails there is nothing else to try, and launchers set their own mode.
            let _ = self.driver.restore();
        }
        if self.driver.mode().is_ok_and(|mode| mode.yoffset != self.found.yoffset) {
            self.flipper.start(self.found.yoffset);
            self.flipper.wait();
        }
    }
}

/// The index of the first pixel of a centred picture, on the page that starts at `row`.
fn origin(row: usize, mode: Mode, size: Size) -> usize {
    (row + (mode.height - size.height) / 2) * (mode.stride / 4) + (mode.width - size.width) / 2
}

fn swapchain_at(rows: &[usize], mode: Mode, size: Size) -> Swapchain {
    let layout = Layout { size, stride: mode.stride / 4, channels: mode.channels };
    Swapchain::new(layout, rows.iter().map(|&row| origin(row, mode, size)))
}

fn open_device(machine: &Machine) -> Result<(File, Arc<dyn Driver>), PlatformError> {
    let path = machine.path(DEVICE);
    let file = File::options().read(true).write(true).open(&path).map_err(|error| {
        let way_out = match error.kind() {
            io::ErrorKind::PermissionDenied => "Join the group that owns it, usually `video`",
            _ => "Run on the handheld or in a desktop session, or use `glass-dice roll`",
        };
        fault(machine, format!("cannot be opened: {error}. {way_out}"))
    })?;
    let driver = driver_for(&file, &path).map_err(|e| fault(machine, unreadable(e)))?;
    Ok((file, driver))
}

/// The kernel's driver, or, for the plain file of a mock tree, a stand-in.
fn driver_for(file: &File, path: &Path) -> io::Result<Arc<dyn Driver>> {
    Ok(match file.metadata()?.is_file() {
        true => Arc::new(StandIn::new(path.with_extension("json"))?),
        false => Arc::new(IoctlDriver::new(file.try_clone()?)?),
    })
}

fn unreadable(error: io::Error) -> String {
    format!("does not tell its mode: {error}")
}

fn fault(machine: &Machine, why: String) -> PlatformError {
    PlatformError::NoScreen(format!("the framebuffer {} {why}", machine.path(DEVICE).display()))
}
