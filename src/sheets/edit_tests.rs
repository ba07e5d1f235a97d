//! Any edit of a file in any layout does what it says, and keeps every comment and blank line.

use std::fmt::Write;

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::{Character, Edit, NewDice, Sheet, SheetDice};
use crate::games::{GameError, Library, RollKind};
use crate::notation::AddOn;

/// Writes a character in a random layout, with a numbered comment wherever TOML allows one.
struct Author {
    random: ChaCha8Rng,
    /// The chance that it leaves a place for a comment or a line break empty.
    tidiness: f64,
    comments: usize,
}

type Pair = (String, String);

fn pair(key: &str, value: &str) -> Pair {
    (key.into(), value.into())
}

impl Author {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.random).unwrap()
    }

    fn comment(&mut self) -> String {
        self.comments += 1;
        let words = self.pick(&["note", "[[rolls]]", "roll = \"1d6\",", "é ] } ' # #"]);
        format!("# <{}> {words}", self.comments)
    }

    /// Ends a line, and may add lines that say nothing.
    fn line_end(&mut self) -> String {
        let is_bare = self.random.random_bool(self.tidiness);
        let mut text = if is_bare { "\n".into() } else { format!(" {}\n", self.comment()) };
        while !self.random.random_bool(self.tidiness) {
            let line = if self.random.random() { self.comment() } else { String::new() };
            writeln!(text, "{}{line}", self.pick(&["", "  "])).unwrap();
        }
        text + self.pick(&["", "", "\t"])
    }

    fn list(&mut self, [open, close]: [&str; 2], items: Vec<String>) -> String {
        // The chance of a line break before an item, and before a comma.
        let [usual, odd] = self.pick(&[[0.0, 0.0], [1.0, 0.0], [0.5, 0.3]]);
        let gap = |author: &mut Self, chance| match author.random.random_bool(chance) {
            true => author.line_end(),
            false => author.pick(&["", " "]).into(),
        };
        let mut text = String::from(open);
        for (index, item) in items.iter().enumerate() {
            text += &(gap(self, usual) + item);
            if index + 1 < items.len() || self.random.random() {
                text += &(gap(self, odd) + ",");
            }
        }
        text + &gap(self, usual) + close
    }

    fn inline(&mut self, pairs: &[Pair]) -> String {
        self.list(["{", "}"], pairs.iter().map(|(key, value)| format!("{key} = {value}")).collect())
    }

    fn lines(&mut self, heading: &str, pairs: &[Pair]) -> String {
        let lines = pairs.iter().map(|(key, value)| format!("{key} = {value}"));
        let heading = (!heading.is_empty()).then(|| heading.to_owned());
        heading.into_iter().chain(lines).map(|line| line + &self.line_end()).collect()
    }

    /// Adds a table to its parent's pairs, inline or dotted, or else gives it under its `heading`.
    fn table(
        &mut self,
        parent: &mut Vec<Pair>,
        name: &str,
        pairs: &[Pair],
        heading: &str,
    ) -> String {
        match self.random.random_range(0..if heading.is_empty() { 2 } else { 3 }) {
            0 => parent.push((name.into(), self.inline(pairs))),
            1 => parent.extend(pairs.iter().map(|it| (format!("{name} . {}", it.0), it.1.clone()))),
            _ => return self.lines(heading, pairs),
        }
        String::new()
    }

    /// Its pairs, and the tables under headings that follow it.
    fn roll(
        &mut self,
        number: usize,
        offers: &[&str],
        is_inline: bool,
    ) -> (Vec<Pair>, [String; 2]) {
        let heading = |heading| if is_inline { "" } else { heading };
        let name = self.pick(&["\"Roll N\"", "'# N'", "'''\nN\n# no comment'''"]);
        let mut pairs =
            vec![pair(self.pick(&["name", "'name'"]), &name.replace('N', &number.to_string()))];
        let mut below = [String::new(), String::new()];
        if self.random.random() {
            pairs.push(pair("roll", "\"8d6\""));
        } else {
            pairs.push(pair("from", "'Group save'"));
            let with = [pair("DC", "13"), pair("creatures", "0x4")];
            let with = &with[..self.random.random_range(0..=2)];
            below[0] = self.table(&mut pairs, "with", with, heading("[rolls.with]"));
        }
        match self.random.random_range(0..6) {
            0 => pairs.push(pair("kind", "'plain'")),
            1 => {
                below[1] =
                    self.table(&mut pairs, "kind", &[pair("plain", "{}")], heading("[rolls.kind]"))
            }
            _ => {}
        }
        if !offers.is_empty() && self.random.random_bool(0.8) {
            let count = self.random.random_range(0..4);
            let offered = (0..count).map(|_| self.pick(offers).into()).collect();
            pairs.push(("add_ons".into(), self.list(["[", "]"], offered)));
        }
        pairs.shuffle(&mut self.random);
        (pairs, below)
    }

    fn file(&mut self) -> String {
        let add_ons = [pair("Bless", "'1d4'"), pair("\"Épée +1\"", "1"), pair("aid", "\"2\"")];
        let count = self.random.random_range(0..=3);
        let offers = &["\"bless\"", "'epee +1'", "\"Aid\""][..count];
        let mut top = vec![pair("version", "1"), pair("game", "'dnd'"), pair("name", "'Mira'")];
        top.truncate(self.random.random_range(2..=3));
        let add_ons = self.table(&mut top, "add_ons", &add_ons[..count], "[add_ons]");
        let (is_inline, mut sections, mut listed) = (self.random.random(), Vec::new(), Vec::new());
        for number in 0..self.random.random_range(0..5) {
            let (pairs, below) = self.roll(number, offers, is_inline);
            if is_inline {
                listed.push(self.inline(&pairs));
            } else {
                let heading = self.pick(&["[[rolls]]", "[[ 'rolls' ]]"]);
                sections.push(self.lines(heading, &pairs));
                sections.extend(below);
            }
        }
        if is_inline {
            top.push(("rolls".into(), self.list(["[", "]"], listed)));
        }
        // Even between a roll and its inputs.
        sections.insert(self.random.random_range(0..=sections.len()), add_ons);
        top.shuffle(&mut self.random);
        let text = self.line_end() + &self.lines("", &top) + &sections.concat();
        let text = if self.random.random() { text.trim_end() } else { &text };
        text.replace('\n', self.pick(&["\n", "\r\n"]))
    }

    /// One of the kind with this number, if the sheet has anything for it to act on.
    fn edit(&mut self, kind: usize, model: &Model) -> Option<Edit> {
        let name = format!(
            "{} {}",
            self.pick(&["New", "a.b #", "it's \"x\""]),
            self.random.random::<u32>()
        );
        let new = AddOn { name: name.clone(), adds: "3".into() };
        let mut below = |count: usize| (count > 0).then(|| self.random.random_range(0..count));
        let (roll, add_on) = (below(model.rolls.len()), below(model.add_ons.len()));
        Some(match kind {
            0 => Edit::Rename(name),
            1 => Edit::AddRoll { name, dice: NewDice::Own("2d6".into()) },
            2 => Edit::RenameRoll { roll: roll?, name },
            3 => Edit::SetDice { roll: roll?, notation: "3d8".into() },
            4 => {
                let inputs = &model.rolls[roll?].inputs;
                let name = ["dc", "creatures"][below(2)?];
                Edit::SetInput {
                    roll: roll?,
                    input: inputs.iter().position(|it| it.0 == name)?,
                    value: 5,
                }
            }
            5 => Edit::SetKind { roll: roll?, kind: RollKind::Turn },
            6 => Edit::MoveRoll { roll: roll?, to: below(model.rolls.len())? },
            7 => Edit::CopyRoll { roll: roll?, name },
            8 => Edit::DeleteRoll(roll?),
            9 => Edit::ToggleOffer { roll: roll?, add_on: add_on? },
            10 => Edit::NewAddOn { roll: roll?, add_on: new },
            11 => Edit::ChangeAddOn { index: add_on?, add_on: new },
            12 => Edit::DeleteAddOn(add_on?),
            _ => Edit::AddRoll { name, dice: NewDice::Game(0) },
        })
    }
}

