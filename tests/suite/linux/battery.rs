//! Where the battery is read, and when it shows.

use crate::support::mock::*;

const TOOL: &str = "customer/app/axp_test";
const PIN: &str = "sys/devices/gpiochip0/gpio/gpio59/value";

const LOW: [u8; 3] = [0xff, 0x86, 0x78];
const CHARGING: [u8; 3] = [0x7c, 0xe0, 0x8c];

fn tool(percent: u32, charging: u32) -> String {
    format!(
        "#!/bin/sh\necho '{{\"battery\":{percent}, \"voltage\":3900, \"charging\":{charging}}}'\n"
    )
}

/// Whether a colour runs for as long as the top of the battery's icon, on the mock's small screen.
fn shows(mock: &Mock, colour: [u8; 3]) -> bool {
    // Blending may round a level either way.
    let is_it = |pixel: &[u8]| pixel.iter().zip(colour).all(|(&a, b)| a.abs_diff(b) <= 1);
    mock.displayed().windows(3 * 6).any(|run| run.chunks(3).all(is_it))
}

#[test]
fn doctor_names_the_source_under_each_launcher_and_model() {
    let hung = "#!/bin/sh\nexec /bin/sleep 600\n";
    let cases: [(&[(&str, &str)], &str); 10] = [
        (&[], "no source"),
        (&[("tmp/battery", "80"), (PIN, "1\n")], "80% charging"),
        (&[("tmp/battery", "7"), (TOOL, &tool(50, 0))], "7%"),
        (&[("tmp/percBat", "500")], "charging"),
        (&[("tmp/percBat", "")], "no reading"),
        (&[(TOOL, &tool(64, 3))], "64% charging"),
        (&[(TOOL, &tool(64, 1))], "64%"),
        (&[(TOOL, &tool(1_735_289_191, 0))], "no reading"),
        (&[("tmp/battery", "41"), (TOOL, hung)], "41%"),
        (&[(PIN, "0\n")], "not charging"),
    ];
    for (files, state) in cases {
        let mock = Mock::flip();
        files.iter().for_each(|(path, text)| mock.write_program(path, text));
        let paths: Vec<String> = files.iter().map(|(path, _)| format!("/{path}")).collect();
        let from = if paths.is_empty() {
            String::new()
        } else {
            format!(", from {}", paths.join(" and "))
        };
        assert_eq!(mock.diagnosis("battery"), format!("{state}{from}"));
    }
}

#[test]
fn another_machines_files_and_programs_are_left_alone() {
    let mock = Mock::flip();
    mock.cease_to_be_a_miyoo();
    mock.write("tmp/battery", "5");
    mock.write_program(TOOL, &tool(5, 0));
    assert_eq!(mock.diagnosis("battery"), "no source");
}

#[test]
fn it_shows_by_itself_while_low_or_charging() {
    let mock = Mock::flip();
    // Without a lid there is nothing else to wake the app.
    std::fs::remove_file(mock.path(LID)).unwrap();
    mock.write("tmp/battery", "16");
    mock.write(PIN, "0\n");
    let app = mock.start(&mut mock.minui_app());
    app.await_rest();
    let plain = mock.displayed();
    assert!(!shows(&mock, LOW) && !shows(&mock, CHARGING));
    mock.write("tmp/battery", "15");
    eventually("a low battery", || shows(&mock, LOW));
    mock.tap(SELECT);
    app.await_rest();
    assert!(shows(&mock, LOW), "on a page too");
    mock.write(PIN, "1\n");
    eventually("charging", || shows(&mock, CHARGING) && !shows(&mock, LOW));
    mock.tap(B);
    mock.write("tmp/battery", "60");
    mock.write(PIN, "0\n");
    eventually("the plain table", || mock.displayed() == plain);
}

#[test]
fn the_menu_always_shows_it() {
    let screens = [None, Some("90"), Some("50")].map(|percent| {
        let mock = Mock::flip();
        percent.inspect(|percent| mock.write("tmp/battery", percent));
        let app = mock.start(&mut mock.minui_app());
        app.await_rest();
        let table = mock.displayed();
        mock.tap(START);
        mock.await_keys_read();
        app.await_rest();
        (table, mock.displayed())
    });
    let [unknown, full, half] = &screens;
    assert!(unknown.0 == full.0 && full.0 == half.0);
    assert!(unknown.1 != full.1 && full.1 != half.1);
}
