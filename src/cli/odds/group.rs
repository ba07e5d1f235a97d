//! The odds of separate rolls: each member's own, and how many of them meet the target.

use std::io::{self, Write};

use serde::Serialize;

use crate::cli::histogram;
use crate::notation::{Comparison, Odds, Roll};
use crate::text::percent;

/// The members of a group that are alike.
#[derive(Serialize)]
pub struct Member {
    roll: String,
    count: usize,
    min: Option<i64>,
    max: Option<i64>,
    mean: f64,
    pub estimated: bool,
    #[serde(flatten)]
    target: Option<Target>,
    #[serde(skip)]
    pub odds: Odds,
}

#[derive(Serialize)]
pub struct Target {
    target: i64,
    /// Of reaching one from `--target`, or of meeting one that the roll has.
    pub chance: f64,
    chance_at_most: f64,
}

impl Target {
    pub fn of(odds: &Odds, target: Comparison) -> Self {
        let chance = odds.chance(|total| target.passes(total));
        Self { target: target.value, chance, chance_at_most: odds.at_most(target.value) }
    }
}

impl Member {
    pub fn new(roll: &Roll, count: usize, odds: Odds, target: Option<Comparison>) -> Self {
        let Odds { min, max, mean, samples, .. } = odds;
        let target = target.map(|target| Target::of(&odds, target));
        Self {
            roll: roll.to_string(),
            count,
            min,
            max,
            mean,
            estimated: samples.is_some(),
            target,
            odds,
        }
    }
}

/// The chance that none of the rolls meets the target, that one does, and so on.
pub fn passed(members: &[Member], target: Comparison) -> Vec<(usize, f64)> {
    let mut chances = vec![0.0; 1 + members.iter().map(|it| it.count).sum::<usize>()];
    chances[0] = 1.0;
    for member in members {
        let passes = Target::of(&member.odds, target).chance;
        for _ in 0..member.count {
            for count in (0..chances.len()).rev() {
                let one_fewer = count.checked_sub(1).map_or(0.0, |fewer| chances[fewer]);
                chances[count] = chances[count] * (1.0 - passes) + one_fewer * passes;
            }
        }
    }
    chances.into_iter().enumerate().collect()
}

/// `written` is the roll's own target, and `asked` that of `--target`.
pub fn write(
    out: &mut impl Write,
    members: &[Member],
    written: Option<Comparison>,
    asked: Option<i64>,
) -> io::Result<()> {
    writeln!(out, "\nEach roll by itself:")?;
    for Member { roll, count, odds, estimated, .. } in members {
        let alike = if *count > 1 { format!(" (each of {count})") } else { String::new() };
        let how = if *estimated { ", estimated" } else { "" };
        writeln!(out, "{roll}{alike}: {}{how}", histogram::summary(odds))?;
        if let Some(target) = written {
            writeln!(out, "{:>8}  Success", percent(Target::of(odds, target).chance))?;
        }
        if let Some(target) = asked {
            writeln!(out, "{:>8}  {target} or more", percent(odds.at_least(target)))?;
            writeln!(out, "{:>8}  {target} or less", percent(odds.at_most(target)))?;
        }
    }
    let Some(chances) = written.map(|target| passed(members, target)) else { return Ok(()) };
    writeln!(out, "\nHow many meet the target:")?;
    let all = chances.len() - 1;
    // Of a large group, most counts are too unlikely to list.
    let mut likely = chances.iter().filter(|(_, chance)| *chance >= 1e-9);
    likely
        .try_for_each(|(count, chance)| writeln!(out, "{:>8}  {count} of {all}", percent(*chance)))
}
