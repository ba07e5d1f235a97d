//! Lines with any ends, and edits that leave the other lines as they are.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

/// The lines, each with its own end: LF, CRLF or CR.
pub fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = match text.find(['\r', '\n']) {
            Some(at) if text[at..].starts_with("\r\n") => at + 2,
            Some(at) => at + 1,
            None => text.len(),
        };
        let line;
        (line, text) = text.split_at(end);
        (!line.is_empty()).then_some(line)
    })
}

/// The same, each with where it starts.
pub fn lines_at(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines(text).scan(0, |end, line| {
        *end += line.len();
        Some((*end - line.len(), line))
    })
}

fn ending(line: &str) -> &str {
    &line[line.trim_end_matches(['\r', '\n']).len()..]
}

/// That of the first line, or else LF.
pub fn line_end(text: &str) -> &str {
    lines(text).next().map(ending).filter(|end| !end.is_empty()).unwrap_or("\n")
}

/// With LF between its lines, none after the last, and composed accents.
pub fn normalised(text: &str) -> String {
    let lines: Vec<&str> = lines(text).map(|line| line.trim_end_matches(['\r', '\n'])).collect();
    lines.join("\n").nfc().collect()
}

/// Blanks the lines that hold zero bytes, which no editor writes and a failing card does. Gives the
/// number of the first.
pub fn remove_damage(text: &mut String) -> Option<usize> {
    let damaged = |line: &str| line.contains('\0');
    // Searching all of it at once is far quicker than parting it into lines.
    let first = damaged(text).then(|| lines(text).position(damaged))??;
    *text = lines(text).map(|line| if damaged(line) { ending(line) } else { line }).collect();
    Some(first + 1)
}

/// Whether there is more than zero bytes, and yet no line without one. UTF-16 that lacks its
/// byte-order mark is like that, and blanking its lines would leave nothing.
pub fn has_zeros_throughout(text: &str) -> bool {
    let mut written = lines(text).filter(|line| !line.trim().is_empty());
    written.all(|line| line.contains('\0')) && text.contains(|c: char| c.is_alphanumeric())
}

/// Replaces a range of bytes, and grows the text by no more than it must.
pub fn splice(text: &mut String, range: Range<usize>, new: &str) {
    text.reserve_exact(new.len());
    text.replace_range(range, new);
}

/// Adds lines at `at`, where a line starts or the text ends. They end as the first line does.
pub fn insert_lines(text: &mut String, at: usize, new: &[&str]) {
    let end = line_end(text);
    let lead = if at > 0 && ending(&text[..at]).is_empty() { end } else { "" };
    let added = format!("{lead}{}{end}", new.join(end));
    splice(text, at..at, &added);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_keep_their_ends() {
        assert_eq!(lines("a\r\nb\rc\n\nd").collect::<Vec<_>>(), ["a\r\n", "b\r", "c\n", "\n", "d"]);
        let mut text = String::from("a\r\nb");
        insert_lines(&mut text, 4, &["c"]);
        assert_eq!(text, "a\r\nb\r\nc\r\n");
    }
}
