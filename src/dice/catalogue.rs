//! The catalogue of dice: one row for each kind. Physics, numerals, badges, totals and stored files
//! all take what they know of a die from here. `docs/dev/architecture.md` says how to add one.

use Faces::{Listed, Numbered};

use super::hue::Hue::{self, *};
use super::shape::Shape::{self, *};
use crate::table::table;

table! {
    /// A kind of physical die. Tallies list the kinds in this order.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Kind: Design {
        //              name        solid             faces             numeral size   colour
        D2       => die("d2",       Cube,             Numbered(2),      [0.48, 0.6],   Lime),
        D3       => die("d3",       Cube,             Numbered(3),      [0.48, 0.6],   Orange),
        D4       => die("d4",       Tetrahedron,      Numbered(4),      [0.42, 0.5],   Amber),
        D5       => die("d5",       Trapezohedron,    Numbered(5),      [0.33, 0.44],  Lime),
        D6       => die("d6",       Cube,             Numbered(6),      [0.48, 0.6],   Ruby),
        D7       => die("d7",       Heptagonal,       Numbered(7),      [0.3, 0.32],   Teal),
        D8       => die("d8",       Octahedron,       Numbered(8),      [0.37, 0.4],   Emerald),
        D10      => die("d10",      Trapezohedron,    Listed(D10),      [0.33, 0.44],  Amethyst),
        D12      => die("d12",      Dodecahedron,     Numbered(12),     [0.34, 0.48],  Teal),
        D14      => die("d14",      Heptagonal,       Numbered(14),     [0.3, 0.34],   Rose),
        D15      => die("d15",      Triacontahedron,  Numbered(15),     [0.26, 0.32],  Emerald),
        D16      => die("d16",      Bipyramid,        Numbered(16),     [0.27, 0.3],   Orange),
        D20      => die("d20",      Icosahedron,      Numbered(20),     [0.275, 0.35], Sapphire),
        D24      => die("d24",      Icositetrahedron, Numbered(24),     [0.27, 0.37],  Lime),
        D30      => die("d30",      Triacontahedron,  Numbered(30),     [0.26, 0.33],  Amber),
        Fate     => die("dF",       Cube,             Listed(FATE),     [0.48, 0.6],   Sapphire),
        Coin     => die("dC",       Disc,             Listed(COIN),     [0.48, 0.6],   Teal),
        /// The 000 to 900 die of a d1000.
        Hundreds => die("hundreds", Trapezohedron,    Listed(HUNDREDS), [0.3, 0.48],   Rose),
        /// The 00 to 90 die of a percentile pair.
        Tens     => die("tens",     Trapezohedron,    Listed(TENS),     [0.33, 0.44],  Rose),
        /// The 0 to 9 die of a percentile pair.
        Units    => die("units",    Trapezohedron,    Listed(UNITS),    [0.33, 0.44],  Rose),
    }
}

const FATE: &[(i32, &str)] = &[(-1, "\u{2212}"), (0, ""), (1, "+")];
const COIN: &[(i32, &str)] = &[(0, "Tails"), (1, "Heads")];
#[rustfmt::skip]
const D10: &[(i32, &str)] = &[
    (10, "0"), (1, "1"), (2, "2"), (3, "3"), (4, "4"),
    (5, "5"), (6, "6"), (7, "7"), (8, "8"), (9, "9"),
];
#[rustfmt::skip]
const HUNDREDS: &[(i32, &str)] = &[
    (0, "000"), (100, "100"), (200, "200"), (300, "300"), (400, "400"),
    (500, "500"), (600, "600"), (700, "700"), (800, "800"), (900, "900"),
];
#[rustfmt::skip]
const TENS: &[(i32, &str)] = &[
    (0, "00"), (10, "10"), (20, "20"), (30, "30"), (40, "40"),
    (50, "50"), (60, "60"), (70, "70"), (80, "80"), (90, "90"),
];
#[rustfmt::skip]
const UNITS: &[(i32, &str)] = &[
    (0, "0"), (1, "1"), (2, "2"), (3, "3"), (4, "4"),
    (5, "5"), (6, "6"), (7, "7"), (8, "8"), (9, "9"),
];

/// One row of the catalogue.
pub(crate) struct Design {
    /// In notation, JSON and the history, so a released name never changes.
    pub name: &'static str,
    pub shape: Shape,
    pub faces: Faces,
    pub numeral: NumeralSize,
    /// Its colour, unless a roll needs to tell it from its like.
    pub hue: Hue,
}

/// The different faces of a die. Each goes on equally many faces of the solid, and the first lies
/// opposite the last.
#[derive(Clone, Copy)]
pub(crate) enum Faces {
    /// The numbers from 1 to this.
    Numbered(i32),
    /// Each value, with the text or symbol that is printed for it. A blank face has the text "".
    Listed(&'static [(i32, &'static str)]),
}

/// In world units.
#[derive(Clone, Copy)]
pub(crate) struct NumeralSize {
    /// Of a digit.
    pub height: f32,
    /// A wider numeral is squeezed to this.
    pub most_width: f32,
}

const fn die(
    name: &'static str,
    shape: Shape,
    faces: Faces,
    [height, most_width]: [f32; 2],
    hue: Hue,
) -> Design {
    Design { name, shape, faces, numeral: NumeralSize { height, most_width }, hue }
}
