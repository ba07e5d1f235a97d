//! The least and greatest totals of a roll, found without listing its outcomes.
//!
//! Ends are `f64` for its infinities; every finite one within the limits is a whole number,
//! exactly.

use std::collections::BTreeSet;

use super::{Keep, MAX_TOTAL, Node, Operator, Rounding, Term};

/// How far the values of a compounding die are followed when looking for one that is a hit.
const FOLLOWED: i64 = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub min: f64,
    pub max: f64,
}

/// The bounds of part of a roll, with and without its explosions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub full: Bounds,
    /// The limit on totals is judged by this, or every exploding die would be past it.
    calm: Bounds,
}

impl Node {
    /// The total halfway between the least and the greatest, if no die explodes.
    pub fn middle(&self) -> i64 {
        Extent::of(self).middle()
    }
}

impl Extent {
    pub fn of(node: &Node) -> Self {
        match node {
            Node::Number(number) => Self::of_number(*number),
            Node::Dice(term) => Self::of_term(term),
            Node::Negate(inner) => Self::of(inner).negated(),
            Node::Absolute(inner) => {
                let Self { full, calm } = Self::of(inner);
                Self { full: full.absolute(), calm: calm.absolute() }
            }
            Node::Labelled(inner, _) => Self::of(inner),
            Node::Binary(left, operator, right) => {
                Self::of(left).combine(*operator, Self::of(right))
            }
            Node::Group(members, keep) => {
                Self::of_group(&members.iter().map(Self::of).collect::<Vec<_>>(), *keep)
            }
        }
    }

    pub fn of_number(number: i64) -> Self {
        let bounds = Bounds::around([number as f64]);
        Self { full: bounds, calm: bounds }
    }

    pub fn of_term(term: &Term) -> Self {
        let mut calm = term.clone();
        calm.explode = None;
        Self { full: term_bounds(term), calm: term_bounds(&calm) }
    }

    pub fn of_group(members: &[Self], keep: Option<Keep>) -> Self {
        let total = |end: fn(&Self) -> f64| {
            let mut ends: Vec<f64> = members.iter().map(end).collect();
            ends.sort_by(f64::total_cmp);
            ends[keep.map_or(0..ends.len(), |keep| keep.places(ends.len()))].iter().sum()
        };
        Self {
            full: Bounds { min: total(|m| m.full.min), max: total(|m| m.full.max) },
            calm: Bounds { min: total(|m| m.calm.min), max: total(|m| m.calm.max) },
        }
    }

    pub fn combine(self, operator: Operator, right: Self) -> Self {
        Self {
            full: self.full.combine(operator, right.full),
            calm: self.calm.combine(operator, right.calm),
        }
    }

    pub fn negated(self) -> Self {
        Self::of_number(0).combine(Operator::Subtract, self)
    }

    /// The one total of something that has no dice.
    pub fn constant(self) -> i64 {
        self.full.min as i64
    }

    pub fn middle(self) -> i64 {
        self.calm.min.midpoint(self.calm.max).floor() as i64
    }

    pub fn is_always_zero(self) -> bool {
        self.full.min == 0.0 && self.full.max == 0.0
    }

    pub fn is_too_large(self) -> bool {
        self.calm.max.max(-self.calm.min) > MAX_TOTAL as f64
    }
}

impl Bounds {
    fn around(values: impl IntoIterator<Item = f64>) -> Self {
        let none = Self { min: f64::INFINITY, max: f64::NEG_INFINITY };
        values.into_iter().fold(none, |b, v| Self { min: b.min.min(v), max: b.max.max(v) })
    }

    fn ends(self) -> [f64; 2] {
        [self.min, self.max]
    }

    fn absolute(self) -> Self {
        Self { min: self.min.max(-self.max).max(0.0), max: self.max.max(-self.min) }
    }

    fn within(self, least: Option<i64>, most: Option<i64>) -> Self {
        let least = least.map_or(f64::NEG_INFINITY, |least| least as f64);
        let most = most.map_or(f64::INFINITY, |most| most as f64);
        Self::around(self.ends().map(|end| end.max(least).min(most)))
    }

    fn combine(self, operator: Operator, right: Self) -> Self {
        // Zero times an endless value, and one endless value over another, come out as NaN. The
        // other corners cover the second case, so both count as zero.
        let corners = |others: &[f64], apply: &dyn Fn(f64, f64) -> f64| {
            let all = others.iter().flat_map(|&b| self.ends().map(|a| apply(a, b)));
            Self::around(all.map(|value| if value.is_nan() { 0.0 } else { value }))
        };
        match operator {
            Operator::Add => Self { min: self.min + right.min, max: self.max + right.max },
            Operator::Subtract => Self { min: self.min - right.max, max: self.max - right.min },
            Operator::Multiply => corners(&right.ends(), &|a, b| a * b),
            Operator::AtLeast => corners(&right.ends(), &f64::max),
            Operator::AtMost => corners(&right.ends(), &f64::min),
            Operator::Divide => self.combine(Operator::Rounded(Rounding::Down), right),
            Operator::Rounded(rounding) => {
                let round = |quotient: f64| match rounding {
                    Rounding::Down => quotient.floor(),
                    Rounding::Up => quotient.ceil(),
                    Rounding::Nearest => (quotient + 0.5).floor(),
                };
                // A divisor that can be of either sign is taken to reach 1 and -1.
                let mut divisors = vec![right.min, right.max, -1.0, 1.0];
                divisors.retain(|&d| d != 0.0 && (right.min..=right.max).contains(&d));
                if divisors.is_empty() {
                    return self;
                }
                corners(&divisors, &|a, b| round(a / b.clamp(-1e30, 1e30)))
            }
        }
    }
}

