//! `glass-dice replay`: the device's frame loop, driven by a script on a simulated clock.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use indicatif::ProgressBar;
use serde::Serialize;

use super::console::warn;
use super::failure::Failure;
use super::output::Output;
use super::png;
use super::progress;
use super::script::{self, Step};
use super::startup::{AppOptions, Startup};
use crate::app::State;
use crate::platform::{Input, Memory, Recorder};
use crate::runtime::FrameLoop;
use crate::store::Store;
use crate::text;

/// Two minutes.
const SETTLE_FRAMES: u32 = 7_200;
/// A long wait moves the progress bar after every so many frames.
const STRETCH: u32 = 60;

#[derive(Args)]
pub struct ReplayArgs {
    /// A file of steps such as `tap A`, `settle` and `state`, or - for standard input
    script: PathBuf,
    #[command(flatten)]
    app: AppOptions,
    /// Writes the sound to this file
    #[arg(long, value_name = "FILE.wav")]
    wav: Option<PathBuf>,
    /// How many pages the framebuffer has
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(1..=3))]
    pages: u8,
    /// How many threads paint
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(1..=2))]
    workers: u8,
}

/// The line that `state` prints.
#[derive(Serialize)]
struct StateLine {
    frame: u64,
    frames_drawn: u64,
    #[serde(flatten)]
    app: State,
}

pub fn run(arguments: ReplayArgs) -> Result<(), Failure> {
    let mut startup = Startup::new(&arguments.app)?;
    startup.setup.workers = arguments.workers.into();
    let text = read_script(&arguments.script)?;
    let at_line = |number: usize, fault: String| {
        Failure::Other(format!("{}, line {number}: {fault}", arguments.script.display()))
    };
    // All of it is checked before any of it runs.
    let mut length = 0;
    for (line, step) in script::parse(&text) {
        length += usual_frames(&step.map_err(|fault| at_line(line, fault))?);
    }

    let sound_fault = |error| {
        Failure::unwritable(arguments.wav.as_deref().unwrap_or("the sound".as_ref()), error)
    };
    let wav = arguments.wav.as_deref().map(Output::create).transpose().map_err(sound_fault)?;
    let handle = wav.as_ref().map(|wav| wav.file.try_clone()).transpose();
    let mut screen = Memory::new(startup.config.size, arguments.pages.into());
    screen.recorder = Some(handle.and_then(Recorder::new).map_err(sound_fault)?);
    let store = arguments
        .app
        .data
        .data_dir
        .as_deref()
        .map_or_else(Store::in_memory, |path| Store::open(path, warn));
    let frames = startup.unseen(&mut screen, store)?.painting_in_place();
    let mut player = Player { frames, bar: progress::bar("Playing", length), has_quit: false };

    let mut steps = script::parse(&text).filter_map(|(line, step)| Some((line, step.ok()?)));
    let played = steps.try_for_each(|(line, step)| match player.play(step) {
        Err(Failure::Other(fault)) => Err(at_line(line, fault)),
        other => other,
    });
    // With nowhere to record it, a throw in the air is not worth finishing.
    if arguments.app.data.data_dir.is_some() {
        player.frames.app.save();
    }
    let frames = player.frames.frames();
    drop(player);
    let recorded = screen.recorder.map_or(Ok(()), |recorder| recorder.finish(frames));
    played?;
    recorded.and_then(|()| wav.map_or(Ok(()), Output::finish)).map_err(sound_fault)
}

/// About how long a step takes, for the progress bar.
fn usual_frames(step: &Step) -> u64 {
    match step {
        Step::Wait(frames) => u64::from(*frames),
        Step::Tap(_) => 2,
        Step::Settle => 120,
        _ => 0,
    }
}

fn read_script(path: &Path) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    let read = match path.to_str() {
        Some("-") => io::stdin().read_to_end(&mut bytes).map(|_| bytes),
        _ => fs::read(path),
    };
    let bytes = read.map_err(|error| {
        let path = path.display();
        Failure::Other(format!("cannot read the script {path}: {error}. It goes before the roll"))
    })?;
    let name = if path == Path::new("-") { "the script".into() } else { path.to_string_lossy() };
    let script = text::decode(&bytes);
    let script = script.map_err(|error| Failure::Other(format!("cannot read {name}: {error}")))?;
    script.warning(&name).iter().for_each(|warning| warn(warning));
    Ok(script.text)
}

struct Player<'a> {
    frames: FrameLoop<'a, Memory>,
    bar: ProgressBar,
    /// Menu has ended the app, and with it the script.
    has_quit: bool,
}

impl Player<'_> {
    fn play(&mut self, step: Step) -> Result<(), Failure> {
        let done = self.bar.position() + usual_frames(&step);
        match step {
            _ if self.has_quit => {}
            Step::Down(button) => self.frames.platform.queue(Input::Button(button, true)),
            Step::Up(button) => self.frames.platform.queue(Input::Button(button, false)),
            Step::Lid { open } => self.frames.platform.queue(Input::Lid { open }),
            Step::Tap(button) => {
                for down in [true, false] {
                    self.frames.platform.queue(Input::Button(button, down));
                    self.wait(1)?;
                }
            }
            Step::Wait(frames) => {
                for waited in (0..frames).step_by(STRETCH as usize) {
                    let stretch = STRETCH.min(frames - waited);
                    self.wait(stretch)?;
                    self.bar.inc(stretch.into());
                }
            }
            Step::Settle => self.settle()?,
            Step::Shot(path) => {
                if self.frames.frames() == 0 {
                    self.wait(1)?;
                }
                png::write_picture(&path, &self.frames.platform.displayed())?;
            }
            Step::State => {
                let (frame, frames_drawn) = (self.frames.frames(), self.frames.frames_drawn());
                let line = StateLine { frame, frames_drawn, app: self.frames.app.state() };
                let line = serde_json::to_string(&line).map_err(Failure::other)?;
                self.bar.suspend(|| writeln!(io::stdout(), "{line}"))?;
            }
        }
        self.bar.set_position(done);
        Ok(())
    }

    fn wait(&mut self, frames: u32) -> Result<(), Failure> {
        for _ in 0..frames {
            if self.has_quit {
                break;
            }
            self.has_quit = self.frames.turn().map_err(Failure::other)?.quit;
        }
        Ok(())
    }

    fn settle(&mut self) -> Result<(), Failure> {
        // A press that no frame has seen yet may be the one that throws.
        self.wait(self.frames.platform.has_queued().into())?;
        for _ in 0..SETTLE_FRAMES {
            let FrameLoop { app, renderer, .. } = &self.frames;
            if self.has_quit || (app.shows_result() && !renderer.is_tracing()) {
                return Ok(());
            }
            self.wait(1)?;
        }
        Err(Failure::Other(format!(
            "no result after {SETTLE_FRAMES} frames. Throw the dice with `tap A` before `settle`"
        )))
    }
}
