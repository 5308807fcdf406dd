//! The command `generate`, which can also save its boards as a pack.

use std::io;
use std::path::PathBuf;

use clap::Args;

use crate::api::render;
use crate::api::request::GenerateRequest;
use crate::cli::save::{not_written, save};
use crate::cli::session::{Command, Request, Session};

impl Command for GenerateRequest {}

#[derive(Args)]
pub struct GenerateFiles {
    /// Write the puzzles as JSON Lines, which solve, batch and check read
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub fn generate(session: &mut Session, files: GenerateFiles) -> io::Result<()> {
    if files.save.is_some() {
        session.printer.outlive_reader();
    }
    let generated = match session.text_if_named()? {
        Some(text) => session.answer::<GenerateRequest>(Request::only(&text))?,
        None => None,
    };

    let Some(path) = files.save else {
        return Ok(());
    };
    let Some(generated) = generated else {
        session
            .printer
            .complain(not_written(&path, "no boards were made"));
        return Ok(());
    };
    if session.interrupt.has_come() {
        session
            .printer
            .complain(not_written(&path, "the command was interrupted"));
        return Ok(());
    }
    let mut pack = Vec::new();
    for made in &generated.answer.puzzles {
        render::json_line(&made.puzzle, &mut pack)?;
    }
    save(&path, &pack)
}
