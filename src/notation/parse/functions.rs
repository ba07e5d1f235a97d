//! `max`, `min`, `abs`, and the three that round.
//!
//! Inside `floor`, `ceil` and `round` a division is exact. What they hold is brought over one
//! denominator, so that it is divided only once: `ceil(1d6/2*3)` is `ceil(1d6*3/2)`.

use super::Parsed;
use super::grammar::{DIVIDES_BY_ZERO, Mode, Parser};
use super::question::Meaning;
use super::scanner::{Scanner, Source};
use crate::notation::bounds::Extent;
use crate::notation::{Keep, MAX_TOTAL, Node, Operator, Rounding};

const NO_DENOMINATOR: &str = "this cannot be rounded exactly; divide by dice only once and last, \
                              as in ceil((1d6+2)/1d4), and keep divisors small";

const FRACTION: &str = "Roll20 and Foundry keep this fraction, and a total here is a whole number";
const DOWN: Meaning = "rounded down";
const UP: Meaning = "rounded up";
const NEAREST: Meaning = "rounded to the nearest";

#[derive(Clone, Copy)]
pub enum Function {
    Bound(Operator),
    Absolute,
    Round(Rounding),
}

const NAMES: [(&str, Function); 6] = [
    ("max", Function::Bound(Operator::AtLeast)),
    ("min", Function::Bound(Operator::AtMost)),
    ("abs", Function::Absolute),
    ("floor", Function::Round(Rounding::Down)),
    ("ceil", Function::Round(Rounding::Up)),
    ("round", Function::Round(Rounding::Nearest)),
];

/// Takes a function's name and its opening bracket.
pub fn opening(input: &mut Scanner) -> Option<Function> {
    let mut opens = |name: &str| input.attempt(|input| input.eat(name) && input.eat("("));
    NAMES.into_iter().find(|(name, _)| opens(name)).map(|(_, function)| function)
}

impl Parser<'_> {
    /// Reads on from the opening bracket.
    pub fn call(&mut self, start: usize, function: Function) -> Parsed<(Node, Extent)> {
        let outside = (self.mode, self.is_exact);
        // The bounds of a call come from its tree, so that must be whole.
        if self.mode == Mode::Check {
            self.mode = Mode::Build;
        }
        self.is_exact |= matches!(function, Function::Round(_));
        let mut arguments = vec![self.nested(start)?.0];
        while matches!(function, Function::Bound(_)) && self.input.eat(",") {
            arguments.push(self.nested(start)?.0);
        }
        self.close(")", "a closing )")?;
        self.zero_empty(&mut arguments);
        (self.mode, self.is_exact) = outside;
        let node = match function {
            Function::Bound(_) if arguments.len() < 2 => {
                return self.input.refuse(start, "max and min take two values: max(1d4-2,0)");
            }
            Function::Bound(bound) => bounded(arguments, bound),
            Function::Absolute => Node::Absolute(arguments.remove(0).into()),
            Function::Round(rounding) => match rounded(&arguments[0], rounding) {
                Some(node) => node,
                None => return self.input.refuse(start, NO_DENOMINATOR),
            },
        };
        if let Node::Binary(_, Operator::Rounded(_), divisor) = node.without_label()
            && Extent::of(divisor).is_always_zero()
        {
            return self.input.refuse(start, DIVIDES_BY_ZERO);
        }
        let extent = Extent::of(&node);
        Ok((node, extent))
    }

    /// A pasted division that nothing rounds, and that may leave a fraction.
    pub fn question_division(&mut self, place: usize, dividend: Extent, divisor: Extent) {
        let is_fixed = |extent: Extent| extent.full.min == extent.full.max;
        let is_whole = is_fixed(dividend)
            && is_fixed(divisor)
            && dividend.constant().checked_rem(divisor.constant()) == Some(0);
        if self.input.source == Source::Tabletop && !self.is_exact && !is_whole {
            self.ask(place, FRACTION, &[DOWN, UP, NEAREST]);
        }
    }

    /// What `read` does, but exactly and then rounded, if that question has been answered.
    pub fn rounded_as_answered(&mut self, read: fn(&mut Self) -> Parsed<Node>) -> Parsed<Node> {
        let rounding = match self.answer(FRACTION) {
            None => return read(self),
            Some(DOWN) => Rounding::Down,
            Some(UP) => Rounding::Up,
            Some(_) => Rounding::Nearest,
        };
        self.is_exact = true;
        let node = read(self)?;
        match rounded(&node, rounding) {
            Some(node) => Ok(node),
            None if rounding == Rounding::Down => Ok(node),
            None => self.input.refuse(0, NO_DENOMINATOR),
        }
    }

    /// The value of something that has no dice, rounded down.
    pub fn whole_number(&self, node: &Node, extent: Extent) -> i64 {
        let exact = self.is_exact.then(|| rounded(node, Rounding::Down)).flatten();
        exact.map_or(extent, |node| Extent::of(&node)).constant()
    }

    /// The rest of a number such as `1.5`, which can stand only where it will be rounded.
    pub fn decimal(&mut self, whole: i64) -> Option<Node> {
        let point = self.input.at;
        let digits = self.input.chars.get(point + 1..)?.iter().take_while(|c| c.is_ascii_digit());
        let places = digits.count() as u32;
        if !self.is_exact || self.input.chars[point] != '.' || !(1..=6).contains(&places) {
            return None;
        }
        self.input.at += 1;
        let scale = 10_i64.pow(places);
        let scaled = whole.saturating_mul(scale).saturating_add(self.input.number()?);
        Some(Node::binary(Node::Number(scaled), Operator::Divide, Node::Number(scale)))
    }
}

