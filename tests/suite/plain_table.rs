//! What the plain table saves, keeps and says.

use crate::support::command::Card;
use crate::support::player::{
    OTHER_DICE, PLAY_SAVED, SAVE, Seen, dice_keys, play, play_rigged, play_with,
};

fn play_roll<const N: usize>(roll: &str, rig: Option<&str>, phrase: &str) -> [Seen; N] {
    play_with(&[roll, "--quick"], rig, phrase)
}

#[test]
fn saving_keeps_the_target_and_the_rule() {
    let card = Card::new();
    let [saved] = card.play("", &format!("RIGHT*2 UP*5 LEFT*2 UP LEFT UP*2 {SAVE} ?"));
    assert_eq!(saved.notice.unwrap(), "Saved as 2d20kh1 vs 14 in My rolls");
    let [again] = card.play("", &format!("R1 {PLAY_SAVED} A . ?"));
    assert_eq!((&*again.roll, again.target), ("2d20kh1 vs 14", Some(14)));
}

#[test]
fn a_target_stays_with_its_roll() {
    for (roll, edits, target) in [
        ("d20+5 vs 15", "R1", None),
        ("d20+5 vs 15", "A . R1 A . L1", Some(15)),
        ("d20", "RIGHT*2 UP A . L1", None),
        ("2d6 vs 7", "A . RIGHT*2 DOWN*7", None),
        ("5d6>=5", "A . RIGHT UP LEFT*2 UP*2", None),
        ("d20+5 vs 15", "A . UP RIGHT UP", Some(15)),
        ("2d6 vs 7", "UP", Some(7)),
        ("5d10>=6 vs 3", "A . UP RIGHT*2 UP", Some(3)),
    ] {
        let [seen] = play_roll(roll, None, &format!("{edits} A . ?"));
        assert_eq!(seen.target, target, "{roll}, {edits}");
    }
}

#[test]
fn badges_follow_the_table_only_for_plain_sums() {
    for (roll, rig, badges) in [
        ("5{1d20+2}", "9,2,20,4,7", "9|2|20|4|7"),
        ("d%", "38", "30|8"),
        ("4d6dl1", "3,1,6,2", "3|1|6|2"),
        ("5d6>=4", "5,1,6,2,1", "1|1|2|5|6"),
        ("13d6", "6,5,4,3,2,1,6,5,4,3,2,1,6", "1|1|2|2|3|3|4|4|5|5|6|6|6"),
    ] {
        for seen in play_roll::<2>(roll, Some(rig), "A . ? R2 R1~110 B ?") {
            assert_eq!(seen.badges.join("|"), badges);
        }
    }
}

#[test]
fn a_result_stays_readable_until_the_next_throw() {
    let [thrown, edited, other, next] = play_rigged("20", "A . ? UP ? R1 ? A ?");
    for seen in [&edited, &other] {
        assert_eq!(
            (&seen.headline, &seen.badges, &seen.flags),
            (&thrown.headline, &thrown.badges, &thrown.flags)
        );
    }
    assert_eq!([&edited.sheet.slots[0], &other.sheet.slots[0]], ["d20 ×2", "d6 ×1"]);
    assert_eq!((next.headline, &*next.roll), (None, "1d6"));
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
        let [more, back] = play_roll(die, None, "UP ? DOWN*2 ?");
        assert_eq!([more.roll, back.roll], [format!("2{die}"), format!("1{die}")]);
    }
    let [chosen, typed] =
        play(&format!("{OTHER_DICE} DOWN*4 A UP ? {OTHER_DICE} A {} ?", dice_keys("d 3 7")));
    assert_eq!([chosen.roll, typed.roll], ["2d3", "d37"]);
}

#[test]
fn a_held_button_goes_on_by_whole_tens_and_never_races() {
    let counts =
        [90, 100, 120, 140, 170].map(|frames| play::<1>(&format!("UP~{frames} ?"))[0].roll.clone());
    assert_eq!(counts, ["14d20", "14d20", "20d20", "30d20", "40d20"]);
}
