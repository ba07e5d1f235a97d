//! The style of each die: that of its kind, unless a label, a game or its part in the roll sets it
//! apart.

use super::roles::roles;
use crate::dice::{Hue, Kind, OwnFace, Printing, Style};
use crate::games::{Request, colour_of};
use crate::notation::{Evaluation, Keep, Label, Node, Roll, Sides, Term, Wanted};
use crate::settings::Colours;

pub const WILD_DIE: Sides = Sides::D6;

/// The colours to tell dice apart with, those that no common die has first. Grey is only for those
/// that ask for it.
const SPARE: [Hue; Hue::COUNT - 1] = [
    Hue::Rose,
    Hue::Lime,
    Hue::Orange,
    Hue::Teal,
    Hue::Amber,
    Hue::Sapphire,
    Hue::Emerald,
    Hue::Ruby,
    Hue::Amethyst,
];
/// The same for labels and parts, which are mostly few: each is far from those before it.
const CONTRASTING: [Hue; Hue::COUNT - 1] = [
    Hue::Sapphire,
    Hue::Amber,
    Hue::Emerald,
    Hue::Amethyst,
    Hue::Orange,
    Hue::Teal,
    Hue::Rose,
    Hue::Lime,
    Hue::Ruby,
];

#[derive(Default)]
pub struct Palette {
    usual: Colours,
    terms: Vec<TermStyle>,
    /// In written order, each with its colour.
    labels: Vec<(Label, u32)>,
    /// The tens die of a d66 is printed 10 to 60, so that colour is not its only mark.
    sixty: Printing,
}

struct TermStyle {
    class: usize,
    /// `None` leaves it to the kind, or to the pair.
    colour: Option<u32>,
    printing: Printing,
    /// Whether the game gives a d6 pips.
    pips: bool,
}

/// The term of a roll's wild die: one exploding d6 that ends a group of which the best is kept.
pub fn wild_term(roll: &Roll) -> Option<usize> {
    let Node::Group(members, Some(Keep::Highest(1))) = roll.node().without_modifier().0 else {
        return None;
    };
    let [_, .., last] = &members[..] else { return None };
    let is_wild = |dice: &Term| (dice.count, dice.sides) == (1, WILD_DIE) && dice.explode.is_some();
    last.as_dice().is_some_and(is_wild).then(|| roll.terms().len() - 1)
}

impl Palette {
    pub fn of(roll: &Roll, request: &Request, colours: Colours) -> Self {
        let terms = 0..roll.terms().len();
        let roles = roles(roll);
        // The first role of each size keeps the size's own colour.
        let is_first_role = |term: usize| {
            let alike = |&other: &usize| {
                roll.label(other).is_none() && roll.terms()[other].sides == roll.terms()[term].sides
            };
            terms.clone().find(alike).is_some_and(|first| roles[first] == roles[term])
        };
        let plain = terms.clone().filter(|&term| roll.label(term).is_none() && is_first_role(term));
        let usual = |term: usize| colours.of(roll.terms()[term].sides.kind()).rgb();
        let mut taken = Taken(plain.map(usual).collect());
        let labels = taken.for_labels(roll, request);
        let keeps_its_hue =
            |term: usize| is_first_role(term) && labels.iter().all(|label| label.1 != usual(term));

        let mut styles: Vec<TermStyle> = Vec::new();
        for term in terms.clone() {
            let label = roll.label(term);
            let earlier =
                (0..term).find(|&it| roll.label(it).is_none() && roles[it] == roles[term]);
            let (class, colour) = match labels.iter().position(|it| Some(&it.0) == label) {
                Some(index) => (1 + index, Some(labels[index].1)),
                None if wild_term(roll) == Some(term) => (0, Some(wild_hue(roll, colours).rgb())),
                None if keeps_its_hue(term) || !roll.terms()[term].sides.is_one_die() => (0, None),
                None => earlier.map_or_else(
                    || (1 + labels.len() + term, Some(taken.fresh())),
                    |earlier| (styles[earlier].class, styles[earlier].colour),
                ),
            };
            let printing =
                roll.terms()[term].own_faces.clone().map_or(Printing::Numerals, Printing::Own);
            styles.push(TermStyle { class, colour, printing, pips: request.has_pips(label) });
        }
        let tens = (1..=6).map(|value| OwnFace { text: format!("{value}0"), value });
        Self { usual: colours, terms: styles, labels, sixty: Printing::Own(tens.collect()) }
    }

