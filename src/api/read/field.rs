//! The types of fields. A field's type gives its schema, and the way to read it.
//!
//! Reading is lazy: a [`Field`] is a slice of the body until one of the methods for its type is
//! called, by which time the limits that apply to it are known.

use std::marker::PhantomData;
use std::ops::Deref;

use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, Type};
use utoipa::openapi::{Ref, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::names::same_name;
use super::value::Value;
use crate::api::{Code, Limit, Named, Problem, shapes};
use crate::puzzle::notation::excerpt;

/// The limit for a list whose length is bounded in some other way.
pub const NO_LIMIT: usize = usize::MAX;

/// A value that should be a `T`.
pub struct Field<'a, T>(Value<'a>, PhantomData<T>);

/// A field of a request, if it is given.
pub type Given<'a, T> = Option<Field<'a, T>>;

impl<T> Clone for Field<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Field<'_, T> {}

impl<'a, T> Deref for Field<'a, T> {
    type Target = Value<'a>;

    fn deref(&self) -> &Value<'a> {
        &self.0
    }
}

impl<'a> Value<'a> {
    /// This value as a field, or as one of the forms that its field may take.
    pub fn typed<T>(self) -> Field<'a, T> {
        Field(self, PhantomData)
    }
}

/// The value of a field that may be absent, whatever its type.
pub fn given<'a, T>(field: Given<'a, T>) -> Option<Value<'a>> {
    field.map(|field| field.0)
}

/// The schemas that have a name in the spec.
pub type Components = Vec<(String, RefOr<Schema>)>;

pub trait FieldType {
    /// Whether naming the field with no value turns it on.
    const IS_SWITCH: bool = false;

    /// Its schema, having added those that it refers to.
    fn schema(components: &mut Components) -> RefOr<Schema>;
}

/// A type that has a name in the spec, by which a field refers to it.
pub trait Shape: ToSchema {}

impl<T: Shape> FieldType for T {
    fn schema(components: &mut Components) -> RefOr<Schema> {
        components.push((T::name().into(), <T as PartialSchema>::schema()));
        T::schemas(components);
        Ref::from_schema_name(T::name()).into()
    }
}

impl Shape for shapes::Board {}
impl Shape for shapes::Cell {}
impl Shape for shapes::Costs {}
impl Shape for shapes::Distinct {}
impl Shape for shapes::Edge {}
impl Shape for shapes::First {}
impl Shape for shapes::Game {}
impl Shape for shapes::Goal {}
impl Shape for shapes::Id {}
impl Shape for shapes::Layout {}
impl Shape for shapes::Mask {}
impl Shape for shapes::Meta {}
impl Shape for shapes::Mode {}
impl Shape for shapes::MostPresses {}
impl Shape for shapes::Pattern {}
impl Shape for shapes::Presses {}
impl Shape for shapes::States {}
impl Shape for shapes::Symbols {}
impl Shape for crate::race::Algorithm {}

impl<T> Field<'_, T> {
    /// Refuses any of the `others` that is given, for a field that takes their place.
    pub fn refuse_beside(self, others: &[Option<Value>]) -> Result<(), Problem> {
        match others.iter().flatten().next() {
            Some(other) => {
                Err(other.invalid(format_args!("cannot go with {}. Keep one", self.place)))
            }
            None => Ok(()),
        }
    }

    /// The problem that it is none of these names.
    pub fn none_of(self, names: impl IntoIterator<Item = &'static str>) -> Problem {
        let names = Vec::from_iter(names).join(", ");
        self.expected(format_args!("one of {names}"))
    }
}

impl<T: Named> Field<'_, T> {
    pub fn variant(self) -> Result<T, Problem> {
        let word = self.word();
        let mut variants = T::ALL.iter().copied();
        variants
            .find(|variant| same_name(variant.name(), &word))
            .ok_or_else(|| self.none_of(T::ALL.iter().map(|variant| variant.name())))
    }
}

impl FieldType for bool {
    const IS_SWITCH: bool = true;

    fn schema(_: &mut Components) -> RefOr<Schema> {
        <Self as PartialSchema>::schema()
    }
}

impl Field<'_, bool> {
    pub fn get(self) -> Result<bool, Problem> {
        let word = self.word();
        let word = word.trim();
        // A name alone, as in `?compact`, turns its field on.
        if word.eq_ignore_ascii_case("true") || word == "1" || (word.is_empty() && !self.is_json())
        {
            Ok(true)
        } else if word.eq_ignore_ascii_case("false") || word == "0" {
            Ok(false)
        } else {
            Err(self.expected("true or false"))
        }
    }
}

