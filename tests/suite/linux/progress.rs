//! Long waits show their progress: commands on a terminal, and the odds on their page.

use std::fs::File;
use std::io::Read;
use std::process::Stdio;

use rustix::pty::{self, OpenptFlags};

use crate::support::mock::*;
use crate::support::player::play_with;
use crate::support::png;

/// What a command writes to its standard error, where that is a terminal of the test's own.
fn on_terminal(mock: &Mock, arguments: &str) -> String {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let terminal = pty::openpt(flags).unwrap();
    pty::unlockpt(&terminal).unwrap();
    let mut command = mock.command(BINARY);
    command.args(arguments.split(' ')).env("TERM", "vt100").stdout(Stdio::null());
    let mut child =
        command.stderr(pty::ioctl_tiocgptpeer(&terminal, flags).unwrap()).spawn().unwrap();
    drop(command);
    let mut shown = Vec::new();
    // It ends in an error, when the other side is closed.
    let _ = File::from(terminal).read_to_end(&mut shown);
    assert!(child.wait().unwrap().success(), "{arguments}");
    String::from_utf8(shown).unwrap()
}

#[test]
fn long_commands_show_a_bar_on_a_terminal_and_nowhere_else() {
    let mock = Mock::flip();
    mock.write("script", "tap A\nsettle\nwait 100");
    let commands = [
        ("render 3d6 --quick --size 320x240 --out a.gif", "Encoding, try 1 of"),
        ("replay script --size 320x240", "Playing"),
        ("3d6 --screenshot 100 --size 320x240", "Playing"),
        ("roll 3d6 --times 20", "Rolling"),
        ("odds 8d6!dl1", "Working out"),
        ("fairness --values 200 --seed 1", "Throwing crowds"),
    ];
    for (arguments, work) in commands {
        let shown = on_terminal(&mock, arguments);
        assert!(shown.contains(work) && shown.contains('%'), "{arguments}: {shown:?}");
        assert!(shown.ends_with("\x1b[2K"), "{arguments} leaves its bar: {shown:?}");
        let piped = mock.command(BINARY).args(arguments.split(' ')).output().unwrap();
        assert_eq!(piped.stderr, b"", "{arguments}");
    }
}

#[test]
fn in_a_script_the_odds_take_no_frames() {
    let [opened, later] = play_with(&["100d100kh50"], None, "~900 START R1 A ? ~600 ?");
    assert_eq!((&*opened.screen, opened.frames_drawn), ("odds", later.frames_drawn));
}

#[test]
fn on_the_handheld_the_odds_page_gets_its_chart_from_the_thread() {
    let mock = Mock::flip();
    mock.write("data/pool.json", r#"{"v":1,"pool":"8d6!dl1"}"#);
    mock.write("script", "wait 300\ntap START\ntap R1\nshot menu.png\ntap A\nshot chart.png");
    let arguments = ["replay", "script", "8d6!dl1", "--size", "320x240"];
    assert!(mock.command(BINARY).args(arguments).status().unwrap().success());
    let picture = |name| turned(&png::read(&mock.path(name)).to_rgb8());
    let (menu, chart) = (picture("menu.png"), picture("chart.png"));

    let _app = mock.start(&mut mock.app());
    [START, R1].into_iter().for_each(|code| mock.tap(code));
    eventually("the menu", || mock.displayed() == menu);
    mock.tap(A);
    eventually("the chart", || mock.displayed() == chart);
}
