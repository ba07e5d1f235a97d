//! How many presses the commonest things take.

use std::collections::VecDeque;

use crate::support::command::Card;
use crate::support::hands::{press, seen};
use crate::support::player::{SHEETS, play, presses};

const MOVES: [&str; 6] = ["DOWN", "UP", "R1", "L1", "RIGHT", "LEFT"];

/// The fewest presses from one of `count` places to each. `next` gives where one of `MOVES` leads.
fn routes(from: usize, count: usize, next: impl Fn(usize, usize) -> usize) -> Vec<String> {
    let (mut routes, mut queue) = (vec![None; count], VecDeque::from([(from, String::new())]));
    while let Some((place, route)) = queue.pop_front() {
        if routes[place].is_none() {
            let moves = MOVES.iter().enumerate();
            queue.extend(moves.map(|(nth, name)| (next(place, nth), format!("{route} {name}"))));
            routes[place] = Some(route);
        }
    }
    routes.into_iter().map(Option::unwrap).collect()
}

#[test]
fn the_plain_dice() {
    let tasks = [
        ("A", 1, "1d20"),
        ("X", 1, "2d20kh1"),
        ("R1 UP RIGHT UP*3 A", 10, "2d6+3"),
        ("L1 A", 2, "1d20"),
    ];
    let states = play::<4>(&tasks.map(|task| format!("{} . ? ", task.0)).concat());
    for ((phrase, most, roll), seen) in tasks.into_iter().zip(states) {
        println!("{roll}: {} presses", presses(phrase));
        assert!(presses(phrase) <= most && seen.total.is_some() && seen.roll == roll, "{seen:?}");
    }
}

#[test]
fn any_games_main_roll_takes_ten() {
    let games = Card::new().games();
    // The plain dice and the new character come before them.
    let count = games.len() + 2;
    let next = |place, nth: usize| (place + [1, count - 1, 5, count - 5, 0, 0][nth]) % count;
    for (id, route) in games.iter().zip(&routes(0, count, next)[2..]) {
        let (card, phrase) = (Card::new(), format!("{SHEETS} {route} A A"));
        let [thrown] = card.play("", &format!("{phrase} . ?"));
        let record: serde_json::Value = card.read("history.jsonl").parse().unwrap();
        assert_eq!(record["game"]["id"], **id);
        assert_eq!(record["game"]["roll"], thrown.sheet.rolls[0]);
        println!("{id}: {} presses", presses(&phrase));
        assert!(presses(&phrase) <= 10, "{phrase}");
    }
}

#[test]
fn any_of_forty_rolls_takes_six_from_any_other() {
    let roll = |nth| format!("[[rolls]]\nname = '{nth}'\nroll = 'd20+{nth}'\n");
    let file = format!("version = 1\n{}", String::from_iter((0..40).map(roll)));
    let card = Card::with("characters/c.toml", file).playing("c.toml");
    let (mut app, mut chosen) = (card.app(), 0);
    // Gives the roll that is then chosen, and the one in the air.
    let mut play_from = |from: usize, phrase: &str| {
        press(&mut app, &format!("R1*{} {phrase}", (from + 40 - chosen) % 40));
        let seen = seen(&app);
        chosen = seen.sheet.roll.unwrap().parse::<usize>().unwrap();
        (chosen, (seen.phase == "rolling").then_some(seen.roll))
    };
    let leads = |from| MOVES.map(|it| play_from(from, &format!("SELECT {it} X")).0);
    let (leads, mut most) = (Vec::from_iter((0..40).map(leads)), 0);
    for from in 0..40 {
        for (to, route) in routes(from, 40, |place, nth| leads[place][nth]).iter().enumerate() {
            let phrase = format!("SELECT {route} A");
            assert_eq!(play_from(from, &phrase), (to, Some(format!("d20+{to}"))), "from {from}");
            most = most.max(presses(&phrase));
        }
    }
    println!("any of 40 rolls: {most} presses");
    assert!(most <= 6, "{most}");
}
