//! Decides what has changed since the last frame, and paints it in two passes: first the dice's own
//! pictures, and then the tiles of the screen. A frame in which nothing has changed goes to the
//! tracer.

use std::sync::Arc;
use std::time::Duration;

use super::backdrop::Backdrop;
use super::compose::compose;
use super::pieces::{Changes, Pieces};
use super::still::Still;
use super::timer::Timer;
use super::workers::Worker;
use crate::dice::Tray;
use crate::raster::{Damage, RenderTarget, Size, Surface};
use crate::render::assets::room::{Room, Rooms};
use crate::render::context::FrameContext;
use crate::render::scene::Scene;
use crate::render::scene::camera::View;
use crate::render::scene::overlay::Overlay;
use crate::render::scene::quality::Quality;
use crate::settings::Look;

/// What every cached picture depends on.
#[derive(Clone, Copy, PartialEq)]
struct CacheKey {
    view: View,
    tray: Tray,
    fence: Option<f32>,
    /// Less what `quality` leaves out.
    look: Look,
    quality: Quality,
    camera_moving: bool,
}

impl CacheKey {
    fn context<'a>(&'a self, room: &'a Room) -> FrameContext<'a> {
        let Self { view, tray, fence, ref look, quality, camera_moving } = *self;
        FrameContext { view, tray, fence, look, room, quality, camera_moving }
    }
}

/// Keeps the picture, and repaints what changes. Equal scenes give equal pixels, whatever was drawn
/// before and however many workers draw.
pub struct Renderer {
    rooms: Rooms,
    frame: Surface,
    damage: Damage,
    /// That of the last scene's camera.
    blurred: u8,
    parts: Parts,
}

/// All that a frame is put together from, and who does that.
struct Parts {
    /// What they were painted for, and the room that its look names.
    setting: Option<(CacheKey, Arc<Room>)>,
    is_void: bool,
    backdrop: Backdrop,
    pieces: Pieces,
    /// `Some` while the scene is at rest.
    still: Option<Still>,
    workers: Vec<Worker>,
}

impl Parts {
    fn paint(&mut self, target: RenderTarget, tiles: &Damage, overlay: &Overlay) {
        let Self { setting: Some((key, room)), backdrop, pieces, still, workers, .. } = self else {
            return;
        };
        let (painters, bands) = backdrop.bands(&key.context(room));
        let traced = still.as_ref().and_then(Still::traced);
        compose(
            (target, tiles),
            (&painters, bands),
            (&pieces.far_to_near(), traced),
            overlay,
            workers,
        );
    }

    /// Does a frame's share of the tracing, if any is left.
    fn trace(&mut self, damage: &mut Damage) {
        if let Self {
            setting: Some((key, room)),
            still: Some(still),
            backdrop,
            pieces,
            workers,
            ..
        } = self
            && !still.is_finished()
        {
            let setting = (&key.context(room), backdrop.sharp_bands());
            if still.advance(&pieces.visible(), setting, workers, damage) {
                pieces.damage_all(damage);
            }
        }
    }
}

impl Renderer {
    /// `workers` is 1 or 2, and counts the calling thread.
    pub fn new(size: Size, rooms: Rooms, workers: usize) -> Self {
        let parts = Parts {
            setting: None,
            is_void: true,
            backdrop: Backdrop::new(size),
            pieces: Pieces::default(),
            still: None,
            workers: (0..workers.clamp(1, 2)).map(|_| Worker::default()).collect(),
        };
        Self { rooms, frame: Surface::new(size), damage: Damage::new(size), blurred: 0, parts }
    }

    /// Brings the frame up to date. Returns whether any of it changed.
    pub fn draw(&mut self, scene: &Scene, overlay: &mut Overlay, quality: Quality) -> bool {
        let has_changed = self.prepare(scene, overlay, quality, || ());
        self.finish_frame(overlay);
        has_changed
    }

    /// The same, and for a scene at rest all the frames that it takes to trace it.
    pub fn draw_finished(&mut self, scene: &Scene, overlay: &mut Overlay) {
        self.draw(scene, overlay, Quality::Full);
        while self.is_tracing() {
            self.draw(scene, overlay, Quality::Full);
        }
    }

    /// Whether drawing the last scene again would go on with its picture.
    pub fn is_tracing(&self) -> bool {
        self.parts.still.as_ref().is_some_and(|still| !still.is_finished())
    }