pub fn bool_or(field: Given<bool>, default: bool) -> Result<bool, Problem> {
    match field {
        Some(field) => field.get(),
        None => Ok(default),
    }
}

/// As [`given`], but `false` is as good as absent.
pub fn given_unless_false<'a>(field: Given<'a, bool>) -> Option<Value<'a>> {
    let field = field?;
    match field.get() {
        Ok(false) => None,
        Ok(true) | Err(_) => Some(*field),
    }
}

fn integer_schema(least: i64, most: Option<i64>) -> RefOr<Schema> {
    let integer = ObjectBuilder::new()
        .schema_type(Type::Integer)
        .minimum(Some(least))
        .maximum(most);
    Schema::Object(integer.build()).into()
}

/// A whole number in a fixed range.
pub enum Whole<const LEAST: i64, const MOST: i64> {}

impl<const LEAST: i64, const MOST: i64> FieldType for Whole<LEAST, MOST> {
    fn schema(_: &mut Components) -> RefOr<Schema> {
        integer_schema(LEAST, Some(MOST))
    }
}

impl<const LEAST: i64, const MOST: i64> Field<'_, Whole<LEAST, MOST>> {
    pub fn get(self) -> Result<i64, Problem> {
        self.within(LEAST..=MOST)
    }
}

/// A whole number from `LEAST` to a limit.
pub enum Count<const LEAST: i64 = 1> {}

impl<const LEAST: i64> FieldType for Count<LEAST> {
    fn schema(_: &mut Components) -> RefOr<Schema> {
        integer_schema(LEAST, None)
    }
}

impl<const LEAST: i64> Field<'_, Count<LEAST>> {
    pub fn up_to(self, limit: Limit) -> Result<usize, Problem> {
        let most = limit.most as i64;
        if self.integer().is_some_and(|number| number > most) {
            let rest = format!("is {}, and the limit is {limit}", excerpt(&self.word()));
            return Err(self.place.refuse(Code::LimitExceeded, rest));
        }
        Ok(self.within(LEAST..=most)? as usize)
    }
}

/// A count, or the default as far as the limit allows.
pub fn count_or<const LEAST: i64>(
    field: Given<Count<LEAST>>,
    default: usize,
    limit: Limit,
) -> Result<usize, Problem> {
    match field {
        Some(field) => field.up_to(limit),
        None => Ok(default.min(limit.most)),
    }
}

/// A place in a list, from 0.
pub enum Index {}

impl FieldType for Index {
    fn schema(_: &mut Components) -> RefOr<Schema> {
        integer_schema(0, None)
    }
}

impl Field<'_, Index> {
    pub fn below(self, len: usize) -> Result<usize, Problem> {
        Ok(self.within(0..=len as i64 - 1)? as usize)
    }
}

/// A list of at least `LEAST` items, which is 0 or 1.
pub struct List<T, const LEAST: usize = 0>(PhantomData<T>);

impl<T: FieldType, const LEAST: usize> FieldType for List<T, LEAST> {
    fn schema(components: &mut Components) -> RefOr<Schema> {
        let array = ArrayBuilder::new()
            .items(T::schema(components))
            .min_items((LEAST > 0).then_some(LEAST));
        Schema::Array(array.build()).into()
    }
}

impl<'a, T, const LEAST: usize> Field<'a, List<T, LEAST>> {
    /// Visits each item, up to a limit.
    pub fn each(
        self,
        limit: impl Into<Limit>,
        mut visit: impl FnMut(Field<'a, T>) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let mut count = 0;
        self.items(limit.into(), |item| {
            count += 1;
            visit(item.typed())
        })?;
        if count < LEAST {
            return Err(self.invalid("is empty, and needs at least one item"));
        }
        Ok(())
    }

    /// Reads each item, up to a limit.
    pub fn read_each<V>(
        self,
        limit: impl Into<Limit>,
        mut read: impl FnMut(Field<'a, T>) -> Result<V, Problem>,
    ) -> Result<Vec<V>, Problem> {
        let mut items = Vec::new();
        self.each(limit, |item| {
            items.push(read(item)?);
            Ok(())
        })?;
        Ok(items)
    }

    /// Its items, if it is a list of exactly two.
    pub fn pair(self) -> Option<[Field<'a, T>; 2]> {
        let mut pair = [self.typed(); 2];
        let mut len = 0;
        let read = self.each(2, |item| {
            pair[len] = item;
            len += 1;
            Ok(())
        });
        (read.is_ok() && len == 2).then_some(pair)
    }
}
