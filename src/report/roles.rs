//! The part that each term plays in a roll, which tells whether its dice need a colour of their
//! own.

use crate::dice::Tray;
use crate::notation::{Node, Operator, Roll, Term};

/// The part that a term plays. Dice with equal roles could be swapped without changing the result.
#[derive(PartialEq)]
pub struct TermRole {
    /// With a count of 1, unless the dice are kept among themselves.
    dice: Term,
    is_subtracted: bool,
    /// Which product or member of a group it is in. 0 is the roll's own sum.
    context: usize,
}

/// One for each term.
pub fn roles(roll: &Roll) -> Vec<TermRole> {
    let has_room = roll.physical_dice() <= Tray::CAPACITY;
    let mut finder = RoleFinder { roles: Vec::new(), contexts: 0, parts_members: has_room };
    finder.visit(roll.node(), false, 0);
    finder.roles
}

struct RoleFinder {
    roles: Vec<TermRole>,
    contexts: usize,
    /// Not if the dice are too many for the table, where they are tallied by face.
    parts_members: bool,
}

impl RoleFinder {
    fn fresh(&mut self) -> usize {
        self.contexts += 1;
        self.contexts
    }

    fn visit(&mut self, node: &Node, is_subtracted: bool, context: usize) {
        match node {
            Node::Number(_) => {}
            Node::Dice(dice) => {
                let is_apart = dice.keep.is_some() && self.parts_members;
                let context = if is_apart { self.fresh() } else { context };
                let mut dice = (**dice).clone();
                dice.count = 1;
                self.roles.push(TermRole { dice, is_subtracted, context });
            }
            Node::Negate(inner) => self.visit(inner, !is_subtracted, context),
            Node::Absolute(inner) => {
                let context = if self.parts_members { self.fresh() } else { context };
                self.visit(inner, is_subtracted, context);
            }
            Node::Labelled(inner, _) => self.visit(inner, is_subtracted, context),
            Node::Binary(left, operator @ (Operator::Add | Operator::Subtract), right) => {
                self.visit(left, is_subtracted, context);
                self.visit(right, is_subtracted ^ (*operator == Operator::Subtract), context);
            }
            Node::Binary(left, _, right) => {
                for factor in [left, right] {
                    let context = if self.parts_members { self.fresh() } else { context };
                    self.visit(factor, is_subtracted, context);
                }
            }
            Node::Group(members, keep) => {
                let shared = self.fresh();
                for member in members {
                    // Single dice that a keep chooses among are one pool.
                    let is_pooled =
                        keep.is_some() && member.as_dice().is_some_and(|it| it.count == 1);
                    let context =
                        if is_pooled || !self.parts_members { shared } else { self.fresh() };
                    self.visit(member, is_subtracted, context);
                }
            }
        }
    }
}