/// Numbers are bounds on the dice, which count either way. Among several rolls, one is kept.
fn bounded(mut arguments: Vec<Node>, bound: Operator) -> Node {
    if arguments.iter().filter(|it| it.term_count() > 0).count() > 1 {
        let keep = if bound == Operator::AtLeast { Keep::Highest(1) } else { Keep::Lowest(1) };
        return Node::Group(arguments, Some(keep));
    }
    arguments.sort_by_cached_key(|it| usize::from(it.term_count() == 0));
    let first = arguments.remove(0);
    arguments.into_iter().fold(first, |node, number| Node::binary(node, bound, number))
}

fn rounded(node: &Node, rounding: Rounding) -> Option<Node> {
    let (dividend, divisor) = match node {
        Node::Labelled(inner, label) => {
            return Some(rounded(inner, rounding)?.labelled(Some(label.clone())));
        }
        Node::Binary(left, Operator::Divide, right) => {
            let (left, right) = (Fraction::of(left)?, Fraction::of(right)?);
            (times(left.numerator, right.denominator), times(right.numerator, left.denominator))
        }
        _ => match Fraction::of(node)? {
            Fraction { numerator, denominator: 1 } => return Some(numerator),
            Fraction { numerator, denominator } => (numerator, Node::Number(denominator)),
        },
    };
    let is_usable = |node: &Node| !Extent::of(node).is_too_large();
    (is_usable(&dividend) && is_usable(&divisor))
        .then(|| Node::binary(dividend, Operator::Rounded(rounding), divisor))
}

/// The numerator has no `/` of its own, and the denominator is above zero.
struct Fraction {
    numerator: Node,
    denominator: i64,
}

impl Fraction {
    /// `None` if a divisor has dice, or the denominator is too large.
    fn of(node: &Node) -> Option<Self> {
        let within = |inner: &Node, wrap: &dyn Fn(Node) -> Node| {
            Self::of(inner).map(|it| Self { numerator: wrap(it.numerator), ..it })
        };
        let (numerator, denominator) = match node {
            Node::Number(_) | Node::Dice(_) | Node::Binary(_, Operator::Rounded(_), _) => {
                (node.clone(), 1)
            }
            Node::Negate(inner) => return within(inner, &Node::negated),
            Node::Absolute(inner) => return within(inner, &|it| Node::Absolute(it.into())),
            Node::Labelled(inner, label) => {
                return within(inner, &|it| it.labelled(Some(label.clone())));
            }
            Node::Binary(left, Operator::Multiply, right) => {
                let (left, right) = (Self::of(left)?, Self::of(right)?);
                let product = Node::binary(left.numerator, Operator::Multiply, right.numerator);
                (product, left.denominator.checked_mul(right.denominator)?)
            }
            Node::Binary(_, Operator::Divide, right) if right.term_count() > 0 => return None,
            Node::Binary(left, Operator::Divide, right) => {
                let (left, right) = (Self::of(left)?, Self::of(right)?);
                let divisor = Extent::of(&right.numerator).constant();
                let scaled = times(left.numerator, right.denominator);
                let signed = if divisor < 0 { scaled.negated() } else { scaled };
                (signed, left.denominator.checked_mul(divisor.checked_abs()?)?)
            }
            Node::Binary(_, operator, _) => {
                let (mut both, denominator) = Self::in_common(node.children())?;
                (Node::binary(both.remove(0), *operator, both.remove(0)), denominator)
            }
            Node::Group(members, keep) => {
                let (members, denominator) = Self::in_common(members.iter())?;
                (Node::Group(members, *keep), denominator)
            }
        };
        (1..=MAX_TOTAL).contains(&denominator).then_some(Self { numerator, denominator })
    }

    /// Their numerators over one denominator.
    fn in_common<'a>(nodes: impl Iterator<Item = &'a Node>) -> Option<(Vec<Node>, i64)> {
        let each: Vec<Self> = nodes.map(Self::of).collect::<Option<_>>()?;
        let common = each.iter().try_fold(1_i64, |common, it| match common % it.denominator {
            0 => Some(common),
            _ => common.checked_mul(it.denominator),
        })?;
        let numerators = each.into_iter().map(|it| times(it.numerator, common / it.denominator));
        Some((numerators.collect(), common))
    }
}

fn times(node: Node, factor: i64) -> Node {
    if factor == 1 { node } else { Node::binary(node, Operator::Multiply, Node::Number(factor)) }
}
