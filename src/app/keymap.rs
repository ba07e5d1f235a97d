//! What every button does. Dispatch, the hints, the help and the manual's tables all come from
//! here, so a new command is one more row.
//!
//! No two rows of a mode may be live for one button at once: the tests' builds check each press.

use glam::Vec2;

use super::binding::{Binding, Mode, once, repeating, steering};
use super::effect::Event;
use super::gestures::Press;
use super::model::Model;
use super::pages::fairness::Fairness;
use super::pages::keyboard::{Key, Keyboard};
use super::pages::list::{Entries, Entry, LEAP, List};
use super::pages::odds::OddsChart;
use super::pages::page::{back, close, open, stay};
use super::pages::{counters, editor, menu, rolls, scorecard};
use super::session::viewpoint::{CameraMode, Pad, Steering};
use crate::button::Button::{self, *};
use crate::games::RollKind;
use crate::notation::Twist::{self, Advantage, Critical, Disadvantage};
use crate::play::hold::Hold;
use crate::play::rule::Rule;
use crate::play::slots::Variable;
use crate::play::step::Step;
use crate::ui::{Layout, Place, Row};

/// The first that is on has the buttons, together with [`EVERYWHERE`].
pub const MODES: &[Mode] = &[
    Mode {
        title: "At the table",
        is_on: |it| is_at_table(it) && !it.session.is_in_hold_mode(),
        bindings: TABLE,
    },
    Mode { title: "Holding dice", is_on: is_at_table, bindings: HOLD },
    Mode { title: "Camera", is_on: |it| it.top_page().is_none(), bindings: CAMERA },
    Mode { title: "In a list", is_on: |it| it.page::<List>().is_some(), bindings: LIST },
    Mode { title: "Typing", is_on: |it| it.page::<Keyboard>().is_some(), bindings: KEYBOARD },
    Mode { title: "On a chart", is_on: |_| true, bindings: CHART },
];

pub const EVERYWHERE: Mode = Mode {
    title: "Everywhere",
    is_on: |_| true,
    bindings: &[once(&[Menu], "Save and quit", |it, _| it.session.emit(Event::Quit))],
};

