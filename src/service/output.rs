//! Encodes an answer into pieces of memory, each of which counts against the budget until it is
//! sent.

use std::io::{self, Write};
use std::time::Duration;

use bytes::Bytes;

use crate::api::Problem;
use crate::api::stops::{Found, may_answer};
use crate::budget::{Budget, Lease, Stopped, Stopwatch};

/// Most answers fit the first piece. Other requests run between the later ones, and compressing one
/// takes a fraction of a millisecond.
const FIRST_PIECE: usize = 1 << 10;
const LARGEST_PIECE: usize = 64 << 10;
/// Each piece is this many times as large as the last, up to the largest.
const GROWTH: usize = 4;

/// A search that uses all its time still has its best to tell, so writing may pass the deadline.
/// But it may not do so once it has taken this long itself. The largest answers within the default
/// limits take far less.
const WRITING_GRACE: Duration = Duration::from_secs(1);

/// A writer that claims its memory, and polls the budget, a piece at a time.
pub struct Output<'a> {
    budget: &'a Budget,
    writing: Stopwatch,
    full: Vec<Bytes>,
    /// The piece that is being filled.
    piece: Piece,
    /// Why a write failed, which its `io::Error` cannot say.
    refused: Option<Stopped>,
}

struct Piece {
    bytes: Vec<u8>,
    _lease: Lease,
}

impl Piece {
    fn new(size: usize, budget: &Budget) -> Result<Self, Stopped> {
        Ok(Self {
            _lease: budget.reserve(size)?,
            bytes: Vec::with_capacity(size),
        })
    }
}

impl AsRef<[u8]> for Piece {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl<'a> Output<'a> {
    /// The pieces of all that `write` writes.
    pub fn encode(
        budget: &'a Budget,
        write: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> Result<Vec<Bytes>, Problem> {
        let stopped = |stop| Problem::stopped(stop, budget);
        let piece = Piece::new(FIRST_PIECE, budget).map_err(stopped)?;
        let mut output = Self {
            budget,
            writing: Stopwatch::start(),
            full: Vec::new(),
            piece,
            refused: None,
        };
        if write(&mut output).is_err() {
            return Err(output.refused.map_or_else(Problem::internal, stopped));
        }
        output.full.push(Bytes::from_owner(output.piece));
        Ok(output.full)
    }

    /// Fails if the writing must end.
    fn poll(&self) -> Result<(), Stopped> {
        let Err(stop) = self.budget.check() else {
            return Ok(());
        };
        let is_wanted = may_answer(stop, Found::Something, self.budget).is_ok();
        if is_wanted && self.writing.elapsed() <= WRITING_GRACE {
            return Ok(());
        }
        Err(stop)
    }

    fn next_piece(&mut self) -> Result<(), Stopped> {
        self.poll()?;
        let size = LARGEST_PIECE.min(GROWTH * self.piece.bytes.capacity());
        let next = Piece::new(size, self.budget)?;
        let filled = std::mem::replace(&mut self.piece, next);
        self.full.push(Bytes::from_owner(filled));
        Ok(())
    }

    /// Writes bytes that do not fit the present piece.
    #[cold]
    fn write_across(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while bytes.len() > self.room() {
            let (fitting, rest) = bytes.split_at(self.room());
            self.piece.bytes.extend_from_slice(fitting);
            if let Err(stop) = self.next_piece() {
                self.refused = Some(stop);
                return Err(io::ErrorKind::OutOfMemory.into());
            }
            bytes = rest;
        }
        self.piece.bytes.extend_from_slice(bytes);
        Ok(())
    }

    #[inline(always)]
    fn room(&self) -> usize {
        self.piece.bytes.capacity() - self.piece.bytes.len()
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes)?;
        Ok(bytes.len())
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
        assert_eq!(
            Output::encode(&spent, endless).unwrap_err().code,
            Code::LimitExceeded
        );
    }
}
