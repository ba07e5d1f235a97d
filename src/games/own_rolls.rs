//! A game's `[[notation]]`: the rules for the rolls that its characters write themselves.

use std::sync::Arc;

use super::add_ons::AddOns;
use super::example::ExampleDice;
use super::format::RawRoll;
use super::kind::RollKind;
use super::roll::GameRoll;
use super::source::{GameError, Source};
use crate::notation::{Label, Mechanics, ParseError, Relation, Roll, parse_literal};
use crate::text;

const MOST_ENTRIES: usize = 16;
/// In an example, in place of its dice.
const ANY_DICE: &str = "any";

/// In the order of the file. The first that fits a roll applies.
#[derive(Debug, Default)]
pub struct OwnRules(Vec<Entry>);

#[derive(Debug)]
struct Entry {
    target: Option<Relation>,
    /// If there are any, the roll's name or one of its labels must have one.
    words: Vec<String>,
    /// The roll must have them all.
    labels: Vec<Label>,
    rules: Arc<GameRoll>,
}

impl OwnRules {
    /// A game without any lends the mechanics of its own check, and of its own damage.
    pub fn read(
        source: &Source,
        raw: Vec<RawRoll>,
        rolls: &[Arc<GameRoll>],
    ) -> Result<Self, GameError> {
        if let Some(extra) = raw.get(MOST_ENTRIES) {
            let cause = format!("a game has at most {MOST_ENTRIES} of [[notation]]");
            return Err(source.fault_at(extra.name.span(), cause));
        } else if !raw.is_empty() {
            let entries = raw.into_iter().map(|raw| Entry::read(source, raw));
            return entries.collect::<Result<_, _>>().map(Self);
        }
        let lent = |kind: RollKind| {
            let mechanics = rolls.iter().find(|roll| roll.kind == kind)?.mechanics.clone();
            let rules = GameRoll::without_rulings(kind, mechanics).into();
            Some(Entry { target: None, words: Vec::new(), labels: Vec::new(), rules })
        };
        Ok(Self([RollKind::Check, RollKind::Damage].into_iter().filter_map(lent).collect()))
    }

    pub fn kind_of(&self, name: &str, roll: &Roll) -> Option<RollKind> {
        let is_telling =
            |it: &Entry| it.rules.example.is_some() || it.words.len() + it.labels.len() > 0;
        self.0.iter().find(|it| is_telling(it) && it.fits(name, roll)).map(|it| it.rules.kind)
    }

    pub fn find(&self, name: &str, roll: &Roll, kind: RollKind) -> Arc<GameRoll> {
        let entry = self.0.iter().find(|it| it.rules.kind == kind && it.fits(name, roll));
        let none = || GameRoll::without_rulings(kind, Mechanics::default()).into();
        entry.map_or_else(none, |entry| entry.rules.clone())
    }

    /// Those that have an example, which can be thrown to check them.
    pub fn with_examples(&self) -> impl Iterator<Item = &Arc<GameRoll>> {
        self.0.iter().map(|entry| &entry.rules).filter(|rules| rules.example.is_some())
    }
}

impl Entry {
    fn read(source: &Source, mut raw: RawRoll) -> Result<Self, GameError> {
        let span = raw.roll.span();
        if !raw.inputs.is_empty() || !raw.add_ons.is_empty() {
            let cause = "[[notation]] has no inputs and no add-ons; a character's roll has its own";
            return Err(source.fault_at(span, cause));
        }
        let written = text::fold(raw.roll.get_ref());
        let any = written.strip_prefix(ANY_DICE).map(|target| format!("d6 {target}"));
        let fault = |error: ParseError| source.fault_at(span, error.message());
        let example = parse_literal(any.as_ref().unwrap_or(&written)).map_err(fault)?;
        let dice = any.is_none().then(|| ExampleDice::of(&example));
        Ok(Self {
            target: example.target().map(|target| target.relation),
            words: std::mem::take(&mut raw.words),
            labels: raw.labels.iter().map(|label| Label::new(label)).collect(),
            rules: GameRoll { example: dice, ..GameRoll::new(source, raw, &AddOns::default())? }
                .into(),
        })
    }

    fn fits(&self, name: &str, roll: &Roll) -> bool {
        let labels = || (0..roll.terms().len()).filter_map(|term| roll.label(term));
        let mut names = labels().map(Label::as_str).chain([name]);
        let target = roll.target().map(|target| target.relation);
        (self.words.is_empty() || names.any(|name| text::has_any_word(name, &self.words)))
            && self.labels.iter().all(|wanted| labels().any(|label| label == wanted))
            && (self.target.is_none() || target == self.target)
            && self.rules.example.is_none_or(|dice| dice.are_in(roll))
    }
}
