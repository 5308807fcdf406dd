//! What *extends* rules beyond the boards that fit a byte for each cell: counters, dials of any size,
//! costs and limits.

use std::sync::Arc;

use super::{Buttons, Rules};
use crate::budget::heap;
use crate::error::{Error, ErrorKind};

/// How many states one cell has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum States {
    /// So many, from 2 to 1,000,000. After the last it goes round to 0.
    Dial(u32),
    /// It is a counter, which never goes round and may be negative.
    Infinite,
}

impl States {
    /// The most that a dial has.
    pub(crate) const MOST: u32 = 1_000_000;

    /// How many there are, unless there is no end to them.
    pub fn count(self) -> Option<u32> {
        match self {
            Self::Dial(count) => Some(count),
            Self::Infinite => None,
        }
    }

    /// Their count, if each is one hex digit.
    pub(crate) fn as_digits(self) -> Option<u8> {
        let count = u8::try_from(self.count()?).ok()?;
        (count <= Rules::MOST_STATES).then_some(count)
    }
}

/// Each list is empty unless it was given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::puzzle) struct Extension {
    /// For each cell. A hole has the size of the first cell that is none.
    sizes: Vec<States>,
    /// For each button.
    costs: Vec<u32>,
    most_presses: Vec<Option<u64>>,
}

impl Rules {
    /// The most cells, and buttons, of rules that only the lattice can solve.
    pub(crate) const MOST_EXTENDED: usize = 1024;

    /// A counter's numbers, and the steps of a mask beside them, are at most this either way.
    pub(crate) const LARGEST_NUMBER: i64 = 1_000_000_000_000_000;

    /// The largest whole number that every reader of JSON holds exactly.
    pub(crate) const LARGEST_COUNT: u64 = (1 << 53) - 1;

    pub(crate) const HIGHEST_COST: u32 = 1_000_000;

    /// Gives each cell a size of its own, in reading order. The entries for holes are passed over.
    /// Call it before [`Self::with_masks`], whose steps may then reach ±10¹⁵.
    ///
    /// Unless all are one size of at most 16, a board is made of [numbers](crate::Puzzle::of_numbers),
    /// and may have up to 1,024 cells and buttons. Fails outside [`Mode::Free`](crate::Mode::Free).
    ///
    /// ```
    /// use flipflop::{Goal, Puzzle, Rules, States};
    ///
    /// let counters = Rules::grid(1, 3, 2)?
    ///     .with_sizes([States::Infinite; 3])?
    ///     .with_buttons([vec![0, 2], vec![1, 2], vec![0], vec![2]])?;
    /// let puzzle = Puzzle::of_numbers(counters, vec![0; 3], Goal::Numbers(vec![140, 75, 215]))?;
    /// assert_eq!(flipflop::solve(&puzzle)?.moves(), Some(215));
    /// # Ok::<(), flipflop::Error>(())
    /// ```
    pub fn with_sizes(mut self, sizes: impl IntoIterator<Item = States>) -> Result<Self, Error> {
        let mut sizes = listed("sizes", sizes, self.cells(), "cells, holes included")?;
        let first_cell = (0..self.cells()).find(|&cell| !self.is_hole(cell));
        let first = sizes[first_cell.expect("a board has a cell")];
        for &hole in self.holes() {
            sizes[hole as usize] = first;
        }
        for count in sizes.iter().filter_map(|size| size.count()) {
            if !(2..=States::MOST).contains(&count) {
                let most = States::MOST;
                let detail = format!("A dial must have 2 to {most} states, not {count}.");
                return Err(ErrorKind::Invalid.because(detail));
            }
        }

        let are_alike = sizes.iter().all(|&size| size == first);
        self.states = first.as_digits().filter(|_| are_alike).unwrap_or(0);
        if self.states > 0 {
            sizes = Vec::new();
        }
        self.extended(|extension| extension.sizes = sizes)
    }

