//! Pieces a whole solution together from the lightest presses of each class.
//!
//! If a board was made by pressing a few of its cells, each class nearly always finds just those
//! presses. The buttons that the classes leave alone then hold an information set that the lightest
//! solution does not press at all.

use super::class::Class;
use super::forms::Forms;
use crate::budget::{Budget, Stopped};
use crate::solver::coset::{Best, Coset};
use crate::solver::echelon::Echelon;
use crate::solver::minimise::information::{round_ns, search_windows};
use crate::solver::ring::Ring;
use crate::solver::vector;

/// A class names so many unpressed buttons for each unit of its rank, since not all are independent.
const BUTTONS_TO_A_RANK: usize = 3;
/// The set is searched to this depth, which allows for a class that is slightly wrong.
const DEPTH: usize = 1;

/// What one class says of the lightest solution.
pub struct Guess {
    /// The mean price of its buttons. The lower that is, the less likely it is to be chance.
    density: f64,
    /// Some of the buttons that it does not press, from all over the class.
    unpressed: Vec<u32>,
}

impl Guess {
    pub fn new<R: Ring>(class: &Class, lightest: &Best<R>) -> Self {
        let mut unpressed = Vec::new();
        for (position, &button) in class.buttons.iter().enumerate() {
            if vector::get::<R>(&lightest.presses, position) == 0 {
                unpressed.push(button);
            }
        }
        let wanted = BUTTONS_TO_A_RANK * class.generators.len();
        let spacing = (unpressed.len() / wanted).max(1);
        Self {
            density: lightest.weight as f64 / class.buttons.len() as f64,
            unpressed: unpressed.iter().copied().step_by(spacing).collect(),
        }
    }
}

/// Roughly the nanoseconds that [`search`] takes.
pub fn search_ns<R: Ring>(coset: &Coset<R>) -> f64 {
    // Choosing the set takes about as long as searching it.
    round_ns(coset, coset.nullity(), 2, DEPTH)
}

/// Offers `best` the solutions that agree with the likeliest guesses.
pub fn search<R: Ring>(
    mut guesses: Vec<Guess>,
    coset: &Coset<R>,
    forms: &Forms<R>,
    best: &mut Best<R>,
    budget: &Budget,
) -> Result<(), Stopped> {
    guesses.sort_by(|a, b| a.density.total_cmp(&b.density));
    let mut span = Echelon::of(coset.ring, [], budget)?;
    let mut set = Vec::new();
    for button in guesses.into_iter().flat_map(|guess| guess.unpressed) {
        span.insert(forms.of(button).to_vec(), budget)?;
        if span.rank() > set.len() {
            set.push(button);
        }
        if set.len() == coset.nullity() {
            search_windows(coset, &[set], DEPTH, best, budget)?;
            break;
        }
    }
    Ok(())
}
