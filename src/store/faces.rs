//! How often each face of a die has come up in play, and whether chance explains it.

use crate::dice::{Kind, Tally};

/// Below this many throws a face, the chi-square test means little.
const FEWEST_A_FACE: u64 = 5;

/// The player's own throws of one kind of die.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FaceCounts(Tally);

impl FaceCounts {
    pub(super) fn new(kind: Kind) -> Self {
        Self(Tally::new(kind))
    }

    pub(super) fn add(&mut self, value: i32, times: u64) {
        if let Some((_, count)) = self.0.counts.iter_mut().find(|(face, _)| *face == value) {
            *count += times;
        }
    }

    /// Each value and its count, from the lowest value.
    pub fn counts(&self) -> &[(i32, u64)] {
        &self.0.counts
    }

    pub fn total(&self) -> u64 {
        self.0.total()
    }

    /// Pearson's statistic against a fair die.
    pub fn chi_square(&self) -> f64 {
        self.0.chi_square()
    }

    /// The chance that a fair die is at least this uneven. `None` while throws are too few to tell.
    pub fn p_value(&self) -> Option<f64> {
        (self.total() >= self.throws_needed()).then(|| self.0.p_value())
    }

    /// The fewest that give a [`Self::p_value`].
    pub(crate) fn throws_needed(&self) -> u64 {
        FEWEST_A_FACE * self.counts().len() as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loaded_die_shows_once_there_are_enough_throws() {
        let mut faces = FaceCounts::new(Kind::D6);
        faces.add(6, 29);
        assert_eq!(faces.p_value(), None);
        faces.add(6, 1);
        assert!(faces.p_value().unwrap() < 1e-9);
        (1..6).for_each(|value| faces.add(value, 30));
        assert_eq!(faces.p_value(), Some(1.0));
    }
}
