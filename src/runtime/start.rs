//! Carries on where the last run stopped: its sheet, its result, its holds and its count of throws.

use super::host::Host;
use crate::app::{Config, Effect, Session};
use crate::play::throw::Throw;
use crate::sheets::{Selection, Sheet, SheetId};
use crate::store::Store;

pub fn session(config: &Config, host: &mut Host) -> Session {
    let store = &host.store;
    let (play, turn) = (store.play().cloned(), store.turn().cloned().unwrap_or_default());
    let mut session =
        Session::new(config, *store.settings(), play.unwrap_or_default(), turn.clone());
    let throw = |host: &Host, session: &Session| {
        let turn = session.stored_turn();
        Throw::of_turn(turn, host.request(turn.thrown.game.as_ref()).ok()?)
    };
    // What hangs on the last throw is settled on the sheet that it was made on.
    let is_unsettled = !turn.unsaved.is_empty() || turn.begun.is_some();
    if let Some(sheet) =
        turn.on.as_ref().filter(|_| is_unsettled).and_then(|id| host.store.sheet(id).ok())
    {
        host.open(&mut session, sheet, None);
        session.effects.clear();
        session.catch_up_counters();
        host.run(&mut session, true);
    }
    if turn.begun.is_some() {
        session.finish_begun_throw(throw(host, &session), host.store.history().get(0));
        host.finish(&mut session);
        session.store_turn();
        host.run(&mut session, true);
    }
    if let Err(cause) = open_sheet(&mut session, config, host) {
        session.notices.queue(&format!("Cannot play: {cause}"));
        session.open(Sheet::plain_dice(), None, plain_roll(&host.store).as_ref());
    }
    if config.roll.is_none() {
        // Nothing has changed yet, so the card is left to the first frames.
        session.effects.clear();
    }
    session.effects.push(Effect::ListTables);
    if config.throw_at_once {
        session.throw(None).unwrap_or_else(|cause| session.notices.answer(cause));
    } else if config.roll.is_none()
        && !session.stored_turn().values.is_empty()
        && session.is_turn_of_sheet()
    {
        let resumed = throw(host, &session).and_then(|throw| session.resume(throw));
        resumed.or_else(|| session.resume_as_recorded(host.store.history().get(0)?));
    }
    host.run(&mut session, true);
    session
}

fn open_sheet(session: &mut Session, config: &Config, host: &Host) -> Result<(), String> {
    let store = &host.store;
    let last = store.play().filter(|play| play.is_open).and_then(|play| play.sheets.first());
    let game = store.stored_pool().and_then(|pool| pool.game.as_ref());
    let roll = match (&config.roll, last, game) {
        (Some(roll), ..) => Some(roll.clone()),
        (None, Some(last), _) => {
            host.open(session, store.sheet(&last.sheet)?, None);
            return Ok(());
        }
        // A release kept a game's roll from the command line among the plain dice.
        (None, None, Some(game)) => {
            let sheet = store.sheet(&SheetId::Game(game.id.clone()))?.0;
            Selection::new(sheet, game.roll.as_deref(), game.with.clone())
                .ok()
                .or_else(|| plain_roll(store))
        }
        (None, None, None) => plain_roll(store),
    };
    let sheet = match &roll {
        // Without a data folder, the store may not have what a command has read.
        Some(roll) => store
            .sheet(&roll.sheet.id)
            .unwrap_or_else(|_| (roll.sheet.clone(), roll.character.clone())),
        None => (Sheet::plain_dice(), None),
    };
    host.open(session, sheet, roll.as_ref());
    Ok(())
}

/// That of `pool.json`, unless the plain sheet remembers it in its place.
fn plain_roll(store: &Store) -> Option<Selection> {
    let (pool, mut all) =
        (store.stored_pool()?, store.play().into_iter().flat_map(|it| &it.sheets));
    let is_remembered = all.any(|memory| memory.pools.get(memory.roll) == Some(pool));
    pool.roll().filter(|_| !is_remembered).map(Selection::from)
}
