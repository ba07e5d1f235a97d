//! An author's check of a game: the faults that only show in play, and slips that are no faults but
//! give wrong verdicts.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::file::GameFile;
use super::judge::{Judge, Turn};
use super::kind::RollKind;
use super::request::{NO_DICE, Request};
use super::source::{GameError, Script};
use crate::notation::{Evaluation, Label, Roll};

/// Throws of each roll at its defaults.
const THROWS: usize = 200;
/// Of one roll. An input that is written into a label could make any number of them.
const MOST_LABELS: usize = 256;

/// The first fault, or else the slips.
pub fn check(game: &Arc<GameFile>) -> Result<Vec<GameError>, GameError> {
    let (mut slips, mut labels): (Vec<GameError>, Vec<Label>) = Default::default();
    for (index, rules) in game.rolls.iter().enumerate() {
        let request = Request::new(game, index, &BTreeMap::new())?;
        let mut own_labels: Vec<Label> = Vec::new();
        add_labels(&mut own_labels, &request);
        let mut has_target = request.roll().target().is_some();
        for other in with_other_inputs(game, index) {
            let other = other?;
            has_target |= other.roll().target().is_some();
            add_labels(&mut own_labels, &other);
            play(&other, 1)?;
        }
        let gap =
            play(&request, THROWS)?.filter(|_| rules.verdict.is_none() && rules.has_verdicts());
        let gap = gap.map(|total| format!("the table has no row for a total of {total}"));
        let in_roll =
            gap.into_iter().chain(question(&request)).chain(push_slips(&request, &own_labels));
        slips.extend(in_roll.map(|slip| game.source.fault_at(rules.notation.span(), slip)));
        for script in rules.verdict.iter().chain(&rules.total) {
            slips.extend(script_slips(game, script, &own_labels, has_target));
        }
        labels.extend(own_labels);
    }
    for rules in game.own_rules.with_examples() {
        play(&Request::filled_in(game, rules, Vec::new())?, THROWS)?;
    }
    game.standing(&BTreeMap::new())?;
    if let Some(index) = game.rolls.iter().position(|rules| rules.kind == RollKind::Turn) {
        let request = Request::new(game, index, &BTreeMap::new())?;
        let throw = Evaluation::at_random(request.roll(), &mut ChaCha8Rng::seed_from_u64(0));
        Judge::choices(&request, &throw, (Turn::FIRST, throw.total().unwrap_or(0)))?;
    }
    if game.players.has_roll() {
        game.players.roll_for(&[BTreeMap::new()]).map_err(|cause| game.source.fault(1, cause))?;
    }
    for dice in &game.dice {
        let mut faces = dice.faces.iter().flat_map(|faces| faces.iter());
        let slip = if !labels.contains(&dice.label) {
            format!("no roll has the label [{}]", dice.label.as_str())
        } else if faces.any(|face| face.text.contains('?')) {
            "a face has a ?; if that was a symbol, save the file as UTF-8".into()
        } else {
            continue;
        };
        slips.push(game.source.fault(dice.line, slip));
    }
    Ok(slips)
}

/// A game's roll is read by the letter, so its author is told where a player would be asked.
fn question(request: &Request) -> Option<String> {
    if request.roll().node().has_dice(&|dice| dice.own_faces.is_some()) {
        return None;
    }
    let error = request.rules().notation.get_ref().parse::<Roll>().err()?;
    (!error.readings().is_empty()).then(|| error.message().into())
}

fn add_labels(labels: &mut Vec<Label>, request: &Request) {
    for label in request.labels() {
        if labels.len() < MOST_LABELS && !labels.contains(&label) {
            labels.push(label);
        }
    }
}

/// The roll with each input in turn away from its default. To have no dice left is no fault.
fn with_other_inputs(
    game: &Arc<GameFile>,
    index: usize,
) -> impl Iterator<Item = Result<Request, GameError>> {
    let inputs = &game.rolls[index].inputs;
    let others = inputs.iter().flat_map(|input| {
        input
            .telling_values()
            .into_iter()
            .map(|value| BTreeMap::from([(input.name.clone(), value)]))
    });
    let actions = others.map(move |with| Request::new(game, index, &with));
    actions.filter(|request| !request.as_ref().is_err_and(|it| it.0.ends_with(NO_DICE)))
}

/// Gives a total that had no verdict, if one did.
fn play(request: &Request, throws: usize) -> Result<Option<i64>, GameError> {
    let (mut judge, mut random) = (Judge::new(request)?, ChaCha8Rng::seed_from_u64(0));
    let throws = (0..throws).map(|_| Evaluation::at_random(request.roll(), &mut random));
    let mut unjudged = None;
    for throw in throws.filter(|throw| throw.total().is_some()) {
        let ruling = judge.rule(&throw, Turn::FIRST);
        unjudged = unjudged.or(ruling.verdict.is_none().then_some(ruling.total));
        ruling.fault.map_or(Ok(()), Err)?;
    }
    Ok(unjudged)
}

fn push_slips(request: &Request, labels: &[Label]) -> Vec<String> {
    let roll = request.roll();
    let slip = |(label, faces): &(Label, Vec<i32>)| {
        let term = (0..roll.terms().len()).find(|&term| roll.label(term) == Some(label));
        let is_lacking = |face: &&i32| {
            term.is_some_and(|term| !roll.terms()[term].sides.values().contains(&i64::from(**face)))
        };
        let name = label.as_str();
        match faces.iter().find(is_lacking) {
            Some(face) => Some(format!("push keeps a {face}, which [{name}] does not have")),
            None => {
                (!labels.contains(label)).then(|| format!("push names [{name}], unlike the roll"))
            }
        }
    };
    request.rules().push.iter().flat_map(|push| &push.keeps).filter_map(slip).collect()
}

/// What `shown` is asked for in plain text, and could never find.
fn script_slips(
    game: &GameFile,
    script: &Script,
    labels: &[Label],
    has_target: bool,
) -> Vec<GameError> {
    let dice = game.dice.iter().filter(|dice| labels.contains(&dice.label));
    let faces = || dice.clone().flat_map(|dice| dice.faces.iter().flat_map(|faces| faces.iter()));
    let slip = |arguments: &str| {
        let (symbol, label) = arguments.split_once(',').unwrap_or((arguments, ""));
        let is_on_a_face = |symbol: &str| {
            symbol.is_empty()
                || symbol.parse::<i64>().is_ok()
                || faces().any(|it| it.text.contains(symbol))
        };
        match (quoted(symbol).filter(|it| !is_on_a_face(it)), quoted(label)) {
            (Some(symbol), _) => Some(format!("no face of this roll has {symbol:?}")),
            (_, Some(label)) if !labels.contains(&Label::new(&label)) => {
                Some(format!("this roll has no label {label:?}"))
            }
            _ => None,
        }
    };
    let mut slips: Vec<GameError> = Vec::new();
    for (line, number) in script.code.lines().zip(script.first_line..) {
        let calls = line.split("shown(").skip(1).filter_map(|call| Some(call.split_once(')')?.0));
        let mut words = line.split(|it: char| !it.is_alphanumeric() && !"._".contains(it));
        let lacks_target = !has_target && words.any(|word| word == "target");
        let target = lacks_target.then(|| "target is (), as the roll has no vs".to_owned());
        let number = number.min(script.last_line);
        slips.extend(calls.filter_map(slip).chain(target).map(|it| game.source.fault(number, it)));
    }
    slips
}

fn quoted(argument: &str) -> Option<String> {
    argument.trim().strip_prefix('"')?.strip_suffix('"').map(crate::text::without_selectors)
}
