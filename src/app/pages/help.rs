//! The pages of help that a tap of Select opens.

use super::{Navigation, Page};
use crate::app::input::button::Button;
use crate::app::input::step::cycle;
use crate::app::session::Session;
use crate::ui::{Canvas, KeyTable};

type Rows = &'static [(&'static str, &'static str)];

type Topic = (&'static str, Rows);

const AT_THE_TABLE: &[Topic] = &[
    (
        "Throwing",
        &[
            ("A", "Throw, or skip to the result. Hold to shake"),
            ("← →", "Choose a die, modifier, rule or target"),
            ("↑ ↓", "Change it; hold on to go by tens"),
            ("B + R1", "Advantage; on d%, a bonus die"),
            ("B + L1", "Disadvantage; on d%, a penalty die"),
            ("B + R2", "Throw doubled dice"),
            ("B + L2", "Reset to one die of the chosen kind"),
            ("B + ↑ ↓", "Modifier, also after the throw"),
            ("B + ← →", "Previous or next saved roll"),
            ("START + B", "Save this roll"),
            ("SELECT + A", "The hits become the next pool"),
            ("START", "Games, characters, more dice, history"),
            ("MENU", "Save and quit"),
        ],
    ),
    HOLDING_DICE,
    (
        "Camera",
        &[
            ("L1 / R1", "Orbit"),
            ("L2 / R2", "Zoom in or out"),
            ("X / Y", "Tilt up or down"),
            ("SELECT + ←↑↓→", "Pan"),
            ("START + ←↑↓→", "Look around"),
            ("START", "The menu, to reset the view"),
        ],
    ),
    (
        "Rules",
        &[
            ("sum", "Add the dice and the modifier"),
            ("each", "Every die is its own roll, with the modifier"),
            ("highest", "Only the highest die counts"),
            ("lowest", "Only the lowest die counts"),
            ("drop lowest", "Add all but the lowest die"),
            ("hits", "Count the dice that reach the target"),
            ("exploding hits", "Hits, and a top face adds a die"),
            ("exploding sum", "A sum, and a top face adds a die"),
            ("wild die", "The best with a further d6, all exploding"),
            ("custom", "A saved or typed roll with its own rules"),
        ],
    ),
];
const HOLDING_DICE: Topic = (
    "Holding dice",
    &[
        ("B", "Start holding, after a throw"),
        ("← →", "Move from die to die"),
        ("↑", "Hold or release this die"),
        ("↓", "Hold or release all of this value"),
        ("X", "Hold or release the hits"),
        ("Y", "Swap the held dice and the others"),
        ("A", "Throw the rest"),
        ("B", "Release all and leave"),
        ("B, ↓, Y, A", "Reroll the lowest dice, such as ones"),
    ],
);
const IN_PLAY: &[Topic] = &[
    (
        "Playing",
        &[
            ("L1 / R1", "The roll before, or after"),
            ("← →", "Choose an add-on or a number"),
            ("↑ ↓", "Switch it, or change it by one"),
            ("L2 / R2", "Change it by ten"),
            ("A", "Throw, or skip to the result. Hold to shake"),
            ("X / Y", "On a check: advantage, disadvantage"),
            ("X", "On damage: a critical. On a turn: next player"),
            ("X / Y", "On a pool: its hits, or misses, go on"),
            ("B", "The game's push or reroll, or else hold"),
            ("SELECT + B", "Hold dice, and throw the rest"),
            ("B + ↑ ↓", "Add to the result, after the throw"),
            ("START", "Edit, other games, history, camera"),
            ("MENU", "Save and quit"),
        ],
    ),
    HOLDING_DICE,
];
/// In rig mode these take the place of the first row about holding.
const RIG_ROWS: Rows =
    &[("B", "Rig mode: the next rigged value"), ("SELECT + B", "Start holding, after a throw")];
const HOLDING: usize = 1;

pub struct Help {
    topics: &'static [Topic],
    topic: usize,
}

impl Help {
    /// Opens at what the player is doing.
    pub fn new(session: &Session) -> Self {
        Self {
            topics: if session.sheet().is_some() { IN_PLAY } else { AT_THE_TABLE },
            topic: if session.hold().is_some() { HOLDING } else { 0 },
        }
    }
}

impl Page for Help {
    fn name(&self) -> &'static str {
        "help"
    }

    fn press(&mut self, _session: &mut Session, button: Button) -> Navigation {
        match button {
            Button::Left | Button::Up | Button::L1 => {
                self.topic = cycle(self.topic, -1, self.topics.len())
            }
            Button::Right | Button::Down | Button::R1 | Button::A => {
                self.topic = cycle(self.topic, 1, self.topics.len())
            }
            Button::Select => return Navigation::Back,
            _ => {}
        }
        Navigation::usual(button)
    }

    fn draw(&mut self, session: &Session, canvas: &mut Canvas) {
        let (title, rows) = self.topics[self.topic];
        let rigging = self.topic == HOLDING && session.rig().is_some();
        let rows = if rigging { [RIG_ROWS, &rows[1..]].concat() } else { rows.to_vec() };
        let table = KeyTable {
            title,
            remark: &format!("Help {} of {}", self.topic + 1, self.topics.len()),
            rows: rows.into_iter().map(|(keys, action)| (session.keys(keys), action)).collect(),
        };
        table.draw(canvas, &session.hints(&[("←→", "More help"), ("B", "Back")]));
    }
}
