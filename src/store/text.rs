//! Text as people really save it: in several encodings, with any line ends, and curly quotes.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const BYTE_ORDER_MARK: char = '\u{feff}';
/// Bytes of a name that are shown and compared: many screens' width.
const LONGEST_NAME: usize = 2048;

/// Bytes 0x80 to 0x9f of Windows-1252. All others are the Unicode characters of the same number.
const WINDOWS_HIGH: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    Utf8,
    Utf16 {
        big_endian: bool,
    },
    /// Notepad's "ANSI". Every byte has a character, so other code pages survive a save too.
    Windows1252,
}

/// A text file, which is saved in the form in which it was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    pub content: String,
    encoding: Encoding,
    marked: bool,
}

// A file may take a good part of the memory, so text is converted and edited with few copies.
impl Text {
    pub fn new(content: String) -> Self {
        Self { content, encoding: Encoding::Utf8, marked: false }
    }

    pub fn decode(bytes: Vec<u8>) -> Self {
        let (mut content, encoding) = match utf16_is_big_endian(&bytes) {
            Some(big_endian) => decode_utf16(&bytes, big_endian),
            None => match String::from_utf8(bytes) {
                Ok(content) => (content, Encoding::Utf8),
                Err(error) => decode_bytes(error.as_bytes()),
            },
        };
        let marked = content.starts_with(BYTE_ORDER_MARK);
        if marked {
            content.remove(0);
        }
        content.shrink_to_fit();
        Self { content, encoding, marked }
    }

    pub fn encode(self) -> Vec<u8> {
        let (mut content, mark) = (self.content, BYTE_ORDER_MARK.to_string());
        if self.marked {
            splice(&mut content, 0..0, &mark);
        }
        match self.encoding {
            Encoding::Utf16 { big_endian } => {
                let order = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                let start: Vec<u8> = content.encode_utf16().take(2).flat_map(order).collect();
                if utf16_is_big_endian(&start) != Some(big_endian) {
                    splice(&mut content, 0..0, &mark);
                }
                let length = 2 * content.encode_utf16().count();
                collect_exactly(length, content.encode_utf16().flat_map(order))
            }
            Encoding::Windows1252 if content.chars().all(|c| windows_byte(c).is_some()) => {
                collect_exactly(content.chars().count(), content.chars().filter_map(windows_byte))
            }
            Encoding::Utf8 | Encoding::Windows1252 => content.into_bytes(),
        }
    }

    /// Blanks the lines that hold zero bytes, which no editor writes and a failing card does.
    /// Gives the number of the first.
    pub fn remove_damage(&mut self) -> Option<usize> {
        let damaged = |line: &str| line.contains('\0');
        let first = lines(&self.content).position(damaged)?;
        let blank = |line| if damaged(line) { ending(line) } else { line };
        self.content = lines(&self.content).map(blank).collect();
        Some(first + 1)
    }
}

fn collect_exactly(length: usize, bytes: impl Iterator<Item = u8>) -> Vec<u8> {
    let mut collected = Vec::with_capacity(length);
    collected.extend(bytes);
    collected
}

/// `None` if the bytes do not start like UTF-16.
fn utf16_is_big_endian(bytes: &[u8]) -> Option<bool> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0xff, 0, ..] => Some(false),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0xff, ..] => Some(true),
        _ => None,
    }
}

fn decode_utf16(bytes: &[u8], big_endian: bool) -> (String, Encoding) {
    let order = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let units = bytes.as_chunks().0.iter().map(|&pair| order(pair));
    let characters = char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER));
    (characters.collect(), Encoding::Utf16 { big_endian })
}

/// Reads UTF-8, and whatever is not UTF-8 as Windows-1252.
fn decode_bytes(bytes: &[u8]) -> (String, Encoding) {
    let mut content = String::with_capacity(bytes.len());
    let (mut any_utf8, mut any_other) = (false, false);
    for chunk in bytes.utf8_chunks() {
        any_utf8 |= !chunk.valid().is_ascii();
        any_other |= !chunk.invalid().is_empty();
        content.push_str(chunk.valid());
        content.extend(chunk.invalid().iter().map(|&byte| windows_char(byte)));
    }
    (content, if any_other && !any_utf8 { Encoding::Windows1252 } else { Encoding::Utf8 })
}

fn windows_char(byte: u8) -> char {
    let high = byte.checked_sub(0x80).and_then(|index| WINDOWS_HIGH.chars().nth(index.into()));
    high.unwrap_or(byte.into())
}

fn windows_byte(c: char) -> Option<u8> {
    match WINDOWS_HIGH.chars().position(|high| high == c) {
        Some(index) => Some(0x80 + index as u8),
        None => u8::try_from(c).ok(),
    }
}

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

/// Replaces a range of bytes, and grows the text by no more than it must.
pub fn splice(text: &mut String, range: Range<usize>, new: &str) {
    text.reserve_exact(new.len());
    text.replace_range(range, new);
}

/// Adds lines at `at`, where a line starts or the text ends. They end as the first line does.
pub fn insert_lines(text: &mut String, at: usize, new: &[&str]) {
    let end = lines(text).next().map(ending).filter(|end| !end.is_empty()).unwrap_or("\n");
    let lead = if at > 0 && ending(&text[..at]).is_empty() { end } else { "" };
    let added = format!("{lead}{}{end}", new.join(end));
    splice(text, at..at, &added);
}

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

/// A name as it is shown: one line, with single blanks, straight quotes and composed accents.
pub fn tidy(name: &str) -> String {
    let name = start_of(unquote(name), LONGEST_NAME);
    let words = name.split(|c: char| c.is_whitespace() || c.is_control());
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_legacy_byte_survives_a_save() {
        let bytes: Vec<u8> = (1..=255).flat_map(|byte| [byte, b' ']).collect();
        assert_eq!(Text::decode(bytes.clone()).encode(), bytes);
        assert_eq!(Text::decode(b"\x93\xc9p\xe9e\x94 \x80\x9f".into()).content, "“Épée” €Ÿ");
    }

    #[test]
    fn names_are_compared_without_accents_or_strokes() {
        assert_eq!(fold("Łódź Ğış Épée Ørn Đồng"), "lodz gis epee orn dong");
    }

    #[test]
    fn a_legacy_file_becomes_utf8_when_it_must() {
        let mut text = Text::decode(b"\xe9 ".into());
        text.content.push('火');
        assert_eq!(text.encode(), "é 火".as_bytes());
    }

    #[test]
    fn lines_keep_their_ends() {
        assert_eq!(lines("a\r\nb\rc\n\nd").collect::<Vec<_>>(), ["a\r\n", "b\r", "c\n", "\n", "d"]);
        let mut text = String::from("a\r\nb");
        insert_lines(&mut text, 4, &["c"]);
        assert_eq!(text, "a\r\nb\r\nc\r\n");
    }

    #[test]
    fn utf16_gains_a_mark_when_it_could_not_be_told_without() {
        let mut text = Text::decode(b"a\0b\0".into());
        text.content.insert(0, '火');
        assert_eq!(Text::decode(text.encode()).content, "火ab");
    }
}
