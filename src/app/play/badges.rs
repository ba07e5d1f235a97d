//! Which badges stand for the dice: one each, or a tally by face.

use std::collections::BTreeMap;

use super::game::{Game, Phase};
use crate::dice::{Kind, Style, Tray};
use crate::notation::{Evaluation, Node, Operator, Role, Roll, Sort, Wanted};
use crate::render::View;
use crate::throw::TableDie;

/// The eye finds no more dice than this on the table, so the badges of more are sorted.
const MOST_UNSORTED: usize = 12;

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
pub fn is_tallied(game: &Game) -> bool {
    let first = game.shown_roll().map_or(0, Roll::physical_dice);
    first > Tray::CAPACITY || game.read_dice().len() > game.roller.dice().len()
}

/// The badges of the game as it stands.
pub fn badges(game: &Game, order: &DiceOrder) -> Vec<Badge> {
    let Some(throw) = game.evaluation() else { return Vec::new() };
    if is_tallied(game) {
        return if throw.dice().is_empty() { unread_by_kind(game, throw) } else { tally(game) };
    }
    let badge = |die: &TableDie| {
        Some(Badge {
            kind: die.kind,
            style: game.style(die)?,
            term: die.term,
            value: die.value.filter(|_| game.phase() != Phase::Ready),
            kept: die.kept,
            ids: vec![die.id],
        })
    };
    let dice = order.0.iter().filter_map(|&index| game.roller.dice().get(usize::from(index)));
    let mut badges: Vec<Badge> = dice.filter_map(badge).collect();
    if !follows_table(game, throw.roll()) {
        badges.sort_by_key(|badge| written_place(game, throw.roll(), badge));
    }
    badges
}

/// Whether the badges stand as the dice lie. They do for a short, plain sum, where it does not
/// matter which die is which.
fn follows_table(game: &Game, roll: &Roll) -> bool {
    fn is_plain_sum(node: &Node) -> bool {
        match node {
            Node::Number(_) => true,
            Node::Dice(dice) => dice.is_plain() && dice.sides.is_one_die(),
            Node::Binary(left, Operator::Add, right) => is_plain_sum(left) && is_plain_sum(right),
            _ => false,
        }
    }
    let has_one_class = (0..roll.terms().len()).all(|term| game.palette().class(term) == 0);
    is_plain_sum(roll.node().without_modifier().0) && has_one_class && !is_sorted(game, roll)
}

/// Many dice are, and those of a turn, in which the player looks for patterns.
fn is_sorted(game: &Game, roll: &Roll) -> bool {
    roll.physical_dice() > MOST_UNSORTED || game.is_turn()
}

/// The dice of one label stand together, unless they are of separate rolls. Those of a term stand
/// as they were thrown, unless they count hits or are sorted.
fn written_place(game: &Game, roll: &Roll, badge: &Badge) -> (usize, usize, i64, usize) {
    let (label, dice, id) = (roll.label(badge.term), &roll.terms()[badge.term], badge.ids[0]);
    let first_alike = (0..badge.term).find(|&term| label.is_some() && roll.label(term) == label);
    let scores = game.evaluation().map_or(&[][..], Evaluation::scores);
    let value = || scores.iter().find(|it| it.dice.contains(&id)).map_or(0, |it| it.value);
    let usual = (dice.hits.is_some() || is_sorted(game, roll)).then_some(Sort::Rising);
    let sign = |sort: Sort| if sort == Sort::Rising { 1 } else { -1 };
    let rank = dice.sort.or(usual).map_or(0, |sort| sign(sort) * value());
    let lead = first_alike.filter(|_| roll.separate_rolls().is_none()).unwrap_or(badge.term);
    (lead, badge.term, rank, id)
}

/// Whether one badge stands for the dice with both of these ids.
pub fn share_a_badge(game: &Game, first: usize, second: usize) -> bool {
    first == second || is_tallied(game) && face_of(game, first) == face_of(game, second)
}

/// What a tally groups and sorts by: the class, the kind, whether the die is dropped, and its
/// value.
type Face = (usize, Kind, bool, Option<i32>);

fn face_of(game: &Game, id: usize) -> Option<Face> {
    let (die, read) = (game.evaluation()?.asked().get(id)?, game.read_dice().get(id));
    let dropped = read.is_some_and(|read| !read.kept);
    Some((game.palette().class(die.term), die.kind, dropped, read.map(|read| read.value)))
}

/// One badge for each face of each kind, and another for those of that face that do not count.
pub fn tally(game: &Game) -> Vec<Badge> {
    let read = |throw| grouped(game, throw, &Evaluation::asked(throw)[..game.read_dice().len()]);
    game.evaluation().map_or(Vec::new(), read)
}

fn unread_by_kind(game: &Game, throw: &Evaluation) -> Vec<Badge> {
    let first = throw.asked().iter().take_while(|die| die.role == Role::First).count();
    grouped(game, throw, &throw.asked()[..first])
}

fn grouped(game: &Game, throw: &Evaluation, dice: &[Wanted]) -> Vec<Badge> {
    let mut badges: BTreeMap<Face, Badge> = BTreeMap::new();
    for (die, face) in dice.iter().filter_map(|&die| Some((die, face_of(game, die.id)?))) {
        let (class, kind, dropped, value) = face;
        let style = || {
            let own = game.palette().style(throw, die);
            // Its dice are of many pairs, and so of many colours.
            if class == 0 || die.pair.is_some() { game.palette().usual(kind).into() } else { own }
        };
        let new =
            || Badge { kind, style: style(), term: die.term, value, kept: !dropped, ids: vec![] };
        badges.entry(face).or_insert_with(new).ids.push(die.id);
    }
    badges.into_values().collect()
}
