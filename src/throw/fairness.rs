//! Measuring fairness: throwing dice by the thousand, and counting their values.

use rand::SeedableRng;

use super::random::RandomSource;
use super::table::Table;
use crate::dice::{Kind, Tally, Tray};
use crate::notation::{Role, Wanted};

impl Tally {
    /// Throws one of each of `kinds` together, `throws` times, with the app's physics. `shake`
    /// gives the steps for which the hand stays closed on each throw.
    ///
    /// Different `stream`s of one seed are independent.
    pub(crate) fn of_shaken_throws(
        kinds: &[Kind],
        throws: u64,
        (seed, stream): (u64, u64),
        shake: impl Fn(u64) -> u32,
    ) -> Vec<Self> {
        let kinds = &kinds[..kinds.len().min(Tray::CAPACITY)];
        let wanted = |(id, &kind)| Wanted { id, kind, term: id, pair: None, role: Role::First };
        let wanted: Vec<Wanted> = kinds.iter().enumerate().map(wanted).collect();
        let mut tallies: Vec<Self> = kinds.iter().map(|&kind| Self::new(kind)).collect();
        let mut rng = RandomSource::seed_from_u64(seed);
        rng.set_stream(stream);
        let mut table = Table::new();
        table.set_tray_for(kinds.len());
        for throw in 0..throws {
            table.dice.clear();
            table.throw_batch(&wanted, None, &mut rng);
            table.grip(true);
            (0..shake(throw)).for_each(|_| table.step(&mut rng));
            table.grip(false);
            while !table.is_still() {
                table.step(&mut rng);
            }
            for (tally, die) in tallies.iter_mut().zip(&table.dice) {
                tally.record(die.kind.read(die.pose.rotation).value, 1);
            }
        }
        tallies
    }
}
