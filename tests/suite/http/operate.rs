use serde_json::{Value, json};

use crate::support::server::{Server, rest};
use crate::support::{dark, eventually, program, run};

#[test]
fn info_shows_what_flags_and_variables_set() {
    let variables = [
        ("PORT", "0"),
        ("FLIPFLOP_PORT", "tcp://10.0.0.1:80"),
        ("FLIPFLOP_THREADS", "3"),
        ("FLIPFLOP_MAX_BATCH", "7"),
    ];
    let server = Server::of(program().envs(variables).args(["--max-timeout-ms", "900"]));
    let info = server.get("/v1/info").ok();
    assert_eq!(
        (&info["threads"], &info["limits"]["max_batch"]),
        (&json!(3), &json!(7))
    );
    assert_eq!(
        (&info["version"], &info["limits"]["max_timeout_ms"]),
        (&json!(env!("CARGO_PKG_VERSION")), &json!(900))
    );
    assert_eq!(
        info["vector_instructions"],
        flipflop::internal::Cpu::current().name()
    );
    assert_eq!(server.solve(&dark(2))["moves"], 4);
}

#[test]
fn the_first_log_line_gives_the_settings_but_not_the_key() {
    let server = Server::start(&[
        "--threads",
        "3",
        "--memory-budget-mb",
        "77",
        "--api-key",
        "sesame",
    ]);
    for setting in ["threads=3", "memory_budget_mb=77", "api_key_required=true"] {
        assert!(server.greeting.contains(setting), "{}", server.greeting);
    }
    assert!(!server.greeting.contains("sesame"));
    assert!(
        Server::start(&[])
            .greeting
            .contains("api_key_required=false")
    );
}

#[test]
fn an_empty_variable_is_unset_but_an_empty_key_is_refused() {
    let names = [
        "THREADS",
        "HOST",
        "PORT",
        "CORS_ORIGINS",
        "LOG_LEVEL",
        "MAX_CELLS",
        "MEMORY_BUDGET_MB",
    ];
    let variables = names.map(|name| (format!("FLIPFLOP_{name}"), ""));
    Server::of(program().envs(variables).args(["--port", "0"])).solve(&dark(3));

    let output = program()
        .env("FLIPFLOP_API_KEY", "")
        .args(["--port", "0"])
        .output()
        .unwrap();
    assert!(
        !output.status.success()
            && String::from_utf8(output.stderr)
                .unwrap()
                .contains("--api-key")
    );
}

#[test]
fn a_near_miss_of_a_variable_stops_the_start() {
    for (name, meant) in [
        ("FLIPFLOP_APIKEY", "API_KEY"),
        ("flipflop_api_key", "API_KEY"),
        ("FLIPFLOP_KEY", "API_KEY"),
        ("FLIPFLOP_API_KEY_SECRET", "API_KEY"),
        ("FLIPFLOP_API_KEYFILE", "API_KEY_FILE"),
        ("FLIPFLOP_API_KEYS_FILE", "API_KEY_FILE"),
        ("FLIPFLOP_THREAD", "THREADS"),
        ("FLIPFLOP_MEMORY_BUDGET", "MEMORY_BUDGET_MB"),
    ] {
        let output = program()
            .env(name, "sesame")
            .args(["--port", "0"])
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert_eq!(
            String::from_utf8(output.stderr).unwrap(),
            format!("flipflop: there is no variable {name}. Did you mean FLIPFLOP_{meant}?\n")
        );
    }
    // Kubernetes sets the first five for Services named flipflop and flipflop-api.
    let others = [
        "SERVICE_HOST",
        "SERVICE_PORT",
        "PORT_8080_TCP",
        "API_PORT",
        "API_SERVICE_HOST",
        "URL",
        "HOME",
    ];
    let variables = others.map(|name| (format!("FLIPFLOP_{name}"), "x"));
    Server::of(program().envs(variables).args(["--port", "0"])).solve(&dark(3));
}

#[test]
fn what_kubernetes_sets_for_any_service_is_passed_over() {
    let mut command = program();
    for service in ["", "_API_KEY", "_API_KEYS", "_MAX_BATCH", "_LOG_LEVEL"] {
        for (ending, value) in [
            ("PORT", "udp://10.0.0.1:53"),
            ("PORT_80_TCP", "tcp://10.0.0.1:80"),
            ("PORT_80_TCP_ADDR", "10.0.0.1"),
            ("PORT_80_TCP_PORT", "80"),
            ("PORT_80_TCP_PROTO", "tcp"),
            ("SERVICE_HOST", "10.0.0.1"),
            ("SERVICE_PORT", "80"),
            ("SERVICE_PORT_HTTP", "80"),
        ] {
            command.env(format!("FLIPFLOP{service}_{ending}"), value);
        }
    }
    assert_eq!(
        Server::of(command.env("PORT", "0")).solve(&dark(2))["moves"],
        4
    );
}

