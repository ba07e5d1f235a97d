//! A roll that has passed every check.

use std::fmt;
use std::sync::Arc;

use super::{Comparison, Label, Node, Relation, Sides, Term};
use crate::dice::OwnFaces;

/// A roll that can be thrown.
///
/// It prints as it was written, less blanks, wrappers and unusual spelling. Rolls of the same
/// structure are equal: `d20` is `1D20`.
#[derive(Clone, Debug)]
pub struct Roll(Arc<Shared>);

/// A long roll that is repeated takes megabytes, so clones share it.
#[derive(Debug)]
struct Shared {
    node: Node,
    target: Option<Comparison>,
    terms: Vec<Term>,
    /// By term.
    labels: Vec<Option<Label>>,
    text: String,
    is_questioned: bool,
}

impl Roll {
    pub(super) fn new(node: Node, target: Option<Comparison>, text: String) -> Self {
        Self::of(node, target, text, false)
    }

    /// `text` is as the player wrote it, and `node` what that says by the letter.
    pub(super) fn questioned(node: Node, target: Option<Comparison>, text: String) -> Self {
        Self::of(node, target, text, true)
    }

    fn of(mut node: Node, target: Option<Comparison>, text: String, is_questioned: bool) -> Self {
        let (mut terms, mut labels) = (Vec::new(), Vec::new());
        node.each_term(&mut |term, label| {
            terms.push(term.clone());
            labels.push(label.cloned());
        });
        Self(Arc::new(Shared { node, target, terms, labels, text, is_questioned }))
    }

    /// The same roll, where `faces` gives some labelled dice faces of their own.
    pub(crate) fn with_own_faces(&self, faces: impl Fn(&Label) -> Option<OwnFaces>) -> Self {
        let mut node = self.node().clone();
        node.each_term(&mut |dice, label| dice.own_faces = label.and_then(&faces));
        Self::of(node, self.target(), self.as_str().into(), self.is_questioned())
    }

    pub(crate) fn node(&self) -> &Node {
        &self.0.node
    }

    /// The dice terms in written order. A die's `term` is an index into these.
    pub fn terms(&self) -> &[Term] {
        &self.0.terms
    }

    pub(crate) fn label(&self, term: usize) -> Option<&Label> {
        self.0.labels[term].as_ref()
    }

    /// What the total must meet, as in `1d20+5 vs 15`.
    pub fn target(&self) -> Option<Comparison> {
        self.0.target
    }

    /// Whether it came from a file, and must be asked about before it is thrown or changed.
    pub(crate) fn is_questioned(&self) -> bool {
        self.0.is_questioned
    }

    /// The members of a group that keeps them all, each of which is a result of its own.
    pub(crate) fn separate_rolls(&self) -> Option<&[Node]> {
        separate_rolls(self.node())
    }

    /// Each of those that differs from the ones before it, without the target, and how many are
    /// like it.
    pub(crate) fn distinct_members(&self) -> Vec<(Self, usize)> {
        let mut distinct: Vec<(Self, usize)> = Vec::new();
        for member in self.separate_rolls().unwrap_or_default() {
            match distinct.iter_mut().find(|(earlier, _)| earlier.node() == member) {
                Some((_, count)) => *count += 1,
                None => distinct.push((Self::new(member.clone(), None, member.to_string()), 1)),
            }
        }
        distinct
    }

    /// Physical dice in the first throw.
    pub fn physical_dice(&self) -> usize {
        self.terms().iter().map(Term::physical_dice).sum()
    }

    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    /// Whether it is no more than arithmetic on the classic dice, with basic rules.
    pub(crate) fn is_basic(&self) -> bool {
        let is_classic = |dice: &Term| {
            let sides = dice.sides;
            !matches!(sides, Sides::Coin | Sides::D66 | Sides::D1000 | Sides::Other(_))
        };
        self.terms().iter().all(|term| term.has_only_basic_rules() && is_classic(term))
            && self.target().is_none()
            && !self.as_str().contains(['[', ' '])
    }

    /// In our own notation, whatever dialect it was written in, and with every default written.
    pub fn spelled_out(&self) -> String {
        spelled_out(self.node(), self.target())
    }
}

fn separate_rolls(node: &Node) -> Option<&[Node]> {
    if let Node::Group(members, None) = node.without_label() { Some(members) } else { None }
}

impl Node {
    /// How a bare target is met: a lone d% rolls under it, and all else reaches it.
    pub(crate) fn usual_relation(&self) -> Relation {
        self.rolling_under_if(|roll| roll.as_dice().is_some_and(is_percentile_check))
    }

    /// How one was met up to version 0.1.1, whose d% rolled under whatever was added to it.
    pub(crate) fn former_relation(&self) -> Relation {
        self.rolling_under_if(|roll| roll.term_count() == 1 && roll.has_dice(&is_percentile_check))
    }

    fn rolling_under_if(&self, is_check: impl Fn(&Self) -> bool) -> Relation {
        let rolls = separate_rolls(self).unwrap_or(std::slice::from_ref(self));
        if rolls.iter().all(is_check) { Relation::AtMost } else { Relation::AtLeast }
    }
}

fn is_percentile_check(dice: &Term) -> bool {
    (dice.count, dice.sides, dice.hits) == (1, Sides::Percent, None)
}

pub(super) fn spelled_out(node: &Node, target: Option<Comparison>) -> String {
    match target {
        None => node.to_string(),
        Some(usual) if usual.relation == node.usual_relation() => {
            format!("{node} vs {}", usual.value)
        }
        Some(target) => format!("{node} vs {target}"),
    }
}

impl PartialEq for Roll {
    fn eq(&self, other: &Self) -> bool {
        match (self.is_questioned(), other.is_questioned()) {
            (false, false) => (self.node(), self.target()) == (other.node(), other.target()),
            (own, others) => own == others && self.as_str() == other.as_str(),
        }
    }
}

impl Eq for Roll {}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}
