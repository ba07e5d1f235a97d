//! A button has one meaning on every sheet, and the screen says plainly what has happened.

use glass_dice::button::Button;
use glass_dice::runtime::App;
use glass_dice::store::Store;

use crate::support::command::{Card, PALADIN, PALADIN_FILE, paladin};
use crate::support::hands::{config, overlay, press, seen, tap};
use crate::support::player::{HISTORY, PLAIN_DICE, SHEETS, Seen, play_with};

/// A pool of five dice that hit on 4, on each kind of sheet, with the presses that choose it.
fn pools() -> [(Card, &'static str); 4] {
    let character = "version = 1\nrolls = [{ name = 'Volley', roll = '5d6>=4' }]";
    [
        (Card::new(), "R1 UP*4 LEFT UP*5 RIGHT*2 DOWN"),
        (Card::new().playing("warhammer"), "DOWN*5"),
        (Card::with("characters/c.toml", character).playing("c.toml"), ""),
        (Card::with("rolls.txt", "Volley = 5d6>=4"), "START A DOWN*2 A"),
    ]
}

#[test]
fn x_carries_the_hits_on_every_sheet_and_select_with_a_does_nothing() {
    for (card, choosing) in pools() {
        let phrase = format!("{choosing} A . ? SELECT+A ? X A . ?");
        let [thrown, after, next] = card.play("6,5,4,1,1", &phrase);
        let hint = if thrown.sheet.name == "Warhammer" { "On to Wound" } else { "Use hits" };
        assert_eq!((&*thrown.roll, thrown.hint("X")), ("5d6>=4", Some(hint)));
        assert_eq!(Seen { frames_drawn: thrown.frames_drawn, ..after }, thrown);
        assert_eq!(next.roll, "3d6>=4");
    }
}

#[test]
fn carried_hits_outlast_a_restart() {
    for (card, choosing) in pools() {
        let [] = card.play("6,5,4,1,1", &format!("{choosing} A . X"));
        let [next] = card.play("", "A . ?");
        assert_eq!(next.roll, "3d6>=4", "{}", next.sheet.name);
    }
}

#[test]
fn the_hints_are_what_the_buttons_do_also_while_select_is_held() {
    use Button::*;
    for before in ["", "A .", "R1*2 A .", "R1*2 A . B", "START A A R1 UP A ."] {
        for with_select in [false, true] {
            for button in [A, B, X, Y, Up, Down, Left, Right, L1, L2, R1, R2] {
                let card = paladin();
                let mut app = card.app();
                // On a number that can go both ways, so that every step shows.
                tap(
                    &mut app,
                    &format!("{before} {}", if before.ends_with('B') { "" } else { "RIGHT" }),
                );
                app.button(Select, with_select);
                let (shown, picture) = (app.state(), overlay(&mut app));
                let names = |hint: &String| {
                    let words = hint.trim_start_matches("SELECT+").split(' ');
                    let label = button.label(false);
                    words.take(2).any(|it| it == label || !label.is_ascii() && it.contains(label))
                };
                press(&mut app, button.name());
                let has_acted = app.state() != shown || overlay(&mut app) != picture;
                let hints = shown.hints;
                assert_eq!(
                    has_acted,
                    hints.iter().any(names),
                    "{button:?} after {before}: {hints:?}"
                );
            }
        }
    }
}

#[test]
fn start_at_any_question_deletes_nothing_and_goes_back_to_the_table() {
    // The character, one of her rolls, an add-on, and a saved roll.
    for doomed in ["DOWN", "DOWN X DOWN*3", "DOWN X DOWN*3 A UP*2", "DOWN*3 X DOWN"] {
        let card = paladin();
        card.write("rolls.txt", "Dagger = d4\n");
        let [asked, left] = card.play("", &format!("{SHEETS} {doomed} Y ? START ?"));
        assert_eq!((&*asked.screen, asked.hint("START")), ("question", Some("Table")));
        assert!(["table", "play"].contains(&&*left.screen), "{}", left.screen);
        assert_eq!([card.read(PALADIN_FILE), card.read("rolls.txt")], [PALADIN, "Dagger = d4\n"]);
    }
}

#[test]
fn characters_of_one_name_do_not_share_a_result() {
    let card = paladin();
    card.write("characters/zoe2.toml", PALADIN);
    let [thrown] = card.play("", "A . ?");
    let [back] = card.play("", &format!("? {SHEETS} DOWN*2 A"));
    let [other] = card.play("", "?");
    assert!(card.read("play.json").contains("zoe2.toml") && other.sheet.name == thrown.sheet.name);
    assert_eq!((back.total, other.total, &*other.phase), (thrown.total, None, "ready"));
}

#[test]
fn a_game_with_its_own_faces_stays_when_a_number_is_changed() {
    let game = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/dragon.toml");
    let arguments = ["--quick", "--game", game, "Breathe", "--with", "heat=2"];
    let [before, after] = play_with(&arguments, Some("6"), "A . ? UP A . ?");
    assert_ne!(before.sheet.slots, after.sheet.slots);
    assert_eq!(after.verdict.as_deref(), Some("Roasted"));
    assert!(after.dice.iter().all(|die| die.face.as_deref() == Some("★★")), "{after:?}");
}

#[test]
fn a_roll_from_the_history_is_recorded_under_its_own_sheet() {
    let card = paladin();
    let phrase = format!("A . {PLAIN_DICE} {HISTORY} A . R1 A . {SHEETS} DOWN A {HISTORY} A . ?");
    let [again] = card.play("", &phrase);
    assert_eq!((&*again.roll, &*again.sheet.name), ("1d6", "Zoë the Bold"));
    let store = Store::open(card.path().as_ref(), |_| ());
    let sheets = Vec::from_iter(store.history().iter().rev().map(|record| &record.sheet));
    assert_eq!(sheets, ["Zoë the Bold", "Zoë the Bold", "", ""]);
}

#[test]
fn ironsworn_adds_its_action_die_and_sets_it_against_the_others() {
    let arguments = ["--quick", "--game", "ironsworn", "action", "--with", "stat=2"];
    let [seen] = play_with(&arguments, Some("2,5,8"), "A . ?");
    assert_eq!(seen.working, "2 + 2 = 4, against 5 and 8");
}

#[test]
fn a_group_save_marks_who_saved() {
    let arguments = ["--quick", "--game", "dnd", "group save", "--with", "creatures=3,dc=15"];
    let [seen] = play_with(&arguments, Some("13,12,20"), "A . ?");
    assert_eq!(seen.working, "#1 15 ✓ #2 14 ✗ #3 22 ✓");
}

#[test]
fn leaving_hold_mode_does_not_end_a_turn() {
    let [left, second] = Card::new().playing("yahtzee").play("", "A . UP RIGHT UP B ? A . ?");
    assert_eq!((&*left.screen, left.hint("A")), ("play", Some("Throw the rest")));
    let held = left.values(|die| die.held);
    assert_eq!((held.len(), second.throws, second.values(|die| die.held)), (2, 2, held));
}

#[test]
fn each_face_of_a_tally_stands_apart() {
    let mut app = App::new(config("40d6"), Store::in_memory());
    tap(&mut app, "A A .");
    let seen = seen(&app);
    assert!(seen.badges.len() == 6 && seen.tally().iter().sum::<i64>() == 40, "{seen:?}");
    let colour = 0xff00_0000 | u32::from_str_radix(&seen.dice[0].colour[1..], 16).unwrap();
    let rows = Vec::from_iter(overlay(&mut app).into_iter().filter(|row| row.contains(&colour)));
    let has_face = |x: usize| rows.iter().any(|row| row[x] == colour);
    let starts = Vec::from_iter((1..752).filter(|&x| has_face(x) && !has_face(x - 1)));
    assert_eq!(starts.len(), 6, "each face is on its die's colour, and its count is not");
    for x in starts.into_iter().skip(1) {
        let panel = rows[0][x - 2];
        assert!(rows.iter().all(|row| row[x - 11..x - 1] == [panel; 10]), "no gap before {x}");
    }
}

#[test]
fn a_notice_covers_no_row_of_a_page() {
    for page in ["L2", "START"] {
        let mut app = App::new(config(""), Store::in_memory());
        app.notify(&"The card is full, so changes are not saved. ".repeat(3));
        let [last, above] = [&format!("{page} UP"), "UP"].map(|phrase| {
            tap(&mut app, phrase);
            overlay(&mut app)
        });
        // The cursor's bar has left the whole of one row, and taken the whole of another.
        let changed = last.iter().zip(&above).filter(|(last, above)| last != above).count();
        assert!(app.state().notice.is_some() && changed >= 2 * 28, "{page}: {changed} rows");
    }
}

#[test]
fn letters_that_the_font_lacks_are_explained() {
    for (name, is_explained) in
        [("火球", true), ("ひのたま", true), ("화염구", true), ("Огонь", false)]
    {
        let card = Card::with(PALADIN_FILE, PALADIN.replace("Épée", name)).playing("zoe.toml");
        let [seen] = card.play("", "~2 ?");
        let told = seen.notice.unwrap_or_default();
        assert_eq!(told.contains("a letter that the font lacks"), is_explained, "{name}: {told}");
    }
}
