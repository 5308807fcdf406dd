//! Runs numbered pieces of work on a job's own core, and on any that are idle.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::thread::{self, ScopedJoinHandle};

use super::{Budget, Cpu, Stop};

/// Work shorter than this, in nanoseconds, does not repay starting a thread.
const WORTH_A_THREAD: f64 = 300_000.0;

impl Budget {
    /// The result of `work` for each of `0..count`, in order.
    pub fn map<T: Send>(
        &self,
        count: usize,
        estimated_ns: f64,
        work: impl Fn(usize) -> Result<T, Stop> + Sync,
    ) -> Result<Vec<T>, Stop> {
        let add = |results: &mut Vec<(u64, T)>, at: u64| {
            work(at as usize)
                .map(|result| results.push((at, result)))
                .map(|()| true)
        };
        let (results, outcome) = self.spread(count as u64, estimated_ns, Vec::new, add);
        outcome.map(|()| {
            BTreeMap::from_iter(results.into_iter().flatten())
                .into_values()
                .collect()
        })
    }

    /// Calls `work` for each piece in `0..pieces`, in rising order, until it returns `false` or
    /// the budget ends. Each thread has a state from `init`; all states come back, even after a
    /// stop, since they hold the best found so far.
    ///
    /// Helpers leave between pieces when other jobs arrive, and are started again when those end.
    pub fn spread<S: Send>(
        &self,
        pieces: u64,
        estimated_ns: f64,
        init: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, u64) -> Result<bool, Stop> + Sync,
    ) -> (Vec<S>, Result<(), Stop>) {
        let next = AtomicU64::new(0);
        let threads = AtomicUsize::new(1);
        let stopped = OnceLock::new();
        let idle = Mutex::new(Vec::new());
        let idle_states = || idle.lock().expect("no code panics under this lock");

        let run = |stay: &mut dyn FnMut() -> bool| {
            let reused = idle_states().pop();
            let mut state = reused.unwrap_or_else(&init);
            while stay() {
                let piece = next.fetch_add(1, Relaxed);
                if piece >= pieces {
                    break;
                }
                if self.is_gauged {
                    self.gauge().done = Some(piece as f64 / pieces as f64);
                }
                let outcome = self.check().and_then(|()| work(&mut state, piece));
                if outcome != Ok(true) {
                    next.store(pieces, Relaxed);
                }
                if let Err(stop) = outcome {
                    stopped.get_or_init(|| stop);
                }
            }
            idle_states().push(state);
        };
        let (cores, cpu) = (self.cores(), Cpu::current());
        let help = || {
            cpu.only(|| run(&mut || !cores.is_contended()));
            threads.fetch_sub(1, Relaxed);
        };
        let share = || {
            thread::scope(|scope| {
                let mut helpers = Vec::new();
                run(&mut || {
                    // Helpers may use up the pieces, and leave, while more are still being started.
                    let wanted = || {
                        pieces
                            .saturating_sub(next.load(Relaxed))
                            .min(cores.count() as u64) as usize
                    };
                    while threads.load(Relaxed) < wanted()
                        && let Some(core) = cores.spare()
                    {
                        // A thread that the system refuses stays counted, so it is not asked for again.
                        threads.fetch_add(1, Relaxed);
                        helpers.retain(|helper: &ScopedJoinHandle<()>| !helper.is_finished());
                        helpers.extend(
                            thread::Builder::new()
                                .name("helper".into())
                                .spawn_scoped(scope, || core.help(self, help)),
                        );
                    }
                    true
                });
                if !helpers.is_empty() {
                    let mut panics = Vec::new();
                    cores.lend_during(|| {
                        panics.extend(helpers.into_iter().filter_map(|helper| helper.join().err()))
                    });
                    if let Some(panic) = panics.pop() {
                        std::panic::resume_unwind(panic);
                    }
                }
            })
        };
        if estimated_ns > WORTH_A_THREAD && pieces > 1 {
            cores.counted(self, share)
        } else {
            run(&mut || true)
        }
        let states = std::mem::take(&mut *idle_states());
        (states, stopped.get().map_or(Ok(()), |&stop| Err(stop)))
    }
}
