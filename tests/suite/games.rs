//! Each game of a game night, played through `replay` on the buttons alone.
//!
//! Most throws are cut short with a second A, which leaves their result the same.

use glass_dice::store::Store;

use crate::support::command::{COMMON_ROLLS, Card};
use crate::support::player::{OTHER_DICE, SHEETS, Seen, play, play_rigged, play_with, presses};

/// Throws, skips to the result and notes it.
const ROLL: &str = "A A . ?";
/// From a first start: one d6, with its count chosen. The rule's slot is then one to the left.
const ONE_D6: &str = "R1";
const REROLL_ONES: &str = "B DOWN Y A";

/// Plays on from the saved roll of this name.
fn play_saved<const N: usize>(name: &str, phrase: &str) -> [Seen; N] {
    let card = Card::with("rolls.txt", COMMON_ROLLS);
    let saved = Store::read_only(card.path().as_ref(), |_| ()).saved().clone();
    let index = saved.find(name).unwrap();
    let (heading, rolls) = saved.games().enumerate().find(|it| it.1.contains(&index)).unwrap();
    let phrase = format!("{SHEETS} DOWN*{} A R1*{} {phrase}", 2 + heading, index - rolls.start);
    play_with(&["--data-dir", card.path()], None, &phrase)
}

fn count(seen: &Seen, wanted: impl Fn(i64) -> bool) -> i64 {
    seen.all().into_iter().filter(|&value| wanted(value)).count() as i64
}

#[test]
fn dungeons_and_dragons() {
    const ADVANTAGE: &str = "X";
    assert_eq!(presses(ADVANTAGE), 1);
    let [better, worse, plain, doubled] =
        play(&format!("RIGHT UP*5 {ADVANTAGE} . ? Y A ? {ROLL} R1*3 RIGHT UP*3 X A ?"));
    assert_eq!((&*better.roll, better.total), ("2d20kh1+5", Some(better.all()[1] + 5)));
    assert_eq!((&*worse.roll, worse.total), ("2d20kl1+5", Some(worse.all()[0] + 5)));
    assert_eq!(worse.values(|die| !die.kept), [worse.all()[1]]);
    assert_eq!((&*plain.roll, plain.total), ("1d20+5", Some(plain.sum() + 5)));
    assert_eq!((&*doubled.roll, doubled.total), ("2d8+3", Some(doubled.sum() + 3)));

    let [fireball, ability] = play(&format!("{ONE_D6} UP*7 {ROLL} DOWN*4 LEFT UP*4 {ROLL}"));
    assert_eq!((fireball.dice.len(), fireball.total), (8, Some(fireball.sum())));
    assert_eq!((&*ability.roll, ability.total), ("4d6dl1", Some(ability.sum() - ability.all()[0])));

    let [critical, fumble] = play_rigged("20,1", "RIGHT UP*2 X A ? Y A ?");
    assert_eq!(
        (critical.total, critical.flags),
        (Some(22), vec!["Rigged".into(), "Natural 20".into()])
    );
    assert_eq!((fumble.total, &*fumble.flags[1]), (Some(3), "Natural 1"));
    let [thrown_as_a_d20] = play_with(&["d19"], Some("1"), "A . ?");
    assert_eq!(thrown_as_a_d20.flags, ["Rigged"]);

    let [saves] = play(&format!("UP*5 RIGHT UP*2 RIGHT*2 UP LEFT UP {ROLL}"));
    let listed = saves.results.iter().zip(1..);
    let listed =
        listed.map(|(&sum, nth)| format!("#{nth} {sum} {}", if sum < 12 { '✗' } else { '✓' }));
    assert_eq!((saves.badges.len(), &saves.badges), (6, &listed.collect()));
    assert_eq!(saves.results.iter().sum::<i64>(), saves.sum() + 6 * 2);
    assert_eq!(saves.headline, Some(count(&saves, |value| value + 2 >= 12).to_string()));
}

