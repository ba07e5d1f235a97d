//! The roll that A throws, as the hotbar shows and edits it.
//!
//! Any roll can be the pool. One that no rule makes, such as `3d6*5`, is "custom": it keeps its own
//! structure, and the slots edit its counts, its target and its modifier in place. A game's roll
//! stays that game's until its dice or their rule change.

use super::counts::Counts;
use super::rule::{Rule, in_usual_form};
use crate::games::{Request, RollKind};
use crate::notation::{
    Comparison, Mechanics, Node, Operator, ParseError, Relation, Roll, Sides, Term, Twist,
    favoured, parse_literal,
};
use crate::report::WILD_DIE;

/// The buttons take the modifier and the target no further from zero than this.
const LARGEST: i64 = 999;

#[derive(Clone, Debug, PartialEq)]
enum Recipe {
    Rule(Rule),
    /// The roll less its modifier, in notation: as a structure, a long roll takes megabytes.
    Custom(String),
}

#[derive(Clone, Debug)]
pub struct Pool {
    counts: Counts,
    recipe: Recipe,
    modifier: i64,
    /// As the player set it. Where hits are counted it is what a die must reach, else the total.
    target: Option<i64>,
    /// A target for the total that came in the notation, and stays there.
    written_target: Option<Comparison>,
    /// How a new target is met, if add-ons hide that the roll is a lone d%.
    bare_relation: Option<Relation>,
    request: Option<Request>,
    /// What the fields above come to. `None` if there are no dice.
    roll: Option<Roll>,
    /// It has been thrown against its target, which therefore belongs to that roll.
    is_target_used: bool,
    pub origin: Origin,
}

/// The named roll that a pool is. It is blank for one that was put together on the hotbar.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub name: String,
    /// The name of the character or the game on the play screen.
    pub sheet: String,
    pub kind: RollKind,
}

impl Pool {
    pub fn empty() -> Self {
        Self {
            counts: Counts::of([]),
            recipe: Recipe::Rule(Rule::Sum),
            modifier: 0,
            target: None,
            written_target: None,
            bare_relation: None,
            request: None,
            roll: None,
            is_target_used: false,
            origin: Origin::default(),
        }
    }

    pub fn one(sides: Sides) -> Self {
        Self::plain(Counts::of([(sides, 1)]), Rule::Sum, None)
    }

    /// A pool with no modifier. It is empty if those dice make no roll.
    pub fn plain(counts: Counts, rule: Rule, target: Option<i64>) -> Self {
        let pool = Self { counts, recipe: Recipe::Rule(rule), target, ..Self::empty() };
        pool.rebuilt().unwrap_or_else(|_| Self::empty())
    }

    /// The slots that make `roll`, which is kept as it was written until they change.
    pub fn of(roll: &Roll) -> Self {
        let (rest, modifier) = roll.node().without_modifier();
        let custom = Self {
            counts: Counts::of(roll.terms().iter().map(|term| (term.sides, term.count))),
            recipe: Recipe::Custom(rest.to_string()),
            modifier,
            target: roll.terms().iter().find_map(hit_target),
            written_target: roll.target(),
            roll: Some(roll.clone()),
            ..Self::empty()
        };
        let usual = Some(in_usual_form(roll.node()));
        let under = |rule: Rule| {
            let mut pool = Self { recipe: Recipe::Rule(rule), ..custom.clone() };
            match (rule, rest) {
                (Rule::WildDie, _) => pool.counts = pool.counts.stepped(WILD_DIE, -1)?,
                (Rule::Each, Node::Group(each, _)) => {
                    pool.modifier = each.first()?.without_modifier().1
                }
                (Rule::Each, _) => return None,
                _ => {}
            }
            (pool.under(rule) == usual).then_some(pool)
        };
        Rule::ALL.into_iter().find_map(under).unwrap_or(custom)
    }

    pub fn of_action(request: Request) -> Self {
        let pool = Self::of(request.written());
        let (name, kind) = (request.name().into(), request.kind());
        Self { origin: Origin { name, kind, ..pool.origin }, request: Some(request), ..pool }
    }

