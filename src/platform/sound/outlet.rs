//! Where samples go: the handheld's audio server, or a player program on a desktop.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, fmt};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};

use super::{CHANNELS, RATE};
use crate::platform::Machine;

/// The server's pipes. The `/dev/dsp` that launchers preload does not reach a static program.
const SAMPLES: &str = "tmp/audio_fifo_server";
const REQUESTS: &str = "tmp/audio_fifo_ioctl_req";
const REPLIES: &str = "tmp/audio_fifo_ioctl_res";

/// The OSS requests for format, channels and speed, each with the value that we need.
const SETUP: [(u32, u32); 3] =
    [(0xc004_5005, 0x10), (0xc004_5006, CHANNELS as u32), (0xc004_5002, RATE as u32)];

/// Each reads raw samples from its standard input, with a short buffer.
const PLAYERS: [(&str, &str); 3] = [
    ("pacat", "--raw --format=s16le --rate=48000 --channels=2 --latency-msec=40"),
    ("aplay", "-q -t raw -f S16_LE -r 48000 -c 2 -B 60000"),
    ("play", "-q --buffer 2048 -t raw -e signed -b 16 -r 48000 -c 2 -"),
];

/// 21 ms of sound, which is how far a click can lag behind its picture in the pipe.
const PIPE_BYTES: usize = 4096;
/// Whoever takes longer than this to answer or to read has died.
const PATIENCE: Timespec = Timespec { tv_sec: 1, tv_nsec: 0 };

/// Something that may play sound.
pub enum Source {
    Server(Machine),
    Player(PathBuf, &'static str),
}

impl Source {
    /// The candidates, best first. On a Miyoo only the server will do: it owns the output.
    pub fn find(machine: &Machine) -> Vec<Self> {
        if machine.path(SAMPLES).metadata().is_ok_and(|file| file.file_type().is_fifo()) {
            return vec![Self::Server(machine.clone())];
        }
        if machine.is_miyoo() {
            return Vec::new();
        }
        let folders = env::var_os("PATH").unwrap_or_default();
        let installed = |(name, arguments)| {
            let mut paths = env::split_paths(&folders).map(|folder| folder.join(name));
            paths.find(|path| path.is_file()).map(|path| Self::Player(path, arguments))
        };
        PLAYERS.into_iter().filter_map(installed).collect()
    }

    pub fn open(&self) -> io::Result<Outlet> {
        let outlet = match self {
            Self::Server(machine) => open_server(machine),
            Self::Player(path, arguments) => start_player(path, arguments),
        }?;
        // A pipe of the usual size only makes the sound lag.
        let _ = rustix::pipe::fcntl_setpipe_size(&outlet.pipe, PIPE_BYTES);
        Ok(outlet)
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Server(machine) => {
                write!(f, "audio server at {}", machine.path(SAMPLES).display())
            }
            Self::Player(path, _) => write!(f, "{}", path.display()),
        }
    }
}

/// The error for a machine without any source.
pub fn absence() -> io::Error {
    let players = PLAYERS.map(|(name, _)| name).join(", ");
    io::Error::other(format!("found no audio server and no player ({players})"))
}

/// An open pipe for samples.
pub struct Outlet {
    pipe: File,
    /// The server's other pipes, which stay open for as long as this one.
    _control: Option<[File; 2]>,
    player: Option<Child>,
}

impl Outlet {
    /// Waits for room, and fails if none comes.
    pub fn write(&mut self, samples: &[i16]) -> io::Result<()> {
        let mut rest: &[u8] = bytemuck::cast_slice(samples);
        while !rest.is_empty() {
            match self.pipe.write(rest) {
                Ok(written) => rest = &rest[written..],
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    wait_until(&self.pipe, PollFlags::OUT)?;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

impl Drop for Outlet {
    fn drop(&mut self) {
        if let Some(player) = &mut self.player {
            let _ = player.kill().and_then(|()| player.wait());
        }
    }
}

fn open_server(machine: &Machine) -> io::Result<Outlet> {
    // Opened for both reading and writing, a pipe never waits for its other end.
    let flags = OFlags::RDWR | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let open = |path| rustix::fs::open(machine.path(path), flags, Mode::empty()).map(File::from);
    let (pipe, mut requests, mut replies) = (open(SAMPLES)?, open(REQUESTS)?, open(REPLIES)?);
    // An answer that came too late for an earlier try would put ours out of step.
    let _ = replies.read(&mut [0; PIPE_BYTES]);
    for (code, value) in SETUP {
        // The request, 16 bytes of argument, and how many of them count.
        requests.write_all(bytemuck::bytes_of(&[code, value, 0, 0, 0, 4]))?;
        // The result, an error number, and the argument as it was granted.
        let mut reply = [0_i32; 7];
        wait_until(&replies, PollFlags::IN)?;
        replies.read_exact(bytemuck::bytes_of_mut(&mut reply))?;
        if reply[0] < 0 || reply[2] != value as i32 {
            return Err(io::Error::other("it refuses 16-bit stereo at 48 kHz"));
        }
    }
    Ok(Outlet { pipe, _control: Some([requests, replies]), player: None })
}

fn start_player(path: &Path, arguments: &str) -> io::Result<Outlet> {
    let (reader, writer) = io::pipe()?;
    rustix::fs::fcntl_setfl(&writer, OFlags::NONBLOCK)?;
    let mut command = Command::new(path);
    command.args(arguments.split(' ')).stdin(reader).stdout(Stdio::null()).stderr(Stdio::null());
    Ok(Outlet {
        pipe: OwnedFd::from(writer).into(),
        _control: None,
        player: Some(command.spawn()?),
    })
}

fn wait_until(pipe: &File, ready: PollFlags) -> io::Result<()> {
    let wait = || poll(&mut [PollFd::new(pipe, ready)], Some(&PATIENCE));
    match rustix::io::retry_on_intr(wait)? {
        0 => Err(io::Error::new(io::ErrorKind::TimedOut, "it does not answer")),
        _ => Ok(()),
    }
}