#[test]
fn a_neighbouring_saved_roll_takes_two_presses() {
    const NEXT: &str = "R1 A";
    assert_eq!(presses(NEXT), 2);
    let [next, back] = play_saved("Fireball", &format!("{NEXT} A ? L1 {ROLL}"));
    assert_eq!((&*next.roll, next.total), ("2d4+2", Some(next.sum() + 2)));
    assert_eq!((&*back.roll, back.total), ("8d6", Some(back.sum())));
}

#[test]
fn call_of_cthulhu() {
    let wholes = |seen: &Seen| {
        let [units] = seen.values(|die| die.kind == "units")[..] else { panic!("{seen:?}") };
        let tens = seen.values(|die| die.kind == "tens");
        let mut wholes: Vec<i64> = tens.iter().map(|tens| (tens + units + 99) % 100 + 1).collect();
        wholes.sort();
        wholes
    };
    let [check, bonus, penalty] = play(&format!("L1*2 RIGHT*2 UP {ROLL} X A ? Y A ?"));
    assert_eq!(check.flags, [if wholes(&check)[0] <= 50 { "Success" } else { "Failure" }]);
    assert_eq!((wholes(&bonus).len(), bonus.total), (2, Some(wholes(&bonus)[0])));
    assert_eq!(penalty.total, Some(wholes(&penalty)[1]));

    let [two_bonus, two_penalty, brawl, strength] =
        play_saved("Two bonus dice", &format!("{ROLL} R1 Y A ? R1*2 {ROLL} R1 {ROLL}"));
    assert_eq!((wholes(&two_bonus).len(), two_bonus.total), (3, Some(wholes(&two_bonus)[0])));
    assert_eq!(two_penalty.total, Some(wholes(&two_penalty)[2]));
    assert_eq!((&*brawl.dice[0].kind, brawl.total), ("d3", Some(brawl.sum())));
    assert_eq!((strength.dice.len(), strength.total), (3, Some(strength.sum() * 5)));
}

#[test]
fn savage_worlds() {
    let trait_roll = format!("R1*3 LEFT DOWN {ROLL}");
    let [aced] = play_rigged("8,6", &trait_roll);
    let sum = |kind: &str| aced.values(|die| die.kind == kind).iter().sum::<i64>();
    assert!(sum("d8") > 8 && sum("d6") > 6, "both explode: {aced:?}");
    assert_eq!((&*aced.roll, aced.total), ("{1d8!!,1d6!!}kh1", Some(sum("d8").max(sum("d6")))));
    let [snake_eyes] = play_rigged("1", &trait_roll);
    assert_eq!(snake_eyes.flags, ["Rigged", "Double 1"]);
    assert_eq!(aced.flags, ["Rigged"]);

    let check = "version = 1\nrolls = [{ name = 'Ace', roll = '1d6!', kind = 'check' }]";
    let [favoured] = Card::with("characters/c.toml", check).playing("c.toml").play("6,1", "X . ?");
    assert!(favoured.sum() > 7, "the six explodes: {favoured:?}");
    assert_eq!(favoured.total, Some(favoured.sum() - 1));
}

#[test]
fn shadowrun() {
    let [first, second] = play(&format!("{ONE_D6} UP*11 LEFT UP*5 {ROLL} B X {ROLL}"));
    assert_eq!((&*first.roll, first.total), ("12d6>=5", Some(count(&first, |value| value >= 5))));
    let ones = count(&first, |value| value == 1);
    let dice = if ones == 1 { "die" } else { "dice" };
    assert_eq!(first.flags[0], format!("{ones} {dice} rolled a 1"));
    assert_eq!(second.values(|die| die.held), first.values(|die| die.value >= Some(5)));
    assert_eq!((second.throws, second.total), (2, Some(count(&second, |value| value >= 5))));
}

