//! A game file, read and checked. Its scripts are only text until a judge compiles them.

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::add_ons::AddOns;
use super::colours;
use super::format::{self, RawDice, RawGame, RawRoll, in_written_order};
use super::inputs::{Input, valid_ones};
use super::source::{GameError, Script, Source};
use super::table::Table;
use crate::dice::{OwnFace, OwnFaces};
use crate::notation::Label;
use crate::{font, text};

pub const MOST_ROLLS: usize = 100;
pub const MOST_INPUTS: usize = 16;
const MOST_DICE: usize = 32;
/// Characters on a face: of a word, and of symbols.
const LONGEST_WORD: usize = 8;
const MOST_SYMBOLS: usize = 3;
const LARGEST_VALUE: i64 = 1_000_000;

#[derive(Debug)]
pub struct GameFile {
    /// What the shelf opens it by.
    pub id: String,
    pub name: String,
    pub rolls: Vec<GameRoll>,
    pub add_ons: AddOns,
    /// Every d6 has pips, unless its label says otherwise.
    pub(super) pips: bool,
    /// Words that mark a verdict as one to cheer, or to groan at.
    pub(super) criticals: Vec<String>,
    pub(super) fumbles: Vec<String>,
    pub(super) dice: Vec<GameDice>,
    pub(super) source: Source,
}

/// How the dice of one label look.
#[derive(Debug)]
pub struct GameDice {
    pub label: Label,
    pub line: usize,
    pub colour: Option<u32>,
    pub faces: Option<OwnFaces>,
    pub pips: Option<bool>,
}

#[derive(Debug)]
pub struct GameRoll {
    pub name: String,
    pub inputs: Vec<Input>,
    /// With `$name` for each input.
    pub notation: Spanned<String>,
    /// Thrown in its place when the inputs leave it no dice.
    pub(super) when_empty: Option<Spanned<String>>,
    pub(super) table: Table,
    pub(super) verdict: Option<Script>,
    pub(super) total: Option<Script>,
    pub shows_total: bool,
    /// The most throws in a turn, those with dice held included.
    pub most_throws: Option<u32>,
    pub push: Option<Push>,
    pub kind: RollKind,
    /// Indices into the game's.
    pub add_ons: Vec<usize>,
    /// The index of the input that hits, or misses, carry over into.
    pub next_pool: Option<usize>,
}

/// What a roll is for, which decides the play screen's further buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RollKind {
    #[default]
    Plain,
    /// It can have advantage or disadvantage.
    Check,
    /// A critical hit doubles its dice.
    Damage,
    /// Its dice are held between throws, until the next player's turn.
    Turn,
}

/// A further throw in which the rules choose the dice. Hits always stay.
#[derive(Debug)]
pub struct Push {
    /// The game's word for it.
    pub name: String,
    /// The faces of each label that stay too.
    pub keeps: Vec<(Label, Vec<i32>)>,
    /// The most dice that are thrown again, the lowest first.
    pub most: Option<usize>,
}

impl GameFile {
    pub(super) fn read(id: &str, source: Source) -> Result<Self, GameError> {
        let raw: RawGame = format::read_versioned(&source)?;
        if let Some(extra) = raw.rolls.get(MOST_ROLLS) {
            let cause = format!("a game has at most {MOST_ROLLS} rolls");
            return Err(source.fault_at(extra.name.span(), cause));
        } else if raw.rolls.is_empty() {
            return Err(
                source.fault(1, "the game has no rolls; add [[rolls]] with a name and a roll")
            );
        }
        let (mut dice, mut rolls): (Vec<GameDice>, Vec<GameRoll>) = Default::default();
        for (label, raw) in in_written_order(raw.dice) {
            if dice.len() == MOST_DICE {
                let cause = format!("a game has at most {MOST_DICE} kinds of dice");
                return Err(source.fault_at(raw.span(), cause));
            }
            dice.push(GameDice::new(&source, &label, raw)?);
        }
        let add_ons = AddOns::read(&source, raw.add_ons)?;
        for raw in raw.rolls {
            let (span, name) = (raw.name.span(), spelling(raw.name.get_ref()));
            if name.is_empty() || rolls.iter().any(|earlier| spelling(&earlier.name) == name) {
                return Err(source.fault_at(span, "each roll needs a name of its own"));
            }
            rolls.push(GameRoll::new(&source, raw, &add_ons)?);
        }
        let name = raw.name.as_deref().map(text::tidy).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| id.into());
        let RawGame { pips, criticals, fumbles, .. } = raw;
        Ok(Self { id: id.into(), name, rolls, add_ons, pips, criticals, fumbles, dice, source })
    }

    /// That of its file.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// The index of the roll of this name, whatever its letter case and accents.
    pub fn find_roll(&self, name: &str) -> Result<usize, GameError> {
        let wanted = spelling(name);
        self.rolls.iter().position(|roll| spelling(&roll.name) == wanted).ok_or_else(|| {
            let names: Vec<&str> = self.rolls.iter().map(|roll| roll.name.as_str()).collect();
            let (game, name, names) = (&self.name, text::abridge(name, 80), names.join(", "));
            GameError(format!("{game} has no roll {name:?}; its rolls are {names}"))
        })
    }

    pub(super) fn dice_labelled(&self, label: &Label) -> Option<&GameDice> {
        self.dice.iter().find(|dice| dice.label == *label)
    }
}