const KINDS_OF_EDIT: usize = 14;

/// What a sheet says, in a form on which an edit is plain to do.
#[derive(Clone, Debug, PartialEq)]
struct Model {
    name: String,
    add_ons: Vec<AddOn>,
    rolls: Vec<RollModel>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct RollModel {
    name: String,
    notation: Option<String>,
    inputs: Vec<(String, i64)>,
    is_turn: bool,
    offers: Vec<usize>,
}

impl Model {
    fn of(sheet: &Sheet) -> Self {
        let rolls = sheet.rolls.iter().map(|roll| RollModel {
            name: roll.name.clone(),
            notation: match &roll.dice {
                SheetDice::Own { notation, .. } => Some(notation.clone()),
                _ => None,
            },
            inputs: roll
                .dice
                .inputs()
                .iter()
                .map(|(it, value)| (it.name.clone(), *value))
                .collect(),
            is_turn: roll.kind == RollKind::Turn,
            offers: roll.add_ons.clone(),
        });
        let add_ons = sheet.add_ons.0.iter().map(|it| it.add_on.clone()).collect();
        Self { name: sheet.name.clone(), add_ons, rolls: rolls.collect() }
    }

    fn apply(&mut self, edit: Edit, game: &Model) {
        let rolls = &mut self.rolls;
        match edit {
            Edit::Numbers(_) => unreachable!("these have tests of their own"),
            Edit::Rename(name) => self.name = name,
            Edit::AddRoll { name, dice: NewDice::Own(own) } => {
                rolls.push(RollModel { name, notation: Some(own), ..RollModel::default() });
            }
            Edit::AddRoll { name, dice: NewDice::Game(index) } => {
                let own = |&offer: &usize| {
                    let name = &game.add_ons[offer].name;
                    self.add_ons.iter().position(|it| it.name.eq_ignore_ascii_case(name))
                };
                let offers = game.rolls[index].offers.iter().filter_map(own).collect();
                rolls.push(RollModel { name, offers, ..game.rolls[index].clone() });
            }
            Edit::RenameRoll { roll, name } => rolls[roll].name = name,
            Edit::SetDice { roll, notation } => {
                (rolls[roll].notation, rolls[roll].inputs) = (Some(notation), Vec::new());
            }
            Edit::SetInput { roll, input, value } => rolls[roll].inputs[input].1 = value,
            Edit::SetKind { roll, kind } => rolls[roll].is_turn = kind == RollKind::Turn,
            Edit::MoveRoll { roll, to } => {
                let moved = rolls.remove(roll);
                rolls.insert(to, moved);
            }
            Edit::CopyRoll { roll, name } => {
                rolls.insert(roll + 1, RollModel { name, ..rolls[roll].clone() });
            }
            Edit::DeleteRoll(roll) => drop(rolls.remove(roll)),
            Edit::ToggleOffer { roll, add_on } if rolls[roll].offers.contains(&add_on) => {
                rolls[roll].offers.retain(|&offer| offer != add_on);
            }
            Edit::ToggleOffer { roll, add_on } => rolls[roll].offers.push(add_on),
            Edit::NewAddOn { roll, add_on } => {
                rolls[roll].offers.push(self.add_ons.len());
                self.add_ons.push(add_on);
            }
            Edit::ChangeAddOn { index, add_on } => self.add_ons[index] = add_on,
            Edit::DeleteAddOn(index) => {
                self.add_ons.remove(index);
                for roll in rolls {
                    roll.offers.retain(|&offer| offer != index);
                    roll.offers.iter_mut().for_each(|offer| *offer -= usize::from(*offer > index));
                }
            }
        }
    }
}

fn read(text: &str) -> Result<Character, GameError> {
    Character::read("mira.toml", text, &Library::default())
}

fn comments(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| Some(&line[line.find("# <")?..])).collect()
}

