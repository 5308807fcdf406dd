//! Shares one time limit among the puzzles of a batch.
//!
//! It goes in rounds, and a try at a puzzle starts from nothing. In the first round each puzzle has
//! an even share of the time, which is enough for most. It begins no work that it could not end in
//! that share, and so leaves the time to others. Later rounds go by each puzzle's [`Need`].
//!
//! Puzzles with the same rules form a group, and pool their shares to make their plan.

use std::sync::Arc;
use std::time::Duration;

use hashbrown::HashMap;

use super::setting::BatchedPuzzle;
use crate::api::puzzle::Level;
use crate::budget::{Budget, Lease, OPTIMISM, Stopped, pace};
use crate::endpoints::check::{Playthrough, Review};
use crate::endpoints::solve::{SolveAnswer, Wishes};
use crate::operations::Operations;
use crate::puzzle::Rules;
use crate::solver::{Outcome, Tuning};

/// A smaller share would all go on starting and stopping.
const LEAST_SHARE: Duration = Duration::from_micros(250);

/// What a puzzle still needs. Puzzles are tried in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    /// A try has not even found a solution. Such puzzles share half of the time that is left.
    Solution,
    /// A proof that is foreseen to take so long. It gets all the time that it needs.
    Proof(Duration),
    /// Nobody can tell. Such puzzles share the time evenly.
    Unknown,
}

/// A puzzle, and the best that is known of it.
pub struct Contender<'a> {
    pub puzzle: &'a BatchedPuzzle,
    pub level: &'a Level,
    /// Whether a try has had all of the puzzle's own timeout.
    has_had_its_time: bool,
    need: Need,
    /// For a playthrough, this is about the board that is left.
    pub outcome: Result<Outcome, Stopped>,
    /// For a playthrough that has had a try.
    pub review: Option<Box<Review>>,
    /// When its last try ended, from the batch's arrival.
    pub elapsed: Duration,
    /// Holds what the request's wishes add to the outcome.
    pub lease: Option<Lease>,
}

