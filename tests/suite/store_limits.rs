//! Files at and past the limit of 4 MB. `scripts/file-memory` measures what they take.

use std::fs;

use glass_dice::store::{Record, Store};

use crate::support::files::{folder_with, notices};
use crate::support::player::play_with;
use crate::support::sandbox::{BINARY, Sandbox};

const LIMIT: usize = 4 << 20;

fn record(total: i64, roll: String) -> Record {
    Record { roll, total, ..Record::default() }
}

#[test]
fn every_one_of_thousands_of_large_rolls_can_be_reached() {
    let file = "a=200{d6}\n".repeat(4000) + "[Last]\nThe end = 3d4\n";
    let folder = folder_with("rolls.txt", file);
    let arguments = ["--data-dir", folder.path().to_str().unwrap()];
    let [last, before] =
        play_with(&arguments, None, "START A R1*8 DOWN*2 A ? START A R1*8 DOWN A L1 ?");
    assert_eq!([&*last.roll, &*before.roll], ["3d4", "200{d6}"]);
}

#[test]
fn warnings_are_few_and_short_however_bad_the_files() {
    let sandbox = Sandbox::new();
    sandbox.write("data/settings.toml", &("y".repeat(LIMIT / 2) + "\n" + &"x=1\n".repeat(9999)));
    sandbox.write("data/rolls.txt", &"x\n".repeat(10_000));
    let mut command = sandbox.command(BINARY);
    let output = command.args(["roll", "fireball", "--data-dir", "data"]).output().unwrap();
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && warnings.len() < 8000, "{warnings}");
    assert_eq!(warnings.matches(": 9995 more bad lines, from line 6").count(), 2, "{warnings}");
}

#[test]
fn text_that_would_fill_the_memory_is_refused_with_its_cause() {
    let folder = folder_with("rolls.txt", vec![0x80; LIMIT]);
    let mut store = Store::read_only(folder.path(), |_| ());
    assert!(notices(&mut store).is_empty() && store.saved().is_empty());
    assert_eq!(notices(&mut store), ["Cannot read rolls.txt: its text is over 6 MB as UTF-8"]);
}

#[test]
fn a_history_at_the_limit_takes_more_and_can_still_be_read() {
    let line = |total| {
        let roll = "1".repeat(100_000);
        format!("{{\"v\":1,\"roll\":\"{roll}\",\"total\":{total},\"rigged\":false,\"dice\":[]}}\n")
    };
    let mut file: String = (0..41).map(line).collect();
    file += &"\n".repeat(LIMIT - file.len());
    let folder = folder_with("history.jsonl", file);
    for total in 41..44 {
        let mut store = Store::open(folder.path(), |_| ());
        assert_eq!(store.history().get(0).unwrap().total, total - 1);
        store.record(record(total, "1".repeat(60_000)));
        store.flush();
        assert_eq!(notices(&mut store), [""; 0]);
    }
}

#[test]
fn a_history_past_the_limit_is_kept_whole_and_a_new_one_begun() {
    let folder = folder_with("history.jsonl", vec![b'\n'; LIMIT + 1]);
    Store::open(folder.path(), |_| ()).record(record(7, "d8".into()));
    let mut store = Store::open(folder.path(), |_| ());
    assert_eq!(store.history().iter().map(|it| it.total).collect::<Vec<_>>(), [7]);
    assert_eq!(notices(&mut store), [""; 0]);
    assert_eq!(fs::read(folder.path().join("history.jsonl.kept-1")).unwrap().len(), LIMIT + 1);
}
