//! The solids that dice are cut from: one row for each, and the geometry that builds it.
//!
//! Rotations must carry each numbered face to every other, for that is what makes a die fair.

use std::f32::consts::{PI, SQRT_2};
use std::sync::OnceLock;

use glam::Vec3;

use super::solid::Solid;
use crate::table::table;

table! {
    /// Which solid a die is cut from.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Shape: Cut {
        //                   geometry       radius  leading ranks
        Tetrahedron   => cut(tetrahedron,   0.82, &[0, 1, 2, 3]),
        Cube          => cut(cube,          0.72, &[0, 1, 2]),
        Octahedron    => cut(octahedron,    0.7,  &[0, 5, 3, 6]),
        // These five faces share a pole, so the odd numbers meet there.
        Trapezohedron => cut(|| trapezohedron(5), 0.68, &[1, 7, 3, 5, 9]),
        Dodecahedron  => cut(dodecahedron,  0.67, &[0, 9, 7, 3, 10, 5]),
        Bipyramid     => cut(bipyramid,     0.8,  &[15, 2, 11, 6, 1, 12, 5, 8]),
        Icosahedron   => cut(icosahedron,   0.7,  &[19, 3, 8, 12, 1, 14, 6, 17, 10, 4]),
        Disc          => cut(disc,          0.72, &[1]),
        /// The trapezohedron of fourteen kites.
        Heptagonal    => cut(|| trapezohedron(7), 0.8, &[0, 10, 4, 12, 2, 8, 6]),
        Icositetrahedron => cut(icositetrahedron, 0.76,
            &[23, 4, 16, 9, 1, 20, 11, 13, 6, 18, 2, 15]),
        Triacontahedron => cut(triacontahedron, 0.81,
            &[29, 3, 18, 8, 24, 1, 20, 13, 6, 27, 10, 15, 4, 22, 12]),
    }
}

/// One row of the table.
pub(crate) struct Cut {
    geometry: fn() -> Geometry,
    /// In world units, chosen so that a set looks even.
    circumradius: f32,
    /// Ranks count the faces from 0, the lowest value, and those of opposite faces add up to the
    /// highest. This lists one of each pair, in an order that mixes high and low on every side: the
    /// cube's 0, 1 and 2 put 5, 4 and 3 opposite them. A solid with no opposite faces lists all.
    leading_ranks: &'static [usize],
}

const fn cut(
    geometry: fn() -> Geometry,
    circumradius: f32,
    leading_ranks: &'static [usize],
) -> Cut {
    Cut { geometry, circumradius, leading_ranks }
}

/// A solid at any size. Each face's first corner is its earliest among the vertices.
struct Geometry {
    vertices: Vec<Vec3>,
    /// Outward, of any length.
    normals: Vec<Vec3>,
}

impl Shape {
    /// The geometry, built on first use.
    pub fn solid(self) -> &'static Solid {
        static SOLIDS: [OnceLock<Solid>; Shape::COUNT] = [const { OnceLock::new() }; Shape::COUNT];
        SOLIDS[self as usize].get_or_init(|| {
            let Geometry { vertices, normals } = (self.row().geometry)();
            Solid::new(&vertices, &normals, self.row().circumradius)
        })
    }

    /// Whether it comes to rest with a corner on top, and so is read by the face that it lies on.
    /// That is so of any solid with no opposite faces.
    pub(crate) fn is_read_underneath(self) -> bool {
        self == Self::Tetrahedron
    }

    /// The way from a face's centre to the top of its numeral: to the first corner, or on a square
    /// to the middle of the first side.
    pub(crate) fn upwards(self, face: usize) -> Vec3 {
        let (solid, face) = (self.solid(), &self.solid().faces[face]);
        let spoke = |corner: usize| solid.vertices[face.corners[corner]] - face.centre;
        if self == Self::Cube { spoke(0) + spoke(1) } else { spoke(0) }
    }

    /// The rank of each numbered face. Those of opposite faces have a constant sum.
    pub(super) fn ranks(self) -> Vec<usize> {
        let (solid, leading) = (self.solid(), self.row().leading_ranks);
        let count = solid.numbered_faces;
        if leading.len() == count {
            return leading.to_vec();
        }
        assert_eq!(2 * leading.len(), count, "{self:?} needs a rank for each pair of faces");
        let mut ranks: Vec<Option<usize>> = vec![None; count];
        let mut leading = leading.iter();
        let evens_then_odds = (0..count).step_by(2).chain((1..count).step_by(2));
        for face in evens_then_odds {
            if ranks[face].is_none()
                && let Some(&rank) = leading.next()
            {
                ranks[face] = Some(rank);
                ranks[solid.face_towards(-solid.faces[face].normal)] = Some(count - 1 - rank);
            }
        }
        ranks.into_iter().flatten().collect()
    }
}