    /// Sets what one press of each button costs, from 0 to 1,000,000. A solution then has the least
    /// [cost](crate::Solution::cost), and of those the fewest moves.
    ///
    /// There is an entry for each of the [`Self::button_count`], so call it after the buttons are
    /// set. Fails outside [`Mode::Free`](crate::Mode::Free).
    ///
    /// ```
    /// use flipflop::{Goal, Puzzle, Rules};
    ///
    /// let rules = Rules::grid(1, 1, 10)?.with_masks([[1], [3]])?.with_costs([1, 5])?;
    /// let outcome = flipflop::solve(&Puzzle::new(rules, vec![0], Goal::State(3))?)?;
    /// let solution = outcome.solution().expect("each state can be reached");
    /// assert_eq!((solution.cost(), solution.moves()), (Some(3), 3));
    /// # Ok::<(), flipflop::Error>(())
    /// ```
    pub fn with_costs(self, costs: impl IntoIterator<Item = u32>) -> Result<Self, Error> {
        let costs = listed("costs", costs, self.button_count(), "buttons")?;
        let most = Self::HIGHEST_COST;
        if let Some(cost) = costs.iter().find(|&&cost| cost > most) {
            let detail = format!("A cost must be from 0 to {most}, not {cost}.");
            return Err(ErrorKind::Invalid.because(detail));
        }
        self.extended(|extension| extension.costs = costs)
    }

    /// Sets how often each button may be pressed, forwards and backwards together. `None` is no
    /// limit. It is called and fails as [`Self::with_costs`] is.
    pub fn with_most_presses(
        self,
        limits: impl IntoIterator<Item = Option<u64>>,
    ) -> Result<Self, Error> {
        // No answer has so many presses, so a higher limit is as good as none.
        let limits = limits
            .into_iter()
            .map(|limit| limit.filter(|&most| most <= Self::LARGEST_COUNT));
        let limits = listed("limits", limits, self.button_count(), "buttons")?;
        self.extended(|extension| extension.most_presses = limits)
    }

    fn extended(mut self, change: impl FnOnce(&mut Extension)) -> Result<Self, Error> {
        let mut extension = Arc::unwrap_or_clone(self.extension.take().unwrap_or_default());
        change(&mut extension);
        if extension != Extension::default() {
            self.extension = Some(Arc::new(extension));
        }
        self.checked()
    }

    /// Fails if the rest of the rules does not go with their extension.
    pub(super) fn check_extension(&self) -> Result<(), Error> {
        let Some(extension) = &self.extension else {
            return Ok(());
        };
        if self.is_ordered() {
            return Err(self.refusal_of_extension("Outside the mode `free`, the solver"));
        }
        let lists = [extension.costs.len(), extension.most_presses.len()];
        if lists
            .iter()
            .any(|&len| len != 0 && len != self.button_count())
        {
            return Err(
                ErrorKind::Invalid.because("Set the buttons before their costs and limits.")
            );
        }
        Ok(())
    }

    /// Fails if the rules are extended, for some work that `who` cannot do with them.
    pub(crate) fn refuse_extension(&self, who: &str) -> Result<(), Error> {
        match self.extension {
            Some(_) => Err(self.refusal_of_extension(who)),
            None => Ok(()),
        }
    }

    fn refusal_of_extension(&self, who: &str) -> Error {
        let what = if self.has_sizes() {
            "only cells that all have one number of states, up to 16"
        } else {
            "no costs or limits on presses"
        };
        ErrorKind::Invalid.because(format!("{who} takes {what}."))
    }

    /// Fails if only the lattice can solve these rules, and they are too large for it.
    pub(crate) fn check_extended_size(&self) -> Result<(), Error> {
        let cells = self.cells();
        let buttons = self.button_count();
        let most = Self::MOST_EXTENDED;
        if cells.max(buttons) > most && self.needs_lattice() {
            return Err(ErrorKind::TooLarge.because(format!(
                "There are {cells} cells and {buttons} buttons. With counters, dials of more than \
                 16 states or of several sizes, costs or limits, the limit for each is {most}."
            )));
        }
        Ok(())
    }