    /// A game's roll as it was stored, with the modifier and target that the player had given it,
    /// unless the game's file now has other dice.
    pub fn resumed(request: Request, notation: &str, target: Option<i64>) -> Self {
        let stored =
            parse_literal(notation).ok().map(|roll| Self::of(&request.with_own_faces(&roll)));
        let fresh = Self::of_action(request);
        let pool = match stored.filter(|stored| stored.has_dice_of(&fresh)) {
            Some(stored) => Self { origin: fresh.origin, request: fresh.request, ..stored },
            None => fresh,
        };
        pool.with_total_target(target)
    }

    /// For `bare` with add-ons, which leave its direction alone.
    pub fn rolling_like(self, bare: &Roll) -> Self {
        Self { bare_relation: Some(bare.node().usual_relation()), ..self }
    }

    /// The game's roll that this is.
    pub fn request(&self) -> Option<&Request> {
        self.request.as_ref()
    }

    /// Gives the game's faces to a roll that was made from this one.
    pub fn with_own_faces(&self, roll: Roll) -> Roll {
        self.request.as_ref().map_or(roll.clone(), |request| request.with_own_faces(&roll))
    }

    pub fn roll(&self) -> Option<&Roll> {
        self.roll.as_ref()
    }

    /// The roll as it is thrown: twisted, and under its game's mechanics.
    pub fn thrown(&self, twist: Option<Twist>) -> Result<Roll, String> {
        let roll = self.roll().ok_or("There are no dice to throw: choose a kind and add some")?;
        match &self.request {
            Some(request) => request.thrown(roll, twist).map_err(|error| error.cause().into()),
            None => Mechanics::USUAL.apply(roll, twist, &[]).map_err(|it| it.message().into()),
        }
    }

    pub fn offers(&self, twist: Twist) -> bool {
        self.request.as_ref().is_none_or(|request| request.rules().offers(twist))
    }

    /// `roll`, which is this one's or was made from it, with the target written into it.
    pub fn with_target_written(&self, roll: &Roll) -> Roll {
        let is_unwritten = self.goal() != roll.target();
        let written = is_unwritten.then(|| Roll::from_node(roll.node(), self.goal()).ok());
        written.flatten().unwrap_or_else(|| roll.clone())
    }

    pub fn counts(&self) -> &Counts {
        &self.counts
    }

    pub fn modifier(&self) -> i64 {
        self.modifier
    }

    /// `None` for a custom roll.
    pub fn rule(&self) -> Option<Rule> {
        match self.recipe {
            Recipe::Rule(rule) => Some(rule),
            Recipe::Custom(_) => None,
        }
    }

    /// The target that the slot shows. Hits need one, so they have a usual one until it is set.
    pub fn target(&self) -> Option<i64> {
        if !self.rule().is_some_and(Rule::counts_hits) {
            return if self.targets_dice() { self.target } else { self.total_target() };
        }
        let highest = self.highest_face();
        let usual = if highest == 10 { 8 } else { highest * 2 / 3 + 1 };
        Some(self.target.filter(|&target| target <= highest).unwrap_or(usual))
    }

    /// What the total must meet.
    pub fn goal(&self) -> Option<Comparison> {
        let value = self.target.filter(|_| !self.targets_dice());
        self.written_target.or(value.map(|value| Comparison { relation: self.relation(), value }))
    }

    pub fn total_target(&self) -> Option<i64> {
        self.goal().map(|goal| goal.value)
    }

    /// How a target for the total is met, or would be.
    pub fn relation(&self) -> Relation {
        let usual =
            || self.roll.as_ref().map_or(Relation::AtLeast, |it| it.node().usual_relation());
        self.written_target
            .map(|target| target.relation)
            .or(self.bare_relation)
            .unwrap_or_else(usual)
    }

    pub fn is_rolled_under(&self) -> bool {
        matches!(self.relation(), Relation::Less | Relation::AtMost)
    }

