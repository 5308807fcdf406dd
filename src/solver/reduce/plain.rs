//! Reduces a plain board in time close to linear in its cells.
//!
//! The first row's presses x force all others, and leave P(S)·x + r to do on the last row. Here S
//! adds each cell's left and right neighbours, r is what is left when x is 0, and P follows the
//! chase's own recurrence. Every row is p(S)·e for one polynomial p mod the characteristic
//! polynomial Q of S, e being the row 100…0. So the system is the congruence P·x = −r mod Q, and
//! gcd(P, Q) gives both its solution and its kernel.

use super::polynomial::Polynomial;
use super::rectangle::Rectangle;
use super::{Reduced, Reduction};
use crate::budget::{Budget, Stop};
use crate::solver::coset::{Best, Coset, Kernel, MAX_EXHAUSTIVE};
use crate::solver::echelon::Echelon;
use crate::solver::ring::Sliced;
use crate::solver::vector::{self, Vector};

/// Boards up to this wide keep the first row for each unit remainder, and skip the polynomials.
const TABLE_COLS: usize = 32;
/// Generators are kept while they fit this many words in all.
const STORED_WORDS: usize = 1 << 15;

pub struct Plain<R: Sliced> {
    board: Rectangle<R>,
    gcd: Polynomial<R>,
    /// The row −s(S)·e, where s·P = gcd mod Q.
    inverse: Vector<R>,
    table: Vec<R::Word>,
    /// The first rows of the kernel's generators, each with its leading column.
    first_rows: Vec<Vector<R>>,
    leads: Vec<usize>,
    orders: Vec<u8>,
    generators: Option<Vec<Vector<R>>>,
}

impl<R: Sliced> Plain<R> {
    pub fn new(rows: usize, cols: usize, budget: &Budget) -> Result<Self, Stop> {
        let ring = R::default();
        let board = Rectangle::<R>::new(rows, cols);
        let impulse = |steps: usize| (0..=steps).map(|step| u8::from(step == 0));
        let chase = Polynomial::recurrence(ring.minus(1), ring.minus(1), impulse(rows));
        let characteristic = Polynomial::recurrence(1, 0, impulse(cols));
        let (gcd, cofactor) = chase.gcd_and_cofactor(characteristic.clone());
        let corner = board.unit_row(0);
        let inverse = board
            .apply(&cofactor, &corner)
            .into_iter()
            .map(|word| ring.sub(R::ZERO, word))
            .collect();

        // The kernel is the multiples of Q / gcd.
        let nullity = gcd.len() - 1;
        let seed = (nullity > 0).then(|| board.apply(&characteristic.over(&gcd), &corner));
        let multiples = std::iter::successors(seed, |row| {
            let mut next = row.clone();
            board.with_sides(row, &mut next, |_, sides| sides);
            Some(next)
        });
        let mut echelon = Echelon::of(ring, multiples.take(nullity), budget)?;
        if nullity <= MAX_EXHAUSTIVE {
            echelon.reduce_rows(0, budget)?;
        }
        let (leads, first_rows): (_, Vec<_>) = echelon
            .pivots()
            .map(|pivot| (pivot.column, pivot.row.to_vec()))
            .unzip();
        let generators = (nullity * board.words() <= STORED_WORDS)
            .then(|| first_rows.iter().map(|row| board.quiet_from(row)).collect());

        let orders = vec![ring.states(); nullity];
        let mut plain = Self {
            board,
            gcd,
            inverse,
            table: Vec::new(),
            first_rows,
            leads,
            orders,
            generators,
        };
        if cols <= TABLE_COLS {
            plain.table = (0..cols)
                .map(|col| plain.first_row(&plain.board.unit_row(col))[0])
                .collect();
        }
        Ok(plain)
    }

    /// The least first row that clears `left` from the last row, if any row does. It is linear in
    /// `left` either way.
    fn first_row(&self, left: &[R::Word]) -> Vector<R> {
        // Clenshaw's recurrence turns the row into its polynomial.
        let digits = (0..self.board.cols)
            .rev()
            .map(|col| vector::get::<R>(left, col));
        let quotient = Polynomial::recurrence(1, 0, digits).over(&self.gcd);
        let mut row = self.board.apply(&quotient, &self.inverse);
        for (generator, &lead) in self.first_rows.iter().zip(&self.leads) {
            crate::solver::echelon::cancel(R::default(), &mut row, generator, lead);
        }
        row
    }

    /// The system is symmetric, so a kernel member is a certificate if its last row is not
    /// orthogonal to what is `left` there. A member upside down is a member too.
    fn certificate(&self, left: &[R::Word]) -> Vec<u8> {
        let row = self
            .first_rows
            .iter()
            .find(|row| vector::dot(R::default(), row, left) != 0);
        let member = self
            .board
            .quiet_from(row.expect("an unsolvable board has a certificate"));
        self.board.unpack(member.chunks(self.board.row_words).rev())
    }
}

impl<R: Sliced> Kernel<R> for Plain<R> {
    fn orders(&self) -> &[u8] {
        &self.orders
    }

    fn member(&self, choice: &[R::Word]) -> Vector<R> {
        self.board.quiet_from(&vector::combine(
            R::default(),
            &self.first_rows,
            choice,
            self.board.row_words,
        ))
    }

    fn stored(&self) -> Option<&[Vector<R>]> {
        self.generators.as_deref()
    }

    fn row_words(&self) -> Option<usize> {
        Some(self.board.row_words)
    }
}

impl<R: Sliced> Reduction<R> for Plain<R> {
    fn reduce(&self, change: &[u8], _: &Budget) -> Result<Reduced<'_, R>, Stop> {
        let (ring, words) = (R::default(), self.board.words());
        let change = self.board.pack(change);
        let mut presses = vec![R::ZERO; words + self.board.row_words];
        self.board.chase(&mut presses, &change);
        if self.table.is_empty() {
            let row = self.first_row(&presses[words..]);
            presses[..row.len()].copy_from_slice(&row);
        } else {
            let left = presses[words];
            let terms = self
                .table
                .iter()
                .enumerate()
                .map(|(col, &row)| ring.scale(row, R::get(&left, col)));
            presses[0] = terms.fold(R::ZERO, |sum, term| ring.add(sum, term));
        }
        self.board.chase(&mut presses, &change);
        if presses[words..].iter().any(|&word| word != R::ZERO) {
            return Ok(Reduced::Unsolvable(self.certificate(&presses[words..])));
        }
        presses.truncate(words);
        Ok(Reduced::Solvable {
            fixed: Vec::new(),
            cosets: vec![Coset {
                ring,
                origin: presses,
                kernel: self,
            }],
        })
    }

    fn kernels(&self) -> impl Iterator<Item = (&dyn Kernel<R>, usize)> {
        std::iter::once((self as &dyn Kernel<R>, self.board.words()))
    }

    fn grid<'a>(&self, _: Vec<u8>, members: impl Iterator<Item = &'a Best<R>>) -> Vec<u8> {
        self.board
            .unpack(members.flat_map(|member| member.presses.chunks(self.board.row_words)))
    }

    fn bytes(&self) -> usize {
        let stored = if self.generators.is_some() {
            vector::bytes_for::<R>(self.board.words() + self.board.row_words)
        } else {
            0
        };
        let row = vector::bytes_for::<R>(self.board.row_words);
        self.gcd.bytes()
            + row
            + vector::bytes_for::<R>(self.table.len())
            + self.orders.len() * (row + stored + size_of::<(usize, u8)>())
    }
}
