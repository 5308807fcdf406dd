//! Finds the requests in a command's input: one, or one on each of its JSON Lines.

use std::io;

use super::input::InputFile;
use super::progress::Ordinal;
use super::session::{Request, Session};
use crate::api::render::Format;
use crate::api::request::{Body, Input, decode, is_whole_request};

/// How much of the input's requests were visited.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visited {
    All,
    /// Some of it could not be decoded, or a signal came.
    Part,
}

/// What a command does with each of its requests.
type Visit<'v> = &'v mut dyn FnMut(&mut Session, Request) -> io::Result<()>;

impl Session {
    /// The whole input as one text, or `None` if it was refused.
    pub fn text(&mut self) -> io::Result<Option<String>> {
        // Opening a named pipe waits too.
        let bytes = self
            .interrupt
            .awaiting(|| self.open_input()?.rest(Vec::new()))?;
        match decode(&bytes) {
            Ok(text) => Ok(Some(text.into_owned())),
            Err(problem) => {
                self.refuse(problem, None)?;
                Ok(None)
            }
        }
    }

    /// The same, for a command whose flags can say it all. It reads only a file that is named.
    pub fn text_if_named(&mut self) -> io::Result<Option<String>> {
        if self.file.is_none() {
            return Ok(Some(String::new()));
        }
        self.text()
    }

    /// Visits the input's one request, or each of its JSON Lines.
    pub fn each_request(
        &mut self,
        mut visit: impl FnMut(&mut Self, Request) -> io::Result<()>,
    ) -> io::Result<Visited> {
        let mut input = self.interrupt.awaiting(|| self.open_input())?;
        let first_line = self.interrupt.awaiting(|| input.line())?;

        // A program that sends JSON Lines may wait for each answer before it sends the next.
        let visited = if self.format == Format::Json && self.can_stream(&first_line) {
            self.each_line_as_it_comes(first_line, &mut input, &mut visit)?
        } else {
            let bytes = self.interrupt.awaiting(|| input.rest(first_line))?;
            self.each_request_in(&bytes, &mut visit)?
        };
        Ok(if self.interrupt.has_come() {
            Visited::Part
        } else {
            visited
        })
    }

    fn can_stream(&self, first_line: &[u8]) -> bool {
        is_whole_request(&Input {
            text: String::from_utf8_lossy(first_line).trim_start_matches('\u{feff}'),
            options: &self.options,
            is_labelled_form: false,
        })
    }

    fn open_input(&self) -> io::Result<InputFile> {
        let most_bytes = (self.resources().memory_budget_mb as u64) << 20;
        InputFile::open(self.file.as_deref(), most_bytes)
    }

    fn each_line_as_it_comes(
        &mut self,
        first_line: Vec<u8>,
        input: &mut InputFile,
        visit: Visit,
    ) -> io::Result<Visited> {
        let mut visited = Visited::All;
        let mut line = first_line;
        let mut number = 1;
        while !line.is_empty() {
            match decode(&line) {
                Ok(text) if text.trim().is_empty() => {}
                Ok(text) => visit(
                    self,
                    Request {
                        text: &text,
                        line: Some(number),
                        ordinal: Ordinal::ONLY,
                    },
                )?,
                Err(problem) => {
                    self.refuse(problem, Some(number))?;
                    visited = Visited::Part;
                }
            }
            // No job runs while the next line is awaited.
            self.printer.hide_progress();
            if self.interrupt.has_come() {
                break;
            }
            line = self.interrupt.awaiting(|| input.line())?;
            number += 1;
        }
        Ok(visited)
    }

    fn each_request_in(&mut self, bytes: &[u8], visit: Visit) -> io::Result<Visited> {
        let text = match decode(bytes) {
            Ok(text) => text,
            Err(problem) => {
                self.refuse(problem, None)?;
                return Ok(Visited::Part);
            }
        };
        for request in requests_in(&text, &self.options.clone()) {
            if self.interrupt.has_come() {
                break;
            }
            visit(self, request)?;
        }
        Ok(Visited::All)
    }
}

fn requests_in<'t>(text: &'t str, options: &'t [(String, String)]) -> Vec<Request<'t>> {
    let input = Input {
        text,
        options,
        is_labelled_form: false,
    };
    let Body::Lines(lines) = Body::of(&input) else {
        return vec![Request::only(text)];
    };
    let count = lines.clone().count();
    let mut requests = Vec::with_capacity(count);
    for (before, (number, text)) in lines.enumerate() {
        requests.push(Request {
            text,
            line: Some(number),
            ordinal: Ordinal { before, count },
        });
    }
    requests
}
