//! The arguments that several commands share. A command takes one with `#[command(flatten)]`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;

use super::console::warn;
use super::failure::Failure;
use crate::games::{Library, Request};
use crate::notation::{self, Roll};
use crate::platform::{self, Machine};
use crate::raster::Size;
use crate::settings::Settings;
use crate::sheets::{Selection, Sheet};
use crate::store::{LookupError, ROLLS_FILE, SavedRolls, Store, table_id};

/// The roll, which may come as several words: `2d6 + 3`.
#[derive(Args, Clone, Debug, Default)]
pub struct RollWords {
    /// Dice notation such as 2d6+3 or 4d6kh3, or the name of a saved roll, a game's or a character's
    #[arg(value_name = "ROLL")]
    words: Vec<String>,

    /// Takes ROLL from this game; without ROLL, its first. `glass-dice games` lists them
    #[arg(long, value_name = "ID_OR_FILE", group = "sheet")]
    game: Option<String>,

    /// Takes ROLL from this character; without ROLL, its first
    #[arg(long, value_name = "NAME_OR_FILE", group = "sheet")]
    character: Option<String>,

    /// Rolls on this table, from `tables/` or any .txt, .md or .csv file
    #[arg(long, value_name = "NAME_OR_FILE", group = "sheet")]
    table: Option<String>,

    /// Sets an input of that roll or a character's stat, or with 1 switches an add-on on; may be repeated
    #[arg(long, value_name = "NAME=N", requires = "sheet", value_delimiter = ',')]
    #[arg(value_parser = parse_input)]
    with: Vec<(String, i64)>,
}

fn parse_input(text: &str) -> Result<(String, i64), &'static str> {
    let input = text.split_once('=').and_then(|(name, value)| {
        Some((name.trim().into(), value.trim().replace(['−', '–'], "-").parse().ok()?))
    });
    input.ok_or("give a name and a whole number, such as bonus=5")
}

impl RollWords {
    /// The roll as typed, if one was.
    pub fn text(&self) -> Option<String> {
        let words = self.words.iter().map(|word| word.strip_prefix(SHIELD).unwrap_or(word));
        (!self.words.is_empty()).then(|| words.collect::<Vec<_>>().join(" "))
    }

    /// The roll that was typed or named, if one was.
    pub fn select(&self, data: &DataOptions) -> Result<Option<Selection>, Failure> {
        let (name, with) = (self.text(), self.with.iter().cloned().collect());
        let store = || Store::read_only(&data.folder(), warn);
        let selection = if let Some(id) = &self.game {
            let game = data.library().open(id).map_err(Failure::usage)?;
            Selection::new(Sheet::of_game(&game), name.as_deref(), with)
        } else if let Some(table) = &self.table {
            let store = store();
            let game = store.find_table(table).and_then(|file| store.game(&table_id(&file)));
            game.and_then(|game| Selection::new(Sheet::of_game(&game), name.as_deref(), with))
        } else if let Some(character) = &self.character {
            let character =
                store().find_character(&data.folder(), character).map_err(Failure::Usage)?;
            character.sheet().faults.iter().for_each(|fault| warn(&fault.to_string()));
            Selection::of_character(character, name.as_deref(), with)
        } else {
            return name.map(|it| typed_or_saved(&it, data).map(Into::into)).transpose();
        };
        selection.map(Some).map_err(Failure::Usage)
    }

    /// What that roll asks of the dice. `example` is a command that names one.
    pub fn request(&self, data: &DataOptions, example: &str) -> Result<Request, Failure> {
        let lacking = || Failure::Usage(format!("name a roll, as in: glass-dice {example}"));
        self.select(data)?.ok_or_else(lacking)?.request().map_err(Failure::Usage)
    }
}

/// Basic notation wins over a saved roll's name, and that over any other notation.
fn typed_or_saved(text: &str, data: &DataOptions) -> Result<Roll, Failure> {
    let parsed = notation::parse(text);
    // Players have saved rolls under names such as "d20 adv" and "d66", and those names must hold.
    if let Some(roll) = parsed.as_ref().ok().filter(|roll| roll.is_basic()) {
        return Ok(roll.clone());
    }
    let folder = data.folder();
    let store = Store::read_only(&folder, warn);
    let (saved, file) = (store.saved(), folder.join(ROLLS_FILE));
    let find = |all: &SavedRolls| all.get(all.find(text)?).ok_or(LookupError::Unknown);
    let found = match find(saved) {
        Err(LookupError::Unknown) if saved.find_broken(text).is_none() => {
            find(&SavedRolls::common())
        }
        found => found,
    };
    match (found, parsed) {
        (Ok(saved), _) => match saved.roll.question() {
            None => Ok(saved.roll),
            Some(question) => Err(Failure::Usage(format!(
                "the saved roll {text:?} in {} is not thrown: {question}",
                file.display()
            ))),
        },
        (Err(LookupError::Unknown), Ok(roll)) => Ok(roll),
        (Err(LookupError::Unknown), Err(error)) => {
            Err(Failure::Usage(match saved.find_broken(text) {
                Some((line, cause)) => {
                    format!(
                        "the saved roll {text:?} cannot be read: {} line {line}: {cause}",
                        file.display()
                    )
                }
                None if text.trim_start().starts_with(char::is_alphabetic)
                    && error.readings().is_empty() =>
                {
                    format!("{error}\nNor is it the name of a roll in {}", file.display())
                }
                None => error.to_string(),
            }))
        }
        (Err(ambiguous), _) => Err(Failure::usage(ambiguous)),
    }
}

