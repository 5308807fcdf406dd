//! Shares one time limit among the puzzles of a batch.
//!
//! It goes in rounds, and a try at a puzzle starts from nothing. In the first round each puzzle has
//! an even share of the time, which is enough for most. It begins no work that it could not end in
//! that share, and so leaves the time to others. In later rounds, those whose proofs are foreseen go
//! first, the cheapest first, and take as long as they need. The rest split what is left.
//!
//! Puzzles with the same rules form a group, and pool their shares to make their plan.

use std::sync::Arc;
use std::time::Duration;

use hashbrown::HashMap;

use super::setting::BatchedPuzzle;
use crate::budget::{Budget, Lease, Stopped, pace};
use crate::endpoints::solve::{SolveAnswer, Wishes};
use crate::operations::Operations;
use crate::puzzle::Rules;
use crate::solver::{Outcome, Tuning};

/// A smaller share would all go on starting and stopping.
const LEAST_SHARE: Duration = Duration::from_micros(250);
/// A proof goes first if its estimate, which is for one thread, is within this many times the time
/// that is left.
const OPTIMISM: u32 = 3;

/// A puzzle, and the best that is known of it.
pub struct Contender<'a> {
    pub puzzle: &'a BatchedPuzzle,
    /// Whether a try has had all of the puzzle's own timeout.
    has_had_its_time: bool,
    /// How long its proof will take, if that is foreseen and there may be time for it.
    proof_time: Option<Duration>,
    pub outcome: Result<Outcome, Stopped>,
    /// When its last try ended, from the batch's arrival.
    pub elapsed: Duration,
    /// Holds what the request's wishes add to the outcome.
    pub lease: Option<Lease>,
}

impl<'a> Contender<'a> {
    /// Until it is tried, a puzzle is like one whose time ran out.
    pub fn untried(puzzle: &'a BatchedPuzzle) -> Self {
        Self {
            puzzle,
            has_had_its_time: false,
            proof_time: None,
            outcome: Err(Stopped::Time),
            elapsed: Duration::ZERO,
            lease: None,
        }
    }

    fn rules(&self) -> &'a Rules {
        self.puzzle.rules()
    }

    /// Whether it can be tried in one group with another.
    fn goes_with(&self, other: &Self) -> bool {
        let has_same_rules = Arc::ptr_eq(&self.puzzle.setting, &other.puzzle.setting)
            || self.rules() == other.rules();
        has_same_rules && self.proof_time.is_none() && other.proof_time.is_none()
    }

    /// Whether something about it is unproven, and only for want of time that it may have.
    pub fn wants_time(&self) -> bool {
        let stop = match &self.outcome {
            Ok(outcome) => outcome.stop(),
            Err(stop) => Some(*stop),
        };
        stop == Some(Stopped::Time) && !self.has_had_its_time
    }

    /// Takes the outcome of another try, and keeps the best of the two.
    fn improve(&mut self, later: Outcome, budget: &Budget) {
        if let Err(stop) = self.claim_memory_for(&later, budget) {
            return self.blame(stop, budget);
        }
        self.elapsed = budget.elapsed();
        self.proof_time = later.solution().and_then(|solution| solution.foreseen);
        match &mut self.outcome {
            Ok(known) => known.improve(later),
            Err(_) => self.outcome = Ok(later),
        }
    }

    /// Makes `stop` the reason for all that is still unproven. So a puzzle that now lacks memory is
    /// not tried again for want of time.
    pub fn blame(&mut self, stop: Stopped, budget: &Budget) {
        self.elapsed = budget.elapsed();
        match &mut self.outcome {
            Ok(known) => known.blame(stop),
            Err(earlier) => *earlier = stop,
        }
    }

    /// Claims the memory for an outcome's lists of solutions, or its nearest board.
    fn claim_memory_for(&mut self, outcome: &Outcome, budget: &Budget) -> Result<(), Stopped> {
        let bytes = SolveAnswer::wished_bytes(&self.puzzle.setting.template, outcome);
        if bytes == 0 {
            return Ok(());
        }
        let lease = self.lease.get_or_insert_with(|| budget.lease());
        lease.resize(bytes)
    }
}

/// Contenders in the order of their tries.
type Queue<'e, 'a> = Vec<&'e mut Contender<'a>>;

