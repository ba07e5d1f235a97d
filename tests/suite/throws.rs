//! Whole rolls on the table: how they move and end, batches, holds, rigging and quick throws.

use std::f32::consts::TAU;

use glam::Vec3Swizzles;
use glass_dice::dice::{Kind, Tray};
use glass_dice::notation::{EvalError, Role, parse};
use glass_dice::raster::Size;
use glass_dice::render::Camera;
use glass_dice::throw::{Material, Options, Outcome, Rig, Roller, TableDie};

const TWELVE: &str = "2d4+2d6+2d8+2d10+2d12+2d20";
const THIRTY: &str = "5d4+5d6+5d8+5d10+5d12+5d20";

fn quick() -> Options {
    Options { quick: true, ..Options::default() }
}

fn started(seed: u64, roll: &str, options: Options) -> Roller {
    let mut roller = Roller::new(seed);
    roller.start(&parse(roll).unwrap(), options);
    roller
}

/// Steps to the end, and shows `watch` the table before each step and the roller after it.
fn play(roller: &mut Roller, mut watch: impl FnMut(&[TableDie], &Roller)) -> Outcome {
    while roller.is_rolling() {
        let before = roller.dice().to_vec();
        roller.step();
        watch(&before, roller);
    }
    let outcome = roller.outcome().unwrap().clone();
    for die in roller.dice() {
        let counted = outcome.dice()[die.id];
        assert_eq!(die.kind.read(die.pose.rotation).value, counted.value);
        assert_eq!(
            (die.kind, die.value, die.kept),
            (counted.kind, Some(counted.value), counted.kept)
        );
    }
    outcome
}

fn outcome(seed: u64, roll: &str, options: Options) -> Outcome {
    play(&mut started(seed, roll, options), |_, _| {})
}

fn values(outcome: &Outcome) -> Vec<i32> {
    outcome.dice().iter().map(|die| die.value).collect()
}

/// A die that has been read shows the same face, for as long as it is on the table.
fn assert_read_dice_stay(before: &[TableDie], roller: &Roller) {
    assert!(roller.dice().len() <= Tray::CAPACITY);
    for die in before.iter().filter(|die| die.value.is_some() && !die.held) {
        let now = roller.dice().iter().find(|now| now.id == die.id && !now.held);
        let shown = |die: &TableDie| (die.kind.read(die.pose.rotation).face, die.value);
        assert!(now.is_none_or(|now| shown(now) == shown(die)));
    }
}

#[test]
fn a_thousand_throws_of_twelve_dice_are_lively_prompt_level_and_in_view() {
    let camera = Camera::default();
    let (mut seconds, mut nudged, mut turns, mut tilt) = (Vec::new(), 0, 0.0, 0.0_f32);
    for seed in 0..1000 {
        let mut roller = started(seed, TWELVE, Options::default());
        let outcome = play(&mut roller, |before, roller| {
            for (from, to) in before.iter().zip(roller.dice()) {
                // Only turning over counts, and not spinning about the vertical.
                let turn = to.pose.rotation * from.pose.rotation.inverse();
                turns += f64::from(2.0 * turn.xyz().xz().length() / TAU) / 12_000.0;
            }
        });
        for size in [Size::new(752, 560), Size::new(640, 480)] {
            let view = camera.view(roller.tray(), size);
            for die in roller.dice() {
                let bounds = view.bounds(die.kind, die.pose);
                assert!(bounds.x0 >= 0 && bounds.x1 <= size.width as i32, "{seed}: {bounds:?}");
                let clear = camera.margins[0]..=size.height as i32 - camera.margins[1];
                assert!(
                    clear.contains(&bounds.y0) && clear.contains(&bounds.y1),
                    "{seed}: {bounds:?}"
                );
                assert!((die.pose.position.y - die.kind.solid().inradius).abs() < 0.07);
            }
        }
        tilt = outcome.landings.iter().map(|landing| landing.tilt_degrees).fold(tilt, f32::max);
        nudged += u32::from(outcome.nudges > 0);
        seconds.push(outcome.seconds);
    }
    seconds.sort_by(f32::total_cmp);
    let (median, slow) = (seconds[500], seconds[990]);
    println!("median {median} s, 99th {slow} s, {nudged} nudged, {turns} turns, tilt {tilt}");
    assert!((1.3..=2.2).contains(&median) && slow <= 4.0);
    assert!(nudged <= 250 && turns >= 1.0 && tilt <= 5.0);
}

