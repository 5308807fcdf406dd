//! Looks for sums of the cells' equations that give good [cuts](super::cut).
//!
//! Any sum of equations holds too. Its cut is violated most if few of its counts are far from the ends of
//! their ranges. So Gaussian elimination takes those counts out, the farthest first, and each sum that
//! it meets is tried (Zhang and Siegel). With dominoes, such a sum is a region of the board, and only
//! the dominoes across its border are left in it.

use super::constraint::{Constraint, Term};
use super::cut::{Coefficient, Point};
use super::meter::Meter;
use super::program::Program;
use crate::budget::Stopped;
use crate::solver::minimise::costs::{EQUATION_NS, TABLEAU_LINE_NS, TERM_NS};
use crate::solver::ring::{Ring, WORD_DIGITS, gcd};
use crate::solver::vector::{self, Vector};

/// A round gives this many cuts, or on a large board one for so many cells. More would mostly cut
/// off the same counts again, and each would slow every pivot.
const USUAL_CUTS: usize = 40;
const CELLS_TO_A_CUT: usize = 16;
/// A count that is no farther from an end of its range than this is taken to be there.
const TOLERANCE: f64 = 1e-6;

/// A cell's equation, or a sum of several.
#[derive(Clone)]
struct Equation<R: Ring> {
    /// The steps of each count.
    steps: Vector<R>,
    change: u8,
    /// How many of the steps are not 0.
    entries: usize,
}

impl<R: Ring> Equation<R> {
    /// A cell's equation, from the steps that each count gives it.
    fn of_cell(entries: &[(u32, u8)], change: u8, words: usize) -> Self {
        let mut steps = vec![R::ZERO; words];
        for &(count, count_steps) in entries {
            vector::put::<R>(&mut steps, count as usize, count_steps);
        }
        Self {
            entries: vector::count_entries::<R>(&steps),
            steps,
            change,
        }
    }

    fn add_multiple(&mut self, ring: R, other: &Self, times: u8) {
        vector::add_scaled(ring, &mut self.steps, &other.steps, times);
        self.change = (self.change + times * other.change) % ring.states();
        self.entries = vector::count_entries::<R>(&self.steps);
    }
}

/// One round of constraints that cut off these `counts`.
pub fn find_cuts<R: Ring>(
    ring: R,
    program: &Program,
    counts: &[f64],
    meter: &mut Meter,
) -> Result<Vec<Constraint>, Stopped> {
    let cells = program.change.len();
    let most_cuts = USUAL_CUTS.max(cells / CELLS_TO_A_CUT);
    let words = vector::words_for(counts.len());
    let cut_bytes = counts.len() * size_of::<Term>();
    let bytes = (cells + 1) * vector::bytes_for::<R>(words) + 2 * (most_cuts + 1) * cut_bytes;
    let _lease = meter.budget.reserve(bytes)?;

    let mut shortlist = Shortlist::new(program, counts, most_cuts);
    let mut equations = Vec::with_capacity(cells);
    for (entries, &change) in program.equations.rows().zip(&program.change) {
        let equation = Equation::<R>::of_cell(entries, change, words);
        shortlist.consider(&equation, meter)?;
        equations.push(equation);
    }
    // The cells' own cuts have the fewest terms, so sums wait until those run short.
    if shortlist.cuts.len() < most_cuts {
        for count in farthest_from_the_ends(program, counts) {
            eliminate(ring, count, &mut equations, &mut shortlist, meter)?;
        }
    }
    Ok(shortlist.cuts.into_iter().map(|own| own.cut).collect())
}

/// The counts that are at neither end of their range, the farthest first.
fn farthest_from_the_ends(program: &Program, counts: &[f64]) -> Vec<usize> {
    let distance = |count: usize| counts[count].min(f64::from(program.most[count]) - counts[count]);
    let mut between = Vec::from_iter(0..counts.len());
    between.retain(|&count| distance(count) > TOLERANCE);
    between.sort_by(|&a, &b| distance(b).total_cmp(&distance(a)));
    between
}

