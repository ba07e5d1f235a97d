//! The colours and measures that all screens share. Colours are premultiplied `0xAARRGGBB`.

pub const PANEL: u32 = 0xdd_13_0e_0c;
/// Pages hold more text than the table's panels, so less shows through them.
pub const PAGE: u32 = 0xf6_17_12_0e;
pub const RAISED: u32 = 0xff_3c_34_2e;
pub const WHITE: u32 = 0xff_ff_ff_ff;
pub const TEXT: u32 = 0xff_e0_d6_c8;
pub const FAINT: u32 = 0xff_b4_aa_9e;
pub const ACCENT: u32 = 0xff_ff_cb_62;
/// Text on a bright ground.
pub const INK: u32 = 0xff_24_18_08;
pub const GOOD: u32 = 0xff_7c_e0_8c;
pub const BAD: u32 = 0xff_ff_86_78;
pub const BAR: u32 = 0xff_7c_72_68;
pub const OPAQUE: u32 = 0xff_00_00_00;

/// The ring round a held die and its badge, as `0xRRGGBB`.
pub const HELD_RING: u32 = 0x6c_e4_ff;
/// The ring round the die under the cursor, as `0xRRGGBB`.
pub const CURSOR_RING: u32 = ACCENT & !OPAQUE;
/// The ring round a held die under the cursor.
pub const HELD_CURSOR_RING: u32 = WHITE & !OPAQUE;

/// Stands for a value that has not been thrown yet.
pub const UNKNOWN: &str = "?";

/// The smallest text, in pixels to the em. Its capitals are 15 pixels high, which a 3.5-inch panel
/// needs.
pub const BODY: i32 = 21;
pub const TITLE: i32 = 26;
/// The height of a line of such text, with the gap to the next.
pub const LINE: i32 = 28;

/// The gap at the sides, which also clears the columns that some cases hide.
pub const SIDE: i32 = 12;
/// The gap at the top and the bottom.
pub const EDGE: i32 = 4;
pub const CORNER: i32 = 12;
/// The rows that are kept clear of dice: for a result with a notice below it, and for three strips.
pub const TABLE_MARGINS: [i32; 2] = [90, 88];

/// Whether something is good news.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
}

impl Tone {
    pub fn of(is_good: bool) -> Self {
        if is_good { Self::Good } else { Self::Bad }
    }

    pub fn colour_or(self, plain: u32) -> u32 {
        [plain, GOOD, BAD][self as usize]
    }
}

/// An opaque colour at a third of its brightness, lifted just clear of the panels.
pub fn dimmed(rgb: u32) -> u32 {
    u32::from_le_bytes(rgb.to_le_bytes().map(|channel| channel / 3 + 24)) | OPAQUE
}

/// A die's colour as an opaque ground. Black is lifted clear of the panels.
pub fn visible(rgb: u32) -> u32 {
    let channels = rgb.to_le_bytes();
    let lift = 0x40_u8.saturating_sub(channels.into_iter().max().unwrap_or(0));
    u32::from_le_bytes(channels.map(|channel| channel + lift)) | OPAQUE
}

/// Text on a die's colour.
pub fn ink_on(rgb: u32) -> u32 {
    let [blue, green, red, _] = rgb.to_le_bytes().map(u32::from);
    if 3 * red + 6 * green + blue > 1450 { INK } else { WHITE }
}

/// A die's colour as text on a panel: its hue at full brightness, halfway to white.
pub fn lightened(rgb: u32) -> u32 {
    let channels = rgb.to_le_bytes().map(u32::from);
    let brightest = channels.into_iter().max().unwrap_or(0).max(1);
    u32::from_le_bytes(channels.map(|channel| (110 + 145 * channel / brightest) as u8)) | OPAQUE
}
