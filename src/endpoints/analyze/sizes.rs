//! Reads `sizes`: a list of sides, or as in a flag a text such as `2-6` or `3,4x5`.

use crate::api::Problem;
use crate::api::read::{Field, List, Source, Whole};
use crate::race::MAX_SIDE;

/// So many sizes of board can be raced.
const MOST_SIZES: usize = MAX_SIDE * MAX_SIDE;

pub type Sides = List<Whole<1, { MAX_SIDE as i64 }>, 1>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardSize {
    pub rows: usize,
    pub cols: usize,
}

impl BoardSize {
    fn square(side: usize) -> Self {
        Self {
            rows: side,
            cols: side,
        }
    }
}

pub fn read_sizes(field: Field<Sides>) -> Result<Vec<BoardSize>, Problem> {
    let Source::Text(text) = field.source else {
        let square = |side: i64| BoardSize::square(side as usize);
        return field.read_each(MOST_SIZES, |side| side.get().map(square));
    };
    let mut sizes = Vec::new();
    for part in text.split(',') {
        let Some(some) = sizes_in(part) else {
            return Err(field.part(part).expected(format_args!(
                "a side, a rising range such as 2-6, or rows by columns such as 4x5, from 1 to \
                 {MAX_SIDE}"
            )));
        };
        for size in some {
            field.admit_item(sizes.len(), part.len(), MOST_SIZES.into())?;
            sizes.push(size);
        }
    }
    Ok(sizes)
}

fn sizes_in(text: &str) -> Option<Vec<BoardSize>> {
    if let Some((first, last)) = text.split_once('-') {
        let sides = read_side(first)?..=read_side(last)?;
        return (!sides.is_empty()).then(|| sides.map(BoardSize::square).collect());
    }
    if let Some((rows, cols)) = text.split_once(['x', 'X', '×']) {
        return Some(vec![BoardSize {
            rows: read_side(rows)?,
            cols: read_side(cols)?,
        }]);
    }
    Some(vec![BoardSize::square(read_side(text)?)])
}

fn read_side(text: &str) -> Option<usize> {
    match text.trim().parse() {
        Ok(side @ 1..=MAX_SIDE) => Some(side),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_a_side_a_range_or_rows_by_columns() {
        assert_eq!(sizes_in("3"), Some(vec![BoardSize::square(3)]));
        assert_eq!(sizes_in("2-3"), Some([2, 3].map(BoardSize::square).into()));
        assert_eq!(sizes_in("4x5"), Some(vec![BoardSize { rows: 4, cols: 5 }]));
        for refused in ["0", "11", "3-2", "4x", ""] {
            assert_eq!(sizes_in(refused), None, "{refused}");
        }
    }
}
