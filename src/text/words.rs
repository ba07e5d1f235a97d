//! What a line says, whatever its blanks, quotes, letter case and accents.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const BYTE_ORDER_MARK: char = '\u{feff}';
/// Bytes of a name that are shown and compared: many screens' width.
const LONGEST_NAME: usize = 2048;

/// As many whole characters as fit in `bytes`.
pub fn start_of(text: &str, bytes: usize) -> &str {
    let end = (0..=bytes.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

/// The same, with dots for whatever is left out.
pub fn abridge(text: &str, bytes: usize) -> String {
    format!("{}{}", start_of(text, bytes), if text.len() > bytes { "..." } else { "" })
}

/// Without the blanks around it, invisible ones included.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, BYTE_ORDER_MARK | '\u{200b}' | '\u{1a}')
    })
}

/// Whether a line is blank or a comment.
pub fn says_nothing(line: &str) -> bool {
    let line = trim(line);
    line.is_empty() || line.starts_with(['#', ';']) || line.starts_with("//")
}

/// What is inside the brackets of a `[Heading]` line.
pub fn heading(line: &str) -> Option<&str> {
    let inside = trim(line).strip_prefix('[')?;
    let close = inside.match_indices(']').find(|&(at, _)| says_nothing(&inside[at + 1..]))?;
    Some(&inside[..close.0])
}

fn straight(c: char) -> char {
    match c {
        '‘' | '’' | '‚' => '\'',
        '“' | '”' | '„' => '"',
        _ => c,
    }
}

/// Without the blanks and the quotes, straight or curly, around it.
pub fn unquote(text: &str) -> &str {
    let text = trim(text);
    let mut inside = text.chars();
    match (inside.next().map(straight), inside.next_back().map(straight)) {
        (Some(open @ ('"' | '\'')), Some(close))
            if open == close && !inside.clone().any(|c| straight(c) == open) =>
        {
            unquote(inside.as_str())
        }
        _ => text,
    }
}

/// Without the variation selectors that phones put after a symbol, to have it drawn as an emoji.
pub fn without_selectors(text: &str) -> String {
    text.replace(['\u{fe0e}', '\u{fe0f}'], "")
}

/// With a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// What the screen calls a key of a file, unless that gives a label.
pub fn label_of(key: &str, label: Option<&str>) -> String {
    tidy(label.unwrap_or(&capitalised(&key.replace('_', " "))))
}

/// With single blanks between its words.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A name as it is shown: one line, with single blanks, straight quotes and composed accents.
pub fn tidy(name: &str) -> String {
    let name = one_line(start_of(unquote(name), LONGEST_NAME));
    if name.is_ascii() { name } else { name.chars().map(straight).nfc().collect() }
}

/// A name as it is compared: tidy, in lower case and without accents.
pub fn fold(name: &str) -> String {
    let name = tidy(name).to_lowercase();
    if name.is_ascii() {
        return name;
    }
    // Unicode keeps a stroke, or a missing dot, as part of its letter.
    let plain = |letter: char| match letter {
        'ł' => 'l',
        'ø' => 'o',
        'đ' => 'd',
        'ħ' => 'h',
        'ı' => 'i',
        other => other,
    };
    name.nfd().filter(|&c| !is_combining_mark(c)).map(plain).collect()
}

/// Whether `name` has any of these words or phrases, whole, in any letter case.
pub fn has_any_word(name: &str, phrases: &[String]) -> bool {
    let spaced =
        |text: &str| format!(" {} ", fold(text).replace(|c: char| !c.is_alphanumeric(), " "));
    let name = spaced(name);
    phrases.iter().any(|phrase| name.contains(&spaced(phrase)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_compared_without_accents_or_strokes() {
        assert_eq!(fold("Łódź Ğış Épée Ørn Đồng"), "lodz gis epee orn dong");
    }
}