#[test]
fn a_d20_is_large_enough_to_read_among_twelve_dice_and_among_thirty() {
    for (roll, least) in [(TWELVE, 80.0), (THIRTY, 55.0)] {
        let mut widths = Vec::new();
        for seed in 0..25 {
            let mut roller = started(seed, roll, Options::default());
            roller.finish();
            let view = Camera::default().view(roller.tray(), Size::new(752, 560));
            let d20s = roller.dice().iter().filter(|die| die.kind == Kind::D20);
            widths.extend(d20s.map(|die| view.bounds(die.kind, die.pose).width() as f32));
        }
        let mean = widths.iter().sum::<f32>() / widths.len() as f32;
        println!("a d20 in {roll} is {mean} pixels wide");
        assert!(mean >= least);
    }
}

#[test]
fn a_crowded_tray_ends_in_bounded_time_with_every_die_on_the_floor() {
    for (roll, seed) in ["30d4", "30d12", THIRTY].into_iter().cycle().zip(0..24) {
        let mut roller = started(seed, roll, Options::default());
        assert!(play(&mut roller, |_, _| {}).seconds < 6.6);
        for die in roller.dice() {
            assert!((die.pose.position.y - die.kind.solid().inradius).abs() < 0.07);
        }
    }
}

#[test]
fn dice_at_rest_keep_identical_poses_and_make_no_sound() {
    let (mut moved, mut struck) = (Vec::new(), Vec::new());
    play(&mut started(3, TWELVE, Options::default()), |before, roller| {
        moved.push(before.iter().zip(roller.dice()).filter(|(a, b)| a.pose != b.pose).count());
        struck.push(roller.impacts().to_vec());
    });
    assert_eq!(moved[0], 12);
    assert!(moved.iter().rev().take(15).sum::<usize>() <= 3, "{moved:?}");
    assert!(struck[0].is_empty() && struck.iter().rev().take(25).all(Vec::is_empty));
    let count = |material| struck.iter().flatten().filter(|i| i.material == material).count();
    assert!(count(Material::Wood) >= 12 && count(Material::Glass) > 0);
}

#[test]
fn skipping_to_the_result_changes_neither_it_nor_the_next() {
    let roll = parse("8d6!r1+d%").unwrap();
    let (mut watched, mut skipped) = (Roller::new(5), Roller::new(5));
    skipped.lay_out(&roll);
    for steps in [0, 17, 80] {
        watched.start(&roll, Options::default());
        skipped.start(&roll, Options::default());
        let expected = play(&mut watched, |_, _| {});
        (0..steps).for_each(|_| skipped.step());
        skipped.finish();
        assert_eq!(skipped.dice(), watched.dice());
        assert_eq!(skipped.outcome().unwrap().seconds, expected.seconds);
    }
}

#[test]
fn rerolls_and_explosions_are_further_dice_that_leave_counted_ones_alone() {
    for (seed, options) in [Options::default(), quick()].into_iter().cycle().take(8).enumerate() {
        let mut roller = started(seed as u64, "12d4r1!", options);
        let outcome = play(&mut roller, assert_read_dice_stay);
        assert!(outcome.dice().iter().any(|die| die.role != Role::First));
        let kept = outcome.dice().iter().filter(|die| die.kept);
        assert_eq!(outcome.total, Ok(kept.map(|die| i64::from(die.value)).sum()));
    }
}

#[test]
fn large_pools_go_in_batches_that_keep_percentile_pairs_together() {
    for (roll, count) in [("200d6", 200), ("31d8", 31), ("d6+40d%", 81)] {
        let outcome = play(&mut started(1, roll, Options::default()), |before, roller| {
            assert_read_dice_stay(before, roller);
            let flying =
                |kind| before.iter().filter(|d| d.kind == kind && d.value.is_none()).count();
            assert_eq!(flying(Kind::Tens), flying(Kind::Units));
        });
        assert_eq!((outcome.dice().len(), outcome.landings.len()), (count, count));
    }
}

