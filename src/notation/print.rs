//! Writes a structure as notation that reads back as the same structure.

use std::fmt::{self, Display, Formatter};

use super::{
    Comparison, Criticals, Keep, Node, Operator, Relation, Reroll, Rounding, Sides, Sort, Term,
};

/// A precedence that no operand has.
const BRACKETED: u8 = 4;

impl Operator {
    /// What stands between its operands, and the name of the function that is written round them.
    fn spelling(self) -> (char, Option<&'static str>) {
        match self {
            Self::Add => ('+', None),
            Self::Subtract => ('-', None),
            Self::Multiply => ('*', None),
            Self::Divide => ('/', None),
            Self::Rounded(Rounding::Down) => ('/', Some("floor")),
            Self::Rounded(Rounding::Up) => ('/', Some("ceil")),
            Self::Rounded(Rounding::Nearest) => ('/', Some("round")),
            Self::AtLeast => (',', Some("max")),
            Self::AtMost => (',', Some("min")),
        }
    }

    pub(super) fn precedence(self) -> u8 {
        u8::from(self == Self::Multiply || self.divides())
    }
}

impl Node {
    pub(super) fn precedence(&self) -> u8 {
        match self {
            Self::Binary(_, operator, _) if operator.spelling().1.is_none() => {
                operator.precedence()
            }
            Self::Negate(_) => 2,
            _ => 3,
        }
    }

    /// Writes the arithmetic with `gap` round its operators, and leaves each term to `term`.
    /// Without a gap, a repeated roll is written once.
    pub(super) fn write_with(
        &self,
        f: &mut Formatter,
        gap: &str,
        term: &mut dyn FnMut(&mut Formatter, &Term) -> fmt::Result,
    ) -> fmt::Result {
        let mut operand = |f: &mut Formatter, operand: &Self, least: u8| {
            let (open, close) = if operand.precedence() < least { ("(", ")") } else { ("", "") };
            f.write_str(open)?;
            operand.write_with(f, gap, term)?;
            f.write_str(close)
        };
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Dice(dice) => term(f, dice),
            Self::Negate(inner) => {
                f.write_str("-")?;
                // Some chat bots take -d20 for disadvantage.
                let is_d20 =
                    inner.as_dice().is_some_and(|it| (it.count, it.sides) == (1, Sides::D20));
                operand(f, inner, if is_d20 && gap.is_empty() { BRACKETED } else { 2 })
            }
            Self::Absolute(inner) => {
                f.write_str("abs(")?;
                operand(f, inner, 0)?;
                f.write_str(")")
            }
            Self::Labelled(inner, label) => {
                operand(f, inner, 3)?;
                // With a gap the dice are listed in square brackets, and subtotals tell the labels.
                if gap.is_empty() { write!(f, "[{}]", label.as_str()) } else { Ok(()) }
            }
            Self::Binary(left, operator, right) => {
                let (sign, function) = operator.spelling();
                function.map_or(Ok(()), |name| write!(f, "{name}("))?;
                let is_notation = gap.is_empty() && function.is_none();
                let bracketed = looks_like_target(left, *operator, right)
                    .map(|looks| if looks && is_notation { BRACKETED } else { 0 });
                operand(f, left, bracketed[0].max(operator.precedence()))?;
                write!(f, "{}{sign}{gap}", if sign == ',' { "" } else { gap })?;
                operand(f, right, bracketed[1].max(operator.precedence() + 1))?;
                function.map_or(Ok(()), |_| f.write_str(")"))
            }
            Self::Group(members, keep) => {
                let mut members = &members[..];
                // The better of two stays spelled out, like the other wild-die rolls.
                if gap.is_empty()
                    && members.len() > 1 + usize::from(keep.is_some())
                    && members.iter().all(|member| *member == members[0])
                    && members[0].term_count() > 0
                {
                    write!(f, "{}", members.len())?;
                    members = &members[..1];
                }
                f.write_str("{")?;
                for (index, member) in members.iter().enumerate() {
                    if index > 0 {
                        write!(f, ",{gap}")?;
                    }
                    operand(f, member, 0)?;
                }
                f.write_str("}")?;
                keep.map_or(Ok(()), |keep| write!(f, "{keep}"))
            }
        }
    }
}

