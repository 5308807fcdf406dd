//! Looks for a legal order of exactly so many moves, and then for the one with the fewest turns.
//!
//! It goes depth first, a whole turn at a time. The routes give both bounds: no solution has fewer
//! moves than the nearest route has left, or fewer turns than that route needs if each is as long as
//! the cells could ever allow. This is A* by iterative deepening (Korf, 1985), with a table of the
//! boards that it has been to.
//!
//! It must be known that no solution has fewer moves. So a board that is reached in more moves than
//! before lies on no solution.

use hashbrown::HashMap;

use super::presses::{Board, LockPress, LockPresses};
use super::routes::Listed;
use crate::budget::{Budget, Lease};
use crate::solver::counters::Halt;

/// Stands for the turns from a board that lies on no solution.
const NEVER: u32 = u32::MAX / 2;
/// The work of looking at a board, for each single press and for each turn and route.
const PRESS_NS: usize = 10;
const TURN_NS: usize = 20;
/// The memory of a board in the table, which may be half empty and is copied as it grows.
const ENTRY_BYTES: usize = 4 * size_of::<(Board, Visit)>();
const ENTRIES_PER_CLAIM: usize = 256;

/// What is known of a board.
#[derive(Clone, Copy)]
struct Visit {
    /// The fewest moves in which it was reached.
    moves: u32,
    /// From there, a solution takes at least so many more turns.
    turns_left: u32,
}

/// What one route still needs.
#[derive(Clone, Copy)]
struct Remainder {
    route: usize,
    moves: u32,
    turns: u32,
}

/// A single press, by its place among all, and how often in a row.
#[derive(Clone, Copy)]
struct Turn {
    press: usize,
    times: i32,
}

/// A turn that can be made next, and the least that it leaves to do.
#[derive(Clone, Copy)]
struct Choice {
    turn: Turn,
    turns_left: u32,
    strain: i32,
}

/// What lasts from one search to the next, for one number of moves.
pub struct Ordering {
    listed: Listed,
    moves: u32,
    visits: HashMap<Board, Visit>,
    /// The turns of the best order so far, and that order until it is taken.
    fewest_turns: u32,
    found: Option<Vec<usize>>,
    /// The fewest moves that any order could have which was turned away for having too many.
    least_beyond: Option<u32>,
    lease: Lease,
}

impl Ordering {
    pub fn new(listed: Listed, moves: u32, budget: &Budget) -> Self {
        Self {
            least_beyond: listed.least_beyond,
            listed,
            moves,
            visits: HashMap::new(),
            fewest_turns: NEVER,
            found: None,
            lease: budget.lease(),
        }
    }

    /// The best order, as places among the single presses, if it is new.
    pub fn take_found(&mut self) -> Option<Vec<usize>> {
        self.found.take()
    }

    /// After a search that found nothing: no solution has fewer moves than this. `None` if there is
    /// no solution at all.
    pub fn next_bound(&self) -> Option<u32> {
        self.least_beyond
    }

    /// Takes its work from the `allowance`. A later search skips what this one has finished.
    pub fn search(
        &mut self,
        presses: &LockPresses,
        board: &[u8],
        allowance: &mut usize,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let Some(buttons) = self.listed.routes.first().map(Vec::len) else {
            return Ok(());
        };
        let mut remainders = Vec::new();
        for (index, route) in self.listed.routes.iter().enumerate() {
            let forwards = presses.all.iter().filter(|press| press.way > 0);
            let turns = forwards.map(|press| turns_for(route[press.button], press));
            remainders.push(Remainder {
                route: index,
                moves: route.iter().map(|times| times.unsigned_abs()).sum(),
                turns: turns.sum(),
            });
        }
        let mut descent = Descent {
            ordering: self,
            presses,
            allowance,
            budget,
            pressed: vec![0; buttons],
            path: Vec::new(),
            remainders,
            choices: Vec::new(),
        };
        descent.visit(presses.pack(board), 0, 0).map(|_| ())
    }

    fn note(&mut self, board: Board, visit: Visit) -> Result<(), Halt> {
        let is_new = self.visits.insert(board, visit).is_none();
        if is_new && self.visits.len() % ENTRIES_PER_CLAIM == 1 {
            self.lease.grow(ENTRIES_PER_CLAIM * ENTRY_BYTES)?;
        }
        Ok(())
    }
}

/// The fewest turns in which a button can be pressed so many times.
#[inline]
fn turns_for(times: i32, press: &LockPress) -> u32 {
    times.unsigned_abs().div_ceil(press.longest.max(1) as u32)
}

struct Descent<'a> {
    ordering: &'a mut Ordering,
    presses: &'a LockPresses,
    allowance: &'a mut usize,
    budget: &'a Budget,
    /// How often the path has pressed each button, less the presses backwards.
    pressed: Vec<i32>,
    path: Vec<Turn>,
    /// For each board on the path, one after another: the routes that are still within the moves,
    /// and the turns that can be made.
    remainders: Vec<Remainder>,
    choices: Vec<Choice>,
}

