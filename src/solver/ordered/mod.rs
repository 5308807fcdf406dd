//! Solves the modes in which order matters.
//!
//! The mode `bounded` has a search of its own, in [`lock`]. A puzzle of any other is first solved as
//! if its mode were `free`. If even that has no solution, the puzzle has none. Otherwise there are two
//! ways on.
//!
//! **The guided searches** are for the modes that go by lit cells. Whatever its order, a solution
//! presses each button as often as some solution of the free puzzle does, a *route*, plus some full
//! turns. So the [`routes`] bound the minimum, and guide three searches, which run in [`rounds`] of
//! ever more steps: [`deepen`] proves the minimum, [`dive`] finds some solution, and [`perimeter`]
//! spares both their last presses. Either of the last two proves a board unsolvable by running out
//! of states.
//!
//! **The [`meeting`] search** needs no bound. It goes breadth first from both ends, and
//! [`fewest_turns`] picks one of the shortest ways that it finds. It alternates with the search of
//! a lock. In the other modes it takes over from the guided searches if they are slow, and the boards
//! are few enough for a table.
//!
//! Breadth-first search works on a [`space`], of which there are three. From the fastest to the
//! most general, they hold a board as a number ([`table_space`]), a word ([`word_space`]) or bytes
//! ([`byte_space`]).
//!
//! All work is counted in steps and not by the clock, so every machine finds the same presses.

pub mod byte_space;
pub mod centre;
mod deepen;
mod dive;
mod fewest_turns;
mod findings;
mod free_answer;
mod lock;
mod meeting;
pub mod numbering;
mod parity;
pub mod perimeter;
mod rounds;
mod routes;
pub mod space;
pub mod table_space;
mod visited;
pub mod word_space;

use num_bigint::BigUint;

use byte_space::ByteSpace;
use centre::Centre;
use findings::Findings;
use free_answer::FreeAnswer;
use lock::LockSearch;
use numbering::Numbering;
use perimeter::Perimeter;
use rounds::{Status, tolerate_starving};
use routes::Routes;
use space::Space;
use table_space::TableSpace;
use word_space::WordSpace;

use super::explain::Note;
use super::minimise::Methods;
use super::ring::Ring;
use super::{Method, Outcome, Plan, Solution, Tuning};
use crate::budget::{Budget, Stopped};
use crate::puzzle::{Goal, Mode, Position, Press, Rules};

/// The guided searches hand over once the steps of their next round, times this, reach the number
/// of boards that the free puzzle can solve. By then they have taken about as long as the meeting
/// search will.
const BOARDS_TO_A_STEP: usize = 1024;
/// The work of the first go at a lock, in estimated nanoseconds, and how it grows.
const FIRST_LOCK_NS: usize = 1_000_000;
const LOCK_GROWTH: usize = 4;
/// The search of a lock gets so many times the work of the meeting search, which it seldom needs. But
/// once all the boards of a table are no more than so many of the latter's goes, that goes to its end.
const LOCK_SHARE: usize = 8;
const TABLE_AHEAD: usize = 20;

pub fn solve<R: Ring>(
    ring: R,
    plan: &Plan,
    board: &[u8],
    goal: &Goal,
    tuning: &Tuning,
    budget: &Budget,
) -> Result<Outcome, Stopped> {
    let rules = plan.rules();
    let mut task = OrderedSolve {
        plan,
        board,
        goal,
        budget,
        findings: Findings::new(0, tuning.observer),
        methods: Methods::default(),
        certificate: None,
    };
    let ended = if tuning.method == Some(Method::Meeting) {
        task.only_meet()
    } else if rules.mode() == Mode::Bounded {
        task.open_lock()
    } else {
        task.search_with_guides(ring)
    };
    let Some(best) = &task.findings.best else {
        // Only a search that ran to its end proves that there is no solution.
        ended?;
        return Ok(Outcome::unsolvable(task.certificate, task.methods.iter()));
    };

    let order = in_order(rules, best);
    Ok(Outcome::Solved(Solution {
        target: replay(rules, board, goal, &order).into(),
        grid: Vec::new(),
        order,
        pricing: rules.pricing(),
        moves: best.len() as u64,
        cost: None,
        lower_bound: task.findings.bound.into(),
        count: Some(plan.count.clone()),
        optima: Ok(None),
        methods: task.methods,
        stopped: ended.err(),
        foreseen: None,
    }))
}

