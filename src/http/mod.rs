//! The HTTP transport: routes, middleware, connections and the embedded pages.

mod access;
mod assets;
mod body;
mod config;
mod connection;
mod listener;
mod negotiate;
mod observe;
mod places;
mod reply;
mod routes;
mod server;
mod signals;
mod socket;
mod spec;
mod telemetry;

use std::sync::Arc;

pub use assets::NOTICES;
use axum::Router;
use axum::http::{Method, Uri};
use axum::middleware::{from_fn, from_fn_with_state};
use axum::response::IntoResponse;
pub use config::{Address, Config};
use metrics_exporter_prometheus::PrometheusHandle;
pub use server::serve;
pub use spec::openapi_yaml;
use tokio_util::sync::CancellationToken;
use tower_http::CompressionLevel;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::{NotForContentType, Predicate, SizeAbove};

use crate::api::render::Format;
use crate::api::{Code, Problem};
use crate::puzzle::notation::excerpt;
use crate::service::Service;

/// What every handler can reach.
struct App {
    service: Arc<Service>,
    config: Config,
    metrics: PrometheusHandle,
    /// Cancelled once the process has been told to stop.
    draining: CancellationToken,
}

type State = axum::extract::State<Arc<App>>;

fn router(app: &Arc<App>) -> Router {
    // A compressor would hold back the lines of a stream, and a picture is compressed already.
    let worth_compressing = SizeAbove::new(1024)
        .and(NotForContentType::new(Format::JsonLines.content_type()))
        .and(NotForContentType::new(Format::Png.content_type()));
    let mut router = Router::from(routes::documented())
        .merge(assets::routes())
        .fallback(async |uri: Uri| {
            Code::NotFound.because(format!(
                "There is no route `{}`. They are listed at /docs.",
                excerpt(uri.path())
            ))
        })
        .method_not_allowed_fallback(async |method: Method| {
            let method = excerpt(method.as_str());
            Code::MethodNotAllowed.because(format!(
                "This route does not take {method}. The Allow header says what it takes."
            ))
        })
        .layer(CatchPanicLayer::custom(|_| {
            Problem::internal().into_response()
        }))
        .layer(
            CompressionLayer::new()
                .quality(CompressionLevel::Fastest)
                .compress_when(worth_compressing),
        )
        .layer(from_fn_with_state(app.clone(), access::admit));
    if let Some(cors) = access::cors(&app.config) {
        router = router.layer(cors);
    }
    router
        .layer(from_fn(observe::observe))
        .with_state(app.clone())
}
