//! The OpenAPI document: the routes' own descriptions, and what all of them share.

use std::sync::LazyLock;

use utoipa::OpenApi;
use utoipa::openapi::path::{Operation, Parameter, ParameterBuilder, ParameterIn};
use utoipa::openapi::schema::{SchemaType, Type};
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme};
use utoipa::openapi::{
    Components, ContentBuilder, Header, Object, Ref, RefOr, ResponseBuilder, Schema,
};

use super::routes;
use crate::api::answer::ProgressLine;
use crate::api::{Code, Problem, refusals};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "flipflop",
        description = "Proves the fewest presses for Lights Out, FlipFlop and their relatives. Rows, columns and \
                       indices count from 0 at the top left. `null` for an optional field means absent, and named \
                       values ignore letter case, `-` and `_`. `/v1/info` gives the limits. A route's schema is that of \
                       its JSON; its description names the other formats that it reads and writes."
    ),
    servers((url = ".", description = "Where this document is served")),
    tags(
        (name = "solve", description = "Minimum solutions, or proofs that there are none"),
        (name = "race", description = "Classic algorithms side by side, with measured times"),
        (name = "play", description = "Boards, hints and facts for a game"),
        (name = "operate", description = "Probes and metrics"),
    ),
    components(schemas(Problem, ProgressLine)),
)]
struct Frame;

/// Each error of `/v1/*` by an example's code, and whether only a request with a body can get it.
const ERRORS: [(Code, &str, bool); 8] = [
    (
        Code::MalformedBody,
        "The body is not valid UTF-8, UTF-16 or JSON",
        true,
    ),
    (
        Code::Unauthorized,
        "The service has an API key, and the request lacks it",
        false,
    ),
    (
        Code::RequestTimeout,
        "The body did not arrive in time",
        true,
    ),
    (Code::BodyTooLarge, "The body is too large", true),
    (
        Code::UnsupportedEncoding,
        "The body has another `Content-Encoding` than gzip",
        true,
    ),
    (
        Code::InvalidField,
        "The request cannot be carried out as written",
        true,
    ),
    (Code::Internal, "The service hit a bug", false),
    (Code::Overloaded, "The service is full or stopping", false),
];

static DOCUMENT: LazyLock<utoipa::openapi::OpenApi> = LazyLock::new(|| {
    let mut document = Frame::openapi().merge_from(routes::documented().into_openapi());
    let components = document.components.get_or_insert_default();
    components.add_security_scheme(
        "api_key",
        SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)),
    );
    components
        .schemas
        .iter_mut()
        .for_each(|(name, schema)| add_refusals(name, schema));
    for (_, item) in document
        .paths
        .paths
        .iter_mut()
        .filter(|(path, _)| path.starts_with("/v1/"))
    {
        for operation in item.get.iter_mut().chain(&mut item.post) {
            let optional_key = [
                SecurityRequirement::default(),
                SecurityRequirement::new("api_key", [""; 0]),
            ];
            operation.security = Some(optional_key.into());
            operation.parameters = query(operation, components);
            add_errors(operation);
        }
    }
    document
});

fn add_refusals(name: &str, schema: &mut RefOr<Schema>) {
    let (forms, keywords) = match schema {
        RefOr::T(Schema::Object(object)) => (
            refusals(name, |field| object.properties.contains_key(field)),
            &mut object.extensions,
        ),
        RefOr::T(Schema::Array(array)) => (refusals(name, |_| false), &mut array.extensions),
        RefOr::T(Schema::OneOf(forms)) => (refusals(name, |_| false), &mut forms.extensions),
        _ => return,
    };
    if !forms.is_empty() {
        keywords
            .get_or_insert_default()
            .insert("not".into(), serde_json::json!({"anyOf": forms}));
    }
}

/// Each scalar field of the body may stand in the query string.
fn query(operation: &Operation, components: &Components) -> Option<Vec<RefOr<Parameter>>> {
    let named = |schema: &RefOr<Schema>| match schema {
        RefOr::Ref(Ref { ref_location, .. }) => {
            components.schemas.get(ref_location.rsplit('/').next()?)
        }
        RefOr::T(_) => None,
    };
    let RefOr::T(body) = operation.request_body.as_ref()? else {
        return None;
    };
    let RefOr::T(content) = body.content.values().next()? else {
        return None;
    };
    let RefOr::T(Schema::Object(request)) = named(content.schema.as_ref()?)? else {
        return None;
    };
    let parameter = |(name, field): (&String, &RefOr<Schema>)| {
        let (schema, description): (RefOr<Schema>, _) = match field {
            RefOr::T(Schema::Object(
                scalar @ Object {
                    schema_type: SchemaType::Array(types),
                    ..
                },
            )) => {
                let mut plain = scalar.clone();
                (plain.schema_type, plain.description) = (types[0].clone().into(), None);
                (Schema::Object(plain).into(), scalar.description.clone())
            }
            // A field of several forms has just its text.
            RefOr::T(Schema::OneOf(field)) => match named(&field.items[0])? {
                RefOr::T(Schema::Object(_)) => (field.items[0].clone(), field.description.clone()),
                _ => (
                    Schema::Object(Object::with_type(Type::String)).into(),
                    field.description.clone(),
                ),
            },
            _ => return None,
        };
        Some(
            ParameterBuilder::new()
                .name(name)
                .parameter_in(ParameterIn::Query)
                .description(description)
                .schema(Some(schema))
                .build()
                .into(),
        )
    };
    Some(request.properties.iter().filter_map(parameter).collect())
}

fn add_errors(operation: &mut Operation) {
    let has_body = operation.request_body.is_some();
    for (code, description, _) in ERRORS
        .into_iter()
        .filter(|&(.., needs_body)| has_body || !needs_body)
    {
        let example = code.because(format!("{description}."));
        let problem = ContentBuilder::new()
            .schema(Some(Ref::from_schema_name("Problem")))
            .example(serde_json::to_value(&example).ok());
        let mut response = ResponseBuilder::new()
            .description(description)
            .content("application/problem+json", problem.build());
        if code == Code::Overloaded {
            let mut seconds = Header::new(Object::with_type(Type::Integer));
            seconds.description =
                Some("The seconds to wait before sending the request again".into());
            response = response.header("Retry-After", seconds);
        }
        operation
            .responses
            .responses
            .insert(example.status.to_string(), response.into());
    }
}

pub fn openapi_yaml() -> &'static str {
    static YAML: LazyLock<String> =
        LazyLock::new(|| DOCUMENT.to_yaml().expect("the document serialises"));
    &YAML
}

pub fn openapi_json() -> &'static str {
    static JSON: LazyLock<String> =
        LazyLock::new(|| DOCUMENT.to_json().expect("the document serialises"));
    &JSON
}
