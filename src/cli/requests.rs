//! Finds the requests in a command's input: one, or one on each of its JSON Lines.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::vec;

use super::input::InputFile;
use super::progress::Ordinal;
use super::session::{RequestText, Session};
use crate::api::Problem;
use crate::api::puzzle::gives_size_or_rules;
use crate::api::read::{Body, decode, is_whole_request};
use crate::api::render::Format;
use crate::endpoints::batch::opens_pack;

/// How much of the input's requests were visited.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visited {
    All,
    /// Some of it could not be decoded, or a signal came.
    Part,
}

/// What an input is read for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputUse {
    /// Each request gets an answer of its own.
    EachRequest,
    /// The lines are the puzzles of a batch.
    Batch,
}

/// What a command's own flags say of standard input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stdin {
    MayBeRequest,
    LeftAlone,
}

/// What an input holds.
pub enum Content {
    /// One request, or the problem that keeps it from being text.
    Whole(Result<String, Problem>),
    Lines(InputLines),
}

/// The lines of JSON Lines that are not blank.
pub enum InputLines {
    /// They are read as they are needed, so there may be any number of them.
    Coming {
        input: InputFile,
        /// A line that has been read and not yet given.
        ahead: Option<Vec<u8>>,
        lines_read: usize,
    },
    /// They have all been read, and were so many.
    Held(vec::IntoIter<InputLine>, usize),
}

pub struct InputLine {
    pub number: usize,
    pub text: Result<String, Problem>,
}

impl InputLines {
    /// Where the line that was given last stands among them all, as far as that is known.
    fn ordinal(&self) -> Ordinal {
        match self {
            Self::Coming { .. } => Ordinal::ONLY,
            &Self::Held(ref rest, count) => Ordinal {
                before: count - rest.len() - 1,
                count,
            },
        }
    }
}

impl Session {
    /// The whole of a file, or of standard input.
    pub fn text_of(&self, file: Option<&Path>) -> io::Result<Result<String, Problem>> {
        // Opening a named pipe waits too.
        let bytes = self
            .interrupt
            .awaiting(|| self.open(file)?.rest(Vec::new()))?;
        Ok(decode(&bytes).map(String::from))
    }

    /// The input of a command whose flags can say it all, or `None` if it was refused.
    ///
    /// With no file named, it is what was piped in, unless the flags give a size or rules. The pipe may
    /// then be meant for the next command of a script, and is not touched.
    pub fn optional_text(&mut self, stdin: Stdin) -> io::Result<Option<String>> {
        let has_rules = self
            .options
            .iter()
            .any(|(name, _)| gives_size_or_rules(name));
        let is_piped_request =
            stdin == Stdin::MayBeRequest && !has_rules && !io::stdin().is_terminal();
        if self.file.is_none() && !is_piped_request {
            return Ok(Some(String::new()));
        }
        match self.text_of(self.file.as_deref())? {
            Ok(text) => Ok(Some(text)),
            Err(problem) => {
                self.refuse(problem, None)?;
                Ok(None)
            }
        }
    }

    /// Visits the input's one request, or each of its JSON Lines.
    pub fn each_request(
        &mut self,
        mut visit: impl FnMut(&mut Self, RequestText) -> io::Result<()>,
    ) -> io::Result<Visited> {
        let mut visited = Visited::All;
        match self.content(InputUse::EachRequest)? {
            Content::Whole(Ok(text)) => visit(self, RequestText::only(&text))?,
            Content::Whole(Err(problem)) => {
                self.refuse(problem, None)?;
                visited = Visited::Part;
            }
            Content::Lines(mut lines) => {
                while let Some(InputLine { number, text }) = self.next_line(&mut lines)? {
                    let line = Some(number);
                    match text {
                        Ok(text) => {
                            let request = RequestText {
                                text: &text,
                                line,
                                ordinal: lines.ordinal(),
                            };
                            visit(self, request)?;
                        }
                        Err(problem) => {
                            self.refuse(problem, line)?;
                            visited = Visited::Part;
                        }
                    }
                }
            }
        }
        if self.interrupt.has_come() {
            return Ok(Visited::Part);
        }
        Ok(visited)
    }

