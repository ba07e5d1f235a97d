//! The tray, the dice in it, and whatever is moving them.

use super::TableDie;
use super::animation::Animation;
use super::physics::hand::{self, Release};
use super::physics::tumble::Tumble;
use super::random::RandomSource;
use super::{Impact, placement};
use crate::dice::Tray;
use crate::notation::Wanted;

enum Motion {
    Still,
    Tumble(Box<Tumble>),
    Animation(Animation),
}

/// The dice of the latest batch are the last of `dice`. The others cannot be moved.
pub struct Table {
    pub tray: Tray,
    pub dice: Vec<TableDie>,
    /// The blows of the last step.
    pub impacts: Vec<Impact>,
    /// Nudges given so far.
    pub nudges: u32,
    motion: Motion,
}

impl Table {
    pub fn new() -> Self {
        let tray = Tray::for_count(0);
        Self { tray, dice: Vec::new(), impacts: Vec::new(), nudges: 0, motion: Motion::Still }
    }

    /// Throws at most [`Tray::CAPACITY`] dice, after making room for them: with physics, or in
    /// `quick` steps without.
    pub fn throw_batch(&mut self, wanted: &[Wanted], quick: Option<u32>, rng: &mut RandomSource) {
        while self.dice.len() + wanted.len() > Tray::CAPACITY {
            self.take_one_off(self.dice.len());
        }
        let among_others = !self.dice.is_empty();
        self.dice.extend(wanted.iter().map(TableDie::new));
        if self.dice.len() > placement::capacity(self.tray) {
            self.tray = Tray::for_count(self.dice.len());
        }
        if let Some(steps) = quick {
            self.throw_quickly(wanted.len(), steps, rng);
        } else {
            self.release(&hand::release(self.tray, wanted.len(), among_others, rng), rng);
        }
    }

    /// Lets go of the last `releases.len()` dice.
    pub fn release(&mut self, releases: &[Release], rng: &mut RandomSource) {
        let tumble = Tumble::new(self.tray, &mut self.dice, releases, rng);
        self.motion = Motion::Tumble(Box::new(tumble));
    }

    fn throw_quickly(&mut self, count: usize, steps: u32, rng: &mut RandomSource) {
        let places = loop {
            let (fixed, thrown) = self.dice.split_at(self.dice.len() - count);
            match placement::scatter(self.tray, fixed, thrown, rng) {
                Some(places) => break places,
                None if self.tray != Tray::for_count(Tray::CAPACITY) => {
                    self.tray = Tray::for_count(placement::capacity(self.tray) + 1);
                }
                None => self.take_one_off(fixed.len()),
            }
        };
        self.motion =
            Motion::Animation(Animation::quick(self.tray, &mut self.dice, &places, steps, rng));
    }

    /// Removes the least missed of the first `among` dice: a discarded one, or else the oldest,
    /// and a held one last. Its value has been counted already.
    fn take_one_off(&mut self, among: usize) {
        let worth = |&place: &usize| (self.dice[place].kept, self.dice[place].held);
        if let Some(place) = (0..among).min_by_key(worth) {
            self.dice.remove(place);
        }
    }

    /// Makes each die of `targets`, given as (place, value), hop to that value if it must.
    pub fn rig(&mut self, targets: &[(usize, i32)], rng: &mut RandomSource) {
        self.play(Animation::rig(&self.dice, targets, rng));
    }

    fn play(&mut self, animation: Animation) {
        self.motion =
            if animation.is_over() { Motion::Still } else { Motion::Animation(animation) };
    }

    /// Abandons any motion.
    pub fn stop(&mut self) {
        self.motion = Motion::Still;
        self.impacts.clear();
    }

    pub fn is_still(&self) -> bool {
        matches!(self.motion, Motion::Still)
    }

    /// What can be done for the next step beforehand, on any thread.
    pub fn lookahead(&mut self) -> impl FnOnce() + Send {
        || {
            if let Motion::Tumble(tumble) = &mut self.motion {
                tumble.solve_ahead();
            }
        }
    }

    pub fn step(&mut self, rng: &mut RandomSource) {
        self.impacts.clear();
        match &mut self.motion {
            Motion::Still => {}
            Motion::Tumble(tumble) => {
                if tumble.step(&mut self.dice, rng, &mut self.impacts) {
                    let strays = tumble.strays(&self.dice);
                    self.nudges += tumble.nudges() + strays.len() as u32;
                    self.motion = Motion::Still;
                    if !strays.is_empty() {
                        self.play(Animation::set_down(self.tray, &self.dice, &strays));
                    }
                }
            }
            Motion::Animation(animation) => {
                animation.step(&mut self.dice, &mut self.impacts);
                if animation.is_over() {
                    self.motion = Motion::Still;
                }
            }
        }
    }
}
