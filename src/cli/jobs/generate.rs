//! The command `generate`, which can also exclude packs, and save or draw its boards.

use std::io;
use std::path::PathBuf;

use clap::Args;

use crate::api::Problem;
use crate::api::answer::GenerateAnswer;
use crate::api::render::{self, Format};
use crate::api::request::{GenerateRequest, Request as _};
use crate::cli::input::is_stdin;
use crate::cli::requests::Visited;
use crate::cli::save::{leave_alone, save_if_whole};
use crate::cli::session::{Answered, Command, Request, Session};
use crate::service::Job;

impl Command for GenerateRequest {}

#[derive(Args)]
pub struct GenerateFiles {
    /// Make no board that this pack has. It may be given several times
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    /// Write a contact sheet: each board with its number and its minimum
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write the puzzles as JSON Lines, each with an `id` and its `par`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub fn generate(session: &mut Session, files: GenerateFiles) -> io::Result<()> {
    if files.save.is_some() || files.png.is_some() {
        session.printer.outlive_reader();
    }
    let Some(generated) = answer(session, &files.exclude)? else {
        for path in [files.png, files.save].into_iter().flatten() {
            leave_alone(session, &path, "no boards were made");
        }
        return Ok(());
    };

    if let Some(path) = files.png {
        let mut png = Vec::new();
        let Answered { job, answer } = &generated;
        job.write(answer, Format::Png, &mut png)?;
        save_if_whole(session, &path, &png, Visited::All)?;
    }
    if let Some(path) = files.save {
        let pack = pack_of(generated.answer)?;
        save_if_whole(session, &path, &pack, Visited::All)?;
    }
    Ok(())
}

fn answer(
    session: &mut Session,
    excluded: &[PathBuf],
) -> io::Result<Option<Answered<GenerateRequest>>> {
    let excludes_stdin = excluded.iter().any(|path| is_stdin(path));
    let Some(text) = session.optional_text(excludes_stdin)? else {
        return Ok(None);
    };
    let mut packs = Vec::new();
    for path in excluded {
        packs.push((path, session.text_of(Some(path))?));
    }

    let generated = session.run(Request::only(&text), |input, quota| {
        let mut request = GenerateRequest::read(input, quota)?;
        for (path, text) in packs {
            let read = text.and_then(|text| request.exclude_pack(&text, quota));
            read.map_err(|problem| Problem {
                detail: format!("--exclude {}: {}", path.display(), problem.detail),
                pointer: Some("/exclude".into()),
                ..problem
            })?;
        }
        Ok(request)
    })?;
    if let Some(generated) = &generated {
        session.print(generated, None)?;
    }
    Ok(generated)
}

/// An ID has the seed and the level's number, so packs from different seeds can be joined.
fn pack_of(answer: GenerateAnswer) -> io::Result<Vec<u8>> {
    let mut pack = Vec::new();
    for (number, mut made) in (1..).zip(answer.puzzles) {
        made.puzzle.id = Some(format!("{}-{number}", answer.seed));
        made.puzzle.par = Some(made.moves);
        render::json_line(&made.puzzle, &mut pack)?;
    }
    Ok(pack)
}