impl<'a> Contender<'a> {
    /// Until it is tried, a puzzle is like one whose time ran out.
    pub fn untried(puzzle: &'a BatchedPuzzle, level: &'a Level) -> Self {
        Self {
            puzzle,
            level,
            review: None,
            has_had_its_time: false,
            need: Need::Unknown,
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
        has_same_rules && self.need == other.need
    }

    /// Whether something about it is unproven, and only for want of time that it may have.
    pub fn wants_time(&self) -> bool {
        let stop = match &self.outcome {
            Ok(outcome) => outcome.stop().or_else(|| self.review.as_ref()?.stop()),
            Err(stop) => Some(*stop),
        };
        stop == Some(Stopped::Time) && !self.has_had_its_time
    }

    /// Has a try at its playthrough. It keeps the best of the reviews, and gives the way on.
    fn check(
        &mut self,
        playthrough: &Playthrough,
        tuning: &Tuning,
        operations: Operations,
    ) -> Result<Outcome, Stopped> {
        let (remaining, review) = playthrough.solve_and_review(self.level, tuning, operations);
        match &mut self.review {
            Some(known) => known.improve(review),
            none => *none = Some(Box::new(review)),
        }
        remaining
    }

    /// Takes the outcome of another try, and keeps the best of the two.
    fn improve(&mut self, later: Outcome, budget: &Budget) {
        if let Err(stop) = self.claim_memory_for(&later, budget) {
            return self.blame(stop, budget);
        }
        self.elapsed = budget.elapsed();
        let foreseen = later.solution().and_then(|solution| solution.foreseen);
        self.need = match foreseen {
            Some(time) if time <= budget.remaining().mul_f64(OPTIMISM) => Need::Proof(time),
            _ => Need::Unknown,
        };
        match &mut self.outcome {
            Ok(known) => known.improve(later),
            Err(_) => self.outcome = Ok(later),
        }
    }

    /// Makes `stop` the reason for all that is still unproven. So a puzzle that now lacks memory is
    /// not tried again for want of time.
    pub fn blame(&mut self, stop: Stopped, budget: &Budget) {
        self.elapsed = budget.elapsed();
        if let Some(review) = &mut self.review {
            review.blame(stop);
        }
        match &mut self.outcome {
            Ok(known) => known.blame(stop),
            Err(earlier) => {
                *earlier = stop;
                self.need = Need::Solution;
            }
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

/// How far one round has come.
struct Round {
    /// Whether a try ends as soon as it expects to need more than its share.
    ends_early: bool,
    least_share: Duration,
    /// The puzzles that it has still to try, and those of them that need a solution.
    untried: usize,
    unsolved: usize,
}

impl Round {
    /// The time for the next puzzle, which has this need.
    fn share(&self, need: Need, budget: &Budget) -> Duration {
        let sharers = match need {
            Need::Solution => self.untried.min(2 * self.unsolved),
            Need::Proof(_) => 1,
            Need::Unknown => self.untried,
        };
        self.least_share.max(budget.remaining() / sharers as u32)
    }

    fn count_try(&mut self, need: Need) {
        self.untried -= 1;
        self.unsolved -= usize::from(need == Need::Solution);
    }
}

/// Runs until no puzzle wants more time, or the budget ends.
pub fn run(
    contenders: &mut [Contender],
    tuning_for: impl Fn(Wishes) -> Tuning<'static>,
    operations: Operations,
) -> Result<(), Stopped> {
    let budget = operations.budget;
    let mut queue = by_rules(contenders, budget)?;
    let mut round = Round {
        // A puzzle that is alone has nobody to leave its time to.
        ends_early: queue.len() > 1,
        least_share: LEAST_SHARE,
        untried: queue.len(),
        unsolved: 0,
    };
    while !queue.is_empty() {
        for group in queue.chunk_by_mut(|one, next| one.goes_with(next)) {
            try_group(group, &mut round, &tuning_for, operations)?;
        }
        queue.retain(|contender| contender.wants_time());
        queue.sort_by_key(|contender| contender.need);
        round = Round {
            ends_early: false,
            // A try that is no longer than the last would gain nothing.
            least_share: budget.allowed().min(2 * round.least_share),
            untried: queue.len(),
            unsolved: queue.partition_point(|contender| contender.need == Need::Solution),
        };
    }
    Ok(())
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

/// Gives each puzzle of a group its share of the time. It fails only if the whole batch must end.
fn try_group(
    group: &mut [&mut Contender],
    round: &mut Round,
    tuning_for: impl Fn(Wishes) -> Tuning<'static>,
    operations: Operations,
) -> Result<(), Stopped> {
    let budget = operations.budget;
    budget.check()?;
    let need = group[0].need;
    let pooled = budget.part(round.share(need, budget) * group.len() as u32);
    // Extended rules have no plan to share.
    let rules = group[0].rules();
    let plan = (!rules.is_extended()).then(|| operations.within(&pooled).plan(rules));
    let plan = plan.transpose();

    for contender in group {
        let BatchedPuzzle {
            setting,
            board,
            playthrough,
        } = contender.puzzle;
        budget.spend(pace::TASK + board.len())?;
        let share = round.share(need, budget);
        round.count_try(need);
        let outcome = match &plan {
            Ok(plan) => {
                let own_limit = setting.timeout.filter(|&timeout| timeout <= share);
                contender.has_had_its_time = own_limit.is_some();
                let own_share = budget.part(own_limit.unwrap_or(share));
                let puzzle = &setting.template.puzzle;
                let mut tuning = tuning_for(setting.wishes);
                if round.ends_early && own_limit.is_none() {
                    tuning.patience_ns = Some(share.as_nanos() as f64);
                }
                let operations = operations.within(&own_share);
                match (playthrough, plan) {
                    (Some(playthrough), _) => contender.check(playthrough, &tuning, operations),
                    (None, Some(plan)) => {
                        operations.solve_with(plan, board, puzzle.goal(), &tuning)
                    }
                    (None, None) => operations.solve(puzzle, &tuning),
                }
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
