//! Reads the rolls of a character or of a template, with the character's numbers filled in.

use std::collections::BTreeMap;
use std::sync::Arc;

use toml::Spanned;

use super::formulas::Formulas;
use super::numbers::Numbers;
use super::sheet::{SheetDice, SheetRoll};
use crate::games::template::RawSheetRoll;
use crate::games::{
    AddOns, GameError, GameFile, MOST_ROLLS, Request, RollKind, Source, Word, formula, spelling,
};
use crate::notation::{parse_filled_in, parse_stored};
use crate::text;

/// In a roll's formulas, that roll's.
const RANK: &str = "rank";

pub struct RollReader<'a> {
    pub game: &'a Arc<GameFile>,
    pub add_ons: &'a AddOns,
    pub numbers: &'a Numbers,
    /// By the spelling of a roll's name.
    pub ranks: BTreeMap<String, usize>,
    pub formulas: Formulas<'a>,
}

impl RollReader<'_> {
    pub fn all(
        &mut self,
        source: &Source,
        all: &[RawSheetRoll],
    ) -> Result<Vec<SheetRoll>, GameError> {
        if let Some(extra) = all.get(MOST_ROLLS) {
            let cause = format!("a character has at most {MOST_ROLLS} rolls");
            return Err(source.fault_at(extra.name.span(), cause));
        }
        let mut rolls = Vec::new();
        for raw in all {
            let value = |when: &Word| {
                formula::work_out(&when.to_string(), &mut |it| self.formulas.value(it))
            };
            match raw.when.as_ref().map(Spanned::get_ref).map_or(Ok(1), value) {
                _ if raw.when.is_some() && !is_of_template(source, self.game) => {
                    return Err(
                        source.fault_at(raw.name.span(), "when belongs in a game's template")
                    );
                }
                Ok(1..) => rolls.push(self.roll(source, raw)?),
                Ok(_) => {}
                Err(cause) => drop(self.formulas.note(source.fault_at(raw.name.span(), cause))),
            }
        }
        Ok(rolls)
    }

    fn roll(&mut self, source: &Source, raw: &RawSheetRoll) -> Result<SheetRoll, GameError> {
        let name = text::tidy(raw.name.get_ref());
        let rank = self.ranks.get(&spelling(&name)).copied().unwrap_or(0);
        let mut roll = SheetRoll {
            name,
            add_ons: self.add_ons.offered(source, &raw.add_ons)?,
            ..SheetRoll::default()
        };
        let cause = match (&raw.roll, &raw.from) {
            _ if roll.name.is_empty() => Some("each roll needs a name"),
            (Some(_), None) if !raw.with.is_empty() => {
                Some("with sets the inputs of a game's roll, which from names")
            }
            (None, Some(_)) if self.game.id.is_empty() => {
                Some("from names a game's roll, so the file needs game = \"ID\"")
            }
            (Some(_), None) | (None, Some(_)) => None,
            _ => Some(
                "a roll needs either roll = \"1d20+5\", or from with the name of a game's roll",
            ),
        };
        cause.map_or(Ok(()), |cause| Err(source.fault_at(raw.name.span(), cause)))?;
        // A character's stat of that name changes only its own rolls.
        let has_own_rank =
            is_of_template(source, self.game) || !self.formulas.definitions.contains_key(RANK);
        let lookup = &mut |name: &str| match name {
            RANK if has_own_rank => Ok(rank as i64),
            _ => self.formulas.value(name),
        };
        let mut dice = Ok(());
        if let Some(notation) = &raw.roll {
            dice = in_notation(&mut roll, (source, notation), self.game, lookup)?;
        } else if let Some(from) = &raw.from {
            dice = of_game(&mut roll, (source, from, &raw.with), self.game, lookup)?;
        }
        if let Some(then) = &raw.then {
            roll.then = then.get_ref().clone();
            dice = dice
                .and(self.numbers.check(&roll.then).map_err(|it| source.fault_at(then.span(), it)));
        }
        if let Err(fault) = dice {
            roll.dice = SheetDice::Faulty(self.formulas.note(fault));
        }
        let has_rank =
            roll.written.iter().chain(roll.formulas.values()).any(|it| formula::mentions(it, RANK));
        Ok(SheetRoll {
            kind: raw.kind.unwrap_or(roll.kind),
            rank: has_rank.then_some(rank),
            ..roll
        })
    }
}

fn is_of_template(source: &Source, game: &GameFile) -> bool {
    std::ptr::eq(source, &game.source)
}

/// The outer fault refuses the file, and the inner one only this roll.
type Reading = Result<Result<(), GameError>, GameError>;

fn in_notation(
    roll: &mut SheetRoll,
    (source, notation): (&Source, &Spanned<String>),
    game: &GameFile,
    lookup: formula::Lookup,
) -> Reading {
    let fault = |cause: &str| source.fault_at(notation.span(), cause);
    // A template's is read by the letter, as a game's rolls are.
    let of_template = is_of_template(source, game).then(|| Ok(notation.get_ref().clone()));
    let dice = match formula::fill_in(notation.get_ref(), lookup).or(of_template) {
        None => parse_stored(notation.get_ref()).map_err(|error| fault(error.message()))?,
        Some(filled) => {
            roll.written = Some(notation.get_ref().clone());
            match filled.and_then(|it| parse_filled_in(&it).map_err(|it| it.message().into())) {
                Ok(Some(dice)) => dice,
                // Its stats may give it dice again.
                Ok(None) => return Ok(Ok(())),
                Err(cause) => return Ok(Err(fault(&cause))),
            }
        }
    };
    roll.kind = game.kind_of(&roll.name, &dice).unwrap_or_else(|| RollKind::likely(&dice));
    roll.dice = SheetRoll::own("", &dice).dice;
    Ok(Ok(()))
}

fn of_game(
    roll: &mut SheetRoll,
    (source, from, with): (&Source, &Spanned<String>, &BTreeMap<String, Spanned<Word>>),
    game: &Arc<GameFile>,
    lookup: formula::Lookup,
) -> Reading {
    let fault = |error: GameError| source.fault_at(from.span(), error);
    let (index, mut numbers) = (game.find_roll(from.get_ref()).map_err(fault)?, BTreeMap::new());
    roll.kind = game.rolls[index].kind;
    for (name, word) in with {
        if let Word::Text(formula) = word.get_ref() {
            roll.formulas.insert(name.to_lowercase(), formula.clone());
        }
        match formula::work_out(&word.get_ref().to_string(), lookup) {
            Ok(value) => numbers.insert(name.clone(), value),
            Err(cause) => return Ok(Err(source.fault_at(word.span(), cause))),
        };
    }
    // A template has many rolls, so the notation of one with formulas waits until it is chosen.
    let values = match roll.formulas.is_empty() {
        true => Ok(Request::new(game, index, &numbers).map_err(fault)?.into_values()),
        false => game.rolls[index].values(&numbers).map_err(fault),
    };
    Ok(values.map(|values| roll.dice = SheetDice::Game { game: game.clone(), index, values }))
}
