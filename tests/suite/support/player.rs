//! Plays the app through `replay`, from a short notation for button presses.
//!
//! `A` taps a button, `UP*3` taps it three times, `SELECT+B` is a chord, and `R1~30` holds a button or
//! a chord for 30 frames. `.` waits for the result, `~30` for 30 frames, and `?` notes the state.

use std::io::Write;
use std::process::{Command, Stdio};

use serde::Deserialize;

use super::sandbox::BINARY;

// From the table to the menu's pages.
pub const SHEETS: &str = "START A";
pub const OTHER_DICE: &str = "START DOWN*2 A";
/// On the plain dice it asks for a name to save the roll under.
pub const EDIT: &str = "START DOWN*3 A";
pub const HISTORY: &str = "START DOWN*4 A";
pub const ODDS: &str = "START R1 A";
pub const SETTINGS_PAGE: &str = "START R1 DOWN*3 A";
/// Saves the chosen one of the plain dice, under its notation.
pub const SAVE: &str = "START DOWN*3 A START";
/// With no characters: plays the first heading of the saved rolls, or edits its first roll.
pub const PLAY_SAVED: &str = "START A DOWN*2 A";
pub const EDIT_SAVED: &str = "START A DOWN*2 X DOWN";
pub const PLAIN_DICE: &str = "START A A";

#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Seen {
    #[serde(default)]
    pub frames_drawn: u64,
    pub phase: String,
    pub roll: String,
    pub total: Option<i64>,
    pub dice: Vec<SeenDie>,
    pub rigged: bool,
    pub throws: u32,
    pub screen: String,
    pub headline: Option<String>,
    pub badges: Vec<String>,
    pub working: String,
    pub flags: Vec<String>,
    pub hints: Vec<String>,
    pub notice: Option<String>,
    pub verdict: Option<String>,
    pub target: Option<i64>,
    pub success: Option<bool>,
    pub notes: Vec<String>,
    pub results: Vec<i64>,
    pub remark: Option<String>,
    pub parts: serde_json::Value,
    pub sheet: SeenSheet,
    pub counters: serde_json::Value,
    pub players: Option<serde_json::Value>,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct SeenSheet {
    pub name: String,
    pub rolls: Vec<String>,
    pub roll: Option<String>,
    pub words: String,
    pub slots: Vec<String>,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct SeenDie {
    pub kind: String,
    pub value: Option<i64>,
    pub kept: bool,
    pub held: bool,
    pub bounds: [i32; 4],
    pub label: Option<String>,
    pub face: Option<String>,
    pub colour: String,
}

impl Seen {
    /// What the hints say that these keys do.
    pub fn hint(&self, keys: &str) -> Option<&str> {
        self.hints.iter().find_map(|hint| hint.strip_prefix(keys)?.strip_prefix(' '))
    }

    /// The values of the dice that pass a test, in rising order.
    pub fn values(&self, wanted: impl Fn(&SeenDie) -> bool) -> Vec<i64> {
        let dice = self.dice.iter().filter(|die| wanted(die));
        let mut values: Vec<i64> = dice.map(|die| die.value.unwrap()).collect();
        values.sort();
        values
    }

    pub fn all(&self) -> Vec<i64> {
        self.values(|_| true)
    }

    pub fn sum(&self) -> i64 {
        self.all().iter().sum()
    }

    /// How many dice show each face from 1 to 6, by the tally's badges.
    pub fn tally(&self) -> [i64; 6] {
        let mut counts = [0; 6];
        for badge in &self.badges {
            let (face, count) = badge.split_once(" ×").unwrap();
            counts[face.parse::<usize>().unwrap() - 1] += count.parse::<i64>().unwrap();
        }
        counts
    }
}

/// The number of presses in a phrase, a chord counting as one.
pub fn presses(phrase: &str) -> usize {
    let times = |word: &str| word.split_once('*').map_or(1, |(_, times)| times.parse().unwrap());
    phrase.split_whitespace().filter(|word| !word.starts_with(['.', '?', '~'])).map(times).sum()
}

/// The presses that type `text` on the first layer of the keyboard for names, and accept it.
pub fn name_keys(text: &str) -> String {
    let letters: Vec<String> = text.to_lowercase().chars().map(String::from).collect();
    keys("a b c d e f g h i j k l m n o p q r s t u v w x y z", letters.iter().map(String::as_str))
}

/// The same for notation, with a blank between its keys.
pub fn dice_keys(text: &str) -> String {
    keys("1 2 3 4 5 6 7 8 9 0 d4 d6 d8 d10 d12 d20 d% d + - kh kl dl ! ro >= vs", text.split(' '))
}

fn keys<'a>(layout: &str, wanted: impl Iterator<Item = &'a str>) -> String {
    let (mut phrase, mut at) = (String::new(), 0);
    for key in wanted {
        let Some(to) = layout.split(' ').position(|it| it == key) else {
            assert_eq!(key, " ");
            phrase += "Y ";
            continue;
        };
        let (right, down) = ((to + 10 - at % 10) % 10, (to / 10 + 5 - at / 10) % 5);
        let across =
            if right > 5 { format!("LEFT*{}", 10 - right) } else { format!("RIGHT*{right}") };
        let along = if down > 2 { format!("UP*{}", 5 - down) } else { format!("DOWN*{down}") };
        (phrase, at) = (format!("{phrase}{across} {along} A "), to);
    }
    phrase + "START"
}

/// A phrase as the steps of a script.
pub fn script(phrase: &str) -> String {
    let steps = |word: &str| {
        let (word, times) = word.split_once('*').unwrap_or((word, "1"));
        let (word, frames) = word.split_once('~').unwrap_or((word, "1"));
        let each =
            |verb: &str| word.split('+').map(|key| format!("{verb} {key}\n")).collect::<String>();
        let once = match word {
            "?" => "state\n".into(),
            "." => "settle\n".into(),
            "" => format!("wait {frames}\n"),
            _ => format!("{}wait {frames}\n{}wait 1\n", each("down"), each("up")),
        };
        once.repeat(times.parse().unwrap())
    };
    phrase.split_whitespace().map(steps).collect()
}

/// Plays a phrase on the smaller screen, and gives the states that it notes.
pub fn play_with<const N: usize>(arguments: &[&str], rig: Option<&str>, phrase: &str) -> [Seen; N] {
    let mut command = Command::new(BINARY);
    command.args(["replay", "-", "--size", "640x480"]).args(arguments);
    if !arguments.contains(&"--seed") {
        command.args(["--seed", "4"]);
    }
    command.env_remove("RAYLIB_MMF_RIG").envs(rig.map(|rig| ("RAYLIB_MMF_RIG", rig)));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(script(phrase).as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{phrase}: {}", String::from_utf8_lossy(&output.stderr));
    let lines = std::str::from_utf8(&output.stdout).unwrap().lines();
    let states: Vec<Seen> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    states.try_into().unwrap()
}

/// Plays from a first start, on the plain d20 with its count chosen.
pub fn play<const N: usize>(phrase: &str) -> [Seen; N] {
    play_with(&[], None, phrase)
}

pub fn play_rigged<const N: usize>(rig: &str, phrase: &str) -> [Seen; N] {
    play_with(&[], Some(rig), phrase)
}
