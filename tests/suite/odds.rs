//! Exact odds against a walk through every throw, and the `odds` command.

use std::collections::BTreeMap;
use std::process::Command;

use glass_dice::notation::{Evaluation, OddsCalculation, odds, parse};
use serde_json::{Value, json};

use crate::support::sandbox::BINARY;

/// Adds the chance of each way that an evaluation can go on, down to very unlikely ones.
fn walk(evaluation: &Evaluation, chance: f64, totals: &mut BTreeMap<Option<i64>, f64>) {
    let Some(die) = evaluation.wanted().first() else {
        *totals.entry(evaluation.total()).or_default() += chance;
        return;
    };
    let mut faces = die.kind.values().to_vec();
    faces.sort();
    faces.dedup();
    for &face in faces.iter().filter(|_| chance > 1e-8) {
        let mut next = evaluation.clone();
        let _ = next.supply(&[face]);
        walk(&next, chance / faces.len() as f64, totals);
    }
}

#[test]
fn exact_odds_equal_a_walk_through_every_throw() {
    let rolls = "5d4kh3 5d4dh2 4d6ro<3kl2 4d6kh3>=5f1 3d4kl2=2 d%b1 d%p2 d%b1<=50 3dFr=-1 2dF!<0 \
                 2d6!kl1 2d6!kh2 2d6!dl1 2d6!dh1 2d6ro<6!kl2 2d6ro1!3kh1 2d6!!dl1 2d6!!>=6>8 2d6>=5! \
                 2d8!1kh2 d6r1! {d4,d6,d8}dl1 {d4,2d6,d8,5}kl2 {d6,-d4}kl1 3{2d3}kh2 {d4!,d6!}kh1 \
                 d20/d4 -(d20)/3 d6*2dF 12/(2d6-7) 12/(d4*4-10) d6*100000+d6 10-d6!";
    for text in rolls.split_whitespace() {
        let roll = parse(text).unwrap();
        let odds = odds(&roll);
        assert_eq!(odds.samples, None, "{text}");
        let mut walked = BTreeMap::new();
        walk(&Evaluation::new(&roll), 1.0, &mut walked);
        let tolerance = 1e-9 + (1.0 - walked.values().sum::<f64>());
        assert!(tolerance < 1e-4, "{text}: the walk left out {tolerance}");

        assert!((walked.remove(&None).unwrap_or(0.0) - odds.failure).abs() < tolerance, "{text}");
        assert!((odds.at_least(i64::MIN) - 1.0).abs() < 1e-12, "{text}");
        for &(total, chance) in &odds.distribution {
            let expected = walked.get(&Some(total)).unwrap_or(&0.0) / (1.0 - odds.failure);
            assert!((chance - expected).abs() < tolerance, "{text} at {total}");
        }
        let (least, most) = (*walked.keys().next().unwrap(), *walked.keys().last().unwrap());
        assert!(odds.min.is_none() || odds.min == least, "{text}: {:?}", odds.min);
        assert!(odds.max.is_none() || odds.max == most, "{text}: {:?}", odds.max);
    }
}

#[test]
fn only_explosions_that_can_add_without_end_are_unbounded() {
    let cases = [
        ("2d6!kl1", Some(1), Some(5)),
        ("2d6r<6!kl2", Some(2), Some(10)),
        ("2d6!dh1", Some(1), None),
        ("10-d6!", None, Some(9)),
        ("dF!<0", None, Some(1)),
        ("3d6!!>=6>8", Some(0), Some(3)),
        ("3d6<3!", Some(0), Some(3)),
        ("100/d6!", Some(0), Some(100)),
        ("0*d6!", Some(0), Some(0)),
        ("200d20ro1", Some(200), Some(4000)),
    ];
    for (text, min, max) in cases {
        let odds = odds(&parse(text).unwrap());
        assert_eq!((odds.min, odds.max), (min, max), "{text}");
    }
}

#[test]
fn the_limit_on_dice_is_part_of_the_odds() {
    // The five-hundredth pair would make a thousand dice.
    let patient = odds(&parse("d%r<100").unwrap());
    assert!((patient.failure - 0.99f64.powi(499)).abs() < 1e-12 && patient.samples.is_none());
    assert_eq!(odds(&parse("20d6r!").unwrap()).failure, 0.0);
}

#[test]
fn large_pools_are_still_exact() {
    let cases = [("200d20", 2100.0), ("100d100", 5050.0), ("200d6!", 840.0), ("200d6dl1", 699.0)];
    for (text, mean) in cases {
        let odds = odds(&parse(text).unwrap());
        assert!(odds.samples.is_none() && (odds.mean - mean).abs() < 1e-6, "{text}: {}", odds.mean);
    }
}

