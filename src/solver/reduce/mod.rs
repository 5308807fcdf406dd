//! Finds one solution and the kernel, or a certificate that there is no solution.
//!
//! Both ways rest on *chasing*: once a few buttons are decided, each of the others is forced by a
//! cell that only it can still put right.
//!
//! - [`Plain`] is for the usual rules on a full rectangle. It chases down a [`rectangle`], and
//!   finds the first row by the arithmetic of [`polynomial`]s.
//! - [`Wildcards`] does that for each way in which a few cells that do not count can end.
//! - [`General`] is for any rules. It splits them into [`parts`], finds a [`chase`] through each,
//!   solves the small dense [`system`] that is left, and splits the kernel into [`component`]s.

mod chase;
mod component;
mod differences;
mod general;
mod parts;
mod plain;
mod polynomial;
mod rectangle;
mod system;
pub mod wildcards;

pub use general::General;
pub use plain::Plain;
pub use wildcards::Wildcards;

use super::coset::{Coset, Kernel};
use super::ring::Ring;
use crate::budget::{Budget, Stopped};
use crate::puzzle::Pricing;

/// What reduction makes of one board.
pub enum Reduced<'a, R: Ring> {
    /// Every solution is `fixed` with a member of each coset written in. No two cosets share a
    /// button, so each is minimised alone.
    Solvable {
        fixed: Vec<u8>,
        cosets: Vec<Coset<'a, R>>,
    },
    /// Every solution lies in just one of these cosets, and each of them has all the buttons.
    OneOf(Vec<Coset<'a, R>>),
    /// The certificate: a weight for each cell.
    Unsolvable(Vec<u8>),
}

/// The kernel of one coset, with the words in each of its vectors.
pub struct SizedKernel<'a, R: Ring> {
    pub kernel: &'a dyn Kernel<R>,
    pub words: usize,
}

/// All that reduction can work out from the rules, before it sees a board.
pub trait Reduction<R: Ring> {
    /// Solves for the presses that advance each cell by its digit of `change`. The cosets are to be
    /// weighed by `pricing`, which has no say in what they are.
    fn reduce(
        &self,
        change: &[u8],
        pricing: Pricing,
        budget: &Budget,
    ) -> Result<Reduced<'_, R>, Stopped>;

    /// The most cosets that [`Reduced::OneOf`] can have, or 1 if it never gives that.
    fn most_alternatives(&self) -> usize {
        1
    }

    /// The kernel of each coset, in the order of the cosets. For [`Reduced::OneOf`], it is the one
    /// kernel that leads from any of them to all.
    fn kernels(&self) -> impl Iterator<Item = SizedKernel<'_, R>>;

    /// The grid of presses, from `fixed` and a member of each coset.
    fn grid<'a>(&self, fixed: Vec<u8>, members: impl Iterator<Item = &'a [R::Word]>) -> Vec<u8>;

    /// The memory that it holds on the heap.
    fn bytes(&self) -> usize;
}
