//! Holds the policy to its promises, under random jobs on imaginary threads and a clock of its own.
//!
//! The simulation plays the shell's part, and keeps its own record of what each thread is doing.
//! The properties are stated in terms of that record, so they do not trust the policy's counts.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use super::policy::{
    Clocks, Counts, Duty, JobKind, MOMENT, Offer, Policy, Rank, SLICE, Stage, Verdict,
};

/// Names a thread. A job has the name of its own thread.
type Id = usize;

/// Something that happens. An index picks one of the threads that it can happen to.
#[derive(Clone, Copy, Debug)]
enum Event {
    Arrive(JobKind),
    /// A thread works for this long, and then polls. No other thread polls meanwhile.
    Work(Index, Duration),
    StartHelper(Index),
    Finish(Index),
    Cancel(Index),
}

#[derive(Clone, Debug)]
struct Scenario {
    cores: usize,
    queue: usize,
    events: Vec<Event>,
}

fn scenarios() -> impl Strategy<Value = Scenario> {
    let work = |longest: Duration| {
        let micros = 0..longest.as_micros() as u64;
        (any::<Index>(), micros)
            .prop_map(|(thread, micros)| Event::Work(thread, Duration::from_micros(micros)))
    };
    let event = prop_oneof![
        2 => Just(Event::Arrive(JobKind::Other)),
        1 => Just(Event::Arrive(JobKind::Race)),
        4 => work(2 * MOMENT),
        16 => work(2 * SLICE),
        2 => any::<Index>().prop_map(Event::StartHelper),
        3 => any::<Index>().prop_map(Event::Finish),
        1 => any::<Index>().prop_map(Event::Cancel),
    ];
    let events = prop::collection::vec(event, 0..200);
    (1..=3usize, 0..=3usize, events).prop_map(|(cores, queue, events)| Scenario {
        cores,
        queue,
        events,
    })
}

struct Job {
    kind: JobKind,
    rank: Rank,
    has_stopped: bool,
}

struct Thread {
    job: Id,
    stage: Stage,
    cpu: Duration,
    activity: Activity,
}

#[derive(Clone, Copy, PartialEq)]
enum Activity {
    Working,
    /// It has lent its core until its helpers end.
    Lending,
    Waiting(Wait),
}

#[derive(Clone, Copy, PartialEq)]
struct Wait {
    since: Instant,
    /// How many threads were waiting already.
    ahead: usize,
    next_wake: Instant,
}

struct Simulation {
    policy: Policy<Id>,
    now: Instant,
    jobs: BTreeMap<Id, Job>,
    threads: BTreeMap<Id, Thread>,
    next_id: Id,
}

impl Simulation {
    /// Plays a scenario and then ends every job. `check` sees the state after each step.
    fn play(scenario: &Scenario, check: impl Fn(&Self)) -> Self {
        let now = Instant::now();
        let mut simulation = Self {
            policy: Policy::new(scenario.cores, scenario.queue, now),
            now,
            jobs: BTreeMap::new(),
            threads: BTreeMap::new(),
            next_id: 0,
        };
        for &event in &scenario.events {
            simulation.apply(event);
            check(&simulation);
        }
        while let Some(&id) = simulation.working().first() {
            simulation.finish(id);
            check(&simulation);
        }
        simulation
    }

    fn apply(&mut self, event: Event) {
        let working = self.working();
        match event {
            Event::Arrive(kind) => self.arrive(kind),
            _ if working.is_empty() => {}
            Event::Work(thread, time) => self.work(*thread.get(&working), time),
            Event::StartHelper(thread) => self.start_helper(*thread.get(&working)),
            Event::Finish(thread) => self.finish(*thread.get(&working)),
            Event::Cancel(thread) => {
                let all: Vec<Id> = self.threads.keys().copied().collect();
                self.job_of(*thread.get(&all)).has_stopped = true;
            }
        }
    }

