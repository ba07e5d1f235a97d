//! The exact distribution of an expression, built up from those of its dice.

use super::distribution::{Distribution, NEGLIGIBLE};
use super::keep::{self, Shortlist};
use super::work::{Exact, TooLarge, Work};
use crate::notation::node::within_limit;
use crate::notation::{Comparison, Keep, Node, Operator, Sides, Term};

/// Work for each total in a pass that sorts or copies a distribution.
const PASS_COST: usize = 8;
/// The most totals that the members of one group may hold between them.
const MOST_IN_GROUP: usize = 60_000;

/// What the arithmetic has met on the way.
pub struct Findings {
    /// The chance that the throw stops with an error.
    pub failure: f64,
    /// A divisor, or what `abs` takes, could be of either sign, where bounds are not tight.
    pub loose_bounds: bool,
}

pub async fn of_node(node: &Node, met: &mut Findings, work: &mut Work) -> Exact<Distribution> {
    let totals = match node {
        Node::Number(number) => Distribution::certain(*number),
        Node::Dice(term) => Box::pin(of_term(term, work)).await?,
        Node::Negate(inner) => boxed(inner, met, work).await?.map(|total| -total),
        Node::Absolute(inner) => {
            met.loose_bounds = true;
            boxed(inner, met, work).await?.map(i64::abs)
        }
        Node::Labelled(inner, _) => boxed(inner, met, work).await?,
        Node::Binary(left, operator, right) => {
            let (left, right) = (boxed(left, met, work).await?, boxed(right, met, work).await?);
            let (least, most) = right.ends();
            met.loose_bounds |= operator.divides() && least <= 0 && most >= 0;
            match operator {
                Operator::Add => left.plus(&right, work).await?,
                Operator::Subtract => left.plus(&right.map(|total| -total), work).await?,
                _ => left.combine(&right, |a, b| operator.apply(a, b).ok(), work).await?,
            }
        }
        Node::Group(members, keep) => {
            let mut each: Vec<Distribution> = Vec::new();
            for member in members {
                each.push(boxed(member, met, work).await?);
                if each.iter().map(Distribution::len).sum::<usize>() > MOST_IN_GROUP {
                    return Err(TooLarge);
                }
            }
            Box::pin(of_group(&each, *keep, work)).await?
        }
    };
    work.spend(totals.len() * PASS_COST).await?;
    // The parts of a roll are independent, so each can be taken given that it has a total.
    let totals = totals.only(|total| within_limit(total).is_ok());
    let mass = totals.mass();
    if totals.len() == 0 {
        return Err(TooLarge);
    } else if mass < 1.0 - 1e-9 {
        met.failure += (1.0 - met.failure) * (1.0 - mass);
        return Ok(totals.scaled(1.0 / mass));
    }
    Ok(totals)
}

/// A recursive `async` call has to be on the heap.
fn boxed<'a>(
    node: &'a Node,
    met: &'a mut Findings,
    work: &'a mut Work,
) -> std::pin::Pin<Box<dyn Future<Output = Exact<Distribution>> + Send + 'a>> {
    Box::pin(of_node(node, met, work))
}

async fn of_group(
    each: &[Distribution],
    keep: Option<Keep>,
    work: &mut Work,
) -> Exact<Distribution> {
    match keep.filter(|keep| keep.kept(each.len()) < each.len()) {
        Some(keep) if each.iter().all(|member| *member == each[0]) => {
            keep::among_alike(&each[0], each.len(), keep, |total| total, work).await
        }
        Some(keep) => keep::among_unlike(each, keep, work).await,
        None => {
            let mut sum = Distribution::certain(0);
            for member in each {
                sum = sum.plus(member, work).await?;
            }
            Ok(sum)
        }
    }
}

async fn of_term(term: &Term, work: &mut Work) -> Exact<Distribution> {
    work.spend(5_000).await?;
    let fresh = of_one_throw(term);
    if let Some(reroll) = term.reroll.filter(|reroll| reroll.lone) {
        return with_lone_reroll(term, &fresh, reroll.when, work).await;
    }
    let first = after_rerolls(term, &fresh);
    let score = |worth| term.score(worth);
    let separate = term.explode.is_some_and(|explode| !explode.compound);
    let each = match term.keep {
        Some(keep) if separate => return kept_from_chains(term, keep, &first, &fresh, work).await,
        Some(keep) => {
            let die = chain(term, &first, &fresh, |worth| worth, work).await?;
            return keep::among_alike(&die, term.count, keep, score, work).await;
        }
        None if separate => chain(term, &first, &fresh, score, work).await?,
        None => chain(term, &first, &fresh, |worth| worth, work).await?.map(score),
    };
    let (least, most) = first.map(|face| score(term.worth(face))).ends();
    let mut sum = Distribution::certain(0);
    for count in 1..=term.count as i64 {
        sum = sum.plus(&each, work).await?;
        if term.explode.is_some() {
            work.spend(sum.len()).await?;
            sum.trim(least * count, most * count);
        }
    }
    Ok(sum)
}

