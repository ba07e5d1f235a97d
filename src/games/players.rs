//! A game's `[players]`: the numbers that each player has, and what becomes of them.

use std::collections::BTreeMap;

use toml::Spanned;

use super::format::RawPlayers;
use super::inputs::{Input, RawInput, fill_in, valid_ones};
use super::reading::in_written_order;
use super::script::{self, Value};
use super::source::{GameError, Script, Source};
use crate::notation::{Roll, parse_filled_in, parse_literal};
use crate::text;

const MOST_NUMBERS: usize = 24;
const MOST_SUMS: usize = 4;

/// By their names. One that has not been set is absent.
pub type PlayerNumbers = BTreeMap<String, i64>;

#[derive(Debug)]
pub struct PlayerRules {
    /// What the list is called.
    pub name: String,
    /// The last is the one that changes most.
    pub numbers: Vec<Input>,
    /// The index of the number by which the players take turns, the highest first.
    pub order: Option<usize>,
    /// What is thrown for that number.
    roll: Option<Spanned<String>>,
    /// Each with its label. The last decides who wins.
    pub sums: Vec<(String, Script)>,
    /// Gives what a throw would add to each number that may be chosen for it.
    pub choices: Option<Script>,
    /// The names of the numbers that are not chosen, but go with any choice.
    pub automatic: Vec<String>,
    /// Whether the game is over, when it would be this player's turn.
    ends: Option<Script>,
}

/// Points, to be kept by hand.
impl Default for PlayerRules {
    fn default() -> Self {
        let range = RawInput { min: Some(0), max: Some(99_999), ..RawInput::default() };
        let (name, numbers) = ("Players".into(), Vec::from_iter(Input::new("points", &range)));
        let (sums, automatic) = Default::default();
        Self { name, numbers, order: None, roll: None, sums, choices: None, automatic, ends: None }
    }
}

impl PlayerRules {
    pub(super) fn read(source: &Source, raw: Spanned<RawPlayers>) -> Result<Self, GameError> {
        let (span, raw) = (raw.span(), raw.into_inner());
        if !(1..=MOST_NUMBERS).contains(&raw.numbers.len()) || raw.sums.len() > MOST_SUMS {
            let cause =
                format!("players have 1 to {MOST_NUMBERS} numbers, and {MOST_SUMS} sums at most");
            return Err(source.fault_at(span, cause));
        }
        let numbers = Input::all(source, &raw.numbers)?;
        let place = |name: &Spanned<String>| {
            let lacking = || format!("{name} is no number; {}", valid_ones(&numbers));
            let place = numbers.iter().position(|it| it.name == *name.get_ref());
            place.ok_or_else(|| source.fault_at(name.span(), lacking()))
        };
        raw.automatic.iter().try_for_each(|name| place(name).map(drop))?;
        let sums = in_written_order(raw.sums).into_iter();
        Ok(Self {
            name: raw.name.as_deref().map_or("Players".into(), text::tidy),
            order: raw.order.as_ref().map(place).transpose()?,
            numbers,
            roll: raw.roll,
            sums: sums.map(|(label, code)| (text::tidy(&label), source.script(code))).collect(),
            choices: raw.choices.map(|code| source.script(code)),
            automatic: raw.automatic.into_iter().map(Spanned::into_inner).collect(),
            ends: raw.ends.map(|code| source.script(code)),
        })
    }

    pub fn has_roll(&self) -> bool {
        self.roll.is_some() && self.order.is_some()
    }

    /// The value of a number, unless it is optional and not set.
    pub fn value(input: &Input, player: &PlayerNumbers) -> Option<i64> {
        player.get(&input.name).copied().or(input.is_set(input.default).then_some(input.default))
    }

    /// One separate roll for each player.
    pub fn roll_for(&self, players: &[PlayerNumbers]) -> Result<Roll, String> {
        let notation = self.roll.as_ref().map_or("", |roll| roll.get_ref());
        let member = |player: &PlayerNumbers| {
            let values = self.numbers.iter().map(|it| Self::value(it, player).unwrap_or(0));
            let filled = fill_in(notation, &self.numbers, &Vec::from_iter(values))?;
            let roll = parse_filled_in(&filled).map_err(|error| error.message().to_owned())?;
            Ok(roll.ok_or("a player has no dice to throw")?.to_string())
        };
        let members = players.iter().map(member).collect::<Result<Vec<String>, String>>()?;
        parse_literal(&format!("{{{}}}", members.join(","))).map_err(|it| it.message().into())
    }

    /// As scripts see a player.
    pub(super) fn as_value(&self, player: &PlayerNumbers) -> Value {
        let entry = |it: &Input| (it.name.clone(), Self::value(it, player).into());
        Value::Map(self.numbers.iter().map(entry).collect())
    }

    /// A player's sums, and whether the game ends at their turn. Each sum sees those before it.
    pub(super) fn standing(
        &self,
        source: &Source,
        player: &PlayerNumbers,
    ) -> Result<(Vec<i64>, bool), GameError> {
        let run = |script: &Script, sums: &[i64]| {
            let variables = [self.as_value(player), sums.iter().copied().collect()];
            let program = script::parse(&script.code, &["player", "sums"]);
            let answer = program.and_then(|program| script::run(&program, variables, &[]));
            answer
                .map(|it| it.0)
                .map_err(|fault| source.fault(script.line(fault.line), fault.cause))
        };
        let mut sums = Vec::new();
        for (_, script) in &self.sums {
            match run(script, &sums)? {
                Value::Int(sum) => sums.push(sum),
                _ => return Err(source.fault(script.first_line, "a sum must be a whole number")),
            }
        }
        let ends = self.ends.as_ref().map(|script| run(script, &sums)).transpose()?;
        Ok((sums, ends == Some(Value::Bool(true))))
    }
}
