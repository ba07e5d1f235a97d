//! What the panel above the dice says of the result, and the remark under it.

use super::chips::{chips, last_label};
use super::flags::flags;
use crate::app::play::badges::is_tallied;
use crate::app::play::game::{Game, Phase};
use crate::app::play::pool::Pool;
use crate::app::play::rule::Rule;
use crate::app::session::Session;
use crate::dice::Tray;
use crate::games::Request;
use crate::notation::{Node, Operator, Roll, Thrown};
use crate::report::Report;
use crate::throw::Rig;
use crate::ui::{self, Canvas, Flag, Header, Tone, signed, spaced, with_minus};

/// The headline lists no more results of separate rolls than this.
const MOST_RESULTS: usize = 24;

pub fn draw(session: &Session, canvas: &mut Canvas) {
    header(session).draw(canvas);
    if let Some(remark) = remark(session) {
        ui::draw_remark(canvas, &remark, ui::TABLE_MARGINS[0]);
    }
}

/// The rows below the header that are kept clear of dice, for the remark on a large pool.
pub fn room_for_remark(session: &Session) -> i32 {
    let dice = session.game().shown_roll().map_or(0, Roll::physical_dice);
    if dice > Tray::CAPACITY { ui::REMARK_HEIGHT } else { 0 }
}

/// Why the dice on the table are not those of the header, if they are not.
pub fn remark(session: &Session) -> Option<String> {
    let game = session.game();
    if game.has_cleared_result() {
        let next = game.pool().roll().map_or("no dice".into(), |roll| notation(game.pool(), roll));
        return Some(format!(
            "Last result above. Next: {}",
            [&game.pool().origin.name[..], &next].join("  ").trim_start()
        ));
    }
    let (read, first) = (game.read_dice(), game.shown_roll()?.physical_dice());
    // A die that was rerolled is no further die.
    let standing = || read.iter().filter(|die| !die.rerolled);
    let is_cleared = |die: &&Thrown| game.roller.dice().iter().all(|shown| shown.id != die.id);
    match (game.phase(), standing().filter(is_cleared).count()) {
        (Phase::Ready, _) if first > Tray::CAPACITY => {
            Some(format!("{first} dice, thrown in handfuls"))
        }
        (Phase::Settled, cleared @ 1..) => Some(match standing().count() {
            all if standing().all(|die| die.kept) => {
                format!("All {all} count: {cleared} were read and cleared")
            }
            all => format!("Of {all} dice, {cleared} were read and cleared"),
        }),
        _ => None,
    }
}

/// With its target. A sheet's roll is in words.
fn notation(pool: &Pool, roll: &Roll) -> String {
    let roll = pool.with_target_written(roll);
    if pool.origin.sheet.is_empty() { spaced(roll.as_str()) } else { roll.in_words() }
}

pub fn header(session: &Session) -> Header {
    let (game, pool) = (session.game().told(), session.game().told().shown_pool());
    let Some(roll) = game.shown_roll() else {
        return Header {
            roll: "No dice".into(),
            tail: "Choose a die and press ↑".into(),
            ..Header::default()
        };
    };
    let twist = game.current_throw().and_then(|throw| throw.twist).map(|twist| twist.name(roll));
    let (total, unit) = total(game, roll);
    let words = game.report().and_then(|report| words(report, roll));
    let mut tail = modifier(game, roll);
    if let Some(displaced) = words.as_ref().and(displaced_total(game, roll)) {
        tail = format!("{tail} {displaced}").trim().into();
    }
    let inputs = pool.request().map_or(Vec::new(), Request::unseen_inputs);
    let names = [Some(&pool.origin.name[..]).filter(|name| !name.is_empty()), twist];
    Header {
        total: total.map(with_minus),
        unit,
        words,
        name: names.into_iter().flatten().collect::<Vec<&str>>().join(", "),
        roll: inputs.into_iter().chain([notation(pool, roll)]).collect::<Vec<String>>().join(", "),
        flags: all_flags(session),
        chips: chips(session, roll),
        tail,
    }
}

