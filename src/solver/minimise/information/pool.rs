//! The buttons from which windows are drawn at random.

use crate::budget::{Budget, Lease, Stopped, pace};
use crate::solver::coset::{Best, Coset};
use crate::solver::ring::{Ring, WORD_DIGITS};
use crate::solver::vector::{bits, get};

/// A fresh window is picked from a draw of this many times its width.
const FRESH_DRAW: usize = 3;

/// The positions of some buttons.
pub type Window = Vec<u32>;

pub struct Pool {
    rng: fastrand::Rng,
    /// The buttons that some choice changes. The first `unused` are in no set.
    buttons: Vec<u32>,
    unused: usize,
    /// The weight of all other buttons, which is the same in every solution.
    pub fixed_weight: u64,
    _lease: Lease,
}

impl Pool {
    pub fn new<R: Ring>(coset: &Coset<R>, budget: &Budget) -> Result<Self, Stopped> {
        // Each button is listed here, and perhaps in a set.
        let lease = budget.reserve(2 * size_of::<u32>() * WORD_DIGITS * coset.origin.len())?;
        let changing = changing_lanes(coset, budget)?;
        let mut buttons = Vec::new();
        let mut fixed_weight = 0;
        for (at, (&lanes, word)) in changing.iter().zip(&coset.origin).enumerate() {
            budget.spend(pace::RECORD)?;
            buttons.extend(bits(lanes).map(|lane| (at * WORD_DIGITS + lane) as u32));
            for lane in bits(R::nonzero(word) & !lanes) {
                fixed_weight += u64::from(coset.pricing.price(R::get(word, lane)));
            }
        }
        Ok(Self {
            rng: fastrand::Rng::with_seed(0),
            unused: buttons.len(),
            buttons,
            fixed_weight,
            _lease: lease,
        })
    }

    /// How many buttons are in no set.
    pub fn unused(&self) -> usize {
        self.unused
    }

    /// Moves `count` buttons, chosen at random from the first `among`, to the end of those.
    fn shuffle_out(&mut self, among: usize, count: usize) -> &[u32] {
        for last in (among - count..among).rev() {
            let chosen = self.rng.u32(..=last as u32);
            self.buttons.swap(last, chosen as usize);
        }
        &self.buttons[among - count..among]
    }

    /// Disjoint windows of unused buttons. Those stay unused until [`Self::take_sets`].
    pub fn disjoint_windows(&mut self, count: usize, width: usize) -> Vec<Window> {
        let drawn = self.shuffle_out(self.unused, count * width);
        drawn.chunks(width.max(1)).map(<[u32]>::to_vec).collect()
    }

    /// Takes the sets of the latest disjoint `windows` out of the unused buttons, and returns them.
    /// Each window's set is at its `columns`, which are empty if it has none.
    pub fn take_sets(&mut self, windows: &[Window], columns: &[Vec<usize>]) -> Vec<Window> {
        // The windows were the last of the unused buttons. Their places are filled again, first
        // with the buttons that joined no set.
        self.unused -= windows.iter().map(Vec::len).sum::<usize>();
        let mut sets: Vec<Window> = Vec::new();
        for (window, columns) in windows.iter().zip(columns) {
            debug_assert!(columns.is_sorted());
            for (column, &button) in window.iter().enumerate() {
                if columns.binary_search(&column).is_err() {
                    self.buttons[self.unused] = button;
                    self.unused += 1;
                }
            }
            if !columns.is_empty() {
                sets.push(columns.iter().map(|&column| window[column]).collect());
            }
        }

        // The others follow, since fresh windows draw on them too.
        let mut place = self.unused;
        for set in &sets {
            self.buttons[place..][..set.len()].copy_from_slice(set);
            place += set.len();
        }
        sets
    }

    /// A window of any buttons. It mixes the unused ones with the others, so no disjoint windows
    /// may be drawn after it.
    ///
    /// A window `near` a solution starts with buttons that it leaves unpressed, so that the search
    /// there is among its neighbours.
    pub fn fresh_window<R: Ring>(&mut self, width: usize, near: Option<&Best<R>>) -> Window {
        let all = self.buttons.len();
        let mut window = self.shuffle_out(all, all.min(FRESH_DRAW * width)).to_vec();
        if let Some(best) = near {
            window.sort_by_key(|&button| get::<R>(&best.presses, button as usize) != 0);
        }
        window.truncate(width);
        window
    }
}

/// For each word of the presses, the lanes that some generator changes.
fn changing_lanes<R: Ring>(coset: &Coset<R>, budget: &Budget) -> Result<Vec<u64>, Stopped> {
    let mut changing = vec![0; coset.origin.len()];
    for index in 0..coset.nullity() {
        budget.check()?;
        let generator = coset.kernel.generator(index);
        for (lanes, word) in changing.iter_mut().zip(generator.iter()) {
            *lanes |= R::nonzero(word);
        }
    }
    Ok(changing)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Pricing;
    use crate::solver::fixtures::ample;
    use crate::solver::ring::Two;

    fn pool_of(len: u32) -> Pool {
        Pool {
            rng: fastrand::Rng::with_seed(0),
            buttons: (0..len).collect(),
            unused: len as usize,
            fixed_weight: 0,
            _lease: ample().lease(),
        }
    }

    #[test]
    fn buttons_that_join_no_set_stay_unused() {
        let mut pool = pool_of(7);
        let windows = [vec![1, 2, 3], vec![4, 5, 6]];
        let sets = pool.take_sets(&windows, &[vec![0, 2], vec![]]);
        assert_eq!(sets, [[1, 3]]);
        assert_eq!(pool.unused(), 5);
        assert_eq!(pool.buttons, [0, 2, 4, 5, 6, 1, 3]);
    }

    #[test]
    fn a_window_near_a_solution_avoids_its_presses() {
        let best = Best::<Two>::new(vec![0b10_1101], Pricing::FORWARDS);
        let mut window = pool_of(6).fresh_window(2, Some(&best));
        window.sort_unstable();
        assert_eq!(window, [1, 4]);
    }
}
