//! Works out a roll's odds on a thread of its own, for as long as they are wanted.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::{iter, thread};

use crate::app::OddsProgress;
use crate::games::{Request, verdict_odds};
use crate::notation::{OddsCalculation, Progress, Roll};

pub struct OddsJob {
    /// If the thread cannot start, it hangs up without one.
    pub answer: Receiver<OddsProgress>,
    /// The thread gives up when this is gone.
    pub progress: Arc<Progress>,
}

impl OddsJob {
    /// With the verdicts and the own total of any `request`, whose roll it is.
    pub fn start(roll: Roll, request: Option<Request>) -> Self {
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
            let verdicts = request.and_then(|it| verdict_odds(&it, totals.clone(), &mut report));
            let own_totals = verdicts.iter().flatten().map(|odds| odds.totals.clone()).next();
            let (totals, verdicts) = (own_totals.unwrap_or(totals).into(), verdicts.map(Box::new));
            reply.send(OddsProgress::Done { totals, verdicts }).ok()
        };
        thread::Builder::new().name("odds".into()).spawn(work).ok();
        Self { answer, progress }
    }
}
