//! The command `solve`, which can also draw its puzzles or save them as a pack.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::mend::mended_line;
use crate::api::answer::SolveAnswer;
use crate::api::render::{Card, ContactSheet, Format};
use crate::api::request::SolveRequest;
use crate::cli::ending::Ending;
use crate::cli::save::check_sheet_len;
use crate::cli::session::{Answered, Command, Request, Session};
use crate::service::Job;

impl Command for SolveRequest {
    fn ending(answer: &SolveAnswer) -> Ending {
        Ending::from(answer.status).with_par(answer.par_holds)
    }
}

#[derive(Args)]
pub struct SolveFiles {
    /// Write a picture of the board and its presses, or of several boards a contact sheet
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write the puzzles as JSON Lines, with each `par` put right and each repair that
    /// `--nearest` found
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

/// What the command gathers for its files, as it goes through its requests.
#[derive(Default)]
struct Gathered {
    answers: usize,
    /// Each request, if it was answered.
    to_draw: Vec<Option<Answered<SolveRequest>>>,
    pack: Vec<u8>,
    /// The number of the input's last line that is in the pack.
    last_line: usize,
}

pub fn solve(session: &mut Session, files: SolveFiles) -> io::Result<()> {
    let picture = session.claim("--png", files.png)?;
    let pack = session.claim("--save", files.save)?;
    if let Some(pack) = &pack
        && !pack.is_stream()
    {
        session.claims.release(pack);
    }
    let mut gathered = Gathered::default();
    let visited = session.each_request(|session, request| {
        let solved = session.answer::<SolveRequest>(request)?;
        gathered.answers += usize::from(solved.is_some());
        if pack.is_some() {
            gathered.add_to_pack(session, request, solved.as_ref())?;
        }
        if picture.is_some() {
            gathered.to_draw.push(solved);
            check_sheet_len(session, gathered.to_draw.len())?;
        }
        Ok(())
    })?;

    if gathered.answers == 0 {
        for file in [picture, pack].into_iter().flatten() {
            file.leave_alone(session, "no puzzle was answered");
        }
        return Ok(());
    }
    if let Some(picture) = picture {
        picture.save(session, &gathered.picture()?, visited)?;
    }
    if let Some(pack) = pack {
        pack.save(session, &gathered.pack, visited)?;
    }
    Ok(())
}

impl Gathered {
    fn add_to_pack(
        &mut self,
        session: &mut Session,
        request: Request,
        solved: Option<&Answered<SolveRequest>>,
    ) -> io::Result<()> {
        // Blank lines may part a pack's worlds, so they stay.
        let line = request.line.unwrap_or(1);
        for _ in self.last_line + 1..line {
            writeln!(self.pack)?;
        }
        self.last_line = line;

        match solved {
            Some(solved) => writeln!(self.pack, "{}", mended_line(session, request, solved)),
            // A request that was refused stays as it was written.
            None => writeln!(self.pack, "{}", request.text.trim_end()),
        }
    }

    fn picture(&self) -> io::Result<Vec<u8>> {
        let mut png = Vec::new();
        if let [Some(only)] = self.to_draw.as_slice() {
            only.job.write(&only.answer, Format::Png, &mut png)?;
            return Ok(png);
        }
        let cards = self.to_draw.iter().map(|solved| {
            let solved = solved.as_ref();
            Card::of_solved(solved.map(|solved| (&solved.job.parsed, &solved.answer)))
        });
        ContactSheet::from_iter(cards).write(&mut png)?;
        Ok(png)
    }
}
