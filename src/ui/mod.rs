//! Text, panels and charts: everything that lies over the dice.
//!
//! A screen is plain data that draws itself on a `Canvas`. An `OverlayPainter` compares each
//! drawing with the last one and repaints only the tiles of the overlay that differ.

mod battery;
mod canvas;
mod chart;
mod chips;
mod header;
mod hotbar;
mod icons;
mod key_table;
mod keyboard;
mod list;
mod message;
mod overlay_painter;
mod page;
mod row;
mod sheet_panel;
mod theme;
mod tuner;
mod typography;

pub use battery::Battery;
pub(crate) use canvas::Canvas;
pub(crate) use chart::{Bar, Chart, Shade};
pub(crate) use chips::{Chip, TallyPage};
pub(crate) use header::{Flag, Header, Tone};
pub(crate) use hotbar::{Cell, Hotbar};
pub(crate) use icons::Icon;
pub(crate) use key_table::KeyTable;
pub(crate) use keyboard::{KeyCap, KeyboardPage};
pub(crate) use list::{Card, List};
pub use message::draw_message;
pub(crate) use message::{REMARK_HEIGHT, draw_fps, draw_notice, draw_remark};
pub(crate) use overlay_painter::OverlayPainter;
pub(crate) use page::Hint;
pub(crate) use row::Row;
pub(crate) use sheet_panel::{Field, FieldValue, SheetPanel};
pub(crate) use theme::{CURSOR_RING, HELD_CURSOR_RING, HELD_RING, TABLE_MARGINS};
pub(crate) use tuner::{Dial, Tuner};
pub(crate) use typography::{percent, signed, spaced, with_minus};
