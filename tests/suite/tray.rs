//! The tray's walls, the room behind them, and what resting glass shows of its surroundings.

use glam::{Vec2, Vec3};
use glass_dice::dice::Kind;
use glass_dice::raster::Surface;
use glass_dice::render::{Die, Emphasis, Scene};
use glass_dice::settings::Lining;
use glass_dice::settings::{DiceSet, RoomChoice};

use crate::support::scenes::*;

const WALL_HEIGHT: f32 = 0.7;

fn resting(kind: Kind, x: f32, z: f32) -> Die {
    Die { emphasis: Emphasis::Counted, ..die(kind, kind.resting(0, x, z, 0.0)) }
}

fn on_screen(scene: &Scene, point: Vec3) -> Vec2 {
    scene.camera.view(scene.tray, FLIP).project(point)
}

/// The pixels that differ by more than `levels`.
fn changed(a: &Surface, b: &Surface, levels: u8) -> Vec<Vec2> {
    let differs = |&n: &usize| distance(a.pixels()[n], b.pixels()[n]) > levels;
    let place = |n: usize| Vec2::new((n % FLIP.width) as f32, (n / FLIP.width) as f32);
    (0..a.pixels().len()).filter(differs).map(place).collect()
}

#[test]
fn a_near_wall_hides_the_foot_of_a_die_and_nothing_of_it_spills_over() {
    let mut painter = Painter::new(FLIP, 2);
    for (pitch, is_moving) in [(1.08, false), (0.4, false), (0.4, true)] {
        let mut scene = scene(Vec::new());
        (scene.camera.pitch, scene.camera.moving) = (pitch, is_moving);
        let (bare, wall) = (painter.paint(&scene), scene.tray.half_depth);
        scene.dice = vec![Die { ring: Some(0xff_ff_00), ..resting(Kind::D6, 0.0, wall - 0.43) }];
        let pixels = changed(&bare, &painter.paint(&scene), 3);
        let lowest = pixels.iter().map(|pixel| pixel.y).fold(0.0, f32::max);
        let [top, foot] = [WALL_HEIGHT, 0.0].map(|y| on_screen(&scene, Vec3::new(0.0, y, wall)).y);
        assert!((lowest - top).abs() < 5.0 && foot > top + 20.0, "{lowest}, {top}, {foot}");
    }
}

/// How many pixels in the middle of the first die `change` makes a difference to.
fn seen_through(mut scene: Scene, change: impl Fn(&mut Scene)) -> usize {
    let (mut painter, die) = (Painter::new(FLIP, 2), scene.dice[0].clone());
    let middle = on_screen(&scene, die.pose.position);
    let before = painter.paint(&scene);
    change(&mut scene);
    let pixels = changed(&before, &painter.paint(&scene), 4);
    pixels.iter().filter(|pixel| pixel.distance(middle) < 36.0).count()
}

#[test]
fn glass_shows_a_wall_behind_it_and_resin_does_not() {
    let [glass, resin] = [DiceSet::Clear, DiceSet::Resin].map(|set| {
        let mut scene = at_rest(scene(vec![resting(Kind::D12, 0.0, -1.4)]));
        (scene.look.set, scene.look.layers.post, scene.camera.pitch) = (set, false, 0.7);
        // Carrying the die and the camera forwards together takes them away from the wall.
        (scene.look.layers.floor, scene.look.clearcoat) = (false, 0.0);
        seen_through(scene, |scene| {
            scene.dice[0].pose.position.z += 1.4;
            scene.camera.pan.y += 1.4;
        })
    });
    assert!(glass > 200 && resin == 0, "{glass}, {resin}");
}

#[test]
fn resting_glass_shows_the_shadow_of_a_neighbour() {
    let shadows = |set: DiceSet| {
        // It is in the air between the lamp and the first.
        let mut above = die(Kind::D20, Kind::D20.resting(0, -0.95, -0.6, 0.0));
        above.pose.position.y = 2.2;
        let mut scene = at_rest(scene(vec![resting(Kind::D6, 0.0, 0.0), above]));
        (scene.look.set, scene.look.layers.halos) = (set, false);
        (scene.look.clearcoat, scene.look.reflectance) = (0.0, 0.0);
        seen_through(scene, |scene| scene.dice[1].pose.position.z = 2.8)
    };
    assert!(shadows(DiceSet::Coloured) > 100, "{}", shadows(DiceSet::Coloured));
    assert_eq!(shadows(DiceSet::Resin), 0);
}

#[test]
fn a_traced_caustic_follows_the_index_of_refraction() {
    let mut painter = Painter::new(FLIP, 2);
    let mut moved = |is_at_rest: bool| {
        let mut scene = Scene { is_at_rest, ..scene(vec![resting(Kind::D12, 0.0, 0.0)]) };
        (scene.look.layers.edges, scene.look.layers.numerals) = (false, false);
        scene.look.layers.reflections = false;
        (scene.look.layers.faces, scene.look.layers.halos) = (false, false);
        let [low, high] = [1.3, 1.8].map(|ior| {
            scene.look.ior = ior;
            painter.paint(&scene)
        });
        changed(&low, &high, 8).len()
    };
    assert!(moved(true) > 1000);
    assert_eq!(moved(false), 0);
}

#[test]
fn a_lining_covers_the_inside_of_the_tray_and_nothing_else() {
    let (mut painter, mut scene) = (Painter::new(FLIP, 2), scene(Vec::new()));
    let bare = painter.paint(&scene);
    for lining in [Lining::Felt, Lining::Leather] {
        scene.look.lining = lining;
        let pixels = changed(&bare, &painter.paint(&scene), 12);
        let rim = on_screen(&scene, Vec3::new(0.0, WALL_HEIGHT, -scene.tray.half_depth)).y;
        assert!(pixels.len() > 100_000 && pixels.iter().all(|pixel| pixel.y > rim - 2.0));
    }
}

#[test]
fn from_a_low_camera_each_room_fills_a_good_part_of_the_view() {
    let mut painter = Painter::new(FLIP, 2);
    for room in [RoomChoice::Lounge, RoomChoice::Studio, RoomChoice::Stars] {
        let mut scene = scene(Vec::new());
        (scene.camera.pitch, scene.look.room) = (0.3, room);
        let shown = painter.paint(&scene);
        scene.look.layers.skybox = false;
        let lowest = changed(&shown, &painter.paint(&scene), 0).last().unwrap().y;
        assert!(lowest > 0.4 * FLIP.height as f32, "{room:?} ends at row {lowest}");
    }
}

#[test]
fn from_a_low_camera_the_numeral_that_counts_stands_above_its_die() {
    let mut painter = Painter::new(FLIP, 2);
    let [high, low] = [1.08, 0.14].map(|pitch| {
        let mut scene = scene(vec![resting(Kind::D20, 0.0, 0.0)]);
        scene.camera.pitch = pitch;
        let top = scene.camera.view(scene.tray, FLIP).bounds(Kind::D20, scene.dice[0].pose).y0;
        let shown = painter.paint(&scene);
        scene.look.layers.numerals = false;
        changed(&shown, &painter.paint(&scene), 40).iter().filter(|it| it.y < top as f32).count()
    });
    assert!(high == 0 && low > 300, "{high}, {low}");
}
