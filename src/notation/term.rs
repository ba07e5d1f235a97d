//! A term: some dice of one size, and the rules that apply to them, as in `4d6r1kh3`.
//!
//! A die goes from *face* to *worth* to *score*. Rerolls and explosions go by the face. Its worth
//! is the face's number, or what a game gives that face. Its score is what it adds to the total.

use std::ops::Range;

use super::Sides;
use crate::dice::{Kind, OwnFace, OwnFaces};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    AtLeast,
    Greater,
}

/// A test of a die's value, as in `>=5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison {
    pub relation: Relation,
    pub value: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reroll {
    pub when: Comparison,
    /// The second value stands, whatever it is.
    pub once: bool,
    /// Only the first die that passes is thrown again, once.
    pub lone: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Explode {
    pub when: Comparison,
    /// The further die adds to the one that exploded, in place of counting by itself.
    pub compound: bool,
}

/// Which of a term's dice, or of a group's members, count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Highest(usize),
    Lowest(usize),
    DropHighest(usize),
    DropLowest(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Rising,
    Falling,
}

/// The faces of a d20 that are flagged: bit `n` stands for face `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Criticals {
    pub successes: u32,
    pub failures: u32,
}

/// Dice of one size. Their rules, up to `failures`, apply in the order of these fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub count: usize,
    pub sides: Sides,
    /// Further tens dice of each percentile roll: 1 or 2 bonus dice, or -1 or -2 for penalty dice.
    pub bonus: i8,
    pub reroll: Option<Reroll>,
    pub explode: Option<Explode>,
    pub keep: Option<Keep>,
    /// Count the dice that pass, in place of adding them up.
    pub hits: Option<Comparison>,
    /// Each die that passes takes one from the hits.
    pub failures: Option<Comparison>,
    /// A die that is worth less counts as this.
    pub least: Option<i64>,
    /// A die that is worth more counts as this.
    pub most: Option<i64>,
    /// A hit of this value or more counts twice.
    pub twice: Option<i64>,
    /// The order in which the dice are listed.
    pub sort: Option<Sort>,
    pub criticals: Criticals,
    /// From a game. Notation cannot write them.
    pub own_faces: Option<OwnFaces>,
}

impl Comparison {
    pub fn equal(value: i64) -> Self {
        Self { relation: Relation::Equal, value }
    }

    pub fn at_least(value: i64) -> Self {
        Self { relation: Relation::AtLeast, value }
    }

    pub fn passes(self, value: i64) -> bool {
        match self.relation {
            Relation::Less => value < self.value,
            Relation::AtMost => value <= self.value,
            Relation::Equal => value == self.value,
            Relation::AtLeast => value >= self.value,
            Relation::Greater => value > self.value,
        }
    }
}

impl Keep {
    /// How many of `count` values are kept.
    pub fn kept(self, count: usize) -> usize {
        match self {
            Self::Highest(n) | Self::Lowest(n) => n.min(count),
            Self::DropHighest(n) | Self::DropLowest(n) => count.saturating_sub(n),
        }
    }

    /// Whether it is the high values that are kept.
    pub fn keeps_high(self) -> bool {
        matches!(self, Self::Highest(_) | Self::DropLowest(_))
    }

    /// The places kept among `count` values in rising order.
    pub(super) fn places(self, count: usize) -> Range<usize> {
        let kept = self.kept(count);
        if self.keeps_high() { count - kept..count } else { 0..kept }
    }

    /// Whether each value is kept. Of equal values, the earlier is.
    pub(super) fn choose(self, values: &[i64]) -> Vec<bool> {
        let mut order: Vec<usize> = (0..values.len()).collect();
        order.sort_by_key(|&index| if self.keeps_high() { -values[index] } else { values[index] });
        let mut kept = vec![false; values.len()];
        for &index in &order[..self.kept(values.len())] {
            kept[index] = true;
        }
        kept
    }
}

impl Criticals {
    /// The faces that pass.
    pub fn faces(test: Comparison) -> u32 {
        (1..=20).filter(|&face| test.passes(face)).map(|face| 1 << face).sum()
    }

