//! The six convex solids. Each is centred on the origin and face-transitive.

use std::f32::consts::PI;
use std::sync::OnceLock;

use glam::{Mat3, Quat, Vec3};

const GOLDEN: f32 = 1.618_034;

/// Points closer than this are the same point.
const TOLERANCE: f32 = 1e-3;

/// Which solid a die is cut from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Tetrahedron,
    Cube,
    Octahedron,
    Trapezohedron,
    Dodecahedron,
    Icosahedron,
}

/// One flat, convex face.
#[derive(Debug)]
pub struct Face {
    /// Outward, of unit length.
    pub normal: Vec3,
    /// The mean of the corners.
    pub centre: Vec3,
    /// Indices into [`Solid::vertices`], anticlockwise from outside. A kite starts at its pole.
    pub corners: Vec<usize>,
    /// The face across the side that starts at each corner.
    pub neighbours: Vec<usize>,
}

/// Where two faces meet. `faces[0]` runs from `ends[0]` to `ends[1]`, `faces[1]` the other way.
#[derive(Debug)]
pub struct Edge {
    pub ends: [usize; 2],
    pub faces: [usize; 2],
}

/// A convex solid at its size on the table.
#[derive(Debug)]
pub struct Solid {
    pub vertices: Vec<Vec3>,
    pub faces: Vec<Face>,
    pub edges: Vec<Edge>,
    /// The distance to every face, and so the height of the centre at rest.
    pub inradius: f32,
    /// The distance to the farthest vertex.
    pub circumradius: f32,
    symmetries: OnceLock<Vec<Quat>>,
}

impl Shape {
    pub const ALL: [Self; 6] = [
        Self::Tetrahedron,
        Self::Cube,
        Self::Octahedron,
        Self::Trapezohedron,
        Self::Dodecahedron,
        Self::Icosahedron,
    ];

    /// The geometry, built on first use.
    pub fn solid(self) -> &'static Solid {
        static SOLIDS: [OnceLock<Solid>; 6] = [const { OnceLock::new() }; 6];
        SOLIDS[self as usize].get_or_init(|| self.build())
    }

    /// A Platonic solid's face normals are its dual's vertices. The radii make a set look even.
    fn build(self) -> Solid {
        let axes = cyclic(1.0, 0.0, 0.0);
        let cube = cyclic(1.0, 1.0, 1.0);
        let icosahedron = cyclic(0.0, 1.0, GOLDEN);
        let dodecahedron = [cube.clone(), cyclic(0.0, GOLDEN, 1.0 / GOLDEN)].concat();
        match self {
            Self::Tetrahedron => {
                let (even, odd): (Vec<Vec3>, Vec<Vec3>) =
                    cube.iter().partition(|v| v.element_product() > 0.0);
                Solid::new(&even, &odd, 0.82)
            }
            Self::Cube => Solid::new(&cube, &axes, 0.72),
            Self::Octahedron => Solid::new(&axes, &cube, 0.7),
            Self::Trapezohedron => trapezohedron(0.68),
            Self::Dodecahedron => Solid::new(&dodecahedron, &icosahedron, 0.67),
            Self::Icosahedron => Solid::new(&icosahedron, &dodecahedron, 0.7),
        }
    }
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

/// Two poles on the y axis, and a zigzag of ten vertices at the height that makes each kite planar.
fn trapezohedron(circumradius: f32) -> Solid {
    let step = PI / 5.0;
    let zigzag = (1.0 - step.cos()) / (1.0 + step.cos());
    let side = |k: usize| if k.is_multiple_of(2) { 1.0 } else { -1.0 };
    let ring = |k: usize| {
        let (sin, cos) = (k as f32 * step).sin_cos();
        Vec3::new(cos, zigzag * side(k), sin)
    };
    let vertices: Vec<Vec3> = [Vec3::Y, Vec3::NEG_Y].into_iter().chain((0..10).map(ring)).collect();
    let normals: Vec<Vec3> = (0..10)
        .map(|k| {
            let pole = Vec3::Y * side(k);
            let normal = (ring(k) - pole).cross(ring(k + 2) - pole);
            normal * normal.dot(pole).signum()
        })
        .collect();
    Solid::new(&vertices, &normals, circumradius)
}

