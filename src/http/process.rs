//! The metrics that Prometheus has for every process, under their standard names.
//!
//! They are written out here, and not through the recorder, because its counters hold only whole
//! numbers. CPU time in whole seconds would make its rate jump.

struct Metric {
    name: &'static str,
    kind: &'static str,
    help: &'static str,
    /// `None` if the system does not tell, as without `/proc`.
    value: Option<f64>,
}

/// The metrics as they stand now, in the text exposition format.
pub fn render() -> String {
    let mut text = String::new();
    for metric in measure() {
        let Some(value) = metric.value else { continue };
        let name = metric.name;
        text += &format!("# HELP {name} {}\n", metric.help);
        text += &format!("# TYPE {name} {}\n", metric.kind);
        text += &format!("{name} {value}\n\n");
    }
    text
}

fn measure() -> [Metric; 7] {
    let process = metrics_process::collector::collect();
    [
        Metric {
            name: "process_cpu_seconds_total",
            kind: "counter",
            help: "CPU time used, in the program and in the system for it",
            value: process.cpu_seconds_total,
        },
        gauge(
            "process_resident_memory_bytes",
            "Memory in use",
            process.resident_memory_bytes,
        ),
        gauge(
            "process_virtual_memory_bytes",
            "Address space in use",
            process.virtual_memory_bytes,
        ),
        gauge(
            "process_open_fds",
            "Open files and sockets",
            process.open_fds,
        ),
        gauge(
            "process_max_fds",
            "The limit on open files and sockets",
            process.max_fds,
        ),
        gauge("process_threads", "Threads", process.threads),
        gauge(
            "process_start_time_seconds",
            "When the process started, in seconds since 1970",
            process.start_time_seconds,
        ),
    ]
}

fn gauge(name: &'static str, help: &'static str, value: Option<u64>) -> Metric {
    Metric {
        name,
        kind: "gauge",
        help,
        value: value.map(|value| value as f64),
    }
}
