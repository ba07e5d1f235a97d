//! What is asked of the dice: a game's roll with its inputs set, or notation under a game's rules or
//! under none.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::file::GameFile;
use super::inputs::{Input, fill_in};
use super::kind::RollKind;
use super::roll::GameRoll;
use super::source::GameError;
use crate::dice::Fortune;
use crate::notation::{
    AddOn, Label, Node, ParseError, PlainDice, Roll, Twist, parse_filled_in, parse_literal,
};
use crate::text;

/// Different faces in one roll. Each takes a texture of 44 KB while it is on the table.
const MOST_FACES: usize = 40;
/// Dice terms, numbers and signs in one roll, with its repeats written out. The app holds a game's
/// roll in several forms, and the largest that notation allows would take 3 MB in each.
const MOST_PIECES: usize = 8000;
/// The input that takes an add-on's dice into a pool, unless their label names another.
const POOL_INPUT: &str = "dice";
pub(super) const NO_DICE: &str = "there are no dice to throw";

/// A request by its names, as commands give it and files keep it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredRequest {
    /// An ID, or the path of a file.
    pub id: String,
    /// `None` for the game's first.
    pub roll: Option<String>,
    /// The inputs that are not to have their defaults.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub with: BTreeMap<String, i64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub add_ons: Vec<AddOn>,
    /// If `roll` names one of a character's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own: Option<OwnRoll>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnRoll {
    pub notation: String,
    pub kind: RollKind,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub(super) game: Arc<GameFile>,
    rules: Arc<GameRoll>,
    name: String,
    own: Option<OwnRoll>,
    /// One for each input.
    values: Vec<i64>,
    add_ons: Vec<AddOn>,
    /// The terms of the roll that are the add-ons'.
    added_terms: Vec<usize>,
    /// Before the game's mechanics have changed it.
    written: Roll,
    roll: Roll,
}

impl Request {
    /// The roll at `index`, with its inputs at their defaults but for those in `with`.
    pub fn new(
        game: &Arc<GameFile>,
        index: usize,
        with: &BTreeMap<String, i64>,
    ) -> Result<Self, GameError> {
        Self::with_values(game, index, game.rolls[index].values(with)?)
    }

    /// `values` has one for each input.
    pub fn with_values(
        game: &Arc<GameFile>,
        index: usize,
        values: Vec<i64>,
    ) -> Result<Self, GameError> {
        Self::filled_in(game, &game.rolls[index], values)
    }

    /// As a file or a command has named it.
    pub fn of_stored(game: &Arc<GameFile>, stored: &StoredRequest) -> Result<Self, GameError> {
        let request = match (&stored.roll, &stored.own) {
            (Some(name), Some(OwnRoll { notation, kind })) => {
                Self::of_own(game, name, &parse_literal(notation).map_err(refusal)?, *kind)
            }
            (name, _) => {
                let index = name.as_ref().map_or(Ok(0), |name| game.find_roll(name))?;
                Self::new(game, index, &stored.with)
            }
        };
        request?.with_add_ons(&stored.add_ons)
    }

    /// Notation under no game.
    pub fn plain(name: &str, roll: &Roll, kind: RollKind) -> Result<Self, GameError> {
        Self::of_own(&GameFile::none(), name, roll, kind)
    }

    /// A roll that a character of the game has in notation.
    pub fn of_own(
        game: &Arc<GameFile>,
        name: &str,
        roll: &Roll,
        kind: RollKind,
    ) -> Result<Self, GameError> {
        check_faces(game, roll).map_err(GameError)?;
        let request = Self::of(game, &game.rules_for(name, roll, kind), Vec::new(), roll)?;
        let own = Some(OwnRoll { notation: roll.to_string(), kind });
        Ok(Self { name: name.into(), own, ..request })
    }

