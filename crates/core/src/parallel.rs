//! Shares independent pieces of work among the cores.

use std::sync::atomic::{AtomicUsize, Ordering};

const MOST_THREADS: usize = 8;

/// The result of `work` for each number below `count`, in that order.
pub fn map<T: Send>(count: usize, work: &(dyn Fn(usize) -> T + Sync)) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let take_share = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        numbers.take_while(|&nth| nth < count).map(|nth| (nth, work(nth))).collect::<Vec<_>>()
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut results: Vec<_> = std::iter::repeat_with(|| None).take(count).collect();
    std::thread::scope(|threads| {
        let count = cores.min(MOST_THREADS).min(count);
        for thread in Vec::from_iter((0..count).map(|_| threads.spawn(take_share))) {
            let share = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            share.into_iter().for_each(|(nth, result)| results[nth] = Some(result));
        }
    });
    results.into_iter().flatten().collect()
}
