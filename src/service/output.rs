//! Encodes an answer into pieces of memory, each of which counts against the budget until it is sent.

use std::io::{self, Write};

use bytes::Bytes;

use crate::api::Problem;
use crate::budget::{Budget, Lease, Stop};

/// Most answers fit the first piece. Other requests run between the later ones, and compressing one
/// takes a fraction of a millisecond.
const FIRST_PIECE: usize = 1 << 10;
const LARGEST_PIECE: usize = 64 << 10;

pub struct Output<'a> {
    budget: &'a Budget,
    full: Vec<Bytes>,
    piece: Piece,
    refused: Option<Stop>,
}

struct Piece {
    bytes: Vec<u8>,
    _lease: Lease,
}

impl Piece {
    fn new(size: usize, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self { _lease: budget.reserve(size)?, bytes: Vec::with_capacity(size) })
    }
}

impl AsRef<[u8]> for Piece {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl<'a> Output<'a> {
    pub fn encode(budget: &'a Budget, write: impl FnOnce(&mut Self) -> io::Result<()>) -> Result<Vec<Bytes>, Problem> {
        let mut output = Self { budget, full: Vec::new(), piece: Piece::new(FIRST_PIECE, budget)?, refused: None };
        write(&mut output).map_err(|_| output.refused.map_or_else(Problem::internal, Problem::from))?;
        output.full.push(Bytes::from_owner(output.piece));
        Ok(output.full)
    }

    fn next_piece(&mut self) -> Result<(), Stop> {
        // An answer is worth writing after the deadline too.
        if let Err(stop @ (Stop::Cancelled | Stop::QueueFull)) = self.budget.check() {
            return Err(stop);
        }
        let next = Piece::new(LARGEST_PIECE.min(4 * self.piece.bytes.capacity()), self.budget)?;
        self.full.push(Bytes::from_owner(std::mem::replace(&mut self.piece, next)));
        Ok(())
    }

    #[cold]
    fn write_across(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while let Some((head, rest)) = bytes.split_at_checked(self.room()).filter(|(_, rest)| !rest.is_empty()) {
            self.piece.bytes.extend_from_slice(head);
            self.refused = self.next_piece().err();
            if self.refused.is_some() {
                return Err(io::ErrorKind::OutOfMemory.into());
            }
            bytes = rest;
        }
        self.write_all(bytes)
    }

    #[inline(always)]
    fn room(&self) -> usize {
        self.piece.bytes.capacity() - self.piece.bytes.len()
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.len() > self.room() {
            return self.write_across(bytes);
        }
        self.piece.bytes.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
