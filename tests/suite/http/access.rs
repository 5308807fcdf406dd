//! Who may call the API: keys, and the origins of pages.

use std::fs;
use std::path::PathBuf;

use crate::support::server::Server;
use crate::support::{dark, eventually, program, run};

#[test]
fn the_key_guards_only_the_api() {
    let server = Server::start(&["--api-key", "s3cret"]);
    let ask =
        |authorization| server.send("GET", "/v1/info", &[("authorization", authorization)], "");
    for wrong in [
        "",
        "s3cret",
        "Bearer ",
        "Bearer s3cre",
        "Bearer s3cret1",
        "Basic s3cret",
    ] {
        assert_eq!(
            (
                ask(wrong).problem("unauthorized")["status"].as_u64(),
                ask(wrong).header("www-authenticate")
            ),
            (Some(401), "Bearer")
        );
    }
    server.post("/v1/solve", &dark(2)).problem("unauthorized");
    assert_eq!(
        (ask("Bearer s3cret").status, ask("bearer  s3cret").status),
        (200, 200)
    );
    for open in [
        "/",
        "/docs",
        "/healthz",
        "/readyz",
        "/metrics",
        "/openapi.yaml",
    ] {
        assert_eq!(server.get(open).status, 200, "{open}");
    }
    assert_eq!(run(&["--api-key", ""], "").0, 1);
}

#[test]
fn only_configured_origins_get_cors() {
    let preflight = |server: &Server, origin| {
        let headers = [
            ("origin", origin),
            ("access-control-request-method", "POST"),
        ];
        server
            .send("OPTIONS", "/v1/solve", &headers, "")
            .header("access-control-allow-origin")
            .to_owned()
    };
    let server = Server::start(&[
        "--api-key",
        "k",
        "--cors-origins",
        "https://A.example/,https://b.example",
    ]);
    assert_eq!(preflight(&server, "https://a.example"), "https://a.example");
    assert_eq!(preflight(&server, "https://c.example"), "");
    assert_eq!(preflight(&Server::start(&[]), "https://a.example"), "");
    let refusal = server.send("GET", "/v1/info", &[("origin", "https://b.example")], "");
    assert_eq!(
        (
            refusal.status,
            refusal.header("access-control-allow-origin")
        ),
        (401, "https://b.example")
    );
    assert_eq!(run(&["--cors-origins", "*"], "").0, 2);
}

#[test]
fn a_key_may_end_in_the_newline_of_the_file_that_it_came_from() {
    let server = Server::start(&["--api-key", "sesame\r\n"]);
    assert!(admits(&server, "sesame"));
    assert_eq!(run(&["--api-key", " \n"], "").0, 1);
}

fn key_file(name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("keys-{name}"));
    fs::write(&path, contents).unwrap();
    path
}

fn admits(server: &Server, key: &str) -> bool {
    let authorization = format!("Bearer {key}");
    let reply = server.send("GET", "/v1/info", &[("authorization", &authorization)], "");
    assert!([200, 401].contains(&reply.status), "{reply:?}");
    reply.status == 200
}

#[test]
fn a_file_of_keys_is_read_as_editors_save_it() {
    let windows = "\u{feff}first\r\n\r\n#retired\r\n  second\t\r\n";
    let utf_16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    for contents in [
        b"first\nsecond",
        b"first\rsecond",
        windows.as_bytes(),
        &utf_16,
    ] {
        let path = key_file("spelt", contents);
        let server = Server::of(
            program()
                .env("FLIPFLOP_API_KEY_FILE", path)
                .args(["--port", "0"]),
        );
        assert!(server.greeting.contains("api_key_required=true"));
        assert!(admits(&server, "first") && admits(&server, "second"));
        for wrong in ["", "#retired", "retired", "firstsecond", "firs"] {
            assert!(!admits(&server, wrong), "{wrong}");
        }
    }
}

#[test]
fn a_key_is_rotated_with_no_gap_and_no_restart() {
    let path = key_file("rotated", "old-secret\n");
    let server = Server::start(&["--api-key-file", path.to_str().unwrap()]);
    assert!(!admits(&server, "new-secret"));

    fs::write(&path, "old-secret\nnew-secret\n").unwrap();
    eventually(|| {
        assert!(admits(&server, "old-secret"));
        admits(&server, "new-secret")
    });

    fs::write(&path, "new-secret\n").unwrap();
    eventually(|| {
        assert!(admits(&server, "new-secret"));
        !admits(&server, "old-secret")
    });
    eventually(|| server.log().contains("read the API keys again keys=1"));
    assert!(!server.log().contains("secret"));
}

#[test]
fn the_keys_are_what_the_file_says_now() {
    let path = key_file("spoilt", "sesame\n");
    let server = Server::start(&["--api-key-file", path.to_str().unwrap()]);
    let await_only = |keys: &[&str]| {
        server.await_metric("flipflop_api_keys", keys.len() as f64);
        for key in ["sesame", "other", "two words", "two", ""] {
            assert_eq!(admits(&server, key), keys.contains(&key), "{key}");
        }
    };
    let await_log = |words: &str| eventually(|| server.log().contains(words));
    await_only(&["sesame"]);

    fs::write(&path, "").unwrap();
    await_log("it has no key");
    await_only(&[]);

    fs::write(&path, "other\ntwo words\nsésame\n").unwrap();
    await_log("line 2 is no key, line 3 is no key");
    await_only(&["other"]);

    fs::remove_file(&path).unwrap();
    await_log("os error 2");
    await_only(&[]);

    fs::write(&path, "sesame\n").unwrap();
    await_only(&["sesame"]);

    fs::write(&path, "sesame\n".repeat(150_000)).unwrap();
    await_log("more than 1048576 bytes");
    await_only(&[]);
    assert!(!server.log().contains("words") && !server.log().contains("same"));
}

#[test]
fn a_bad_file_of_keys_stops_the_start_and_is_not_quoted() {
    let too_long = "secret\n".repeat(150_000);
    for (contents, words) in [
        ("", "it has no key"),
        ("#secret\n\n", "it has no key"),
        ("fine\r\n\r\nsecret # mine\r\n", "line 3 is no key"),
        ("secreté", "line 1 is no key"),
        (&too_long, "more than 1048576 bytes"),
    ] {
        let path = key_file("bad", contents);
        let path = path.to_str().unwrap();
        let (exit, _, stderr) = run(&["--port", "0", "--api-key-file", path], "");
        assert_eq!(exit, 1);
        assert!(stderr.contains(path) && stderr.contains(words), "{stderr}");
        assert!(!stderr.contains("secret"), "{stderr}");
    }
}

#[test]
fn a_file_that_is_missing_unnamed_or_beside_a_key_stops_the_start() {
    let good = key_file("good", "sesame");
    let good = good.to_str().unwrap();
    for variables in [
        &[("FLIPFLOP_API_KEY_FILE", "no-such-file")][..],
        &[("FLIPFLOP_API_KEY_FILE", "")],
        &[
            ("FLIPFLOP_API_KEY_FILE", good),
            ("FLIPFLOP_API_KEY", "other"),
        ],
    ] {
        let mut command = program();
        command
            .envs(variables.iter().copied())
            .args(["--port", "0"]);
        let output = command.output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(
            !output.status.success() && stderr.contains("--api-key-file"),
            "{stderr}"
        );
    }
}
