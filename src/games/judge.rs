//! What a game makes of a throw: its total, its table's entry, and its verdict.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{AST, Array, Dynamic, INT, Map, Scope};

use super::action::Action;
use super::sandbox::Sandbox;
use super::source::{GameError, Script};
use crate::notation::{Evaluation, Label, Score};
use crate::text;

/// Bytes of a verdict.
const LONGEST_VERDICT: usize = 400;

/// The variables that a script has, by what it must know of a throw to be given them.
const OF_THE_TOTAL: [&str; 6] = ["total", "target", "input", "entry", "throws", "held"];
const OF_THE_FACES: [&str; 2] = ["parts", "results"];
const OF_THE_ORDER: [&str; 3] = ["values", "dropped", "dice"];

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
    /// One that the player set, for a roll that has none.
    pub target: Option<i64>,
}

impl Turn {
    pub const FIRST: &Self = &Self { throws: 1, held: Vec::new(), target: None };
}

/// A face that counts, as `shown` sees it.
struct Shown {
    text: String,
    label: Option<Label>,
}

/// Runs the scripts of one action. It takes a while to set up, and may take long to answer, so it
/// is never used between two frames.
pub struct Judge {
    action: Action,
    sandbox: Sandbox,
    total: Option<AST>,
    verdict: Option<AST>,
    shown: Rc<RefCell<Vec<Shown>>>,
    sight: Sight,
    /// Over all rulings.
    operations: u64,
}

impl Judge {
    pub fn new(action: &Action) -> Result<Self, GameError> {
        let (mut sandbox, shown): (_, Rc<RefCell<Vec<Shown>>>) = (Sandbox::new(), Rc::default());
        let (all, some) = (shown.clone(), shown.clone());
        sandbox
            .engine
            .register_fn("shown", move |symbol: Dynamic| count(&all.borrow(), &symbol, None));
        sandbox.engine.register_fn("shown", move |symbol: Dynamic, label: &str| {
            count(&some.borrow(), &symbol, Some(&Label::new(label)))
        });
        let mut sight = Sight::Total;
        let mut compile = |script: &Script| {
            let (ast, own_sight) = compile(&sandbox, action, script)?;
            sight = sight.max(own_sight);
            Ok(ast)
        };
        let total = action.rules().total.as_ref().map(&mut compile).transpose()?;
        let verdict = action.rules().verdict.as_ref().map(&mut compile).transpose()?;
        Ok(Self { action: action.clone(), sandbox, total, verdict, shown, sight, operations: 0 })
    }

    /// Rules on one finished throw.
    pub fn rule_once(action: &Action, throw: &Evaluation, turn: &Turn) -> Ruling {
        match Self::new(action) {
            Ok(mut judge) => judge.rule(throw, turn),
            Err(fault) => {
                Ruling { total: throw.total().unwrap_or(0), verdict: None, fault: Some(fault) }
            }
        }
    }

    pub fn rule(&mut self, throw: &Evaluation, turn: &Turn) -> Ruling {
        let mut scope = self.scope(throw, turn);
        if self.sight >= Sight::Faces {
            self.add_faces(&mut scope, throw);
        }
        if self.sight == Sight::Order {
            self.add_order(&mut scope, throw);
        }
        self.answer(scope, throw.total().unwrap_or(0))
    }

    /// For scripts that see only the total. `unthrown` has the roll.
    pub(super) fn rule_on_total(
        &mut self,
        unthrown: &Evaluation,
        turn: &Turn,
        total: i64,
    ) -> Ruling {
        self.answer(self.scope(unthrown, turn), total)
    }

    pub(super) fn sight(&self) -> Sight {
        self.sight
    }

    pub(super) fn operations(&self) -> u64 {
        self.operations
    }

    fn answer(&mut self, scope: Scope<'static>, total: i64) -> Ruling {
        let mut ruling = Ruling { total, ..Ruling::default() };
        ruling.fault = self.fill_in(&mut ruling, scope).err();
        ruling
    }