#[test]
fn a_chain_of_a_thousand_dice_and_a_zero_divisor_end_with_their_errors() {
    assert_eq!(outcome(1, "200d20!>1", quick()).total, Err(EvalError::EndlessChain));
    let zero = Options { rig: Rig::All(1), ..Options::default() };
    assert_eq!(outcome(1, "d6/(d4-1)", zero).total, Err(EvalError::DivisionByZero));
}

#[test]
fn held_dice_go_to_the_rail_with_their_values_while_the_rest_are_thrown() {
    let roll = parse("5d6").unwrap();
    let mut roller = started(2, "5d6", Options::default());
    roller.finish();
    for round in 0..40 {
        let held: Vec<usize> = (0..5).filter(|id| round >> id & 1 == 1).collect();
        let last = roller.dice().to_vec();
        roller.start(&roll, Options { held: held.clone(), quick: round % 3 == 0, rig: Rig::Fair });
        let outcome = play(&mut roller, |_, _| {});
        assert_eq!(roller.dice().len(), 5);
        for die in roller.dice() {
            let was = last.iter().find(|was| was.id == die.id).unwrap();
            let is_held = held.contains(&die.id);
            let is_unturned = die.pose.rotation.abs_diff_eq(was.pose.rotation, 1e-5);
            assert_eq!([is_unturned, die.held, outcome.landings[die.id].held], [is_held; 3]);
            let from_far_wall = die.pose.position.z + roller.tray().half_depth;
            assert!(held.is_empty() || held.len() == 5 || is_held == (from_far_wall < 1.7));
        }
    }
}

#[test]
fn a_quick_throw_finds_room_among_held_dice() {
    let roll = parse(THIRTY).unwrap();
    for seed in 0..60 {
        let mut roller = started(seed, THIRTY, quick());
        roller.finish();
        let held = (0..30).filter(|id| id % 6 <= seed as usize % 5).collect();
        roller.start(&roll, Options { held, ..quick() });
        play(&mut roller, assert_apart_and_inside);
        assert_eq!(roller.dice().len(), 30, "seed {seed}");
    }
}

#[test]
fn holds_span_batches() {
    let mut roller = started(4, "90d6", quick());
    let first = values(&play(&mut roller, |_, _| {}));
    let held: Vec<usize> = (0..90).filter(|&id| first[id] > 3).chain([4000]).collect();
    roller.start(&parse("90d6").unwrap(), Options { held, ..Options::default() });
    let second = play(&mut roller, assert_read_dice_stay);
    for (id, (was, now)) in first.iter().zip(values(&second)).enumerate() {
        assert_eq!(second.landings[id].held, *was > 3);
        assert!(*was <= 3 || now == *was);
    }
    assert_ne!(first, values(&second));
}

#[test]
fn holding_a_reroll_or_an_explosion_keeps_what_led_to_it() {
    let roll = parse("6d4r1!").unwrap();
    for seed in 0..20 {
        let mut roller = started(seed, "6d4r1!", Options { rig: Rig::All(1), ..quick() });
        let last = *play(&mut roller, |_, _| {}).dice().last().unwrap();
        roller.start(&roll, Options { held: vec![last.id], ..quick() });
        let outcome = play(&mut roller, |_, _| {});
        let held = outcome.dice().iter().rfind(|die| outcome.landings[die.id].held).unwrap();
        assert_eq!((held.value, held.kept), (last.value, true));
        assert!(outcome.rigged && held.role != Role::First);
    }
}

#[test]
fn with_every_die_held_a_new_modifier_counts_at_once() {
    let mut roller = started(1, "4dF", Options::default());
    let total = play(&mut roller, |_, _| {}).total.unwrap();
    roller
        .start(&parse("4dF+3").unwrap(), Options { held: vec![0, 1, 2, 3], ..Options::default() });
    assert_eq!((roller.outcome().unwrap().total, roller.dice().len()), (Ok(total + 3), 4));
}