const TABLE: &[Binding] = &[
    once(&[A], "Throw. Hold it to shake the dice", |it, _| it.go(rolls::throw))
        .when(|it| {
            !it.session.is_rolling()
                && !it.session.is_in_a_turn()
                && it.session.sheet().roll().is_some()
        })
        .hint_by(throw_name),
    THROW_THE_REST.when(|it| it.session.table().report().is_some() && it.session.is_in_a_turn()),
    once(&[A], "On an empty sheet: add a roll", |it, _| it.go(|session| editor::add_roll(session)))
        .when(|it| {
            !it.session.is_rolling()
                && it.session.sheet().roll().is_none()
                && it.session.sheet().is_editable()
        })
        .hint("Add a roll"),
    SKIP,
    repeating(&[L1, R1], "The roll before, or after", |it, press| {
        it.session.step_roll(press.button.sign())
    })
    .when(has_other_rolls)
    .hint_at(Place::Rolls, "Next"),
    once(&[Select], "All of the sheet's rolls", |it, _| {
        it.go(|session| open(rolls::page(session)))
    })
    .when(has_other_rolls)
    .hint_at(Place::Rolls, "All"),
    repeating(&[Left, Right], "Choose a number or an add-on", |it, press| {
        it.session.step_slot(press.button.sign())
    })
    .when(|it| it.session.sheet().slots().len() > 1)
    .hint_at(Place::Slots, ""),
    repeating(&[Up, Down], "Set it. Held, it goes on by tens", step_chosen_slot)
        .when(|it| !it.session.sheet().slots().is_empty())
        .hint_at(Place::Slots, "Set"),
    once(&[X], "On a check: throw with advantage", |it, _| throw_with(it, Advantage))
        .when(|it| it.session.sheet().offers(Advantage))
        .hint_by(|it| twist_name(it, Advantage)),
    once(&[Y], "On a check: with disadvantage", |it, _| throw_with(it, Disadvantage))
        .when(|it| it.session.sheet().offers(Disadvantage))
        .hint_by(|it| twist_name(it, Disadvantage)),
    once(&[X], "On damage: throw a critical, or after one not", |it, _| {
        it.attempt(|session| session.throw(Some(Critical).xor(session.usual_twist())))
    })
    .when(|it| it.session.sheet().offers(Critical))
    .hint_by(|it| it.session.usual_twist().map_or("Critical", |_| "Not critical").into()),
    once(&[X], "The hits become the next pool", |it, _| it.session.carry(true))
        .when(|it| can_carry(it, true))
        .hint_by(|it| carry_name(it, true)),
    once(&[Y], "The misses become the next pool", |it, _| it.session.carry(false))
        .when(|it| can_carry(it, false))
        .hint_by(|it| carry_name(it, false)),
    NEXT_PLAYER,
    once(&[Y], "In a turn: the scorecard", |it, _| it.go(|it| scorecard::open_page(it)))
        .when(|it| {
            is_turn(it)
                && it.session.player_rules().choices.is_some()
                && it.session.players().is_none()
        })
        .hint("Keep score"),
    HOLD_DICE.when(|it| it.session.rig().is_none() && it.session.can_hold()),
    once(&[B], "After a table or other dice: again", |it, _| {
        it.attempt(|session| session.repeat_other_throw())
    })
    .when(|it| {
        it.session.rig().is_none() && it.session.other_throw().is_some() && !it.session.can_hold()
    })
    .hint("Again"),
    once(&[B], "In rig mode: the next rigged value", |it, _| it.session.cycle_rig())
        .when(|it| it.session.rig().is_some())
        .hint("Rig"),
    HOLD_DICE.with_select().when(|it| it.session.can_hold()),
    repeating(&[Up, Down], "Add to the result, or take from it", |it, press| {
        it.attempt(|session| session.amend(press.button.sign()))
    })
    .with_select()
    .when(|it| it.session.can_amend())
    .hint("Change the result"),
    COUNTERS,
    PLAYERS,
    HELP,
    once(&[R2], "The camera", |it, _| it.session.camera_mode = Some(CameraMode::default()))
        .when(|it| it.session.players().is_none())
        .hint("Camera"),
    MENU,
];

const HOLD: &[Binding] = &[
    THROW_THE_REST.when(|it| it.session.table().report().is_some()),
    SKIP,
    repeating(&[Left, Right], "Move from die to die", |it, press| {
        it.session.pick(|hold, badges| hold.step(badges, press.button.sign()))
    })
    .when(|it| it.session.choices().is_some())
    .hint_at(Place::Slots, "Move"),
    once(&[Up], "Hold or release this die", |it, _| it.session.pick(Hold::toggle_one))
        .when(|it| it.session.choices().is_some_and(|hold| !hold.is_cursor_fixed()))
        .hint_at(Place::Slots, "Hold"),
    once(&[Down], "The same, for all of this value", |it, _| {
        it.session.pick(|hold, _| hold.toggle_value())
    })
    .when(|it| it.session.choices().is_some())
    .hint_at(Place::Slots, "All alike"),
    once(&[Y], "Swap the held dice and the others", |it, _| {
        it.session.pick(|hold, _| hold.invert())
    })
    .when(|it| it.session.choices().is_some())
    .hint_at(Place::Slots, "Swap"),
    once(&[X], "Hold or release the hits", |it, _| it.session.pick(|hold, _| hold.toggle_hits()))
        .when(|it| !is_turn(it) && it.session.choices().is_some_and(Hold::has_hits))
        .hint_at(Place::Slots, "Hits"),
    NEXT_PLAYER,
    MENU,
    COUNTERS,
    PLAYERS,
    HELP,
    once(&[B], "Leave. A turn keeps its holds", |it, _| it.session.leave_hold_mode()).hint("Back"),
];