    /// Opens the input. Where it can, it reads lines only as they are needed, provided that the
    /// first is a request by itself.
    pub fn content(&mut self, reading: InputUse) -> io::Result<Content> {
        // A batch may be larger than memory. And a program that sends JSON Lines may wait for each
        // answer before it sends the next.
        let may_stream = reading == InputUse::Batch || self.format == Format::Json;
        // A pack is one request, whatever its lines are.
        let is_whole = |text: &str| reading == InputUse::Batch && opens_pack(text);

        let mut input = match &self.text {
            Some(text) => InputFile::of_text(text),
            None => {
                let opened = self.interrupt.awaiting(|| self.open(self.file.as_deref()));
                opened.map_err(|error| with_advice(error, reading))?
            }
        };
        let first_line = self.interrupt.awaiting(|| input.line())?;
        if may_stream
            && let Ok(text) = str::from_utf8(&first_line)
            && let text = text.trim_start_matches('\u{feff}')
            && is_whole_request(&self.input(text))
            && !is_whole(text)
        {
            return Ok(Content::Lines(InputLines::Coming {
                input,
                ahead: Some(first_line),
                lines_read: 0,
            }));
        }

        // UTF-16 always comes here, as it must, since only its first line has the byte order mark.
        let bytes = self.interrupt.awaiting(|| input.rest(first_line))?;
        self.keep_input(&bytes);
        let text = match decode(&bytes) {
            Ok(text) => text,
            Err(problem) => return Ok(Content::Whole(Err(problem))),
        };
        match Body::of(&self.input(&text)) {
            Body::Lines(lines) if !is_whole(&text) => {
                let held = Vec::from_iter(lines.map(|(number, text)| InputLine {
                    number,
                    text: Ok(text.into()),
                }));
                let count = held.len();
                Ok(Content::Lines(InputLines::Held(held.into_iter(), count)))
            }
            _ => Ok(Content::Whole(Ok(text.to_string()))),
        }
    }

    /// `None` at the end of the input, or once a signal has come.
    pub fn next_line(&mut self, lines: &mut InputLines) -> io::Result<Option<InputLine>> {
        if self.interrupt.has_come() {
            return Ok(None);
        }
        let (input, ahead, lines_read) = match lines {
            InputLines::Held(rest, _) => return Ok(rest.next()),
            InputLines::Coming {
                input,
                ahead,
                lines_read,
            } => (input, ahead, lines_read),
        };
        // No job runs while the next line is awaited.
        self.printer.hide_progress();
        loop {
            let bytes = match ahead.take() {
                Some(bytes) => bytes,
                None => self.interrupt.awaiting(|| input.line())?,
            };
            if bytes.is_empty() {
                return Ok(None);
            }
            *lines_read += 1;
            self.keep_input(&bytes);
            let text = decode(&bytes).map(String::from);
            if !text.as_ref().is_ok_and(|text| text.trim().is_empty()) {
                let number = *lines_read;
                return Ok(Some(InputLine { number, text }));
            }
        }
    }

    fn keep_input(&mut self, bytes: &[u8]) {
        if let Some(kept) = &mut self.kept_input {
            kept.extend_from_slice(bytes);
        }
    }

    fn open(&self, file: Option<&Path>) -> io::Result<InputFile> {
        self.outputs.refuse_as_input(file)?;
        InputFile::open(file, self.most_input_bytes())
    }

    /// The most bytes of a file that are held at once.
    pub fn most_input_bytes(&self) -> u64 {
        (self.resources().memory_budget_mb as u64) << 20
    }
}

/// A file that does not exist may have been meant as the board itself.
fn with_advice(error: io::Error, reading: InputUse) -> io::Error {
    let is_missing = matches!(
        error.kind(),
        io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename
    );
    if is_missing && reading == InputUse::EachRequest {
        return io::Error::other(format!("{error}. To give the board itself, use --board"));
    }
    error
}
