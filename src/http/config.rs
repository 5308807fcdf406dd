//! The flags of `flipflop serve`.

use std::path::PathBuf;
use std::time::Duration;

use axum::http::{HeaderValue, Uri};
use clap::builder::{RangedU64ValueParser, TypedValueParser};
use tracing::level_filters::LevelFilter;

use crate::service::Resources;

/// The largest value of a flag that counts jobs or connections.
const MOST_COUNT: u64 = 1 << 20;
/// The largest value of a flag that gives a time: one day.
const MOST_MILLIS: u64 = 86_400_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

#[derive(Debug, clap::Args)]
pub struct Address {
    /// The address to listen on; :: for all of them, or 0.0.0.0 for all of IPv4
    #[arg(long, default_value = "127.0.0.1")]
    pub host: String,
    /// The port to listen on; PORT sets it too
    #[arg(long, default_value_t = 8080)]
    pub port: u16,
}

#[derive(clap::Args)]
pub struct Config {
    #[command(flatten)]
    pub address: Address,
    /// Requires `Authorization: Bearer <KEY>` on /v1/*
    #[arg(long, value_name = "KEY", hide_env_values = true)]
    pub api_key: Option<String>,
    /// Requires any one of the keys on this file's lines; a change applies within a second
    #[arg(long, value_name = "FILE", conflicts_with = "api_key")]
    pub api_key_file: Option<PathBuf>,
    /// Origins whose pages may call the API, such as `https://example.com`
    #[arg(long, value_name = "ORIGINS", value_delimiter = ',', value_parser = origin)]
    pub cors_origins: Vec<HeaderValue>,
    /// Long jobs beyond one for each thread; all of them take turns
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = count(0))]
    pub queue: usize,
    /// Open connections; fewer if the limit on open files cannot be raised to fit them
    #[arg(long, value_name = "N", default_value_t = 900, value_parser = count(1))]
    pub max_connections: usize,
    /// How long a connection may take to send a request's headers, or sit idle
    #[arg(long, value_name = "MS", default_value = "75000", value_parser = millis(1))]
    pub idle_timeout_ms: Duration,
    /// How long a request's body may take to arrive
    #[arg(long, value_name = "MS", default_value = "30000", value_parser = millis(1))]
    pub body_timeout_ms: Duration,
    /// How long a client may leave an answer unread
    #[arg(long, value_name = "MS", default_value = "15000", value_parser = millis(1))]
    pub write_timeout_ms: Duration,
    /// After SIGTERM, how long the listener stays open while /readyz fails
    #[arg(long, value_name = "MS", default_value = "0", value_parser = millis(0))]
    pub drain_ms: Duration,
    /// After that, how long running searches have to give their best so far
    #[arg(long, value_name = "MS", default_value = "5000", value_parser = millis(0))]
    pub grace_ms: Duration,
    /// The form of the log on stderr
    #[arg(long, value_name = "FORMAT", value_enum, ignore_case = true)]
    #[arg(default_value_t = LogFormat::Text)]
    pub log_format: LogFormat,
    /// off, error, warn, info (a line for each request) or debug (probes too)
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    pub log_level: LevelFilter,
    #[command(flatten)]
    pub resources: Resources,
}

fn count(least: u64) -> impl TypedValueParser<Value = usize> {
    RangedU64ValueParser::<usize>::new().range(least..=MOST_COUNT)
}

fn millis(least: u64) -> impl TypedValueParser<Value = Duration> {
    RangedU64ValueParser::<u64>::new()
        .range(least..=MOST_MILLIS)
        .map(Duration::from_millis)
}

/// An origin as browsers send it: lower case, with no path, and without its scheme's usual port.
fn origin(text: &str) -> Result<HeaderValue, &'static str> {
    let origin = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let usual_port = if origin.starts_with("https:") {
        ":443"
    } else {
        ":80"
    };
    let origin = origin.strip_suffix(usual_port).unwrap_or(&origin);
    match origin.parse() {
        Ok(value) if is_scheme_and_host(origin) => Ok(value),
        _ => Err("write each origin in full, such as https://example.com"),
    }
}

/// Whether `text` is a URL with no path, query or wildcard.
fn is_scheme_and_host(text: &str) -> bool {
    let Ok(uri) = text.parse::<Uri>() else {
        return false;
    };
    let has_no_path = uri.path_and_query().is_some_and(|path| path == "/");
    uri.scheme().is_some() && has_no_path && !text.contains('*')
}
