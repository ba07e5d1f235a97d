//! `glass-dice [ROLL]`: the app on this machine's screen.

use std::io::{self, IsTerminal, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use super::console::{Console, note, warn};
use super::failure::Failure;
use super::png;
use super::startup::{self, AppOptions, Startup};
use super::{bench, progress};
use crate::app::{Config, Event};
use crate::platform::{self, Machine, Memory, Platform, PlatformError, ScreenOptions};
use crate::runtime::{App, FrameLoop};
use crate::store::Store;

pub fn run(options: &AppOptions) -> Result<(), Failure> {
    let (machine, folder) = (Machine::from_environment(), options.data.folder());
    let prepared = Startup::new(options).and_then(|startup| Ok((startup, Console::new()?)));
    let (mut startup, console) =
        prepared.inspect_err(|failure| show_on_handheld(&machine, failure))?;
    startup.config.throw_at_once = startup.config.roll.is_some();

    let store = startup.adjust(Store::open(&folder, warn))?;
    let screen_options =
        ScreenOptions { size: options.picture.size, full_panel: store.settings().full_panel };
    let mut screen = match platform::open(&machine, screen_options) {
        Ok(screen) => screen,
        Err(PlatformError::NoScreen(why)) if startup.config.throw_at_once => {
            note(&format!("there is no picture: {why}"));
            return roll_blind(App::new(startup.config.clone(), store));
        }
        Err(error) => return Err(Failure::other(error)),
    };
    if !screen.traits().keyboard {
        let _ = writeln!(io::stderr(), "Drawing on the {}", screen.describe());
    }

    // The screen outlives a panic of the app, to say what happened.
    let played = panic::catch_unwind(AssertUnwindSafe(|| {
        play(&mut *screen, &startup, store, &console, &folder)
    }));
    let bug = || Failure::other("a bug stopped the app. Please send us its log, glass-dice.txt");
    played
        .unwrap_or_else(|_| Err(bug()))
        .inspect_err(|failure| screen.show_error(&failure.to_string()))
}

fn play(
    screen: &mut dyn Platform,
    startup: &Startup,
    store: Store,
    console: &Console,
    folder: &Path,
) -> Result<(), Failure> {
    let keyboard_labels = screen.traits().keyboard;
    let config = Config { size: screen.size(), keyboard_labels, ..startup.config.clone() };
    let app = App::new(config, store);
    let mut frames = FrameLoop::new(screen, app, startup.setup.clone()).painting_in_place();
    let played = panic::catch_unwind(AssertUnwindSafe(|| run_frames(&mut frames, console, folder)));
    // However it ended, even by an error or a bug, a throw in the air still counts.
    frames.finish().into_iter().for_each(|result| console.print(result));
    played.unwrap_or_else(|bug| panic::resume_unwind(bug))
}

fn run_frames(
    frames: &mut FrameLoop<dyn Platform + '_>,
    console: &Console,
    folder: &Path,
) -> Result<(), Failure> {
    loop {
        let mut report = frames.turn().map_err(Failure::other)?;
        report.results.into_iter().for_each(|result| console.print(result));
        if report.wants_benchmark && !report.quit {
            // The app stands still while the benchmark has its screen.
            frames.finish().into_iter().for_each(|result| console.print(result));
            report.quit = bench::run_from_menu(frames, folder)?;
        }
        if report.quit || console.is_closed() {
            return Ok(());
        }
    }
}

/// A player who started us from a menu has no console on which to read of a bad variable.
fn show_on_handheld(machine: &Machine, failure: &Failure) {
    let has_console = io::stderr().is_terminal();
    if machine.is_miyoo()
        && !has_console
        && let Ok(mut screen) = platform::open(machine, ScreenOptions::default())
    {
        screen.show_error(&failure.to_string());
    }
}

/// Throws the roll with no screen at all.
fn roll_blind(mut app: App) -> Result<(), Failure> {
    while app.is_busy() {
        app.tick();
        while let Some(event) = app.next_event() {
            if let Event::Result(line) = event {
                return Ok(writeln!(io::stdout(), "{line}")?);
            }
        }
        let _ = app.view();
    }
    Err(Failure::other(app.state().notice.as_deref().unwrap_or("the roll could not be thrown")))
}

/// `glass-dice --screenshot N`.
pub fn screenshot(options: &AppOptions, count: u32) -> Result<(), Failure> {
    let mut startup = Startup::new(options)?;
    startup.config.throw_at_once = true;
    let mut screen = Memory::new(startup.config.size, 1);
    let mut frames = startup.unseen(&mut screen, startup::lent_store(&options.data))?;
    let mut results = Vec::new();
    for _ in progress::bar("Playing", count.into()).wrap_iter(0..count.max(1)) {
        results.append(&mut frames.turn().map_err(Failure::other)?.results);
    }
    png::write_picture("screenshot.png".as_ref(), &frames.platform.displayed())?;
    Ok(results.iter().try_for_each(|result| writeln!(io::stdout(), "{result}"))?)
}
