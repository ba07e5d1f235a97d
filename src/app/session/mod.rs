//! Everything that the table and the pages act on. They read it through accessors, and change it
//! through the verbs in the files beside this one, which keep it consistent.

mod characters;
pub mod clock;
mod close_up;
pub mod config;
mod editing;
pub mod events;
mod flourish;
pub mod holding;
mod notices;
mod playing;
mod questions;
mod results;
mod resuming;
mod saved_rolls;
mod storage;
mod throwing;
pub mod viewpoint;

use std::collections::VecDeque;
use std::rc::Rc;

use super::input::button::on_keyboard;
use super::play::badges::{self, Badge, DiceOrder};
use super::play::game::{Game, Phase};
use super::play::hold::Hold;
use super::play::open_sheet::OpenSheet;
use super::play::pool::Pool;
use super::play::slots::Slots;
use crate::games::Request;
use crate::notation::Sides;
use crate::raster::Size;
use crate::render::{Camera, Flourish, View};
use crate::settings::Settings;
use crate::store::Store;
use crate::throw::Rig;
use crate::ui::Hint;
use clock::Clock;
use config::Config;
use events::{Effect, Event, Events};
use notices::Notices;
use questions::Question;
use results::Pending;
use storage::Storage;
use viewpoint::{Steering, Subject, Viewpoint};

pub struct Session {
    game: Game,
    /// The player has asked for the result of the throw in the air.
    is_hurrying: bool,
    /// The throw in the air has struck the table.
    has_landed: bool,
    /// The oldest first.
    pending: VecDeque<Pending>,
    results_told: u64,
    /// With the serial of its throw.
    flourish: Option<(u64, Flourish)>,
    /// `Some` in hold mode.
    hold: Option<Hold>,
    /// `Some` in rig mode.
    rig: Option<Rig>,
    slots: Slots,
    /// `Some` on the play screen.
    sheet: Option<OpenSheet>,
    /// The index of the saved roll that was last chosen.
    chosen_roll: Option<usize>,
    /// For the app to ask.
    question: Option<Question>,
    storage: Storage,
    viewpoint: Viewpoint,
    notices: Notices,
    events: Events,
    size: Size,
    keyboard_labels: bool,
}

impl Session {
    /// `action` is the game's roll to start with, in place of the config's.
    pub fn new(config: &Config, action: Option<Request>, store: Store) -> Self {
        let is_asked_for = action.is_some() || config.roll.is_some();
        let asked = action.map(Pool::of_action).or(config.roll.as_ref().map(Pool::of));
        let stored = store.stored_pool().filter(|_| !is_asked_for);
        let (stored, fault) = match stored.map(|stored| Pool::of_stored(stored, store.games())) {
            Some(Err(fault)) => (stored.and_then(Pool::of_stored_dice), Some(fault)),
            read => (read.and_then(Result::ok).flatten(), None),
        };
        let named = asked.or(stored);
        let chosen_roll = named.as_ref().and_then(|pool| store.saved().position(pool.roll()?));
        let pool = named.unwrap_or_else(|| Pool::one(Sides::D20));
        let mut session = Self {
            slots: Slots::new(&pool),
            game: Game::new(config.seed, pool, store.settings().colours),
            is_hurrying: false,
            has_landed: false,
            pending: VecDeque::new(),
            results_told: 0,
            flourish: None,
            hold: None,
            rig: config.rig.clone(),
            sheet: None,
            chosen_roll,
            question: None,
            storage: Storage::new(store),
            viewpoint: Viewpoint::default(),
            notices: Notices::default(),
            events: Events::default(),
            size: config.size,
            keyboard_labels: config.keyboard_labels,
        };
        if let Some(fault) = fault {
            session.announce(&fault.to_string());
        }
        session.finish_begun_throw();
        if !is_asked_for && !config.throw_at_once {
            session.resume();
        }
        session.aim_at_dice();
        session
    }

    /// Advances by one step.
    pub fn tick(&mut self, steering: Steering) {
        if self.game.roller.is_rolling() {
            self.advance_throw();
        }
        self.collect_results(self.clock());
        self.advance_flourish();
        let subject = subject(&self.game, self.storage.store().settings(), self.size);
        self.viewpoint.tick(steering, subject);
        self.notices.tick();
        self.storage.tick(&mut self.notices);
    }