/// For each operand, whether it counts hits where its comparison could be taken for a target.
fn looks_like_target(left: &Node, operator: Operator, right: &Node) -> [bool; 2] {
    let counted = |node: &Node| match node {
        Node::Dice(dice) if dice.hits.is_some() => Some(dice.kept()),
        _ => None,
    };
    let is_sum_before = |dice: usize| {
        (dice == 1 || left.term_count() > 0) && !left.has_dice(&|dice| dice.hits.is_some())
    };
    let is_number_added = operator.precedence() == 0 && right.term_count() == 0;
    [counted(left) == Some(1) && is_number_added, counted(right).is_some_and(is_sum_before)]
}

impl Display for Node {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.write_with(f, "", &mut |f, term| write!(f, "{term}"))
    }
}

impl Display for Keep {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Highest(count) => write!(f, "kh{count}"),
            Self::Lowest(count) => write!(f, "kl{count}"),
            Self::DropHighest(count) => write!(f, "dh{count}"),
            Self::DropLowest(count) => write!(f, "dl{count}"),
        }
    }
}

impl Display for Comparison {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}{}", ["<", "<=", "=", ">=", ">"][self.relation as usize], self.value)
    }
}

/// Writes a rule's trigger, where a bare number means "equal".
fn write_trigger(f: &mut Formatter, rule: &str, when: Comparison) -> fmt::Result {
    if when.relation == Relation::Equal && when.value >= 0 {
        write!(f, "{rule}{}", when.value)
    } else {
        write!(f, "{rule}{when}")
    }
}

/// Writes the faces of a d20 that `rule` flags.
fn write_criticals(f: &mut Formatter, rule: &str, faces: u32) -> fmt::Result {
    let ends = [Relation::Equal, Relation::AtLeast, Relation::AtMost];
    let mut tests = ends
        .into_iter()
        .flat_map(|relation| (1..=20).map(move |value| Comparison { relation, value }));
    match tests.find(|&test| Criticals::faces(test) == faces) {
        Some(test) if rule == "cs" && Criticals::is_like_a_count(test) => {
            write!(f, "{rule}{}", test.to_string().replace('=', ""))
        }
        Some(test) => write_trigger(f, rule, test),
        None => (1..=20).filter(|n| faces >> n & 1 == 1).try_for_each(|n| write!(f, "{rule}{n}")),
    }
}

impl Display for Term {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}{}", self.count, self.sides)?;
        if self.bonus != 0 {
            write!(f, "{}{}", if self.bonus > 0 { 'b' } else { 'p' }, self.bonus.unsigned_abs())?;
        }
        match self.reroll {
            Some(Reroll { when, once: true, lone }) => {
                write_trigger(f, if lone { "rl" } else { "ro" }, when)?;
            }
            // `r1<3` would be Foundry's reroll of one die.
            Some(Reroll { when, .. }) if self.hits.is_some_and(|hits| hits.passes(1)) => {
                write!(f, "r{when}")?;
            }
            Some(Reroll { when, .. }) => write_trigger(f, "r", when)?,
            None => {}
        }
        // Hits go first: after a bare `!` they would be read as its trigger.
        if let Some(hits) = self.hits {
            write!(f, "{hits}")?;
        }
        if let Some(failures) = self.failures {
            write_trigger(f, "f", failures)?;
        }
        if let Some(explode) = self.explode {
            let rule = if explode.compound { "!!" } else { "!" };
            if explode.when == Comparison::equal(self.sides.highest()) {
                f.write_str(rule)?;
            } else {
                write_trigger(f, rule, explode.when)?;
            }
        }
        self.keep.map_or(Ok(()), |keep| write!(f, "{keep}"))?;
        for (rule, number) in [("min", self.least), ("max", self.most), ("t", self.twice)] {
            number.map_or(Ok(()), |number| write!(f, "{rule}{number}"))?;
        }
        write_criticals(f, "cs", self.criticals.successes)?;
        write_criticals(f, "cf", self.criticals.failures)?;
        f.write_str(self.sort.map_or("", |sort| if sort == Sort::Rising { "sa" } else { "sd" }))
    }
}
