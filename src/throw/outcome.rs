//! What a roll came to.

use crate::notation::{EvalError, Evaluation, Thrown};

/// How one die came by its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landing {
    /// How far the face that counts was from level when it was read.
    pub tilt_degrees: f32,
    /// It kept its value from the last roll, and was not thrown.
    pub held: bool,
    /// Its value was chosen by the rig.
    pub rigged: bool,
}

/// A finished roll, with the dice of every batch.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The total, or what stopped the roll.
    pub total: Result<i64, EvalError>,
    /// The roll, its dice and its scores.
    pub evaluation: Evaluation,
    /// One for each of [`Self::dice`].
    pub landings: Vec<Landing>,
    /// Simulated time from the throw to the result.
    pub seconds: f32,
    /// Whether any die was rigged, held ones included.
    pub rigged: bool,
    /// How many times a cocked or stacked die was nudged.
    pub nudges: u32,
}

impl Outcome {
    /// Every die that was read, indexed by id.
    pub fn dice(&self) -> &[Thrown] {
        self.evaluation.dice()
    }

    /// The ids of the dice that were held for this throw.
    pub(crate) fn held(&self) -> impl Iterator<Item = usize> {
        (0..self.landings.len()).filter(|&id| self.landings[id].held)
    }
}
