//! The library's way in: a [`Solver`] holds the limits, and gives each call a budget from them.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use crate::budget::{Budget, Capacity, Memory};
use crate::error::{Error, ErrorKind};
use crate::operations::{NoCache, Operations};
use crate::play::{Generated, Inspection, Recipe};
use crate::puzzle::{Goal, Press, Puzzle, Rules};
use crate::race::{self, Finish, RaceOptions};
use crate::solver::{Outcome, Plan, Progress, Tuning};

/// The most threads that are ever used.
pub(crate) const MOST_THREADS: usize = 1024;

/// The CPUs that this process may use.
pub(crate) fn cpus() -> usize {
    static CPUS: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
    CPUS.min(MOST_THREADS)
}

/// Finds the fewest presses, with a [`Solver::new`] and so with no time limit.
///
/// The problem is NP-hard. A few boards with a vast number of solutions would take years, so give a
/// [`Solver`] a time limit for puzzles that you do not know.
pub fn solve(puzzle: &Puzzle) -> Result<Outcome, Error> {
    Solver::new().solve(puzzle)
}

/// The operations as the library does them, with a new plan for each call.
fn within(budget: &Budget) -> Operations<'_> {
    Operations {
        plans: &NoCache,
        budget,
    }
}

fn require_free_mode(rules: &Rules) -> Result<(), Error> {
    if rules.is_ordered() {
        let detail =
            "Optimal solutions are counted, and nearest boards found, only in the mode `free`.";
        return Err(ErrorKind::Invalid.because(detail));
    }
    if rules.needs_lattice() {
        return rules.refuse_extension("Counting optimal solutions, or finding a nearest board,");
    }
    Ok(())
}

/// Stops the calls of a [`Solver`] from another thread, or from its observer. Clones share one
/// flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not yet set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the calls that are running within milliseconds, and later ones too. A call that is as
    /// good as done may still finish.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }
}

/// Solves, generates, inspects, checks and races, each call within the same limits.
///
/// A search that a limit ends gives its best solution so far, which is then not
/// [optimal](crate::Solution::is_optimal). Without any answer, the error is
/// [`Stopped`](crate::ErrorKind::Stopped).
///
/// ```
/// use std::time::Duration;
/// use flipflop::{Goal, Puzzle, Rules, Solver};
///
/// let solver = Solver::new()
///     .time_limit(Duration::from_secs(60))
///     .threads(2)
///     .on_progress(|progress| eprintln!("{} to {}", progress.lower_bound, progress.moves));
/// let dark = Puzzle::new(Rules::grid(39, 39, 2)?, vec![0; 39 * 39], Goal::State(1))?;
/// assert_eq!(solver.solve(&dark)?.moves(), Some(561));
/// # Ok::<(), flipflop::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Solver {
    time_limit: Duration,
    threads: usize,
    memory_limit: usize,
    cancel: Cancel,
    observer: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    optima: Option<usize>,
    nearest: bool,
}