    /// Whether another step can change anything.
    pub fn is_busy(&self, steering: Steering) -> bool {
        self.game.roller.is_rolling()
            || self.awaits_ruling()
            || self.is_presenting()
            || steering != Steering::default()
            || self.notices.shown().is_some()
            || self.storage.is_busy()
    }

    /// Whether the camera or a flourish has yet to come to rest.
    pub fn is_presenting(&self) -> bool {
        let subject = subject(&self.game, self.store().settings(), self.size);
        self.flourish.is_some() || self.viewpoint.is_busy(subject)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn slots(&self) -> &Slots {
        &self.slots
    }

    pub fn rig(&self) -> Option<&Rig> {
        self.rig.as_ref()
    }

    pub fn dice_order(&self) -> DiceOrder {
        DiceOrder::left_to_right(self.game.told().roller.dice(), &self.view())
    }

    /// Those of the header.
    pub fn badges(&self) -> Vec<Badge> {
        badges::badges(self.game.told(), &self.dice_order())
    }
}

fn subject<'a>(game: &'a Game, settings: &Settings, size: Size) -> Subject<'a> {
    let has_close_up = settings.close_up && game.phase() == Phase::Settled;
    let result = if has_close_up { game.roller.dice() } else { &[] };
    Subject { tray: game.roller.tray(), size, result }
}

/// What is kept.
impl Session {
    pub fn store(&self) -> &Store {
        self.storage.store()
    }

    pub fn set_settings(&mut self, settings: Settings) {
        self.game.recolour(settings.colours);
        self.storage.change().set_settings(settings);
    }

    pub fn clock(&self) -> Clock {
        self.storage.clock
    }

    pub fn set_clock(&mut self, clock: Clock) {
        self.storage.clock = clock;
    }
}

/// The screen and the camera.
impl Session {
    pub fn size(&self) -> Size {
        self.size
    }

    pub fn camera(&self) -> Camera {
        self.viewpoint.camera()
    }

    pub fn view(&self) -> View {
        self.camera().view(self.game.roller.tray(), self.size)
    }

    /// Frames the dice on a screen whose top and bottom `margins`, in pixels, are covered.
    pub fn fit_camera(&mut self, size: Size, margins: [i32; 2]) {
        self.size = size;
        self.viewpoint.set_margins(margins);
    }

    pub fn reset_camera(&mut self) {
        self.viewpoint.reset();
    }

    fn aim_at_dice(&mut self) {
        self.viewpoint.aim_at(self.game.roller.dice(), self.game.roller.tray());
    }
}

/// What the player and the platform are told.
impl Session {
    /// The one on screen.
    pub fn notice(&self) -> Option<&Rc<str>> {
        self.notices.shown()
    }

    /// Answers a button with a notice, at once.
    pub fn say(&mut self, text: impl Into<String>) {
        self.notices.answer(text.into());
    }

    /// Shows a notice after any that are waiting.
    pub fn announce(&mut self, text: &str) {
        self.notices.queue(text.into());
    }

    /// Takes any press, which ends a notice that has had time to be seen.
    pub fn hurry_notice(&mut self) {
        self.notices.hurry();
    }

    pub fn emit(&mut self, event: Event) {
        self.events.push(event);
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop()
    }

    pub fn take_effect(&mut self) -> Option<Effect> {
        self.events.take_effect()
    }

    /// A phrase of buttons, as the player's device names them.
    pub fn keys(&self, phrase: &str) -> String {
        if self.keyboard_labels { on_keyboard(phrase) } else { phrase.into() }
    }

    /// Hints from pairs of buttons and an action. After a `|` comes the action's brief form.
    pub fn hints(&self, pairs: &[(&str, &str)]) -> Vec<Hint> {
        self.some_hints(pairs.iter().copied().map(Some))
    }

    /// The same, of which some may not apply.
    pub fn some_hints<'a>(
        &self,
        pairs: impl IntoIterator<Item = Option<(&'a str, &'a str)>>,
    ) -> Vec<Hint> {
        let hint = |(keys, action): (&str, &str)| {
            let (action, brief) = action.split_once('|').unwrap_or((action, action));
            Hint { keys: self.keys(keys), action: action.into(), brief: brief.into() }
        };
        pairs.into_iter().flatten().map(hint).collect()
    }
}
