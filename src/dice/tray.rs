//! The walled patch of table that the dice land in.

/// A rectangle centred on the origin. The physics puts its walls here and the picture its rim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tray {
    /// Half the extent along x, which runs left to right in the default view.
    pub half_width: f32,
    /// Half the extent along z, which runs towards the viewer.
    pub half_depth: f32,
}

impl Tray {
    /// The most dice that lie on the table at once.
    pub const CAPACITY: usize = 30;

    /// The tray for `count` dice. The view frames the tray, so fewer dice look larger.
    pub fn for_count(count: usize) -> Self {
        let (half_width, half_depth) = match count {
            0..=3 => (3.6, 2.1),
            4..=7 => (4.3, 2.5),
            8..=13 => (5.0, 2.9),
            14..=20 => (6.1, 3.5),
            _ => (7.2, 4.2),
        };
        Self { half_width, half_depth }
    }
}
