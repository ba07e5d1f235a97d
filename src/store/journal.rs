//! `NAME.journal`: one line of header, and then the new contents of a file that is being rewritten.
//!
//! The header is a tag, the checksum of the contents, and that of the file that they replace.
//! Format 1 lacks the last.

const TAG: &str = "glass-dice journal";
/// No header is longer.
pub const HEADER_ROOM: u64 = 64;

/// A whole journal.
pub struct Journal {
    pub contents: Vec<u8>,
    /// The checksum of the file before the save.
    pub replaces: Option<u64>,
}

/// FNV-1a.
pub fn checksum(bytes: impl IntoIterator<Item = u8>) -> u64 {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, mix)
}

pub fn header(contents: &[u8], replaces: Option<u64>) -> String {
    let own = checksum(contents.iter().copied());
    match replaces {
        Some(old) => format!("{TAG} 2 {own:016x} {old:016x}\n"),
        None => format!("{TAG} 1 {own:016x}\n"),
    }
}

impl Journal {
    /// `None` if it was cut off.
    pub fn parse(mut bytes: Vec<u8>) -> Option<Self> {
        let length = bytes.iter().position(|&byte| byte == b'\n')? + 1;
        let line = String::from_utf8(bytes.drain(..length).collect()).ok()?;
        let replaces = line.split_whitespace().nth(4);
        let replaces = replaces.and_then(|digits| u64::from_str_radix(digits, 16).ok());
        (line == header(&bytes, replaces)).then_some(Self { contents: bytes, replaces })
    }

    /// Whether the save alone explains `file`: it had not been touched yet, or was being written.
    pub fn explains(&self, file: &[u8]) -> bool {
        // FAT may record a file's size before its data arrives.
        let has_arrived = |(found, new): (&u8, &u8)| found == new || *found == 0;
        let is_partial =
            file.len() <= self.contents.len() && file.iter().zip(&self.contents).all(has_arrived);
        is_partial || self.replaces == Some(checksum(file.iter().copied()))
    }
}
