//! Arithmetic on a sheet's numbers. It is that of notation, without dice.

use super::inputs::LONGEST_FILLED;
use crate::notation::constant;

/// Gives the number of a name in lower case, or why there is none.
pub type Lookup<'a> = &'a mut dyn FnMut(&str) -> Result<i64, String>;

/// Whether a stat or a counter can be called so.
pub fn is_a_name(name: &str) -> bool {
    name.starts_with(char::is_alphabetic) && !name.contains('.') && leading_name(name) == name
}

/// The dot is that of `hp.max`.
fn leading_name(text: &str) -> &str {
    let rest = text.trim_start_matches(|it: char| it.is_alphanumeric() || "_.".contains(it));
    &text[..text.len() - rest.len()]
}

/// Names may be written with or without their `$`.
pub fn work_out(formula: &str, lookup: Lookup) -> Result<i64, String> {
    if let Ok(number) = formula.trim().parse::<i32>() {
        return Ok(number.into());
    } else if formula.starts_with(char::is_alphabetic) && leading_name(formula) == formula {
        return lookup(&formula.to_lowercase());
    }
    let (mut filled, mut rest) = (String::new(), formula);
    while let Some(start) = rest.find(char::is_alphabetic) {
        let name = leading_name(&rest[start..]);
        filled += rest[..start].trim_end_matches('$');
        rest = &rest[start + name.len()..];
        // A blank keeps two numbers from running into one.
        filled += &match rest.trim_start().starts_with('(') {
            true => name.into(),
            false => format!(" ({})", lookup(&name.to_lowercase())?),
        };
    }
    constant(&(filled + rest)).map_err(|error| error.message().into())
}

pub fn mentions(formula: &str, name: &str) -> bool {
    let mut words = formula.split(|it: char| !it.is_alphanumeric() && it != '_');
    words.any(|word| word.eq_ignore_ascii_case(name))
}

/// Notation with each `$name` replaced. `None` if it has none outside its labels and its comment.
pub fn fill_in(notation: &str, lookup: Lookup) -> Option<Result<String, String>> {
    let is_a_name = |&(at, _): &(usize, &str)| {
        let before = &notation[..at];
        before.rfind('[') <= before.rfind(']')
            && !before.contains('#')
            && notation[at + 1..].starts_with(char::is_alphabetic)
    };
    let mut places = notation.match_indices('$').take(LONGEST_FILLED).filter(is_a_name).peekable();
    places.peek()?;
    let (mut filled, mut done) = (String::new(), 0);
    for (at, _) in places {
        let name = leading_name(&notation[at + 1..]);
        match lookup(&name.to_lowercase()) {
            Ok(number) => filled += &format!("{}{number}", &notation[done..at]),
            Err(cause) => return Some(Err(cause)),
        }
        done = at + 1 + name.len();
    }
    Some(Ok(filled + &notation[done..]))
}

/// Notation before its target or its comment, and from there on.
pub fn split_sum(written: &str) -> (&str, &str) {
    let end = ["#", " vs"].iter().filter_map(|mark| written.find(mark)).min();
    written.split_at(written[..end.unwrap_or(written.len())].trim_end().len())
}

/// A formula or notation with `by` added to the number at its end.
pub fn plus(written: &str, by: i64) -> String {
    let (sum, tail) = split_sum(written);
    let last = sum.rfind(['+', '-']).and_then(|at| {
        let (rest, number) = (sum[..at].trim_end(), sum[at..].replace(' ', "").parse::<i64>());
        // In `2 * -1` the number is no addend.
        let is_added = !rest.is_empty() && !rest.ends_with(['*', '/', '-', '+']);
        Some((rest, number.ok().filter(|_| is_added)?))
    });
    let (rest, old) = last.unwrap_or((sum, 0));
    match old.saturating_add(by) {
        0 => format!("{rest}{tail}"),
        new @ 1.. => format!("{rest} + {new}{tail}"),
        new => format!("{rest} - {}{tail}", new.unsigned_abs()),
    }
}
