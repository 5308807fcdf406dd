//! The command `solve`, which can also draw its puzzle or save a pack.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use crate::api::answer::SolveAnswer;
use crate::api::render::{self, Format};
use crate::api::request::{SolveRequest, WrittenPuzzle};
use crate::cli::ending::Ending;
use crate::cli::requests::Visited;
use crate::cli::save::{not_written, save};
use crate::cli::session::{Answered, Command, Request, Session};
use crate::service::Job;

impl Command for SolveRequest {
    fn ending(answer: &SolveAnswer) -> Ending {
        answer.status.into()
    }
}

#[derive(Args)]
pub struct SolveFiles {
    /// Write a picture of the board and its presses
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write the puzzles as JSON Lines, with what --nearest found in place of unsolvable boards
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

/// A file that is to be written, and its contents so far.
struct Draft {
    path: PathBuf,
    contents: Vec<u8>,
}

impl Draft {
    fn new(path: PathBuf) -> Self {
        Self {
            path,
            contents: Vec::new(),
        }
    }
}

/// What the command gathers as it goes through its requests.
struct Gathered {
    picture: Option<Draft>,
    pack: Option<Draft>,
    requests: usize,
    answers: usize,
}

pub fn solve(session: &mut Session, files: SolveFiles) -> io::Result<()> {
    if files.png.is_some() || files.save.is_some() {
        session.printer.outlive_reader();
    }
    let mut gathered = Gathered {
        picture: files.png.map(Draft::new),
        pack: files.save.map(Draft::new),
        requests: 0,
        answers: 0,
    };
    let visited = session.each_request(|session, request| gathered.answer(session, request))?;

    // A file may be the input, or hold what an earlier run made. So only a whole result replaces
    // it.
    for draft in [gathered.picture, gathered.pack].into_iter().flatten() {
        if visited == Visited::Part {
            session
                .printer
                .complain(not_written(&draft.path, "it would be incomplete"));
        } else if gathered.answers == 0 {
            session
                .printer
                .complain(not_written(&draft.path, "no puzzle was answered"));
        } else {
            save(&draft.path, &draft.contents)?;
        }
    }
    Ok(())
}

impl Gathered {
    /// Answers one request, and adds it to the files.
    fn answer(&mut self, session: &mut Session, request: Request) -> io::Result<()> {
        self.requests += 1;
        // Lines that are answered as they come do not know how many will follow.
        let has_several = self.requests > 1 || request.ordinal.count > 1;
        if self.picture.is_some() && has_several {
            return Err(io::Error::other(
                "--png draws one puzzle, and the input has several",
            ));
        }

        let Some(Answered { job, answer }) = session.answer::<SolveRequest>(request)? else {
            if let Some(pack) = &mut self.pack {
                // A request that was refused stays as it was written.
                writeln!(pack.contents, "{}", request.text.trim_end())?;
            }
            return Ok(());
        };
        self.answers += 1;

        if let Some(picture) = &mut self.picture {
            job.write(&answer, Format::Png, &mut picture.contents)?;
        }
        if let Some(pack) = &mut self.pack {
            let board = match &answer.nearest {
                Some(nearest) => &nearest.cells,
                None => job.parsed.puzzle.board(),
            };
            let as_request = WrittenPuzzle::writer(&job.parsed);
            render::json_line(&as_request(board), &mut pack.contents)?;
        }
        Ok(())
    }
}