    fn fill_in(&mut self, ruling: &mut Ruling, mut scope: Scope<'static>) -> Result<(), GameError> {
        let Self { action, sandbox, operations, .. } = self;
        let (source, rules) = (&action.game.source, action.rules());
        let mut run = |script: &Script, ast: &AST, scope: &mut Scope<'static>| {
            let answer = sandbox.run((source, script), ast, scope);
            *operations += sandbox.operations();
            answer
        };
        scope.push("total", ruling.total).push("entry", ());
        if let Some((script, ast)) = rules.total.as_ref().zip(self.total.as_ref()) {
            let fault = |_| source.fault(script.first_line, "total must give a whole number");
            ruling.total = run(script, ast, &mut scope.clone())?.as_int().map_err(fault)?;
        }
        let entry = rules.table.entry(ruling.total);
        let verdict = match rules.verdict.as_ref().zip(self.verdict.as_ref()) {
            None => entry.map(String::from),
            Some((script, ast)) => {
                scope.set_value("total", ruling.total);
                scope.set_value("entry", entry.map_or(Dynamic::UNIT, |text| text.into()));
                match run(script, ast, &mut scope)? {
                    none if none.is_unit() => None,
                    text if text.is_string() || text.is_char() || text.is_int() => {
                        Some(text.to_string())
                    }
                    other => {
                        let given = sandbox.engine.map_type_name(other.type_name());
                        let cause = format!("a verdict must be text, and this gave a {given}");
                        return Err(source.fault(script.first_line, cause));
                    }
                }
            }
        };
        let verdict = verdict.map(|text| text::abridge(&text::tidy(&text), LONGEST_VERDICT));
        ruling.verdict = verdict.filter(|text| !text.is_empty());
        Ok(())
    }

    fn scope(&self, throw: &Evaluation, turn: &Turn) -> Scope<'static> {
        let inputs = self.action.inputs().map(|(name, value)| (name.into(), value.into()));
        let mut scope = Scope::new();
        scope.push("input", inputs.collect::<Map>()).push("throws", INT::from(turn.throws));
        let is_held =
            |score: &&Score| score.kept && score.dice.iter().all(|id| turn.held.contains(id));
        scope.push(
            "held",
            self.own_scores(throw).filter(is_held).map(|it| it.value.into()).collect::<Array>(),
        );
        let target = throw.roll().target().map(|target| target.value).or(turn.target);
        scope.push("target", target.map_or(Dynamic::UNIT, Dynamic::from));
        scope
    }

    fn add_faces(&self, scope: &mut Scope, throw: &Evaluation) {
        let roll = throw.roll();
        let shown = |score: &Score| {
            let dice = roll.dice(score.term);
            let own =
                score.dice.iter().filter_map(|&id| dice.own_face(throw.dice()[id].value.into()));
            let mut texts: Vec<String> = own.map(|face| face.text.clone()).collect();
            if texts.is_empty() {
                texts.push(score.value.to_string());
            }
            let label = roll.label(score.term).cloned();
            texts.into_iter().map(move |text| Shown { text, label: label.clone() })
        };
        self.shown.replace(self.own_scores(throw).filter(|it| it.kept).flat_map(shown).collect());
        let parts = throw.parts();
        let subtotal = |label: &Label| {
            parts.iter().find(|it| it.label.as_ref() == Some(label)).map_or(0, |it| it.total).into()
        };
        scope.push("parts", self.by_label(subtotal));
        scope.push("results", throw.results().into_iter().map(Dynamic::from).collect::<Array>());
    }

    fn add_order(&self, scope: &mut Scope, throw: &Evaluation) {
        let values = |wanted: &dyn Fn(&Score) -> bool| -> Array {
            self.own_scores(throw).filter(|it| wanted(it)).map(|it| it.value.into()).collect()
        };
        let labelled = |label: &Label| {
            values(&|score| score.kept && throw.roll().label(score.term) == Some(label)).into()
        };
        scope.push("values", values(&|it| it.kept)).push("dropped", values(&|it| !it.kept));
        scope.push("dice", self.by_label(labelled));
    }

    /// An add-on's dice count only in the totals: a 1 on Bless's d4 is no natural 1.
    fn own_scores<'a>(&'a self, throw: &'a Evaluation) -> impl Iterator<Item = &'a Score> {
        throw.scores().iter().filter(|score| !self.action.is_added(score.term))
    }

    /// A map with a key for each label that is written, even if its term has no dice this time.
    fn by_label(&self, value: impl Fn(&Label) -> Dynamic) -> Map {
        let labels = self.action.labels();
        labels.map(|label| (label.as_str().into(), value(&label))).collect()
    }
}

/// A script sees no more than the fewest variables that it compiles with.
fn compile(sandbox: &Sandbox, action: &Action, script: &Script) -> Result<(AST, Sight), GameError> {
    let mut scope = Scope::new();
    let mut with = |names: &[&'static str], sight: Sight| {
        scope.extend(names.iter().map(|&name| (name, Dynamic::UNIT)));
        let sight =
            sight.max(if script.code.contains("shown") { Sight::Faces } else { Sight::Total });
        Ok((sandbox.compile(&action.game.source, script, &scope)?, sight))
    };
    with(&OF_THE_TOTAL, Sight::Total)
        .or_else(|_: GameError| with(&OF_THE_FACES, Sight::Faces))
        .or_else(|_| with(&OF_THE_ORDER, Sight::Order))
}

/// How often `symbol` is on the faces, or on those with `label`. A number or a blank must be the
/// whole face.
fn count(faces: &[Shown], symbol: &Dynamic, label: Option<&Label>) -> INT {
    let symbol = text::without_selectors(&symbol.to_string());
    let is_whole = symbol.is_empty() || symbol.parse::<i64>().is_ok();
    let on = |face: &Shown| match is_whole {
        true => usize::from(face.text == symbol),
        false => face.text.matches(&symbol).count(),
    };
    let faces = faces.iter().filter(|face| label.is_none() || face.label.as_ref() == label);
    faces.map(on).sum::<usize>() as INT
}
