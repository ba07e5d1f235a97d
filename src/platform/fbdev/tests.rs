//! The framebuffer against drivers that block, refuse and hang.

use std::io;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};

use super::*;
use crate::platform::SMALLEST;
use crate::platform::interface::copying;
use crate::raster::{NATIVE_CHANNELS, Rect, Surface};

const PAGE: usize = SMALLEST.width * SMALLEST.height;

/// Answers each pan with the next verdict that the test sends, and waits until there is one.
struct Scripted {
    mode: Mutex<Mode>,
    verdicts: Mutex<Receiver<bool>>,
}

impl Driver for Scripted {
    fn mode(&self) -> io::Result<Mode> {
        Ok(*self.mode.lock().unwrap())
    }

    fn request(&self, _: Size) -> io::Result<()> {
        panic!("only a Miyoo is asked for another mode")
    }

    fn restore(&self) -> io::Result<()> {
        panic!("the mode was not changed")
    }

    fn pan(&self, row: usize) -> io::Result<()> {
        let verdicts = self.verdicts.try_lock().expect("two pans at once would hang the device");
        if !verdicts.recv().unwrap_or(true) {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        self.mode.lock().unwrap().yoffset = row;
        Ok(())
    }
}

fn open(pages: usize, yoffset: usize) -> (Framebuffer, Arc<Scripted>, mpsc::Sender<bool>) {
    let Size { width, height } = SMALLEST;
    let (virtual_height, stride, memory) = (pages * height, 4 * width, 4 * pages * PAGE);
    let channels = NATIVE_CHANNELS;
    let mode = Mode { width, height, virtual_height, yoffset, stride, memory, bits: 32, channels };
    let (sender, verdicts) = mpsc::channel();
    let driver = Arc::new(Scripted { mode: mode.into(), verdicts: verdicts.into() });
    let (root, file) = (tempfile::tempdir().unwrap(), tempfile::tempfile().unwrap());
    file.set_len(memory as u64).unwrap();
    let screen = Framebuffer::with_driver(
        &Machine::at(root.path()),
        &file,
        driver.clone(),
        ScreenOptions::default(),
    );
    (screen.unwrap(), driver, sender)
}

fn on_display<'a>(screen: &'a Framebuffer, driver: &Scripted) -> &'a [u32] {
    let first = driver.mode().unwrap().yoffset * SMALLEST.width;
    &bytemuck::cast_slice(&screen.memory)[first..][..PAGE]
}

/// Changes one pixel of `frame`, and presents it.
fn present(screen: &mut Framebuffer, frame: &mut Surface, step: i32) -> Shown {
    let mut damage = Damage::new(SMALLEST);
    frame.row_mut(step as usize * 9)[step as usize * 17] = 0xff00_0000 + step as u32;
    damage.add(Rect::new(step * 17, step * 9, step * 17 + 1, step * 9 + 1));
    screen.present(&mut copying(frame), &damage, false)
}

fn wait_for_display(screen: &mut Framebuffer) {
    while !screen.settle() {}
}

#[test]
fn any_number_of_pages_shows_every_frame_and_the_offset_is_put_back() {
    for (pages, yoffset) in [(1, 0), (2, 0), (2, 240), (3, 480), (3, 100)] {
        let (mut screen, driver, _) = open(pages, yoffset);
        let mut frame = Surface::new(SMALLEST);
        for step in 0..8 {
            present(&mut screen, &mut frame, step);
            wait_for_display(&mut screen);
            assert!(on_display(&screen, &driver) == frame.pixels(), "{pages} pages, step {step}");
        }
        drop(screen);
        assert_eq!(driver.mode().unwrap().yoffset, yoffset);
    }
}

#[test]
fn a_refused_flip_falls_back_to_the_page_on_display() {
    let (mut screen, driver, verdicts) = open(3, 240);
    let mut frame = Surface::new(SMALLEST);
    verdicts.send(false).unwrap();
    present(&mut screen, &mut frame, 1);
    assert!(!screen.flush(), "the frame never showed");
    wait_for_display(&mut screen);
    present(&mut screen, &mut frame, 2);
    assert!(screen.flush());
    assert!(on_display(&screen, &driver) == frame.pixels());
}

#[test]
fn a_flip_that_hangs_stops_neither_the_loop_nor_later_frames() {
    let (mut screen, driver, verdicts) = open(2, 0);
    let mut frame = Surface::new(SMALLEST);
    assert!(present(&mut screen, &mut frame, 1).complete, "a frame does not wait for its own flip");
    assert!(!present(&mut screen, &mut frame, 2).complete);
    assert!(on_display(&screen, &driver).iter().all(|&pixel| pixel == 0), "drew on the display");
    drop(verdicts);
    wait_for_display(&mut screen);
    assert!(present(&mut screen, &mut frame, 3).keeps_time);
    wait_for_display(&mut screen);
    assert!(on_display(&screen, &driver) == frame.pixels());
}
