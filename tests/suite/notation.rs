//! The dialect: its table of cases, the faults that other rollers shipped, and what is refused.

use std::collections::BTreeSet;

use glass_dice::dice::Kind;
use glass_dice::notation::{EvalError, Evaluation, Role, odds, parse};

/// Plays a roll with these faces, which must be exactly enough.
fn play(roll: &str, faces: &[i32]) -> Evaluation {
    let mut evaluation = Evaluation::new(&parse(roll).unwrap());
    for &face in faces {
        evaluation.supply(&[face]).unwrap();
    }
    assert_eq!(evaluation.wanted(), [], "{roll} wants more dice");
    evaluation
}

fn total(roll: &str, faces: &[i32]) -> i64 {
    play(roll, faces).total().unwrap()
}

fn kept(roll: &str, faces: &[i32]) -> Vec<bool> {
    play(roll, faces).dice().iter().map(|die| die.kept).collect()
}

/// Its dice, and its total.
pub fn line(throw: Evaluation) -> String {
    format!("{throw} = {}", throw.total().unwrap())
}

#[test]
fn every_row_of_the_table_has_its_verdict_bounds_and_mean() {
    let rows: Vec<&str> = include_str!("../data/notation.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 71);
    for row in rows {
        let [text, verdict, min, max, mean] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row:?} does not have five columns");
        };
        assert_eq!(parse(text).is_ok(), verdict == "ok", "{text:?}");
        let Ok(roll) = parse(text) else { continue };
        let odds = odds(&roll);
        assert_eq!((odds.min, odds.max), (min.parse().ok(), max.parse().ok()), "{text}");
        assert!((odds.mean - mean.parse::<f64>().unwrap()).abs() < 1e-6, "{text}: {}", odds.mean);
        assert_eq!(odds.samples, None, "{text} was only estimated");
    }
}

#[test]
fn the_hundred_percentile_pairs_give_1_to_100_once_each() {
    let pairs = (0..100).map(|pair| total("d%", &[pair / 10 * 10, pair % 10]));
    assert_eq!(pairs.collect::<BTreeSet<_>>(), (1..=100).collect());
    assert_eq!([[0, 2], [40, 0], [0, 0]].map(|faces| total("d100", &faces)), [2, 40, 100]);
}

#[test]
fn bonus_and_penalty_dice_compare_whole_results() {
    assert_eq!(total("d%b1", &[0, 40, 0]), 40);
    assert_eq!(total("d%p1", &[0, 40, 0]), 100);
    assert_eq!(total("d%b1", &[0, 40, 1]), 1);
    assert_eq!(total("d%p2", &[0, 90, 40, 1]), 91);
    assert_eq!(kept("d%b2", &[70, 20, 20, 4]), [false, true, false, true]);
    let evaluation = Evaluation::new(&parse("d%b1+d%").unwrap());
    let dice: Vec<_> = evaluation.wanted().iter().map(|die| (die.kind, die.pair)).collect();
    let (tens, units) = (|pair| (Kind::Tens, Some(pair)), |pair| (Kind::Units, Some(pair)));
    assert_eq!(dice, [tens(0), tens(0), units(0), tens(1), units(1)]);
}

#[test]
fn keep_highest_does_not_lose_an_explosion() {
    assert_eq!(total("2d6!!kh1", &[6, 2, 3]), 9);
    assert_eq!(kept("2d6!!kh1", &[6, 2, 3]), [true, false, true]);
    assert_eq!(total("2d6!kh1", &[6, 2, 3]), 6);
    assert_eq!(total("{d8!,d6!}kh1", &[7, 6, 3]), 9);
    assert_eq!(kept("{d8!,d6!}kh1", &[7, 6, 3]), [false, true, true]);
}

#[test]
fn reroll_once_and_reroll_always_differ() {
    assert_eq!(total("1d6ro1", &[1, 1]), 1);
    assert_eq!(total("1d6r1", &[1, 1, 4]), 4);
}

#[test]
fn rules_apply_in_one_order_however_they_are_written() {
    for roll in ["3d6r1!6kh2>=5", "3d6>=5kh2!r", "3d6k2r=1>=5!"] {
        let evaluation = play(roll, &[1, 5, 2, 6, 1]);
        assert_eq!(evaluation.total(), Some(2));
        let roles: Vec<Role> = evaluation.dice()[3..].iter().map(|die| die.role).collect();
        assert_eq!(roles, [Role::Reroll(0), Role::Explosion(3)]);
        assert_eq!(evaluation.roll(), &parse("3d6r1!6kh2>=5").unwrap());
    }
}

