//! Groups in curly brackets, and what a keep after them chooses among.

use super::Parsed;
use super::comparisons::TARGET;
use super::grammar::{Mode, Parser};
use super::question::Meaning;
use crate::notation::bounds::Extent;
use crate::notation::{Comparison, Keep, Label, Node, Operator, Term};

const KEPT_WHOLE: &str = "a keep or drop after one roll chooses among the dice of a plain sum, as \
                          in {4d6+3d8}kh1, and this is none";
const WHOLE: Meaning = "the whole roll, with nothing left out";
const AMONG_TERMS: Meaning = "choose among its terms";
const AMONG_DICE: Meaning = "choose among its dice";

const SUM_COMPARED: &str = "after these brackets Roll20 tests each die, and other tools the sum";
const EACH_DIE: Meaning = "a target for each die, as in Roll20";

impl Parser<'_> {
    /// Reads on from the opening bracket.
    pub fn group(&mut self, start: usize, repeats: Option<usize>) -> Parsed<(Node, Extent)> {
        let before = self.dice;
        let mut members = vec![self.nested(start)?];
        while self.input.eat(",") {
            members.push(self.nested(start)?);
        }
        self.close("}", "a comma or a closing }")?;
        let (mut members, mut extents): (Vec<_>, Vec<_>) = members.into_iter().unzip();
        if self.mode != Mode::AllowNoDice {
            self.zero_empty(&mut members);
        }
        let label = self.input.label()?;
        if let Some(repeats) = repeats {
            let each = self.dice - before;
            let is_empty = (repeats == 0 || each == 0) && self.mode != Mode::AllowNoDice;
            if is_empty || members.len() > 1 {
                let message = "only one roll of dice can be repeated: 6{1d20+5}";
                return self.input.refuse(start, message);
            }
            let repeats = if each == 0 { 0 } else { repeats };
            self.dice = before;
            self.add_dice(start, each.saturating_mul(repeats))?;
            extents = extents.repeat(repeats);
            if self.mode != Mode::Check {
                members = vec![members.remove(0); repeats];
            }
        }
        let (node, extent) = match (repeats, extents.len()) {
            (None, 1) => self.one_roll(members.remove(0), extents[0])?,
            (_, count) => {
                let keep = self.keep(count)?.filter(|_| count > 1);
                (Node::Group(members, keep), Extent::of_group(&extents, keep))
            }
        };
        let label = if label.is_some() { label } else { self.input.label()? };
        Ok((node.labelled(label), extent))
    }

    /// A roll of no dice is a total of 0, which a keep or a bound may choose.
    pub fn zero_empty(&self, rolls: &mut [Node]) {
        if self.has_empty_term {
            rolls.iter_mut().for_each(|roll| *roll = roll.pruned().unwrap_or(Node::Number(0)));
        }
    }

    /// A group of one roll, where a keep chooses among that roll's dice.
    fn one_roll(&mut self, mut roll: Node, extent: Extent) -> Parsed<(Node, Extent)> {
        let (mut terms, mut pool): (Vec<Term>, Pool) = Default::default();
        roll.each_term(&mut |dice, _| terms.push(dice.clone()));
        let is_one_term = terms.len() == 1 && terms[0].keep.is_none() && !has_groups(&roll);
        let chosen = if is_one_term {
            self.keep(terms[0].count)?.map(|keep| {
                let mut roll = roll.clone();
                roll.each_term(&mut |dice, _| dice.keep = Some(keep));
                roll
            })
        } else if pool.gather(&roll, None) && pool.dice.len() > 1 {
            self.keep(pool.dice.len())?.map(|keep| pool.keeping(keep))
        } else {
            let place = self.input.place();
            match self.keep(1) {
                Ok(Some(keep)) if !terms.is_empty() => self.question_keep(place, &roll, keep),
                Ok(_) => None,
                Err(_) => {
                    let message = "after one roll, keep and drop need a plain sum: {4d6+3d8}kh2";
                    return self.input.refuse(place, message);
                }
            }
        };
        let has_several = terms.iter().map(|dice| dice.count).sum::<usize>() > 1;
        let chosen = match self.input.peek() {
            Some('<' | '>') if chosen.is_none() && has_several => {
                self.question_comparison(&roll)?
            }
            _ => chosen,
        };
        Ok(match chosen {
            Some(node) => (node.clone(), Extent::of(&node)),
            None => (Node::Group(vec![roll], None), extent),
        })
    }

    /// `{2d6*1d4}kh1`.
    fn question_keep(&mut self, place: usize, roll: &Node, keep: Keep) -> Option<Node> {
        let meaning = self.ask(place, KEPT_WHOLE, &[WHOLE, AMONG_TERMS, AMONG_DICE])?;
        let mut members = Vec::new();
        roll.clone().each_term(&mut |dice, label| {
            let is_split = meaning == AMONG_DICE && dice.keep.is_none();
            let copies = if is_split { std::mem::replace(&mut dice.count, 1) } else { 1 };
            members.extend(vec![Node::from(dice.clone()).labelled(label.cloned()); copies]);
        });
        let is_whole = meaning == WHOLE || members.len() < 2;
        Some(if is_whole { roll.clone() } else { Node::Group(members, Some(keep)) })
    }

    /// `{3d20+5}>15`.
    fn question_comparison(&mut self, roll: &Node) -> Parsed<Option<Node>> {
        let (place, mut pool) = (self.input.place(), Pool::default());
        match self.ask(place, SUM_COMPARED, &[EACH_DIE, TARGET]) {
            Some(EACH_DIE) if pool.gather(roll, None) => {
                let test = self.comparison()?.map(Comparison::inclusive);
                test.map_or(Ok(()), |test| self.take_as_target(test))?;
                let each = pool.dice.iter().map(|die| pool.added_to(die.clone()));
                Ok(Some(Node::Group(each.collect(), None)))
            }
            Some(EACH_DIE) => {
                let (test, mut roll) =
                    (self.comparison()?.map(Comparison::inclusive), roll.clone());
                if roll.as_dice().is_none() {
                    return self.input.refuse(place, "only the dice of a plain sum can be tested");
                }
                roll.each_term(&mut |dice, _| dice.hits = test);
                Ok(Some(roll))
            }
            meaning => Ok(meaning.map(|_| roll.clone())),
        }
    }
}

