//! Hands the chunks of a pass to workers.

use rayon::prelude::*;
use std::sync::{Mutex, PoisonError};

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
    workers.par_iter_mut().with_max_len(1).enumerate().for_each(|(seat, worker)| {
        while let Some(task) = draw(seat % 2 == 0) {
            run(worker, task);
        }
    });
}
