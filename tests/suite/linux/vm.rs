//! Each zip on a real ARMv7 kernel, started as its launcher starts it. Run by `scripts/test-vm`.

use std::process::Command;

use image::{GenericImageView, RgbImage, imageops};
use serde_json::Value;

use crate::support::emulator::{CardImage, Emulator, Screen, succeed};
use crate::support::files::project;
use crate::support::png;

const FLIP: Screen = Screen { width: 752, height: 560, pages: 2 };
const MINI: Screen = Screen { width: 640, height: 480, pages: 2 };

/// Gives the machine's own power button the name of a Miyoo's keys.
const POSE_AS_MIYOO: &str =
    "echo soc:gpio_keys >/tmp/name && mount --bind /tmp/name /sys/class/input/event0/device/name";

struct Launcher {
    zip: &'static str,
    /// The app's folder, the player's files and the log's folder, from the card's root.
    folder: &'static str,
    data: &'static str,
    logs: &'static str,
    /// A shell line that ends by starting `$app/launch.sh`.
    start: &'static str,
}

const MINUI: Launcher = Launcher {
    zip: "minui",
    folder: "Tools/miyoomini/Glass Dice.pak",
    data: ".userdata/miyoomini/glass-dice",
    logs: ".userdata/miyoomini/logs",
    start: "export USERDATA_PATH=\"${data%/*}\" LOGS_PATH=\"$logs\" LD_PRELOAD=libpadsp.so; cd /; exec \"$app/launch.sh\"",
};
const LEGACY: Launcher = Launcher {
    zip: "miniui-legacy",
    folder: "Tools/Glass Dice.pak",
    data: ".userdata/glass-dice",
    logs: ".userdata/logs",
    ..MINUI
};
const ONION: Launcher = Launcher {
    zip: "onion",
    folder: "App/GlassDice",
    data: "App/GlassDice",
    logs: "App/GlassDice",
    start: "echo 752x560 >/tmp/screen_resolution; export HOME=/mnt/SDCARD/RetroArch; cd $app; exec ./launch.sh",
};
const ALLIUM: Launcher = Launcher {
    zip: "allium",
    folder: "Apps/Glass Dice.pak",
    data: "Apps/Glass Dice.pak",
    logs: "Apps/Glass Dice.pak",
    start: "cd \"$app\"; exec \"$app/launch.sh\"",
};

impl Launcher {
    fn boot<'a>(&self, card: &'a CardImage, screen: Screen) -> Emulator<'a> {
        let mut machine = Emulator::boot(card, screen);
        let Self { folder, data, logs, .. } = self;
        machine.run(&format!(
            "app='/mnt/SDCARD/{folder}' data='/mnt/SDCARD/{data}' logs='/mnt/SDCARD/{logs}'"
        ));
        machine.run("mkdir -p \"$logs\"; log=$logs/glass-dice.txt");
        machine
    }

    fn launch(&self, machine: &mut Emulator, arguments: &str) {
        machine.run(&format!("rm -f \"$log\"; ({} {arguments}) & pid=$!", self.start));
        machine.until("grep -qs '^Drawing on' \"$log\"");
    }

    /// Rolls, quits, is updated and rigged, restarts, rolls again, and still has all its history.
    fn play_a_night(&self, screen: Screen) {
        let card = CardImage::with_zip(self.zip);
        let mut machine = self.boot(&card, screen);
        machine.run(POSE_AS_MIYOO);
        self.launch(&mut machine, "");
        let first = throw(&mut machine);
        let log = machine.run("cat \"$log\"");
        let mode = format!("{}x{}, 32 bits", screen.width, screen.height);
        for finding in ["NEON:        in use", &mode, &format!("pages {},", screen.pages)] {
            assert!(log.contains(finding), "{finding} is not in {log}");
        }
        quit(&mut machine);
        assert!(machine.displayed().iter().all(|&byte| byte == 0));
        assert_eq!(machine.run("cat /sys/class/graphics/fb0/pan"), "0,0");
        machine.run("umount /mnt/SDCARD");
        drop(machine);

        card.unzip(self.zip);
        let mut machine = self.boot(&card, screen);
        machine.run(POSE_AS_MIYOO);
        machine.run("sed -i 's/^#export RAYLIB_MMF_RIG/export RAYLIB_MMF_RIG/' \"$app/launch.sh\"");
        self.launch(&mut machine, "");
        assert_eq!(throw(&mut machine), 20);
        machine.run("kill -STOP $pid; kill -CONT $pid; kill $pid; wait $pid");
        let summary =
            |record: &Value| (record["total"].as_i64().unwrap(), record["rigged"] == true);
        assert_eq!(
            history(&mut machine).iter().map(summary).collect::<Vec<_>>(),
            [(first, false), (20, true)]
        );

        if let Ok(config) =
            std::fs::read(card.path("unpacked").join(self.folder).join("config.json"))
        {
            let config: Value = serde_json::from_slice(&config).unwrap();
            machine.run(&format!(
                "test -s {} && test -x \"$app\"/{}",
                config["icon"], config["launch"]
            ));
        }
        machine.run("cd \"$app/licences\" && grep -q rapier3d crates.txt && ls glass-dice.txt font.txt assets.txt");
    }
}

