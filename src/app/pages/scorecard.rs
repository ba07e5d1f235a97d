//! Each player's scores side by side, with what the throw on the table would add.

use super::list::{Entries, Entry, List};
use super::page::{Outcome, close, open, stay};
use super::{editor, players};
use crate::app::session::Session;
use crate::games::{Choices, Input};
use crate::sheets::{Player, Players};
use crate::ui::{Icon, Row};

/// Of more players, these many show, from the one whose turn it is.
const MOST_COLUMNS: usize = 4;

/// In a game that scores no throws, or has no players yet, it opens their list.
pub fn open_page(session: &Session) -> Outcome {
    let rules = session.player_rules();
    if rules.choices.is_none() || session.players().is_none() {
        return players::open_list(session);
    }
    let points = session.scores().transpose()?.unwrap_or_default().points;
    let mut list = List::new("scorecard", &rules.name, entries);
    let chosen = rules.numbers.iter().zip(1..).filter(|it| !rules.automatic.contains(&it.0.name));
    let best = chosen.filter_map(|(input, place)| Some((-points.get(&input.name)?, place))).min();
    list.cursor = best.map_or(0, |(_, place)| place);
    if session.awaits_score() {
        let mut dice = Vec::from_iter(session.table().read_dice().iter().map(|die| die.value));
        dice.sort_by_cached_key(|&value| i64::from(value));
        list.remark = Vec::from_iter(dice.iter().map(i32::to_string)).join("  ");
    }
    open(list)
}

fn entries(session: &Session) -> Entries<'_> {
    let (Some(players), rules) = (session.players(), session.player_rules()) else {
        return Entries::of([names()]);
    };
    let Choices { points, note } = session.scores().and_then(Result::ok).unwrap_or_default();
    let first = players.turn.min(players.all.len().saturating_sub(MOST_COLUMNS));
    let cells = |cell: &dyn Fn(usize, &Player) -> String| {
        players
            .all
            .iter()
            .enumerate()
            .skip(first)
            .take(MOST_COLUMNS)
            .map(|it| cell(it.0, it.1))
            .collect()
    };
    let title = players.outcome().or(players.current().map(|it| format!("{}'s turn", it.name)));
    let names_row = Row {
        cells: cells(&|_, it| it.name.clone()),
        is_heading: true,
        ..Row::of(title.unwrap_or_default(), "")
    };
    let number = |input: &Input| {
        let gain = points.get(&input.name);
        let cell = |index: usize, _: &Player| {
            let had = session.number_of(index, input).map_or(String::new(), |it| format!("{it} "));
            let gained = gain.filter(|_| index == players.turn).map(|gain| format!("{had}+{gain}"));
            gained.unwrap_or_else(|| players::shown(session, index, input))
        };
        let entry =
            Entry::from(Row { cells: cells(&cell), ..Row::of(&input.label, "") }).noting(&note);
        let chosen = input.clone();
        match gain.filter(|_| !rules.automatic.contains(&input.name)) {
            Some(gain) => entry.on(format!("Score {gain}"), move |session| {
                session.score(&chosen)?;
                if session.players().and_then(Players::outcome).is_some() {
                    stay()
                } else {
                    close()
                }
            }),
            None => entry,
        }
    };
    let sums = rules.sums.iter().enumerate().map(|(place, (label, _))| {
        let cells = cells(&|_, player| player.sums[place].to_string());
        Entry::from(Row { cells, is_heading: true, ..Row::of(label, "") })
    });
    let rows = [names_row.into()].into_iter().chain(rules.numbers.iter().map(number)).chain(sums);
    Entries::of(rows.chain([names(), players::new_game(), editor::undo(session)]))
}

fn names() -> Entry {
    Entry::new(Icon::Person, "Players", "Add, rename and correct")
        .on("Open", |it| players::open_list(it))
}
