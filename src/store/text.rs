//! Text as people really save it: in several encodings, with any line ends, and curly quotes.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const BYTE_ORDER_MARK: char = '\u{feff}';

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

/// A line that could not be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadLine {
    /// From 1.
    pub number: usize,
    pub cause: String,
}

impl Text {
    pub fn new(content: String) -> Self {
        Self { content, encoding: Encoding::Utf8, marked: false }
    }

    pub fn decode(bytes: &[u8]) -> Self {
        let (content, encoding) = match bytes {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0xff, 0, ..] => decode_utf16(bytes, false),
            [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0xff, ..] => decode_utf16(bytes, true),
            _ => decode_bytes(bytes),
        };
        match content.strip_prefix(BYTE_ORDER_MARK) {
            Some(rest) => Self { content: rest.into(), encoding, marked: true },
            None => Self { content, encoding, marked: false },
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        let mark = self.marked.then_some(BYTE_ORDER_MARK);
        let whole: String = mark.into_iter().chain(self.content.chars()).collect();
        match self.encoding {
            Encoding::Utf8 => whole.into_bytes(),
            Encoding::Utf16 { big_endian } => {
                let order = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                whole.encode_utf16().flat_map(order).collect()
            }
            Encoding::Windows1252 => {
                let bytes: Option<Vec<u8>> = whole.chars().map(windows_byte).collect();
                bytes.unwrap_or_else(|| whole.into_bytes())
            }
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

fn decode_utf16(bytes: &[u8], big_endian: bool) -> (String, Encoding) {
    let order = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| order(pair)).collect();
    (String::from_utf16_lossy(&units), Encoding::Utf16 { big_endian })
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

fn ending(line: &str) -> &str {
    &line[line.trim_end_matches(['\r', '\n']).len()..]
}

/// Adds lines before the line of index `at`, ended as the file's first line is.
pub fn insert_lines(text: &str, at: usize, new: &[&str]) -> String {
    let end = lines(text).next().map(ending).filter(|end| !end.is_empty()).unwrap_or("\n");
    let mut result: String = lines(text).take(at).collect();
    if !result.is_empty() && ending(&result).is_empty() {
        result.push_str(end);
    }
    result.extend(new.iter().flat_map(|&line| [line, end]));
    result.extend(lines(text).skip(at));
    result
}

/// Puts `new`, which brings its own end, in place of the line of this index.
pub fn replace_line(text: &str, index: usize, new: &str) -> String {
    lines(text).enumerate().map(|(at, line)| if at == index { new } else { line }).collect()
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
    let words = unquote(name).split(|c: char| c.is_whitespace() || c.is_control());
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
        assert_eq!(Text::decode(&bytes).encode(), bytes);
        assert_eq!(Text::decode(b"\x93\xc9p\xe9e\x94 \x80\x9f").content, "“Épée” €Ÿ");
    }

    #[test]
    fn names_are_compared_without_accents_or_strokes() {
        assert_eq!(fold("Łódź Ğış Épée Ørn Đồng"), "lodz gis epee orn dong");
    }

    #[test]
    fn a_legacy_file_becomes_utf8_when_it_must() {
        let mut text = Text::decode(b"\xe9 ");
        text.content.push('火');
        assert_eq!(text.encode(), "é 火".as_bytes());
    }

    #[test]
    fn lines_keep_their_ends() {
        assert_eq!(lines("a\r\nb\rc\n\nd").collect::<Vec<_>>(), ["a\r\n", "b\r", "c\n", "\n", "d"]);
        assert_eq!(insert_lines("a\r\nb", 2, &["c"]), "a\r\nb\r\nc\r\n");
    }
}
