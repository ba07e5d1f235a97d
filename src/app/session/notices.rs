//! Short messages that come and go by themselves.

use std::collections::VecDeque;
use std::rc::Rc;

use crate::text::capitalised;

/// More than this many waiting would keep the screen covered for too long.
const MOST_WAITING: usize = 6;
/// In steps: the time that it takes to notice one, and the most that one stays.
const GLANCE: usize = 60;
const LONGEST: usize = 600;
/// Players read twenty letters a second.
const STEPS_A_LETTER: usize = 3;

#[derive(Debug, Default)]
pub struct Notices {
    /// The one on screen first.
    queued: VecDeque<Rc<str>>,
    /// An answer to a button. It cuts in before the queue, and the next answer replaces it.
    answer: Option<Rc<str>>,
    /// Steps for which the present one has been shown.
    age: usize,
}

impl Notices {
    pub fn has_room(&self) -> bool {
        self.queued.len() < MOST_WAITING
    }

    /// Shows a notice after any that are waiting.
    pub fn queue(&mut self, text: &str) {
        let text: Rc<str> = text.into();
        if self.has_room() && !self.queued.contains(&text) {
            self.queued.push_back(text);
        }
    }

    /// Answers a button at once. It is shown with a capital letter.
    pub fn answer(&mut self, text: String) {
        (self.answer, self.age) = (Some(capitalised(&text).into()), 0);
    }

    /// Takes a press of a button, which ends an answer, and a queued notice that has had time to be
    /// seen.
    pub fn hurry(&mut self) {
        if self.answer.take().is_some() {
            self.age = 0;
        } else if self.age >= GLANCE {
            self.age = LONGEST;
        }
    }

    pub fn shown(&self) -> Option<&Rc<str>> {
        self.answer.as_ref().or(self.queued.front())
    }

    /// Advances by one step.
    pub fn tick(&mut self) {
        let Some(text) = self.shown() else { return };
        let ended = self.age >= (GLANCE + STEPS_A_LETTER * text.len()).min(LONGEST);
        self.age = if ended { 0 } else { self.age + 1 };
        if ended && self.answer.take().is_none() {
            self.queued.pop_front();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_press_ends_a_notice_only_once_it_could_be_seen() {
        let mut notices = Notices::default();
        notices.queue("The card is full, so changes are not saved");
        let pressing = |_: &usize| {
            notices.hurry();
            notices.tick();
            notices.shown().is_some()
        };
        assert_eq!((0..LONGEST).take_while(pressing).count(), GLANCE);
        assert_eq!(notices.shown(), None);
    }
}
