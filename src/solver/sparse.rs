//! Sparse matrices of digits, kept row after row in one list.

use hashbrown::HashMap;

use crate::budget::{Budget, Stopped, heap, pace};

/// A sparse matrix: for each row, its `(column, digit)` entries.
#[derive(Default)]
pub struct Sparse {
    /// Where each row ends in `entries`, and so where the next starts.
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

    /// Adds a row at the end.
    pub fn push(&mut self, row: impl Iterator<Item = (u32, u8)>) {
        self.entries.extend(row);
        self.end_row();
    }

    fn end_row(&mut self) {
        self.ends.push(self.entries.len() as u32);
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The number of columns, up to the last that has an entry.
    pub fn columns(&self) -> usize {
        let widths = self.entries.iter().map(|&(column, _)| column as usize + 1);
        widths.max().unwrap_or(0)
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[(u32, u8)] {
        let start = if row == 0 { 0 } else { self.ends[row - 1] };
        &self.entries[start as usize..self.ends[row] as usize]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[(u32, u8)]> + Clone {
        (0..self.len()).map(|row| self.row(row))
    }

    /// Some of the rows, with just their own columns, which are numbered anew as they are met.
    pub fn selected(&self, rows: &[u32]) -> Self {
        let mut selected = Self::default();
        let mut new_columns = HashMap::new();
        for &row in rows {
            let entries = self.row(row as usize);
            selected.entries.reserve(entries.len());
            for &(column, digit) in entries {
                let next_unused = new_columns.len() as u32;
                let new_column = *new_columns.entry(column).or_insert(next_unused);
                selected.entries.push((new_column, digit));
            }
            selected.end_row();
        }
        selected
    }

    /// For each column, the sum of its digits mod `states`, with each row taken as often as `times`
    /// says.
    pub fn sum_rows(&self, times: impl Iterator<Item = (usize, u8)>, states: u8) -> Vec<u8> {
        let mut sums = vec![0; self.columns()];
        for (row, times) in times {
            for &(column, digit) in self.row(row) {
                let sum = &mut sums[column as usize];
                *sum = (*sum + digit * times) % states;
            }
        }
        sums
    }

    /// The matrix with a row for each of so many `columns`. Its entries rise within each row.
    pub fn transposed(&self, columns: usize, budget: &Budget) -> Result<Self, Stopped> {
        // Each new row's end begins at the row's start, and moves up as the row fills.
        let mut ends = self.column_starts(columns);
        let mut entries = vec![(0, 0); self.entries.len()];
        for row in 0..self.len() {
            budget.spend(pace::ITEM * self.row(row).len())?;
            for &(column, digit) in self.row(row) {
                let end = &mut ends[column as usize];
                entries[*end as usize] = (row as u32, digit);
                *end += 1;
            }
        }
        Ok(Self { ends, entries })
    }

    /// For each column, how many entries the columns before it have.
    fn column_starts(&self, columns: usize) -> Vec<u32> {
        let mut counts = vec![0u32; columns];
        for &(column, _) in &self.entries {
            counts[column as usize] += 1;
        }
        let mut before = 0;
        for count in &mut counts {
            let own = *count;
            *count = before;
            before += own;
        }
        counts
    }

    pub fn bytes(&self) -> usize {
        heap(&self.ends) + heap(&self.entries)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;

    /// The matrix with the rows 1 0 2 and 0 0 1.
    fn example() -> Sparse {
        let mut matrix = Sparse::default();
        matrix.push([(0, 1), (2, 2)].into_iter());
        matrix.push([(2, 1)].into_iter());
        matrix
    }

    #[test]
    fn transposing_makes_a_row_of_each_column() {
        let transposed = example().transposed(3, &ample()).unwrap();
        assert_eq!(transposed.row(0), [(0, 1)]);
        assert!(transposed.row(1).is_empty());
        assert_eq!(transposed.row(2), [(0, 2), (1, 1)]);
    }

    #[test]
    fn selected_rows_number_their_columns_as_they_meet_them() {
        let selected = example().selected(&[1, 0]);
        assert_eq!(selected.row(0), [(0, 1)]);
        assert_eq!(selected.row(1), [(1, 1), (0, 2)]);
    }

    #[test]
    fn rows_add_up_mod_the_states() {
        // Twice the first row and once the second make 2 0 5.
        let times = [(0, 2), (1, 1)].into_iter();
        assert_eq!(example().sum_rows(times, 3), [2, 0, 2]);
    }
}
