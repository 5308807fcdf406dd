//! Breadth-first search over packed boards, with a table of those seen.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::bitboard::Bitboard;
use super::geometry::Geometry;
use super::meter::{Limit, Meter};
use super::{Found, Racer};

pub struct Bfs {
    /// Meets in the middle: half of the cells are pressed from the board, and half back from the goal.
    pub improved: bool,
    pub state_cap: usize,
}

impl Bfs {
    /// The most memory that a search of a board takes. A slot of the table is an index and a byte of
    /// its hash, and just after the table has grown, two in five are in use.
    pub fn bytes<B: Bitboard>(&self, cells: usize) -> usize {
        (most_boards::<B>(cells, self.state_cap) + 1)
            * (size_of::<B>() + size_of::<Trail>() + 5 * (size_of::<u32>() + 1) / 2)
    }
}

fn most_boards<B: Bitboard>(buttons: usize, cap: usize) -> usize {
    usize::from(B::STATES)
        .saturating_pow(buttons as u32)
        .min(cap)
}

impl Racer for Bfs {
    fn solve<B: Bitboard>(&self, geometry: &Geometry, need: B, meter: &mut Meter) -> Found {
        let (cells, goal) = (geometry.crosses.len(), B::default());
        let forward: Vec<B> = geometry
            .crosses
            .iter()
            .map(|&cross| B::at(cross, 1).negated())
            .collect();
        let mut ahead = Search::new(&forward, self.state_cap);
        if !self.improved {
            ahead.explore(need, 0..cells, Some(goal), meter)?;
            return Ok(ahead
                .find(goal)
                .map(|end| ahead.path(end).into_iter().rev().collect()));
        }
        ahead.explore(need, 0..cells / 2, None, meter)?;
        let backward: Vec<B> = forward.iter().map(|step| step.negated()).collect();
        let mut behind = Search::new(&backward, self.state_cap - ahead.boards.len());
        behind.explore(goal, cells / 2..cells, None, meter)?;

        let mut cheapest = None;
        for (back, &board) in behind.boards.iter().enumerate() {
            meter.poll_at(back as u64 + 1)?;
            let meeting = ahead.find(board).map(|front| {
                (
                    ahead.trail[front].depth + behind.trail[back].depth,
                    front,
                    back,
                )
            });
            cheapest = cheapest.into_iter().chain(meeting).min();
        }
        Ok(cheapest.map(|(_, front, back)| {
            ahead
                .path(front)
                .into_iter()
                .rev()
                .chain(behind.path(back))
                .collect()
        }))
    }
}

/// Growing one large table would hold the thread for longer than a stop may take.
const SHARDS: usize = 64;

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
    trail: Vec<Trail>,
    seen: [HashTable<u32>; SHARDS],
    hasher: DefaultHashBuilder,
}

impl<'a, B: Bitboard> Search<'a, B> {
    fn new(steps: &'a [B], cap: usize) -> Self {
        let seen = std::array::from_fn(|_| HashTable::new());
        Self {
            steps,
            cap,
            boards: Vec::new(),
            trail: Vec::new(),
            seen,
            hasher: DefaultHashBuilder::default(),
        }
    }

    /// Visits what `buttons` reach from `start`, until it finds `goal`.
    ///
    /// With no goal the buttons are one half of the board. No two grids on a half give the same
    /// board, so it is enough to press them in rising order.
    fn explore(
        &mut self,
        start: B,
        buttons: Range<usize>,
        goal: Option<B>,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        // Growing by steps would hold the old list and the new one at once.
        self.boards
            .reserve_exact(most_boards::<B>(buttons.len(), self.cap));
        self.trail.reserve_exact(self.boards.capacity());
        self.add(
            start,
            Trail {
                button: buttons.start as u8,
                depth: 0,
            },
            meter,
        )?;
        let mut next = 0;
        while let Some(&board) = self.boards.get(next).filter(|_| Some(start) != goal) {
            let Trail {
                button: last,
                depth,
            } = self.trail[next];
            for button in if goal.is_some() {
                buttons.clone()
            } else {
                last.into()..buttons.end
            } {
                let reached = board.plus(self.steps[button]);
                self.add(
                    reached,
                    Trail {
                        button: button as u8,
                        depth: depth + 1,
                    },
                    meter,
                )?;
                if Some(reached) == goal {
                    return Ok(());
                }
            }
            next += 1;
            meter.poll_at(next as u64)?;
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, board: B, trail: Trail, meter: &mut Meter) -> Result<(), Limit> {
        let Self { boards, hasher, .. } = self;
        let hash = hasher.hash_one(board);
        let shard = &mut self.seen[(hash >> 32) as usize % SHARDS];
        if shard
            .find(hash, |&index| boards[index as usize] == board)
            .is_some()
        {
            return Ok(());
        }
        if boards.len() == self.cap {
            return Err(Limit::StateCap);
        }
        if shard.len() == shard.capacity() && shard.len() > 4096 {
            // The shards fill at about the same time.
            meter.poll()?;
        }
        shard.insert_unique(hash, boards.len() as u32, |&index| {
            hasher.hash_one(boards[index as usize])
        });
        boards.push(board);
        self.trail.push(trail);
        meter.count()
    }

    fn find(&self, board: B) -> Option<usize> {
        let hash = self.hasher.hash_one(board);
        let shard = &self.seen[(hash >> 32) as usize % SHARDS];
        shard
            .find(hash, |&index| self.boards[index as usize] == board)
            .map(|&index| index as usize)
    }

    /// The presses that led to a board, last first.
    fn path(&self, mut index: usize) -> Vec<(usize, u8)> {
        let mut presses = Vec::new();
        while index > 0 {
            let button = usize::from(self.trail[index].button);
            presses.push((button, 1));
            index = self
                .find(self.boards[index].minus(self.steps[button]))
                .expect("a board's parent was seen");
        }
        presses
    }
}
