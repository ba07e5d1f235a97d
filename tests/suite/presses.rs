//! How many presses the commonest things take.

use std::collections::VecDeque;

use crate::support::command::{BRAN, Card};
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

/// The most presses that it takes to throw one of the open sheet's rolls from another.
fn most_to_any_roll(card: &Card) -> usize {
    let (mut app, mut chosen) = (card.app(), 0);
    let names = seen(&app).sheet.rolls;
    let count = names.len();
    // Gives the roll that is then chosen, and the one in the air.
    let mut play_from = |from: usize, phrase: &str| {
        press(&mut app, &format!("R1*{} {phrase}", (from + count - chosen) % count));
        let seen = seen(&app);
        chosen = names.iter().position(|name| Some(name) == seen.sheet.roll.as_ref()).unwrap();
        (chosen, (seen.phase == "rolling").then_some(seen.roll))
    };
    let leads = |from| MOVES.map(|it| play_from(from, &format!("SELECT {it} X")).0);
    let (leads, mut most) = (Vec::from_iter((0..count).map(leads)), 0);
    let notations = Vec::from_iter((0..count).map(|it| play_from(it, "SELECT A").1.unwrap()));
    for from in 0..count {
        for (to, route) in routes(from, count, |place, nth| leads[place][nth]).iter().enumerate() {
            let phrase = format!("SELECT {route} A");
            assert_eq!(play_from(from, &phrase), (to, Some(notations[to].clone())), "from {from}");
            most = most.max(presses(&phrase));
        }
    }
    println!("any of {count} rolls: {most} presses");
    most
}

#[test]
fn any_of_forty_rolls_takes_six_from_any_other() {
    let roll = |nth| format!("[[rolls]]\nname = '{nth}'\nroll = 'd20+{nth}'\n");
    let file = format!("version = 1\n{}", String::from_iter((0..40).map(roll)));
    assert!(most_to_any_roll(&Card::with("characters/c.toml", file).playing("c.toml")) <= 6);
}

#[test]
fn so_does_any_skill_of_a_paladin() {
    // Nothing is spent here, so no throw is refused.
    let file = BRAN.replace(
        "[[rolls]]\nname = \"Wand\"\nroll = \"3d4 + $rage\"\nthen = { charges = -1 }\n",
        "",
    );
    let file = file.replace("[counters]", "[counters]\nhit_dice.max = 999");
    assert!(most_to_any_roll(&Card::with("characters/c.toml", file).playing("c.toml")) <= 6);
}
