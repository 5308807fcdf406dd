//! Declares the fields of requests. A field's one declaration gives the name that is read, its
//! schema, its flag, and the fields that it cannot go with.
//!
//! [`fields!`] declares a group of fields, which several requests may share. [`made_of!`] then
//! gives a request its groups.

use utoipa::openapi::schema::{
    AdditionalProperties, ObjectBuilder, OneOfBuilder, SchemaType, Type,
};
use utoipa::openapi::{RefOr, Schema};

use super::field::{Components, FieldType};
use super::object::Object;
use crate::api::Problem;

/// All that is declared of one field.
#[derive(Clone, Copy)]
pub struct Declaration {
    pub name: &'static str,
    /// The lines of its description in the spec.
    doc: &'static [&'static str],
    schema: fn(&mut Components) -> RefOr<Schema>,
    is_required: bool,
    /// The help of its flag, if it has one.
    help: Option<&'static str>,
    is_switch: bool,
    /// The fields that it cannot go with. Only one field of each such pair names the other.
    pub clashes: &'static [&'static str],
}

impl Declaration {
    pub const fn new<T: FieldType>(name: &'static str, doc: &'static [&'static str]) -> Self {
        Self {
            name,
            doc,
            schema: T::schema,
            is_required: false,
            help: None,
            is_switch: T::IS_SWITCH,
            clashes: &[],
        }
    }

    pub const fn required(mut self) -> Self {
        self.is_required = true;
        self
    }

    pub const fn with_flag(mut self, help: &'static str) -> Self {
        self.help = Some(help);
        self
    }

    pub const fn with_clashes(mut self, others: &'static [&'static str]) -> Self {
        self.clashes = others;
        self
    }

    /// The field's schema, which allows `null` unless it is required.
    fn property(&self, components: &mut Components) -> RefOr<Schema> {
        match (self.schema)(components) {
            RefOr::T(Schema::Object(mut object)) => {
                object.schema_type = self.allowed_types(object.schema_type);
                object.description = self.description();
                Schema::Object(object).into()
            }
            RefOr::T(Schema::Array(mut array)) => {
                array.schema_type = self.allowed_types(array.schema_type);
                array.description = self.description();
                Schema::Array(array).into()
            }
            // Any JSON includes `null`, which a second choice would then match too.
            reference if self.is_required || self.name == "meta" => reference,
            reference => {
                let null = ObjectBuilder::new().schema_type(Type::Null);
                let either = OneOfBuilder::new().item(reference).item(null);
                Schema::OneOf(either.description(self.description()).build()).into()
            }
        }
    }

    fn allowed_types(&self, own: SchemaType) -> SchemaType {
        match own {
            SchemaType::Type(own) if !self.is_required => SchemaType::from_iter([own, Type::Null]),
            own => own,
        }
    }

    fn description(&self) -> Option<String> {
        if self.doc.is_empty() {
            return None;
        }
        let lines: Vec<&str> = self.doc.iter().map(|line| line.trim()).collect();
        Some(lines.join("\n"))
    }
}

/// Fields that are declared together.
#[derive(Clone, Copy)]
pub struct Group {
    /// The heading under which `--help` lists the group's flags. Without one, it has no flags.
    pub heading: Option<&'static str>,
    pub fields: &'static [Declaration],
}

impl Group {
    /// For a request that has these fields only so that it can explain why it refuses them.
    pub const fn without_flags(mut self) -> Self {
        self.heading = None;
        self
    }

    fn flag(&self, field: &Declaration) -> Option<Flag> {
        Some(Flag {
            field: field.name,
            heading: self.heading?,
            help: field.help?,
            is_switch: field.is_switch,
        })
    }

    /// Refuses any field of `object` that the field `name` of this group clashes with.
    ///
    /// This is for a field that takes the place of others whatever their values. A clash such as
    /// that with `wrap`, which is none if it is `false`, is refused where its fields are read.
    pub fn refuse_beside(&self, name: &'static str, object: &Object) -> Result<(), Problem> {
        let declared = self.fields.iter().find(|field| field.name == name);
        let clashes = declared.expect("the field is of this group").clashes;
        let Some(other) = clashes.iter().find_map(|other| object.get(other)) else {
            return Ok(());
        };
        let field = object.place.field(name);
        Err(other.invalid(format_args!("cannot go with {field}. Keep one")))
    }
}

