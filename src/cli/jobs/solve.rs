//! The command `solve`, which can also draw its puzzles or save them as a pack.

use std::io;
use std::path::PathBuf;

use clap::Args;

use super::resave::SavedPack;
use super::sheet::check_sheet_len;
use crate::api::render::Format;
use crate::api::render::image::{Card, ContactSheet};
use crate::cli::ending::Ending;
use crate::cli::explain::Explanation;
use crate::cli::session::{Finished, LocalJob, Session};
use crate::endpoints::solve::{SolveAnswer, SolveRequest, card};
use crate::service::Job;

impl LocalJob for SolveRequest {
    fn ending(answer: &SolveAnswer) -> Ending {
        Ending::from(answer.status).with_par(answer.par_holds)
    }
}

#[derive(Args)]
pub struct SolveFlags {
    /// Write a picture of the board and its presses, or of several boards a contact sheet
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write the puzzles back, with each `par` put right and each repair that `--nearest` proved.
    /// In another file than the input, they are JSON Lines
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print a table of the solver's steps after each answer, on standard error
    #[arg(long)]
    explain: bool,
}

pub fn solve(session: &mut Session, flags: SolveFlags) -> io::Result<()> {
    let picture = session.output_file("--png", flags.png)?;
    let pack_file = session.output_file("--save", flags.save)?;
    let mut pack = pack_file.map(|file| SavedPack::new(session, file));

    let explanation = Explanation::default();
    let _listening = flags.explain.then(|| explanation.listen());

    let mut has_answer = false;
    let mut to_draw = Vec::new();
    let visited = session.each_request(|session, request| {
        let solved = session.answer::<SolveRequest>(request)?;
        if flags.explain {
            session.printer.print_aside(|out| explanation.write(out));
        }
        has_answer |= solved.is_some();
        if let Some(pack) = &mut pack {
            pack.add(session, request, solved.as_ref());
        }
        if picture.is_some() {
            to_draw.push(solved);
            check_sheet_len(session, to_draw.len())?;
        }
        Ok(())
    })?;

    if !has_answer {
        for file in [picture, pack.map(|pack| pack.file)].into_iter().flatten() {
            file.leave_alone(session, "no puzzle was answered");
        }
        return Ok(());
    }
    if let Some(picture) = picture {
        if let [Some(only)] = to_draw.as_slice()
            && let Err(problem) = only.job.check_format(Format::Png)
        {
            return Err(picture.refusal(problem.detail));
        }
        picture.save(session, &draw(&to_draw)?, visited)?;
    }
    if let Some(pack) = pack {
        pack.save(session, visited)?;
    }
    Ok(())
}

/// A request that was refused is `None`.
fn draw(requests: &[Option<Finished<SolveRequest>>]) -> io::Result<Vec<u8>> {
    let mut png = Vec::new();
    if let [Some(only)] = requests {
        only.job.write(&only.answer, Format::Png, &mut png)?;
        return Ok(png);
    }
    let cards = requests.iter().map(|solved| match solved {
        Some(Finished { job, answer }) => card(&job.parsed, job.parsed.puzzle.board(), answer),
        None => Card::refused(),
    });
    ContactSheet::from_iter(cards).write(&mut png)?;
    Ok(png)
}
