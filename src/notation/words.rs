//! A roll in plain words, for players who do not read notation.

use super::{Comparison, Keep, Node, Operator, Relation, Roll, Rounding, Sides, Term};

impl Roll {
    /// `12d6ro<5>=5` is "12d6 (reroll under 5 once, hits on 5+)".
    pub(crate) fn in_words(&self) -> String {
        if self.is_questioned() {
            return format!("{self} (which is meant?)");
        }
        let target = self.target().map(|target| format!(", needs {}", values(target)));
        self.node().in_words() + &target.unwrap_or_default()
    }
}

impl Node {
    pub fn in_words(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Dice(dice) => match rules(dice).join(", ") {
                none if none.is_empty() => name(dice),
                rules => format!("{} ({rules})", name(dice)),
            },
            Self::Negate(inner) => format!("−{}", operand(inner, 2)),
            Self::Absolute(inner) => format!("{}, without its sign", inner.in_words()),
            Self::Labelled(inner, label) => format!("{} {}", operand(inner, 1), label.as_str()),
            Self::Binary(left, operator, right) => {
                let least = operator.precedence();
                let (first, second) = (operand(left, least), operand(right, least + 1));
                match operator {
                    Operator::Add => format!("{first} + {second}"),
                    Operator::Subtract => format!("{first} − {second}"),
                    Operator::Multiply => format!("{first} × {second}"),
                    Operator::Divide => format!("{first} / {second}"),
                    Operator::Rounded(Rounding::Down) => {
                        format!("{first} / {second}, rounded down")
                    }
                    Operator::Rounded(Rounding::Up) => format!("{first} / {second}, rounded up"),
                    Operator::Rounded(Rounding::Nearest) => format!("{first} / {second}, rounded"),
                    Operator::AtLeast => format!("{first}, at least {second}"),
                    Operator::AtMost => format!("{first}, at most {second}"),
                }
            }
            Self::Group(members, keep) => group(members, *keep),
        }
    }
}

/// In brackets if it binds less tightly than `least`, or ends in a clause as a function does.
fn operand(node: &Node, least: u8) -> String {
    let is_function = matches!(node, Node::Absolute(_) | Node::Binary(..)) && node.precedence() > 2;
    match is_function || node.precedence() < least {
        true => format!("({})", node.in_words()),
        false => node.in_words(),
    }
}

fn group(members: &[Node], keep: Option<Keep>) -> String {
    let listed = match members {
        [first, rest @ ..] if !rest.is_empty() && rest.iter().all(|member| member == first) => {
            format!("{} rolls of {}", members.len(), first.in_words())
        }
        _ => members.iter().map(|it| operand(it, 0)).collect::<Vec<String>>().join(" and "),
    };
    keep.map_or(listed.clone(), |keep| format!("({listed}, {})", keeping(keep)))
}

fn name(dice: &Term) -> String {
    match (dice.count, dice.sides) {
        (1, Sides::Coin) => "a coin".into(),
        (count, Sides::Coin) => format!("{count} coins"),
        (1, Sides::Fate) => "a Fate die".into(),
        (count, Sides::Fate) => format!("{count} Fate dice"),
        (count, Sides::Percent) => format!("{count}d100"),
        (count, sides) => format!("{count}{sides}"),
    }
}

/// In the order in which they apply.
fn rules(dice: &Term) -> Vec<String> {
    let further_tens = match dice.bonus {
        0 => None,
        1 => Some("a bonus die".into()),
        -1 => Some("a penalty die".into()),
        count @ 2.. => Some(format!("{count} bonus dice")),
        count => Some(format!("{} penalty dice", -count)),
    };
    let once = |once: bool| if once { " once" } else { "" };
    let rules = [
        further_tens,
        dice.reroll.map(|it| match it.lone {
            true => format!("reroll one die that shows {}", values(it.when)),
            false => format!("reroll {}{}", values(it.when), once(it.once)),
        }),
        dice.explode.map(|it| format!("{} explodes", values(it.when))),
        dice.least.map(|least| format!("each at least {least}")),
        dice.most.map(|most| format!("each at most {most}")),
        dice.keep.map(keeping),
        dice.hits.map(|hits| format!("hits on {}", values(hits))),
        dice.twice.map(|twice| format!("{twice}+ counts twice")),
        dice.failures.map(|failures| format!("{} cancels a hit", values(failures))),
    ];
    rules.into_iter().flatten().collect()
}

fn keeping(keep: Keep) -> String {
    let (words, count) = match keep {
        Keep::Highest(count) => ("keep highest", count),
        Keep::Lowest(count) => ("keep lowest", count),
        Keep::DropHighest(count) => ("drop highest", count),
        Keep::DropLowest(count) => ("drop lowest", count),
    };
    if count == 1 { words.into() } else { format!("{words} {count}") }
}

fn values(Comparison { relation, value }: Comparison) -> String {
    match relation {
        Relation::Less => format!("under {value}"),
        Relation::AtMost => format!("{value} or less"),
        Relation::Equal => value.to_string(),
        Relation::AtLeast => format!("{value}+"),
        Relation::Greater => format!("over {value}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_has_words() {
        for (notation, words) in [
            ("12d6ro<5>=5", "12d6 (reroll under 5 once, hits on 5+)"),
            ("2d20kh1+5 vs 15", "2d20 (keep highest) + 5, needs 15+"),
            ("d%p2 vs 55", "1d100 (2 penalty dice), needs 55 or less"),
            ("6{4d6dl1}", "6 rolls of 4d6 (drop lowest)"),
            ("{d8!,d6!}kh1-2", "(1d8 (8 explodes) and 1d6 (6 explodes), keep highest) − 2"),
            ("max(1d4-2,0)", "1d4 − 2, at least 0"),
            ("max(1,d4-2)[cold]+ceil(d6/2)", "(1d4 − 2, at least 1) cold + (1d6 / 2, rounded up)"),
            ("(2d6+6)*5", "(2d6 + 6) × 5"),
            ("(d8+4)[cold]+2dC+4dF", "(1d8 + 4) cold + 2 coins + 4 Fate dice"),
            ("7d10>=7f1t10", "7d10 (hits on 7+, 10+ counts twice, 1 cancels a hit)"),
            ("4d6min2max5kl3", "4d6 (each at least 2, each at most 5, keep lowest 3)"),
        ] {
            assert_eq!(notation.parse::<Roll>().unwrap().in_words(), words);
        }
    }
}
