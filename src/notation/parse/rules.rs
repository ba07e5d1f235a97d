//! A term: its size, and the rules that follow it.

use std::mem::replace;

use super::comparisons::Critical;
use super::grammar::Parser;
use super::prefixes::MULTIPLIED;
use super::question::Meaning;
use super::scanner::{Scanner, Source};
use super::{Parsed, functions};
use crate::notation::bounds::Extent;
use crate::notation::twist::{favour, more_favoured};
use crate::notation::{Comparison, Explode, Keep, Label, Node, Reroll, Sides, Sort, Term};

const DROP_AFTER_BLANK: &str = "d after a blank may be a further die, or drop the lowest";
const ADDED: Meaning = "a die is added";
const DROPPED: Meaning = "the lowest are dropped";

const KEEP_BY_VALUE: &str =
    "in Avrae, k before a comparison keeps dice by their value, which is not supported";
const ALL_COUNTED: Meaning = "count all the dice that pass";
const HIGHEST_TESTED: Meaning = "test only the highest die";

const DEDUCTION: &str = "df deducts failures in Foundry, and elsewhere its d drops a die";
const DEDUCTED: Meaning = "failures are deducted";

const PASTED_REROLL: &str = "r rerolls until clear in Roll20, and only once in Foundry";
const UNTIL_CLEAR: Meaning = "reroll until clear";
const ONCE: Meaning = "reroll once";

const FATE_REROLL: &str = "a bare r rerolls ones, and a Fate die's 1 is its best face";
const MINUSES: Meaning = "reroll each minus";
const PLUSES: Meaning = "reroll each plus";

const LIMITED_REROLL: &str = "in Foundry, r1 before a comparison rerolls one die that passes it";
const LONE: Meaning = "reroll one die, once";

const KEEP_FIRST: &str = "Foundry and Avrae apply rules as they are written, and here a keep \
                          always follows rerolls and explosions";
const KEEP_LAST: Meaning = "keep or drop last";

const TIMES_A_FACE: &str =
    "x before one of the faces explodes in Foundry, and elsewhere multiplies";
const EXPLODE: Meaning = "that face explodes";
const LIMITED_EXPLOSION: &str =
    "this is Foundry's limited explosion (x, a count and a comparison), which is not supported";

/// Still wants its count.
type KeepRule = fn(usize) -> Keep;

/// What has been read of a term, but can only be applied once all its rules are known.
#[derive(Default)]
struct Pending {
    label: Option<Label>,
    advantage: Option<bool>,
    criticals: Vec<Critical>,
    /// The last rule was a count of hits.
    ends_in_hits: bool,
}

