//! Why a roll was refused, or could not be finished.

use std::fmt;

use super::MAX_CHAIN;
use crate::dice::Kind;

/// Characters of a long roll that are shown on each side of the caret.
const CONTEXT: usize = 36;

/// A refused roll. It prints as three lines: the cause, the roll, and a caret under the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    message: String,
    column: usize,
    excerpt: String,
    caret: usize,
}

/// Why an evaluation stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EvalError {
    #[error("rerolls and explosions reached {MAX_CHAIN} dice; throw fewer, or repeat fewer faces")]
    EndlessChain,
    #[error("the divisor rolled zero; throw again, or add to the divisor")]
    DivisionByZero,
    #[error("the total passed a million million; use smaller numbers")]
    TooLarge,
    #[error("{given} values were given for {wanted} dice")]
    TooManyValues { given: usize, wanted: usize },
    #[error("a {} die has no face {value}", kind.name())]
    NoSuchFace { kind: Kind, value: i32 },
}

impl ParseError {
    pub(super) fn new(text: &str, column: usize, message: impl Into<String>) -> Self {
        let start = if column > 2 * CONTEXT { column - CONTEXT } else { 0 };
        let mut excerpt = String::from(if start > 0 { "..." } else { "" });
        let caret = excerpt.len() + column - start;
        // A tab or an escape would move the caret from its place.
        let mut shown = text.chars().skip(start).map(|c| if c.is_control() { ' ' } else { c });
        excerpt.extend(shown.by_ref().take(column - start + CONTEXT));
        if shown.next().is_some() {
            excerpt.push_str("...");
        }
        Self { message: message.into(), column, excerpt, caret }
    }

    /// The cause and the way out, on one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The place, in characters from 0.
    pub fn column(&self) -> usize {
        self.column
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n  {}\n  {}^", self.message, self.excerpt, " ".repeat(self.caret))
    }
}

impl std::error::Error for ParseError {}
