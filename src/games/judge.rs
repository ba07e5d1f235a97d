//! What a game makes of a throw: its total, its table's entry, and its verdict.

use std::collections::BTreeMap;
use std::ops::Range;

use super::entry;
use super::players::PlayerNumbers;
use super::request::Request;
use super::script::{self, Face, LONGEST_TEXT, Program, Value};
use super::source::{GameError, Script};
use crate::notation::{Evaluation, Label, MAX_TOTAL, Roll, Score};
use crate::text;

/// Bytes of a verdict.
const LONGEST_VERDICT: usize = 400;

/// A script's variable: its name, what must be known of a throw to give it, and its value.
type Variable = (&'static str, Sight, fn(&Facts) -> Value);

const VARIABLES: &[Variable] = &[
    ("total", Sight::Total, |it| it.total.into()),
    ("target", Sight::Total, |it| it.throw.roll().target().map(|target| target.value).into()),
    ("input", Sight::Total, |it| {
        Value::Map(it.request.inputs().map(|(name, value)| (name.into(), value.into())).collect())
    }),
    ("entry", Sight::Total, |it| {
        it.entry.map(|entry| Value::Text(text::abridge(entry, LONGEST_TEXT / 2))).into()
    }),
    ("pool", Sight::Total, |it| {
        let terms = it.throw.roll().terms().iter().zip(it.seen_terms());
        terms.filter(|(_, is_seen)| *is_seen).map(|(term, _)| term.count).sum::<usize>().into()
    }),
    ("throws", Sight::Total, |it| i64::from(it.turn.throws).into()),
    ("earlier", Sight::Total, |it| Value::Text(it.turn.earlier.clone())),
    ("set_aside", Sight::Total, |it| it.turn.set_aside.into()),
    ("player", Sight::Total, |it| it.request.game.players.as_value(&it.turn.player)),
    ("held", Sight::Total, |it| {
        it.values(|score| score.kept && score.dice.iter().all(|id| it.turn.held.contains(id)))
    }),
    ("parts", Sight::Faces, |it| {
        let parts = it.throw.parts();
        it.by_label(|label| {
            let part = parts.iter().find(|part| part.label.as_ref() == Some(label));
            part.map_or(0, |part| part.total).into()
        })
    }),
    ("critical", Sight::Faces, |it| it.throw.critical(it.terms.clone()).map(Value::Bool).into()),
    ("results", Sight::Faces, |it| it.throw.results().into_iter().collect()),
    ("sizes", Sight::Order, |it| {
        let kept = it.own_scores().filter(|score| score.kept);
        kept.map(|score| it.throw.roll().terms()[score.term].sides.highest()).collect()
    }),
    ("values", Sight::Order, |it| it.values(|score| score.kept)),
    ("dropped", Sight::Order, |it| it.values(|score| !score.kept)),
    ("dice", Sight::Order, |it| {
        let roll = it.throw.roll();
        it.by_label(|label| it.values(|score| score.kept && roll.label(score.term) == Some(label)))
    }),
];

/// How much of a throw a roll's scripts can see. The less, the cheaper its odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    Total,
    /// Which faces each term shows, but not in what order.
    Faces,
    Order,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ruling {
    /// The game's own, or else that of the dice.
    pub total: i64,
    pub verdict: Option<String>,
    /// Those of separate rolls that were each judged, which `verdict` sums up.
    pub each: Vec<String>,
    /// What is still to be thrown for a table's entry, with the totals that led to that.
    pub next: Option<(Roll, Vec<i64>)>,
    /// Why a script gave no answer.
    pub fault: Option<GameError>,
}

/// What led up to a throw.
#[derive(Clone, Debug)]
pub struct Turn {
    /// 1, and one more for each throw with dice held.
    pub throws: u32,
    /// The ids of the dice that were not thrown this time.
    pub held: Vec<usize>,
    /// The verdict of the throw before, if there was one.
    pub earlier: String,
    /// What the dice that were set aside in the turn have scored.
    pub set_aside: i64,
    /// If it is for a table's entry: the table's total, and those of the entry's earlier rolls.
    pub totals: Vec<i64>,
    /// The numbers of the player who is to score it.
    pub player: PlayerNumbers,
}

impl Turn {
    pub const FIRST: &Self = &Self {
        throws: 1,
        held: Vec::new(),
        earlier: String::new(),
        set_aside: 0,
        totals: Vec::new(),
        player: PlayerNumbers::new(),
    };
}

/// What a throw would score.
#[derive(Default)]
pub struct Choices {
    /// For each number that may be chosen, and for those that go with any choice.
    pub points: PlayerNumbers,
    /// What the game has to say of them.
    pub note: String,
}

/// Runs the scripts of one request. It may take long to answer, so it is never used between two
/// frames.
pub struct Judge {
    request: Request,
    total: Option<Program>,
    verdict: Option<Program>,
    sight: Sight,
    /// Over all rulings.
    steps: u64,
}

impl Judge {
    pub fn new(request: &Request) -> Result<Self, GameError> {
        let parse = |script: &Script| parse(request, script);
        let total = request.rules().total.as_ref().map(parse).transpose()?;
        let verdict = request.rules().verdict.as_ref().map(parse).transpose()?;
        request.rules().set_aside.as_ref().map(parse).transpose()?;
        let sight = total.iter().chain(&verdict).map(sight_of).max().unwrap_or(Sight::Total);
        let sight = if request.is_judged_apart() { sight.max(Sight::Faces) } else { sight };
        Ok(Self { request: request.clone(), total, verdict, sight, steps: 0 })
    }

    /// Rules on one finished throw.
    pub fn rule_once(request: &Request, throw: &Evaluation, turn: &Turn) -> Ruling {
        match Self::new(request) {
            Ok(mut judge) => judge.rule(throw, turn),
            Err(fault) => Ruling {
                total: throw.total().unwrap_or(0),
                fault: Some(fault),
                ..Ruling::default()
            },
        }
    }

    /// What the dice of these ids score if they are set aside, or why they cannot be. It answers one
    /// press, while no die moves.
    pub fn set_aside(
        request: &Request,
        throw: &Evaluation,
        ids: Vec<usize>,
    ) -> Result<i64, String> {
        let Some(script) = &request.rules().set_aside else { return Ok(0) };
        let (turn, total) =
            (&Turn { held: ids, ..Turn::FIRST.clone() }, throw.total().unwrap_or(0));
        let facts = Facts { request, throw, turn, total, entry: None, terms: 0..usize::MAX };
        match parse(request, script).and_then(|program| facts.run(script, &program, &mut 0)) {
            Ok(Value::Unit) => Ok(0),
            Ok(Value::Int(points)) => Ok(points),
            Ok(refusal) => Err(text::abridge(&text::tidy(&refusal.to_string()), LONGEST_VERDICT)),
            Err(fault) => Err(fault.to_string()),
        }
    }

    /// For a throw that came to `total`. It too answers one press.
    pub fn choices(
        request: &Request,
        throw: &Evaluation,
        (turn, total): (&Turn, i64),
    ) -> Result<Choices, GameError> {
        let (game, mut choices) = (&request.game, Choices::default());
        let Some(script) = &game.players.choices else { return Ok(choices) };
        let facts = Facts { request, throw, turn, total, entry: None, terms: 0..usize::MAX };
        let fault = || game.source.fault(script.first_line, "choices must give a map of numbers");
        let Value::Map(all) = facts.run(script, &parse(request, script)?, &mut 0)? else {
            return Err(fault());
        };
        for (name, value) in all {
            match value {
                Value::Text(note) if name == "note" => choices.note = text::tidy(&note),
                Value::Int(points) if game.players.numbers.iter().any(|it| it.name == name) => {
                    choices.points.insert(name, points);
                }
                Value::Unit => {}
                _ => return Err(fault()),
            }
        }
        Ok(choices)
    }

    pub fn rule(&mut self, throw: &Evaluation, turn: &Turn) -> Ruling {
        let total = throw.total().unwrap_or(0);
        let Some(members) =
            throw.roll().separate_rolls().filter(|_| self.request.is_judged_apart())
        else {
            return self.rule_on_total(throw, turn, total);
        };
        let (mut each, mut terms) = (Vec::new(), 0..0);
        for (member, own_total) in members.iter().zip(throw.results()) {
            terms = terms.end..terms.end + member.term_count();
            match self.rule_on(terms.clone(), throw, turn, own_total) {
                Ruling { verdict: Some(verdict), .. } => each.push(verdict),
                Ruling { fault, .. } => return Ruling { total, fault, ..Ruling::default() },
            }
        }
        Ruling { total, verdict: Some(tallied(&each)), each, ..Ruling::default() }
    }

    /// For scripts that see only the total, `throw` need not have begun.
    pub(super) fn rule_on_total(&mut self, throw: &Evaluation, turn: &Turn, total: i64) -> Ruling {
        self.rule_on(0..usize::MAX, throw, turn, total)
    }

    fn rule_on(
        &mut self,
        terms: Range<usize>,
        throw: &Evaluation,
        turn: &Turn,
        total: i64,
    ) -> Ruling {
        let mut ruling = Ruling { total, ..Ruling::default() };
        ruling.fault = self.fill_in(&mut ruling, terms, throw, turn).err();
        ruling
    }

    pub(super) fn sight(&self) -> Sight {
        self.sight
    }

    pub(super) fn steps(&self) -> u64 {
        self.steps
    }

    fn fill_in(
        &mut self,
        ruling: &mut Ruling,
        terms: Range<usize>,
        throw: &Evaluation,
        turn: &Turn,
    ) -> Result<(), GameError> {
        let (source, rules) = (&self.request.game.source, self.request.rules());
        let facts =
            Facts { request: &self.request, throw, turn, total: ruling.total, entry: None, terms };
        let mut totals = turn.totals.clone();
        if let Some(&of_table) = totals.first() {
            let is_group = throw.roll().separate_rolls().is_some();
            totals.extend(if is_group { throw.results() } else { vec![ruling.total] });
            ruling.total = of_table;
        } else if let Some((script, program)) = rules.total.as_ref().zip(self.total.as_ref()) {
            ruling.total = match facts.run(script, program, &mut self.steps)? {
                Value::Int(total) if (-MAX_TOTAL..=MAX_TOTAL).contains(&total) => total,
                _ => {
                    let cause = format!("total must give a whole number, within ±{MAX_TOTAL}");
                    return Err(source.fault(script.first_line, cause));
                }
            };
        }
        let facts = Facts { total: ruling.total, entry: rules.table.entry(ruling.total), ..facts };
        let verdict = match rules.verdict.as_ref().zip(self.verdict.as_ref()) {
            None if rules.table.throws_entries => {
                totals.resize(totals.len().max(1), ruling.total);
                let entry = facts.entry.unwrap_or_default();
                let (entry, next) = entry::work_out(&self.request.game, entry, &totals[1..])?;
                ruling.verdict = Some(entry).filter(|text| !text.is_empty());
                ruling.next = next.map(|roll| (roll, totals));
                return Ok(());
            }
            None => facts.entry.unwrap_or_default().into(),
            Some((script, program)) => match facts.run(script, program, &mut self.steps)? {
                text @ (Value::Unit | Value::Text(_) | Value::Int(_)) => text.to_string(),
                other => {
                    let cause = format!("a verdict must be text, not {}", other.type_name());
                    return Err(source.fault(script.first_line, cause));
                }
            },
        };
        let verdict = text::abridge(&text::tidy(&verdict), LONGEST_VERDICT);
        ruling.verdict = Some(verdict).filter(|text| !text.is_empty());
        Ok(())
    }
}

/// As "Hit ×2, Miss".
fn tallied(verdicts: &[String]) -> String {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    verdicts.iter().for_each(|verdict| *counts.entry(verdict).or_default() += 1);
    let counted = |(verdict, count): (&str, usize)| match count {
        1 => verdict.into(),
        _ => format!("{verdict} ×{count}"),
    };
    let all: Vec<String> = counts.into_iter().map(counted).collect();
    text::abridge(&all.join(", "), LONGEST_VERDICT)
}

fn parse(request: &Request, script: &Script) -> Result<Program, GameError> {
    let names: Vec<&str> = VARIABLES.iter().map(|variable| variable.0).collect();
    script::parse(&script.code, &names)
        .map_err(|fault| request.game.source.syntax_fault(script.line(fault.line), fault.cause))
}

fn sight_of(program: &Program) -> Sight {
    let read = VARIABLES.iter().zip(&program.reads).filter(|(_, is_read)| **is_read);
    let least = if program.calls_shown { Sight::Faces } else { Sight::Total };
    read.map(|(variable, _)| variable.1).fold(least, Sight::max)
}

/// What a script's variables are made from.
struct Facts<'a> {
    request: &'a Request,
    throw: &'a Evaluation,
    turn: &'a Turn,
    total: i64,
    entry: Option<&'a str>,
    /// Those whose dice it sees.
    terms: Range<usize>,
}

