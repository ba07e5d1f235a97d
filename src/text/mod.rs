//! Text as people really save it: in several encodings, with any line ends, and curly quotes.

mod encoding;
mod lines;
mod words;

pub use encoding::{Decoded, decode};
pub use lines::{insert_lines, line_end, lines, lines_at, normalised, remove_damage, splice};
pub use words::{
    abridge, capitalised, fold, heading, says_nothing, start_of, tidy, toml_stem, trim, unquote,
    without_selectors,
};
