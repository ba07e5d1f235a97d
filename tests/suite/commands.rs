//! The commands with a picture, and what bad arguments get.

use std::fs::{self, File};
use std::process::Stdio;

use glass_dice::platform::Machine;
use glass_dice::runtime::examine;
use serde_json::Value;

use crate::support::files::EDITORS;
use crate::support::png;
use crate::support::sandbox::{BINARY, Sandbox, printed};

const SMALL: [&str; 4] = ["--size", "320x240", "--seed", "3"];

fn replay(sandbox: &Sandbox, script: &str, arguments: &[&str]) -> Vec<Value> {
    sandbox.write("script", &script.replace(';', "\n"));
    let lines = printed(sandbox.run(&[&["replay", "script"], arguments, &SMALL].concat()));
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn picture(sandbox: &Sandbox, name: &str) -> image::RgbImage {
    png::read(&sandbox.path(name)).to_rgb8()
}

#[test]
fn bad_input_names_its_cause_with_the_right_exit_code() {
    let sandbox = Sandbox::new();
    sandbox.write("typo", "shot early.png\ntap Q\n");
    sandbox.write("endless", "settle\n");
    sandbox.write("shot", "shot no/such/a.png\n");
    let cases = [
        ("2d0", 2, "^"),
        ("--seed 3 roll 2d6", 2, "options go after the command"),
        ("--bogus", 2, "--bogus"),
        ("2d6 --size 9x9", 2, "320x240"),
        ("2d6 --seed many", 2, "--seed"),
        ("2d6 --set nothing=1", 2, "ior"),
        ("2d6 --set ior=9", 2, "ior"),
        ("2d6 --assets no/such", 2, "no/such"),
        ("render --out a.png", 2, "name a roll"),
        ("render d6 --out a.bmp", 2, ".gif"),
        ("render d6 --quick --out no/such/a.png", 1, "cannot write no/such/a.png"),
        ("completions dos", 2, "powershell"),
        ("manpage --out typo/man", 1, "cannot write typo/man"),
        ("replay missing", 1, "cannot read the script missing"),
        ("replay typo", 1, "line 2: there is no button \"Q\""),
        ("replay endless", 1, "line 1: no result after 7200 frames"),
        ("replay shot", 1, "line 1: cannot write"),
        ("replay shot --pages 4", 2, "--pages"),
        ("replay shot --wav no/such/a.wav", 1, "cannot write no/such/a.wav"),
    ];
    for (arguments, code, cause) in cases {
        let output = sandbox.run(&arguments.split(' ').collect::<Vec<_>>());
        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(code), "{arguments}: {errors}");
        assert!(errors.contains(cause) && !errors.contains("panicked"), "{arguments}: {errors}");
    }
    assert!(!sandbox.path("early.png").exists(), "a bad script must not half run");
    for variable in ["RAYLIB_MMF_RIG", "GLASS_DICE_LOG_LIMIT"] {
        let output = sandbox.command(BINARY).arg("d6").env(variable, "six").output().unwrap();
        assert!(
            output.status.code() == Some(2)
                && String::from_utf8_lossy(&output.stderr).contains(variable)
        );
    }
}

#[test]
fn replay_counts_frames_rests_and_stores_only_when_asked() {
    let sandbox = Sandbox::new();
    let script =
        "wait 3;state;down A;down A;up B;up A;settle;wait 90;state;wait 50;state;tap MENU;state";
    let states = replay(&sandbox, script, &["-1d4+10", "--quick"]);
    let [ready, settled, rested] = &states[..] else { panic!("Menu must end the script") };
    assert_eq!(
        (&ready["frame"], &ready["frames_drawn"], &ready["phase"]),
        (&3.into(), &1.into(), &"ready".into())
    );
    assert_eq!(settled["total"], 10 - settled["dice"][0]["value"].as_i64().unwrap());
    assert_eq!(rested["frames_drawn"], settled["frames_drawn"]);
    assert_eq!(rested["frame"], settled["frame"].as_u64().unwrap() + 50);
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 1, "only the script is there");
    replay(&sandbox, "tap A;settle", &["3d8", "--quick", "--data-dir", "kept"]);
    assert!(sandbox.read("kept/history.jsonl").contains("3d8"));
}

#[test]
fn a_script_reads_the_same_from_any_editor() {
    let sandbox = Sandbox::new();
    let script = "# Le dé\ntap A\nsettle\nshot \"dé.png\"\nstate\n";
    let played = EDITORS.map(|save| {
        fs::write(sandbox.path("script"), save(script)).unwrap();
        let out = printed(sandbox.run(&[&["replay", "script", "--quick"], &SMALL[..]].concat()));
        fs::remove_file(sandbox.path("dé.png")).unwrap();
        out
    });
    assert!(played.iter().all(|out| out.contains("settled") && *out == played[0]), "{played:?}");
}

#[test]
fn a_closed_lid_draws_nothing_in_replay() {
    let states = replay(
        &Sandbox::new(),
        "tap A;state;lid closed;settle;state;lid open;wait 1;state",
        &["2d6"],
    );
    let drawn: Vec<_> =
        states.iter().map(|state| state["frames_drawn"].as_u64().unwrap()).collect();
    assert_eq!(drawn, [2, 2, 3]);
}

