//! The colours that dice come in.

use crate::table::table;

table! {
    /// The colour of a die and of its badge.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Hue: u32 {
        Amber    => 0xa8_70_0a,
        Ruby     => 0xa4_1a_26,
        Emerald  => 0x1e_86_48,
        Amethyst => 0x70_38_a8,
        Teal     => 0x18_82_8c,
        Sapphire => 0x20_4c_ac,
        Rose     => 0xb0_30_78,
        Orange   => 0xb8_4c_14,
        Lime     => 0x62_84_14,
        Smoke    => 0x54_5c_6a,
    }
}

impl Hue {
    /// As `0xRRGGBB`, dark enough to carry white text.
    pub fn rgb(self) -> u32 {
        *self.row()
    }
}
