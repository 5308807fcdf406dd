//! Sparse matrices, and the sets that their entries join.

use crate::budget::{Budget, Stop, heap};

/// A sparse matrix: for each row, its `(column, digit)` entries.
#[derive(Default)]
pub struct Sparse {
    ends: Vec<u32>,
    entries: Vec<(u32, u8)>,
}

impl Sparse {
    pub fn with_capacity(entries: usize) -> Self {
        Self {
            ends: Vec::new(),
            entries: Vec::with_capacity(entries),
        }
    }

    /// Some of the rows, with just their own columns, which are numbered anew as they are met.
    pub fn selected(&self, rows: &[u32]) -> Self {
        let (mut selected, mut numbers) = (Self::default(), hashbrown::HashMap::new());
        for &row in rows {
            selected.push(self.row(row as usize).iter().map(|&(column, digit)| {
                let next = numbers.len() as u32;
                (*numbers.entry(column).or_insert(next), digit)
            }));
        }
        selected
    }

    pub fn columns(&self) -> usize {
        self.entries
            .iter()
            .map(|&(column, _)| column as usize + 1)
            .max()
            .unwrap_or(0)
    }

    pub fn rows(&self) -> impl Iterator<Item = &[(u32, u8)]> + Clone {
        (0..self.len()).map(|row| self.row(row))
    }

    /// For each column, the sum of its digits mod `states`, with each row taken as often as `times` says.
    pub fn sum_rows(&self, times: impl Iterator<Item = (usize, u8)>, states: u8) -> Vec<u8> {
        let mut sums = vec![0; self.columns()];
        for (row, times) in times {
            self.row(row).iter().for_each(|&(column, digit)| {
                sums[column as usize] = (sums[column as usize] + digit * times) % states
            });
        }
        sums
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[(u32, u8)] {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.entries[start as usize..self.ends[row] as usize]
    }

    pub fn push(&mut self, row: impl Iterator<Item = (u32, u8)>) {
        self.entries.extend(row);
        self.ends.push(self.entries.len() as u32);
    }

    pub fn transposed(&self, columns: usize, budget: &Budget) -> Result<Self, Stop> {
        // Each end starts as its row's start, and moves up as the row fills.
        let mut ends = vec![0u32; columns];
        self.entries
            .iter()
            .for_each(|&(column, _)| ends[column as usize] += 1);
        ends.iter_mut()
            .fold(0, |start, end| start + std::mem::replace(end, start));
        let mut entries = vec![(0, 0); self.entries.len()];
        for row in 0..self.len() {
            budget.spend(ENTRY_NS * self.row(row).len())?;
            for &(column, digit) in self.row(row) {
                entries[ends[column as usize] as usize] = (row as u32, digit);
                ends[column as usize] += 1;
            }
        }
        Ok(Self { ends, entries })
    }

    pub fn bytes(&self) -> usize {
        heap(&self.ends) + heap(&self.entries)
    }
}

/// Roughly the nanoseconds that handling one entry takes.
pub const ENTRY_NS: usize = 10;

/// Sets of indices that can be joined.
pub struct Groups(Vec<u32>);

impl Groups {
    pub fn new(len: usize) -> Self {
        Self((0..len as u32).collect())
    }

    /// The least index in the set of `at`.
    pub fn leader(&mut self, mut at: u32) -> u32 {
        while self.0[at as usize] != at {
            self.0[at as usize] = self.0[self.0[at as usize] as usize];
            at = self.0[at as usize];
        }
        at
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}
