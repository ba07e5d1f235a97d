//! The odds of the roll on the table, with its result marked and the chance of the target.

use std::task::Poll;

use super::odds_chart::{Goal, bars, lines};
use super::odds_job::{Answer, OddsJob};
use super::{Navigation, Page, verdicts};
use crate::app::input::button::Button;
use crate::app::input::step::cycle;
use crate::app::play::pool::Pool;
use crate::app::session::Session;
use crate::games::{GameError, Request, VerdictOdds};
use crate::notation::{MAX_CHAIN, Odds, Relation, Roll};
use crate::ui::{Canvas, Chart, Shade, spaced};

pub struct OddsPage {
    /// The roll, or else each distinct one of its separate rolls.
    rolls: Vec<Roll>,
    /// The index of the one that is charted.
    shown: usize,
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
        Self::showing(session, 0)
    }

    fn showing(session: &Session, shown: usize) -> Self {
        let pool = session.game().shown_pool();
        let whole = session.game().shown_roll().filter(|roll| !roll.is_questioned());
        let whole = whole.map(|roll| pool.with_own_faces(roll.clone()));
        let members = whole.iter().flat_map(Roll::distinct_members).map(|(member, _)| member);
        let mut rolls: Vec<Roll> = members.collect();
        // Of separate rolls the sum means little, but a game's verdicts are of them all.
        if rolls.is_empty() || ruled_action(pool).is_some() {
            rolls.splice(..0, whole);
        }
        let game = ruled_action(pool).filter(|_| shown == 0).map(|it| (it, pool.total_target()));
        let job = rolls.get(shown).and_then(|it| OddsJob::start(it, game, session.clock()).ok());
        Self { rolls, shown, job, percent: 0, odds: None, hits: 1, verdicts: None, listing: None }
    }

    /// A game's verdicts may depend on the target. The chart stays while they are worked out again.
    fn step_target(&mut self, session: &mut Session, by: i32) {
        session.edit(session.game().pool().step_total_target(by));
        if ruled_action(session.game().shown_pool()).is_some() {
            *self = Self { odds: self.odds.take(), ..Self::showing(session, self.shown) };
        }
    }

    /// Those that there are to list.
    fn verdicts(&self) -> Option<&VerdictOdds> {
        self.verdicts.as_ref()?.as_ref().ok().filter(|odds| !odds.verdicts.is_empty())
    }
}

/// The pool's game, if that has anything to say of a throw.
fn ruled_action(pool: &Pool) -> Option<&Request> {
    pool.request().filter(|request| request.rules().has_rulings())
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
        } else if matches!(button, Button::L1 | Button::R1) && self.rolls.len() > 1 {
            let by = if button == Button::R1 { 1 } else { -1 };
            *self = Self {
                hits: self.hits,
                ..Self::showing(session, cycle(self.shown, by, self.rolls.len()))
            };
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
        let roll = self.rolls.get(self.shown);
        let is_separate = pool.roll().and_then(Roll::separate_rolls).is_some();
        let is_sum = is_separate && self.shown == 0 && ruled_action(pool).is_some();
        let goal = match pool.targets_dice() {
            // Its target is each roll's, and says nothing of their sum.
            _ if is_sum => Goal { target: None, relation: Relation::AtLeast },
            true => Goal { target: Some(self.hits), relation: Relation::AtLeast },
            false => Goal { target: pool.total_target(), relation: pool.relation() },
        };
        let of = match self.rolls.len() {
            _ if is_sum => " of the sum",
            1 if is_separate => " of each roll",
            2.. => " of one roll",
            _ => "",
        };
        let result = session.game().total().filter(|_| !is_separate);
        let mut chart = Chart {
            title: format!("Odds{of}"),
            remark: roll.map_or(String::new(), |roll| spaced(roll.as_str())),
            empty: match (roll, &self.odds) {
                _ if pool.roll().is_some_and(Roll::is_questioned) => {
                    "Throw it, to say how it is meant".into()
                }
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
                chart.title = format!("Estimated odds{of}");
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
            (self.rolls.len() > 1).then_some(("L1 R1", "Other rolls|Roll")),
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
