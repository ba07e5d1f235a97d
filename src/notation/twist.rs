//! Changes to a roll that last for one throw: advantage, disadvantage and doubled dice.

use serde::{Deserialize, Serialize};

use super::{Keep, ParseError, Roll, Sides, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Twist {
    Advantage,
    Disadvantage,
    Doubled,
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
            (Self::Doubled, _) => "Doubled",
        }
    }

    pub fn apply(self, roll: &Roll) -> Result<Roll, ParseError> {
        let (mut node, favoured) = (roll.node().clone(), favoured(roll));
        node.each_term(&mut |dice, _| {
            if self == Self::Doubled {
                double(dice);
            } else if Some(dice.sides) == favoured {
                favour(dice, self == Self::Advantage);
            }
        });
        Roll::from_node(&node, roll.target())
    }
}

fn double(term: &mut Term) {
    term.count *= 2;
    if let Some(keep) = &mut term.keep {
        let (Keep::Highest(n) | Keep::Lowest(n) | Keep::DropHighest(n) | Keep::DropLowest(n)) =
            keep;
        *n *= 2;
    }
}

/// Adds a die and leaves out the worst or the best. Against its opposite, it cancels one.
pub(super) fn favour(term: &mut Term, for_player: bool) {
    if term.sides == Sides::Percent {
        term.bonus = (term.bonus + if for_player { 1 } else { -1 }).clamp(-2, 2);
        return;
    }
    let kept = term.keep.map_or(term.count, |keep| keep.kept(term.count));
    let opposite =
        term.keep.is_some_and(|keep| keep.keeps_high() != for_player) && kept < term.count;
    term.count = if opposite { term.count - 1 } else { term.count.saturating_add(1) };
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

#[cfg(test)]
mod tests {
    use super::Twist::*;

    #[test]
    fn twists_rewrite_the_right_dice() {
        for (twist, before, after) in [
            (Advantage, "1d4+d20+5", "1d4+2d20kh1+5"),
            (Disadvantage, "d20", "2d20kl1"),
            (Disadvantage, "2d20kh1", "1d20"),
            (Advantage, "2d20kh1", "3d20kh1"),
            (Advantage, "2d6+1", "3d6kh2+1"),
            (Advantage, "1d6!+1", "2d6!!kh1+1"),
            (Disadvantage, "{1d8!,1d6!}kh1", "{2d8!!kl1,1d6!}kh1"),
            (Advantage, "5d10>=8!", "6d10>=8!dl1"),
            (Advantage, "4d6!dl1", "5d6!dl2"),
            (Advantage, "d%", "1d%b1"),
            (Disadvantage, "d%p1", "1d%p2"),
            (Advantage, "d%b2", "1d%b2"),
            (Advantage, "d20cs>19[hit]+2 vs 15", "2d20kh1cs>=19[hit]+2 vs 15"),
            (Doubled, "1d8+2d6kh1+3", "2d8+4d6kh2+3"),
        ] {
            assert_eq!(twist.apply(&before.parse().unwrap()).unwrap().as_str(), after);
        }
        assert!(Doubled.apply(&"101d6".parse().unwrap()).is_err());
    }
}
