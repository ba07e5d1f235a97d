//! Which dice of a result keep their values, and the cursor that picks them.
//!
//! The cursor moves over badges, so a tally is held by face. The dice of a percentile value are
//! held together, and a die that was rerolled is no longer one to hold.

use super::badges::Badge;
use super::step::cycle;
use crate::games::{Judge, Push, Request};
use crate::notation::Thrown;
use crate::throw::Outcome;

#[derive(Clone, Debug)]
pub struct Hold {
    /// The id of a die of the badge under the cursor. It stays on that die as the camera turns.
    cursor: usize,
    /// By id.
    held: Vec<bool>,
    /// By id: the rules decide whether it is held, and not the player.
    fixed: Vec<bool>,
    dice: Vec<Thrown>,
}

impl Hold {
    /// Keeps the holds that led to `outcome` if `keep` is set, with the cursor on the lowest value.
    pub fn new(outcome: &Outcome, badges: &[Badge], keep: bool, request: &Request) -> Self {
        let (dice, roll) = (outcome.dice().to_vec(), outcome.evaluation.roll());
        let stayed = |die: &Thrown| outcome.landings[die.id].held && !die.rerolled;
        let rules = request.rules();
        let kept_faces = rules.push.as_ref().map_or(&[][..], |push| &push.keeps);
        let is_fixed = |die: &Thrown| {
            let mut faces =
                kept_faces.iter().filter(|(label, _)| roll.label(die.term) == Some(label));
            !die.rerolled && faces.any(|(_, faces)| faces.contains(&die.value))
                || stayed(die) && rules.sets_dice_aside()
        };
        let held = dice.iter().map(|die| keep && stayed(die) || is_fixed(die)).collect();
        let mut hold = Self { cursor: 0, held, fixed: dice.iter().map(is_fixed).collect(), dice };
        let firsts = badges.iter().filter_map(|badge| hold.choices(badge).next());
        let lowest = firsts.min_by_key(|&id| (hold.fixed[id], hold.dice[id].value, hold.held[id]));
        hold.cursor = lowest.unwrap_or(0);
        rules.push.iter().for_each(|push| hold.hold_for(push));
        hold
    }

    pub fn is_held(&self, id: usize) -> bool {
        self.held.get(id) == Some(&true)
    }

    pub fn is_cursor_fixed(&self) -> bool {
        self.fixed.get(self.cursor) == Some(&true)
    }

    pub fn held(&self) -> Vec<usize> {
        (0..self.held.len()).filter(|&id| self.held[id]).collect()
    }

    /// How many dice there are to hold.
    pub fn choice_count(&self) -> usize {
        self.dice.iter().filter(|die| !die.rerolled).count()
    }

    pub fn holds_all(&self) -> bool {
        self.held().len() >= self.choice_count()
    }

    /// Whether the player has a say in any die.
    pub fn has_choices(&self) -> bool {
        self.fixed.contains(&false)
    }

    pub fn has_hits(&self) -> bool {
        self.dice.iter().any(|die| die.hit)
    }

    /// The ids of the dice that stay for a further throw, and what those that are newly set aside
    /// score. Or else why the rules allow none.
    pub fn dice_to_keep(
        &self,
        outcome: &Outcome,
        request: &Request,
    ) -> Result<(Vec<usize>, i64), String> {
        let (held, rules) = (self.held(), request.rules());
        if rules.sets_dice_aside() {
            let newly = held.iter().copied().filter(|&id| !outcome.landings[id].held);
            let points = Judge::set_aside(request, &outcome.evaluation, newly.collect())?;
            return Ok((if self.holds_all() { Vec::new() } else { held }, points));
        }
        match &rules.push {
            Some(Push { name, most: Some(most), .. })
                if self.choice_count() - held.len() > *most =>
            {
                Err(format!("{name} throws at most {most} dice again"))
            }
            _ if self.holds_all() => Err("Every die is held: release some to throw them".into()),
            _ => Ok((held, 0)),
        }
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// Moves the cursor by one badge, round the ends.
    pub fn step(&mut self, badges: &[Badge], by: i32) {
        let stops: Vec<usize> =
            badges.iter().filter_map(|badge| self.choices(badge).next()).collect();
        if let Some(from) = stops.iter().position(|&id| id == self.cursor) {
            self.cursor = stops[cycle(from, by, stops.len())];
        }
    }

    /// Holds one more die of the badge under the cursor, or releases them once all are held.
    pub fn toggle_one(&mut self, badges: &[Badge]) {
        let Some(badge) = badges.iter().find(|badge| badge.ids.contains(&self.cursor)) else {
            return;
        };
        let ids: Vec<usize> = self.choices(badge).collect();
        match ids.iter().find(|&&id| !self.held[id]) {
            Some(&id) => self.set(&[id], true),
            None => self.set(&ids, false),
        }
    }

    /// Holds every die with the value under the cursor, or releases them once all are held.
    pub fn toggle_value(&mut self) {
        let Some(&like) = self.dice.get(self.cursor) else { return };
        let same_sort = |die: &Thrown| die.kind == like.kind || die.pair.or(like.pair).is_none();
        self.toggle(|die| die.value == like.value && same_sort(die));
    }

    /// Holds every hit, or releases them once all are held.
    pub fn toggle_hits(&mut self) {
        self.toggle(|die| die.hit);
    }

    /// Holds these dice and no others, as far as the rules leave that open.
    pub fn hold_only(&mut self, ids: &[usize]) {
        self.set(&self.ids(|_| true), false);
        self.set(&self.ids(|die| ids.contains(&die.id)), true);
    }

    /// Holds the dice that a push leaves. Only one of at most so many lets the player choose others.
    fn hold_for(&mut self, push: &Push) {
        self.set(&self.ids(|die| die.hit), true);
        let mut free = self.ids(|die| !self.held[die.id]);
        free.sort_by_cached_key(|&id| i64::from(self.dice[id].value));
        self.set(push.most.and_then(|most| free.get(most..)).unwrap_or_default(), true);
        if push.most.is_none() {
            self.fixed.fill(true);
        }
    }

    pub fn invert(&mut self) {
        for die in self.dice.iter().filter(|die| !self.fixed[die.id]) {
            self.held[die.id] = !self.held[die.id] && !die.rerolled;
        }
    }

    fn toggle(&mut self, wanted: impl Fn(&Thrown) -> bool) {
        let ids = self.ids(wanted);
        self.set(&ids, ids.iter().any(|&id| !self.held[id]));
    }

    fn ids(&self, wanted: impl Fn(&Thrown) -> bool) -> Vec<usize> {
        self.dice.iter().filter(|die| !die.rerolled && wanted(die)).map(|die| die.id).collect()
    }

    fn set(&mut self, ids: &[usize], held: bool) {
        for &id in ids.iter().filter(|&&id| !self.fixed[id]) {
            self.held[id] = held;
            if let Some(pair) = self.dice[id].pair {
                let mates = self.dice.iter().filter(|die| die.pair == Some(pair));
                mates.for_each(|die| self.held[die.id] = held);
            }
        }
    }

    fn choices(&self, badge: &Badge) -> impl Iterator<Item = usize> {
        badge.ids.iter().copied().filter(|&id| self.dice.get(id).is_some_and(|die| !die.rerolled))
    }
}
