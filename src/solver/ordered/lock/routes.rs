//! The solutions of a lock without its end stops.

use crate::budget::{Budget, Lease, Stopped, pace};
use crate::puzzle::{Goal, Rules};
use crate::solver::counters::{Halt, Int, Probe, Search, System};

/// The memory of a system and of a route, for each button and each touch.
const ITEM_BYTES: usize = 128;
/// With more routes than this, they cost more to follow than they save.
const MOST_ROUTES: usize = 1024;

pub struct Routes {
    /// One for each target that whole numbers of presses can reach.
    searches: Vec<Search>,
    lease: Lease,
}

/// The routes up to some number of moves.
pub struct Listed {
    /// How often each route presses each button.
    pub routes: Vec<Vec<i32>>,
    /// Any other route has at least so many moves. `None` if there is no other.
    pub least_beyond: Option<u32>,
    _lease: Lease,
}

impl Routes {
    /// `None` if no target can be reached.
    pub fn new(
        rules: &Rules,
        board: &[u8],
        goal: &Goal,
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let mut routes = Self {
            searches: Vec::new(),
            lease: budget.lease(),
        };
        let items = rules.cells() + rules.button_count() + rules.entries();
        for target in goal.targets(rules) {
            budget.spend(pace::ITEM * items)?;
            routes.lease.grow(ITEM_BYTES * items)?;
            let wanted = goal.board(rules, target);
            let change = |cell: usize| i64::from(wanted[cell]) - i64::from(board[cell]);
            let system = System::new(rules, change, |_| None);
            routes.searches.extend(Search::new(system, budget)?);
        }
        Ok((!routes.searches.is_empty()).then_some(routes))
    }

    /// Takes its work from the `allowance`.
    pub fn up_to(
        &mut self,
        most_moves: u32,
        allowance: &mut usize,
        budget: &Budget,
    ) -> Result<Listed, Halt> {
        let mut probe = Probe::new(Some(i64::from(most_moves).into()), *allowance, budget);
        let mut routes = Vec::new();
        let mut lease = budget.lease();
        for search in &mut self.searches {
            let buttons = &search.system.buttons;
            let button_count = buttons.last().map_or(0, |button| button.index + 1);
            for presses in search.list(MOST_ROUTES - routes.len(), &mut probe)? {
                lease.grow(ITEM_BYTES + size_of::<i32>() * button_count)?;
                let mut route = vec![0; button_count];
                for (button, times) in search.system.buttons.iter().zip(&presses.times) {
                    route[button.index] = times.to_i64().expect("the route is short") as i32;
                }
                routes.push(route);
            }
        }
        *allowance = probe.allowance;
        let as_moves = |bound: Int| bound.to_f64() as u32;
        Ok(Listed {
            routes,
            least_beyond: probe.least_beyond.map(as_moves),
            _lease: lease,
        })
    }
}
