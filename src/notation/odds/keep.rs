//! The distribution of a sum of the highest or lowest of several values.

use std::collections::BTreeMap;

use super::distribution::{Case, Distribution};
use super::work::{Exact, MAP_COST, TooLarge, Work};
use crate::notation::Keep;

/// The most partial sums that are held at once.
const MOST_SUMS: usize = 130_000;
/// The most values on a shortlist, and the most shortlists.
const LONGEST_LIST: usize = 6;
const MOST_LISTS: usize = 8_000;

/// Keeps among `count` values of one distribution.
///
/// It goes through the values from the best, deciding how many dice show each. `placed[n]` holds
/// the sums of the throws in which exactly `n` dice have been decided so far.
pub async fn among_alike(
    die: &Distribution,
    count: usize,
    keep: Keep,
    score: impl Fn(i64) -> i64,
    work: &mut Work,
) -> Exact<Distribution> {
    let kept = keep.kept(count);
    work.spend(die.len() * 8).await?;
    if kept == 1 {
        return Ok(best_of(&[(die, count as i32)], keep.keeps_high(), work).await?.map(score));
    }
    let spread = die.map(&score).len();
    if (kept * kept / 2).saturating_mul(spread) > MOST_SUMS {
        return Err(TooLarge);
    }
    let mut values = die.chances().to_vec();
    if keep.keeps_high() {
        values.reverse();
    }
    // Summed from the worst end, so that a small remainder is not the difference of two large ones.
    let mut remaining = vec![0.0; values.len() + 1];
    for (index, (_, chance)) in values.iter().enumerate().rev() {
        remaining[index] = remaining[index + 1] + chance;
    }
    let mut placed = vec![Distribution::default(); kept + 1];
    placed[0] = Distribution::certain(0);
    for (&(value, chance), remaining) in values.iter().zip(remaining.windows(2)) {
        let shares = (chance / remaining[0], remaining[1] / remaining[0]);
        let showing = binomials(count, kept, shares, work).await?;
        for after in (0..=kept).rev() {
            let case = |(before, totals): (usize, _)| Case {
                chance: showing[before][after - before],
                shift: score(value) * (after - before) as i64,
                totals,
            };
            let cases = placed[..=after].iter().enumerate().map(case);
            let cases: Vec<_> = cases.filter(|it| it.chance > 0.0 && it.totals.len() > 0).collect();
            placed[after] = Distribution::mix(&cases, work).await?;
        }
        if placed.iter().map(Distribution::len).sum::<usize>() > MOST_SUMS {
            return Err(TooLarge);
        }
    }
    Ok(placed.swap_remove(kept))
}

/// For each number of dice decided, the chance that 0, 1, 2... of the rest show the next value.
/// The last entry of each row is for as many as fill the kept places, or more.
async fn binomials(
    count: usize,
    kept: usize,
    (shows, misses): (f64, f64),
    work: &mut Work,
) -> Exact<Vec<Vec<f64>>> {
    let mut rows = vec![Vec::new(); kept + 1];
    let mut row = vec![1.0];
    for decided in (0..=count).rev() {
        work.spend(2 * row.len() + 20).await?;
        if decided <= kept {
            let (fewer, enough) = row.split_at(kept - decided);
            rows[decided] = fewer.iter().copied().chain([enough.iter().sum()]).collect();
        }
        row.push(0.0);
        for showing in (0..row.len()).rev() {
            let one_fewer = showing.checked_sub(1).map_or(0.0, |fewer| row[fewer]);
            row[showing] = row[showing] * misses + one_fewer * shows;
        }
    }
    Ok(rows)
}

/// The highest or lowest of independent values, given as distributions and how many have each.
async fn best_of(
    members: &[(&Distribution, i32)],
    high: bool,
    work: &mut Work,
) -> Exact<Distribution> {
    let sign = if high { 1 } else { -1 };
    let mut best: Option<Distribution> = None;
    for &(member, copies) in members {
        let member = member.map(|total| sign * total);
        for _ in 0..copies {
            work.spend(16 * (member.len() + best.as_ref().map_or(0, Distribution::len))).await?;
            best = Some(best.map_or_else(|| member.clone(), |best| higher(&best, &member)));
        }
    }
    Ok(best.unwrap_or_default().map(|total| sign * total))
}

