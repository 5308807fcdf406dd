//! The answers of every route. Their doc comments are the spec's descriptions.

mod analysis;
mod batch;
mod check;
mod digits;
mod generated;
mod info;
mod inspect;
mod optional;
mod par;
mod presses;
mod progress;
mod race;
mod solve;
mod status;
mod timing;

pub use analysis::{AnalyzeAnswer, AnalyzedBoard, Conclusion, Summary};
pub use batch::{BatchAnswer, BatchResult, Failure};
pub use check::CheckAnswer;
pub use digits::HexRows;
pub use generated::GenerateAnswer;
pub use info::{Health, Info};
pub use inspect::{Hardest, InspectAnswer};
pub use par::ParVerdict;
pub use presses::PressList;
pub use progress::{Progress, ProgressLine};
pub use race::{CompareAnswer, RaceResult};
pub use solve::{Nearest, SolveAnswer};
pub use status::{Proof, SolutionsStopped, Status, Stopped};
pub use timing::median;