#[test]
fn arithmetic_has_the_usual_precedence_and_rounds_down() {
    let cases = [("d6/2", 2), ("-d6/2", -3), ("d6/-2", -3), ("-d6/-2", 2), ("20-d6-3", 12)];
    for (roll, expected) in cases.into_iter().chain([("2+d6x3", 17), ("60/d6/4", 3), ("--d6", 5)]) {
        assert_eq!(total(roll, &[5]), expected, "{roll}");
    }
    assert_eq!(total("4d10>=8f1", &[8, 1, 1, 7]), -1);
    assert_eq!(total("3{d20+5}", &[1, 2, 3]), 21);
    assert_eq!(total("{d6,d6,d8}dl1", &[2, 1, 8]), 10);
}

#[test]
fn functions_give_the_true_value_for_every_throw() {
    type Truth = fn(f64, f64) -> f64;
    let cases: [(&str, Truth); 13] = [
        ("floor(d6/2+d6/2)", |a, b| (a / 2.0 + b / 2.0).floor()),
        ("ceil(d6/2*3)-d6", |a, b| (a / 2.0 * 3.0).ceil() - b),
        ("round(d6/2)+round(-d6/4)", |a, b| (a / 2.0).round() + (0.5 - b / 4.0).floor()),
        ("ceil(d6/4-d6/-8)", |a, b| (a / 4.0 + b / 8.0).ceil()),
        ("ceil((d6-4)/d6)", |a, b| ((a - 4.0) / b).ceil()),
        ("ceil(floor(d6/2)/2+d6)", |a, b| ((a / 2.0).floor() / 2.0 + b).ceil()),
        ("floor(d6*1.5+d6/(1/2))", |a, b| (a * 1.5 + b * 2.0).floor()),
        ("ceil(max(d6/4,1)*d6)", |a, b| ((a / 4.0).max(1.0) * b).ceil()),
        ("ceil({d6/2,d6/4}kl1*2)", |a, b| ((a / 2.0).min(b / 4.0) * 2.0).ceil()),
        ("abs(2*d6-7)+abs(d6-9)", |a, b| (2.0 * a - 7.0).abs() + (b - 9.0).abs()),
        ("max(d6-2,0)[cold]+d6[fire]", |a, b| (a - 2.0).max(0.0) + b),
        ("min(4,max(d6-d6,1))*2", |a, b| (a - b).clamp(1.0, 4.0) * 2.0),
        ("max(d6,d6+1,3)", |a, b| a.max(b + 1.0).max(3.0)),
    ];
    for (text, truth) in cases {
        let throws = (0..36).map(|pair| [pair / 6 + 1, pair % 6 + 1]);
        let totals: Vec<i64> = throws.clone().map(|faces| total(text, &faces)).collect();
        assert!(throws.map(|[a, b]| truth(a.into(), b.into()) as i64).eq(totals.clone()), "{text}");
        let roll = parse(text).unwrap();
        let (odds, mean) = (odds(&roll), totals.iter().sum::<i64>() as f64 / 36.0);
        assert_eq!(
            [odds.min, odds.max],
            [totals.iter().min(), totals.iter().max()].map(|it| it.copied())
        );
        assert!((odds.mean - mean).abs() < 1e-9 && odds.samples.is_none(), "{text}");
        assert_eq!(parse(&roll.spelled_out()), Ok(roll));
    }
    assert_eq!(line(play("max(d4-2,0)", &[1])), "max(d4-2,0): max([1] - 2, 0) = 0");
}

#[test]
fn spellings_of_one_roll_are_equal() {
    let alike = [
        ("3 d8", "3d8"),
        ("4D6 K 3", "4d6kh3"),
        ("4d6d", "4d6dl1"),
        ("d20 \u{2212} 1", "1d20-1"),
        ("d6\u{a0}\u{2014}\t1\n", "1d6-1"),
        ("3d6X5", "3d6*5"),
        ("２ｄ６＋３", "2d6+3"),
        ("8d6\u{2265}5", "8d6>=5"),
        ("5d10>=8!", "5d10!10>=8"),
        ("+((d%))", "1d100"),
        ("2{d20+5}", "{d20+5,d20+5}"),
    ];
    for (written, plain) in alike {
        assert_eq!(parse(written).unwrap(), parse(plain).unwrap());
    }
    assert_eq!(parse(" 4DF × 2 – D4").unwrap().to_string(), "4dF*2-d4");
}

