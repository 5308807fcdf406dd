//! A sharper bound for two states, where buttons move each other's cells mutually.
//!
//! A cell's state when it is pressed is its first state plus the earlier presses that moved it.
//! Summed over all presses, each pair of neighbouring presses counts once, whichever comes first.
//! So the order has no say in whether the number of lit presses is odd, nor in that of unlit ones.
//! That holds for each *cluster* of neighbouring pressed buttons alone.
//!
//! In the mode `lit`, a cluster that needs an odd number of unlit presses is thus hopeless. The
//! only cure is to press some button in it or beside it twice more, which joins the clusters around
//! that button and turns their parity over. The fewest such *doubles* that cure every cluster is
//! nearly always the true excess over the free minimum.

use super::space::State;
use super::word_space::WordSpace;
use crate::budget::{Budget, Stopped, pace};
use crate::puzzle::Mode;
use crate::solver::ring::Ring;
use crate::solver::vector::bits;

/// After this many tries, a cure is taken to exist. That only weakens the bound.
const MOST_TRIES: u32 = 10_000;

/// The kinds of press, by the state of the button's cell at the time.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Unlit,
    Lit,
}

impl Kind {
    const BOTH: [Self; 2] = [Self::Unlit, Self::Lit];

    /// How many of the next `moves` presses are of this kind, in a settled mode.
    #[inline(always)]
    fn presses(self, mode: Mode, moves: u32) -> u32 {
        debug_assert!(mode.allows(true) != mode.allows(false));
        let alternates = mode.turned() != mode;
        let of_first_kind = if alternates { moves.div_ceil(2) } else { moves };
        if mode.allows(self == Self::Lit) {
            of_first_kind
        } else {
            moves - of_first_kind
        }
    }

    /// How many clusters have an odd number of presses of this kind.
    #[inline(always)]
    fn odd_clusters(self, clusters: &[Cluster]) -> u32 {
        let is_odd = |cluster: &&Cluster| cluster.is_odd[self as usize];
        clusters.iter().filter(is_odd).count() as u32
    }
}

#[derive(Clone, Copy)]
pub struct Cluster {
    /// Its buttons, and their neighbours.
    reach: u64,
    /// For each [`Kind`], whether it has an odd number of such presses.
    is_odd: [bool; 2],
}

pub struct Parity {
    /// For each lane, the other buttons that its button moves.
    neighbours: [u64; 64],
    /// Whether each button moves its own cell. If none does, doubles change no parity.
    moves_itself: bool,
    /// The most odd clusters that one double cures.
    most_cured: u32,
}

impl Parity {
    /// `None` if the argument does not hold for these rules.
    pub fn of<R: Ring>(rules: &WordSpace<R>) -> Option<Self> {
        if rules.ring.states() != 2 {
            return None;
        }
        let seats: u64 = rules.buttons.iter().map(|button| 1 << button.lane).sum();
        let mut neighbours = [0; 64];
        let mut moving_themselves = 0;
        for button in &rules.buttons {
            let moved = R::nonzero(&button.effect);
            let own = 1 << button.lane;
            neighbours[button.lane] = moved & seats & !own;
            moving_themselves |= moved & own;
        }

        let is_returned =
            |lane: usize| bits(neighbours[lane]).all(|other| neighbours[other] >> lane & 1 == 1);
        let are_alike = moving_themselves == 0 || moving_themselves == seats;
        if !are_alike || !bits(seats).all(is_returned) {
            return None;
        }

        // A double touches at most a cluster for each neighbour, and leaves them even only if an
        // odd number of them were odd. So it cures the greatest odd number up to the degree.
        let degrees = neighbours.iter().map(|near| near.count_ones());
        let degree = degrees.max().unwrap_or(0);
        Some(Self {
            neighbours,
            moves_itself: moving_themselves != 0,
            most_cured: degree.saturating_sub(1) | 1,
        })
    }

