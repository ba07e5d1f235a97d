//! Text, panels and charts: everything that lies over the dice.
//!
//! A screen is plain data that draws itself on a `Canvas`. An `OverlayPainter` compares each
//! drawing with the last one and repaints only the tiles of the overlay that differ.

mod battery;
mod canvas;
mod chart;
mod chips;
mod icons;
mod keyboard;
mod list;
mod message;
mod overlay_painter;
mod page;
mod result;
mod strip;
mod theme;

pub use battery::Battery;
pub(crate) use canvas::Canvas;
pub(crate) use chart::{Bar, Chart, Shade};
pub(crate) use chips::{Chip, ChipForm};
pub(crate) use icons::Icon;
pub(crate) use keyboard::{KeyCap, KeyboardPage};
pub(crate) use list::{Layout, Row, Rows};
pub use message::draw_message;
pub(crate) use message::{draw_corner, draw_notice};
pub(crate) use overlay_painter::OverlayPainter;
pub(crate) use page::PageFrame;
pub(crate) use result::ResultPanel;
pub(crate) use strip::{Hint, Item, Place, Strip};
pub(crate) use theme::{CURSOR_RING, EDGE, HELD_CURSOR_RING, HELD_RING, LINE, TABLE_MARGINS, Tone};