/// The time that each puzzle of a group gets in one round.
#[derive(Clone, Copy)]
struct Share {
    time: Duration,
    /// Whether a try ends as soon as it expects to need more.
    ends_early: bool,
}

/// Runs until no puzzle wants more time, or the budget ends.
pub fn run(
    contenders: &mut [Contender],
    tuning_for: impl Fn(Wishes) -> Tuning<'static>,
    operations: Operations,
) -> Result<(), Stopped> {
    let budget = operations.budget;
    let mut queue = by_rules(contenders, budget)?;
    // A puzzle that is alone has nobody to leave its time to.
    let mut ends_early = queue.len() > 1;
    let mut least_share = LEAST_SHARE;
    while !queue.is_empty() {
        let mut untried = queue.len();
        for group in queue.chunk_by_mut(|one, next| one.goes_with(next)) {
            let sharers = if group[0].proof_time.is_some() {
                1
            } else {
                untried
            };
            let time = least_share.max(budget.remaining() / sharers as u32);
            try_group(group, Share { time, ends_early }, &tuning_for, operations)?;
            untried -= group.len();
        }
        queue.retain(|contender| contender.wants_time());
        put_proofs_first(&mut queue, budget);

        // A try that is no longer than the last would gain nothing.
        ends_early = false;
        least_share = budget.allowed().min(2 * least_share);
    }
    Ok(())
}

/// Moves the puzzles whose proofs may fit the time to the front, the cheapest first.
fn put_proofs_first(queue: &mut Queue, budget: &Budget) {
    let longest = OPTIMISM * budget.remaining();
    for contender in queue.iter_mut() {
        contender.proof_time = contender.proof_time.filter(|&time| time <= longest);
    }
    queue.sort_by_key(|contender| contender.proof_time.unwrap_or(Duration::MAX));
}

/// Brings the puzzles that have the same rules together. Small boards go first, since the time that
/// they leave goes to the large ones.
fn by_rules<'e, 'a>(
    contenders: &'e mut [Contender<'a>],
    budget: &Budget,
) -> Result<Queue<'e, 'a>, Stopped> {
    let mut groups: Vec<Queue> = Vec::new();
    let mut index_of: HashMap<&Rules, usize> = HashMap::new();
    for contender in contenders {
        let rules = contender.rules();
        budget.spend(rules.bytes())?;
        // Most puzzles have the rules of the newest group, and comparing is quicker than hashing.
        if let Some(newest) = groups.last_mut()
            && newest[0].rules() == rules
        {
            newest.push(contender);
            continue;
        }
        let index = *index_of.entry(rules).or_insert(groups.len());
        if index == groups.len() {
            groups.push(Vec::new());
        }
        groups[index].push(contender);
    }
    groups.sort_by_key(|group| group[0].rules().cells());
    Ok(groups.into_iter().flatten().collect())
}

/// Gives each puzzle of a group a `share` of the time. It fails only if the whole batch must end.
fn try_group(
    group: &mut [&mut Contender],
    share: Share,
    tuning_for: impl Fn(Wishes) -> Tuning<'static>,
    operations: Operations,
) -> Result<(), Stopped> {
    let budget = operations.budget;
    budget.check()?;
    let pooled = budget.part(share.time * group.len() as u32);
    let plan = operations.within(&pooled).plan(group[0].rules());

    for contender in group {
        let BatchedPuzzle { setting, board } = contender.puzzle;
        budget.spend(pace::TASK + board.len())?;
        let outcome = match &plan {
            Ok(plan) => {
                let own_limit = setting.timeout.filter(|&timeout| timeout <= share.time);
                contender.has_had_its_time = own_limit.is_some();
                let own_share = budget.part(own_limit.unwrap_or(share.time));
                let goal = setting.template.puzzle.goal();
                let mut tuning = tuning_for(setting.wishes);
                if share.ends_early && own_limit.is_none() {
                    tuning.patience_ns = Some(share.time.as_nanos() as f64);
                }
                operations
                    .within(&own_share)
                    .solve_with(plan, board, goal, &tuning)
            }
            Err(stop) => Err(*stop),
        };
        match outcome {
            Ok(outcome) => contender.improve(outcome, budget),
            Err(stop) => contender.blame(stop, budget),
        }
        if contender.wants_time() {
            // The poll that ended this puzzle's share may have been the one to find the whole time
            // used up.
            budget.check()?;
        }
    }
    Ok(())
}
