//! `glass-dice games`: lists the games, or checks one and lists its rolls.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;

use clap::Args;

use super::console::warn;
use super::failure::Failure;
use super::options::DataOptions;
use crate::games::{self, GameError, GameFile, Judge, Request};
use crate::store::Store;
use crate::text;

#[derive(Args)]
pub struct GamesArgs {
    /// A game to check, and to list the rolls and inputs of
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
        let game = library.open(name).map_err(Failure::usage)?;
        if arguments.source {
            return Ok(writeln!(out, "{}", game.text())?);
        }
        games::check(&game).map_err(Failure::usage)?.iter().for_each(|it| warn(&it.to_string()));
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
