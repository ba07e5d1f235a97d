//! Reads a character's file over its game's template, and names the line of any fault.
//!
//! A wrong formula spoils only what uses it. Any other fault refuses the file.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use super::formulas::Formulas;
use super::numbers::Numbers;
use super::roll_reader::RollReader;
use super::sheet::{Sheet, SheetId};
use super::{counters, stats};
use crate::games::template::{RawCounters, RawSheetRoll, RawStats, Template};
use crate::games::{
    AddOns, GameError, GameFile, RawAddOns, Source, VERSION, read_versioned, spelling,
};
use crate::text;

/// The keys that list the rolls of each rank, from 1.
pub const RANKS: [&str; 4] = ["proficient", "expert", "master", "legendary"];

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
    let own = add_ons(source, &raw.add_ons, &numbers, &mut formulas)?;
    let mut of_template = add_ons(&game.source, &template.add_ons, &numbers, &mut formulas)?.0;
    of_template.retain(|it| own.find(&it.add_on.name).is_none());
    let (own_add_ons, add_ons) = (own.0.len(), AddOns([own.0, of_template].concat()));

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
    let game = game.clone();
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

fn add_ons(
    source: &Source,
    raw: &RawAddOns,
    numbers: &Numbers,
    formulas: &mut Formulas,
) -> Result<AddOns, GameError> {
    let (mut all, mut faults) = AddOns::read(source, raw, &mut |name| formulas.value(name))?;
    for switch in all.0.iter_mut().filter(|it| it.is_available) {
        let fault = numbers.check(&switch.then).err();
        switch.is_available = fault.is_none();
        faults.extend(fault.map(|cause| source.fault_at(switch.span.clone(), cause)));
    }
    faults.into_iter().for_each(|fault| drop(formulas.note(fault)));
    Ok(all)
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
