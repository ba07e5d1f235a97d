//! Notation as people paste it: other rollers' forms, real causes, and dice of any size.

use std::collections::BTreeMap;

use glass_dice::notation::{Comparison, Evaluation, ParseError, Relation, odds, parse};

use crate::support::command::Card;

fn played(roll: &str, faces: &[i32]) -> Evaluation {
    let mut evaluation = Evaluation::new(&parse(roll).unwrap());
    faces.iter().for_each(|&face| evaluation.supply(&[face]).unwrap());
    evaluation
}

#[test]
fn every_row_of_the_table_has_its_verdict_bounds_and_mean() {
    let rows: Vec<&str> = include_str!("../data/notation-pasted.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 54);
    for row in rows {
        let [text, verdict, min, max, mean] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row:?} does not have five columns");
        };
        let refusal =
            |error: ParseError| if error.readings().is_empty() { "error" } else { "question" };
        assert_eq!(parse(text).map_or_else(refusal, |_| "ok"), verdict, "{text:?}");
        let Ok(roll) = parse(text) else { continue };
        let odds = odds(&roll);
        assert_eq!((odds.min, odds.max), (min.parse().ok(), max.parse().ok()), "{text}");
        assert!((odds.mean - mean.parse::<f64>().unwrap()).abs() < 5e-5, "{text}: {}", odds.mean);
        assert_eq!(odds.samples, None, "{text} was only estimated");
    }
}

#[test]
fn each_dialect_reads_as_our_own_and_needs_no_question() {
    for (pasted, own) in [
        ("/roll 2W6 + 1 # Schaden", "2d6+1"),
        ("/gmroll [[ 2d6[Fire] ]]", "2d6[Fire]"),
        ("[[1d6]]*[[1d4+1]]", "1d6*(1d4+1)"),
        ("4d6 [ raw  str ] - l", "4d6dl1[raw str]"),
        ("[[/br 1d20+5 # Stealth]]", "1d20+5"),
        ("5d6-H2", "5d6dh2"),
        ("1d4+d20+5 Advantage vs. AC 15", "1d4+2d20kh1+5 vs 15"),
        ("1d20 dis+1d20", "2d20kl1+1d20"),
        ("d% adv vs 50", "1d%b1 vs 50"),
        ("d% vs >=50", "1d% vs >=50"),
        ("3{d20+2}>15", "3{1d20+2} vs >15"),
        ("2d6x>=5-1", "2d6!>=5-1"),
        ("(2d6x)x-1", "2d6!*-1"),
        ("2d6!x-1", "2d6!*-1"),
        ("2d6×-1", "2d6*-1"),
        ("2d6 x d4", "2d6*1d4"),
        ("2d6xdl1", "2d6!dl1"),
        ("{2d20+5}kl1", "2d20kl1+5"),
        ("{1+d6[a]+2d8-2}dl1", "{1d6[a],1d8,1d8}dl1+1-2"),
        ("1{2d20}kh1", "{2d20}"),
        ("2d20kh1cs>19cf<2", "2d20kh1cs>=19cf<=2"),
        ("d20cs20cs13", "1d20cs13cs20"),
        ("8d6mi2ma5sd", "8d6min2max5sd"),
        ("4d6sdl1", "4d6dl1sa"),
        ("(1+2)d6", "3d6"),
        ("10d10cs>=8cf<=1", "10d10>=8f<=1"),
        ("4d8cf0cs>0+10", "4d8+10"),
        ("[[1d8cf<8cs9[Cut]]]", "1d8[Cut]"),
        ("1d100cf0cs0", "1d%"),
        ("[STR]2+1d20", "2[STR]+1d20"),
        ("[[ [$ATK] [NH] 1d20+5 &{tracker} ]]", "1d20[$ATK]+5"),
        ("d6-[ward](2)[shield][spell]", "1d6-2[shield]"),
        ("[[ 1d20cs>[[ 20-1 ]] ]]", "1d20cs>=19"),
        ("[[floor(7/2)]]d[[6]]k[[2]]", "3d6kh2"),
        ("floor((1.5*2)d6/2)", "floor(3d6/2)"),
        ("0d10+1d6+5", "1d6+5"),
        ("1d0+1d6", "1d6"),
        ("min(0d6,d4)+{0d6,d8}kl1", "min(1d4,0)+{0,1d8}kl1"),
        ("4 (1d8) slashing damage", "1d8[slashing]"),
        ("1d8 slashing damage", "1d8[slashing]"),
        ("7 (1d8 + 3) Piercing damage plus 7 (2d6) fire damage.", "(1d8+3)[Piercing]+2d6[fire]"),
        ("2d6[some fire damage]", "2d6[some fire damage]"),
        ("/roll 1d8+4 damage", "1d8+4"),
        ("[[/r 1d20+17 #Counteract]]{Dispel}", "1d20+17"),
        ("[[/r 2d6]]{2d6 damage}", "2d6"),
        ("[[/r 1d20+17 ", "1d20+17"),
        ("45 (6d10 + 12)", "6d10+12"),
        ("4d6 d1", "4d6dl1"),
        ("2d6!!>=6>=8", "2d6>=8!!>=6"),
    ] {
        let roll = parse(pasted).unwrap();
        assert_eq!(roll.spelled_out(), own, "{pasted}");
        assert_eq!(parse(roll.as_str()), Ok(roll));
    }
    assert_eq!(parse("/r 2W6 [Fire dmg] x 2 vs 7 # ow").unwrap().as_str(), "2d6[Fire dmg]*2 vs 7");
}