    fn arrive(&mut self, kind: JobKind) {
        let id = self.next_id;
        let job = Job {
            kind,
            rank: Rank::New,
            has_stopped: false,
        };
        self.jobs.insert(id, job);
        self.add_thread(id, Stage::Starting { since: self.now });
    }

    fn add_thread(&mut self, job: Id, stage: Stage) {
        let thread = Thread {
            job,
            stage,
            cpu: Duration::ZERO,
            activity: Activity::Working,
        };
        self.threads.insert(self.next_id, thread);
        self.next_id += 1;
    }

    fn work(&mut self, id: Id, time: Duration) {
        self.pass(time);
        self.thread(id).cpu += time;
        if self.job_of(id).has_stopped {
            self.finish(id);
            return;
        }
        let stage = self.thread(id).stage;
        match stage.duty(self.now, self.policy.is_contended()) {
            None => {}
            Some(Duty::BeCounted) => self.count(id),
            Some(Duty::BeReviewed { since }) => self.review(id, since),
            Some(Duty::OfferCore { turn }) => self.give_way(id, turn),
        }
    }

    fn count(&mut self, id: Id) {
        if self.thread(id).stage.is_counted() {
            return;
        }
        self.policy.occupy();
        let since = Clocks {
            wall: self.now,
            cpu: self.thread(id).cpu,
        };
        self.thread(id).stage = Stage::New { since };
    }

    fn review(&mut self, id: Id, since: Clocks) {
        let used = self.thread(id).cpu - since.cpu;
        let rank = self.job_of(id).rank;
        let kind = self.job_of(id).kind;
        match self.policy.review(kind, rank, used, self.now) {
            Verdict::StillNew => {}
            Verdict::Long => {
                self.job_of(id).rank = Rank::Long;
                self.thread(id).stage = Stage::proved_long(self.now);
            }
            Verdict::Refused => self.job_of(id).has_stopped = true,
        }
    }

    fn give_way(&mut self, id: Id, turn: Duration) {
        if self.policy.give_way(id, turn) == Offer::Taken {
            let wait = Wait {
                since: self.now,
                ahead: self.waits().count(),
                next_wake: self.now + SLICE,
            };
            self.thread(id).activity = Activity::Waiting(wait);
        }
        self.hand_out_cores();
    }

    fn start_helper(&mut self, id: Id) {
        self.count(id);
        if !self.policy.occupy_if_idle() {
            return;
        }
        let since = Clocks {
            wall: self.now,
            cpu: Duration::ZERO,
        };
        let stage = match self.job_of(id).rank {
            Rank::New => Stage::New { since },
            Rank::Long => Stage::helping_long(self.now),
        };
        let job = self.thread(id).job;
        self.add_thread(job, stage);
    }

    /// A thread has no more work. If its job still has helpers, the job's own thread stays.
    fn finish(&mut self, id: Id) {
        let job = self.thread(id).job;
        if id != job {
            self.end_helper(id, job);
        } else if self.has_helpers(job) {
            self.policy.vacate();
            self.thread(id).activity = Activity::Lending;
        } else {
            self.end_job(job);
        }
        self.hand_out_cores();
    }

    fn end_helper(&mut self, id: Id, job: Id) {
        self.threads.remove(&id);
        self.policy.vacate();
        self.hand_out_cores();
        if !self.has_helpers(job) && self.thread(job).activity == Activity::Lending {
            self.policy.occupy();
            self.thread(job).activity = Activity::Working;
        }
    }

    fn end_job(&mut self, id: Id) {
        let thread = self.threads.remove(&id).unwrap();
        let job = self.jobs.remove(&id).unwrap();
        if thread.stage.is_counted() {
            self.policy.end_job(job.kind, job.rank);
        }
    }

