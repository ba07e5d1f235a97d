//! What may follow a result: a further throw with dice held, or a pool of its hits or misses.

use super::counts::Counts;
use super::game::Game;
use super::hold::Hold;
use super::pool::Pool;
use super::rule::Rule;
use crate::games::Judge;
use crate::notation::{MAX_DICE, Sides, Term};

impl Game {
    /// Why the rules allow no further throw of the roll on the table, if they do not.
    pub fn why_no_further_throw(&self) -> Option<String> {
        Some(match self.most_throws() {
            _ if self.has_throws_left() => return None,
            _ if self.is_result_final() && self.is_turn() => "The turn is over".into(),
            Some(1) => "The rules allow no further throw of these dice".into(),
            _ if self.is_result_final() => "The rules allow no further throw after this".into(),
            most => format!("That was the last of {} throws", most?),
        })
    }

    /// The ids of the dice that stay for a further throw, or why the rules allow none with `hold`.
    pub fn dice_to_keep(&self, hold: &Hold) -> Result<Vec<usize>, String> {
        if let Some(cause) = self.why_no_further_throw() {
            return Err(format!("{cause}. Leave, and throw afresh"));
        }
        let (held, request) = (hold.held(), self.current_throw().and_then(|throw| throw.request()));
        if let Some((request, outcome)) = request.as_ref().zip(self.outcome()) {
            let (rules, free) = (request.rules(), hold.choice_count() - held.len());
            if rules.sets_dice_aside() {
                let newly = held.iter().copied().filter(|&id| !outcome.landings[id].held);
                Judge::allows_setting_aside(request, &outcome.evaluation, newly.collect())?;
                return Ok(if hold.holds_all() { Vec::new() } else { held });
            } else if let Some(push) = &rules.push
                && let Some(most) = push.most.filter(|&most| free > most)
            {
                return Err(format!("{} throws at most {most} dice again", push.name));
            }
        }
        if hold.holds_all() {
            return Err("Every die is held: release some to throw them".into());
        }
        Ok(held)
    }

    /// Whether the game on the table lets misses become the next pool, as hits always can.
    pub fn offers_misses(&self) -> bool {
        self.shown_pool().request().is_some_and(|request| request.has_next_pool())
    }

    /// One die for each hit of the result, or for each miss.
    pub fn dice_to_carry(&self, of_hits: bool) -> Result<Vec<Sides>, String> {
        let counts_hits = |term: &Term| term.hits.is_some();
        let counted = self.outcome().map(|outcome| &outcome.evaluation).zip(self.total());
        let counted = counted.filter(|(throw, _)| throw.roll().terms().iter().any(counts_hits));
        let (throw, total) = counted.ok_or("First throw a pool whose rule counts hits")?;
        let terms = throw.roll().terms();
        let chosen = throw.scores().iter().filter(|it| it.kept && it.hit == of_hits);
        let mut dice: Vec<Sides> = chosen.map(|score| terms[score.term].sides).collect();
        // The total has the hits that count twice, those that a failure cancels, and any modifier.
        let count = match of_hits && terms.iter().all(counts_hits) {
            true => usize::try_from(total).unwrap_or(0),
            false => dice.len(),
        };
        if count == 0 {
            return Err(format!(
                "There are no {} to carry on",
                ["misses", "hits"][of_hits as usize]
            ));
        } else if count > MAX_DICE {
            return Err(format!("{count} hits are more than the {MAX_DICE} dice of a pool"));
        }
        dice.resize(count, dice.last().copied().unwrap_or(terms[0].sides));
        Ok(dice)
    }

    /// A pool of those dice.
    pub fn next_pool(&self, of_hits: bool) -> Result<Pool, String> {
        let (dice, thrown) = (self.dice_to_carry(of_hits)?, self.shown_pool());
        if let Some(request) = thrown.request().and_then(|it| it.next_pool(dice.len())) {
            return request.map(Pool::of_action).map_err(|error| error.to_string());
        }
        let counts = Counts::of(dice.into_iter().map(|sides| (sides, 1)));
        let rule = thrown.rule().unwrap_or(Rule::Hits);
        let pool = Pool::plain(counts, rule, thrown.target());
        match pool.roll() {
            Some(_) => Ok(pool),
            None => Err("These dice make no pool that the hotbar can hold".into()),
        }
    }
}
