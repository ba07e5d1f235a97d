//! The cached pictures of all the dice: which are stale, and how the workers share repainting them.

use std::sync::{Mutex, RwLock};

use super::ground::Ground;
use super::locks::{claim, into_inner, lock, read, unlock, write};
use super::order::{Order, SLOTS, Seen, SlotSet};
use super::sketch::{self, BATCH, Sketch, Subject};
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
    /// Empty between frames, and kept for their room.
    sketches: Vec<Mutex<Sketch<'static>>>,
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
        let (figures, sprites) = (&*figures, &*sprites);
        let stale_sprites = || order.far_to_near().filter(|slot| stale.sprites >> slot & 1 == 1);
        let mut sketches = recycled(std::mem::take(&mut self.sketches));
        sketches.resize_with(sketches.len().max(stale_sprites().count()), Mutex::default);
        // Each is locked as it is claimed, farthest first. Whoever needs it then waits for it.
        let [to_sketch, to_paint] = [(); 2].map(|()| Mutex::new(stale_sprites().zip(&sketches)));
        let far = |Seen { slot, opacity }| {
            let die = &figures[slot].die;
            Behind { position: die.pose.position, radius: die.kind.solid().circumradius, opacity }
        };
        let claim_subjects = || {
            let mut queue = lock(&to_sketch);
            let subjects = [(); BATCH].map(|()| {
                let (slot, sketch) = queue.next()?;
                let behind = order.behind(slot).map(|seen| seen.map(far));
                Some(Subject { figure: &figures[slot], behind, sketch: lock(sketch) })
            });
            subjects[0].is_some().then_some(subjects)
        };
        let claim_sprite = || {
            let mut queue = lock(&to_paint);
            queue.next().map(|(slot, sketch)| (slot, sketch, write(&sprites[slot])))
        };
        // Grounds are small and wait for nothing, so they come last and even out the two shares.
        let grounds = grounds.iter_mut().enumerate();
        let grounds =
            Mutex::new(grounds.filter(|(slot, _)| (stale.grounds & visible) >> slot & 1 == 1));
        share_beside(workers, Some(side_task), |worker| {
            while let Some(subjects) = claim_subjects() {
                sketch::draw(subjects, context, worker);
            }
            while let Some((slot, sketch, mut sprite)) = claim_sprite() {
                let held = order.behind(slot).map(|seen| Some(read(&sprites[seen?.slot])));
                let behind = held.each_ref().map(|held| Some(&held.as_ref()?.patch));
                sprite.paint(&mut lock(sketch), &behind, worker);
            }
            while let Some((slot, ground)) = claim(&grounds) {
                ground.paint(&figures[slot], context, worker);
            }
        });
        self.sketches = recycled(sketches);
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

/// Collecting a vector's own items keeps its allocation.
fn recycled<'b>(sketches: Vec<Mutex<Sketch>>) -> Vec<Mutex<Sketch<'b>>> {
    sketches.into_iter().map(|sketch| Mutex::new(into_inner(sketch).recycled())).collect()
}
