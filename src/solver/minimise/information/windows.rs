//! Searches the windows of one round, on as many threads as are free.

use super::cost::{round_ns, window_bytes};
use super::pool::Window;
use super::set::{Set, on_window};
use crate::budget::{Budget, Stopped};
use crate::solver::coset::{Best, Coset};
use crate::solver::ring::Ring;
use crate::solver::vector::Vector;

/// One thread's state.
struct Searcher<R: Ring> {
    best: Best<R>,
    found: Vec<Found>,
}

/// The number of a window, and the columns of its set.
struct Found {
    window: usize,
    columns: Vec<usize>,
}

/// Searches each window to `depth`. Returns the columns of each one's set, or none if it has none.
pub fn search<R: Ring>(
    coset: &Coset<R>,
    windows: &[Window],
    depth: usize,
    best: &mut Best<R>,
    budget: &Budget,
) -> Result<Vec<Vec<usize>>, Stopped> {
    // The claim is for the generators on every window, and for each thread's echelon form.
    let width = windows.iter().map(Vec::len).max().unwrap_or(0);
    let threads = budget.threads().min(windows.len());
    let _lease = budget.reserve((windows.len() + 2 * threads) * window_bytes(coset, width))?;
    let generators = generators_on(coset, windows, budget)?;

    let new_searcher = || Searcher {
        best: best.clone(),
        found: Vec::new(),
    };
    let work = |searcher: &mut Searcher<R>, piece: u64| {
        let window = piece as usize;
        if let Some(mut set) = Set::new(coset, &windows[window], &generators[window], budget)? {
            set.search(depth, &mut searcher.best, budget)?;
            let columns = set.columns().collect();
            searcher.found.push(Found { window, columns });
        }
        Ok(true)
    };
    let ns = round_ns(coset, width, windows.len(), depth);
    let (searchers, outcome) = budget.spread(windows.len() as u64, ns, new_searcher, work);

    // A lighter solution is kept even after a stop.
    let mut columns = vec![Vec::new(); windows.len()];
    for searcher in searchers {
        best.merge(coset.ring, &searcher.best);
        for found in searcher.found {
            columns[found.window] = found.columns;
        }
    }
    outcome?;
    Ok(columns)
}

/// For each window, each generator's presses on it. Generators may be too large to keep, so each is
/// made once for all the windows.
fn generators_on<R: Ring>(
    coset: &Coset<R>,
    windows: &[Window],
    budget: &Budget,
) -> Result<Vec<Vec<Vector<R>>>, Stopped> {
    let mut on_windows = vec![Vec::new(); windows.len()];
    for index in 0..coset.nullity() {
        budget.check()?;
        let generator = coset.kernel.generator(index);
        for (generators, window) in on_windows.iter_mut().zip(windows) {
            generators.push(on_window::<R>(&generator, window));
        }
    }
    Ok(on_windows)
}
