//! Serves the one page, to this machine only.

use anyhow::{Result, anyhow};
use std::path::Path;
use tiny_http::{Header, Response, Server};

const USUAL_PORT: u16 = 8000;

pub fn serve(page: &Path, port: Option<u16>) -> Result<()> {
    let listen = |port| {
        Server::http(("127.0.0.1", port)).map_err(|error| anyhow!("Cannot listen on port {port}: {error}"))
    };
    let server = port.map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen)?;
    println!("Animat Lab is at http://{}/ (Ctrl+C stops it)", server.server_addr());
    let html: Header = "Content-Type: text/html; charset=utf-8".parse().expect("a well-formed header");
    for request in server.incoming_requests() {
        let response = match request.url().split('?').next() {
            Some("/" | "/index.html") => Response::from_data(std::fs::read(page)?).with_header(html.clone()),
            _ => Response::from_string("Not found").with_status_code(404),
        };
        // A browser that hangs up early is no reason to stop.
        request.respond(response).ok();
    }
    Ok(())
}
