//! Gathers a request's fields from its body and its options.

use super::declare::Fields;
use super::form::{Form, opening};
use super::names::Names;
use super::object::Object;
use super::place::Place;
use super::value::Source;
use crate::api::{Code, Problem};
use crate::budget::Budget;

/// A request before any of it is read.
pub struct Input<'a> {
    pub text: &'a str,
    /// Fields from the query string or the command line.
    pub options: &'a [(String, String)],
    /// Whether the body is labelled as a form, which is what `curl -d` does, or as JSON, which its
    /// users add by habit.
    pub is_labelled_form_or_json: bool,
}

impl<'a> Input<'a> {
    /// A text with no options beside it.
    pub fn bare(text: &'a str) -> Self {
        Self {
            text,
            options: &[],
            is_labelled_form_or_json: false,
        }
    }

    /// The fields of the body and the options. An empty body has none of its own.
    pub fn fields<F: Fields<'a>>(&self, budget: &'a Budget) -> Result<F, Problem> {
        Ok(F::of(&self.object(F::names(), budget)?))
    }

    /// The same, but a body that is no JSON object is the board.
    pub fn fields_or_board<F: Fields<'a>>(&self, budget: &'a Budget) -> Result<F, Problem> {
        let mut object = Object::empty(F::names(), Place::default(), budget);
        match Form::of(self.text) {
            Form::Object(json) => object.add_json(json)?,
            Form::Empty if self.options.iter().any(|(name, _)| name == "board") => {}
            board => object.add("board", board.source()?)?,
        }
        self.add_options(&mut object)?;
        Ok(F::of(&object))
    }

    pub fn object(&self, names: Names, budget: &'a Budget) -> Result<Object<'a>, Problem> {
        let mut object = Object::empty(names, Place::default(), budget);
        match opening(self.text) {
            None => {}
            Some('{') => object.add_json(self.text)?,
            Some(_) => {
                let detail = "The body must be a JSON object, opening with `{`.";
                return Err(Code::MalformedBody.because(detail));
            }
        }
        self.add_options(&mut object)?;
        Ok(object)
    }

    /// The fields of the options alone.
    pub fn options_only(&self, names: Names, budget: &'a Budget) -> Result<Object<'a>, Problem> {
        let mut object = Object::empty(names, Place::default(), budget);
        self.add_options(&mut object)?;
        Ok(object)
    }

    fn add_options(&self, object: &mut Object<'a>) -> Result<(), Problem> {
        for (name, text) in self.options {
            object.add(name, Source::Text(text))?;
        }
        Ok(())
    }

    /// Whether the options' `rows` or `cols` would cut a flat list of so many cells into a board,
    /// and so show that the list is more than one row of a larger one.
    pub fn cuts_into_rows(&self, cells: usize) -> bool {
        let side = |wanted: &str| {
            let (_, text) = self.options.iter().find(|(name, _)| name == wanted)?;
            text.trim().parse::<usize>().ok()
        };
        let cuts = |side: usize| side < cells && cells.is_multiple_of(side);
        match (side("rows"), side("cols")) {
            (Some(rows), Some(cols)) => rows.checked_mul(cols) == Some(cells),
            (Some(side), None) | (None, Some(side)) => cuts(side),
            (None, None) => false,
        }
    }

    /// Whether this may be a text file that `curl -d @file` has joined into one line.
    pub fn may_be_joined(&self) -> bool {
        self.is_labelled_form_or_json
            && !self.text.contains(['\n', '\r'])
            && matches!(Form::of(self.text), Form::Plain(_))
    }

    /// Whether it may have been joined, and has nothing left that ends a row.
    pub fn looks_joined(&self) -> bool {
        self.may_be_joined() && !self.text.contains(['/', '|'])
    }
}
