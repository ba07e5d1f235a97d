//! Every screen, at any size and under random buttons.

use std::collections::BTreeSet;
use std::fs;

use glass_dice::app::Config;
use glass_dice::button::Button;
use glass_dice::raster::Size;
use glass_dice::runtime::App;
use glass_dice::store::Store;
use glass_dice::throw::Rig;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::support::command::{BRAN, Card, PALADIN, PALADIN_FILE, paladin};
use crate::support::hands::{self, tap, wait};
use crate::support::player::{
    EDIT, HISTORY, ODDS, OTHER_DICE, PLAIN_DICE, SETTINGS_PAGE, SHEETS, dice_keys,
};

/// The presses that open each screen from the plain dice, on a card that is [`furnished`].
fn screens() -> Vec<(&'static str, String)> {
    let (zoe, zora) = (format!("{SHEETS} DOWN A"), format!("{SHEETS} DOWN*2 A"));
    vec![
        ("table", "A A ~20".into()),
        ("hold", "A A ~20 SELECT+B".into()),
        ("tally", "A A ~20 START UP*3 A".into()),
        ("camera", "R2".into()),
        ("help", "L2".into()),
        ("rolls", "SELECT".into()),
        ("menu", "START".into()),
        ("history", HISTORY.into()),
        ("odds", ODDS.into()),
        ("fairness", "START R1 DOWN A".into()),
        ("settings", SETTINGS_PAGE.into()),
        ("tuning", format!("{SETTINGS_PAGE} UP*3 A")),
        ("tuning", format!("{SETTINGS_PAGE} UP A")),
        ("dice", OTHER_DICE.into()),
        ("type dice", format!("{OTHER_DICE} A")),
        ("readings", format!("{OTHER_DICE} A {}", dice_keys("2 d6 >= 7"))),
        ("games", SHEETS.into()),
        ("question", format!("{SHEETS} DOWN Y")),
        ("new character", format!("{SHEETS} DOWN*3 A")),
        ("type name", format!("{SHEETS} DOWN*3 A DOWN A")),
        ("edit sheet", format!("{EDIT} START {SHEETS} DOWN*4 X")),
        ("play", zoe.clone()),
        ("odds", format!("{zoe} {ODDS}")),
        ("edit sheet", format!("{zoe} {EDIT}")),
        ("edit roll", format!("{zoe} {EDIT} DOWN*3 A")),
        ("add roll", format!("{zoe} {EDIT} A")),
        ("stats", format!("{zora} {EDIT} A")),
        ("weapons", format!("{zora} {EDIT} A R1 DOWN*3 A")),
        ("choose stat", format!("{zora} {EDIT} DOWN*4 A DOWN*4 A")),
        ("counters", format!("{zora} L2")),
        ("players", format!("{zora} R2")),
        ("player", format!("{zora} R2 DOWN A")),
        ("tables", format!("{zora} START UP*2 A")),
        ("edit table", format!("{zora} START UP*2 A X")),
        ("scorecard", format!("{SHEETS} UP*2 A A A ~20 X")),
    ]
}

/// With a second character, who has a template, and with players and a table.
fn furnished(card: Card) -> Card {
    let players = "version = 1\nplayers = [{ name = 'Bran' }, { name = 'Goblin' }]";
    card.write("characters/zora.toml", BRAN);
    card.write("players/dnd.toml", players);
    card.write("players/yahtzee.toml", players);
    card.write("tables/woods.txt", "1-3 2d4 wolves\n4 Rain");
    card
}

fn start(card: &Card, roll: &str, config: Config) -> App {
    App::new(
        Config { roll: hands::config(roll).roll, ..config },
        Store::open(card.path().as_ref(), |_| ()),
    )
}

/// Goes back to the plain table, which no screen may be more than a few presses from.
fn back_out(app: &mut App) {
    let start = app.state().screen;
    for _ in 0..8 {
        match app.state().screen {
            "table" if hands::seen(app).sheet.name == "Plain dice" => return,
            "table" | "play" => tap(app, PLAIN_DICE),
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
    let card = furnished(card);
    let mut app =
        start(&card, "40d4+40d6+40d10+40d12+40d20", Config { show_fps: true, ..Config::default() });
    for (name, presses) in screens() {
        app.resize(Size::new(640, 480));
        tap(&mut app, &presses);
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
    assert_eq!(
        [".", "characters", "players", "tables"].into_iter().flat_map(names).find(is_rescued),
        None
    );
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
    let (all, mut visited, mut count) = (screens(), BTreeSet::new(), 0);
    for seed in seeds {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let rolls = ["3d6", "2d%b1+d20", "{d4!,d6!}kh1", "34d6r1>=4!", "d6/(d2-1)", "3{d20-2}"];
        let card = furnished(paladin());
        for (run, screens) in all.chunks(all.len().div_ceil(2)).enumerate() {
            let rig = (seed % 3 == 2).then_some(Rig::Fair);
            let config = Config { seed, rig, size: Size::new(640, 480), ..Config::default() };
            let mut app =
                start(&card, if run == 0 { rolls[seed as usize % 6] } else { "" }, config);
            // Chance alone seldom finds the deeper pages, so each spell starts at one.
            for (_, presses) in screens {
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
    assert_eq!(visited, all.iter().map(|screen| screen.0).collect());
    count
}

#[test]
fn random_buttons_never_panic_trap_the_player_or_damage_a_file() {
    play_at_random(0..8, 60);
}

#[test]
#[ignore = "takes minutes"]
fn nor_do_200_000_of_them() {
    assert!(play_at_random(100..200, 80) >= 200_000);
}
