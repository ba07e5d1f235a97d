//! The curve by which things set off and arrive gently.

/// Eases a share from 0 to 1 in at both ends.
#[inline]
pub fn smoothstep(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}