#[test]
fn the_images_host_is_every_address_of_both_kinds() {
    let mut server = Server::start(&["--host", "::"]);
    let port = server.address.rsplit(':').next().unwrap().to_owned();
    server.address = format!("127.0.0.1:{port}");
    server.get("/healthz").ok();
    if std::net::TcpListener::bind("[::1]:0").is_ok() {
        server.address = format!("[::1]:{port}");
        server.get("/healthz").ok();
    }
    assert_eq!(
        run(&["healthcheck", "--host", "::", "--port", &port], "").0,
        0
    );
}

#[test]
fn large_answers_are_compressed_on_request() {
    let server = Server::start(&[]);
    let ask = |header: &str| {
        server.raw(&format!(
            "HEAD /openapi.json HTTP/1.1\r\nHost: test\r\nConnection: close\r\n{header}\r\n"
        ))
    };
    assert!(rest(ask("Accept-Encoding: gzip\r\n")).contains("content-encoding: gzip"));
    assert!(!rest(ask("")).contains("content-encoding"));
    let plain = server.send(
        "POST",
        "/v1/solve",
        &[("accept-encoding", "identity")],
        dark(200).to_string(),
    );
    assert_eq!(plain.header("content-length"), plain.text.len().to_string());
    assert_eq!(plain.ok()["presses"], server.solve(&dark(200))["presses"]);
}

#[test]
fn logs_carry_the_ids_and_nothing_else_of_the_callers() {
    let server = Server::start(&[
        "--log-format",
        "json",
        "--api-key",
        "s3cret",
        "--log-level",
        "debug",
    ]);
    let traceparent = "00-0123456789abcdef0123456789abcdef-0123456789abcdef-01";
    let headers = [
        ("authorization", "Bearer s3cret"),
        ("x-request-id", "mine-1"),
        ("traceparent", traceparent),
    ];
    assert_eq!(
        server
            .send("POST", "/v1/solve?symbols=QZ", &headers, "QZQZ/ZZQ")
            .header("x-request-id"),
        "mine-1"
    );
    let odd = server.send(
        "GET",
        "/QZQZ",
        &[("x-request-id", "QZ \"QZ"), ("traceparent", "QZQZ")],
        "",
    );
    assert_eq!(odd.header("x-request-id").len(), 16);
    eventually(|| server.log().lines().count() == 2);
    let log = server.log();
    let line: Value = serde_json::from_str(log.lines().next().unwrap()).unwrap();
    assert_eq!(
        [
            &line["request_id"],
            &line["traceparent"],
            &line["route"],
            &line["code"]
        ],
        ["mine-1", traceparent, "/v1/solve", "ragged_board"]
    );
    assert!(
        log.contains(odd.header("x-request-id")) && !log.contains("QZ") && !log.contains("s3cret"),
        "{log}"
    );
}

