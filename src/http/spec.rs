//! The OpenAPI document: the routes' own descriptions, and what all of them share.

use std::sync::LazyLock;

use utoipa::OpenApi;
use utoipa::openapi::path::Operation;
use utoipa::openapi::schema::Type;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme};
use utoipa::openapi::{ContentBuilder, Header, Object, OpenApi as Document, Ref, ResponseBuilder};

use super::operate;
use crate::api::{Code, Problem};
use crate::endpoints;
use crate::service::ProgressLine;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "flipflop",
        description = "Proves the fewest presses for Lights Out, FlipFlop and their relatives. \
            Rows, columns and indices count from 0 at the top left. `null` for an optional field \
            means absent, and named values ignore letter case, `-` and `_`. `/v1/info` gives the \
            limits. A route's schema is that of its JSON; its description names the other formats \
            that it reads and writes."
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

/// One status that a route of `/v1/*` can fail with.
struct ErrorResponse {
    /// The code of the example, which also gives the status.
    code: Code,
    description: &'static str,
    /// Whether only a request with a body can get it.
    needs_body: bool,
}

const ERRORS: [ErrorResponse; 8] = [
    ErrorResponse {
        code: Code::MalformedBody,
        description: "The body is not valid UTF-8, UTF-16 or JSON",
        needs_body: true,
    },
    ErrorResponse {
        code: Code::Unauthorized,
        description: "The service has an API key, and the request lacks it",
        needs_body: false,
    },
    ErrorResponse {
        code: Code::RequestTimeout,
        description: "The body did not arrive in time",
        needs_body: true,
    },
    ErrorResponse {
        code: Code::BodyTooLarge,
        description: "The body is too large",
        needs_body: true,
    },
    ErrorResponse {
        code: Code::UnsupportedEncoding,
        description: "The body has another `Content-Encoding` than gzip",
        needs_body: true,
    },
    ErrorResponse {
        code: Code::InvalidField,
        description: "The request cannot be carried out as written",
        needs_body: true,
    },
    ErrorResponse {
        code: Code::Internal,
        description: "The service hit a bug",
        needs_body: false,
    },
    ErrorResponse {
        code: Code::Overloaded,
        description: "The service is full or stopping",
        needs_body: false,
    },
];

/// The name of the security scheme.
const API_KEY: &str = "api_key";

static DOCUMENT: LazyLock<Document> = LazyLock::new(document);

fn document() -> Document {
    let mut document = Frame::openapi()
        .merge_from(endpoints::routes().into_openapi())
        .merge_from(operate::routes().into_openapi());
    let components = document.components.get_or_insert_default();
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    components.add_security_scheme(API_KEY, bearer);

    for (path, item) in &mut document.paths.paths {
        if !path.starts_with("/v1/") {
            continue;
        }
        for operation in item.get.iter_mut().chain(&mut item.post) {
            operation.security = Some(optional_key());
            add_errors(operation);
        }
    }
    document
}

/// A request may meet either requirement, and the first asks for nothing.
fn optional_key() -> Vec<SecurityRequirement> {
    let no_scopes: [&str; 0] = [];
    vec![
        SecurityRequirement::default(),
        SecurityRequirement::new(API_KEY, no_scopes),
    ]
}

fn add_errors(operation: &mut Operation) {
    let has_body = operation.request_body.is_some();
    let responses = &mut operation.responses.responses;
    for error in ERRORS {
        if error.needs_body && !has_body {
            continue;
        }
        let example = error.code.because(format!("{}.", error.description));
        let content = ContentBuilder::new()
            .schema(Some(Ref::from_schema_name("Problem")))
            .example(serde_json::to_value(&example).ok());
        let mut response = ResponseBuilder::new()
            .description(error.description)
            .content("application/problem+json", content.build());
        if error.code == Code::Overloaded {
            response = response.header("Retry-After", retry_after());
        }
        responses.insert(example.status.to_string(), response.into());
    }
}

fn retry_after() -> Header {
    let mut header = Header::new(Object::with_type(Type::Integer));
    header.description = Some("The seconds to wait before sending the request again".into());
    header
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
