//! What each gesture does while no page is open.

mod play;
mod table;

use super::input::gestures::Gesture;
use super::pages::Navigation;
use super::session::Session;

/// `repeats` is how often a press has repeated. `None` if the gesture means nothing here.
pub fn act(session: &mut Session, gesture: Gesture, repeats: u32) -> Option<Navigation> {
    match session.sheet() {
        Some(_) => play::act(session, gesture, repeats),
        None => table::act(session, gesture, repeats),
    }
}