/// As names are compared, so that `death-save` finds "Death save".
fn spelling(name: &str) -> String {
    text::fold(&name.replace(['-', '_'], " "))
}

impl GameDice {
    fn new(source: &Source, label: &str, raw: Spanned<RawDice>) -> Result<Self, GameError> {
        let (line, raw) = (source.line_at(raw.span().start), raw.into_inner());
        let colour = raw.colour.map(|written| {
            colours::parse(written.get_ref())
                .map_err(|cause| source.fault_at(written.span(), cause))
        });
        let texts = raw.faces.map(|faces| {
            let span = faces.span();
            let texts = faces.into_inner().into_iter().map(|face| face_text(face.into()));
            texts.collect::<Result<Vec<String>, String>>().map_err(|it| source.fault_at(span, it))
        });
        let texts = texts.transpose()?;
        if let Some(values) = &raw.values {
            let count = texts.as_ref().map_or(values.get_ref().len(), Vec::len);
            if values.get_ref().len() != count {
                let cause = format!("there are {count} faces, so values needs as many numbers");
                return Err(source.fault_at(values.span(), cause));
            } else if values
                .get_ref()
                .iter()
                .any(|value| value.unsigned_abs() > LARGEST_VALUE as u64)
            {
                let cause = format!("a face's value is from -{LARGEST_VALUE} to {LARGEST_VALUE}");
                return Err(source.fault_at(values.span(), cause));
            }
        }
        let face = |(text, value): (String, i64)| OwnFace { text, value };
        let faces = match (texts, raw.values.map(Spanned::into_inner)) {
            (Some(texts), Some(values)) => Some(texts.into_iter().zip(values).map(face).collect()),
            (Some(texts), None) => Some(texts.into_iter().zip(1..).map(face).collect()),
            (None, Some(values)) => {
                Some(values.iter().map(|&it| face((it.to_string(), it))).collect())
            }
            (None, None) => None,
        };
        let label = Label::new(&text::tidy(label));
        Ok(Self { label, line, colour: colour.transpose()?, faces, pips: raw.pips })
    }
}

fn face_text(written: String) -> Result<String, String> {
    let text = text::without_selectors(written.trim());
    let most = if text.contains(char::is_alphanumeric) { LONGEST_WORD } else { MOST_SYMBOLS };
    if text.chars().count() > most {
        let text = text::abridge(&text, 40);
        Err(format!(
            "the face {text:?} is too long: it holds {LONGEST_WORD} letters, or {MOST_SYMBOLS} symbols"
        ))
    } else if let Some(lacking) = font::lacking(&text) {
        Err(format!("the font has no {lacking:?}; use letters, or ★ ☆ ● ○ ▲ △ ▼ ■ □ ◆ ◇ ♥ ☀ ✓ ✗ ⚠"))
    } else {
        Ok(text)
    }
}

impl GameRoll {
    fn new(source: &Source, raw: RawRoll, add_ons: &AddOns) -> Result<Self, GameError> {
        let mut inputs: Vec<Input> = Vec::new();
        for (name, raw) in in_written_order(raw.inputs) {
            let span = raw.span();
            if inputs.len() == MOST_INPUTS {
                return Err(
                    source.fault_at(span, format!("a roll has at most {MOST_INPUTS} inputs"))
                );
            }
            inputs
                .push(Input::new(name, raw.into_inner()).map_err(|it| source.fault_at(span, it))?);
        }
        let next_pool = raw.next_pool.map(|name| {
            inputs.iter().position(|input| input.name == *name.get_ref()).ok_or_else(|| {
                source.fault_at(name.span(), format!("{name} is no input; {}", valid_ones(&inputs)))
            })
        });
        Ok(Self {
            name: text::tidy(raw.name.get_ref()),
            next_pool: next_pool.transpose()?,
            inputs,
            notation: raw.roll,
            when_empty: raw.when_empty,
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

    /// The inputs that its notation does not show, each with its value.
    pub fn unseen_inputs(&self, values: &[i64]) -> Vec<String> {
        let is_unseen = |input: &Input| !input.is_written_in(self.notation.get_ref());
        let unseen = self.inputs.iter().zip(values).filter(|(input, _)| is_unseen(input));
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