impl Descent<'_> {
    /// Searches on from a board that the path reaches in so many `moves`, and whose remainders
    /// begin at `first`. It gives a bound on the turns from there.
    fn visit(&mut self, board: Board, moves: u32, first: usize) -> Result<u32, Halt> {
        let end = self.remainders.len();
        if self.remainders[first..].iter().any(|rest| rest.moves == 0) {
            self.keep_path();
            return Ok(0);
        }
        // Until it is finished, this only keeps longer ways off the board.
        let turns_left = 0;
        self.ordering.note(board, Visit { moves, turns_left })?;

        let first_choice = self.choices.len();
        let mut fewest = self.list_choices(&board, moves, first)?;
        for at in first_choice..self.choices.len() {
            let Choice {
                turn, turns_left, ..
            } = self.choices[at];
            let press = &self.presses.all[turn.press];
            let next = press.after(&board, turn.times);
            let next_moves = moves + turn.times as u32;

            let mut turns_left = turns_left;
            if self.could_win(turns_left) {
                turns_left = turns_left.max(self.known_turns(&next, next_moves));
            }
            if self.could_win(turns_left) {
                for at in first..end {
                    let rest = self.remainder_after(self.remainders[at], turn);
                    let is_within =
                        |rest: &Remainder| next_moves + rest.moves <= self.ordering.moves;
                    let kept = rest.filter(is_within);
                    self.remainders.extend(kept);
                }
                self.pressed[press.button] += press.way * turn.times;
                self.path.push(turn);
                turns_left = turns_left.max(self.visit(next, next_moves, end)?);
                self.path.pop();
                self.pressed[press.button] -= press.way * turn.times;
                self.remainders.truncate(end);
            }
            fewest = fewest.min(turns_left + 1);
        }
        self.choices.truncate(first_choice);

        let turns_left = fewest;
        self.ordering.note(board, Visit { moves, turns_left })?;
        Ok(fewest)
    }

    /// Whether one more turn, and then so many, would beat the best order.
    fn could_win(&self, turns_left: u32) -> bool {
        self.path.len() as u32 + 1 + turns_left < self.ordering.fewest_turns
    }

    /// A bound on the turns from a board that is reached in so many moves, by the table.
    fn known_turns(&self, board: &Board, moves: u32) -> u32 {
        match self.ordering.visits.get(board) {
            Some(visit) if visit.moves < moves => NEVER,
            Some(visit) if visit.moves == moves => visit.turns_left,
            _ => 0,
        }
    }

    /// Adds the turns that are legal and keep some route within the moves, the most promising first.
    /// It leaves out those that cannot beat the best order, and gives a bound on the turns that they
    /// would begin.
    fn list_choices(&mut self, board: &Board, moves: u32, first: usize) -> Result<u32, Halt> {
        let mut fewest_left_out = NEVER;
        let first_choice = self.choices.len();
        let mut ns = PRESS_NS * self.presses.all.len();
        for (place, press) in self.presses.all.iter().enumerate() {
            for times in 1..=self.presses.room(press, board) {
                ns += TURN_NS * (self.remainders.len() - first);
                let turn = Turn {
                    press: place,
                    times,
                };
                // A longer turn wastes at least as many moves.
                let Some(turns_left) = self.turns_after(turn, moves, first) else {
                    break;
                };
                if !self.could_win(turns_left) {
                    fewest_left_out = fewest_left_out.min(turns_left + 1);
                    continue;
                }
                self.choices.push(Choice {
                    turn,
                    turns_left,
                    strain: self.presses.strain(press, board, times),
                });
            }
        }
        self.choices[first_choice..].sort_by_key(|choice| (choice.turns_left, choice.strain));

        self.budget.spend(ns)?;
        *self.allowance = self.allowance.checked_sub(ns).ok_or(Halt::Spent)?;
        Ok(fewest_left_out)
    }

    /// The fewest turns that a route needs after this one. `None` if all need too many moves.
    fn turns_after(&mut self, turn: Turn, moves: u32, first: usize) -> Option<u32> {
        let mut fewest = None;
        for at in first..self.remainders.len() {
            let Some(rest) = self.remainder_after(self.remainders[at], turn) else {
                continue;
            };
            let all_moves = moves + turn.times as u32 + rest.moves;
            if all_moves <= self.ordering.moves {
                fewest = Some(rest.turns.min(fewest.unwrap_or(NEVER)));
            } else {
                let least = self.ordering.least_beyond.unwrap_or(u32::MAX);
                self.ordering.least_beyond = Some(least.min(all_moves));
            }
        }
        fewest
    }

    /// `None` if the route would need a press backwards, and there is none.
    #[inline]
    fn remainder_after(&self, rest: Remainder, turn: Turn) -> Option<Remainder> {
        let press = &self.presses.all[turn.press];
        let route = &self.ordering.listed.routes[rest.route];
        let before = route[press.button] - self.pressed[press.button];
        let after = before - press.way * turn.times;
        if after < 0 && !self.presses.is_reversible {
            return None;
        }
        Some(Remainder {
            route: rest.route,
            moves: rest.moves + after.unsigned_abs() - before.unsigned_abs(),
            turns: rest.turns + turns_for(after, press) - turns_for(before, press),
        })
    }

    fn keep_path(&mut self) {
        let runs = self.path.chunk_by(|one, next| one.press == next.press);
        self.ordering.fewest_turns = runs.count() as u32;
        let singles = |turn: &Turn| std::iter::repeat_n(turn.press, turn.times as usize);
        self.ordering.found = Some(self.path.iter().flat_map(singles).collect());
    }
}
