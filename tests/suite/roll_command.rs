//! `glass-dice roll`, run as a user runs it.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

use crate::support::sandbox::BINARY;

fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command.arg("roll").args(arguments).arg("--data-dir").arg(folder).env_remove("RAYLIB_MMF_RIG");
    command
}

fn run(arguments: &[&str], rig: Option<&str>) -> Output {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rolls.txt"), "[Wizard]\nSpark = 3d8+1\n").unwrap();
    command(folder.path(), arguments).envs(rig.map(|rig| ("RAYLIB_MMF_RIG", rig))).output().unwrap()
}

fn lines(arguments: &[&str], rig: Option<&str>) -> Vec<String> {
    let output = run(arguments, rig);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout.lines().map(Result::unwrap).collect()
}

fn json(line: &str) -> Value {
    serde_json::from_str(line).unwrap()
}

#[test]
fn the_seed_on_each_json_line_repeats_that_line() {
    let run = lines(&["2d6kh1+3", "--seed", "7", "--times", "4", "--json"], None);
    assert_eq!(run.len(), 4);
    assert!(run[0].starts_with(r#"{"roll":"2d6kh1+3","seed":7,"total":"#), "{}", run[0]);
    assert_ne!(run[1], run[2]);
    for line in &run {
        let roll = json(line);
        assert_eq!(
            lines(&["2d6kh1+3", "--json", "--seed", &roll["seed"].to_string()], None)[0],
            *line
        );
        let dice = roll["dice"].as_array().unwrap();
        let kept = dice.iter().find(|die| die["kept"] == true).unwrap();
        assert_eq!(roll["total"], kept["value"].as_i64().unwrap() + 3);
        assert!(dice.len() == 2 && kept["kind"] == "d6" && roll["rigged"] == false);
        assert!(kept["tilt_degrees"].as_f64().unwrap() < 5.0);
    }
}

#[test]
fn a_rigged_saved_roll_is_marked_and_ends_in_its_total() {
    assert_eq!(lines(&["spark"], Some("8,2,5")), ["(rigged) 3d8+1: [8, 2, 5] + 1 = 16"]);
    assert_eq!(json(&lines(&["d%", "--json"], Some("40"))[0])["rigged"], true);
}

#[test]
fn quick_is_an_option_and_a_setting() {
    let seconds = |extra: &[&str]| {
        let line = &lines(&[&["-1d4+10", "--json"], extra].concat(), None)[0];
        json(line)["seconds"].as_f64().unwrap()
    };
    assert!(seconds(&["--quick"]) < 0.8 && seconds(&["--set", "quick=on"]) < 0.8);
    assert!(seconds(&[]) > 0.8);
}

#[test]
fn bad_input_names_its_cause() {
    let cases: [(&[&str], _, _, _); 5] = [
        (&[], None, 2, "name a roll, as in: glass-dice roll"),
        (&["2d0"], None, 2, "^"),
        (&["d6", "--times", "0"], None, 2, "--times"),
        (&["d6"], Some("six"), 2, "RAYLIB_MMF_RIG"),
        (&["d6/(d4-1)"], Some("1"), 1, "zero"),
    ];
    for (arguments, rig, code, cause) in cases {
        let output = run(arguments, rig);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(code) && message.contains(cause), "{message}");
        assert!(output.stdout.is_empty());
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = command(folder.path(), &["d6", "--times", "100000000"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
