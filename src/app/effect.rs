//! What the model asks of its host, which has the files, the threads and the clock.

use std::sync::Arc;

use crate::dice::Fortune;
use crate::games::{GameError, Request, Turn, VerdictOdds};
use crate::notation::{Evaluation, Odds, Roll};
use crate::settings::Settings;
use crate::sheets::{Edit, SheetId};
use crate::store::{Record, SavedRolls, StoredPlay, StoredPool, StoredTurn};
use crate::text::Stray;
use crate::throw::Impact;

/// Each that has an answer names the part of the session that takes it.
pub enum Effect {
    Emit(Event),
    SaveSettings(Box<Settings>),
    SavePool(StoredPool),
    SavePlay(StoredPlay),
    SaveTurn(Box<StoredTurn>),
    /// Adds a result to the history, with the time.
    Append(Box<Record>),
    /// A character, the players or a table, by its path. `old` is the text that was changed. `done`
    /// is said once the card has the new one.
    SaveFile {
        path: String,
        old: String,
        new: String,
        done: Option<String>,
    },
    DeleteFile(String),
    /// Changes the rolls under a heading of `rolls.txt`, for `reload`.
    EditSaved {
        heading: String,
        part: usize,
        edit: Edit,
        done: Option<String>,
    },
    /// Makes a character like the sheet `like`, for `open`.
    CreateCharacter {
        name: String,
        like: Option<SheetId>,
    },
    /// Reads a sheet, for `open`.
    Open(SheetId),
    /// Fills in `catalogue`.
    ListSheets,
    /// Fills in `tables`.
    ListTables,
    /// These two fill in `open_table`: from a file of `tables/`, and with a new one of this name.
    ReadTable(String),
    CreateTable(String),
    /// Reads a file of `tables/`, for `start`.
    ThrowTable(String),
    /// Fills in `history`.
    ReadHistory,
    /// Looks up a past result's game, for `start`.
    ThrowAgain(Box<Record>),
    /// Runs a game's scripts, for `take_ruling`. The answers come in the order of the questions.
    Judge(Box<(Request, Evaluation, Turn)>),
    /// Fills in `odds`, with the verdicts of any request. It ends the calculation before it.
    WorkOutOdds(Option<Box<(Roll, Option<Request>)>>),
}

/// Something for the platform to act on.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Impact(Impact),
    /// The dice have clicked in the hand, or first struck the table.
    Rumble,
    Chime(Fortune),
    /// A finished roll, as one line for the console.
    Result(String),
    /// The player asked for the benchmark.
    Benchmark,
    Quit,
}

/// All that there is to play.
pub struct Catalogue {
    /// The characters, and then the games.
    pub sheets: Vec<Listed>,
    /// `None` until they have been read.
    pub saved: Option<Arc<SavedRolls>>,
    pub strays: Vec<Stray>,
}

pub struct Listed {
    pub id: SheetId,
    /// Its name and a word about it, or why it cannot be read. `None` until its file has been read.
    pub summary: Option<Result<[String; 2], String>>,
}

/// A file of `tables/` that is being changed.
pub struct OpenTable {
    pub file: String,
    pub lines: Vec<String>,
    /// What it is thrown with, or why it cannot be.
    pub die: Result<String, String>,
}

/// How far the odds that were last asked for have come.
#[derive(Default)]
pub enum OddsProgress {
    /// None are wanted, or they could not be worked out.
    #[default]
    None,
    /// In percent.
    Working(u8),
    Done {
        totals: Box<Odds>,
        verdicts: Option<Box<Result<VerdictOdds, GameError>>>,
    },
}
