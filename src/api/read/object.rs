//! The fields of a JSON object, each kept as the slice of the body that holds its value.

use std::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::field::{Field, Given};
use super::names::Names;
use super::place::Place;
use super::value::{Source, Value};
use crate::api::Problem;
use crate::budget::Budget;

pub struct Object<'a> {
    names: Names,
    pub place: Place,
    /// The fields that are given. Each is one of `names`, so there are few, and a search is quick.
    members: Vec<Pair<'a>>,
    /// Gives the fields that this object lacks.
    pub defaults: Option<&'a Object<'a>>,
    budget: &'a Budget,
}

struct Pair<'a> {
    name: &'static str,
    source: Source<'a>,
}

impl<'a> Object<'a> {
    pub fn empty(names: Names, place: Place, budget: &'a Budget) -> Self {
        Self {
            names,
            place,
            members: Vec::new(),
            defaults: None,
            budget,
        }
    }

    /// Reads an object that stands inside a request.
    pub fn within(value: Value<'a>, names: Names) -> Result<Self, Problem> {
        if !value.opens_with('{') {
            return Err(value.expected(format_args!("an object with {}", names.listed())));
        }
        let mut object = Self::empty(names, value.place, value.budget);
        object.add_json(value.source.text())?;
        Ok(object)
    }

    /// Adds the members of a JSON object. An error of syntax comes before any other, and good
    /// members are added whatever is wrong with the others.
    pub fn add_json(&mut self, json: &'a str) -> Result<(), Problem> {
        let mut parser = serde_json::Deserializer::from_str(json);
        let first_fault = parser
            .deserialize_map(MemberReader(self))
            .map_err(Problem::malformed)?;
        parser.end().map_err(Problem::malformed)?;
        match first_fault {
            Some(problem) => Err(problem),
            None => Ok(()),
        }
    }

    pub fn add(&mut self, name: &str, source: Source<'a>) -> Result<(), Problem> {
        match self.names.find(name) {
            Some(name) => self.insert(name, source),
            None => Err(self.names.unknown(name, self.place)),
        }
    }

    /// A `null` is as good as absent, and a field may be given twice if its values agree.
    fn insert(&mut self, name: &'static str, source: Source<'a>) -> Result<(), Problem> {
        let value = self.value(name, source);
        if value.is_null() {
            return Ok(());
        }
        let Some(earlier) = self.own(name) else {
            self.members.push(Pair { name, source });
            return Ok(());
        };
        if earlier.word() != value.word() {
            return Err(value.invalid("is given twice, with different values. Keep one"));
        }
        Ok(())
    }

    /// A value in the place of this object's field `name`.
    pub fn value(&self, name: &'static str, source: Source<'a>) -> Value<'a> {
        Value {
            source,
            place: self.place.field(name),
            budget: self.budget,
        }
    }

    /// A field that the object itself gives, and not its defaults.
    #[inline(always)]
    pub fn own(&self, name: &'static str) -> Option<Value<'a>> {
        let member = self.members.iter().find(|member| member.name == name)?;
        Some(self.value(name, member.source))
    }

    /// A field that the object gives, or else its defaults.
    #[inline(always)]
    pub fn field<T>(&self, name: &'static str) -> Given<'a, T> {
        let value = self.own(name).or_else(|| self.defaults?.own(name));
        value.map(Value::typed)
    }

    /// The name and the text of each field that the object itself gives.
    pub fn texts(&self) -> impl Iterator<Item = (&'static str, &'a str)> {
        self.members
            .iter()
            .map(|member| (member.name, member.source.text()))
    }

    /// A field that must be given.
    pub fn require<T>(&self, name: &'static str) -> Result<Field<'a, T>, Problem> {
        self.field(name)
            .ok_or_else(|| self.place.field(name).missing())
    }
}

/// Adds each member of a JSON object, and gives the first fault among them.
struct MemberReader<'o, 'a>(&'o mut Object<'a>);

impl<'a> Visitor<'a> for MemberReader<'_, 'a> {
    type Value = Option<Problem>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<Self::Value, A::Error> {
        let object = self.0;
        let mut first_fault = None;
        while let Some(key) = members.next_key_seed(KeyReader(object.names))? {
            let source = Source::Json(members.next_value::<&RawValue>()?.get());
            match key {
                // After a fault, repeated fields are skipped. Comparing a long value with each of
                // many repeats would take the square of the body's length.
                Key::Known(name) if first_fault.is_some() && object.own(name).is_some() => {}
                Key::Known(name) => {
                    if let Err(problem) = object.insert(name, source) {
                        first_fault.get_or_insert(problem);
                    }
                }
                Key::Unknown(name) => {
                    first_fault.get_or_insert_with(|| object.names.unknown(&name, object.place));
                }
            }
        }
        Ok(first_fault)
    }
}

/// The name of a member.
enum Key {
    Known(&'static str),
    Unknown(String),
}

/// Looks a member's name up, and copies it only if it is unknown.
struct KeyReader(Names);

impl<'de> DeserializeSeed<'de> for KeyReader {
    type Value = Key;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Key, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for KeyReader {
    type Value = Key;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a field's name")
    }

    fn visit_str<E>(self, name: &str) -> Result<Key, E> {
        Ok(match self.0.find(name) {
            Some(known) => Key::Known(known),
            None => Key::Unknown(name.into()),
        })
    }
}

/// Whether a text opens as a JSON object that has this member. It is read no further than the name.
pub fn has_member(text: &str, name: &str) -> bool {
    if !text.trim_start().starts_with('{') {
        return false;
    }
    let mut search = MemberSearch {
        name,
        is_found: false,
    };
    // The parser objects to an object that is left half read, so its verdict says nothing.
    let _ = serde_json::Deserializer::from_str(text).deserialize_map(&mut search);
    search.is_found
}

struct MemberSearch<'a> {
    name: &'a str,
    is_found: bool,
}

impl<'de> Visitor<'de> for &mut MemberSearch<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some(name) = members.next_key::<String>()? {
            if name == self.name {
                self.is_found = true;
                break;
            }
            members.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
