//! Reads notation as people type and paste it. It refuses whatever could not be thrown, and
//! questions whatever could be meant in several ways.

mod comparisons;
mod diagnosis;
mod functions;
mod grammar;
mod groups;
mod prefixes;
mod question;
mod rules;
mod scanner;
mod stat_block;

use std::str::FromStr;

use super::bounds::Extent;
use super::roll::spelled_out;
use super::{Comparison, Node, ParseError, Roll};
use grammar::{Mode, Parser};

type Parsed<T> = Result<T, ParseError>;

/// Reads a roll such as `2d20kh1+5`. If it is questioned, the error has its readings.
pub fn parse(text: &str) -> Parsed<Roll> {
    let (parser, node) = unquestioned(text, Mode::Build)?;
    parser.into_roll(node)
}

impl Roll {
    /// Checks a tree that was built or edited in code as if it had been typed, but asks nothing.
    pub(crate) fn from_node(node: &Node, target: Option<Comparison>) -> Result<Self, ParseError> {
        parse_literal(&spelled_out(node, target))
    }

    /// What there is to ask about it.
    pub(crate) fn question(&self) -> Option<ParseError> {
        self.is_questioned().then(|| parse(self.as_str()).err()).flatten()
    }

    /// Whether its text would be questioned though its meaning is settled, as for a game's
    /// `10d6>=7`. Whoever stores the text must note that.
    pub(crate) fn is_only_literal(&self) -> bool {
        !self.is_questioned() && parse(self.as_str()).is_err()
    }
}

impl FromStr for Roll {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse(text)
    }
}

/// Reads a roll from a player's file. One that is questioned is kept, to be asked about before it
/// is thrown: see [`Roll::question`].
pub(crate) fn parse_stored(text: &str) -> Parsed<Roll> {
    let (parser, node) = Parser::read(text, Mode::Build, Some(&[]));
    match parser.is_questioned() {
        true => Ok(Roll::questioned(node?, parser.target, text.trim().into())),
        false => parser.into_roll(node?),
    }
}

/// Reads what the program itself has printed or thrown, by the letter and with no question.
pub(crate) fn parse_literal(text: &str) -> Parsed<Roll> {
    let (parser, node) = Parser::read(text, Mode::Build, None);
    parser.into_roll(node?)
}

/// Reads a game's roll, into which its inputs have been written. `None` means that no dice are
/// left.
pub(crate) fn parse_filled_in(text: &str) -> Parsed<Option<Roll>> {
    let (parser, node) = Parser::read(text, Mode::AllowNoDice, None);
    let node = node?.pruned().filter(|node| node.term_count() > 0);
    node.map(|node| Roll::from_node(&node, parser.target)).transpose()
}

/// Reads what is to be added to a roll. It may be only a number, and has no target of its own.
pub(super) fn parse_addend(text: &str) -> Parsed<Node> {
    let (parser, node) = Parser::read(text, Mode::AllowNoDice, None);
    match (node?, parser.target) {
        (_, Some(_)) => {
            Err(ParseError::new(text, 0, "an add-on has no target; give that to the roll"))
        }
        (node, None) => Ok(node),
    }
}

/// Works out arithmetic that has no dice.
pub(crate) fn constant(text: &str) -> Parsed<i64> {
    let node = parse_addend(text)?;
    match node.term_count() {
        0 => Ok(Extent::of(&node).constant()),
        _ => Err(ParseError::new(text, 0, "a formula has no dice")),
    }
}

/// Refuses an addend that can be read in several ways.
pub(crate) fn question_addend(text: &str) -> Parsed<()> {
    unquestioned(text, Mode::AllowNoDice).map(drop)
}

fn unquestioned(text: &str, mode: Mode) -> Parsed<(Parser<'_>, Node)> {
    let (parser, node) = Parser::read(text, mode, Some(&[]));
    match (parser.questions.first().map(|question| question.error(text, mode)), node) {
        (Some(question), Err(error)) if question.readings().is_empty() => Err(error),
        (Some(question), _) => Err(question),
        (None, node) => Ok((parser, node?)),
    }
}

impl Parser<'_> {
    fn into_roll(self, node: Node) -> Parsed<Roll> {
        match self.is_rewritten {
            true => Roll::from_node(&node, self.target),
            false => Ok(Roll::new(node, self.target, self.input.plain_text())),
        }
    }
}

/// Refuses what [`parse_stored`] does, mostly without building the roll: `200{d6}` is large.
pub(crate) fn check(text: &str) -> Parsed<Checked<'_>> {
    let (parser, node) = Parser::read(text, Mode::Check, Some(&[]));
    node?;
    let (plain, dice) = if parser.is_rewritten {
        parse_stored(text).map(|roll| (roll.to_string(), roll.physical_dice()))?
    } else if parser.is_questioned() {
        (text.trim().into(), parser.dice)
    } else {
        (parser.input.plain_text(), parser.dice)
    };
    Ok(Checked { written: text, text: plain, dice })
}

/// Notation that is known to parse, though it may be questioned.
pub(crate) struct Checked<'a> {
    written: &'a str,
    text: String,
    dice: usize,
}

impl<'a> Checked<'a> {
    pub fn written(&self) -> &'a str {
        self.written
    }

    /// As its roll prints.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn roll(&self) -> Roll {
        parse_stored(self.written).expect("it has passed the same checks")
    }

    pub fn is(&self, roll: &Roll) -> bool {
        self.text == roll.as_str() || (self.dice == roll.physical_dice() && self.roll() == *roll)
    }
}
