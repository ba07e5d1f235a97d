//! `glass-dice odds`: the chances of a roll's totals and verdicts, as text or JSON.

mod group;

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

use clap::Args;
use serde::Serialize;

use super::console::note;
use super::failure::Failure;

use super::histogram;
use super::options::{DataOptions, RollWords};
use super::progress;
use crate::games::{self, GameError, Request, VerdictOdds};
use crate::notation::{Comparison, Odds, OddsCalculation, Roll};
use crate::text::percent;
use group::{Member, Target};

#[derive(Args)]
pub struct OddsArgs {
    #[command(flatten)]
    roll: RollWords,
    /// Also gives the chances of a total of at least N, and of at most N
    #[arg(long, value_name = "N", value_parser = parse_target)]
    target: Option<i64>,
    /// Prints one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    data: DataOptions,
}

/// A negative number arrives with a blank before it, as a roll with a leading minus does.
fn parse_target(text: &str) -> Result<i64, &'static str> {
    text.trim().parse().map_err(|_| "give a whole number, such as 15")
}

#[derive(Serialize)]
struct Report<'a> {
    roll: &'a str,
    min: Option<i64>,
    max: Option<i64>,
    mean: f64,
    estimated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    samples: Option<u32>,
    failure: f64,
    #[serde(flatten)]
    target: Option<Target>,
    #[serde(skip_serializing_if = "<[Member]>::is_empty")]
    members: &'a [Member],
    #[serde(skip_serializing_if = "Option::is_none")]
    passed: Option<Vec<(usize, f64)>>,
    verdicts: &'a [(String, f64)],
    verdicts_estimated: bool,
    notes: &'a [String],
    distribution: &'a [(i64, f64)],
}

pub fn run(arguments: OddsArgs) -> Result<(), Failure> {
    let request = arguments.roll.request(&arguments.data, "odds 2d6+3")?;
    let roll = request.roll().clone();
    if !arguments.data.set.is_empty() {
        arguments.data.settings()?;
    }
    let odds = work_out(&roll);
    if odds.distribution.is_empty() {
        return Err(Failure::other(format!(
            "no simulated throw of {roll} ended with a total; use fewer rerolls and explosions, \
             or another divisor"
        )));
    }
    let mut notes = Vec::new();
    let of_game = of_game(&request, &odds, &mut notes);
    let mut all = of_game.unwrap_or(VerdictOdds { verdicts: vec![], samples: None, totals: odds });
    let has_own_verdicts = !all.verdicts.is_empty();
    let asked = arguments.target.map(Comparison::at_least);
    let member = |(member, count): (Roll, usize)| {
        Member::new(&member, count, work_out(&member), asked.or(roll.target()))
    };
    let members: Vec<Member> = roll.distinct_members().into_iter().map(member).collect();
    // The target of separate rolls is each one's, so unlike ones have no chance in common.
    let tested = match &members[..] {
        [] => Some(&all.totals),
        [alike] => Some(&alike.odds),
        _ => None,
    };
    let written = tested.zip(roll.target()).map(|(odds, it)| (Target::of(odds, it), odds.samples));
    if let Some((Target { chance, .. }, samples)) = written
        && !has_own_verdicts
    {
        all.verdicts = vec![("Failure".into(), 1.0 - chance), ("Success".into(), chance)];
        all.samples = samples;
    }
    let odds = &all.totals;
    let mut out = BufWriter::new(io::stdout().lock());
    if arguments.json {
        let report = Report {
            roll: roll.as_str(),
            min: odds.min,
            max: odds.max,
            mean: odds.mean,
            estimated: odds.samples.or(all.samples).is_some()
                || members.iter().any(|it| it.estimated),
            samples: odds.samples.or(all.samples),
            failure: odds.failure,
            target: asked.map(|it| Target::of(odds, it)).or(written.map(|(target, _)| target)),
            members: &members,
            passed: asked
                .or(roll.target())
                .filter(|_| !members.is_empty())
                .map(|target| group::passed(&members, target)),
            verdicts: &all.verdicts,
            verdicts_estimated: all.samples.is_some(),
            notes: &notes,
            distribution: &odds.distribution,
        };
        serde_json::to_writer(&mut out, &report).map_err(io::Error::from)?;
        writeln!(out)?;
    } else {
        histogram::write(&mut out, &roll, odds)?;
        if let Some(target) = arguments.target {
            let of = if members.is_empty() { "of" } else { "that they add up to" };
            writeln!(out, "Chance {of} {target} or more: {}", percent(odds.at_least(target)))?;
            writeln!(out, "Chance {of} {target} or less: {}", percent(odds.at_most(target)))?;
        }
        if !members.is_empty() {
            group::write(&mut out, &members, roll.target(), arguments.target)?;
        }
        if members.is_empty() || has_own_verdicts {
            write_verdicts(&mut out, &all)?;
        }
    }
    Ok(out.flush()?)
}

fn work_out(roll: &Roll) -> Odds {
    let (mut calculation, bar) = (OddsCalculation::new(roll), progress::bar("Working out", 100));
    loop {
        if let Some(odds) = calculation.step() {
            return odds;
        }
        bar.set_position(calculation.progress().percent().into());
    }
}

/// `None` if the roll has no scripts or table, or if they fail, which adds a note.
fn of_game(request: &Request, odds: &Odds, notes: &mut Vec<String>) -> Option<VerdictOdds> {
    if !request.rules().has_rulings() {
        return None;
    }
    let bar = progress::bar("Asking for verdicts", 100);
    let mut report = |done: f64| {
        bar.set_position((100.0 * done) as u64);
        ControlFlow::Continue(())
    };
    let verdicts = games::verdict_odds(request, odds.clone(), &mut report)?;
    drop(bar);
    let tell = |fault: &GameError| {
        note(&format!("no verdicts: {fault}"));
        notes.push(fault.to_string());
    };
    verdicts.inspect_err(tell).ok()
}

fn write_verdicts(out: &mut impl Write, odds: &VerdictOdds) -> io::Result<()> {
    if !odds.verdicts.is_empty() {
        let how =
            odds.samples.map(|samples| format!(", estimated from {samples} simulated throws"));
        writeln!(out, "\nVerdicts{}:", how.unwrap_or_default())?;
    }
    odds.verdicts
        .iter()
        .try_for_each(|(text, chance)| writeln!(out, "{:>8}  {text}", percent(*chance)))
}