    pub(super) fn filled_in(
        game: &Arc<GameFile>,
        rules: &Arc<GameRoll>,
        values: Vec<i64>,
    ) -> Result<Self, GameError> {
        rules.check_values(&values)?;
        let read = |notation: &Spanned<String>| {
            let fault = |cause: String| game.source.fault_at(notation.span(), cause);
            let filled = fill_in(notation.get_ref(), &rules.inputs, &values).map_err(fault)?;
            let roll = parse_filled_in(&filled).map_err(|error| {
                let is_bare =
                    |input: &&Input| error.message().contains(&format!("{:?}", input.name));
                let bare = rules.inputs.iter().find(is_bare);
                let hint = bare.map(|input| format!(". For the input, write ${}", input.name));
                let (cause, filled) = (error.message(), text::abridge(&filled, 80));
                fault(format!("{cause}, in {filled}{}", hint.unwrap_or_default()))
            })?;
            roll.iter().try_for_each(|roll| check_faces(game, roll)).map_err(fault)?;
            Ok(roll)
        };
        let roll = match (read(&rules.notation)?, &rules.when_empty) {
            (None, Some(other)) => read(other)?,
            (roll, _) => roll,
        };
        let no_dice = || game.source.fault_at(rules.notation.span(), NO_DICE);
        Self::of(game, rules, values, &roll.ok_or_else(no_dice)?)
    }

    fn of(
        game: &Arc<GameFile>,
        rules: &Arc<GameRoll>,
        values: Vec<i64>,
        roll: &Roll,
    ) -> Result<Self, GameError> {
        let request = Self {
            game: game.clone(),
            rules: rules.clone(),
            name: rules.name.clone(),
            own: None,
            values,
            add_ons: Vec::new(),
            added_terms: Vec::new(),
            written: roll.clone(),
            roll: roll.clone(),
        };
        request.with_written(roll)
    }

    fn with_written(self, roll: &Roll) -> Result<Self, GameError> {
        if self.has_game() && pieces(roll.node()) > MOST_PIECES {
            let cause = format!("a game's roll has at most {MOST_PIECES} numbers and signs");
            return Err(GameError(format!("{cause}, with its repeats; {} has more", self.name)));
        }
        let written = self.with_own_faces(roll);
        Ok(Self { roll: self.thrown(&written, None)?, written, ..self })
    }

    /// For one that has none yet.
    pub fn with_add_ons(mut self, all: &[AddOn]) -> Result<Self, GameError> {
        if all.is_empty() {
            return Ok(self);
        }
        let mut add_ons: Vec<AddOn> = Vec::new();
        for add_on in all {
            match self.joined_by(add_on) {
                Some(larger) => self = larger?,
                None => add_ons.push(add_on.clone()),
            }
        }
        let roll = self.written.with_add_ons(&self.name, &add_ons).map_err(refusal)?;
        check_faces(&self.game, &roll).map_err(GameError)?;
        // The add-ons follow the roll's own terms, or those of each of its separate rolls.
        let added: usize = add_ons.iter().map(|it| it.terms_after(&self.written)).sum();
        let (mut added_terms, mut terms) = (Vec::new(), 0..0);
        for member in roll.separate_rolls().unwrap_or(std::slice::from_ref(roll.node())) {
            terms = terms.end..terms.end + member.term_count();
            added_terms.extend(terms.clone().rev().take(added));
        }
        Self { add_ons, added_terms, ..self }.with_written(&roll)
    }

    /// With the add-on's dice in the input that counts such dice of a pool, if there is one.
    fn joined_by(&self, add_on: &AddOn) -> Option<Result<Self, GameError>> {
        let PlainDice { count, sides, label } = add_on.plain_dice()?;
        let named =
            |name: &str| self.rules.inputs.iter().position(|it| it.name.eq_ignore_ascii_case(name));
        let label = label.filter(|label| named(label.as_str()).is_some());
        let place = named(label.as_ref().map_or(POOL_INPUT, Label::as_str))?;
        let (input, value) = (&self.rules.inputs[place], self.values[place]);
        // A term shows only while it has dice.
        let roll = self.with_input(place, input.nearest(value.max(1))).ok()?.written;
        let term =
            (0..roll.terms().len()).find(|&it| label.is_none() || roll.label(it) == label.as_ref());
        let dice = &roll.terms()[term?];
        let is_pool = dice.keep.is_some() || dice.hits.is_some() || dice.own_faces.is_some();
        (is_pool && dice.sides == sides)
            .then(|| self.with_input(place, input.stepped(value, count)))
    }

