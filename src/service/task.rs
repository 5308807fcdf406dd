//! A job that has been read, with its time and its memory.

use std::time::{Duration, Instant};

use super::engine::Engine;
use super::job::{Audience, Context, Job};
use crate::api::Problem;
use crate::api::read::{Input, Quota};
use crate::budget::{Budget, Lease};
use crate::operations::Operations;

pub struct Task<'a, J> {
    pub job: J,
    engine: &'a Engine,
    budget: Budget,
    /// Holds the memory of the request and its answer.
    lease: Lease,
}

impl<'a, J: Job> Task<'a, J> {
    /// The job's time counts from when its input `arrived`.
    pub fn read(
        engine: &'a Engine,
        input: &Input,
        budget: &Budget,
        arrived: Instant,
    ) -> Result<Self, Problem> {
        Self::read_by(engine, budget, arrived, |quota| J::read(input, quota))
    }

    /// The same for a job that `read` reads in some way of its own.
    pub fn read_by(
        engine: &'a Engine,
        budget: &Budget,
        arrived: Instant,
        read: impl FnOnce(&mut Quota) -> Result<J, Problem>,
    ) -> Result<Self, Problem> {
        let limits = &engine.resources.limits;
        let mut lease = budget.lease();

        // Only the request can say how long it may take, so for now its budget has a start and no
        // deadline.
        let untimed = budget.timed(arrived, Duration::MAX);
        let read = read(&mut Quota::new(limits, &untimed, &mut lease));
        // A reader may have taken a stop for the end of its text, or for a fault in it. So a stop
        // comes first.
        untimed
            .check()
            .map_err(|stop| Problem::stopped(stop, &untimed))?;
        let job = read?;

        let ceiling = Duration::from_millis(limits.max_timeout_ms as u64);
        let budget = untimed
            .timed(arrived, job.allowed(limits))
            .with_ceiling(ceiling);
        Ok(Self {
            job,
            engine,
            budget,
            lease,
        })
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    pub fn run(&mut self, audience: Audience) -> Result<J::Answer, Problem> {
        let mut context = Context {
            operations: Operations {
                plans: &self.engine.plans,
                budget: &self.budget,
            },
            limits: &self.engine.resources.limits,
            lease: &mut self.lease,
            audience,
        };
        self.job.run(&mut context)
    }
}
