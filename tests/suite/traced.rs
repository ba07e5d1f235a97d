//! The resting picture: how it arrives, and what leaves it alone.

use glass_dice::dice::Kind;
use glass_dice::raster::Surface;
use glass_dice::render::{Die, Emphasis, Quality, Scene};

use crate::support::player::play_with;
use crate::support::scenes::*;

/// One frame, and no more.
fn frame(painter: &mut Painter, scene: &Scene) -> Surface {
    painter.0.draw(scene, &mut painter.1, Quality::Full);
    painter.0.frame().clone()
}

fn change(a: &Surface, b: &Surface) -> u64 {
    a.pixels().iter().zip(b.pixels()).map(|(&a, &b)| u64::from(distance(a, b))).sum()
}

#[test]
fn every_frame_is_the_same_on_one_worker_or_two_and_repaints_all_that_changed() {
    let mut scene = at_rest(still_life());
    (scene.camera.pitch, scene.dice[1].ring) = (0.4, Some(0xff_cc_66));
    let (mut one, mut two, mut frames) = (Painter::new(HALF, 1), Painter::new(HALF, 2), 0);
    while frames == 0 || one.0.is_tracing() {
        frame(&mut one, &scene);
        // A change of text puts the whole screen together again, and traces nothing.
        one.1.changed.add_all();
        assert_eq!(differing(&frame(&mut one, &scene), &frame(&mut two, &scene), 0), 0, "{frames}");
        frames += 1;
    }
    assert!(frames > 30 && !two.0.is_tracing());
    assert!(!two.0.draw(&scene, &mut two.1, Quality::Full));
}

#[test]
fn it_fades_in_without_a_jump() {
    let (mut painter, scene) = (Painter::new(HALF, 2), at_rest(still_life()));
    let first = frame(&mut painter, &scene);
    let (mut last, mut largest) = (first.clone(), 0);
    while painter.0.is_tracing() {
        let next = frame(&mut painter, &scene);
        largest = largest.max(change(&last, &next));
        last = next;
    }
    let whole = change(&first, &last);
    assert!(whole > 100_000 && largest < whole / 6, "{largest} of {whole}");
}

#[test]
fn a_ring_leaves_it_as_it_is_and_any_other_change_is_painted_at_once() {
    let (mut painter, mut scene) = (Painter::new(HALF, 2), at_rest(still_life()));
    let bare = painter.paint(&scene);
    for ring in [Some(0x6c_e4_ff), None] {
        scene.dice[2].ring = ring;
        let picture = frame(&mut painter, &scene);
        assert!(!painter.0.is_tracing() && (differing(&picture, &bare, 0) > 0) == ring.is_some());
        assert_eq!(differing(&picture, &Painter::new(HALF, 2).paint(&scene), 0), 0);
    }
    let changes: [fn(&mut Scene); 3] = [
        |scene| scene.dice[0].emphasis = Emphasis::Dropped,
        |scene| drop(scene.dice.pop()),
        |scene| scene.is_at_rest = false,
    ];
    for change in changes {
        painter.paint(&scene);
        change(&mut scene);
        let fresh = frame(&mut Painter::new(HALF, 2), &scene);
        assert_eq!(differing(&frame(&mut painter, &scene), &fresh, 0), 0);
        assert_eq!(painter.0.is_tracing(), scene.is_at_rest);
    }
}

#[test]
fn dispersion_fringes_white_glass_and_nothing_else_does() {
    let mut painter = Painter::new(FLIP, 2);
    let mut white =
        Die { emphasis: Emphasis::Counted, ..die(Kind::D12, Kind::D12.resting(0, 0.0, 0.0, 0.3)) };
    white.style.colour = 0xff_ff_ff;
    let mut scene = at_rest(scene(vec![white]));
    let layers = &mut scene.look.layers;
    (layers.floor, layers.skybox, layers.shadows) = (false, false, false);
    scene.tray.half_width = 4.0;
    let [without, with] = [0.0, 1.0].map(|dispersion| {
        scene.look.dispersion = dispersion;
        // Neither the walls nor the lamps are much bluer than they are red.
        let is_blue = |pixel: &&u32| (**pixel & 255) > (**pixel >> 16 & 255) + 50;
        painter.paint(&scene).pixels().iter().filter(is_blue).count()
    });
    assert!(with > without + 20, "{without}, {with}");
}

#[test]
fn settle_waits_for_the_finished_picture_and_then_nothing_is_drawn() {
    // The camera moves in on one die, and not on so many.
    for roll in ["d20", "8d6"] {
        let [settled, later] = play_with(&[roll, "--quick"], None, "A . ? ~400 ?");
        assert_eq!(settled.frames_drawn, later.frames_drawn, "{roll}");
    }
}
