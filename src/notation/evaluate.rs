//! Plays a roll as a conversation: "throw these", "here are the faces", until there is a total.

use std::ops::Range;

use super::roll::within_limit;
use super::{EvalError, Expr, MAX_CHAIN, Roll, Sides, Term};
use crate::dice::Kind;

/// Why a die is thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    First,
    /// It replaces the die of this id.
    Reroll(usize),
    /// The die of this id exploded.
    Explosion(usize),
}

/// A physical die to throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wanted {
    /// Counts up from 0 over the whole evaluation.
    pub id: usize,
    pub kind: Kind,
    /// An index into [`Roll::terms`].
    pub term: usize,
    /// Shared by the tens dice and the units die of one percentile value, which come in that
    /// order. Counts up from 0.
    pub pair: Option<usize>,
    pub role: Role,
}

/// A physical die that has been read. The fields up to `role` are those of its [`Wanted`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thrown {
    pub id: usize,
    pub kind: Kind,
    pub term: usize,
    pub pair: Option<usize>,
    pub role: Role,
    pub value: i32,
    /// False once it is rerolled, passed over for another tens die, or (at the end) dropped.
    pub kept: bool,
    pub rerolled: bool,
    pub exploded: bool,
    /// It is kept and counts as a hit. Known at the end.
    pub hit: bool,
    /// It is kept and takes one from the hits. Known at the end.
    pub failure: bool,
}

/// One die as the rules see it: a percentile pair is one, and so is a die with all it compounded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    pub term: usize,
    pub value: i64,
    pub kept: bool,
    pub hit: bool,
    pub failure: bool,
    /// The ids of the physical dice that make the value.
    pub dice: Vec<usize>,
}

/// The physical dice that are read together as one value.
#[derive(Clone, Debug)]
pub(super) struct Cast {
    pub ids: Range<usize>,
    pub term: usize,
    /// Shared by a first die and every reroll and explosion that comes of it.
    pub chain: usize,
    pub value: i64,
}

/// A roll in progress.
#[derive(Clone, Debug)]
pub struct Evaluation {
    roll: Roll,
    /// Every die asked for so far; those past `dice` are still owed.
    asked: Vec<Wanted>,
    dice: Vec<Thrown>,
    casts: Vec<Cast>,
    casts_read: usize,
    pairs: usize,
    scores: Vec<Score>,
    end: Option<Result<i64, EvalError>>,
}

/// The percentile value of a tens die and a units die.
pub(super) fn percentile(tens: i32, units: i32) -> i64 {
    if tens + units == 0 { 100 } else { (tens + units).into() }
}

impl Evaluation {
    pub fn new(roll: &Roll) -> Self {
        let mut evaluation = Self {
            roll: roll.clone(),
            asked: Vec::new(),
            dice: Vec::new(),
            casts: Vec::new(),
            casts_read: 0,
            pairs: 0,
            scores: Vec::new(),
            end: None,
        };
        for (index, term) in roll.terms().iter().enumerate() {
            for _ in 0..term.count {
                evaluation.ask(index, evaluation.casts.len(), |_| Role::First);
            }
        }
        evaluation
    }

    pub fn roll(&self) -> &Roll {
        &self.roll
    }

    /// The dice to throw next, in written order. Empty once there is a total, or an error.
    pub fn wanted(&self) -> &[Wanted] {
        if self.end.is_some() { &[] } else { &self.asked[self.dice.len()..] }
    }

    /// Gives the values of the wanted dice, or of the first few of them.
    ///
    /// Rerolls and explosions are asked for when the last has been given. Values that those dice
    /// cannot show are refused and change nothing; any other error ends the evaluation.
    pub fn supply(&mut self, values: &[i32]) -> Result<(), EvalError> {
        let wanted = self.wanted();
        if values.len() > wanted.len() {
            return Err(EvalError::TooManyValues { given: values.len(), wanted: wanted.len() });
        }
        for (die, &value) in wanted.iter().zip(values) {
            if !die.kind.values().contains(&value) {
                return Err(EvalError::NoSuchFace { kind: die.kind, value });
            }
        }
        for &value in values {
            let Wanted { id, kind, term, pair, role } = self.asked[self.dice.len()];
            let (kept, rerolled, exploded, hit, failure) = (true, false, false, false, false);
            self.dice.push(Thrown {
                id,
                kind,
                term,
                pair,
                role,
                value,
                kept,
                rerolled,
                exploded,
                hit,
                failure,
            });
        }
        if self.end.is_none() && self.wanted().is_empty() {
            self.advance();
        }
        self.error().map_or(Ok(()), Err)
    }

    /// Every die read so far, indexed by id.
    pub fn dice(&self) -> &[Thrown] {
        &self.dice
    }

    /// The values that keeping and counting worked on, in written order. Empty until the end.
    pub fn scores(&self) -> &[Score] {
        &self.scores
    }

    pub fn total(&self) -> Option<i64> {
        self.end?.ok()
    }

    /// What ended the evaluation without a total.
    pub fn error(&self) -> Option<EvalError> {
        self.end?.err()
    }

    /// The casts that have been read, with those of each chain together, in written order.
    pub(super) fn casts_in_order(&self) -> Vec<Cast> {
        let mut casts = self.casts[..self.casts_read].to_vec();
        casts.sort_by_key(|cast| cast.chain);
        casts
    }