    /// Whether `cs` with this test reads as Foundry's count of successes: it has that spelling, and
    /// more faces than any game's criticals.
    pub fn is_like_a_count(test: Comparison) -> bool {
        match test.relation {
            Relation::AtLeast => test.value < 15,
            Relation::AtMost => test.value > 2,
            _ => false,
        }
    }

    /// True for a critical success, and false for a critical failure.
    pub fn of(self, face: i32) -> Option<bool> {
        let has = |faces: u32| faces.checked_shr(face as u32).is_some_and(|bits| bits & 1 == 1);
        (has(self.successes) || has(self.failures)).then(|| has(self.successes))
    }
}

impl Term {
    /// Dice that are simply added up.
    pub fn plain(count: usize, sides: Sides) -> Self {
        Self {
            count,
            sides,
            bonus: 0,
            reroll: None,
            explode: None,
            keep: None,
            hits: None,
            failures: None,
            least: None,
            most: None,
            twice: None,
            sort: None,
            criticals: Criticals::default(),
            own_faces: None,
        }
    }

    /// The physical dice that make one value, from the highest digit to the lowest.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        let leading = 1 + usize::from(self.bonus.unsigned_abs());
        let further = self.sides.further_kinds().iter().copied();
        std::iter::repeat_n(self.sides.kind(), leading).chain(further)
    }

    /// Physical dice in the first throw.
    pub fn physical_dice(&self) -> usize {
        self.count.saturating_mul(self.kinds().count())
    }

    /// How many of the first dice count.
    pub(super) fn kept(&self) -> usize {
        self.keep.map_or(self.count, |keep| keep.kept(self.count))
    }

    pub(super) fn fails(&self, value: i64) -> bool {
        self.failures.is_some_and(|failures| failures.passes(value))
    }

    pub(super) fn explodes(&self, value: i64) -> bool {
        self.explode.is_some_and(|explode| explode.when.passes(value))
    }

    /// Whether their 1 and 20 are naturals. A d19 is thrown as a d20, and has none.
    pub fn has_naturals(&self) -> bool {
        self.sides == Sides::D20 && self.own_faces.is_none() && self.hits.is_none()
    }

    /// Whether its dice are simply added up.
    pub fn is_plain(&self) -> bool {
        *self == Self::plain(self.count, self.sides)
    }

    /// Whether it has no rules but those that throw, keep and count dice.
    pub fn has_only_basic_rules(&self) -> bool {
        let Self { count, sides, bonus, reroll, explode, keep, hits, failures, .. } = *self;
        *self == Self { bonus, reroll, explode, keep, hits, failures, ..Self::plain(count, sides) }
    }

    pub fn own_face(&self, face: i64) -> Option<&OwnFace> {
        self.own_faces.as_ref()?.get(usize::try_from(face - self.sides.values().start()).ok()?)
    }

    pub fn worth(&self, face: i64) -> i64 {
        self.own_face(face).map_or(face, |own| own.value)
    }

    pub(super) fn bounded(&self, worth: i64) -> i64 {
        worth.max(self.least.unwrap_or(i64::MIN)).min(self.most.unwrap_or(i64::MAX))
    }

    /// What a kept die of this worth adds to the term.
    pub(super) fn score(&self, worth: i64) -> i64 {
        let value = self.bounded(worth);
        let Some(hits) = self.hits else { return value };
        let each = if self.twice.is_some_and(|twice| value >= twice) { 2 } else { 1 };
        each * i64::from(hits.passes(value)) - i64::from(self.fails(value))
    }

    /// What the physical dice of one value must show for it to be `wish`, or as near as it can be.
    /// For a die with faces of its own, `wish` counts those from 1.
    pub fn showing(&self, wish: i64) -> Vec<i32> {
        let shift = if self.own_faces.is_some() { self.sides.values().start() - 1 } else { 0 };
        let mut shown = self.sides.showing(wish + shift);
        shown.splice(..0, vec![shown[0]; self.bonus.unsigned_abs().into()]);
        shown
    }
}