    /// That of a die of `throw`.
    pub fn style(&self, throw: &Evaluation, die: Wanted) -> Style {
        let before = throw.asked().get(..die.id).unwrap_or_default();
        let (own, term) = (&self.terms[die.term], &throw.roll().terms()[die.term]);
        let digit =
            before.iter().rev().take_while(|it| it.pair.is_some() && it.pair == die.pair).count();
        // They start from the colour of a percentile pair.
        let first = SPARE.iter().position(|&hue| hue == self.usual.of(Kind::Tens)).unwrap_or(0);
        let spare = |index: usize| SPARE[(first + index) % SPARE.len()].rgb();
        let colour = match (die.pair, own.colour.filter(|_| term.count == 1)) {
            (None, _) => own.colour.unwrap_or(self.usual(die.kind).rgb()),
            (Some(pair), own) if matches!(term.sides, Sides::D66 | Sides::D1000) => {
                own.filter(|_| digit == 0).unwrap_or(spare(pair * term.kinds().count() + digit))
            }
            (Some(pair), own) => own.unwrap_or(spare(pair)),
        };
        let printing = match &own.printing {
            Printing::Numerals if term.sides == Sides::D66 && digit == 0 => self.sixty.clone(),
            Printing::Numerals if die.kind == Kind::D6 && own.pips => Printing::Pips,
            printing => printing.clone(),
        };
        Style { colour, printing }
    }

    /// Terms of one class are told apart from all others, but not from each other. It is 0 for
    /// those that need no telling apart.
    pub fn class(&self, term: usize) -> usize {
        self.terms[term].class
    }

    /// That of a kind of die, where nothing sets it apart.
    pub fn usual(&self, kind: Kind) -> Hue {
        self.usual.of(kind)
    }

    /// That of a label on dice.
    pub fn colour(&self, label: &Label) -> Option<u32> {
        self.labels.iter().find(|(own, _)| own == label).map(|&(_, colour)| colour)
    }
}

/// The first colour that neither is nor looks like that of a trait die.
fn wild_hue(roll: &Roll, colours: Colours) -> Hue {
    let traits = &roll.terms()[..roll.terms().len() - 1];
    let has = |hue: Hue| traits.iter().any(|term| colours.of(term.sides.kind()) == hue);
    let is_greenish = has(Hue::Emerald) || has(Hue::Teal);
    let is_free = |&hue: &Hue| !(has(hue) || (hue == Hue::Lime && is_greenish));
    SPARE[1..].iter().copied().find(is_free).unwrap_or(SPARE[0])
}

/// The colours that have been given out.
struct Taken(Vec<u32>);

impl Taken {
    /// One that has been given out least.
    fn fresh(&mut self) -> u32 {
        let uses = |colour: &u32| self.0.iter().filter(|&taken| taken == colour).count();
        let colour = CONTRASTING.map(Hue::rgb).into_iter().min_by_key(uses).unwrap_or_default();
        self.0.push(colour);
        colour
    }

    /// Each label of dice takes the game's colour, or else that of its word if no other has it.
    fn for_labels(&mut self, roll: &Roll, request: &Request) -> Vec<(Label, u32)> {
        let mut labels: Vec<(&Label, Option<u32>)> = Vec::new();
        for label in (0..roll.terms().len()).filter_map(|term| roll.label(term)) {
            if labels.iter().all(|(earlier, _)| *earlier != label) {
                labels.push((label, request.colour(label)));
            }
        }
        for index in 0..labels.len() {
            let is_free = |colour: &u32| labels.iter().all(|other| other.1 != Some(*colour));
            labels[index].1 =
                labels[index].1.or(colour_of(labels[index].0.as_str()).filter(is_free));
        }
        self.0.extend(labels.iter().filter_map(|label| label.1));
        let chosen = |(label, colour): (&Label, Option<u32>)| {
            (label.clone(), colour.unwrap_or_else(|| self.fresh()))
        };
        labels.into_iter().map(chosen).collect()
    }
}
