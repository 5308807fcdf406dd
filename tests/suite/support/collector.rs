//! A collector of traces on loopback, which speaks OTLP over HTTP.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use opentelemetry_proto::tonic::collector::trace::v1::ExportTraceServiceRequest;
use opentelemetry_proto::tonic::trace::v1::Span;
use prost::Message;

#[derive(Clone, Copy, PartialEq)]
pub enum Temper {
    Prompt,
    /// It takes exports, and never answers.
    Stalled,
}

#[derive(Clone)]
pub struct Export {
    /// The request's line and headers, in lower case.
    pub head: String,
    pub body: ExportTraceServiceRequest,
}

pub struct Collector {
    pub url: String,
    exports: Arc<Mutex<Vec<Export>>>,
}

impl Collector {
    pub fn start(temper: Temper) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let exports = Arc::new(Mutex::new(Vec::new()));
        let kept = exports.clone();
        thread::spawn(move || {
            for stream in listener.incoming() {
                let kept = kept.clone();
                thread::spawn(move || collect(&stream?, temper, &kept));
            }
        });
        Self { url, exports }
    }

    pub fn exports(&self) -> Vec<Export> {
        self.exports.lock().unwrap().clone()
    }

    pub fn spans(&self) -> Vec<Span> {
        let exports = self.exports().into_iter();
        let resources = exports.flat_map(|export| export.body.resource_spans);
        let scopes = resources.flat_map(|resource| resource.scope_spans);
        scopes.flat_map(|scope| scope.spans).collect()
    }
}

fn collect(mut stream: &TcpStream, temper: Temper, exports: &Mutex<Vec<Export>>) -> io::Result<()> {
    let mut reader = BufReader::new(stream);
    loop {
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            if reader.read_line(&mut head)? == 0 {
                return Ok(());
            }
        }
        let head = head.to_lowercase();
        let length = head
            .lines()
            .find_map(|line| line.strip_prefix("content-length: "));
        let mut bytes = vec![0; length.unwrap().parse().unwrap()];
        reader.read_exact(&mut bytes)?;

        let body = ExportTraceServiceRequest::decode(bytes.as_slice()).unwrap();
        exports.lock().unwrap().push(Export { head, body });
        if temper == Temper::Prompt {
            stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n")?;
        }
    }
}
