//! What typed notation comes to: its words and its mean, or its fault.

use std::task::Poll;

use crate::app::pages::odds_job::OddsJob;
use crate::app::session::clock::Clock;
use crate::notation::{Odds, Roll};
use crate::text::capitalised;
use crate::ui::{Tone, with_minus};

#[derive(Default)]
pub struct Preview {
    pub lines: Vec<(String, Tone)>,
    job: Option<OddsJob>,
    is_of_separate_rolls: bool,
}

impl Preview {
    pub fn of_fault(cause: &str) -> Self {
        Self { lines: vec![(capitalised(cause), Tone::Bad)], ..Self::default() }
    }

    /// The mean is that of `roll`, or of the first of its separate rolls.
    pub fn of(words: String, roll: Option<&Roll>, clock: Clock) -> Self {
        let first = roll.and_then(Roll::first_separate);
        let job = first.as_ref().or(roll).and_then(|roll| OddsJob::start(roll, None, clock).ok());
        Self { lines: vec![(words, Tone::Plain)], job, is_of_separate_rolls: first.is_some() }
    }

    pub fn is_working(&self) -> bool {
        self.job.is_some()
    }

    pub fn tick(&mut self) {
        if let Some(Poll::Ready(answer)) = self.job.as_ref().map(OddsJob::poll) {
            self.job = None;
            let mean = answer.map(|answer| (self.mean(&answer.totals), Tone::Good));
            self.lines.extend(mean);
        }
    }

    fn mean(&self, odds: &Odds) -> String {
        let about = if odds.samples.is_some() { "about " } else { "" };
        let range = odds.min.zip(odds.max).map(|(min, max)| format!(", from {min} to {max}"));
        let of = if self.is_of_separate_rolls { " of one roll" } else { "" };
        with_minus(format!("Average{of} {about}{:.1}{}", odds.mean, range.unwrap_or_default()))
    }
}