impl Parser<'_> {
    /// Reads on from the `d`.
    pub fn term(&mut self, start: usize, count: usize) -> Parsed<(Node, Extent)> {
        // A d0 is no die at all.
        let plain = self.sides()?.map_or(Term::plain(0, Sides::D6), |it| Term::plain(count, it));
        let mut dice = plain.clone();
        let mut pending =
            Pending { advantage: self.leading_advantage.take(), ..Pending::default() };
        // Most dice have no rules, and a file may hold a million rolls.
        while self.input.peek().is_some() && self.rule(&mut dice, &mut pending)? {}
        if plain.count == 0 {
            self.has_empty_term = true;
            return Ok((plain.into(), Extent::of_number(0)));
        }
        self.question_triggers(start, &mut dice)?;
        self.apply_criticals(&mut dice, &pending.criticals)?;
        self.question_hits(start, &mut dice, pending.ends_in_hits)?;
        let fault = match (dice.hits, dice.least.zip(dice.most)) {
            (None, _) if dice.failures.is_some() => {
                Some("f subtracts from hits; count some, as in 6d10>=8f1")
            }
            (None, _) if dice.twice.is_some() => {
                Some("t doubles hits; count some, as in 10d10>=7t10")
            }
            (_, Some((least, most))) if least > most => Some("min is above max; swap them"),
            _ => None,
        };
        if let Some(fault) = fault {
            return self.input.refuse(start, fault);
        }
        let at_the_end = self.favour.filter(|&(sides, _)| sides == dice.sides).map(|it| it.1);
        pending.advantage.into_iter().chain(at_the_end).for_each(|it| favour(&mut dice, it));
        self.favoured = Some(more_favoured(self.favoured.unwrap_or(dice.sides), dice.sides));
        self.add_dice(start, dice.physical_dice())?;
        let extent = Extent::of_term(&dice);
        Ok((Node::from(dice).labelled(pending.label), extent))
    }

    fn sides(&mut self) -> Parsed<Option<Sides>> {
        let place = self.input.place();
        for (sides, letter) in Sides::LETTERED {
            if self.input.eat(letter.to_ascii_lowercase().encode_utf8(&mut [0; 4])) {
                self.input.chars[place] = letter;
                return Ok(Some(sides));
            }
        }
        let size = self.constant()?;
        let fault = match size.map(Sides::numbered) {
            Some(Some(sides)) => return Ok(Some(sides)),
            Some(None) => "there is no die of this size",
            None => "the die's size is missing",
        };
        self.no_such_die = self.input.refuse(place, format!("{fault}; {}", Sides::CHOICES));
        if size == Some(0) { Ok(None) } else { self.no_such_die.clone().map(|()| None) }
    }

    /// Adds the next rule to the term. False if none follows.
    fn rule(&mut self, dice: &mut Term, pending: &mut Pending) -> Parsed<bool> {
        let (place, sides) = (self.input.place(), dice.sides);
        let had_hits = dice.hits.is_some();
        let (repeated, name) = if let Some(label) = self.input.label()? {
            (pending.label.replace(label).is_some(), "label")
        } else if sides == Sides::D20
            && let Some(advantage) = self.advantage()
        {
            (pending.advantage.replace(advantage).is_some(), "adv or dis")
        } else if let Some(keep) = self.keep(dice.count)? {
            (dice.keep.replace(keep).is_some(), "keep or drop")
        } else if let Some(reroll) = self.reroll(sides)? {
            self.question_order(place, dice);
            (dice.reroll.replace(reroll).is_some(), "reroll")
        } else if let Some(explode) = self.explode(dice)? {
            self.question_order(place, dice);
            (dice.explode.replace(explode).is_some(), "explosion")
        } else if let Some(bonus) = self.bonus(sides)? {
            (replace(&mut dice.bonus, bonus) != 0, "bonus or penalty")
        } else if let Some(least) = self.numbered_rule(&["min", "mi"], "8d6min2")? {
            (dice.least.replace(least).is_some(), "min")
        } else if let Some(most) = self.numbered_rule(&["max", "ma"], "2d10max5")? {
            (dice.most.replace(most).is_some(), "max")
        } else if let Some(twice) = self.numbered_rule(&["t"], "10d10>=7t10")? {
            (dice.twice.replace(twice).is_some(), "t")
        } else if let Some(sort) = self.sort() {
            (dice.sort.replace(sort).is_some(), "sort")
        } else if let Some(is_success) = self.input.one_of(&[("cs", true), ("cf", false)]) {
            let test = self.trigger(if is_success { sides.highest() } else { 1 })?;
            pending.criticals.push(Critical { is_success, test, place });
            (false, "cs or cf")
        } else if self.input.eat("f") {
            (dice.failures.replace(self.trigger(1)?).is_some(), "count of failures")
        } else if let Some(hits) = self.comparison()? {
            (dice.hits.replace(hits).is_some(), "count of hits")
        } else {
            return Ok(false);
        };
        if repeated {
            return self.input.refuse(place, format!("dice take only one {name}; remove this one"));
        }
        pending.ends_in_hits = dice.hits.is_some() && !had_hits;
        Ok(true)
    }

    /// A pasted reroll or explosion after a keep.
    fn question_order(&mut self, place: usize, dice: &Term) {
        if dice.keep.is_some() && self.input.source != Source::Typed {
            self.ask(place, KEEP_FIRST, &[KEEP_LAST]);
        }
    }

    pub fn keep(&mut self, available: usize) -> Parsed<Option<Keep>> {
        let place = self.input.place();
        if self.input.comes("dis") {
            return Ok(None);
        }
        let Some(rule) = self
            .input
            .one_of::<KeepRule>(&[
                ("kl", Keep::Lowest),
                ("kh", Keep::Highest),
                ("k", Keep::Highest),
                ("dh", Keep::DropHighest),
                ("dl", Keep::DropLowest),
                ("d", Keep::DropLowest),
            ])
            .or_else(|| self.dashed_drop())
        else {
            return Ok(None);
        };
        let is_lone_d = self.input.chars[place - 1..self.input.at] == [' ', 'd'];
        let next = self.input.peek();
        let meaning = match (&self.input.chars[place..self.input.at], next) {
            (['k'] | ['k', ' ', ..], Some('<' | '>')) => {
                self.ask(place, KEEP_BY_VALUE, &[ALL_COUNTED, HIGHEST_TESTED])
            }
            (['d'], Some('f')) => self.ask(place, DEDUCTION, &[DEDUCTED, DROPPED]),
            _ => None,
        };
        if matches!(meaning, Some(ALL_COUNTED | DEDUCTED)) {
            return Ok(None);
        }
        let count = self.constant()?.map_or(1, |it| usize::try_from(it).unwrap_or(usize::MAX));
        let fault = match rule(count) {
            _ if available == 0 => return Ok(None),
            Keep::Highest(count) | Keep::Lowest(count) if count > available => {
                format!("this keeps more than the {available} thrown")
            }
            keep if keep.kept(available) == 0 && is_lone_d && count > 1 => {
                format!("further dice need a sign; write +d{count}")
            }
            keep if keep.kept(available) == 0 => {
                format!("this drops all of the {available} thrown; keep one")
            }
            _ if is_lone_d
                && count > 1
                && self.ask(place, DROP_AFTER_BLANK, &[ADDED, DROPPED]) == Some(ADDED) =>
            {
                (self.input.at, self.input.chars[place - 1]) = (place - 1, '+');
                return Ok(None);
            }
            keep => return Ok(Some(keep)),
        };
        self.input.refuse(place, fault)
    }

    /// Takes `-L` or `-H`.
    fn dashed_drop(&mut self) -> Option<KeepRule> {
        let mut rule: Option<KeepRule> = None;
        self.input.attempt(|input| {
            let letters: [(&str, KeepRule); 2] =
                [("l", Keep::DropLowest), ("h", Keep::DropHighest)];
            rule = input.eat("-").then(|| input.one_of(&letters)).flatten();
            rule.is_some()
        });
        if rule.is_some() {
            self.input.chars[self.input.at - 1].make_ascii_uppercase();
        }
        rule
    }

    fn reroll(&mut self, sides: Sides) -> Parsed<Option<Reroll>> {
        let place = self.input.place();
        if let Some(when) = self.limited_reroll(sides)? {
            return Ok(Some(Reroll { when, once: true, lone: true }));
        }
        let lone = self.input.comes("rl");
        let spellings = [("ro", Some(true)), ("rl", Some(true)), ("rr", Some(false)), ("r", None)];
        let Some(once) = self.input.one_of(&spellings) else { return Ok(None) };
        let once = once.unwrap_or_else(|| {
            self.input.source == Source::Tabletop
                && self.ask(place, PASTED_REROLL, &[UNTIL_CLEAR, ONCE]) == Some(ONCE)
        });
        let before = self.input.place();
        let mut when = self.trigger(1)?;
        if sides == Sides::Fate
            && self.input.at == before
            && self.ask(place, FATE_REROLL, &[MINUSES, PLUSES]) == Some(MINUSES)
        {
            when = Comparison::equal(-1);
        }
        if !once && sides.faces().all(|face| when.passes(face)) {
            return self.input.refuse(place, "every face is rerolled, for ever; leave one out");
        }
        Ok(Some(Reroll { when, once, lone }))
    }

    /// Takes `r1=1`, if that is to be Foundry's. Nobody rerolls ones and then counts them as hits.
    fn limited_reroll(&mut self, sides: Sides) -> Parsed<Option<Comparison>> {
        let place = self.input.place();
        if self.input.eat("r1")
            && let Some(when) = self.comparison()?
            && when.passes(1)
            && !when.passes(sides.highest())
            && self.ask(place, LIMITED_REROLL, &[LONE]).is_some()
        {
            return Ok(Some(when));
        }
        self.input.at = place;
        Ok(None)
    }

    fn explode(&mut self, dice: &Term) -> Parsed<Option<Explode>> {
        let (place, sides) = (self.input.place(), dice.sides);
        let compound = match self.input.one_of(&[("!!", true), ("!", false)]) {
            Some(compound) => compound,
            None if dice.explode.is_none() && self.exploding_x(sides) => false,
            None => return Ok(None),
        };
        let when = self.trigger(sides.highest())?;
        if sides.faces().all(|face| when.passes(face)) {
            return self.input.refuse(place, "every face explodes, for ever; leave one out");
        }
        Ok(Some(Explode { when, compound }))
    }

    /// Takes an `x` that explodes, as in Foundry, and leaves one that multiplies.
    fn exploding_x(&mut self, sides: Sides) -> bool {
        let place = self.input.place();
        if !self.input.eat("x") {
            return false;
        } else if !self.input.looks_ahead(starts_factor) {
            return true;
        }
        // Foundry allows no blanks in a term.
        let is_packed = self.input.chars[place - 1] != ' ' && self.input.chars[place + 1] != ' ';
        let number = self.input.number().filter(|_| is_packed);
        let is_count_of_dice = self.input.looks_ahead(starts_factor);
        // Rule books multiply by these, as in `3d6x5` and `1d20x10`.
        let is_usual_factor = |number: i64| (2..=4).contains(&number) || number % 5 == 0;
        let is_pasted = self.input.source == Source::Tabletop;
        let could_explode = |face: i64| {
            face == sides.highest()
                || sides.values().contains(&face) && (is_pasted || !is_usual_factor(face))
        };
        let is_compared = number.is_some() && self.relation().is_some();
        let meaning = match self.input.number().filter(|_| is_compared) {
            Some(face) if face <= sides.highest() => {
                self.ask(place, LIMITED_EXPLOSION, &[MULTIPLIED])
            }
            _ if !is_count_of_dice && number.is_some_and(could_explode) => {
                self.ask(place, TIMES_A_FACE, &[EXPLODE, MULTIPLIED])
            }
            _ => None,
        };
        self.input.at = place + usize::from(meaning == Some(EXPLODE));
        meaning == Some(EXPLODE)
    }

    fn bonus(&mut self, sides: Sides) -> Parsed<Option<i8>> {
        let place = self.input.place();
        let Some(sign) = self.input.one_of(&[("b", 1), ("p", -1)]) else { return Ok(None) };
        let count = self.input.count();
        if sides != Sides::Percent || !(1..=2).contains(&count) {
            let message = "only d% takes bonus or penalty dice, one or two: d%b1, d%p2";
            return self.input.refuse(place, message);
        }
        Ok(Some(sign * count as i8))
    }

    /// One of `spellings`, and the number that it needs.
    fn numbered_rule(&mut self, spellings: &[&str], example: &str) -> Parsed<Option<i64>> {
        let Some(rule) = spellings.iter().find(|rule| self.input.eat(rule)) else {
            return Ok(None);
        };
        match self.signed_number()? {
            None => self.input.refuse(self.input.at, format!("{rule} needs a number: {example}")),
            number => Ok(number),
        }
    }

    fn sort(&mut self) -> Option<Sort> {
        // The `d` of `sdl1` or `sd1` starts a drop.
        let drops = |input: &mut Scanner| matches!(input.peek(), Some('l' | 'h' | 'i' | '0'..='9'));
        if !self.input.eat("s") {
            None
        } else if self.input.attempt(|input| input.eat("d") && !drops(input)) {
            Some(Sort::Falling)
        } else {
            self.input.attempt(|input| !input.comes("adv") && input.eat("a"));
            Some(Sort::Rising)
        }
    }

    /// A comparison, a bare number, or nothing, which stands for `bare`.
    fn trigger(&mut self, bare: i64) -> Parsed<Comparison> {
        match self.comparison()? {
            Some(comparison) => Ok(comparison),
            None => Ok(Comparison::equal(self.threshold()?.unwrap_or(bare))),
        }
    }

    pub fn comparison(&mut self) -> Parsed<Option<Comparison>> {
        let Some(relation) = self.relation() else { return Ok(None) };
        match self.signed_number()? {
            Some(value) => Ok(Some(Comparison { relation, value })),
            None => self.input.refuse(self.input.at, "a comparison needs a number, as in 8d6>=5"),
        }
    }
}

/// Whether a number, dice or a bracket comes next, before which `x` multiplies.
pub fn starts_factor(input: &mut Scanner) -> bool {
    if input.eat("d") || input.eat("w") {
        matches!(input.peek(), Some('0'..='9' | '%' | 'f' | 'c'))
    } else {
        input.comes("[[")
            || functions::opening(input).is_some()
            || matches!(input.peek(), Some('0'..='9' | '(' | '{'))
    }
}
