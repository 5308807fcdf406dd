//! Breadth-first search over bitboards, with a table of those seen.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::bitboard::Bitboard;
use super::geometry::Geometry;
use super::meter::{Limit, Meter};
use super::racer::{Answer, Found, Racer};
use crate::puzzle::Press;

/// Growing one large table would hold the thread for longer than a stop may take.
const SHARDS: usize = 64;
/// A table looks at the lowest and the highest bits of a hash, so a shard is chosen by these.
const SHARD_SHIFT: u32 = 32;
/// A shard with more boards than this takes long enough to grow that it polls first.
const LARGE_SHARD: usize = 4096;

pub struct Bfs {
    /// Meets in the middle: half of the cells are pressed from the board, and half back from the
    /// goal.
    pub improved: bool,
    pub state_cap: usize,
}

impl Racer for Bfs {
    fn solve<B: Bitboard>(&self, geometry: &Geometry, need: B, meter: &mut Meter) -> Found {
        let step = |&cross: &u128| B::at(cross, 1).negated();
        let steps = Vec::from_iter(geometry.crosses.iter().map(step));
        if self.improved {
            self.meet_in_the_middle(&steps, need, meter)
        } else {
            self.search_to_goal(&steps, need, meter)
        }
    }
}

impl Bfs {
    /// The most memory that a search of a board takes.
    pub fn bytes<B: Bitboard>(&self, cells: usize) -> usize {
        // A slot of the table is an index and a byte of its hash, and just after the table has
        // grown, two in five are in use.
        let table_bytes = 5 * (size_of::<u32>() + 1) / 2;
        let board_bytes = size_of::<B>() + size_of::<Trail>() + table_bytes;
        (most_boards::<B>(cells, self.state_cap) + 1) * board_bytes
    }

    fn search_to_goal<B: Bitboard>(&self, steps: &[B], need: B, meter: &mut Meter) -> Found {
        let goal = B::default();
        let mut search = Search::new(steps, self.state_cap);
        search.explore(need, 0..steps.len(), Some(goal), meter)?;
        Ok(match search.find(goal) {
            Some(end) => Answer::Solved(search.path_to(end)),
            None => Answer::Unsolvable,
        })
    }

    /// Presses commute, so every solution can press its first half of the cells before its second.
    /// The board between the two is one that both searches reach.
    fn meet_in_the_middle<B: Bitboard>(&self, steps: &[B], need: B, meter: &mut Meter) -> Found {
        let cells = steps.len();
        let mut ahead = Search::new(steps, self.state_cap);
        ahead.explore(need, 0..cells / 2, None, meter)?;
        let steps_back = Vec::from_iter(steps.iter().map(|step| step.negated()));
        let mut behind = Search::new(&steps_back, self.state_cap - ahead.boards.len());
        behind.explore(B::default(), cells / 2..cells, None, meter)?;

        let mut cheapest: Option<Meeting> = None;
        for (back, &board) in behind.boards.iter().enumerate() {
            meter.poll_at(back as u64 + 1)?;
            let Some(front) = ahead.find(board) else {
                continue;
            };
            let moves = ahead.trails[front].depth + behind.trails[back].depth;
            let meeting = Meeting { moves, front, back };
            if cheapest.is_none_or(|known| meeting < known) {
                cheapest = Some(meeting);
            }
        }
        let Some(meeting) = cheapest else {
            return Ok(Answer::Unsolvable);
        };
        let mut presses = ahead.path_to(meeting.front);
        presses.extend(behind.path_to(meeting.back).into_iter().rev());
        Ok(Answer::Solved(presses))
    }
}

fn most_boards<B: Bitboard>(buttons: usize, cap: usize) -> usize {
    let grids = usize::from(B::STATES).saturating_pow(buttons as u32);
    grids.min(cap)
}

/// A board that both searches reach, by its index in each. The least has the fewest moves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Meeting {
    moves: u8,
    front: usize,
    back: usize,
}

/// How a board was first reached.
#[derive(Clone, Copy)]
struct Trail {
    button: u8,
    depth: u8,
}

