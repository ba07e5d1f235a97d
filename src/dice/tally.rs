//! Counts of a die's values, and the chi-square test of them against equal odds.

use super::Kind;

/// How often each value of one kind of die came up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub kind: Kind,
    /// Each value, lowest first, with its count.
    pub counts: Vec<(i32, u64)>,
}

impl Tally {
    /// Counts that a fair die would beat less often than this mean that the die is loaded.
    pub const SIGNIFICANCE: f64 = 0.001;

    pub fn new(kind: Kind) -> Self {
        Self { kind, counts: kind.distinct_values().into_iter().map(|value| (value, 0)).collect() }
    }

    pub fn record(&mut self, value: i32, times: u64) {
        self.counts.iter_mut().filter(|entry| entry.0 == value).for_each(|entry| entry.1 += times);
    }

    /// Adds the counts of another tally of the same kind.
    pub fn merge(&mut self, other: &Self) {
        self.counts.iter_mut().zip(&other.counts).for_each(|(own, other)| own.1 += other.1);
    }

    pub fn total(&self) -> u64 {
        self.counts.iter().map(|entry| entry.1).sum()
    }

    fn expected(&self) -> f64 {
        self.total().max(1) as f64 / self.counts.len() as f64
    }

    /// Pearson's statistic, which has one degree of freedom fewer than there are values.
    pub fn chi_square(&self) -> f64 {
        let expected = self.expected();
        self.counts.iter().map(|entry| (entry.1 as f64 - expected).powi(2) / expected).sum()
    }

    /// The chance that a fair die gives counts at least this uneven.
    pub fn p_value(&self) -> f64 {
        chi_square_tail(self.chi_square(), self.counts.len() - 1)
    }

    /// With fewer than five throws a face, the test means little.
    pub fn throws_needed(&self) -> u64 {
        5 * self.counts.len() as u64
    }

    pub fn looks_fair(&self) -> bool {
        self.p_value() > Self::SIGNIFICANCE
    }

    /// The value furthest from its share, and by what fraction of that share.
    pub fn worst_face(&self) -> (i32, f64) {
        let expected = self.expected();
        let errors = self.counts.iter().map(|&(value, n)| (value, n as f64 / expected - 1.0));
        errors.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).unwrap_or_default()
    }
}

/// The chi-square distribution's upper tail, from the series for the incomplete gamma function.
fn chi_square_tail(statistic: f64, freedom: usize) -> f64 {
    let x = statistic / 2.0;
    // The series would underflow further out, where the tail is zero to any useful precision.
    if x > 300.0 {
        return 0.0;
    }
    // Its terms are x^a e^-x / Γ(a + 1), for a rising by ones; those from a = freedom / 2 count.
    let (mut twice_a, mut term) = match freedom % 2 {
        0 => (0, (-x).exp()),
        _ => (1, (-x).exp() * 2.0 * (x / std::f64::consts::PI).sqrt()),
    };
    let mut below = 0.0;
    for _ in 0..1000 {
        below += if twice_a >= freedom { term } else { 0.0 };
        twice_a += 2;
        term *= x / (twice_a as f64 / 2.0);
    }
    (1.0 - below).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tail_matches_the_published_critical_values() {
        let table = [(1, 3.841, 0.05), (2, 13.816, 0.001), (5, 20.515, 0.001), (19, 18.338, 0.5)];
        for (freedom, statistic, tail) in table {
            assert!((chi_square_tail(statistic, freedom) / tail - 1.0).abs() < 1e-3, "{freedom}");
        }
        assert_eq!(chi_square_tail(0.0, 11), 1.0);
        assert!(chi_square_tail(599.0, 11) < 1e-12 && chi_square_tail(1e6, 11) == 0.0);
    }

    #[test]
    fn a_tally_finds_its_statistic_and_its_worst_face() {
        let tally = Tally { kind: Kind::D3, counts: vec![(1, 110), (2, 75), (3, 115)] };
        assert_eq!((tally.chi_square(), tally.worst_face()), (9.5, (2, -0.25)));
    }

    #[test]
    fn a_loaded_die_shows_once_there_are_enough_throws() {
        let mut tally = Tally::new(Kind::D6);
        tally.record(6, 30);
        assert!(tally.throws_needed() == 30 && tally.p_value() < 1e-9);
        (1..6).for_each(|value| tally.record(value, 30));
        assert_eq!(tally.p_value(), 1.0);
    }
}
