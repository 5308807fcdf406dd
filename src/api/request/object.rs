//! The fields of a JSON object. One declaration gives both the names that are read and the schema.

use std::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::field::Field;
use super::value::{Place, Source, Value, same_name};
use crate::api::{Code, Problem};
use crate::budget::Budget;
use crate::puzzle::notation::excerpt;

/// The names that an object may have, in groups.
pub type Names = &'static [&'static [&'static str]];

/// Declares a group of fields that several requests may share. A second name
/// is for a struct that writes the same fields.
macro_rules! fields {
    ($group:ident, $written:ident { $($(#[doc = $doc:literal])* $field:ident: $type:ty,)+ }) => {
        fields!($group { $($(#[doc = $doc])* $field: $type,)+ });

        #[derive(Default, serde::Serialize)]
        pub struct $written {
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $field: Option<$type>,)+
        }
    };
    ($group:ident { $($(#[doc = $doc:literal])* $field:ident: $type:ty $(= $required:ident)?,)+ }) => {
        #[derive(Clone, Copy)]
        pub(super) struct $group<'a> {
            $(pub $field: Option<$crate::api::request::field::Field<'a, $type>>,)+
        }

        impl<'a> $group<'a> {
            pub const NAMES: &'static [&'static str] = &[$(stringify!($field)),+];

            pub fn of(object: &$crate::api::request::object::Object<'a>) -> Self {
                Self { $($field: object.get(stringify!($field)).map(|value| value.typed())),+ }
            }

            pub fn describe(schema: &mut utoipa::openapi::Object, components: &mut $crate::api::request::field::Components) {
                $(
                    let required = !stringify!($($required)?).is_empty();
                    let property = $crate::api::request::field::property::<$type>(&[$($doc),*], required, components);
                    schema.properties.insert(stringify!($field).into(), property);
                    schema.required.extend(required.then(|| stringify!($field).into()));
                )+
            }
        }
    };
}

/// Gives a request the names and the schema of its groups of fields, and of no others.
macro_rules! made_of {
    ($request:ident = $($group:ident)and+) => {
        impl $request {
            pub(super) const NAMES: $crate::api::request::object::Names = &[$($group::NAMES),+];

            fn describe(components: &mut $crate::api::request::field::Components) -> utoipa::openapi::Schema {
                let mut schema = utoipa::openapi::Object::new();
                schema.additional_properties = Some(Box::new(utoipa::openapi::schema::AdditionalProperties::FreeForm(false)));
                $($group::describe(&mut schema, components);)+
                schema.into()
            }
        }

        impl utoipa::PartialSchema for $request {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                Self::describe(&mut Vec::new()).into()
            }
        }

        impl utoipa::ToSchema for $request {
            fn schemas(schemas: &mut $crate::api::request::field::Components) {
                Self::describe(schemas);
            }
        }
    };
}
pub(super) use {fields, made_of};

pub struct Object<'a> {
    names: Names,
    pub place: Place,
    entries: Vec<(&'static str, Source<'a>)>,
    /// Gives the fields that this object lacks.
    pub defaults: Option<&'a Object<'a>>,
    budget: &'a Budget,
}

impl<'a> Object<'a> {
    pub fn empty(names: Names, place: Place, budget: &'a Budget) -> Self {
        Self {
            names,
            place,
            entries: Vec::new(),
            defaults: None,
            budget,
        }
    }

    /// A value in the place of this object's field `name`.
    pub fn value(&self, name: &'static str, source: Source<'a>) -> Value<'a> {
        Value {
            source,
            place: self.place.field(name),
            budget: self.budget,
        }
    }

    /// Reads an object that stands inside a request.
    pub fn within(value: Value<'a>, names: Names) -> Result<Self, Problem> {
        let mut object = Self::empty(names, value.place, value.budget);
        match value.source {
            Source::Json(json) if value.opens_with('{') => object.add_json(json).map(|()| object),
            _ => Err(value.expected(format_args!("an object with {}", names.concat().join(", ")))),
        }
    }

    /// Adds the members of a JSON object. An error of syntax comes before any other, and good
    /// members are added whatever is wrong with the others.
    pub fn add_json(&mut self, json: &'a str) -> Result<(), Problem> {
        let mut parser = serde_json::Deserializer::from_str(json);
        let outcome = parser
            .deserialize_map(Members(self))
            .map_err(Problem::malformed)?;
        parser.end().map_err(Problem::malformed)?;
        outcome
    }

    pub fn add(&mut self, name: &str, source: Source<'a>) -> Result<(), Problem> {
        self.insert(
            known(self.names, name).ok_or_else(|| self.unknown(name))?,
            source,
        )
    }

    fn unknown(&self, name: &str) -> Problem {
        let names = || self.names.iter().flat_map(|group| group.iter().copied());
        let shown = excerpt(name);
        let likeness = |known| match same_name(known, &shown)
            || shown.len() > 2 && str::contains(known, &shown)
        {
            true => 1.0,
            false => strsim::normalized_damerau_levenshtein(known, &shown.to_lowercase()),
        };
        let nearest = names()
            .rev()
            .max_by(|&a, &b| likeness(a).total_cmp(&likeness(b)))
            .unwrap_or_default();
        let hint = match likeness(nearest) >= 0.5 {
            true => format!("Did you mean `{nearest}`?"),
            false => format!(
                "The nearest is `{nearest}`; the fields are {}.",
                Vec::from_iter(names()).join(", ")
            ),
        };
        let key: String = name.chars().take(200).collect();
        let pointer = format!(
            "{}/{}",
            self.place.pointer(),
            key.replace('~', "~0").replace('/', "~1")
        );
        Code::UnknownField
            .because(format!("There is no field `{shown}`. {hint}"))
            .at(pointer)
    }

    fn insert(&mut self, name: &'static str, source: Source<'a>) -> Result<(), Problem> {
        let value = self.value(name, source);
        match self.own(name) {
            _ if value.is_null() => {}
            Some(earlier) if earlier.word() == value.word() => {}
            Some(_) => return Err(value.invalid("is given twice, with different values. Keep one")),
            None => self.entries.push((name, source)),
        }
        Ok(())
    }

    pub fn get(&self, name: &'static str) -> Option<Value<'a>> {
        self.own(name).or_else(|| self.defaults?.own(name))
    }

    /// A field that the object itself gives, and not its defaults.
    pub fn own(&self, name: &'static str) -> Option<Value<'a>> {
        let &(_, source) = self.entries.iter().find(|(entry, _)| *entry == name)?;
        Some(self.value(name, source))
    }

    /// The value of a field that must be given.
    pub fn require<T>(&self, name: &'static str) -> Result<Field<'a, T>, Problem> {
        self.get(name).map(Value::typed).ok_or_else(|| {
            self.place
                .field(name)
                .refuse(Code::InvalidField, "is required")
        })
    }
}

fn known(names: Names, name: &str) -> Option<&'static str> {
    names
        .iter()
        .flat_map(|group| group.iter().copied())
        .find(|&known| known == name)
}

struct Members<'o, 'a>(&'o mut Object<'a>);

impl<'a> Visitor<'a> for Members<'_, 'a> {
    type Value = Result<(), Problem>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<Self::Value, A::Error> {
        let mut outcome = Ok(());
        while let Some(name) = members.next_key_seed(Key(self.0.names))? {
            let source = Source::Json(members.next_value::<&RawValue>()?.get());
            match name {
                // After a fault, repeated fields are skipped. Comparing a long value with each of many repeats
                // would take the square of the body's length.
                Ok(name) if outcome.is_err() && self.0.own(name).is_some() => {}
                Ok(name) => outcome = outcome.and(self.0.insert(name, source)),
                Err(unknown) => outcome = outcome.and_then(|()| Err(self.0.unknown(&unknown))),
            }
        }
        Ok(outcome)
    }
}

/// Looks a member's name up without copying it.
struct Key(Names);

impl<'de> DeserializeSeed<'de> for Key {
    type Value = Result<&'static str, String>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for Key {
    type Value = Result<&'static str, String>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a field's name")
    }

    fn visit_str<E>(self, name: &str) -> Result<Self::Value, E> {
        Ok(known(self.0, name).ok_or_else(|| name.into()))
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
