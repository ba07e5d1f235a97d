//! A result on one line, for the console: `4d6r1dl1+2: [5, (1r), 3, 6, (2)] + 2 = 16`.
//!
//! Round brackets hold what does not count. `r` marks a rerolled die, `!` one that exploded, `*` a
//! hit and `f` a failure.

use std::fmt::{self, Display, Formatter};

use super::evaluate::{Cast, percentile};
use super::{Evaluation, Term};

impl Display for Evaluation {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}: ", self.roll())?;
        let casts = self.casts_in_order();
        let mut terms = casts.chunk_by(|a, b| a.term == b.term);
        self.roll().expr().write_with(f, " ", &mut |f, rules| {
            f.write_str("[")?;
            let mut separator = "";
            for cast in terms.next().unwrap_or_default() {
                f.write_str(separator)?;
                separator = self.write_cast(f, rules, cast)?;
            }
            f.write_str("]")
        })?;
        self.total().map_or(Ok(()), |total| write!(f, " = {total}"))
    }
}

impl Evaluation {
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
        if last.kept {
            write!(f, "{}{marks}", cast.value)?;
            for passed_over in tens.iter().filter(|die| !die.kept) {
                write!(f, " ({})", percentile(passed_over.value, last.value))?;
            }
        } else {
            write!(f, "({}{marks})", cast.value)?;
        }
        Ok(if compounds { "+" } else { ", " })
    }
}
