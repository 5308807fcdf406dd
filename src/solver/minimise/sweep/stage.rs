//! One step of a sweep, which leads from one table to the next.

/// The numbers of presses that a stage chooses from.
#[derive(Clone, Copy)]
pub enum Options {
    /// Any number below k.
    Any,
    /// None, or this power of 2. The button has such a stage for each power up to its highest price.
    BinaryDigit(u8),
    /// The same for a button that can also take so many presses backwards.
    SignedDigit(u8),
}

/// Decides how often to press a button, or one binary digit of that.
pub struct Stage {
    pub button: usize,
    pub options: Options,
    /// The button's cells that no earlier button moves.
    pub opens: Vec<u32>,
    /// The button's cells that no later button moves.
    pub closes: Vec<u32>,
}

impl Stage {
    /// The numbers of presses forwards to choose from, rising.
    pub fn times(&self, states: u8) -> impl Iterator<Item = u8> + use<> {
        let options = self.options;
        (0..states).filter(move |&times| match options {
            Options::Any => true,
            Options::BinaryDigit(power) => times == 0 || times == power,
            Options::SignedDigit(power) => times == 0 || times == power || times == states - power,
        })
    }

    /// The cells that it opens and does not close at once.
    pub fn newly_open(&self) -> impl DoubleEndedIterator<Item = u32> {
        let opens = self.opens.iter().copied();
        opens.filter(|cell| !self.closes.contains(cell))
    }
}