// A Platonic solid's face normals are the vertices of its dual.

const GOLDEN_RATIO: f32 = 1.618_034;

/// Every other corner of a cube. Its dual is the rest of them.
fn tetrahedron() -> Geometry {
    let (vertices, normals) = cube().vertices.iter().partition(|v| v.element_product() > 0.0);
    Geometry { vertices, normals }
}

fn cube() -> Geometry {
    Geometry { vertices: cyclic(1.0, 1.0, 1.0), normals: cyclic(1.0, 0.0, 0.0) }
}

fn octahedron() -> Geometry {
    dual(cube())
}

fn dodecahedron() -> Geometry {
    let vertices = [cube().vertices, cyclic(0.0, GOLDEN_RATIO, 1.0 / GOLDEN_RATIO)].concat();
    Geometry { vertices, normals: cyclic(0.0, 1.0, GOLDEN_RATIO) }
}

fn icosahedron() -> Geometry {
    dual(dodecahedron())
}

fn dual(Geometry { vertices, normals }: Geometry) -> Geometry {
    Geometry { vertices: normals, normals: vertices }
}

/// Every distinct cyclic permutation of (±a, ±b, ±c).
fn cyclic(a: f32, b: f32, c: f32) -> Vec<Vec3> {
    let mut points: Vec<Vec3> = Vec::new();
    for base in [Vec3::new(a, b, c), Vec3::new(b, c, a), Vec3::new(c, a, b)] {
        for signs in 0..8 {
            let sign = |bit: u32| if signs & bit == 0 { 1.0 } else { -1.0 };
            let point = base * Vec3::new(sign(1), sign(2), sign(4));
            if !points.contains(&point) {
                points.push(point);
            }
        }
    }
    points
}

/// Two poles on the y axis with so many kites round each, and a zigzag of vertices between them at
/// the height that makes each kite planar.
fn trapezohedron(kites: usize) -> Geometry {
    let step = PI / kites as f32;
    let zigzag = (1.0 - step.cos()) / (1.0 + step.cos());
    let side = |k: usize| if k.is_multiple_of(2) { 1.0 } else { -1.0 };
    let ring = |k: usize| {
        let (sin, cos) = (k as f32 * step).sin_cos();
        Vec3::new(cos, zigzag * side(k), sin)
    };
    Geometry {
        vertices: [Vec3::Y, Vec3::NEG_Y].into_iter().chain((0..2 * kites).map(ring)).collect(),
        normals: (0..2 * kites).map(|k| outward(Vec3::Y * side(k), ring(k), ring(k + 2))).collect(),
    }
}

/// Two poles on the y axis, and an octagon between them.
fn bipyramid() -> Geometry {
    let ring = |k: usize| Vec3::X.rotate_y(k as f32 * PI / 4.0);
    let poles = [Vec3::Y, Vec3::NEG_Y];
    let faces_at = |pole: Vec3| (0..8).map(move |k| outward(pole, ring(k), ring(k + 1)));
    Geometry {
        vertices: poles.into_iter().chain((0..8).map(ring)).collect(),
        normals: poles.into_iter().flat_map(faces_at).collect(),
    }
}

/// The deltoidal one: 24 kites. Their normals are the vertices of a rhombicuboctahedron, and their
/// corners lie on the axes of a cube's faces, edges and corners.
fn icositetrahedron() -> Geometry {
    let normals = cyclic(1.0, 1.0, 1.0 + SQRT_2);
    let axes = [cyclic(1.0, 0.0, 0.0), cyclic(1.0, 1.0, 0.0), cyclic(1.0, 1.0, 1.0)].concat();
    Geometry { vertices: corners_along(&axes, &normals), normals }
}

