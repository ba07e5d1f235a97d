//! A handheld made of plain files and pipes, and the app running on it.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::ops::Deref;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use rustix::fs::{CWD, Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

pub use super::sandbox::BINARY;
use super::sandbox::Sandbox;

pub const A: u16 = 57;
pub const B: u16 = 29;
pub const DOWN: u16 = 108;
pub const L2: u16 = 15;
pub const R1: u16 = 20;
pub const START: u16 = 28;
pub const SELECT: u16 = 97;
pub const MENU: u16 = 1;
pub const POWER: u16 = 116;
pub const VOLUME_UP: u16 = 115;

pub const KEYS: &str = "dev/input/event0";
pub const LID: &str = "sys/devices/soc0/soc/soc:hall-mh248/hallvalue";
pub const BACKLIGHT: &str = "sys/class/gpio/gpio4/value";
pub const MOTOR: &str = "sys/class/gpio/gpio48/value";
pub const BLANKED: &str = "tmp/screen_blanked";
pub const CPU: &str = "sys/devices/system/cpu/cpu0/cpufreq";

const SCRIBBLE: u8 = 0x5a;

/// Waits for something that another process is about to do. The limit only ends a failing test.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let end = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < end, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub struct Mock {
    root: Sandbox,
    keys: File,
    /// The time stamp of the last key, in milliseconds.
    clock: Cell<usize>,
    runs: Cell<usize>,
}

impl Deref for Mock {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.root
    }
}

impl Mock {
    /// A Flip with a small screen of two pages, which is quick to paint.
    pub fn flip() -> Self {
        let root = Sandbox::new();
        let keys = make_pipe(&root.path(KEYS));
        let mock = Self { root, keys, clock: Cell::new(0), runs: Cell::new(0) };
        mock.set_screen(320, 240, 2, json!({}));
        mock.write("sys/class/input/event0/device/name", "soc:gpio_keys\n");
        mock.write("tmp/.keep", "");
        mock.write(LID, "1\n");
        let pins = ["export", "unexport", "gpio4/direction", "gpio48/direction"];
        pins.iter().for_each(|file| mock.write(&format!("sys/class/gpio/{file}"), ""));
        [BACKLIGHT, MOTOR, "sys/class/pwm/pwmchip0/pwm0/enable"]
            .iter()
            .for_each(|file| mock.write(file, ""));
        mock
    }

    /// Makes it some other machine with the same screen and keys.
    pub fn cease_to_be_a_miyoo(&self) {
        for folder in ["dev/input", "sys/class/input"] {
            let node = |name| self.path(folder).join(name);
            fs::rename(node("event0"), node("event1")).unwrap();
        }
    }

    /// Gives the screen a mode, with `changes` to its usual fields.
    pub fn set_screen(&self, width: usize, height: usize, pages: usize, changes: Value) {
        let mut mode = json!({
            "width": width, "height": height, "virtual_height": pages * height, "yoffset": 0,
            "stride": 4 * width, "memory": 4 * width * height * pages, "bits": 32,
            "channels": [16, 8, 0],
        });
        mode.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        self.write("dev/fb0.json", &mode.to_string());
        File::create(self.path("dev/fb0"))
            .unwrap()
            .set_len(mode["memory"].as_u64().unwrap())
            .unwrap();
    }

