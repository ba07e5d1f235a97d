//! The menus that a tap of Start opens: the plain table's, and the play screen's.

use super::camera::CameraMode;
use super::editor::{SheetEditor, name_character};
use super::fairness::Fairness;
use super::games::Games;
use super::history::History;
use super::keyboard::Keyboard;
use super::more_dice::more_dice;
use super::odds::OddsPage;
use super::picker::Picker;
use super::saved::Saved;
use super::settings::SettingsPanel;
use super::tally::Tally;
use super::{Navigation, Page};
use crate::app::input::button::Button;
use crate::app::input::step::cycle;
use crate::app::play::open_sheet::OpenSheet;
use crate::app::session::Session;
use crate::app::view::play_screen::icon;
use crate::sheets::SheetId;
use crate::ui::{Canvas, Card, Icon, List, Row};

/// An icon, a label, a description, and where A leads.
type Entry = (Icon, &'static str, &'static str, fn(&mut Session) -> Navigation);

const HISTORY: Entry = (Icon::Clock, "History", "Past results, to throw again", |_| {
    Navigation::open(History::default())
});
const ODDS: Entry = (Icon::Bars, "Odds", "The chance of every total", odds);
const SETTINGS: Entry = (Icon::Sliders, "Settings", "Dice, colours, table and sound", |_| {
    Navigation::open(SettingsPanel::default())
});
const TALLY: Entry =
    (Icon::Grid, "Tally", "This result, face by face", |_| Navigation::open(Tally::default()));

/// Scripts depend on this order.
const AT_THE_TABLE: &[Entry] = &[
    (Icon::List, "Saved rolls", "Rolls for each game, and your own", |session| {
        Navigation::open(Saved::new(session))
    }),
    HISTORY,
    ODDS,
    SETTINGS,
    (Icon::Camera, "Reset view", "Put the camera back", |session| {
        session.reset_camera();
        Navigation::Close
    }),
    TALLY,
    (Icon::Equal, "Fairness", "Every face rolled so far", |session| {
        Navigation::open(Fairness::new(session))
    }),
];

const EDIT: Entry = (Icon::Keyboard, "Edit", "Add, rename, change and delete rolls", |session| {
    Navigation::Only(Box::new(SheetEditor::new(session)))
});
const MAKE_CHARACTER: Entry =
    (Icon::Person, "Make a character", "These rolls, as yours to edit", |session| {
        Navigation::open(name_character(session.sheet().map(|open| open.sheet().clone())))
    });
/// These follow one of those two.
const IN_PLAY: &[Entry] = &[
    (Icon::List, "All rolls", "Choose one from a list", all_rolls),
    HISTORY,
    ODDS,
    TALLY,
    (Icon::Camera, "Camera", "Orbit, tilt and zoom", |_| Navigation::Only(Box::new(CameraMode))),
    SETTINGS,
];

/// On the play screen, they are those of the chosen roll.
fn odds(session: &mut Session) -> Navigation {
    let (shown, next) = (session.game().shown_pool(), session.game().pool());
    if session.sheet().is_some() && shown.stored() != next.stored() {
        session.lay_out_sheet();
    }
    Navigation::open(OddsPage::new(session))
}

fn all_rolls(session: &mut Session) -> Navigation {
    let Some(open) = session.sheet() else { return Navigation::Stay };
    let mut picker = Picker::new("rolls", &open.sheet().name);
    for (index, roll) in open.sheet().rolls.iter().enumerate() {
        picker.add(Row::pictured(Icon::Die, &roll.name, roll.dice.in_words()), move |session| {
            session.choose_sheet_roll(index);
            Ok(Navigation::Close)
        });
    }
    Navigation::open(picker.starting_at(open.chosen()))
}

/// What a card does.
enum Way {
    Games,
    OtherGames,
    Resume { id: SheetId, name: String },
    MoreDice,
    SaveRoll,
    PlainTable,
}

pub struct Menu {
    cards: Vec<(Button, Way)>,
    entries: Vec<Entry>,
    selected: usize,
}

