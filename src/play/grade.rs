//! Grades a player's presses: when they first reached the goal, and which presses would be best now.

use crate::budget::{Budget, Stopped, pace};
use crate::error::{Error, ErrorKind};
use crate::puzzle::{Position, Press, Puzzle, Rules, Wiring};
use crate::solver::{Outcome, Solution, Tuning};

/// What grading found. A figure that was not proven has the reason.
pub struct Marks {
    /// After how many moves the goal was first reached, if it was.
    pub solved_after: Result<Option<u64>, Stopped>,
    /// Every single press that begins a shortest solution, in the order of the buttons.
    pub best_presses: Result<Vec<Press>, Stopped>,
}

pub struct Grader<'a> {
    pub solve: &'a dyn Fn(&Puzzle, &Tuning) -> Result<Outcome, Stopped>,
    pub budget: &'a Budget,
}

impl Grader<'_> {
    /// So many shortest solutions are worth listing for [`Self::best_presses`].
    pub const MOST_OPTIMA: usize = 64;

    /// The rules must allow all the presses.
    pub fn solved_after(&self, start: &Puzzle, presses: &[Press]) -> Result<Option<u64>, Stopped> {
        if start.is_solved() {
            return Ok(Some(0));
        }
        let rules = start.rules();
        if rules.has_sizes() {
            return self.solved_after_on_numbers(start, presses);
        }

        let mut position = Position::new(rules, start.board().to_vec(), rules.mode());
        let mut moves = 0;
        for &press in presses {
            for made in 1..=press.moves() {
                self.budget.spend(pace::ITEM + rules.cells())?;
                position.press(press.once()).expect("it is allowed");
                // After a full turn the boards only come again, so they are played but not tested.
                let is_new = made <= rules.states().into();
                if is_new && start.goal().met_by(rules, &position.board).is_some() {
                    return Ok(Some(moves + made));
                }
            }
            moves += press.moves();
        }
        Ok(None)
    }

    /// A button may be pressed far too often to follow one press at a time. So the solver says how
    /// often that button alone would have to be.
    fn solved_after_on_numbers(
        &self,
        start: &Puzzle,
        presses: &[Press],
    ) -> Result<Option<u64>, Stopped> {
        let too_large = |_| Stopped::Overflow;
        let mut puzzle = start.clone();
        let mut moves = 0;
        for &press in presses {
            let alone = with_only(&puzzle, press.once()).map_err(too_large)?;
            let outcome = (self.solve)(&alone, &Tuning::default())?;
            if let Some(needed) = proven(&outcome)?
                && needed.moves() <= press.moves()
            {
                return Ok(Some(moves + needed.moves()));
            }
            puzzle = puzzle.after([press]).map_err(too_large)?;
            moves += press.moves();
        }
        Ok(None)
    }

    /// `outcome` is that of the puzzle itself. Where order does not matter, any press of any shortest
    /// solution may come first, so it is enough if the outcome lists them all. Otherwise each press is
    /// tried.
    pub fn best_presses(&self, puzzle: &Puzzle, outcome: &Outcome) -> Result<Vec<Press>, Stopped> {
        let Some(solution) = proven(outcome)?.filter(|solution| solution.moves() > 0) else {
            return Ok(Vec::new());
        };
        if let Some(optima) = solution.optima()
            && optima.count.parse() == Ok(optima.grids.len())
        {
            return Ok(presses_of_grids(&optima.grids, puzzle.rules()));
        }
        let mut best = Vec::new();
        for press in puzzle.rules().single_presses() {
            if self.is_best(press, puzzle, solution)? {
                best.push(press);
            }
        }
        Ok(best)
    }

    /// Whether a single press leaves one move less than the `solution` has, at the same cost in all.
    fn is_best(&self, press: Press, puzzle: &Puzzle, solution: &Solution) -> Result<bool, Stopped> {
        self.budget.spend(pace::TASK + puzzle.rules().cells())?;
        let played = match puzzle.play([press].into_iter()) {
            Ok(played) => played,
            Err(error) if error.kind() == ErrorKind::TooLarge => return Err(Stopped::Overflow),
            Err(_) => return Ok(false),
        };
        let tuning = Tuning {
            at_least: solution.moves() - 1,
            ..Tuning::default()
        };
        let outcome = (self.solve)(&played.puzzle, &tuning)?;
        let Some(rest) = proven(&outcome)? else {
            return Ok(false);
        };
        let cost = played.cost_used.zip(rest.cost());
        let cost = cost.map(|(used, rest)| used + rest);
        Ok(1 + rest.moves() == solution.moves() && cost == solution.cost())
    }
}

/// The solution, or `None` if there is none. It fails unless the minimum is proven.
fn proven(outcome: &Outcome) -> Result<Option<&Solution>, Stopped> {
    match outcome.solution().and_then(Solution::stopped) {
        Some(stop) if outcome.minimum().is_none() => Err(stop),
        _ => Ok(outcome.solution()),
    }
}

/// The single presses that make up these grids. Half a full turn can go either way.
fn presses_of_grids(grids: &[Vec<u8>], rules: &Rules) -> Vec<Press> {
    let mut presses = Vec::new();
    for button in 0..rules.button_count() {
        let mut goes_forwards = false;
        let mut goes_backwards = false;
        for grid in grids {
            let forwards = grid[button];
            let backwards = rules.states() - forwards;
            if forwards > 0 {
                goes_forwards |= !rules.is_reversible() || forwards <= backwards;
                goes_backwards |= rules.is_reversible() && backwards <= forwards;
            }
        }
        if goes_forwards {
            presses.push(Press { button, times: 1 });
        }
        if goes_backwards {
            presses.push(Press { button, times: -1 });
        }
    }
    presses
}

/// A puzzle of numbers whose only button makes this single press, at no cost and with no limit.
fn with_only(puzzle: &Puzzle, press: Press) -> Result<Puzzle, Error> {
    let rules = puzzle.rules();
    let mut mask = vec![0; rules.cells()];
    for touch in Wiring::new(rules).effect(press.button) {
        mask[touch.cell as usize] = touch.steps * press.times;
    }
    let indices = |cells: &[u32]| Vec::from_iter(cells.iter().map(|&cell| cell as usize));
    let alone = Rules::grid(1, rules.cells(), 2)?
        .with_holes(indices(rules.holes()))?
        .with_sizes((0..rules.cells()).map(|cell| rules.states_of(cell)))?
        .with_masks([mask])?
        .with_ignored(indices(rules.ignored()))?;
    Puzzle::of_numbers(alone, puzzle.numbers(), puzzle.goal().clone())
}
