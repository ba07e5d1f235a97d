//! Convex polygons on a patch's grid, laid out for the kernel that finds their edges.
//!
//! Coverage comes from the edges. Each hides half of a pixel whose centre is on it, and all of one
//! that is half its width further out. For a sharp edge that width is one pixel, taken as |x| + |y|
//! across the edge, which is how wide a square pixel is in that direction.

use glam::Vec2;

use super::grid::Scale;
use super::kernel::{self, Columns, Edges, Placement, Sides};
use super::{Polygon, Size};

/// The direction of a shorter edge is noise, and it would hide pixels twice.
const SHORTEST_EDGE: f32 = 0.3;
/// Twice the area, in square pixels, of a polygon that is too thin to have a winding.
const LEAST_DOUBLED_AREA: f32 = 0.05;

/// The first of some rows of a patch, and the one after their last.
pub type Rows = [i16; 2];
pub const ALL_ROWS: Rows = [0, i16::MAX];

/// Some rows of a patch, and the same columns of each.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub columns: Columns,
    pub rows: Rows,
}

impl Bounds {
    pub fn intersect(self, other: Self) -> Option<Self> {
        let shared = |a: [i16; 2], b: [i16; 2]| [a[0].max(b[0]), a[1].min(b[1])];
        let (columns, rows) = (shared(self.columns, other.columns), shared(self.rows, other.rows));
        (columns[0] < columns[1] && rows[0] < rows[1]).then_some(Self { columns, rows })
    }

    /// The part in `rows`, if any.
    pub fn within(self, [top, bottom]: Rows) -> Option<Self> {
        let rows = [self.rows[0].max(top), self.rows[1].min(bottom)];
        (rows[0] < rows[1]).then_some(Self { rows, ..self })
    }

    pub fn height(self) -> usize {
        (self.rows[1] - self.rows[0]) as usize
    }
}

/// One polygon of some [`Outlines`].
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    first: u32,
    /// The index of its first four widths, if it is feathered.
    widths: Option<u16>,
    /// How many fours of sides it has.
    groups: u8,
    is_clockwise: bool,
}

impl Outline {
    pub fn groups(self) -> usize {
        self.groups.into()
    }
}

#[derive(Debug, Default)]
pub struct Outlines {
    points: Vec<Vec2>,
    /// How many are in use.
    count: usize,
    widths: Vec<[f32; 4]>,
}

impl Outlines {
    pub fn clear(&mut self) {
        self.count = 0;
        self.widths.clear();
    }

    /// Adds a polygon, wound either way, and gives the pixels whose centres are within `reach` of
    /// its box. `None` if a patch of this `size` has none of those, or the polygon has no area.
    #[inline]
    pub fn add(
        &mut self,
        (Scale { origin, density, .. }, size): (Scale, Size),
        polygon: &[Vec2],
        reach: f32,
    ) -> Option<(Outline, Bounds)> {
        assert!(polygon.len() <= Polygon::CAPACITY, "too many edges: raise Polygon::CAPACITY");
        if polygon.len() < 3 {
            return None;
        }
        if self.points.len() < self.count + Polygon::CAPACITY + 4 {
            self.grow();
        }
        let size = [size.width as u32, size.height as u32];
        let mut placement = Placement { origin, density, reach, size, ..Placement::default() };
        kernel::place_corners(&mut self.points[self.count..], polygon, &mut placement);
        let Placement { bounds: [[x0, y0], [x1, y1]], doubled_area, .. } = placement;
        let areas = LEAST_DOUBLED_AREA.to_bits()..f32::INFINITY.to_bits();
        if x0 >= x1
            || y0 >= y1
            || !areas.contains(&(doubled_area * density * density).abs().to_bits())
        {
            return None;
        }
        let outline = Outline {
            first: self.count as u32,
            groups: polygon.len().div_ceil(4) as u8,
            is_clockwise: doubled_area.is_sign_positive(),
            widths: None,
        };
        self.count += 4 * outline.groups() + 1;
        Some((outline, Bounds { columns: [x0 as i16, x1 as i16], rows: [y0 as i16, y1 as i16] }))
    }

    #[cold]
    fn grow(&mut self) {
        self.points.resize(2 * (self.count + 2 * Polygon::CAPACITY), Vec2::ZERO);
    }

    /// Blurs the edge that ends at each corner of an outline, over `widths` times `density`.
    pub fn feather(&mut self, outline: &mut Outline, widths: &[f32], density: f32) {
        outline.widths = u16::try_from(self.widths.len()).ok();
        let width = |index: usize| widths.get(index).map_or(0.0, |width| width * density);
        let four = |group: usize| [0, 1, 2, 3].map(|lane| width(4 * group + lane));
        self.widths.extend((0..outline.groups()).map(four));
    }

    /// Asks for those that come next, which are seldom in the cache.
    pub fn preload_after(&self, outline: Outline) {
        kernel::preload(&self.points, outline.first as usize + 16);
    }

    /// One four of an outline's sides. They narrow each row of `bounds` to the pixels of which they
    /// hide less than the share `most_hidden`.
    #[inline]
    pub fn sides(
        &self,
        outline: Outline,
        group: usize,
        bounds: Bounds,
        most_hidden: f32,
    ) -> Sides<'_> {
        let points = &self.points[outline.first as usize..];
        Sides {
            corners: points[4 * group..].first_chunk().expect("the ends of four sides"),
            widths: outline.widths.map(|first| &self.widths[usize::from(first) + group]),
            scale: if outline.is_clockwise { Edges::WHOLE } else { -Edges::WHOLE },
            limit: (most_hidden - 0.5) * Edges::WHOLE,
            top: bounds.rows[0].into(),
            shortest: SHORTEST_EDGE,
            columns: bounds.columns,
            is_fresh: u32::from(group == 0),
        }
    }
}
