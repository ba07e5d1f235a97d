//! What the app has to say of a scene beyond the fields that [`Scene`](super::Scene) was released
//! with.

use crate::dice::{Fortune, Style};

#[derive(Debug, Default)]
pub struct Staging {
    /// These take the place of the dice's hues and numerals.
    pub styles: Vec<Style>,
    /// The z of the near side of the rail's fence, if there is one.
    pub fence: Option<f32>,
    /// Bit `n` is set if die `n` must wait for its finest detail.
    pub waiting: u32,
    pub flourish: Option<Flourish>,
}

/// A moment of light on some dice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flourish {
    pub fortune: Fortune,
    /// Bit `n` stands for die `n`.
    pub dice: u32,
    /// From 0 to 1.
    pub progress: f32,
}
