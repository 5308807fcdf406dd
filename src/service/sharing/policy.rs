//! The rules by which jobs share the cores, as a state machine. It reads no clock and touches no
//! thread: its caller says what time it is, and wakes the waiters that it names.
//!
//! Every job has a thread, and a *new* job starts at once. A job is *long* once it has used a slice
//! of CPU time. It then needs one of a fixed number of *places*, and is refused if none is free.
//! *Races* may have only half of the places.
//!
//! When there are more threads than cores, the threads of long jobs *give way* at their next poll.
//! They become *waiters*, and get *turns* on the cores in the order in which they began to wait.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// Most jobs end within this time, and are never counted. One that needs no more CPU time is never
/// refused.
pub const MOMENT: Duration = Duration::from_micros(150);
/// The CPU time that makes a job long, and the length of a turn. A waiter also wakes this often.
pub const SLICE: Duration = Duration::from_millis(10);
/// A turn is not cut shorter than this, so a flood of new jobs cannot stop the long ones entirely.
const SHORTEST_TURN: Duration = Duration::from_millis(2);
/// When no turn has begun for this long, one begins even though no core is free.
const LONGEST_STALL: Duration = SLICE.saturating_mul(2);
/// Work that ends in a refusal gets one part in this many of a core's time.
const WASTE_ONE_IN: u32 = 4;

/// Whether a job has been admitted as a long one. All of its threads share this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rank {
    New,
    Long,
}

/// What a job's time limit counts, which decides how long it can hold a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobKind {
    /// Any job but a race. It ends by the clock, however many others there are.
    Other,
    /// A race or an analysis. It counts CPU time, so in a crowd it may last for minutes.
    Race,
}

/// The readings of a thread's two clocks at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clocks {
    pub wall: Instant,
    /// The CPU time that the thread has used, ever.
    pub cpu: Duration,
}

/// Where one thread stands. The thread keeps this itself, so that most polls need no [`Policy`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The thread runs no job, and is not counted.
    Outside,
    /// Its job has just begun, and it is not counted yet.
    Starting { since: Instant },
    /// It is counted, and as far as it knows its job is new.
    New { since: Clocks },
    /// It is counted, and takes turns.
    Long { turn_began: Instant },
}

/// What a thread must ask of the [`Policy`] at a poll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    /// Call [`Policy::occupy`], and become [`Stage::New`].
    BeCounted,
    /// Call [`Policy::review`] with the CPU time that it has used since then.
    BeReviewed { since: Clocks },
    /// Call [`Policy::give_way`] with the length of its turn so far.
    OfferCore { turn: Duration },
}

impl Stage {
    /// The stage of a thread that has just found its job to be long. It has had its first turn.
    pub fn proved_long(now: Instant) -> Self {
        Self::Long {
            turn_began: now - SLICE,
        }
    }

    /// The stage of a long job's helper. It is there only because a core was idle, so it is not
    /// owed even the shortest turn.
    pub fn helping_long(now: Instant) -> Self {
        Self::Long {
            turn_began: now - SHORTEST_TURN,
        }
    }

    pub fn is_counted(self) -> bool {
        matches!(self, Self::New { .. } | Self::Long { .. })
    }

    /// What a poll at `now` must do, given what [`Policy::is_contended`] last said.
    pub fn duty(self, now: Instant, is_contended: bool) -> Option<Duty> {
        match self {
            Self::Starting { since } if now - since > MOMENT => Some(Duty::BeCounted),
            Self::New { since } => Some(Duty::BeReviewed { since }),
            Self::Long { turn_began } if is_contended => {
                let turn = now - turn_began;
                (turn > SHORTEST_TURN).then_some(Duty::OfferCore { turn })
            }
            _ => None,
        }
    }
}

/// What a review makes of a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    StillNew,
    /// The job's rank is now [`Rank::Long`].
    Long,
    Refused,
}

/// What a thread that has offered its core does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    /// No one needs the core yet, so it goes on.
    Declined,
    /// It has become a waiter.
    Taken,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// The counted threads that neither wait nor have lent their core.
    pub running: usize,
    pub waiting: usize,
    /// The jobs that hold a place.
    pub long_jobs: usize,
    /// The races among those.
    pub long_races: usize,
}

/// Who runs and who waits. After each change, the caller must call [`Self::next_turn`] until that
/// names no more waiters.
#[derive(Debug)]
pub struct Policy<Waiter> {
    cores: usize,
    places: usize,
    running: usize,
    long_jobs: usize,
    long_races: usize,
    /// The first has waited longest.
    waiting: VecDeque<Waiter>,
    last_turn: Instant,
    last_refusal: Option<Instant>,
}

