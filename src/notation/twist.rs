//! Changes to a roll that last for one throw: advantage, disadvantage and a critical.
//!
//! What each means for a roll is its [`Mechanics`](super::Mechanics). This is what they do to a term.

use serde::{Deserialize, Serialize};

use super::{Keep, Roll, Sides, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Twist {
    Advantage,
    Disadvantage,
    #[serde(rename = "doubled")]
    Critical,
}

/// The dice that advantage acts on: the d20s, else the d%s, else those written first.
pub(crate) fn favoured(roll: &Roll) -> Option<Sides> {
    roll.terms().iter().map(|term| term.sides).reduce(more_favoured)
}

/// Whether advantage is a bonus die, and disadvantage a penalty die.
pub(crate) fn takes_bonus_dice(roll: &Roll) -> bool {
    favoured(roll) == Some(Sides::Percent)
}

pub(super) fn more_favoured(earlier: Sides, later: Sides) -> Sides {
    let mut preferred = [Sides::D20, Sides::Percent].into_iter();
    preferred.find(|&sides| sides == earlier || sides == later).unwrap_or(earlier)
}

impl Twist {
    pub fn name(self, roll: &Roll) -> &'static str {
        match (self, takes_bonus_dice(roll)) {
            (Self::Advantage, false) => "Advantage",
            (Self::Advantage, true) => "Bonus die",
            (Self::Disadvantage, false) => "Disadvantage",
            (Self::Disadvantage, true) => "Penalty die",
            (Self::Critical, _) => "Critical",
        }
    }
}

pub(super) fn double(term: &mut Term) {
    term.count *= 2;
    if let Some(keep) = &mut term.keep {
        let (Keep::Highest(n) | Keep::Lowest(n) | Keep::DropHighest(n) | Keep::DropLowest(n)) =
            keep;
        *n *= 2;
    }
}

/// The dice that a keep leaves out, and whether that is in the player's favour.
fn spare(term: &Term) -> Option<(usize, bool)> {
    let keep = term.keep.filter(|keep| keep.kept(term.count) < term.count)?;
    Some((term.count - keep.kept(term.count), keep.keeps_high()))
}

/// As [`favour`], but it neither stacks nor leaves any of its opposite.
pub(super) fn favour_once(term: &mut Term, for_player: bool) {
    match spare(term) {
        None => {
            // What could reroll the one die can reroll only one of the two.
            if let Some(reroll) = term.reroll.as_mut().filter(|it| it.once && term.count == 1) {
                reroll.lone = true;
            }
            favour(term, for_player);
        }
        Some((_, is_for_player)) if is_for_player == for_player => {}
        Some((spare, _)) => (term.count, term.keep) = (term.count - spare, None),
    }
}

/// Adds a die and leaves out the worst or the best. Against its opposite it cancels one die, or of
/// d20s all that are spare.
pub(super) fn favour(term: &mut Term, for_player: bool) {
    if term.sides == Sides::Percent {
        term.bonus = (term.bonus + if for_player { 1 } else { -1 }).clamp(-2, 2);
        return;
    }
    let kept = term.keep.map_or(term.count, |keep| keep.kept(term.count));
    let opposite = spare(term).is_some_and(|(_, is_for_player)| is_for_player != for_player);
    term.count = match opposite {
        true if term.sides == Sides::D20 => kept,
        true => term.count - 1,
        false => term.count.saturating_add(1),
    };
    // Explosions must survive the choice. A sum adds each to its die. Where they stay dice of their
    // own, as hits do, it is the number to drop that is fixed.
    if let Some(explode) = &mut term.explode {
        explode.compound |= term.keep.is_none() && term.hits.is_none();
    }
    let drops = term.explode.is_some_and(|explode| !explode.compound)
        && !matches!(term.keep, Some(Keep::Highest(_) | Keep::Lowest(_)));
    let keep = match (for_player != opposite, drops) {
        (true, false) => Keep::Highest(kept),
        (false, false) => Keep::Lowest(kept),
        (true, true) => Keep::DropLowest(term.count - kept),
        (false, true) => Keep::DropHighest(term.count - kept),
    };
    term.keep = (kept < term.count).then_some(keep);
}
