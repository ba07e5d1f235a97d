//! What the badges say: faces, labels with their subtotals, and the results of separate rolls.

use crate::app::play::badges::{Badge, is_tallied};
use crate::app::play::game::{Game, Phase};
use crate::app::session::Session;
use crate::dice::{Hue, Kind};
use crate::notation::{Label, Node, Roll};
use crate::ui::{Chip, signed, with_minus};

/// A tally of more faces than this, over several kinds of dice, gives way to a sum for each kind.
const MOST_FACES: usize = 16;
/// Stands for a face with nothing on it.
pub const BLANK: &str = "–";

/// The header's row of badges.
pub fn chips(session: &Session, roll: &Roll) -> Vec<Chip> {
    let (game, badges) = (session.game().told(), session.badges());
    if !is_tallied(game) {
        let mut chips: Vec<Chip> = badges.iter().map(|badge| die_chip(session, badge)).collect();
        add_values(game, roll, &badges, &mut chips);
        add_modifiers(game, roll, &badges, &mut chips);
        return with_labels(game, roll, badges.iter().zip(chips));
    }
    let mixed = badges.iter().any(|it| (it.kind, &it.style) != (badges[0].kind, &badges[0].style));
    // The faces of percentile dice mean nothing apart from their pairs.
    let paired = game.read_dice().iter().any(|die| die.pair.is_some());
    let is_summed_up = (paired || mixed && badges.len() > MOST_FACES) && session.hold().is_none();
    let results = result_chips(game, roll).filter(|_| session.hold().is_none());
    match results {
        Some(results) => results,
        None if is_summed_up && roll.node().has_labels() && subtotals_show(game) => {
            with_labels(game, roll, [].into_iter())
        }
        None if is_summed_up && !roll.node().has_labels() => {
            Kind::ALL.into_iter().filter_map(|kind| subtotal(game, roll, kind)).collect()
        }
        None => with_labels(game, roll, badges.iter().map(|it| (it, tally_chip(session, it)))),
    }
}

fn chip(session: &Session, badge: &Badge) -> Chip {
    let read = badge.ids.first().and_then(|&id| session.game().told().read_dice().get(id));
    let roll = session.game().told().shown_roll();
    let counts_hits = |term: usize| roll.is_some_and(|roll| roll.terms()[term].hits.is_some());
    let text = |value: i32| match badge.style.printing.text(badge.kind, value) {
        blank if blank.is_empty() => BLANK.into(),
        text => text,
    };
    Chip {
        text: badge.value.map_or(String::new(), text),
        colour: badge.style.colour,
        dropped: !badge.kept,
        hit: read.is_some_and(|die| die.hit),
        missed: read.is_some_and(|die| !die.hit && counts_hits(die.term)),
        cursor: session.cursor().is_some_and(|id| badge.ids.contains(&id)),
        ..Chip::default()
    }
}

fn die_chip(session: &Session, badge: &Badge) -> Chip {
    let on_table = session.game().told().roller.dice().iter().find(|die| badge.ids == [die.id]);
    Chip { held: on_table.is_some_and(|die| session.is_held(die)), ..chip(session, badge) }
}

/// The badge of all the dice that show a face, or of a kind that has not been read.
pub fn tally_chip(session: &Session, badge: &Badge) -> Chip {
    let hold = session.hold().filter(|_| session.game().told().phase() == Phase::Settled);
    let held = hold.map_or(0, |hold| badge.ids.iter().filter(|&&id| hold.is_held(id)).count());
    let count = badge.ids.len();
    let mut chip = chip(session, badge);
    chip.held = held > 0;
    chip.count = Some(if (1..count).contains(&held) {
        format!("×{count}, {held} held")
    } else {
        format!("×{count}")
    });
    if badge.value.is_none() {
        chip.text = badge.kind.name().into();
    }
    chip
}

/// Writes beside a face what it counts as, where that differs: the result of its separate roll, or
/// the bound that it was raised or lowered to.
fn add_values(game: &Game, roll: &Roll, badges: &[Badge], chips: &mut [Chip]) {
    let (Some(report), Some(throw)) = (game.report(), game.evaluation()) else { return };
    let counts_as = |value: i64| Some(with_minus(format!("={value}")));
    for (badge, chip) in badges.iter().zip(&mut *chips) {
        let dice = &roll.terms()[badge.term];
        let score = throw.scores().iter().find(|score| score.dice == badge.ids);
        if let Some((score, value)) = score.zip(badge.value)
            && score.value != dice.worth(value.into())
        {
            chip.count = counts_as(score.value);
        }
    }
    let mut terms = 0..0;
    let members = roll.separate_rolls().unwrap_or_default().iter().zip(&report.results);
    for (place, (member, &total)) in members.enumerate() {
        terms = terms.end..terms.end + member.term_count();
        let own = || badges.iter().enumerate().filter(|(_, badge)| terms.contains(&badge.term));
        let Some((last, badge)) = own().next_back() else { continue };
        let is_all_said = own().count() == 1 && badge.value.map(i64::from) == Some(total);
        chips[last].count = counts_as(total).filter(|_| !is_all_said);
        let passes = report.passes.get(place).copied();
        own().for_each(|(index, _)| chips[index].hit = passes.unwrap_or(chips[index].hit));
    }
}

