//! Sends spans to a collector by OTLP, if the standard `OTEL_*` variables name one.
//!
//! Spans wait in a bounded queue for a thread of their own, and are dropped while it is full. So a
//! collector that is slow or gone holds up no request.

use std::net::IpAddr;
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, fs, io};

use axum::http::{HeaderMap, Request, Response};
use bytes::Bytes;
use opentelemetry::propagation::TextMapPropagator;
use opentelemetry::trace::{Status, TraceContextExt, TracerProvider};
use opentelemetry::{Context, KeyValue, Value};
use opentelemetry_http::{HeaderExtractor, HttpClient, HttpError};
use opentelemetry_otlp::{Protocol, SpanExporter, WithExportConfig, WithHttpConfig};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::propagation::TraceContextPropagator;
use opentelemetry_sdk::resource::EnvResourceDetector;
use opentelemetry_sdk::trace::{SdkTracer, SdkTracerProvider};
use tracing::Span;
use tracing_opentelemetry::OpenTelemetrySpanExt;
use ureq::tls::{PemItem, RootCerts, TlsConfig};

use crate::api::Named;
use crate::service::Facts;

/// How long one export may take, unless a variable says otherwise.
const USUAL_TIMEOUT_MS: u64 = 10_000;
/// How long the process waits for the last spans to go, when it stops.
const LAST_EXPORT: Duration = Duration::from_secs(2);

static PROVIDER: OnceLock<SdkTracerProvider> = OnceLock::new();

pub fn is_on() -> bool {
    PROVIDER.get().is_some()
}

/// `None` if no export is asked for.
pub fn start() -> io::Result<Option<SdkTracer>> {
    let is_disabled =
        env::var("OTEL_SDK_DISABLED").is_ok_and(|value| value.eq_ignore_ascii_case("true"));
    let exporters = env::var("OTEL_TRACES_EXPORTER").unwrap_or_default();
    let is_by_otlp = exporters.is_empty() || exporters.to_ascii_lowercase().contains("otlp");
    if is_disabled || !is_by_otlp || setting("ENDPOINT").is_none() {
        return Ok(None);
    }
    let exporter =
        exporter().map_err(|cause| io::Error::other(format!("cannot export traces: {cause}")))?;
    let provider = SdkTracerProvider::builder()
        .with_resource(resource())
        .with_batch_exporter(exporter)
        .build();
    let provider = PROVIDER.get_or_init(|| provider);
    Ok(Some(provider.tracer("flipflop")))
}

/// Sends the spans that are left.
pub fn finish() {
    let Some(provider) = PROVIDER.get() else {
        return;
    };
    if let Err(error) = provider.shutdown_with_timeout(LAST_EXPORT) {
        tracing::warn!(%error, "the last spans were not sent");
    }
}

/// A setting of the exporter: the one for traces, or else the one for all signals.
fn setting(name: &str) -> Option<String> {
    let read = |prefix| {
        env::var(format!("{prefix}_{name}"))
            .ok()
            .filter(|value| !value.is_empty())
    };
    read("OTEL_EXPORTER_OTLP_TRACES").or_else(|| read("OTEL_EXPORTER_OTLP"))
}

fn exporter() -> Result<SpanExporter, HttpError> {
    // The exporter would take these for mistakes to pass over, and no span would ever arrive.
    if !matches!(
        setting("PROTOCOL").as_deref(),
        None | Some("http/protobuf" | "http/json")
    ) {
        return Err("OTEL_EXPORTER_OTLP_PROTOCOL must be http/protobuf or http/json".into());
    }
    if setting("ENDPOINT").is_some_and(|url| !url.contains("://")) {
        return Err(
            "OTEL_EXPORTER_OTLP_ENDPOINT must be a URL, such as http://collector:4318".into(),
        );
    }
    let mut exporter = SpanExporter::builder()
        .with_http()
        .with_http_client(Client::new()?);
    if setting("PROTOCOL").is_none() {
        exporter = exporter.with_protocol(Protocol::HttpBinary);
    }
    Ok(exporter.build()?)
}