/// The rhombic one: a face for each edge of an icosahedron, whose ends are its sharp corners.
fn triacontahedron() -> Geometry {
    let Geometry { vertices: sharp, normals: blunt } = icosahedron();
    let edge_middles = cyclic(1.0, GOLDEN_RATIO * GOLDEN_RATIO, GOLDEN_RATIO);
    let normals = [edge_middles, cyclic(2.0 * GOLDEN_RATIO, 0.0, 0.0)].concat();
    Geometry { vertices: corners_along(&[sharp, blunt].concat(), &normals), normals }
}

/// Where each of `axes` leaves the solid whose faces have these `normals`, all of one length.
fn corners_along(axes: &[Vec3], normals: &[Vec3]) -> Vec<Vec3> {
    let reach = |axis: Vec3| normals.iter().map(|normal| normal.dot(axis)).fold(0.0, f32::max);
    axes.iter().map(|&axis| axis / reach(axis)).collect()
}

/// A coin. With more facets on its rim, its outline would not fit the renderer's polygons.
fn disc() -> Geometry {
    const FACETS: u8 = 14;
    const HALF_THICKNESS: f32 = 0.12;
    let around = |step: f32| Vec3::X.rotate_y(step * 2.0 * PI / f32::from(FACETS));
    let rim = |y: f32| (0..FACETS).map(move |step| around(step.into()).with_y(y));
    let facets = (0..FACETS).map(|step| around(f32::from(step) + 0.5));
    Geometry {
        vertices: rim(HALF_THICKNESS).chain(rim(-HALF_THICKNESS)).collect(),
        normals: [Vec3::Y, Vec3::NEG_Y].into_iter().chain(facets).collect(),
    }
}

/// The normal of the plane through three points, away from the origin.
fn outward(a: Vec3, b: Vec3, c: Vec3) -> Vec3 {
    let normal = (b - a).cross(c - a);
    normal * normal.dot(a).signum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solids_are_closed_planar_and_wound_outwards() {
        for shape in Shape::ALL {
            let solid = shape.solid();
            assert_eq!(
                solid.vertices.len() + solid.faces.len(),
                solid.edges.len() + 2,
                "{shape:?}"
            );
            assert!(solid.edges.iter().all(|edge| edge.faces[0] != edge.faces[1]));
            for (index, face) in solid.faces.iter().enumerate() {
                assert!(face.corners.len() >= 3, "{shape:?}");
                for (a, b) in face.sides() {
                    let (a, b) = (solid.vertices[a], solid.vertices[b]);
                    assert!((a.dot(face.normal) - solid.distance(index)).abs() < 1e-5);
                    assert!((a - face.centre).cross(b - a).dot(face.normal) > 0.0);
                }
            }
        }
    }

    #[test]
    fn the_solids_have_their_faces_corners_and_symmetries() {
        use Shape::*;
        for (shape, expected) in [
            (Tetrahedron, (4, 3, 12)),
            (Cube, (6, 4, 24)),
            (Octahedron, (8, 3, 24)),
            (Trapezohedron, (10, 4, 10)),
            (Dodecahedron, (12, 5, 60)),
            (Icosahedron, (20, 3, 60)),
            (Disc, (16, 14, 28)),
            (Bipyramid, (16, 3, 16)),
            (Heptagonal, (14, 4, 14)),
            (Icositetrahedron, (24, 4, 24)),
            (Triacontahedron, (30, 4, 60)),
        ] {
            let (faces, symmetries) = (&shape.solid().faces, shape.solid().symmetries());
            assert_eq!((faces.len(), faces[0].corners.len(), symmetries.len()), expected);
        }
    }

    #[test]
    fn symmetries_carry_a_face_to_every_face_equally_often() {
        for shape in Shape::ALL {
            let solid = shape.solid();
            for face in &solid.faces[..solid.numbered_faces] {
                let mut arrivals = vec![0; solid.numbered_faces];
                for &turn in solid.symmetries() {
                    let to = solid.face_towards(turn * face.normal);
                    assert!(solid.faces[to].centre.abs_diff_eq(turn * face.centre, 1e-4));
                    arrivals[to] += 1;
                }
                assert!(arrivals.iter().all(|&n| n > 0 && n == arrivals[0]), "{shape:?} is unfair");
            }
        }
    }

    #[test]
    fn every_rank_is_given_once() {
        for shape in Shape::ALL {
            let mut ranks = shape.ranks();
            ranks.sort();
            assert!(ranks.into_iter().eq(0..shape.solid().numbered_faces), "{shape:?}");
        }
    }
}
