//! The game on the table: the pool, the throw made of it, and its result.

use serde::Serialize;

use super::counts::Counts;
use super::pool::Pool;
use super::rule::Rule;
use crate::dice::Style;
use crate::games::RollKind;
use crate::notation::{Evaluation, Roll, Sides, Thrown, Twist};
use crate::report::{Palette, Report};
use crate::settings::Colours;
use crate::throw::{Landing, Options, Outcome, Roller, TableDie};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// The pool lies on the table, unthrown.
    Ready,
    Rolling,
    Settled,
}

/// The throw in the air or on the table.
pub struct Throw {
    /// The pool that was thrown, with any modifier or target set since.
    pub pool: Pool,
    pub twist: Option<Twist>,
    /// That pool's roll, twisted.
    pub roll: Roll,
    /// 1, and one more for each throw with dice held.
    pub number: u32,
    /// `None` until the dice rest and any game has ruled on them.
    report: Option<Report>,
}

pub struct Game {
    pub roller: Roller,
    pool: Pool,
    throw: Option<Throw>,
    /// The pool's dice, while they lie unthrown.
    unthrown: Option<Evaluation>,
    colours: Colours,
    /// Of the shown roll.
    palette: Palette,
    /// Counts the throws and the layings out, to tell if a report has come too late.
    serial: u64,
    /// The last result, from when its dice leave the table until the next throw.
    cleared: Option<Box<Self>>,
}

fn twisted(pool: &Pool, twist: Option<Twist>) -> Result<Roll, String> {
    let roll = pool.roll().ok_or("There are no dice to throw: choose a kind and add some")?;
    let twisted = twist.map_or_else(|| Ok(roll.clone()), |twist| twist.apply(roll));
    twisted.map(|roll| pool.with_own_faces(roll)).map_err(|error| error.message().to_owned())
}

impl Game {
    pub fn new(seed: u64, pool: Pool, colours: Colours) -> Self {
        let (roller, palette) = (Roller::new(seed), Palette::default());
        let (throw, unthrown, cleared) = (None, None, None);
        let mut game = Self { roller, pool, throw, unthrown, colours, palette, serial: 0, cleared };
        game.lay_out();
        game
    }

    /// What A throws next.
    pub fn pool(&self) -> &Pool {
        &self.pool
    }

    /// The game that the header tells of: this one, or how it stood at its last result.
    pub fn told(&self) -> &Self {
        self.cleared.as_deref().unwrap_or(self)
    }

    pub fn has_cleared_result(&self) -> bool {
        self.cleared.is_some()
    }

    pub fn forget_cleared_result(&mut self) {
        self.cleared = None;
    }

    /// Whether the rules allow a further throw of the roll on the table.
    pub fn has_throws_left(&self) -> bool {
        let number = self.throw.as_ref().map_or(0, |throw| throw.number);
        self.most_throws().is_none_or(|most| number < most)
    }

    /// Whether the last throw of a turn lies on the table.
    pub fn is_turn_over(&self) -> bool {
        self.is_turn() && self.phase() == Phase::Settled && !self.has_throws_left()
    }

    pub fn is_turn(&self) -> bool {
        self.shown_pool().origin.kind == RollKind::Turn
    }

    pub fn most_throws(&self) -> Option<u32> {
        self.shown_pool().action()?.rules().most_throws
    }

    pub fn current_throw(&self) -> Option<&Throw> {
        self.throw.as_ref()
    }

    /// The pool whose dice are on the table.
    pub fn shown_pool(&self) -> &Pool {
        self.throw.as_ref().map_or(&self.pool, |throw| &throw.pool)
    }

    /// The roll whose dice are on the table.
    pub fn shown_roll(&self) -> Option<&Roll> {
        self.throw.as_ref().map(|throw| &throw.roll).or(self.pool.roll())
    }

    pub fn phase(&self) -> Phase {
        match self.throw {
            None => Phase::Ready,
            Some(_) if self.roller.is_rolling() => Phase::Rolling,
            Some(_) => Phase::Settled,
        }
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.roller.outcome()
    }

    /// The dice read so far, indexed by id.
    pub fn read_dice(&self) -> &[Thrown] {
        self.roller.evaluation().map_or(&[], Evaluation::dice)
    }

    /// That of the dice on the table, thrown or not.
    pub fn evaluation(&self) -> Option<&Evaluation> {
        self.roller.evaluation().or(self.unthrown.as_ref())
    }

    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    pub fn recolour(&mut self, colours: Colours) {
        self.colours = colours;
        if let Some(roll) = self.shown_roll() {
            self.palette = Palette::of(roll, self.shown_pool().action(), colours);
        }
        if let Some(cleared) = &mut self.cleared {
            cleared.recolour(colours);
        }
    }

    pub fn style(&self, die: &TableDie) -> Option<Style> {
        Some(self.palette.style(self.evaluation()?, die.as_wanted()))
    }

    /// The result, with the modifier and the target as they are now.
    pub fn report(&self) -> Option<&Report> {
        self.throw.as_ref()?.report.as_ref()
    }

    pub fn total(&self) -> Option<i64> {
        self.report().map(|report| report.total)
    }

    pub fn serial(&self) -> u64 {
        self.serial
    }

