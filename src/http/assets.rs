//! The files that are built into the binary: the page, the spec, its browser and the notices. They
//! link to each other by relative paths, so they work behind a path prefix.

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, REFERRER_POLICY};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{MethodRouter, get};
use bytes::Bytes;
use headers::{ETag, HeaderMapExt, IfNoneMatch};
use tower_http::set_header::SetResponseHeaderLayer;

use super::{App, fingerprint, spec};
use crate::service::respond;

/// The icons of the spec's browser are `data:` images.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
                      img-src 'self' data:; connect-src 'self'; base-uri 'none'; \
                      form-action 'none'; frame-ancestors 'none'";

const TAG_BYTES: usize = 8;

/// The licences of all that the program holds.
pub const NOTICES: &str = include_str!("../../notices/THIRD-PARTY.txt");

#[derive(rust_embed::Embed)]
#[folder = "page"]
struct Page;

pub fn routes() -> Router<Arc<App>> {
    let mut router = Router::new();
    for name in Page::iter() {
        router = router.route(&path_of(&name), serve(move || page_file(&name)));
    }
    for name in ["swagger-ui.css", "swagger-ui-bundle.js"] {
        router = router.route(&format!("/docs/{name}"), serve(|| swagger_ui_file(name)));
    }
    let notices = || File::new("text/plain", NOTICES);
    let yaml = || File::new("application/yaml", spec::openapi_yaml());
    let json = || File::new("application/json", spec::openapi_json());
    let header =
        |name, value| SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value));
    router
        .route("/licenses", serve(notices))
        .route("/openapi.yaml", serve(yaml))
        .route("/openapi.json", serve(json))
        .route_layer((
            header(CONTENT_SECURITY_POLICY, POLICY),
            header(REFERRER_POLICY, "no-referrer"),
            // A browser keeps a file, but asks by its tag whether it has changed.
            header(CACHE_CONTROL, "no-cache"),
        ))
        .route("/docs/", get(async || Redirect::permanent("../docs")))
}

/// Serves the file that `load` gives when it is first asked for.
fn serve(load: impl FnOnce() -> File + Send + 'static) -> MethodRouter<Arc<App>> {
    let file = Arc::new(LazyLock::new(load));
    get(async move |headers: HeaderMap| file.response_to(&headers))
}

/// Where a file of the page is served.
fn path_of(name: &str) -> String {
    match name {
        "index.html" => "/".into(),
        "docs.html" => "/docs".into(),
        _ => format!("/page/{name}"),
    }
}

fn page_file(name: &str) -> File {
    let found = Page::get(name).expect("it is listed");
    File::new(found.metadata.mimetype(), Bytes::from_owner(found.data))
}

fn swagger_ui_file(name: &str) -> File {
    let Ok(Some(found)) = utoipa_swagger_ui::serve(name, Arc::default()) else {
        unreachable!("Swagger UI has this file");
    };
    File::new(&found.content_type, Bytes::from_owner(found.bytes))
}

struct File {
    content_type: HeaderValue,
    bytes: Bytes,
    tag: ETag,
}

impl File {
    fn new(media_type: &str, bytes: impl Into<Bytes>) -> Self {
        let bytes = bytes.into();
        // The tag is weak, since the file may be sent with gzip or without.
        let tag = format!("W/\"{}\"", fingerprint(&bytes, TAG_BYTES));
        Self {
            content_type: with_charset(media_type),
            bytes,
            tag: tag.parse().expect("it has the form of a tag"),
        }
    }

    fn response_to(&self, request: &HeaderMap) -> Response {
        let mut response = match request.typed_get::<IfNoneMatch>() {
            Some(known) if !known.precondition_passes(&self.tag) => {
                StatusCode::NOT_MODIFIED.into_response()
            }
            _ => respond(self.content_type.clone(), self.bytes.clone()),
        };
        response.headers_mut().typed_insert(self.tag.clone());
        response
    }
}

/// A browser guesses the encoding of a `text` type unless it is told. SVG, JSON and YAML are UTF-8
/// by default.
fn with_charset(media_type: &str) -> HeaderValue {
    let value = if media_type.starts_with("text/") {
        HeaderValue::try_from(format!("{media_type}; charset=utf-8"))
    } else {
        HeaderValue::try_from(media_type)
    };
    value.expect("a media type is a header's value")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_have_the_types_that_a_browser_needs() {
        let script = "text/javascript; charset=utf-8";
        let style = "text/css; charset=utf-8";
        for (file, expected) in [
            (page_file("index.html"), "text/html; charset=utf-8"),
            (page_file("main.js"), script),
            (page_file("page.css"), style),
            (page_file("icon.svg"), "image/svg+xml"),
            (swagger_ui_file("swagger-ui-bundle.js"), script),
            (swagger_ui_file("swagger-ui.css"), style),
        ] {
            assert_eq!(file.content_type, expected);
        }
    }
}
