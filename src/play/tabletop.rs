//! The dice on the table: laid out, in the air, or lying as a result.

use serde::Serialize;

use super::throw::Throw;
use crate::dice::Style;
use crate::notation::{Evaluation, MAX_DICE, Roll, Term, Thrown};
use crate::report::{Palette, Report};
use crate::settings::Colours;
use crate::store::{BegunThrow, StoredTurn};
use crate::throw::{Landing, Options, Outcome, Roller, TableDie};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// The dice lie on the table, unthrown.
    Ready,
    Rolling,
    Settled,
}

pub struct Tabletop {
    pub roller: Roller,
    /// `None` if the table is bare.
    pub throw: Option<Throw>,
    /// Of dice that lie unthrown.
    unthrown: Option<Evaluation>,
    colours: Colours,
    palette: Palette,
    /// Counts the throws and the layings out, to tell if a report has come too late.
    serial: u64,
}

impl Tabletop {
    pub fn new(seed: u64, colours: Colours) -> Self {
        let (roller, palette) = (Roller::new(seed), Palette::default());
        Self { roller, throw: None, unthrown: None, colours, palette, serial: 0 }
    }

    pub fn phase(&self) -> Phase {
        match self.throw {
            None | Some(Throw { number: 0, .. }) => Phase::Ready,
            _ if self.roller.is_rolling() => Phase::Rolling,
            _ => Phase::Settled,
        }
    }

    pub fn roll(&self) -> Option<&Roll> {
        self.throw.as_ref().map(|throw| &throw.roll)
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.roller.outcome()
    }

    pub fn report(&self) -> Option<&Report> {
        self.throw.as_ref()?.report.as_ref()
    }

    /// The dice read so far, indexed by id.
    pub fn read_dice(&self) -> &[Thrown] {
        self.roller.evaluation().map_or(&[], Evaluation::dice)
    }

    /// That of the dice on the table, thrown or not.
    pub fn evaluation(&self) -> Option<&Evaluation> {
        self.roller.evaluation().or(self.unthrown.as_ref())
    }

    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    pub fn style(&self, die: &TableDie) -> Option<Style> {
        Some(self.palette.style(self.evaluation()?, die.as_wanted()))
    }

    pub fn serial(&self) -> u64 {
        self.serial
    }

    /// How many dice the hits of the result make, or its misses. `None` if they make no pool.
    pub fn dice_to_carry(&self, of_hits: bool) -> Option<usize> {
        let (throw, total) = (&self.outcome()?.evaluation, self.report()?.total);
        let (terms, counts_hits) = (throw.roll().terms(), |term: &Term| term.hits.is_some());
        // The total has the hits that count twice, those that a failure cancels, and any modifier.
        let count = match of_hits && terms.iter().all(counts_hits) {
            true => usize::try_from(total).ok()?,
            false => throw.scores().iter().filter(|it| it.kept && it.hit == of_hits).count(),
        };
        (terms.iter().any(counts_hits) && (1..=MAX_DICE).contains(&count)).then_some(count)
    }

    pub fn recolour(&mut self, colours: Colours) {
        self.colours = colours;
        if let Some(throw) = &self.throw {
            self.palette = Palette::of(&throw.roll, &throw.request, colours);
        }
    }

    /// Clears the table, and sets out the dice of `throw`.
    pub fn lay_out(&mut self, throw: Option<Throw>) {
        match &throw {
            Some(throw) => self.roller.lay_out(&throw.roll),
            None => self.roller.clear(),
        }
        self.set(throw);
        self.unthrown = self.roll().map(Evaluation::new);
    }

    pub fn start(&mut self, throw: Throw, options: Options) {
        self.roller.start(&throw.roll, options);
        self.set(Some(Throw { number: 1, ..throw }));
    }

    /// Throws the roll on the table again, but for the dice that `options` holds.
    pub fn throw_rest(&mut self, options: Options) {
        if let Some(throw) = &mut self.throw {
            self.roller.start(&throw.roll, options);
            throw.number = throw.number.saturating_add(1);
            throw.earlier = throw.report.take().and_then(|it| it.verdict).unwrap_or_default();
            self.serial += 1;
        }
    }

    /// The throw, with its dice unless they are still in the air.
    pub fn stored(&self, holding: Option<Vec<usize>>) -> Option<StoredTurn> {
        let outcome = self.outcome();
        Some(StoredTurn {
            values: outcome.iter().flat_map(|it| it.dice()).map(|die| die.value).collect(),
            stayed: outcome.iter().flat_map(|it| it.held()).collect(),
            holding,
            rigged: outcome.is_some_and(|it| it.rigged),
            ..self.throw.as_ref()?.stored()
        })
    }

    /// Puts the dice of `turn` back, and plays to its end any throw that had begun. It changes
    /// nothing if they do not fit the roll of `throw`.
    pub fn resume(&mut self, throw: Throw, turn: &StoredTurn) -> Option<()> {
        let landing = |id: usize| Landing {
            tilt_degrees: 0.0,
            held: turn.stayed.contains(&id),
            rigged: turn.rigged,
        };
        let dice = turn.values.iter().enumerate().map(|(id, &value)| (value, landing(id)));
        if turn.begun.is_none() || turn.holding.is_some() {
            self.roller.restore(&throw.roll, &dice.collect::<Vec<(i32, Landing)>>())?;
        }
        if let Some(BegunThrow { seed, shake, quick, rig }) = &turn.begun {
            let held = turn.holding.clone().unwrap_or_default();
            let options = Options { quick: *quick, rig: rig.parse().unwrap_or_default(), held };
            self.roller.repeat(&throw.roll, options, *seed, *shake);
        }
        self.set(Some(throw));
        Some(())
    }

    fn set(&mut self, throw: Option<Throw>) {
        (self.throw, self.unthrown, self.serial) = (throw, None, self.serial + 1);
        self.recolour(self.colours);
    }
}
