//! Shares one time limit among the puzzles of a batch.
//!
//! It goes in rounds. The first gives each puzzle a small share of the time, which is enough for
//! most. Each later round splits all that is left among those still unproven. Puzzles with the same
//! rules form a group, and pool their shares to make their plan.

use std::time::Duration;

use hashbrown::HashMap;

use super::setting::BatchedPuzzle;
use crate::budget::{Budget, Lease, Stopped, pace};
use crate::endpoints::solve::{SolveAnswer, Wishes};
use crate::operations::Operations;
use crate::puzzle::Rules;
use crate::solver::{Outcome, Tuning};

/// The first round takes at most one part in this many of the time.
const FIRST_ROUND_PARTS: u32 = 16;
/// A smaller share would all go on starting and stopping.
const LEAST_SHARE: Duration = Duration::from_micros(250);

/// A puzzle, and the best that is known of it.
pub struct Contender<'a> {
    pub puzzle: &'a BatchedPuzzle,
    /// Whether a try has had all of the puzzle's own timeout.
    has_had_its_time: bool,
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
            outcome: Err(Stopped::Time),
            elapsed: Duration::ZERO,
            lease: None,
        }
    }

    fn rules(&self) -> &'a Rules {
        self.puzzle.rules()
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

/// Contenders that have the same rules. It is never empty.
type Group<'e, 'a> = Vec<&'e mut Contender<'a>>;

/// Runs until no puzzle wants more time, or the budget ends.
pub fn run(
    contenders: &mut [Contender],
    tuning_for: impl Fn(Wishes) -> Tuning<'static>,
    operations: Operations,
) -> Result<(), Stopped> {
    let budget = operations.budget;
    let mut groups = group_by_rules(contenders, budget)?;
    // Small boards go first, since the time that they leave goes to the large ones.
    groups.sort_by_key(|group| group[0].rules().cells());

    let mut parts = FIRST_ROUND_PARTS;
    let mut least_share = LEAST_SHARE;
    while !groups.is_empty() {
        let mut untried: usize = groups.iter().map(Vec::len).sum();
        for group in &mut groups {
            let even_share = budget.remaining() / parts / untried as u32;
            try_group(group, even_share.max(least_share), &tuning_for, operations)?;
            untried -= group.len();
            group.retain(|contender| contender.wants_time());
        }
        groups.retain(|group| !group.is_empty());

        // A try starts from nothing, so one that is no longer than the last would gain nothing.
        parts = 1;
        least_share = budget.allowed().min(2 * least_share);
    }
    Ok(())
}

fn group_by_rules<'e, 'a>(
    contenders: &'e mut [Contender<'a>],
    budget: &Budget,
) -> Result<Vec<Group<'e, 'a>>, Stopped> {
    let mut groups: Vec<Group> = Vec::new();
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
    Ok(groups)
}

/// Gives each puzzle of a group a `share` of the time. It fails only if the whole batch must end.
fn try_group(
    group: &mut Group,
    share: Duration,
    tuning_for: impl Fn(Wishes) -> Tuning<'static>,
    operations: Operations,
) -> Result<(), Stopped> {
    let budget = operations.budget;
    budget.check()?;
    let pooled = budget.part(share * group.len() as u32);
    let plan = operations.within(&pooled).plan(group[0].rules());

    for contender in group {
        let BatchedPuzzle { setting, board } = contender.puzzle;
        budget.spend(pace::TASK + board.len())?;
        let outcome = match &plan {
            Ok(plan) => {
                contender.has_had_its_time =
                    setting.timeout.is_some_and(|timeout| timeout <= share);
                let own_share = budget.part(share.min(setting.timeout.unwrap_or(share)));
                let goal = setting.template.puzzle.goal();
                let tuning = tuning_for(setting.wishes);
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
