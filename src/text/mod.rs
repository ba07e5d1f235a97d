//! Text as people really save it: in several encodings, with any line ends, curly quotes and
//! comments, and under any name.

mod encoding;
mod file_names;
mod lines;
mod toml;
mod typography;
mod words;

pub use self::toml::{Path, TomlText};
pub use encoding::{Decoded, decode};
pub use file_names::{Listing, Stray, Subfolder, table_stem, toml_stem};
pub use lines::{insert_lines, line_end, lines, lines_at, normalised, remove_damage, splice};
pub use typography::{counted, percent, signed, with_minus};
pub use words::{
    abridge, capitalised, fold, has_any_word, heading, label_of, one_line, says_nothing, start_of,
    tidy, trim, unquote, without_selectors,
};
