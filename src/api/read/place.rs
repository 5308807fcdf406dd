//! Where a value stands in a request, and the problems that point there.

use std::fmt::{self, Display};

use crate::api::{Code, Problem};
use crate::puzzle::notation::excerpt;

/// Nothing in a request is deeper than a cell of a board in a list: `puzzles[0].board[1][2]`.
const MOST_STEPS: usize = 5;

#[derive(Clone, Copy)]
enum Step {
    Field(&'static str),
    Index(usize),
}

/// The way to a value, from the top of the request. It has a fixed size, so that giving each value
/// its place allocates nothing.
#[derive(Clone, Copy)]
pub struct Place {
    /// Innermost first, so that a new step always goes to slot 0. Writing it at `len` is slower:
    /// the processor must finish that write before it can copy the place.
    steps: [Step; MOST_STEPS],
    len: usize,
}

impl Default for Place {
    fn default() -> Self {
        Self {
            steps: [Step::Index(0); MOST_STEPS],
            len: 0,
        }
    }
}

impl Place {
    #[inline]
    pub fn field(self, name: &'static str) -> Self {
        self.with_step(Step::Field(name))
    }

    #[inline]
    pub fn index(self, index: usize) -> Self {
        self.with_step(Step::Index(index))
    }

    #[inline]
    fn with_step(self, step: Step) -> Self {
        if self.len == MOST_STEPS {
            return self;
        }
        let [first, second, third, fourth, _] = self.steps;
        Self {
            steps: [step, first, second, third, fourth],
            len: self.len + 1,
        }
    }

    fn steps(&self) -> impl Iterator<Item = &Step> {
        self.steps[..self.len].iter().rev()
    }

    /// The place as a JSON Pointer, such as `/puzzles/0/board`.
    pub fn pointer(&self) -> String {
        let written = |step: &Step| match step {
            Step::Field(name) => format!("/{name}"),
            Step::Index(index) => format!("/{index}"),
        };
        self.steps().map(written).collect()
    }

    /// A problem whose detail is this place's name, and then `rest`.
    pub fn refuse(&self, code: Code, rest: impl Display) -> Problem {
        code.because(format!("{self} {rest}.")).at(self.pointer())
    }

    pub fn invalid(&self, rest: impl Display) -> Problem {
        self.refuse(Code::InvalidField, rest)
    }

    pub fn missing(&self) -> Problem {
        self.invalid("is required")
    }

    /// The problem that the text `found` stands here, and not `what` should.
    pub fn expected(&self, what: impl Display, found: &str) -> Problem {
        self.invalid(format_args!("must be {what}, not `{}`", excerpt(found)))
    }

    /// Points an error here, unless it already points somewhere.
    pub fn blame(&self, error: impl Into<Problem>) -> Problem {
        let problem = error.into();
        if problem.pointer.is_some() {
            return problem;
        }
        problem.at(self.pointer())
    }
}

/// The place as a message names it, such as `puzzles[0].board`.
impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("`")?;
        for (at, step) in self.steps().enumerate() {
            match step {
                Step::Field(name) if at == 0 => f.write_str(name)?,
                Step::Field(name) => write!(f, ".{name}")?,
                Step::Index(index) => write!(f, "[{index}]")?,
            }
        }
        f.write_str("`")
    }
}

#[cfg(test)]
mod tests {
    use super::Place;

    #[test]
    fn a_place_has_a_pointer_and_a_name() {
        let place = Place::default().field("puzzles").index(3).field("board");
        assert_eq!(place.pointer(), "/puzzles/3/board");
        assert_eq!(place.to_string(), "`puzzles[3].board`");
    }
}