fn has_groups(node: &Node) -> bool {
    matches!(node, Node::Group(..)) || node.children().any(has_groups)
}

/// A sum taken apart into single dice, and the numbers that are added whichever of them are kept.
#[derive(Default)]
struct Pool {
    dice: Vec<Node>,
    numbers: Vec<(Operator, Node)>,
}

impl Pool {
    /// False if `node` is no plain sum.
    fn gather(&mut self, node: &Node, label: Option<&Label>) -> bool {
        match node {
            Node::Labelled(inner, label) => self.gather(inner, Some(label)),
            Node::Binary(left, operator @ (Operator::Add | Operator::Subtract), number)
                if number.term_count() == 0 =>
            {
                let is_plain = self.gather(left, label);
                self.numbers.push((*operator, (**number).clone().labelled(label.cloned())));
                is_plain
            }
            Node::Binary(left, Operator::Add, right) => {
                self.gather(left, label) && self.gather(right, label)
            }
            Node::Number(_) => {
                self.numbers.push((Operator::Add, node.clone().labelled(label.cloned())));
                true
            }
            Node::Dice(dice)
                if dice.keep.is_none() && dice.explode.is_none_or(|it| it.compound) =>
            {
                let mut one = (**dice).clone();
                one.count = 1;
                self.dice.extend(vec![Node::from(one).labelled(label.cloned()); dice.count]);
                true
            }
            _ => false,
        }
    }

    fn keeping(self, keep: Keep) -> Node {
        self.added_to(Node::Group(self.dice.clone(), Some(keep)))
    }

    /// With the numbers after it.
    fn added_to(&self, dice: Node) -> Node {
        let add = |sum: Node, (operator, number)| Node::binary(sum, operator, number);
        self.numbers.iter().cloned().fold(dice, add)
    }
}