    /// With one input at another value.
    fn with_input(&self, place: usize, value: i64) -> Result<Self, GameError> {
        let mut values = self.values.clone();
        values[place] = value;
        Self::filled_in(&self.game, &self.rules, values)?.with_add_ons(&self.add_ons)
    }

    /// The request that `twist` makes of this one, if the game has it in an input.
    pub fn moved_by(&self, twist: Option<Twist>) -> Option<Result<Self, GameError>> {
        let place = self.rules.advantage_input?;
        let by = match twist? {
            Twist::Advantage => 1,
            Twist::Disadvantage => -1,
            Twist::Critical => return None,
        };
        Some(self.with_input(place, self.rules.inputs[place].stepped(self.values[place], by)))
    }

    /// What the game throws for `written`, which is this one's but for its modifier and target.
    pub fn thrown(&self, written: &Roll, twist: Option<Twist>) -> Result<Roll, GameError> {
        if let Some(twist) = twist.filter(|&twist| !self.rules.offers(twist)) {
            let (game, twist) = (&self.game.name, twist.name(written).to_lowercase());
            return Err(GameError(format!("{game} has no {twist} for {}", self.name)));
        } else if let Some(moved) = self.moved_by(twist).transpose()? {
            let modifier = |roll: &Roll| roll.node().without_modifier().1;
            let (rest, own) = moved.written.node().without_modifier();
            let node =
                rest.clone().with_modifier(own + modifier(written) - modifier(&self.written));
            let amended = Roll::from_node(&node, written.target()).map_err(refusal)?;
            return moved.thrown(&self.with_own_faces(&amended), None);
        }
        let twist = twist.or(self.rules.is_always_critical.then_some(Twist::Critical));
        let bonuses: Vec<Label> = self.add_ons.iter().filter_map(AddOn::label_as_bonus).collect();
        let roll = self.rules.mechanics.apply(written, twist, &bonuses).map_err(refusal)?;
        Ok(if roll == *written { roll } else { self.with_own_faces(&roll) })
    }

    /// For each term of `roll`, which is this one's as it is thrown, whether scripts see its dice.
    /// Further dice count only in the totals, unless they join a pool: a 1 on Bless's d4 is no
    /// natural 1, whether that is an add-on or is written into a character's roll.
    pub(super) fn seen_terms(&self, roll: &Roll) -> Vec<bool> {
        let all = || vec![true; roll.terms().len()];
        let mut seen = self.rules.example.map_or_else(all, |dice| dice.terms_in(roll));
        for (term, is_seen) in seen.iter_mut().enumerate() {
            let dice = &roll.terms()[term];
            let joins = dice.own_faces.is_some() || dice.hits.and(roll.terms()[0].hits).is_some();
            *is_seen &= joins || !self.added_terms.contains(&term);
        }
        seen
    }

