//! Errors, as RFC 9457 problem documents.

use std::time::Duration;

use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};
use utoipa::ToSchema;

use super::limits::Limit;
use super::named::named;
use crate::error::{Error, ErrorKind, READ_ONE_AT_A_TIME};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Code {
    MalformedBody,
    Unauthorized,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    BodyTooLarge,
    UnsupportedEncoding,
    InvalidField,
    UnknownField,
    EmptyBoard,
    RaggedBoard,
    UnknownSymbol,
    AmbiguousBoard,
    LimitExceeded,
    NotGenerated,
    Internal,
    Overloaded,
}

named!(Code, "A stable name for the kind of error.");

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Cause {
    Time,
    Impossible,
    OutOfReach,
    IllegalPress,
}

named!(
    Cause,
    "For `not_generated`: `time` if a longer `timeout_ms` might do, `out_of_reach` if none that \
     is allowed would, and `impossible` if too few such boards exist. For `invalid_field`: \
     `illegal_press` if the mode or `most_presses` forbids a press."
);

impl Code {
    /// Whether it says that a text cannot be read as a board.
    pub fn is_about_notation(self) -> bool {
        matches!(
            self,
            Self::RaggedBoard | Self::UnknownSymbol | Self::AmbiguousBoard
        )
    }

    /// A problem of this kind, with the HTTP status that goes with it.
    pub fn because(self, detail: impl Into<String>) -> Problem {
        let (status, title) = match self {
            Self::MalformedBody => (400, "Bad Request"),
            Self::Unauthorized => (401, "Unauthorized"),
            Self::NotFound => (404, "Not Found"),
            Self::MethodNotAllowed => (405, "Method Not Allowed"),
            Self::RequestTimeout => (408, "Request Timeout"),
            Self::BodyTooLarge => (413, "Content Too Large"),
            Self::UnsupportedEncoding => (415, "Unsupported Media Type"),
            Self::InvalidField
            | Self::UnknownField
            | Self::EmptyBoard
            | Self::RaggedBoard
            | Self::UnknownSymbol
            | Self::AmbiguousBoard
            | Self::LimitExceeded
            | Self::NotGenerated => (422, "Unprocessable Content"),
            Self::Internal => (500, "Internal Server Error"),
            Self::Overloaded => (503, "Service Unavailable"),
        };
        Problem {
            status,
            title,
            code: self,
            cause: None,
            detail: detail.into(),
            pointer: None,
            resource: None,
        }
    }
}

/// An error, as RFC 9457 describes it.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Problem {
    pub status: u16,
    pub title: &'static str,
    pub code: Code,
    /// Where one `code` covers cases that a program must tell apart.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub cause: Option<Cause>,
    /// The cause, the place and the mend, for people. Its wording may change.
    pub detail: String,
    /// A JSON Pointer to the field at fault, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub pointer: Option<String>,
    /// What the service ran out of, for its metrics.
    #[serde(skip)]
    pub resource: Option<&'static str>,
}

impl Problem {
    /// Puts the pointer, if any, inside the field at `pointer`.
    pub fn at(mut self, pointer: impl Into<String>) -> Self {
        let outer: String = pointer.into();
        let inner = self.pointer.as_deref().unwrap_or_default();
        self.pointer = Some(outer + inner);
        self
    }

    pub fn caused_by(self, cause: Cause) -> Self {
        Self {
            cause: Some(cause),
            ..self
        }
    }

    /// A refusal for want of `resource`.
    pub fn overloaded(resource: &'static str, reason: &str) -> Self {
        Self {
            resource: Some(resource),
            ..Code::Overloaded.because(format!("{reason}. Try again shortly."))
        }
    }

    pub fn body_too_large(limit: Limit) -> Self {
        Code::BodyTooLarge.because(format!(
            "The body has more bytes than the limit of {limit}."
        ))
    }

    pub fn malformed(error: serde_json::Error) -> Self {
        let hint = if error.is_eof() {
            "It may be cut short"
        } else {
            "Check its quotes, commas and brackets"
        };
        Code::MalformedBody.because(format!("The JSON is broken: {error}. {hint}."))
    }

    pub fn too_late(most_time: Duration) -> Self {
        Code::RequestTimeout.because(format!(
            "The body did not arrive within {} ms (--body-timeout-ms).",
            most_time.as_millis()
        ))
    }

    pub fn unsupported_encoding() -> Self {
        Code::UnsupportedEncoding
            .because("The only `Content-Encoding` that is read is `gzip`, applied once.")
    }

    pub fn queue_full() -> Self {
        let reason = "The service has as many long jobs of this kind as it can take (--queue)";
        Self::overloaded("queue", reason)
    }

    pub fn unauthorized() -> Self {
        Code::Unauthorized
            .because("This service needs its API key. Send `Authorization: Bearer <key>`.")
    }

    pub fn internal() -> Self {
        Code::Internal
            .because("The service hit a bug. Please report it, with the request that caused it.")
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let code = match error.kind() {
            ErrorKind::Empty => Code::EmptyBoard,
            ErrorKind::Ragged => Code::RaggedBoard,
            ErrorKind::UnknownSymbol => Code::UnknownSymbol,
            ErrorKind::Ambiguous => Code::AmbiguousBoard,
            ErrorKind::TooLarge => Code::LimitExceeded,
            ErrorKind::Invalid => Code::InvalidField,
            ErrorKind::NotGenerated => Code::NotGenerated,
            ErrorKind::Stopped(_) => Code::Overloaded,
        };
        let detail = error
            .to_string()
            .replace(READ_ONE_AT_A_TIME, "send them to /v1/batch");
        code.because(detail)
    }
}
