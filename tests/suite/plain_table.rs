//! What the plain table saves, keeps and says.

use crate::support::command::Card;
use crate::support::player::{Seen, dice_keys, play, play_rigged, play_with};

fn play_roll<const N: usize>(roll: &str, rig: Option<&str>, phrase: &str) -> [Seen; N] {
    play_with(&[roll, "--quick"], rig, phrase)
}

#[test]
fn saving_keeps_the_target_and_the_advantage_on_screen() {
    let card = Card::new();
    let [saved] = card.play("", "LEFT*6 UP*5 B+R1 . START+B ?");
    assert_eq!(
        saved.notice.unwrap(),
        "Saved as Roll 1 in My rolls: 2d20 (keep highest), needs 14+"
    );
    let [again] = card.play("", "B+L2 START A UP A . ?");
    assert_eq!((&*again.roll, again.target), ("2d20kh1 vs 14", Some(14)));
}

#[test]
fn a_target_stays_with_its_roll() {
    for (roll, edits, target) in [
        ("d20+5 vs 15", "DOWN LEFT*3 UP", None),
        ("d20+5 vs 15", "A . LEFT*3 UP RIGHT*3 DOWN", None),
        ("d20", "LEFT*6 UP A . RIGHT*6 DOWN LEFT UP", None),
        ("2d6 vs 7", "A . UP", None),
        ("5d6>=5", "A . LEFT*3 UP*2", None),
        ("d20+5 vs 15", "A . LEFT*5 UP B+UP", Some(15)),
        ("2d6 vs 7", "UP", Some(7)),
        ("5d10>=6 vs 3", "A . UP B+UP", Some(3)),
    ] {
        let [seen] = play_roll(roll, None, &format!("{edits} A . ?"));
        assert_eq!(seen.target, target, "{roll}, {edits}");
    }
}

#[test]
fn badges_follow_the_table_only_for_plain_sums() {
    for (roll, rig, badges) in [
        ("5{1d20+2}", "9,2,20,4,7", "9 =11|2 =4|20 =22|4 =6|7 =9"),
        ("d%", "38", "30|8"),
        ("4d6dl1", "3,1,6,2", "3|1|6|2"),
        ("5d6>=4", "5,1,6,2,1", "1|1|2|5|6"),
        ("13d6", "6,5,4,3,2,1,6,5,4,3,2,1,6", "1|1|2|2|3|3|4|4|5|5|6|6|6"),
    ] {
        for seen in play_roll::<2>(roll, Some(rig), "A . ? R1~110 ?") {
            assert_eq!(seen.badges.join("|"), badges);
        }
    }
}

#[test]
fn a_result_stays_readable_until_the_next_throw() {
    let [thrown, edited, emptied, next] = play_rigged("20", "A . ? UP ? DOWN*2 ? UP A ?");
    for seen in [&edited, &emptied] {
        assert_eq!(
            (&seen.headline, &seen.badges, &seen.flags),
            (&thrown.headline, &thrown.badges, &thrown.flags)
        );
    }
    assert_eq!(
        [edited.remark.unwrap(), emptied.remark.unwrap()],
        ["Last result above. Next: 2d20", "Last result above. Next: no dice"]
    );
    assert_eq!((next.headline, next.remark), (None, None));
}

#[test]
fn a_large_pool_says_where_its_other_dice_are() {
    let [ready, thrown, holding] = play_roll("40d6>=3", Some("4"), "? A . ? SELECT+B UP*5 ?");
    assert_eq!(ready.remark.unwrap(), "40 dice, thrown in handfuls");
    assert_eq!(thrown.remark.unwrap(), "All 40 count: 20 were read and cleared");
    assert_eq!((thrown.dice.len(), &thrown.flags[..]), (20, &["Rigged".to_owned()][..]));
    assert_eq!(holding.badges, ["4 ×40, 5 held"]);
}

#[test]
fn every_die_can_be_reached_and_counted() {
    for die in ["d3", "d2", "dC", "d7", "d66", "d1000", "d37"] {
        let [more, back] = play_roll(die, None, "UP ? DOWN*2 UP ?");
        assert_eq!([more.roll, back.roll], [format!("2{die}"), format!("1{die}")]);
    }
    let [chosen, typed] =
        play(&format!("START Y DOWN*3 A UP ? START Y A {} ?", dice_keys("d 3 7")));
    assert_eq!([chosen.roll, typed.roll], ["2d3", "d37"]);
}

#[test]
fn a_held_button_goes_on_by_whole_tens_and_never_races() {
    let counts =
        [90, 100, 120, 140, 170].map(|frames| play::<1>(&format!("UP~{frames} ?"))[0].roll.clone());
    assert_eq!(counts, ["14d20", "14d20", "20d20", "30d20", "40d20"]);
}
