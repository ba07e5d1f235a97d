//! The pool, as its slots edit it.

use super::pool::Pool;
use super::rule::Rule;
use crate::notation::{Roll, Sides};

fn pool(text: &str) -> Pool {
    Pool::of(&text.parse().unwrap())
}

fn text(pool: &Pool) -> &str {
    pool.roll().map_or("", Roll::as_str)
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
    let mut made = pool("d10+2d6+1");
    assert_eq!(text(&made), "d10+2d6+1");
    for notation in expected {
        made = made.step_rule(1);
        assert_eq!(text(&made), notation);
        let read = pool(notation);
        assert!(read.has_dice_of(&made) && read.modifier() == 1, "{notation}");
    }
    assert_eq!(pool("{d8!,d6!}kh1").rule(), Some(Rule::WildDie));
}

#[test]
fn a_custom_roll_is_edited_in_place() {
    let volley = pool("10d6ro1>=3");
    assert_eq!((volley.rule(), volley.target(), volley.total_target()), (None, Some(3), None));
    let edited = volley.step_count(Sides::D6, 1).unwrap().step_target(1).unwrap();
    assert_eq!(text(&edited.step_modifier(-1).unwrap()), "11d6ro1>=4-1");
    assert_eq!(text(&pool("3d6*5").step_count(Sides::D4, 1).unwrap()), "3d6*5+1d4");
    assert_eq!(text(&pool("1d6*5+d8").step_count(Sides::D6, -1).unwrap()), "1d8");
    assert_eq!(text(&pool("1d3*5+d8").step_count(Sides::D8, -1).unwrap()), "1d3*5");
    assert_eq!(text(&pool("3d6*5").step_rule(-1)), "3d6");
}

#[test]
fn labels_and_a_written_target_outlast_an_edit() {
    let attack = pool("d20[hit]+5 vs 15").step_modifier(1).unwrap().step_target(1).unwrap();
    assert_eq!((text(&attack), attack.target()), ("1d20[hit]+6 vs 16", Some(16)));
    assert_eq!(text(&pool("(3d6)<=12").step_count(Sides::D6, 1).unwrap()), "4d6 vs <=12");
    assert_eq!(text(&pool("d6 vs 1").step_target(-1).unwrap()), "1d6");
    assert_eq!(text(&pool("{2d6,d8}kh1").step_count(Sides::D8, -1).unwrap()), "{2d6}");
    assert_eq!(text(&pool("5d14>=9").step_target(1).unwrap()), "5d14>=10");
}

#[test]
fn slots_stop_at_their_limits() {
    assert!(pool("200d6").step_count(Sides::D4, 1).is_err());
    assert_eq!(pool("50d6+50d8").step_rule(1).rule(), Some(Rule::Highest));
    assert_eq!(pool("d6+999").step_modifier(1).unwrap().modifier(), 999);
    assert_eq!(pool("d6+5000").step_modifier(-1).unwrap().modifier(), 4999);
    assert_eq!(pool("3d6>=6").step_target(1).unwrap().target(), Some(6));
    assert_eq!(pool("d6").step_target(-1).unwrap().target(), None);
    for (roll, first) in [("d%", 50), ("2d6!+1", 8), ("6{d20+2}", 12), ("4dF", 1)] {
        assert_eq!(pool(roll).step_target(1).unwrap().target(), Some(first), "{roll}");
    }
    assert!(
        pool("d6")
            .step_count(Sides::D6, -1)
            .unwrap()
            .step_count(Sides::D6, -1)
            .unwrap()
            .roll()
            .is_none()
    );
}