/// Presses A, and returns the total that the log gets.
fn throw(machine: &mut Emulator) -> i64 {
    machine.press("spc");
    machine.until("grep -q 'd20' \"$log\"");
    machine.run("grep d20 \"$log\"").split_whitespace().last().unwrap().parse().unwrap()
}

/// Presses Menu, and waits for the app to end without an error.
fn quit(machine: &mut Emulator) {
    machine.press("esc");
    machine.run("wait $pid");
}

/// The complete records on the card.
fn history(machine: &mut Emulator) -> Vec<Value> {
    let text = machine.run("cat \"$data/history.jsonl\"; echo");
    let records = text.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    records.filter(|record| record["total"].is_i64()).collect()
}

#[test]
#[ignore = "run by scripts/test-vm"]
fn a_throws_the_dice_into_the_framebuffer_and_menu_quits() {
    let card = CardImage::with_zip("minui");
    // What the same binary paints for the same seed, and where it says that the dice lie.
    std::fs::write(card.path("script"), "tap A\nsettle\nwait 300\nstate\nshot expected.png")
        .unwrap();
    let mut replay = Command::new("qemu-arm");
    replay
        .arg(project("target/armv7-unknown-linux-gnueabihf/release/glass-dice"))
        .current_dir(card.folder.path());
    let state = succeed(replay.args(["replay", "script", "2d6+d20", "--seed", "7"]));
    let state: Value = serde_json::from_str(&state).unwrap();
    let expected = png::read(&card.path("expected.png")).to_rgb8();
    let shows_die = |picture: &RgbImage, die: &Value| {
        let [x0, y0, x1, y1] =
            [0, 1, 2, 3].map(|side| die["bounds"][side].as_u64().unwrap() as u32);
        let crop = |picture: &RgbImage| picture.view(x0, y0, x1 - x0, y1 - y0).to_image();
        crop(picture) == crop(&expected)
    };
    let dice = state["dice"].as_array().unwrap();
    assert_eq!(dice.len(), 3);

    let mut machine = MINUI.boot(&card, FLIP);
    machine.run("echo 'wait 1' >/tmp/script; echo 'tap A' >>/tmp/script");
    machine.run("\"$app/glass-dice\" replay /tmp/script 2d6+d20 --data-dir \"$data\"");
    for is_miyoo in [false, true] {
        if is_miyoo {
            machine.run(POSE_AS_MIYOO);
        }
        let upright = |machine: &mut Emulator| match machine.displayed() {
            picture if is_miyoo => imageops::rotate180(&picture),
            picture => picture,
        };
        MINUI.launch(&mut machine, "--seed 7");
        let before = (0..200)
            .map(|_| upright(&mut machine))
            .find(|picture| picture.iter().any(|&byte| byte != 0));
        assert!(!dice.iter().any(|die| shows_die(before.as_ref().expect("a first picture"), die)));
        assert_eq!(state["total"], throw(&mut machine));
        assert!((0..200).any(|_| upright(&mut machine) == expected), "the dice never showed");
        println!("{}", machine.run("grep VmHWM /proc/$pid/status"));
        quit(&mut machine);
    }
}

#[test]
#[ignore = "run by scripts/test-vm"]
fn minui_at_752x560_with_one_page() {
    MINUI.play_a_night(Screen { pages: 1, ..FLIP });
}

