//! The real binary, killed in the middle of its saves.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use glass_dice::store::Store;

use crate::support::files::saved_rolls;
use crate::support::player::{SAVE, SETTINGS_PAGE, script};
use crate::support::sandbox::BINARY;

const ROLLS: &str = "# The player's own\n[Game]\nFireball = 8d6\n";
const SETTINGS: &str = "# The player's own\nior = 1.85\n";
const FILES: [&str; 3] = ["rolls.txt", "settings.toml", "pool.json"];

/// Throws, raises the modifier, saves the roll and changes a setting: a write to every file.
fn turn() -> String {
    script(&format!("A A . RIGHT UP LEFT {SAVE} {SETTINGS_PAGE} RIGHT START"))
}

fn replay(folder: &Path, script: &str) -> Command {
    fs::write(folder.join("script"), script).unwrap();
    let mut command = Command::new(BINARY);
    command.arg("replay").arg(folder.join("script")).arg("--data-dir").arg(folder);
    command.args(["--size", "640x480", "--set", "quick=on"]).stdout(Stdio::null());
    command
}

fn whole_records(folder: &Path) -> String {
    let file = fs::read_to_string(folder.join("history.jsonl")).unwrap_or_default();
    file.split_inclusive('\n').filter(|line| line.ends_with('\n')).collect()
}

#[test]
fn a_kill_during_a_save_loses_nothing_that_was_stored() {
    let place = tempfile::tempdir().unwrap();
    let folder = place.path();
    fs::write(folder.join("rolls.txt"), ROLLS).unwrap();
    fs::write(folder.join("settings.toml"), SETTINGS).unwrap();
    let mut cut_short = 0;
    for (round, name) in FILES.iter().cycle().take(12).enumerate() {
        let before = Store::read_only(folder, |_| ());
        let journal = folder.join(format!("{name}.journal"));
        // One left from an earlier round would be a partial one, which counts for nothing.
        let _ = fs::remove_file(&journal);
        let mut app = replay(folder, &turn().repeat(8)).spawn().unwrap();
        while !journal.exists() && app.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_micros(20));
        }
        thread::sleep(Duration::from_micros(100) * (round / FILES.len()) as u32);
        app.kill().unwrap();
        app.wait().unwrap();
        cut_short += usize::from(journal.exists());

        let records = whole_records(folder);
        let restart = replay(folder, "wait 1\n").output().unwrap();
        let warnings = String::from_utf8_lossy(&restart.stderr);
        assert!(restart.status.success() && warnings.is_empty(), "{warnings}");
        assert_eq!(whole_records(folder), records);
        let file = |name| fs::read_to_string(folder.join(name)).unwrap();
        assert!(
            file("rolls.txt").starts_with(ROLLS) && file("settings.toml").starts_with(SETTINGS)
        );
        let mut after = Store::read_only(folder, |_| ());
        assert!(saved_rolls(&after).starts_with(&saved_rolls(&before)));
        assert!(after.stored_pool().is_some() || before.stored_pool().is_none());
        assert_eq!(after.next_notice(), None);
    }
    let names = folder.read_dir().unwrap().map(|file| file.unwrap().file_name());
    let copies: Vec<_> = names.filter(|name| name.to_str().unwrap().ends_with("-1")).collect();
    assert!(copies.is_empty(), "nothing was damaged, yet there are {copies:?}");
    assert!(cut_short > 0, "no kill landed inside a save");
    assert!(
        !whole_records(folder).is_empty() && Store::read_only(folder, |_| ()).saved().len() > 1
    );
    assert_ne!(fs::read_to_string(folder.join("settings.toml")).unwrap(), SETTINGS);
}
