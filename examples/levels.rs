//! Makes three 5×5 levels for the handheld game, and prints each beside its solution.

use std::time::Duration;

use flipflop::{Error, Goal, Recipe, Rules, Solver};

fn main() -> Result<(), Error> {
    let solver = Solver::new().time_limit(Duration::from_secs(5));
    let (rules, all_off) = (Rules::grid(5, 5, 2)?, Goal::State(0));
    let plan = solver.plan(&rules)?;
    for level in solver.generate(
        &Recipe::new(rules, all_off.clone())?
            .count(3)
            .moves(6)
            .seed(1),
    )? {
        let outcome = solver.solve_with(&plan, &level.board, &all_off)?;
        let solution = outcome.solution().expect("a generated board can be solved");
        let presses = solution
            .grid()
            .expect("any cell may be pressed at any time");
        println!("Par {}", level.moves);
        for (lights, presses) in level.board.chunks(5).zip(presses.chunks(5)) {
            println!("  {lights:?}  press {presses:?}");
        }
    }
    Ok(())
}
