//! Encodes an answer into memory that counts against the budget until the client has it.

use std::io::{self, Write};

use bytes::Bytes;

use crate::api::Problem;
use crate::budget::{Budget, Lease, Stop};

pub struct Output {
    bytes: Vec<u8>,
    lease: Lease,
    refused: Option<Stop>,
}

impl Output {
    pub fn encode(budget: &Budget, write: impl FnOnce(&mut Self) -> io::Result<()>) -> Result<Bytes, Problem> {
        let mut output = Self { bytes: Vec::new(), lease: budget.reserve(0)?, refused: None };
        match write(&mut output) {
            Ok(()) => Ok(Bytes::from_owner(output)),
            Err(_) => Err(output.refused.map_or_else(Problem::internal, Problem::from)),
        }
    }

    #[cold]
    fn grow(&mut self, more: usize) -> io::Result<()> {
        let capacity = (self.bytes.len() * 3 / 2 + more).max(1024);
        self.refused = self.lease.resize(capacity).err();
        if self.refused.is_some() {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        self.bytes.reserve_exact(capacity - self.bytes.len());
        Ok(())
    }
}

impl AsRef<[u8]> for Output {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.len() > self.bytes.capacity() - self.bytes.len() {
            self.grow(bytes.len())?;
        }
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
