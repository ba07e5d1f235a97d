//! Sound through a mock audio server, a mock player and a WAV.

use std::fs::{self, File};
use std::io::Write;

use crate::mock::*;

/// The far ends of the audio server's pipes. It serves only when a test makes it.
struct Server {
    samples: File,
    requests: File,
    replies: File,
    /// Each request's code and value.
    asked: Vec<[u32; 2]>,
    heard: Vec<u8>,
}

impl Server {
    fn new(mock: &Mock) -> Self {
        let [samples, requests, replies] = ["server", "ioctl_req", "ioctl_res"]
            .map(|name| mock.pipe(&format!("tmp/audio_fifo_{name}")));
        Self { samples, requests, replies, asked: Vec::new(), heard: Vec::new() }
    }

    fn answer(&mut self) {
        for request in drain(&self.requests).chunks(24) {
            let word =
                |index: usize| u32::from_le_bytes(request[4 * index..][..4].try_into().unwrap());
            assert_eq!(word(5), 4, "the argument's size");
            self.asked.push([word(0), word(1)]);
            self.replies.write_all(&[&[0; 8], &request[4..]].concat()).unwrap();
        }
    }

    /// Takes what is there. Returns whether anything but silence has come so far.
    fn serve(&mut self) -> bool {
        self.answer();
        self.heard.extend(drain(&self.samples));
        self.heard.iter().any(|&byte| byte != 0)
    }
}

fn finish_throw_and_quit(mock: &Mock, mut app: Running) {
    app.await_results(1);
    mock.tap(MENU);
    assert_eq!(app.exit_code(), Some(0));
}

#[test]
fn the_server_is_set_up_and_then_hears_clicks_unless_sound_is_off() {
    let mock = Mock::flip();
    let mut server = Server::new(&mock);
    let app = mock.start(mock.app().args(["--set", "sound=off"]));
    mock.tap(A);
    finish_throw_and_quit(&mock, app);
    assert!(!server.serve() && server.asked.is_empty());

    let app = mock.start(&mut mock.app());
    mock.tap(A);
    eventually("a click", || server.serve());
    assert_eq!(server.asked, [[0xc004_5005, 0x10], [0xc004_5006, 2], [0xc004_5002, 48_000]]);
    finish_throw_and_quit(&mock, app);
}

#[test]
fn an_absent_or_mute_server_costs_only_the_sound() {
    for (has_pipes, note) in [(false, "found no audio server"), (true, "does not answer")] {
        let mock = Mock::flip();
        let _server = has_pipes.then(|| Server::new(&mock));
        let app = mock.start(&mut mock.app());
        mock.tap(A);
        eventually(note, || app.errors().contains(note));
        finish_throw_and_quit(&mock, app);
    }
}

#[test]
fn a_slow_server_holds_up_no_frame() {
    let mock = Mock::flip();
    let mut server = Server::new(&mock);
    let app = mock.start(&mut mock.app());
    mock.tap(A);
    eventually("the set-up", || {
        server.answer();
        server.asked.len() >= 3
    });
    // The whole throw is drawn while the server has not taken one sample.
    app.await_results(1);
    assert!((1..=4096).contains(&rustix::io::ioctl_fionread(&server.samples).unwrap()));
    finish_throw_and_quit(&mock, app);
}

#[test]
fn a_server_that_dies_mid_throw_is_found_again_when_it_returns() {
    let mock = Mock::flip();
    let mut server = Server::new(&mock);
    let app = mock.start(&mut mock.app());
    mock.tap(A);
    eventually("a click", || server.serve());
    drop(server);
    app.await_results(1);
    let mut throws = 1;
    let mut throw_if_idle = || {
        if app.results().len() >= throws {
            throws += 1;
            mock.tap(A);
        }
    };
    eventually("the note", || {
        throw_if_idle();
        app.errors().contains("does not answer")
    });
    let mut server = Server::new(&mock);
    eventually("sound again", || {
        throw_if_idle();
        server.serve()
    });
    finish_throw_and_quit(&mock, app);
}

#[test]
fn a_desktop_uses_the_first_player_that_works() {
    let mock = Mock::flip();
    fs::rename(mock.path(KEYS), mock.path("dev/input/event1")).unwrap();
    fs::rename(mock.path("sys/class/input/event0"), mock.path("sys/class/input/event1")).unwrap();
    mock.write_program("bin/pacat", "#!/bin/sh\nexit 1\n");
    mock.write_program("bin/aplay", "#!/bin/sh\nexec /bin/cat >heard\n");
    let app = mock.start(&mut mock.app());
    mock.tap(A);
    eventually("a click", || {
        fs::read(mock.path("heard")).is_ok_and(|heard| heard.iter().any(|&b| b != 0))
    });
    finish_throw_and_quit(&mock, app);
}

#[test]
fn replay_writes_the_sound_in_step_with_the_frames() {
    let mock = Mock::flip();
    let record = |script: &str, volume: &str| -> Vec<i32> {
        mock.write("script", script);
        let arguments =
            ["replay", "script", "6d6", "--seed", "1", "--size", "320x240", "--wav", "out.wav"];
        assert!(
            mock.command(BINARY)
                .args(arguments)
                .args(["--set", volume])
                .status()
                .unwrap()
                .success()
        );
        let wav = fs::read(mock.path("out.wav")).unwrap();
        let word = |at: usize| u32::from_le_bytes(wav[at..at + 4].try_into().unwrap()) as usize;
        assert_eq!(
            (&wav[..4], &wav[8..16], &wav[36..40]),
            (&b"RIFF"[..], &b"WAVEfmt "[..], &b"data"[..])
        );
        assert_eq!((word(4), word(24), word(40)), (wav.len() - 8, 48_000, wav.len() - 44));
        let peak = |frame: &[u8]| {
            frame.chunks(2).map(|s| i32::from(i16::from_le_bytes([s[0], s[1]])).abs()).max()
        };
        wav[44..].chunks(800 * 4).filter_map(peak).collect()
    };
    let script = "wait 10\ntap A\nwait 40\nlid closed\nwait 48";
    let (loud, soft) = (record(script, "volume=1"), record(script, "volume=0.5"));
    assert_eq!(loud.len(), 100);
    let peak = |frames: &[i32]| frames.iter().copied().max().unwrap();
    assert_eq!(
        (peak(&loud[..10]), peak(&loud[52..])),
        (0, 0),
        "before the throw, and under the lid"
    );
    assert!(peak(&loud) > 2_000 && (peak(&loud) - 2 * peak(&soft)).abs() <= 2);
}
