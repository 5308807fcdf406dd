//! What is found out about a playthrough, beside the way on from its end.

use super::playthrough::Playthrough;
use crate::api::puzzle::Level;
use crate::budget::Stopped;
use crate::operations::{Checked, Operations};
use crate::play::{Grader, Marks};
use crate::puzzle::Puzzle;
use crate::solver::{Outcome, Tuning};

pub struct Review {
    /// The way from the start, if the answer needs it.
    from_start: Option<Result<Outcome, Stopped>>,
    /// Only if the playthrough is graded.
    pub marks: Option<Marks>,
    /// Why some figure is not proven, if one is not.
    stopped: Option<Stopped>,
}

impl Playthrough {
    /// Solves the board that is left, for which the `tuning` is, and reviews the rest.
    pub fn solve_and_review(
        &self,
        level: &Level,
        tuning: &Tuning,
        operations: Operations,
    ) -> (Result<Outcome, Stopped>, Review) {
        let Self {
            start,
            played,
            record,
        } = self;
        let grader = Grader {
            solve: &|puzzle: &Puzzle, tuning: &Tuning| operations.solve(puzzle, tuning),
            budget: operations.budget,
        };
        // This comes first, since it is quick and a search may take all the time.
        let solved_after = record
            .as_ref()
            .map(|record| grader.solved_after(start, &record.presses));

        let wants_start = record.is_some() || level.par.is_some();
        let for_the_grade = record.as_ref().and(Some(Grader::MOST_OPTIMA));
        let listing = Tuning {
            solutions: tuning.solutions.or(for_the_grade),
            ..*tuning
        };
        let Checked {
            mut remaining,
            from_start,
        } = operations.check(start, played, wants_start, &listing);
        let marks = solved_after.map(|solved_after| Marks {
            solved_after,
            best_presses: match &remaining {
                Ok(outcome) => grader.best_presses(&played.puzzle, outcome),
                Err(stop) => Err(*stop),
            },
        });
        if tuning.solutions.is_none()
            && let Ok(Outcome::Solved(solution)) = &mut remaining
        {
            // The answer did not ask for the list.
            solution.optima = Ok(None);
        }

        let mut review = Review {
            from_start,
            marks,
            stopped: None,
        };
        review.stopped = review.first_stop();
        (remaining, review)
    }
}

impl Review {
    /// A review before any work.
    pub fn untried(playthrough: &Playthrough, stop: Stopped) -> Self {
        let marks = playthrough.record.as_ref().map(|_| Marks {
            solved_after: Err(stop),
            best_presses: Err(stop),
        });
        Self {
            from_start: None,
            marks,
            stopped: Some(stop),
        }
    }

    /// Takes in the review of a later try, and keeps each figure that is proven.
    pub fn improve(&mut self, later: Self) {
        match (&mut self.from_start, later.from_start) {
            (Some(Ok(known)), _) if known.stop().is_none() => {}
            (Some(Ok(known)), Some(Ok(later))) => known.improve(later),
            (Some(Ok(known)), Some(Err(stop))) => known.blame(stop),
            (known, later) => *known = later,
        }
        if let (Some(known), Some(later)) = (&mut self.marks, later.marks) {
            known.solved_after = known.solved_after.or(later.solved_after);
            if known.best_presses.is_err() {
                known.best_presses = later.best_presses;
            }
        }
        self.stopped = self.first_stop();
    }

    /// Makes `stop` the reason for all that is still unproven.
    pub fn blame(&mut self, stop: Stopped) {
        self.stopped = self.stopped.and(Some(stop));
    }

    /// The outcome from the start, if it was wanted and there is one.
    pub fn start_outcome(&self) -> Option<&Outcome> {
        self.from_start.as_ref()?.as_ref().ok()
    }

    pub fn stop(&self) -> Option<Stopped> {
        self.stopped
    }

    fn first_stop(&self) -> Option<Stopped> {
        let of_marks = self.marks.as_ref().and_then(|marks| {
            let of_presses = marks.best_presses.as_ref().err().copied();
            marks.solved_after.err().or(of_presses)
        });
        self.start_stop().or(of_marks)
    }

    /// Why the minimum from the start is not proven, if it is wanted and is not.
    fn start_stop(&self) -> Option<Stopped> {
        match self.from_start.as_ref()? {
            Ok(outcome) if outcome.minimum().is_some() => None,
            Ok(outcome) => outcome.solution()?.stopped(),
            Err(stop) => Some(*stop),
        }
    }
}
