//! Which badges stand for the dice: one each, or a tally by face.

use std::collections::BTreeMap;

use super::tabletop::{Phase, Tabletop};
use super::throw::Throw;
use crate::dice::{Kind, Style, Tray};
use crate::notation::{Evaluation, Node, Operator, Role, Roll, Sort, Term, Wanted};
use crate::render::View;
use crate::throw::TableDie;

/// The eye finds no more dice than this on the table, so the badges of more are sorted.
const MOST_UNSORTED: usize = 12;
/// Stands for a face with nothing on it.
pub const BLANK: &str = "–";

/// One badge, and the dice that it stands for.
#[derive(Clone, Debug, PartialEq)]
pub struct Badge {
    pub kind: Kind,
    pub style: Style,
    /// That of its first die.
    pub term: usize,
    /// `None` until the dice are read.
    pub value: Option<i32>,
    pub kept: bool,
    pub ids: Vec<usize>,
}

impl Badge {
    /// What is printed on its dice. Empty until they are read.
    pub fn face(&self) -> String {
        let text = self.value.map(|value| self.style.printing.text(self.kind, value));
        text.map_or(String::new(), |text| if text.is_empty() { BLANK.into() } else { text })
    }
}

/// The indices of the table's dice, in some order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct DiceOrder([u8; Tray::CAPACITY]);

impl DiceOrder {
    /// As they lie on screen. Unread dice come last, and after them the indices that have no die.
    pub fn left_to_right(dice: &[TableDie], view: &View) -> Self {
        let mut middles = [i32::MAX; Tray::CAPACITY];
        for (middle, die) in middles.iter_mut().zip(dice).filter(|(_, die)| die.value.is_some()) {
            let bounds = view.bounds(die.kind, die.pose);
            *middle = bounds.x0 + bounds.x1;
        }
        let mut indices: [u8; Tray::CAPACITY] = std::array::from_fn(|index| index as u8);
        indices.sort_unstable_by_key(|&index| (middles[usize::from(index)], index));
        Self(indices)
    }
}

/// Whether the roll has more dice than are on the table, so that they are tallied.
pub fn is_tallied(table: &Tabletop) -> bool {
    let first = table.roll().map_or(0, Roll::physical_dice);
    first > Tray::CAPACITY || table.read_dice().len() > table.roller.dice().len()
}

/// The badges of the table as it stands.
pub fn badges(table: &Tabletop, order: &DiceOrder) -> Vec<Badge> {
    let Some(throw) = table.evaluation() else { return Vec::new() };
    if is_tallied(table) {
        return if throw.dice().is_empty() { unread_by_kind(table, throw) } else { tally(table) };
    }
    let badge = |die: &TableDie| {
        Some(Badge {
            kind: die.kind,
            style: table.style(die)?,
            term: die.term,
            value: die.value.filter(|_| table.phase() != Phase::Ready),
            kept: die.kept,
            ids: vec![die.id],
        })
    };
    let dice = order.0.iter().filter_map(|&index| table.roller.dice().get(usize::from(index)));
    let mut badges: Vec<Badge> = dice.filter_map(badge).collect();
    if !follows_table(table, throw.roll()) {
        badges.sort_by_cached_key(|badge| written_place(table, throw.roll(), badge));
    }
    badges
}

/// Whether the badges stand as the dice lie. They do for a short, plain sum, where it does not
/// matter which die is which.
pub fn follows_table(table: &Tabletop, roll: &Roll) -> bool {
    fn is_plain_sum(node: &Node) -> bool {
        match node {
            Node::Number(_) => true,
            Node::Dice(term) => {
                **term == Term::plain(term.count, term.sides) && term.sides.is_one_die()
            }
            Node::Binary(left, Operator::Add, right) => is_plain_sum(left) && is_plain_sum(right),
            _ => false,
        }
    }
    let has_one_class = (0..roll.terms().len()).all(|term| table.palette().class(term) == 0);
    is_plain_sum(roll.node().without_modifier().0) && has_one_class && !is_sorted(table, roll)
}

/// Many dice are, and those of a turn, in which the player looks for patterns.
fn is_sorted(table: &Tabletop, roll: &Roll) -> bool {
    roll.physical_dice() > MOST_UNSORTED || table.throw.as_ref().is_some_and(Throw::is_turn)
}

/// The dice of a term stand as they were thrown, unless they count hits or are sorted.
fn written_place(table: &Tabletop, roll: &Roll, badge: &Badge) -> (usize, i64, usize) {
    let (term, id) = (&roll.terms()[badge.term], badge.ids[0]);
    let scores = table.evaluation().map_or(&[][..], Evaluation::scores);
    let value = || scores.iter().find(|it| it.dice.contains(&id)).map_or(0, |it| it.value);
    let usual = (term.hits.is_some() || is_sorted(table, roll)).then_some(Sort::Rising);
    let sign = |sort: Sort| if sort == Sort::Rising { 1 } else { -1 };
    (badge.term, term.sort.or(usual).map_or(0, |sort| sign(sort) * value()), id)
}

/// Whether one badge stands for the dice with both of these ids.
pub fn share_a_badge(table: &Tabletop, first: usize, second: usize) -> bool {
    first == second || is_tallied(table) && face_of(table, first) == face_of(table, second)
}

/// What a tally groups and sorts by: the class, the kind, whether the die is dropped, and its
/// value.
type Face = (usize, Kind, bool, Option<i32>);

fn face_of(table: &Tabletop, id: usize) -> Option<Face> {
    let (die, read) = (table.evaluation()?.asked().get(id)?, table.read_dice().get(id));
    let dropped = read.is_some_and(|read| !read.kept);
    Some((table.palette().class(die.term), die.kind, dropped, read.map(|read| read.value)))
}

/// One badge for each face of each kind, and another for those of that face that do not count.
pub fn tally(table: &Tabletop) -> Vec<Badge> {
    let read = |throw| grouped(table, throw, &Evaluation::asked(throw)[..table.read_dice().len()]);
    table.evaluation().map_or(Vec::new(), read)
}

fn unread_by_kind(table: &Tabletop, throw: &Evaluation) -> Vec<Badge> {
    let first = throw.asked().iter().take_while(|die| die.role == Role::First).count();
    grouped(table, throw, &throw.asked()[..first])
}

fn grouped(table: &Tabletop, throw: &Evaluation, dice: &[Wanted]) -> Vec<Badge> {
    let mut badges: BTreeMap<Face, Badge> = BTreeMap::new();
    for (die, face) in dice.iter().filter_map(|&die| Some((die, face_of(table, die.id)?))) {
        let (class, kind, dropped, value) = face;
        let style = || {
            let own = table.palette().style(throw, die);
            // Its dice are of many pairs, and so of many colours.
            if class == 0 || die.pair.is_some() { table.palette().usual(kind).into() } else { own }
        };
        let new =
            || Badge { kind, style: style(), term: die.term, value, kept: !dropped, ids: vec![] };
        badges.entry(face).or_insert_with(new).ids.push(die.id);
    }
    badges.into_values().collect()
}