/// What stands after the badges, unless they or a subtotal include it.
fn modifier(game: &Game, roll: &Roll) -> String {
    let pool = game.shown_pool();
    match pool.rule() {
        Some(Rule::Each) if !is_tallied(game) || pool.modifier() == 0 => String::new(),
        Some(Rule::Each) => signed(pool.modifier()) + " each",
        _ if game.report().is_some_and(|report| is_in_a_subtotal(report, roll)) => String::new(),
        _ if roll.node().has_labels() => signed(pool.modifier()),
        _ => arithmetic(roll.node()).trim_start().into(),
    }
}

/// What is done with numbers to the sum of the dice, in order, as " +4 ×2".
fn arithmetic(node: &Node) -> String {
    let Node::Binary(rest, operator, last) = node else { return String::new() };
    let step = match (operator, &**last) {
        (Operator::Add, &Node::Number(number)) => signed(number),
        (Operator::Subtract, &Node::Number(number)) => signed(-number),
        (Operator::Multiply, Node::Number(number)) => format!("×{number}"),
        (Operator::AtLeast, Node::Number(least)) => format!("(at least {least})"),
        _ => return String::new(),
    };
    format!("{} {step}", arithmetic(rest)).trim_end().into()
}

/// The total, for when a verdict has taken its place, if it says anything more.
fn displaced_total(game: &Game, roll: &Roll) -> Option<String> {
    let (report, request) = game.report().zip(game.shown_pool().request())?;
    let is_lone_subtotal = report.has_subtotals && report.parts.len() == 1;
    let is_sum_of_rolls = roll.separate_rolls().is_some() && report.passed.is_none();
    if !request.rules().shows_total || is_lone_subtotal || is_sum_of_rolls {
        return None;
    }
    let (total, unit) = total(game, roll);
    // After a subtotal, a second equals sign would read as part of it. A game's own total is no sum.
    let sign = if report.has_subtotals || request.rules().has_own_total() { "Total" } else { "=" };
    Some(format!("{sign} {} {unit}", with_minus(total?)))
}

/// Whether the modifier has joined the last label.
fn is_in_a_subtotal(report: &Report, roll: &Roll) -> bool {
    report.has_subtotals && last_label(roll.node().without_modifier().0).is_some()
}

/// The large figure, and what it counts.
fn total(game: &Game, roll: &Roll) -> (Option<i64>, String) {
    let Some(report) = game.report() else {
        let counts_hits = roll.terms().iter().all(|term| term.hits.is_some());
        return (None, if counts_hits { "hits".into() } else { String::new() });
    };
    let unit = match (report.passed, report.total) {
        (Some(_), _) => format!("of {} succeed", report.results.len()),
        _ if roll.separate_rolls().is_some() => "added up".into(),
        _ if roll.terms().iter().any(|term| term.hits.is_none()) => String::new(),
        (_, 1) => "hit".into(),
        _ => "hits".into(),
    };
    (Some(report.passed.unwrap_or(report.total)), unit)
}

/// The headline, if it is not one figure: a verdict, or the results of separate rolls.
fn words(report: &Report, roll: &Roll) -> Option<String> {
    let is_listed = report.passed.is_none() && (2..=MOST_RESULTS).contains(&report.results.len());
    let results = roll
        .separate_rolls()
        .filter(|_| is_listed)
        .map(|_| report.results.iter().map(with_minus).collect::<Vec<String>>().join(", "));
    report.verdict.clone().or(results)
}

fn all_flags(session: &Session) -> Vec<Flag> {
    let plain = |text: String| Flag { text, tone: Tone::Plain };
    let game = session.game().told();
    let rig = match (game.outcome(), session.rig()) {
        (Some(outcome), _) => outcome.rigged.then(|| "Rigged".into()),
        (None, Some(Rig::All(value))) => Some(format!("Rig {value}")),
        (None, Some(Rig::Each(_))) => Some("Rig".into()),
        (None, _) => None,
    };
    // Hold mode shows the count in place of the hotbar.
    let again = game.current_throw().filter(|throw| throw.number > 1 && session.hold().is_none());
    let is_turn_over = game.is_turn_over().then(|| "Turn over".into());
    let push = game.shown_pool().request().and_then(|request| request.rules().push.as_ref());
    let again =
        again.map(|throw| push.map_or(format!("Throw {}", throw.number), |it| it.name.clone()));
    let counter = is_turn_over.or(again).map(plain);
    rig.map(plain).into_iter().chain(flags(game)).chain(counter).collect()
}
