//! What is worth saying of a result besides its total.

use crate::notation::{Keep, Role, Roll, Sides, Thrown};
use crate::play::tabletop::Tabletop;
use crate::report::wild_term;
use crate::ui::{Chip, ChipForm, Tone};

pub fn flag(text: impl Into<String>, tone: Tone) -> Chip {
    Chip::of(ChipForm::Flag(tone), text)
}

/// The flags of the result on the table, the most important first.
pub fn flags(table: &Tabletop) -> Vec<Chip> {
    let (Some(throw), Some(report)) = (&table.throw, table.report()) else {
        return Vec::new();
    };
    let dice = table.read_dice();
    let critical = report.critical_name().zip(report.critical);
    let mut flags = Vec::from_iter(critical.map(|(name, success)| flag(name, Tone::of(success))));
    // A game's verdict says it all, in its own words.
    if report.verdict.is_some() {
        return flags;
    }
    let has_own_faces = dice.iter().any(|die| throw.roll.terms()[die.term].own_faces.is_some());
    if has_own_faces {
        // Their numbers mean nothing.
    } else if throw.roll.terms().iter().any(|term| term.hits.is_some()) {
        flags.extend(ones(dice).filter(|_| !throw.request.rules().has_verdicts()));
    } else {
        let naturals = [(20, Tone::Good), (1, Tone::Bad)];
        let naturals = naturals.map(|(value, tone)| natural(&throw.roll, dice, value, tone));
        // Only a game can say that a face outweighs the target.
        let agrees = |flag: &Chip| {
            report.success.is_none_or(|met| flag.form == ChipForm::Flag(Tone::of(met)))
        };
        flags.extend(
            naturals.into_iter().chain([double(&throw.roll, dice)]).flatten().filter(agrees),
        );
    }
    flags.extend(
        report.success.map(|met| flag(if met { "Success" } else { "Failure" }, Tone::of(met))),
    );
    flags
}

fn natural(roll: &Roll, dice: &[Thrown], value: i32, tone: Tone) -> Option<Chip> {
    let counted = dice.iter().filter(|die| die.kept && roll.terms()[die.term].has_naturals());
    match counted.filter(|die| die.value == value).count() {
        0 => None,
        1 => Some(flag(format!("Natural {value}"), tone)),
        count => Some(flag(format!("Natural {value} ×{count}"), tone)),
    }
}

/// Shadowrun's glitch is more than half of the pool showing ones, and no reroll undoes it.
fn ones(dice: &[Thrown]) -> Option<Chip> {
    let ones = || dice.iter().filter(|die| die.value == 1 && die.pair.is_none());
    let pool = dice.iter().filter(|die| die.role == Role::First).count();
    let count = match ones().filter(|die| die.role == Role::First).count() {
        at_first if 2 * at_first > pool => at_first,
        _ => ones().filter(|die| !die.rerolled).count(),
    };
    let text = format!("{count} {} rolled a 1", if count == 1 { "die" } else { "dice" });
    (count > 0).then(|| flag(text, if 2 * count > pool { Tone::Bad } else { Tone::Plain }))
}

/// Ones on the trait die and the wild die, or two sixes where the best d6 counts.
fn double(roll: &Roll, dice: &[Thrown]) -> Option<Chip> {
    let first = || dice.iter().filter(|die| die.role == Role::First);
    if wild_term(roll).is_some() {
        return first().all(|die| die.value == 1).then(|| flag("Double 1", Tone::Bad));
    }
    let best_d6 =
        matches!(roll.terms(), [t] if (t.sides, t.keep) == (Sides::D6, Some(Keep::Highest(1))));
    (best_d6 && first().filter(|die| die.value == 6).count() > 1)
        .then(|| flag("Double 6", Tone::Good))
}