impl<Waiter: PartialEq> Policy<Waiter> {
    /// There is a place for each of the `cores`, and `queue` more.
    pub fn new(cores: usize, queue: usize, now: Instant) -> Self {
        debug_assert!(cores > 0);
        Self {
            cores,
            places: cores.saturating_add(queue),
            running: 0,
            long_jobs: 0,
            long_races: 0,
            waiting: VecDeque::new(),
            last_turn: now,
            last_refusal: None,
        }
    }

    pub fn counts(&self) -> Counts {
        Counts {
            running: self.running,
            waiting: self.waiting.len(),
            long_jobs: self.long_jobs,
            long_races: self.long_races,
        }
    }

    /// Whether more threads want a core than there are cores.
    pub fn is_contended(&self) -> bool {
        self.running + self.waiting.len() > self.cores
    }

    /// Whether more threads run than there are cores, so that the system shares them out.
    pub fn is_overfull(&self) -> bool {
        self.running > self.cores
    }

    pub fn is_waiting(&self, waiter: &Waiter) -> bool {
        self.waiting.contains(waiter)
    }

    /// Counts a thread as running, whether or not a core is free.
    pub fn occupy(&mut self) {
        self.running += 1;
    }

    /// Counts a helper as running, but only if a core is idle. Says whether one was.
    pub fn occupy_if_idle(&mut self) -> bool {
        let is_idle = self.running < self.cores;
        if is_idle {
            self.occupy();
        }
        is_idle
    }

    /// Stops counting a running thread.
    pub fn vacate(&mut self) {
        self.running -= 1;
    }

    /// Frees the core of a job's own thread, and the job's place if it has one.
    pub fn end_job(&mut self, kind: JobKind, rank: Rank) {
        self.vacate();
        if rank == Rank::Long {
            self.long_jobs -= 1;
            self.long_races -= usize::from(kind == JobKind::Race);
        }
    }

    /// Lets a new job go on, gives it a place as a long one, or refuses it. `used` is the CPU time
    /// of the thread that asks, so whichever of its threads first uses a slice makes the job long.
    pub fn review(&mut self, kind: JobKind, rank: Rank, used: Duration, now: Instant) -> Verdict {
        if rank == Rank::Long {
            // Another of its threads has taken the place, and one place serves them all.
            return Verdict::Long;
        }
        let has_free_place = self.has_place_for(kind);
        if has_free_place && used > SLICE {
            self.long_jobs += 1;
            self.long_races += usize::from(kind == JobKind::Race);
            return Verdict::Long;
        }
        if !has_free_place && used > self.allowance(now) {
            self.last_refusal = Some(now);
            return Verdict::Refused;
        }
        Verdict::StillNew
    }

    fn has_place_for(&self, kind: JobKind) -> bool {
        // A service that has just one place must still be able to race.
        let places_for_races = (self.places / 2).max(1);
        let is_within_share = kind == JobKind::Other || self.long_races < places_for_races;
        self.long_jobs < self.places && is_within_share
    }

    /// The CPU time that a new job may use while there is no place for it.
    ///
    /// Work that ends in a refusal is wasted, so it gets only a part of the time since the last
    /// refusal. The threads that crowd on a core split that part, or none would ever use it up.
    fn allowance(&self, now: Instant) -> Duration {
        let Some(last_refusal) = self.last_refusal else {
            return SLICE;
        };
        let crowd = self.running.div_ceil(self.cores).max(1) as u32;
        let share = (now - last_refusal) / (WASTE_ONE_IN * crowd);
        share.clamp(MOMENT, SLICE)
    }

    /// Has a long job's thread wait, if another needs its core. A thread that is running already
    /// needs it at once, and a waiter only when this `turn` has lasted a slice.
    pub fn give_way(&mut self, thread: Waiter, turn: Duration) -> Offer {
        let owes_waiter = turn > SLICE && !self.waiting.is_empty();
        if !self.is_overfull() && !owes_waiter {
            return Offer::Declined;
        }
        self.vacate();
        self.waiting.push_back(thread);
        Offer::Taken
    }

    /// Lets a waiter run out of turn, if it still waits. This is for a job that has stopped, and
    /// so only has its answer left to write.
    pub fn withdraw(&mut self, waiter: &Waiter) {
        if let Some(position) = self.waiting.iter().position(|other| other == waiter) {
            self.waiting.remove(position);
            self.occupy();
        }
    }