#[test]
fn metrics_count_under_bounded_labels() {
    let server = Server::start(&[]);
    for request in [dark(5), dark(5), json!({"board": ["10"]})] {
        server.solve(&request);
    }
    server.get("/one");
    server.get("/two");
    for (series, value) in [
        (
            r#"flipflop_requests_total{route="/v1/solve",status="200"}"#,
            3.0,
        ),
        (
            r#"flipflop_requests_total{route="unmatched",status="404"}"#,
            2.0,
        ),
        (
            r#"flipflop_request_duration_seconds_bucket{route="/v1/solve",le="+Inf"}"#,
            3.0,
        ),
        (r#"flipflop_solves_total{status="optimal"}"#, 2.0),
        (r#"flipflop_solves_total{status="unsolvable"}"#, 1.0),
        ("flipflop_plan_cache_misses_total", 2.0),
        ("flipflop_plan_cache_hits_total", 1.0),
    ] {
        assert_eq!(server.metric(series), value, "{series}");
    }
}

#[test]
fn a_metric_gives_the_version() {
    let version = env!("CARGO_PKG_VERSION");
    let series = format!(r#"flipflop_build_info{{version="{version}"}}"#);
    assert_eq!(Server::start(&[]).metric(&series), 1.0);
}

#[test]
#[cfg(target_os = "linux")]
fn the_process_metrics_are_those_of_the_process() {
    let server = Server::start(&[]);
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs_f64();
    let age = now - server.metric("process_start_time_seconds");
    assert!((-2.0..600.0).contains(&age), "{age}");

    let resident = server.metric("process_resident_memory_bytes");
    assert!(1e6 < resident && resident < server.metric("process_virtual_memory_bytes"));
    assert!(server.metric("process_threads") >= 2.0);

    let open = server.metric("process_open_fds");
    let _held = Vec::from_iter((0..10).map(|_| server.busy_connection()));
    server.await_metric("process_open_fds", open + 10.0);
    assert!(server.metric("process_max_fds") > open + 10.0);

    // CPU time is a counter that moves by less than whole seconds.
    let text = server.get("/metrics").text;
    assert!(text.contains("\n# TYPE process_cpu_seconds_total counter\n"));
    eventually(|| server.metric("process_cpu_seconds_total").fract() > 0.0);
}

#[test]
fn the_pages_and_their_files_are_served_under_a_policy() {
    let server = Server::start(&[]);
    for path in ["/", "/docs"] {
        let page = server.get(path);
        assert!(
            page.header("content-security-policy")
                .starts_with("default-src 'none'")
        );
        let links = page
            .text
            .split(" src=\"")
            .skip(1)
            .chain(page.text.split(" href=\"").skip(1));
        let links: Vec<_> = links
            .map(|rest| rest.split('"').next().unwrap())
            .filter(|link| !link.starts_with('#'))
            .collect();
        assert!(
            links.len() > 2
                && links.iter().all(|link| server
                    .get(&format!("/{}", link.trim_start_matches("./")))
                    .status
                    == 200),
            "{links:?}"
        );
    }
}

#[test]
fn a_file_that_the_browser_has_is_not_sent_again() {
    let server = Server::start(&[]);
    let replica = Server::start(&[]);
    let other = server.get("/page/page.css");
    let other = other.header("etag");
    for path in [
        "/",
        "/page/main.js",
        "/docs/swagger-ui.css",
        "/openapi.json",
    ] {
        let first = server.get(path);
        let tag = first.header("etag");
        let ask = |known: &str| replica.send("GET", path, &[("if-none-match", known)], "");
        for known in [
            tag,
            &format!("{other}, {tag}"),
            tag.trim_start_matches("W/"),
        ] {
            let again = ask(known);
            assert_eq!((again.status, again.text.as_str()), (304, ""), "{path}");
            assert_eq!(again.header("etag"), tag);
            assert_eq!(again.header("cache-control"), "no-cache");
        }
        assert_eq!(ask(other).text, first.text);
    }
}

#[test]
fn the_notices_are_served_and_printed() {
    let served = Server::start(&[]).get("/licenses").text;
    assert!(
        ["matchit v", "mimalloc", "SmartBear", "GNU C Library"]
            .iter()
            .all(|name| served.contains(name))
    );
    assert_eq!(crate::support::run(&["licenses"], "").1, served);
}

#[test]
fn headers_are_read_as_the_standards_say() {
    let server = Server::start(&[
        "--cors-origins",
        "https://a.example:443,http://b.example:80,http://c.example:443",
    ]);
    for coding in ["identity;q=0", "*;q=0", "br, identity;Q=0.000"] {
        let reply = server.send("GET", "/nowhere", &[("accept-encoding", coding)], "");
        assert_eq!(
            (reply.status, reply.problem("not_found")["status"].as_u64()),
            (404, Some(404))
        );
    }
    let reply = server.send(
        "POST",
        "/v1/solve",
        &[("accept", "text/plain;Q=0.1, application/json;q=0.5")],
        "1",
    );
    assert_eq!(reply.header("content-type"), "application/json");
    for origin in [
        "https://a.example",
        "http://b.example",
        "http://c.example:443",
    ] {
        let reply = server.send(
            "OPTIONS",
            "/v1/solve",
            &[
                ("origin", origin),
                ("access-control-request-method", "POST"),
            ],
            "",
        );
        assert_eq!(reply.header("access-control-allow-origin"), origin);
        assert!(
            reply
                .header("access-control-allow-headers")
                .contains("tracestate")
        );
    }
    let ask = |count| {
        rest(server.raw(&format!(
            "GET /healthz HTTP/1.1\r\n{}\r\n",
            "Connection: close\r\n".repeat(count)
        )))
    };
    assert!(ask(100).starts_with("HTTP/1.1 200") && ask(101).starts_with("HTTP/1.1 431"));
}

#[test]
fn an_invalid_traceparent_is_not_logged() {
    let (server, trace, span) = (Server::start(&[]), "ab".repeat(16), "cd".repeat(8));
    for invalid in [
        format!("ff-{trace}-{span}-01"),
        format!("00-{}-{span}-01", "0".repeat(32)),
        format!("00-{trace}-{}-01", "0".repeat(16)),
        format!("00-{}-{span}-01", trace.to_uppercase()),
    ] {
        server.send("GET", "/v1/info", &[("traceparent", &invalid)], "");
    }
    eventually(|| server.log().lines().count() == 4);
    assert!(!server.log().contains("traceparent"), "{}", server.log());
}
