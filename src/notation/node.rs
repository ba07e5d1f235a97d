//! The syntax tree of a roll.

use std::sync::Arc;

use super::{EvalError, Keep, MAX_TOTAL, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    /// A division inside `floor`, `ceil` or `round`.
    Rounded(Rounding),
    /// `max(left,right)`, where the right is a number. The dice on the left count either way.
    AtLeast,
    /// `min(left,right)`, likewise.
    AtMost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    Down,
    Up,
    /// A half goes up.
    Nearest,
}

/// As it was written. Labels that differ only in letter case are the same.
#[derive(Clone, Debug, Eq)]
pub(crate) struct Label(Arc<str>);

/// It prints as notation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Node {
    Number(i64),
    Dice(Box<Term>),
    Negate(Box<Node>),
    Absolute(Box<Node>),
    Binary(Box<Node>, Operator, Box<Node>),
    /// `{a,b}kh1`: the sum of the members that are kept.
    Group(Vec<Node>, Option<Keep>),
    Labelled(Box<Node>, Label),
}

impl Operator {
    pub(super) fn apply(self, left: i64, right: i64) -> Result<i64, EvalError> {
        within_limit(match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => Rounding::Down.divide(left, right)?,
            Self::Rounded(rounding) => rounding.divide(left, right)?,
            Self::AtLeast => left.max(right),
            Self::AtMost => left.min(right),
        })
    }

    pub(super) fn divides(self) -> bool {
        matches!(self, Self::Divide | Self::Rounded(_))
    }
}

impl Rounding {
    fn divide(self, dividend: i64, divisor: i64) -> Result<i64, EvalError> {
        let (dividend, divisor) = (dividend.saturating_mul(divisor.signum()), divisor.abs());
        let lift = match self {
            Self::Down => 0,
            Self::Up => divisor - 1,
            Self::Nearest => divisor / 2,
        };
        dividend.saturating_add(lift).checked_div_euclid(divisor).ok_or(EvalError::DivisionByZero)
    }
}

pub(super) fn within_limit(total: i64) -> Result<i64, EvalError> {
    if (-MAX_TOTAL..=MAX_TOTAL).contains(&total) { Ok(total) } else { Err(EvalError::TooLarge) }
}