    /// Hands a free core to the thread that has waited longest.
    pub fn next_turn(&mut self, now: Instant) -> Option<Waiter> {
        if self.running >= self.cores {
            return None;
        }
        self.begin_turn(now)
    }

    /// Gives the thread that has waited longest a turn without a core, if turns have stalled. They
    /// do while new jobs, or threads that do not poll, fill the cores. Each waiter asks this when
    /// it wakes.
    pub fn overdue_turn(&mut self, now: Instant) -> Option<Waiter> {
        if now - self.last_turn <= LONGEST_STALL {
            return None;
        }
        self.begin_turn(now)
    }

    fn begin_turn(&mut self, now: Instant) -> Option<Waiter> {
        let waiter = self.waiting.pop_front()?;
        self.occupy();
        self.last_turn = now;
        Some(waiter)
    }
}

#[cfg(test)]
mod tests {
    use super::JobKind::{Other, Race};
    use super::*;

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    /// One core and one place, with this many threads running.
    fn one_core(running: usize, now: Instant) -> Policy<char> {
        let mut policy = Policy::new(1, 0, now);
        for _ in 0..running {
            policy.occupy();
        }
        policy
    }

    #[test]
    fn a_job_is_counted_only_after_a_moment() {
        let since = Instant::now();
        let stage = Stage::Starting { since };
        assert_eq!(stage.duty(since + MOMENT, true), None);
        assert_eq!(stage.duty(since + ms(1), false), Some(Duty::BeCounted));
    }

    #[test]
    fn a_core_is_offered_only_under_contention_and_after_the_shortest_turn() {
        let turn_began = Instant::now();
        let stage = Stage::Long { turn_began };
        assert_eq!(stage.duty(turn_began + ms(50), false), None);
        assert_eq!(stage.duty(turn_began + ms(2), true), None);
        let offer = Duty::OfferCore { turn: ms(3) };
        assert_eq!(stage.duty(turn_began + ms(3), true), Some(offer));
    }

    #[test]
    fn long_jobs_take_turns_of_a_slice() {
        let now = Instant::now();
        let mut policy = one_core(2, now);

        // Two threads run on one core, so the first to poll gives way at once.
        assert_eq!(policy.give_way('a', ms(3)), Offer::Taken);
        assert_eq!(policy.next_turn(now), None);

        assert_eq!(policy.give_way('b', ms(10)), Offer::Declined);
        assert_eq!(policy.give_way('b', ms(11)), Offer::Taken);
        assert_eq!(policy.next_turn(now), Some('a'));
        assert_eq!(policy.next_turn(now), None);
    }

    #[test]
    fn a_job_takes_one_place_after_a_slice() {
        let now = Instant::now();
        let mut policy = one_core(2, now);
        assert_eq!(
            policy.review(Other, Rank::New, ms(10), now),
            Verdict::StillNew
        );
        assert_eq!(policy.review(Other, Rank::New, ms(11), now), Verdict::Long);
        assert_eq!(policy.review(Other, Rank::Long, ms(0), now), Verdict::Long);
        assert_eq!(policy.counts().long_jobs, 1);
    }

    #[test]
    fn races_get_half_of_the_places_and_searches_the_rest() {
        let now = Instant::now();
        let mut policy = Policy::<char>::new(1, 4, now);
        let mut admits = |kind| policy.review(kind, Rank::New, ms(11), now) == Verdict::Long;
        assert_eq!([Race; 3].map(&mut admits), [true, true, false]);
        assert_eq!([Other; 4].map(&mut admits), [true, true, true, false]);

        let alone = one_core(1, now).review(Race, Rank::New, ms(11), now);
        assert_eq!(alone, Verdict::Long);
    }

    #[test]
    fn refusals_come_sooner_while_they_are_frequent() {
        let now = Instant::now();
        let mut policy = one_core(3, now);
        assert_eq!(policy.review(Other, Rank::New, ms(11), now), Verdict::Long);
        assert_eq!(
            policy.review(Other, Rank::New, ms(10), now),
            Verdict::StillNew
        );
        assert_eq!(
            policy.review(Other, Rank::New, ms(11), now),
            Verdict::Refused
        );

        // A quarter of 24 ms is 6 ms, and three threads on the core have 2 ms each.
        assert_eq!(policy.allowance(now + ms(24)), ms(2));
        assert_eq!(policy.allowance(now), MOMENT);
        assert_eq!(policy.allowance(now + ms(1000)), SLICE);
        let later = now + ms(24);
        assert_eq!(
            policy.review(Other, Rank::New, ms(3), later),
            Verdict::Refused
        );
    }
}
