//! Golden pictures, one test for each. `UPDATE_GOLDEN=1 cargo test golden` rewrites them.
//!
//! None uses the physics, whose dice land differently on each processor.

use std::fs;
use std::process::Command;

use glass_dice::render::{Emphasis, Scene};
use glass_dice::settings::{DiceSet, RoomChoice};
use image::RgbImage;

use crate::support::golden::{self, assert_golden, assert_like};
use crate::support::player::script;
use crate::support::png;
use crate::support::sandbox::BINARY;
use crate::support::scenes::{HALF, Painter, at_rest, still_life};

fn painted(scene: &Scene) -> RgbImage {
    let picture = Painter::new(HALF, 2).paint(&at_rest(scene.clone()));
    RgbImage::from_raw(HALF.width as u32, HALF.height as u32, picture.to_rgb()).unwrap()
}

/// The still life with one die held and one dropped.
fn marked_still_life(set: DiceSet, room: RoomChoice) -> Scene {
    let mut scene = still_life();
    scene.dice[1].ring = Some(0xff_cc_66);
    scene.dice[2].emphasis = Emphasis::Dropped;
    (scene.look.set, scene.look.room) = (set, room);
    scene
}

#[test]
fn coloured() {
    assert_golden("coloured", &painted(&still_life()));
}

#[test]
fn metal() {
    assert_golden("metal", &painted(&marked_still_life(DiceSet::Metal, RoomChoice::Studio)));
}

#[test]
fn low() {
    let mut scene = marked_still_life(DiceSet::Clear, RoomChoice::Stars);
    (scene.camera.pitch, scene.camera.yaw, scene.camera.zoom) = (0.2, 0.8, 0.3);
    assert_golden("low", &painted(&scene));
}

/// The screen after `steps` of quick throws, which are parted by `;`. One in capitals is a phrase.
fn replayed(mut app: Command, arguments: &str, steps: &str) -> RgbImage {
    let folder = tempfile::tempdir().unwrap();
    let lines = |step: &str| match step.starts_with(char::is_uppercase) {
        true => script(step),
        false => format!("{step}\n"),
    };
    let steps: String = steps.split(';').map(lines).collect();
    fs::write(folder.path().join("script"), steps + "shot shot.png").unwrap();
    app.args(["replay", "script", "--quick", "--seed", "1"]).args(arguments.split(' '));
    assert!(app.env_clear().current_dir(folder.path()).status().unwrap().success());
    png::read(&folder.path().join("shot.png")).into_rgb8()
}

fn emulated_armv7() -> Command {
    let binary = std::env::var_os("BINARY").expect("BINARY names the ARMv7 binary");
    let mut command = Command::new("qemu-arm");
    command.args(["-cpu", "cortex-a7"]).arg(fs::canonicalize(binary).unwrap());
    command
}

/// Makes two tests of each replay: one for this machine's binary, and one for the handheld's.
macro_rules! replays {
    ($($name:ident: $arguments:literal, $steps:literal;)+) => {
        $(
            #[test]
            fn $name() {
                let picture = replayed(Command::new(BINARY), $arguments, $steps);
                assert_golden(stringify!($name), &picture);
            }
        )+

        mod armv7 {
            use super::*;
            $(
                #[test]
                #[ignore = "needs qemu-arm and BINARY; run by .ci/run"]
                fn $name() {
                    let picture = replayed(emulated_armv7(), $arguments, $steps);
                    assert_like(&golden::path(stringify!($name)), &picture);
                }
            )+
        }
    };
}

replays! {
    set_coloured: "d4+d6+d8+d10+d12+d20 --size 640x480", "tap A;settle";
    set_clear: "d4+d6+d8+d10+d12+d20 --size 640x480 --set set=clear", "tap A;settle";
    set_frosted: "d4+d6+d8+d10+d12+d20 --size 640x480 --set set=frosted", "tap A;settle";
    set_resin: "d4+d6+d8+d10+d12+d20 --size 640x480 --set set=resin", "tap A;settle";
    set_metal: "d4+d6+d8+d10+d12+d20 --size 640x480 --set set=metal", "tap A;settle";
    other_dice: "d2+d3+d4+dF+d% --size 640x480 --set d4_centred=on --set room=studio", "tap A;settle";
    sixteen_sided: "4d16 --size 640x480", "tap A;settle";
    further_solids: "d5+d7+d14+d24+d30+2dC+d66+d1000 --size 640x480 --set pips=on", "tap A;settle";
    symbol_dice: "--game genesys --with proficiency=1,boost=1,challenge=1,setback=1 --size 640x480", "tap A;settle";

    dice_in_the_air: "2d4+2d6+2d8+2d10+2d12+2d20 --size 640x480", "tap A;wait 8";
    camera_orbiting: "2d6+d12+d20 --size 640x480", "A . R2;down R1;wait 20";
    camera_sinking: "2d6+d12+d20 --size 640x480 --set room=stars", "A . R2;down DOWN;down L2;wait 60";

    screen_ready: "d20 --size 640x480", "wait 2";
    screen_result: "4d6dl1+d20+2 --size 752x560", "tap A;settle";
    screen_labels: "(1d8+4)[slashing]+2d8[radiant] --size 640x480", "tap A;settle";
    screen_results: "6{4d6dl1} --size 640x480", "tap A;settle";
    screen_games: "d20 --size 640x480", "START A DOWN*2";
    screen_play: "d20 --size 752x560", "START A DOWN*7 A UP X . RIGHT";
    screen_edit_roll: "d20 --size 640x480", "START A DOWN*7 X A START R1 DOWN*3 A A B B START DOWN*3 A DOWN*4 A DOWN*5";
    screen_stats: "d20 --size 640x480", "START A DOWN*7 X A START RIGHT*7 R1 DOWN*4 A";
    screen_fight: "d20 --size 752x560", "START A DOWN*7 X A START RIGHT*7 B START UP*3 A A RIGHT A START DOWN*2 RIGHT B UP A UP*2 A .";
    screen_scorecard: "--game yahtzee --size 640x480", "Y A A START A RIGHT A START START A . X A A . X";
    screen_keyboard: "d20 --size 640x480", "START DOWN*2 A A RIGHT A DOWN A ~2";
    screen_amended: "d20 --size 640x480", "A . SELECT+UP*2 START DOWN*4 A";
    screen_verdicts: "--game cthulhu --size 640x480", "A . START R1 A";
    screen_hold: "5d6 --size 640x480", "tap A;settle;tap B;tap UP;tap RIGHT";
    screen_help: "d20 --size 640x480", "L2";
    screen_menu: "d20 --size 640x480", "tap START";
    screen_saved: "d20 --size 640x480", "START DOWN*3 A START START A DOWN*2 X DOWN ~200";
    screen_history: "3d6 --size 640x480", "A . A . START DOWN*4 A";
    screen_odds: "3d6 --size 640x480", "A . START R1 A RIGHT";
    screen_settings: "d20 --size 640x480", "START R1 DOWN*3 A";
    screen_tuning: "3d6 --size 640x480", "A . START R1 DOWN*3 A UP*2 A ~30";
    screen_rolls: "--game dnd --size 640x480", "SELECT DOWN";
    screen_tally: "40d6 --size 640x480", "A . START UP*3 A";
    screen_fairness: "40d6 --size 640x480", "A . START R1 DOWN A";
}
