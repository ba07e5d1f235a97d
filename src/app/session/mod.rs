//! Everything that the buttons and the pages act on. They change it through the verbs in the files
//! beside this one, which keep it consistent and leave effects for the host.

mod close_up;
mod counters;
mod facing;
mod holding;
mod notices;
mod players;
mod results;
mod resuming;
mod sheet;
mod throwing;
mod undo;
pub mod viewpoint;

use std::collections::VecDeque;

use jiff::tz::TimeZone;

use super::config::Config;
use super::effect::{Catalogue, Effect, Event, OddsProgress, OpenTable};
use crate::games::Request;
use crate::notation::Roll;
use crate::play::badges::{self, Badge, DiceOrder};
use crate::play::hold::Hold;
use crate::play::open_sheet::OpenSheet;
use crate::play::tabletop::{Phase, Tabletop};
use crate::raster::Size;
use crate::render::{Flourish, View};
use crate::settings::Settings;
use crate::sheets::{PlayersFile, Sheet, SheetId};
use crate::store::{History, StoredPlay, StoredTurn};
use crate::throw::Rig;
use close_up::Subject;
use notices::Notices;
use results::Pending;
use viewpoint::{CameraMode, Steering, Viewpoint};

/// A flourish lasts this long.
const FLOURISH_STEPS: f32 = 42.0;

pub struct Session {
    settings: Settings,
    sheet: OpenSheet,
    /// That of the sheet's game, or why there is none. The host reads it for each sheet that opens.
    pub players_file: Result<PlayersFile, String>,
    /// Which of those two files each change went to, the latest last.
    changed: Vec<undo::File>,
    /// The files of `tables/`, as they were last listed.
    pub tables: Vec<String>,
    /// The notation that was last thrown once, over a sheet.
    pub last_typed: String,
    /// As the card has them, or soon will.
    play: StoredPlay,
    turn: StoredTurn,

    table: Tabletop,
    /// The player has asked for the result of the throw in the air.
    is_hurrying: bool,
    /// The throw in the air has struck the table.
    has_landed: bool,
    /// Results that await their rulings, the oldest first.
    pending: VecDeque<Pending>,
    flourish: Option<Flourish>,
    /// In hold mode, and for as long as a turn lasts.
    hold: Option<Hold>,
    is_in_hold_mode: bool,
    /// `Some` in rig mode.
    rig: Option<Rig>,

    pub viewpoint: Viewpoint,
    /// `Some` in camera mode.
    pub camera_mode: Option<CameraMode>,
    pub size: Size,
    /// Hints and help name the window's keys.
    pub has_keyboard: bool,
    pub notices: Notices,
    pub effects: Vec<Effect>,

    // What the host has fetched for the pages. Most goes when another shows.
    pub catalogue: Option<Catalogue>,
    pub history: Option<(History, TimeZone)>,
    pub odds: OddsProgress,
    pub open_table: Option<OpenTable>,
}

impl Session {
    /// With a bare table, until a sheet is [opened](Self::open).
    pub fn new(config: &Config, settings: Settings, play: StoredPlay, turn: StoredTurn) -> Self {
        Self {
            settings,
            sheet: OpenSheet::new(Sheet::of_rolls(SheetId::Dice, "", Vec::new()), None, &play),
            players_file: Err(String::new()),
            changed: Vec::new(),
            tables: Vec::new(),
            last_typed: String::new(),
            play,
            turn,
            table: Tabletop::new(config.seed, settings.colours),
            is_hurrying: false,
            has_landed: false,
            pending: VecDeque::new(),
            flourish: None,
            hold: None,
            is_in_hold_mode: false,
            rig: config.rig.clone(),
            viewpoint: Viewpoint::default(),
            camera_mode: None,
            size: config.size,
            has_keyboard: config.keyboard_labels,
            notices: Notices::default(),
            effects: Vec::new(),
            catalogue: None,
            history: None,
            open_table: None,
            odds: OddsProgress::None,
        }
    }

    /// Advances by one step.
    pub fn tick(&mut self, steering: Steering) {
        if self.is_rolling() {
            self.advance_throw();
        }
        self.flourish.take_if(|flourish| {
            flourish.progress += 1.0 / FLOURISH_STEPS;
            flourish.progress >= 1.0
        });
        self.viewpoint.tick(steering, subject(&self.table, &self.settings, self.size));
        self.notices.tick();
    }

    /// Whether another step can change anything.
    pub fn is_busy(&self) -> bool {
        self.is_rolling() || self.is_presenting() || self.notices.shown().is_some()
    }

    /// Whether a ruling has yet to come, or the camera or a flourish to come to rest.
    pub fn is_presenting(&self) -> bool {
        let subject = subject(&self.table, &self.settings, self.size);
        !self.pending.is_empty() || self.flourish.is_some() || self.viewpoint.is_busy(subject)
    }

    pub fn is_rolling(&self) -> bool {
        self.table.roller.is_rolling()
    }

    pub fn table(&self) -> &Tabletop {
        &self.table
    }

    pub fn rig(&self) -> Option<&Rig> {
        self.rig.as_ref()
    }

    pub fn flourish(&self) -> Option<Flourish> {
        self.flourish
    }

    pub fn view(&self) -> View {
        self.viewpoint.camera().view(self.table.roller.tray(), self.size)
    }

    pub fn dice_order(&self) -> DiceOrder {
        DiceOrder::left_to_right(self.table.roller.dice(), &self.view())
    }

    pub fn badges(&self) -> Vec<Badge> {
        badges::badges(&self.table, &self.dice_order())
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn set_settings(&mut self, settings: Settings) {
        self.settings = settings;
        self.table.recolour(settings.colours);
        self.effects.push(Effect::SaveSettings(settings.into()));
    }

    pub fn emit(&mut self, event: Event) {
        self.effects.push(Effect::Emit(event));
    }

    /// Asks for the odds of a roll, and of the verdicts of any request.
    pub fn work_out_odds(&mut self, roll: Roll, request: Option<Request>) {
        self.odds = OddsProgress::Working(0);
        self.effects.push(Effect::WorkOutOdds(Some((roll, request).into())));
    }

    /// Ends any calculation of odds.
    pub fn drop_odds(&mut self) {
        if !matches!(std::mem::take(&mut self.odds), OddsProgress::None) {
            self.effects.push(Effect::WorkOutOdds(None));
        }
    }

    fn aim_at_dice(&mut self) {
        self.viewpoint.aim_at(self.table.roller.dice(), self.table.roller.tray());
    }
}

fn subject<'a>(table: &'a Tabletop, settings: &Settings, size: Size) -> Subject<'a> {
    let has_close_up = settings.close_up && table.phase() == Phase::Settled;
    let result = if has_close_up { table.roller.dice() } else { &[] };
    Subject { tray: table.roller.tray(), size, result, d4_centred: settings.look.d4_centred }
}