    /// The first pass: paints the dice, and finds the [damage](Renderer::damage). Returns whether
    /// there is any. If dice are painted, `side_task` is done alongside.
    pub(crate) fn prepare(
        &mut self,
        scene: &Scene,
        overlay: &mut Overlay,
        quality: Quality,
        side_task: impl FnOnce() + Send,
    ) -> bool {
        let key = CacheKey {
            view: scene.camera.view(scene.tray, self.frame.size()),
            tray: scene.tray,
            fence: scene.fence,
            look: quality.applied_to(scene.look),
            quality,
            camera_moving: scene.camera.moving,
        };
        let Parts { setting, is_void, backdrop, pieces, still, workers } = &mut self.parts;
        let last = setting.as_ref().map(|(key, _)| key);
        let all = std::mem::take(is_void) || last != Some(&key);
        self.damage.clear();
        let changes = pieces.replace(scene);
        let was_blurred = std::mem::replace(&mut self.blurred, scene.camera.blurred);
        let is_same = !all && changes.is_empty() && scene.is_at_rest == still.is_some();
        if is_same && was_blurred == scene.camera.blurred && overlay.changed.is_empty() {
            self.parts.trace(&mut self.damage);
            return !self.damage.is_empty();
        }
        if all || changes.alter_dice() || scene.is_at_rest != still.is_some() {
            let before = std::mem::replace(still, scene.is_at_rest.then(Still::default));
            if before.is_some_and(|before| before.damage(&mut self.damage)) {
                pieces.damage_all(&mut self.damage);
            }
        }
        if last.is_some_and(|last| last.tray != key.tray) {
            // A few large dice or many small ones: either fits in memory, but not both.
            pieces.release();
        }
        // Likewise one room is closed before the next is opened.
        let room = setting.take().filter(|(last, _)| last.look.room == key.look.room);
        let room = room.map_or_else(|| self.rooms.open(key.look.room), |(_, room)| room);
        let (key, room) = &*setting.insert((key, room));
        let context = key.context(room);

        self.damage.merge(&overlay.changed);
        overlay.changed.clear();
        backdrop.suit(scene, &context, &mut self.damage);
        if all || key.camera_moving {
            self.damage.add_all();
        }
        if all {
            backdrop.invalidate();
            let stale = pieces.sort(&context, Changes::ALL);
            pieces.paint(stale, &context, workers, side_task);
        } else {
            let stale = pieces.sort(&context, changes);
            pieces.damage(stale, &mut self.damage);
            pieces.paint(stale, &context, workers, side_task);
            pieces.damage(stale, &mut self.damage);
        }
        if let Some(still) = still.as_mut().filter(|_| !changes.is_empty()) {
            still.paint_rings(&pieces.visible(), &context, &mut workers[0]);
        }
        !self.damage.is_empty()
    }

    /// The second pass, onto the renderer's own [frame](Renderer::frame).
    pub(crate) fn finish_frame(&mut self, overlay: &Overlay) {
        if !self.damage.is_empty() {
            self.parts.paint(RenderTarget::of(&mut self.frame), &self.damage, overlay);
        }
    }

    /// The second pass, for any tiles of any target, and the damage.
    pub(crate) fn painter(
        &mut self,
        overlay: &Overlay,
    ) -> (impl FnMut(RenderTarget, &Damage), &Damage) {
        (
            |target: RenderTarget, tiles: &Damage| self.parts.paint(target, tiles, overlay),
            &self.damage,
        )
    }

    /// The upright picture.
    pub fn frame(&self) -> &Surface {
        &self.frame
    }

    /// The tiles that the last [`Renderer::draw`] changed.
    pub fn damage(&self) -> &Damage {
        &self.damage
    }

    /// Makes the next frame a full redraw.
    pub fn invalidate(&mut self) {
        self.parts.is_void = true;
    }

    /// Starts or stops timing the layers, from zero.
    pub fn time_layers(&mut self, on: bool) {
        self.parts.workers.iter_mut().for_each(|worker| worker.timer = Timer::new(on));
    }

    /// The time spent on each named layer since timing started, summed over the workers.
    pub fn layer_times(&self) -> Vec<(&'static str, Duration)> {
        Timer::totals(self.parts.workers.iter().map(|worker| &worker.timer))
    }
}
