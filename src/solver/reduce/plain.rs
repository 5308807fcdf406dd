//! Reduces a plain board in time close to linear in its cells.
//!
//! The first row's presses x force all others, and leave P(S)·x + r to do on the last row. Here S
//! adds each cell's left and right neighbours, r is what is left when x is 0, and P follows the
//! chase's own recurrence. Every row is p(S)·e for one polynomial p mod the characteristic
//! polynomial Q of S, e being the row 100…0. So the system is the congruence P·x = −r mod Q, and
//! gcd(P, Q) gives both its solution and its kernel.

use std::iter;

use super::polynomial::Polynomial;
use super::rectangle::Rectangle;
use super::{Reduced, Reduction, SizedKernel};
use crate::budget::{Budget, Stopped};
use crate::puzzle::Pricing;
use crate::solver::coset::{Coset, Kernel, MOST_IN_ECHELON};
use crate::solver::echelon::{self, Echelon};
use crate::solver::ring::Sliced;
use crate::solver::vector::{self, Vector, bytes_for};

/// Boards up to this wide keep the first row for each unit remainder, and skip the polynomials.
const TABLE_COLS: usize = 32;
/// Generators are kept while they fit this many words in all.
const STORED_WORDS: usize = 1 << 15;

pub struct Plain<R: Sliced> {
    board: Rectangle<R>,
    /// The gcd of P and Q. Its degree is the nullity.
    gcd: Polynomial<R>,
    /// The row −s(S)·e, where s·P = gcd mod Q.
    inverse: Vector<R>,
    /// For each column, the first row for a remainder that is 1 there and 0 elsewhere. It is empty
    /// beyond [`TABLE_COLS`].
    table: Vec<R::Word>,
    /// The first rows of the kernel's generators, and the leading column of each.
    first_rows: Vec<Vector<R>>,
    leads: Vec<usize>,
    orders: Vec<u8>,
    /// The whole generators, if they fit [`STORED_WORDS`].
    generators: Option<Vec<Vector<R>>>,
}

impl<R: Sliced> Plain<R> {
    pub fn new(rows: usize, cols: usize, budget: &Budget) -> Result<Self, Stopped> {
        let ring = R::default();
        let board = Rectangle::<R>::new(rows, cols);
        let modulus = characteristic_polynomial(cols);
        let (gcd, cofactor) = chase_polynomial(rows).gcd_and_cofactor(modulus.clone());
        let mut inverse = board.row_of(&cofactor);
        for word in &mut inverse {
            *word = ring.sub(R::ZERO, *word);
        }

        let nullity = gcd.len() - 1;
        let quiet = quiet_first_rows(&board, modulus, &gcd, budget)?;
        let mut plain = Self {
            board,
            gcd,
            inverse,
            table: Vec::new(),
            first_rows: quiet.pivots().map(|pivot| pivot.row.to_vec()).collect(),
            leads: quiet.pivots().map(|pivot| pivot.column).collect(),
            orders: vec![ring.states(); nullity],
            generators: None,
        };
        debug_assert_eq!(plain.first_rows.len(), nullity);

        if nullity * plain.board.words() <= STORED_WORDS {
            let chased = |row: &Vector<R>| plain.board.quiet_from(row);
            plain.generators = Some(plain.first_rows.iter().map(chased).collect());
        }
        if cols <= TABLE_COLS {
            let entry = |col| plain.first_row(&plain.board.unit_row(col))[0];
            plain.table = (0..cols).map(entry).collect();
        }
        Ok(plain)
    }

    /// The solution that reads first, or else a certificate.
    pub fn solve(&self, change: &[u8]) -> Result<Vector<R>, Vec<u8>> {
        let words = self.board.words();
        let change = self.board.pack(change);

        // A chase from an empty first row leaves r in the row past the board.
        let mut presses = vec![R::ZERO; words + self.board.row_words];
        self.board.chase(&mut presses, &change);
        if self.table.is_empty() {
            let first_row = self.first_row(&presses[words..]);
            presses[..first_row.len()].copy_from_slice(&first_row);
        } else {
            presses[0] = self.first_row_by_table(presses[words]);
        }

        // If a chase from that first row leaves something too, then so does every other.
        self.board.chase(&mut presses, &change);
        let remainder = &presses[words..];
        if remainder.iter().any(|&word| word != R::ZERO) {
            return Err(self.certificate(remainder));
        }
        presses.truncate(words);
        Ok(presses)
    }

    /// The words in a vector of presses.
    pub fn words(&self) -> usize {
        self.board.words()
    }

    /// The least first row that clears `remainder` from the last row, if any row does. It is linear
    /// in `remainder` either way.
    fn first_row(&self, remainder: &[R::Word]) -> Vector<R> {
        // If r = q·gcd, then x = −s·q gives P·x = −q·gcd = −r.
        let quotient = self.board.polynomial_of(remainder).over(&self.gcd);
        let mut row = self.board.apply(&quotient, &self.inverse);
        for (generator, &lead) in self.first_rows.iter().zip(&self.leads) {
            echelon::cancel(R::default(), &mut row, generator, lead);
        }
        row
    }

    /// The same for a narrow board, whose rows are one word. Being linear, it is a sum of the
    /// table's rows.
    fn first_row_by_table(&self, remainder: R::Word) -> R::Word {
        let ring = R::default();
        let mut sum = R::ZERO;
        for (col, &row) in self.table.iter().enumerate() {
            sum = ring.add(sum, ring.scale(row, R::get(&remainder, col)));
        }
        sum
    }

