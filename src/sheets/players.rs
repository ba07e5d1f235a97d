//! A game's list of players, as its file in `players/` has it. All the game's sheets share it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;
use toml_edit::InlineTable;

use super::document::Document;
use crate::games::{GameError, GameFile, PlayerNumbers, PlayerRules, Source, Word, read_versioned};
use crate::text::{self, Path, Subfolder, TomlText};

const VERSION: i64 = 1;
const MOST_PLAYERS: usize = 20;
const LARGEST: i64 = 999_999_999;
const NEW_FILE: &str =
    "# Players for Glass Dice. Edit freely: the app keeps your comments.\nversion = 1\n";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RawPlayers {
    version: i64,
    round: Option<u32>,
    turn: Option<String>,
    scored: Option<u64>,
    players: Vec<Spanned<BTreeMap<String, Word>>>,
}

#[derive(Default)]
pub struct Players {
    /// In the order of the file.
    pub all: Vec<Player>,
    pub round: u32,
    /// The index of the one whose turn it is.
    pub turn: usize,
    /// The count of the last throw that is not to be scored, having been so or being from before.
    pub scored: Option<u64>,
    /// The indices, in the order in which they take turns.
    pub order: Vec<usize>,
}

pub struct Player {
    pub name: String,
    pub numbers: PlayerNumbers,
    /// As the game works them out.
    pub sums: Vec<i64>,
    ends_the_game: bool,
}

/// Players go by their index.
pub enum PlayersEdit {
    Add(String, PlayerNumbers),
    Rename(usize, String),
    Delete(usize),
    DeleteAll,
    /// `None` unsets it.
    Set {
        player: usize,
        number: String,
        value: Option<i64>,
    },
    NextTurn,
    /// The player whose turn it is gains these for the throw of this count, and the turn passes.
    Score(PlayerNumbers, u64),
    /// Starts the first round. Each player has one of these as the number that orders them.
    Order(Vec<i64>),
    /// Clears all numbers, at the throw of this count.
    NewGame(u64),
}

pub struct PlayersFile {
    pub game: Arc<GameFile>,
    pub document: Document,
    pub players: Players,
}

impl PlayersFile {
    /// In the data folder.
    pub fn path(game: &GameFile) -> String {
        let file = game.id.rsplit(['/', '\\']).next().unwrap_or_default();
        let stem = text::toml_stem(file).unwrap_or(if file.is_empty() { "any" } else { file });
        Subfolder::PLAYERS.path_of(&format!("{stem}.toml"))
    }

    pub fn read(game: &Arc<GameFile>, text: Option<&str>) -> Result<Self, GameError> {
        let document = Document::new(&Self::path(game), text.unwrap_or(NEW_FILE));
        Ok(Self { players: Players::read(&document.source, game)?, game: game.clone(), document })
    }

    pub fn rules(&self) -> &PlayerRules {
        &self.game.players
    }

    pub fn edit(&mut self, name: &str, edit: &PlayersEdit) -> Result<(), String> {
        let mut file = TomlText::new(self.document.text());
        self.apply(&mut file, edit);
        let read =
            |source: &Source| Players::read(source, &self.game).map_err(|it| it.cause().into());
        let is_step = matches!(edit, PlayersEdit::Set { .. });
        self.players = self.document.change((name, is_step), &file.into_text(), read)?;
        Ok(())
    }

    /// `throw` is the count of the last one. A score stands once there has been a later throw, which
    /// would otherwise go to the wrong player.
    pub fn undo(&mut self, throw: u64) -> Result<(), String> {
        let mut document = self.document.clone();
        document.undo()?;
        let earlier = Players::read(&document.source, &self.game).map_err(|it| it.to_string())?;
        if earlier.scored != self.players.scored && self.players.scored != Some(throw) {
            return Err("There has been a throw since. Correct the score under Players".into());
        }
        (self.document, self.players) = (document, earlier);
        Ok(())
    }

