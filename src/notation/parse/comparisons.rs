//! The questions about a term's comparisons: whether they include their number, what they test,
//! and those that no face can change.

use super::Parsed;
use super::grammar::Parser;
use super::question::Meaning;
use super::scanner::{Scanner, Source};
use crate::notation::{Comparison, Criticals, Relation, Sides, Term};

const STRICT: &str = "in Roll20 > and < include the number, and in Foundry they do not";
const INCLUDED: Meaning = "the number is included";
const EXCLUDED: Meaning = "the number is left out";

const IDLE_HITS: &str = "a comparison right after dice tests each die by itself, and no face \
                         would change this one; a target for the sum follows vs";
const NUMBER_AFTER: &str = "the number after this comparison may add to the target, or to the hit";
const SUM_BEFORE: &str = "this comparison may test the whole sum, or only the last dice";
const FROM_BOT: &str = "Avrae compares the sum, and other tools count the dice that pass";
pub const TARGET: Meaning = "a target for the sum";
const HITS: Meaning = "each die that passes counts 1";

const IDLE_EXPLOSION: &str = "what follows ! says when to explode, and no face would";
const EXPLODE_AND_COUNT: Meaning = "explode, and count the hits";
const EXPLODE_TO_TARGET: Meaning = "explode, with a target for the sum";
const EXPLODE: Meaning = "the highest face explodes";
const NO_EXPLOSION: Meaning = "nothing explodes";

const IDLE_RULE: &str = "no face of these dice sets off their r, f or t";
const LEFT_OUT: Meaning = "without that rule";

const CRITICALS: &str = "cs and cf count dice in Foundry, and only highlight them in Roll20";
const COUNTED: Meaning = "count the dice, as Foundry does";
const HIGHLIGHTED: Meaning = "only highlights, as in Roll20";

/// A `cs` or a `cf`.
pub struct Critical {
    pub is_success: bool,
    pub test: Comparison,
    pub place: usize,
}

impl Comparison {
    /// As Roll20 reads it.
    pub(super) fn inclusive(self) -> Self {
        match self.relation {
            Relation::Greater => Self { relation: Relation::AtLeast, ..self },
            Relation::Less => Self { relation: Relation::AtMost, ..self },
            _ => self,
        }
    }

    fn is_never_met(self, sides: Sides) -> bool {
        !sides.faces().any(|face| self.passes(face))
    }

    /// Whether every one of the values gives the same outcome.
    fn is_idle(self, mut values: impl Iterator<Item = i64>) -> bool {
        let first = values.next().map(|value| self.passes(value));
        values.all(|value| Some(self.passes(value)) == first)
    }
}

