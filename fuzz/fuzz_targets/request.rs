//! Any bytes, as a file or as the body of any route, get an answer or a problem. A first line that
//! opens with `?` is the query string.
#![no_main]

use std::sync::LazyLock;
use std::time::Instant;

use flipflop::internal::*;

static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let limits = Limits {
        max_cells: 10_000,
        max_timeout_ms: 2,
        max_analyze_ms: 2,
        max_state_cap: 1000,
        ..Limits::default()
    };
    Engine::new(Resources {
        threads: 1,
        memory_budget_mb: 64,
        limits,
    })
});

/// How many lines of JSON Lines are also tried alone, as the commands would.
const LINES_TRIED: usize = 2;

type Route = fn(&Input) -> Result<(), Problem>;

const ROUTES: [Route; 7] = [
    serve::<SolveRequest>,
    serve::<BatchRequest>,
    serve::<CheckRequest>,
    serve::<GenerateRequest>,
    serve::<InspectRequest>,
    serve::<CompareRequest>,
    serve::<AnalyzeRequest>,
];

/// Reads a request, runs it, and writes its answer in each format.
fn serve<J: Job>(input: &Input) -> Result<(), Problem> {
    let budget = Budget::new(&ENGINE.capacity);
    let Task { job, mut context } = Task::read(&ENGINE, &budget, Instant::now(), |quota| {
        J::read(input, quota)
    })?;
    let answer = job.run(&mut context)?;
    for &format in J::FORMATS {
        if job.check_format(format).is_err() {
            continue;
        }
        let written = job.write(&answer, format, &mut Vec::new());
        written.expect("an answer encodes");
    }
    Ok(())
}

fn try_every_route(input: &Input) {
    for route in ROUTES {
        if let Err(problem) = route(input) {
            assert_ne!(problem.status, 500, "{problem:?}");
            assert!(!problem.detail.contains(char::is_control), "{problem:?}");
        }
    }
}

fn options_of(query: &str) -> Vec<(String, String)> {
    let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
    pairs
        .map(|(name, value)| (name.into(), value.into()))
        .collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = decode(bytes) else { return };
    let (query, body) = text
        .strip_prefix('?')
        .and_then(|rest| rest.split_once('\n'))
        .unwrap_or(("", &text));
    let options = options_of(query);
    let whole = Input {
        text: body,
        options: &options,
        is_labelled_form_or_json: bytes.len() % 2 == 1,
    };
    if let Body::Lines(lines) = Body::of(&whole) {
        for (_, text) in lines.take(LINES_TRIED) {
            try_every_route(&Input { text, ..whole });
        }
    }
    try_every_route(&whole);
    assert_eq!(ENGINE.capacity.memory.reserved(), 0);
});
