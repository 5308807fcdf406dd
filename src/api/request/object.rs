//! The fields of a JSON object. One declaration gives both the names that are read and the schema.

use std::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, MapAccess, Visitor};
use serde_json::value::RawValue;
use utoipa::openapi::schema::AdditionalProperties;
use utoipa::openapi::{RefOr, Schema};

use super::value::{Place, Source, Value, same_name};
use crate::api::{Code, Problem};
use crate::puzzle::notation::excerpt;

/// The names that an object may have, in groups.
pub type Names = &'static [&'static [&'static str]];

/// Declares a group of optional fields that several requests may share.
macro_rules! fields {
    ($group:ident { $($(#[$($attribute:tt)*])* $field:ident,)+ }) => {
        #[derive(Clone, Copy, utoipa::ToSchema)]
        pub(super) struct $group<'a> {
            $($(#[$($attribute)*])* pub $field: Option<$crate::api::request::value::Value<'a>>,)+
        }

        impl<'a> $group<'a> {
            pub const NAMES: &'static [&'static str] = &[$(stringify!($field)),+];

            pub fn of(object: &$crate::api::request::object::Object<'a>) -> Self {
                Self { $($field: object.get(stringify!($field))),+ }
            }
        }
    };
}

/// Gives a request the names and the schema of its groups of fields.
macro_rules! made_of {
    ($request:ident = $($group:ident)and+) => {
        impl $request {
            pub(super) const NAMES: $crate::api::request::object::Names = &[$($group::NAMES),+];
        }

        impl utoipa::PartialSchema for $request {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                $crate::api::request::object::merged([$(<$group as utoipa::PartialSchema>::schema()),+])
            }
        }

        impl utoipa::ToSchema for $request {
            fn schemas(schemas: &mut Vec<(String, utoipa::openapi::RefOr<utoipa::openapi::Schema>)>) {
                $(<$group as utoipa::ToSchema>::schemas(schemas);)+
            }
        }
    };
}
pub(super) use {fields, made_of};

/// One object with the properties of all the groups, and no others.
pub fn merged(groups: impl IntoIterator<Item = RefOr<Schema>>) -> RefOr<Schema> {
    let mut all = utoipa::openapi::Object::new();
    all.additional_properties = Some(Box::new(AdditionalProperties::FreeForm(false)));
    for group in groups {
        let RefOr::T(Schema::Object(group)) = group else { unreachable!("a group of fields is an object") };
        all.properties.extend(group.properties);
        all.required.extend(group.required);
    }
    Schema::Object(all).into()
}

pub struct Object<'a> {
    names: Names,
    pub place: Place,
    entries: Vec<(&'static str, Source<'a>)>,
    /// Gives the fields that this object lacks.
    pub defaults: Option<&'a Object<'a>>,
}

impl<'a> Object<'a> {
    pub fn empty(names: Names, place: Place) -> Self {
        Self { names, place, entries: Vec::new(), defaults: None }
    }

    /// Reads an object that stands inside a request.
    pub fn within(value: Value<'a>, names: Names) -> Result<Self, Problem> {
        let mut object = Self::empty(names, value.place);
        match value.source {
            Source::Json(json) if value.opens_with('{') => object.add_json(json).map(|()| object),
            _ => Err(value.expected(format_args!("an object with {}", names.concat().join(", ")))),
        }
    }

    /// Adds the members of a JSON object. An error of syntax comes before any other, and good
    /// members are added whatever is wrong with the others.
    pub fn add_json(&mut self, json: &'a str) -> Result<(), Problem> {
        let mut parser = serde_json::Deserializer::from_str(json);
        let outcome = parser.deserialize_map(Members(self)).map_err(Problem::malformed)?;
        parser.end().map_err(Problem::malformed)?;
        outcome
    }

    pub fn add(&mut self, name: &str, source: Source<'a>) -> Result<(), Problem> {
        self.insert(known(self.names, name).ok_or_else(|| self.unknown(name))?, source)
    }

    fn unknown(&self, name: &str) -> Problem {
        let names = || self.names.iter().flat_map(|group| group.iter().copied());
        let shown = excerpt(name);
        let likeness = |known| match same_name(known, name) || shown.len() > 2 && str::contains(known, &shown) {
            true => 1.0,
            false => strsim::normalized_damerau_levenshtein(known, &shown.to_lowercase()),
        };
        let nearest = names().rev().max_by(|&a, &b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default();
        let hint = match likeness(nearest) >= 0.5 {
            true => format!("Did you mean `{nearest}`?"),
            false => format!("The nearest is `{nearest}`; the fields are {}.", Vec::from_iter(names()).join(", ")),
        };
        let key: String = name.chars().take(200).collect();
        let pointer = format!("{}/{}", self.place.pointer(), key.replace('~', "~0").replace('/', "~1"));
        Code::UnknownField.because(format!("There is no field `{shown}`. {hint}")).at(pointer)
    }

    fn insert(&mut self, name: &'static str, source: Source<'a>) -> Result<(), Problem> {
        let value = Value { source, place: self.place.field(name) };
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

    fn own(&self, name: &'static str) -> Option<Value<'a>> {
        let &(_, source) = self.entries.iter().find(|(entry, _)| *entry == name)?;
        Some(Value { source, place: self.place.field(name) })
    }

    /// The value of a field that must be given.
    pub fn require(&self, name: &'static str) -> Result<Value<'a>, Problem> {
        self.get(name).ok_or_else(|| self.place.field(name).refuse(Code::InvalidField, "is required"))
    }
}

fn known(names: Names, name: &str) -> Option<&'static str> {
    names.iter().flat_map(|group| group.iter().copied()).find(|&known| known == name)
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
