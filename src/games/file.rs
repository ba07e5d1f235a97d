//! A game file, read and checked. Its scripts are only text until a judge compiles them.

use std::sync::Arc;

use toml::Spanned;

use super::add_ons::AddOns;
use super::colours;
use super::format::{RawDice, RawGame};
use super::kind::RollKind;
use super::own_rolls::OwnRules;
use super::players::{PlayerNumbers, PlayerRules};
use super::reading::{VERSION, in_written_order, read_versioned};
use super::roll::GameRoll;
use super::source::{GameError, Source};
use super::template::Template;
use crate::dice::{OwnFace, OwnFaces};
use crate::notation::{Label, Mechanics, Roll};
use crate::{font, text};

pub const MOST_ROLLS: usize = 100;
const MOST_DICE: usize = 32;
/// Characters on a face: of a word, and of symbols.
const LONGEST_WORD: usize = 8;
const MOST_SYMBOLS: usize = 3;
const LARGEST_VALUE: i64 = 1_000_000;

#[derive(Debug, Default)]
pub struct GameFile {
    /// What the library opens it by.
    pub id: String,
    pub name: String,
    pub rolls: Vec<Arc<GameRoll>>,
    /// For the rolls that its characters write in notation.
    pub(super) own_rules: OwnRules,
    pub add_ons: AddOns,
    /// Every d6 has pips, unless its label says otherwise.
    pub(super) pips: bool,
    /// Words that mark a verdict as one to cheer, or to groan at.
    pub(super) criticals: Vec<String>,
    pub(super) fumbles: Vec<String>,
    /// Words that mark a verdict as one that has not met its target.
    pub(super) failures: Vec<String>,
    pub(super) dice: Vec<GameDice>,
    pub template: Option<Template>,
    pub players: PlayerRules,
    pub source: Source,
}

/// How the dice of one label look.
#[derive(Debug)]
pub struct GameDice {
    pub label: Label,
    pub line: usize,
    pub colour: Option<u32>,
    pub faces: Option<OwnFaces>,
    pub pips: Option<bool>,
    /// They are no part of the total, and stand after it with this word.
    pub aside: Option<String>,
}

impl GameFile {
    pub(super) fn read(id: &str, source: Source) -> Result<Self, GameError> {
        let raw: RawGame = read_versioned(&source, VERSION)?;
        if let Some(extra) = raw.rolls.get(MOST_ROLLS) {
            let cause = format!("a game has at most {MOST_ROLLS} rolls");
            return Err(source.fault_at(extra.name.span(), cause));
        } else if raw.rolls.is_empty() {
            return Err(
                source.fault(1, "the game has no rolls; add [[rolls]] with a name and a roll")
            );
        }
        let (mut dice, mut rolls): (Vec<GameDice>, Vec<Arc<GameRoll>>) = Default::default();
        for (label, raw) in in_written_order(raw.dice) {
            if dice.len() == MOST_DICE {
                let cause = format!("a game has at most {MOST_DICE} kinds of dice");
                return Err(source.fault_at(raw.span(), cause));
            }
            dice.push(GameDice::new(&source, &label, raw)?);
        }
        let no_stats = &mut |name: &str| Err(format!("only a character has stats, such as {name}"));
        let (add_ons, faults) = AddOns::read(&source, &raw.add_ons, no_stats)?;
        faults.into_iter().next().map_or(Ok(()), Err)?;
        let throws_entries = raw.version > 1;
        for raw in raw.rolls {
            let (span, name) = (raw.name.span(), spelling(raw.name.get_ref()));
            if name.is_empty() || rolls.iter().any(|earlier| spelling(&earlier.name) == name) {
                return Err(source.fault_at(span, "each roll needs a name of its own"));
            } else if raw.words.len() + raw.labels.len() > 0 {
                return Err(source.fault_at(span, "words and labels belong under [[notation]]"));
            }
            let mut roll = GameRoll::new(&source, raw, &add_ons)?;
            roll.table.throws_entries = throws_entries;
            rolls.push(roll.into());
        }
        for name in rolls.iter().flat_map(|roll| &roll.leads_to).flatten() {
            if !rolls.iter().any(|it| it.name == *name.get_ref() && it.next_pool.is_some()) {
                return Err(source.fault_at(name.span(), format!("no roll {name} has a next_pool")));
            }
        }
        let players = raw.players.map(|raw| PlayerRules::read(&source, raw)).transpose()?;
        let own_rules = OwnRules::read(&source, raw.notation, &rolls)?;
        let name = raw.name.as_deref().map(text::tidy).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| id.into());
        let RawGame { pips, criticals, fumbles, failures, character: template, .. } = raw;
        let id = id.into();
        Ok(Self {
            id,
            name,
            rolls,
            own_rules,
            add_ons,
            pips,
            criticals,
            fumbles,
            failures,
            dice,
            template,
            players: players.unwrap_or_default(),
            source,
        })
    }

    /// Some files of `tables/`, of which the first leads to the others.
    pub fn of_tables(id: &str, rolls: Vec<Arc<GameRoll>>) -> Self {
        let name = rolls.first().map_or(String::new(), |first| first.name.clone());
        Self { id: id.into(), name, rolls, ..Self::default() }
    }

    /// A player's sums, and whether the game ends at their turn.
    pub fn standing(&self, player: &PlayerNumbers) -> Result<(Vec<i64>, bool), GameError> {
        self.players.standing(&self.source, player)
    }

    /// Stands for no game: it has no ID and no rolls, and gives any dice the usual mechanics.
    pub fn none() -> Arc<Self> {
        Arc::default()
    }

    /// That of its file.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// The index of the roll of this name.
    pub fn find_roll(&self, name: &str) -> Result<usize, GameError> {
        find_by_name(&self.name, self.rolls.iter().map(|it| &it.name[..]), name).map_err(GameError)
    }

    /// That of a character's own roll, if the game knows it by its dice or its name.
    pub fn kind_of(&self, name: &str, roll: &Roll) -> Option<RollKind> {
        self.own_rules.kind_of(name, roll)
    }

    /// Those of a character's own roll.
    pub fn rules_for(&self, name: &str, roll: &Roll, kind: RollKind) -> Arc<GameRoll> {
        match self.id.is_empty() {
            true => GameRoll::without_rulings(kind, Mechanics::USUAL).into(),
            false => self.own_rules.find(name, roll, kind),
        }
    }

    pub(super) fn dice_labelled(&self, label: &Label) -> Option<&GameDice> {
        self.dice.iter().find(|dice| dice.label == *label)
    }
}

/// The place of `name` among the rolls of a sheet, whatever its letter case and accents.
pub fn find_by_name<'a>(
    sheet: &str,
    names: impl Iterator<Item = &'a str>,
    name: &str,
) -> Result<usize, String> {
    let (names, wanted) = (Vec::from_iter(names), spelling(name));
    names.iter().position(|it| spelling(it) == wanted).ok_or_else(|| {
        format!(
            "{sheet} has no roll {:?}; its rolls are {}",
            text::abridge(name, 80),
            names.join(", ")
        )
    })
}

/// As names are compared, so that `death-save` finds "Death save".
pub fn spelling(name: &str) -> String {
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
            let texts = faces.into_inner().into_iter().map(|face| face_text(face.to_string()));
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
        Ok(Self {
            label,
            line,
            colour: colour.transpose()?,
            faces,
            pips: raw.pips,
            aside: raw.aside.as_deref().map(text::tidy),
        })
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
