//! The game on the table: the pool, the throw made of it, and its result.

use serde::Serialize;

use super::pool::Pool;
use crate::dice::Style;
use crate::games::{Request, RollKind};
use crate::notation::{Evaluation, Roll, Thrown, Twist};
use crate::report::{Palette, Report};
use crate::settings::Colours;
use crate::throw::{Options, Outcome, Roller, TableDie};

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
    /// The verdict of the throw before it in the turn.
    pub earlier: String,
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

impl Throw {
    pub(super) fn first(pool: Pool, twist: Option<Twist>, roll: Roll) -> Self {
        Self { pool, twist, roll, number: 1, earlier: String::new(), report: None }
    }

    /// The game's roll that is judged, which a twist may have given another input.
    pub fn request(&self) -> Option<Request> {
        let request = self.pool.request()?;
        Some(request.moved_by(self.twist).and_then(Result::ok).unwrap_or_else(|| request.clone()))
    }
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
        self.most_throws().is_none_or(|most| number < most) && !self.is_result_final()
    }

    pub fn is_result_final(&self) -> bool {
        let verdict = self.report().and_then(|report| report.verdict.as_ref());
        self.shown_pool().request().zip(verdict).is_some_and(|(request, it)| request.is_final(it))
    }

    /// Whether the last throw of a turn lies on the table.
    pub fn is_turn_over(&self) -> bool {
        self.is_turn() && self.phase() == Phase::Settled && !self.has_throws_left()
    }

    pub fn is_turn(&self) -> bool {
        self.shown_pool().origin.kind == RollKind::Turn
    }

    pub fn most_throws(&self) -> Option<u32> {
        self.shown_pool().request()?.rules().most_throws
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
        let unthrown = || self.unthrown.as_ref().map(Evaluation::roll);
        self.throw.as_ref().map(|throw| &throw.roll).or_else(unthrown)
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
            self.palette = Palette::of(roll, self.shown_pool().request(), colours);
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
            && let Ok(roll) = self.pool.thrown(throw.twist)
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
        let roll = self.pool.thrown(twist)?;
        self.roller.start(&roll, options);
        self.begin(Throw::first(self.pool.clone(), twist, roll));
        Ok(())
    }

    /// Takes `throw` as the one whose dice the roller has.
    pub(super) fn begin(&mut self, mut throw: Throw) {
        throw.pool.use_target();
        self.pool = throw.pool.clone();
        self.palette = Palette::of(&throw.roll, self.pool.request(), self.colours);
        (self.throw, self.cleared, self.serial) = (Some(throw), None, self.serial + 1);
    }

    /// Throws the roll on the table again, but for the dice that `options` holds.
    pub fn throw_rest(&mut self, options: Options) {
        if let Some(throw) = &mut self.throw {
            self.roller.start(&throw.roll, options);
            throw.number = throw.number.saturating_add(1);
            throw.earlier = throw.report.take().and_then(|it| it.verdict).unwrap_or_default();
            self.serial += 1;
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
        let roll = self.pool.thrown(None).ok().or(self.pool.roll().cloned());
        self.unthrown = roll.as_ref().map(Evaluation::new);
        match &roll {
            Some(roll) => {
                self.roller.lay_out(roll);
                self.palette = Palette::of(roll, self.pool.request(), self.colours);
            }
            None => self.roller.clear(),
        }
    }
}
