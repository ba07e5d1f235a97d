//! A pool and a turn as the store keeps them, and the way back.

use super::game::{Game, Throw};
use super::pool::{Origin, Pool};
use crate::games::{GameError, Library, Request};
use crate::notation::{parse_literal, parse_stored};
use crate::store::{BegunThrow, StoredPool, StoredTurn};
use crate::throw::{Landing, Options};

impl Pool {
    /// `None` if it is empty.
    pub fn stored(&self) -> Option<StoredPool> {
        let (target, game) = (self.total_target(), self.request().map(Request::stored));
        let (pool, is_literal) = (self.roll()?.to_string(), self.roll()?.is_only_literal());
        Some(StoredPool { pool, is_literal, target, game })
    }

    /// Without its game. `None` if it is no notation.
    pub fn of_stored_dice(stored: &StoredPool) -> Option<Self> {
        let read = if stored.is_literal { parse_literal } else { parse_stored };
        Some(Self::of(&read(&stored.pool).ok()?).with_total_target(stored.target))
    }

    pub fn of_stored(stored: &StoredPool, games: &Library) -> Result<Option<Self>, GameError> {
        let Some(choice) = &stored.game else { return Ok(Self::of_stored_dice(stored)) };
        Ok(Some(Self::resumed(games.request(choice)?, &stored.pool, stored.target)))
    }
}

impl Game {
    /// The throw on the table, without dice if it is still in the air.
    pub fn stored_turn(&self, holding: Option<Vec<usize>>) -> Option<StoredTurn> {
        let (throw, outcome) = (self.current_throw()?, self.outcome());
        let Origin { name, sheet, kind } = throw.pool.origin.clone();
        Some(StoredTurn {
            thrown: throw.pool.stored()?,
            name,
            sheet,
            kind,
            twist: throw.twist,
            throws: throw.number,
            values: outcome.iter().flat_map(|it| it.dice()).map(|die| die.value).collect(),
            stayed: outcome.iter().flat_map(|it| it.held()).collect(),
            holding,
            rigged: outcome.is_some_and(|it| it.rigged),
            earlier: throw.earlier.clone(),
            count: 0,
            begun: None,
        })
    }

    /// Puts its dice back on the table, and plays to its end any throw that had begun. It changes
    /// nothing if they no longer fit its roll.
    pub fn resume_turn(&mut self, turn: &StoredTurn, games: &Library) -> Option<()> {
        let mut pool = Pool::of_stored(&turn.thrown, games).ok()??;
        // The game's file may have other dice by now.
        Pool::of_stored_dice(&turn.thrown).filter(|thrown| thrown.has_dice_of(&pool))?;
        pool.origin =
            Origin { name: turn.name.clone(), sheet: turn.sheet.clone(), kind: turn.kind };
        let roll = pool.thrown(turn.twist).ok()?;
        let landing = |id: usize| Landing {
            tilt_degrees: 0.0,
            held: turn.stayed.contains(&id),
            rigged: turn.rigged,
        };
        let dice = turn.values.iter().enumerate().map(|(id, &value)| (value, landing(id)));
        if turn.begun.is_none() || turn.holding.is_some() {
            self.roller.restore(&roll, &dice.collect::<Vec<(i32, Landing)>>())?;
        }
        if let Some(BegunThrow { seed, shake, quick, rig }) = &turn.begun {
            let held = turn.holding.clone().unwrap_or_default();
            let options = Options { quick: *quick, rig: rig.parse().unwrap_or_default(), held };
            self.roller.repeat(&roll, options, *seed, *shake);
        }
        let mut throw = Throw::first(pool, turn.twist, roll);
        (throw.number, throw.earlier) = (turn.throws.max(1), turn.earlier.clone());
        self.begin(throw);
        Some(())
    }
}
