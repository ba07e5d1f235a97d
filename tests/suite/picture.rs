//! The renderer, from fixed poses.

use std::fs::File;
use std::path::Path;

use glam::{Quat, Vec2, Vec3};
use glass_dice::dice::{Hue, Kind, Tray};
use glass_dice::raster::{Size, Surface};
use glass_dice::render::{Die, Emphasis, Overlay, Quality, Renderer, Rooms, Scene};
use glass_dice::settings::{DiceSet, RoomChoice, SETTINGS, Settings};
use image::codecs::png::PngEncoder;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::support::files::copy_of;
use crate::support::png;
use crate::support::scenes::*;

/// The ten layer switches are settings too.
#[test]
fn every_setting_changes_the_traced_picture_at_each_end_of_its_range() {
    assert_eq!(inert_settings(at_rest(still_life())), []);
}

#[test]
fn all_but_dispersion_change_the_moving_one() {
    let mut scene = still_life();
    scene.tray = Tray::for_count(1);
    assert_eq!(inert_settings(scene), [("dispersion", 0.0), ("dispersion", 1.0)]);
}

fn inert_settings(mut scene: Scene) -> Vec<(&'static str, f32)> {
    let mut painter = Painter::new(HALF, 2);
    let usual = painter.paint(&scene);
    let (mut tried, mut inert) = (0, Vec::new());
    for setting in SETTINGS {
        let (least, most, _) = setting.range.limits();
        for value in [least, most] {
            let mut settings = Settings::default();
            setting.set_value(&mut settings, value);
            scene.look = settings.look;
            if settings.look != Settings::default().look {
                let picture = painter.paint(&scene);
                if differing(&usual, &picture, 1) < 20 {
                    inert.push((setting.key, value));
                }
                assert!(picture.pixels().iter().all(|pixel| pixel >> 24 >= 254));
                tried += 1;
            }
        }
    }
    assert!(tried >= 2 * 18 + 10);
    inert
}

#[test]
fn incremental_drawing_on_two_workers_equals_a_full_redraw_on_one() {
    let random = &mut ChaCha8Rng::seed_from_u64(5);
    let size = Size::new(331, 243);
    let (mut incremental, mut full) = (Painter::new(size, 2), Painter::new(size, 1));
    let mut scene = still_life();
    for frame in 0..400 {
        let mut offset = || Vec3::from_array([0; 3].map(|_| random.random_range(-0.5..0.5)));
        let (shift, turn) = (offset(), offset());
        let (count, which) = (scene.dice.len(), random.random_range(0..scene.dice.len()));
        let die = &mut scene.dice[which];
        match random.random_range(0..24) {
            0 => scene.camera.yaw += shift.x,
            1 => scene.camera.moving ^= true,
            2 => scene.camera.zoom = (scene.camera.zoom + shift.x).clamp(-1.0, 1.0),
            3 => scene.camera.pitch = 0.8 + shift.x,
            9 => scene.camera.blurred = (frame % 3) as u8,
            4 => die.ring = die.ring.xor(Some(0xff_ff_00)),
            5 => die.emphasis = [Emphasis::Dropped, Emphasis::Counted][frame % 2],
            6 if count > 3 => drop(scene.dice.remove(which)),
            7 | 8 if count < Tray::CAPACITY => {
                let copy = Die { style: Hue::Lime.into(), ..die.clone() };
                die.pose.position += Vec3::Y + shift.with_y(0.0);
                scene.dice.push(copy);
            }
            _ => {
                die.pose.position =
                    (die.pose.position + shift).clamp(Vec3::new(-4.0, 0.6, -3.0), Vec3::splat(3.0));
                die.pose.rotation = (Quat::from_scaled_axis(turn) * die.pose.rotation).normalize();
            }
        }
        full.0.invalidate();
        assert_eq!(
            differing(&incremental.paint(&scene), &full.paint(&scene), 0),
            0,
            "frame {frame}"
        );
    }
}

#[test]
fn a_close_view_is_coarse_only_until_it_rests() {
    let (mut incremental, mut scene) = (Painter::new(FLIP, 2), still_life());
    scene.camera.zoom = 1.0;
    let (flying, mut corners) = (scene.dice.len() - 1, Vec::new());
    for is_at_rest in [true, false, false, true] {
        scene.is_at_rest = is_at_rest;
        scene.dice[flying].pose.position.x -= 0.1;
        let picture = incremental.paint(&scene);
        assert_eq!(differing(&picture, &Painter::new(FLIP, 1).paint(&scene), 0), 0);
        corners.push(picture.row(FLIP.height - 1)[..40].to_vec());
    }
    assert!(corners[0] == corners[3] && corners[1] == corners[2] && corners[0] != corners[1]);
}

#[test]
fn only_what_changed_is_repainted() {
    let (mut painter, mut scene) = (Painter::new(FLIP, 2), still_life());
    painter.paint(&scene);
    assert!(!painter.0.draw(&scene, &mut painter.1, Quality::Full));
    scene.dice[3].pose.position.x += 0.1;
    assert!(painter.0.draw(&scene, &mut painter.1, Quality::Full));
    let damaged: usize = painter.0.damage().runs().map(|run| run.width() * run.height()).sum();
    assert!(damaged < FLIP.width * FLIP.height / 12);
}

