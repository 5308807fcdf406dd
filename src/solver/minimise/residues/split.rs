//! Finds the largest residue classes whose rank is low enough.
//!
//! A class that sees too much of the choice is split by the next power of k. Then its parts are joined
//! again, as far as their rank allows.

use std::collections::BTreeMap;

use super::class::Class;
use super::forms::Forms;
use crate::budget::{Budget, Stopped, pace};
use crate::solver::echelon::Echelon;
use crate::solver::minimise::costs::SPLIT_BUTTON_NS;
use crate::solver::ring::Ring;

/// Roughly the time of [`classes`], where a pass over one form takes `form_ns`.
pub fn estimate_ns(buttons: usize, rank: usize, form_ns: f64) -> f64 {
    buttons as f64 * (SPLIT_BUTTON_NS + rank as f64 * form_ns)
}

/// Every button that some choice changes is in one of these. `most_rank` must be at least 1.
pub fn classes<R: Ring>(
    forms: &Forms<R>,
    most_rank: usize,
    budget: &Budget,
) -> Result<Vec<Class>, Stopped> {
    let mut splitter = Splitter {
        forms,
        most_rank,
        budget,
        classes: Vec::new(),
    };
    splitter.split(forms.buttons.clone(), forms.ring.states().into())?;
    Ok(splitter.classes)
}

struct Splitter<'a, R: Ring> {
    forms: &'a Forms<R>,
    most_rank: usize,
    budget: &'a Budget,
    classes: Vec<Class>,
}

/// Some buttons, and the span of their forms.
struct Group<R: Ring> {
    buttons: Vec<u32>,
    span: Echelon<R>,
}

impl<R: Ring> Splitter<'_, R> {
    /// Makes classes of some buttons, by their residues mod `modulus` or a higher power. This ends,
    /// since a modulus far above the board's sides leaves each button alone.
    fn split(&mut self, buttons: Vec<u32>, modulus: usize) -> Result<(), Stopped> {
        let mut groups = Vec::new();
        for part in self.by_residues(buttons, modulus)? {
            match self.span_of(part.iter().map(|&button| self.forms.of(button)))? {
                Some(span) => self.join_any(&mut groups, part, span)?,
                None => self.split(part, modulus * usize::from(self.forms.ring.states()))?,
            }
        }
        for Group { buttons, span } in groups {
            let generators = span.pivots().map(|pivot| pivot.column).collect();
            self.classes.push(Class {
                buttons,
                generators,
            });
        }
        Ok(())
    }

    /// The edges of the board act as mirrors, so rows i and −i count as one, and likewise columns.
    /// They are counted from 1, which puts a mirror at 0.
    fn by_residues(&self, buttons: Vec<u32>, modulus: usize) -> Result<Vec<Vec<u32>>, Stopped> {
        self.budget.spend(buttons.len() * pace::ITEM)?;
        let residue = |from_zero: usize| {
            let residue = (from_zero + 1) % modulus;
            residue.min(modulus - residue)
        };
        let row_len = self.forms.row_len;
        let mut parts = BTreeMap::<_, Vec<u32>>::new();
        for button in buttons {
            let row = residue(button as usize / row_len);
            let col = residue(button as usize % row_len);
            parts.entry([row, col]).or_default().push(button);
        }
        Ok(parts.into_values().collect())
    }

    /// Adds a part to the first group that can take it, or else makes it a group of its own.
    fn join_any(
        &self,
        groups: &mut Vec<Group<R>>,
        buttons: Vec<u32>,
        span: Echelon<R>,
    ) -> Result<(), Stopped> {
        for group in groups.iter_mut() {
            let both = group.span.pivots().chain(span.pivots());
            if let Some(joined) = self.span_of(both.map(|pivot| pivot.row))? {
                group.span = joined;
                group.buttons.extend(buttons);
                return Ok(());
            }
        }
        groups.push(Group { buttons, span });
        Ok(())
    }

    /// `None` as soon as the rank is too high.
    fn span_of<'f>(
        &self,
        forms: impl Iterator<Item = &'f [R::Word]>,
    ) -> Result<Option<Echelon<R>>, Stopped> {
        let mut span = Echelon::of(self.forms.ring, [], self.budget)?;
        for form in forms {
            span.insert(form.to_vec(), self.budget)?;
            if span.rank() > self.most_rank {
                return Ok(None);
            }
        }
        Ok(Some(span))
    }
}
