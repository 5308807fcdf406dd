//! Reads the terms on which buttons may be pressed: `costs` and `most_presses`.

use super::entries::{Entries, claim_entries, is_list};
use crate::api::read::{Given, Value, fields, given};
use crate::api::{Problem, shapes};
use crate::puzzle::Rules;

fields! {
    pub struct TermFields<'a> {
        /// What one press of each button costs. The answer has the least `cost`, and of those the
        /// fewest `moves`. Only in the mode `free`, and only for solve, batch and check.
        #[flag = "What a press of each button costs, such as 3,1,1"]
        pub costs: Given<'a, shapes::Costs>,
        /// How often each button may be pressed, forwards and backwards together. Only in the mode
        /// `free`, and only for solve, batch and check.
        #[flag = "How often a button may be pressed: one number for all, or a list such as 1,null,2"]
        pub most_presses: Given<'a, shapes::MostPresses>,
    }
}

impl<'a> TermFields<'a> {
    pub fn first_given(&self) -> Option<Value<'a>> {
        given(self.costs).or(given(self.most_presses))
    }

    /// Adds them to rules that have their buttons.
    pub fn add_to(&self, mut rules: Rules) -> Result<Rules, Problem> {
        if let Some(field) = given(self.costs) {
            let _lease = claim_entries(field, rules.button_count())?;
            let costs = read_costs(field, &rules)?;
            let with_costs = rules.with_costs(costs);
            rules = with_costs.map_err(|error| field.place.blame(error))?;
        }
        if let Some(field) = given(self.most_presses) {
            let _lease = claim_entries(field, rules.button_count())?;
            let limits = read_limits(field, &rules)?;
            let with_limits = rules.with_most_presses(limits);
            rules = with_limits.map_err(|error| field.place.blame(error))?;
        }
        Ok(rules)
    }
}

fn read_costs(field: Value, rules: &Rules) -> Result<Vec<u32>, Problem> {
    let read_cost = |entry: Value| Ok(entry.within(0..=Rules::HIGHEST_COST.into())? as u32);
    let entries = Entries::read(field, rules.button_count(), read_cost)?;
    let mut costs = Vec::new();
    for (button, cost) in entries.for_buttons(rules)?.into_iter().enumerate() {
        if cost.is_none() && rules.is_pressable(button) {
            let rest = format_args!("has null for button {button}, which can be pressed");
            return Err(field.invalid(rest));
        }
        costs.push(cost.unwrap_or(0));
    }
    Ok(costs)
}

fn read_limits(field: Value, rules: &Rules) -> Result<Vec<Option<u64>>, Problem> {
    let read_limit = |entry: Value| Ok(entry.within(0..=Rules::LARGEST_COUNT as i64)? as u64);
    if is_list(field) {
        Entries::read(field, rules.button_count(), read_limit)?.for_buttons(rules)
    } else {
        Ok(vec![Some(read_limit(field)?); rules.button_count()])
    }
}
