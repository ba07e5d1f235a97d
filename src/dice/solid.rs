//! A convex solid, centred on the origin: its faces, edges and symmetries.

use std::f32::consts::PI;
use std::sync::OnceLock;

use glam::{Mat3, Quat, Vec3};

/// Points closer than this are the same point.
const TOLERANCE: f32 = 1e-3;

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
    /// The distance to every numbered face, and so the height of the centre at rest.
    pub inradius: f32,
    /// The distance to the farthest vertex.
    pub circumradius: f32,
    /// How many faces a die may rest on. They come first; any others, like a coin's rim, lie
    /// further out.
    pub(crate) numbered_faces: usize,
    /// To the plane of each face.
    distances: Vec<f32>,
    symmetries: OnceLock<Vec<Quat>>,
}

impl Solid {
    /// The hull of `points`, scaled to `circumradius`, whose faces have these outward `normals`.
    pub(super) fn new(points: &[Vec3], normals: &[Vec3], circumradius: f32) -> Self {
        let reach = points.iter().map(|p| p.length()).fold(0.0, f32::max);
        let vertices: Vec<Vec3> = points.iter().map(|&p| p * (circumradius / reach)).collect();
        let normals: Vec<Vec3> = normals.iter().map(|normal| normal.normalize()).collect();
        let extent = |&normal: &Vec3| vertices.iter().map(|v| v.dot(normal)).fold(0.0, f32::max);
        let mut distances: Vec<f32> = normals.iter().map(extent).collect();
        let inradius = distances[0];
        let numbered_faces =
            distances.iter().take_while(|&d| (d - inradius).abs() < TOLERANCE).count();
        distances[..numbered_faces].fill(inradius);
        let planes = normals.iter().zip(&distances);
        let mut faces: Vec<Face> =
            planes.map(|(&normal, &distance)| Face::new(&vertices, normal, distance)).collect();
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
        let symmetries = OnceLock::new();
        Self {
            vertices,
            faces,
            edges,
            inradius,
            circumradius,
            numbered_faces,
            distances,
            symmetries,
        }
    }

    /// The plane of `face` holds the points for which `normal · point` is this.
    pub(crate) fn distance(&self, face: usize) -> f32 {
        self.distances[face]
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
            self.faces[..self.numbered_faces]
                .iter()
                .flat_map(|face| face.corners.iter().map(move |&c| frame(face, c) * from_first))
                .filter(fits)
                .map(|turn| Quat::from_mat3(&turn).normalize())
                .collect()
        })
    }

    /// The numbered face whose normal is nearest to `direction`, given in the solid's own frame.
    pub fn face_towards(&self, direction: Vec3) -> usize {
        let alignment = |face: usize| self.faces[face].normal.dot(direction);
        (1..self.numbered_faces)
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
        corners[1..].sort_by_cached_key(|&corner| (angle(corner) / TOLERANCE) as i64);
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
    use crate::dice::Shape;

    #[test]
    fn a_coin_has_two_numbered_faces_that_its_symmetries_swap() {
        let coin = Shape::Disc.solid();
        assert_eq!((coin.numbered_faces, coin.edges.len()), (2, 42));
        assert!(coin.distance(2) > 8.0 * coin.inradius);
        assert_eq!(coin.face_towards(Vec3::new(1.0, -0.1, 0.0)), 1);
        let flips = coin.symmetries().iter().filter(|&&turn| (turn * Vec3::Y).y < 0.0).count();
        assert_eq!((flips, coin.symmetries().len()), (14, 28));
    }
}