struct Search<'a, B> {
    /// What each button adds to a board.
    steps: &'a [B],
    cap: usize,
    /// Every board seen, in the order found, which is also the queue.
    boards: Vec<B>,
    trails: Vec<Trail>,
    /// The index of each of those boards, by its hash.
    seen: [HashTable<u32>; SHARDS],
    hasher: DefaultHashBuilder,
}

impl<'a, B: Bitboard> Search<'a, B> {
    fn new(steps: &'a [B], cap: usize) -> Self {
        Self {
            steps,
            cap,
            boards: Vec::new(),
            trails: Vec::new(),
            seen: std::array::from_fn(|_| HashTable::new()),
            hasher: DefaultHashBuilder::default(),
        }
    }

    /// Visits what `buttons` reach from `start`, until it finds `goal`. With no goal, the buttons
    /// must be one half of the board.
    fn explore(
        &mut self,
        start: B,
        buttons: Range<usize>,
        goal: Option<B>,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        // Growing by steps would hold the old list and the new one at once.
        let most = most_boards::<B>(buttons.len(), self.cap);
        self.boards.reserve_exact(most);
        self.trails.reserve_exact(self.boards.capacity());
        let outset = Trail {
            button: buttons.start as u8,
            depth: 0,
        };
        self.add(start, outset, meter)?;
        if Some(start) == goal {
            return Ok(());
        }

        let mut next = 0;
        while let Some(&board) = self.boards.get(next) {
            let last = self.trails[next];
            // No two grids on a half give the same board, so there it is enough to press the
            // buttons in rising order.
            let first_button = match goal {
                Some(_) => buttons.start,
                None => last.button.into(),
            };
            for button in first_button..buttons.end {
                let reached = board.plus(self.steps[button]);
                let trail = Trail {
                    button: button as u8,
                    depth: last.depth + 1,
                };
                self.add(reached, trail, meter)?;
                if Some(reached) == goal {
                    return Ok(());
                }
            }
            next += 1;
            meter.poll_at(next as u64)?;
        }
        Ok(())
    }

    /// Queues a board unless it was seen. The queue rises in depth, so a first trail is a shortest.
    #[inline]
    fn add(&mut self, board: B, trail: Trail, meter: &mut Meter) -> Result<(), Limit> {
        let Self { boards, hasher, .. } = self;
        let hash = hasher.hash_one(board);
        let shard = &mut self.seen[shard_of(hash)];
        let is_this_board = |&index: &u32| boards[index as usize] == board;
        if shard.find(hash, is_this_board).is_some() {
            return Ok(());
        }
        if boards.len() == self.cap {
            return Err(Limit::StateCap);
        }
        // The shards fill at about the same time, so many may grow between two usual polls.
        if shard.len() == shard.capacity() && shard.len() > LARGE_SHARD {
            meter.poll()?;
        }
        let rehash = |&index: &u32| hasher.hash_one(boards[index as usize]);
        shard.insert_unique(hash, boards.len() as u32, rehash);
        boards.push(board);
        self.trails.push(trail);
        meter.count()
    }

    fn find(&self, board: B) -> Option<usize> {
        let hash = self.hasher.hash_one(board);
        let is_this_board = |&index: &u32| self.boards[index as usize] == board;
        let index = self.seen[shard_of(hash)].find(hash, is_this_board)?;
        Some(*index as usize)
    }

    /// The presses that lead from the start to the board at `index`.
    fn path_to(&self, mut index: usize) -> Vec<Press> {
        let mut presses = Vec::new();
        while index > 0 {
            let button = usize::from(self.trails[index].button);
            presses.push(Press { button, times: 1 });
            let parent = self.boards[index].minus(self.steps[button]);
            index = self.find(parent).expect("a board's parent was seen");
        }
        presses.reverse();
        presses
    }
}

#[inline(always)]
fn shard_of(hash: u64) -> usize {
    (hash >> SHARD_SHIFT) as usize % SHARDS
}
