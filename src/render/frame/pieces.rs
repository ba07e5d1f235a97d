//! The cached pictures of all the dice: which are stale, and how the workers share repainting them.

use std::sync::{Mutex, RwLock};

use super::ground::Ground;
use super::locks::{claim, lock, read, unlock, write};
use super::order::{Order, SLOTS, SlotSet};
use super::sprite::Sprite;
use super::workers::{Worker, share_beside};
use crate::raster::Damage;
use crate::render::assets::skins::SkinCache;
use crate::render::bits::members;
use crate::render::context::FrameContext;
use crate::render::figure::Figure;
use crate::render::layers::faces::behind::Behind;
use crate::render::scene::Scene;

/// A sprite and a ground for each slot, and the dice that they show.
#[derive(Default)]
pub struct Pieces {
    sprites: [RwLock<Sprite>; SLOTS],
    grounds: [Ground; SLOTS],
    figures: Vec<Figure>,
    /// Empty between frames, and kept for its room.
    last_figures: Vec<Figure>,
    skin_cache: SkinCache,
    order: Order,
}

/// The slots whose pictures are to be painted again.
#[derive(Clone, Copy)]
pub struct Stale {
    sprites: SlotSet,
    grounds: SlotSet,
}

/// The slots that differ from the last frame's, as their sprites and their grounds would show.
#[derive(Clone, Copy, Default)]
pub struct Changes {
    sprites: SlotSet,
    grounds: SlotSet,
}

impl Changes {
    const EVERY_SLOT: SlotSet = SlotSet::MAX >> (SlotSet::BITS - SLOTS as u32);
    pub const ALL: Self = Self { sprites: Self::EVERY_SLOT, grounds: Self::EVERY_SLOT };

    pub fn is_empty(self) -> bool {
        self.grounds == 0
    }

    /// Whether more has changed than rings.
    pub fn alter_dice(self) -> bool {
        self.sprites != 0
    }
}

impl Pieces {
    /// The dice that are drawn, from the farthest to the nearest.
    pub fn visible(&self) -> Vec<&Figure> {
        self.order.far_to_near().map(|slot| &self.figures[slot]).collect()
    }

    /// Frees every picture. All slots must then be treated as void.
    pub fn release(&mut self) {
        (self.sprites, self.grounds) = Default::default();
    }

    /// Takes the dice of `scene`, and finds those that differ.
    pub fn replace(&mut self, scene: &Scene) -> Changes {
        std::mem::swap(&mut self.figures, &mut self.last_figures);
        self.figures.clear();
        self.figures.extend(scene.dice.iter().take(SLOTS).enumerate().map(|(slot, die)| {
            let flourish = scene.flourish.filter(|it| it.dice >> slot & 1 == 1);
            Figure {
                die: die.clone(),
                skin: self.skin_cache.skin(die.kind, &die.style, &scene.look),
                flourish: flourish.map(|it| (it.fortune, it.progress)),
            }
        }));
        let mut changes = Changes::default();
        for slot in 0..self.figures.len().max(self.last_figures.len()) {
            let pair = [self.last_figures.get(slot), self.figures.get(slot)];
            let looks_unlike = match pair {
                [Some(was), Some(now)] => now.looks_unlike(was),
                _ => true,
            };
            changes.sprites |= SlotSet::from(looks_unlike) << slot;
            changes.grounds |= SlotSet::from(pair[0] != pair[1]) << slot;
        }
        self.last_figures.clear();
        self.skin_cache.trim();
        changes
    }

    /// Puts the dice in order, and gives the pictures that `changes` have made stale.
    pub fn sort(&mut self, context: &FrameContext, changes: Changes) -> Stale {
        let order = Order::new(&self.figures, &context.view);
        let sprites = order.affected_by(changes.sprites, &self.order);
        self.order = order;
        Stale { sprites, grounds: changes.grounds }
    }

    /// Adds the tiles that the `stale` pictures cover.
    pub fn damage(&mut self, stale: Stale, damage: &mut Damage) {
        members(stale.sprites)
            .for_each(|slot| unlock(&mut self.sprites[slot]).extent.damage(damage));
        members(stale.grounds).for_each(|slot| self.grounds[slot].extent.damage(damage));
    }

    /// Adds the tiles that any picture covers.
    pub fn damage_all(&mut self, damage: &mut Damage) {
        let visible = self.order.visible();
        self.damage(Stale { sprites: visible, grounds: visible }, damage);
    }

    /// Paints the `stale` pictures. If there are any, one of the workers does `side_task` meanwhile.
    pub fn paint(
        &mut self,
        stale: Stale,
        context: &FrameContext,
        workers: &mut [Worker],
        side_task: impl FnOnce() + Send,
    ) {
        let visible = self.order.visible();
        for slot in members(stale.grounds & !visible) {
            unlock(&mut self.sprites[slot]).clear();
            self.grounds[slot].clear();
        }
        if (stale.sprites | stale.grounds) & visible == 0 {
            return;
        }
        self.trade_buffers(stale.grounds & stale.sprites);

        let Self { figures, sprites, order, grounds, .. } = self;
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
        share_beside(workers, Some(side_task), |worker| {
            while let Some((slot, mut sprite)) = claim_sprite() {
                let held = order
                    .behind(slot)
                    .map(|seen| seen.map(|seen| (seen, read(&sprites[seen.slot]))));
                let behind = held.each_ref().map(|held| {
                    held.as_ref().map(|(seen, sprite)| Behind {
                        position: figures[seen.slot].die.pose.position,
                        opacity: seen.opacity,
                        patch: &sprite.patch,
                    })
                });
                sprite.paint(&figures[slot], context, &behind, worker);
            }
            while let Some((slot, ground)) = claim(&grounds) {
                ground.paint(&figures[slot], context, worker);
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
