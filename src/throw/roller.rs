//! Plays a roll on the table: batch after batch, through rerolls and explosions, to its outcome.

use rand::SeedableRng;

use super::hand::TAP_STEPS;
use super::holds::Holds;
use super::play::Play;
use super::random::RandomSource;
use super::table::Table;
use super::{Impact, Landing, Outcome, Rig, TableDie, placement};
use crate::dice::Tray;
use crate::notation::{Evaluation, Roll};

/// The steps times dice that one call of [`Roller::hurry`] may take: a long throw of a full tray.
const HURRY_WORK: usize = 6000;

/// How to throw a roll.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Parametric paths in place of physics.
    pub quick: bool,
    pub rig: Rig,
    /// The ids of the dice of the last outcome that keep their values.
    pub held: Vec<usize>,
}

/// Plays one roll at a time. One seed and one sequence of rolls always give the same dice.
pub struct Roller {
    /// Seeds each roll, so that an abandoned roll does not change the next.
    seeds: RandomSource,
    /// That of the latest roll.
    seed: [u8; 32],
    /// The steps for which its first dice have been in a closed hand.
    shake: u32,
    table: Table,
    play: Option<Play>,
    outcome: Option<Outcome>,
}

impl Roller {
    pub fn new(seed: u64) -> Self {
        Self {
            seeds: RandomSource::seed_from_u64(seed),
            seed: [0; 32],
            shake: 0,
            table: Table::new(),
            play: None,
            outcome: None,
        }
    }

    /// Sets out a roll's dice unthrown, as many as the table holds, and forgets the last outcome.
    pub fn lay_out(&mut self, roll: &Roll) {
        self.clear();
        let evaluation = Evaluation::new(roll);
        let shown = &evaluation.wanted()[..evaluation.wanted().len().min(Tray::CAPACITY)];
        self.table.set_tray_for(shown.len());
        let highest = Rig::All(i32::MAX).targets(roll);
        for (index, wanted) in shown.iter().enumerate() {
            let place = placement::in_rows(self.tray(), index, shown.len());
            let pose = placement::presented(wanted.kind, highest[index], place);
            self.table.dice.push(TableDie { pose, ..TableDie::new(wanted) });
        }
    }

    /// Puts back the outcome of a roll whose dice had these values, with the dice in rows. It
    /// fails, and changes nothing, if they are not a whole throw of that roll.
    pub(crate) fn restore(&mut self, roll: &Roll, dice: &[(i32, Landing)]) -> Option<()> {
        let mut evaluation = Evaluation::new(roll);
        dice.iter().try_for_each(|&(value, _)| evaluation.supply(&[value])).ok()?;
        let total = evaluation.total()?;
        let landings: Vec<Landing> = dice.iter().map(|&(_, landing)| landing).collect();
        self.clear();
        let shown = &evaluation.dice()[dice.len().saturating_sub(Tray::CAPACITY)..];
        self.table.set_tray_for(shown.len());
        for (index, die) in shown.iter().enumerate() {
            let place = placement::in_rows(self.tray(), index, shown.len());
            self.table.dice.push(TableDie {
                pose: placement::presented(die.kind, die.value, place),
                value: Some(die.value),
                kept: die.kept,
                held: landings[die.id].held,
                ..TableDie::new(&evaluation.asked()[die.id])
            });
        }
        let rigged = landings.iter().any(|landing| landing.rigged);
        self.outcome = Some(Outcome {
            total: Ok(total),
            evaluation,
            landings,
            seconds: 0.0,
            rigged,
            nudges: 0,
        });
        Some(())
    }

    /// Empties the table, and forgets the last outcome.
    pub fn clear(&mut self) {
        self.table.stop();
        self.table.dice.clear();
        self.table.rail.count = 0;
        (self.play, self.outcome) = (None, None);
    }

    /// Throws a roll, abandoning any in progress. With every die held, its outcome is there at
    /// once.
    pub fn start(&mut self, roll: &Roll, options: Options) {
        let seed = RandomSource::from_rng(&mut self.seeds).get_seed();
        self.start_from(roll, options, seed);
    }

    /// Plays to its end the throw that had this [`seed`](Self::seed) and [`shake`](Self::shake).
    pub(crate) fn repeat(&mut self, roll: &Roll, options: Options, seed: [u8; 32], shake: u32) {
        self.start_from(roll, options, seed);
        self.grip(true);
        while self.shake < shake && self.is_in_hand() {
            self.step();
        }
        self.finish();
    }

    pub(crate) fn seed(&self) -> [u8; 32] {
        self.seed
    }

    /// 0 if it was too short to add any force.
    pub(crate) fn shake(&self) -> u32 {
        if self.shake > TAP_STEPS { self.shake } else { 0 }
    }

