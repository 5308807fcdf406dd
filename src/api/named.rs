//! Enums that stand in JSON, in the spec and in the metrics as the names of their variants.

use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};

/// An enum whose variants stand in JSON as their names.
pub trait Named: Copy + 'static {
    const ALL: &[Self];

    fn name(self) -> &'static str;
}

/// The schema of a string that names a variant of `T`.
pub fn schema<T: Named>(description: &str) -> RefOr<Schema> {
    let names = T::ALL.iter().map(|variant| variant.name());
    ObjectBuilder::new()
        .schema_type(Type::String)
        .description(Some(description))
        .enum_values(Some(names))
        .into()
}

/// Makes an enum [`Named`], and gives it its JSON and its schema.
///
/// An enum that derives strum's `VariantArray` and `IntoStaticStr` needs only a description. Any
/// other must first give the list of its variants and the function that names them.
macro_rules! named {
    ($type:ident, $description:literal) => {
        named!(
            $type,
            <$type as strum::VariantArray>::VARIANTS,
            <&str>::from,
            $description
        );
    };
    ($type:ident, $all:expr, $name:expr, $description:literal) => {
        impl $crate::api::named::Named for $type {
            const ALL: &[Self] = $all;

            fn name(self) -> &'static str {
                $name(self)
            }
        }

        #[doc(hidden)]
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str($name(*self))
            }
        }

        #[doc(hidden)]
        impl utoipa::PartialSchema for $type {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                $crate::api::named::schema::<Self>($description)
            }
        }

        #[doc(hidden)]
        impl utoipa::ToSchema for $type {}
    };
}
pub(crate) use named;