#[test]
fn a_bare_target_is_rolled_under_only_by_a_lone_percentile() {
    for (roll, relation) in [
        ("d% vs 40", Relation::AtMost),
        ("d100b1[Spot] vs 40", Relation::AtMost),
        ("3{d%} vs 40", Relation::AtMost),
        ("1d100+20 vs 40", Relation::AtLeast),
        ("100-d% vs 40", Relation::AtLeast),
        ("2d% vs 40", Relation::AtLeast),
        ("d99 vs 40", Relation::AtLeast),
    ] {
        assert_eq!(parse(roll).unwrap().target(), Some(Comparison { relation, value: 40 }));
    }
    assert_eq!(parse("1d20>=15").unwrap().target(), None, "it counts hits, as it always has");
}

#[test]
fn a_refusal_names_the_real_cause() {
    for (text, column, cause) in [
        ("1d20 please", 5, "\"please\" is not dice notation"),
        ("8d6 fire", 4, "[fire]"),
        ("1d8+3 damaged", 6, "[damaged]"),
        ("1d6 bard", 4, "[bard]"),
        ("d20+STR", 4, "\"STR\" is neither dice nor a number"),
        ("5d6!p", 3, "penetrating"),
        ("/damage 2d6", 1, "a command of another program"),
        ("!rr 4 1d20", 0, "4{1d20+5}"),
        ("2d6e6", 3, "no rule \"e\""),
        ("9d10x5cs>=8", 4, "write !5"),
        ("2 (1d8+3) fire damage", 0, "its average"),
        ("1d20cs>[[1d4]]", 7, "cannot itself be thrown"),
        ("2d6xo", 3, "only once"),
        ("1d20+@{str}", 5, "character sheet"),
        ("floor(2d6/1d4+1)", 0, "rounded exactly"),
        ("1d20+5 DC 15", 7, "vs 15"),
        ("2d6 d8", 4, "write +d8"),
        ("1d8[fire", 3, "no closing ]"),
        ("1d8[]", 3, "empty"),
        ("2d8[a]k1[b]", 8, "only one label"),
        ("d20 vs", 6, "needs a number"),
        ("d20 vs 5 vs 6", 9, "only one target"),
        ("d20 vs 15+2", 9, "the end of the roll"),
        ("(d6 adv)+1", 4, "after a d20"),
        ("8d6min", 6, "8d6min2"),
        ("d6min5max2", 0, "min is above max"),
        ("4d10t10", 0, "count some"),
        ("(1d4)d6", 0, "cannot itself be thrown"),
        ("{2d6*2d4}kh2", 9, "plain sum"),
        ("200d6 adv", 0, "200 dice"),
    ] {
        let error = parse(text).unwrap_err();
        assert!(error.message().contains(cause) && error.column() == column, "{error}");
    }
}

#[test]
fn a_broken_saved_roll_is_named_and_a_saved_name_outlasts_new_notation() {
    let card = Card::with("rolls.txt", "[Bard]\nMock = 1d4 psychic\nd66 = 1d6*10+1d6\n");
    for name in ["mock", "Bard/Mock"] {
        let errors = card.run("", &["roll", name]).errors;
        let error = errors.lines().last().unwrap();
        assert!(error.contains("rolls.txt line 2") && error.contains("[psychic]"), "{errors}");
    }
    assert_eq!(card.roll("", &["d66"])["roll"], "1d6*10+1d6");
}

#[test]
fn the_newer_rules_apply_in_their_order() {
    for (roll, faces, line) in [
        ("3d6ro1min3kl2", &[1, 5, 4, 2][..], "[(1r), 2→3, (5), 4] = 7"),
        ("1d6!!max8", &[6, 5], "[6!+5] = 8"),
        ("3d10>=7t10f1", &[10, 7, 1], "[10*, 7*, 1f] = 2"),
        ("3d6!sd", &[2, 6, 4, 1], "[6!, 1, 4, 2] = 13"),
        ("2dC", &[1, 0], "[Heads, Tails] = 1"),
        ("d66", &[3, 5], "[35] = 35"),
        ("d1000", &[0, 0, 0], "[1000] = 1000"),
        // A throw that is too high spends neither the one reroll nor the explosion.
        ("d9ro1", &[10, 1, 10, 1], "[(10r), (1r), (10r), 1] = 1"),
        ("d9!!", &[9, 10, 2], "[9!+(10r), 2] = 11"),
    ] {
        assert_eq!(crate::notation::line(played(roll, faces)), format!("{roll}: {line}"));
    }
}

/// The faces of the physical dice are equally likely, so this makes every size fair.
#[test]
fn every_size_gives_each_of_its_values_for_equally_many_faces() {
    for size in (1..=100).chain([1000]) {
        let mut throws = vec![Evaluation::new(&parse(&format!("d{size}")).unwrap())];
        for _ in 0..throws[0].wanted().len() {
            let with_each_face = |throw: &Evaluation| {
                let faces = throw.wanted()[0].kind.values().iter();
                let mut next = vec![throw.clone(); faces.len()];
                next.iter_mut().zip(faces).for_each(|(it, &face)| it.supply(&[face]).unwrap());
                next
            };
            throws = throws.iter().flat_map(with_each_face).collect();
        }
        let mut counts: BTreeMap<i64, usize> = BTreeMap::new();
        throws
            .iter()
            .flat_map(Evaluation::total)
            .for_each(|it| *counts.entry(it).or_default() += 1);
        let is_value =
            |value: &i64| size != 66 || value / 10 > 0 && (1..=6).contains(&(value % 10));
        assert!(counts.keys().copied().eq((1..=size).filter(is_value)), "d{size}");
        assert!(counts.values().all(|count| *count == counts[&size]), "d{size}");
    }
}
