//! Every screen, at any size and under random buttons.

use std::collections::BTreeSet;
use std::fs;

use glass_dice::app::{App, Button, Config};
use glass_dice::raster::Size;
use glass_dice::store::Store;
use glass_dice::throw::Rig;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::support::command::{Card, PALADIN, PALADIN_FILE, paladin};
use crate::support::hands::{tap, wait};

/// The presses that open each screen from the table, once a character has been played.
const SCREENS: [(&str, &str); 25] = [
    ("hold", "B"),
    ("help", "SELECT"),
    ("menu", "START"),
    ("saved", "START A"),
    ("saved", "START A Y"),
    ("edit saved", "START A R1"),
    ("history", "START DOWN A"),
    ("odds", "START DOWN DOWN A"),
    ("settings", "START DOWN DOWN DOWN A"),
    ("tally", "START UP UP A"),
    ("fairness", "START UP A"),
    ("dice", "START Y"),
    ("type dice", "START Y A"),
    ("games", "START R1"),
    ("new character", "START R1 DOWN A"),
    ("type name", "START R1 DOWN A DOWN A"),
    ("play", "START X"),
    ("help", "START X SELECT"),
    ("menu", "START X START"),
    ("rolls", "START X START DOWN A"),
    ("camera", "START X START UP UP A"),
    ("edit character", "START X START A"),
    ("edit roll", "START X START A A"),
    ("edit add-on", "START X START A A UP UP Y"),
    ("add roll", "START X START A UP A"),
];

fn start(card: &Card, roll: &str, config: Config) -> App {
    App::new(
        Config { roll: roll.parse().ok(), ..config },
        Store::open(card.path().as_ref(), |_| ()),
    )
}

/// Goes back to the plain table, which no screen may be more than a few presses from.
fn back_out(app: &mut App) {
    let start = app.state().screen;
    for _ in 0..8 {
        match app.state().screen {
            "table" => return,
            "play" => tap(app, "START Y"),
            "type name" | "type dice" => tap(app, "SELECT"),
            _ => tap(app, "B"),
        }
    }
    panic!("{start} leads only to {}", app.state().screen);
}

#[test]
fn every_screen_fits_any_size_and_leads_back() {
    let sizes = [(752, 560), (640, 480), (1, 1), (64, 64), (300, 700), (1700, 1200)];
    let card = Card::with(PALADIN_FILE, PALADIN.replace("Épée", &"Épée à deux mains ".repeat(9)))
        .playing("zoe.toml");
    let mut app =
        start(&card, "40d4+40d6+40d10+40d12+40d20", Config { show_fps: true, ..Config::default() });
    tap(&mut app, "A A");
    wait(&mut app, 20);
    for (name, presses) in SCREENS {
        app.resize(Size::new(640, 480));
        tap(&mut app, presses);
        assert_eq!(app.state().screen, name);
        wait(&mut app, 60);
        for (width, height) in sizes {
            app.resize(Size::new(width, height));
            let surface = &app.view().1.surface;
            let is_clear = |pixels: &[u32]| pixels.iter().all(|&pixel| pixel == 0);
            if width >= 300 {
                assert!(!is_clear(surface.pixels()) && is_clear(surface.row(height - 1)));
                assert!((0..height).all(|y| is_clear(&surface.row(y)[..2])), "{name}");
            }
        }
        app.resize(Size::new(640, 480));
        back_out(&mut app);
    }
}

/// Opens each character, and every other file.
fn assert_undamaged(card: &Card) {
    let names = |folder: &str| {
        let files = fs::read_dir(format!("{}/{folder}", card.path())).unwrap();
        files.map(|file| file.unwrap().file_name().into_string().unwrap())
    };
    let is_rescued = |name: &String| name.contains(".damaged-") || name.contains(".kept-");
    assert_eq!(names(".").chain(names("characters")).find(is_rescued), None);
    let mut store = Store::open(card.path().as_ref(), |warning| panic!("{warning}"));
    store.history();
    assert_eq!(store.next_notice(), None);
    for name in names("characters").filter(|name| name.ends_with(".toml")) {
        let copy =
            Card::with(PALADIN_FILE, card.read(&format!("characters/{name}"))).playing("zoe.toml");
        let state = start(&copy, "", Config::default()).state();
        assert_eq!((state.screen, state.notice), ("play", None));
    }
}

/// Each seed is a card of its own, with a restart halfway. Gives the number of random presses.
fn play_at_random(seeds: std::ops::Range<u64>, presses_a_screen: usize) -> usize {
    let (mut visited, mut count) = (BTreeSet::new(), 0);
    for seed in seeds {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let rolls = ["3d6", "2d%b1+d20", "{d4!,d6!}kh1", "34d6r1>=4!", "d6/(d2-1)", "3{d20-2}"];
        let card = paladin();
        for (run, screens) in SCREENS.rchunks(SCREENS.len().div_ceil(2)).enumerate() {
            let rig = (seed % 3 == 2).then_some(Rig::Fair);
            let config = Config { seed, rig, size: Size::new(640, 480), ..Config::default() };
            let mut app =
                start(&card, if run == 0 { rolls[seed as usize % 6] } else { "" }, config);
            // Chance alone seldom finds the deeper pages, so each spell starts at one.
            for (_, presses) in screens.iter().rev() {
                back_out(&mut app);
                tap(&mut app, presses);
                for _ in 0..presses_a_screen {
                    visited.insert(app.state().screen);
                    let button = Button::ALL[random.random_range(0..Button::ALL.len())];
                    app.button(button, true);
                    wait(&mut app, random.random_range(0..3));
                    // Most presses are taps; the rest stay down, and make chords.
                    app.button(button, random.random_bool(0.1));
                    count += 1;
                }
                app.release_all();
            }
            let rested = (0..20_000).any(|_| {
                wait(&mut app, 1);
                !app.is_busy()
            });
            assert!(rested, "seed {seed}");
            app.save();
            drop(app);
            assert_undamaged(&card);
        }
    }
    assert!(SCREENS.iter().all(|(name, _)| visited.contains(name)), "{visited:?}");
    count
}

#[test]
fn random_buttons_never_panic_trap_the_player_or_damage_a_file() {
    play_at_random(0..8, 60);
}

#[test]
#[ignore = "takes minutes"]
fn nor_do_200_000_of_them() {
    assert_eq!(play_at_random(100..200, 80), 200_000);
}
