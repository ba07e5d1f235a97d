//! Reads a character's file over its game's template, and names the line of any fault.
//!
//! A wrong formula spoils only what uses it. Any other fault refuses the file.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use super::formulas::Formulas;
use super::numbers::Numbers;
use super::sheet::{Sheet, SheetDice, SheetId, SheetRoll};
use super::{counters, stats};
use crate::games::template::{RawCounters, RawSheetRoll, RawStats, Template};
use crate::games::{
    AddOns, GameError, GameFile, MOST_ROLLS, RawAddOns, Request, RollKind, Source, VERSION, Word,
    formula, read_versioned, spelling,
};
use crate::notation::{parse_filled_in, parse_stored};
use crate::text;

/// The keys that list the rolls of each rank, from 1.
pub const RANKS: [&str; 4] = ["proficient", "expert", "master", "legendary"];
/// In a roll's formulas, that roll's.
const RANK: &str = "rank";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RawCharacter {
    version: i64,
    name: Option<String>,
    game: Option<Spanned<String>>,
    proficient: Vec<Spanned<String>>,
    expert: Vec<Spanned<String>>,
    master: Vec<Spanned<String>>,
    legendary: Vec<Spanned<String>>,
    stats: RawStats,
    counters: RawCounters,
    add_ons: RawAddOns,
    rolls: Vec<RawSheetRoll>,
}

/// `open` gives a game by its ID. A file without a name has the `usual_name`. Stats and counters
/// that are `given` have those values, whatever the file says.
pub fn read(
    source: &Source,
    (id, usual_name): (SheetId, &str),
    given: &BTreeMap<String, i64>,
    open: impl FnOnce(&str) -> Result<Arc<GameFile>, GameError>,
) -> Result<Sheet, GameError> {
    let raw: RawCharacter = read_versioned(source, VERSION)?;
    let game =
        raw.game.as_ref().map(|id| open(id.get_ref()).map_err(|it| source.fault_at(id.span(), it)));
    let (game, none) = (game.transpose()?.unwrap_or_else(GameFile::none), Template::default());
    // A character of version 1 has all its rolls in its own file.
    let template = game.template.as_ref().filter(|_| raw.version > 1);
    let (has_template, template) = (template.is_some(), template.unwrap_or(&none));

    let mut formulas = Formulas::default();
    let numbers = numbers((&game.source, template), (source, &raw), given, &mut formulas)?;
    let mut add_ons = AddOns::default();
    let mut own_add_ons = None;
    for (source, raw) in [(source, &raw.add_ons), (&game.source, &template.add_ons)] {
        let (mut read, mut faults) = AddOns::read(source, raw, &mut |name| formulas.value(name))?;
        read.0.retain(|it| add_ons.find(&it.add_on.name).is_none());
        for switch in read.0.iter_mut().filter(|it| it.is_available) {
            let fault = numbers.check(&switch.then).err();
            switch.is_available = fault.is_none();
            faults.extend(fault.map(|cause| source.fault_at(switch.span.clone(), cause)));
        }
        faults.into_iter().for_each(|fault| drop(formulas.note(fault)));
        add_ons.0.append(&mut read.0);
        own_add_ons.get_or_insert(add_ons.0.len());
    }

    let lists = [&raw.proficient, &raw.expert, &raw.master, &raw.legendary].into_iter().zip(1..);
    let ranked =
        Vec::from_iter(lists.flat_map(|(names, rank)| names.iter().map(move |it| (it, rank))));
    let ranks = ranked.iter().map(|(name, rank)| (spelling(name.get_ref()), *rank)).collect();
    let mut reader =
        RollReader { game: &game, add_ons: &add_ons, numbers: &numbers, ranks, formulas };
    let mut rolls = reader.all(source, &raw.rolls)?;
    let (own_rolls, own_names) =
        (rolls.len(), Vec::from_iter(rolls.iter().map(|it| spelling(&it.name))));
    let of_template = reader.all(&game.source, &template.rolls)?.into_iter();
    rolls.extend(of_template.filter(|roll| !own_names.contains(&spelling(&roll.name))));

    let RollReader { mut formulas, ranks: mut unknown, .. } = reader;
    raw.rolls
        .iter()
        .chain(&template.rolls)
        .for_each(|it| _ = unknown.remove(&spelling(it.name.get_ref())));
    for (name, _) in ranked.iter().filter(|it| unknown.contains_key(&spelling(it.0.get_ref()))) {
        formulas
            .note(source.fault_at(name.span(), format!("there is no roll {:?}", name.get_ref())));
    }
    let name = raw.name.as_deref().map(text::tidy).filter(|name| !name.is_empty());
    let (name, faults) = (name.unwrap_or_else(|| usual_name.into()), formulas.faults);
    let (own_add_ons, game) = (own_add_ons.unwrap_or(0), game.clone());
    Ok(Sheet {
        id,
        name,
        game,
        rolls,
        add_ons,
        numbers,
        has_template,
        own_rolls,
        own_add_ons,
        faults,
    })
}

fn numbers<'a>(
    (game, template): (&'a Source, &'a Template),
    (source, raw): (&'a Source, &'a RawCharacter),
    given: &BTreeMap<String, i64>,
    formulas: &mut Formulas<'a>,
) -> Result<Numbers, GameError> {
    let mut stats =
        stats::define([(game, &template.stats), (source, &raw.stats)], given, formulas)?;
    let files = [(game, &template.counters), (source, &raw.counters)];
    let counters = counters::define(files, given, formulas)?.into_iter();
    stats.iter_mut().for_each(|stat| stat.value = formulas.value(&stat.name).ok());
    let rests =
        Some(template.rests.clone()).filter(|it| !it.is_empty()).unwrap_or(vec!["Rest".into()]);
    let counters = counters.filter_map(|it| it.work_out(&rests, formulas)).collect();
    Ok(Numbers { stats, counters, rests, values: formulas.values() })
}

struct RollReader<'a> {
    game: &'a Arc<GameFile>,
    add_ons: &'a AddOns,
    numbers: &'a Numbers,
    /// By the spelling of a roll's name.
    ranks: BTreeMap<String, usize>,
    formulas: Formulas<'a>,
}

impl RollReader<'_> {
    fn all(&mut self, source: &Source, all: &[RawSheetRoll]) -> Result<Vec<SheetRoll>, GameError> {
        if let Some(extra) = all.get(MOST_ROLLS) {
            let cause = format!("a character has at most {MOST_ROLLS} rolls");
            return Err(source.fault_at(extra.name.span(), cause));
        }
        let mut rolls = Vec::new();
        for raw in all {
            let is_of_template = std::ptr::eq(source, &self.game.source);
            let value = |when: &Word| {
                formula::work_out(&when.to_string(), &mut |it| self.formulas.value(it))
            };
            match raw.when.as_ref().map(Spanned::get_ref).map_or(Ok(1), value) {
                _ if raw.when.is_some() && !is_of_template => {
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
        let lookup = &mut |name: &str| match name {
            RANK if !self.formulas.definitions.contains_key(RANK) => Ok(rank as i64),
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
    let of_template = std::ptr::eq(source, &game.source).then(|| Ok(notation.get_ref().clone()));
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
