//! The result on the table, tallied by face, with room for the largest pool.

use super::{Navigation, Page};
use crate::app::input::button::Button;
use crate::app::play::badges::{Badge, tally};
use crate::app::session::Session;
use crate::app::view::chips::tally_chip;
use crate::ui::{Canvas, Chip, TallyPage, spaced, with_minus};

#[derive(Default)]
pub struct Tally {
    scroll: usize,
    /// The largest `scroll` that shows anything new, as last drawn.
    furthest: usize,
}

impl Page for Tally {
    fn name(&self) -> &'static str {
        "tally"
    }

    fn press(&mut self, _session: &mut Session, button: Button) -> Navigation {
        if matches!(button, Button::Up | Button::Down) {
            self.scroll =
                self.scroll.saturating_add_signed(-button.sign() as isize).min(self.furthest);
        }
        Navigation::usual(button)
    }

    fn draw(&mut self, session: &Session, canvas: &mut Canvas) {
        let game = session.game().told();
        let group = |badges: &[Badge]| {
            let chip = |badge: &Badge| Chip { cursor: false, ..tally_chip(session, badge) };
            let label = game.shown_roll().and_then(|roll| roll.label(badges[0].term));
            let name = label.map_or(badges[0].kind.name(), |label| label.as_str());
            (name.to_owned(), badges.iter().map(chip).collect())
        };
        let sort = |badge: &Badge| (game.palette().class(badge.term), badge.kind);
        let page = TallyPage {
            title: game
                .total()
                .map_or("Tally".into(), |total| format!("Total {}", with_minus(total))),
            remark: game.shown_roll().map_or(String::new(), |roll| spaced(roll.as_str())),
            groups: tally(game).chunk_by(|a, b| sort(a) == sort(b)).map(group).collect(),
            scroll: self.scroll,
        };
        self.furthest = page.draw(canvas, &session.hints(&[("↑↓", "Scroll"), ("B", "Back")]));
    }
}
