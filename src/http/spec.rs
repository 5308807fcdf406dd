//! The OpenAPI document: the routes' own descriptions, and what all of them share.

use std::sync::LazyLock;

use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme};
use utoipa::openapi::{ContentBuilder, Ref, ResponseBuilder};

use super::routes;
use crate::api::answer::ProgressLine;
use crate::api::{Code, Problem};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "flipflop",
        description = "Proves the fewest presses for Lights Out, FlipFlop and their relatives. Rows, columns and \
                       indices count from 0 at the top left. `null` for an optional field means absent, and named \
                       values ignore letter case, `-` and `_`. `/v1/info` gives the limits."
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
    (Code::MalformedBody, "The body is not valid UTF-8, UTF-16 or JSON", true),
    (Code::Unauthorized, "The service has an API key, and the request lacks it", false),
    (Code::RequestTimeout, "The body did not arrive in time", true),
    (Code::BodyTooLarge, "The body is too large", true),
    (Code::UnsupportedEncoding, "The body has another `Content-Encoding` than gzip", true),
    (Code::InvalidField, "The request cannot be carried out as written", true),
    (Code::Internal, "The service hit a bug", false),
    (Code::Overloaded, "The service is full or stopping", false),
];

static DOCUMENT: LazyLock<utoipa::openapi::OpenApi> = LazyLock::new(|| {
    let mut document = Frame::openapi().merge_from(routes::documented().into_openapi());
    let key = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    document.components.get_or_insert_default().add_security_scheme("api_key", key);
    for (_, item) in document.paths.paths.iter_mut().filter(|(path, _)| path.starts_with("/v1/")) {
        for operation in item.get.iter_mut().chain(&mut item.post) {
            let optional_key = [SecurityRequirement::default(), SecurityRequirement::new("api_key", [""; 0])];
            operation.security = Some(optional_key.into());
            let has_body = operation.request_body.is_some();
            for (code, description, _) in ERRORS.into_iter().filter(|&(.., needs_body)| has_body || !needs_body) {
                let example = code.because(format!("{description}."));
                let problem = ContentBuilder::new()
                    .schema(Some(Ref::from_schema_name("Problem")))
                    .example(serde_json::to_value(&example).ok())
                    .build();
                let response =
                    ResponseBuilder::new().description(description).content("application/problem+json", problem);
                operation.responses.responses.insert(example.status.to_string(), response.into());
            }
        }
    }
    document
});

pub fn openapi_yaml() -> &'static str {
    static YAML: LazyLock<String> = LazyLock::new(|| DOCUMENT.to_yaml().expect("the document serialises"));
    &YAML
}

pub fn openapi_json() -> &'static str {
    static JSON: LazyLock<String> = LazyLock::new(|| DOCUMENT.to_json().expect("the document serialises"));
    &JSON
}