/// Goes before a word that is a roll with a leading minus, so that clap does not see an option.
const SHIELD: char = ' ';

/// Leaves every argument as it is, but for one such as `-1d4+10`.
pub fn shield_leading_minus(argument: OsString) -> OsString {
    let Some(text) = argument.to_str() else { return argument };
    let after = text.trim_start_matches('-');
    let mut letters = after.chars().map(|letter| letter.to_ascii_lowercase());
    let starts_a_roll = match letters.next() {
        Some('d' | 'w') => {
            letters.next().is_some_and(|it| !it.is_alphabetic() || "fc".contains(it))
        }
        Some(first) => !first.is_alphabetic(),
        None => false,
    };
    // In `4d6 -L` it drops the lowest. `-h` asks for help.
    let is_a_drop = matches!(text, "-L" | "-l" | "-H");
    if after.len() < text.len() && starts_a_roll || is_a_drop {
        format!("{SHIELD}{text}").into()
    } else {
        argument
    }
}

#[derive(Args, Clone, Copy, Debug, Default)]
pub struct SeedOption {
    /// Makes the run repeatable: one seed always gives the same dice
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl SeedOption {
    /// The seed that was asked for, else a new one at every call.
    pub fn choose(self) -> u64 {
        self.seed.unwrap_or_else(platform::fresh_seed)
    }
}

/// Where the player's files are, and what overrides them.
#[derive(Args, Clone, Debug, Default)]
pub struct DataOptions {
    /// Changes a setting for this run; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// The folder of settings.toml, rolls.txt, history.jsonl, games, characters, players and tables
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
}

impl DataOptions {
    /// The folder that was asked for, else this machine's usual one. It may not exist yet.
    pub fn folder(&self) -> PathBuf {
        self.data_dir.clone().unwrap_or_else(|| Machine::from_environment().data_folder())
    }

    /// The built-in games, and the player's own.
    pub fn library(&self) -> Library {
        Library::in_data_folder(&self.folder(), warn)
    }

    /// The stored settings with `--set` applied. Writes nothing.
    pub fn settings(&self) -> Result<Settings, Failure> {
        let mut store = Store::read_only(&self.folder(), warn);
        store.override_settings(&self.set).map_err(Failure::usage)?;
        Ok(*store.settings())
    }
}

#[derive(Args, Clone, Debug, Default)]
pub struct PictureOptions {
    /// The picture's size in pixels [default: 752x560, or the handheld's screen]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<Size>,
    /// A room baked by `prebake`, in place of the built-in ones
    #[arg(long, value_name = "DIR")]
    pub assets: Option<PathBuf>,
}

fn parse_size(text: &str) -> Result<Size, String> {
    let (least, most) = (platform::SMALLEST, platform::LARGEST);
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(Size::new(width.parse().ok()?, height.parse().ok()?)))
        .filter(|&size| platform::nearest_supported(size) == size)
        .ok_or_else(|| {
            format!(
                "give a width and height from {}x{} to {}x{}, such as 752x560",
                least.width, least.height, most.width, most.height
            )
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_rolls_are_shielded() {
        let shielded = |text: &str| shield_leading_minus(text.into()) != text;
        for roll in ["-1d4+10", "-d6", "-D%", "-dF", "-(2d6)", "--2d6", "- 2d6", "-{d4,d6}kh1"] {
            assert!(shielded(roll), "{roll}");
        }
        for other in ["-h", "--data-dir", "--seed", "--", "-", "2d6", "-d", ""] {
            assert!(!shielded(other), "{other}");
        }
    }

    #[test]
    fn sizes_outside_the_range_are_refused() {
        assert_eq!(parse_size("640X480"), Ok(Size::new(640, 480)));
        for bad in ["", "752", "0x0", "752x", "-752x560", "99999x560", "752x560x2"] {
            assert!(parse_size(bad).is_err(), "{bad}");
        }
    }
}
