//! Totals with their chances, and the arithmetic of independent ones.

use std::collections::BTreeMap;

use super::work::{Exact, MAP_COST, TooLarge, Work};

/// The most totals that one distribution may have; they take 16 bytes each.
pub const MOST_TOTALS: usize = 30_000;
/// A chance that is too small to follow down an endless tail.
pub const NEGLIGIBLE: f64 = 1e-15;
/// Map entries made between two chances to pause.
const BATCH: usize = 512;

/// Totals in rising order, each with a chance above zero.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Distribution(Vec<(i64, f64)>);

/// One way for things to go: its chance, and what it adds to the totals that follow from it.
pub struct Case<'a> {
    pub chance: f64,
    pub shift: i64,
    pub totals: &'a Distribution,
}

impl FromIterator<(i64, f64)> for Distribution {
    fn from_iter<I: IntoIterator<Item = (i64, f64)>>(chances: I) -> Self {
        let mut chances: Vec<_> = chances.into_iter().filter(|&(_, chance)| chance > 0.0).collect();
        chances.sort_by_key(|&(total, _)| total);
        chances.dedup_by(|next, first| {
            let same = next.0 == first.0;
            first.1 += if same { next.1 } else { 0.0 };
            same
        });
        chances.shrink_to_fit();
        Self(chances)
    }
}

impl Distribution {
    pub fn certain(total: i64) -> Self {
        Self(vec![(total, 1.0)])
    }

    pub fn chances(&self) -> &[(i64, f64)] {
        &self.0
    }

    pub fn into_chances(self) -> Vec<(i64, f64)> {
        self.0
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn mass(&self) -> f64 {
        self.0.iter().map(|(_, chance)| chance).sum()
    }

    pub fn ends(&self) -> (i64, i64) {
        self.0.first().zip(self.0.last()).map_or((0, 0), |(first, last)| (first.0, last.0))
    }

    pub fn map(&self, change: impl Fn(i64) -> i64) -> Self {
        self.0.iter().map(|&(total, chance)| (change(total), chance)).collect()
    }

    /// The part whose totals pass, with its chances unchanged.
    pub fn only(&self, passes: impl Fn(i64) -> bool) -> Self {
        Self(self.0.iter().copied().filter(|&(total, _)| passes(total)).collect())
    }

    pub fn scaled(mut self, factor: f64) -> Self {
        self.0.iter_mut().for_each(|(_, chance)| *chance *= factor);
        self
    }

    /// Either of two parts of one distribution.
    pub fn or(&self, other: &Self) -> Self {
        self.0.iter().chain(&other.0).copied().collect()
    }

    /// Cuts off the far ends of the tails that explosions have drawn out past `least` and `most`.
    pub fn trim(&mut self, least: i64, most: i64) {
        self.0
            .retain(|(total, chance)| *chance > NEGLIGIBLE / 1e3 || (least..=most).contains(total));
    }

    /// The sum of two independent totals.
    pub async fn plus(&self, other: &Self, work: &mut Work) -> Exact<Self> {
        let (short, long) = if self.len() < other.len() { (self, other) } else { (other, self) };
        let case = |&(shift, chance): &(i64, f64)| Case { chance, shift, totals: long };
        Self::mix(&short.0.iter().map(case).collect::<Vec<_>>(), work).await
    }

    /// The totals of several cases together.
    pub async fn mix(cases: &[Case<'_>], work: &mut Work) -> Exact<Self> {
        let least = cases.iter().map(|case| case.totals.ends().0 + case.shift).min().unwrap_or(0);
        let most = cases.iter().map(|case| case.totals.ends().1 + case.shift).max().unwrap_or(0);
        let entries = cases.iter().fold(0usize, |sum, case| sum.saturating_add(case.totals.len()));
        work.allow(entries)?;
        if most - least >= MOST_TOTALS as i64 {
            let mut sparse = Sparse::default();
            for case in cases {
                let total = |total| Some(total + case.shift);
                sparse.add(case.totals, case.chance, total, work).await?;
            }
            return Ok(sparse.finish());
        }
        let mut table = vec![0.0; (most - least) as usize + 1];
        for case in cases {
            work.spend(case.totals.len() + 20).await?;
            add_into(&mut table, case, least);
        }
        work.spend(3 * table.len()).await?;
        let mut chances = Vec::with_capacity(table.len().min(entries));
        chances.extend((least..).zip(table).filter(|&(_, chance)| chance > 0.0));
        Ok(Self(chances))
    }

    /// Any function of two independent totals. Where it has no value, the chance is lost.
    pub async fn combine(
        &self,
        other: &Self,
        apply: impl Fn(i64, i64) -> Option<i64>,
        work: &mut Work,
    ) -> Exact<Self> {
        work.allow((self.len() * other.len()).saturating_mul(MAP_COST))?;
        let mut sparse = Sparse::default();
        for &(right, chance) in &other.0 {
            sparse.add(self, chance, |left| apply(left, right), work).await?;
        }
        Ok(sparse.finish())
    }
}

/// The hot loop. Outside the `async` function, its variables stay in registers.
fn add_into(table: &mut [f64], case: &Case, least: i64) {
    let (offset, weight) = (case.shift - least, case.chance);
    for &(total, chance) in &case.totals.0 {
        table[(total + offset) as usize] += chance * weight;
    }
}

/// Gathers totals that lie too far apart for a table.
#[derive(Default)]
struct Sparse(BTreeMap<i64, f64>);

impl Sparse {
    async fn add(
        &mut self,
        totals: &Distribution,
        weight: f64,
        change: impl Fn(i64) -> Option<i64>,
        work: &mut Work,
    ) -> Exact<()> {
        for batch in totals.0.chunks(BATCH) {
            work.spend(batch.len() * MAP_COST).await?;
            for &(total, chance) in batch {
                if let Some(total) = change(total) {
                    *self.0.entry(total).or_default() += chance * weight;
                }
            }
            if self.0.len() > MOST_TOTALS {
                return Err(TooLarge);
            }
        }
        Ok(())
    }

    fn finish(self) -> Distribution {
        Distribution(self.0.into_iter().filter(|&(_, chance)| chance > 0.0).collect())
    }
}
