//! A button, and how it is pressed.

/// One button, pressed some number of times in a row in one direction. To a player, that is a
/// *turn*. Where presses are taken, a pair such as `(4, -2)` will do for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Press {
    /// The button's index. Where the cells are the buttons, it is the cell's, in reading order.
    pub button: usize,
    /// How often. It is negative for presses backwards, which need
    /// [reversible](crate::Rules::with_reversible) rules.
    pub times: i64,
}

impl Press {
    /// The moves that a player spends on it.
    pub fn moves(self) -> u64 {
        self.times.unsigned_abs()
    }

    /// Whether it undoes presses.
    pub fn is_backwards(self) -> bool {
        self.times < 0
    }

    /// The first of its presses alone.
    pub(crate) fn once(self) -> Self {
        let times = self.times.signum();
        Self { times, ..self }
    }

    /// As many presses the other way.
    pub(crate) fn undoing(self) -> Self {
        let times = -self.times;
        Self { times, ..self }
    }

    /// The presses forwards, fewer than a full turn, that do the same to cells that go round.
    pub(crate) fn digit(self, states: u8) -> u8 {
        self.times.rem_euclid(states.into()) as u8
    }
}

/// A button, and how often.
impl<Times: Into<i64>> From<(usize, Times)> for Press {
    fn from((button, times): (usize, Times)) -> Self {
        let times = times.into();
        Self { button, times }
    }
}