#[test]
#[ignore = "run by scripts/test-vm"]
fn legacy_miniui_at_640x480_with_two_pages() {
    LEGACY.play_a_night(MINI);
}

#[test]
#[ignore = "run by scripts/test-vm"]
fn onion_at_752x560_with_two_pages() {
    let card = CardImage::with_zip("onion");
    assert!(card.path("unpacked/App/GlassDice/full_resolution").exists());
    ONION.play_a_night(FLIP);
}

#[test]
#[ignore = "run by scripts/test-vm"]
fn allium_at_640x480_with_one_page() {
    ALLIUM.play_a_night(Screen { pages: 1, ..MINI });
}

#[test]
#[ignore = "run by scripts/test-vm"]
fn a_power_cut_during_saves_loses_at_most_the_last() {
    let card = CardImage::with_zip("allium");
    let mut seen: Vec<Value> = Vec::new();
    for cut in 0..=3 {
        // Now and then a cut falls between two of the kernel's own writes.
        if card.has_a_broken_file() {
            println!("the cut broke the card's tables");
            card.repair();
        }
        let mut machine = ALLIUM.boot(&card, MINI);
        ALLIUM.launch(&mut machine, "--quick");
        throw(&mut machine);
        machine.until(&format!(
            "[ $(grep -c total \"$data/history.jsonl\") -ge {} ]",
            seen.len().max(1)
        ));
        let kept = history(&mut machine);
        println!(
            "{} records were there before the cut, {} after a new throw",
            seen.len(),
            kept.len()
        );
        assert!(kept.starts_with(&seen[..seen.len().saturating_sub(1)]), "{kept:?} after {seen:?}");
        if cut == 3 {
            break;
        }
        // Every other A ends a throw, and Up or Down changes the pool: the card is never at rest.
        for round in 0.. {
            for key in ["spc", "spc", ["up", "down"][round % 2], "spc", "spc"] {
                machine.press(key);
                std::thread::sleep(std::time::Duration::from_millis(70));
            }
            seen = history(&mut machine);
            if seen.len() > kept.len() + 3 + cut {
                break;
            }
        }
        ["spc", "spc", "up"].into_iter().for_each(|key| machine.press(key));
        std::thread::sleep(std::time::Duration::from_millis(100 + 40 * cut as u64));
    }
}

#[test]
#[ignore = "run by scripts/test-vm"]
fn a_card_with_broken_tables_is_played_on_and_keeps_its_history_for_the_repair() {
    let card = CardImage::with_zip("allium");
    let roll_and_quit = || {
        let mut machine = ALLIUM.boot(&card, MINI);
        ALLIUM.launch(&mut machine, "--quick");
        throw(&mut machine);
        quit(&mut machine);
        machine.run("sync");
        machine
    };
    let before = history(&mut roll_and_quit());
    assert_eq!(before.len(), 1);
    assert!(!card.has_a_broken_file());
    card.cut_while_growing(b"HISTOR~1JSO");
    assert!(card.has_a_broken_file());

    let mut machine = roll_and_quit();
    machine.run("grep -q 'vfat ro,' /proc/mounts");
    let log = machine.run("cat \"$log\"");
    assert!(log.contains("Cannot read history.jsonl"), "{log}");
    drop(machine);

    card.repair();
    let after = history(&mut roll_and_quit());
    assert_eq!((&after[..1], after.len()), (&before[..], 2));
}

#[test]
#[ignore = "run by scripts/test-vm"]
fn the_settings_start_the_benchmark_and_the_app_goes_on() {
    let card = CardImage::with_zip("onion");
    let mut machine = ONION.boot(&card, MINI);
    ONION.launch(&mut machine, "--size 320x240");
    // Settings is the menu's last entry but two. Its last page ends with the benchmark.
    for key in ["ret", "up", "up", "up", "spc", "up", "spc", "up", "spc"] {
        machine.press(key);
        std::thread::sleep(std::time::Duration::from_millis(200));
    }
    machine.until("grep -qs '^crowd .*shadows' \"$data/bench.txt\"");
    let report = machine.run("cat \"$data/bench.txt\"");
    assert!(report.contains("timed on:    framebuffer, 640x480"), "{report}");
    machine.run("kill -0 $pid");
    quit(&mut machine);
    assert_eq!(history(&mut machine).len(), 0, "the benchmark's throws are not the player's");
}