    pub fn write_program(&self, path: &str, text: &str) {
        // Copied by another process: a file that any thread of ours has open cannot be run.
        self.write("program", text);
        self.write(path, "");
        assert!(
            Command::new("cp")
                .args([self.path("program"), self.path(path)])
                .status()
                .unwrap()
                .success()
        );
        fs::set_permissions(self.path(path), fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// Puts a pipe in the place of a file, so that every write to it can be seen.
    pub fn pipe(&self, path: &str) -> File {
        make_pipe(&self.path(path))
    }

    pub fn unplug_keys(&mut self) {
        fs::remove_file(self.path(KEYS)).unwrap();
        self.keys = tempfile::tempfile().unwrap();
    }

    pub fn plug_in_keys(&mut self) {
        self.keys = self.pipe(KEYS);
    }

    pub fn mode(&self) -> Value {
        serde_json::from_str(&self.read("dev/fb0.json")).unwrap()
    }

    /// The red, green and blue bytes on display, from the first in memory.
    pub fn displayed(&self) -> Vec<u8> {
        let mode = self.mode();
        let field = |name: &str| mode[name].as_u64().unwrap() as usize;
        let memory = fs::read(self.path("dev/fb0")).unwrap();
        let rows = memory.chunks(field("stride")).skip(field("yoffset")).take(field("height"));
        let channels = [0, 1, 2].map(|c| mode["channels"][c].as_u64().unwrap() as usize / 8);
        let pixels = rows.flat_map(|row| row.chunks(4).take(field("width")));
        pixels.flat_map(|pixel| channels.map(|byte| pixel[byte])).collect()
    }

    /// Draws on every page, as a launcher does.
    pub fn scribble(&self) {
        let mut screen = File::options().write(true).open(self.path("dev/fb0")).unwrap();
        screen.write_all(&vec![SCRIBBLE; screen.metadata().unwrap().len() as usize]).unwrap();
    }

    pub fn shows_scribble(&self) -> bool {
        self.displayed().chunks(48).any(|run| run == [SCRIBBLE; 48])
    }

    pub fn is_black(&self) -> bool {
        fs::read(self.path("dev/fb0")).unwrap().iter().all(|&byte| byte == 0)
    }

    /// Sends one `input_event` of a key: 1 is a press, 0 a release.
    pub fn key(&self, code: u16, value: i32) {
        let time = self.clock.replace(self.clock.get() + 20);
        let stamp = [time / 1000, time % 1000 * 1000].map(usize::to_ne_bytes).concat();
        let event =
            [&stamp[..], &1u16.to_ne_bytes(), &code.to_ne_bytes(), &value.to_ne_bytes()].concat();
        eventually("room for a key", || (&self.keys).write(&event).is_ok());
    }

    pub fn tap(&self, code: u16) {
        self.key(code, 1);
        self.key(code, 0);
    }

    /// Waits until the app has read every key sent so far.
    #[track_caller]
    pub fn await_keys_read(&self) {
        eventually("the keys to be read", || rustix::io::ioctl_fionread(&self.keys) == Ok(0));
    }

    /// The results in `data/history.jsonl`.
    pub fn records(&self) -> usize {
        self.read("data/history.jsonl").lines().count()
    }

    /// The picture that `replay` gives for a quick throw with the seed of [`Self::app`].
    pub fn expected_throw(&self) -> image::RgbImage {
        self.write("script", "tap A\nsettle\nwait 300\nshot expected.png");
        let arguments = ["replay", "script", "--quick", "--seed", "5", "--size", "320x240"];
        assert!(self.command(BINARY).args(arguments).status().unwrap().success());
        super::png::read(&self.path("expected.png")).to_rgb8()
    }

    /// What `doctor` says of a subject.
    pub fn diagnosis(&self, subject: &str) -> String {
        let report = self.command(BINARY).arg("doctor").output().unwrap().stdout;
        let report = String::from_utf8(report).unwrap();
        let finding = report.lines().find_map(|line| line.strip_prefix(subject)).unwrap();
        finding.trim_start_matches([':', ' ']).replace(&self.socket(""), "/")
    }

    /// The app with quick throws, under a launcher that minds power itself.
    pub fn app(&self) -> Command {
        let mut command = self.command(BINARY);
        command.args(["--quick", "--seed", "5", "--data-dir", "data"]);
        command
    }

    /// The same under MinUI.
    pub fn minui_app(&self) -> Command {
        let mut command = self.app();
        command.env("USERDATA_PATH", self.path("userdata"));
        command
    }

    pub fn spawn(&self, command: &mut Command) -> Running {
        self.runs.set(self.runs.get() + 1);
        let [out, errors] =
            ["stdout", "stderr"].map(|name| self.path(&format!("{name}-{}", self.runs.get())));
        command.stdout(File::create(&out).unwrap()).stderr(File::create(&errors).unwrap());
        Running { child: command.spawn().unwrap(), out, errors }
    }

    /// Starts the app, and waits for its first picture.
    pub fn start(&self, command: &mut Command) -> Running {
        let running = self.spawn(command);
        eventually("a picture", || self.displayed().iter().any(|&byte| byte != 0));
        running
    }
}

/// A picture as it lies in a Miyoo's memory.
pub fn turned(picture: &image::RgbImage) -> Vec<u8> {
    image::imageops::rotate180(picture).into_raw()
}

fn make_pipe(path: &Path) -> File {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let _ = fs::remove_file(path);
    rustix::fs::mkfifoat(CWD, path, Mode::RWXU).unwrap();
    let flags = OFlags::RDWR | OFlags::NONBLOCK | OFlags::CLOEXEC;
    rustix::fs::open(path, flags, Mode::empty()).unwrap().into()
}

/// What is waiting in a pipe.
pub fn drain(mut pipe: &File) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = pipe.read_to_end(&mut bytes);
    bytes
}

pub struct Running {
    child: Child,
    out: PathBuf,
    errors: PathBuf,
}

impl Running {
    pub fn results(&self) -> Vec<String> {
        fs::read_to_string(&self.out).unwrap().lines().map(String::from).collect()
    }

    pub fn errors(&self) -> String {
        fs::read_to_string(&self.errors).unwrap()
    }

    #[track_caller]
    pub fn await_results(&self, count: usize) {
        eventually("a result", || self.results().len() >= count);
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// One line of the kernel's account of the main thread.
    pub fn status(&self, field: &str) -> String {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        status.lines().find_map(|line| line.strip_prefix(field)).unwrap().trim().to_owned()
    }

    /// Waits until the main thread has slept through a span of many frames.
    #[track_caller]
    pub fn await_rest(&self) {
        eventually("rest", || {
            let before = self.status("voluntary_ctxt_switches:");
            std::thread::sleep(Duration::from_millis(150));
            self.status("voluntary_ctxt_switches:") == before
                && self.status("State:").starts_with('S')
        });
    }

    pub fn is_alive(&mut self) -> bool {
        self.child.try_wait().unwrap().is_none()
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        eventually("the end", || !self.is_alive());
        self.child.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