/// Uses up one equation to take a count out of the others, and tries each sum that this makes.
fn eliminate<R: Ring>(
    ring: R,
    count: usize,
    equations: &mut Vec<Equation<R>>,
    shortlist: &mut Shortlist,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let states = ring.states();
    let steps_in = |equation: &Equation<R>| vector::get::<R>(&equation.steps, count);
    meter.spend(equations.len(), TABLEAU_LINE_NS)?;
    let mut holders = Vec::from_iter(0..equations.len());
    holders.retain(|&index| steps_in(&equations[index]) != 0);

    // Steps that share no factor with the states can cancel any others.
    let drawbacks = |&index: &usize| {
        let equation = &equations[index];
        (gcd(steps_in(equation), states), equation.entries)
    };
    let Some(chosen) = holders.iter().copied().min_by_key(drawbacks) else {
        return Ok(());
    };
    let used = equations[chosen].clone();
    for index in holders.into_iter().filter(|&index| index != chosen) {
        let equation = &mut equations[index];
        let steps_left = |times: &u8| steps_in(equation) + times * steps_in(&used);
        let cancels = |times: &u8| steps_left(times).is_multiple_of(states);
        if let Some(times) = (1..states).find(cancels) {
            equation.add_multiple(ring, &used, times);
            shortlist.consider(equation, meter)?;
        }
    }
    equations.swap_remove(chosen);
    Ok(())
}

/// The best cuts so far.
struct Shortlist<'a> {
    point: Point<'a>,
    /// A bit for each count that is not 0.
    is_pressed: Vec<u64>,
    /// The pressed entries of the equation in hand.
    pressed: Vec<Coefficient>,
    most_cuts: usize,
    /// The best come first.
    cuts: Vec<Listed>,
}

struct Listed {
    cut: Constraint,
    /// Its violation divided by its number of terms. Cuts with few terms keep the tableau sparse,
    /// and so make pivots cheap.
    merit: f64,
}

impl<'a> Shortlist<'a> {
    fn new(program: &'a Program, counts: &'a [f64], most_cuts: usize) -> Self {
        let mut is_pressed = vec![0; vector::words_for(counts.len())];
        for (count, &value) in counts.iter().enumerate() {
            is_pressed[count / WORD_DIGITS] |=
                u64::from(value > TOLERANCE) << (count % WORD_DIGITS);
        }
        Self {
            point: Point {
                states: program.states,
                most: &program.most,
                counts,
            },
            is_pressed,
            pressed: Vec::new(),
            most_cuts,
            cuts: Vec::new(),
        }
    }

    /// Lists the most violated cut of an equation, if that is among the best.
    fn consider<R: Ring>(
        &mut self,
        equation: &Equation<R>,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        self.pressed.clear();
        for (index, word) in equation.steps.iter().enumerate() {
            for lane in vector::bits(R::nonzero(word) & self.is_pressed[index]) {
                self.pressed.push(Coefficient {
                    count: index * WORD_DIGITS + lane,
                    steps: R::get(word, lane),
                });
            }
        }
        meter.spend(
            1,
            EQUATION_NS + 3.0 * vector::pass_ns::<R>(equation.steps.len()),
        )?;
        meter.spend(3 * self.pressed.len(), TERM_NS)?;

        let Some(recipe) = self.point.most_violated_cut(&self.pressed, equation.change) else {
            return Ok(());
        };
        let merit = recipe.violation / equation.entries as f64;
        let rank = self.cuts.partition_point(|listed| listed.merit >= merit);
        if rank == self.most_cuts {
            return Ok(());
        }
        meter.spend(2 * equation.entries, TERM_NS)?;
        let entries = vector::entries::<R>(&equation.steps);
        let cut = self.point.cut(
            recipe,
            entries.map(|(count, steps)| Coefficient { count, steps }),
        );
        // A region and the rest of the board have the same border, and so the same cut.
        if self.cuts.iter().all(|listed| listed.cut != cut) {
            self.cuts.insert(rank, Listed { cut, merit });
            self.cuts.truncate(self.most_cuts);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;
    use crate::solver::ring::Two;

    #[test]
    fn a_region_gives_a_cut_where_no_cell_does() {
        // Two triangles of cells are joined by the last button, and every cell must be switched.
        let sides: [&[u32]; 7] = [
            &[0, 1],
            &[1, 2],
            &[0, 2],
            &[3, 4],
            &[4, 5],
            &[3, 5],
            &[2, 3],
        ];
        let program = Program::example(2, &sides, &[1; 6]);

        // Half a press of each side suits each cell. But a triangle needs a press from outside.
        let counts = [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.0];
        let cuts = find_cuts(Two, &program, &counts, &mut Meter::new(&ample())).unwrap();
        assert_eq!(cuts, [Constraint::example(&[0, 0, 0, 0, 0, 0, 1], 1)]);
    }
}
