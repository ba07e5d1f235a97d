//! `glass-dice bench`: times the standard scenes on the real screen, and leaves a report.

use std::fmt::Write as _;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;

use super::console::{note, warn};
use super::failure::Failure;
use super::options::{DataOptions, PictureOptions};
use super::progress;
use super::startup::{AppOptions, Startup};
use crate::app::Config;
use crate::button::Button;
use crate::notation;
use crate::platform::{self, Machine, Memory, Platform, ScreenOptions};
use crate::runtime::{self, App, FrameLoop, STEP};
use crate::settings::Settings;
use crate::store::Store;

const REPORT: &str = "bench.txt";
const TWELVE: &str = "2d4+2d6+2d8+2d10+2d12+2d20";
const THIRTY: &str = "5d4+5d6+5d8+5d10+5d12+5d20";
/// The part of a throw that is timed, in steps.
const STEPS: u32 = 90;
/// Enough steps of L2 to zoom fully in.
const ZOOM_STEPS: u32 = 240;
const SEEDS: [u64; 3] = [1, 2, 3];

struct Workload {
    name: &'static str,
    pool: &'static str,
    zoomed: bool,
    orbiting: bool,
    /// The p90 of `scripts/frame-time`, in milliseconds.
    modelled: f64,
}

const SCENES: &[Workload] = &[
    Workload { name: "rolling", pool: TWELVE, zoomed: false, orbiting: false, modelled: 7.4 },
    Workload { name: "orbit", pool: TWELVE, zoomed: false, orbiting: true, modelled: 8.5 },
    Workload { name: "closeup", pool: TWELVE, zoomed: true, orbiting: false, modelled: 12.0 },
    Workload { name: "crowd", pool: THIRTY, zoomed: false, orbiting: false, modelled: 11.8 },
    Workload { name: "single", pool: "d20", zoomed: false, orbiting: false, modelled: 3.0 },
];
const HEADINGS: &str =
    "scene     frames     FPS  mean ms  late  three worst frames, ms  p90 ms  modelled\n";
const MODEL_NOTE: &str = "\
p90 is the time that nine frames in ten stay under. modelled is the p90 that a cycle model predicts
for a Cortex-A7 at 1200 MHz, at 752x560 with the default look, give or take -25% to +35%.
";

#[derive(Args)]
pub struct BenchArgs {
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    data: DataOptions,
}

/// Why a benchmark has no report.
enum Stop {
    Pressed,
    Quit,
    Failed(Failure),
}

#[derive(Default)]
struct Timing {
    /// Of each frame that was drawn.
    work: Vec<Duration>,
    elapsed: Duration,
    /// Also those with nothing to draw.
    turns: usize,
}

impl Timing {
    fn frame_rate(&self) -> f64 {
        self.work.len() as f64 / self.elapsed.as_secs_f64().max(f64::MIN_POSITIVE)
    }

