//! What each page of the framebuffer shows, against a full redraw, on random scripts.

use glass_dice::app::Config;
use glass_dice::button::Button;
use glass_dice::platform::{Input, Memory};
use glass_dice::raster::Size;
use glass_dice::render::{Renderer, Rooms};
use glass_dice::runtime::{App, FrameLoop, Setup};
use glass_dice::store::Store;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::support::hands::config;

/// No whole number of tiles, so that the turned copy has ragged edges.
const SIZE: Size = Size::new(330, 250);
const FRAMES: usize = 400;

fn random_input(chance: &mut ChaCha8Rng) -> Option<Input> {
    let any = Button::ALL[chance.random_range(0..Button::ALL.len())];
    match chance.random_range(0..40) {
        0 => Some(Input::Button(Button::A, true)),
        1..=4 if any != Button::Menu => Some(Input::Button(any, true)),
        5..=20 => Some(Input::Button(any, false)),
        21..=24 => Some(Input::KeysLost),
        25 => Some(Input::Lid { open: chance.random_ratio(7, 8) }),
        26 => Some(Input::Lid { open: true }),
        // The camera mode, in which most buttons move the picture.
        27 => Some(Input::Button(Button::R2, true)),
        _ => None,
    }
}

/// How a frame gets onto a page.
#[derive(Clone, Copy, Debug)]
enum Route {
    InPlace,
    Copied,
}

fn compare_with_full_redraws(pages: usize, workers: usize, route: Route, seed: u64) {
    let mut chance = ChaCha8Rng::seed_from_u64(seed);
    let config = Config { size: SIZE, seed, ..config("d4+2d6+d20") };
    let app = || App::new(config.clone(), Store::in_memory());
    let setup = |workers: usize| Setup { rooms: Rooms::embedded(), workers };
    let [mut screen, mut other_screen] = [pages, 1].map(|pages| Memory::new(SIZE, pages));
    let mut frames = FrameLoop::new(&mut screen, app(), setup(workers));
    let mut twin = FrameLoop::new(&mut other_screen, app(), setup(1));
    if let Route::InPlace = route {
        frames = frames.painting_in_place();
    }
    let mut compared = 0;
    for frame in 0..FRAMES {
        if let Some(input) = random_input(&mut chance) {
            frames.platform.queue(input);
            twin.platform.queue(input);
        }
        // A page that misses a tile stays wrong, so half of the frames is enough to look at.
        let is_compared = frames.turn().unwrap().work.is_some() && chance.random_ratio(1, 2);
        // At rest a picture takes many frames, so there the twin keeps its own.
        if is_compared && !frames.app.view().0.is_at_rest {
            twin.renderer = Renderer::new(SIZE, Rooms::embedded(), 1);
        }
        twin.turn().unwrap();
        if is_compared {
            let is_equal = frames.platform.displayed().to_rgb() == twin.renderer.frame().to_rgb();
            assert!(
                is_equal,
                "frame {frame} differs: {pages} pages, {workers} workers, {route:?}, seed {seed}"
            );
            compared += 1;
        }
    }
    assert!(compared > FRAMES / 20, "only {compared} frames were compared");
}

#[test]
fn one_page_equals_a_full_redraw() {
    compare_with_full_redraws(1, 2, Route::InPlace, 11);
}

#[test]
fn two_pages_equal_a_full_redraw() {
    compare_with_full_redraws(2, 2, Route::InPlace, 12);
    compare_with_full_redraws(2, 1, Route::InPlace, 13);
    compare_with_full_redraws(2, 2, Route::Copied, 15);
}

#[test]
fn three_pages_equal_a_full_redraw() {
    compare_with_full_redraws(3, 2, Route::InPlace, 14);
}