impl Parser<'_> {
    /// A strict comparison is questioned if it was pasted, or else if it `is_suspect`.
    pub fn question_strictness(&mut self, place: usize, test: &mut Comparison, is_suspect: bool) {
        if test.inclusive() == *test || !(is_suspect || self.input.source == Source::Tabletop) {
            return;
        }
        let step = if test.relation == Relation::Greater { 1 } else { -1 };
        match self.ask(place, STRICT, &[INCLUDED, EXCLUDED]) {
            Some(INCLUDED) => *test = test.inclusive(),
            Some(_) => *test = Comparison { value: test.value + step, ..test.inclusive() },
            None => {}
        }
    }

    /// Rerolls, explosions, failures and doubled hits, and the strictness of hits.
    pub fn question_triggers(&mut self, start: usize, dice: &mut Term) -> Parsed<()> {
        let sides = dice.sides;
        let needs_its_number =
            |test: Comparison| test.is_never_met(sides) && !test.inclusive().is_never_met(sides);
        if let Some(when) = dice.reroll.as_mut().map(|reroll| &mut reroll.when) {
            let is_under_two = (when.relation, when.value) == (Relation::Less, 2);
            self.question_strictness(start, when, is_under_two || needs_its_number(*when));
        }
        if let Some(when) = dice.explode.as_mut().map(|explode| &mut explode.when) {
            self.question_strictness(start, when, needs_its_number(*when));
        }
        self.question_explosion(start, dice)?;
        let compounds = compounds(dice);
        for test in dice.hits.iter_mut().chain(&mut dice.failures) {
            self.question_strictness(start, test, !compounds && needs_its_number(*test));
        }
        let mut is_left_out = |test: Comparison| {
            test.is_never_met(sides) && self.ask(start, IDLE_RULE, &[LEFT_OUT]).is_some()
        };
        dice.reroll.take_if(|reroll| is_left_out(reroll.when));
        dice.failures.take_if(|test| !compounds && is_left_out(*test));
        dice.twice.take_if(|value| !compounds && is_left_out(Comparison::at_least(*value)));
        Ok(())
    }

    fn question_explosion(&mut self, start: usize, dice: &mut Term) -> Parsed<()> {
        let Some(mut explode) = dice.explode.filter(|it| it.when.is_never_met(dice.sides)) else {
            return Ok(());
        };
        let meanings: &[Meaning] = match (explode.when.relation, dice.hits, explode.compound) {
            (Relation::Equal, ..) | (_, Some(_), _) => &[EXPLODE, NO_EXPLOSION],
            (.., true) => &[EXPLODE_AND_COUNT, EXPLODE_TO_TARGET, NO_EXPLOSION],
            (.., false) => &[EXPLODE_TO_TARGET, NO_EXPLOSION],
        };
        let Some(meaning) = self.ask(start, IDLE_EXPLOSION, meanings) else { return Ok(()) };
        match meaning {
            EXPLODE_AND_COUNT => dice.hits = Some(explode.when),
            EXPLODE_TO_TARGET => self.take_as_target(explode.when)?,
            _ => {}
        }
        explode.when = Comparison::equal(dice.sides.highest());
        dice.explode = Some(explode).filter(|_| meaning != NO_EXPLOSION);
        Ok(())
    }

    /// Whether hits were meant as a target. `is_last` if nothing of the term follows them.
    pub fn question_hits(&mut self, start: usize, dice: &mut Term, is_last: bool) -> Parsed<()> {
        let Some(test) = dice.hits else { return Ok(()) };
        // A pool that needs 1 or more is a game's way to say that every die hits.
        let is_idle = !compounds(dice)
            && test != Comparison::at_least(1)
            && test.is_idle(dice.sides.faces().map(|face| dice.bounded(face)));
        // In a pool of several sizes, the small dice may have no chance.
        if self.has_live_hits {
            return Ok(());
        } else if !is_idle {
            self.has_live_hits = true;
            self.withdraw(IDLE_HITS);
        }
        if std::mem::replace(&mut self.has_hits, true) {
            return Ok(());
        }
        let before = &self.input.chars[..start];
        let operator =
            before.iter().rposition(|&c| c != ' ').filter(|&at| "+-*/x".contains(before[at]));
        let follows_a_sum =
            operator.is_some_and(|at| before[..at].iter().any(char::is_ascii_digit));
        let ends_roll = is_last && self.input.peek().is_none();
        let is_one_die = dice.kept() == 1;
        let meaning = if is_idle {
            self.ask(start, IDLE_HITS, &[TARGET])
        } else if is_last && is_one_die && self.input.looks_ahead(|it| added_number(it).is_some()) {
            self.ask(start, NUMBER_AFTER, &[TARGET, HITS])
        } else if ends_roll && follows_a_sum && (is_one_die || self.dice > 0) {
            self.ask(start, SUM_BEFORE, &[TARGET, HITS])
        } else if ends_roll && !is_one_die && self.input.source == Source::Bot {
            self.ask(start, FROM_BOT, &[TARGET, HITS])
        } else {
            None
        };
        if meaning == Some(TARGET) {
            dice.hits = None;
            self.take_as_target(test)?;
        }
        Ok(())
    }

    /// Makes the roll's target of a comparison that was just read, and of the numbers added to it.
    pub fn take_as_target(&mut self, mut test: Comparison) -> Parsed<()> {
        while let Some(number) = added_number(&mut self.input) {
            test.value = test.value.saturating_add(number);
        }
        let is_at_end = self.input.chars[self.input.at..].iter().all(|&c| " )}]".contains(c));
        if !is_at_end || self.target.replace(test).is_some() {
            return self.input.refuse(self.input.at, "a target goes after the whole roll");
        }
        Ok(())
    }

    /// On one d20, `cs` and `cf` flag faces. Other dice they count, or else do nothing to.
    pub fn apply_criticals(&mut self, dice: &mut Term, all: &[Critical]) -> Parsed<()> {
        let is_one_d20 = dice.sides == Sides::D20 && dice.kept() == 1;
        if is_one_d20 && !self.counts_on_a_d20(all) {
            let Criticals { successes, failures } = &mut dice.criticals;
            for Critical { is_success, test, .. } in all {
                *if *is_success { &mut *successes } else { &mut *failures } |=
                    Criticals::faces(test.inclusive());
            }
        } else if !is_one_d20 && !all.is_empty() && self.are_highlights(dice, all) {
            self.is_rewritten = true;
        } else {
            let has_hits = dice.hits.is_some() || all.iter().any(|it| it.is_success);
            for &Critical { is_success, test, place } in all {
                let rule =
                    if is_success || !has_hits { &mut dice.hits } else { &mut dice.failures };
                if rule.replace(test).is_some() {
                    return self
                        .input
                        .refuse(place, "dice are counted only once; remove this rule");
                }
            }
        }
        Ok(())
    }

    /// `1d20cs<=12`.
    fn counts_on_a_d20(&mut self, all: &[Critical]) -> bool {
        let suspect = all.iter().find(|it| it.is_success && Criticals::is_like_a_count(it.test));
        suspect.and_then(|it| self.ask(it.place, CRITICALS, &[COUNTED, HIGHLIGHTED]))
            == Some(COUNTED)
    }

    /// Roll20's players write `>` for Foundry's `>=`, and switch a highlight off with a test that
    /// no face can change.
    fn are_highlights(&mut self, dice: &Term, all: &[Critical]) -> bool {
        let is_foundrys =
            |it: &Critical| matches!(it.test.relation, Relation::AtLeast | Relation::AtMost);
        let is_off = |it: &Critical| !compounds(dice) && it.test.is_idle(dice.sides.faces());
        if self.is_literal || dice.kept() > 1 && all.iter().any(is_foundrys) {
            return false;
        }
        all.iter().any(is_off)
            || self.ask(all[0].place, CRITICALS, &[COUNTED, HIGHLIGHTED]) == Some(HIGHLIGHTED)
    }
}

/// Compounding takes a die past its faces.
fn compounds(dice: &Term) -> bool {
    dice.explode.is_some_and(|explode| explode.compound)
}

/// Takes a sign and a number, unless that is a count of dice.
fn added_number(input: &mut Scanner) -> Option<i64> {
    let mut added = None;
    input.attempt(|input| {
        let sign = input.one_of(&[("+", 1), ("-", -1)]);
        let number = sign.and_then(|sign| Some(sign * input.number()?));
        added = number.filter(|_| !matches!(input.peek(), Some('d' | 'w' | '{')));
        added.is_some()
    });
    added
}
