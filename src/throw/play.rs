//! One throw in progress: the batches that its evaluation wants, thrown, rigged and read in turn.

use super::holds::{Held, Holds};
use super::random::RandomSource;
use super::table::Table;
use super::{Landing, Outcome, STEP_SECONDS, TableDie};
use crate::dice::Tray;
use crate::notation::{Evaluation, Role, Wanted};

/// The most steps of a quick throw: for a batch of first dice, for all those batches together, and
/// for a batch of rerolls or explosions.
const QUICK_BATCH: u32 = 45;
const QUICK_POOL: u32 = 56;
const QUICK_FURTHER: u32 = 20;

pub struct Play {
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

impl Play {
    pub fn new(
        evaluation: Evaluation,
        quick: bool,
        rng: RandomSource,
        holds: Holds,
        targets: Vec<i32>,
    ) -> Self {
        let (batch, landings) = (Vec::new(), Vec::new());
        Self { evaluation, quick, rng, holds, targets, batch, landings, steps: 0 }
    }

    pub fn evaluation(&self) -> &Evaluation {
        &self.evaluation
    }

    /// Moves the batch on by one step. Returns true once it has come to rest and been read.
    pub fn step(&mut self, table: &mut Table) -> bool {
        self.steps += 1;
        table.step(&mut self.rng);
        if table.is_still() {
            self.rig(table);
        }
        let has_ended = table.is_still();
        if has_ended {
            self.read(table);
        }
        has_ended
    }

    /// Throws the next batch in which any die moves. Returns false if no more dice are wanted.
    pub fn throw_next(&mut self, table: &mut Table) -> bool {
        while !self.evaluation.wanted().is_empty() {
            if self.throw_batch(table) {
                return true;
            }
            self.read(table);
        }
        false
    }

    pub fn into_outcome(self, nudges: u32) -> Option<Outcome> {
        let Self { evaluation, landings, steps, .. } = self;
        let total = evaluation.total().map(Ok).or(evaluation.error().map(Err))?;
        let rigged = landings.iter().any(|landing| landing.rigged);
        let seconds = steps as f32 * STEP_SECONDS;
        Some(Outcome { total, evaluation, landings, seconds, rigged, nudges })
    }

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
