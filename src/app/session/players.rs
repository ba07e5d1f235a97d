//! The players of the open sheet's game: their order, and the scoring of their throws.

use super::Session;
use super::undo::File;
use crate::games::{Choices, Input, Judge, PlayerNumbers, PlayerRules, Request, RollKind, Turn};
use crate::play::throw::Throw;
use crate::sheets::{Players, PlayersEdit, PlayersFile};
use crate::store::Stakes;
use crate::text::{fold, with_minus};

impl Session {
    /// `None` while there are none.
    pub fn players(&self) -> Option<&Players> {
        Some(&self.players_file.as_ref().ok()?.players).filter(|players| !players.all.is_empty())
    }

    pub fn player_rules(&self) -> &PlayerRules {
        &self.sheet.sheet().game.players
    }

    /// `name` says how, as in "delete Goblin".
    pub fn edit_players(&mut self, name: &str, edit: PlayersEdit) -> Result<(), String> {
        self.change_players(|file| file.edit(name, &edit))?;
        if self.is_scored() {
            (self.hold, self.is_in_hold_mode) = (None, false);
            self.store_turn();
        }
        Ok(())
    }

    /// One of a player's numbers. The open character's come from its sheet, where that has them.
    pub fn number_of(&self, player: usize, input: &Input) -> Option<i64> {
        let own = || PlayerRules::value(input, &self.players()?.all.get(player)?.numbers);
        self.on_sheet(player, input).or_else(own)
    }

    /// Those that are set.
    pub fn numbers_of(&self, player: usize) -> PlayerNumbers {
        let all = self.player_rules().numbers.iter();
        all.filter_map(|it| Some((it.name.clone(), self.number_of(player, it)?))).collect()
    }

    /// Whether a fighter's last number, such as hit points, has run out.
    pub fn is_down(&self, player: usize) -> bool {
        let rules = self.player_rules();
        rules
            .order
            .and(rules.numbers.last())
            .is_some_and(|it| self.number_of(player, it) == Some(0))
    }

    /// `None` unsets it.
    pub fn set_number(
        &mut self,
        player: usize,
        input: &Input,
        value: Option<i64>,
    ) -> Result<(), String> {
        let counter = self.sheet.sheet().numbers.counter(&input.name);
        match (self.on_sheet(player, input), counter) {
            (Some(old), Some(counter)) => self.add_to_counter(counter, value.unwrap_or(0) - old),
            (Some(_), None) => Err(format!("{} follows the character's stats", input.label)),
            (None, _) => {
                let name = self.players().map_or("", |players| &players.all[player].name);
                let (change, number) =
                    (format!("change {} of {name}", input.label), input.name.clone());
                self.edit_players(&change, PlayersEdit::Set { player, number, value })
            }
        }
    }

    /// Throws the number that orders them, for all at once.
    pub fn throw_for_players(&mut self) -> Result<(), String> {
        let (rules, count) = (self.player_rules(), self.players().map_or(0, |it| it.all.len()));
        let roll = rules.roll_for(&Vec::from_iter((0..count).map(|it| self.numbers_of(it))))?;
        let request =
            Request::plain(&rules.name, &roll, RollKind::Plain).map_err(|it| it.to_string())?;
        let throw = Throw::new([self.sheet.sheet().recorded_name(), ""], request, None)?;
        self.start(Throw { stakes: Stakes { orders_players: true, ..Stakes::default() }, ..throw });
        Ok(())
    }

    /// As "Bran: 17, Goblin: 12".
    pub(super) fn order_in_words(&self) -> Option<String> {
        let (players, rules) = (self.players()?, self.player_rules());
        let input = &rules.numbers[rules.order?];
        let each = |&it: &usize| {
            Some(format!("{}: {}", players.all[it].name, with_minus(self.number_of(it, input)?)))
        };
        Some(Vec::from_iter(players.order.iter().filter_map(each)).join(", "))
    }

    /// Whether the result on the table is for the player whose turn it is to score.
    pub fn awaits_score(&self) -> bool {
        self.player_rules().choices.is_some()
            && self.players().is_some_and(|players| players.outcome().is_none())
            && self.table.throw.as_ref().is_some_and(|it| it.is_turn() && it.report.is_some())
            && !self.is_scored()
    }

    /// The same, while the chosen roll would begin the next turn.
    pub fn must_score(&self) -> bool {
        self.awaits_score() && self.sheet.roll().is_some_and(|roll| roll.kind == RollKind::Turn)
    }

    /// What it would score.
    pub fn scores(&self) -> Option<Result<Choices, String>> {
        let throw = self.table.throw.as_ref().filter(|_| self.awaits_score())?;
        let (outcome, player) = (self.table.outcome()?, self.players()?.current()?.numbers.clone());
        let (turn, total) = (Turn { player, ..throw.turn(outcome) }, throw.report.as_ref()?.total);
        let choices = Judge::choices(&throw.judged(), &outcome.evaluation, (&turn, total));
        Some(choices.map_err(|fault| fault.to_string()))
    }

    /// Scores it under the number `chosen`, and passes the turn.
    pub fn score(&mut self, chosen: &Input) -> Result<(), String> {
        let Choices { points: mut gains, note } =
            self.scores().ok_or("There is no throw to score")??;
        gains
            .retain(|name, _| *name == chosen.name || self.player_rules().automatic.contains(name));
        let name = self.players().and_then(Players::current).map_or("", |player| &player.name);
        let done = format!("{name} scores {} in {}", gains.values().sum::<i64>(), chosen.label);
        self.edit_players(&done, PlayersEdit::Score(gains, self.turn.count))?;
        let done = if note.is_empty() { done } else { format!("{done}. {note}") };
        self.notices.answer(self.players().and_then(Players::outcome).unwrap_or(done));
        Ok(())
    }

    /// Whether the turn on the table is done with.
    pub(super) fn is_scored(&self) -> bool {
        let is_turn = self.table.throw.as_ref().is_some_and(Throw::is_turn);
        is_turn && self.players().is_some_and(|players| players.scored == Some(self.turn.count))
    }

    fn on_sheet(&self, player: usize, input: &Input) -> Option<i64> {
        let (sheet, rules) = (self.sheet.sheet(), self.player_rules());
        let is_thrown =
            rules.has_roll() && rules.order.is_some_and(|it| rules.numbers[it].name == input.name);
        let is_open = fold(&self.players()?.all.get(player)?.name) == fold(&sheet.name);
        let is_shared = is_open && !is_thrown && rules.choices.is_none();
        sheet.numbers.values.get(&input.name).copied().filter(|_| is_shared)
    }

    pub(super) fn change_players(
        &mut self,
        change: impl FnOnce(&mut PlayersFile) -> Result<(), String>,
    ) -> Result<(), String> {
        self.change_file(File::Players, None, |it| {
            change(it.players_file.as_mut().map_err(|cause| cause.clone())?)
        })
    }
}
