//! How a battle is run. Only the seed has a bearing on what happens in it.

use super::Error;
use crate::limits::MAX_THREADS;
use crate::state::events::EventKinds;
use crate::work::with_helpers;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::Arc;

/// The settings of a battle. Write `Config { seed: 7, ..Config::default() }`, as fields may be added.
#[derive(Clone, Debug, Default)]
pub struct Config {
    /// Decides every roll.
    pub seed: u64,
    /// Who does the work.
    pub threads: Threads,
    /// The kinds of event to record. Default: none.
    pub events: EventKinds,
    /// Whether to time each pass for [`Battle::profile`](super::Battle::profile). Needs a target with a clock.
    pub profile: bool,
    /// The rows in a worker's chunk, a power of two from 8 to 2^20. Default: chosen from the battle's size.
    pub chunk_rows: Option<usize>,
}

/// The threads that a battle uses. Battles of up to a few thousand units stay on the caller's in any case.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Threads {
    /// Only the thread that calls it.
    #[default]
    Caller,
    /// This many: the caller, and helpers of its own. One is the same as `Caller`.
    Count(usize),
    /// The host's rayon pool. The caller works in place of one of its threads.
    Pool(Arc<ThreadPool>),
    /// The rayon pool that it is called from, or else the global one.
    CurrentPool,
}

pub(crate) enum Pool {
    None,
    /// Helpers, and how many workers there are with the caller.
    Given(Arc<ThreadPool>, usize),
    Current,
}

impl Pool {
    pub fn new(threads: Threads) -> Result<Self, Error> {
        match threads {
            Threads::Caller | Threads::Count(1) => Ok(Self::None),
            Threads::Count(count @ 2..=MAX_THREADS) => {
                let builder =
                    ThreadPoolBuilder::new().num_threads(count - 1).thread_name(|number| format!("maniple-{number}"));
                builder
                    .build()
                    .map(|pool| Self::Given(Arc::new(pool), count))
                    .map_err(|error| Error::Threads(error.to_string()))
            }
            Threads::Count(count) => {
                Err(Error::Threads(format!("{count} is not from 1 to the limit of {MAX_THREADS}")))
            }
            Threads::Pool(pool) => Ok(Self::Given(pool.clone(), pool.current_num_threads())),
            Threads::CurrentPool => Ok(Self::Current),
        }
    }

    /// Runs `work`, with helpers if that is `worthwhile`, telling it how many workers there are.
    pub fn run_if<T>(&self, worthwhile: bool, work: impl FnOnce(usize) -> T) -> T {
        match if worthwhile { self } else { &Self::None } {
            Self::None => work(1),
            Self::Given(pool, workers) => with_helpers(Some(pool.clone()), || work(MAX_THREADS.min(*workers))),
            Self::Current => with_helpers(None, || work(MAX_THREADS.min(rayon::current_num_threads()))),
        }
    }
}