/// What a term's dice can be worth, by whether they explode.
struct Faces {
    /// First dice after their rerolls, that stand and that explode.
    first_calm: Vec<i64>,
    first_wild: Vec<i64>,
    /// Dice added by explosions, likewise.
    later_calm: Vec<i64>,
    later_wild: Vec<i64>,
}

fn term_bounds(term: &Term) -> Bounds {
    let stands = |v: &i64| term.reroll.is_none_or(|reroll| reroll.once || !reroll.when.passes(*v));
    let worths = |is_first: bool, is_wild: bool| -> Vec<i64> {
        let faces = term.sides.faces().filter(|face| !is_first || stands(face));
        faces.filter(|&face| term.explodes(face) == is_wild).map(|face| term.worth(face)).collect()
    };
    let faces = Faces {
        first_calm: worths(true, false),
        first_wild: worths(true, true),
        later_calm: worths(false, false),
        later_wild: worths(false, true),
    };
    let compound = term.explode.is_some_and(|explode| explode.compound);
    let each = match term.keep {
        _ if faces.first_wild.is_empty() => faces.scores(term, &faces.first_calm),
        _ if compound && term.hits.is_some() => faces.compounded_hits(term),
        _ if compound => faces.chain(|worth| worth).within(term.least, term.most),
        Some(keep) => return faces.kept_from_chains(term, keep),
        None => faces.chain(|worth| term.score(worth)),
    };
    let kept = term.kept() as f64;
    Bounds { min: each.min * kept, max: each.max * kept }
}

impl Faces {
    fn scores(&self, term: &Term, values: &[i64]) -> Bounds {
        Bounds::around(values.iter().map(|&value| term.score(value) as f64))
    }

    /// The summed scores of a die and all that it explodes into.
    fn chain(&self, score: impl Fn(i64) -> i64) -> Bounds {
        let scores = |worths: &[i64]| Bounds::around(worths.iter().map(|&it| score(it) as f64));
        let repeated = Bounds { min: 0.0, max: f64::INFINITY }
            .combine(Operator::Multiply, scores(&self.later_wild));
        let exploded = scores(&self.first_wild)
            .combine(Operator::Add, repeated)
            .combine(Operator::Add, scores(&self.later_calm));
        let calm = self.first_calm.iter().map(|&worth| score(worth) as f64);
        Bounds::around(calm.chain(exploded.ends()))
    }

    /// The score of one compounding die that is tested as a whole.
    fn compounded_hits(&self, term: &Term) -> Bounds {
        let mut subtotals: BTreeSet<i64> = self.first_wild.iter().copied().collect();
        let mut open = self.first_wild.clone();
        let mut values = self.first_calm.clone();
        while let Some(subtotal) = open.pop() {
            values.extend(self.later_calm.iter().map(|last| subtotal + last));
            for next in self.later_wild.iter().map(|wild| subtotal + wild) {
                if next.abs() <= FOLLOWED && subtotals.insert(next) {
                    open.push(next);
                }
            }
        }
        let endless = self.later_wild.iter().filter(|&&wild| wild != 0);
        values.extend(endless.map(|wild| wild.signum() * (MAX_TOTAL + 1)));
        self.scores(term, &values)
    }

    /// Keeping among dice that explode into new ones.
    ///
    /// A throw is `count` dice that stand and any number that exploded. The extremes have each of
    /// those two lots all alike, so it is enough to try such throws.
    fn kept_from_chains(&self, term: &Term, keep: Keep) -> Bounds {
        let count = term.count;
        let total = |calm: i64, wild: i64, exploded: usize| {
            let kept = keep.kept(count + exploded);
            let wild_first = (wild > calm) == keep.keeps_high();
            let wild_kept =
                if wild_first { kept.min(exploded) } else { kept.saturating_sub(count) };
            (term.score(wild) * wild_kept as i64 + term.score(calm) * (kept - wild_kept) as i64)
                as f64
        };
        let mut totals = Vec::new();
        for &calm in &self.later_calm {
            // A value that is always rerolled can only stand at the end of an explosion.
            let fewest = if self.first_calm.contains(&calm) { 0 } else { count };
            for &wild in &self.later_wild {
                let turns = [0, count - keep.kept(count), count, 2 * count];
                let tried = Bounds::around(turns.map(|n| total(calm, wild, n.max(fewest))));
                totals.extend(tried.ends());
                let growth = total(calm, wild, 2 * count + 1) - total(calm, wild, 2 * count);
                if growth != 0.0 {
                    totals.push(growth * f64::INFINITY);
                }
            }
        }
        Bounds::around(totals)
    }
}
