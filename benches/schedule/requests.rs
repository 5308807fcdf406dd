//! Reads and runs requests as the commands do.

use std::sync::LazyLock;
use std::time::Instant;

use flipflop::Puzzle;
use flipflop::internal::{
    BatchRequest, Budget, Engine, Format, Input, Job, Limits, Resources, SolveRequest, Task,
};
use serde_json::Value;

static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    Engine::new(Resources {
        threads: 2,
        memory_budget_mb: 1024,
        limits: Limits::default(),
    })
});

fn read<J: Job>(request: &Value) -> Option<Task<'static, J>> {
    let text = request.to_string();
    let input = Input {
        text: &text,
        options: &[],
        is_labelled_form_or_json: true,
    };
    let budget = Budget::new(&ENGINE.capacity);
    Task::read(&ENGINE, &budget, Instant::now(), |quota| {
        J::read(&input, quota)
    })
    .ok()
}

/// The puzzle of a request of solve, unless that refuses it.
pub fn puzzle_of(request: &Value) -> Option<Puzzle> {
    Some(read::<SolveRequest>(request)?.job.parsed.puzzle)
}

/// The seconds that a batch takes once it is read, and its results.
pub fn run_batch(request: &Value) -> (f64, Vec<Value>) {
    let Task { job, mut context } = read::<BatchRequest>(request).expect("it is a batch");
    let start = Instant::now();
    let answer = job.run(&mut context).expect("it is answered");
    let seconds = start.elapsed().as_secs_f64();

    let mut text = Vec::new();
    job.write(&answer, Format::Json, &mut text)
        .expect("it encodes");
    let answer: Value = serde_json::from_slice(&text).expect("it is JSON");
    (
        seconds,
        answer["results"]
            .as_array()
            .expect("it has results")
            .clone(),
    )
}
