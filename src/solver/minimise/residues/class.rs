//! Finds the fewest presses that any solution makes on one class of buttons. That is a small coset of
//! its own, which a transform minimises.

use super::forms::Forms;
use crate::budget::{Budget, Stopped};
use crate::solver::coset::{Best, Coset, Kernel};
use crate::solver::minimise::costs::{
    CLASS_BUTTON_NS, CLASS_CHOICE_NS, FORM_DIGIT_NS, TRANSFORM_SETUP_NS,
};
use crate::solver::minimise::transform::Transform;
use crate::solver::minimise::{Minimiser, Standing, Step};
use crate::solver::ring::Ring;
use crate::solver::vector::{self, Vector};

pub struct Class {
    pub buttons: Vec<u32>,
    /// The numbers of some generators that are independent on those buttons. There, all the others
    /// are sums of them.
    pub generators: Vec<usize>,
}

impl Class {
    pub fn minimising_ns(&self, states: u8) -> f64 {
        let rank = self.generators.len() as f64;
        let button_ns = CLASS_BUTTON_NS + rank * FORM_DIGIT_NS;
        let choices = (0..self.generators.len()).fold(1.0, |all, _| all * f64::from(states));
        TRANSFORM_SETUP_NS + self.buttons.len() as f64 * button_ns + choices * CLASS_CHOICE_NS
    }

    /// The least that any solution presses the class, with a digit for each of its buttons.
    pub fn lightest<R: Ring>(
        &self,
        whole: &Coset<R>,
        forms: &Forms<R>,
        budget: &Budget,
    ) -> Result<Best<R>, Stopped> {
        let vector_bytes = vector::bytes_for::<R>(vector::words_for(self.buttons.len()));
        // Beside the generators there are the origin, the best solution and a new one.
        let _lease = budget.reserve((self.generators.len() + 3) * vector_bytes)?;
        let generator =
            |&index: &usize| self.gather::<R>(|button| vector::get::<R>(forms.of(button), index));
        let kernel = ClassKernel {
            ring: whole.ring,
            generators: self.generators.iter().map(generator).collect(),
            orders: vec![whole.ring.states(); self.generators.len()],
        };
        let coset = Coset {
            origin: self.gather::<R>(|button| vector::get::<R>(&whole.origin, button as usize)),
            kernel: &kernel,
            ..*whole
        };

        let mut standing = Standing::of_origin(&coset);
        let mut transform = Transform::open(&coset).expect("a class has a low rank");
        transform.take(Step::Prove, &coset, &mut standing, budget)?;
        Ok(standing.best)
    }

    /// A digit for each of its buttons.
    fn gather<R: Ring>(&self, digit_of: impl Fn(u32) -> u8) -> Vector<R> {
        vector::collect::<R>(self.buttons.iter().copied().map(digit_of))
    }
}

/// The quiet patterns, on just one class. They are in no echelon form, which only ties would need.
struct ClassKernel<R: Ring> {
    ring: R,
    generators: Vec<Vector<R>>,
    orders: Vec<u8>,
}

impl<R: Ring> Kernel<R> for ClassKernel<R> {
    fn orders(&self) -> &[u8] {
        &self.orders
    }

    fn member(&self, choice: &[R::Word]) -> Vector<R> {
        let words = self.generators[0].len();
        vector::combine(self.ring, &self.generators, choice, words)
    }

    fn stored(&self) -> Option<&[Vector<R>]> {
        Some(&self.generators)
    }
}
