//! The dice that can be written, and the physical dice that each one throws.

use std::fmt;
use std::ops::RangeInclusive;

use crate::dice::Kind;

/// The size of a die in notation. Unlike a [`Kind`], a percentile pair is one die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    D2,
    D3,
    D4,
    D6,
    D8,
    D10,
    D12,
    D20,
    Percent,
    Fate,
    Coin,
    /// Two d6, read as tens and units.
    D66,
    D1000,
    /// Any further size under 100. Where the catalogue has no such die, the next larger one is
    /// thrown, and thrown again whenever it is too high.
    Other(u8),
}

impl Sides {
    /// Those that have a variant of their own.
    pub const ALL: [Self; 13] = {
        use Sides::*;
        [D2, D3, D4, D6, D8, D10, D12, D20, Percent, Fate, Coin, D66, D1000]
    };
    /// All that may be written, for a message.
    pub(super) const CHOICES: &str = "use 1 to 100 or 1000, or d%, dF or dC";

    /// The physical die; where several make one value, the first.
    pub fn kind(self) -> Kind {
        match self {
            Self::D2 => Kind::D2,
            Self::D3 => Kind::D3,
            Self::D4 => Kind::D4,
            Self::D6 | Self::D66 => Kind::D6,
            Self::D8 => Kind::D8,
            Self::D10 => Kind::D10,
            Self::D12 => Kind::D12,
            Self::D20 => Kind::D20,
            Self::Percent => Kind::Tens,
            Self::Fate => Kind::Fate,
            Self::Coin => Kind::Coin,
            Self::D1000 => Kind::Hundreds,
            Self::Other(size) => Kind::reaching(size.into()).unwrap_or(Kind::Tens),
        }
    }

    /// The physical dice that follow the first, each for a further digit.
    pub(super) fn further_kinds(self) -> &'static [Kind] {
        match self.kind() {
            Kind::Hundreds => &[Kind::Tens, Kind::Units],
            Kind::Tens => &[Kind::Units],
            _ if self == Self::D66 => &[Kind::D6],
            _ => &[],
        }
    }

    /// From the lowest value to the highest. A d66 leaves some out.
    pub fn values(self) -> RangeInclusive<i64> {
        let lowest = match self {
            Self::Fate => -1,
            Self::Coin => 0,
            Self::D66 => 11,
            _ => 1,
        };
        lowest..=self.highest()
    }

    pub fn highest(self) -> i64 {
        match self {
            Self::Fate | Self::Coin => 1,
            Self::D2 => 2,
            Self::D3 => 3,
            Self::D4 => 4,
            Self::D6 => 6,
            Self::D8 => 8,
            Self::D10 => 10,
            Self::D12 => 12,
            Self::D20 => 20,
            Self::D66 => 66,
            Self::Percent => 100,
            Self::D1000 => 1000,
            Self::Other(size) => size.into(),
        }
    }

    /// The values that can come up, all equally likely.
    pub(crate) fn faces(self) -> impl Iterator<Item = i64> + Clone {
        self.values().filter(move |value| self != Self::D66 || (1..=6).contains(&(value % 10)))
    }

    /// Whether one physical die shows the whole value.
    pub(crate) fn is_one_die(self) -> bool {
        self.further_kinds().is_empty()
    }

    /// The chance that a throw is too high, and has to be made again.
    pub(super) fn too_high(self) -> f64 {
        let Self::Other(size) = self else { return 0.0 };
        let thrown = if self.is_one_die() { *self.kind().range().end() } else { 100 };
        1.0 - f64::from(size) / f64::from(thrown)
    }

    /// The value of its physical dice, when they show these. All zeros are the highest.
    pub(super) fn read(self, shown: &[i32]) -> i64 {
        match *shown {
            [only] => only.into(),
            [tens, units] if self == Self::D66 => (10 * tens + units).into(),
            _ => match shown.iter().sum() {
                0 => 10_i64.pow(shown.len() as u32),
                sum => i64::from(sum),
            },
        }
    }

    /// What its physical dice show when it is as near to `wish` as it can be.
    pub(super) fn showing(self, wish: i64) -> Vec<i32> {
        let nearest = self.faces().take_while(|&face| face <= wish).last();
        let value = nearest.unwrap_or(*self.values().start()) as i32;
        match self.further_kinds().len() {
            0 => vec![value],
            1 if self == Self::D66 => vec![value / 10, value % 10],
            1 => vec![value % 100 / 10 * 10, value % 10],
            _ => vec![value % 1000 / 100 * 100, value % 100 / 10 * 10, value % 10],
        }
    }

    /// The die that is written `d` and `size`.
    pub(super) fn numbered(size: i64) -> Option<Self> {
        let named = Self::ALL.into_iter().find(|sides| size > 1 && sides.highest() == size);
        named.or_else(|| (1..100).contains(&size).then_some(Self::Other(size as u8)))
    }

    /// The dice that are written `d` and a letter or a sign, each with that character.
    pub(super) const LETTERED: [(Self, char); 3] =
        [(Self::Percent, '%'), (Self::Fate, 'F'), (Self::Coin, 'C')];
}

impl fmt::Display for Sides {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match Self::LETTERED.iter().find(|(sides, _)| sides == self) {
            Some((_, letter)) => f.pad(&format!("d{letter}")),
            None => f.pad(&format!("d{}", self.highest())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::Term;

    fn every_size() -> impl Iterator<Item = Sides> {
        Sides::ALL.into_iter().chain((1..100).filter_map(Sides::numbered))
    }

    #[test]
    fn every_die_of_the_catalogue_can_be_written() {
        for kind in Kind::ALL {
            let mut thrown = every_size().flat_map(|sides| Term::plain(1, sides).kinds());
            assert!(thrown.any(|other| other == kind), "{kind:?} needs a variant of `Sides`");
        }
    }

    #[test]
    fn every_value_can_be_shown_and_reads_back() {
        for sides in every_size() {
            for value in sides.faces() {
                let (shown, kinds) = (sides.showing(value), Term::plain(1, sides).kinds());
                assert_eq!(sides.read(&shown), value, "{sides}");
                assert!(kinds.zip(shown).all(|(kind, face)| kind.values().contains(&face)));
            }
        }
    }

    #[test]
    fn an_odd_size_takes_the_next_larger_die() {
        let kinds = [1, 5, 9, 13, 17, 21, 25, 31].map(|size| Sides::Other(size).kind().name());
        assert_eq!(kinds, ["d2", "d5", "d10", "d14", "d20", "d24", "d30", "tens"]);
    }
}
