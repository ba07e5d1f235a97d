//! Linux's framebuffer interface: the structures and requests of `linux/fb.h`, and the mapping.

#![allow(unsafe_code, reason = "device access")]

use std::fs::File;
use std::io;
use std::mem::offset_of;

use memmap2::{MmapMut, MmapOptions};
use rustix::ioctl::{Opcode, Updater, ioctl};

use super::Mode;
use super::driver::Driver;
use crate::raster::NATIVE_CHANNELS;
use crate::raster::Size;

const GET_VARIABLE: Opcode = 0x4600;
const PUT_VARIABLE: Opcode = 0x4601;
const GET_FIXED: Opcode = 0x4602;
const PAN_DISPLAY: Opcode = 0x4606;
const ACTIVATE_NOW: u32 = 0;

/// `fb_var_screeninfo`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
struct Variable {
    xres: u32,
    yres: u32,
    xres_virtual: u32,
    yres_virtual: u32,
    xoffset: u32,
    yoffset: u32,
    bits_per_pixel: u32,
    grayscale: u32,
    /// Offset, length and bit order of red, green, blue and transparency.
    channels: [[u32; 3]; 4],
    nonstd: u32,
    activate: u32,
    timings: [u32; 18],
}

/// `fb_fix_screeninfo`.
#[repr(C)]
#[derive(Default)]
struct Fixed {
    id: [u8; 16],
    smem_start: usize,
    smem_len: u32,
    type_and_visual: [u32; 3],
    pan_steps: [u16; 3],
    line_length: u32,
    mmio_start: usize,
    mmio_len: u32,
    accel: u32,
    capabilities: [u16; 3],
}

const _: () = assert!(size_of::<Variable>() == 160);
const _: () = assert!(size_of::<Fixed>() == if size_of::<usize>() == 4 { 68 } else { 80 });
const _: () = assert!(offset_of!(Variable, channels) == 32 && offset_of!(Variable, activate) == 84);
const _: () = assert!(offset_of!(Fixed, line_length) == 40 + size_of::<usize>());

pub struct IoctlDriver {
    file: File,
    found: Variable,
}

impl IoctlDriver {
    pub fn new(file: File) -> io::Result<Self> {
        let found = exchange::<GET_VARIABLE>(&file, Variable::default())?;
        Ok(Self { file, found })
    }

    fn variable(&self) -> io::Result<Variable> {
        exchange::<GET_VARIABLE>(&self.file, Variable::default())
    }

    fn put(&self, wanted: Variable) -> io::Result<()> {
        exchange::<PUT_VARIABLE>(&self.file, Variable { activate: ACTIVATE_NOW, ..wanted })
            .map(drop)
    }
}

impl Driver for IoctlDriver {
    fn mode(&self) -> io::Result<Mode> {
        let (variable, mut fixed) = (self.variable()?, Fixed::default());
        // SAFETY: the request writes one `fb_fix_screeninfo`, which `Fixed` lays out.
        unsafe { ioctl(&self.file, Updater::<GET_FIXED, _>::new(&mut fixed)) }?;
        let [red, green, blue, _] = variable.channels;
        // A driver that leaves a length at zero means the usual thing.
        let or = |given: u32, plain: u32| if given == 0 { plain } else { given };
        let stride = or(fixed.line_length, variable.xres_virtual * variable.bits_per_pixel / 8);
        Ok(Mode {
            width: variable.xres as usize,
            height: variable.yres as usize,
            virtual_height: variable.yres_virtual as usize,
            yoffset: variable.yoffset as usize,
            stride: stride as usize,
            memory: or(fixed.smem_len, stride.saturating_mul(variable.yres_virtual)) as usize,
            bits: variable.bits_per_pixel as usize,
            channels: if red[1] == 0 { NATIVE_CHANNELS } else { [red[0], green[0], blue[0]] },
        })
    }

    fn request(&self, size: Size) -> io::Result<()> {
        let (xres, yres) = (size.width as u32, size.height as u32);
        let mut wanted = Variable { xres, yres, xoffset: 0, yoffset: 0, ..self.found };
        (wanted.xres_virtual, wanted.yres_virtual) = (xres, 2 * yres);
        if wanted.bits_per_pixel != 32 {
            wanted.bits_per_pixel = 32;
            wanted.channels = [[16, 8, 0], [8, 8, 0], [0, 8, 0], [24, 8, 0]];
        }
        self.put(wanted)
    }

    fn restore(&self) -> io::Result<()> {
        self.put(self.found)
    }

    fn pan(&self, row: usize) -> io::Result<()> {
        let wanted = Variable { xoffset: 0, yoffset: row as u32, ..self.variable()? };
        exchange::<PAN_DISPLAY>(&self.file, wanted).map(drop)
    }
}

/// Makes one of the three requests that take a `fb_var_screeninfo`.
fn exchange<const REQUEST: Opcode>(file: &File, mut variable: Variable) -> io::Result<Variable> {
    const { assert!(matches!(REQUEST, GET_VARIABLE | PUT_VARIABLE | PAN_DISPLAY)) };
    // SAFETY: each of these reads or writes one `fb_var_screeninfo`, which `Variable` lays out.
    unsafe { ioctl(file, Updater::<REQUEST, _>::new(&mut variable)) }?;
    Ok(variable)
}

/// Maps the first `bytes` of a framebuffer.
pub fn map(file: &File, bytes: usize) -> io::Result<MmapMut> {
    let metadata = file.metadata()?;
    if metadata.is_file() && metadata.len() < bytes as u64 {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    // SAFETY: a launcher may draw here too, but we only write, and any bits are a valid pixel.
    unsafe { MmapOptions::new().len(bytes).map_mut(file) }
}
