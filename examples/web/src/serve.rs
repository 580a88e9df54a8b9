//! Builds the WebAssembly module into page/, and serves that folder to this computer only.

use std::error::Error;
use std::net::Ipv4Addr;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use tiny_http::{Header, Request, Response, Server};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const TARGET: &str = "wasm32-unknown-unknown";
const USAGE: &str =
    "usage: serve [--port P | --build-only]   (8000 by default; 0 picks a free port)";

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let result = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => serve(8000),
        ["--port", port] => match port.parse() {
            Ok(port) => serve(port),
            Err(_) => Err(format!("--port {port}: expected a number up to 65535").into()),
        },
        ["--build-only"] => build(),
        ["--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => Err(USAGE.into()),
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn build() -> Result<()> {
    if !has_target() {
        eprintln!("Adding the target {TARGET} with rustup");
        run(Command::new("rustup").args(["target", "add", TARGET]))?;
    }
    let root = Path::new(ROOT);
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--lib", "--release", "--target", TARGET]);
    run(cargo.args(["--target-dir", "target"]).current_dir(root))?;
    let module = root.join(format!("target/{TARGET}/release/backtrail_web.wasm"));
    fs::copy(module, root.join("page/backtrail.wasm"))?;
    Ok(())
}

fn has_target() -> bool {
    let question = ["--print", "target-libdir", "--target", TARGET];
    let answer = Command::new("rustc").args(question).output();
    answer.is_ok_and(|answer| Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir())
}

fn run(command: &mut Command) -> Result<()> {
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("{command:?} failed: {status}").into()),
        Err(error) => Err(format!("cannot run {command:?}: {error}").into()),
    }
}

fn serve(port: u16) -> Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| format!("port {port}: {error}; choose another with --port"))?;
    build()?;
    println!("Serving http://{}/ until Ctrl-C", server.server_addr());
    for request in server.incoming_requests() {
        // A browser may hang up at any time.
        let _ = respond(request);
    }
    Ok(())
}

fn respond(request: Request) -> std::io::Result<()> {
    let Some((bytes, media_type)) = page_file(request.url()) else {
        return request.respond(Response::from_string("not found").with_status_code(404));
    };
    let mut response = Response::from_data(bytes);
    for (name, value) in [("Content-Type", media_type), ("Cache-Control", "no-cache")] {
        response.add_header(Header::from_bytes(name, value).expect("the header is ASCII"));
    }
    request.respond(response)
}

/// Only a plain name of a known type is looked up, so no request leaves the folder.
fn page_file(url: &str) -> Option<(Vec<u8>, &'static str)> {
    let name = match url.split('?').next()?.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    };
    let (stem, extension) = name.split_once('.')?;
    let media_type = match extension {
        _ if !stem.bytes().all(|byte| byte.is_ascii_lowercase()) => return None,
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        "wasm" => "application/wasm",
        _ => return None,
    };
    let bytes = fs::read(Path::new(ROOT).join("page").join(name)).ok()?;
    Some((bytes, media_type))
}
