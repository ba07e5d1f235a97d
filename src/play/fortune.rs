//! Whether the result on the table is one to cheer or to groan at, and which dice made it so.

use super::tabletop::Tabletop;
use crate::dice::Fortune;
use crate::throw::TableDie;

/// The fortune of the result, and its dice as bits by their places on the table. A game's verdict
/// comes first, and is of all dice that count. Then a critical outweighs a fumble, but no die
/// speaks against the result.
pub fn of(table: &Tabletop) -> Option<(Fortune, u32)> {
    let (throw, report) = (table.throw.as_ref()?, table.report()?);
    let those = |picks: &dyn Fn(&TableDie) -> bool| -> u32 {
        let dice = table.roller.dice().iter().enumerate();
        dice.filter(|(_, die)| die.kept && picks(die)).map(|(place, _)| 1 << place).sum()
    };
    let verdict = report.verdict.as_ref();
    if let Some(fortune) = verdict.and_then(|verdict| throw.request.fortune(verdict)) {
        return Some((fortune, those(&|_| true)));
    }
    let success = verdict.and_then(|it| throw.request.is_success(it)).or(report.success);
    let of_die = |die: &TableDie| {
        let (term, value) = (&throw.roll.terms()[die.term], die.value?);
        let natural = (term.has_naturals() && matches!(value, 1 | 20)).then_some(value == 20);
        let is_good = term.criticals.of(value).or(natural)?;
        let fortune = if is_good { Fortune::Critical } else { Fortune::Fumble };
        (!die.held && success != Some(!is_good)).then_some(fortune)
    };
    let with_dice = |fortune: Fortune| (fortune, those(&|die| of_die(die) == Some(fortune)));
    [Fortune::Critical, Fortune::Fumble].into_iter().map(with_dice).find(|&(_, dice)| dice != 0)
}
