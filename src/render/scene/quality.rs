//! What the governor gives up for frame rate.

use crate::settings::{Layers, Look};

/// How much the governor has traded for frame rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    #[default]
    Full,
    /// No scratches, floor reflections or bloom.
    Reduced,
    /// As `Reduced`, and no light bounces inside a die.
    Minimal,
}

impl Quality {
    pub(crate) fn applied_to(self, mut look: Look) -> Look {
        if self != Self::Full {
            look.layers =
                Layers { scratches: false, reflections: false, halos: false, ..look.layers };
        }
        look
    }
}