    fn apply(&self, file: &mut TomlText, edit: &PlayersEdit) {
        let (list, players) = (Path::of("players"), &self.players);
        let pass_the_turn = |file: &mut TomlText| {
            let place = players.order.iter().position(|&it| it == players.turn).unwrap_or(0);
            let next = players.order.get(place + 1).or(players.order.first());
            next.into_iter().for_each(|&it| file.set(&Path::of("turn"), &players.all[it].name));
            let is_last = place + 1 == players.order.len();
            file.set(&Path::of("round"), i64::from(players.round) + i64::from(is_last));
        };
        let start_again =
            |file: &mut TomlText| ["turn", "round"].map(|it| file.remove(&Path::of(it)));
        match edit {
            PlayersEdit::Add(name, numbers) => {
                let mut table = InlineTable::from_iter([("name", name)]);
                table.extend(numbers.iter().map(|(name, &value)| (name, value)));
                file.push(&list, table);
            }
            PlayersEdit::Rename(player, name) => {
                file.set(&list.index(*player).key("name"), name);
                if *player == players.turn && file.has(&Path::of("turn")) {
                    file.set(&Path::of("turn"), name);
                }
            }
            PlayersEdit::Delete(player) if players.all.len() > 1 => {
                if *player == players.turn {
                    pass_the_turn(file);
                }
                file.remove(&list.index(*player));
            }
            PlayersEdit::Delete(_) | PlayersEdit::DeleteAll => {
                start_again(file);
                file.remove(&list);
            }
            PlayersEdit::Set { player, number, value } => match value {
                Some(value) => file.set(&list.index(*player).key(number), *value),
                None => file.remove(&list.index(*player).key(number)),
            },
            PlayersEdit::NextTurn => pass_the_turn(file),
            PlayersEdit::Score(gains, throw) => {
                for input in &self.rules().numbers {
                    let had = PlayerRules::value(input, &players.all[players.turn].numbers);
                    let sum = gains.get(&input.name).map(|it| it.saturating_add(had.unwrap_or(0)));
                    sum.into_iter()
                        .for_each(|it| file.set(&list.index(players.turn).key(&input.name), it));
                }
                file.set(&Path::of("scored"), *throw as i64);
                pass_the_turn(file);
            }
            PlayersEdit::Order(results) => {
                let Some(input) = self.rules().order.map(|it| &self.rules().numbers[it]) else {
                    return;
                };
                for (player, &result) in results.iter().enumerate().take(players.all.len()) {
                    file.set(&list.index(player).key(&input.name), result);
                }
                start_again(file);
            }
            PlayersEdit::NewGame(throw) => {
                for (index, player) in players.all.iter().enumerate() {
                    player.numbers.keys().for_each(|it| file.remove(&list.index(index).key(it)));
                }
                file.set(&Path::of("scored"), *throw as i64);
                start_again(file);
            }
        }
    }
}

impl Players {
    fn read(source: &Source, game: &GameFile) -> Result<Self, GameError> {
        let (raw, rules): (RawPlayers, _) = (read_versioned(source, VERSION)?, &game.players);
        let mut all: Vec<Player> = Vec::new();
        for player in raw.players {
            let (span, mut keys) = (player.span(), player.into_inner());
            let fault = |cause: String| source.fault_at(span.clone(), cause);
            let name = keys.remove("name").map_or(String::new(), |it| text::tidy(&it.to_string()));
            if name.is_empty() || all.iter().any(|it| text::fold(&it.name) == text::fold(&name)) {
                return Err(fault("each player needs a name of their own".into()));
            } else if all.len() == MOST_PLAYERS {
                return Err(fault(format!("there are at most {MOST_PLAYERS} players")));
            }
            let names = Vec::from_iter(rules.numbers.iter().map(|it| it.name.as_str()));
            let number = |(key, word): (String, Word)| match word {
                Word::Number(value)
                    if names.contains(&&*key) && value.unsigned_abs() <= LARGEST as u64 =>
                {
                    Ok((key, value))
                }
                _ if names.contains(&&*key) => {
                    Err(fault(format!("{key} is a whole number, within ±{LARGEST}")))
                }
                _ => Err(fault(format!("a player has no {key:?}, but name, {}", names.join(", ")))),
            };
            let numbers = keys.into_iter().map(number).collect::<Result<PlayerNumbers, _>>()?;
            let (sums, ends_the_game) = game.standing(&numbers)?;
            all.push(Player { name, numbers, sums, ends_the_game });
        }
        let mut order = Vec::from_iter(0..all.len());
        if let Some(input) = rules.order.map(|index| &rules.numbers[index]) {
            order.sort_by_cached_key(|&it| {
                PlayerRules::value(input, &all[it].numbers).map_or(i64::MAX, |it| -it)
            });
        }
        let named =
            |name: String| all.iter().position(|it| text::fold(&it.name) == text::fold(&name));
        let turn = raw.turn.and_then(named).or(order.first().copied()).unwrap_or(0);
        Ok(Self { all, round: raw.round.unwrap_or(1), turn, scored: raw.scored, order })
    }

    /// The one whose turn it is.
    pub fn current(&self) -> Option<&Player> {
        self.all.get(self.turn)
    }

    /// Once the game is over: who has won, and with what.
    pub fn outcome(&self) -> Option<String> {
        self.current().filter(|player| player.ends_the_game)?;
        let best = self.all.iter().filter_map(|player| player.sums.last()).max()?;
        let winners = self.all.iter().filter(|player| player.sums.last() == Some(best));
        Some(match Vec::from_iter(winners.map(|player| player.name.as_str()))[..] {
            [only] => format!("{only} wins with {best}"),
            ref several => format!("{} tie with {best}", several.join(" and ")),
        })
    }

    /// That of a copy: "Goblin 2" for "Goblin", or the next that is free.
    pub fn name_after(&self, name: &str) -> String {
        let stem = name.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end();
        let is_free =
            |name: &String| self.all.iter().all(|it| text::fold(&it.name) != text::fold(name));
        (2..).map(|number| format!("{stem} {number}")).find(is_free).unwrap_or_default()
    }
}
