//! Small pictures, made of rounded boxes on a square of 20 units.

use super::canvas::Canvas;
use crate::raster::Rect;

const ICON_SIZE: i32 = 20;

/// Left, top, right, bottom and radius.
type Bounds = [i32; 5];

#[derive(Clone, Copy, Debug)]
enum Stroke {
    Ink(Bounds),
    /// Shows the ground again.
    Cut(Bounds),
}
use Stroke::{Cut, Ink};

#[derive(Clone, Copy, Debug)]
pub enum Icon {
    Bars,
    Bin,
    Book,
    Camera,
    Clock,
    Copy,
    Die,
    Equal,
    Grid,
    Keyboard,
    List,
    Person,
    Plus,
    Sliders,
    Ticked,
    Unticked,
}

impl Icon {
    fn strokes(self) -> &'static [Stroke] {
        match self {
            Self::Bars => {
                &[Ink([1, 11, 6, 19, 1]), Ink([8, 1, 13, 19, 1]), Ink([15, 7, 20, 19, 1])]
            }
            Self::Bin => &[
                Ink([7, 0, 13, 4, 1]),
                Ink([1, 3, 19, 5, 1]),
                Ink([3, 7, 17, 20, 3]),
                Cut([7, 10, 9, 17, 1]),
                Cut([11, 10, 13, 17, 1]),
            ],
            Self::Book => &[Ink([2, 0, 18, 20, 3]), Cut([6, 4, 14, 6, 0]), Cut([4, 15, 18, 18, 1])],
            Self::Camera => &[
                Ink([6, 1, 14, 8, 2]),
                Ink([0, 4, 20, 18, 3]),
                Cut([5, 6, 15, 16, 5]),
                Ink([7, 8, 13, 14, 3]),
            ],
            Self::Clock => {
                &[Ink([0, 0, 20, 20, 10]), Cut([9, 4, 11, 12, 1]), Cut([9, 10, 15, 12, 1])]
            }
            Self::Copy => &[Ink([0, 0, 14, 14, 3]), Cut([4, 4, 20, 20, 4]), Ink([6, 6, 20, 20, 3])],
            Self::Die => &[
                Ink([1, 1, 19, 19, 4]),
                Cut([4, 4, 8, 8, 2]),
                Cut([8, 8, 12, 12, 2]),
                Cut([12, 12, 16, 16, 2]),
            ],
            Self::Equal => {
                &[Ink([0, 0, 20, 20, 10]), Cut([5, 7, 15, 9, 1]), Cut([5, 11, 15, 13, 1])]
            }
            Self::Grid => &[
                Ink([1, 1, 9, 9, 2]),
                Ink([11, 1, 19, 9, 2]),
                Ink([1, 11, 9, 19, 2]),
                Ink([11, 11, 19, 19, 2]),
            ],
            Self::Keyboard => &[
                Ink([0, 3, 20, 17, 3]),
                Cut([3, 6, 6, 9, 0]),
                Cut([8, 6, 12, 9, 0]),
                Cut([14, 6, 17, 9, 0]),
                Cut([5, 12, 15, 14, 0]),
            ],
            Self::List => &[
                Ink([0, 2, 20, 6, 2]),
                Ink([0, 8, 20, 12, 2]),
                Ink([0, 14, 20, 18, 2]),
                Cut([4, 0, 6, 20, 0]),
            ],
            Self::Person => &[Ink([5, 0, 15, 10, 5]), Ink([1, 12, 19, 20, 4])],
            Self::Plus => &[Ink([8, 2, 12, 18, 2]), Ink([2, 8, 18, 12, 2])],
            Self::Sliders => &[
                Ink([0, 4, 20, 6, 1]),
                Ink([3, 1, 11, 9, 4]),
                Ink([0, 14, 20, 16, 1]),
                Ink([10, 11, 18, 19, 4]),
            ],
            Self::Ticked => &[
                Ink([1, 1, 19, 19, 4]),
                Cut([4, 9, 7, 12, 1]),
                Cut([5, 10, 8, 13, 1]),
                Cut([6, 11, 9, 14, 1]),
                Cut([7, 12, 10, 15, 1]),
                Cut([8, 10, 11, 14, 1]),
                Cut([9, 9, 12, 12, 1]),
                Cut([10, 7, 13, 11, 1]),
                Cut([11, 6, 14, 9, 1]),
                Cut([13, 4, 16, 8, 1]),
            ],
            Self::Unticked => &[Ink([1, 1, 19, 19, 4]), Cut([3, 3, 17, 17, 2])],
        }
    }

    /// Draws it at the left of `line`, which is filled with `ground`. Returns the rest of the line.
    pub(super) fn draw(self, canvas: &mut Canvas, line: Rect, ink: u32, ground: u32) -> Rect {
        const GAP: i32 = 10;
        let (x, y) = (line.x0, (line.y0 + line.y1 - ICON_SIZE) / 2);
        for stroke in self.strokes() {
            let ([x0, y0, x1, y1, radius], colour) = match *stroke {
                Ink(bounds) => (bounds, ink),
                Cut(bounds) => (bounds, ground),
            };
            canvas.fill(Rect::new(x + x0, y + y0, x + x1, y + y1), radius, colour);
        }
        Rect { x0: x + ICON_SIZE + GAP, ..line }
    }
}
