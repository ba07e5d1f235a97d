//! A roll and its dice on one line, for the console: `4d6r1dl1+2: [5, (1r), 3, 6, (2)] + 2`.
//!
//! Round brackets hold what does not count. `r` marks a rerolled die, `!` one that exploded, `*` a
//! hit and `f` a failure.

use std::fmt::{self, Display, Formatter};

use super::evaluate::Cast;
use super::{Evaluation, Sides, Sort, Term};

impl Display for Evaluation {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}: ", self.roll())?;
        let casts = self.casts_in_order();
        let mut terms = casts.chunk_by(|a, b| a.term == b.term);
        self.roll().node().write_with(f, " ", &mut |f, rules| {
            f.write_str("[")?;
            let mut separator = "";
            for cast in self.sorted(rules, terms.next().unwrap_or_default()) {
                f.write_str(separator)?;
                separator = self.write_cast(f, rules, cast)?;
            }
            f.write_str("]")
        })
    }
}

impl Evaluation {
    /// A die's rerolls and explosions stay with it.
    fn sorted<'a>(&self, rules: &Term, casts: &'a [Cast]) -> impl Iterator<Item = &'a Cast> {
        let mut chains: Vec<&[Cast]> = casts.chunk_by(|a, b| a.chain == b.chain).collect();
        if let Some(sort) = rules.sort {
            let stands = |cast: &&Cast| !self.dice()[cast.ids.start].rerolled;
            let sign = if sort == Sort::Rising { 1 } else { -1 };
            chains.sort_by_cached_key(|chain| -> i64 {
                chain.iter().filter(stands).map(|cast| sign * rules.worth(cast.value)).sum()
            });
        }
        chains.into_iter().flatten()
    }

    /// Writes one value, and gives what separates it from the next.
    fn write_cast(
        &self,
        f: &mut Formatter,
        rules: &Term,
        cast: &Cast,
    ) -> Result<&'static str, fmt::Error> {
        let dice = &self.dice()[cast.ids.clone()];
        let (tens, last) = (&dice[..dice.len() - 1], dice[dice.len() - 1]);
        let compounds = last.exploded && rules.explode.is_some_and(|explode| explode.compound);
        let marks = [
            (last.rerolled, 'r'),
            (last.exploded, '!'),
            (last.hit && !compounds, '*'),
            (last.failure && !compounds, 'f'),
        ];
        let marks: String = marks.iter().filter(|(on, _)| *on).map(|(_, mark)| mark).collect();
        let is_whole = !last.rerolled && rules.explode.is_none_or(|explode| !explode.compound);
        let value = match (rules.own_face(cast.value), rules.bounded(cast.value)) {
            (Some(blank), _) if blank.text.is_empty() => "–".into(),
            (Some(face), _) => face.text.clone(),
            (None, _) if rules.sides == Sides::Coin => last.kind.badge(last.value),
            (None, bound) if is_whole && bound != cast.value => format!("{}→{bound}", cast.value),
            (None, _) => cast.value.to_string(),
        };
        if last.kept {
            write!(f, "{value}{marks}")?;
            for passed_over in tens.iter().filter(|die| !die.kept) {
                write!(f, " ({})", Sides::Percent.read(&[passed_over.value, last.value]))?;
            }
        } else {
            write!(f, "({value}{marks})")?;
        }
        Ok(if compounds { "+" } else { ", " })
    }
}
