//! A sheet's stats and counters, and how a step, a rest or a throw would change the counters.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::counters::Counter;
use super::stats::Stat;
use crate::games::{Then, Word, formula};
use crate::text::with_minus;

#[derive(Clone, Debug, Default)]
pub struct Numbers {
    pub stats: Vec<Stat>,
    pub counters: Vec<Counter>,
    /// The shortest first.
    pub rests: Vec<String>,
    /// All that a formula can name.
    pub values: BTreeMap<String, i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CounterChange {
    pub counter: String,
    pub from: i64,
    pub to: i64,
}

/// What a `then` knows of its throw.
pub struct Thrown<'a> {
    pub throws: u32,
    pub total: i64,
    pub verdict: &'a str,
}

impl Numbers {
    /// Its index.
    pub fn counter(&self, name: &str) -> Option<usize> {
        let name = name.trim().trim_start_matches('$').to_lowercase();
        self.counters.iter().position(|counter| counter.name == name)
    }

    pub fn in_view(&self) -> impl Iterator<Item = &Counter> {
        self.counters.iter().filter(|counter| counter.is_in_view())
    }

    /// As "HP 38 → 31".
    pub fn in_words(&self, CounterChange { counter, from, to }: &CounterChange) -> String {
        let label = self.counter(counter).map_or(counter, |index| &self.counters[index].label);
        format!("{label} {} → {}", with_minus(from), with_minus(to))
    }

    pub fn after_adding(&self, counter: usize, by: i64) -> Vec<CounterChange> {
        self.changes(&self.present(), &self.added(&self.present(), [(counter, by)]))
    }

    pub fn after_rest(&self, rest: usize) -> Vec<CounterChange> {
        let rested =
            self.counters.iter().enumerate().filter(|it| it.1.rest.is_some_and(|it| it <= rest));
        let regained = |(index, it): (usize, &Counter)| {
            let most = it.regain.unwrap_or(i64::MAX).max(0);
            (index, (it.start - it.value).clamp(-most, most))
        };
        self.changes(&self.present(), &self.added(&self.present(), rested.map(regained)))
    }

    /// `earlier` is what the same throw has changed already, before it was pushed or amended. Gives
    /// what it now changes in all, and what that leaves to do.
    pub fn after_throw(
        &self,
        thens: &[Then],
        throw: &Thrown,
        earlier: &[CounterChange],
    ) -> Result<[Vec<CounterChange>; 2], String> {
        let mut before = self.present();
        for change in earlier {
            self.counter(&change.counter)
                .into_iter()
                .for_each(|it| before[it] += change.from - change.to);
        }
        let pushes = (1..throw.throws).flat_map(|_| thens.iter().flat_map(Then::of_push));
        let firsts =
            thens.iter().flat_map(|it| [it.always(), it.of_verdict(throw.verdict)].concat());
        let all =
            firsts.chain(pushes).map(|(counter, by)| self.amount(counter, by, throw, &before));
        let after = self.added(&before, all.collect::<Result<Vec<_>, String>>()?);
        Ok([self.changes(&before, &after), self.changes(&self.present(), &after)])
    }

    /// A plain number below zero is a cost, which the counter must be able to pay.
    pub fn check_costs<'a>(
        &self,
        all: impl Iterator<Item = (&'a str, &'a Word)>,
    ) -> Result<(), String> {
        let mut left = self.present();
        for (index, by) in all.filter_map(|(name, by)| Some((self.counter(name)?, by))) {
            let (&Word::Number(cost @ ..0), counter) = (by, &self.counters[index]) else {
                continue;
            };
            left[index] = left[index].saturating_add(cost);
            if left[index] < counter.min {
                return Err(format!(
                    "{} is at {}: too little for this",
                    counter.label,
                    counter.shown()
                ));
            }
        }
        Ok(())
    }

    /// Whether its names are the sheet's.
    pub fn check(&self, then: &Then) -> Result<(), String> {
        let throw = Thrown { throws: 1, total: 1, verdict: "1" };
        then.all()
            .into_iter()
            .try_for_each(|it| self.amount(it.0, it.1, &throw, &self.present()).map(drop))
    }

    /// The counter's index, and what is added to it.
    fn amount(
        &self,
        counter: &str,
        by: &Word,
        throw: &Thrown,
        values: &[i64],
    ) -> Result<(usize, i64), String> {
        let index = self.counter(counter).ok_or(format!("there is no counter {counter:?}"))?;
        let mut numbers = throw.verdict.rsplit(|it: char| !it.is_ascii_digit());
        let said = numbers.find_map(|it| it.parse().ok()).unwrap_or(0);
        let lookup = &mut |name: &str| match (name, self.counter(name)) {
            (_, Some(index)) => Ok(values[index]),
            ("total", _) => Ok(throw.total),
            ("said", _) => Ok(said),
            _ => self
                .values
                .get(name)
                .copied()
                .ok_or(format!("there is no stat or counter {name:?}")),
        };
        Ok((index, formula::work_out(&by.to_string(), lookup)?))
    }

    fn present(&self) -> Vec<i64> {
        self.counters.iter().map(|counter| counter.value).collect()
    }

    fn added(&self, before: &[i64], amounts: impl IntoIterator<Item = (usize, i64)>) -> Vec<i64> {
        let mut sums = before.to_vec();
        amounts.into_iter().for_each(|(index, by)| sums[index] = sums[index].saturating_add(by));
        let has_risen = |index: usize| self.counters[index].nearest(sums[index]) > before[index];
        let value = |(counter, &sum): (&Counter, &i64)| {
            let clearing = counter.keys.cleared_by.as_deref().and_then(|name| self.counter(name));
            counter.nearest(if clearing.is_some_and(has_risen) { counter.start } else { sum })
        };
        self.counters.iter().zip(&sums).map(value).collect()
    }

    fn changes(&self, before: &[i64], after: &[i64]) -> Vec<CounterChange> {
        let all = self.counters.iter().zip(before.iter().zip(after)).filter(|(_, it)| it.0 != it.1);
        all.map(|(it, (&from, &to))| CounterChange { counter: it.name.clone(), from, to }).collect()
    }
}