    /// Fills `clusters` with those of a route, on a board with these `lit` cells.
    #[inline(always)]
    fn find_clusters(&self, lit: u64, route: u64, clusters: &mut Vec<Cluster>) {
        clusters.clear();
        let mut left = route;
        while left != 0 {
            // A cluster starts at the lowest press that is left, and takes in all that it reaches.
            let mut reach = left & left.wrapping_neg();
            let mut members = 0u64;
            let mut pairs = 0;
            while reach & left != 0 {
                let lane = (reach & left).trailing_zeros() as usize;
                // Each pair of neighbours flips one bit, when the later of the two joins. So the
                // bits have the parity of the pairs, with no need to count them yet.
                pairs ^= self.neighbours[lane] & members;
                members |= 1 << lane;
                reach |= self.neighbours[lane];
                left ^= 1 << lane;
            }
            // The presses of a kind are the members that begin so, changed by one for each pair.
            let is_odd = |cells: u64| ((cells & members) ^ pairs).count_ones() % 2 == 1;
            clusters.push(Cluster {
                reach,
                is_odd: [is_odd(!lit), is_odd(lit)],
            });
        }
    }

    /// Whether the whole of a `route` and so many doubles has the parity that the mode needs. It
    /// leaves the route's clusters in `scratch`.
    pub fn agrees<R: Ring>(
        &self,
        state: &State<R::Word>,
        route: &R::Word,
        doubles: u32,
        scratch: &mut Vec<Cluster>,
    ) -> bool {
        self.find_clusters(R::nonzero(&state.board), R::nonzero(route), scratch);
        let needed = Kind::Unlit.presses(state.mode, R::digit_sum(route) + 2 * doubles);
        let turned_over = if self.moves_itself { doubles } else { 0 };
        (Kind::Unlit.odd_clusters(scratch) + turned_over + needed).is_multiple_of(2)
    }

    /// How many clusters of a route need a kind of press that never comes.
    pub fn hopeless<R: Ring>(
        &self,
        state: &State<R::Word>,
        route: &R::Word,
        scratch: &mut Vec<Cluster>,
    ) -> u32 {
        self.find_clusters(R::nonzero(&state.board), R::nonzero(route), scratch);
        let moves = R::digit_sum(route);
        // An odd cluster needs at least one press of that kind to itself.
        let unserved = |kind: Kind| {
            kind.odd_clusters(scratch)
                .saturating_sub(kind.presses(state.mode, moves))
        };
        unserved(Kind::Unlit) + unserved(Kind::Lit)
    }

    /// Fails to hold only if no order of a route and so many doubles is legal.
    #[inline(always)]
    pub fn admits<R: Ring>(
        &self,
        state: &State<R::Word>,
        route: &R::Word,
        doubles: u32,
        scratch: &mut Vec<Cluster>,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        if !self.agrees::<R>(state, route, doubles, scratch) {
            return Ok(false);
        }
        // The bounds below take a double to turn a parity over.
        if !self.moves_itself && doubles > 0 {
            return Ok(true);
        }

        let moves = R::digit_sum(route) + 2 * doubles;
        for kind in Kind::BOTH {
            if kind.presses(state.mode, moves) == 0 {
                let mut cure = Cure {
                    parity: self,
                    kind,
                    stack: scratch,
                    tries_left: MOST_TRIES,
                    budget,
                };
                return cure.exists(0, doubles);
            }
        }
        // Both kinds come, so each odd cluster needs either a press of its kind or a double.
        let has_enough = |kind: Kind| {
            let served = kind.presses(state.mode, moves) + doubles * self.most_cured;
            kind.odd_clusters(scratch) <= served
        };
        Ok(has_enough(Kind::Unlit) && has_enough(Kind::Lit))
    }
}

/// A search for doubles that leave every cluster even in a kind of press that never comes.
struct Cure<'a> {
    parity: &'a Parity,
    kind: Kind,
    /// The clusters of the route, and after them the clusters that each double in turn leaves.
    stack: &'a mut Vec<Cluster>,
    tries_left: u32,
    budget: &'a Budget,
}

