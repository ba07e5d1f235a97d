//! The cached pictures of all the dice: which are stale, and how the workers share repainting them.

use std::sync::{Mutex, RwLock};

use super::ground::Ground;
use super::locks::{claim, lock, read, unlock, write};
use super::order::{Order, SLOTS, SlotSet};
use super::sprite::Sprite;
use super::workers::{Worker, share};
use crate::dice::Style;
use crate::raster::Damage;
use crate::render::assets::skins::{Skin, SkinCache};
use crate::render::context::FrameContext;
use crate::render::layers::faces::behind::Behind;
use crate::render::optics::body::members;
use crate::render::scene::Die;
use crate::settings::Look;

/// A sprite and a ground for each slot, and the dice that they show.
#[derive(Default)]
pub struct Pieces {
    sprites: [RwLock<Sprite>; SLOTS],
    grounds: [Ground; SLOTS],
    dice: Vec<Die>,
    skins: Vec<Skin>,
    skin_cache: SkinCache,
    order: Order,
}

/// The slots whose pictures are to be painted again.
#[derive(Clone, Copy)]
pub struct Stale {
    sprites: SlotSet,
    grounds: SlotSet,
}

impl Pieces {
    pub fn dice(&self) -> &[Die] {
        &self.dice
    }

    /// Frees every picture. All slots must then be treated as void.
    pub fn release(&mut self) {
        (self.sprites, self.grounds) = Default::default();
    }

    /// Gives the slots whose skins have changed.
    pub fn reskin(&mut self, dice: &[Die], styles: &[Style], look: &Look) -> SlotSet {
        let mut changed: SlotSet = 0;
        self.skins.truncate(dice.len());
        for (slot, die) in dice.iter().enumerate() {
            let skin =
                self.skin_cache.skin(die.kind, styles.get(slot).unwrap_or(&die.hue.into()), look);
            if self.skins.get(slot) != Some(&skin) {
                changed |= 1 << slot;
                match self.skins.get_mut(slot) {
                    Some(was) => *was = skin,
                    None => self.skins.push(skin),
                }
            }
        }
        if changed != 0 {
            self.skin_cache.trim();
        }
        changed
    }

    /// Takes the new `dice`, and finds those that changed or that show one which did. The pictures
    /// of the `void` slots are of no use, even if their dice are the same.
    pub fn replace(&mut self, context: &FrameContext, dice: &[Die], void: SlotSet) -> Stale {
        let changed =
            |slot: &usize| void >> slot & 1 == 1 || self.dice.get(*slot) != dice.get(*slot);
        let changed: SlotSet = (0..SLOTS).filter(changed).map(|slot| 1 << slot).sum();
        let order = Order::new(dice, &context.view);
        let sprites = order.affected_by(changed, &self.order);
        self.order = order;
        self.dice.clear();
        self.dice.extend_from_slice(dice);
        Stale { sprites, grounds: changed }
    }

    /// Adds the tiles that the `stale` pictures cover.
    pub fn damage(&mut self, stale: Stale, damage: &mut Damage) {
        members(stale.sprites)
            .for_each(|slot| unlock(&mut self.sprites[slot]).extent.damage(damage));
        members(stale.grounds).for_each(|slot| self.grounds[slot].extent.damage(damage));
    }

    /// Paints the `stale` pictures. If there are any, one of the workers does `chore` meanwhile.
    pub fn paint(
        &mut self,
        stale: Stale,
        context: &FrameContext,
        workers: &mut [Worker],
        chore: impl FnOnce() + Send,
    ) {
        let visible = self.order.visible();
        for slot in members(stale.grounds & !visible) {
            unlock(&mut self.sprites[slot]).clear();
            self.grounds[slot].clear();
        }
        if stale.sprites & visible == 0 {
            return;
        }
        self.trade_buffers(stale.grounds);

        let Self { dice, skins, sprites, order, grounds, .. } = self;
        let sprites = &*sprites;
        // A sprite is locked as it is claimed, farthest first. Whoever needs it then waits for it.
        let queue = Mutex::new(order.far_to_near().filter(|slot| stale.sprites >> slot & 1 == 1));
        let claim_sprite = || {
            let mut queue = lock(&queue);
            queue.next().map(|slot| (slot, write(&sprites[slot])))
        };
        // Grounds are small and wait for nothing, so they come last and even out the two shares.
        let grounds = grounds.iter_mut().enumerate();
        let grounds =
            Mutex::new(grounds.filter(|(slot, _)| (stale.grounds & visible) >> slot & 1 == 1));
        share(workers, chore, |worker| {
            while let Some((slot, mut sprite)) = claim_sprite() {
                let held = order
                    .behind(slot)
                    .map(|seen| seen.map(|seen| (seen, read(&sprites[seen.slot]))));
                let behind = held.each_ref().map(|held| {
                    held.as_ref().map(|(seen, sprite)| Behind {
                        position: dice[seen.slot].pose.position,
                        opacity: seen.opacity,
                        patch: &sprite.patch,
                    })
                });
                sprite.paint((&dice[slot], &skins[slot]), context, &behind, worker);
            }
            while let Some((slot, ground)) = claim(&grounds) {
                ground.paint((&dice[slot], &skins[slot]), context, worker);
            }
        });
    }

    /// The pictures of the dice that are drawn, from the farthest to the nearest.
    pub fn far_to_near(&mut self) -> [Option<(&Ground, &Sprite)>; SLOTS] {
        let sprites = self.sprites.each_mut().map(|sprite| &*unlock(sprite));
        let mut slots = self.order.far_to_near();
        std::array::from_fn(|_| slots.next().map(|slot| (&self.grounds[slot], sprites[slot])))
    }

    /// Passes the large buffers among `slots` to the dice that were last drawn large. Otherwise
    /// each die would keep room for its nearest approach to the eye.
    fn trade_buffers(&mut self, slots: SlotSet) {
        for slot in members(slots) {
            let (sprites, sprite) = self.sprites.split_at_mut(slot);
            let (grounds, ground) = self.grounds.split_at_mut(slot);
            for other in members(slots & ((1 << slot) - 1)) {
                unlock(&mut sprite[0]).patch.trade(&mut unlock(&mut sprites[other]).patch);
                ground[0].patch.trade(&mut grounds[other].patch);
            }
        }
    }
}