#[test]
fn render_screenshot_replay_and_a_blind_roll_agree() {
    let sandbox = Sandbox::new();
    let with = |arguments: &[&str]| printed(sandbox.run(&[arguments, &SMALL].concat()));
    let result = with(&["render", "2d6", "+", "d20", "--out", "still.PNG"]);
    assert_eq!(with(&["2d6+d20", "--screenshot", "600"]), result);
    assert_eq!(with(&["2d6+d20"]), result);
    let states = replay(&sandbox, "tap A;settle;wait 300;state;shot replay.png", &["2d6+d20"]);
    assert!(result.trim_end().ends_with(&format!(" {}", states[0]["total"])), "{result}");
    let still = picture(&sandbox, "still.PNG");
    assert!(
        still == picture(&sandbox, "screenshot.png") && still == picture(&sandbox, "replay.png")
    );
}

#[test]
fn the_gif_plays_the_throw_in_real_time_and_ends_on_the_result() {
    let sandbox = Sandbox::new();
    for name in ["a.gif", "a.png"] {
        printed(sandbox.run(&[&["render", "3d6", "--quick", "--out", name], &SMALL[..]].concat()));
    }
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(File::open(sandbox.path("a.gif")).unwrap()).unwrap();
    let (mut shown, mut delays) = (vec![0; 320 * 240 * 3], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let pixels = shown.chunks_mut(3).zip(frame.buffer.chunks(4));
        pixels.filter(|(_, new)| new[3] != 0).for_each(|(old, new)| old.copy_from_slice(&new[..3]));
        delays.push(frame.delay);
    }
    assert!(
        delays.len() > 10 && delays[..3] == [3, 3, 4] && delays.last() > Some(&100),
        "{delays:?}"
    );
    let still = picture(&sandbox, "a.png").into_raw();
    let error: usize = still.iter().zip(&shown).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
    assert!(error < 4 * still.len(), "off by {} levels on average", error / still.len());
}

#[test]
fn an_icon_is_square_with_clear_corners() {
    let sandbox = Sandbox::new();
    printed(sandbox.run(&["render", "d20", "--icon", "74", "--out", "icon.png"]));
    let icon = png::read(&sandbox.path("icon.png")).to_rgba8();
    let (corner, [red, _, blue, alpha]) = (icon.get_pixel(0, 0).0, icon.get_pixel(20, 37).0);
    assert_eq!((icon.dimensions(), corner[3], alpha), ((74, 74), 0, 255));
    assert!(blue > red, "a d20 is blue");
}

#[test]
fn the_picture_variables_take_effect() {
    let sandbox = Sandbox::new();
    sandbox.write("script", "shot a.png");
    let shot = |variable: &str, arguments: &[&str]| {
        let mut command = sandbox.command(BINARY);
        printed(
            command
                .args(["replay", "script"])
                .args(SMALL)
                .args(arguments)
                .env(variable, "")
                .output()
                .unwrap(),
        );
        picture(&sandbox, "a.png")
    };
    let plain = shot("NOTHING", &[]);
    assert!(shot("RAYLIB_MMF_SHOWFPS", &[]) != plain);
    let wireframe = shot("DIE_WIREFRAME", &[]);
    assert!(wireframe != plain && wireframe == shot("NOTHING", &["--set", "edge_strength=1"]));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("script", "state");
    for arguments in [
        &["doctor"][..],
        &["replay", "script"],
        &["d6", "--quick"],
        &["completions", "zsh"],
        &["manpage"],
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            sandbox.command(BINARY).args(arguments).stdout(Stdio::from(writer)).output().unwrap();
        assert!(
            output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("error:")
        );
    }
}

#[test]
fn bench_leaves_a_report_of_every_scene_beside_the_manuals_prediction() {
    let sandbox = Sandbox::new();
    let out = printed(sandbox.run(&["bench", "--size", "320x240", "--data-dir", "data"]));
    let report = sandbox.read("data/bench.txt");
    assert!(
        out.starts_with(&report) && report.contains("NEON:") && report.contains("memory, 320x240")
    );
    for scene in ["rolling", "orbit", "closeup", "crowd", "single"] {
        let rows: Vec<_> = report.lines().filter(|line| line.starts_with(scene)).collect();
        let figures: Vec<f64> =
            rows[0].split_whitespace().skip(1).map(|figure| figure.parse().unwrap()).collect();
        let [frames, _, _, _, worst, _, _, p90, modelled] = figures[..] else { panic!("{report}") };
        assert!(frames > 200.0 && p90 <= worst && rows[1].contains("shadows"), "{report}");
        let row = format!("| {scene} | {modelled:.1} |");
        assert!(
            include_str!("../../docs/dev/performance.md").contains(&row),
            "the manual lacks {row}"
        );
    }
}

#[test]
fn the_doctor_tells_a_machine_that_is_no_miyoo() {
    let root = tempfile::tempdir().unwrap();
    assert!(examine(&Machine::at(root.path()), root.path(), true).contains("not a Miyoo"));
}
