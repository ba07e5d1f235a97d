//! A pool and a turn as the store keeps them, and the way back.

use super::game::Game;
use super::hold::Hold;
use super::pool::{Origin, Pool};
use crate::games::{Action, GameError, Shelf};
use crate::store::{StoredPool, StoredTurn};
use crate::throw::Landing;

impl Pool {
    /// `None` if it is empty.
    pub fn stored(&self) -> Option<StoredPool> {
        let (target, game) = (self.total_target(), self.action().map(Action::choice));
        Some(StoredPool { pool: self.roll()?.to_string(), target, game })
    }

    /// Without its game. `None` if it is no notation.
    pub fn of_stored_dice(stored: &StoredPool) -> Option<Self> {
        Some(Self::of(&stored.pool.parse().ok()?).with_total_target(stored.target))
    }

    pub fn of_stored(stored: &StoredPool, games: &Shelf) -> Result<Option<Self>, GameError> {
        let Some(choice) = &stored.game else { return Ok(Self::of_stored_dice(stored)) };
        Ok(Some(Self::resumed(games.action(choice)?, &stored.pool, stored.target)))
    }
}

impl Game {
    /// `None` unless a result lies on the table.
    pub fn stored_turn(&self, hold: Option<&Hold>) -> Option<StoredTurn> {
        let (throw, outcome) = (self.current_throw()?, self.outcome()?);
        let Origin { name, sheet, kind } = throw.pool.origin.clone();
        Some(StoredTurn {
            thrown: throw.pool.stored()?,
            name,
            sheet,
            kind,
            twist: throw.twist,
            throws: throw.number,
            values: outcome.dice().iter().map(|die| die.value).collect(),
            stayed: outcome.held().collect(),
            holding: hold.map(Hold::held),
            rigged: outcome.rigged,
        })
    }

    /// Puts its dice back on the table. It changes nothing if they no longer fit its roll.
    pub fn resume_turn(&mut self, turn: &StoredTurn, games: &Shelf) -> Option<()> {
        let mut pool = Pool::of_stored(&turn.thrown, games).ok()??;
        pool.origin =
            Origin { name: turn.name.clone(), sheet: turn.sheet.clone(), kind: turn.kind };
        let landing = |id: usize| Landing {
            tilt_degrees: 0.0,
            held: turn.stayed.contains(&id),
            rigged: turn.rigged,
        };
        let dice = turn.values.iter().enumerate().map(|(id, &value)| (value, landing(id)));
        self.resume(pool, (turn.twist, turn.throws), &dice.collect::<Vec<(i32, Landing)>>())
    }
}