/// One board to solve, and what is known of it. A search that returns `Ok` has settled it: the
/// findings then have a proven solution, or there is none.
struct OrderedSolve<'a> {
    plan: &'a Plan,
    board: &'a [u8],
    goal: &'a Goal,
    budget: &'a Budget,
    findings: Findings<'a>,
    methods: Methods,
    /// The proof that even the free puzzle has no solution.
    certificate: Option<Vec<u8>>,
}

impl OrderedSolve<'_> {
    /// Takes in what the free puzzle gives, and says whether that has a solution.
    fn learn_from(&mut self, free: &FreeAnswer) -> bool {
        self.methods.insert(Method::Reduction);
        for method in free.methods() {
            self.methods.insert(method);
        }
        self.certificate.clone_from(&free.certificate);
        self.findings.bound = free.lower_bound().unwrap_or(0);
        !free.solutions.is_empty()
    }

    fn only_meet(&mut self) -> Result<(), Stopped> {
        let free = FreeAnswer::reduced(self.plan, self.board, self.goal, self.budget)?;
        if !self.learn_from(&free) {
            return Ok(());
        }
        self.meet_in_any_space(usize::MAX)
    }

    /// Has the search of a lock alternate with the meeting search, each with ever more work.
    fn open_lock(&mut self) -> Result<(), Stopped> {
        let rules = self.plan.rules();
        if rules.button_count() > Rules::MOST_EXTENDED {
            return self.only_meet();
        }
        self.methods.insert(Method::Lattice);
        let Some(mut lock) = LockSearch::new(rules, self.board, self.goal, self.budget)? else {
            // There may be a certificate too.
            let free = FreeAnswer::reduced(self.plan, self.board, self.goal, self.budget)?;
            self.learn_from(&free);
            return Ok(());
        };

        self.methods.insert(Method::LockSearch);
        let mut allowance = FIRST_LOCK_NS;
        while !lock.go_on(allowance, &mut self.findings)? {
            match self.meet_in_any_space(states_beside_lock(rules, allowance)) {
                Err(Stopped::OutOfReach) => allowance = allowance.saturating_mul(LOCK_GROWTH),
                ended => return ended,
            }
        }
        Ok(())
    }

    fn search_with_guides<R: Ring>(&mut self, ring: R) -> Result<(), Stopped> {
        let free = FreeAnswer::minimised(self.plan, self.board, self.goal, self.budget)?;
        if !self.learn_from(&free) {
            return Ok(());
        }
        self.follow_guides(ring, &free)?;
        match free.starvation() {
            Some(starved) if self.findings.best.is_some() => Err(starved),
            _ => Ok(()),
        }
    }

    /// Runs the guided searches, and the meeting search once they have had their share.
    fn follow_guides<R: Ring>(&mut self, ring: R, free: &FreeAnswer) -> Result<(), Stopped> {
        self.methods.insert(Method::OrderedSearch);
        let plan = self.plan;
        let is_table_due = |steps: usize| {
            let boards = BigUint::from(steps) * BOARDS_TO_A_STEP;
            Numbering::of(plan.rules()).is_some() && boards >= plan.solvable_boards()
        };
        if self.run_rounds(ring, free, is_table_due)? != Status::Open {
            return Ok(());
        }

        let numbering = Numbering::of(plan.rules()).expect("the table was due");
        let space = TableSpace::new(plan.rules(), numbering, self.budget);
        let starved = match space.and_then(|space| self.meet(&space, usize::MAX)) {
            Ok(()) => return Ok(()),
            Err(stop) => tolerate_starving(stop)?,
        };
        // The guided searches need less memory, but may choose other presses than the table would.
        // So what they find stays in the findings, and the want of memory is why it is not optimal.
        match self.run_rounds(ring, free, |_| false)? {
            Status::Unsolvable => Ok(()),
            Status::Proven | Status::Open => Err(starved),
        }
    }

    fn run_rounds<R: Ring>(
        &mut self,
        ring: R,
        free: &FreeAnswer,
        is_enough: impl Fn(usize) -> bool,
    ) -> Result<Status, Stopped> {
        let Self {
            plan, goal, budget, ..
        } = *self;
        let space = WordSpace::new(ring, plan.rules(), goal);
        let _lease = budget.reserve(Routes::<R>::bytes(plan, free.solutions.len()))?;
        let routes = Routes::new(&space, plan, &free.solutions, budget)?;
        let perimeter = Perimeter::new(&space, plan.rules(), Centre::Goal(goal), budget);
        let board = space.pack(self.board);
        rounds::search(
            &space,
            perimeter,
            board,
            routes,
            is_enough,
            &mut self.findings,
            budget,
        )
    }

    /// Runs the meeting search over a table if one can be had, and else over just the boards that
    /// it reaches. Both give the same presses. It is [out of reach](Stopped::OutOfReach) if either
    /// side passes `most_states`.
    fn meet_in_any_space(&mut self, most_states: usize) -> Result<(), Stopped> {
        let rules = self.plan.rules();
        let budget = self.budget;
        match TableSpace::try_search(rules, budget, |space| self.meet(space, most_states))? {
            Some(()) => Ok(()),
            None => self.meet(&ByteSpace::new(rules, budget)?, most_states),
        }
    }

    fn meet(&mut self, space: &impl Space, most_states: usize) -> Result<(), Stopped> {
        let rules = self.plan.rules();
        let note = Note::begin();
        let ways = meeting::shortest_ways(
            space,
            rules,
            self.board,
            self.goal,
            most_states,
            self.budget,
        );
        note.end(|| self.findings.told(Method::Meeting, "search"));
        let ways = ways?;
        self.methods.insert(Method::Meeting);
        let Some(ways) = ways else {
            assert!(self.findings.best.is_none(), "the searches agree");
            return Ok(());
        };
        let note = Note::begin();
        let order = fewest_turns::presses(space, &ways, self.budget);
        if let Ok(order) = &order {
            self.findings.keep_proven(order.clone());
        }
        note.end(|| self.findings.told(Method::Meeting, "turns"));
        order.map(|_| ())
    }
}

