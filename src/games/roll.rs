//! One roll of a game's file: its dice, its inputs, and the rules that it is played by.

use std::collections::BTreeMap;

use toml::Spanned;

use super::add_ons::AddOns;
use super::example::ExampleDice;
use super::format::RawRoll;
use super::inputs::{Input, valid_ones};
use super::kind::RollKind;
use super::source::{GameError, Script, Source};
use super::table::Table;
use super::table_file;
use crate::notation::{AddOn, Advantage, Critical, Label, Least, Mechanics, Twist};
use crate::text;

pub const MOST_INPUTS: usize = 16;
/// A roll with an input of this name has its advantage in that.
const ADVANTAGE_INPUT: &str = "advantage";

#[derive(Debug)]
pub struct GameRoll {
    pub name: String,
    pub inputs: Vec<Input>,
    /// With `$name` for each input.
    pub notation: Spanned<String>,
    /// Thrown in its place when the inputs leave it no dice.
    pub(super) when_empty: Option<Spanned<String>>,
    /// In a `[[notation]]` that does not take any dice: the only ones that its scripts see.
    pub(super) example: Option<ExampleDice>,
    pub table: Table,
    pub(super) verdict: Option<Script>,
    pub(super) total: Option<Script>,
    pub shows_total: bool,
    /// The most throws in a turn, those with dice held included.
    pub most_throws: Option<u32>,
    /// Words that mark a verdict as one that allows no further throw.
    pub(super) finals: Vec<String>,
    pub push: Option<Push>,
    /// Rules on the dice that are newly held. With it, held dice stay so until all are.
    pub(super) set_aside: Option<Script>,
    pub(super) mechanics: Mechanics,
    /// The index of the input that advantage moves up by one, and disadvantage down.
    pub(super) advantage_input: Option<usize>,
    pub(super) is_always_critical: bool,
    pub kind: RollKind,
    /// Indices into the game's.
    pub add_ons: Vec<usize>,
    /// The index of the input that hits, or misses, carry over into.
    pub next_pool: Option<usize>,
    /// The names of the rolls that its hits and its misses go on to.
    pub leads_to: [Option<Spanned<String>>; 2],
    /// Words that mark a verdict as one whose damage is a critical.
    pub(super) readies_critical: Vec<String>,
}

/// A further throw in which the rules choose the dice. Hits always stay.
#[derive(Debug)]
pub struct Push {
    /// The game's word for it.
    pub name: String,
    /// The faces of each label that stay too.
    pub keeps: Vec<(Label, Vec<i32>)>,
    /// The most dice that are thrown again, the lowest first. With it, the player may choose them.
    pub most: Option<usize>,
}

impl GameRoll {
    pub(super) fn new(source: &Source, raw: RawRoll, add_ons: &AddOns) -> Result<Self, GameError> {
        let mechanics = mechanics(source, &raw)?;
        if let Some(extra) = raw.inputs.values().nth(MOST_INPUTS) {
            let cause = format!("a roll has at most {MOST_INPUTS} inputs");
            return Err(source.fault_at(extra.span(), cause));
        }
        let inputs = Input::all(source, &raw.inputs)?;
        if let Some(Input { name, .. }) = inputs.iter().find(|input| !input.can_tell_none()) {
            let cause = format!("{name} is optional, so its values start at 1 or above");
            return Err(source.fault_at(raw.inputs[name].span(), cause));
        }
        let next_pool = raw.next_pool.map(|name| {
            inputs.iter().position(|input| input.name == *name.get_ref()).ok_or_else(|| {
                source.fault_at(name.span(), format!("{name} is no input; {}", valid_ones(&inputs)))
            })
        });
        let advantage_input = inputs.iter().position(|input| input.name == ADVANTAGE_INPUT);
        Ok(Self {
            mechanics,
            advantage_input: advantage_input.filter(|_| raw.advantage.is_none()),
            is_always_critical: raw.always_critical,
            finals: raw.finals,
            set_aside: raw.set_aside.map(|code| source.script(code)),
            name: text::tidy(raw.name.get_ref()),
            next_pool: next_pool.transpose()?,
            leads_to: [raw.hits_to, raw.misses_to],
            readies_critical: raw.readies_critical,
            inputs,
            notation: raw.roll,
            when_empty: raw.when_empty,
            example: None,
            table: Table::new(source, raw.table.unwrap_or_default())?,
            verdict: raw.verdict.map(|code| source.script(code)),
            total: raw.total.map(|code| source.script(code)),
            shows_total: raw.show_total.unwrap_or(true),
            most_throws: raw.throws,
            push: raw.push.map(|keeps| Push {
                name: raw.push_name.as_deref().map_or("Push".into(), text::tidy),
                keeps: keeps
                    .into_iter()
                    .map(|(label, faces)| (Label::new(&label), faces))
                    .collect(),
                most: raw.push_most,
            }),
            kind: raw.kind,
            add_ons: add_ons.offered(source, &raw.add_ons)?,
        })
    }

    /// For dice of which a game has nothing to say, but for their `mechanics`.
    pub(super) fn without_rulings(kind: RollKind, mechanics: Mechanics) -> Self {
        Self {
            name: String::new(),
            inputs: Vec::new(),
            notation: Spanned::new(0..0, String::new()),
            when_empty: None,
            example: None,
            table: Table::default(),
            verdict: None,
            total: None,
            shows_total: true,
            most_throws: None,
            finals: Vec::new(),
            push: None,
            set_aside: None,
            mechanics,
            advantage_input: None,
            is_always_critical: false,
            kind,
            add_ons: Vec::new(),
            next_pool: None,
            leads_to: [None, None],
            readies_critical: Vec::new(),
        }
    }

