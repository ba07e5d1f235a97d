//! Runs the commands that need no screen, with a data folder of their own.

use std::fs;
use std::process::Command;

use glass_dice::app::Config;
use glass_dice::runtime::App;
use glass_dice::store::Store;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::player::{Seen, play_with};
use super::sandbox::BINARY;

pub const PALADIN: &str = include_str!("../../data/paladin.toml");
pub const PALADIN_FILE: &str = "characters/zoe.toml";
pub const BRAN: &str = include_str!("../../data/bran.toml");
pub const BRAN_FILE: &str = "characters/bran.toml";
pub const COMMON_ROLLS: &str = include_str!("../../../assets/common-rolls.txt");

pub struct Card(TempDir);

pub struct Answer {
    pub code: Option<i32>,
    pub out: String,
    pub errors: String,
}

impl Card {
    pub fn new() -> Self {
        let card = Self(tempfile::tempdir().unwrap());
        for folder in ["games", "characters", "players", "tables"] {
            fs::create_dir(card.0.path().join(folder)).unwrap();
        }
        card
    }

    pub fn with(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let card = Self::new();
        card.write(name, bytes);
        card
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn path(&self) -> &str {
        self.0.path().to_str().unwrap()
    }

    /// With the play screen open at a game, by its ID, or else at a character, by its file.
    pub fn playing(self, sheet: &str) -> Self {
        let kind = if sheet.contains('.') { "character" } else { "game" };
        let memory = json!({ "sheet": { kind: sheet }, "roll": 0, "add_ons": [], "inputs": {} });
        self.write("play.json", json!({ "v": 1, "is_open": true, "sheets": [memory] }).to_string());
        self
    }

    /// One run of the app, with quick throws. An empty `rig` is fair.
    pub fn play<const N: usize>(&self, rig: &str, phrase: &str) -> [Seen; N] {
        play_with(
            &["--quick", "--data-dir", self.path()],
            Some(rig).filter(|it| !it.is_empty()),
            phrase,
        )
    }

    /// The same in this process, and fair.
    pub fn app(&self) -> App {
        let mut store = Store::open(self.0.path(), |_| ());
        store.override_settings(&["quick=on".into()]).unwrap();
        App::new(Config::default(), store)
    }

    /// The IDs of the games, in the order of their list.
    pub fn games(&self) -> Vec<String> {
        let listing = self.run("", &["games"]).out;
        listing.lines().map(|line| line.split(' ').next().unwrap().into()).collect()
    }

    /// An empty `rig` is fair.
    pub fn run(&self, rig: &str, arguments: &[&str]) -> Answer {
        let mut command = Command::new(BINARY);
        command.args(arguments).args(["--data-dir", self.path()]).current_dir(self.path());
        let output = command.env("RAYLIB_MMF_RIG", rig).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Answer { code: output.status.code(), out: text(output.stdout), errors: text(output.stderr) }
    }

    /// A quick throw.
    pub fn roll(&self, rig: &str, arguments: &[&str]) -> Value {
        self.run(rig, &[&["roll", "--quick", "--json", "--seed", "1"], arguments].concat()).json()
    }

    pub fn odds(&self, arguments: &[&str]) -> Value {
        self.run("", &[&["odds", "--json"], arguments].concat()).json()
    }
}

/// A card with [`PALADIN`] on the play screen.
pub fn paladin() -> Card {
    Card::with(PALADIN_FILE, PALADIN).playing("zoe.toml")
}

/// The same with [`BRAN`], who has stats and counters.
pub fn bran() -> Card {
    Card::with(BRAN_FILE, BRAN).playing("bran.toml")
}

impl Answer {
    pub fn json(&self) -> Value {
        assert_eq!(self.code, Some(0), "{}", self.errors);
        serde_json::from_str(&self.out).unwrap()
    }
}

/// One field of each die of a throw.
pub fn of_dice(throw: &Value, field: &str) -> Value {
    throw["dice"].as_array().unwrap().iter().map(|die| die[field].clone()).collect()
}
