//! The HTTP transport: routes, middleware, connections and the embedded pages.

mod access;
mod assets;
mod config;
mod connection;
mod export;
mod ids;
mod key_file;
mod keys;
mod listener;
mod log;
mod observe;
mod operate;
#[cfg(target_os = "linux")]
mod process;
mod prometheus;
mod server;
mod signals;
mod slots;
mod socket;
mod spec;

use std::sync::Arc;

use axum::Router;
use axum::http::header::X_CONTENT_TYPE_OPTIONS;
use axum::http::{HeaderValue, Method, Uri};
use axum::middleware::{from_fn, from_fn_with_state};
use axum::response::IntoResponse;
use metrics_exporter_prometheus::PrometheusHandle;
use sha2::{Digest, Sha256};
use tokio_util::sync::CancellationToken;
use tower_http::CompressionLevel;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::{NotForContentType, Predicate, SizeAbove};
use tower_http::request_id::{PropagateRequestIdLayer, SetRequestIdLayer};
use tower_http::set_header::SetResponseHeaderLayer;

pub use assets::NOTICES;
pub use config::{Address, Config};
pub use server::serve;
pub use spec::openapi_yaml;

use crate::api::render::Format;
use crate::api::{Code, Problem};
use crate::endpoints;
use crate::puzzle::notation::excerpt;
use crate::service::Service;

/// An answer of fewer bytes than this is not worth compressing.
const COMPRESS_FROM: u16 = 1024;

/// The state of the layers, and of the routes outside `/v1`. Those within it get only the `service`.
struct App {
    service: Arc<Service>,
    config: Config,
    /// `None` if the API is open to all.
    keys: Option<keys::Keys>,
    metrics: PrometheusHandle,
    /// Cancelled once the process has been told to stop.
    draining: CancellationToken,
}

/// Every route, within the layers that they share. A request meets the outer ones first, and those
/// of a group in their order.
fn router(app: &Arc<App>) -> Router {
    let inner_layers = (
        from_fn_with_state(app.clone(), access::admit),
        compression(),
        CatchPanicLayer::custom(|_| Problem::internal().into_response()),
    );
    let outer_layers = (
        SetResponseHeaderLayer::overriding(
            X_CONTENT_TYPE_OPTIONS,
            HeaderValue::from_static("nosniff"),
        ),
        SetRequestIdLayer::x_request_id(ids::RandomId),
        PropagateRequestIdLayer::x_request_id(),
        from_fn(observe::observe),
    );
    let mut router = Router::from(endpoints::routes())
        .with_state(app.service.clone())
        .merge(operate::routes())
        .merge(assets::routes())
        .fallback(no_such_route)
        .method_not_allowed_fallback(no_such_method)
        .layer(inner_layers);
    if let Some(cors) = access::cors(&app.config) {
        router = router.layer(cors);
    }
    router.layer(outer_layers).with_state(app.clone())
}

fn compression() -> CompressionLayer<impl Predicate + Send + Sync + 'static> {
    // A compressor would hold back the lines of a stream, and a picture is compressed already.
    let worth_compressing = SizeAbove::new(COMPRESS_FROM.into())
        .and(NotForContentType::new(Format::JsonLines.content_type()))
        .and(NotForContentType::new(Format::Png.content_type()));
    CompressionLayer::new()
        .quality(CompressionLevel::Fastest)
        .compress_when(worth_compressing)
}

async fn no_such_route(uri: Uri) -> Problem {
    let path = excerpt(uri.path());
    Code::NotFound.because(format!(
        "There is no route `{path}`. They are listed at /docs."
    ))
}

async fn no_such_method(method: Method) -> Problem {
    let method = excerpt(method.as_str());
    Code::MethodNotAllowed.because(format!(
        "This route does not take {method}. The Allow header says what it takes."
    ))
}

/// The first `len` bytes of the SHA-256, in hex.
fn fingerprint(bytes: &[u8], len: usize) -> String {
    let digest = Sha256::digest(bytes);
    digest[..len]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