const CAMERA: &[Binding] = &[
    steering(&[Left, Up, Down, Right], "Orbit and tilt, pan, or look around", steer)
        .hint_by(|it| pad_name(pad(it)).into()),
    ZOOM,
    steering(&[L1, R1], "Orbit", |_, button, steering| steering.orbit += button.sign() as f32),
    once(&[X], "Change what the D-pad does", |it, _| {
        change_camera_mode(it, |mode| mode.pad = mode.pad.next())
    })
    .hint_by(|it| pad_name(pad(it).next()).into()),
    once(&[Y], "Put the camera back", |it, _| it.session.viewpoint.reset()).hint("Reset"),
    once(&[Select], "Hide or show the hints", |it, _| {
        change_camera_mode(it, |mode| mode.hides_hints ^= true)
    })
    .hint("Hide"),
    once(&[A], "Throw", |it, _| it.go(rolls::throw))
        .when(|it| !it.session.is_rolling() && it.session.hold().is_none()),
    once(&[B, Start], "Back to the table, with this view", |it, _| it.session.camera_mode = None)
        .hint("Done"),
];

const LIST: &[Binding] = &[
    once(&[A], "Choose", |it, _| it.go_from(|list: &mut List, session| list.use_entry(session, 0)))
        .when(|it| entry(it).uses[0].is_some())
        .hint_by(|it| use_name(it, 0)),
    once(&[X], "The entry's other use, such as Edit", |it, _| {
        it.go_from(|list: &mut List, session| list.use_entry(session, 1))
    })
    .when(|it| entry(it).uses[1].is_some())
    .hint_by(|it| use_name(it, 1)),
    once(&[Y], "Delete, after a question", |it, _| {
        it.go_from(|list: &mut List, session| list.ask_to_delete(session))
    })
    .when(|it| entry(it).delete.is_some())
    .hint("Delete"),
    repeating(&[Left, Right], "Change a value", adjust)
        .when(|it| entry(it).adjust.is_some())
        .hint("Change"),
    repeating(&[Left, Right], "The next column", |it, press| {
        it.change(|list: &mut List, session| list.step_across(session, press.button.sign()))
    })
    .when(|it| it.page::<List>().is_some_and(|list| list.layout == Layout::Grid)),
    repeating(&[Up, Down], "Move", |it, press| {
        it.change(|list: &mut List, session| list.step(session, -press.button.sign()))
    }),
    repeating(&[L1, R1], "Skip five rows", |it, press| {
        it.change(|list: &mut List, session| list.step(session, LEAP * press.button.sign()))
    })
    .when(|it| it.page::<List>().is_some_and(|list| list.count(&it.session) > LEAP as usize))
    .hint("Skip 5"),
    ZOOM.when(|it| it.top_page().is_some_and(|page| page.height().is_some())),
    CLOSE,
    BACK,
];

const KEYBOARD: &[Binding] = &[
    once(&[A], "Type", |it, _| strike(it, Keyboard::chosen_key)).hint("Type"),
    repeating(&[Left, Up, Down, Right], "Choose a key", |it, press| {
        let by = direction(press.button);
        it.change(|keyboard: &mut Keyboard, _| keyboard.step(-by.y as i32, by.x as i32));
    }),
    repeating(&[B], "Delete", |it, _| strike(it, |_| Key::Delete)).when(has_text).hint("Delete"),
    once(&[B], "With nothing typed: back", |it, press| {
        it.go(|_| if press.repeats == 0 { back() } else { stay() })
    })
    .when(|it| !has_text(it))
    .hint("Back"),
    once(&[Start], "Done", |it, _| strike(it, |_| Key::Done)).hint("Done"),
    once(&[Y], "A blank", |it, _| strike(it, |_| Key::Space)).hint("Space"),
    once(&[X], "Shift, or for dice Clear", |it, _| strike(it, Keyboard::corner_key)).hint_by(
        |it| it.page().map_or(String::new(), |keys: &Keyboard| keys.label(keys.corner_key())),
    ),
    repeating(&[L1, R1], "Move the cursor", |it, press| {
        it.change(|keyboard: &mut Keyboard, _| keyboard.draft.move_caret(press.button.sign()))
    })
    .when(has_text)
    .hint("Cursor"),
    once(&[Select], "Cancel", |it, _| it.go(|_| back())).hint("Cancel"),
];

