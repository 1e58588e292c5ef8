//! Hands the chunks of a pass to workers. The calling thread is the first of them: to put it to
//! sleep and wake it again would cost a twentieth of a large battle's tick.

use rayon::{Scope, ThreadPool};
use std::cell::RefCell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

/// How often the caller yields while helpers end their last tasks, before it sleeps.
const PATIENCE: usize = 256;

thread_local! {
    /// Where this thread's helpers come from. Without one, they come from rayon's current pool.
    static HELPERS: RefCell<Option<Arc<ThreadPool>>> = const { RefCell::new(None) };
}

/// Runs `work`, which draws its helpers from `pool`.
pub(crate) fn with_helpers<T>(pool: Option<Arc<ThreadPool>>, work: impl FnOnce() -> T) -> T {
    let outer = HELPERS.replace(pool);
    let result = work();
    HELPERS.set(outer);
    result
}

/// Runs something once for each worker, with its number, all at the same time.
pub(crate) fn on_each<Worker: Send>(workers: &mut [Worker], run: impl Fn(usize, &mut Worker) + Sync) {
    let Some((own, others)) = workers.split_first_mut() else { return };
    let (busy, run) = (&AtomicUsize::new(others.len()), &run);
    in_scope(|scope| {
        for (seat, worker) in (1..).zip(others) {
            scope.spawn(move |_| {
                run(seat, worker);
                busy.fetch_sub(1, Relaxed);
            });
        }
        run(0, own);
        (0..PATIENCE).take_while(|_| busy.load(Relaxed) > 0).for_each(|_| std::thread::yield_now());
    });
}

fn in_scope<'s>(body: impl FnOnce(&Scope<'s>)) {
    match HELPERS.with_borrow(Clone::clone) {
        Some(pool) => pool.in_place_scope(body),
        None => rayon::in_place_scope(body),
    }
}

/// Runs every task once, each with the scratch state of the worker that took it.
///
/// A lone worker or a lone task runs on the calling thread and touches no pool. Otherwise alternate
/// workers draw from opposite ends, so that each tends to meet the rows it had in the last pass.
pub(crate) fn share<Worker: Send, Task>(
    workers: &mut [Worker],
    tasks: impl DoubleEndedIterator<Item = Task> + Send,
    run: impl Fn(&mut Worker, Task) + Sync,
) {
    if workers.len() == 1 || tasks.size_hint().1.is_some_and(|most| most <= 1) {
        return tasks.for_each(|task| run(&mut workers[0], task));
    }
    let queue = Mutex::new(tasks);
    let draw = |from_front: bool| {
        let mut tasks = queue.lock().unwrap_or_else(PoisonError::into_inner);
        if from_front { tasks.next() } else { tasks.next_back() }
    };
    on_each(workers, |seat, worker| {
        while let Some(task) = draw(seat % 2 == 0) {
            run(worker, task);
        }
    });
}

/// Jobs of different types, such as one for each column. With one worker, each runs as it is added.
pub(crate) struct Tasks<'a> {
    workers: usize,
    waiting: Vec<Box<dyn FnOnce() + Send + 'a>>,
}

impl<'a> Tasks<'a> {
    pub fn new(workers: usize) -> Self {
        Self { workers, waiting: Vec::new() }
    }

    pub fn add(&mut self, task: impl FnOnce() + Send + 'a) {
        if self.workers > 1 { self.waiting.push(Box::new(task)) } else { task() }
    }

    pub fn finish(self) {
        share(&mut vec![(); self.workers], self.waiting.into_iter(), |(), task| task());
    }
}
