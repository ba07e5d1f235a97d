//! Reads the numeral that counts off the picture, by matching it against type set straight from the
//! font.

use std::collections::BTreeSet;
use std::f32::consts::PI;

use fontdue::{Font, FontSettings};
use glam::Vec3;
use glass_dice::dice::{Kind, Shape};
use glass_dice::render::{Die, Emphasis};
use glass_dice::settings::DiceSet;

use crate::support::scenes::*;

const GRID: usize = 14;
type Print = Vec<f32>;

/// How much of each cell is inked, on a grid over the ink's bounding box.
fn print(ink: &BTreeSet<(i32, i32)>) -> Print {
    let range = |axis: fn(&(i32, i32)) -> i32| {
        (ink.iter().map(axis).min().unwrap(), ink.iter().map(axis).max().unwrap() + 1)
    };
    let ((x0, x1), (y0, y1)) = (range(|p| p.0), range(|p| p.1));
    let fine = 4 * GRID as i32;
    let mut cells = vec![0.0; GRID * GRID];
    for (x, y) in (0..fine * fine).map(|n| (n % fine, n / fine)) {
        if ink.contains(&(
            x0 + (2 * x + 1) * (x1 - x0) / (2 * fine),
            y0 + (2 * y + 1) * (y1 - y0) / (2 * fine),
        )) {
            cells[y as usize / 4 * GRID + x as usize / 4] += 1.0;
        }
    }
    // The proportions tell a one from a minus.
    cells.push(30.0 * ((x1 - x0) as f32 / (y1 - y0) as f32).ln());
    cells
}

fn typeset(font: &Font, text: &str) -> Print {
    let (mut ink, mut left) = (BTreeSet::new(), 0);
    for character in text.chars() {
        let (metrics, coverage) = font.rasterize(character, 60.0);
        let top = -metrics.ymin - metrics.height as i32;
        let inked = (0..coverage.len()).filter(|&n| coverage[n] > 170);
        ink.extend(
            inked.map(|n| (left + (n % metrics.width) as i32, top + (n / metrics.width) as i32)),
        );
        left += metrics.width as i32 + 3;
    }
    // A 6 and a 9 are underlined, and a 1 has a foot.
    let (columns, rows) = match text {
        "6" | "9" => (left / 2 - 12..left / 2 + 9, 3..11),
        "1" => (left - 25..left + 8, -8..0),
        _ => (0..0, 0..0),
    };
    ink.extend(columns.flat_map(|x| rows.clone().map(move |y| (x, y))));
    print(&ink)
}

/// The die with `face` counting, turned so that its numeral is upright for the camera.
fn upright(kind: Kind, face: usize) -> Die {
    let (solid, rotation) = (kind.solid(), kind.resting(face, 0.0, 0.0, 0.0).rotation);
    let corner = |n: usize| rotation * solid.vertices[solid.faces[face].corners[n]];
    let up = match kind.shape() {
        Shape::Cube => corner(0) + corner(1),
        _ => corner(0) - rotation * solid.faces[face].centre,
    };
    let pose = kind.resting(face, 0.0, 0.0, PI - up.x.atan2(up.z));
    assert!(pose.position.abs_diff_eq(Vec3::Y * solid.inradius, 1e-6));
    Die { emphasis: Emphasis::Counted, ..die(kind, pose) }
}

#[test]
fn every_face_of_every_die_shows_the_value_that_it_is_read_as() {
    let font = Font::from_bytes(glass_dice_assets::FONT, FontSettings::default()).unwrap();
    let numbers =
        (0..30).chain((30..100).step_by(10)).chain((100..1000).step_by(100)).map(|n| n.to_string());
    let texts = numbers.chain(["00", "000", "Heads", "Tails", "+", "\u{2212}"].map(String::from));
    let prints: Vec<(String, Print)> =
        texts.map(|text| (text.clone(), typeset(&font, &text))).collect();
    let mut painter = Painter::new(FLIP, 2);
    for kind in Kind::ALL {
        for face in 0..kind.values().len() {
            let mut scene = scene(vec![upright(kind, face)]);
            // A d4 is read from the side.
            scene.camera.pitch = if kind == Kind::D4 { 0.34 } else { 1.5 };
            (scene.camera.zoom, scene.look.set, scene.look.layers.edges) =
                (0.5, DiceSet::Resin, false);
            // The window behind it is white too.
            scene.look.layers.skybox = false;
            let picture = painter.paint(&scene);
            let white = (0..picture.pixels().len())
                .filter(|&n| distance(picture.pixels()[n], 0xff_ffff) < 45);
            let ink: BTreeSet<_> =
                white.map(|n| ((n % FLIP.width) as i32, (n / FLIP.width) as i32)).collect();
            let shown = if ink.is_empty() {
                ""
            } else {
                let seen = print(&ink);
                let error = |known: &Print| {
                    known.iter().zip(&seen).map(|(a, b)| (a - b).powi(2)).sum::<f32>()
                };
                &prints.iter().min_by(|a, b| error(&a.1).total_cmp(&error(&b.1))).unwrap().0
            };
            let value = kind.read(scene.dice[0].pose.rotation).value;
            let expected = match (kind, value) {
                (Kind::D10, 10) => "0".into(),
                (Kind::Fate, 0) => String::new(),
                _ => kind.badge(value),
            };
            assert_eq!(shown, expected, "{kind:?}");
        }
    }
}

#[test]
fn a_die_prints_some_values_otherwise_than_its_badge() {
    let printed = [(Kind::D10, 10), (Kind::Tens, 0), (Kind::Fate, 0), (Kind::Fate, -1)]
        .map(|(kind, value)| format!("{}|{}", kind.numeral(value), kind.badge(value)));
    assert_eq!(printed, ["0|10", "00|00", "|0", "−|−"]);
}
