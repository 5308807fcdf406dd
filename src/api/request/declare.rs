//! Declares the fields of requests. One declaration gives the name that is read and the schema.
//!
//! [`fields!`] declares a group of fields, which several requests may share. [`made_of!`] then gives
//! a request its groups.

use utoipa::openapi::schema::{
    AdditionalProperties, ObjectBuilder, OneOfBuilder, SchemaType, Type,
};
use utoipa::openapi::{Object, RefOr, Schema};

use super::field::{Components, FieldType};

/// All that is declared of one field.
#[derive(Clone, Copy)]
pub struct Declaration {
    pub name: &'static str,
    /// The lines of its description in the spec.
    doc: &'static [&'static str],
    schema: fn(&mut Components) -> RefOr<Schema>,
    is_required: bool,
}

impl Declaration {
    pub(super) const fn new<T: FieldType>(
        name: &'static str,
        doc: &'static [&'static str],
    ) -> Self {
        Self {
            name,
            doc,
            schema: T::schema,
            is_required: false,
        }
    }

    pub(super) const fn required(mut self) -> Self {
        self.is_required = true;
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
            reference if self.is_required => reference,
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
    pub fields: &'static [Declaration],
}

/// A request whose fields are declared.
pub trait Declared {
    const GROUPS: &[Group];
}

/// The schema of an object that has the fields of these groups, and no others.
pub fn schema_of(groups: &[Group], components: &mut Components) -> RefOr<Schema> {
    let mut object = Object::new();
    object.additional_properties = Some(Box::new(AdditionalProperties::FreeForm(false)));
    for field in groups.iter().flat_map(|group| group.fields) {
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
/// A field's doc comment is its description in the spec, and `= required` may follow its type. A
/// second name after the group's is for a struct that writes the same fields.
macro_rules! fields {
    ($group:ident, $written:ident {
        $($(#[$($attribute:tt)+])* $field:ident: $type:ty,)+
    }) => {
        fields!($group { $($(#[$($attribute)+])* $field: $type,)+ });

        #[derive(Default, serde::Serialize)]
        pub struct $written {
            $(
                #[serde(skip_serializing_if = "Option::is_none")]
                pub $field: Option<$type>,
            )+
        }
    };
    ($group:ident {
        $(
            $(#[doc = $doc:literal])*
            $field:ident: $type:ty $(= $required:ident)?,
        )+
    }) => {
        #[derive(Clone, Copy)]
        pub struct $group<'a> {
            $(pub $field: Option<$crate::api::request::field::Field<'a, $type>>,)+
        }

        impl<'a> $group<'a> {
            pub const NAMES: &'static [&'static str] = &[$(stringify!($field)),+];

            pub const GROUP: $crate::api::request::declare::Group = {
                use $crate::api::request::declare::{Declaration, Group};
                Group {
                    fields: &[$(
                        Declaration::new::<$type>(stringify!($field), &[$($doc),*])
                            $(.$required())?
                    ),+],
                }
            };

            pub fn of(object: &$crate::api::request::object::Object<'a>) -> Self {
                Self {
                    $($field: object.field(stringify!($field)),)+
                }
            }
        }
    };
}

/// Gives a request the names and the schema of its groups of fields.
macro_rules! made_of {
    ($request:ident: $($group:ident),+ $(,)?) => {
        impl $request {
            pub(super) const NAMES: $crate::api::request::names::Names =
                $crate::api::request::names::Names(&[$($group::NAMES),+]);
        }

        const _: () = {
            use utoipa::openapi::{RefOr, Schema};
            use $crate::api::request::declare::{Declared, Group, schema_of};

            impl Declared for $request {
                const GROUPS: &[Group] = &[$($group::GROUP),+];
            }

            impl utoipa::PartialSchema for $request {
                fn schema() -> RefOr<Schema> {
                    schema_of(Self::GROUPS, &mut Vec::new())
                }
            }

            impl utoipa::ToSchema for $request {
                fn schemas(components: &mut Vec<(String, RefOr<Schema>)>) {
                    schema_of(Self::GROUPS, components);
                }
            }
        };
    };
}
pub(super) use {fields, made_of};
