//! The files that are built into the binary: the page, the spec, its browser and the notices. They
//! link to each other by relative paths, so they work behind a path prefix.

use std::borrow::Cow;
use std::sync::Arc;

use axum::Router;
use axum::http::HeaderValue;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, REFERRER_POLICY};
use axum::response::{Redirect, Response};
use axum::routing::get;
use bytes::Bytes;

use super::{App, spec};
use crate::service::respond;

/// The icons of the spec's browser are `data:` images.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
                      img-src 'self' data:; connect-src 'self'; base-uri 'none'; \
                      form-action 'none'; frame-ancestors 'none'";

/// The licences of all that the program holds.
pub const NOTICES: &str = include_str!("../../notices/THIRD-PARTY.txt");

#[derive(rust_embed::Embed)]
#[folder = "page"]
struct Page;

pub fn routes() -> Router<Arc<App>> {
    let mut router = Router::new();
    for name in Page::iter() {
        router = router.route(&path_of(&name), get(async move || page_file(&name)));
    }
    for name in ["swagger-ui.css", "swagger-ui-bundle.js"] {
        let path = format!("/docs/{name}");
        router = router.route(&path, get(async move || swagger_ui_file(name)));
    }
    let notices = async || file("text/plain", NOTICES.into());
    let yaml = async || file("application/yaml", spec::openapi_yaml().into());
    let json = async || file("application/json", spec::openapi_json().into());
    router
        .route("/docs/", get(async || Redirect::permanent("../docs")))
        .route("/licenses", get(notices))
        .route("/openapi.yaml", get(yaml))
        .route("/openapi.json", get(json))
}

/// Where a file of the page is served.
fn path_of(name: &str) -> String {
    match name {
        "index.html" => "/".into(),
        "docs.html" => "/docs".into(),
        _ => format!("/page/{name}"),
    }
}

fn page_file(name: &str) -> Response {
    let found = Page::get(name).expect("it is listed");
    file(found.metadata.mimetype(), without_copying(found.data))
}

fn swagger_ui_file(name: &str) -> Response {
    let Ok(Some(found)) = utoipa_swagger_ui::serve(name, Arc::default()) else {
        unreachable!("Swagger UI has this file");
    };
    file(&found.content_type, without_copying(found.bytes))
}

fn without_copying(bytes: Cow<'static, [u8]>) -> Bytes {
    match bytes {
        Cow::Borrowed(bytes) => bytes.into(),
        Cow::Owned(bytes) => bytes.into(),
    }
}

fn file(media_type: &str, bytes: Bytes) -> Response {
    let mut response = respond(with_charset(media_type), bytes);
    let headers = response.headers_mut();
    headers.insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    headers.insert(REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
    response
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
    use axum::http::header::CONTENT_TYPE;

    use super::*;

    #[test]
    fn files_have_the_types_that_a_browser_needs() {
        let script = "text/javascript; charset=utf-8";
        let style = "text/css; charset=utf-8";
        for (response, expected) in [
            (page_file("index.html"), "text/html; charset=utf-8"),
            (page_file("main.js"), script),
            (page_file("page.css"), style),
            (page_file("icon.svg"), "image/svg+xml"),
            (swagger_ui_file("swagger-ui-bundle.js"), script),
            (swagger_ui_file("swagger-ui.css"), style),
        ] {
            assert_eq!(response.headers()[CONTENT_TYPE], expected);
        }
    }
}