    /// Takes the report of the throw that had this serial, unless another has followed it.
    pub fn set_report(&mut self, serial: u64, report: Report) {
        if let Some(throw) = self.throw.as_mut().filter(|_| serial == self.serial) {
            throw.report = Some(report);
        } else if let Some(cleared) = &mut self.cleared {
            cleared.set_report(serial, report);
        }
    }

    /// Takes an edited pool. A throw stands if its dice would count the same; dice in the air
    /// always land.
    pub fn edit(&mut self, pool: Pool) {
        self.pool = pool;
        if let Some(throw) = &mut self.throw
            && self.pool.has_dice_of(&throw.pool)
            && let Ok(roll) = twisted(&self.pool, throw.twist)
        {
            self.pool.use_target();
            (throw.pool, throw.roll) = (self.pool.clone(), roll);
        } else if !self.roller.is_rolling() {
            self.lay_out();
        }
    }

    /// Takes another pool altogether, and sets out its dice.
    pub fn replace(&mut self, pool: Pool) {
        self.pool = pool;
        self.lay_out();
    }

    /// Takes the pool to throw next, and leaves any thrown dice as they lie.
    pub fn set_next(&mut self, pool: Pool) {
        self.pool = pool;
        if self.throw.is_none() {
            self.lay_out();
        }
    }

    /// Throws the pool afresh.
    pub fn start(&mut self, twist: Option<Twist>, options: Options) -> Result<(), String> {
        let roll = twisted(&self.pool, twist)?;
        self.roller.start(&roll, options);
        self.begin(roll, twist, 1);
        Ok(())
    }

    /// Puts back the `number`th throw of a turn with `pool`, unless these are not its dice.
    pub fn resume(
        &mut self,
        pool: Pool,
        (twist, number): (Option<Twist>, u32),
        dice: &[(i32, Landing)],
    ) -> Option<()> {
        let roll = twisted(&pool, twist).ok()?;
        self.roller.restore(&roll, dice)?;
        self.pool = pool;
        self.begin(roll, twist, number.max(1));
        Some(())
    }

    fn begin(&mut self, roll: Roll, twist: Option<Twist>, number: u32) {
        self.pool.use_target();
        self.palette = Palette::of(&roll, self.pool.action(), self.colours);
        self.serial += 1;
        self.throw = Some(Throw { pool: self.pool.clone(), twist, roll, number, report: None });
        self.cleared = None;
    }

    /// Throws the roll on the table again, but for the dice that `options` holds.
    pub fn throw_rest(&mut self, options: Options) {
        if let Some(throw) = &mut self.throw {
            self.roller.start(&throw.roll, options);
            throw.number = throw.number.saturating_add(1);
            (throw.report, self.serial) = (None, self.serial + 1);
        }
    }

    /// Whether the game on the table lets misses become the next pool, as hits always can.
    pub fn offers_misses(&self) -> bool {
        self.shown_pool().action().is_some_and(|action| action.has_next_pool())
    }

    /// One die for each hit of the result, or for each miss.
    pub fn dice_to_carry(&self, of_hits: bool) -> Result<Vec<Sides>, String> {
        let counted = self.throw.as_ref().zip(self.outcome());
        let counted =
            counted.filter(|(throw, _)| throw.roll.terms().iter().any(|t| t.hits.is_some()));
        let (throw, outcome) = counted.ok_or("First throw a pool whose rule counts hits")?;
        let chosen = outcome.evaluation.scores().iter().filter(|it| it.kept && it.hit == of_hits);
        let dice: Vec<Sides> = chosen.map(|score| throw.roll.terms()[score.term].sides).collect();
        let none =
            || format!("There are no {} to carry on", if of_hits { "hits" } else { "misses" });
        if dice.is_empty() { Err(none()) } else { Ok(dice) }
    }

    /// A pool of those dice.
    pub fn next_pool(&self, of_hits: bool) -> Result<Pool, String> {
        let (dice, thrown) = (self.dice_to_carry(of_hits)?, self.shown_pool());
        if let Some(action) = thrown.action().and_then(|it| it.next_pool(dice.len())) {
            return action.map(Pool::of_action).map_err(|error| error.to_string());
        }
        let counts = Counts::of(dice.into_iter().map(|sides| (sides, 1)));
        let rule = thrown.rule().unwrap_or(Rule::Hits);
        let pool = Pool::plain(counts, rule, thrown.target());
        match pool.roll() {
            Some(_) => Ok(pool),
            None => Err("These dice make no pool that the hotbar can hold".into()),
        }
    }

    fn lay_out(&mut self) {
        if let Some(throw) = self.throw.take().filter(|_| self.outcome().is_some()) {
            self.cleared = Some(Box::new(Self {
                roller: self.roller.still_copy(),
                pool: Pool::empty(),
                throw: Some(throw),
                unthrown: None,
                colours: self.colours,
                palette: std::mem::take(&mut self.palette),
                serial: self.serial,
                cleared: None,
            }));
        }
        self.serial += 1;
        self.unthrown = self.pool.roll().map(Evaluation::new);
        match self.pool.roll() {
            Some(roll) => {
                self.roller.lay_out(roll);
                self.palette = Palette::of(roll, self.pool.action(), self.colours);
            }
            None => self.roller.clear(),
        }
    }
}
