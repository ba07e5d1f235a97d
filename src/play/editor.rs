//! Changes to a roll in notation: its dice, its modifier, its targets and its rule.
//!
//! A roll that a [`Rule`] makes is made again by that rule. Any other, such as `3d6*5`, keeps its
//! structure and is changed in place.

use super::rule::Rule;
use super::step::cycle;
use crate::notation::{Comparison, Node, Operator, Relation, Roll, Sides, Term};
use crate::report::WILD_DIE;

/// The buttons take the modifier and the target no further from zero than this.
const LARGEST: i64 = 999;

/// The changed roll, or why there is none.
pub type Edited = Result<Roll, String>;

/// A roll, taken apart into what can be changed.
pub struct Editor {
    roll: Roll,
    /// A plain term for each size of die, in written order.
    dice: Vec<Term>,
    rule: Option<Rule>,
}

impl Editor {
    pub fn of(roll: &Roll) -> Self {
        let all = |dice: Vec<Term>, term: &Term| with_more(dice, term.sides, term.count as i32);
        let dice = roll.terms().iter().fold(Vec::new(), all);
        let custom = Self { roll: roll.clone(), dice, rule: None };
        let under = |rule: Rule| {
            let wild = if rule == Rule::WildDie { -1 } else { 0 };
            let dice = with_more(custom.dice.clone(), WILD_DIE, wild);
            let editor = Self { roll: roll.clone(), dice, rule: Some(rule) };
            (editor.under(rule, &editor.dice).as_ref() == Some(roll.node())).then_some(editor)
        };
        Rule::ALL.into_iter().find_map(under).unwrap_or(custom)
    }

    pub fn sizes(&self) -> impl Iterator<Item = Sides> {
        self.dice.iter().map(|term| term.sides)
    }

    pub fn count(&self, sides: Sides) -> i64 {
        self.dice.iter().find(|term| term.sides == sides).map_or(0, |term| term.count as i64)
    }

    pub fn term_count(&self) -> usize {
        self.roll.terms().len()
    }

    /// `None` for a roll that no rule makes.
    pub fn rule(&self) -> Option<Rule> {
        self.rule
    }

    /// Of separate rolls, that of the first.
    pub fn modifier(&self) -> i64 {
        bonus(one_roll(&self.roll)).unwrap_or(0)
    }

    /// What a die must reach to be a hit.
    pub fn hits_on(&self) -> Option<i64> {
        self.roll.terms().iter().find_map(hits_on)
    }

    pub fn target(&self) -> Option<Comparison> {
        self.roll.target()
    }

    pub fn step_count(&self, sides: Sides, by: i32) -> Edited {
        let dice = with_more(self.dice.clone(), sides, by);
        let node = match self.rule {
            _ if dice == self.dice || dice.is_empty() => None,
            Some(rule) => self.under(rule, &dice),
            None => with_more_in_place(self.roll.node().clone(), sides, by),
        };
        node.map_or(Ok(self.roll.clone()), |node| self.with_node(&node))
    }

    pub fn step_modifier(&self, by: i32) -> Edited {
        if (self.modifier() + i64::from(by)).abs() > LARGEST.max(self.modifier().abs()) {
            return Ok(self.roll.clone());
        }
        let by = i64::from(by);
        let step = |node: &Node| with_bonus(node, by).unwrap_or_else(|| added(node, by));
        self.with_node(&for_each_roll(self.roll.node(), &step))
    }

    pub fn step_hits_on(&self, by: i32) -> Edited {
        let least = (self.hits_on().unwrap_or(0) + i64::from(by)).clamp(1, self.highest_face());
        let mut node = self.roll.node().clone();
        node.each_term(&mut |term, _| {
            term.hits = hits_on(term).map(|_| Comparison::at_least(least)).or(term.hits);
        });
        self.with_node(&node)
    }

    /// Below 1 there is no target. A new one starts in the middle of what the dice can make.
    pub fn step_target(&self, by: i32) -> Edited {
        let target = match self.target() {
            None => (by > 0).then(|| Comparison {
                relation: self.roll.node().usual_relation(),
                value: one_roll(&self.roll).middle().max(1),
            }),
            Some(old) => {
                let value = (old.value + i64::from(by)).min(LARGEST.max(old.value));
                (value > 0 || old.value <= 0).then_some(Comparison { value, ..old })
            }
        };
        checked(self.roll.node(), target)
    }

