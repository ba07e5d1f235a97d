//! `glass-dice render`: a throw as a picture or a film.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};

use super::failure::Failure;
use super::film::{self, Viewer};
use super::icon;
use super::output;
use super::png;
use super::startup::{self, AppOptions, Startup};
use crate::button::Button;
use crate::platform::{Input, Memory};
use crate::play::tabletop::Phase;
use crate::runtime::FrameLoop;

#[derive(Args)]
pub struct RenderArgs {
    #[command(flatten)]
    app: AppOptions,
    /// A .png for the settled throw, or a .gif for all of it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Draws only the roll's first die, as a square icon this many pixels wide
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u16).range(16..=256))]
    icon: Option<u16>,
}

pub fn run(arguments: RenderArgs) -> Result<(), Failure> {
    let RenderArgs { app: options, out, icon } = &arguments;
    let startup = Startup::new(options)?;
    options.roll.request(&options.data, "render 2d6+d20 --out dice.png")?;
    let extension = out.extension().unwrap_or_default().to_ascii_lowercase();
    let result = match (extension.to_str(), icon) {
        (Some("png"), Some(side)) => return icon::write(&startup, options, (*side).into(), out),
        (Some("png"), None) => write_still(&startup, options, out)?,
        (Some("gif"), None) => write_film(&startup, options, out)?,
        (_, Some(_)) => return Err(Failure::usage("with --icon, --out must end in .png")),
        (_, None) => return Err(Failure::usage("--out must end in .png or .gif")),
    };
    Ok(writeln!(io::stdout(), "{result}")?)
}

fn write_still(startup: &Startup, options: &AppOptions, out: &Path) -> Result<String, Failure> {
    let mut screen = Memory::new(startup.config.size, 1);
    let mut frames = startup.unseen(&mut screen, startup::lent_store(&options.data))?;
    let result = throw_unseen(&mut frames)?;
    frames.platform.queue(Input::Lid { open: true });
    frames.turn().map_err(Failure::other)?;
    while frames.is_busy() {
        frames.turn().map_err(Failure::other)?;
    }
    png::write_picture(out, &frames.platform.displayed())?;
    Ok(result)
}

fn write_film(startup: &Startup, options: &AppOptions, out: &Path) -> Result<String, Failure> {
    // The seed gives the same throw each time, so the film need not be held in memory.
    let screen = || Memory::new(startup.config.size, 1);
    let store = || startup::lent_store(&options.data);
    let (result, steps) = {
        let mut screen = screen();
        let mut frames = startup.unseen(&mut screen, store())?;
        (throw_unseen(&mut frames)?, frames.frames())
    };
    let gif = film::encode(startup.config.size, steps, |show| {
        throw(&mut startup.unseen(&mut screen(), store())?, show).map(drop)
    })?;
    output::write(out, &gif)?;
    Ok(result)
}

/// Plays the throw under a closed lid, where nobody has to paint it. Returns the result in words.
fn throw_unseen(frames: &mut FrameLoop<Memory>) -> Result<String, Failure> {
    frames.platform.queue(Input::Lid { open: false });
    let result = throw(frames, &mut |_| ControlFlow::Continue(()))?;
    let state = frames.app.state();
    match result {
        Some(result) if state.phase == Phase::Settled && state.total.is_some() => Ok(result),
        other => {
            Err(Failure::Other(other.unwrap_or_else(|| "the roll could not be thrown".into())))
        }
    }
}

/// Presses A, and shows frames until all is still or no more are wanted. Returns any result.
fn throw(frames: &mut FrameLoop<Memory>, show: Viewer) -> Result<Option<String>, Failure> {
    frames.app.button(Button::A, true);
    frames.app.button(Button::A, false);
    let mut results = Vec::new();
    while frames.is_busy() {
        results.append(&mut frames.turn().map_err(Failure::other)?.results);
        if show(frames.renderer.frame()).is_break() {
            break;
        }
    }
    Ok(results.pop())
}