    /// That of each input.
    pub fn into_values(self) -> Vec<i64> {
        self.values
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is a character's separate rolls, each of which gets the verdict of one.
    pub(super) fn is_judged_apart(&self) -> bool {
        self.own.is_some() && self.roll.separate_rolls().is_some()
    }

    pub fn kind(&self) -> RollKind {
        self.own.as_ref().map_or(self.rules.kind, |own| own.kind)
    }

    /// As it is thrown without a twist.
    pub fn roll(&self) -> &Roll {
        &self.roll
    }

    /// As the player changes it: before the game has made a critical of it, or kept it above zero.
    pub fn written(&self) -> &Roll {
        &self.written
    }

    pub fn rules(&self) -> &GameRoll {
        &self.rules
    }

    /// Each input's name, and its value if it is set.
    pub fn inputs(&self) -> impl Iterator<Item = (&str, Option<i64>)> {
        let inputs = self.rules.inputs.iter().zip(&self.values);
        inputs.map(|(input, &value)| (&input.name[..], input.is_set(value).then_some(value)))
    }

    pub fn is_of_a_table(&self) -> bool {
        self.rules.table.throws_entries && !self.rules.table.is_empty()
    }

    pub fn has_game(&self) -> bool {
        !self.game.id.is_empty()
    }

    /// `None` under no game, where the notation says it all.
    pub fn stored(&self) -> Option<StoredRequest> {
        let with = self.inputs().filter_map(|(name, value)| Some((name.into(), value?))).collect();
        let (id, roll) = (self.game.id.clone(), Some(self.name.clone()));
        let (add_ons, own) = (self.add_ons.clone(), self.own.clone());
        self.has_game().then_some(StoredRequest { id, roll, with, add_ons, own })
    }

    /// Gives the game's faces to the dice of `roll`, which is this one's or was made from it.
    pub fn with_own_faces(&self, roll: &Roll) -> Roll {
        match self.game.dice.iter().any(|dice| dice.faces.is_some()) {
            true => roll.with_own_faces(|label| self.game.dice_labelled(label)?.faces.clone()),
            false => roll.clone(),
        }
    }

    /// Those that the roll has, and those of its terms that were left out.
    pub(super) fn labels(&self) -> impl Iterator<Item = Label> {
        let written = [self.rules().notation.get_ref(), self.roll.as_str()];
        let labels = written.into_iter().flat_map(|notation| notation.split('[').skip(1));
        labels.filter_map(|rest| Some(Label::new(rest.split_once(']')?.0.trim())))
    }

    pub fn colour(&self, label: &Label) -> Option<u32> {
        self.game.dice_labelled(label)?.colour
    }

    /// The game's word for the dice of this label, if they are no part of the total.
    pub fn aside(&self, label: &Label) -> Option<&str> {
        self.game.dice_labelled(label)?.aside.as_deref().filter(|_| self.rules.has_own_total())
    }

    /// What the game makes of one of its verdicts.
    pub fn fortune(&self, verdict: &str) -> Option<Fortune> {
        let lists =
            [(Fortune::Fumble, &self.game.fumbles), (Fortune::Critical, &self.game.criticals)];
        lists.into_iter().find(|(_, list)| says_any(verdict, list)).map(|(fortune, _)| fortune)
    }

    /// `None` if the game does not say which of its verdicts are failures.
    pub fn is_success(&self, verdict: &str) -> Option<bool> {
        (!self.game.failures.is_empty()).then(|| !says_any(verdict, &self.game.failures))
    }

    /// Whether the damage that follows the verdict is a critical.
    pub fn readies_critical(&self, verdict: &str) -> bool {
        says_any(verdict, &self.rules.readies_critical)
    }

    /// Whether the verdict allows no further throw.
    pub fn is_final(&self, verdict: &str) -> bool {
        says_any(verdict, &self.rules.finals)
    }

    /// Whether the game gives pips to d6 of this label.
    pub fn has_pips(&self, label: Option<&Label>) -> bool {
        label.and_then(|label| self.game.dice_labelled(label)?.pips).unwrap_or(self.game.pips)
    }
}

fn pieces(node: &Node) -> usize {
    1 + node.children().map(pieces).sum::<usize>()
}

fn refusal(error: ParseError) -> GameError {
    GameError(error.message().into())
}

/// In any letter case.
fn says_any(verdict: &str, list: &[String]) -> bool {
    let verdict = text::fold(verdict);
    list.iter().any(|words| !words.trim().is_empty() && verdict.contains(&text::fold(words)))
}

/// Whether each labelled die has as many faces as its label lists, and they are not too many.
fn check_faces(game: &GameFile, roll: &Roll) -> Result<(), String> {
    let mut texts: BTreeSet<&str> = BTreeSet::new();
    for (index, term) in roll.terms().iter().enumerate() {
        let dice = roll.label(index).and_then(|label| game.dice_labelled(label));
        let Some((label, faces)) =
            dice.and_then(|it| Some((it.label.as_str(), it.faces.as_ref()?)))
        else {
            continue;
        };
        let (sides, count) = (term.sides, faces.len());
        if !sides.is_one_die() {
            return Err(format!(
                "a {sides} is several dice, so it cannot have the faces of [{label}]"
            ));
        } else if sides.faces().count() != count {
            return Err(format!("[dice.{label}] has {count} faces, which do not fit a {sides}"));
        }
        texts.extend(faces.iter().map(|face| face.text.as_str()));
    }
    if texts.len() > MOST_FACES {
        return Err(format!("the dice of a roll have at most {MOST_FACES} different faces"));
    }
    Ok(())
}
