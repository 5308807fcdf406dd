//! The pack that `solve --save` writes: its input, with each level replaced by the mended one. All that
//! stands between the levels stays, and so do the input's encoding and line breaks.
//!
//! For each level, `mend` decides what is to change. A [`Revision`] makes those changes in its text,
//! with the notation's `respell` for the cells. The [`OutputFile`] then writes the whole.

use std::io;

use super::mend::mended;
use super::revise::Revision;
use crate::cli::requests::Visited;
use crate::cli::save::OutputFile;
use crate::cli::session::{Finished, RequestText, Session};
use crate::cli::text_file::TextFile;
use crate::endpoints::solve::SolveRequest;

pub struct SavedPack {
    pub file: OutputFile,
    /// A file that is saved over itself keeps its form. In any other, each level is a line of JSON.
    is_in_place: bool,
    levels: Vec<SavedLevel>,
    has_lines: bool,
}

/// The text of a level, without the white space around it.
struct SavedLevel {
    old: String,
    new: String,
}

impl SavedPack {
    pub fn new(session: &mut Session, file: OutputFile) -> Self {
        // Adding a pack to itself would double each level.
        if !file.is_stream() {
            session.allow_as_input(&file);
        }
        session.kept_input = Some(Vec::new());
        Self {
            is_in_place: file.is(session.file.as_deref()),
            file,
            levels: Vec::new(),
            has_lines: false,
        }
    }

    /// A request that was refused stays as it was written.
    pub fn add(
        &mut self,
        session: &mut Session,
        request: RequestText,
        solved: Option<&Finished<SolveRequest>>,
    ) {
        let mut new = request.text.to_owned();
        if let Some(solved) = solved {
            let input = session.input(request.text);
            let level = if self.is_in_place {
                Revision::as_written(&input, &solved.job.parsed)
            } else {
                Revision::as_line(&input, &solved.job.parsed)
            };
            new = mended(session, level, request.line, solved);
        }
        self.has_lines = request.line.is_some();
        self.levels.push(SavedLevel {
            old: request.text.trim().into(),
            new: new.trim().into(),
        });
    }

    pub fn save(&self, session: &Session, visited: Visited) -> io::Result<()> {
        let input = TextFile::of(session.kept_input.as_deref().unwrap_or_default());
        let mut text = match self.levels.as_slice() {
            // What stood around a lone board, such as a code fence, is no part of a pack.
            [only] if !self.has_lines && !self.is_in_place => only.new.clone(),
            levels => with_new_levels(&input.text, levels).ok_or_else(|| {
                self.file
                    .refusal("the input has several encodings. Save it as UTF-8")
            })?,
        };
        if self.file.is_stream() {
            return self.file.add_lines(session, &text, visited);
        }
        // Packs are joined end to end.
        if !self.is_in_place && !text.ends_with(['\n', '\r']) {
            text += input.line_break();
        }
        self.file.save(session, &input.with_text(&text), visited)
    }
}

/// `None` if a level is not in the text, as one is not whose line has a byte order mark of its own.
fn with_new_levels(mut rest: &str, levels: &[SavedLevel]) -> Option<String> {
    let mut text = String::new();
    for level in levels {
        let (before, after) = rest.split_once(&level.old)?;
        text += before;
        text += &level.new;
        rest = after;
    }
    Some(text + rest)
}