    /// A file of `tables/`, under the `name` of that file.
    pub fn of_table(name: &str, source: &Source) -> Result<Self, GameError> {
        let (table, die) = table_file::read(source)?;
        Ok(Self {
            name: text::label_of(&name.replace('-', " "), None),
            notation: Spanned::new(0..0, die),
            table,
            shows_total: false,
            most_throws: Some(1),
            ..Self::without_rulings(RollKind::Plain, Mechanics::default())
        })
    }

    /// One for each input: its default, unless `with` has another.
    pub fn values(&self, with: &BTreeMap<String, i64>) -> Result<Vec<i64>, GameError> {
        let mut values: Vec<i64> = self.inputs.iter().map(|input| input.default).collect();
        for (name, &value) in with {
            let place = self.inputs.iter().position(|it| it.name.eq_ignore_ascii_case(name));
            let (name, valid) = (text::abridge(name, 80), || valid_ones(&self.inputs));
            values
                [place.ok_or_else(|| GameError(format!("{name:?} is no input; {}", valid())))?] =
                value;
        }
        self.check_values(&values).map(|()| values)
    }

    pub(super) fn check_values(&self, values: &[i64]) -> Result<(), GameError> {
        let mut all = self.inputs.iter().zip(values);
        match all.find(|&(input, &value)| input.is_set(value) && input.place(value).is_none()) {
            Some((Input { name, .. }, value)) => {
                Err(GameError(format!("{name} cannot be {value}; {}", valid_ones(&self.inputs))))
            }
            None => Ok(()),
        }
    }

    pub fn offers(&self, twist: Twist) -> bool {
        match twist {
            Twist::Critical => self.mechanics.has(twist) && !self.is_always_critical,
            _ => self.mechanics.has(twist) || self.advantage_input.is_some(),
        }
    }

    /// Whether dice that are held have been scored, and stay out of the turn's further throws.
    pub fn sets_dice_aside(&self) -> bool {
        self.set_aside.is_some()
    }

    /// The inputs that its notation does not show, each with its value.
    pub fn unseen_inputs(&self, values: &[i64]) -> Vec<String> {
        let is_unseen = |input: &Input| !input.is_written_in(self.notation.get_ref());
        let unseen = self
            .inputs
            .iter()
            .zip(values)
            .filter(|(input, value)| is_unseen(input) && input.is_set(**value));
        unseen.map(|(input, &value)| format!("{} {}", input.label, input.shown(value))).collect()
    }

    pub fn has_verdicts(&self) -> bool {
        self.verdict.is_some() || !self.table.is_empty()
    }

    /// Whether it takes a [`Judge`](super::Judge) to say what a throw comes to.
    pub fn has_rulings(&self) -> bool {
        self.has_verdicts() || self.has_own_total()
    }

    /// Whether a script works out the total, so that it is not the sum of the dice.
    pub fn has_own_total(&self) -> bool {
        self.total.is_some()
    }
}

/// A check or damage that does not say what it has has the usual.
fn mechanics(source: &Source, raw: &RawRoll) -> Result<Mechanics, GameError> {
    let fault = |cause: &str| source.fault_at(raw.name.span(), cause);
    let advantage = match &raw.advantage {
        None => (raw.kind == RollKind::Check).then_some(Advantage::ExtraDie),
        Some(written) => advantage(written).map_err(|it| source.fault_at(written.span(), it))?,
    };
    let critical = match &raw.critical {
        None => (raw.kind == RollKind::Damage).then_some(Critical::DoubleDice),
        Some(written) => critical(written).map_err(|it| source.fault_at(written.span(), it))?,
    };
    let least = match (raw.least, raw.least_part) {
        (Some(_), Some(_)) => return Err(fault("a roll has least or least_part, and not both")),
        (Some(total), None) => Some(Least::Total(total.into())),
        (None, part) => part.map(|part| Least::Part(part.into())),
    };
    if raw.always_critical && critical.is_none() {
        return Err(fault("always_critical needs critical, which says what one does"));
    }
    Ok(Mechanics {
        advantage,
        critical,
        exempt: raw.critical_except.clone(),
        critical_only: raw.critical_only.clone(),
        enlarging: raw.critical_size.clone(),
        least,
    })
}

fn advantage(written: &Spanned<String>) -> Result<Option<Advantage>, &'static str> {
    Ok(Some(match &*text::fold(written.get_ref()) {
        "none" => return Ok(None),
        "extra die" => Advantage::ExtraDie,
        "one extra die" => Advantage::OneExtraDie,
        adds => {
            AddOn { name: String::new(), adds: adds.into() }.node().or(Err(
                r#"advantage is "extra die", "one extra die", "none", or dice to add, as "+1d6""#,
            ))?;
            Advantage::Adds(adds.into())
        }
    }))
}

fn critical(written: &Spanned<String>) -> Result<Option<Critical>, &'static str> {
    match &*text::fold(written.get_ref()) {
        "none" => Ok(None),
        "double dice" => Ok(Some(Critical::DoubleDice)),
        "double total" => Ok(Some(Critical::DoubleTotal)),
        "add maximum" => Ok(Some(Critical::AddMaximum)),
        _ => Err(r#"critical is "double dice", "double total", "add maximum" or "none""#),
    }
}
