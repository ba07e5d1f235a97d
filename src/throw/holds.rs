//! Carrying held dice from one roll into the next.
//!
//! Ids change between rolls once rerolls and explosions differ, so a die is recognised by its
//! descent: the same first die, or the reroll or explosion of a die already recognised. To hold
//! such a later die is also to hold those that led to it.

use super::{Landing, Outcome};
use crate::notation::{Role, Thrown, Wanted};

/// A die of the last roll that keeps its value.
#[derive(Clone, Copy)]
pub struct Held {
    /// As the last roll knew it.
    pub die: Thrown,
    pub landing: Landing,
    /// Its id in this roll, once it has been asked for.
    id: Option<usize>,
}

#[derive(Default)]
pub struct Holds(Vec<Held>);

fn parent(role: Role) -> Option<usize> {
    match role {
        Role::First => None,
        Role::Reroll(id) | Role::Explosion(id) => Some(id),
    }
}

impl Holds {
    /// Holds those of `ids` that are dice of `last`.
    pub fn new(last: &Outcome, ids: &[usize]) -> Self {
        let dice = last.dice();
        let mut is_held = vec![false; dice.len()];
        for &id in ids.iter().filter(|&&id| id < dice.len()) {
            is_held[id] = true;
        }
        for die in dice.iter().rev() {
            if let Some(parent) = parent(die.role) {
                is_held[parent] |= is_held[die.id];
            }
        }
        let held = dice.iter().filter(|die| is_held[die.id]).map(|&die| Held {
            die,
            landing: Landing { held: true, ..last.landings[die.id] },
            id: None,
        });
        Self(held.collect())
    }

    /// Whether the die that had this id in the last roll is held.
    pub fn contains(&self, former_id: usize) -> bool {
        self.0.iter().any(|held| held.die.id == former_id)
    }

    /// The held die that stands in for `wanted`, if one does.
    pub fn claim(&mut self, wanted: &Wanted) -> Option<Held> {
        let former_role = match wanted.role {
            Role::First => Role::First,
            Role::Reroll(id) => Role::Reroll(self.former_id(id)?),
            Role::Explosion(id) => Role::Explosion(self.former_id(id)?),
        };
        let held = self.0.iter_mut().find(|Held { die, .. }| {
            (die.role, die.kind) == (former_role, wanted.kind)
                && (former_role != Role::First || die.id == wanted.id)
        })?;
        held.id = Some(wanted.id);
        Some(*held)
    }

    fn former_id(&self, id: usize) -> Option<usize> {
        self.0.iter().find(|held| held.id == Some(id)).map(|held| held.die.id)
    }
}
