//! The rail: a strip along the far wall, fenced off for the dice that are held or already counted.

use glam::Vec2;

use super::placement::{SPACING, Zone};
use crate::dice::Tray;

/// The rail of a tray, with room for `count` dice in rows.
#[derive(Clone, Copy, Debug)]
pub struct Rail {
    pub tray: Tray,
    pub count: usize,
}

impl Rail {
    /// The z of the fence's near side, if there is a fence.
    pub fn fence(self) -> Option<f32> {
        let rows = self.count.div_ceil(self.columns());
        (rows > 0).then_some(rows as f32 * SPACING + Tray::FENCE - self.tray.half_depth)
    }

    /// The floor that is left for dice to land on.
    pub fn zone(self) -> Zone {
        let (far, near) = (self.fence().unwrap_or(-self.tray.half_depth), self.tray.half_depth);
        Zone {
            centre: Vec2::new(0.0, (near + far) / 2.0),
            half: Vec2::new(self.tray.half_width, (near - far) / 2.0),
        }
    }

    /// That of its die `index`, in reading order.
    pub fn place(self, index: usize) -> Vec2 {
        let Tray { half_width, half_depth } = self.tray;
        let cell = Vec2::new((index % self.columns()) as f32, (index / self.columns()) as f32);
        let pitch = Vec2::new(2.0 * half_width / self.columns() as f32, SPACING);
        (cell + 0.5) * pitch - Vec2::new(half_width, half_depth)
    }

    /// The same, in the smallest tray from this one up that leaves room to throw `thrown` dice.
    pub fn with_room_for(self, thrown: usize) -> Self {
        let trays = (0..=Tray::CAPACITY).map(Tray::for_count);
        let mut rails = trays.map(|tray| Self { tray, ..self });
        let largest = Self { tray: Tray::for_count(Tray::CAPACITY), ..self };
        let fits = |rail: &Self| {
            rail.tray.half_width >= self.tray.half_width && rail.zone().capacity() >= thrown
        };
        rails.find(fits).unwrap_or(largest)
    }

    fn columns(self) -> usize {
        (2.0 * self.tray.half_width / SPACING) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn however_the_dice_are_divided_each_has_a_place_on_its_own_side_of_the_fence() {
        for total in 1..=Tray::CAPACITY {
            for count in 0..total {
                let rail = Rail { tray: Tray::for_count(total), count };
                let rail = rail.with_room_for(total - count);
                let cells = rail.zone().grid().element_product() as usize;
                assert!(cells >= total - count, "{count} of {total}");
                assert!(count > 0 || rail.tray == Tray::for_count(total));
                for index in 0..count {
                    let place = rail.place(index);
                    assert!(place.y + SPACING / 2.0 < rail.fence().unwrap());
                    assert!((0..index).all(|it| rail.place(it).distance(place) > SPACING - 1e-4));
                }
            }
        }
    }
}