const CHART: &[Binding] = &[
    repeating(&[Left, Right], "Odds: move the target", |it, press| {
        it.change(|odds: &mut OddsChart, session| odds.step_target(session, press.button.sign()))
    })
    .when(|it| it.page::<OddsChart>().is_some())
    .hint("Target"),
    once(&[L1, R1], "Odds: another of separate rolls", |it, press| {
        it.change(|odds: &mut OddsChart, session| odds.step_roll(session, press.button.sign()))
    })
    .when(|it| it.page().is_some_and(OddsChart::has_other_rolls))
    .hint("Other rolls"),
    repeating(&[Left, Right], "Fairness: another die", |it, press| {
        it.change(|page: &mut Fairness, _| page.step_kind(press.button.sign()))
    })
    .when(|it| it.page::<Fairness>().is_some())
    .hint("Another die"),
    CLOSE,
    BACK,
];

// Rows that several modes have.

const THROW_THE_REST: Binding = once(&[A], "With dice held: throw the rest", |it, _| {
    it.attempt(|session| session.throw_rest())
})
.hint_by(|it| it.session.push_name().unwrap_or("Throw the rest").into());
const SKIP: Binding = once(&[A], "In a throw: skip to its result", |it, _| it.session.hurry())
    .when(|it| it.session.is_rolling())
    .hint("Skip");
const NEXT_PLAYER: Binding =
    once(&[X], "In a turn: score it, or the next player throws", |it, _| it.go(rolls::throw))
        .when(|it| {
            let is_scored =
                it.session.players().is_some() && it.session.player_rules().choices.is_some();
            is_turn(it)
                && it.session.table().report().is_some()
                && (!is_scored || it.session.must_score())
        })
        .hint_by(|it| if it.session.must_score() { "Score" } else { "Next player" }.into());
const COUNTERS: Binding =
    once(&[L2], "The counters, if there are any", |it, _| it.go(|_| open(counters::page())))
        .when(has_counters)
        .hint_at(Place::Counters, "Change");
const PLAYERS: Binding =
    once(&[R2], "The players, if there are any", |it, _| it.go(|it| scorecard::open_page(it)))
        .when(|it| it.session.players().is_some())
        .hint_at_by(Place::Players, |it| {
            let playing = it.session.players().filter(|players| players.outcome().is_none());
            playing.map_or("Open".into(), |players| format!("Open · round {}", players.round))
        });
const HOLD_DICE: Binding = once(&[B], "Hold dice, or push the result", |it, _| {
    it.attempt(|session| session.hold_or_push())
})
.hint_by(|it| it.session.push_name().unwrap_or("Hold").into());
const HELP: Binding =
    once(&[L2], "Help", |it, _| it.go(|_| open(help()))).when(|it| !has_counters(it)).hint("Help");
const MENU: Binding =
    once(&[Start], "The menu", |it, _| it.go(|_| open(menu::page(help)))).hint("Menu");
const ZOOM: Binding = steering(&[L2, R2], "Zoom in or out", |_, button, steering| {
    steering.zoom -= button.sign() as f32
})
.hint("Zoom");
const CLOSE: Binding =
    once(&[Start], "Back to the table", |it, _| it.go(|_| close())).hint("Table");
const BACK: Binding = once(&[B], "Back", |it, _| it.go(|_| back())).hint("Back");

/// Every row of the keymap, and the rules of the plain dice.
fn help() -> List {
    List::new("help", "Help", |session| {
        let row = |keys: String, help: &str| Entry::from(Row { lead: keys, ..Row::of(help, "") });
        let mut entries: Vec<Entry> = Vec::new();
        for mode in [&MODES[0], &EVERYWHERE].into_iter().chain(&MODES[1..]) {
            entries.push(Entry::heading(mode.title));
            entries
                .extend(mode.bindings.iter().map(|it| row(it.keys(session.has_keyboard), it.help)));
        }
        entries.push(Entry::heading("Rules of the plain dice"));
        Entries::of(entries.into_iter().chain(Rule::ALL.map(|it| row(it.name().into(), it.help()))))
    })
}

