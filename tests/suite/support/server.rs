//! The real program on a free port, and a client for it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value;
use ureq::http::{HeaderMap, Request};

use super::{eventually, program};

pub struct Server {
    pub child: Child,
    pub address: String,
    /// The log's first line, which `log` leaves out.
    pub greeting: String,
    log: Arc<Mutex<String>>,
    agent: ureq::Agent,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Reply {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_else(|_| panic!("{self:?}"))
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers
            .get(name)
            .map_or("", |value| value.to_str().unwrap())
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        self.json()
    }

    /// Checks that this is a whole problem document with `code`.
    #[track_caller]
    pub fn problem(&self, code: &str) -> Value {
        let problem = self.json();
        assert_eq!(problem["code"], code, "{problem}");
        assert_eq!(
            (self.header("content-type"), &problem["status"]),
            ("application/problem+json", &self.status.into())
        );
        assert!(
            problem["title"].is_string() && problem["detail"].is_string(),
            "{problem}"
        );
        problem
    }
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        Self::of(program().args(["serve", "--port", "0"]).args(flags))
    }

    /// Starts it from a shell that has first run `setup`.
    #[cfg(unix)]
    pub fn after(setup: &str, flags: &str) -> Self {
        let script = format!("{setup}; exec \"$0\" --port 0 {flags}");
        let arguments = ["-c", &script, env!("CARGO_BIN_EXE_flipflop")];
        Self::of(Command::new("/bin/sh").env_clear().args(arguments))
    }

    pub fn of(command: &mut Command) -> Self {
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap())
            .lines()
            .map_while(Result::ok);
        let first = lines.next().unwrap();
        let address = first
            .split_once("http://")
            .expect(&first)
            .1
            .split([' ', '"'])
            .next()
            .unwrap()
            .into();
        let log = Arc::new(Mutex::new(String::new()));
        let writer = log.clone();
        std::thread::spawn(move || {
            lines.for_each(|line| *writer.lock().unwrap() += &(line + "\n"))
        });
        let config = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None)
            .max_redirects(0);
        Self {
            child,
            address,
            greeting: first,
            log,
            agent: config.build().into(),
        }
    }

    pub fn send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: impl AsRef<[u8]>,
    ) -> Reply {
        let request = Request::builder()
            .method(method)
            .uri(format!("http://{}{path}", self.address));
        let request = headers.iter().fold(request, |request, &(name, value)| {
            request.header(name, value)
        });
        let response = match method {
            "POST" => self.agent.run(request.body(body.as_ref()).unwrap()),
            _ => self.agent.run(request.body(()).unwrap()),
        };
        let (head, mut body) = response.unwrap().into_parts();
        let text = body.with_config().limit(u64::MAX).read_to_string().unwrap();
        Reply {
            status: head.status.as_u16(),
            headers: head.headers,
            text,
        }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], "")
    }

    pub fn post(&self, path: &str, body: &Value) -> Reply {
        self.send("POST", path, &[], body.to_string())
    }

    #[track_caller]
    pub fn solve(&self, request: &Value) -> Value {
        self.post("/v1/solve", request).ok()
    }

    /// The solve answer as a PNG: each pixel's place in the palette, and the width.
    pub fn picture(&self, path: &str, request: &Value) -> (Vec<u8>, usize) {
        let post = ureq::post(format!("http://{}{path}", self.address));
        let post = post.config().proxy(None).build();
        let reply = post.header("accept", "image/png").send(request.to_string());
        let bytes = reply.unwrap().into_body().read_to_vec().unwrap();
        let decoder = png::Decoder::new(std::io::Cursor::new(bytes));
        let mut reader = decoder.read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut pixels).unwrap().width as usize;
        (pixels, width)
    }

    /// Opens a connection and sends these bytes.
    pub fn raw(&self, bytes: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(30)))
            .unwrap();
        stream.write_all(bytes.as_bytes()).unwrap();
        stream
    }

    /// Opens a connection that is not idle: the server waits for its request's body.
    pub fn busy_connection(&self) -> TcpStream {
        let mut stream =
            self.raw("POST /v1/solve HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n");
        let mut reply = [0; 25];
        stream.read_exact(&mut reply).unwrap();
        assert_eq!(&reply, b"HTTP/1.1 100 Continue\r\n\r\n");
        stream
    }

    /// Sends a request, and leaves its answer unread.
    pub fn begin(&self, path: &str, accept: &str, body: &Value) -> TcpStream {
        let body = body.to_string();
        let head =
            format!("POST {path} HTTP/1.1\r\nHost: test\r\nConnection: close\r\nAccept: {accept}");
        self.raw(&format!(
            "{head}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        ))
    }

    /// The value of one series, such as `name{label="value"}`.
    pub fn metric(&self, series: &str) -> f64 {
        let text = self.get("/metrics").text;
        text.lines()
            .find_map(|line| line.strip_prefix(series)?.strip_prefix(' ')?.parse().ok())
            .unwrap_or(f64::NAN)
    }

    #[track_caller]
    pub fn await_metric(&self, series: &str, value: f64) {
        eventually(|| self.metric(series) == value);
    }

    pub fn log(&self) -> String {
        self.log.lock().unwrap().clone()
    }

    #[cfg(unix)]
    pub fn terminate(&self) {
        super::signal(&self.child, "TERM");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// All that the server sends before it closes.
pub fn rest(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}
