//! Benchmarks of the ARMv7 binary's size, and of its peak memory on a real kernel.

use std::ops::Range;

use crate::support::emulator::{CardImage, Emulator, Screen};
use crate::support::files::project;

const BINARY_BUDGET: u64 = 10_000_000;
/// For the classic dice, and for any game's.
const BUDGET_KIB: u32 = 24 * 1024;
const GAME_BUDGET_KIB: u32 = 28 * 1024;
const WORST_FILE_BUDGET_KIB: u32 = 48_000_000 / 1024;
/// What a handheld has free. The address space is limited to this.
const FREE_KIB: u32 = 80 * 1024;

const THROWS: &str = "tap A;settle;tap A;settle;tap A;settle";
/// Every die comes near the eye, where its cached pictures are largest.
const ZOOM: &str = "tap A;settle;tap R2;down R1;wait 200;up R1;down L2;wait 120;up L2;\
                    tap A;settle;down R1;wait 200;up R1;tap B;tap A;settle";

/// A roll with as many different faces as any may have, on thirty of the largest dice, and a
/// verdict.
fn most_faces() -> String {
    let dice = |(label, numbers): (&str, Range<u8>)| {
        let faces: Vec<String> = numbers.map(|number| format!("F{number}")).collect();
        format!("dice.{label}.faces = {faces:?}\n")
    };
    let dice = [("a", 0..30), ("b", 10..40)].map(dice).concat();
    let roll = r#"name = "All", roll = "15d30[a]+15d30[b]", verdict = "total""#;
    format!("version = 1\n{dice}rolls = [{{ {roll} }}]")
}

/// Plays `steps` with `pool` on the emulated machine, where /tmp/game.toml is [`most_faces`].
fn assert_peak_is_within_the_budget(pool: &str, name: &str, steps: &str) {
    let card = CardImage::with_zip("onion");
    let mut machine = Emulator::boot(&card, Screen { width: 752, height: 560, pages: 2 });
    machine.run(&format!("echo '{steps}' | tr ';' '\\n' >/tmp/script"));
    for line in most_faces().lines() {
        machine.run(&format!("echo '{line}' >>/tmp/game.toml"));
    }
    let line = machine.run(&format!(
        "/mnt/SDCARD/App/GlassDice/glass-dice replay /tmp/script {pool} --seed 1 2>/tmp/log & \
         while now=$(grep -s VmHWM /proc/$!/status); do peak=$now; sleep 0.05; done; \
         wait $! && echo $peak"
    ));
    let peak: u32 = line.split_whitespace().nth(1).unwrap().parse().unwrap();
    println!("ARMv7 peak resident, {pool}, {name}: {peak} KiB");
    let budget = if pool.starts_with("--game") { GAME_BUDGET_KIB } else { BUDGET_KIB };
    assert!(peak <= budget, "{peak} KiB");
}

/// What every run of the checks measures.
mod budgets {
    use super::*;

    #[test]
    #[ignore = "run by scripts/test-vm"]
    fn the_binary_in_the_zip() {
        let card = CardImage::with_zip("onion");
        let bytes = card.path("unpacked/App/GlassDice/glass-dice").metadata().unwrap().len();
        println!("stripped ARMv7 binary: {bytes} bytes");
        assert!(bytes <= BINARY_BUDGET, "{bytes} bytes");
    }

    #[test]
    #[ignore = "run by scripts/test-vm"]
    fn the_peak_of_the_costliest_scene() {
        assert_peak_is_within_the_budget("30d20", "zoom and orbit", ZOOM);
    }

    #[test]
    #[ignore = "run by scripts/test-vm"]
    fn the_peak_of_the_costliest_game() {
        let steps = format!("{ZOOM};tap START;tap R1;tap A;wait 2");
        assert_peak_is_within_the_budget("--game /tmp/game.toml", "zoom, orbit and odds", &steps);
    }
}

#[test]
#[ignore = "run by scripts/memory-cost"]
fn the_peaks_of_the_other_scenes() {
    const TWELVE: &str = "2d4+2d6+2d8+2d10+2d12+2d20";
    assert_peak_is_within_the_budget(TWELVE, "three throws", THROWS);
    assert_peak_is_within_the_budget(TWELVE, "zoom and orbit", ZOOM);
    assert_peak_is_within_the_budget("30d20", "three throws", THROWS);
}

#[test]
#[ignore = "run by scripts/memory-cost"]
fn the_worst_files_are_within_their_budget() {
    let card = CardImage::with_zip("onion");
    std::fs::copy(project("scripts/file-memory"), card.path("unpacked/App/file-memory")).unwrap();
    card.unzip("onion");
    let mut machine = Emulator::boot(&card, Screen { width: 752, height: 560, pages: 2 });
    let command = format!("sh App/file-memory App/GlassDice/glass-dice . {FREE_KIB}");
    let report = machine.run(&format!("cd /mnt/SDCARD && {command}"));
    println!("{report}");
    let peak = |line: &str| line.split([':', ' ']).find_map(|word| word.parse::<u32>().ok());
    let highest = report.lines().map(|line| peak(line).unwrap()).max().unwrap();
    assert!(highest <= WORST_FILE_BUDGET_KIB, "{highest} KiB");
}
