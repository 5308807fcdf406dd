//! Decides what `solve --save` changes in a level: a board that was repaired, and a par that is wrong.

use crate::api::request::{Input, Request as _, Revision, SolveRequest};
use crate::cli::session::{Answered, Request, Session};

/// The line to save for a request that has been answered.
pub fn mended_line(
    session: &mut Session,
    request: Request,
    solved: &Answered<SolveRequest>,
) -> String {
    let parsed = &solved.job.parsed;
    let mut board = None;
    let mut minimum = solved.answer.minimum();
    if let Some(nearest) = &solved.answer.nearest {
        let puzzle = &parsed.puzzle;
        let is_solved = puzzle
            .goal()
            .met_by(puzzle.rules(), &nearest.cells)
            .is_some();
        if is_solved {
            let reason = "the repair is not saved, since it leaves nothing to play";
            session.remark(request.line, reason);
        } else {
            session.remark(request.line, "`board` is repaired");
            board = Some(nearest.cells.as_slice());
        }
    }

    let old_par = solved.job.level.par;
    if board.is_some() && old_par.is_some() {
        let repair = Revision { board, par: None };
        let line = repair.apply(&session.input(request.text), parsed);
        minimum = minimum_of(session, &line, solved);
        if minimum.is_none() {
            let reason =
                "`par` is left as it was, since the repaired board's minimum is not proven";
            session.remark(request.line, reason);
        }
    }

    let mut par = None;
    if let Some(old) = old_par
        && let Some(new) = minimum
        && old != new
    {
        session.remark(
            request.line,
            format_args!("`par` changes from {old} to {new}"),
        );
        par = Some(new);
    }
    Revision { board, par }.apply(&session.input(request.text), parsed)
}

/// The proven minimum of a line that needs no flags. It gets as long as the `earlier` request had.
fn minimum_of(session: &mut Session, line: &str, earlier: &Answered<SolveRequest>) -> Option<u64> {
    let solved = session.run_unseen(Request::only(line), |input, quota| {
        let alone = Input {
            options: &[],
            ..*input
        };
        let mut request = SolveRequest::read(&alone, quota)?;
        request.timeout = earlier.job.timeout;
        Ok(request)
    });
    solved.ok()?.answer.minimum()
}
