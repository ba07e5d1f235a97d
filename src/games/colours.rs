//! The colours that a word can name: those of dice, and those that suit a type of damage.

use crate::dice::Hue;
use crate::text;

const BLACK: u32 = 0x20_20_26;
const WHITE: u32 = 0xe6_e4_de;
const YELLOW: u32 = 0xd8_c0_18;
const BROWN: u32 = 0x4a_2c_12;
const INDIGO: u32 = 0x48_40_c0;
const SKY: u32 = 0x58_a8_e0;

/// As `0xRRGGBB`.
pub fn named(word: &str) -> Option<u32> {
    let hue = match word {
        "black" | "necrotic" | "shadow" | "void" => return Some(BLACK),
        "white" | "silver" | "clear" => return Some(WHITE),
        "yellow" | "lightning" | "electricity" | "electric" => return Some(YELLOW),
        "brown" | "bludgeoning" => return Some(BROWN),
        "sky" | "cyan" | "cold" | "ice" | "frost" => return Some(SKY),
        "piercing" => return Some(INDIGO),
        "red" | "ruby" | "slashing" | "bleed" => Hue::Ruby,
        "orange" | "fire" => Hue::Orange,
        "gold" | "amber" | "radiant" | "holy" => Hue::Amber,
        "lime" | "acid" => Hue::Lime,
        "green" | "emerald" | "poison" | "healing" => Hue::Emerald,
        "teal" | "force" => Hue::Teal,
        "blue" | "sapphire" | "thunder" | "sonic" => Hue::Sapphire,
        "purple" | "violet" | "amethyst" => Hue::Amethyst,
        "pink" | "rose" | "magenta" | "psychic" | "mental" => Hue::Rose,
        "grey" | "gray" | "smoke" => Hue::Smoke,
        _ => return None,
    };
    Some(hue.rgb())
}

/// The colour of the first word of a label that has one.
pub fn colour_of(label: &str) -> Option<u32> {
    text::fold(label).split(|c: char| !c.is_alphabetic()).find_map(named)
}

/// A colour's name, or `#rrggbb`.
pub fn parse(written: &str) -> Result<u32, String> {
    let is_hex = |digits: &&str| digits.len() == 6 && digits.bytes().all(|b| b.is_ascii_hexdigit());
    let hex = written.trim().strip_prefix('#').filter(is_hex);
    let colour = hex.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    colour.or_else(|| named(&text::fold(written))).ok_or_else(|| {
        format!(
            "{written:?} is no colour; use \"#e07020\", or red, orange, gold, yellow, lime, green, \
             teal, sky, blue, purple, pink, brown, black, grey or white"
        )
    })
}