#[test]
fn rigging_reaches_every_face_of_every_die() {
    for kind in Kind::ALL.into_iter().filter(|kind| kind.name().starts_with('d')) {
        let wanted = kind.values().to_vec();
        let options = Options { rig: Rig::Each(wanted.clone()), ..Options::default() };
        let outcome = outcome(7, &format!("{}{}", wanted.len(), kind.name()), options);
        assert!(outcome.rigged);
        assert_eq!(values(&outcome), wanted);
    }
    for whole in 1..=100 {
        let options = Options { rig: Rig::All(whole), quick: whole % 2 == 0, held: Vec::new() };
        assert_eq!(outcome(1, "d%", options).total, Ok(whole.into()));
    }
}

#[test]
fn a_rigged_die_lands_honestly_then_hops_to_the_face_even_from_underneath() {
    let mut fair = started(9, "d20", Options::default());
    let honest = play(&mut fair, |_, _| {});
    let underneath = 21 - values(&honest)[0];
    let mut poses = Vec::new();
    let options = Options { rig: Rig::All(underneath), ..Options::default() };
    let rigged =
        play(&mut started(9, "d20", options), |_, roller| poses.push(roller.dice()[0].pose));
    assert_eq!(values(&rigged), [underneath]);
    let hop = &poses[poses.iter().rposition(|&pose| pose == fair.dice()[0].pose).unwrap()..];
    assert!(hop.iter().any(|pose| pose.position.y > hop[0].position.y + 1.0));
    // A repainted die would turn a whole face in one step.
    assert!(hop.windows(2).all(|pair| pair[0].rotation.angle_between(pair[1].rotation) < 0.25));
}

#[test]
fn a_rig_list_covers_first_dice_in_written_order_and_no_others() {
    let rig = |text: &str| Options { rig: text.parse().unwrap(), ..Options::default() };
    let mixed = outcome(1, "d8+d%+2d20", rig("30,42,1"));
    assert_eq!(values(&mixed)[..4], [8, 40, 2, 1]);
    assert!(!mixed.landings[4].rigged);
    let exploded = outcome(1, "1d6!", rig("6"));
    assert!(exploded.total.unwrap() > 6 && !exploded.landings[1].rigged);
    assert!(!outcome(1, "2d6", rig("on")).rigged);
}

fn assert_apart_and_inside(_: &[TableDie], roller: &Roller) {
    let tray = roller.tray();
    for (index, die) in roller.dice().iter().enumerate() {
        for &vertex in &die.kind.solid().vertices {
            let at = die.pose.position + die.pose.rotation * vertex;
            assert!(at.x.abs() < tray.half_width && at.z.abs() < tray.half_depth && at.y > -1e-3);
        }
        for other in &roller.dice()[..index] {
            let reach = die.kind.solid().circumradius + other.kind.solid().circumradius;
            assert!(die.pose.position.distance(other.pose.position) > reach - 1e-3);
        }
    }
}

#[test]
fn quick_throws_take_under_a_second_and_never_overlap() {
    for seed in 0..25 {
        for roll in ["d20", "3d4", "7d4", TWELVE, "20d4", "30d4", THIRTY, "60d6", "200d4", "100d%"]
        {
            assert!(play(&mut started(seed, roll, quick()), assert_apart_and_inside).seconds < 1.0);
        }
        for roll in ["3d4!>1", "28d4!", "70d6r1"] {
            play(&mut started(seed, roll, quick()), assert_apart_and_inside);
        }
    }
}

#[test]
fn an_unthrown_pool_lies_apart_with_its_highest_faces_up() {
    let mut roller = started(1, "d6", Options::default());
    roller.lay_out(&parse("d4+d6+d10+d20+dF+60d8").unwrap());
    assert!(!roller.is_rolling() && roller.outcome().is_none());
    assert_apart_and_inside(&[], &roller);
    let shown = roller.dice().iter().map(|die| die.kind.read(die.pose.rotation).value);
    assert!(shown.eq([4, 6, 10, 20, 1].into_iter().chain([8; 25])));
}
