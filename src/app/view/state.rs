//! The app as a script sees it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::result;
use crate::app::controls::Controls;
use crate::app::model::Model;
use crate::app::session::Session;
use crate::dice::Kind;
use crate::notation::Roll;
use crate::play::open_sheet::OpenSheet;
use crate::play::tabletop::Phase;
use crate::report::{DieReport, Report};
use crate::sheets::{Player, SheetId};
use crate::throw::TableDie;
use crate::ui::{Chip, ChipForm};

/// `docs/dev/scripting.md` describes the fields.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct State {
    pub phase: Phase,
    pub roll: String,
    pub total: Option<i64>,
    pub dice: Vec<DieState>,
    pub rigged: bool,
    pub throws: u32,
    pub screen: &'static str,
    pub headline: Option<String>,
    pub badges: Vec<String>,
    pub working: String,
    pub flags: Vec<String>,
    pub notice: Option<String>,
    pub hints: Vec<String>,
    #[serde(flatten)]
    report: Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    remark: Option<String>,
    sheet: SheetState,
    counters: BTreeMap<String, i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<PlayersState>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct PlayersState {
    round: u32,
    turn: String,
    outcome: Option<String>,
    /// In the order of their turns.
    all: Vec<PlayerState>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct PlayerState {
    name: String,
    numbers: BTreeMap<String, i64>,
    sums: Vec<i64>,
}

impl PlayersState {
    fn of(session: &Session) -> Option<Self> {
        let players = session.players()?;
        let player = |&index: &usize| {
            let Player { name, sums, .. } = &players.all[index];
            PlayerState {
                name: name.clone(),
                numbers: session.numbers_of(index),
                sums: sums.clone(),
            }
        };
        let (turn, all) =
            (players.current()?.name.clone(), players.order.iter().map(player).collect());
        Some(Self { round: players.round, turn, outcome: players.outcome(), all })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DieState {
    pub kind: Kind,
    /// `None` until the die has been thrown and read.
    pub value: Option<i32>,
    pub kept: bool,
    pub tilt_degrees: f32,
    pub held: bool,
    /// The silhouette, unclipped: left, top, right and bottom.
    pub bounds: [i32; 4],
    #[serde(flatten)]
    report: DieReport,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct SheetState {
    name: String,
    rolls: Vec<String>,
    roll: Option<String>,
    words: String,
    slots: Vec<String>,
}

impl SheetState {
    fn of(open: &OpenSheet) -> Self {
        Self {
            name: open.sheet().name.clone(),
            rolls: open.sheet().rolls.iter().map(|roll| roll.name.clone()).collect(),
            roll: open.roll().map(|roll| roll.name.clone()),
            words: open.request().map_or_else(String::from, |request| request.roll().in_words()),
            slots: open
                .slots()
                .iter()
                .map(|slot| format!("{} {}", slot.label, slot.value))
                .collect(),
        }
    }
}

impl State {
    pub(crate) fn of(model: &Model, controls: &Controls) -> Self {
        let session = &model.session;
        let (table, view, panel) = (session.table(), session.view(), result::panel(session));
        let die = |die: &TableDie| {
            let (throw, bounds) = (table.evaluation()?, view.bounds(die.kind, die.pose));
            let (report, value) = DieReport::of(throw, table.palette(), die.as_wanted(), die.value);
            Some(DieState {
                kind: die.kind,
                value,
                kept: die.kept,
                tilt_degrees: (die.kind.read(die.pose.rotation).tilt_degrees * 100.0).round()
                    / 100.0,
                held: session.is_held(die),
                bounds: [bounds.x0, bounds.y0, bounds.x1, bounds.y1],
                report,
            })
        };
        let mut dice: Vec<DieState> = table.roller.dice().iter().filter_map(die).collect();
        dice.sort_by_cached_key(|die| i64::from(die.bounds[0] + die.bounds[2]));
        let as_drawn = |chip: &Chip| {
            if chip.form == ChipForm::Label { chip.text.clone() } else { chip.words() }
        };
        let flags = panel.remarks.iter().filter(|chip| matches!(chip.form, ChipForm::Flag(_)));
        let hints = controls.hints(model).into_iter();
        let unthrown = || Report::unthrown(table.roll().and_then(Roll::target));
        Self {
            phase: table.phase(),
            roll: table.roll().map_or(String::new(), Roll::to_string),
            total: table.report().map(|report| report.total),
            dice,
            rigged: table.outcome().is_some_and(|outcome| outcome.rigged),
            throws: table.throw.as_ref().map_or(0, |throw| throw.number),
            screen: match (model.top_page(), &session.sheet().sheet().id) {
                (Some(page), _) => page.name(),
                _ if session.camera_mode.is_some() => "camera",
                _ if session.is_in_hold_mode() => "hold",
                (None, SheetId::Game(_) | SheetId::Character(_)) => "play",
                (None, SheetId::Dice | SheetId::Saved { .. }) => "table",
            },
            headline: table
                .throw
                .as_ref()
                .zip(table.report())
                .map(|(it, report)| result::headline(it, report)),
            badges: panel
                .working
                .iter()
                .filter(|it| it.form != ChipForm::Sign)
                .map(Chip::words)
                .collect(),
            working: Vec::from_iter(panel.working.iter().map(as_drawn)).join(" "),
            flags: flags.map(Chip::words).collect(),
            notice: session.notices.shown().map(|notice| notice.to_string()),
            hints: hints
                .map(|hint| format!("{} {}", hint.keys, hint.action).trim().into())
                .collect(),
            report: table.report().cloned().unwrap_or_else(unthrown),
            remark: result::remark(table),
            sheet: SheetState::of(session.sheet()),
            counters: session
                .sheet()
                .sheet()
                .numbers
                .in_view()
                .map(|it| (it.name.clone(), it.value))
                .collect(),
            players: PlayersState::of(session),
        }
    }
}
