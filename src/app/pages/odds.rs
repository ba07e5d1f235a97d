//! The odds of the roll on the table, with its result marked and the chance of the target.

use std::task::Poll;

use super::odds_chart::{Goal, bars, lines};
use super::odds_job::{Answer, OddsJob};
use super::{Navigation, Page, verdicts};
use crate::app::input::button::Button;
use crate::app::input::step::cycle;
use crate::app::play::pool::Pool;
use crate::app::session::Session;
use crate::games::{Action, GameError, VerdictOdds};
use crate::notation::{MAX_CHAIN, Odds, Relation, Roll};
use crate::ui::{Canvas, Chart, Shade, spaced};

pub struct OddsPage {
    roll: Option<Roll>,
    job: Option<OddsJob>,
    /// How far the job had come at the last step.
    percent: u8,
    odds: Option<Odds>,
    /// The number of hits to reach, for a pool whose own target is that of each die.
    hits: i64,
    /// Of a game's roll.
    verdicts: Option<Result<VerdictOdds, GameError>>,
    /// The chosen one, while they are listed in place of the chart.
    listing: Option<usize>,
}

impl OddsPage {
    pub fn new(session: &Session) -> Self {
        let (shown, pool) = (session.game().shown_roll(), session.game().shown_pool());
        // Of separate rolls the sum means little: the odds are those of the first.
        let first = shown.and_then(Roll::first_separate).filter(|_| ruled_action(pool).is_none());
        let roll = first.or(shown.cloned()).map(|roll| pool.with_own_faces(roll));
        let game = ruled_action(pool).map(|action| (action, pool.total_target()));
        let job = roll.as_ref().and_then(|roll| OddsJob::start(roll, game, session.clock()).ok());
        Self { roll, job, percent: 0, odds: None, hits: 1, verdicts: None, listing: None }
    }

    /// A game's verdicts may depend on the target. The chart stays while they are worked out again.
    fn step_target(&mut self, session: &mut Session, by: i32) {
        session.edit(session.game().pool().step_total_target(by));
        if ruled_action(session.game().shown_pool()).is_some() {
            *self = Self { odds: self.odds.take(), ..Self::new(session) };
        }
    }

    /// Those that there are to list.
    fn verdicts(&self) -> Option<&VerdictOdds> {
        self.verdicts.as_ref()?.as_ref().ok().filter(|odds| !odds.verdicts.is_empty())
    }
}

/// The pool's game, if that has anything to say of a throw.
fn ruled_action(pool: &Pool) -> Option<&Action> {
    pool.action().filter(|action| action.rules().has_rulings())
}

impl Page for OddsPage {
    fn name(&self) -> &'static str {
        "odds"
    }

    fn press(&mut self, session: &mut Session, button: Button) -> Navigation {
        let shown = session.game().shown_pool();
        let count = self.verdicts().map_or(0, |odds| odds.verdicts.len());
        if button == Button::X && count > 0 {
            self.listing = self.listing.xor(Some(0));
        } else if let Some(selected) = &mut self.listing {
            *selected =
                cycle(*selected, if button.is_direction() { -button.sign() } else { 0 }, count);
        } else if button.is_direction() && shown.targets_dice() {
            self.hits = (self.hits + i64::from(button.sign())).clamp(1, MAX_CHAIN as i64);
        } else if button.is_direction() && shown.has_dice_of(session.game().pool()) {
            self.step_target(session, button.sign());
        }
        Navigation::usual(button)
    }

    fn draw(&mut self, session: &Session, canvas: &mut Canvas) {
        let pool = session.game().shown_pool();
        let report = session.game().report();
        if let Some((odds, selected)) = self.verdicts().zip(self.listing) {
            let hints = session.hints(&[("↑↓", "Scroll"), ("X", "Totals"), ("B", "Back")]);
            let result = report.and_then(|report| report.verdict.as_ref());
            return verdicts::draw(canvas, odds, (&pool.origin.name, result), selected, &hints);
        }
        let goal = match pool.targets_dice() {
            true => Goal { target: Some(self.hits), relation: Relation::AtLeast },
            false => Goal { target: pool.total_target(), relation: pool.relation() },
        };
        let is_separate = pool.roll().and_then(Roll::separate_rolls).is_some();
        let result = session.game().total().filter(|_| !is_separate);
        let mut chart = Chart {
            title: "Odds".into(),
            remark: self.roll.as_ref().map_or(String::new(), |roll| spaced(roll.as_str())),
            empty: match (&self.roll, &self.odds) {
                (None, _) => "There are no dice in the pool".into(),
                _ if self.job.is_some() => format!("Working them out… {}%", self.percent),
                (_, None) => "The odds could not be worked out".into(),
                (_, Some(_)) => "This roll has no total".into(),
            },
            progress: self.progress(),
            ..Chart::default()
        };
        if let Some(odds) = &self.odds {
            let merged;
            (chart.bars, merged) = bars(odds, goal, result);
            chart.lines = lines(odds, goal, result);
            if let Some(samples) = odds.samples {
                chart.title = "Estimated odds".into();
                let how = format!("Too large to do exactly: estimated from {samples} throws");
                chart.lines.push((how, Shade::Plain));
            }
            if merged > 1 {
                chart.lines[0].0.push_str(&format!("; {merged} totals to a bar"));
            }
        }
        if let Some(Err(fault)) = &self.verdicts {
            chart.lines.push((fault.to_string(), Shade::Plain));
        }
        let hints = [
            Some(("←→", "Target")),
            self.verdicts().map(|_| ("X", "Verdicts")),
            Some(("B", "Back")),
        ];
        chart.draw(canvas, &session.some_hints(hints));
    }

    fn tick(&mut self) {
        let Some(job) = &self.job else { return };
        match job.poll() {
            Poll::Ready(None) => self.job = None,
            Poll::Ready(Some(Answer { totals, verdicts })) => {
                let is_first = self.odds.replace(totals).is_none();
                (self.job, self.verdicts) = (None, verdicts);
                self.listing = self.verdicts().filter(|_| is_first).map(|_| 0);
            }
            Poll::Pending => self.percent = job.percent(),
        }
    }

    fn progress(&self) -> Option<u8> {
        self.job.is_some().then_some(self.percent)
    }
}
