//! An emulated ARMv7 handheld with a FAT32 card. `scripts/test-vm` makes its kernel and zips.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use image::RgbImage;
use tempfile::TempDir;

use super::files::project;

#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// A card image, and a folder for the machine's other files.
pub struct CardImage {
    pub folder: TempDir,
}

impl CardImage {
    pub fn with_zip(launcher: &str) -> Self {
        let card = Self { folder: tempfile::tempdir().unwrap() };
        File::create(card.path("card")).unwrap().set_len(64 << 20).unwrap();
        succeed(Command::new("/sbin/mkfs.vfat").args(["-F", "32"]).arg(card.path("card")));
        card.unzip(launcher);
        card
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Unpacks a zip at the card's root, over whatever is there, as an owner does on a PC.
    pub fn unzip(&self, launcher: &str) {
        let (zip, unpacked) =
            (project(&format!("dist/glass-dice-{launcher}.zip")), self.path("unpacked"));
        succeed(Command::new("unzip").arg("-qo").arg(zip).arg("-d").arg(&unpacked));
        let tops = fs::read_dir(unpacked).unwrap().map(|entry| entry.unwrap().path());
        succeed(
            Command::new("mcopy")
                .args(["-s", "-D", "o", "-i"])
                .arg(self.path("card"))
                .args(tops)
                .arg("::/"),
        );
    }

    /// Whether the card's own tables disagree about some file. Any cut leaves lesser faults, such
    /// as a wrong count of free space.
    pub fn has_a_broken_file(&self) -> bool {
        self.fsck("-n").lines().any(|line| line.starts_with('/'))
    }

    /// Checks the card, as an owner does on a PC.
    pub fn repair(&self) {
        let report = self.fsck("-y");
        assert!(!self.has_a_broken_file(), "{report}");
    }

    /// Leaves a file as a cut does that falls after its new size is written, but before its new
    /// cluster is. `short_name` is the 11 letters of its directory entry.
    pub fn cut_while_growing(&self, short_name: &[u8; 11]) {
        const SIZE_OFFSET: usize = 28;
        const CLUSTER: u32 = 512;
        let mut image = fs::read(self.path("card")).unwrap();
        let entry = image.chunks_mut(32).find(|entry| entry.starts_with(short_name)).unwrap();
        let size: &mut [u8; 4] = entry[SIZE_OFFSET..].first_chunk_mut().unwrap();
        *size = (u32::from_le_bytes(*size) + CLUSTER).to_le_bytes();
        fs::write(self.path("card"), image).unwrap();
    }

    fn fsck(&self, mode: &str) -> String {
        let mut command = Command::new("/sbin/fsck.vfat");
        let output = command.args([mode, "card"]).current_dir(self.folder.path()).output().unwrap();
        String::from_utf8_lossy(&output.stdout).into_owned()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub width: u32,
    pub height: u32,
    pub pages: u32,
}

/// What a terminal is left showing of a line. A progress bar draws on it, then erases it.
fn shown(line: &[u8]) -> String {
    const ERASE_LINE: &str = "\x1b[2K";
    let line = String::from_utf8_lossy(line);
    line.rsplit(ERASE_LINE).next().unwrap().trim_end().to_owned()
}

/// Dropping it cuts the power.
pub struct Emulator<'a> {
    card: &'a CardImage,
    screen: Screen,
    qemu: Child,
    lines: Receiver<String>,
    monitor: Option<UnixStream>,
}

impl<'a> Emulator<'a> {
    pub fn boot(card: &'a CardImage, screen: Screen) -> Self {
        let Screen { width, height, pages } = screen;
        File::create(card.path("dump")).unwrap().set_len(4 << 20).unwrap();
        let machine = format!(
            "-M virt -cpu cortex-a7 -smp 2 -m 128 -nic none -display none -serial stdio -no-reboot \
             -global virtio-mmio.force-legacy=false -monitor unix:monitor,server,nowait \
             -device virtio-gpu-device,xres={width},yres={height} -device virtio-keyboard-device \
             -drive file=card,format=raw,if=none,id=card -device virtio-blk-device,drive=card,serial=card \
             -drive file=dump,format=raw,if=none,id=dump -device virtio-blk-device,drive=dump,serial=dump"
        );
        let mut command = Command::new("qemu-system-arm");
        command.current_dir(card.folder.path()).args(machine.split_whitespace());
        command
            .arg("-kernel")
            .arg(project("target/vm/kernel"))
            .arg("-initrd")
            .arg(project("target/vm/initramfs"));
        command
            .arg("-append")
            .arg(format!("console=ttyAMA0 quiet panic=-1 video={width}x{height} pages={pages}"));
        let mut qemu =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("qemu-system-arm");
        let (serial, (sender, lines)) =
            (BufReader::new(qemu.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            serial.split(b'\n').map_while(Result::ok).try_for_each(|line| sender.send(shown(&line)))
        });
        let mut emulator = Self { card, screen, qemu, lines, monitor: None };
        emulator.answer("booting");
        emulator.monitor = Some(UnixStream::connect(card.path("monitor")).unwrap());
        assert_eq!(
            emulator.run("cat /sys/class/graphics/fb0/virtual_size"),
            format!("{width},{}", height * pages)
        );
        emulator
    }

    #[track_caller]
    fn answer(&mut self, command: &str) -> String {
        let mut output = Vec::new();
        loop {
            let line = self.lines.recv_timeout(Duration::from_secs(900));
            let line = line.unwrap_or_else(|error| panic!("{command}: {error} after {output:#?}"));
            match line.strip_prefix("== done ") {
                Some("0") => return output.join("\n"),
                Some(code) => panic!("{command}: exit {code} after {output:#?}"),
                None => output.push(line),
            }
        }
    }

    /// Runs one line in the machine's shell, which must succeed, and returns its output.
    #[track_caller]
    pub fn run(&mut self, command: &str) -> String {
        writeln!(self.qemu.stdin.as_mut().unwrap(), "{command}").unwrap();
        self.answer(command)
    }

    /// Waits until a shell condition holds.
    #[track_caller]
    pub fn until(&mut self, condition: &str) {
        self.run(&format!(
            "n=0; until {condition} || [ $n = 600 ]; do n=$((n+1)); sleep 0.2; done; [ $n != 600 ]"
        ));
    }

    /// Taps a key, by qemu's name for it.
    pub fn press(&mut self, key: &str) {
        let monitor = self.monitor.as_mut().unwrap();
        writeln!(monitor, "sendkey {key} 30").unwrap();
        // The monitor echoes, and stops listening if nobody reads that.
        monitor.set_nonblocking(true).unwrap();
        let _ = std::io::copy(monitor, &mut std::io::sink());
        monitor.set_nonblocking(false).unwrap();
    }

    /// The page on display, as it lies in memory.
    pub fn displayed(&mut self) -> RgbImage {
        let Screen { width, height, .. } = self.screen;
        self.run(&format!(
            "dd if=/dev/fb0 of=/dev/dump bs={} count=1 conv=fsync status=none \
             skip=$(($(cut -d, -f2 /sys/class/graphics/fb0/pan) / {height}))",
            4 * width * height
        ));
        let dump = fs::read(self.card.path("dump")).unwrap();
        let pixels =
            dump.chunks(4).take((width * height) as usize).flat_map(|p| [p[2], p[1], p[0]]);
        RgbImage::from_raw(width, height, pixels.collect()).unwrap()
    }
}

impl Drop for Emulator<'_> {
    fn drop(&mut self) {
        let _ = self.qemu.kill().and_then(|()| self.qemu.wait());
    }
}
