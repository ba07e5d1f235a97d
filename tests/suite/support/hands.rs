//! Presses the buttons of an app in this process.

use glass_dice::app::Config;
use glass_dice::notation::Roll;
use glass_dice::runtime::App;

use super::player::{Seen, script};

/// Opens with this roll, unless it is empty.
pub fn config(roll: &str) -> Config {
    let roll = (!roll.is_empty()).then(|| roll.parse::<Roll>().unwrap().into());
    Config { roll, ..Config::default() }
}

pub fn wait(app: &mut App, frames: usize) {
    for _ in 0..frames {
        app.tick();
        let _ = app.view();
    }
}

/// Plays a phrase of [`player`](super::player)'s, but for its `?`.
pub fn tap(app: &mut App, phrase: &str) {
    for step in script(phrase).lines() {
        match step.split_once(' ') {
            Some(("wait", frames)) => wait(app, frames.parse().unwrap()),
            Some((verb, button)) => app.button(button.parse().unwrap(), verb == "down"),
            None => assert!((0..7200).any(|_| {
                wait(app, 1);
                app.shows_result()
            })),
        }
    }
}

/// The same, in no time at all.
pub fn press(app: &mut App, phrase: &str) {
    for (verb, button) in script(phrase).lines().filter_map(|step| step.split_once(' ')) {
        if verb != "wait" {
            app.button(button.parse().unwrap(), verb == "down");
        }
    }
}

pub fn seen(app: &App) -> Seen {
    serde_json::from_value(serde_json::to_value(app.state()).unwrap()).unwrap()
}

/// Its rows of pixels.
pub fn overlay(app: &mut App) -> Vec<Vec<u32>> {
    let surface = &app.view().1.surface;
    (0..surface.size().height).map(|y| surface.row(y).to_vec()).collect()
}
