//! Decides what `solve --save` changes in a level: a board that was repaired, and a par that is wrong.
//! It changes only what is proven, and says what it changes and what it leaves.

use super::revise::Revision;
use crate::api::Problem;
use crate::api::answer::Proof;
use crate::api::read::{FromInput as _, Input, Quota};
use crate::cli::session::{Finished, RequestText, Session};
use crate::endpoints::solve::{Nearest, SolveRequest};

/// The text to save for a `level` that has been answered. It stands on this `line` of the input.
pub fn mended(
    session: &mut Session,
    mut level: Revision,
    line: Option<usize>,
    solved: &Finished<SolveRequest>,
) -> String {
    let mut is_repaired = false;
    if let Some(nearest) = &solved.answer.nearest {
        match repaired(session, &level, nearest, &solved.job) {
            Ok(repaired) => {
                session.remark(line, "`board` is repaired");
                level = repaired;
                is_repaired = true;
            }
            Err(reason) => session.remark(
                line,
                format_args!("the repair is not saved, since {reason}"),
            ),
        }
    }

    let Some(par) = solved.job.level.par else {
        return level.text;
    };
    let par_holds = solved.answer.par_holds.and_then(|verdict| verdict.holds);
    let minimum = if is_repaired {
        minimum_of(session, &level.text, &solved.job)
    } else {
        solved.answer.minimum()
    };
    match minimum {
        Some(minimum) if minimum != par => {
            let corrected = level.with_par(minimum);
            if session.read_unseen(&corrected.text, read_alone).is_ok() {
                session.remark(line, format_args!("`par` changes from {par} to {minimum}"));
                level = corrected;
            } else {
                session.remark(line, "`par` is left as it was, since it is given twice");
            }
        }
        None if is_repaired || par_holds != Some(true) => {
            session.remark(
                line,
                "`par` is left as it was, since the board has no proven minimum",
            );
        }
        _ => {}
    }
    level.text
}

/// The level with its nearest board, or the reason why that is not to be saved.
fn repaired<'a>(
    session: &Session,
    level: &Revision<'a>,
    nearest: &Nearest,
    request: &SolveRequest,
) -> Result<Revision<'a>, String> {
    if nearest.status != Proof::Optimal {
        return Err(format!(
            "it is not proven to be the nearest: it changes {} cells, and as few as {} may be \
             enough. Raise --timeout-ms",
            nearest.changes, nearest.lower_bound
        ));
    }
    let puzzle = &request.parsed.puzzle;
    if puzzle
        .goal()
        .met_by(puzzle.rules(), &nearest.cells)
        .is_some()
    {
        return Err("it leaves nothing to play".into());
    }

    let reads_right = |repaired: &Revision| {
        let Ok(read) = session.read_unseen(&repaired.text, read_alone) else {
            return false;
        };
        let new = &read.parsed.puzzle;
        new.board() == nearest.cells && new.rules() == puzzle.rules() && new.goal() == puzzle.goal()
    };
    let repaired = level.with_board(&nearest.cells).filter(reads_right);
    repaired.ok_or("it cannot be spelt as the board is. Write the board as plain rows".into())
}

/// The proven minimum of a level. It gets as long as the `earlier` request had.
fn minimum_of(session: &mut Session, level: &str, earlier: &SolveRequest) -> Option<u64> {
    let solved = session.run_unseen(RequestText::only(level), |input, quota| {
        let mut request = read_alone(input, quota)?;
        request.timeout = earlier.timeout;
        Ok(request)
    });
    solved.ok()?.answer.minimum()
}

/// Reads a level without the flags, as it will be read once it is saved.
fn read_alone(input: &Input, quota: &mut Quota) -> Result<SolveRequest, Problem> {
    let alone = Input {
        options: &[],
        ..*input
    };
    SolveRequest::read(&alone, quota)
}