    pub(crate) fn is_extended(&self) -> bool {
        self.extension.is_some()
    }

    /// Whether its boards are numbers, and not a byte for each cell.
    pub(crate) fn has_sizes(&self) -> bool {
        self.states == 0
    }

    /// How many states this cell has.
    ///
    /// # Panics
    /// It may, if the cell is off the board.
    pub fn states_of(&self, cell: usize) -> States {
        match &self.extension {
            Some(extension) if self.has_sizes() => extension.sizes[cell],
            _ => States::Dial(self.states.into()),
        }
    }

    /// The size of all the cells, if they have but one.
    pub(crate) fn common_size(&self) -> Option<States> {
        if !self.has_sizes() {
            return Some(self.states_of(0));
        }
        let cells = (0..self.cells()).filter(|&cell| !self.is_hole(cell));
        let mut sizes = cells.map(|cell| self.states_of(cell));
        let first = sizes.next()?;
        sizes.all(|size| size == first).then_some(first)
    }

    /// What a press of each button [costs](Self::with_costs), if that was set.
    pub fn costs(&self) -> Option<&[u32]> {
        let costs = &self.extension.as_ref()?.costs;
        (!costs.is_empty()).then_some(costs)
    }

    /// How often each button [may be pressed](Self::with_most_presses), if that was set.
    pub fn most_presses(&self) -> Option<&[Option<u64>]> {
        let limits = &self.extension.as_ref()?.most_presses;
        (!limits.is_empty()).then_some(limits)
    }

    /// Whether no rules without an extension make the same puzzle.
    pub(crate) fn needs_lattice(&self) -> bool {
        self.is_extended() && self.unextended().is_none()
    }

    /// Rules with no extension that have the same best solutions, if there are any. There are if all
    /// presses cost the same, and each limit either is never met or locks a cell.
    pub(crate) fn unextended(&self) -> Option<Unextended> {
        if self.has_sizes() {
            return None;
        }
        let most_needed = self.pricing().dearest(self.states).into();
        let can_lock = !matches!(self.buttons, Buttons::Listed { .. });
        let mut locked = Vec::new();
        let mut press_cost = None;
        for button in (0..self.button_count()).filter(|&button| self.is_pressable(button)) {
            match self.most_presses().and_then(|limits| limits[button]) {
                Some(0) if can_lock => {
                    locked.push(button);
                    continue;
                }
                Some(most) if most < most_needed => return None,
                _ => {}
            }
            if let Some(costs) = self.costs()
                && *press_cost.get_or_insert(costs[button]) != costs[button]
            {
                return None;
            }
        }

        let mut rules = self.clone();
        rules.extension = None;
        if !locked.is_empty() {
            rules = rules.with_locked(locked).ok()?;
        }
        let press_cost = self.costs().map(|_| press_cost.unwrap_or(0));
        Some(Unextended { rules, press_cost })
    }

    /// The heap memory of the extension.
    pub(super) fn extension_bytes(&self) -> usize {
        let Some(extension) = &self.extension else {
            return 0;
        };
        let lists = heap(&extension.sizes) + heap(&extension.costs) + heap(&extension.most_presses);
        size_of::<Extension>() + lists
    }
}

/// What [`Rules::unextended`] gives.
pub(crate) struct Unextended {
    pub rules: Rules,
    /// What every press costs, if there were costs.
    pub press_cost: Option<u32>,
}

/// Collects a list that must have an entry for each of `len` `things`.
fn listed<T>(
    name: &str,
    entries: impl IntoIterator<Item = T>,
    len: usize,
    things: &str,
) -> Result<Vec<T>, Error> {
    let entries = Vec::from_iter(entries);
    if entries.len() != len {
        let detail = format!("There are {} {name}, but {len} {things}.", entries.len());
        return Err(ErrorKind::Invalid.because(detail));
    }
    Ok(entries)
}
