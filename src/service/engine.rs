//! What every job shares: the limits, the machine and the cache of plans. The service and the
//! command both run their jobs here.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::builder::RangedU64ValueParser;
use metrics::counter;
use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{OptionsBuilder, Weighter};

use crate::api::Limits;
use crate::budget::{Budget, Capacity, Stop};
use crate::puzzle::{Goal, Rules};
use crate::solver::Plan;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Resources")]
pub struct Resources {
    /// Solver threads; by default, the CPUs that the container allows
    #[arg(long, value_name = "N", default_value_t = cpus(), value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    pub threads: usize,
    /// MiB for bodies, searches, answers and cached plans together
    #[arg(long, value_name = "N", default_value_t = 1024, value_parser = RangedU64ValueParser::<usize>::new().range(1..=1 << 20))]
    pub memory_budget_mb: usize,
    #[command(flatten)]
    pub limits: Limits,
}

fn cpus() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get).min(1024)
}

struct Cached {
    plan: Arc<Plan>,
    /// A job may make its plan while it estimates its cost, and its own use of that is no hit.
    used: AtomicBool,
}

#[derive(Clone)]
struct Bytes;

impl Weighter<Rules, Arc<Cached>> for Bytes {
    fn weight(&self, rules: &Rules, cached: &Arc<Cached>) -> u64 {
        (rules.bytes() + cached.plan.bytes() + 512) as u64
    }
}

pub struct Engine {
    pub resources: Resources,
    pub capacity: Arc<Capacity>,
    plans: Cache<Rules, Arc<Cached>, Bytes, hashbrown::DefaultHashBuilder>,
}

impl Engine {
    pub fn new(resources: Resources) -> Self {
        let memory = resources.memory_budget_mb.saturating_mul(1 << 20);
        let cache = memory / 8;
        // One shard, so that a single large plan can have most of the room.
        let options =
            OptionsBuilder::new().shards(1).estimated_items_capacity(4096).weight_capacity(cache as u64).build();
        let options = options.expect("both capacities are set");
        let plans = Cache::with_options(options, Bytes, Default::default(), DefaultLifecycle::default());
        Self { capacity: Capacity::new(resources.threads, memory - cache), resources, plans }
    }

    pub fn plan(&self, rules: &Rules, budget: &Budget) -> Result<Arc<Plan>, Stop> {
        let cached = self.cached(rules, budget)?;
        if cached.used.swap(true, Ordering::Relaxed) {
            counter!("flipflop_plan_cache_hits_total").increment(1);
        }
        Ok(cached.plan.clone())
    }

    fn cached(&self, rules: &Rules, budget: &Budget) -> Result<Arc<Cached>, Stop> {
        if let Some(cached) = self.plans.get(rules) {
            return Ok(cached);
        }
        counter!("flipflop_plan_cache_misses_total").increment(1);
        let cached = Arc::new(Cached { plan: Plan::new(rules, budget)?.into(), used: false.into() });
        self.plans.insert(rules.clone(), cached.clone());
        Ok(cached)
    }

    pub fn cached_bytes(&self) -> u64 {
        self.plans.weight()
    }

    /// Whether making the plan of these rules takes well under a millisecond.
    pub fn plans_quickly(rules: &Rules) -> bool {
        match rules.is_plain() {
            true => rules.cells() <= 4096,
            false => rules.cells().max(rules.button_count()) <= 256 && rules.entries() <= 4096,
        }
    }

    /// Roughly the nanoseconds that a proof takes. Infinite where finding out would itself be slow.
    pub fn cost(&self, rules: &Rules, goal: &Goal, budget: &Budget) -> f64 {
        let cached = Self::plans_quickly(rules).then(|| self.cached(rules, budget).ok());
        cached
            .flatten()
            .map_or(f64::INFINITY, |cached| (1000.0 + cached.plan.cost()) * goal.targets(rules).len() as f64)
    }
}
