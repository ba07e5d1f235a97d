//! Sound through mock audio servers of both kinds, a mock player and a WAV.

use std::fs;

use crate::support::audio_server::{Kind, Server};
use crate::support::mock::*;

fn throw_with_server(kind: Kind) -> (Mock, Server, Running) {
    let mock = Mock::flip();
    let server = Server::new(&mock, kind);
    let app = mock.start(&mut mock.app());
    mock.tap(A);
    (mock, server, app)
}

fn finish_throw_and_quit(mock: &Mock, mut app: Running) {
    app.await_results(1);
    mock.tap(MENU);
    assert_eq!(app.exit_code(), Some(0));
}

/// Throws whenever the dice are at rest, until something holds.
fn keep_throwing(mock: &Mock, app: &Running, what: &str, mut holds: impl FnMut() -> bool) {
    let mut awaited = 0;
    eventually(what, || {
        if app.results().len() >= awaited {
            awaited = app.results().len() + 1;
            mock.tap(A);
        }
        holds()
    });
}

#[test]
fn a_server_is_set_up_and_then_hears_clicks_unless_sound_is_off() {
    for kind in Kind::BOTH {
        let mock = Mock::flip();
        let mut server = Server::new(&mock, kind);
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
}

#[test]
fn doctor_names_the_server_and_asks_it_nothing() {
    assert!(Mock::flip().diagnosis("sound").starts_with("found no audio server"));
    let names = ["pipes, at /tmp/audio_fifo_server", "sockets, at @/audioserver"];
    for (kind, name) in Kind::BOTH.into_iter().zip(names) {
        let mock = Mock::flip();
        let mut server = Server::new(&mock, kind);
        assert_eq!(mock.diagnosis("sound"), format!("audio server on {name}"));
        assert_eq!(server.listen(), 0);
    }
}

#[test]
fn a_server_that_is_absent_costs_only_the_sound_and_is_found_when_it_comes() {
    for kind in Kind::BOTH {
        let mock = Mock::flip();
        let app = mock.start(&mut mock.app());
        mock.tap(A);
        eventually("the note", || app.errors().contains("found no audio server"));
        let mut server = Server::new(&mock, kind);
        keep_throwing(&mock, &app, "sound", || server.serve());
        finish_throw_and_quit(&mock, app);
    }
}

#[test]
fn pipes_that_a_dead_server_left_do_not_hide_one_on_sockets() {
    let mock = Mock::flip();
    drop(Server::new(&mock, Kind::Pipes));
    let mut server = Server::new(&mock, Kind::Sockets);
    let app = mock.start(&mut mock.app());
    keep_throwing(&mock, &app, "sound", || server.serve());
}

#[test]
fn a_late_reply_still_has_a_reader_and_sound_follows() {
    for kind in Kind::BOTH {
        let (mock, mut server, app) = throw_with_server(kind);
        eventually("a request", || server.listen() == 1);
        eventually("the note", || app.errors().contains("does not answer"));
        app.await_results(1);
        app.await_rest();
        keep_throwing(&mock, &app, "sound", || server.serve());
        assert_eq!(server.asked.len(), 3, "{kind:?}");
        finish_throw_and_quit(&mock, app);
    }
}

#[test]
fn a_reply_that_comes_after_the_app_has_ended_still_has_a_reader() {
    for kind in Kind::BOTH {
        let (mock, mut server, app) = throw_with_server(kind);
        eventually("a request", || server.listen() == 1);
        finish_throw_and_quit(&mock, app);
        server.answer();
        eventually("the reader to take it and leave", || !server.has_reader());
    }
}

#[test]
fn a_server_that_takes_no_samples_holds_up_no_frame() {
    for kind in Kind::BOTH {
        let (mock, mut server, app) = throw_with_server(kind);
        eventually("the set-up", || {
            server.answer();
            server.asked.len() >= 3
        });
        app.await_results(1);
        eventually("samples", || server.backlog() > 0);
        assert!(server.backlog() <= 4096, "{kind:?} lags by {} bytes", server.backlog());
        finish_throw_and_quit(&mock, app);
    }
}

#[test]
fn a_server_that_dies_mid_throw_or_mid_request_is_found_again_when_it_returns() {
    for (kind, has_played) in Kind::BOTH.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let (mock, mut server, app) = throw_with_server(kind);
        eventually("its cue", || if has_played { server.serve() } else { server.listen() == 1 });
        drop(server);
        keep_throwing(&mock, &app, "the note", || app.errors().contains("no sound for now"));
        let mut server = Server::new(&mock, kind);
        keep_throwing(&mock, &app, "sound again", || server.serve());
        finish_throw_and_quit(&mock, app);
    }
}

#[test]
fn a_desktop_uses_the_first_player_that_works() {
    let mock = Mock::flip();
    mock.cease_to_be_a_miyoo();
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