/// The number that the subtotal of `label` has besides its dice: its own, and any that follows it.
fn modifier_of(label: &Label, node: &Node) -> i64 {
    let (rest, modifier) = node.without_modifier();
    let within = match rest {
        Node::Labelled(inner, own) if own == label => inner.without_modifier().1,
        _ => rest.children().map(|child| modifier_of(label, child)).sum(),
    };
    within + if last_label(rest) == Some(label) { modifier } else { 0 }
}

/// That of the last operand, whose subtotal a following number joins.
pub fn last_label(node: &Node) -> Option<&Label> {
    match if let Node::Binary(_, _, last) = node { last } else { node } {
        Node::Labelled(_, label) => Some(label),
        _ => None,
    }
}

/// Writes each label's modifier after the last of its dice that counts.
fn add_modifiers(game: &Game, roll: &Roll, badges: &[Badge], chips: &mut [Chip]) {
    if !subtotals_show(game) || roll.separate_rolls().is_some() {
        return;
    }
    let mut done: Vec<&Label> = Vec::new();
    for (badge, chip) in badges.iter().zip(chips).rev().filter(|(badge, _)| badge.kept) {
        if let Some(label) = roll.label(badge.term).filter(|label| !done.contains(label)) {
            let modifier = Some(modifier_of(label, roll.node())).filter(|&it| it != 0);
            chip.count = chip.count.take().or(modifier.map(signed));
            done.push(label);
        }
    }
}

/// For separate rolls of several dice each, whose faces are too many to show: one badge a result.
fn result_chips(game: &Game, roll: &Roll) -> Option<Vec<Chip>> {
    roll.separate_rolls().filter(|it| it.len() > 1 && it.len() < roll.physical_dice())?;
    let colour = game.palette().usual(roll.terms().first()?.sides.kind()).rgb();
    let report = game.report()?;
    let chip = |(place, &total): (usize, &i64)| Chip {
        text: with_minus(total),
        colour,
        hit: report.passes.get(place) == Some(&true),
        ..Chip::default()
    };
    Some(report.results.iter().enumerate().map(chip).collect())
}

fn subtotals_show(game: &Game) -> bool {
    game.report().is_some_and(|report| report.has_subtotals)
}

/// Puts each label, with its subtotal, before its first badge, and last those that have no dice.
fn with_labels<'a>(
    game: &Game,
    roll: &Roll,
    badges: impl Iterator<Item = (&'a Badge, Chip)>,
) -> Vec<Chip> {
    let parts = game.report().filter(|_| subtotals_show(game)).map_or(&[][..], |it| &it.parts);
    let parts: Vec<(Label, i64)> =
        parts.iter().filter_map(|it| Some((Label::new(it.label.as_ref()?), it.total))).collect();
    let label_chip = |label: &Label| Chip {
        text: label.as_str().into(),
        count: parts.iter().find(|part| part.0 == *label).map(|part| with_minus(part.1)),
        colour: game.palette().colour(label).unwrap_or(Hue::Smoke.rgb()),
        is_label: true,
        ..Chip::default()
    };
    let (mut chips, mut told): (Vec<Chip>, Vec<&Label>) = Default::default();
    for (badge, chip) in badges {
        if let Some(label) = roll.label(badge.term).filter(|label| told.last() != Some(label)) {
            chips.push(label_chip(label));
            told.push(label);
        }
        chips.push(chip);
    }
    let rest = parts.iter().filter(|(label, _)| !told.contains(&label));
    chips.extend(rest.map(|(label, _)| label_chip(label)));
    chips
}

/// The sum of the values of one kind that count, or their hits. Percentile pairs go under `Tens`.
fn subtotal(game: &Game, roll: &Roll, kind: Kind) -> Option<Chip> {
    let terms = roll.terms();
    let term = terms.iter().find(|term| term.sides.kind() == kind)?;
    let scores = game.roller.evaluation()?.scores();
    let of_kind = || scores.iter().filter(|score| terms[score.term].sides.kind() == kind);
    let count = if scores.is_empty() {
        "=?".into()
    } else if term.hits.is_some() {
        format!("{} hits", of_kind().filter(|score| score.hit).count())
    } else {
        let sum: i64 = of_kind().filter(|score| score.kept).map(|score| score.value).sum();
        with_minus(format!("={sum}"))
    };
    let text = term.sides.to_string();
    Some(Chip {
        text,
        count: Some(count),
        colour: game.palette().usual(kind).rgb(),
        ..Chip::default()
    })
}