    /// Whether the same faces would count the same in both pools, but for the modifier.
    pub fn has_dice_of(&self, other: &Self) -> bool {
        let same_hits = !self.targets_dice() || self.target() == other.target();
        (&self.counts, &self.recipe) == (&other.counts, &other.recipe) && same_hits
    }

    pub fn with_total_target(mut self, target: Option<i64>) -> Self {
        if !self.targets_dice() && self.written_target.is_none() {
            self.target = target.filter(|target| (1..=LARGEST).contains(target));
        }
        self
    }

    /// Notes that it has been thrown.
    pub fn use_target(&mut self) {
        self.is_target_used = true;
    }

    /// Whether an edit has made another roll of `before`, for which its target was never meant.
    /// A d20 or d% check stays one while it has that die, and so do rolls of "each".
    pub fn has_stale_target(&self, before: &Self) -> bool {
        let main_die = before.roll().and_then(favoured);
        let is_check = matches!(main_die, Some(Sides::D20 | Sides::Percent));
        let is_same_roll = match before.targets_dice() {
            true => self.targets_dice() || !before.is_target_used,
            false if main_die.is_some_and(|die| self.counts.get(die) == 0) => false,
            false if is_check || self.rule() == Some(Rule::Each) => true,
            false => self.counts == before.counts || !before.is_target_used,
        };
        self.goal().is_some() && !is_same_roll
    }

    pub fn without_target(self) -> Self {
        let bare = Self { target: None, written_target: None, is_target_used: false, ..self };
        bare.clone().rebuilt().unwrap_or(bare)
    }

    pub fn step_count(&self, sides: Sides, by: i32) -> Result<Self, ParseError> {
        let Some(counts) = self.counts.stepped(sides, by) else { return Ok(self.clone()) };
        let next = Self { counts, ..self.unnamed() };
        if self.rule().is_some() {
            return next.rebuilt();
        }
        // Dice can always be taken away: where the structure cannot spare them, it goes too.
        let plain = Self { recipe: Recipe::Rule(Rule::Sum), target: None, ..next.clone() };
        let stepped = next.with_structure(|node| step_dice(node, sides, by));
        stepped.or_else(|error| if by < 0 { plain.rebuilt() } else { Err(error) })
    }

    pub fn step_modifier(&self, by: i32) -> Result<Self, ParseError> {
        let modifier = self.modifier + i64::from(by);
        if modifier.abs() > LARGEST.max(self.modifier.abs()) {
            return Ok(self.clone());
        }
        Self { modifier, ..self.clone() }.rebuilt()?.keeping_goal(self.goal())
    }

    /// Writes `goal` into the roll, if that would be met from the other side: a modifier or an
    /// add-on does not turn a lone d% round.
    fn keeping_goal(self, goal: Option<Comparison>) -> Result<Self, ParseError> {
        let usual = self.roll.as_ref().map(|roll| roll.node().usual_relation());
        match goal.filter(|goal| self.written_target.is_none() && Some(goal.relation) != usual) {
            Some(_) => Self { written_target: goal, target: None, ..self }.rebuilt(),
            None => Ok(self),
        }
    }

    /// Goes to the next rule that can be written for these dice.
    pub fn step_rule(&self, by: i32) -> Self {
        let count = Rule::ALL.len() as i32;
        let from = self.rule().map_or(-by, |rule| rule as i32);
        let under = |steps: i32| {
            let recipe = Recipe::Rule(Rule::ALL[(from + by * steps).rem_euclid(count) as usize]);
            Self { recipe, ..self.unnamed() }.rebuilt().ok()
        };
        (1..=count).find_map(under).unwrap_or_else(|| self.clone())
    }

    pub fn step_target(&self, by: i32) -> Result<Self, ParseError> {
        if !self.targets_dice() {
            return Ok(self.step_total_target(by));
        }
        let target =
            self.target().unwrap_or(0).saturating_add(by.into()).clamp(1, self.highest_face());
        // A game's scripts know only their own inputs.
        let pool = if self.request.is_some() { self.unnamed() } else { self.clone() };
        Self { target: Some(target), is_target_used: false, ..pool }.with_structure(|node| {
            node.each_term(&mut |dice, _| {
                if hit_target(dice).is_some() {
                    dice.hits = Some(Comparison::at_least(target));
                }
            });
        })
    }

