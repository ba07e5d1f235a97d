//! The handheld's audio server, which owns the output. The `/dev/dsp` that launchers preload does
//! not reach a static program, so we speak to the server ourselves.
//!
//! There are two servers, one on pipes and one on sockets. Both take OSS requests on one channel,
//! each answered by one reply, and samples on another. Neither handles SIGPIPE and nothing restarts
//! them: a reply that finds no reader silences the handheld until it is switched off and on. So a
//! reply that is owed is waited for, however long it takes.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fmt};

use rustix::event::PollFlags;
use rustix::fs::{Mode, OFlags};
use rustix::net::{self, AddressFamily, SocketAddrUnix, SocketFlags, SocketType};

use super::patience::{Patience, no_answer};
use crate::platform::Machine;
use crate::synth::{CHANNELS, RATE};

/// 21 ms of sound, which is how far a click can lag behind its picture on the way to be played.
pub const BACKLOG_BYTES: usize = 4096;

const SAMPLE_PIPE: &str = "tmp/audio_fifo_server";
const REQUEST_PIPE: &str = "tmp/audio_fifo_ioctl_req";
const REPLY_PIPE: &str = "tmp/audio_fifo_ioctl_res";
const SAMPLE_SOCKET: &str = "audioserver";
const CONTROL_SOCKET: &str = "audioioctl";
/// Goes before the names of abstract sockets, which no folder holds, so that a mock has its own.
const SOCKET_VARIABLE: &str = "GLASS_DICE_SOCKET_PREFIX";

/// The OSS requests for format, channels and speed, each with the value that we need.
const SETUP: &[(u32, u32)] =
    &[(0xc004_5005, 0x10), (0xc004_5006, CHANNELS as u32), (0xc004_5002, RATE as u32)];

/// The result, an error number, the argument, and a word that is not used.
type Reply = [i32; 7];

pub enum Server {
    /// Onion's, and the firmware's on a Plus.
    Pipes { samples: PathBuf, requests: PathBuf, replies: PathBuf },
    /// Legacy MiniUI's, and MinUI's and Allium's on a Mini or v4. The names are abstract.
    Sockets { samples: String, control: String },
}

impl Server {
    /// The servers that may be running here.
    pub fn candidates(machine: &Machine) -> Vec<Self> {
        let samples = machine.path(SAMPLE_PIPE);
        let has_pipes = samples.metadata().is_ok_and(|file| file.file_type().is_fifo());
        let pipes = has_pipes.then(|| Self::Pipes {
            samples,
            requests: machine.path(REQUEST_PIPE),
            replies: machine.path(REPLY_PIPE),
        });
        let sockets = machine.is_miyoo().then(|| Self::Sockets {
            samples: socket_name(SAMPLE_SOCKET),
            control: socket_name(CONTROL_SOCKET),
        });
        pipes.into_iter().chain(sockets).collect()
    }

    /// Whether there is any sign of it. It is asked nothing.
    pub fn is_present(&self) -> bool {
        match self {
            Self::Pipes { .. } => true,
            Self::Sockets { control, .. } => !connect(control).is_err_and(|e| is_absence(&e)),
        }
    }

    /// Sets the server up. Gives the way in for samples, and the channel to keep open beside it.
    pub fn open(&self, patience: &Patience) -> io::Result<(File, Control)> {
        let mut control = self.open_control()?;
        for &(code, value) in SETUP {
            control.ask(code, value, |replies| match patience.wait(replies, PollFlags::IN) {
                Err(error) if error.kind() == ErrorKind::TimedOut => {
                    patience.complain(format_args!("{self}: {error}"));
                    patience.wait_on(replies, PollFlags::IN)
                }
                outcome => outcome,
            })?;
        }
        let samples = match self {
            // Opened for both reading and writing, a pipe never waits for its other end.
            Self::Pipes { samples, .. } => open_pipe(samples, OFlags::RDWR)?,
            Self::Sockets { samples, .. } => connect(samples)?,
        };
        Ok((samples, control))
    }

    fn open_control(&self) -> io::Result<Control> {
        let (requests, replies) = match self {
            Self::Pipes { requests, replies, .. } => {
                // One way each, so that we can tell when the server has gone.
                let mut replies = open_pipe(replies, OFlags::RDONLY)?;
                let requests = open_pipe(requests, OFlags::WRONLY).map_err(|_| no_answer())?;
                // A reply that an earlier program left unread would put ours out of step.
                let _ = replies.read(&mut [0; BACKLOG_BYTES]);
                (requests, replies)
            }
            Self::Sockets { control, .. } => {
                let socket = connect(control)?;
                (socket.try_clone()?, socket)
            }
        };
        Ok(Control { requests, replies, reply_is_owed: false })
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Pipes { samples, .. } => {
                write!(f, "audio server on pipes, at {}", samples.display())
            }
            Self::Sockets { samples, .. } => write!(f, "audio server on sockets, at @{samples}"),
        }
    }
}

/// Whether the error only says that no server has this socket.
pub fn is_absence(error: &io::Error) -> bool {
    error.kind() == ErrorKind::ConnectionRefused
}

/// The channel of requests and replies.
pub struct Control {
    requests: File,
    replies: File,
    reply_is_owed: bool,
}

impl Control {
    fn ask(
        &mut self,
        code: u32,
        value: u32,
        wait_for: impl Fn(&File) -> io::Result<()>,
    ) -> io::Result<()> {
        // The request, 16 bytes of argument, and how many of them count.
        self.requests.write_all(bytemuck::bytes_of(&[code, value, 0, 0, 0, 4]))?;
        self.reply_is_owed = true;
        wait_for(&self.replies)?;
        self.reply_is_owed = false;
        let mut reply = Reply::default();
        self.replies.read_exact(bytemuck::bytes_of_mut(&mut reply)).map_err(|_| no_answer())?;
        // The server converts from what it was asked for, whatever argument it hands back.
        match reply[0] {
            ..0 => Err(io::Error::other("it refuses 16-bit stereo at 48 kHz")),
            _ => Ok(()),
        }
    }

    /// Leaves the channel to a program that outlives us. It ends with the reply, or with the
    /// server.
    fn hand_over(&self) -> io::Result<()> {
        rustix::fs::fcntl_setfl(&self.replies, OFlags::empty())?;
        let mut reader = Command::new("/bin/dd");
        reader.args([&format!("bs={}", size_of::<Reply>()), "count=1"]).current_dir("/");
        reader.stdin(self.replies.try_clone()?).stdout(Stdio::null()).stderr(Stdio::null());
        reader.spawn().map(drop)
    }
}

impl Drop for Control {
    fn drop(&mut self) {
        if self.reply_is_owed {
            let _ = self.hand_over();
        }
    }
}

fn open_pipe(path: &Path, access: OFlags) -> io::Result<File> {
    Ok(rustix::fs::open(path, access | OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::empty())?.into())
}

/// The name here of the abstract socket that the device knows as `name`.
fn socket_name(name: &str) -> String {
    env::var(SOCKET_VARIABLE).unwrap_or_default() + name
}

/// Never waits: a server with too many callers already is an error.
fn connect(name: &str) -> io::Result<File> {
    let flags = SocketFlags::NONBLOCK | SocketFlags::CLOEXEC;
    let socket = net::socket_with(AddressFamily::UNIX, SocketType::STREAM, flags, None)?;
    // A buffer of the usual size would hold half a second of sound.
    net::sockopt::set_socket_send_buffer_size(&socket, BACKLOG_BYTES)?;
    net::connect(&socket, &SocketAddrUnix::new_abstract_name(name.as_bytes())?)?;
    Ok(socket.into())
}
