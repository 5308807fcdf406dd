//! The answers of every route. Their doc comments are the spec's descriptions.

mod analysis;
mod digits;
mod generated;
mod info;
mod inspect;
mod progress;
mod race;
mod solve;

pub use analysis::{AnalyzeAnswer, AnalyzedBoard, Conclusion, Summary, median};
pub use digits::HexRows;
pub use generated::GenerateAnswer;
pub use info::{Health, Info};
pub use inspect::InspectAnswer;
pub use progress::{Progress, ProgressLine};
pub use race::{CompareAnswer, RaceResult};
pub use solve::{BatchAnswer, BatchResult, CheckAnswer, Failure, Proof, SolveAnswer, Status, Stopped};
