//! A button, and how it is pressed.

/// One button, pressed some number of times in a row in one direction. To a player, that is a
/// *turn*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    pub button: usize,
    /// It is negative if the presses go backwards.
    pub times: i32,
}

impl Press {
    /// The moves that a player spends on it.
    pub fn moves(self) -> u64 {
        self.times.unsigned_abs().into()
    }

    pub fn is_backwards(self) -> bool {
        self.times < 0
    }

    /// The first of its presses alone.
    pub fn once(self) -> Self {
        let times = self.times.signum();
        Self { times, ..self }
    }

    /// As many presses the other way.
    pub fn undoing(self) -> Self {
        let times = -self.times;
        Self { times, ..self }
    }

    /// The presses forwards, fewer than a full turn, that do the same to cells that go round.
    pub fn digit(self, states: u8) -> u8 {
        self.times.rem_euclid(states.into()) as u8
    }
}

/// The library's callers give a press as a button and how often.
impl<Times: Into<i32>> From<(usize, Times)> for Press {
    fn from((button, times): (usize, Times)) -> Self {
        let times = times.into();
        Self { button, times }
    }
}