    /// The system is symmetric, so a kernel member is a certificate if its last row is not
    /// orthogonal to the `remainder` there. A member upside down is a member too.
    fn certificate(&self, remainder: &[R::Word]) -> Vec<u8> {
        let first_row = self
            .first_rows
            .iter()
            .find(|row| vector::dot(R::default(), row, remainder) != 0)
            .expect("an unsolvable board has a certificate");
        let member = self.board.quiet_from(first_row);
        let upside_down = member.chunks(self.board.row_words).rev();
        self.board.unpack(upside_down)
    }
}

/// The inputs that start a recurrence at 1, and then let it run for so many steps.
fn impulse(steps: usize) -> impl Iterator<Item = u8> {
    (0..=steps).map(|step| u8::from(step == 0))
}

/// P, for a board with so many rows. Each row of presses cancels what the two before it do to the
/// cells above it: x' = −(S + 1)·x − x_before.
fn chase_polynomial<R: Sliced>(rows: usize) -> Polynomial<R> {
    let minus_one = R::default().minus(1);
    Polynomial::recurrence(minus_one, minus_one, impulse(rows))
}

/// Q, for a board with so many columns. Expanding the determinant of t − S along its last row gives
/// Q' = t·Q − Q_before.
fn characteristic_polynomial<R: Sliced>(cols: usize) -> Polynomial<R> {
    Polynomial::recurrence(1, 0, impulse(cols))
}

/// The first rows that leave nothing to do on the last row, in echelon form.
fn quiet_first_rows<R: Sliced>(
    board: &Rectangle<R>,
    modulus: Polynomial<R>,
    gcd: &Polynomial<R>,
    budget: &Budget,
) -> Result<Echelon<R>, Stopped> {
    let nullity = gcd.len() - 1;
    if nullity == 0 {
        return Echelon::of(R::default(), [], budget);
    }
    // P·x = 0 mod Q just if x is a multiple of Q / gcd. Those are spanned by its products with the
    // first few powers of t, and to multiply a row by t is to apply S.
    let least = board.row_of(&modulus.over(gcd));
    let multiples = iter::successors(Some(least), |row| Some(board.sides(row)));
    let mut echelon = Echelon::of(R::default(), multiples.take(nullity), budget)?;
    if nullity <= MOST_IN_ECHELON {
        echelon.reduce_rows(0, budget)?;
    }
    Ok(echelon)
}

impl<R: Sliced> Kernel<R> for Plain<R> {
    fn orders(&self) -> &[u8] {
        &self.orders
    }

    fn member(&self, choice: &[R::Word]) -> Vector<R> {
        let row_words = self.board.row_words;
        let first_row = vector::combine(R::default(), &self.first_rows, choice, row_words);
        self.board.quiet_from(&first_row)
    }

    fn stored(&self) -> Option<&[Vector<R>]> {
        self.generators.as_deref()
    }

    fn row_words(&self) -> Option<usize> {
        Some(self.board.row_words)
    }
}

impl<R: Sliced> Reduction<R> for Plain<R> {
    fn reduce(
        &self,
        change: &[u8],
        pricing: Pricing,
        _: &Budget,
    ) -> Result<Reduced<'_, R>, Stopped> {
        let origin = match self.solve(change) {
            Ok(origin) => origin,
            Err(certificate) => return Ok(Reduced::Unsolvable(certificate)),
        };
        let whole_board = Coset {
            ring: R::default(),
            pricing,
            origin,
            kernel: self,
        };
        Ok(Reduced::Solvable {
            fixed: Vec::new(),
            cosets: vec![whole_board],
        })
    }

    fn kernels(&self) -> impl Iterator<Item = SizedKernel<'_, R>> {
        iter::once(SizedKernel {
            kernel: self,
            words: self.board.words(),
        })
    }

    fn grid<'a>(&self, _: Vec<u8>, members: impl Iterator<Item = &'a [R::Word]>) -> Vec<u8> {
        let rows = members.flat_map(|member| member.chunks(self.board.row_words));
        self.board.unpack(rows)
    }

    fn bytes(&self) -> usize {
        let row = bytes_for::<R>(self.board.row_words);
        let lead_and_order = size_of::<(usize, u8)>();
        let mut each_generator = row + lead_and_order;
        if self.generators.is_some() {
            // A chased vector keeps the room for the row past the board.
            each_generator += bytes_for::<R>(self.board.words() + self.board.row_words);
        }
        let inverse = row;
        let table = bytes_for::<R>(self.table.len());
        self.gcd.bytes() + inverse + table + self.orders.len() * each_generator
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::{ample, digits};
    use crate::solver::ring::Two;

    #[test]
    fn lights_out_has_two_independent_quiet_patterns() {
        let plain = Plain::<Two>::new(5, 5, &ample()).unwrap();
        let first_rows = Vec::from_iter(plain.first_rows.iter().map(|row| digits::<Two>(row, 5)));
        assert_eq!(first_rows, [[1, 0, 1, 0, 1], [0, 1, 1, 1, 0]]);
    }

    #[test]
    fn two_cells_side_by_side_change_only_together() {
        // P = t + 1 and Q = t² + 1 = (t + 1)², so the kernel is the row (S + 1)·10 = 11.
        let plain = Plain::<Two>::new(1, 2, &ample()).unwrap();
        let Ok(Reduced::Solvable { cosets, .. }) =
            plain.reduce(&[1, 1], Pricing::FORWARDS, &ample())
        else {
            panic!("either button changes both cells");
        };
        assert_eq!(digits::<Two>(&cosets[0].solution_at(0), 2), [0, 1]);
        assert_eq!(digits::<Two>(&cosets[0].solution_at(1), 2), [1, 0]);

        let Ok(Reduced::Unsolvable(weights)) = plain.reduce(&[1, 0], Pricing::FORWARDS, &ample())
        else {
            panic!("no button changes one cell");
        };
        assert_eq!(weights, [1, 1]);
    }
}
