//! A seed for the dice.
//!
//! On the handheld the kernel's generator may take a minute to become ready, and the clock starts
//! from a saved value. So nothing here waits for the first or trusts the second alone.

use std::hash::{BuildHasher, Hasher, RandomState};
use std::time::{Instant, SystemTime};

/// Seeds stay below 2^53, so that every reader of our JSON gets them back exactly.
const SEED_BITS: u32 = 53;

/// A seed that differs from run to run, without ever blocking.
pub fn fresh_seed() -> u64 {
    // The standard library keys this from the kernel, and reads /dev/urandom rather than wait.
    let mut mix = RandomState::new().build_hasher();
    stir_in_timing(&mut mix);
    mix.finish() >> (u64::BITS - SEED_BITS)
}

/// Adds what varies even while the kernel's pool does not: the moment at which the player started
/// the app, to the nanosecond, and how long each of a few system calls takes.
fn stir_in_timing(mix: &mut impl Hasher) {
    use std::hash::Hash;
    SystemTime::now().hash(mix);
    for _ in 0..32 {
        std::process::id().hash(mix);
        Instant::now().hash(mix);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::hash::DefaultHasher;

    use super::*;

    #[test]
    fn seeds_differ_and_fit_a_json_number() {
        let seeds: BTreeSet<_> = (0..100).map(|_| fresh_seed()).collect();
        assert_eq!(seeds.len(), 100);
        assert!(seeds.iter().all(|&seed| seed as f64 as u64 == seed));
    }

    #[test]
    fn seeds_differ_even_when_the_kernel_repeats_itself() {
        let with_fixed_key = |_| {
            let mut mix = DefaultHasher::new();
            stir_in_timing(&mut mix);
            mix.finish()
        };
        assert_eq!((0..100).map(with_fixed_key).collect::<BTreeSet<_>>().len(), 100);
    }
}
