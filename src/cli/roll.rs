//! `glass-dice roll`: the app's throw, without a picture.

use std::env;
use std::io::{self, Write};

use clap::Args;
use indicatif::ProgressBar;
use serde::Serialize;

use super::console::note;
use super::failure::Failure;
use super::options::{DataOptions, RollWords, SeedOption};
use super::progress;
use crate::dice::Kind;
use crate::games::{Judge, Turn};
use crate::notation::{Label, Roll, Thrown};
use crate::report::{DieReport, Palette, Report};
use crate::throw::{Landing, Options, Outcome, Rig, Roller};

#[derive(Args)]
pub struct RollArgs {
    #[command(flatten)]
    roll: RollWords,
    /// Rolls this many times, a line each
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    times: u64,
    /// Prints each roll as JSON, with the seed that repeats it
    #[arg(long)]
    json: bool,
    /// Draws the faces at random, without physics
    #[arg(long)]
    quick: bool,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    data: DataOptions,
}

#[derive(Serialize)]
struct Line<'a> {
    roll: String,
    seed: u64,
    total: i64,
    seconds: f32,
    rigged: bool,
    dice: Vec<Die>,
    #[serde(flatten)]
    report: &'a Report,
}

#[derive(Serialize)]
struct Die {
    kind: Kind,
    value: i32,
    kept: bool,
    tilt_degrees: f32,
    #[serde(flatten)]
    report: DieReport,
}

pub fn run(arguments: RollArgs) -> Result<(), Failure> {
    let request = arguments.roll.request(&arguments.data, "roll 2d6+3")?;
    let roll = request.roll();
    let settings = arguments.data.settings()?;
    let options = Options {
        quick: settings.quick || arguments.quick,
        rig: Rig::from_env().map_err(Failure::usage)?.unwrap_or_default(),
        held: Vec::new(),
    };
    // A console of Windows must be asked to follow the codes for colour.
    let mut out = anstream::AutoStream::always(io::stdout().lock());
    let palette = Palette::of(roll, &request, settings.colours);
    let has_colour = out.is_terminal() && env::var_os("NO_COLOR").is_none();
    let paint = |label: &str| match palette.colour(&Label::new(label)).filter(|_| has_colour) {
        Some(colour) => with_swatch(label, colour),
        None => label.into(),
    };
    let mut last_fault = None;
    let mut seed = arguments.seed.choose();
    // On a terminal the results themselves show the progress.
    let needs_bar = arguments.times > 1 && !out.is_terminal();
    let bar =
        if needs_bar { progress::bar("Rolling", arguments.times) } else { ProgressBar::hidden() };
    for _ in bar.wrap_iter(0..arguments.times) {
        let mut roller = Roller::new(seed);
        let mut play = |roll: &Roll, turn: &Turn| {
            roller.start(roll, options.clone());
            roller.finish();
            let outcome = roller.outcome().ok_or_else(|| Failure::other("the roll did not end"))?;
            outcome.total.map_err(|error| Failure::other(format!("{roll}: {error}")))?;
            Ok::<_, Failure>((
                Judge::rule_once(&request, &outcome.evaluation, turn),
                outcome.clone(),
            ))
        };
        let (mut ruling, outcome) = play(roll, Turn::FIRST)?;
        // The line has the table's own dice, and the entry has what the others came to.
        while let Some((further, totals)) = ruling.next.take() {
            ruling = play(&further, &Turn { totals, ..Turn::FIRST.clone() })?.0;
        }
        let (outcome, throw) = (&outcome, &outcome.evaluation);
        if let Some(fault) = ruling.fault.clone()
            && last_fault.replace(fault.clone()).as_ref() != Some(&fault)
        {
            note(&format!("no verdict: {fault}"));
        }
        let report = Report::of(throw, &request, ruling);
        if arguments.json {
            let line = serde_json::to_string(&Line::new(outcome, &report, &palette, seed));
            writeln!(out, "{}", line.map_err(Failure::other)?)?;
        } else {
            writeln!(out, "{}", report.line(throw, outcome.rigged, paint))?;
        }
        seed = next_seed(seed);
    }
    Ok(())
}

/// A label for a terminal, after a square in the `0xRRGGBB` of its dice.
fn with_swatch(label: &str, colour: u32) -> String {
    let [_, red, green, blue] = colour.to_be_bytes();
    format!("\x1b[38;2;{red};{green};{blue}m■\x1b[0m {label}")
}

/// The seed of the next line. Counting up would make the runs of neighbouring seeds repeat each
/// other. It has 53 bits, which any reader of JSON holds exactly.
fn next_seed(seed: u64) -> u64 {
    // A linear congruential step of full period, so no run meets a seed twice.
    seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407) % (1 << 53)
}

impl<'a> Line<'a> {
    fn new(outcome: &Outcome, report: &'a Report, palette: &Palette, seed: u64) -> Self {
        let (throw, rounded) = (&outcome.evaluation, |value: f32| (value * 100.0).round() / 100.0);
        let die = |(die, landing): (&Thrown, &Landing)| {
            let (report, worth) =
                DieReport::of(throw, palette, throw.asked()[die.id], Some(die.value));
            let (value, tilt_degrees) = (worth.unwrap_or(die.value), rounded(landing.tilt_degrees));
            Die { kind: die.kind, value, kept: die.kept, tilt_degrees, report }
        };
        Self {
            roll: outcome.evaluation.roll().to_string(),
            seed,
            total: report.total,
            seconds: rounded(outcome.seconds),
            rigged: outcome.rigged,
            dice: outcome.dice().iter().zip(&outcome.landings).map(die).collect(),
            report,
        }
    }
}
