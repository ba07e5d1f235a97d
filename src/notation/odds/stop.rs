//! The chance that rerolls and explosions run into the limit on dice.

use super::exact::{after_rerolls, of_one_throw};
use super::work::Work;
use crate::notation::{MAX_CHAIN, Roll};

/// Below this, the sum of the other chances cannot tell it from zero.
const ROUNDING: f64 = 1e-11;

pub async fn chance(roll: &Roll, work: &mut Work) -> f64 {
    // The chance of each number of further dice that stays within the limit.
    let mut further = vec![0.0; MAX_CHAIN - roll.physical_dice()];
    further[0] = 1.0;
    for term in roll.terms() {
        let too_high = term.sides.too_high();
        if term.reroll.is_none() && term.explode.is_none() && too_high == 0.0 {
            continue;
        }
        let fresh = of_one_throw(term);
        let rerolls = term.reroll.map(|reroll| {
            let starts = fresh.only(|value| reroll.when.passes(value)).mass();
            (starts, if reroll.once { 0.0 } else { starts })
        });
        let explosions = term.explode.map(|explode| {
            let passes = |value| explode.when.passes(value);
            (after_rerolls(term, &fresh).only(passes).mass(), fresh.only(passes).mass())
        });
        // A run that goes on takes one more throw, and so does a throw that is too high.
        let with_rethrows =
            |(starts, goes_on): (f64, f64)| (starts, too_high + (1.0 - too_high) * goes_on);
        let rethrows = (too_high > 0.0).then_some((too_high, too_high));
        let runs = rerolls.into_iter().chain(explosions).map(with_rethrows).chain(rethrows);
        for _ in 0..term.count {
            for (starts, goes_on) in runs.clone() {
                work.pace(3 * further.len()).await;
                add_run(&mut further, term.kinds().count(), starts, goes_on);
            }
        }
    }
    Some(1.0 - further.iter().sum::<f64>()).filter(|&chance| chance > ROUNDING).unwrap_or(0.0)
}

/// Adds a run of throws, of `width` dice each, that starts with one chance and goes on with
/// another.
fn add_run(further: &mut [f64], width: usize, starts: f64, goes_on: f64) {
    for offset in 0..width {
        let mut running = 0.0;
        for chance in further.iter_mut().skip(offset).step_by(width) {
            let before = *chance;
            *chance = before * (1.0 - starts) + running * (1.0 - goes_on);
            running = before * starts + running * goes_on;
        }
    }
}