impl Cure<'_> {
    /// Whether so many doubles can make even the clusters from `first` on.
    fn exists(&mut self, first: usize, doubles: u32) -> Result<bool, Stopped> {
        let end = self.stack.len();
        let odd = self.kind.odd_clusters(&self.stack[first..]);
        if odd > doubles * self.parity.most_cured {
            return Ok(false);
        }
        // A double for each odd cluster is always enough.
        if odd <= doubles || self.tries_left == 0 {
            return Ok(true);
        }
        debug_assert!(doubles > 0);
        self.tries_left -= 1;
        self.budget.spend(pace::RECORD * (end - first))?;

        // Some double must touch each odd cluster, so try those at the one that has the fewest.
        let narrowest = self.stack[first..]
            .iter()
            .filter(|cluster| cluster.is_odd[self.kind as usize])
            .map(|cluster| cluster.reach)
            .min_by_key(|reach| reach.count_ones());
        for lane in bits(narrowest.unwrap_or(0)) {
            self.stack_after_double(first, lane);
            if self.exists(end, doubles - 1)? {
                return Ok(true);
            }
            self.stack.truncate(end);
        }
        Ok(false)
    }

    /// Stacks what a double in `lane` makes of the clusters from `first` on.
    #[inline(always)]
    fn stack_after_double(&mut self, first: usize, lane: usize) {
        let kind = self.kind as usize;
        let stack = &mut *self.stack;
        // A double alone is one press of each kind.
        let mut joined = Cluster {
            reach: self.parity.neighbours[lane] | 1 << lane,
            is_odd: [true; 2],
        };
        for at in first..stack.len() {
            let cluster = stack[at];
            if cluster.reach >> lane & 1 == 0 {
                stack.push(cluster);
            } else {
                joined.reach |= cluster.reach;
                joined.is_odd[kind] ^= cluster.is_odd[kind];
            }
        }
        stack.push(joined);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Goal, Rules};
    use crate::solver::fixtures::ample;
    use crate::solver::ring::Two;

    fn plain(rows: usize, cols: usize) -> Parity {
        let rules = Rules::grid(rows, cols, 2).unwrap();
        let rules = rules.with_mode(Mode::Lit).unwrap();
        Parity::of(&WordSpace::new(Two, &rules, &Goal::State(0))).unwrap()
    }

    fn admits(parity: &Parity, board: u64, route: u64, doubles: u32) -> bool {
        let mode = Mode::Lit;
        let budget = ample();
        let state = State { board, mode };
        let admitted = parity.admits::<Two>(&state, &route, doubles, &mut Vec::new(), &budget);
        admitted.unwrap()
    }

    #[test]
    fn alternating_presses_begin_with_the_kind_that_is_named() {
        assert_eq!(Kind::Lit.presses(Mode::AlternateFromLit, 5), 3);
        assert_eq!(Kind::Unlit.presses(Mode::AlternateFromLit, 5), 2);
        assert_eq!(Kind::Unlit.presses(Mode::Lit, 5), 0);
    }

    #[test]
    fn of_two_lit_neighbours_the_second_is_pressed_unlit() {
        let parity = plain(1, 4);
        assert!(!admits(&parity, 0b0011, 0b0011, 0));
        assert!(admits(&parity, 0b0011, 0b0011, 1));
        // If just one is lit, pressing it lights the other.
        assert!(admits(&parity, 0b0001, 0b0011, 0));
    }

    #[test]
    fn one_double_cures_three_clusters_only_if_it_touches_them_all() {
        // On a dark 3×3 board, each press that stands alone is an odd cluster.
        let parity = plain(3, 3);
        let beside_the_centre = 0b000_101_010;
        let corners = 0b001_000_101;
        assert!(admits(&parity, 0, beside_the_centre, 1));
        assert!(!admits(&parity, 0, corners, 1));
        assert!(admits(&parity, 0, corners, 3));
    }
}
