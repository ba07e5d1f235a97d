//! Plays a roll as a conversation: "throw these", "here are the faces", until there is a total.

use std::ops::Range;

use super::node::within_limit;
use super::{EvalError, MAX_CHAIN, Node, Roll, Sides, Term};
use crate::dice::Kind;

/// Why a die is thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    First,
    /// It replaces the die of this id, which was rerolled or too high for its size.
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
    /// Shared by the dice of one value, such as a percentile pair. They come from the highest digit
    /// to the lowest. Counts up from 0.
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
    stage: Stage,
    pub value: i64,
}

/// Which of the rules a cast comes of. One that replaces a cast that was too high has its stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    First,
    Reroll,
    Explosion,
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
    /// What each term came to, even if a group then dropped it.
    pub(super) term_totals: Vec<i64>,
    end: Option<Result<i64, EvalError>>,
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
            term_totals: Vec::new(),
            end: None,
        };
        for (index, term) in roll.terms().iter().enumerate() {
            for _ in 0..term.count {
                evaluation.ask(index, evaluation.casts.len(), Stage::First, |_| Role::First);
            }
        }
        evaluation
    }

    /// The same faces under a roll that differs only in its numbers or its target.
    pub(crate) fn under(&self, roll: &Roll) -> Self {
        let mut evaluation = Self::new(roll);
        // An error stays in the evaluation.
        self.dice.iter().try_for_each(|die| evaluation.supply(&[die.value])).ok();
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

    /// Every die asked for so far, indexed by id.
    pub(crate) fn asked(&self) -> &[Wanted] {
        &self.asked
    }

    /// The casts that have been read, with those of each chain together, in written order.
    pub(super) fn casts_in_order(&self) -> Vec<Cast> {
        let mut casts = self.casts[..self.casts_read].to_vec();
        casts.sort_by_cached_key(|cast| cast.chain);
        casts
    }

    /// Asks for one value's dice. `role` is given each die's place among them.
    fn ask(&mut self, term: usize, chain: usize, stage: Stage, role: impl Fn(usize) -> Role) {
        let rules = &self.roll.terms()[term];
        let pair = (!rules.sides.is_one_die()).then_some(self.pairs);
        self.pairs += usize::from(pair.is_some());
        let first = self.asked.len();
        for (place, kind) in rules.kinds().enumerate() {
            self.asked.push(Wanted { id: first + place, kind, term, pair, role: role(place) });
        }
        self.casts.push(Cast { ids: first..self.asked.len(), term, chain, stage, value: 0 });
    }

    /// Reads the casts just thrown, and asks for what they set off or else works out the total.
    fn advance(&mut self) {
        let fresh = self.casts_read..self.casts.len();
        self.casts_read = fresh.end;
        for index in fresh {
            let Cast { ids, term, chain, stage, .. } = self.casts[index].clone();
            let rules = &self.roll.terms()[term];
            let dice = &mut self.dice[ids.clone()];
            let value = read(rules, dice);
            self.casts[index].value = value;
            let is_too_high = value > rules.sides.highest();
            let is_reroll = |cast: &Cast| (cast.term, cast.stage) == (term, Stage::Reroll);
            let rerolled = rules.reroll.is_some_and(|reroll| match stage {
                Stage::First if reroll.lone && self.casts.iter().any(is_reroll) => false,
                Stage::First => reroll.when.passes(value),
                Stage::Reroll => !reroll.once && reroll.when.passes(value),
                // Rerolling comes before exploding, so it is over by now.
                Stage::Explosion => false,
            });
            if is_too_high || rerolled {
                dice.iter_mut().for_each(|die| (die.rerolled, die.kept) = (true, false));
                let stage = if is_too_high { stage } else { Stage::Reroll };
                self.ask(term, chain, stage, |place| Role::Reroll(ids.start + place));
            } else if rules.explodes(value) {
                dice.iter_mut().for_each(|die| die.exploded = true);
                self.ask(term, chain, Stage::Explosion, |place| Role::Explosion(ids.start + place));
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
            let rules = &self.roll.terms()[cast.term];
            let compounds = cast.stage == Stage::Explosion
                && rules.explode.is_some_and(|explode| explode.compound);
            match scores.last_mut() {
                _ if first.rerolled => {}
                Some(score) if compounds => {
                    score.value += rules.worth(cast.value);
                    score.dice.extend(dice);
                }
                _ => scores.push(Score {
                    term: cast.term,
                    value: rules.worth(cast.value),
                    kept: true,
                    hit: false,
                    failure: false,
                    dice: dice.collect(),
                }),
            }
        }
        let mut sum = Sum { scores: &mut scores, next: 0, term_totals: &mut self.term_totals };
        self.end = Some(sum.total(self.roll.node()));
        for score in &mut scores {
            let rules = &self.roll.terms()[score.term];
            score.value = rules.bounded(score.value);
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
    if rules.bonus == 0 {
        return rules.sides.read(&dice.iter().map(|die| die.value).collect::<Vec<i32>>());
    }
    let (tens, units) = dice.split_at_mut(dice.len() - 1);
    // Whole results are compared, because 00 is the best tens die with a 1 and the worst with a 0.
    let whole = |die: &Thrown| Sides::Percent.read(&[die.value, units[0].value]);
    let sign = i64::from(rules.bonus.signum());
    let chosen = *tens.iter().min_by_key(|die| sign * whole(die)).expect("a tens die");
    tens.iter_mut().for_each(|die| die.kept = die.id == chosen.id);
    whole(&chosen)
}

/// Adds up a roll, and marks the scores that it drops.
struct Sum<'a> {
    scores: &'a mut [Score],
    /// The first score of the next term.
    next: usize,
    term_totals: &'a mut Vec<i64>,
}

impl Sum<'_> {
    fn total(&mut self, node: &Node) -> Result<i64, EvalError> {
        match node {
            Node::Number(number) => Ok(*number),
            Node::Negate(inner) => Ok(-self.total(inner)?),
            Node::Absolute(inner) => Ok(self.total(inner)?.abs()),
            Node::Labelled(inner, _) => self.total(inner),
            Node::Binary(left, operator, right) => {
                operator.apply(self.total(left)?, self.total(right)?)
            }
            Node::Dice(rules) => {
                let own = self.scores[self.next..].chunk_by_mut(|a, b| a.term == b.term).next();
                let own = own.unwrap_or_default();
                self.next += own.len();
                if let Some(keep) = rules.keep {
                    let values: Vec<i64> = own.iter().map(|score| score.value).collect();
                    let kept = keep.choose(&values);
                    own.iter_mut().zip(kept).for_each(|(own, kept)| own.kept = kept);
                }
                let kept = own.iter().filter(|score| score.kept);
                let total = kept.map(|score| rules.score(score.value)).sum();
                self.term_totals.push(total);
                Ok(total)
            }
            Node::Group(members, keep) => {
                let (mut values, mut spans) = (Vec::new(), Vec::new());
                for member in members {
                    let start = self.next;
                    values.push(self.total(member)?);
                    spans.push(start..self.next);
                }
                let kept = keep.map_or(vec![true; values.len()], |keep| keep.choose(&values));
                let mut sum = 0;
                for ((value, span), kept) in values.into_iter().zip(spans).zip(kept) {
                    if kept {
                        sum += value;
                    } else {
                        self.scores[span].iter_mut().for_each(|score| score.kept = false);
                    }
                }
                within_limit(sum)
            }
        }
    }
}
