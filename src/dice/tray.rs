//! The walled patch of table that the dice land in.

/// A rectangle centred on the origin. The inner sides of its walls stand here.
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
    pub(crate) const WALL_HEIGHT: f32 = 0.7;
    /// The thickness of the fence in front of the rail.
    pub(crate) const FENCE: f32 = 0.1;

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
