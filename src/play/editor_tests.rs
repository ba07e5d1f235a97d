//! A roll, as its slots change it.

use super::editor::{Edited, Editor, amended, is_amended};
use crate::notation::{Roll, Sides, parse_literal};

fn roll(text: &str) -> Roll {
    parse_literal(text).unwrap()
}

fn editor(text: &str) -> Editor {
    Editor::of(&roll(text))
}

fn text(edited: Edited) -> String {
    edited.unwrap().to_string()
}

#[test]
fn each_rule_makes_its_notation_and_is_recognised_in_it() {
    let expected = [
        "{1d6+1,1d6+1,1d10+1}",
        "{2d6kh1,1d10}kh1+1",
        "{2d6kl1,1d10}kl1+1",
        "{1d6,1d6,1d10}dl1+1",
        "2d6>=8+1d10>=8+1",
        "2d6>=8!+1d10>=8!+1",
        "2d6!+1d10!+1",
        "{2d6!!kh1,1d10!!,1d6!!}kh1+1",
        "2d6+1d10+1",
    ];
    let mut made = String::from("2d6+d10+1");
    for notation in expected {
        made = text(editor(&made).step_rule(1));
        assert_eq!(made, notation);
        assert_eq!((editor(&made).count(Sides::D6), editor(&made).modifier()), (2, 1), "{made}");
    }
}

#[test]
fn a_rule_that_means_nothing_for_one_die_is_passed_over() {
    assert_eq!(text(editor("d6").step_rule(1)), "1d6>=5");
}

#[test]
fn a_roll_that_no_rule_makes_is_changed_in_place() {
    let volley = editor("10d6ro1>=3");
    assert_eq!((volley.rule(), volley.hits_on(), volley.target()), (None, Some(3), None));
    assert_eq!(text(volley.step_count(Sides::D6, 1)), "11d6ro1>=3");
    assert_eq!(text(volley.step_hits_on(1)), "10d6ro1>=4");
    assert_eq!(text(volley.step_modifier(-1)), "10d6ro1>=3-1");
    assert_eq!(text(editor("3d6*5").step_count(Sides::D4, 1)), "3d6*5+1d4");
    assert_eq!(text(editor("1d6*5+d8").step_count(Sides::D6, -1)), "1d8");
    assert_eq!(text(editor("1d3*5+d8").step_count(Sides::D8, -1)), "1d3*5");
    assert_eq!(text(editor("3d6*5").step_rule(1)), "3d6");
}

#[test]
fn the_bonus_is_found_before_further_dice_and_within_a_label() {
    for (before, bonus, after) in [
        ("1d20+5+1d4", 5, "1d20+6+1d4"),
        ("(1d8+4)[slashing]+2d6[fire]", 4, "(1d8+5)[slashing]+2d6[fire]"),
        ("2{2d6+1}", 1, "2{2d6+2}"),
        ("1d% vs 55", 0, "1d%+1 vs <=55"),
    ] {
        assert_eq!(editor(before).modifier(), bonus, "{before}");
        assert_eq!(text(editor(before).step_modifier(1)), after);
    }
}

#[test]
fn labels_and_a_target_outlast_an_edit() {
    assert_eq!(text(editor("d20[hit]+5 vs 15").step_target(1)), "1d20[hit]+5 vs 16");
    assert_eq!(text(editor("(3d6)<=12").step_count(Sides::D6, 1)), "4d6 vs <=12");
    assert_eq!(text(editor("d6 vs 1").step_target(-1)), "1d6");
    assert_eq!(text(editor("5d14>=9").step_hits_on(1)), "5d14>=10");
}

#[test]
fn slots_stop_at_their_limits() {
    assert!(editor("200d6").step_count(Sides::D4, 1).is_err());
    assert_eq!(text(editor("1d6").step_count(Sides::D6, -1)), "1d6");
    assert_eq!(text(editor("1d6+999").step_modifier(1)), "1d6+999");
    assert_eq!(text(editor("d6+5000").step_modifier(-1)), "1d6+4999");
    assert_eq!(text(editor("3d6>=6").step_hits_on(1)), "3d6>=6");
    assert_eq!(text(editor("d6").step_target(-1)), "1d6");
    for (roll, first) in [("d%", 50), ("2d6!+1", 8), ("6{d20+2}", 12), ("4dF", 1)] {
        assert_eq!(editor(roll).step_target(1).unwrap().target().unwrap().value, first, "{roll}");
    }
}

#[test]
fn an_amendment_is_told_from_other_dice() {
    let (attack, saves) = (roll("1d20+5"), roll("3{1d20+2}"));
    assert!([&attack, &saves].iter().all(|it| is_amended(it, &amended(it, -7).unwrap())));
    assert!(!is_amended(&attack, &roll("1d12+5")));
}