    /// The scene's row under [`HEADINGS`].
    fn row(&mut self, Workload { name, modelled, .. }: &Workload) -> String {
        self.work.sort_by_cached_key(|work| -(work.as_nanos() as i64));
        let (count, rate) = (self.work.len(), self.frame_rate());
        let mean = milliseconds(self.work.iter().sum()) / count.max(1) as f64;
        let late = self.work.iter().filter(|&&work| work > STEP).count();
        let worst = self.work.iter().take(3).map(|&work| format!("{:.1}", milliseconds(work)));
        let worst = worst.collect::<Vec<_>>().join(" ");
        let p90 = milliseconds(self.work.get(self.turns / 10).copied().unwrap_or_default());
        format!(
            "{name:8} {count:7} {rate:7.1} {mean:8.2} {late:5}  {worst:22} {p90:7.1} {modelled:9.1}\n"
        )
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

pub fn run(arguments: BenchArgs) -> Result<(), Failure> {
    let options =
        AppOptions { picture: arguments.picture, data: arguments.data, ..AppOptions::default() };
    let (startup, folder) = (Startup::new(&options)?, options.data.folder());
    let store = startup.adjust(Store::read_only(&folder, warn))?;
    let screen_options =
        ScreenOptions { size: options.picture.size, full_panel: store.settings().full_panel };
    let mut screen =
        platform::open(&Machine::from_environment(), screen_options).unwrap_or_else(|why| {
            note(&format!("timing a screen in memory, since {why}"));
            Box::new(Memory::new(startup.config.size, 2))
        });
    let app = App::new(Config { size: screen.size(), ..Config::default() }, store);
    let mut frames = FrameLoop::new(&mut *screen, app, startup.setup).painting_in_place();
    match measure(&mut frames, &folder) {
        Ok((report, _)) => {
            let kept = keep(&report, &folder);
            write!(io::stdout(), "{report}")?;
            Ok(writeln!(io::stdout(), "\nThis report is in {}", kept?.display())?)
        }
        Err(Stop::Failed(failure)) => Err(failure),
        Err(Stop::Quit) => Ok(()),
        Err(Stop::Pressed) => {
            Err(Failure::other("a button stopped the benchmark; let it run alone"))
        }
    }
}

/// Borrows the running app's screen, and tells it the outcome. Returns whether it must quit.
pub fn run_from_menu(
    frames: &mut FrameLoop<dyn Platform + '_>,
    folder: &Path,
) -> Result<bool, Failure> {
    let notice = match measure(frames, folder) {
        Ok((report, rate)) => match keep(&report, folder) {
            Ok(_) => {
                format!("{rate:.0} FPS while rolling. The report is {REPORT}, beside your rolls")
            }
            Err(failure) => format!("{rate:.0} FPS while rolling, but {failure}"),
        },
        Err(Stop::Pressed) => "Benchmark stopped".into(),
        Err(Stop::Quit) => return Ok(true),
        Err(Stop::Failed(failure)) => return Err(failure),
    };
    frames.app.notify(&notice);
    Ok(false)
}

fn keep(report: &str, folder: &Path) -> Result<PathBuf, Failure> {
    let path = folder.join(REPORT);
    fs::create_dir_all(folder).map_err(|error| Failure::unwritable(&path, error))?;
    super::output::write(&path, report.as_bytes()).map(|()| path)
}

/// The report and the first scene's frame rate. The loop gets its own app back afterwards.
fn measure(
    frames: &mut FrameLoop<dyn Platform + '_>,
    folder: &Path,
) -> Result<(String, f64), Stop> {
    let settings =
        Settings { quick: false, governor: false, idle_sleep: 0, ..*frames.app.settings() };
    let own = frames.swap_app(App::new(Config::default(), Store::in_memory()));
    let tables = time_scenes(frames, settings);
    frames.renderer.time_layers(false);
    frames.swap_app(own);
    let (tables, rate) = tables?;
    let machine = runtime::examine(&Machine::from_environment(), folder, settings.full_panel);
    let look = if settings.look == Settings::default().look { "default" } else { "changed" };
    let screen = frames.platform.describe();
    Ok((
        format!(
            "{machine}timed on:    {screen}\nsettings:    {look} look, governor off\n\n{tables}"
        ),
        rate,
    ))
}

fn time_scenes(
    frames: &mut FrameLoop<dyn Platform + '_>,
    settings: Settings,
) -> Result<(String, f64), Stop> {
    let mut table = String::from(HEADINGS);
    let (mut layers, mut rates) =
        (String::from("\nms a frame in each layer, summed over the workers\n"), Vec::new());
    let bar = progress::bar("Timing", (SCENES.len() * SEEDS.len()) as u64);
    for scene in SCENES {
        let mut timing = Timing::default();
        for seed in SEEDS {
            throw(frames, scene, settings, seed, false, &mut timing)?;
            bar.inc(1);
        }
        table += &timing.row(scene);
        rates.push(timing.frame_rate());

        // Reading the clock around every layer costs time, so that is a throw of its own.
        let mut timing = Timing::default();
        throw(frames, scene, settings, SEEDS[0], true, &mut timing)?;
        let count = timing.work.len().max(1) as f64;
        let share = |(layer, time)| format!("{layer} {:.2}", milliseconds(time) / count);
        let shares: Vec<_> = frames.renderer.layer_times().into_iter().map(share).collect();
        let _ = writeln!(layers, "{:8} {}", scene.name, shares.join(", "));
    }
    Ok((format!("{table}\n{MODEL_NOTE}{layers}"), rates[0]))
}

fn throw(
    frames: &mut FrameLoop<dyn Platform + '_>,
    scene: &Workload,
    settings: Settings,
    seed: u64,
    time_layers: bool,
    timing: &mut Timing,
) -> Result<(), Stop> {
    let mut store = Store::in_memory();
    store.set_settings(settings);
    let config = Config {
        seed,
        roll: notation::parse(scene.pool).ok().map(Into::into),
        ..Config::default()
    };
    let mut app = App::new(config, store);
    let tap = |app: &mut App, button| [true, false].map(|down| app.button(button, down));
    if scene.zoomed || scene.orbiting {
        tap(&mut app, Button::R2);
    }
    if scene.zoomed {
        app.button(Button::L2, true);
        (0..ZOOM_STEPS).for_each(|_| app.tick());
        tap(&mut app, Button::B);
    }
    frames.swap_app(app);
    frames.renderer.time_layers(false);
    // The first frames of a new app repaint everything, which is no part of a throw.
    for _ in 0..3 {
        frame(frames)?;
    }
    frames.renderer.time_layers(time_layers);
    tap(&mut frames.app, Button::A);
    frames.app.button(Button::R1, scene.orbiting);
    let (start, is_real, mut turns) = (Instant::now(), frames.platform.traits().real_time, 0);
    while if is_real { start.elapsed() < STEP * STEPS } else { turns < STEPS } {
        let began = Instant::now();
        // A throw may end early, and a frame with nothing to draw says nothing of speed.
        if let Some(work) = frame(frames)? {
            timing.work.push(work);
            timing.elapsed += began.elapsed();
        }
        turns += 1;
    }
    timing.turns += turns as usize;
    Ok(())
}

fn frame(frames: &mut FrameLoop<dyn Platform + '_>) -> Result<Option<Duration>, Stop> {
    frames.request_frame();
    match frames.turn().map_err(|error| Stop::Failed(Failure::other(error)))? {
        report if report.quit => Err(Stop::Quit),
        report if report.pressed => Err(Stop::Pressed),
        report => Ok(report.work),
    }
}