fn blank_lines(text: &str) -> usize {
    text.lines().filter(|line| line.trim().is_empty()).count()
}

#[test]
fn every_edit_of_every_layout_does_its_job_and_keeps_each_comment_and_blank_line() {
    let game = Model::of(&Sheet::of_game(&Library::default().open("dnd").unwrap()));
    let mut made = [0; KINDS_OF_EDIT];
    for seed in 0..200 {
        let tidiness = [0.4, 0.8, 1.0][seed as usize % 3];
        let mut author = Author { random: ChaCha8Rng::seed_from_u64(seed), tidiness, comments: 0 };
        let file = author.file();
        let mut mira = read(&file).unwrap_or_else(|error| panic!("{error}\n{file}"));
        assert_eq!(comments(&mira.document.text()).len(), author.comments);
        let (mut model, mut kinds) = (Model::of(mira.sheet()), Vec::from_iter(0..KINDS_OF_EDIT));
        kinds.shuffle(&mut author.random);
        for kind in kinds {
            let Some(edit) = author.edit(kind, &model) else { continue };
            let (before, after) =
                (mira.document.text(), edit.apply(&mira.document.text(), mira.sheet()));
            let case = format!("seed {seed}, {edit:?}\n{before}\nbecame\n{after}");
            assert_eq!(mira.edit("", &edit), Ok(()), "{case}");
            let mut found = [comments(&before), comments(&after)];
            if matches!(edit, Edit::MoveRoll { .. }) {
                found.iter_mut().for_each(|comments| comments.sort());
            }
            assert_eq!(found[0], found[1], "{case}");
            let added = blank_lines(&after).checked_sub(blank_lines(&before));
            assert!(matches!(added, Some(0 | 1)), "{case}");
            model.apply(edit, &game);
            assert_eq!(Model::of(mira.sheet()), model, "{case}");
            made[kind] += 1;
        }
    }
    assert!(made.iter().all(|&count| count >= 40), "{made:?}");
}

