//! Presses the buttons of an app in this process.

use glass_dice::app::App;

pub fn wait(app: &mut App, frames: usize) {
    for _ in 0..frames {
        app.tick();
        let _ = app.view();
    }
}

pub fn tap(app: &mut App, buttons: &str) {
    for button in buttons.split(' ') {
        for down in [true, false] {
            app.button(button.parse().unwrap(), down);
            wait(app, 1);
        }
    }
}
