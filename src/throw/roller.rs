//! Plays a roll on the table: batch after batch, through rerolls and explosions, to its outcome.

use rand::SeedableRng;

use super::holds::{Held, Holds};
use super::random::RandomSource;
use super::table::Table;
use super::{Impact, Landing, Outcome, Rig, STEP_SECONDS, TableDie, placement};
use crate::dice::Tray;
use crate::notation::{Evaluation, Role, Roll, Wanted};

/// The steps times dice that one call of [`Roller::hurry`] may take: a long throw of a full tray.
const HURRY_WORK: usize = 6000;
/// The most steps of a quick throw: for a batch of first dice, for all those batches together, and
/// for a batch of rerolls or explosions.
const QUICK_BATCH: u32 = 45;
const QUICK_POOL: u32 = 56;
const QUICK_FURTHER: u32 = 20;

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
    table: Table,
    play: Option<Play>,
    outcome: Option<Outcome>,
}

/// A throw in progress.
struct Play {
    evaluation: Evaluation,
    quick: bool,
    rng: RandomSource,
    holds: Holds,
    /// The value that the rig asks of each first die, by id.
    targets: Vec<i32>,
    /// For each wanted die that the batch covers, the held die that stands in for it.
    batch: Vec<Option<Held>>,
    landings: Vec<Landing>,
    steps: u32,
}

impl Roller {
    pub fn new(seed: u64) -> Self {
        Self {
            seeds: RandomSource::seed_from_u64(seed),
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

    /// Puts back the outcome of a roll whose dice had these values, with the dice in rows. It fails,
    /// and changes nothing, if they are not a whole throw of that roll.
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

    /// A copy of the dice at rest and their outcome, to be read but never thrown.
    pub(crate) fn still_copy(&self) -> Self {
        let mut copy = Self { outcome: self.outcome.clone(), ..Self::new(0) };
        (copy.table.rail, copy.table.dice) = (self.table.rail, self.table.dice.clone());
        copy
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
        self.play = Some(Play {
            quick: options.quick,
            rng: RandomSource::from_rng(&mut self.seeds),
            holds,
            targets: options.rig.targets(roll),
            batch: Vec::new(),
            landings: Vec::new(),
            steps: 0,
            evaluation,
        });
        self.carry_on();
    }

    /// Closes the hand on dice that have yet to leave it, which rattles them, or opens it again.
    pub(crate) fn grip(&mut self, is_closed: bool) {
        self.table.grip(is_closed);
    }

    pub(crate) fn is_in_hand(&self) -> bool {
        self.table.is_in_hand()
    }

    /// Advances by [`STEP_SECONDS`].
    pub fn step(&mut self) {
        let Some(play) = &mut self.play else {
            self.table.impacts.clear();
            return;
        };
        play.steps += 1;
        self.table.step(&mut play.rng);
        if self.table.is_still() {
            play.rig(&mut self.table);
        }
        if self.table.is_still() {
            play.read(&mut self.table);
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
        self.play.as_ref().map(|play| &play.evaluation).or(finished)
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
        while !play.evaluation.wanted().is_empty() {
            if play.throw_batch(&mut self.table) {
                self.play = Some(play);
                return;
            }
            play.read(&mut self.table);
        }
        self.table.dice.retain(|die| !die.carried_over);
        let Play { evaluation, landings, steps, .. } = play;
        let total = evaluation.total().map(Ok).or(evaluation.error().map(Err));
        self.outcome = total.map(|total| Outcome {
            total,
            rigged: landings.iter().any(|landing| landing.rigged),
            seconds: steps as f32 * STEP_SECONDS,
            nudges: self.table.nudges,
            evaluation,
            landings,
        });
    }
}

impl Play {
    /// Throws the next of the wanted dice. Returns false if they are all held, so that none moves.
    fn throw_batch(&mut self, table: &mut Table) -> bool {
        let wanted = self.evaluation.wanted();
        self.batch = wanted.iter().map(|die| self.holds.claim(die)).collect();
        for (wanted, held) in wanted.iter().zip(&self.batch) {
            let Some(held) = held else { continue };
            let is_it = |die: &&mut TableDie| die.carried_over && die.id == held.die.id;
            if let Some(die) = table.dice.iter_mut().find(is_it) {
                (die.id, die.term, die.pair) = (wanted.id, wanted.term, wanted.pair);
                die.carried_over = false;
            }
        }
        let loose = wanted.iter().zip(&self.batch).filter(|(_, held)| held.is_none());
        let mut thrown: Vec<Wanted> = loose.map(|(&die, _)| die).collect();
        let size = batch_size(&thrown);
        if let Some(next) = thrown.get(size) {
            self.batch.truncate(next.id - wanted[0].id);
        }
        thrown.truncate(size);
        if !thrown.is_empty() {
            // Where most dice must make way, a swept table reads better than a few left over.
            if size > Tray::CAPACITY / 2 && table.dice.len() + size > Tray::CAPACITY {
                table.sweep(|die| die.held);
            }
            let quick = self.quick.then(|| self.quick_steps(&thrown[0]));
            table.throw_batch(&thrown, quick, &mut self.rng);
        }
        !thrown.is_empty()
    }

    /// How long a quick batch that starts with `die` takes. A large pool's batches share a second.
    fn quick_steps(&self, die: &Wanted) -> u32 {
        let batches = self.evaluation.roll().physical_dice().div_ceil(Tray::CAPACITY) as u32;
        let most = if die.role == Role::First { QUICK_BATCH } else { QUICK_FURTHER };
        most.min(QUICK_POOL / batches.max(1))
    }

    fn target(&self, id: usize) -> Option<i32> {
        self.targets.get(id).copied()
    }

    /// Sets hopping any unread die that does not show what the rig asks.
    fn rig(&mut self, table: &mut Table) {
        let unread = table.dice.iter().enumerate().filter(|(_, die)| die.value.is_none());
        let targets: Vec<(usize, i32)> =
            unread.filter_map(|(place, die)| Some((place, self.target(die.id)?))).collect();
        table.rig(&targets, &mut self.rng);
    }

    /// Reads the batch from the table, and gives its values to the evaluation.
    fn read(&mut self, table: &mut Table) {
        let mut unread = table.dice.iter_mut().filter(|die| die.value.is_none());
        let mut values = Vec::with_capacity(self.batch.len());
        for held in &self.batch {
            if let Some(held) = held {
                values.push(held.die.value);
                self.landings.push(held.landing);
            } else if let Some(die) = unread.next() {
                let reading = die.kind.read(die.pose.rotation);
                let (tilt_degrees, rigged) = (reading.tilt_degrees, self.target(die.id).is_some());
                die.value = Some(reading.value);
                values.push(reading.value);
                self.landings.push(Landing { tilt_degrees, held: false, rigged });
            }
        }
        // Real faces are never refused, and any other error stays in the evaluation for the
        // outcome.
        self.evaluation.supply(&values).ok();
        for die in table.dice.iter_mut().filter(|die| !die.carried_over) {
            die.kept = self.evaluation.dice().get(die.id).is_none_or(|read| read.kept);
        }
    }
}

/// How many of `dice` to throw next: batches are even in size, and keep percentile pairs whole.
fn batch_size(dice: &[Wanted]) -> usize {
    let even = dice.len().div_ceil(dice.len().div_ceil(Tray::CAPACITY).max(1));
    let splits_pair = |&size: &usize| {
        dice.get(size).is_some_and(|next| next.pair.is_some() && next.pair == dice[size - 1].pair)
    };
    (even..=Tray::CAPACITY).chain((1..even).rev()).find(|size| !splits_pair(size)).unwrap_or(even)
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
