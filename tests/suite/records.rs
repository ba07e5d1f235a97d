//! Every throw that has begun is in the history, exactly once.

use std::iter;

use glass_dice::app::{Config, Event, Phase};
use glass_dice::button::Button;
use glass_dice::dice::Pose;
use glass_dice::raster::Size;
use glass_dice::runtime::App;
use glass_dice::store::{Record, Store};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::player::play_with;

fn oldest_first(folder: &tempfile::TempDir) -> Vec<Record> {
    Store::open(folder.path(), |_| ()).history().iter().rev().cloned().collect()
}

#[test]
fn a_throw_that_is_left_in_the_air_is_recorded_as_it_would_have_landed() {
    let [watched] = play_with(&["5d20"], None, "A . ?");
    let leavings =
        [("MENU", 1), ("START A UP A", 1), ("R1", 1), ("", 1), ("X", 2), ("SELECT A", 2)];
    for (leaving, throws) in leavings {
        let folder = tempfile::tempdir().unwrap();
        let arguments = ["5d20", "--data-dir", folder.path().to_str().unwrap()];
        let [left] = play_with(&arguments, None, &format!("A ~20 ? {leaving}"));
        let records = oldest_first(&folder);
        assert_eq!((&*left.phase, records.len()), ("rolling", throws), "{leaving}");
        assert_eq!(Some(records[0].total), watched.total, "{leaving}");
    }
}

fn poses(app: &mut App) -> Vec<Pose> {
    app.view().0.dice.iter().map(|die| die.pose).collect()
}

/// Presses or releases a button, and judges from the screen alone whether that threw the dice.
fn throws(app: &mut App, button: Button, down: bool) -> bool {
    let (before, lay) = (app.state(), poses(app));
    app.button(button, down);
    // Without a step, dice in the air move only if they are thrown anew, or hurried by A.
    let was_hurried = button == Button::A && matches!(before.screen, "table" | "play" | "hold");
    app.phase() == Phase::Rolling
        && (before.phase != Phase::Rolling || (!was_hurried && poses(app) != lay))
}

#[test]
fn under_random_buttons_and_quits() {
    use Button::*;
    let likely = [A, A, B, B, X, Y, R1, Select];
    let mut interrupted = 0;
    for seed in 0..14 {
        let (mut random, folder) = (ChaCha8Rng::seed_from_u64(seed), tempfile::tempdir().unwrap());
        let (mut begun, mut printed) = (0, 0);
        for run in 0..3 {
            let config =
                Config { seed: 3 * seed + run, size: Size::new(320, 240), ..Config::default() };
            let mut app = App::new(config, Store::open(folder.path(), |_| ()));
            let mut count_results = |app: &mut App| {
                let events: Vec<Event> = iter::from_fn(|| app.next_event()).collect();
                printed += events.iter().filter(|it| matches!(it, Event::Result(_))).count();
                events.contains(&Event::Quit)
            };
            for _ in 0..random.random_range(1..300) {
                let choices: &[Button] = if random.random() { &likely } else { &Button::ALL };
                let button = *choices.choose(&mut random).unwrap();
                let was_rolling = app.phase() == Phase::Rolling;
                let threw = throws(&mut app, button, true);
                begun += usize::from(threw);
                interrupted += usize::from(was_rolling && (threw || app.phase() == Phase::Ready));
                (0..random.random_range(0..8)).for_each(|_| app.tick());
                match random.random_range(0..10) {
                    // As after SIGSTOP and SIGCONT, or the lid.
                    0 => app.release_all(),
                    1..=2 if button == Select => {}
                    _ => begun += usize::from(throws(&mut app, button, false)),
                }
                if count_results(&mut app) {
                    break;
                }
            }
            app.save();
            count_results(&mut app);
        }
        assert_eq!((oldest_first(&folder).len(), printed), (begun, begun), "seed {seed}");
    }
    assert!(interrupted > 50, "only {interrupted} throws were cut short");
}