    /// Goes to the next rule that makes another roll of these dice.
    pub fn step_rule(&self, by: i32) -> Edited {
        let from = self.rule.map_or(cycle(0, -by, Rule::COUNT), |rule| rule as usize);
        let under = |steps: i32| {
            let rule = Rule::ALL[cycle(from, by * steps, Rule::COUNT)];
            let roll = self.with_node(&self.under(rule, &self.dice)?).ok()?;
            let is_lone = rule == Rule::Each && roll.terms().len() == 1;
            (Self::of(&roll).rule == Some(rule) && !is_lone).then_some(roll)
        };
        Ok((1..=Rule::COUNT as i32).find_map(under).unwrap_or_else(|| self.roll.clone()))
    }

    fn highest_face(&self) -> i64 {
        self.sizes().map(Sides::highest).max().unwrap_or(1).max(1)
    }

    fn under(&self, rule: Rule, dice: &[Term]) -> Option<Node> {
        let highest = dice.iter().map(|term| term.sides.highest()).max()?;
        let usual = if highest == 10 { 8 } else { highest * 2 / 3 + 1 };
        let hits_on = self.hits_on().filter(|&least| least <= highest).unwrap_or(usual);
        rule.apply(dice, self.modifier(), hits_on)
    }

    fn with_node(&self, node: &Node) -> Edited {
        checked(node, self.target())
    }
}

/// `roll` with a number added after all else, or after each of its separate rolls.
pub fn amended(roll: &Roll, by: i64) -> Edited {
    checked(&for_each_roll(roll.node(), &|node| added(node, by)), roll.target())
}

/// Whether `other` is `roll`, or an amendment of it.
pub fn is_amended(roll: &Roll, other: &Roll) -> bool {
    let last = |roll: &Roll| one_roll(roll).without_modifier().1;
    let same = |amended: Roll| amended.node().to_string() == other.node().to_string();
    amended(roll, last(other) - last(roll)).is_ok_and(same)
}

fn checked(node: &Node, target: Option<Comparison>) -> Edited {
    Roll::from_node(node, target).map_err(|error| error.message().into())
}

/// The roll, or the first of separate ones.
fn one_roll(roll: &Roll) -> &Node {
    roll.separate_rolls().and_then(<[Node]>::first).unwrap_or(roll.node())
}

fn for_each_roll(node: &Node, change: &dyn Fn(&Node) -> Node) -> Node {
    match node {
        Node::Group(members, None) => Node::Group(members.iter().map(change).collect(), None),
        Node::Labelled(inner, label) if matches!(**inner, Node::Group(_, None)) => {
            for_each_roll(inner, change).labelled(Some(label.clone()))
        }
        _ => change(node),
    }
}

fn added(node: &Node, by: i64) -> Node {
    let (rest, modifier) = node.without_modifier();
    rest.clone().with_modifier(modifier + by)
}

/// The last number that is added to the dice, though more dice may follow it.
fn bonus(node: &Node) -> Option<i64> {
    match node {
        _ if node.without_modifier().1 != 0 => Some(node.without_modifier().1),
        Node::Number(number) => Some(*number),
        Node::Binary(inner, Operator::Add | Operator::Subtract, _) | Node::Labelled(inner, _) => {
            bonus(inner)
        }
        _ => None,
    }
}

/// With that number changed, if there is one.
fn with_bonus(node: &Node, by: i64) -> Option<Node> {
    match node {
        _ if node.without_modifier().1 != 0 => Some(added(node, by)),
        Node::Number(number) => Some(Node::Number(number + by)),
        Node::Binary(left, sign @ (Operator::Add | Operator::Subtract), right) => {
            Some(Node::binary(with_bonus(left, by)?, *sign, (**right).clone()))
        }
        Node::Labelled(inner, label) => Some(with_bonus(inner, by)?.labelled(Some(label.clone()))),
        _ => None,
    }
}

fn with_more(mut dice: Vec<Term>, sides: Sides, by: i32) -> Vec<Term> {
    match dice.iter_mut().find(|term| term.sides == sides) {
        Some(term) => term.count = term.count.saturating_add_signed(by as isize),
        None => dice.push(Term::plain(by.max(0) as usize, sides)),
    }
    dice.retain(|term| term.count > 0);
    dice
}

/// Changes the count of the first term with these sides. A term comes and goes with its dice.
fn with_more_in_place(mut node: Node, sides: Sides, by: i32) -> Option<Node> {
    let mut is_found = false;
    node.each_term(&mut |term, _| {
        if term.sides == sides && !std::mem::replace(&mut is_found, true) {
            term.count = term.count.saturating_add_signed(by as isize);
        }
    });
    let more = Term::plain(by.unsigned_abs() as usize, sides).into();
    if is_found { node.pruned() } else { Some(Node::binary(node, Operator::Add, more)) }
}

fn hits_on(term: &Term) -> Option<i64> {
    term.hits.filter(|hits| hits.relation == Relation::AtLeast).map(|hits| hits.value)
}
