//! The dice of the example in a `[[notation]]`, and those like them in a character's roll.

use crate::notation::{Comparison, Node, Relation, Roll, Sides, Term};

#[derive(Clone, Copy, Debug)]
pub enum ExampleDice {
    /// Those of the sort that is written first, and how many of them count.
    Alike { sort: Sort, count: usize },
    /// Whichever a keep chooses among, as a trait die and a wild die.
    Chosen,
}

/// A size of die. A pool is the same at any threshold, but not under other rules.
type Sort = (Sides, Option<[bool; 4]>);

impl ExampleDice {
    pub fn of(example: &Roll) -> Self {
        let sort = sort_of(&example.terms()[0]);
        match example.node().without_label() {
            Node::Group(_, Some(_)) => Self::Chosen,
            _ => Self::Alike { sort, count: count_of(sort, example) },
        }
    }

    /// Of separate rolls, each must have them.
    pub fn are_in(self, roll: &Roll) -> bool {
        let Self::Alike { sort, count } = self else { return self.terms_in(roll).contains(&true) };
        let (found, separate) = (count_of(sort, roll), roll.separate_rolls());
        match sort {
            (_, Some(_)) => found > 0 && separate.is_none(),
            (_, None) => found == count * separate.map_or(1, <[_]>::len),
        }
    }

    /// Whether each term of `roll` has such dice, whatever their rules.
    pub fn terms_in(self, roll: &Roll) -> Vec<bool> {
        match self {
            Self::Alike { sort, .. } => roll.terms().iter().map(|it| it.sides == sort.0).collect(),
            Self::Chosen => chosen_among(roll.node()),
        }
    }
}

fn sort_of(dice: &Term) -> Sort {
    let rules = |hits: Comparison| {
        let rolls_under = matches!(hits.relation, Relation::Less | Relation::AtMost);
        [rolls_under, dice.reroll.is_some(), dice.explode.is_some(), dice.twice.is_some()]
    };
    (dice.sides, dice.hits.map(rules))
}

/// The dice of that sort that count.
fn count_of(sort: Sort, roll: &Roll) -> usize {
    let dice = roll.terms().iter();
    let kept = |dice: &Term| dice.keep.map_or(dice.count, |keep| keep.kept(dice.count));
    dice.filter(|dice| sort_of(dice) == sort).map(kept).sum()
}

/// For each term, whether it has a keep or lies in a group that has.
fn chosen_among(node: &Node) -> Vec<bool> {
    match node {
        Node::Dice(dice) => vec![dice.keep.is_some()],
        Node::Group(_, Some(_)) => vec![true; node.term_count()],
        _ => node.children().flat_map(chosen_among).collect(),
    }
}