    /// Below 1 there is no target. A new one starts in the middle of what the dice can make.
    pub fn step_total_target(&self, by: i32) -> Self {
        if let Some(target) = self.written_target {
            let value = target.value + i64::from(by);
            let is_gone = target.value > 0 && value <= 0;
            let written_target = (!is_gone).then_some(Comparison { value, ..target });
            return Self { written_target, is_target_used: false, ..self.clone() }
                .rebuilt()
                .unwrap_or_else(|_| self.clone());
        }
        let stepped = match (self.total_target(), self.one_roll()) {
            (None, Some(node)) if by > 0 => node.middle().max(1),
            (target, _) => target.unwrap_or(0) + i64::from(by),
        };
        let pool = Self { is_target_used: false, ..self.clone() };
        let pool = pool.with_total_target(Some(stepped.min(LARGEST)));
        pool.clone().keeping_goal(pool.goal()).unwrap_or(pool)
    }

    /// What a target for the total applies to: the roll, or the first of separate ones.
    pub fn one_roll(&self) -> Option<&Node> {
        let roll = self.roll.as_ref()?;
        roll.separate_rolls().map_or(Some(roll.node()), <[Node]>::first)
    }

    /// No longer the saved roll, or the game's, that it was.
    fn unnamed(&self) -> Self {
        Self { origin: Origin::default(), request: None, ..self.clone() }
    }

    /// Whether the target is what each die must reach to be a hit.
    pub fn targets_dice(&self) -> bool {
        match &self.recipe {
            Recipe::Rule(rule) => rule.counts_hits(),
            Recipe::Custom(_) => {
                self.roll.iter().flat_map(Roll::terms).any(|t| hit_target(t).is_some())
            }
        }
    }

    fn highest_face(&self) -> i64 {
        self.counts.present().map(|(sides, _)| sides.highest()).max().unwrap_or(6)
    }

    /// What a rule makes of the slots.
    fn under(&self, rule: Rule) -> Option<Node> {
        let dice: Vec<Term> =
            self.counts.present().map(|(sides, count)| Term::plain(count, sides)).collect();
        rule.apply(&dice, self.modifier, self.target().unwrap_or(1))
    }

    /// Rebuilds the pool, after `edit` has changed the structure of a custom roll.
    fn with_structure(mut self, edit: impl FnOnce(&mut Node)) -> Result<Self, ParseError> {
        if let Recipe::Custom(rest) = &mut self.recipe {
            let mut node = parse_literal(rest)?.node().clone();
            edit(&mut node);
            *rest = node.to_string();
        }
        self.rebuilt()
    }

    fn rebuilt(self) -> Result<Self, ParseError> {
        let node = match &self.recipe {
            Recipe::Custom(rest) => {
                Some(parse_literal(rest)?.node().clone().with_modifier(self.modifier))
            }
            Recipe::Rule(rule) => self.under(*rule),
        };
        let roll = node.map(|node| Roll::from_node(&node, self.written_target)).transpose()?;
        Ok(Self { roll: roll.map(|roll| self.with_own_faces(roll)), ..self })
    }
}

/// Changes the count of the first term with these sides. A term comes and goes with its dice.
fn step_dice(node: &mut Node, sides: Sides, by: i32) {
    let mut count = None;
    node.each_term(&mut |dice, _| {
        if dice.sides == sides && count.is_none() {
            dice.count = dice.count.saturating_add_signed(by as isize);
            count = Some(dice.count);
        }
    });
    if count.is_none() {
        let more = Term::plain(by.unsigned_abs() as usize, sides).into();
        *node = Node::binary(std::mem::replace(node, Node::Number(0)), Operator::Add, more);
    } else if count == Some(0)
        && let Some(rest) = node.pruned()
    {
        *node = rest;
    }
}

fn hit_target(term: &Term) -> Option<i64> {
    term.hits.filter(|hits| hits.relation == Relation::AtLeast).map(|hits| hits.value)
}