impl Label {
    pub fn new(text: &str) -> Self {
        Self(text.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl PartialEq for Label {
    fn eq(&self, other: &Self) -> bool {
        let (own, other) = (self.0.chars(), other.0.chars());
        own.flat_map(char::to_lowercase).eq(other.flat_map(char::to_lowercase))
    }
}

impl From<Term> for Node {
    fn from(dice: Term) -> Self {
        Self::Dice(Box::new(dice))
    }
}

impl Node {
    pub fn binary(left: Self, operator: Operator, right: Self) -> Self {
        Self::Binary(Box::new(left), operator, Box::new(right))
    }

    pub fn negated(self) -> Self {
        if let Self::Negate(inner) = self { *inner } else { Self::Negate(self.into()) }
    }

    /// What has a label keeps it.
    pub fn labelled(self, label: Option<Label>) -> Self {
        match (self, label) {
            (node @ Self::Labelled(..), _) | (node, None) => node,
            (node, Some(label)) => Self::Labelled(Box::new(node), label),
        }
    }

    pub fn without_label(&self) -> &Self {
        if let Self::Labelled(inner, _) = self { inner } else { self }
    }

    pub fn with_modifier(self, modifier: i64) -> Self {
        match modifier {
            0 => self,
            1.. => Self::binary(self, Operator::Add, Self::Number(modifier)),
            _ => Self::binary(self, Operator::Subtract, Self::Number(-modifier)),
        }
    }

    /// Splits off the number that is added or subtracted last.
    pub fn without_modifier(&self) -> (&Self, i64) {
        match self {
            Self::Binary(rest, operator, last) => match (operator, &**last) {
                (Operator::Add, Self::Number(number)) => (rest, *number),
                (Operator::Subtract, Self::Number(number)) => (rest, -number),
                _ => (self, 0),
            },
            _ => (self, 0),
        }
    }

    /// Its dice, if it is just those.
    pub fn as_dice(&self) -> Option<&Term> {
        if let Self::Dice(dice) = self.without_label() { Some(dice) } else { None }
    }

    pub fn children(&self) -> impl Iterator<Item = &Self> {
        let (members, operands): (&[Self], _) = match self {
            Self::Number(_) | Self::Dice(_) => (&[], [None, None]),
            Self::Negate(inner) | Self::Absolute(inner) | Self::Labelled(inner, _) => {
                (&[], [Some(&**inner), None])
            }
            Self::Binary(left, _, right) => (&[], [Some(&**left), Some(&**right)]),
            Self::Group(members, _) => (members, [None, None]),
        };
        members.iter().chain(operands.into_iter().flatten())
    }

    pub fn term_count(&self) -> usize {
        if let Self::Dice(_) = self { 1 } else { self.children().map(Self::term_count).sum() }
    }

    pub fn has_dice(&self, wanted: &impl Fn(&Term) -> bool) -> bool {
        matches!(self, Self::Dice(dice) if wanted(dice))
            || self.children().any(|it| it.has_dice(wanted))
    }

    pub fn has_labels(&self) -> bool {
        matches!(self, Self::Labelled(..)) || self.children().any(Self::has_labels)
    }

    /// Visits each term in written order, with the nearest label round it.
    pub fn each_term(&mut self, visit: &mut impl FnMut(&mut Term, Option<&Label>)) {
        self.each_term_under(None, visit);
    }

    fn each_term_under(
        &mut self,
        label: Option<&Label>,
        visit: &mut impl FnMut(&mut Term, Option<&Label>),
    ) {
        match self {
            Self::Number(_) => {}
            Self::Dice(dice) => visit(dice, label),
            Self::Negate(inner) | Self::Absolute(inner) => inner.each_term_under(label, visit),
            Self::Labelled(inner, label) => inner.each_term_under(Some(label), visit),
            Self::Binary(left, _, right) => {
                left.each_term_under(label, visit);
                right.each_term_under(label, visit);
            }
            Self::Group(members, _) => {
                members.iter_mut().for_each(|member| member.each_term_under(label, visit));
            }
        }
    }

    /// Less its terms of no dice and its added zeros, or `None` if nothing is left.
    pub fn pruned(&self) -> Option<Self> {
        use Operator::{Add, AtLeast, AtMost, Subtract};
        match self {
            Self::Dice(dice) if dice.count == 0 => None,
            Self::Dice(_) | Self::Number(_) => Some(self.clone()),
            Self::Negate(inner) => Some(Self::Negate(inner.pruned()?.into())),
            Self::Absolute(inner) => Some(Self::Absolute(inner.pruned()?.into())),
            Self::Labelled(inner, label) => Some(inner.pruned()?.labelled(Some(label.clone()))),
            Self::Binary(left, operator, right) => {
                match (left.pruned(), *operator, right.pruned()) {
                    (left, Add | Subtract, None) => left,
                    (left, Add | Subtract, Some(right))
                        if *right.without_label() == Self::Number(0) =>
                    {
                        left
                    }
                    (Some(left), Add, Some(Self::Negate(right))) => {
                        Some(Self::binary(left, Subtract, *right))
                    }
                    (Some(left), operator, Some(right)) => {
                        Some(Self::binary(left, operator, right))
                    }
                    (None, Add, right) => right,
                    (None, Subtract, Some(right)) => Some(Self::Negate(right.into())),
                    (left, bound @ (AtLeast | AtMost), right) => {
                        let or_zero = |side: Option<Self>| side.unwrap_or(Self::Number(0));
                        Some(Self::binary(or_zero(left), bound, or_zero(right)))
                    }
                    _ => None,
                }
            }
            Self::Group(members, keep) => {
                let members: Vec<Self> = members.iter().filter_map(Self::pruned).collect();
                // After one roll, a keep would choose among its dice.
                let keep = keep.filter(|keep| keep.kept(members.len()) < members.len());
                (!members.is_empty()).then_some(Self::Group(members, keep))
            }
        }
    }
}
