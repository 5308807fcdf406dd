//! What the searches of one puzzle know so far. It outlasts a search that is stopped.

use crate::solver::explain::Told;
use crate::solver::{Method, Progress};

pub struct Findings<'a> {
    /// The shortest solution that was found, as places among the rules' single presses.
    pub best: Option<Vec<usize>>,
    /// No solution is shorter than this.
    pub bound: u32,
    observer: Option<&'a dyn Fn(Progress)>,
}

impl<'a> Findings<'a> {
    pub fn new(bound: u32, observer: Option<&'a dyn Fn(Progress)>) -> Self {
        Self {
            best: None,
            bound,
            observer,
        }
    }

    pub fn is_proven(&self) -> bool {
        self.best
            .as_ref()
            .is_some_and(|best| best.len() == self.bound as usize)
    }

    pub fn keep(&mut self, order: Vec<usize>) {
        debug_assert!(order.len() >= self.bound as usize);
        self.best = Some(order);
        self.report();
    }

    /// Keeps a solution that is known to be a shortest one.
    pub fn keep_proven(&mut self, order: Vec<usize>) {
        debug_assert!(order.len() >= self.bound as usize);
        self.bound = order.len() as u32;
        self.keep(order);
    }

    /// Notes that no solution is as short as the bound.
    pub fn raise_bound(&mut self) {
        self.bound += 1;
        self.report();
    }

    /// What there is to tell of a step that has led here.
    pub fn told(&self, method: Method, step: &'static str) -> Told {
        Told {
            moves: self.best.as_ref().map(|best| best.len() as u64),
            lower_bound: Some(self.bound.into()),
            ..Told::of(method, step)
        }
    }

    fn report(&self) {
        if let Some(observer) = self.observer
            && let Some(best) = &self.best
        {
            observer(Progress::new(best.len() as u64, self.bound.into()));
        }
    }
}
