//! The buttons, from evdev.
//!
//! Nodes are never grabbed: the launcher's daemons read volume and Power from the same one.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;
use std::time::Duration;

use evdev::raw_stream::RawDevice;
use evdev::{EventType, KeyCode, SynchronizationCode};
use rustix::fs::{Mode, OFlags};

use super::debounce::Debouncer;
use crate::button::Button;
use crate::platform::{Input, Machine, PlatformError};

const FOLDER: &str = "dev/input";

/// The kernel's `input_event`: 16 bytes on the device, whatever the C library's `timeval` is.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Report {
    seconds: usize,
    microseconds: usize,
    kind: u16,
    code: u16,
    value: i32,
}

const REPORTS_A_READ: usize = 64;
/// Bounds the time that a flood can take from one frame.
const MOST_READS: usize = 16;

fn button(code: u16) -> Button {
    match KeyCode(code) {
        KeyCode::KEY_SPACE => Button::A,
        KeyCode::KEY_LEFTCTRL => Button::B,
        KeyCode::KEY_LEFTSHIFT => Button::X,
        KeyCode::KEY_LEFTALT => Button::Y,
        KeyCode::KEY_UP => Button::Up,
        KeyCode::KEY_DOWN => Button::Down,
        KeyCode::KEY_LEFT => Button::Left,
        KeyCode::KEY_RIGHT => Button::Right,
        KeyCode::KEY_E => Button::L1,
        KeyCode::KEY_T => Button::R1,
        KeyCode::KEY_TAB => Button::L2,
        KeyCode::KEY_BACKSPACE => Button::R2,
        KeyCode::KEY_ENTER => Button::Start,
        KeyCode::KEY_RIGHTCTRL => Button::Select,
        KeyCode::KEY_ESC => Button::Menu,
        KeyCode::KEY_POWER => Button::Power,
        _ => Button::Other,
    }
}

struct Node {
    file: File,
    description: String,
}

/// Every input node that has our buttons.
#[derive(Default)]
pub struct Keys {
    nodes: Vec<Node>,
    debouncer: Debouncer,
}

impl Keys {
    /// Finds the nodes by the keys that they offer. That leaves out the Flip's lid switch, whose
    /// node sends stray presses of Power.
    pub fn open(machine: &Machine) -> Result<Self, PlatformError> {
        let folder = machine.path(FOLDER);
        let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        let mut names: Vec<_> = entries.filter_map(|e| e.file_name().into_string().ok()).collect();
        names.retain(|name| name.starts_with("event"));
        names.sort();
        let (mut nodes, mut refusals) = (Vec::new(), Vec::new());
        for name in names {
            match open_node(machine, &folder, &name) {
                Ok(node) => nodes.push(node),
                Err(why) => refusals.push(format!("{name}: {why}")),
            }
        }
        if nodes.is_empty() {
            let seen = if refusals.is_empty() {
                "it has no event nodes".into()
            } else {
                refusals.join("; ")
            };
            return Err(PlatformError::NoInput(format!(
                "no input device with buttons in {} ({seen}). Connect a keyboard, or join the \
                 group that may read it, usually `input`",
                folder.display()
            )));
        }
        Ok(Self { nodes, debouncer: Debouncer::default() })
    }

    pub fn describe(&self) -> String {
        self.nodes.iter().map(|node| node.description.as_str()).collect::<Vec<_>>().join(", ")
    }

    /// Whether every node has vanished.
    pub fn is_gone(&self) -> bool {
        self.nodes.is_empty()
    }

    pub fn descriptors(&self) -> impl Iterator<Item = BorrowedFd<'_>> {
        self.nodes.iter().map(|node| node.file.as_fd())
    }

    /// How soon to call [`Keys::read`] again even if no node stirs.
    pub fn patience(&self) -> Option<Duration> {
        self.debouncer.patience()
    }

    /// Appends what has happened, without waiting.
    pub fn read(&mut self, inputs: &mut Vec<Input>) {
        let debouncer = &mut self.debouncer;
        self.nodes.retain_mut(|node| {
            let outcome = read_reports(&mut node.file, |report| take(report, debouncer, inputs));
            if outcome.is_err() {
                *debouncer = Debouncer::default();
                inputs.push(Input::KeysLost);
            }
            outcome.is_ok()
        });
        debouncer.settle(|code, down| inputs.push(Input::Button(button(code), down)));
    }

    /// Forgets what is waiting, such as presses made while the process was stopped.
    pub fn discard(&mut self) {
        self.nodes.retain_mut(|node| read_reports(&mut node.file, |_| ()).is_ok());
        self.debouncer = Debouncer::default();
    }
}

fn open_node(machine: &Machine, folder: &Path, name: &str) -> io::Result<Node> {
    let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let descriptor = rustix::fs::open(folder.join(name), flags, Mode::empty())?;
    let label = machine.read(&format!("sys/class/input/{name}/device/name")).unwrap_or_default();
    // The Miyoo's own node is taken on its name, so that no failed query can lose it.
    if label != "soc:gpio_keys" {
        let device = RawDevice::from_fd(descriptor.try_clone()?)?;
        let offers = |key| device.supported_keys().is_some_and(|keys| keys.contains(key));
        if !offers(KeyCode::KEY_SPACE) || !offers(KeyCode::KEY_ESC) {
            return Err(io::Error::other("it lacks A or Menu"));
        }
    }
    Ok(Node { file: descriptor.into(), description: format!("{name} ({label})") })
}

/// Fails if the node has vanished.
fn read_reports(file: &mut File, mut take: impl FnMut(&Report)) -> io::Result<()> {
    let mut reports: [Report; REPORTS_A_READ] = bytemuck::Zeroable::zeroed();
    for _ in 0..MOST_READS {
        match file.read(bytemuck::cast_slice_mut(&mut reports)) {
            Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
            Ok(bytes) => reports[..bytes / size_of::<Report>()].iter().for_each(&mut take),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => break,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

fn take(report: &Report, debouncer: &mut Debouncer, inputs: &mut Vec<Input>) {
    match (EventType(report.kind), report.value) {
        // The value 2 is the kernel's auto-repeat, and the app has its own.
        (EventType::KEY, 0 | 1) => {
            let time = Duration::from_secs(report.seconds as u64)
                .saturating_add(Duration::from_micros(report.microseconds as u64));
            let emit = |code, down| inputs.push(Input::Button(button(code), down));
            debouncer.feed(report.code, report.value == 1, time, emit);
        }
        (EventType::SYNCHRONIZATION, _) if report.code == SynchronizationCode::SYN_DROPPED.0 => {
            *debouncer = Debouncer::default();
            inputs.push(Input::KeysLost);
        }
        _ => {}
    }
}
