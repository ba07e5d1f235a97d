//! Where samples go: the handheld's audio server, or a player program on a desktop.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, fmt};

use rustix::event::PollFlags;
use rustix::fs::OFlags;

use super::patience::Patience;
use super::server::{BACKLOG_BYTES, Control, Server};
use crate::platform::Machine;
use crate::synth::{CHANNELS, RATE};

/// Each reads raw samples from its standard input, with a short buffer.
const PLAYERS: [(&str, &str); 3] = [
    ("pacat", "--raw --format=s16le --rate=48000 --channels=2 --latency-msec=40"),
    ("aplay", "-q -t raw -f S16_LE -r 48000 -c 2 -B 60000"),
    ("play", "-q --buffer 2048 -t raw -e signed -b 16 -r 48000 -c 2 -"),
];
const _: () = assert!(RATE == 48_000 && CHANNELS == 2, "the players are told so");

/// Something that may play sound.
pub enum Source {
    Server(Server),
    Player(PathBuf, &'static str),
}

impl Source {
    /// The candidates, best first. Where there may be a server, only that will do.
    pub fn find(machine: &Machine) -> Vec<Self> {
        let servers = Server::candidates(machine);
        if !servers.is_empty() {
            return servers.into_iter().map(Self::Server).collect();
        }
        let folders = env::var_os("PATH").unwrap_or_default();
        let installed = |(name, arguments)| {
            let mut paths = env::split_paths(&folders).map(|folder| folder.join(name));
            paths.find(|path| path.is_file()).map(|path| Self::Player(path, arguments))
        };
        PLAYERS.into_iter().filter_map(installed).collect()
    }

    pub fn is_present(&self) -> bool {
        match self {
            Self::Server(server) => server.is_present(),
            Self::Player(..) => true,
        }
    }

    pub fn open(&self, patience: &Patience) -> io::Result<Outlet> {
        let outlet = match self {
            Self::Server(server) => {
                let (samples, control) = server.open(patience)?;
                Outlet { samples, _control: Some(control), player: None }
            }
            Self::Player(path, arguments) => start_player(path, arguments)?,
        };
        // A pipe of the usual size only makes the sound lag.
        let _ = rustix::pipe::fcntl_setpipe_size(&outlet.samples, BACKLOG_BYTES);
        Ok(outlet)
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Server(server) => server.fmt(f),
            Self::Player(path, _) => path.display().fmt(f),
        }
    }
}

/// The error for a machine without any source.
pub fn absence() -> io::Error {
    let players = PLAYERS.map(|(name, _)| name).join(", ");
    io::Error::other(format!("found no audio server and no player ({players})"))
}

/// An open pipe or socket for samples.
pub struct Outlet {
    samples: File,
    _control: Option<Control>,
    player: Option<Child>,
}

impl Outlet {
    /// Waits for room, and fails if none comes.
    pub fn write(&mut self, samples: &[i16], patience: &Patience) -> io::Result<()> {
        let mut rest: &[u8] = bytemuck::cast_slice(samples);
        while !rest.is_empty() {
            match self.samples.write(rest) {
                Ok(written) => rest = &rest[written..],
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    patience.wait(&self.samples, PollFlags::OUT)?;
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

fn start_player(path: &Path, arguments: &str) -> io::Result<Outlet> {
    let (reader, writer) = io::pipe()?;
    rustix::fs::fcntl_setfl(&writer, OFlags::NONBLOCK)?;
    let mut command = Command::new(path);
    command.args(arguments.split(' ')).stdin(reader).stdout(Stdio::null()).stderr(Stdio::null());
    Ok(Outlet {
        samples: OwnedFd::from(writer).into(),
        _control: None,
        player: Some(command.spawn()?),
    })
}