/// A field as a flag of a command.
pub struct Flag {
    pub field: &'static str,
    pub heading: &'static str,
    pub help: &'static str,
    /// Whether it needs no value.
    pub is_switch: bool,
}

/// A request whose fields are declared.
pub trait Declared {
    const GROUPS: &[Group];

    fn fields() -> impl Iterator<Item = &'static Declaration> {
        Self::GROUPS.iter().flat_map(|group| group.fields)
    }

    fn flags() -> impl Iterator<Item = Flag> {
        Self::GROUPS
            .iter()
            .flat_map(|group| group.fields.iter().filter_map(|field| group.flag(field)))
    }
}

/// The schema of an object that has the fields of a request, and no others.
pub fn schema_of<R: Declared>(components: &mut Components) -> RefOr<Schema> {
    let mut object = utoipa::openapi::Object::new();
    object.additional_properties = Some(Box::new(AdditionalProperties::FreeForm(false)));
    for field in R::fields() {
        let property = field.property(components);
        object.properties.insert(field.name.into(), property);
        if field.is_required {
            object.required.push(field.name.into());
        }
    }
    Schema::Object(object).into()
}

/// Declares a group of fields, as a struct that has each one's value if it is given.
///
/// | Part | Meaning |
/// |---|---|
/// | `under "Heading"`, after the group's name | Where `--help` lists its flags |
/// | A second name, before that | A struct that writes the same fields |
/// | A field's doc comment | Its description in the spec |
/// | `#[flag = "help"]`, below that | It is a flag too, of every command whose request has it |
/// | `#[clashes(a, b)]`, below that | It cannot go with those fields |
/// | `= required`, after its type | The spec says that it must be given. Its reader enforces that |
macro_rules! fields {
    ($group:ident, $written:ident under $heading:literal {
        $($(#[$($attribute:tt)+])* $field:ident: $type:ty,)+
    }) => {
        fields!($group under $heading { $($(#[$($attribute)+])* $field: $type,)+ });

        #[derive(Default, serde::Serialize)]
        pub struct $written {
            $(
                #[serde(skip_serializing_if = "Option::is_none")]
                pub $field: Option<$type>,
            )+
        }
    };
    ($group:ident under $heading:literal {
        $(
            $(#[doc = $doc:literal])*
            $(#[flag = $help:literal])?
            $(#[clashes($($other:ident),+)])?
            $field:ident: $type:ty $(= $required:ident)?,
        )+
    }) => {
        #[derive(Clone, Copy)]
        pub struct $group<'a> {
            $(pub $field: Option<$crate::api::read::field::Field<'a, $type>>,)+
        }

        impl<'a> $group<'a> {
            pub const NAMES: &'static [&'static str] = &[$(stringify!($field)),+];

            pub const GROUP: $crate::api::read::declare::Group = {
                use $crate::api::read::declare::{Declaration, Group};
                Group {
                    heading: Some($heading),
                    fields: &[$(
                        Declaration::new::<$type>(stringify!($field), &[$($doc),*])
                            $(.with_flag($help))?
                            $(.with_clashes(&[$(stringify!($other)),+]))?
                            $(.$required())?
                    ),+],
                }
            };

            pub fn of(object: &$crate::api::read::object::Object<'a>) -> Self {
                Self {
                    $($field: object.field(stringify!($field)),)+
                }
            }
        }
    };
}

/// Gives a request the names, the schema and the flags of its groups of fields. A group may be
/// followed by `.without_flags()`.
macro_rules! made_of {
    ($request:ident: $($group:ident $(.$change:ident())?),+ $(,)?) => {
        impl $request {
            pub const NAMES: $crate::api::read::names::Names =
                $crate::api::read::names::Names(&[$($group::NAMES),+]);
        }

        const _: () = {
            use utoipa::openapi::{RefOr, Schema};
            use $crate::api::read::declare::{Declared, Group, schema_of};

            impl Declared for $request {
                const GROUPS: &[Group] = &[$($group::GROUP $(.$change())?),+];
            }

            impl utoipa::PartialSchema for $request {
                fn schema() -> RefOr<Schema> {
                    schema_of::<Self>(&mut Vec::new())
                }
            }

            impl utoipa::ToSchema for $request {
                fn schemas(components: &mut Vec<(String, RefOr<Schema>)>) {
                    schema_of::<Self>(components);
                }
            }
        };
    };
}
pub(crate) use {fields, made_of};
