//! Dice or a number that a player switches on to add to a roll, such as Bless.

use serde::{Deserialize, Serialize};

use super::parse::{parse_addend, question_addend};
use super::sum::Summand;
use super::{Label, Node, Operator, ParseError, Roll, Sides, Term};

/// Characters of a name that go into a label. A roll has little room.
const LONGEST_LABEL: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AddOn {
    pub name: String,
    /// Notation, which needs no dice.
    pub adds: String,
}

pub(crate) struct PlainDice {
    /// Below zero if they are subtracted.
    pub count: i32,
    pub sides: Sides,
    pub label: Option<Label>,
}

impl AddOn {
    pub(crate) fn node(&self) -> Result<Node, ParseError> {
        parse_addend(&self.adds)
    }

    /// With its sign, as "+1d4".
    pub fn in_words(&self) -> String {
        let words = self.node().map_or_else(|_| self.adds.clone(), |node| node.in_words());
        if words.starts_with('−') { words } else { format!("+{words}") }
    }

    /// Its label in a roll, if it is a number with no label of its own.
    pub(crate) fn label_as_bonus(&self) -> Option<Label> {
        self.node().ok().filter(|node| node.term_count() == 0 && !node.has_labels())?;
        label_from(&self.name)
    }

    /// `None` unless it is only dice, without a rule.
    pub(crate) fn plain_dice(&self) -> Option<PlainDice> {
        let (operator, node) = self.signed().ok()?;
        let dice = node.as_dice().filter(|it| it.is_plain())?;
        let count = dice.count as i32 * if operator == Operator::Add { 1 } else { -1 };
        Some(PlainDice { count, sides: dice.sides, label: Summand::added(node).label().cloned() })
    }

    /// How many terms it puts after those of `roll`.
    pub fn terms_after(&self, roll: &Roll) -> usize {
        let node = self.node().ok().filter(|_| self.penalty_to(roll).is_none());
        node.and_then(|node| node.pruned()).map_or(0, |node| node.term_count())
    }

    /// Dice that are subtracted from a pool of hits or of symbols leave it, and are not thrown.
    fn penalty_to(&self, roll: &Roll) -> Option<PlainDice> {
        let penalty = self.plain_dice().filter(|it| it.count < 0)?;
        let is_pool =
            |it: &Term| it.sides == penalty.sides && (it.hits.is_some() || it.own_faces.is_some());
        roll.node().has_dice(&is_pool).then_some(penalty)
    }

    fn taken_from(&self, mut roll: Node, penalty: &PlainDice) -> Result<Node, ParseError> {
        let (mut owed, is_one_term) =
            (penalty.count.unsigned_abs() as usize, roll.term_count() == 1);
        roll.each_term(&mut |dice, label| {
            let is_meant =
                label == penalty.label.as_ref() || is_one_term && penalty.label.is_none();
            let taken =
                if is_meant && dice.sides == penalty.sides { owed.min(dice.count) } else { 0 };
            (dice.count, owed) = (dice.count - taken, owed - taken);
        });
        roll.pruned().filter(|_| owed == 0).ok_or_else(|| {
            let cause = format!("the roll has too few dice of the label that {} takes", self.name);
            ParseError::new(&self.adds, 0, cause)
        })
    }

    fn signed(&self) -> Result<(Operator, Node), ParseError> {
        Ok(match self.node()? {
            Node::Negate(inner) => (Operator::Subtract, *inner),
            node => (Operator::Add, node),
        })
    }

    /// Dice that are added to a `pool` of their size count hits as it does.
    fn added_to(&self, roll: Node, pool: &Term) -> Result<Node, ParseError> {
        question_addend(&self.adds)?;
        let (operator, mut addend) = self.signed()?;
        let joins = |dice: &Term| dice.sides == pool.sides && dice.hits.is_none();
        if pool.hits.is_some() && addend.as_dice().is_some_and(joins) {
            addend.each_term(&mut |dice, _| {
                (dice.hits, dice.failures, dice.twice) = (pool.hits, pool.failures, pool.twice);
                dice.reroll = dice.reroll.or(pool.reroll);
                dice.explode = dice.explode.or(pool.explode);
            });
        }
        Ok(Node::binary(roll, operator, named(addend, &self.name)))
    }
}

