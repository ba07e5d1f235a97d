//! A request as it is thrown, and as files keep it.

use super::editor::{amended, is_amended};
use crate::games::{Request, RollKind, Turn};
use crate::notation::{Roll, Twist};
use crate::report::Report;
use crate::store::{Record, Stakes, StoredPool, StoredTurn};
use crate::throw::Outcome;

#[derive(Clone)]
pub struct Throw {
    /// The name of the character or the game that it is recorded under. It may be empty.
    pub sheet: String,
    /// As its sheet calls the roll, which may not be as its game does. It may be empty.
    pub name: String,
    pub request: Request,
    /// The request's dice, with whatever the player has added since they were thrown.
    pub written: Roll,
    pub twist: Option<Twist>,
    /// Those under the game's mechanics, and twisted.
    pub roll: Roll,
    /// 0 while the dice are only laid out, then 1, and one more for each throw with dice held.
    pub number: u32,
    /// The verdict of the throw before it in the turn.
    pub earlier: String,
    /// `None` until the dice rest and the game has ruled on them.
    pub report: Option<Report>,
    pub stakes: Stakes,
}

impl Throw {
    /// `names` are those of its sheet and its roll. Without the second, it has the request's.
    pub fn new(names: [&str; 2], request: Request, twist: Option<Twist>) -> Result<Self, String> {
        Self::as_written(names, request.written().clone(), request, twist)
    }

    fn as_written(
        [sheet, name]: [&str; 2],
        written: Roll,
        request: Request,
        twist: Option<Twist>,
    ) -> Result<Self, String> {
        let roll = request.thrown(&written, twist).map_err(|error| error.cause().to_owned())?;
        let (sheet, earlier) = (sheet.into(), String::new());
        let name = if name.is_empty() { request.name() } else { name }.into();
        let (report, stakes) = Default::default();
        Ok(Self { sheet, name, request, written, twist, roll, number: 0, earlier, report, stakes })
    }

    /// The throw of a stored turn. `game` is the request that it names, as the game's file has it
    /// now. `None` if that has other dice by now.
    pub fn of_turn(turn: &StoredTurn, game: Option<Request>) -> Option<Self> {
        let stored = turn.thrown.roll()?;
        let request =
            game.map_or_else(|| Request::plain(&turn.name, &stored, turn.kind).ok(), Some)?;
        let written = request.with_own_faces(&stored);
        if turn.stakes.totals.is_empty() && !is_amended(request.written(), &written) {
            return None;
        }
        let throw =
            Self::as_written([&turn.sheet, &turn.name], written, request, turn.twist).ok()?;
        let (earlier, stakes) = (turn.earlier.clone(), turn.stakes.clone());
        Some(Self { number: turn.throws.max(1), earlier, stakes, ..throw })
    }

    /// A past result's, to throw again. A game's roll is as its file has it, and so needs its twist
    /// again.
    pub fn of_record(record: &Record, game: Option<Request>) -> Result<Self, String> {
        let (pool, is_literal) = (record.roll.clone(), record.is_literal);
        let stored = StoredPool { pool, is_literal, target: record.target, game: None };
        let roll = stored.roll().ok_or("its dice cannot be read")?;
        let names = [&record.sheet[..], &record.name];
        let Some(request) = game else {
            roll.question().map_or(Ok(()), |question| Err(question.message().to_owned()))?;
            let request = Request::plain(&record.name, &roll, RollKind::likely(&roll));
            return Self::new(names, request.map_err(|it| it.to_string())?, None);
        };
        let is_same = record.twist.is_none() && is_amended(request.written(), &roll);
        let written =
            if is_same { request.with_own_faces(&roll) } else { request.written().clone() };
        Self::as_written(names, written, request, record.twist)
    }

    /// Without its dice.
    pub fn stored(&self) -> StoredTurn {
        StoredTurn {
            thrown: StoredPool { game: self.request.stored(), ..StoredPool::of(&self.written) },
            name: self.name.clone(),
            sheet: self.sheet.clone(),
            kind: self.request.kind(),
            twist: self.twist,
            throws: self.number,
            earlier: self.earlier.clone(),
            stakes: self.stakes.clone(),
            ..StoredTurn::default()
        }
    }

    /// Adds to what the dice come to.
    pub fn amend(&mut self, by: i32) -> Result<(), String> {
        let written = self.request.with_own_faces(&amended(&self.written, by.into())?);
        let Self { written, roll, .. } =
            Self::as_written([""; 2], written, self.request.clone(), self.twist)?;
        (self.written, self.roll) = (written, roll);
        Ok(())
    }

    /// The request that is judged, which a twist may have given another input.
    pub fn judged(&self) -> Request {
        self.request.moved_by(self.twist).and_then(Result::ok).unwrap_or(self.request.clone())
    }

    /// What led up to its `outcome`.
    pub fn turn(&self, outcome: &Outcome) -> Turn {
        let Stakes { set_aside, totals, .. } = self.stakes.clone();
        let (held, earlier) = (outcome.held().collect(), self.earlier.clone());
        Turn { throws: self.number, held, earlier, set_aside, totals, ..Turn::FIRST.clone() }
    }

    /// The throw of what its table's entry still lacks, after these `totals`.
    pub fn next_of_entry(&self, roll: Roll, totals: Vec<i64>) -> Self {
        let earlier = self.report.as_ref().and_then(|it| it.verdict.clone()).unwrap_or_default();
        let stakes = Stakes { totals, ..Stakes::default() };
        Self {
            written: roll.clone(),
            roll,
            twist: None,
            earlier,
            report: None,
            stakes,
            ..self.clone()
        }
    }

    /// Whether its dice are its request's own, and so the player's to hold or to add to.
    pub fn is_open_to_change(&self) -> bool {
        self.stakes.totals.is_empty() && !self.stakes.orders_players
    }

    pub fn is_turn(&self) -> bool {
        self.request.kind() == RollKind::Turn
    }

    /// Whether the rules allow a further throw.
    pub fn has_throws_left(&self) -> bool {
        let verdict = self.report.as_ref().and_then(|report| report.verdict.as_ref());
        self.request.rules().most_throws.is_none_or(|most| self.number < most)
            && self.is_open_to_change()
            && !verdict.is_some_and(|verdict| self.request.is_final(verdict))
    }
}