fn higher(first: &Distribution, second: &Distribution) -> Distribution {
    // A tie goes to the first.
    let wins = |own: &Distribution, other: &Distribution, margin: i64| -> Vec<(i64, f64)> {
        let mut others = other.chances().iter().peekable();
        let mut beaten = 0.0;
        let win = |&(total, chance): &(i64, f64)| {
            while let Some((_, chance)) = others.next_if(|(other, _)| other + margin <= total) {
                beaten += chance;
            }
            (total, chance * beaten)
        };
        own.chances().iter().map(win).collect()
    };
    wins(first, second, 0).into_iter().chain(wins(second, first, 1)).collect()
}

/// Keeps among values of different distributions.
pub async fn among_unlike(
    each: &[Distribution],
    keep: Keep,
    work: &mut Work,
) -> Exact<Distribution> {
    let kept = keep.kept(each.len());
    let dropped = each.len() - kept;
    if kept == 1 {
        let members: Vec<_> = each.iter().map(|member| (member, 1)).collect();
        return best_of(&members, keep.keeps_high(), work).await;
    }
    let mut lists = Shortlist::new(match (keep.keeps_high(), kept <= dropped) {
        (true, true) => Keep::Highest(kept),
        (false, true) => Keep::Lowest(kept),
        (true, false) => Keep::DropLowest(dropped),
        (false, false) => Keep::DropHighest(dropped),
    })?;
    for member in each {
        let before = lists.take();
        lists.add(&before, member, |total| total, work).await?;
    }
    Ok(lists.totals(|total| total))
}

/// Follows values one at a time, remembering only the few that the rule names: those to keep, or
/// those to drop along with the sum of the rest.
pub struct Shortlist {
    length: usize,
    /// 1 if the list holds the highest values, -1 if the lowest.
    sign: i64,
    drops: bool,
    /// The list, as falling values times `sign`, and the sum of the scores that have left it.
    states: BTreeMap<([i32; LONGEST_LIST], i64), f64>,
}

const VACANT: i32 = i32::MIN;

impl Shortlist {
    pub fn new(keep: Keep) -> Exact<Self> {
        let (length, sign, drops) = match keep {
            Keep::Highest(length) => (length, 1, false),
            Keep::Lowest(length) => (length, -1, false),
            Keep::DropHighest(length) => (length, 1, true),
            Keep::DropLowest(length) => (length, -1, true),
        };
        let states = BTreeMap::from([(([VACANT; LONGEST_LIST], 0), 1.0)]);
        if length > LONGEST_LIST { Err(TooLarge) } else { Ok(Self { length, sign, drops, states }) }
    }

    /// Moves the states out, and leaves none.
    pub fn take(&mut self) -> Self {
        Self { states: std::mem::take(&mut self.states), ..*self }
    }

    pub fn mass(&self) -> f64 {
        self.states.values().sum()
    }

    /// Adds every state that comes of giving those of `from` one more value.
    pub async fn add(
        &mut self,
        from: &Self,
        values: &Distribution,
        score: impl Fn(i64) -> i64,
        work: &mut Work,
    ) -> Exact<()> {
        work.allow((from.states.len() * values.len()).saturating_mul(2 * MAP_COST))?;
        for (&(list, sum), &weight) in &from.states {
            for &(value, chance) in values.chances() {
                work.spend(2 * MAP_COST).await?;
                let fitting = i32::try_from(value * self.sign).ok().filter(|&it| it != VACANT);
                let mut moving = fitting.ok_or(TooLarge)?;
                let mut list = list;
                for place in &mut list[..self.length] {
                    (*place, moving) = (moving.max(*place), moving.min(*place));
                }
                let counts = self.drops && moving != VACANT;
                let sum = sum + if counts { score(i64::from(moving) * self.sign) } else { 0 };
                *self.states.entry((list, sum)).or_default() += weight * chance;
                if self.states.len() > MOST_LISTS {
                    return Err(TooLarge);
                }
            }
        }
        Ok(())
    }

    pub fn totals(&self, score: impl Fn(i64) -> i64) -> Distribution {
        let listed = if self.drops { 0 } else { self.length };
        let total = |(list, sum): &([i32; LONGEST_LIST], i64)| {
            sum + list[..listed].iter().map(|&it| score(i64::from(it) * self.sign)).sum::<i64>()
        };
        self.states.iter().map(|(state, &chance)| (total(state), chance)).collect()
    }
}