impl Facts<'_> {
    /// Adds what it took to `steps`.
    fn run(&self, script: &Script, program: &Program, steps: &mut u64) -> Result<Value, GameError> {
        let variables = VARIABLES.iter().zip(&program.reads);
        let variables = variables.map(|((.., value), is_read)| is_read.then(|| value(self)).into());
        let faces = if program.calls_shown { self.faces() } else { Vec::new() };
        let (answer, taken) = script::run(program, variables, &faces).map_err(|fault| {
            self.request.game.source.fault(script.line(fault.line), fault.cause)
        })?;
        *steps += taken as u64;
        Ok(answer)
    }

    fn faces(&self) -> Vec<Face> {
        let (throw, roll) = (self.throw, self.throw.roll());
        let shown = |score: &Score| {
            let dice = &roll.terms()[score.term];
            let own =
                score.dice.iter().filter_map(|&id| dice.own_face(throw.dice()[id].value.into()));
            let mut texts: Vec<String> = own.map(|face| face.text.clone()).collect();
            if texts.is_empty() {
                texts.push(score.value.to_string());
            }
            let label = roll.label(score.term).cloned();
            texts.into_iter().map(move |text| Face { text, label: label.clone() })
        };
        self.own_scores().filter(|it| it.kept).flat_map(shown).collect()
    }

    fn values(&self, is_wanted: impl Fn(&Score) -> bool) -> Value {
        self.own_scores().filter(|it| is_wanted(it)).map(|it| it.value).collect()
    }

    /// For each term, whether the script sees its dice.
    fn seen_terms(&self) -> Vec<bool> {
        let seen = self.request.seen_terms(self.throw.roll()).into_iter().enumerate();
        seen.map(|(term, is_seen)| is_seen && self.terms.contains(&term)).collect()
    }

    fn own_scores(&self) -> impl Iterator<Item = &Score> {
        let seen = self.seen_terms();
        self.throw.scores().iter().filter(move |score| seen[score.term])
    }

    /// A map with a key for each label that is written, even if its term has no dice this time.
    fn by_label(&self, value: impl Fn(&Label) -> Value) -> Value {
        let mut entries = BTreeMap::new();
        for label in self.request.labels() {
            entries.entry(label.as_str().into()).or_insert_with(|| value(&label));
        }
        Value::Map(entries)
    }
}
