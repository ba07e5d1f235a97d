//! How far a press moves a number, or a choice.
//!
//! A held button never gets faster, which would overshoot. It goes on to whole tens, and slows
//! down.

const REPEATS_BY_ONE: u32 = 12;
/// After those, only one in so many repeats moves the number.
const REPEATS_A_TEN: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    By(i32),
    /// To the next multiple of ten, upwards for 1 and downwards for -1.
    ToTen(i32),
}

impl Step {
    /// That of a press upwards, for 1, or downwards. `None` for a repeat that is passed over.
    pub fn of(sign: i32, repeats: u32) -> Option<Self> {
        match repeats {
            ..=REPEATS_BY_ONE => Some(Self::By(sign)),
            _ => repeats.is_multiple_of(REPEATS_A_TEN).then_some(Self::ToTen(sign)),
        }
    }

    /// What to add to `value`.
    pub fn amount_at(self, value: i64) -> i32 {
        match self {
            Self::By(by) => by,
            Self::ToTen(sign) => sign * (10 - (value % 10 * i64::from(sign)).rem_euclid(10) as i32),
        }
    }

    /// For what has too few values to count in tens.
    pub fn sign(self) -> i32 {
        let (Self::By(by) | Self::ToTen(by)) = self;
        by.signum()
    }
}

/// The place `by` further on among `count`, round the ends.
pub fn cycle(place: usize, by: i32, count: usize) -> usize {
    (place as i32 + by).rem_euclid(count.max(1) as i32) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_to_ten_lands_on_one_from_either_side_of_zero() {
        let values = [-13, -10, 0, 7, 20];
        let reached =
            |sign| values.map(|value| value + i64::from(Step::ToTen(sign).amount_at(value)));
        assert_eq!([reached(1), reached(-1)], [[-10, 0, 10, 10, 30], [-20, -20, -10, 0, 10]]);
    }
}
