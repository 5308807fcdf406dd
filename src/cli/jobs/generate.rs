//! The command `generate`, which can also exclude packs, and save or draw its boards.

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;

use clap::Args;

use super::sheet::check_sheet_len;
use crate::api::Problem;
use crate::api::read::FromInput as _;
use crate::api::render::Format;
use crate::cli::input::is_stdin;
use crate::cli::requests::{Stdin, Visited};
use crate::cli::save::OutputFile;
use crate::cli::session::{Finished, LocalJob, RequestText, Session};
use crate::endpoints::generate::{GenerateAnswer, GenerateRequest};
use crate::service::Job;

impl LocalJob for GenerateRequest {}

#[derive(Args)]
pub struct GenerateFiles {
    /// Make no board that this pack has. It may be given several times
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    /// Write a contact sheet: each board with its number and its minimum
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write the puzzles as JSON Lines, each with an `id` and its `par`. If the file is also
    /// excluded, they are added to it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

/// A file that `--exclude` names.
struct ExcludedPack {
    path: PathBuf,
    text: Result<String, Problem>,
}

impl ExcludedPack {
    /// Whether it is the pack that is to be saved.
    fn is(&self, saved: &OutputFile) -> bool {
        // A pipe does not tell where it comes from, so only its text can show that.
        let has_same_text = |text: &String| *text == saved.old_text().text;
        let is_piped_from_it = !self.path.is_file() && self.text.as_ref().is_ok_and(has_same_text);
        saved.is(Some(&self.path)) || is_piped_from_it
    }
}

pub fn generate(session: &mut Session, files: GenerateFiles) -> io::Result<()> {
    let picture = session.output_file("--png", files.png)?;
    let pack = session.output_file("--save", files.save)?;
    let stdin = if files.exclude.iter().any(|path| is_stdin(path)) {
        Stdin::LeftAlone
    } else {
        Stdin::MayBeRequest
    };
    let request = session.optional_text(stdin)?;

    // The request has been read, and an excluded pack is the one input that may be saved to.
    if let Some(pack) = &pack {
        session.allow_as_input(pack);
    }
    let mut excluded = Vec::new();
    for path in files.exclude {
        let text = session.text_of(Some(&path))?;
        excluded.push(ExcludedPack { path, text });
    }
    let mut saves_to_excluded = false;
    if let Some(pack) = &pack
        && excluded.iter().any(|excluded| excluded.is(pack))
    {
        check_can_grow(pack)?;
        saves_to_excluded = true;
    }

    let generated = match request {
        Some(request) => answer(session, &request, &excluded)?,
        None => None,
    };
    let Some(Finished { job, answer }) = generated else {
        for file in [picture, pack].into_iter().flatten() {
            file.leave_alone(session, "no boards were made");
        }
        return Ok(());
    };

    if let Some(picture) = picture {
        check_sheet_len(session, answer.puzzles.len())?;
        let mut png = Vec::new();
        job.write(&answer, Format::Png, &mut png)?;
        picture.save(session, &png, Visited::All)?;
    }
    let Some(pack) = pack else {
        return Ok(());
    };
    let mut earlier = Vec::from_iter(excluded.iter().filter_map(|pack| pack.text.as_deref().ok()));
    if saves_to_excluded || pack.is_stream() {
        let old = pack.old_text();
        earlier.push(&old.text);
        pack.add_lines(session, &levels(answer, &earlier)?, Visited::All)
    } else {
        pack.save(session, levels(answer, &earlier)?.as_bytes(), Visited::All)
    }
}

fn check_can_grow(pack: &OutputFile) -> io::Result<()> {
    if !pack.old_text().is_json_lines() {
        return Err(pack.refusal(
            "it is excluded, so the new levels would be added to it, but it is not JSON Lines. \
             Save them to another file",
        ));
    }
    Ok(())
}

fn answer(
    session: &mut Session,
    text: &str,
    excluded: &[ExcludedPack],
) -> io::Result<Option<Finished<GenerateRequest>>> {
    let mut misfits = Vec::new();
    let generated = session.run(RequestText::only(text), |input, quota| {
        let mut request = GenerateRequest::read(input, quota)?;
        for ExcludedPack { path, text } in excluded {
            let text = text.as_deref().map_err(Problem::clone);
            let has_boards = text.as_ref().is_ok_and(|text| !text.trim().is_empty());
            let read = text.and_then(|text| request.exclude_pack(text, quota));
            let count = read.map_err(|problem| Problem {
                detail: format!("--exclude {}: {}", path.display(), problem.detail),
                pointer: Some("/exclude".into()),
                ..problem
            })?;
            if count == 0 && has_boards {
                misfits.push(path.display());
            }
        }
        Ok(request)
    })?;
    for path in misfits {
        let reason = "has no board of this size and these states, so it excludes nothing";
        session.remark(None, format_args!("{path} {reason}"));
    }
    if let Some(generated) = &generated {
        session.print(generated, None)?;
        if let Some(short @ [_, ..]) = generated.answer.short.as_deref() {
            let minima = Vec::from_iter(short.iter().map(u64::to_string)).join(", ");
            let remark =
                "these minima had fewer boards than their share, and others made up for them";
            session.remark(None, format_args!("{remark}: {minima}"));
        }
    }
    Ok(generated)
}

/// The boards as JSON Lines. An ID has the seed and a number, so packs from different seeds can be
/// joined. It passes over the numbers that the `earlier` packs have.
fn levels(answer: GenerateAnswer, earlier: &[&str]) -> io::Result<String> {
    let taken = numbers_taken(answer.seed, earlier);
    let numbers = (1..).filter(|number| !taken.contains(number));
    let mut lines = String::new();
    for (number, mut made) in numbers.zip(answer.puzzles) {
        made.puzzle.id = Some(format!("{}-{number}", answer.seed));
        made.puzzle.par = Some(made.moves);
        lines += &serde_json::to_string(&made.puzzle)?;
        lines.push('\n');
    }
    Ok(lines)
}

/// The numbers of all the strings in these packs that are like an ID from this seed.
fn numbers_taken(seed: u64, packs: &[&str]) -> HashSet<u64> {
    let opening = format!("\"{seed}-");
    let mut taken = HashSet::new();
    for pack in packs {
        for rest in pack.split(&opening).skip(1) {
            if let Some((number, _)) = rest.split_once('"') {
                taken.extend(number.parse::<u64>());
            }
        }
    }
    taken
}
