//! Reads a character's file, and names the line of any fault.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use super::sheet::{Sheet, SheetDice, SheetId, SheetRoll};
use crate::games::{
    AddOns, GameError, GameFile, MOST_ROLLS, RawAddOns, Request, RollKind, Source, read_versioned,
};
use crate::notation::parse_stored;
use crate::text;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawCharacter {
    #[serde(rename = "version")]
    _version: i64,
    name: Option<String>,
    game: Option<Spanned<String>>,
    #[serde(default)]
    add_ons: RawAddOns,
    #[serde(default)]
    rolls: Vec<RawRoll>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawRoll {
    name: Spanned<String>,
    roll: Option<Spanned<String>>,
    from: Option<Spanned<String>>,
    #[serde(default)]
    with: BTreeMap<String, i64>,
    kind: Option<RollKind>,
    #[serde(default)]
    add_ons: Vec<Spanned<String>>,
}

/// `open` gives a game by its ID. A file without a name has the `usual_name`.
pub fn read(
    source: &Source,
    (id, usual_name): (SheetId, &str),
    open: impl FnOnce(&str) -> Result<Arc<GameFile>, GameError>,
) -> Result<Sheet, GameError> {
    let raw: RawCharacter = read_versioned(source)?;
    if let Some(extra) = raw.rolls.get(MOST_ROLLS) {
        let cause = format!("a character has at most {MOST_ROLLS} rolls");
        return Err(source.fault_at(extra.name.span(), cause));
    }
    let game = raw.game.map(|id| open(id.get_ref()).map_err(|it| source.fault_at(id.span(), it)));
    let (game, add_ons) = (game.transpose()?, AddOns::read(source, raw.add_ons)?);
    let rolls = raw.rolls.iter().map(|raw| {
        let (name, (dice, kind)) = (text::tidy(raw.name.get_ref()), dice(source, raw, &game)?);
        if name.is_empty() {
            return Err(source.fault_at(raw.name.span(), "each roll needs a name"));
        }
        let add_ons = add_ons.offered(source, &raw.add_ons)?;
        Ok(SheetRoll { name, dice, kind: raw.kind.unwrap_or(kind), add_ons })
    });
    let rolls = rolls.collect::<Result<Vec<SheetRoll>, GameError>>()?;
    let name = raw.name.as_deref().map(text::tidy).filter(|name| !name.is_empty());
    let (name, game) =
        (name.unwrap_or_else(|| usual_name.into()), game.unwrap_or_else(GameFile::none));
    Ok(Sheet { id, name, game, rolls, add_ons })
}

/// Also gives the kind of roll that they usually make.
fn dice(
    source: &Source,
    raw: &RawRoll,
    game: &Option<Arc<GameFile>>,
) -> Result<(SheetDice, RollKind), GameError> {
    let cause = match (&raw.roll, &raw.from, game) {
        (Some(notation), None, _) if raw.with.is_empty() => {
            let roll = parse_stored(notation.get_ref());
            let roll = roll.map_err(|error| source.fault_at(notation.span(), error.message()))?;
            let kind = game.as_ref().and_then(|game| game.kind_of(raw.name.get_ref(), &roll));
            let kind = kind.unwrap_or_else(|| RollKind::likely(&roll));
            return Ok((SheetRoll::own("", &roll).dice, kind));
        }
        (None, Some(from), Some(game)) => {
            let fault = |error: GameError| source.fault_at(from.span(), error);
            let index = game.find_roll(from.get_ref()).map_err(fault)?;
            let request = Request::new(game, index, &raw.with).map_err(fault)?;
            let (kind, values) = (request.kind(), request.into_values());
            return Ok((SheetDice::Game { game: game.clone(), index, values }, kind));
        }
        (Some(_), None, _) => "with sets the inputs of a game's roll, which from names",
        (None, Some(_), None) => "from names a game's roll, so the file needs game = \"ID\"",
        _ => "a roll needs either roll = \"1d20+5\", or from with the name of a game's roll",
    };
    Err(source.fault_at(raw.name.span(), cause))
}
