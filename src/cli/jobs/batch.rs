//! The command `batch`. It takes JSON Lines a *part* at a time, so a pack may have any length. Each
//! part is one batch within the limits, and has the whole timeout.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::sheet::check_sheet_len;
use crate::api::Problem;
use crate::api::render::Format;
use crate::api::render::image::ContactSheet;
use crate::cli::ending::Ending;
use crate::cli::requests::{Content, InputLine, InputLines, InputUse, Visited};
use crate::cli::session::{Finished, LocalJob, RequestText, Session};
use crate::endpoints::batch::{BatchAnswer, BatchRequest, BatchResult, Entry};
use crate::endpoints::check::CheckRequest;

/// The most lines of a part, and unless it has just one the most bytes.
const PART_LINES: usize = 10_000;
const PART_BYTES: usize = 4 << 20;

impl LocalJob for BatchRequest {
    fn ending(answer: &BatchAnswer) -> Ending {
        let ending = |result: &BatchResult| match result {
            BatchResult::Answer(answer) => Ending::from(answer.status).with_par(answer.par_holds),
            BatchResult::Checked(answer) => CheckRequest::ending(answer),
            BatchResult::Failure(failure) => Ending::from(&failure.error),
            BatchResult::Unread(unread) => Ending::from(unread.status),
        };
        let gravest = answer.results.iter().map(ending).max();
        gravest.unwrap_or(Ending::Solved)
    }
}

#[derive(Args)]
pub struct BatchFiles {
    /// Write a contact sheet: each board with its number and its minimum
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
}

/// How far the command has come.
struct Run {
    /// How many puzzles have been answered.
    answered: usize,
    /// The parts so far, if they are to be drawn.
    kept: Option<Vec<Finished<BatchRequest>>>,
}

pub fn batch(session: &mut Session, files: BatchFiles) -> io::Result<()> {
    let mut run = Run {
        answered: 0,
        kept: None,
    };
    let picture = session.output_file("--png", files.png)?;
    if picture.is_some() {
        run.kept = Some(Vec::new());
    }
    let visited = match session.content(InputUse::Batch)? {
        Content::Lines(lines) => run.answer_lines(session, lines)?,
        Content::Whole(Ok(text)) => run.answer_whole(session, &text)?,
        Content::Whole(Err(problem)) => {
            session.refuse(problem, None)?;
            Visited::Part
        }
    };

    let Some(picture) = picture else {
        return Ok(());
    };
    let Some(parts) = run.kept else {
        return Ok(());
    };
    let mut results = parts.iter().flat_map(|part| &part.answer.results);
    if results.all(|result| result.status().is_err()) {
        picture.leave_alone(session, "no puzzle was answered");
        return Ok(());
    }
    let cards = parts.iter().flat_map(|part| part.job.cards(&part.answer));
    let mut png = Vec::new();
    ContactSheet::from_iter(cards).write(&mut png)?;
    picture.save(session, &png, visited)
}

impl Run {
    fn answer_whole(&mut self, session: &mut Session, text: &str) -> io::Result<Visited> {
        let Some(whole) = session.answer(RequestText::only(text))? else {
            return Ok(Visited::Part);
        };
        self.finish_part(session, whole)?;
        Ok(Visited::All)
    }

    fn answer_lines(&mut self, session: &mut Session, lines: InputLines) -> io::Result<Visited> {
        let ended = self.answer_parts(session, lines);
        // However it ended, what has been printed is to be whole JSON.
        if session.format == Format::Json && self.answered > 0 {
            session
                .printer
                .print(|out| out.write_all(BatchAnswer::CLOSING.as_bytes()))?;
        }
        match ended? {
            None => Ok(Visited::All),
            Some(problem) => {
                session.refuse(problem, None)?;
                Ok(Visited::Part)
            }
        }
    }

    /// Gives the problem of a whole part, if one has any. No later part is tried then.
    fn answer_parts(
        &mut self,
        session: &mut Session,
        lines: InputLines,
    ) -> io::Result<Option<Problem>> {
        let mut parts = Parts { lines, ahead: None };
        while let Some(lines) = parts.next(session)? {
            let entries = lines.iter().map(|line| {
                let text = line.text.as_deref().map_err(Problem::clone);
                Entry::on_line(line.number, text)
            });
            let part = session.run_unseen(RequestText::only(""), |input, quota| {
                BatchRequest::read_part(input, entries, self.answered, quota)
            });
            let part = match part {
                Ok(part) => part,
                Err(problem) => return Ok(Some(problem)),
            };
            session.note_ending(&part);
            print_part(session, &part)?;
            self.finish_part(session, part)?;
        }
        Ok(None)
    }

    fn finish_part(&mut self, session: &Session, part: Finished<BatchRequest>) -> io::Result<()> {
        self.answered += part.answer.results.len();
        if let Some(kept) = &mut self.kept {
            check_sheet_len(session, self.answered)?;
            kept.push(part);
        }
        Ok(())
    }
}

/// In JSON, all the parts together make one answer of batch.
fn print_part(session: &mut Session, part: &Finished<BatchRequest>) -> io::Result<()> {
    if session.format != Format::Json {
        return session.print(part, None);
    }
    session.printer.print(|out| {
        if part.job.earlier == 0 {
            out.write_all(BatchAnswer::OPENING.as_bytes())?;
        }
        part.answer.write_results(part.job.earlier, out)
    })
}

/// Cuts lines into parts.
struct Parts {
    lines: InputLines,
    /// A line that did not fit the last part.
    ahead: Option<InputLine>,
}

impl Parts {
    fn next(&mut self, session: &mut Session) -> io::Result<Option<Vec<InputLine>>> {
        let limits = session.resources().limits.clone();
        // A cell takes a byte or more, so this keeps a part within the limit on cells too.
        let most_bytes = PART_BYTES.min(limits.max_body_bytes).min(limits.max_cells);
        let mut part = Vec::new();
        let mut bytes = 0;
        while part.len() < PART_LINES.min(limits.max_batch) {
            let line = match self.ahead.take() {
                Some(line) => Some(line),
                None => session.next_line(&mut self.lines)?,
            };
            let Some(mut line) = line else {
                break;
            };
            let len = line.text.as_ref().map_or(0, String::len);
            if len > limits.max_body_bytes {
                line.text = Err(Problem::body_too_large(limits.max_body_bytes()));
            } else if bytes + len > most_bytes && !part.is_empty() {
                self.ahead = Some(line);
                break;
            }
            bytes += len;
            part.push(line);
        }
        if part.is_empty() {
            return Ok(None);
        }
        Ok(Some(part))
    }
}
