//! Reads the fields that make a puzzle a *level* of a pack: its name, the minimum that it claims, and
//! the designer's notes.

use serde_json::value::RawValue;

use crate::api::read::{Form, Input, Names, Object, Place, Source, Whole, fields};
use crate::api::{Code, Limits, Problem, shapes};
use crate::budget::Budget;

pub type Par = Whole<0, { u32::MAX as i64 }>;

fields!(IdField under "Level" {
    /// The caller's own name for the puzzle. The answer repeats it.
    #[flag = "A name for the puzzle, which the answer repeats"]
    id: shapes::Id,
});

fields!(LevelFields under "Level" {
    /// The minimum that the puzzle claims. The answer says in `par_holds` whether that is true.
    #[flag = "The minimum that the puzzle claims. If that is wrong, the exit code is 1"]
    par: Par,
    /// Any JSON, for notes of your own. It is not read.
    meta: shapes::Meta,
});

/// What an answer needs to know of those fields.
#[derive(Clone, Debug, Default)]
pub struct Level {
    pub id: Option<Box<RawValue>>,
    pub par: Option<u64>,
}

impl Level {
    pub fn read(object: &Object, limits: &Limits) -> Result<Self, Problem> {
        check_meta(object, limits)?;
        Ok(Self {
            id: read_id(object, limits)?,
            par: read_par(object)?,
        })
    }
}

/// The ID of a request, whatever is wrong with the rest of it.
pub fn id_of(input: &Input, limits: &Limits, budget: &Budget) -> Option<Box<RawValue>> {
    let mut object = Object::empty(Names(&[IdField::NAMES]), Place::default(), budget);
    // Every other field is a fault to this object, but the ID is added all the same.
    if let Form::Object(json) = Form::of(input.text) {
        let _ = object.add_json(json);
    }
    for (name, text) in input.options {
        let _ = object.add(name, Source::Text(text));
    }
    read_id(&object, limits).ok()?
}

/// An ID is kept as it was written, so that a long number loses no digit.
pub fn read_id(object: &Object, limits: &Limits) -> Result<Option<Box<RawValue>>, Problem> {
    let Some(id) = IdField::of(object).id else {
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

pub fn read_par(object: &Object) -> Result<Option<u64>, Problem> {
    match LevelFields::of(object).par {
        Some(par) => Ok(Some(par.get()? as u64)),
        None => Ok(None),
    }
}

/// Notes are not read, but they are held to their limit.
pub fn check_meta(object: &Object, limits: &Limits) -> Result<(), Problem> {
    let Some(meta) = LevelFields::of(object).meta else {
        return Ok(());
    };
    let limit = limits.max_meta_bytes();
    if meta.source.text().len() > limit.most {
        let rest = format_args!("has more bytes than the limit of {limit}");
        return Err(meta.place.refuse(Code::LimitExceeded, rest));
    }
    Ok(())
}
