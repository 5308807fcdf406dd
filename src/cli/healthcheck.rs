//! The container's probe, since an image on `scratch` has no curl.

use std::io::{self, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use crate::http::Address;

const PATIENCE: Duration = Duration::from_secs(2);
/// Far more than the answer of `/healthz` has.
const MOST_BYTES: u64 = 4096;

pub fn probe(address: &Address) -> io::Result<()> {
    let port = address.port;
    // A service that listens on every address is reached on IPv4's loopback, which a
    // container has even where IPv6 is switched off.
    let host = match address.host.trim_matches(['[', ']']) {
        "0.0.0.0" | "::" => "127.0.0.1",
        host => host,
    };
    ask_for_health(host, port)
        .map_err(|error| io::Error::other(format!("no healthy service on {host}:{port}: {error}")))
}

fn ask_for_health(host: &str, port: u16) -> io::Result<()> {
    let mut addresses = (host, port).to_socket_addrs()?;
    let address = addresses.next().ok_or(io::ErrorKind::AddrNotAvailable)?;
    let mut stream = TcpStream::connect_timeout(&address, PATIENCE)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")?;

    let mut response = Vec::new();
    stream.take(MOST_BYTES).read_to_end(&mut response)?;
    if !response.starts_with(b"HTTP/1.1 200 ") {
        return Err(io::Error::other("the status is not 200"));
    }
    Ok(())
}