    /// Moves the clock on, and wakes each waiter as its sleep runs out.
    fn pass(&mut self, time: Duration) {
        let end = self.now + time;
        loop {
            let first = self.waits().min_by_key(|(_, wait)| wait.next_wake);
            match first {
                Some((id, wait)) if wait.next_wake <= end => self.wake(id, wait),
                _ => break,
            }
        }
        self.now = end;
    }

    fn wake(&mut self, id: Id, mut wait: Wait) {
        self.now = wait.next_wake;
        wait.next_wake += SLICE;
        self.thread(id).activity = Activity::Waiting(wait);

        if let Some(longest) = self.policy.overdue_turn(self.now) {
            self.resume(longest);
        }
        if self.job_of(id).has_stopped {
            self.policy.withdraw(&id);
        }
        if !self.policy.is_waiting(&id) {
            self.resume(id);
        }
        self.hand_out_cores();
    }

    fn hand_out_cores(&mut self) {
        while let Some(id) = self.policy.next_turn(self.now) {
            self.resume(id);
        }
    }

    fn resume(&mut self, id: Id) {
        let turn_began = self.now;
        self.thread(id).stage = Stage::Long { turn_began };
        self.thread(id).activity = Activity::Working;
    }

    fn thread(&mut self, id: Id) -> &mut Thread {
        self.threads.get_mut(&id).unwrap()
    }

    fn job_of(&mut self, thread: Id) -> &mut Job {
        self.jobs.get_mut(&self.threads[&thread].job).unwrap()
    }

    fn has_helpers(&self, job: Id) -> bool {
        let mut threads = self.threads.iter();
        threads.any(|(&id, thread)| thread.job == job && id != job)
    }

    fn working(&self) -> Vec<Id> {
        let is_working = |id: &Id| self.threads[id].activity == Activity::Working;
        self.threads.keys().copied().filter(is_working).collect()
    }

    fn waits(&self) -> impl Iterator<Item = (Id, Wait)> {
        let threads = self.threads.iter();
        threads.filter_map(|(&id, thread)| match thread.activity {
            Activity::Waiting(wait) => Some((id, wait)),
            _ => None,
        })
    }

    /// The counts by the simulation's own record.
    fn counts(&self) -> Counts {
        let is_counted = |id: &Id| self.threads[id].stage.is_counted();
        let is_long = |job: &&Job| job.rank == Rank::Long;
        let is_race = |job: &&Job| job.kind == JobKind::Race;
        Counts {
            running: self.working().into_iter().filter(is_counted).count(),
            waiting: self.waits().count(),
            long_jobs: self.jobs.values().filter(is_long).count(),
            long_races: self.jobs.values().filter(is_long).filter(is_race).count(),
        }
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn every_count_is_true_and_returns_to_zero(scenario in scenarios()) {
        let end = Simulation::play(&scenario, |state| {
            assert_eq!(state.policy.counts(), state.counts());
        });
        assert!(end.threads.is_empty());
        assert_eq!(end.policy.counts(), Counts::default());
    }

    /// Turns stall for at most two slices, and a waiter wakes to see that within one more. Each
    /// turn goes to the first in line.
    #[test]
    fn no_waiter_starves(scenario in scenarios()) {
        Simulation::play(&scenario, |state| {
            for (_, wait) in state.waits() {
                let turns = wait.ahead as u32 + 1;
                assert!(state.now - wait.since <= turns * 3 * SLICE);
            }
        });
    }

    #[test]
    fn no_core_is_idle_while_a_thread_waits(scenario in scenarios()) {
        Simulation::play(&scenario, |state| {
            let counts = state.counts();
            assert!(counts.waiting == 0 || counts.running >= scenario.cores);
        });
    }

    #[test]
    fn places_are_never_exceeded(scenario in scenarios()) {
        Simulation::play(&scenario, |state| {
            let places = scenario.cores + scenario.queue;
            assert!(state.counts().long_jobs <= places);
            assert!(2 * state.counts().long_races <= places.max(2));
        });
    }
}
