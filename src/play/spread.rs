//! Shares boards evenly among the minima of a range.

use std::ops::RangeInclusive;

use super::dice::Dice;

/// So many more boards are to have one minimum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub moves: u64,
    pub boards: usize,
}

/// The minima of a range, less those that have run out of boards. The range may be vast, so its
/// minima are never listed.
pub struct Minima {
    pub range: RangeInclusive<u64>,
    /// In rising order, and all within the range.
    pub left_out: Vec<u64>,
}

impl Minima {
    /// The shares of `count` boards, in rising order. There are none if no minimum is left.
    pub fn share_out(&self, count: usize, dice: &mut Dice) -> Vec<Share> {
        let len = self.len();
        if len == 0 {
            return Vec::new();
        }
        let places = if count == 1 && len > 1 {
            // A lone board has no even place, so the seed chooses one.
            vec![dice.roll(len.min(Dice::MOST_SIDES) as usize) as u64]
        } else {
            Vec::from_iter((0..count).map(|board| even_place(board, count, len)))
        };
        let share = |run: &[u64]| Share {
            moves: self.at(run[0]),
            boards: run.len(),
        };
        places.chunk_by(u64::eq).map(share).collect()
    }

    fn len(&self) -> u64 {
        if self.range.is_empty() {
            return 0;
        }
        (self.range.end() - self.range.start()).saturating_add(1) - self.left_out.len() as u64
    }

    /// The minimum at some place among them, counted from 0.
    fn at(&self, place: u64) -> u64 {
        let mut moves = self.range.start() + place;
        for &gap in &self.left_out {
            if gap <= moves {
                moves += 1;
            }
        }
        moves
    }
}

/// The place among `len` of one `board` of `count`, which are spread evenly over them.
fn even_place(board: usize, count: usize, len: u64) -> u64 {
    let board = board as u128;
    let count = count as u128;
    let len = u128::from(len);
    if count >= len {
        // There are boards enough for each place to get its share.
        return (board * len / count) as u64;
    }
    // With fewer boards than places, both ends are kept, and the rest go to the nearest.
    let gaps = count - 1;
    ((board * (len - 1) + gaps / 2) / gaps) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The minimum of each board.
    fn spread(count: usize, range: RangeInclusive<u64>, left_out: &[u64]) -> Vec<u64> {
        let left_out = left_out.to_vec();
        let shares = Minima { range, left_out }.share_out(count, &mut Dice::new(0));
        let each_board = |share: &Share| vec![share.moves; share.boards];
        shares.iter().flat_map(each_board).collect()
    }

    #[test]
    fn many_boards_share_the_minima_evenly() {
        assert_eq!(spread(6, 4..=6, &[]), [4, 4, 5, 5, 6, 6]);
        assert_eq!(spread(4, 4..=6, &[]), [4, 4, 5, 6]);
    }

    #[test]
    fn few_boards_keep_both_ends() {
        assert_eq!(spread(3, 2..=10, &[]), [2, 6, 10]);
    }

    #[test]
    fn a_minimum_that_is_left_out_gets_no_share() {
        assert_eq!(spread(4, 1..=5, &[1, 3, 4]), [2, 2, 5, 5]);
        assert!(spread(4, 1..=2, &[1, 2]).is_empty());
    }
}
