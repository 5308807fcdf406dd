//! The OpenAPI document: the routes' own descriptions, and what all of them share.

use std::sync::LazyLock;
use std::time::Duration;

use utoipa::OpenApi;
use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn};
use utoipa::openapi::schema::AnyOf;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme};
use utoipa::openapi::{
    Components, ContentBuilder, Header, Object, OpenApi as Document, Ref, RefOr, Response,
    ResponseBuilder, Schema, Type,
};

use super::operate;
use crate::api::answer::Failure;
use crate::api::read::{Fields, Place};
use crate::api::{Code, Limits, Problem};
use crate::endpoints;
use crate::endpoints::solve::SolveFields;
use crate::service::ProgressLine;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "flipflop",
        description = "Proves the fewest presses for Lights Out, FlipFlop and their relatives. \
            Rows, columns and indices count from 0 at the top left. `null` for an optional field \
            means absent, and named values ignore letter case, `-` and `_`. `/v1/info` gives the \
            limits.\n\n\
            **The query string.** On every route, a field that has a single value may stand in the \
            query string and not in the body, as in `/v1/solve?goal=off&timeout_ms=500`. So may \
            `algorithms` and `symbols`, with commas between their items, and `presses` as text. \
            That is for a body that is just a board, in text or as a JSON array."
    ),
    servers((url = ".", description = "Where this document is served")),
    tags(
        (name = "solve", description = "Minimum solutions, or proofs that there are none"),
        (name = "race", description = "Classic algorithms side by side, with measured times"),
        (name = "play", description = "Boards, hints and facts for a game"),
        (name = "operate", description = "Probes and metrics"),
    ),
    components(schemas(Problem, ProgressLine, Failure)),
)]
struct Frame;

/// The name of the security scheme.
const API_KEY: &str = "api_key";
const REQUEST_ID: &str = "X-Request-Id";

/// The headers that any request may have, and what each does.
const REQUEST_HEADERS: [(&str, &str); 2] = [
    (
        REQUEST_ID,
        "Names the request in the log: up to 128 letters, digits and `-_.:/+=`",
    ),
    (
        "traceparent",
        "The caller's trace, as W3C Trace Context writes it",
    ),
];

static DOCUMENT: LazyLock<Document> = LazyLock::new(document);

fn document() -> Document {
    let mut document = Frame::openapi()
        .merge_from(endpoints::routes().into_openapi())
        .merge_from(operate::routes().into_openapi());
    add_shared_parts(document.components.get_or_insert_default());
    for (path, item) in &mut document.paths.paths {
        if path.starts_with("/v1/") {
            item.get
                .iter_mut()
                .chain(&mut item.post)
                .for_each(refer_to_shared_parts);
        }
    }
    document
}

/// One status that a route of `/v1` can fail with.
struct ErrorResponse {
    /// As the service would give it.
    example: Problem,
    description: &'static str,
}

fn errors_of_any_route() -> [ErrorResponse; 3] {
    [
        ErrorResponse {
            example: Problem::unauthorized(),
            description: "The service has an API key, and the request lacks it",
        },
        ErrorResponse {
            example: Problem::internal(),
            description: "The service hit a bug",
        },
        ErrorResponse {
            example: Problem::queue_full(),
            description: "The service is full or stopping",
        },
    ]
}

fn errors_of_a_body() -> [ErrorResponse; 5] {
    let cut_short = serde_json::from_str::<serde_json::Value>(r#"{"board":"#);
    [
        ErrorResponse {
            example: Problem::malformed(cut_short.expect_err("it is no JSON")),
            description: "The body is not valid UTF-8, UTF-16 or JSON",
        },
        ErrorResponse {
            example: Problem::too_late(Duration::from_secs(30)),
            description: "The body did not arrive in time",
        },
        ErrorResponse {
            example: Problem::body_too_large(Limits::default().max_body_bytes()),
            description: "The body is too large",
        },
        ErrorResponse {
            example: Problem::unsupported_encoding(),
            description: "The body has another `Content-Encoding` than gzip",
        },
        ErrorResponse {
            example: SolveFields::names().unknown("gaol", Place::default()),
            description: "The request cannot be carried out as written",
        },
    ]
}

impl ErrorResponse {
    /// The title of its status, such as `BadRequest`.
    fn name(&self) -> String {
        self.example.title.replace(' ', "")
    }

    fn response(&self) -> Response {
        let content = ContentBuilder::new()
            .schema(Some(Ref::from_schema_name("Problem")))
            .example(serde_json::to_value(&self.example).ok());
        let mut response = ResponseBuilder::new()
            .description(self.description)
            .content("application/problem+json", content.build())
            .header(REQUEST_ID, request_id());
        if self.example.code == Code::Overloaded {
            let description = "The seconds to wait before sending the request again";
            response = response.header("Retry-After", header(Type::Integer, description));
        }
        response.build()
    }
}

fn request_id() -> Header {
    header(
        Type::String,
        "The caller's own ID for the request, or else a new one",
    )
}

fn header(of_type: Type, description: &str) -> Header {
    let mut header = Header::new(Object::with_type(of_type));
    header.description = Some(description.into());
    header
}

fn add_shared_parts(components: &mut Components) {
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    components.add_security_scheme(API_KEY, bearer);
    // A value may fit several forms, as an empty list does. Under `oneOf` it would then fit none.
    for schema in components.schemas.values_mut() {
        if let RefOr::T(Schema::OneOf(choice)) = schema {
            let mut any = AnyOf::new();
            any.items = std::mem::take(&mut choice.items);
            any.description = choice.description.take();
            *schema = Schema::AnyOf(any).into();
        }
    }
    for (name, description) in REQUEST_HEADERS {
        let parameter = ParameterBuilder::new()
            .name(name)
            .parameter_in(ParameterIn::Header)
            .description(Some(description))
            .schema(Some(Object::with_type(Type::String)));
        components
            .parameters
            .insert(name.into(), parameter.build().into());
    }
    for error in errors_of_any_route().into_iter().chain(errors_of_a_body()) {
        components
            .responses
            .insert(error.name(), error.response().into());
    }
}

fn refer_to_shared_parts(operation: &mut Operation) {
    // A request may meet either requirement, and the first asks for nothing.
    let no_scopes: [&str; 0] = [];
    let with_key = SecurityRequirement::new(API_KEY, no_scopes);
    operation.security = Some(vec![SecurityRequirement::default(), with_key]);

    let parameter = |(name, _)| RefOr::Ref(Ref::new(format!("#/components/parameters/{name}")));
    operation.parameters = Some(REQUEST_HEADERS.map(parameter).into());

    let responses = &mut operation.responses.responses;
    if let Some(RefOr::T(answer)) = responses.get_mut("200") {
        answer
            .headers
            .insert(REQUEST_ID.into(), request_id().into());
    }
    let mut errors = Vec::from(errors_of_any_route());
    if operation.request_body.is_some() {
        errors.extend(errors_of_a_body());
    }
    for error in errors {
        let reference = Ref::from_response_name(error.name());
        responses.insert(error.example.status.to_string(), reference.into());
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