#[test]
fn a_roll_that_is_too_large_is_estimated_over_many_steps() {
    let mut calculation = OddsCalculation::new(&parse("20d100*20d100").unwrap());
    let (steps, odds) = (1..).find_map(|step| Some((step, calculation.step()?))).unwrap();
    assert!(steps > 100 && odds.samples.is_some());
    assert_eq!((odds.min, odds.max), (Some(400), Some(4_000_000)));
    assert!((odds.mean / (1010.0 * 1010.0) - 1.0).abs() < 0.01);
    assert!(OddsCalculation::new(&parse("4d6dl1").unwrap()).step().is_some());
}

/// The exit code, stdout and stderr of `odds`, with only the starter rolls saved.
fn command(arguments: &[&str]) -> (Option<i32>, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(BINARY);
    let output =
        command.arg("odds").args(arguments).arg("--data-dir").arg(folder.path()).output().unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 0, "odds wrote a file");
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

#[test]
fn the_command_prints_json() {
    let report = |arguments| serde_json::from_str::<Value>(&command(arguments).1).unwrap();
    let small = report(&["-2d2", "--json", "--target", "-3"]);
    assert_eq!(small["distribution"], json!([[-4, 0.25], [-3, 0.5], [-2, 0.25]]));
    let figures = ["min", "max", "mean", "chance", "estimated"].map(|key| small[key].clone());
    assert_eq!(json!(figures), json!([-4, -2, -3.0, 0.75, false]));
    assert_eq!(report(&["d4", "--json", "--target", "1"])["chance_at_most"], 0.25);
    assert_eq!(report(&["d6!", "--json"]).get("max"), Some(&Value::Null));
    assert_eq!(report(&["FIREBALL", "--json"])["max"], 48);
}

#[test]
fn each_of_separate_rolls_has_its_own_chance() {
    let report = |arguments: &[&str]| -> Value {
        serde_json::from_str(&command(&[arguments, &["--json"]].concat()).1).unwrap()
    };
    let percent = |chance: &Value| (chance.as_f64().unwrap() * 100.0).round();
    let written = report(&["{1d20-10,1d20+5} vs 15"]);
    assert_eq!((written.get("chance"), &written["verdicts"]), (None, &json!([])));
    for unlike in [written, report(&["{1d20-10,1d20+5}", "--target", "15"])] {
        assert_eq!([0, 1].map(|it| percent(&unlike["members"][it]["chance"])), [0.0, 55.0]);
        assert_eq!([0, 1, 2].map(|it| percent(&unlike["passed"][it][1])), [45.0, 55.0, 0.0]);
    }
    let alike = report(&["2{1d20} vs 11"]);
    let chances = [&alike["chance"], &alike["verdicts"][1][1], &alike["passed"][2][1]];
    assert_eq!(
        (chances.map(percent), &alike["members"][0]["count"]),
        ([50.0, 50.0, 25.0], &json!(2))
    );
    let text = command(&["{1d20-10,1d20+5} vs 15"]).1;
    assert!(
        text.contains(
            "mean 0.5\n   0.00%  Success\n1d20+5: min 6, max 25, mean 15.5\n  55.00%  Success"
        ),
        "{text}"
    );
}

#[test]
fn the_command_draws_a_histogram_and_says_when_it_estimated() {
    let (_, text, _) = command(&["2d6", "--target", "8"]);
    assert!(text.contains(&format!("    7   16.67%    58.33%  {}\n", "#".repeat(40))), "{text}");
    assert!(text.ends_with("Chance of 8 or more: 41.67%\nChance of 8 or less: 72.22%\n"));
    assert!(!text.contains("estimated"));
    let (_, text, _) = command(&["20d100*20d100"]);
    assert!(text.contains("estimated") && text.lines().count() < 70, "{text}");
}

#[test]
fn the_command_refuses_bad_input_with_the_way_out() {
    let cases: [(&[&str], &str); 5] = [
        (&["2d0"], "\n  2d0\n    ^"),
        (&[], "name a roll, as in: glass-dice odds"),
        (&["firebal"], "rolls.txt"),
        (&["d6", "--set", "ior=9"], "from 1 to 2.4"),
        (&["d6", "--set", "shine=1"], "ior, dispersion, rim"),
    ];
    for (arguments, expected) in cases {
        let (code, out, error) = command(arguments);
        assert!(code == Some(2) && out.is_empty() && error.contains(expected), "{error}");
    }
}
