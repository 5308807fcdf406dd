//! Declares the fields of requests. A field's one declaration gives the name that is read, its
//! entry in the spec, and its flag.
//!
//! The derives of serde and clap do not serve here: `docs/architecture.md` says why.

use utoipa::openapi::schema::{AdditionalProperties, AllOfBuilder, SchemaType, Type};
use utoipa::openapi::{RefOr, Schema};

use super::field::{Components, FieldType, Given};
use super::names::Names;
use super::object::Object;

/// Declares a struct of fields. Each is a [`Given`], or another such struct, whose fields then
/// stand beside these. By `deny(dead_code)`, a field that no code reads is a compile error.
///
/// Each attribute calls the method of [`Declaration`] that has its name. With `for SomeRequest`
/// after the struct's name, these are all the fields of that request, and give it its schema.
macro_rules! fields {
    (
        $(#[doc = $about:literal])*
        pub struct $name:ident<$a:lifetime> $(for $request:ident)? {
            $(
                $(#[$attribute:ident $(= $value:expr)?])*
                pub $field:ident: $type:ty,
            )+
        }
    ) => {
        $(#[doc = $about])*
        #[derive(Clone, Copy, Default)]
        #[deny(dead_code)]
        pub struct $name<$a> {
            $(pub(crate) $field: $type,)+
        }

        const _: () = {
            use std::sync::LazyLock;
            use $crate::api::read::declare::*;
            use $crate::api::read::{names::Names, object::Object};

            impl<$a> Fields<$a> for $name<$a> {
                #[inline(always)]
                fn of(object: &Object<$a>) -> Self {
                    Self { $($field: Member::take(object, stringify!($field)),)+ }
                }

                fn declare_within(outer: &Declaration, all: &mut Vec<Declaration>) {
                    $(
                        let own = outer.inner(stringify!($field))$(.$attribute($($value)?))*;
                        <$type>::declare(own, all);
                    )+
                }

                fn names() -> Names {
                    static NAMES: LazyLock<Vec<&str>> = LazyLock::new(names_of::<$name>);
                    Names(&NAMES)
                }
            }

            $(
                impl Declared for $request {
                    fn declarations() -> Vec<Declaration> {
                        $name::declarations()
                    }
                }

                impl utoipa::PartialSchema for $request {
                    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                        schema_of::<Self>(&mut Vec::new())
                    }
                }

                impl utoipa::ToSchema for $request {
                    fn schemas(components: &mut $crate::api::read::field::Components) {
                        schema_of::<Self>(components);
                    }
                }
            )?
        };
    };
}
pub(crate) use fields;

/// All that is declared of one field.
#[derive(Default)]
pub struct Declaration {
    pub name: &'static str,
    lines: Vec<&'static str>,
    schema: Option<fn(&mut Components) -> RefOr<Schema>>,
    is_required: bool,
    default: Option<serde_json::Value>,
    help: Option<&'static str>,
    pub is_switch: bool,
    // A struct of fields passes these three on to its own.
    pub heading: Option<&'static str>,
    is_hidden: bool,
    is_overridable: bool,
}

/// The attributes of a field.
impl Declaration {
    /// A line of its description in the spec.
    pub fn doc(mut self, line: &'static str) -> Self {
        self.lines.push(line.trim());
        self
    }

    /// The spec says that it must be given. Its reader enforces that.
    pub fn required(mut self) -> Self {
        self.is_required = true;
        self
    }

    /// What its reader takes in its absence, for the spec and the help. Generated clients send a
    /// default, so that must mean the same as leaving the field out, whatever the other fields are.
    pub fn by_default(mut self, value: impl Into<serde_json::Value>) -> Self {
        self.default = Some(value.into());
        self
    }

    /// It is a flag too, with this help.
    pub fn flag(mut self, help: &'static str) -> Self {
        self.help = Some(help);
        self
    }

    /// Where `--help` lists it.
    pub fn heading(mut self, heading: &'static str) -> Self {
        self.heading = Some(heading);
        self
    }

    /// It is read only to explain why it is refused, and is neither in the spec nor a flag.
    pub fn hidden(mut self) -> Self {
        self.is_hidden = true;
        self
    }

    /// In its absence another field may decide, as in a batch. So no client is to send its default.
    pub fn overridable(mut self) -> Self {
        self.is_overridable = true;
        self
    }
}

impl Declaration {
    /// The start of the declaration of a field within this struct of fields.
    pub fn inner(&self, name: &'static str) -> Self {
        Self {
            name,
            heading: self.heading,
            is_hidden: self.is_hidden,
            is_overridable: self.is_overridable,
            ..Self::default()
        }
    }

    /// The help of its flag, if it has one.
    pub fn help(&self) -> Option<String> {
        let help = self.help.filter(|_| !self.is_hidden)?;
        Some(match &self.default {
            Some(default) if *default != false => format!("{help} [default: {default}]"),
            _ => help.into(),
        })
    }

    fn property(self, components: &mut Components) -> RefOr<Schema> {
        let description = self.lines.join(" ");
        let mut schema = self.schema.expect("a field has a type")(components);
        match &mut schema {
            RefOr::Ref(reference) => {
                assert!(
                    self.default.is_none(),
                    "a shape's default goes in its description"
                );
                reference.description = description;
            }
            RefOr::T(Schema::Array(list)) => {
                list.description = Some(description);
                if !self.is_required {
                    // A client in Java sends an empty list for an absent one, unless it may be null.
                    list.schema_type = SchemaType::from_iter([Type::Array, Type::Null]);
                }
            }
            RefOr::T(Schema::Object(scalar)) => {
                scalar.default = self.default.filter(|_| !self.is_overridable);
                if scalar.default.is_some() {
                    // openapi-typescript would require a field that has a default of its own.
                    let wrapped = AllOfBuilder::new().item(scalar.clone());
                    return Schema::AllOf(wrapped.description(Some(description)).build()).into();
                }
                scalar.description = Some(description);
            }
            RefOr::T(_) => unreachable!("a field is a shape, a list or a scalar"),
        }
        schema
    }
}

/// A struct that [`fields!`] declares.
pub trait Fields<'a>: Sized {
    fn of(object: &Object<'a>) -> Self;

    fn declare_within(outer: &Declaration, all: &mut Vec<Declaration>);

    fn names() -> Names;

    /// Those of its own fields and of the structs within it, in their order.
    fn declarations() -> Vec<Declaration> {
        let mut all = Vec::new();
        Self::declare_within(&Declaration::default(), &mut all);
        all
    }
}

/// What such a struct may hold: a field, or another struct of fields.
pub trait Member<'a> {
    fn take(object: &Object<'a>, name: &'static str) -> Self;

    fn declare(own: Declaration, all: &mut Vec<Declaration>);
}

impl<'a, T: FieldType> Member<'a> for Given<'a, T> {
    #[inline(always)]
    fn take(object: &Object<'a>, name: &'static str) -> Self {
        object.field(name)
    }

    fn declare(mut own: Declaration, all: &mut Vec<Declaration>) {
        own.schema = Some(T::schema);
        own.is_switch = T::IS_SWITCH;
        all.push(own);
    }
}

impl<'a, F: Fields<'a>> Member<'a> for F {
    #[inline(always)]
    fn take(object: &Object<'a>, _: &'static str) -> Self {
        F::of(object)
    }

    fn declare(own: Declaration, all: &mut Vec<Declaration>) {
        F::declare_within(&own, all);
    }
}

/// A request whose fields are declared.
pub trait Declared {
    fn declarations() -> Vec<Declaration>;
}

pub fn names_of<'a, F: Fields<'a>>() -> Vec<&'static str> {
    F::declarations().iter().map(|field| field.name).collect()
}

/// The schema of an object that has the fields of a request, and no others.
pub fn schema_of<R: Declared>(components: &mut Components) -> RefOr<Schema> {
    let mut object = utoipa::openapi::Object::new();
    object.additional_properties = Some(Box::new(AdditionalProperties::FreeForm(false)));
    for field in R::declarations()
        .into_iter()
        .filter(|field| !field.is_hidden)
    {
        if field.is_required {
            object.required.push(field.name.into());
        }
        object
            .properties
            .insert(field.name.into(), field.property(components));
    }
    Schema::Object(object).into()
}
