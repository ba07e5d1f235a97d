//! The tracer's passes over one resting scene, done a slice at a time.
//!
//! A pass is a grid of small tasks, whose rows two *lanes* take in turn. In a slice each lane works
//! until it has spent its share, by the tracer's own count. So a slice is the same whichever worker
//! takes a lane, and however many there are.

use std::sync::Mutex;

use super::backdrop::BAND_ROWS;
use super::locks::claim;
use super::workers::{Worker, share};
use crate::raster::{Damage, Patch, Rect, TILE_HEIGHT};
use crate::render::context::FrameContext;
use crate::render::figure::Figure;
use crate::render::trace::lightmap::LightMap;
use crate::render::trace::object::Object;
use crate::render::trace::pixels::{Highlight, Run};
use crate::render::trace::tracer::World;
use crate::render::trace::{cost, photons};

const LANES: usize = 2;
/// A task has this many photons, texels or pixels.
const TASK: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Photons,
    /// The light map's texels.
    Shade,
    /// The floor, and one sample for each pixel of the dice.
    Draft,
    /// All their samples.
    Finish,
    Done,
}

/// The traced picture of one row of tiles.
#[derive(Default)]
pub struct TracedRow {
    /// The backdrop, in the dice's light and shade.
    pub floor: Patch,
    pub dice: Patch,
}

#[derive(Default)]
struct Lane {
    /// Every other row of tiles.
    rows: Vec<TracedRow>,
    /// By die and face.
    highlights: Vec<Vec<Highlight>>,
    /// How many of its tasks in this pass are done.
    done: usize,
    is_through: bool,
    /// What it has spent in this slice, and the runs of pixels that it has finished.
    work: u32,
    finished: Vec<Rect>,
}

pub struct Passes {
    pub objects: Vec<Object>,
    map: LightMap,
    lanes: [Lane; LANES],
    pub pass: Pass,
}

impl Passes {
    pub fn new(figures: &[&Figure], context: &FrameContext) -> Self {
        let objects: Vec<Object> =
            figures.iter().map(|it| Object::new(it, figures, context)).collect();
        let map = LightMap::new(if context.look.layers.shadows { &objects } else { &[] });
        let of_faces = |object: &Object| vec![Highlight::default(); object.matt.len()];
        let lane =
            |_| Lane { highlights: objects.iter().map(of_faces).collect(), ..Lane::default() };
        Self { lanes: std::array::from_fn(lane), objects, map, pass: Pass::Photons }
    }

    /// The one that holds the screen's row `y`, once the draft is whole.
    pub fn row(&self, y: i32) -> &TracedRow {
        let row = (y / TILE_HEIGHT) as usize;
        &self.lanes[row % LANES].rows[row / LANES]
    }

    /// Those of one die, a face each.
    pub fn highlights(&self, die: usize) -> impl Iterator<Item = Highlight> {
        let [first, second] = self.lanes.each_ref().map(|lane| &lane.highlights[die]);
        first.iter().zip(second).map(|(&(mut both), &other)| {
            both.merge(other);
            both
        })
    }

    /// Works until each lane has spent `cycles`, or the draft or the finish is whole. `backdrop`
    /// has its bands at full resolution.
    pub fn advance(
        &mut self,
        mut cycles: u32,
        (context, backdrop): (&FrameContext, &[Patch]),
        workers: &mut [Worker],
        damage: &mut Damage,
    ) {
        loop {
            let Self { objects, map, lanes, pass } = self;
            let job = Job { world: World::new(*context, objects, map), map, backdrop, pass: *pass };
            let queue = Mutex::new(lanes.iter_mut().enumerate());
            share(workers, |_| {
                while let Some((index, lane)) = claim(&queue) {
                    job.work_on(lane, index, cycles);
                }
            });
            lanes.iter_mut().flat_map(|lane| lane.finished.drain(..)).for_each(|it| damage.add(it));
            if !lanes.iter().all(|lane| lane.is_through) {
                return;
            }
            cycles = cycles.saturating_sub(lanes[0].work.max(lanes[1].work));
            lanes.iter_mut().for_each(|lane| lane.done = 0);
            *pass = match pass {
                Pass::Photons => Pass::Shade,
                Pass::Shade => Pass::Draft,
                Pass::Draft => Pass::Finish,
                Pass::Finish | Pass::Done => Pass::Done,
            };
            if matches!(pass, Pass::Finish | Pass::Done) {
                return;
            }
        }
    }
}

