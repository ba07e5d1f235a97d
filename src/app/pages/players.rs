//! The list of players, and the page of one.

use super::counters::{taking_damage, type_number};
use super::editor::undo;
use super::keyboard::{Keyboard, Purpose};
use super::list::{Entries, Entry, List};
use super::page::{Outcome, back, close, open, replace, stay};
use crate::app::session::Session;
use crate::games::{Input, PlayerNumbers};
use crate::play::step::Step;
use crate::sheets::{Players, PlayersEdit};
use crate::text::fold;
use crate::ui::{Icon, Row};

/// The last so many of a player's numbers stand in the list.
const MOST_COLUMNS: usize = 3;

pub fn open_list(session: &Session) -> Outcome {
    session.players_file.as_ref().map_err(String::clone)?;
    open(list(session, session.players().is_none()))
}

/// With `is_adding` the cursor stays on the last entry, which adds a name, while the list grows.
fn list(session: &Session, is_adding: bool) -> List {
    let mut list = List::new("players", &session.player_rules().name, entries);
    list.cursor = if is_adding { usize::MAX } else { 0 };
    list
}

fn entries(session: &Session) -> Entries<'_> {
    let (rules, sheet) = (session.player_rules(), session.sheet().sheet());
    let mut entries: Vec<Entry> = Vec::new();
    let all = session.players().map_or(&[][..], |players| &players.all);
    if let Some(players) = session.players() {
        let labels = match rules.sums.last() {
            Some((label, _)) => vec![label.clone()],
            None => columns(session).iter().map(|input| input.label.clone()).collect(),
        };
        let round = format!("Round {}", players.round);
        entries.push(Row { cells: labels, is_heading: true, ..Row::of(round, "") }.into());
        if rules.choices.is_none() {
            let next = Entry::new(Icon::Clock, "Next turn", "");
            entries.push(
                next.on_choose(|it| {
                    it.edit_players("next turn", PlayersEdit::NextTurn).and(stay())
                }),
            );
        }
        entries.extend(players.order.iter().map(|&index| row(session, players, index)));
    }
    entries.extend((!all.is_empty()).then(|| {
        Entry::new(Icon::Bin, "Clear the list", "When it is all over").on_choose(|_| {
            open(List::question("Take all the names off?", "Clear the list", |session| {
                session.edit_players("clear the list", PlayersEdit::DeleteAll).and(back())
            }))
        })
    }));
    if rules.has_roll() && !all.is_empty() {
        let throw = Entry::new(Icon::Die, "Throw for all", "Starts round 1");
        entries.push(throw.on("Throw", |session| session.throw_for_players().and(close())));
    }
    entries.extend((rules.choices.is_some() && !all.is_empty()).then(new_game));
    entries.push(undo(session));
    if session.sheet().file().is_some() && all.iter().all(|it| fold(&it.name) != fold(&sheet.name))
    {
        let (entry, name) =
            (Entry::new(Icon::Person, format!("Add {}", sheet.name), ""), sheet.name.clone());
        entries.push(entry.on_choose(move |it| {
            add(it, &name, PlayerNumbers::new()).and_then(|()| replace(list(it, true)))
        }));
    }
    let new = Entry::new(Icon::Plus, "Add a name", "").on_choose(|_| {
        open(Keyboard::new(Purpose::Name, "Name", "", |session, name| {
            add(session, name, PlayerNumbers::new())?;
            let count = session.players().map_or(0, |players| players.all.len());
            if session.player_rules().choices.is_some() {
                back()
            } else {
                replace(player_page(count - 1, name))
            }
        }))
    });
    Entries::of(entries.into_iter().chain([new]))
}

pub fn new_game() -> Entry {
    Entry::new(Icon::Bin, "New game", "Keeps the names").on_choose(|_| {
        open(List::question("Clear all the scores?", "Clear them", |session| {
            session
                .edit_players("new game", PlayersEdit::NewGame(session.stored_turn().count))
                .and(back())
        }))
    })
}