impl Roll {
    /// Each add-on is a subtotal, and so is the roll itself, under `name` unless it has labels. Of
    /// separate rolls, each gets the add-ons.
    pub(crate) fn with_add_ons(&self, name: &str, add_ons: &[AddOn]) -> Result<Self, ParseError> {
        let changed = |node: &Node, name: &str| {
            let (mut node, mut addends) = (node.clone(), Vec::new());
            for add_on in add_ons {
                match add_on.penalty_to(self) {
                    Some(penalty) => node = add_on.taken_from(node, &penalty)?,
                    None => addends.push(add_on),
                }
            }
            let node = if addends.is_empty() { node } else { named(node, name) };
            addends.iter().try_fold(node, |sum, it| it.added_to(sum, &self.terms()[0]))
        };
        let node = match self.separate_rolls() {
            _ if add_ons.is_empty() => return Ok(self.clone()),
            Some(rolls) => {
                Node::Group(rolls.iter().map(|it| changed(it, "")).collect::<Result<_, _>>()?, None)
            }
            None => changed(self.node(), name)?,
        };
        Self::from_node(&node, self.target())
    }
}

/// Labels what has no label yet.
fn named(node: Node, name: &str) -> Node {
    let label = label_from(name).filter(|_| !node.has_labels());
    node.labelled(label)
}

/// As much of `name` as notation cannot misread.
fn label_from(name: &str) -> Option<Label> {
    let plain = name.chars().filter(|&it| it.is_alphanumeric() || " '-".contains(it));
    let label: String = plain.take(LONGEST_LABEL).collect();
    (!label.trim().is_empty()).then(|| Label::new(label.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn add_ons_are_subtotals_under_their_names() {
        for (roll, name, adds, sum) in [
            ("d20+7 vs 15", "Bless", "d4", "(1d20+7)[Axe]+1d4[Bless] vs 15"),
            ("d8[cold]+4", "Smite", "+2d8[radiant]", "1d8[cold]+4+2d8[radiant]"),
            ("d20", "Bane", "-1d4", "1d20[Axe]-1d4[Bane]"),
            ("d12", "Rage [#1]", "2", "1d12[Axe]+2[Rage 1]"),
            ("3{d20+2}", "?", "d4", "3{1d20+2+1d4}"),
            ("5d10>=7t10", "Stunt", "2d10", "5d10>=7t10[Axe]+2d10>=7t10[Stunt]"),
            ("5d6>=5", "Edge", "3d6!", "5d6>=5[Axe]+3d6>=5![Edge]"),
            ("5d6>=5", "Pips", "1d6*1", "5d6>=5[Axe]+(1d6*1)[Pips]"),
            ("5d6>=5[Gun]", "Wounds", "-2d6", "3d6>=5[Gun]"),
            ("2d6>=6[base]+1d6>=6[gear]", "Worn", "-1d6[gear]", "2d6>=6[base]"),
            ("5d10>=7", "Luck", "1d4", "5d10>=7[Axe]+1d4[Luck]"),
        ] {
            let add_on = AddOn { name: name.into(), adds: adds.into() };
            let added = roll.parse::<Roll>().unwrap().with_add_ons("Axe", &[add_on]).unwrap();
            assert_eq!(added.as_str(), sum);
        }
    }

    #[test]
    fn a_penalty_takes_only_dice_that_it_names_and_leaves_some() {
        let add_ons = [AddOn { name: "Hard".into(), adds: "-2d6".into() }];
        for roll in ["2d6>=5", "3d6>=6[base]+3d6>=6[skill]"] {
            let refusal = roll.parse::<Roll>().unwrap().with_add_ons("", &add_ons).unwrap_err();
            assert!(refusal.message().contains("too few dice"), "{roll}");
        }
    }
}