/// The dice before the first that passes are known not to. It and those after it are as good as fresh.
async fn with_lone_reroll(
    term: &Term,
    fresh: &Distribution,
    when: Comparison,
    work: &mut Work,
) -> Exact<Distribution> {
    let standing = fresh.only(|face| !when.passes(face));
    let stands = standing.mass();
    if term.explode.is_some() || term.hits.is_some() && term.keep.is_some() || stands == 0.0 {
        return Err(TooLarge);
    }
    let score = |face: i64| term.score(term.worth(face));
    let (fresh, standing) = (fresh.map(score), standing.map(score).scaled(1.0 / stands));
    let none_passes = of_group(&vec![standing.clone(); term.count], term.keep, work).await?;
    let mut totals = none_passes.scaled(stands.powi(term.count as i32));
    for before in 0..term.count {
        let mut each = vec![standing.clone(); before];
        each.resize(term.count, fresh.clone());
        let chance = stands.powi(before as i32) * (1.0 - stands);
        totals = totals.or(&of_group(&each, term.keep, work).await?.scaled(chance));
    }
    Ok(totals)
}

/// The value of a first die that stands.
pub fn after_rerolls(term: &Term, fresh: &Distribution) -> Distribution {
    let Some(reroll) = term.reroll else { return fresh.clone() };
    let standing = fresh.only(|value| !reroll.when.passes(value));
    if reroll.once {
        let again = fresh.only(|value| reroll.when.passes(value)).mass();
        return standing.or(&fresh.clone().scaled(again));
    }
    let mass = standing.mass();
    standing.scaled(1.0 / mass)
}

/// One value as it falls, with its bonus or penalty dice.
pub fn of_one_throw(term: &Term) -> Distribution {
    if term.bonus == 0 {
        let chance = 1.0 / term.sides.faces().count() as f64;
        return term.sides.faces().map(|value| (value, chance)).collect();
    }
    // With a given units die, the ten whole results are equally likely. The one of rank r from the
    // unwanted end stands when no tens die beats it, and not all fall short of it.
    let tens_dice = 1 + i32::from(term.bonus.unsigned_abs());
    let none_beyond = |rank: i32| (f64::from(rank) / 10.0).powi(tens_dice);
    let with_units = |units| {
        let mut wholes: Vec<i64> =
            (0..10).map(|tens| Sides::Percent.read(&[tens * 10, units])).collect();
        wholes.sort_by_cached_key(|whole| -i64::from(term.bonus) * whole);
        wholes
            .into_iter()
            .zip(1..)
            .map(|(it, r)| (it, (none_beyond(r) - none_beyond(r - 1)) / 10.0))
    };
    (0..10).flat_map(with_units).collect()
}

/// What a die and all that it explodes into are worth together.
async fn chain(
    term: &Term,
    first: &Distribution,
    fresh: &Distribution,
    score: impl Fn(i64) -> i64,
    work: &mut Work,
) -> Exact<Distribution> {
    let part = |die: &Distribution, wild| part(term, die, wild).map(&score);
    let (wild, calm) = (part(fresh, true), part(fresh, false));
    let mut open = part(first, true);
    let mut before_last = Distribution::default();
    while open.mass() > NEGLIGIBLE {
        work.spend((before_last.len() + open.len()) * PASS_COST).await?;
        before_last = before_last.or(&open);
        open = open.plus(&wild, work).await?;
    }
    Ok(part(first, false).or(&before_last.plus(&calm, work).await?))
}

/// What the faces of `die` that explode, or those that do not, are worth.
fn part(term: &Term, die: &Distribution, wild: bool) -> Distribution {
    die.only(|face| term.explodes(face) == wild).map(|face| term.worth(face))
}

/// Keeping among dice that explode into new ones, so that their number is not fixed.
async fn kept_from_chains(
    term: &Term,
    keep: Keep,
    first: &Distribution,
    fresh: &Distribution,
    work: &mut Work,
) -> Exact<Distribution> {
    let score = |value| term.score(value);
    let mut done = Shortlist::new(keep)?;
    for _ in 0..term.count {
        let (mut open, mut die) = (done.take(), first);
        while open.mass() > NEGLIGIBLE {
            let throwing = open.take();
            done.add(&throwing, &part(term, die, false), score, work).await?;
            open.add(&throwing, &part(term, die, true), score, work).await?;
            die = fresh;
        }
    }
    Ok(done.totals(score))
}
