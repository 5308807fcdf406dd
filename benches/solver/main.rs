//! The solver's benchmarks, as Markdown tables. Name the ones to run: `cargo bench -- targets`.

mod measure;
mod targets;

use measure::*;

fn main() {
    let names: Vec<String> = std::env::args().skip(1).filter(|name| name != "--bench").collect();
    for name in names {
        match name.as_str() {
            "targets" => targets::run(),
            "vectors" => targets::instruction_sets(),
            "cut-off" => targets::cut_off(),
            "three" => println!("{:?}", prove(&random(38, 3, 0))),
            n => {
                let n: usize = n.parse().unwrap();
                println!("{:?} {:?}", prove(&all_on(n)), prove(&random(n, 2, 0)))
            }
        }
        println!();
    }
}
