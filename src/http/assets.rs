//! The files that are built into the binary: the page, the spec, its browser and the notices. They link to each
//! other by relative paths, so they work behind a path prefix.

use std::borrow::Cow;
use std::sync::Arc;

use axum::Router;
use axum::http::HeaderValue;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, REFERRER_POLICY};
use axum::response::{Redirect, Response};
use axum::routing::get;
use bytes::Bytes;

use super::{App, reply, spec};

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

/// The icons of the spec's browser are `data:` images.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// The licences of all that the program holds.
pub const NOTICES: &str = include_str!("../../notices/THIRD-PARTY.txt");

#[derive(rust_embed::Embed)]
#[folder = "src/http/page"]
struct Page;

fn file(content_type: &'static str, bytes: impl Into<Bytes>) -> Response {
    let mut response = reply::bytes(content_type, bytes.into());
    let headers = [
        (CONTENT_SECURITY_POLICY, POLICY),
        (CACHE_CONTROL, "no-cache"),
        (REFERRER_POLICY, "no-referrer"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn swagger_ui(name: &str) -> Bytes {
    let found = utoipa_swagger_ui::serve(name, Arc::default())
        .ok()
        .flatten()
        .expect("Swagger UI has this file");
    embedded(found.bytes)
}

fn embedded(bytes: Cow<'static, [u8]>) -> Bytes {
    match bytes {
        Cow::Borrowed(bytes) => bytes.into(),
        Cow::Owned(bytes) => bytes.into(),
    }
}

pub fn routes() -> Router<Arc<App>> {
    let add = |router: Router<_>, name: Cow<str>| {
        let (path, content_type) = match (&*name, name.rsplit('.').next()) {
            ("index.html", _) => ("/".into(), HTML),
            ("docs.html", _) => ("/docs".into(), HTML),
            (_, Some("css")) => (format!("/page/{name}"), CSS),
            (_, Some("js")) => (format!("/page/{name}"), SCRIPT),
            (_, Some("svg")) => (format!("/page/{name}"), "image/svg+xml"),
            _ => return router,
        };
        let bytes = embedded(Page::get(&name).expect("it is listed").data);
        router.route(&path, get(async move || file(content_type, bytes)))
    };
    (Page::iter().fold(Router::new(), add))
        .route("/docs/", get(async || Redirect::permanent("../docs")))
        .route(
            "/docs/swagger-ui.css",
            get(async || file(CSS, swagger_ui("swagger-ui.css"))),
        )
        .route(
            "/docs/swagger-ui-bundle.js",
            get(async || file(SCRIPT, swagger_ui("swagger-ui-bundle.js"))),
        )
        .route(
            "/licenses",
            get(async || file("text/plain; charset=utf-8", NOTICES)),
        )
        .route(
            "/openapi.yaml",
            get(async || file("application/yaml", spec::openapi_yaml())),
        )
        .route(
            "/openapi.json",
            get(async || file("application/json", spec::openapi_json())),
        )
}