/// Who sends the spans. The variables have the last word.
fn resource() -> Resource {
    let mut resource = Resource::builder()
        .with_service_name("flipflop")
        .with_attribute(KeyValue::new("service.version", env!("CARGO_PKG_VERSION")))
        .with_detector(Box::new(EnvResourceDetector::new()));
    if let Ok(name) = env::var("OTEL_SERVICE_NAME")
        && !name.is_empty()
    {
        resource = resource.with_service_name(name);
    }
    resource.build()
}

/// The exporter's own clients need the system's root certificates, which the image does not have.
#[derive(Debug)]
struct Client(ureq::Agent);

impl Client {
    fn new() -> Result<Self, HttpError> {
        let mut tls = TlsConfig::builder();
        if let Some(path) = setting("CERTIFICATE") {
            let pem = fs::read(&path)
                .map_err(|error| format!("OTEL_EXPORTER_OTLP_CERTIFICATE {path}: {error}"))?;
            let mut roots = Vec::new();
            for item in ureq::tls::parse_pem(&pem) {
                if let PemItem::Certificate(root) = item? {
                    roots.push(root);
                }
            }
            tls = tls.root_certs(RootCerts::from(roots));
        }
        let timeout_ms = setting("TIMEOUT").and_then(|text| text.parse().ok());
        let timeout = Duration::from_millis(timeout_ms.unwrap_or(USUAL_TIMEOUT_MS));
        let config = ureq::Agent::config_builder()
            .timeout_global(Some(timeout))
            .http_status_as_error(false)
            .tls_config(tls.build());
        Ok(Self(config.build().into()))
    }
}

#[async_trait::async_trait]
impl HttpClient for Client {
    /// It blocks, since the exporter has a thread to itself.
    async fn send_bytes(&self, request: Request<Bytes>) -> Result<Response<Bytes>, HttpError> {
        let sent = self.0.run(request.map(Vec::from));
        if let Err(error) = &sent {
            // The exporter would say only "network error", even for a certificate that is not trusted.
            tracing::warn!(%error, "the collector cannot be reached");
        }
        let (head, mut body) = sent?.into_parts();
        Ok(Response::from_parts(head, body.read_to_vec()?.into()))
    }
}

/// A request's span, as the collector gets it.
pub struct ExportedSpan {
    context: Context,
    pub trace_id: String,
}

impl ExportedSpan {
    /// Puts a new span under the caller's trace, if the headers name one.
    pub fn new(span: &Span, headers: &HeaderMap) -> Self {
        let caller = TraceContextPropagator::new().extract(&HeaderExtractor(headers));
        // This fails only for a span that has been entered.
        let _ = span.set_parent(caller);
        let context = span.context();
        let trace_id = context.span().span_context().trace_id().to_string();
        Self { context, trace_id }
    }

    /// In the words of OpenTelemetry's conventions for HTTP.
    pub fn describe_request(
        &self,
        method: &'static str,
        route: &str,
        status: u16,
        peer: Option<IpAddr>,
    ) {
        self.context.span().update_name(format!("{method} {route}"));
        self.set("http.request.method", Some(method));
        self.set("http.route", Some(route.to_owned()));
        self.set("http.response.status_code", Some(i64::from(status)));
        self.set("network.peer.address", peer.map(|peer| peer.to_string()));
        if status >= 500 {
            self.context.span().set_status(Status::error(""));
        }
    }

    /// In the words of the log.
    pub fn describe_work(&self, facts: &Facts) {
        self.set("key", facts.key.clone());
        self.set("code", facts.code());
        self.set("resource", facts.resource());
        self.set("outcome", facts.outcome.map(Named::name));
        self.set("stopped", facts.stopped.map(Named::name));
        self.set("rows", facts.rows.map(|rows| rows as i64));
        self.set("cols", facts.cols.map(|cols| cols as i64));
        self.set("states", facts.states.map(i64::from));
        self.set("puzzles", facts.puzzles.map(|puzzles| puzzles as i64));
        self.set("waited_us", facts.waited_us.map(|micros| micros as i64));
        self.set("cpu_us", facts.cpu_us.map(|micros| micros as i64));
    }

    fn set(&self, name: &'static str, value: Option<impl Into<Value>>) {
        if let Some(value) = value {
            self.context
                .span()
                .set_attribute(KeyValue::new(name, value));
        }
    }
}
