//! Encodes an answer into pieces of memory, each of which counts against the budget until it is sent.

use std::io::{self, Write};
use std::time::Duration;

use bytes::Bytes;

use crate::api::Problem;
use crate::api::stops::not_written;
use crate::budget::{Budget, Lease, Stop, Stopwatch};

/// Most answers fit the first piece. Other requests run between the later ones, and compressing one
/// takes a fraction of a millisecond.
const FIRST_PIECE: usize = 1 << 10;
const LARGEST_PIECE: usize = 64 << 10;

/// A search that uses all its time still has its best to tell, so writing may pass the deadline. But it may not
/// do so once it has taken this long itself. The largest answers within the default limits take far less.
const WRITING_GRACE: Duration = Duration::from_secs(1);

pub struct Output<'a> {
    budget: &'a Budget,
    writing: Stopwatch,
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
        let piece = Piece::new(FIRST_PIECE, budget)?;
        let mut output = Self { budget, writing: Stopwatch::start(), full: Vec::new(), piece, refused: None };
        if write(&mut output).is_err() {
            return Err(output.refused.map_or_else(Problem::internal, not_written));
        }
        output.full.push(Bytes::from_owner(output.piece));
        Ok(output.full)
    }

    fn next_piece(&mut self) -> Result<(), Stop> {
        match self.budget.check() {
            Ok(()) => {}
            Err(stop @ (Stop::Cancelled | Stop::QueueFull)) => return Err(stop),
            Err(stop) if self.writing.elapsed() > WRITING_GRACE => return Err(stop),
            Err(_) => {}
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::Code;

    /// Writes until it is refused.
    fn endless(out: &mut Output) -> io::Result<()> {
        loop {
            out.write_all(&[0; 1000])?;
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    #[test]
    fn writing_may_pass_the_deadline_but_not_for_ever() {
        let spent = Budget::alone(1, Duration::ZERO);
        let pieces = Output::encode(&spent, |out| out.write_all(&[0; 5000])).unwrap();
        assert_eq!(pieces.iter().map(Bytes::len).sum::<usize>(), 5000);
        assert_eq!(Output::encode(&spent, endless).unwrap_err().code, Code::LimitExceeded);
    }
}
