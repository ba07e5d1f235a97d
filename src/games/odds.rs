//! The chance of each verdict. A script is a black box, so it is asked about every throw that it
//! can tell from another; if those are too many, about a sample of them.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::judge::{Judge, Ruling, Sight, Turn};
use super::request::Request;
use super::source::GameError;
use crate::notation::{Evaluation, Odds, Role, Roll, Term};

/// The most throws that are listed, and the most and the fewest that are sampled.
const MOST_LISTED: usize = 50_000;
const MOST_SAMPLES: u32 = 20_000;
const FEWEST_SAMPLES: u32 = 100;
/// Steps of scripts, and dice played, after which a way of counting is given up or cut short.
const BUDGET: u64 = 30_000_000;
/// Rerolls and explosions less likely than this are not followed.
const NEGLIGIBLE: f64 = 1e-12;
/// Dice of a throw that is kept while those that follow from it are listed. A longer one is played
/// again instead, since one at every depth would take megabytes.
const MOST_COPIED: usize = 24;
/// Further different verdicts are counted together.
const MOST_VERDICTS: usize = 1000;
const OTHERS: &str = "(others)";
const NONE: &str = "(no verdict)";

#[derive(Clone, Debug, PartialEq)]
pub struct VerdictOdds {
    /// In the order of their mean totals.
    pub verdicts: Vec<(String, f64)>,
    /// For an estimate, the number of simulated throws behind it.
    pub samples: Option<u32>,
    /// Of the game's own total, if it has one, and otherwise of the dice.
    pub totals: Odds,
}

/// Why counting stopped.
enum Stop {
    TooMany,
    Unwanted,
    Fault(GameError),
}

/// The odds of the verdicts of `request`, whose totals have `odds`. `report` is told the share that
/// is done. `None` if it breaks off.
pub fn verdict_odds(
    request: &Request,
    odds: Odds,
    report: &mut dyn FnMut(f64) -> ControlFlow<()>,
) -> Option<Result<VerdictOdds, GameError>> {
    let roll = request.roll();
    let mut count = match Judge::new(request) {
        Ok(judge) => Count { judge, report, found: Found::default(), budget: BUDGET },
        Err(fault) => return Some(Err(fault)),
    };
    let samples = match count.list(roll, &odds) {
        Err(Stop::TooMany) => count.sample(roll).map(Some),
        listed => listed.map(|()| odds.samples.filter(|_| count.judge.sight() == Sight::Total)),
    };
    match samples {
        Ok(samples) => Some(Ok(count.found.into_odds(request, odds, samples))),
        Err(Stop::Fault(fault)) => Some(Err(fault)),
        Err(Stop::Unwanted | Stop::TooMany) => None,
    }
}

#[derive(Default)]
struct Found {
    /// The weight of each, and the sum of its totals by their weights.
    verdicts: BTreeMap<String, (f64, f64)>,
    totals: BTreeMap<i64, f64>,
    weight: f64,
    rulings: usize,
    dice: u64,
}

impl Found {
    fn into_odds(self, request: &Request, mut odds: Odds, samples: Option<u32>) -> VerdictOdds {
        let mut verdicts: Vec<(String, (f64, f64))> = self.verdicts.into_iter().collect();
        verdicts.sort_by(|(_, a), (_, b)| (a.1 / a.0).total_cmp(&(b.1 / b.0)));
        if request.rules().has_own_total() {
            let totals = self.totals.into_iter().map(|(total, it)| (total, it / self.weight));
            odds.distribution = totals.collect();
            odds.mean = odds.distribution.iter().map(|&(total, it)| total as f64 * it).sum();
            // Where the dice have no bound, the last total that was listed is none either.
            odds.min = odds.min.and(odds.distribution.first().map(|it| it.0));
            odds.max = odds.max.and(odds.distribution.last().map(|it| it.0));
            odds.samples = samples;
        }
        let has_any = verdicts.iter().any(|(text, _)| text != NONE);
        let verdicts = verdicts.into_iter().filter(|_| has_any);
        let verdicts = verdicts.map(|(text, (weight, _))| (text, weight / self.weight)).collect();
        VerdictOdds { verdicts, samples, totals: odds }
    }
}

struct Count<'a> {
    judge: Judge,
    report: &'a mut dyn FnMut(f64) -> ControlFlow<()>,
    found: Found,
    budget: u64,
}

