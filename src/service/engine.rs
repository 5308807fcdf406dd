//! What every job shares: the limits, the capacity and the cache of plans. The service and the
//! command both run their jobs here.

use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use clap::builder::RangedU64ValueParser;
use metrics::counter;
use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{OptionsBuilder, Weighter};

use crate::api::Limits;
use crate::budget::{Budget, Capacity, Lease, Stop};
use crate::library::{MOST_THREADS, cpus};
use crate::puzzle::Rules;
use crate::solver::Plan;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Resources")]
pub struct Resources {
    /// Solver threads; by default, the CPUs that the container allows
    #[arg(long, value_name = "N", default_value_t = cpus(), value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_THREADS as u64))]
    pub threads: usize,
    /// MiB for bodies, searches, answers and cached plans together; by default, 1024 or three quarters of the
    /// container's limit, whichever is less
    #[arg(long, value_name = "N", default_value_t = default_budget_mb(), value_parser = RangedU64ValueParser::<usize>::new().range(1..=1 << 20))]
    pub memory_budget_mb: usize,
    #[command(flatten)]
    pub limits: Limits,
}

/// The budget wherever there is room for it.
const USUAL_BUDGET_MB: u64 = 1024;

fn default_budget_mb() -> usize {
    static LIMIT: LazyLock<Option<u64>> = LazyLock::new(|| {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        // Without /proc, as in a bare chroot, the total is 0. Asking for the limits would then panic.
        if system.total_memory() == 0 {
            return None;
        }
        system.cgroup_limits().map(|limits| limits.total_memory)
    });
    budget_mb_within(*LIMIT)
}

/// A quarter of a container's memory is left for what the budget does not count: the program, its
/// stacks and sockets, and freed memory that the allocator has yet to give back.
fn budget_mb_within(limit_bytes: Option<u64>) -> usize {
    let room_mb = limit_bytes.map_or(u64::MAX, |bytes| (bytes / 4 * 3) >> 20);
    room_mb.clamp(1, USUAL_BUDGET_MB) as usize
}

#[derive(Clone)]
struct Bytes;

impl Weighter<Rules, Arc<Plan>> for Bytes {
    fn weight(&self, rules: &Rules, plan: &Arc<Plan>) -> u64 {
        (size_of::<Rules>() + rules.bytes() + 2 * size_of::<Plan>() + plan.bytes()) as u64
    }
}

/// A plan in use. Its memory counts against the job, since the cache may drop it meanwhile.
pub struct HeldPlan {
    plan: Arc<Plan>,
    _lease: Lease,
}

impl Deref for HeldPlan {
    type Target = Plan;

    fn deref(&self) -> &Plan {
        &self.plan
    }
}

pub struct Engine {
    pub resources: Resources,
    pub capacity: Arc<Capacity>,
    plans: Cache<Rules, Arc<Plan>, Bytes, hashbrown::DefaultHashBuilder>,
}

impl Engine {
    /// `queue` is how many long jobs there may be beyond one for each thread.
    pub fn new(resources: Resources, queue: usize) -> Self {
        let memory = resources.memory_budget_mb.saturating_mul(1 << 20);
        let cache = memory / 8;
        // One shard, so that a single large plan can have most of the room.
        let options =
            OptionsBuilder::new().shards(1).estimated_items_capacity(4096).weight_capacity(cache as u64).build();
        let options = options.expect("both capacities are set");
        let plans = Cache::with_options(options, Bytes, Default::default(), DefaultLifecycle::default());
        Self { capacity: Capacity::new(resources.threads, queue, memory - cache), resources, plans }
    }

    pub fn plan(&self, rules: &Rules, budget: &Budget) -> Result<HeldPlan, Stop> {
        let plan = self.cached_or_new(rules, budget)?;
        Ok(HeldPlan { _lease: budget.reserve(plan.bytes())?, plan })
    }

    fn cached_or_new(&self, rules: &Rules, budget: &Budget) -> Result<Arc<Plan>, Stop> {
        if let Some(plan) = self.plans.get(rules) {
            counter!("flipflop_plan_cache_hits_total").increment(1);
            return Ok(plan);
        }
        counter!("flipflop_plan_cache_misses_total").increment(1);
        let plan = Arc::new(Plan::new(rules, budget)?);
        self.plans.insert(rules.clone(), plan.clone());
        Ok(plan)
    }

    pub fn cached_bytes(&self) -> u64 {
        self.plans.weight()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_budget_fits_the_container() {
        assert_eq!(budget_mb_within(None), 1024);
        assert_eq!(budget_mb_within(Some(8 << 30)), 1024);
        assert_eq!(budget_mb_within(Some(1 << 30)), 768);
        assert_eq!(budget_mb_within(Some(256 << 20)), 192);
    }
}