/// How many states the meeting search may reach, once the search of a lock has had this `allowance`.
fn states_beside_lock(rules: &Rules, allowance: usize) -> usize {
    let presses = rules.most_single_presses();
    if Numbering::of(rules).is_none() {
        return allowance / (LOCK_SHARE * presses * byte_space::BOARD_NS);
    }
    let states = allowance / (LOCK_SHARE * presses * table_space::PRESS_NS);
    let boards = usize::from(rules.states()).pow(rules.playing_cells() as u32);
    if states.saturating_mul(TABLE_AHEAD) >= boards {
        usize::MAX
    } else {
        states
    }
}

/// A solution as its answer lists it, from the `places` of its single presses. The mode `bounded`
/// joins them into turns.
fn in_order(rules: &Rules, places: &[usize]) -> Vec<Press> {
    let single_presses = rules.single_presses();
    let are_joined = |one: &usize, next: &usize| rules.mode() == Mode::Bounded && one == next;
    let turn = |run: &[usize]| {
        let Press { button, times } = single_presses[run[0]];
        let times = times * run.len() as i64;
        Press { button, times }
    };
    places.chunk_by(are_joined).map(turn).collect()
}

/// Checks a solution on the puzzle itself, and gives the target that it reaches.
fn replay(rules: &Rules, board: &[u8], goal: &Goal, order: &[Press]) -> u8 {
    let mut position = Position::new(rules, board.to_vec(), rules.mode());
    for &press in order {
        position.press(press).expect("the mode allows each press");
    }
    goal.met_by(rules, &position.board)
        .expect("the presses reach the goal")
}
