//! A distribution as rows of text with bars.

use std::io::{self, Write};

use crate::notation::{Odds, Roll};
use crate::text::percent;

/// The histogram joins neighbouring totals to stay within this many rows.
const MOST_ROWS: usize = 120;
const BAR_WIDTH: f64 = 40.0;
/// A tail this unlikely is one row, when it is endless or the rows would not fit.
const TAIL: f64 = 0.0001;

/// The bounds and the mean.
pub fn summary(odds: &Odds) -> String {
    let end = |end: Option<i64>| end.map_or("unbounded".into(), |total| total.to_string());
    let mean = (odds.mean * 1e4).round() / 1e4 + 0.0;
    format!("min {}, max {}, mean {mean}", end(odds.min), end(odds.max))
}

pub fn write(out: &mut impl Write, roll: &Roll, odds: &Odds) -> io::Result<()> {
    writeln!(out, "{roll}: {}", summary(odds))?;
    if let Some(samples) = odds.samples {
        writeln!(out, "Too large to work out exactly: estimated from {samples} simulated throws.")?;
    }
    if odds.failure > 0.0 {
        let failure = percent(odds.failure);
        writeln!(out, "{failure} of throws stop with an error; these are the odds of the rest.")?;
    }
    let rows = rows(odds);
    let width = rows.iter().map(|row| row.label.len()).fold("total".len(), usize::max);
    let tallest = rows.iter().map(|row| row.chance).fold(0.0, f64::max);
    writeln!(out, "{:>width$}  {:>7}  {:>8}", "total", "chance", "at least")?;
    for Row { label, least, chance } in rows {
        let bar = "#".repeat((chance / tallest * BAR_WIDTH).round() as usize);
        let (chance, at_least) = (percent(chance), percent(odds.at_least(least)));
        writeln!(
            out,
            "{}",
            format!("{label:>width$}  {chance:>7}  {at_least:>8}  {bar}").trim_end()
        )?;
    }
    Ok(())
}

struct Row {
    label: String,
    least: i64,
    chance: f64,
}

/// How many totals from one end make a tail too thin to list.
fn tail_length<'a>(chances: impl Iterator<Item = &'a (i64, f64)>) -> usize {
    let mut sum = 0.0;
    let thin = chances.take_while(|(_, chance)| {
        sum += chance;
        sum < TAIL
    });
    thin.count()
}

fn rows(odds: &Odds) -> Vec<Row> {
    let all = &odds.distribution[..];
    let cut = |end: Option<i64>| end.is_none() || all.len() > MOST_ROWS;
    let (low, rest) = all.split_at(if cut(odds.min) { tail_length(all.iter()) } else { 0 });
    let high_length = if cut(odds.max) { tail_length(rest.iter().rev()) } else { 0 };
    let (body, high) = rest.split_at(rest.len() - high_length);
    let row = |totals: &[(i64, f64)], label: &dyn Fn(i64, i64) -> String| {
        let (least, most) = (totals.first()?.0, totals.last()?.0);
        let chance = totals.iter().map(|(_, chance)| chance).sum();
        Some(Row { label: label(least, most), least, chance })
    };
    // Rows of joined totals are equally wide, so that their bars can be compared.
    let (first, last) = (body.first().map_or(0, |it| it.0), body.last().map_or(0, |it| it.0));
    let width =
        if body.len() > MOST_ROWS { (last - first) / (MOST_ROWS as i64 / 2) + 1 } else { 1 };
    let span = |least: i64, most: i64| match most - least {
        0 => least.to_string(),
        _ => format!("{least} to {most}"),
    };
    let joined = body.chunk_by(|a, b| (a.0 - first) / width == (b.0 - first) / width);
    let low = row(low, &|_, most| format!("up to {most}"));
    let high = row(high, &|least, _| format!("{least} or more"));
    low.into_iter().chain(joined.filter_map(|totals| row(totals, &span))).chain(high).collect()
}
