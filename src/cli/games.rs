//! `glass-dice games`: lists the games, or checks a game or a character and lists its rolls.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;

use clap::Args;

use super::console::warn;
use super::failure::Failure;
use super::options::DataOptions;
use crate::games::{self, GameError, GameFile, Judge, Request};
use crate::sheets::{Character, Sheet};
use crate::store::Store;
use crate::text;

#[derive(Args)]
pub struct GamesArgs {
    /// A game, or a character's file, to check and to list the rolls of
    #[arg(value_name = "ID_OR_FILE")]
    game: Option<String>,
    /// Prints the game's file, to copy and change
    #[arg(long, requires = "game")]
    source: bool,
    #[command(flatten)]
    data: DataOptions,
}

pub fn run(arguments: GamesArgs) -> Result<(), Failure> {
    let (library, mut out) = (arguments.data.library(), io::stdout().lock());
    if let Some(name) = &arguments.game {
        let folder = arguments.data.folder();
        let game = match library.open(name) {
            Ok(game) => game,
            Err(fault) if library.ids().contains(&text::fold(name)) => {
                return Err(Failure::usage(fault));
            }
            Err(fault) => {
                let character = Store::read_only(&folder, |_| ()).find_character(&folder, name);
                return match character {
                    Ok(character) => describe_character(&mut out, character.sheet()),
                    Err(cause) if is_of_a_character(name) => Err(Failure::Usage(cause)),
                    Err(_) => Err(Failure::usage(fault)),
                };
            }
        };
        if arguments.source {
            return Ok(writeln!(out, "{}", game.text())?);
        }
        games::check(&game).map_err(Failure::usage)?.iter().for_each(|it| warn(&it.to_string()));
        check_template(&game)?;
        return describe(&mut out, &game);
    }
    let strays = Store::read_only(&arguments.data.folder(), |_| ()).strays();
    strays.iter().for_each(|stray| warn(&stray.to_string()));
    let ids = library.ids();
    let width = ids.iter().map(|id| id.chars().count()).max().unwrap_or(0);
    for id in ids {
        let compiles = |game: Arc<GameFile>| {
            requests(&game).try_for_each(|request| Judge::new(&request?).map(drop))?;
            Ok(game)
        };
        match library.open(&id).and_then(compiles) {
            Ok(game) => writeln!(out, "{id:width$}  {}", game.name)?,
            Err(error) => warn(&error.to_string()),
        }
    }
    Ok(())
}

/// Each roll, at its defaults.
fn requests(game: &Arc<GameFile>) -> impl Iterator<Item = Result<Request, GameError>> {
    (0..game.rolls.len()).map(|index| Request::new(game, index, &BTreeMap::new()))
}

fn describe(out: &mut impl Write, game: &GameFile) -> Result<(), Failure> {
    writeln!(out, "{}", game.name)?;
    for roll in &game.rolls {
        writeln!(out, "\n{} = {}", roll.name, text::tidy(roll.notation.get_ref()))?;
        roll.inputs.iter().try_for_each(|input| writeln!(out, "    {input}"))?;
    }
    Ok(())
}

/// Whether a file that reads as neither has a key that only a character can have.
fn is_of_a_character(path: &str) -> bool {
    let text = games::read_bytes(path.as_ref())
        .and_then(|bytes| text::decode(&bytes))
        .map_or(String::new(), |it| it.text);
    let first_word = |line: &str| {
        line.split(|it: char| !it.is_alphanumeric()).find(|it| !it.is_empty()).map(String::from)
    };
    let mut keys = text.lines().filter(|line| !text::says_nothing(line)).filter_map(first_word);
    keys.any(|key| ["game", "stats", "counters", "proficient", "from"].contains(&&*key))
}

fn check_template(game: &Arc<GameFile>) -> Result<(), Failure> {
    let check = |weapon| faults(&Character::trial(game, weapon).map_err(Failure::usage)?);
    let kinds = game.template.iter().flat_map(|template| &template.weapons);
    kinds
        .flat_map(|kind| kind.items.keys())
        .map(Some)
        .chain(game.template.iter().map(|_| None))
        .try_for_each(check)
}

fn describe_character(out: &mut impl Write, sheet: &Sheet) -> Result<(), Failure> {
    writeln!(out, "{}\n", sheet.name)?;
    for stat in sheet.numbers.stats.iter().filter(|stat| stat.label.is_some()) {
        writeln!(out, "{} = {}", stat.name, stat.shown())?;
    }
    for counter in sheet.numbers.counters.iter().filter(|counter| counter.is_in_use()) {
        writeln!(out, "{} = {}", counter.name, counter.shown())?;
    }
    for roll in &sheet.rolls {
        writeln!(
            out,
            "{} = {}",
            roll.name,
            roll.dice.roll().map_or_else(|it| it, |it| it.to_string())
        )?;
    }
    faults(sheet)
}

fn faults(sheet: &Sheet) -> Result<(), Failure> {
    match Vec::from_iter(sheet.faults.iter().map(GameError::to_string)).join("\n") {
        none if none.is_empty() => Ok(()),
        all => Err(Failure::Usage(all)),
    }
}