#[test]
fn no_camera_position_shows_a_void() {
    let random = &mut ChaCha8Rng::seed_from_u64(6);
    let (mut painter, mut scene) = (Painter::new(Size::new(188, 140), 2), still_life());
    for _ in 0..300 {
        // Half of these are beyond the controls' limits, and so end up at them.
        let mut wide = |limit: f32| random.random_range(-2.0 * limit..2.0 * limit);
        let camera = &mut scene.camera;
        (camera.yaw, camera.pitch, camera.zoom) = (wide(3.2), 0.8 + wide(0.7), wide(1.0));
        (camera.pan, camera.gaze) =
            (Vec2::new(wide(4.0), wide(3.0)), Vec2::new(wide(1.0), wide(1.0)));
        camera.moving = wide(1.0) > 0.0;
        camera.clamp(scene.tray);
        let picture = painter.paint(&scene);
        for y in 0..picture.size().height {
            let row = picture.row(y);
            assert!(row.iter().all(|pixel| pixel >> 24 >= 254), "{:?}", scene.camera);
            assert!(
                row.iter().any(|&pixel| distance(pixel, row[0]) > 1),
                "row {y} is blank: {:?}",
                scene.camera
            );
        }
    }
}

#[test]
fn recolouring_a_far_die_changes_the_near_one() {
    let (far, mut near) =
        (Kind::D20.resting(0, 0.0, -0.8, 0.0), Kind::D6.resting(0, 0.0, 0.0, 0.3));
    near.position.y += 1.4;
    let mut scene = scene(vec![die(Kind::D20, far), die(Kind::D6, near)]);
    scene.dice[1].style = Hue::Smoke.into();
    (scene.look.layers.shadows, scene.look.layers.reflections) = (false, false);
    let mut painter = Painter::new(FLIP, 2);
    let centre = scene.camera.view(scene.tray, FLIP).project(near.position).as_uvec2();
    let mut changed = |set: DiceSet| {
        scene.look.set = set;
        let [blue, red] = [Hue::Sapphire, Hue::Ruby].map(|hue| {
            scene.dice[0].style = hue.into();
            painter.paint(&scene)
        });
        let pixel = |picture: &Surface, n: u32| {
            picture.row((centre.y + n / 60 - 30) as usize)[(centre.x + n % 60 - 30) as usize]
        };
        (0..3600).filter(|&n| distance(pixel(&blue, n), pixel(&red, n)) > 10).count()
    };
    assert!(changed(DiceSet::Coloured) > 1000);
    assert_eq!(changed(DiceSet::Resin), 0);
}

#[test]
fn the_penumbra_widens_and_the_shadow_pales_with_height() {
    let mut painter = Painter::new(FLIP, 2);
    let mut scene = scene(Vec::new());
    let layers = &mut scene.look.layers;
    (layers.floor, layers.post, layers.reflections, layers.halos) = (false, false, false, false);
    (layers.faces, layers.numerals, layers.edges, layers.scratches) = (false, false, false, false);
    (scene.look.set, scene.look.shadow_strength) = (DiceSet::Resin, 1.0);
    let bare = painter.paint(&scene);
    let [low, middle, high] = [0.0, 0.7, 1.6].map(|height| {
        let mut pose = Kind::D6.resting(0, -1.0, -0.5, 0.3);
        pose.position.y += height;
        scene.dice = vec![die(Kind::D6, pose)];
        let picture = painter.paint(&scene);
        let darkening: Vec<u8> =
            picture.pixels().iter().zip(bare.pixels()).map(|(&a, &b)| distance(a, b)).collect();
        let deepest = f32::from(*darkening.iter().max().unwrap());
        // The radius of the disc with the area that is darker than a share of the deepest.
        let radius = |share: f32| {
            (darkening.iter().filter(|&&d| f32::from(d) > share * deepest).count() as f32
                / std::f32::consts::PI)
                .sqrt()
        };
        (radius(0.15) - radius(0.6), deepest)
    });
    assert!(
        low.0 < middle.0 && middle.0 < high.0 && high.0 > 1.5 * low.0,
        "{low:?} {middle:?} {high:?}"
    );
    assert!(low.1 > middle.1 && middle.1 > high.1);
}

#[test]
fn a_baked_folder_replaces_the_room_and_a_damaged_one_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    for file in std::fs::read_dir(concat!(env!("OUT_DIR"), "/studio")).unwrap().flatten() {
        std::fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let mut scene = still_life();
    scene.camera.pitch = 0.14;
    let renderer = Renderer::new(HALF, Rooms::load(folder.path()).unwrap(), 1);
    let loaded = Painter(renderer, Overlay::new(HALF)).paint(&scene);
    scene.look.room = RoomChoice::Studio;
    assert_eq!(differing(&loaded, &Painter::new(HALF, 1).paint(&scene), 0), 0);

    for name in ["sky3.png", "floor.png", "reflections.bin", "room.json"] {
        std::fs::write(folder.path().join(name), "damaged").unwrap();
        assert!(Rooms::load(folder.path()).unwrap_err().to_string().contains(name));
    }
}

#[test]
fn a_rooms_pictures_read_the_same_whichever_channels_an_editor_saved_them_with() {
    let paint = |folder: &Path| {
        let mut scene = still_life();
        scene.camera.pitch = 0.14;
        Painter(Renderer::new(HALF, Rooms::load(folder).unwrap(), 1), Overlay::new(HALF))
            .paint(&scene)
    };
    let folder = copy_of("tests/data/e970e1d/room");
    let before = paint(folder.path());
    for path in ["floor.png", "sky4.png"].map(|name| folder.path().join(name)) {
        let deep = png::read(&path).into_rgba16();
        deep.write_with_encoder(PngEncoder::new(File::create(path).unwrap())).unwrap();
    }
    assert_eq!(differing(&before, &paint(folder.path()), 0), 0);
}
