//! Two threads that share each frame, and what each keeps for itself.

use std::time::{Duration, Instant};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::layers::{Layer, floor};
use crate::raster::{Sheet, Stencil};

/// One worker's scratch space.
#[derive(Default)]
pub struct Worker {
    pub stencil: Stencil,
    pub sheets: [Sheet; 2],
    pub floor: floor::Scratch,
    pub row: Vec<u32>,
    pub timer: Timer,
}

/// Adds up the time spent on each layer, while switched on.
#[derive(Default)]
pub struct Timer {
    last: Option<Instant>,
    pub totals: [Duration; Layer::NAMES.len()],
}

impl Timer {
    pub fn new(on: bool) -> Self {
        Self { last: on.then(Instant::now), ..Self::default() }
    }

    /// Drops the time since the last lap, which was spent waiting.
    fn resume(&mut self) {
        self.last = self.last.map(|_| Instant::now());
    }

    /// Charges the time since the last lap to `layer`.
    pub fn lap(&mut self, layer: Layer) {
        if let Some(last) = &mut self.last {
            let now = Instant::now();
            self.totals[layer as usize] += now - std::mem::replace(last, now);
        }
    }
}

thread_local! {
    /// The calling thread and one helper, which sleeps between jobs. As a member of the pool, the
    /// caller hands work over without allocating. If no thread can be had, it works alone.
    static POOL: Option<ThreadPool> = ThreadPoolBuilder::new()
        .num_threads(2)
        .use_current_thread()
        .thread_name(|_| "painter".into())
        .build()
        .ok();
}

/// Runs `job` on every worker at once, and waits for all. A job claims tasks until none is left.
pub fn share(workers: &mut [Worker], job: impl Fn(&mut Worker) + Sync) {
    let run = |worker: &mut Worker| {
        worker.timer.resume();
        job(worker);
    };
    match workers {
        [first, second] => POOL.with(|pool| match pool {
            Some(pool) => pool.join(|| run(first), || run(second)).0,
            None => run(first),
        }),
        _ => workers.iter_mut().for_each(run),
    }
}
