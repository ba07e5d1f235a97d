//! The rules that a handful of dice can be put under, and the notation that each makes of them.

use crate::notation::{Comparison, Explode, Keep, Node, Operator, Term};
use crate::report::WILD_DIE;
use crate::table::table;

table! {
    /// Each with its name and what it does, in the order of the slot.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Rule: [&'static str; 2] {
        Sum           => ["sum", "Add the dice and the bonus"],
        Each          => ["each", "Every die is its own roll, with the bonus"],
        Highest       => ["highest", "Only the highest die counts"],
        Lowest        => ["lowest", "Only the lowest die counts"],
        DropLowest    => ["drop lowest", "Add all but the lowest die"],
        Hits          => ["hits", "Count the dice that reach a number"],
        ExplodingHits => ["exploding hits", "Hits, and a top face adds a die"],
        ExplodingSum  => ["exploding sum", "A sum, and a top face adds a die"],
        WildDie       => ["wild die", "The best with a further d6, all exploding"],
    }
}

impl Rule {
    pub fn name(self) -> &'static str {
        self.row()[0]
    }

    pub fn help(self) -> &'static str {
        self.row()[1]
    }

    /// The roll of these plain terms under the rule, or `None` if there are none. A hit is a die
    /// that reaches `hits_on`.
    pub fn apply(self, dice: &[Term], modifier: i64, hits_on: i64) -> Option<Node> {
        let terms = dice.iter().cloned();
        let singles = dice.iter().flat_map(|term| vec![Term::plain(1, term.sides); term.count]);
        let hits = |term: Term| Term { hits: Some(Comparison::at_least(hits_on)), ..term };
        let node = match (self, dice) {
            (_, []) => return None,
            (Self::Sum, _) => sum(terms)?,
            (Self::Each, _) => {
                let members = singles.map(|die| Node::from(die).with_modifier(modifier));
                return Some(Node::Group(members.collect(), None));
            }
            (Self::Highest, _) => best(terms, Keep::Highest(1))?,
            (Self::Lowest, _) => best(terms, Keep::Lowest(1))?,
            (Self::DropLowest, [term]) => keeping(term.clone(), Keep::DropLowest(1)).into(),
            (Self::DropLowest, _) => {
                Node::Group(singles.map(Node::from).collect(), Some(Keep::DropLowest(1)))
            }
            (Self::Hits, _) => sum(terms.map(hits))?,
            (Self::ExplodingHits, _) => sum(terms.map(|term| exploding(hits(term), false)))?,
            (Self::ExplodingSum, _) => sum(terms.map(|term| exploding(term, false)))?,
            (Self::WildDie, _) => {
                let with_wild = terms.chain([Term::plain(1, WILD_DIE)]);
                best(with_wild.map(|term| exploding(term, true)), Keep::Highest(1))?
            }
        };
        Some(node.with_modifier(modifier))
    }
}

fn sum(terms: impl Iterator<Item = Term>) -> Option<Node> {
    terms.map(Node::from).reduce(|left, right| Node::binary(left, Operator::Add, right))
}

/// One die has nothing to choose among, so it stays plain.
fn keeping(term: Term, keep: Keep) -> Term {
    Term { keep: (term.count > 1).then_some(keep), ..term }
}

fn best(terms: impl Iterator<Item = Term>, keep: Keep) -> Option<Node> {
    let mut members: Vec<Node> = terms.map(|term| keeping(term, keep).into()).collect();
    if members.len() > 1 { Some(Node::Group(members, Some(keep))) } else { members.pop() }
}

fn exploding(term: Term, compound: bool) -> Term {
    let when = Comparison::equal(term.sides.highest());
    Term { explode: Some(Explode { when, compound }), ..term }
}
