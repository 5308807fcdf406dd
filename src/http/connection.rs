//! Serves one connection, with its time-outs, and closes it without losing the last answer.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes, HttpBody};
use axum::http::header::CONNECTION;
use axum::http::{HeaderValue, Request, Response};
use futures_util::TryFutureExt;
use hyper::body::{Frame, Incoming, SizeHint};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_io_timeout::TimeoutWriter;
use tokio_util::sync::CancellationToken;
use tower_service::Service;

use super::slots::{Answering, Slot};
use super::socket::Socket;
use super::{App, ids};
use crate::service::allow_identity;

/// Marks the request of a connection beyond the limit, which is there only to be refused.
#[derive(Clone, Copy)]
pub struct OverLimit;

/// The most bytes in a request's line and headers, and in a connection's buffers.
const BUFFER: usize = 64 << 10;
/// How long a connection beyond the limit has to send its request.
const OVER_LIMIT_WAIT: Duration = Duration::from_secs(1);
/// The longest that a closing connection goes on reading what the client still sends.
const LINGER: Duration = Duration::from_secs(5);
/// A pause of this length shows that the client has sent all that it will.
const LINGER_PAUSE: Duration = Duration::from_millis(200);

/// The terms on which a connection was accepted.
pub struct Admission {
    pub peer: SocketAddr,
    pub slot: Arc<Slot>,
    pub is_over_limit: bool,
}

/// Ends when the connection has closed, or at once when its slot is wanted for another.
pub async fn serve(
    stream: TcpStream,
    admission: Admission,
    app: Arc<App>,
    router: Router,
    closing: CancellationToken,
) {
    let socket = Socket::new(stream, admission.slot.clone());
    let whole_life = async {
        tokio::select! {
            biased;
            () = answer_requests(&socket, &admission, &app, router, closing) => {}
            () = socket.hung_up() => {}
        }
        let _ = timeout(LINGER, linger(&socket)).await;
    };
    tokio::select! {
        biased;
        () = admission.slot.evicted() => {}
        () = whole_life => {}
    }
}

/// Speaks HTTP until either side ends it. Once `closing` is cancelled, no new request is taken.
async fn answer_requests(
    socket: &Socket,
    admission: &Admission,
    app: &App,
    router: Router,
    closing: CancellationToken,
) {
    let mut writer = TimeoutWriter::new(socket);
    writer.set_timeout(Some(app.config.write_timeout_ms));
    let writer = pin!(writer);

    let wait_for_headers = if admission.is_over_limit {
        OVER_LIMIT_WAIT
    } else {
        app.config.idle_timeout_ms
    };
    let service = service_fn(|request| answer(request, admission, app, router.clone()));
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(wait_for_headers)
        .max_buf_size(BUFFER)
        .serve_connection(TokioIo::new(writer), service);
    let mut connection = pin!(connection);

    // An error here is the client's doing, and its request has been recorded.
    let ended = closing.run_until_cancelled(connection.as_mut()).await;
    if ended.is_none() {
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}

/// Hands one request to the router. The connection is busy from this call on, and not only from
/// the first poll of its result.
fn answer(
    mut request: Request<Incoming>,
    admission: &Admission,
    app: &App,
    mut router: Router,
) -> impl Future<Output = Result<Response<AnswerBody>, Infallible>> {
    let answering = admission.slot.answer();
    allow_identity(request.headers_mut());
    ids::drop_unfit(request.headers_mut());
    request.extensions_mut().insert(admission.peer);
    if admission.is_over_limit {
        request.extensions_mut().insert(OverLimit);
    }
    router.call(request).map_ok(move |mut response| {
        if admission.is_over_limit || app.draining.is_cancelled() {
            let close = HeaderValue::from_static("close");
            response.headers_mut().insert(CONNECTION, close);
        }
        response.map(|body| AnswerBody {
            body,
            _answering: answering,
        })
    })
}

/// An answer's body, which keeps its connection from counting as idle.
struct AnswerBody {
    body: Body,
    _answering: Answering,
}

impl HttpBody for AnswerBody {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        Pin::new(&mut self.body).poll_frame(context)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

/// Closing a socket with unread bytes resets it, and a client that is still sending its body would
/// never see the refusal. So those bytes are read and dropped, for as long as they keep coming.
async fn linger(mut stream: &Socket) {
    let _ = stream.shutdown().await;
    let mut dropped = vec![0; BUFFER];
    loop {
        let read = timeout(LINGER_PAUSE, stream.read(&mut dropped)).await;
        let is_still_sending = matches!(read, Ok(Ok(1..)));
        if !is_still_sending {
            return;
        }
    }
}
