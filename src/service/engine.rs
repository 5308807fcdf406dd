//! What every job shares: the limits, the capacity and the cache of plans. The service and the
//! commands both run their jobs here.

use std::sync::Arc;

use hashbrown::DefaultHashBuilder;
use metrics::counter;
use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{OptionsBuilder, Weighter};

use super::resources::Resources;
use crate::budget::{Budget, Capacity, Memory, Stopped};
use crate::operations::Plans;
use crate::puzzle::Rules;
use crate::solver::Plan;

/// The cache of plans has one part in this many of the memory budget. Jobs have the rest.
const CACHE_PARTS: usize = 8;
/// Of the rest, a service keeps one part in this many for small jobs.
const SMALL_JOB_PARTS: usize = 16;
/// About how many plans a full cache holds.
const USUAL_PLANS: usize = 4096;

pub struct Engine {
    pub resources: Resources,
    pub capacity: Arc<Capacity>,
    pub plans: PlanCache,
}

impl Engine {
    /// For one job at a time.
    pub fn new(resources: Resources) -> Self {
        Self::with_memory(resources, Memory::new)
    }

    /// For many jobs at once, of which small ones still get memory when large ones have taken theirs.
    pub fn shared(resources: Resources) -> Self {
        Self::with_memory(resources, |bytes| {
            Memory::keeping(bytes / SMALL_JOB_PARTS, bytes)
        })
    }

    fn with_memory(resources: Resources, memory: fn(usize) -> Memory) -> Self {
        let all_bytes = resources.memory_budget_mb.saturating_mul(1 << 20);
        let cache_bytes = all_bytes / CACHE_PARTS;
        let for_jobs = memory(all_bytes - cache_bytes);
        Self {
            capacity: Capacity::closed_by(Arc::default(), resources.threads, for_jobs),
            plans: PlanCache::new(cache_bytes),
            resources,
        }
    }
}

/// The plans of the rules that were asked for lately, within a limit on their bytes.
pub struct PlanCache(Cache<Rules, Arc<Plan>, ByBytes, DefaultHashBuilder>);

impl PlanCache {
    fn new(most_bytes: usize) -> Self {
        // One shard, so that a single large plan can have most of the room.
        let options = OptionsBuilder::new()
            .shards(1)
            .estimated_items_capacity(USUAL_PLANS)
            .weight_capacity(most_bytes as u64)
            .build()
            .expect("both capacities are set");
        Self(Cache::with_options(
            options,
            ByBytes,
            DefaultHashBuilder::default(),
            DefaultLifecycle::default(),
        ))
    }

    pub fn bytes(&self) -> u64 {
        self.0.weight()
    }
}

impl Plans for PlanCache {
    fn get(&self, rules: &Rules, budget: &Budget) -> Result<Arc<Plan>, Stopped> {
        if let Some(plan) = self.0.get(rules) {
            counter!("flipflop_plan_cache_hits_total").increment(1);
            return Ok(plan);
        }
        counter!("flipflop_plan_cache_misses_total").increment(1);
        let plan = Arc::new(Plan::new(rules, budget)?);
        self.0.insert(rules.clone(), plan.clone());
        Ok(plan)
    }
}

/// Weighs an entry of the cache by the memory that it holds.
#[derive(Clone)]
struct ByBytes;

impl Weighter<Rules, Arc<Plan>> for ByBytes {
    fn weight(&self, rules: &Rules, plan: &Arc<Plan>) -> u64 {
        let key_bytes = size_of::<Rules>() + rules.bytes();
        // The cache's own tables are counted as two more plans' worth.
        let table_bytes = 2 * size_of::<Plan>();
        (key_bytes + plan.bytes() + table_bytes) as u64
    }
}