#[test]
fn a_refusal_names_its_cause_and_place() {
    let deep = format!("{}d6{}", "(".repeat(17), ")".repeat(17));
    let long = format!("d6{}", "+1".repeat(1_000_000));
    let cases = [
        ("3+4", 0, "no dice"),
        ("3+0d6", 0, "no dice"),
        ("2d101", 2, "1 to 100 or 1000, or d%, dF or dC"),
        ("1 0d6", 2, "expected"),
        ("d1 0", 3, "expected"),
        ("2d20kh3", 4, "keeps more"),
        ("{d4,d6}kh3", 7, "keeps more"),
        ("2d6dl2", 3, "drops all"),
        ("2d6kh0", 3, "drops all"),
        ("4d6kh3kl1", 6, "only one"),
        ("d6!>0", 2, "for ever"),
        ("dFrr<=1", 2, "for ever"),
        ("d6/(2-2)", 3, "divides by zero"),
        ("d6/(0*d6)", 3, "divides by zero"),
        ("(1d20+5>=15)*2", 7, "after the whole roll"),
        ("6d10f1", 0, "subtracts from hits"),
        ("d20b1", 3, "only d%"),
        ("d%p3", 2, "one or two"),
        ("201d6", 0, "200 dice"),
        ("d6+100d100", 3, "200 dice"),
        ("20{20{d6}}", 0, "200 dice"),
        ("200{200{1}}", 4, "repeated"),
        ("d6*200000000000", 3, "10^12"),
        ("-d6-999999999995", 4, "10^12"),
        ("(d6", 3, "closing )"),
        ("d6×é", 3, "'é'"),
        (&deep, 16, "16 levels"),
        (&long, 256, "256 characters"),
    ];
    for (text, column, cause) in cases {
        let error = parse(text).unwrap_err();
        assert!(error.message().contains(cause) && error.column() == column, "{error}");
        assert!(error.to_string().len() < 250);
    }
    assert!(
        parse("2d6 + 1d101").unwrap_err().to_string().ends_with("\n  2d6 + 1d101\n          ^")
    );
}

#[test]
fn rolls_at_the_limits_are_taken() {
    let deep = format!("{}d6{}", "(".repeat(16), ")".repeat(16));
    let long = format!("d6{}", "+1".repeat(127));
    for text in ["200d6", "100d100", "50d%b2", "d2*500000000000", &deep, &long] {
        assert!(odds(&parse(text).unwrap()).mean > 0.0);
    }
}

#[test]
fn a_throw_that_cannot_finish_stops_with_an_error() {
    let end = |roll: &str, face: fn(usize) -> i32| {
        let mut evaluation = Evaluation::new(&parse(roll).unwrap());
        while !evaluation.wanted().is_empty() {
            let _ = evaluation.supply(&[face(evaluation.dice().len())]);
        }
        (evaluation.total(), evaluation.error(), evaluation.dice().len())
    };
    assert_eq!(end("d6!", |_| 6), (None, Some(EvalError::EndlessChain), 999));
    assert_eq!(end("6/(d6-1)", |_| 1), (None, Some(EvalError::DivisionByZero), 1));
    assert_eq!(end("d2!*500000000000", |id| 2 - id as i32), (None, Some(EvalError::TooLarge), 2));
}

#[test]
fn impossible_values_are_refused_and_change_nothing() {
    let mut evaluation = Evaluation::new(&parse("2d6").unwrap());
    assert_eq!(evaluation.supply(&[1, 7]), Err(EvalError::NoSuchFace { kind: Kind::D6, value: 7 }));
    assert!(evaluation.supply(&[1, 2, 3]).is_err());
    evaluation.supply(&[4, 5]).unwrap();
    assert_eq!(evaluation.total(), Some(9));
}

#[test]
fn a_result_is_described_with_its_total_last() {
    let cases: [(&str, &[i32], &str); 5] = [
        ("4d6r1dl1+2", &[5, 1, 6, 2, 3], "[5, (1r), 3, 6, (2)] + 2 = 16"),
        ("2d6!!kh1", &[6, 2, 3], "[6!+3, (2)] = 9"),
        ("3d10>=8f1", &[9, 1, 4], "[9*, 1f, 4] = 0"),
        ("d%b1", &[70, 20, 4], "[24 (74)] = 24"),
        ("({d4,d6}kh1-2)*3", &[1, 5], "({[(1)], [5]}kh1 - 2) * 3 = 9"),
    ];
    for (roll, faces, expected) in cases {
        assert_eq!(line(play(roll, faces)), format!("{roll}: {expected}"));
    }
}
