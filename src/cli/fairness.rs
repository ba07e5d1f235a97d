//! `glass-dice fairness`: throws every kind of die many times, and tests the counts.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use clap::Args;
use indicatif::ProgressBar;

use super::failure::Failure;
use super::options::SeedOption;
use super::progress;
use crate::dice::{Kind, Tally};

/// Throws in one piece of work. Each piece has its own random stream, so that the number of
/// threads changes nothing.
const PIECE: u64 = 100;
/// In steps. The shakes of one piece run from none to just past the longest.
const SHAKE_APART: u32 = 2;

#[derive(Args)]
pub struct FairnessArgs {
    /// Values for each kind of die: half thrown alone, half in a crowd of every kind
    #[arg(long, value_name = "N", default_value_t = 320_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(200..=1_000_000_000))]
    values: u64,
    /// Shakes the dice before each throw, for times spread evenly up to the longest
    #[arg(long)]
    shaken: bool,
    #[command(flatten)]
    seed: SeedOption,
}

/// Which dice are thrown together, and how often.
struct Trial<'a> {
    kinds: &'a [Kind],
    throws: u64,
    seed: u64,
    shaken: bool,
    /// Tells this trial's random streams from those of the others.
    number: u64,
}

pub fn run(arguments: FairnessArgs) -> Result<(), Failure> {
    let (seed, values, shaken) = (arguments.seed.choose(), arguments.values, arguments.shaken);
    let mut out = io::stdout().lock();
    writeln!(out, "Seed {seed}. {values} physically thrown values of each kind of die.")?;
    writeln!(out, "A crowd is one die of each of the {} kinds.\n", Kind::ALL.len())?;
    writeln!(out, "kind   thrown    values  chi-square  freedom       p  worst face")?;
    let crowds = Trial { kinds: &Kind::ALL, throws: values / 2, seed, shaken, number: 0 }.run();
    let mut loaded = Vec::new();
    for (crowd, number) in crowds.iter().zip(1..) {
        let trial =
            Trial { kinds: &[crowd.kind], throws: values - values / 2, seed, shaken, number };
        let mut tally = trial.run().remove(0);
        write_row(&mut out, "alone", &tally)?;
        write_row(&mut out, "crowd", crowd)?;
        tally.merge(crowd);
        write_row(&mut out, "both", &tally)?;
        if !tally.looks_fair() {
            loaded.push(tally.kind.name());
        }
    }
    writeln!(
        out,
        "\nLabby's 315,672 throws of real d6 had a worst face 1.3% off (Chance 22(4), 2009)."
    )?;
    if loaded.is_empty() {
        Ok(writeln!(out, "Every kind passes: p > {}.", Tally::SIGNIFICANCE)?)
    } else {
        Err(Failure::other(format!(
            "p <= {} for {}. Fair dice do that in one run of {:.0}: if another --seed fails \
             on the same kind, that die is loaded",
            Tally::SIGNIFICANCE,
            loaded.join(", "),
            1.0 / (Tally::SIGNIFICANCE * Kind::COUNT as f64)
        )))
    }
}

fn write_row(out: &mut impl Write, thrown: &str, tally: &Tally) -> io::Result<()> {
    let (value, error) = tally.worst_face();
    writeln!(
        out,
        "{:<6} {thrown:<6} {:>9} {:>11.2} {:>8} {:>7.4}  {:+.2}% on {value}",
        tally.kind.name(),
        tally.total(),
        tally.chi_square(),
        tally.counts.len() - 1,
        tally.p_value(),
        100.0 * error,
    )
}

impl Trial<'_> {
    /// One tally for each of the kinds, thrown on every core.
    fn run(&self) -> Vec<Tally> {
        let next_piece = AtomicU64::new(0);
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let name = if let [kind] = self.kinds { kind.name() } else { "crowds" };
        let bar = progress::bar(format!("Throwing {name}"), self.throws);
        let work = || self.work(&next_piece, &bar);
        thread::scope(|scope| {
            let helper = |_| thread::Builder::new().spawn_scoped(scope, work);
            // A thread that cannot start leaves its share to the others.
            let helpers: Vec<_> = (1..cores).flat_map(helper).collect();
            let mut tallies = work();
            for helper in helpers {
                let theirs = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                merge(&mut tallies, &theirs);
            }
            tallies
        })
    }

    fn work(&self, next_piece: &AtomicU64, bar: &ProgressBar) -> Vec<Tally> {
        let mut tallies: Vec<Tally> = self.kinds.iter().map(|&kind| Tally::new(kind)).collect();
        loop {
            let piece = next_piece.fetch_add(1, Ordering::Relaxed);
            let throws = self.throws.saturating_sub(piece * PIECE).min(PIECE);
            if throws == 0 {
                return tallies;
            }
            let stream = self.number << 32 | piece;
            let shake = |throw: u64| if self.shaken { throw as u32 * SHAKE_APART } else { 0 };
            let more = Tally::of_shaken_throws(self.kinds, throws, (self.seed, stream), shake);
            merge(&mut tallies, &more);
            bar.inc(throws);
        }
    }
}

fn merge(tallies: &mut [Tally], more: &[Tally]) {
    tallies.iter_mut().zip(more).for_each(|(tally, more)| tally.merge(more));
}