const NOTED: &str = r#"version = 1
game = "dnd"

[add_ons]
# From the cleric
Bless = "1d4" # concentration
Bane = "-1d4"

# INVENTORY: 340 gp

[[rolls]]
name = "Sword"
from = "Attack" # by the book
with = { bonus = 7 } # with the ring
add_ons = [
  # if she is near
  "Bless", # usually
]

# [[rolls]]
# name = "Old axe"
[[rolls]]
name = "Fire"
roll = "8d6"
"#;

fn after(edits: &[Edit]) -> String {
    let mut mira = read(NOTED).unwrap();
    edits.iter().for_each(|edit| mira.edit("", edit).unwrap());
    mira.document.text()
}

#[test]
fn a_deleted_roll_leaves_its_notes_and_those_around_it() {
    let (above, _) = NOTED.split_once("[[rolls]]").unwrap();
    let notes = "# by the book\n# with the ring\n  # if she is near\n# usually\n\n\
                 # [[rolls]]\n# name = \"Old axe\"\n";
    assert_eq!(after(&[Edit::DeleteRoll(0), Edit::DeleteRoll(0)]), [above, notes].concat());
}

#[test]
fn what_is_renamed_ticked_or_retyped_stays_in_its_place_with_its_comments() {
    let add_on = AddOn { name: "Holy aid".into(), adds: "1d4".into() };
    let renamed = NOTED.replace("Bless =", "\"Holy aid\" =").replace("Bless", "Holy aid");
    assert_eq!(after(&[Edit::ChangeAddOn { index: 0, add_on }]), renamed);
    let tick = Edit::ToggleOffer { roll: 0, add_on: 1 };
    let ticked = NOTED.replace("# usually\n", "# usually\n  \"Bane\",\n");
    assert_eq!([after(&[tick.clone(), tick.clone()]), after(&[tick])], [NOTED, &ticked]);
    let retyped = NOTED.replace("from = \"Attack\"", "roll = \"d12\"");
    let retyped = retyped.replace("with = { bonus = 7 } ", "");
    assert_eq!(after(&[Edit::SetDice { roll: 0, notation: "d12".into() }]), retyped);
}

#[test]
fn adding_and_deleting_rolls_piles_up_no_blank_lines() {
    let add = Edit::AddRoll { name: "Luck".into(), dice: NewDice::Own("d6".into()) };
    let cycle = [add, Edit::DeleteRoll(2)];
    assert_eq!(after(&[cycle.clone(), cycle].concat()), format!("{NOTED}\n"));
}

#[test]
fn a_comment_within_the_dice_outlasts_a_change_to_them() {
    let file = |dice: &str| {
        format!("version = 1\n[[rolls]]\nname = \"Axe\"\nroll = \"{dice} # two-handed is d10\"\n")
    };
    let mut mira = read(&file("1d8+4")).unwrap();
    for notation in ["2d8+4", "3d8+4"] {
        mira.edit("", &Edit::SetDice { roll: 0, notation: notation.into() }).unwrap();
    }
    assert_eq!(mira.document.text(), file("3d8+4"));
}