impl Count<'_> {
    fn spent(&self) -> u64 {
        self.judge.steps() + self.found.dice
    }

    fn add(&mut self, ruling: Ruling, weight: f64, done: f64) -> Result<(), Stop> {
        let Ruling { total, verdict, fault, .. } = ruling;
        fault.map_or(Ok(()), |fault| Err(Stop::Fault(fault)))?;
        let Found { verdicts, totals, .. } = &mut self.found;
        let text = verdict.unwrap_or_else(|| NONE.into());
        let has_room = verdicts.len() < MOST_VERDICTS || verdicts.contains_key(&text);
        let sums = verdicts.entry(if has_room { text } else { OTHERS.into() }).or_default();
        *sums = (sums.0 + weight, sums.1 + weight * total as f64);
        *totals.entry(total).or_default() += weight;
        self.found.weight += weight;
        self.found.rulings += 1;
        (self.report)(done).continue_value().ok_or(Stop::Unwanted)
    }

    fn add_listed(&mut self, ruling: Ruling, chance: f64) -> Result<(), Stop> {
        if self.found.rulings >= MOST_LISTED || self.spent() > self.budget {
            return Err(Stop::TooMany);
        }
        self.add(ruling, chance, self.found.weight)
    }

    fn list(&mut self, roll: &Roll, odds: &Odds) -> Result<(), Stop> {
        let unthrown = Evaluation::new(roll);
        if self.judge.sight() == Sight::Total {
            return odds.distribution.iter().try_for_each(|&(total, chance)| {
                let ruling = self.judge.rule_on_total(&unthrown, Turn::FIRST, total);
                self.add_listed(ruling, chance)
            });
        }
        let ways_of_term = |(index, term): (usize, &Term)| {
            let faces: f64 = term.kinds().map(|kind| kind.distinct_values().len() as f64).product();
            let is_unordered = self.is_unordered(roll, index);
            let further = |nth: f64| if is_unordered { (faces + nth - 1.0) / nth } else { faces };
            (1..=term.count).map(|nth| further(nth as f64)).product::<f64>()
        };
        if roll.terms().iter().enumerate().map(ways_of_term).product::<f64>() > MOST_LISTED as f64 {
            return Err(Stop::TooMany);
        }
        self.list_from(unthrown, 1.0)
    }

    /// Whether the order of a term's dice makes no difference. Of faces that are worth the same, a
    /// keep takes the earlier.
    fn is_unordered(&self, roll: &Roll, term: usize) -> bool {
        let dice = &roll.terms()[term];
        let ties_matter =
            dice.keep.is_some() && (dice.own_faces.is_some() || dice.explode.is_some());
        let first_matters = ties_matter || dice.reroll.is_some_and(|reroll| reroll.lone);
        self.judge.sight() < Sight::Order && dice.sides.is_one_die() && !first_matters
    }

    /// Lists the throws that begin as `throw` does. Unordered dice are listed only in rising order,
    /// with the chance of all their orders.
    fn list_from(&mut self, throw: Evaluation, chance: f64) -> Result<(), Stop> {
        self.found.dice += throw.dice().len() as u64;
        let Some(&die) = throw.wanted().first() else {
            let ruling = throw.total().map(|_| self.judge.rule(&throw, Turn::FIRST));
            return ruling.map_or(Ok(()), |ruling| self.add_listed(ruling, chance));
        };
        if self.spent() > self.budget {
            return Err(Stop::TooMany);
        } else if die.role != Role::First && chance < NEGLIGIBLE {
            return Ok(());
        }
        let is_unordered = die.role == Role::First && self.is_unordered(throw.roll(), die.term);
        let earlier = throw.dice().iter().filter(|it| is_unordered && it.term == die.term);
        let earlier: Vec<i32> = earlier.map(|it| it.value).collect();
        let faces = die.kind.distinct_values();
        let thrown: Vec<i32> = throw.dice().iter().map(|it| it.value).collect();
        let roll = throw.roll().clone();
        let copy = (thrown.len() < MOST_COPIED).then(|| throw.clone());
        let mut unused = Some(throw);
        for &face in faces.iter().filter(|&face| Some(face) >= earlier.last()) {
            let alike = earlier.iter().filter(|&&value| value == face).count();
            let orders = (earlier.len() + 1) as f64 / (alike + 1) as f64;
            let at_hand = unused.take().or_else(|| copy.clone());
            let mut next = at_hand.unwrap_or_else(|| replayed(&roll, &thrown));
            // An error ends the throw without a total.
            next.supply(&[face]).ok();
            self.list_from(next, chance * orders / faces.len() as f64)?;
        }
        Ok(())
    }

    /// Gives the number of throws.
    fn sample(&mut self, roll: &Roll) -> Result<u32, Stop> {
        self.found = Found::default();
        self.budget = self.spent() + BUDGET;
        // A fixed seed: the same roll always gets the same estimate.
        let (mut random, mut throws) = (ChaCha8Rng::seed_from_u64(0), 0);
        while throws < FEWEST_SAMPLES || (throws < MOST_SAMPLES && self.spent() < self.budget) {
            let throw = Evaluation::at_random(roll, &mut random);
            self.found.dice += throw.dice().len() as u64;
            throws += 1;
            if throw.total().is_some() {
                let ruling = self.judge.rule(&throw, Turn::FIRST);
                self.add(ruling, 1.0, f64::from(throws) / f64::from(MOST_SAMPLES))?;
            }
        }
        Ok(throws)
    }
}

fn replayed(roll: &Roll, faces: &[i32]) -> Evaluation {
    let mut throw = Evaluation::new(roll);
    for &face in faces {
        throw.supply(&[face]).ok();
    }
    throw
}