/// Where a player stands, from [`Solver::check`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// The puzzle after the presses, which [may be solved](Puzzle::is_solved).
    pub puzzle: Puzzle,
    /// How many presses were made.
    pub moves_used: u64,
    /// The way on from there, with a [hint](crate::Solution::hint).
    pub remaining: Outcome,
    /// Once the board is solved, the proven minimum from its start.
    pub minimum: Option<u64>,
    /// If the rules have costs: what the presses cost, and what that minimum does.
    pub cost_used: Option<u64>,
    /// See [`Self::cost_used`].
    pub minimum_cost: Option<u64>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Solver")
            .field("time_limit", &self.time_limit)
            .field("threads", &self.threads)
            .field("memory_limit", &self.memory_limit)
            .finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver with no time limit, a thread for each CPU, and 1 GiB of memory.
    pub fn new() -> Self {
        Self {
            time_limit: Duration::MAX,
            threads: cpus(),
            memory_limit: 1 << 30,
            cancel: Cancel::new(),
            observer: None,
            optima: None,
            nearest: false,
        }
    }

    /// The time for each call.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// The most threads for each call, its own included: always 1 to 1,024.
    pub fn threads(self, threads: usize) -> Self {
        Self {
            threads: threads.clamp(1, MOST_THREADS),
            ..self
        }
    }

    /// The bytes for each call, beside its arguments.
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self {
            memory_limit: bytes.min(isize::MAX as usize),
            ..self
        }
    }

    /// Has calls stop once `cancel` is set.
    pub fn cancel_on(self, cancel: &Cancel) -> Self {
        Self {
            cancel: cancel.clone(),
            ..self
        }
    }

    /// Has solving tell `observer` of its first solution, and then of gains between its steps, on
    /// the caller's thread.
    pub fn on_progress(self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self {
            observer: Some(Arc::new(observer)),
            ..self
        }
    }

    /// Has solving count the optimal solutions, and list up to `most` of them. That about doubles
    /// its time, and needs [`Mode::Free`](crate::Mode::Free).
    ///
    /// ```
    /// let dark = "00000/00000/00000/00000/00000".parse()?;
    /// let outcome = flipflop::Solver::new().list_optima(2).solve(&dark)?;
    /// let solution = outcome.solution().expect("the board can be solved");
    /// let optima = solution.optima().expect("there is no limit");
    /// assert_eq!((optima.count.as_str(), optima.grids.len()), ("4", 2));
    /// # Ok::<(), flipflop::Error>(())
    /// ```
    pub fn list_optima(self, most: usize) -> Self {
        Self {
            optima: Some(most),
            ..self
        }
    }

    /// Has solving find the nearest solvable board to one that is not. That needs
    /// [`Mode::Free`](crate::Mode::Free).
    ///
    /// ```
    /// let outcome = flipflop::Solver::new().find_nearest(true).solve(&"10".parse()?)?;
    /// assert_eq!(outcome.nearest().map(|nearest| nearest.changes), Some(1));
    /// # Ok::<(), flipflop::Error>(())
    /// ```
    pub fn find_nearest(self, nearest: bool) -> Self {
        Self { nearest, ..self }
    }

    fn budget(&self) -> Budget {
        let memory = Memory::new(self.memory_limit);
        let capacity = Capacity::closed_by(self.cancel.0.clone(), self.threads, memory);
        Budget::new(&capacity).timed(Instant::now(), self.time_limit)
    }

    fn tuning(&self, rules: &Rules) -> Result<Tuning<'_>, Error> {
        if self.optima.is_some() || self.nearest {
            require_free_mode(rules)?;
        }
        let observer = self.observer.as_deref().map(|observer| observer as _);
        Ok(Tuning {
            observer,
            solutions: self.optima,
            nearest: self.nearest,
            ..Tuning::default()
        })
    }

    /// Finds the fewest presses, or proves that there is no solution.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Outcome, Error> {
        let tuning = self.tuning(puzzle.rules())?;
        Ok(within(&self.budget()).solve(puzzle, &tuning)?)
    }

    /// Does the work that all boards under these rules share. Rules with sizes, costs or limits
    /// share none, and are refused.
    ///
    /// ```
    /// use flipflop::{Goal, Rules, Solver};
    ///
    /// let solver = Solver::new();
    /// let plan = solver.plan(&Rules::grid(1, 2, 2)?)?;
    /// assert_eq!(solver.solve_with(&plan, &[1, 1], &Goal::State(0))?.moves(), Some(1));
    /// assert_eq!(solver.solve_with(&plan, &[1, 0], &Goal::State(0))?.moves(), None);
    /// # Ok::<(), flipflop::Error>(())
    /// ```
    pub fn plan(&self, rules: &Rules) -> Result<Plan, Error> {
        rules.refuse_extension("A plan")?;
        Ok(Plan::new(rules, &self.budget())?)
    }

    /// Solves a board under a plan's rules. Fails as [`Puzzle::new`] does if it or the goal does
    /// not fit them.
    pub fn solve_with(&self, plan: &Plan, board: &[u8], goal: &Goal) -> Result<Outcome, Error> {
        let rules = plan.rules();
        rules.check_board("board", board)?;
        goal.check(rules)?;
        let tuning = self.tuning(rules)?;
        Ok(within(&self.budget()).solve_with(plan, board, goal, &tuning)?)
    }

    /// Makes distinct boards that can be solved and are not yet solved, each with its proven
    /// minimum.
    pub fn generate(&self, recipe: &Recipe) -> Result<Vec<Generated>, Error> {
        if recipe.unique {
            require_free_mode(&recipe.rules)?;
        }
        within(&self.budget())
            .generate(recipe)
            .map(|harvest| harvest.boards)
            .map_err(|shortfall| recipe.explain(shortfall))
    }

    /// Finds out how many boards can be solved and how hard they get, and lists up to `quiet`
    /// patterns of presses that change nothing. [`Goal::Any`] is refused. Most large rules need a
    /// time limit.
    ///
    /// ```
    /// use flipflop::{Goal, Rules, Solver};
    ///
    /// let found = Solver::new().inspect(&Rules::grid(4, 4, 2)?, &Goal::State(0), 16)?;
    /// assert_eq!((found.nullity, found.hardest.map(|hardest| hardest.moves)), (Some(4), Some(7)));
    /// # Ok::<(), flipflop::Error>(())
    /// ```
    pub fn inspect(&self, rules: &Rules, goal: &Goal, quiet: usize) -> Result<Inspection, Error> {
        rules.refuse_extension("Inspecting")?;
        goal.check(rules)?;
        if *goal == Goal::Any {
            return Err(ErrorKind::Invalid.because("Inspecting needs one goal, and not any state."));
        }
        let budget = self.budget();
        budget.check()?;
        let found = within(&budget).inspect(rules, goal, quiet)?;
        match found.stop {
            Some(stop) if found.is_empty() => Err(stop.into()),
            _ => Ok(found),
        }
    }

    /// Replays a player's [presses](Press), and solves what is left.
    ///
    /// ```
    /// let check = flipflop::Solver::new().check(&"RRG/RGG".parse()?, [(0, 1)])?;
    /// assert_eq!((check.moves_used, check.remaining.moves()), (1, Some(2)));
    /// # Ok::<(), flipflop::Error>(())
    /// ```
    pub fn check(
        &self,
        puzzle: &Puzzle,
        presses: impl IntoIterator<Item: Into<Press>>,
    ) -> Result<Check, Error> {
        let budget = self.budget();
        let played = puzzle.play(presses.into_iter().map(Into::into))?;
        let tuning = self.tuning(played.puzzle.rules())?;
        let wants_start = false;
        let checked = within(&budget).check(puzzle, &played, wants_start, &tuning);
        let from_start = checked.from_start.and_then(Result::ok);
        Ok(Check {
            puzzle: played.puzzle,
            moves_used: played.moves_used,
            remaining: checked.remaining?,
            minimum: from_start.as_ref().and_then(Outcome::minimum),
            cost_used: played.cost_used,
            minimum_cost: from_start.as_ref().and_then(Outcome::minimum_cost),
        })
    }

    /// Races the classic algorithms. The board must be a full rectangle of at most 10×10, with 2 or
    /// 3 states and the `plus` pattern.
    ///
    /// ```
    /// use flipflop::{Algorithm, RaceOptions, Solver};
    ///
    /// let options = RaceOptions::default().algorithms([Algorithm::Greedy, Algorithm::Bfs]);
    /// let finishes = Solver::new().race(&"RRG/RGG".parse()?, &options)?;
    /// assert!(finishes.iter().all(|finish| finish.moves() == Some(3)));
    /// # Ok::<(), flipflop::Error>(())
    /// ```
    pub fn race(&self, puzzle: &Puzzle, options: &RaceOptions) -> Result<Vec<Finish>, Error> {
        race::check(puzzle.rules())?;
        Ok(within(&self.budget()).race(puzzle, options)?)
    }
}
