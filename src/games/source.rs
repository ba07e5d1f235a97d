//! The text of a game file, and faults that name their place in it.

use std::fmt::Display;
use std::ops::Range;

use toml::Spanned;

use crate::text;

/// Bytes of a cause. It may quote the file, and must fit a screen.
const LONGEST_CAUSE: usize = 400;
const CURLY: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];

/// Why a game cannot be opened, or one of its rolls thrown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GameError(pub(super) String);

impl GameError {
    pub fn at(file: &str, line: usize, cause: impl Display) -> Self {
        let cause = cause.to_string().replace(char::is_control, " ");
        Self(format!("{file} line {line}: {}", text::abridge(&cause, LONGEST_CAUSE)))
    }

    /// The file and the line, up to the cause.
    pub fn place(&self) -> &str {
        &self.0[..self.0.len() - self.cause().len()]
    }

    /// Without the file and the line, for a player who did not write them.
    pub fn cause(&self) -> &str {
        let after_line = self.0.split_once(" line ").and_then(|(_, rest)| rest.split_once(": "));
        after_line.map_or(&self.0, |(_, cause)| cause)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Source {
    /// As messages call the file.
    pub name: String,
    pub text: String,
}

/// A script, and where it stands in its file.
#[derive(Debug)]
pub struct Script {
    pub code: String,
    pub first_line: usize,
    /// In the file. Escapes can give a script more lines than that.
    pub last_line: usize,
}

impl Script {
    /// In the file, of one of its own lines.
    pub fn line(&self, own: usize) -> usize {
        (self.first_line + own).min(self.last_line)
    }
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: text::normalised(text) }
    }

    /// The number of the line that holds this byte, from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    pub fn fault(&self, line: usize, cause: impl Display) -> GameError {
        GameError::at(&self.name, line, cause)
    }

    pub fn fault_at(&self, span: Range<usize>, cause: impl Display) -> GameError {
        self.fault(self.line_at(span.start), cause)
    }

    /// A fault of TOML or of a script, whose own words seldom name the slip that was made.
    pub fn syntax_fault(&self, line: usize, cause: impl Display) -> GameError {
        // A text that a curly quote fails to close runs on, and the fault comes on a later line.
        let is_unclosed = |line: &str| line.contains(CURLY) && line.matches('"').count() % 2 == 1;
        let line = self.text.lines().take(line).position(is_unclosed).map_or(line, |at| at + 1);
        let written = self.text.lines().nth(line - 1).unwrap_or_default();
        let cause = cause.to_string().replace("i32", "a whole number").replace("u32", "a count");
        let cause = cause.replace("i64", "a whole number");
        match likely_slip(written, &cause) {
            Some(slip) => self.fault(line, format!("{slip} ({cause})")),
            None => self.fault(line, cause),
        }
    }

    pub fn script(&self, value: Spanned<String>) -> Script {
        let span = value.span();
        // TOML leaves out a line end that directly follows the opening quotes.
        let starts_below =
            self.text[span.clone()].trim_start_matches(['\'', '"']).starts_with('\n');
        Script {
            first_line: self.line_at(span.start) + usize::from(starts_below),
            last_line: self.line_at(span.end),
            code: value.into_inner(),
        }
    }
}

/// What is probably wrong with a `line` that was refused for `cause`.
fn likely_slip(line: &str, cause: &str) -> Option<&'static str> {
    let has_between = |middle: u8, beside: fn(&u8) -> bool| {
        line.as_bytes().windows(3).any(|it| it[1] == middle && beside(&it[0]) && beside(&it[2]))
    };
    let slips = [
        (line.contains(CURLY), "the line has curly quotes; retype them as straight ones"),
        (
            line.contains(|c: char| c.is_whitespace() && !c.is_ascii()),
            "the line has a no-break space; retype its blanks",
        ),
        (line.contains(['–', '−']), "the line has a long dash; retype a minus as -"),
        (line.trim_start().starts_with("```"), "delete the lines of ``` round the text"),
        (line.trim() == "[rolls]", "each roll starts with [[rolls]], in double brackets"),
        (
            cause.contains("unquoted key") && line.trim_start().starts_with('['),
            "a label with blanks or accents needs quotes, as in [dice.\"épée\"]",
        ),
        (cause.contains("'$'"), "in a script, an input is input.NAME"),
        (has_between(b'.', u8::is_ascii_digit), "only whole numbers can be used"),
        (
            line.contains("= '") && has_between(b'\'', u8::is_ascii_alphabetic),
            "text with an apostrophe goes in three single quotes",
        ),
    ];
    slips.into_iter().find_map(|(is_there, slip)| is_there.then_some(slip))
}
