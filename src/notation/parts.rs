//! A total taken apart: by label, and by the members of a group.

use std::ops::Range;
use std::slice;

use super::{Evaluation, Label, Node, Operator};

/// What one label adds to the total. The parts of a roll add up to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    /// `None` for whatever has no label.
    pub label: Option<Label>,
    pub total: i64,
}

impl Evaluation {
    /// In written order. Empty if the roll has no labels, or no total.
    pub(crate) fn parts(&self) -> Vec<Part> {
        let mut merged: Vec<Part> = Vec::new();
        if self.total().is_some() && self.roll().node().has_labels() {
            for part in split(self.roll().node(), &mut self.term_totals.iter()) {
                match merged.iter_mut().find(|earlier| earlier.label == part.label) {
                    Some(earlier) => earlier.total = earlier.total.saturating_add(part.total),
                    None => merged.push(part),
                }
            }
        }
        merged
    }

    /// True if a die of these terms that counts shows a face that `cs` flags, and false for `cf`.
    pub(crate) fn critical(&self, terms: Range<usize>) -> Option<bool> {
        let mut kept = self.dice().iter().filter(|die| die.kept && terms.contains(&die.term));
        kept.find_map(|die| self.roll().terms()[die.term].criticals.of(die.value))
    }

    /// If the whole roll is a group, the total of each member, kept or not.
    pub(crate) fn results(&self) -> Vec<i64> {
        let (Node::Group(members, _), Some(_)) = (self.roll().node().without_label(), self.total())
        else {
            return Vec::new();
        };
        let mut terms = self.term_totals.iter();
        members.iter().map(|member| sum(&split(member, &mut terms))).collect()
    }
}

fn sum(parts: &[Part]) -> i64 {
    parts.iter().fold(0, |sum, part| sum.saturating_add(part.total))
}

fn each(parts: Vec<Part>, change: impl Fn(i64) -> i64) -> Vec<Part> {
    parts.into_iter().map(|part| Part { total: change(part.total), ..part }).collect()
}

/// The parts of `node`, one or more. `terms` gives the totals of its terms.
fn split(node: &Node, terms: &mut slice::Iter<i64>) -> Vec<Part> {
    match node {
        Node::Number(number) => vec![Part { label: None, total: *number }],
        Node::Dice(_) => vec![Part { label: None, total: terms.next().copied().unwrap_or(0) }],
        Node::Negate(inner) => each(split(inner, terms), i64::saturating_neg),
        Node::Absolute(inner) => {
            let parts = split(inner, terms);
            if sum(&parts) < 0 { each(parts, i64::saturating_neg) } else { parts }
        }
        Node::Labelled(inner, label) => with_label(split(inner, terms), Some(label)),
        Node::Binary(first, operator, second) => {
            let (mut left, mut right) = (split(first, terms), split(second, terms));
            match operator {
                Operator::Add | Operator::Subtract => {
                    if *operator == Operator::Subtract {
                        right = each(right, i64::saturating_neg);
                    }
                    if second.term_count() == 0 {
                        right = with_label(right, left.last().and_then(|last| last.label.as_ref()));
                    }
                    left.extend(right);
                    left
                }
                Operator::Multiply if first.has_labels() => scaled(left, sum(&right)),
                Operator::Multiply => scaled(right, sum(&left)),
                Operator::Divide | Operator::Rounded(_) => divided(left, *operator, sum(&right)),
                Operator::AtLeast | Operator::AtMost => match sum(&right) {
                    bound if operator.apply(sum(&left), bound) == Ok(sum(&left)) => left,
                    bound => making(scaled(left, 0), bound),
                },
            }
        }
        Node::Group(members, keep) => {
            let members: Vec<Vec<Part>> = members.iter().map(|it| split(it, terms)).collect();
            let totals: Vec<i64> = members.iter().map(|parts| sum(parts)).collect();
            let kept = keep.map_or(vec![true; totals.len()], |keep| keep.choose(&totals));
            members.into_iter().zip(kept).flat_map(|(it, kept)| scaled(it, kept.into())).collect()
        }
    }
}

fn with_label(mut parts: Vec<Part>, label: Option<&Label>) -> Vec<Part> {
    parts.iter_mut().filter(|part| part.label.is_none()).for_each(|it| it.label = label.cloned());
    parts
}

fn scaled(parts: Vec<Part>, factor: i64) -> Vec<Part> {
    each(parts, |total| total.saturating_mul(factor))
}

/// Each part is rounded, and the first makes up what that changes.
fn divided(parts: Vec<Part>, division: Operator, divisor: i64) -> Vec<Part> {
    let share = |total: i64| division.apply(total, divisor).unwrap_or(0);
    let whole = share(sum(&parts));
    making(each(parts, share), whole)
}

/// The first part takes what they lack of `total`.
fn making(mut parts: Vec<Part>, total: i64) -> Vec<Part> {
    parts[0].total += total - sum(&parts);
    parts
}
