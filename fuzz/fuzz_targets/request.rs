//! Any bytes, as a file or as the body of any route, get an answer or a problem. A first line that
//! opens with `?` is the query string.
#![no_main]

use std::sync::LazyLock;
use std::time::Instant;

use flipflop::internal::request::*;
use flipflop::internal::{Audience, Budget, Engine, Format, Job, Limits, Problem, Resources, Task};

static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let limits = Limits {
        max_cells: 10_000,
        max_timeout_ms: 2,
        max_analyze_ms: 2,
        max_state_cap: 1000,
        ..Limits::default()
    };
    Engine::new(
        Resources {
            threads: 1,
            memory_budget_mb: 64,
            limits,
        },
        0,
    )
});

fn serve<J: Job>(input: &Input) -> Result<(), Problem> {
    let mut task = Task::<J>::read(
        &ENGINE,
        input,
        &Budget::new(&ENGINE.capacity),
        Instant::now(),
    )?;
    let answer = task.run(Audience::Nobody)?;
    J::FORMATS
        .iter()
        .chain(&[Format::Text])
        .for_each(|&format| {
            task.job
                .write(&answer, format, &mut Vec::new())
                .expect("an answer encodes")
        });
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = decode(bytes) else { return };
    let (query, body) = text
        .strip_prefix('?')
        .and_then(|rest| rest.split_once('\n'))
        .unwrap_or(("", &text));
    let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
    let options: Vec<_> = pairs
        .map(|(name, value)| (name.into(), value.into()))
        .collect();
    let routes = [
        serve::<SolveRequest>,
        serve::<BatchRequest>,
        serve::<CheckRequest>,
        serve::<GenerateRequest>,
        serve::<InspectRequest>,
        serve::<CompareRequest>,
        serve::<AnalyzeRequest>,
    ];
    for text in json_lines(body)
        .into_iter()
        .flatten()
        .map(|(_, line)| line)
        .take(2)
        .chain([body])
    {
        let input = Input {
            text,
            options: &options,
            form: bytes.len() % 2 == 1,
        };
        for problem in routes.iter().filter_map(|route| route(&input).err()) {
            assert!(
                problem.status != 500 && !problem.detail.contains(char::is_control),
                "{problem:?}"
            );
        }
    }
    assert_eq!(ENGINE.capacity.memory.reserved(), 0);
});
