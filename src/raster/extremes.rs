//! The least and the greatest of some floats, found without comparing floats.
//!
//! On an in-order core each such comparison waits some eight cycles for its flags. Integers do not.

/// The least and the greatest value so far.
#[derive(Clone, Copy)]
pub struct Extremes(i32, i32);

impl Extremes {
    pub const NONE: Self = Self(rank(f32::MAX.to_bits() as i32), rank(f32::MIN.to_bits() as i32));

    pub fn with(self, value: f32) -> Self {
        let rank = rank(value.to_bits() as i32);
        Self(self.0.min(rank), self.1.max(rank))
    }

    pub fn get(self) -> (f32, f32) {
        (f32::from_bits(rank(self.0) as u32), f32::from_bits(rank(self.1) as u32))
    }
}

/// A float's bits sort as it does, once those of a negative one are flipped. This undoes itself.
const fn rank(bits: i32) -> i32 {
    bits ^ ((bits >> 31) as u32 >> 1) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_of_either_sign_are_ranked_as_floats_are() {
        let of = |values: &[f32]| values.iter().copied().fold(Extremes::NONE, Extremes::with).get();
        assert_eq!(of(&[-1.5, -20.0, -0.25]), (-20.0, -0.25));
        assert_eq!(of(&[0.5, -3.0, 7.0, 0.0]), (-3.0, 7.0));
        assert_eq!(of(&[]), (f32::MAX, f32::MIN));
    }
}