impl Menu {
    pub fn new(session: &Session) -> Self {
        let (cards, entries) = match session.sheet() {
            None => (table_cards(session), AT_THE_TABLE.into()),
            Some(open) => {
                let first = if open.character().is_some() { EDIT } else { MAKE_CHARACTER };
                let cards = vec![(Button::X, Way::Games), (Button::Y, Way::PlainTable)];
                (cards, [&[first], IN_PLAY].concat())
            }
        };
        Self { cards, entries, selected: 0 }
    }
}

fn table_cards(session: &Session) -> Vec<(Button, Way)> {
    let last = session.last_sheet().and_then(|id| OpenSheet::open(id, session.store()).ok());
    let last = last.map(|open| Way::Resume { name: open.sheet().name.clone(), id: open.id });
    let others = last.is_some().then_some((Button::R1, Way::OtherGames));
    let first = last.unwrap_or(Way::Games);
    [(Button::X, first), (Button::Y, Way::MoreDice), (Button::L1, Way::SaveRoll)]
        .into_iter()
        .chain(others)
        .collect()
}

fn name_and_save(session: &Session) -> Result<Navigation, String> {
    let title = format!("Save {} as", session.roll_to_save()?.in_words());
    Ok(Navigation::open(Keyboard::for_name(
        &title,
        &session.game().pool().origin.name,
        |session, name| {
            session.save_roll(Some(name));
            Ok(Navigation::Close)
        },
    )))
}

impl Way {
    fn take(&self, session: &mut Session) -> Result<Navigation, String> {
        match self {
            Self::SaveRoll => return name_and_save(session),
            Self::Games | Self::OtherGames => return Ok(Navigation::open(Games::new(session))),
            Self::MoreDice => return Ok(Navigation::open(more_dice())),
            Self::Resume { id, .. } => session.open_sheet(id)?,
            Self::PlainTable => session.close_sheet(),
        }
        Ok(Navigation::Close)
    }

    fn card(&self, keys: String) -> Card {
        let (icon, label) = match self {
            Self::Games => (Icon::Book, "Games, characters".into()),
            Self::Resume { id, name } => (icon(id), format!("Play {name}")),
            Self::OtherGames => (Icon::Book, "Other games".into()),
            Self::SaveRoll => (Icon::Plus, "Save this roll".into()),
            Self::MoreDice => (Icon::Die, "More dice".into()),
            Self::PlainTable => (Icon::Die, "Plain dice".into()),
        };
        Card { keys, icon, label }
    }
}

impl Page for Menu {
    fn name(&self) -> &'static str {
        "menu"
    }

    fn shows_battery(&self) -> bool {
        true
    }

    fn press(&mut self, session: &mut Session, button: Button) -> Navigation {
        if let Some((_, way)) = self.cards.iter().find(|card| card.0 == button) {
            let way = way.take(session);
            return Navigation::or_say(session, way);
        }
        match button {
            Button::Up | Button::Down => {
                self.selected = cycle(self.selected, -button.sign(), self.entries.len())
            }
            Button::A => return self.entries[self.selected].3(session),
            _ => {}
        }
        Navigation::usual(button)
    }

    fn draw(&mut self, session: &Session, canvas: &mut Canvas) {
        let row = |index: usize| {
            let (icon, label, detail, _) = self.entries[index];
            Row::pictured(icon, label, detail)
        };
        let list = List {
            title: session.sheet().map_or("Glass Dice", |open| &open.sheet().name),
            remark: env!("CARGO_PKG_VERSION"),
            count: self.entries.len(),
            selected: self.selected,
            row: &row,
            empty: "",
        };
        let cards = self.cards.iter().map(|(button, way)| way.card(session.keys(button.name())));
        let hints = [("↑↓", "Choose"), ("A", "Open"), ("MENU", "Quit"), ("B", "Back")];
        list.draw_spread(canvas, &cards.collect::<Vec<Card>>(), &session.hints(&hints));
    }
}
