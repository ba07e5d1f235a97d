//! The hotbar's rules, and the notation that each makes of a handful of dice.

use super::counts::slot_of;
use crate::notation::{Comparison, Explode, Keep, Node, Operator, Term};
use crate::report::WILD_DIE;
use crate::table::table;

table! {
    /// The rules with their names, in the hotbar's order.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Rule: &'static str {
        Sum           => "sum",
        /// Every die is a roll of its own, with the modifier.
        Each          => "each",
        Highest       => "highest",
        Lowest        => "lowest",
        DropLowest    => "drop lowest",
        Hits          => "hits",
        ExplodingHits => "exploding hits",
        ExplodingSum  => "exploding sum",
        /// The best of the dice and a further [`WILD_DIE`], all exploding.
        WildDie       => "wild die",
    }
}

impl Rule {
    pub fn name(self) -> &'static str {
        self.row()
    }

    pub fn counts_hits(self) -> bool {
        matches!(self, Self::Hits | Self::ExplodingHits)
    }

    /// The roll of these plain terms under the rule, or `None` if there are none.
    pub fn apply(self, dice: &[Term], modifier: i64, target: i64) -> Option<Node> {
        let first = dice.first()?.clone();
        let terms = dice.iter().cloned();
        let singles = terms.clone().flat_map(|term| vec![Term::plain(1, term.sides); term.count]);
        let hits = |term: Term| Term { hits: Some(Comparison::at_least(target)), ..term };
        let node = match self {
            Self::Sum => sum(terms)?,
            Self::Each => {
                let members = singles.map(|die| Node::from(die).with_modifier(modifier));
                return Some(Node::Group(members.collect(), None));
            }
            Self::Highest => best(terms, Keep::Highest(1))?,
            Self::Lowest => best(terms, Keep::Lowest(1))?,
            Self::DropLowest if dice.len() == 1 => keeping(first, Keep::DropLowest(1)).into(),
            Self::DropLowest => {
                Node::Group(singles.map(Node::from).collect(), Some(Keep::DropLowest(1)))
            }
            Self::Hits => sum(terms.map(hits))?,
            Self::ExplodingHits => sum(terms.map(|term| exploding(hits(term), false)))?,
            Self::ExplodingSum => sum(terms.map(|term| exploding(term, false)))?,
            Self::WildDie => {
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

/// Rewrites a roll that only differs in form from one that a rule makes, so that they are equal.
pub fn in_usual_form(node: &Node) -> Node {
    fn summands(node: &Node, terms: &mut Vec<Term>) -> bool {
        match node {
            Node::Dice(dice) if dice.has_only_basic_rules() => terms.push(Term::clone(dice)),
            Node::Binary(a, Operator::Add, b) => return summands(a, terms) && summands(b, terms),
            _ => return false,
        }
        true
    }
    let (rest, modifier) = node.without_modifier();
    let (mut rest, mut terms) = (rest.clone(), Vec::new());
    if summands(&rest, &mut terms) {
        terms.sort_by_key(|term| slot_of(term.sides));
        rest = sum(terms.into_iter()).unwrap_or(rest);
    } else if let Node::Group(members, Some(_)) = &mut rest {
        // A member is compared by its sum, so a lone die may as well compound.
        for member in members {
            if let Node::Dice(dice) = member
                && let Term { count: 1, explode: Some(explode), keep: None, hits: None, .. } =
                    &mut **dice
            {
                explode.compound = true;
            }
        }
    }
    rest.with_modifier(modifier)
}
