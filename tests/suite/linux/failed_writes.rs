//! A card that takes no writes, or only small ones.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Output;

use crate::support::command::PALADIN;
use crate::support::player::{SAVE, script};
use crate::support::sandbox::{BINARY, Sandbox, printed};

/// Runs a command for which no file can grow past so many blocks of 512 bytes.
fn run_within(blocks: u32, sandbox: &Sandbox, arguments: &str) -> Output {
    let line = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {arguments}");
    sandbox.command("/bin/sh").args(["-c", &line, BINARY]).output().unwrap()
}

fn replay_within(blocks: u32, sandbox: &Sandbox, steps: &str) -> (String, String) {
    sandbox.write("script", steps);
    let output = run_within(blocks, sandbox, "replay script --size 320x240 --data-dir data");
    let errors = String::from_utf8(output.stderr.clone()).unwrap();
    (printed(output), errors)
}

fn names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = sandbox.path(folder).read_dir().unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_character_that_stays_is_not_called_deleted() {
    let sandbox = Sandbox::new();
    sandbox.write("data/characters/zoe.toml", PALADIN);
    let (state, _) = replay_within(0, &sandbox, &script("START A DOWN Y A ?"));
    assert!(state.contains("The character is not deleted yet. Cannot save"), "{state}");
    assert_eq!(names(&sandbox, "data/characters"), ["zoe.toml"]);
}

#[test]
fn a_conversion_that_fails_leaves_no_copies_and_is_not_claimed() {
    let sandbox = Sandbox::new();
    sandbox.write("data/settings.toml", "");
    // Its copy fits in a block, and its journal does not.
    let rolls = [b"\xc9p\xe9e = d8\n".as_slice(), &[b'#'; 480]].concat();
    fs::write(sandbox.path("data/rolls.txt"), &rolls).unwrap();
    let (_, errors) = replay_within(1, &sandbox, &script(SAVE).repeat(3));
    assert!(errors.contains("Cannot save rolls.txt") && !errors.contains("now UTF-8"), "{errors}");
    assert!(!names(&sandbox, "data").iter().any(|name| name.starts_with("rolls.txt.")));
    assert_eq!(fs::read(sandbox.path("data/rolls.txt")).unwrap(), rolls);
}

#[test]
fn an_output_that_fails_leaves_the_old_file_whole() {
    for (file, arguments) in [
        ("a.png", "render d6 --out a.png"),
        ("a.png", "replay script"),
        ("a.wav", "replay wait --wav a.wav"),
        ("screenshot.png", "--screenshot 1"),
    ] {
        let sandbox = Sandbox::new();
        [("script", "shot a.png"), ("wait", "wait 5"), (file, "old")]
            .iter()
            .for_each(|(name, text)| sandbox.write(name, text));
        let before = names(&sandbox, "");
        let output = run_within(1, &sandbox, &format!("{arguments} --quick --size 320x240"));
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(errors.contains(&format!("cannot write {file}")), "{arguments}: {errors}");
        assert_eq!((&*sandbox.read(file), names(&sandbox, "")), ("old", before));
    }
}

#[test]
fn an_output_goes_through_a_link_and_keeps_the_old_permissions() {
    let sandbox = Sandbox::new();
    sandbox.write("script", "shot link.png");
    sandbox.write("a.png", "old");
    fs::set_permissions(sandbox.path("a.png"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("a.png", sandbox.path("link.png")).unwrap();
    printed(sandbox.run(&["replay", "script", "--size", "320x240"]));
    assert!(fs::read(sandbox.path("a.png")).unwrap().starts_with(b"\x89PNG"));
    assert_eq!(sandbox.path("a.png").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
