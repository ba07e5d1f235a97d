//! Works out a roll's odds on a thread of its own, for as long as they are wanted.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::task::Poll;
use std::{io, iter, thread};

use crate::app::session::clock::Clock;
use crate::games::{GameError, Request, VerdictOdds, verdict_odds};
use crate::notation::{Odds, OddsCalculation, Progress, Roll};

pub struct OddsJob {
    answer: Receiver<Answer>,
    /// The thread gives up when this is gone.
    progress: Arc<Progress>,
    clock: Clock,
}

pub struct Answer {
    pub totals: Odds,
    /// Of a game's roll.
    pub verdicts: Option<Result<VerdictOdds, GameError>>,
}

impl OddsJob {
    /// `game` is the roll's request, and the target that the player has set.
    pub fn start(
        roll: &Roll,
        game: Option<(&Request, Option<i64>)>,
        clock: Clock,
    ) -> io::Result<Self> {
        let (roll, game) = (roll.clone(), game.map(|(request, target)| (request.clone(), target)));
        let mut calculation = OddsCalculation::new(&roll);
        let progress = Arc::new(calculation.progress().clone());
        let (watcher, (reply, answer)) = (Arc::downgrade(&progress), mpsc::channel());
        let work = move || {
            let mut steps = iter::from_fn(|| watcher.upgrade().map(|_| calculation.step()));
            let totals = steps.find_map(|step| step)?;
            let mut report = |done: f64| match watcher.upgrade() {
                Some(progress) => {
                    progress.reach((100.0 * done) as u8);
                    ControlFlow::Continue(())
                }
                None => ControlFlow::Break(()),
            };
            let verdicts = game.and_then(|(request, target)| {
                verdict_odds(&request, &roll, target, totals.clone(), &mut report)
            });
            let own_totals = verdicts.iter().flatten().map(|odds| odds.totals.clone()).next();
            reply.send(Answer { totals: own_totals.unwrap_or(totals), verdicts }).ok()
        };
        thread::Builder::new().name("odds".into()).spawn(work)?;
        Ok(Self { answer, progress, clock })
    }

    pub fn percent(&self) -> u8 {
        self.progress.percent()
    }

    pub fn poll(&self) -> Poll<Option<Answer>> {
        self.clock.poll(&self.answer)
    }
}