impl Solid {
    fn new(points: &[Vec3], normals: &[Vec3], circumradius: f32) -> Self {
        let reach = points.iter().map(|p| p.length()).fold(0.0, f32::max);
        let vertices: Vec<Vec3> = points.iter().map(|&p| p * (circumradius / reach)).collect();
        let first = normals[0].normalize();
        let inradius = vertices.iter().map(|v| v.dot(first)).fold(0.0, f32::max);
        let mut faces: Vec<Face> =
            normals.iter().map(|n| Face::new(&vertices, n.normalize(), inradius)).collect();
        let mut edges: Vec<Edge> = Vec::new();
        for (index, face) in faces.iter().enumerate() {
            for (from, to) in face.sides() {
                match edges.iter_mut().find(|edge| edge.ends == [to, from]) {
                    Some(edge) => edge.faces[1] = index,
                    None => edges.push(Edge { ends: [from, to], faces: [index; 2] }),
                }
            }
        }
        for face in &mut faces {
            let across = |(from, to): (usize, usize)| {
                let edge =
                    edges.iter().find(|edge| edge.ends == [from, to] || edge.ends == [to, from])?;
                Some(edge.faces[usize::from(edge.ends[0] == from)])
            };
            face.neighbours = face.sides().filter_map(across).collect();
        }
        Self { vertices, faces, edges, inradius, circumradius, symmetries: OnceLock::new() }
    }

    /// Every rotation that maps the solid onto itself, the identity included.
    pub fn symmetries(&self) -> &[Quat] {
        self.symmetries.get_or_init(|| {
            let frame = |face: &Face, corner: usize| {
                let along = self.vertices[corner].reject_from_normalized(face.normal).normalize();
                Mat3::from_cols(along, face.normal.cross(along), face.normal)
            };
            let from_first = frame(&self.faces[0], self.faces[0].corners[0]).transpose();
            let is_vertex = |p: Vec3| self.vertices.iter().any(|v| v.abs_diff_eq(p, TOLERANCE));
            // A turn that maps one whole face onto another maps the solid onto itself.
            let fits = |turn: &Mat3| {
                self.faces[0].corners.iter().all(|&c| is_vertex(*turn * self.vertices[c]))
            };
            self.faces
                .iter()
                .flat_map(|face| face.corners.iter().map(move |&c| frame(face, c) * from_first))
                .filter(fits)
                .map(|turn| Quat::from_mat3(&turn).normalize())
                .collect()
        })
    }

    /// The face whose normal is nearest to `direction`, given in the solid's own frame.
    pub fn face_towards(&self, direction: Vec3) -> usize {
        let alignment = |face: usize| self.faces[face].normal.dot(direction);
        (1..self.faces.len())
            .fold(0, |best, face| if alignment(face) > alignment(best) { face } else { best })
    }
}

impl Face {
    fn new(vertices: &[Vec3], normal: Vec3, distance: f32) -> Self {
        let mut corners: Vec<usize> = (0..vertices.len())
            .filter(|&v| (vertices[v].dot(normal) - distance).abs() < TOLERANCE)
            .collect();
        let centre = corners.iter().map(|&c| vertices[c]).sum::<Vec3>() / corners.len() as f32;
        let first = vertices[corners[0]] - centre;
        let angle = |corner: usize| {
            let spoke = vertices[corner] - centre;
            normal.dot(first.cross(spoke)).atan2(first.dot(spoke)).rem_euclid(2.0 * PI)
        };
        corners[1..].sort_by(|&a, &b| angle(a).total_cmp(&angle(b)));
        Self { normal, centre, corners, neighbours: Vec::new() }
    }

    /// Each side as a pair of vertex indices, anticlockwise.
    pub fn sides(&self) -> impl Iterator<Item = (usize, usize)> {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solids_are_closed_planar_and_wound_outwards() {
        let counts = [(4, 3), (6, 4), (8, 3), (10, 4), (12, 5), (20, 3)];
        for (shape, (faces, corners)) in Shape::ALL.into_iter().zip(counts) {
            let solid = shape.solid();
            assert_eq!(solid.faces.len(), faces);
            assert_eq!(solid.vertices.len() + faces, solid.edges.len() + 2, "{shape:?}");
            assert!(solid.edges.iter().all(|edge| edge.faces[0] != edge.faces[1]));
            for face in &solid.faces {
                assert_eq!(face.corners.len(), corners, "{shape:?}");
                for (a, b) in face.sides() {
                    let (a, b) = (solid.vertices[a], solid.vertices[b]);
                    assert!((a.dot(face.normal) - solid.inradius).abs() < 1e-5);
                    assert!((a - face.centre).cross(b - a).dot(face.normal) > 0.0);
                }
            }
        }
    }

    #[test]
    fn symmetries_carry_a_face_to_every_face_equally_often() {
        for (shape, order) in Shape::ALL.into_iter().zip([12, 24, 24, 10, 60, 60]) {
            let solid = shape.solid();
            assert_eq!(solid.symmetries().len(), order, "{shape:?}");
            for face in &solid.faces {
                let mut arrivals = vec![0; solid.faces.len()];
                for &turn in solid.symmetries() {
                    let to = solid.face_towards(turn * face.normal);
                    assert!(solid.faces[to].centre.abs_diff_eq(turn * face.centre, 1e-4));
                    arrivals[to] += 1;
                }
                assert!(arrivals.iter().all(|&n| n == order / solid.faces.len()));
            }
        }
    }
}
