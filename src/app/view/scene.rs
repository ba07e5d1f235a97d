//! The dice, the camera and the look, as the renderer takes them.

use super::reveal::Reveal;
use crate::app::session::Session;
use crate::dice::Style;
use crate::play::tabletop::Phase;
use crate::render::{Die, Emphasis, Scene};
use crate::throw::TableDie;
use crate::ui;

/// What the renderer is given. It is kept from view to view, so that none allocates.
pub struct Stage {
    pub scene: Scene,
    pub reveal: Reveal,
}

impl Stage {
    pub fn new(session: &Session) -> Self {
        let (camera, tray) = (session.viewpoint.camera(), session.table().roller.tray());
        let scene = Scene::new(camera, tray, Vec::new(), session.settings().look);
        Self { scene, reveal: Reveal::default() }
    }

    /// Brings it up to date with `session`.
    pub fn update(&mut self, session: &Session) {
        let Self { scene, reveal } = self;
        let (table, dice) = (session.table(), session.table().roller.dice());
        let setting = (session.viewpoint.camera(), table.roller.tray(), session.settings().look);
        let mut is_same = setting == (scene.camera, scene.tray, scene.look);
        (scene.camera, scene.tray, scene.look) = setting;

        let styled = dice.iter().filter_map(|die| Some((die, table.style(die)?)));
        scene.dice.truncate(dice.len());
        for (slot, (die, style)) in styled.enumerate() {
            let die = shown(session, die, style);
            // A ring that comes or goes leaves the glass as it is.
            is_same &= scene.dice.get(slot).is_some_and(|was| was.is_like(&die));
            match scene.dice.get_mut(slot) {
                Some(was) => *was = die,
                None => scene.dice.push(die),
            }
        }
        (scene.fence, scene.flourish) = (table.roller.fence(), session.flourish());
        let is_at_rest = table.phase() == Phase::Settled && scene.flourish.is_none();
        scene.waiting = reveal.waiting(scene, is_same && is_at_rest && !scene.camera.moving);
    }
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
