//! Finds one solution and the kernel, or a certificate that there is no solution.

mod chase;
mod component;
mod general;
mod parts;
mod plain;
mod polynomial;
mod rectangle;

pub use general::General;
pub use plain::Plain;

use super::coset::{Best, Coset, Kernel};
use super::ring::Ring;
use crate::budget::{Budget, Stop};

pub enum Reduced<'a, R: Ring> {
    /// Every solution is `fixed` with a member of each coset written in. No two cosets share a
    /// button, so each is minimised alone.
    Solvable {
        fixed: Vec<u8>,
        cosets: Vec<Coset<'a, R>>,
    },
    /// A weight for each cell.
    Unsolvable(Vec<u8>),
}

/// All that reduction can work out from the rules, before it sees a board.
pub trait Reduction<R: Ring> {
    /// Solves for the presses that advance each cell by its digit of `change`.
    fn reduce(&self, change: &[u8], budget: &Budget) -> Result<Reduced<'_, R>, Stop>;

    /// The kernel of each coset, with the words in its vectors.
    fn kernels(&self) -> impl Iterator<Item = (&dyn Kernel<R>, usize)>;

    /// The grid of presses, from `fixed` and a member of each coset.
    fn grid<'a>(&self, fixed: Vec<u8>, members: impl Iterator<Item = &'a Best<R>>) -> Vec<u8>;

    fn bytes(&self) -> usize;
}
