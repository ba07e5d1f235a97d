//! The tray, the dice in it, and whatever is moving them.

use super::chance::Chance;
use super::hand::{self, Release};
use super::script::Script;
use super::tumble::Tumble;
use super::{Impact, floor};
use crate::dice::{Kind, Pose, Tray};
use crate::notation::Wanted;

/// A die on the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TableDie {
    /// Its index among the dice of the outcome.
    pub id: usize,
    pub kind: Kind,
    /// Identical from step to step while the die is at rest.
    pub pose: Pose,
    /// `None` until it has been thrown and read.
    pub value: Option<i32>,
    /// False once it is rerolled or dropped.
    pub kept: bool,
    /// It stayed from the last roll.
    pub held: bool,
    pub term: usize,
    pub pair: Option<usize>,
    /// It is held, and `id` is still that of the last roll.
    pub(super) carried_over: bool,
}

impl TableDie {
    pub(super) fn new(wanted: &Wanted) -> Self {
        let Wanted { id, kind, term, pair, .. } = *wanted;
        let pose = kind.resting(0, 0.0, 0.0, 0.0);
        Self {
            id,
            kind,
            pose,
            value: None,
            kept: true,
            held: false,
            term,
            pair,
            carried_over: false,
        }
    }
}

enum Motion {
    Still,
    Tumble(Box<Tumble>),
    Script(Script),
}

/// The dice of the latest throw are the last of `dice`. The others cannot be moved.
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
    pub fn throw(&mut self, wanted: &[Wanted], quick: Option<u32>, chance: &mut Chance) {
        while self.dice.len() + wanted.len() > Tray::CAPACITY {
            self.take_one_off(self.dice.len());
        }
        let among_others = !self.dice.is_empty();
        self.dice.extend(wanted.iter().map(TableDie::new));
        if self.dice.len() > floor::capacity(self.tray) {
            self.tray = Tray::for_count(self.dice.len());
        }
        if let Some(steps) = quick {
            self.throw_quickly(wanted.len(), steps, chance);
        } else {
            self.release(&hand::release(self.tray, wanted.len(), among_others, chance), chance);
        }
    }

    /// Lets go of the last `releases.len()` dice.
    pub fn release(&mut self, releases: &[Release], chance: &mut Chance) {
        let tumble = Tumble::new(self.tray, &mut self.dice, releases, chance);
        self.motion = Motion::Tumble(Box::new(tumble));
    }

    fn throw_quickly(&mut self, count: usize, steps: u32, chance: &mut Chance) {
        let places = loop {
            let (fixed, thrown) = self.dice.split_at(self.dice.len() - count);
            match floor::scatter(self.tray, fixed, thrown, chance) {
                Some(places) => break places,
                None if self.tray != Tray::for_count(Tray::CAPACITY) => {
                    self.tray = Tray::for_count(floor::capacity(self.tray) + 1);
                }
                None => self.take_one_off(fixed.len()),
            }
        };
        self.motion =
            Motion::Script(Script::quick(self.tray, &mut self.dice, &places, steps, chance));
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
    pub fn rig(&mut self, targets: &[(usize, i32)], chance: &mut Chance) {
        self.play(Script::rig(&self.dice, targets, chance));
    }

    fn play(&mut self, script: Script) {
        self.motion = if script.is_over() { Motion::Still } else { Motion::Script(script) };
    }

    /// Abandons any motion.
    pub fn stop(&mut self) {
        self.motion = Motion::Still;
        self.impacts.clear();
    }

    pub fn is_still(&self) -> bool {
        matches!(self.motion, Motion::Still)
    }

    pub fn step(&mut self, chance: &mut Chance) {
        self.impacts.clear();
        match &mut self.motion {
            Motion::Still => {}
            Motion::Tumble(tumble) => {
                if tumble.step(&mut self.dice, chance, &mut self.impacts) {
                    let strays = tumble.strays(&self.dice);
                    self.nudges += tumble.nudges() + strays.len() as u32;
                    self.motion = Motion::Still;
                    if !strays.is_empty() {
                        self.play(Script::set_down(self.tray, &self.dice, &strays));
                    }
                }
            }
            Motion::Script(script) => {
                script.step(&mut self.dice, &mut self.impacts);
                if script.is_over() {
                    self.motion = Motion::Still;
                }
            }
        }
    }
}
