//! The player's files, when the app is signalled or started twice.

use std::fs;

use glass_dice::store::Store;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rustix::process::Signal;

use crate::support::mock::*;
use crate::support::player::{EDIT_SAVED, HISTORY, SAVE, SETTINGS_PAGE, play_with};

#[test]
fn every_throw_is_recorded_once_under_random_presses_and_signals() {
    let (mock, mut random) = (Mock::flip(), ChaCha8Rng::seed_from_u64(1));
    let (mut begun, mut is_plain) = (0, true);
    for ending in (0..7).cycle().take(14) {
        let mut command = mock.command(BINARY);
        let mut app = mock.start(command.args(["--data-dir", "data"]));
        let before = begun;
        // Each move throws once, whether or not dice are in the air.
        for _ in 0..random.random_range(1..5) {
            let presses: &[u16] = match *[SELECT, R1, START].choose(&mut random).unwrap() {
                SELECT => &[SELECT, A],
                R1 => &[R1, SELECT, A],
                // From the plain dice to the first game, or back.
                _ if is_plain => &[START, A, DOWN, DOWN, A, A],
                _ => &[START, A, A, A],
            };
            is_plain ^= presses[0] == START;
            presses.iter().for_each(|&code| mock.tap(code));
            begun += 1;
            mock.await_keys_read();
            std::thread::sleep(std::time::Duration::from_millis(random.random_range(0..120)));
        }
        match ending {
            0 => mock.tap(MENU),
            1 => app.signal(Signal::TERM),
            2 => app.signal(Signal::INT),
            3 => app.signal(Signal::HUP),
            4 => {
                eventually("a wait for the next frame", || app.status("State:").starts_with('S'));
                [Signal::STOP, Signal::TERM, Signal::CONT]
                    .into_iter()
                    .for_each(|it| app.signal(it));
            }
            5 => app.signal(Signal::QUIT),
            _ => {
                mock.write(LID, "0\n");
                std::thread::sleep(std::time::Duration::from_millis(300));
                app.signal(Signal::TERM);
            }
        }
        assert_eq!(app.exit_code(), Some(0));
        assert_eq!((mock.records(), app.results().len()), (begun, begun - before), "{ending}");
    }
}

#[test]
fn a_throw_that_is_killed_in_the_air_is_recorded_at_the_next_start() {
    let mock = Mock::flip();
    let mut app = mock.start(mock.command(BINARY).args(["--data-dir", "data"]));
    // The dice stay in the hand for three seconds.
    mock.key(A, 1);
    eventually("the begun throw", || mock.read("data/turn.json").contains("begun"));
    app.signal(Signal::KILL);
    app.exit_code();
    assert_eq!(mock.records(), 0);
    let folder = mock.path("data");
    let [back] = play_with(&["--data-dir", folder.to_str().unwrap()], None, "?");
    assert_eq!((&*back.phase, mock.records()), ("settled", 1));
}

#[test]
fn a_second_copy_plays_on_read_only_and_says_so() {
    let mock = Mock::flip();
    let mut first = mock.start(&mut mock.app());
    [A, START, DOWN, DOWN, DOWN, A, START].into_iter().for_each(|code| mock.tap(code));
    eventually("the files", || {
        mock.records() == 1 && mock.read("data/rolls.txt").contains("1d20 = 1d20")
    });
    first.await_rest();
    let files = || {
        let entries = mock.path("data").read_dir().unwrap().flatten();
        entries.map(|entry| (entry.path(), fs::read(entry.path()).unwrap())).collect::<Vec<_>>()
    };
    let before = files();

    let phrase =
        &format!("~2 ? {HISTORY} A . ? UP {SAVE} ? {EDIT_SAVED} Y A ? START {SETTINGS_PAGE} RIGHT");
    let folder = mock.path("data");
    let arguments = ["3d8", "--data-dir", folder.to_str().unwrap()];
    let [start, again, saved, deleted] = play_with(&arguments, None, phrase);
    assert!(start.notice.unwrap().contains("read-only"));
    assert_eq!((&*again.roll, &*again.phase), ("1d20", "settled"), "it has the history too");
    for state in [saved, deleted] {
        let told = state.notice.unwrap();
        assert!(told.contains("is not kept") && told.contains("Another copy"), "{told}");
    }
    assert!(files() == before);

    // The lock ends with its process, however that ends.
    first.signal(Signal::KILL);
    first.exit_code();
    let [saved] = play_with(&arguments, None, &format!("{SAVE} ?"));
    assert_eq!(saved.notice.unwrap(), "Saved as 3d8 in My rolls");
    let rolls = Store::read_only(&folder, |_| ()).saved().len();
    assert_eq!(rolls, 2);
}