#[test]
fn world_of_darkness() {
    let [seen] = play_rigged("10,8,7,1,1", &format!("R1*4 UP*4 LEFT UP*6 {ROLL}"));
    assert_eq!((&*seen.roll, seen.total), ("5d10>=8!", Some(count(&seen, |value| value >= 8))));
    assert_eq!(seen.dice.len() as i64, 5 + count(&seen, |value| value == 10));
    assert_eq!(seen.flags[1], format!("{} dice rolled a 1", count(&seen, |value| value == 1)));
}

#[test]
fn blades_in_the_dark() {
    let [critical, desperate] =
        play_rigged("6,6,2", &format!("{ONE_D6} UP*2 LEFT UP*2 {ROLL} UP {ROLL}"));
    assert_eq!(
        (&*critical.roll, critical.total, &*critical.flags[1]),
        ("3d6kh1", Some(6), "Double 6")
    );
    assert_eq!((&*desperate.roll, desperate.total, desperate.flags.len()), ("3d6kl1", Some(2), 1));
}

#[test]
fn fate() {
    let [thrown, invoked] = play(&format!("{OTHER_DICE} DOWN A UP*3 {ROLL} SELECT+UP*2 ?"));
    assert_eq!((&*thrown.roll, thrown.total), ("4dF", Some(thrown.sum())));
    assert_eq!((&*invoked.roll, invoked.total), ("4dF+2", Some(thrown.sum() + 2)));
    assert_eq!(invoked.dice, thrown.dice);
}

#[test]
fn yahtzee() {
    let [first, second, more, released, third, next_turn] = play(&format!(
        "{ONE_D6} UP*4 {ROLL} B UP RIGHT UP A . ? Y ? Y DOWN DOWN ? {ROLL} B {ROLL}"
    ));
    let held = |seen: &Seen| seen.dice.iter().filter(|die| die.held).cloned().collect::<Vec<_>>();
    assert_eq!((held(&second).len(), second.throws, &*second.screen), (2, 2, "hold"));
    assert_eq!(second.values(|die| die.held)[0], first.all()[0]);
    for die in held(&second) {
        assert!(first.dice.iter().any(|was| was.value == die.value));
    }
    assert_eq!(held(&more).len(), 3);
    assert_eq!((held(&third), third.throws, third.total), (held(&released), 3, Some(third.sum())));
    assert_eq!((held(&next_turn).len(), next_turn.throws), (0, 1));
}

#[test]
fn farkle() {
    let [thrown, all_held, released] = play_saved("Farkle", &format!("{ROLL} B Y A ? UP ?"));
    assert_eq!((all_held.values(|die| die.held), all_held.throws), (thrown.all(), 1));
    assert!(all_held.notice.unwrap().contains("release"));
    assert_eq!(released.values(|die| !die.held), [thrown.all()[0]]);
}

#[test]
fn warhammer() {
    assert_eq!(presses(REROLL_ONES), 4);
    let [volley, rerolled, wounds, wounded] = play(&format!(
        "{ONE_D6} UP*59 LEFT UP*5 RIGHT*2 DOWN*2 {ROLL} {REROLL_ONES} A . B ? X ? UP {ROLL}"
    ));
    let (before, after) = (volley.tally(), rerolled.tally());
    assert_eq!((&*volley.roll, before.iter().sum::<i64>()), ("60d6>=3", 60));
    assert_eq!(volley.total, Some(before[2..].iter().sum()));
    assert!(after[0] < before[0] && (1..6).all(|face| after[face] >= before[face]));
    assert_eq!((after.iter().sum::<i64>(), rerolled.throws), (60, 2));
    let hits: i64 = after[2..].iter().sum();
    assert_eq!(wounds.sheet.slots[..2], [format!("d6 ×{hits}"), "Hits on 3+".into()]);
    assert_eq!(wounded.tally().iter().sum::<i64>(), hits);
    assert_eq!(wounded.total, Some(wounded.tally()[3..].iter().sum()));
}