    /// Asks for one value's dice. `role` is given each die's place among them.
    fn ask(&mut self, term: usize, chain: usize, role: impl Fn(usize) -> Role) {
        let rules = self.roll.terms()[term];
        let pair = (rules.sides == Sides::Percent).then_some(self.pairs);
        self.pairs += usize::from(pair.is_some());
        let first = self.asked.len();
        for (place, kind) in rules.kinds().enumerate() {
            self.asked.push(Wanted { id: first + place, kind, term, pair, role: role(place) });
        }
        self.casts.push(Cast { ids: first..self.asked.len(), term, chain, value: 0 });
    }

    /// Reads the casts just thrown, and asks for what they set off or else works out the total.
    fn advance(&mut self) {
        let fresh = self.casts_read..self.casts.len();
        self.casts_read = fresh.end;
        for index in fresh {
            let Cast { ids, term, chain, .. } = self.casts[index].clone();
            let rules = self.roll.terms()[term];
            let dice = &mut self.dice[ids.clone()];
            let value = read(&rules, dice);
            self.casts[index].value = value;
            let rerolled = rules.reroll.is_some_and(|reroll| match dice[0].role {
                Role::First => reroll.when.passes(value),
                Role::Reroll(_) => !reroll.once && reroll.when.passes(value),
                // Rerolling comes before exploding, so it is over by now.
                Role::Explosion(_) => false,
            });
            if rerolled {
                dice.iter_mut().for_each(|die| (die.rerolled, die.kept) = (true, false));
                self.ask(term, chain, |place| Role::Reroll(ids.start + place));
            } else if rules.explodes(value) {
                dice.iter_mut().for_each(|die| die.exploded = true);
                self.ask(term, chain, |place| Role::Explosion(ids.start + place));
            }
        }
        if self.asked.len() >= MAX_CHAIN {
            self.end = Some(Err(EvalError::EndlessChain));
        } else if self.wanted().is_empty() {
            self.finish();
        }
    }

    fn finish(&mut self) {
        let mut scores: Vec<Score> = Vec::new();
        for cast in self.casts_in_order() {
            let first = self.dice[cast.ids.start];
            let dice = cast.ids.filter(|&id| self.dice[id].kept);
            let compounds = matches!(first.role, Role::Explosion(_))
                && self.roll.terms()[cast.term].explode.is_some_and(|explode| explode.compound);
            match scores.last_mut() {
                _ if first.rerolled => {}
                Some(score) if compounds => {
                    score.value += cast.value;
                    score.dice.extend(dice);
                }
                _ => scores.push(Score {
                    term: cast.term,
                    value: cast.value,
                    kept: true,
                    hit: false,
                    failure: false,
                    dice: dice.collect(),
                }),
            }
        }
        self.end = Some(total(self.roll.expr(), &mut scores, &mut 0));
        for score in &mut scores {
            let rules = &self.roll.terms()[score.term];
            score.hit = score.kept && rules.hits.is_some_and(|hits| hits.passes(score.value));
            score.failure = score.kept && rules.fails(score.value);
            for &id in &score.dice {
                let die = &mut self.dice[id];
                (die.kept, die.hit, die.failure) = (score.kept, score.hit, score.failure);
            }
        }
        self.scores = scores;
    }
}

/// The value of one cast. Tens dice that are passed over are marked as not kept.
fn read(rules: &Term, dice: &mut [Thrown]) -> i64 {
    let (tens, last) = dice.split_at_mut(dice.len() - 1);
    // Whole results are compared, because 00 is the best tens die with a 1 and the worst with a 0.
    let whole = |die: &Thrown| percentile(die.value, last[0].value);
    let sign = i64::from(rules.bonus.signum());
    let Some(&chosen) = tens.iter().min_by_key(|die| sign * whole(die)) else {
        return last[0].value.into();
    };
    tens.iter_mut().for_each(|die| die.kept = die.id == chosen.id);
    whole(&chosen)
}

/// Adds up `expr`, whose scores start at `next`, and marks those that it drops.
fn total(expr: &Expr, scores: &mut [Score], next: &mut usize) -> Result<i64, EvalError> {
    match expr {
        Expr::Number(number) => Ok(*number),
        Expr::Negate(inner) => Ok(-total(inner, scores, next)?),
        Expr::Binary(left, operator, right) => {
            operator.apply(total(left, scores, next)?, total(right, scores, next)?)
        }
        Expr::Dice(rules) => {
            let own = scores[*next..].chunk_by_mut(|a, b| a.term == b.term).next();
            let own = own.unwrap_or_default();
            *next += own.len();
            if let Some(keep) = rules.keep {
                let values: Vec<i64> = own.iter().map(|score| score.value).collect();
                own.iter_mut().zip(keep.choose(&values)).for_each(|(own, kept)| own.kept = kept);
            }
            Ok(own.iter().filter(|score| score.kept).map(|score| rules.score(score.value)).sum())
        }
        Expr::Group(members, keep) => {
            let (mut values, mut spans) = (Vec::new(), Vec::new());
            for member in members {
                let start = *next;
                values.push(total(member, scores, next)?);
                spans.push(start..*next);
            }
            let kept = keep.map_or_else(|| vec![true; values.len()], |keep| keep.choose(&values));
            let mut sum = 0;
            for ((value, span), kept) in values.into_iter().zip(spans).zip(kept) {
                if kept {
                    sum += value;
                } else {
                    scores[span].iter_mut().for_each(|score| score.kept = false);
                }
            }
            within_limit(sum)
        }
    }
}