fn is_at_table(model: &Model) -> bool {
    model.top_page().is_none() && model.session.camera_mode.is_none()
}

fn has_other_rolls(model: &Model) -> bool {
    model.session.sheet().sheet().rolls.len() > 1
}

fn has_counters(model: &Model) -> bool {
    model.session.sheet().sheet().numbers.in_view().next().is_some()
}

fn throw_name(model: &Model) -> String {
    let throw = model.session.usual_twist().map_or("Throw", |_| "Throw a critical");
    if model.session.must_score() { "Score" } else { throw }.into()
}

fn carry_name(model: &Model, hits: bool) -> String {
    let next =
        model.session.pool_leads_to(hits).map(|it| &model.session.sheet().sheet().rolls[it].name);
    next.map_or(format!("Use {}", if hits { "hits" } else { "misses" }), |name| {
        format!("On to {name}")
    })
}

fn is_turn(model: &Model) -> bool {
    model.session.sheet().roll().is_some_and(|roll| roll.kind == RollKind::Turn)
}

/// A held button does not switch an add-on over and over.
fn step_chosen_slot(model: &mut Model, press: Press) {
    let sheet = model.session.sheet();
    let variable = sheet.slots()[sheet.chosen_slot()].variable;
    let is_switch = matches!(variable, Variable::AddOn(_));
    if let Some(step) =
        Step::of(press.button.sign(), press.repeats).filter(|_| !is_switch || press.repeats == 0)
    {
        model.attempt(|session| session.step_variable(variable, step));
    }
}

fn throw_with(model: &mut Model, twist: Twist) {
    model.attempt(|session| session.throw(Some(twist)));
}

fn twist_name(model: &Model, twist: Twist) -> String {
    model.session.sheet().request().map_or("", |request| twist.name(request.roll())).into()
}

fn can_carry(model: &Model, hits: bool) -> bool {
    model.session.table().dice_to_carry(hits).is_some() && model.session.sheet().takes_next_pool()
}

/// Rightwards and upwards.
fn direction(button: Button) -> Vec2 {
    button.sign() as f32 * if matches!(button, Left | Right) { Vec2::X } else { Vec2::Y }
}

fn pad(model: &Model) -> Pad {
    model.session.camera_mode.unwrap_or_default().pad
}

fn pad_name(pad: Pad) -> &'static str {
    ["Orbit", "Pan", "Look"][pad as usize]
}

fn steer(model: &Model, button: Button, steering: &mut Steering) {
    match (pad(model), direction(button)) {
        (Pad::Orbits, by) => {
            (steering.orbit, steering.tilt) = (steering.orbit + by.x, steering.tilt + by.y)
        }
        (Pad::Pans, by) => steering.pan += by,
        (Pad::Looks, by) => steering.gaze += by,
    }
}

fn change_camera_mode(model: &mut Model, change: fn(&mut CameraMode)) {
    model.session.camera_mode.iter_mut().for_each(change);
}

/// The one under a list's cursor.
fn entry(model: &Model) -> Entry {
    model.page().map(|list: &List| list.entry(&model.session)).unwrap_or_default()
}

fn use_name(model: &Model, which: usize) -> String {
    entry(model).uses[which].as_ref().map_or("", |(word, _)| word).into()
}

fn adjust(model: &mut Model, press: Press) {
    if let Some(step) = Step::of(press.button.sign(), press.repeats) {
        model.go_from(|list: &mut List, session| list.adjust(session, step));
    }
}

fn has_text(model: &Model) -> bool {
    model.page().is_some_and(|keyboard: &Keyboard| !keyboard.draft.text.is_empty())
}

fn strike(model: &mut Model, key: fn(&Keyboard) -> Key) {
    model.go_from(|keyboard: &mut Keyboard, session| keyboard.strike(session, key(keyboard)));
}