/// What both lanes share for one slice of one pass.
struct Job<'a> {
    world: World<'a>,
    map: &'a LightMap,
    backdrop: &'a [Patch],
    pass: Pass,
}

impl Job<'_> {
    fn work_on(&self, lane: &mut Lane, index: usize, cycles: u32) {
        let World { context, objects, .. } = &self.world;
        let size = context.view.size;
        let (rows, tasks) = match self.pass {
            Pass::Photons => (LANES * objects.len(), photons::count(self.map) / (LANES * TASK)),
            Pass::Shade => (self.map.height, self.map.width.div_ceil(TASK)),
            _ => {
                let height = TILE_HEIGHT as usize;
                (size.height.div_ceil(height), height * size.width.div_ceil(TASK))
            }
        };
        let total = (rows + LANES - 1 - index) / LANES * tasks;
        lane.work = 0;
        while lane.done < total && lane.work < cycles {
            let (row, task) = (lane.done / tasks * LANES + index, lane.done % tasks);
            let items = task * TASK..(task + 1) * TASK;
            match self.pass {
                Pass::Photons => items.for_each(|item| {
                    let (object, floor) = (&objects[row / LANES], (self.map, context.look));
                    photons::shoot(item * LANES + index, object, floor, &mut lane.work);
                }),
                Pass::Shade => items.for_each(|column| {
                    self.map.develop((column, row), objects, context.look, &mut lane.work);
                }),
                _ => self.paint(lane, row, task),
            }
            lane.work += cost::RUN;
            lane.done += 1;
        }
        lane.is_through = lane.done == total;
    }

    /// A `task` is a run of pixels in one row of tiles, which is taken a column at a time: the runs
    /// above and below see much the same, which is then in the cache.
    fn paint(&self, lane: &mut Lane, row: usize, task: usize) {
        let (screen, top) = (self.world.context.view.size.rect(), row as i32 * TILE_HEIGHT);
        if lane.rows.len() <= row / LANES {
            let rect = Rect { y0: top, y1: top + TILE_HEIGHT, ..screen };
            lane.rows.push(self.start_row(rect.intersect(screen)));
        }
        let (x, y) = (task as i32 / TILE_HEIGHT * TASK as i32, top + task as i32 % TILE_HEIGHT);
        let rect = Rect::new(x, y, x + TASK as i32, y + 1).intersect(screen);
        let TracedRow { floor, dice } = &mut lane.rows[row / LANES];
        let mut run = Run { world: &self.world, rect, work: &mut lane.work };
        let dice = rect.overlaps(dice.rect()).then(|| dice.rows_mut(rect).next()).flatten();
        let dice = dice.unwrap_or_default();
        if self.pass == Pass::Draft && !rect.is_empty() {
            run.draft(dice, &mut lane.highlights);
            let is_covered = |index: usize| dice.get(index).is_some_and(|pixel| pixel >> 24 == 255);
            floor.rows_mut(rect).for_each(|pixels| run.light_floor(pixels, is_covered));
        } else if !dice.is_empty() {
            run.finish(dice);
            lane.finished.push(rect);
        }
    }

    fn start_row(&self, rect: Rect) -> TracedRow {
        let mut row = TracedRow::default();
        row.floor.place(rect);
        row.floor.copy_from(&self.backdrop[rect.y0 as usize / BAND_ROWS], rect);
        let dice = self.world.objects.iter().map(|object| object.bounds.intersect(rect));
        let Rect { x0, x1, .. } = dice.fold(Rect::EMPTY, Rect::union).aligned(TASK as i32);
        row.dice.clear(Rect { x0, x1, ..rect });
        row
    }
}
