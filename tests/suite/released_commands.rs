//! The commands, flags, scripts and JSON of release e970e1d, against what that release printed.

use std::fs;

use serde_json::Value;

use crate::support::files::project;
use crate::support::sandbox::{BINARY, Sandbox};

/// JSON fields that follow the physics or the layout. Only their type is promised.
const FREE_FIELDS: [&str; 5] = ["seconds", "tilt_degrees", "bounds", "frame", "frames_drawn"];

const FLAGS: [(&str, &str); 8] = [
    ("", "seed quick size assets set data-dir screenshot help version"),
    ("roll", "times json quick seed set data-dir"),
    ("odds", "target json set data-dir"),
    ("render", "seed quick size assets set data-dir out icon"),
    ("replay", "seed quick size assets set data-dir wav pages workers"),
    ("bench", "size assets set data-dir"),
    ("doctor", "set data-dir"),
    ("fairness", "values seed"),
];

/// Whether `now` says all that `then` did. It may have further fields.
fn agrees(then: &Value, now: &Value) -> bool {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => then.iter().all(|(field, then)| {
            now.get(field).is_some_and(|now| match FREE_FIELDS.contains(&field.as_str()) {
                true => std::mem::discriminant(then) == std::mem::discriminant(now),
                false => agrees(then, now),
            })
        }),
        (Value::Array(then), Value::Array(now)) => {
            then.len() == now.len() && then.iter().zip(now).all(|(then, now)| agrees(then, now))
        }
        _ => then == now,
    }
}

#[test]
fn every_command_prints_what_it_did() {
    let read = |name| fs::read_to_string(project("tests/data/e970e1d").join(name)).unwrap();
    let machine = Sandbox::new();
    machine.write("script.txt", &read("script.txt"));
    machine.write("rolls.txt", &read("played/rolls.txt"));
    for case in read("commands.txt").split("$ ").skip(1) {
        let (command, printed) = case.split_once('\n').unwrap();
        let (rig, arguments) = command.split_once(' ').unwrap();
        let mut app = machine.command(BINARY);
        let output = app.env("RAYLIB_MMF_RIG", rig).args(arguments.split(' ')).output().unwrap();
        let now = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success(), "{command}");
        assert_eq!(now.lines().count(), printed.lines().count(), "{command}");
        for (then, now) in printed.lines().zip(now.lines()) {
            match (serde_json::from_str(then), serde_json::from_str(now)) {
                (Ok(then), Ok(now)) => assert!(agrees(&then, &now), "{command}:\n{then}\n{now}"),
                _ => assert_eq!(then, now, "{command}"),
            }
        }
    }
    for written in "shot.png a.wav a.png a.gif icon.png screenshot.png data/pool.json".split(' ') {
        assert!(machine.path(written).exists(), "{written}");
    }
}

#[test]
fn every_flag_is_still_offered() {
    let machine = Sandbox::new();
    for (command, flags) in FLAGS {
        let output =
            machine.command(BINARY).args(command.split_terminator(' ')).arg("--help").output();
        let help = String::from_utf8(output.unwrap().stdout).unwrap();
        for flag in flags.split(' ').map(|flag| format!("--{flag}")) {
            assert!(help.split_whitespace().any(|word| word == flag), "{command} {flag}");
        }
    }
}
