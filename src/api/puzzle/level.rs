//! Reads the fields that make a puzzle a *level* of a pack: its name, the minimum that it claims, and
//! the designer's notes.

use serde_json::value::RawValue;

use crate::api::read::{Fields, Form, Given, Input, Object, Place, Source, Whole, fields};
use crate::api::{Code, Limits, Problem, shapes};
use crate::budget::Budget;

pub type Par = Whole<0, { u32::MAX as i64 }>;

fields! {
    pub struct LevelFields<'a> {
        /// The caller's own name for the puzzle. The answer repeats it.
        #[flag = "A name for the puzzle, which the answer repeats"]
        pub id: Given<'a, shapes::Id>,
        pub notes: NoteFields<'a>,
    }
}

fields! {
    /// Those that a batch may give for all its puzzles.
    pub struct NoteFields<'a> {
        /// The minimum that the puzzle claims. The answer says in `par_holds` whether that is true.
        #[flag = "The minimum that the puzzle claims. If that is wrong, the exit code is 1"]
        pub par: Given<'a, Par>,
        /// For notes of your own. It is not read.
        pub meta: Given<'a, shapes::Meta>,
    }
}

/// What an answer needs to know of those fields.
#[derive(Debug, Default)]
pub struct Level {
    pub id: Option<Box<RawValue>>,
    pub par: Option<u64>,
}

impl LevelFields<'_> {
    pub fn read(&self, limits: &Limits) -> Result<Level, Problem> {
        Ok(Level {
            id: self.read_id(limits)?,
            par: self.notes.read_par(limits)?,
        })
    }

    /// An ID is kept as it was written, so that a long number loses no digit.
    pub fn read_id(&self, limits: &Limits) -> Result<Option<Box<RawValue>>, Problem> {
        let Some(id) = &self.id else {
            return Ok(None);
        };
        let name = id.name(limits)?;
        if !id.is_json() {
            let json = serde_json::value::to_raw_value(&name).expect("a string serialises");
            return Ok(Some(json));
        }
        let json = id.source.text();
        if !json.starts_with(|first: char| matches!(first, '"' | '-' | '0'..='9')) {
            return Err(id.expected("a string or a number"));
        }
        let json = RawValue::from_string(json.into()).map_err(Problem::malformed)?;
        Ok(Some(json))
    }
}

impl NoteFields<'_> {
    /// This also holds `meta` to its limit.
    pub fn read_par(&self, limits: &Limits) -> Result<Option<u64>, Problem> {
        let limit = limits.max_meta_bytes();
        if let Some(meta) = &self.meta
            && meta.source.text().len() > limit.most
        {
            let rest = format_args!("has more bytes than the limit of {limit}");
            return Err(meta.place.refuse(Code::LimitExceeded, rest));
        }
        match self.par {
            Some(par) => Ok(Some(par.get()? as u64)),
            None => Ok(None),
        }
    }
}

/// The ID of a request, whatever is wrong with the rest of it.
pub fn id_of(input: &Input, limits: &Limits, budget: &Budget) -> Option<Box<RawValue>> {
    let mut object = Object::empty(LevelFields::names(), Place::default(), budget);
    // Most other fields are faults to this object, but the ID is added all the same.
    if let Form::Object(json) = Form::of(input.text) {
        let _ = object.add_json(json);
    }
    for (name, text) in input.options {
        let _ = object.add(name, Source::Text(text));
    }
    LevelFields::of(&object).read_id(limits).ok()?
}
