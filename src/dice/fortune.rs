//! The results that a table cheers or groans at.

/// Which of the two a die, or a whole throw, is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fortune {
    /// A natural 20, or a game's critical success.
    Critical,
    /// A natural 1, or a game's critical failure.
    Fumble,
}