fn columns(session: &Session) -> &[Input] {
    let numbers = &session.player_rules().numbers;
    &numbers[numbers.len().saturating_sub(MOST_COLUMNS)..]
}

fn row(session: &Session, players: &Players, index: usize) -> Entry {
    let (player, columns) = (&players.all[index], columns(session));
    let cells = match player.sums.last() {
        Some(sum) => vec![sum.to_string()],
        None => columns.iter().map(|input| shown(session, index, input)).collect(),
    };
    let marks = [(index == players.turn, "▶"), (session.is_down(index), "✗")];
    let lead = marks.into_iter().filter_map(|(is_so, mark)| is_so.then_some(mark)).collect();
    let (name, deletion) = (player.name.clone(), format!("delete {}", player.name));
    let entry = Entry::from(Row { lead, cells, ..Row::of(&player.name, "") })
        .on("Open", move |_| open(player_page(index, &name)))
        .on_delete(move |session| session.edit_players(&deletion, PlayersEdit::Delete(index)));
    match columns.last().filter(|_| player.sums.is_empty()) {
        Some(main) => {
            let (input, old) = (main.clone(), session.number_of(index, main));
            let take = move |session: &mut Session, damage: i64| {
                let left = old.ok_or(format!("Set {} first", input.label))? - damage;
                session.set_number(index, &input, Some(input.nearest(left)))
            };
            taking_damage(entry.on_adjust(stepping(index, main)), session, take)
        }
        None => entry,
    }
}

pub fn shown(session: &Session, player: usize, input: &Input) -> String {
    session.number_of(player, input).map_or("–".into(), |value| input.in_figures(value))
}

/// An optional number is unset below its least.
fn stepping(
    player: usize,
    input: &Input,
) -> impl Fn(&mut Session, Step) -> Result<(), String> + use<> {
    let input = input.clone();
    move |session, step| {
        let old = session.number_of(player, &input);
        session.set_number(
            player,
            &input,
            input.step(old, old.map_or(step.sign(), |it| step.amount_at(it))),
        )
    }
}

fn player_page(index: usize, name: &str) -> List {
    List::new("player", name, move |session| {
        let Some(player) = session.players().and_then(|it| it.all.get(index)) else {
            return Entries::of([]);
        };
        let number = |input: &Input| {
            let (own, old) = (input.clone(), session.number_of(index, input).unwrap_or(0));
            let entry = Entry::new(Icon::Sliders, &input.label, shown(session, index, input));
            entry.on_adjust(stepping(index, input)).on("Type", move |_| {
                let input = own.clone();
                type_number(&own.label, old, move |it, new| {
                    it.set_number(index, &input, Some(input.nearest(new)))
                })
            })
        };
        let (old, numbers) = (player.name.clone(), player.numbers.clone());
        let copy = session.players().map_or(String::new(), |players| players.name_after(&old));
        let name = Entry::new(Icon::Keyboard, "Name", &old).on("Change", move |_| {
            open(Keyboard::new(Purpose::Name, "Name", &old, move |session, name| {
                session.edit_players("rename", PlayersEdit::Rename(index, name.into())).and(back())
            }))
        });
        let copy =
            Entry::new(Icon::Copy, "Add a copy", "With these numbers").on_choose(move |_| {
                let numbers = numbers.clone();
                open(Keyboard::new(Purpose::Name, "Name the copy", &copy, move |session, name| {
                    add(session, name, numbers.clone())?;
                    session.notices.answer(format!("Added {name}"));
                    back()
                }))
            });
        Entries::of(session.player_rules().numbers.iter().map(number).chain([name, copy]))
    })
}

fn add(session: &mut Session, name: &str, numbers: PlayerNumbers) -> Result<(), String> {
    // Dice that lie there from before are not the first player's.
    if session.players().is_none() && session.player_rules().choices.is_some() {
        session.edit_players("new game", PlayersEdit::NewGame(session.stored_turn().count))?;
    }
    session.edit_players(&format!("add {name}"), PlayersEdit::Add(name.into(), numbers))
}