    fn start_from(&mut self, roll: &Roll, options: Options, seed: [u8; 32]) {
        (self.seed, self.shake) = (seed, 0);
        let evaluation = Evaluation::new(roll);
        let first_dice = evaluation.wanted();
        let holds = self.outcome.take().map(|last| Holds::new(&last, &options.held));
        let holds = holds.unwrap_or_default();
        let table = &mut self.table;
        table.stop();
        table.nudges = 0;
        table.sweep(|die| holds.contains(die.id));
        for die in &mut table.dice {
            (die.held, die.kept, die.carried_over) = (true, true, true);
        }
        if table.dice.is_empty() {
            table.set_tray_for(first_dice.len());
        }
        let (rng, targets) = (RandomSource::from_seed(seed), options.rig.targets(roll));
        self.play = Some(Play::new(evaluation, options.quick, rng, holds, targets));
        self.carry_on();
    }

    /// Closes the hand on dice that have yet to leave it, which rattles them, or opens it again.
    pub(crate) fn grip(&mut self, is_closed: bool) {
        self.table.grip(is_closed);
    }

    pub(crate) fn is_in_hand(&self) -> bool {
        self.table.is_in_hand()
    }

    /// Advances by [`STEP_SECONDS`](super::STEP_SECONDS).
    pub fn step(&mut self) {
        let Some(play) = &mut self.play else {
            self.table.impacts.clear();
            return;
        };
        self.shake += u32::from(self.table.is_gripped());
        if play.step(&mut self.table) {
            self.carry_on();
        }
    }

    /// The physics of the next step, as a task for a core with time to spare. Running it or not
    /// makes no difference to the dice.
    pub(crate) fn lookahead(&mut self) -> impl FnOnce() + Send {
        self.table.lookahead()
    }

    /// Skips ahead in silence, by a bounded amount of work that nearly always finishes a throw of
    /// one batch. Call it again while [`Self::is_rolling`].
    pub fn hurry(&mut self) {
        self.grip(false);
        let mut work = 0;
        while self.is_rolling() && work < HURRY_WORK {
            work += self.table.dice.len().max(1);
            self.step();
        }
        self.table.impacts.clear();
    }

    /// Skips to the outcome, which is the one that stepping would reach.
    pub fn finish(&mut self) {
        while self.is_rolling() {
            self.hurry();
        }
    }

    pub fn is_rolling(&self) -> bool {
        self.play.is_some()
    }

    /// It grows during a roll if further dice would crowd it.
    pub fn tray(&self) -> Tray {
        self.table.rail.tray
    }

    /// The z of the near side of the rail's fence, while any dice lie behind it.
    pub(crate) fn fence(&self) -> Option<f32> {
        self.table.rail.fence()
    }

    /// The dice on the table: at most [`Tray::CAPACITY`], and so not always all of the roll's.
    pub fn dice(&self) -> &[TableDie] {
        &self.table.dice
    }

    /// The dice read so far, while rolling and after.
    pub fn evaluation(&self) -> Option<&Evaluation> {
        let finished = self.outcome.as_ref().map(|outcome| &outcome.evaluation);
        self.play.as_ref().map(Play::evaluation).or(finished)
    }

    /// The result of the last roll, once it has ended.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// The blows struck in the last step.
    pub fn impacts(&self) -> &[Impact] {
        &self.table.impacts
    }

    /// Throws the next batch, or ends the roll if no more dice are wanted.
    fn carry_on(&mut self) {
        let Some(mut play) = self.play.take() else { return };
        if play.throw_next(&mut self.table) {
            self.play = Some(play);
        } else {
            self.table.dice.retain(|die| !die.carried_over);
            self.outcome = play.into_outcome(self.table.nudges);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solving_ahead_changes_no_pose_and_no_sound() {
        let [mut plain, mut ahead] = [7, 7].map(Roller::new);
        for roller in [&mut plain, &mut ahead] {
            roller.start(&"4d4!+2d20".parse().unwrap(), Options::default());
        }
        let poses = |roller: &Roller| roller.dice().iter().map(|die| die.pose).collect::<Vec<_>>();
        let mut steps = 0;
        while plain.is_rolling() {
            // Not at all, once, and once too often.
            (0..steps % 3).for_each(|_| ahead.lookahead()());
            assert_eq!(poses(&plain), poses(&ahead));
            plain.step();
            ahead.step();
            assert_eq!(plain.impacts(), ahead.impacts());
            steps += 1;
        }
        assert!(steps > 60 && !ahead.is_rolling());
        assert_eq!(poses(&plain), poses(&ahead));
    }
}
