//! Two threads that share each frame, and what each keeps for itself.

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::timer::Timer;
use crate::raster::{Drawing, Patch, Rasterizer};
use crate::render::layers::{edges, floor};
use crate::render::optics::beam;

/// One worker's scratch space. The same few buffers serve every task, so they stay in the cache.
#[derive(Default)]
pub struct Worker {
    pub rasterizer: Rasterizer,
    /// That of a ground.
    pub drawing: Drawing<'static>,
    pub patches: [Patch; 2],
    /// The traced picture of a strip, while it fades in.
    pub fading: Patch,
    pub floor: floor::Scratch,
    pub bevels: Vec<edges::Bevel>,
    pub beams: beam::Scratch,
    pub row: Vec<u32>,
    pub timer: Timer,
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
    share_beside(workers, None::<fn()>, job);
}

/// The same, but the calling thread first does any `side_task`, and so claims fewer.
pub fn share_beside(
    workers: &mut [Worker],
    side_task: Option<impl FnOnce() + Send>,
    job: impl Fn(&mut Worker) + Sync,
) {
    let [first, others @ ..] = workers else { return };
    let own = || shared_job(first, side_task, &job);
    POOL.with(|pool| match (pool, others) {
        (Some(pool), [second]) => pool.join(own, || shared_job(second, None::<fn()>, &job)).0,
        _ => own(),
    });
}

/// `scripts/frame-time` knows the work that two cores share by this function's name.
#[inline(never)]
fn shared_job(worker: &mut Worker, side_task: Option<impl FnOnce()>, job: &dyn Fn(&mut Worker)) {
    side_task.into_iter().for_each(unshared_task);
    worker.timer.resume();
    job(worker);
}

/// And by this one's, the part of that which only one core can do.
#[inline(never)]
fn unshared_task(task: impl FnOnce()) {
    task();
}
