//! The dice, the camera and the look, as the renderer takes them.

use crate::app::session::Session;
use crate::dice::Style;
use crate::render::{Die, Emphasis, Scene};
use crate::throw::TableDie;
use crate::ui;

pub fn of(session: &Session) -> Scene {
    let (camera, tray) = (session.viewpoint.camera(), session.table().roller.tray());
    Scene::new(camera, tray, Vec::new(), session.settings().look)
}

/// Brings `scene` up to date with `session`. It is kept from view to view, so that none allocates.
pub fn update(scene: &mut Scene, session: &Session) {
    let table = session.table();
    (scene.camera, scene.tray) = (session.viewpoint.camera(), table.roller.tray());
    scene.look = session.settings().look;
    let styled = |die: &TableDie| Some(shown(session, die, table.style(die)?));
    scene.dice.clear();
    scene.dice.extend(table.roller.dice().iter().filter_map(styled));
    (scene.fence, scene.flourish) = (table.roller.fence(), session.flourish());
    scene.is_at_rest = !session.is_rolling() && !session.is_presenting();
}

fn shown(session: &Session, die: &TableDie, style: Style) -> Die {
    Die {
        kind: die.kind,
        pose: die.pose,
        style,
        emphasis: match (die.value, die.kept) {
            (None, _) => Emphasis::Plain,
            (Some(_), true) => Emphasis::Counted,
            (Some(_), false) => Emphasis::Dropped,
        },
        ring: match (session.is_under_cursor(die.id), session.is_held(die)) {
            (true, true) => Some(ui::HELD_CURSOR_RING),
            (true, false) => Some(ui::CURSOR_RING),
            (false, held) => held.then_some(ui::HELD_RING),
        },
    }
}
