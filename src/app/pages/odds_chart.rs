//! A distribution of totals as the bars of a chart, and the lines of text under it.

use crate::notation::{Comparison, Odds, Relation};
use crate::text::{percent, with_minus};
use crate::ui::{Bar, Chart, Shade};

/// Each end of a long chart leaves off totals that together have less than this chance.
const TAIL: f64 = 0.0005;
/// A roll with no more totals than this is charted whole.
const FEW_TOTALS: usize = 40;

/// `result` is the total on the table, and the side from which a target is met.
pub fn lines(
    odds: &Odds,
    target: Option<Comparison>,
    result: Option<(i64, Relation)>,
) -> Vec<(String, Shade)> {
    let range = match (odds.min, odds.max) {
        (Some(min), Some(max)) => format!("From {min} to {max}"),
        (Some(min), None) => format!("From {min} upwards"),
        (None, Some(max)) => format!("From {max} downwards"),
        (None, None) => "Unbounded".into(),
    };
    let mut lines = vec![(format!("{range}, {:.2} on average", odds.mean), Shade::Plain)];
    if odds.failure > 0.0 {
        lines.push((format!("{} of throws have no total", percent(odds.failure)), Shade::Plain));
    }
    let chance_of = |relation: Relation, value: i64| {
        let words = match relation {
            Relation::Less => format!("under {value}"),
            Relation::AtMost => format!("{value} or less"),
            Relation::Equal => format!("exactly {value}"),
            Relation::AtLeast => format!("{value} or more"),
            Relation::Greater => format!("over {value}"),
        };
        let chance = odds.chance(|total| Comparison { relation, value }.passes(total));
        format!("{words}: {}", percent(chance))
    };
    let result = result.map(|(total, relation)| {
        let is_under = matches!(relation, Relation::Less | Relation::AtMost);
        let or_better = if is_under { Relation::AtMost } else { Relation::AtLeast };
        format!("This result, {}", chance_of(or_better, total))
    });
    let target = target.map(|it| format!("The target, {}", chance_of(it.relation, it.value)));
    lines.extend(result.map(|line| (line, Shade::Marked)));
    lines.extend(target.map(|line| (line, Shade::Good)));
    lines.into_iter().map(|(text, shade)| (with_minus(text), shade)).collect()
}

/// The lowest and highest totals to chart.
fn span(chances: &[(i64, f64)], result: Option<i64>) -> Option<(i64, i64)> {
    let tail = if chances.len() <= FEW_TOTALS && chances.last()?.1 > 1e-9 { 0.0 } else { TAIL };
    let end = |from_end: &mut dyn Iterator<Item = &(i64, f64)>| {
        let mut passed = 0.0;
        from_end
            .map(|&(total, chance)| {
                passed += chance;
                (total, passed)
            })
            .find_map(|(total, passed)| (passed >= tail).then_some(total))
    };
    let (low, high) = (end(&mut chances.iter())?, end(&mut chances.iter().rev())?);
    Some(result.map_or((low, high), |total| (low.min(total), high.max(total))))
}

/// The bars, and how many totals each stands for.
pub fn bars(odds: &Odds, target: Option<Comparison>, result: Option<i64>) -> (Vec<Bar>, i64) {
    let chances = &odds.distribution;
    let Some((low, high)) = span(chances, result) else { return (Vec::new(), 1) };
    // The totals of a roll such as 3d6*5 lie on a coarser grid than the whole numbers.
    let gaps = chances.windows(2).take(Chart::MOST_BARS).map(|pair| pair[1].0 - pair[0].0);
    let grid = gaps.fold(0, num_integer::gcd).max(1);
    let merged = (high - low) / grid / Chart::MOST_BARS as i64 + 1;
    let mut rest = &chances[chances.partition_point(|&(total, _)| total < low)..];
    let bar = |index: i64| {
        let (first, width) = (low + index * merged * grid, merged * grid);
        let within;
        (within, rest) = rest.split_at(rest.partition_point(|&(total, _)| total < first + width));
        let height: f64 = within.iter().fold(0.0, |sum, (_, chance)| sum + chance);
        let marked = result.filter(|total| (first..first + width).contains(total));
        let middle = first + (width - grid) / 2;
        let shade = match marked {
            Some(_) => Shade::Marked,
            None if target.is_some_and(|target| target.passes(middle)) => Shade::Good,
            None => Shade::Plain,
        };
        let figure = if height < 0.005 {
            String::new()
        } else {
            format!("{}%", (100.0 * height + 1e-9).round())
        };
        Bar { label: with_minus(marked.unwrap_or(first)), height, figure, shade }
    };
    ((0..=(high - low) / (merged * grid)).map(bar).collect(), merged)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::odds;

    fn chart(roll: &str, target: i64, result: i64) -> (Vec<Bar>, Vec<String>) {
        let (odds, goal) = (odds(&roll.parse().unwrap()), Some(Comparison::at_least(target)));
        let lines =
            lines(&odds, goal, Some((result, Relation::AtLeast))).into_iter().map(|line| line.0);
        (bars(&odds, goal, Some(result)).0, lines.collect())
    }

    #[test]
    fn the_chart_marks_the_result_and_gives_the_chance_of_the_target() {
        let (bars, lines) = chart("2d6*5", 50, 35);
        let shades: Vec<Shade> = bars.iter().map(|bar| bar.shade).collect();
        let [plain, good] = [Shade::Plain, Shade::Good];
        assert_eq!(shades, [&[plain; 5][..], &[Shade::Marked], &[plain; 2], &[good; 3]].concat());
        assert_eq!((&*bars[5].label, &*bars[5].figure), ("35", "17%"));
        assert_eq!(
            lines[1..],
            ["This result, 35 or more: 58.33%", "The target, 50 or more: 16.67%"]
        );
    }

    #[test]
    fn a_wide_chart_merges_bars_but_keeps_a_freak_result() {
        let (bars, lines) = chart("20d20", 401, 399);
        assert!(bars.len() <= Chart::MOST_BARS);
        assert_eq!(bars.last().unwrap().shade, Shade::Marked);
        assert!((bars.iter().map(|bar| bar.height).sum::<f64>() - 1.0).abs() < TAIL);
        assert!(lines[1].ends_with("<0.01%") && lines[2].ends_with(": 0.00%"));
    }
}
