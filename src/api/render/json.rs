//! Writes answers as JSON.

use std::io::{self, Write};

use bytes::Bytes;
use serde::ser::{Error as _, Impossible, SerializeStruct};
use serde::{Serialize, Serializer};
use serde_json::Error;

pub fn json_line(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

pub fn json_bytes(value: &impl Serialize) -> Bytes {
    let mut line = Vec::new();
    json_line(value, &mut line).expect("our types serialise");
    line.into()
}

/// Writes a struct just as serde_json does, but does not search the names of its fields for
/// characters to escape. In a batch, that search takes longer than solving the boards.
pub fn json_struct(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    Ok(value.serialize(StructWriter { out, before: b'{' })?)
}

struct StructWriter<'a, W> {
    out: &'a mut W,
    /// What stands before the next field.
    before: u8,
}

impl<W: Write> StructWriter<'_, W> {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.out.write_all(bytes).map_err(Error::io)
    }
}

impl<W: Write> SerializeStruct for StructWriter<'_, W> {
    type Ok = ();
    type Error = Error;

    #[inline(always)]
    fn serialize_field<T: Serialize + ?Sized>(
        &mut self,
        name: &'static str,
        value: &T,
    ) -> Result<(), Error> {
        self.write(&[self.before, b'"'])?;
        self.write(name.as_bytes())?;
        self.write(b"\":")?;
        self.before = b',';
        serde_json::to_writer(&mut *self.out, value)
    }

    fn end(mut self) -> Result<(), Error> {
        debug_assert_eq!(self.before, b',', "it has a field");
        self.write(b"}")
    }
}

/// Gives a serialiser the methods for what is no struct.
macro_rules! refuse {
    ($($method:ident$(<$value:ident>)?($($argument:ty),*) -> $result:ty;)+) => {$(
        fn $method$(<$value: Serialize + ?Sized>)?(self, $(_: $argument),*) -> Result<$result, Error> {
            Err(Error::custom("it is no struct"))
        }
    )+};
}

type Never = Impossible<(), Error>;

impl<W: Write> Serializer for StructWriter<'_, W> {
    type Ok = ();
    type Error = Error;
    type SerializeStruct = Self;
    type SerializeSeq = Never;
    type SerializeTuple = Never;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeMap = Never;
    type SerializeStructVariant = Never;

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Self, Error> {
        Ok(self)
    }

    refuse! {
        serialize_bool(bool) -> ();
        serialize_i8(i8) -> ();
        serialize_i16(i16) -> ();
        serialize_i32(i32) -> ();
        serialize_i64(i64) -> ();
        serialize_u8(u8) -> ();
        serialize_u16(u16) -> ();
        serialize_u32(u32) -> ();
        serialize_u64(u64) -> ();
        serialize_f32(f32) -> ();
        serialize_f64(f64) -> ();
        serialize_char(char) -> ();
        serialize_str(&str) -> ();
        serialize_bytes(&[u8]) -> ();
        serialize_none() -> ();
        serialize_some<T>(&T) -> ();
        serialize_unit() -> ();
        serialize_unit_struct(&str) -> ();
        serialize_unit_variant(&str, u32, &str) -> ();
        serialize_newtype_struct<T>(&str, &T) -> ();
        serialize_newtype_variant<T>(&str, u32, &str, &T) -> ();
        serialize_seq(Option<usize>) -> Never;
        serialize_tuple(usize) -> Never;
        serialize_tuple_struct(&str, usize) -> Never;
        serialize_tuple_variant(&str, u32, &str, usize) -> Never;
        serialize_map(Option<usize>) -> Never;
        serialize_struct_variant(&str, u32, &str, usize) -> Never;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Serialize)]
    struct Sample {
        #[serde(skip_serializing_if = "Option::is_none")]
        left_out: Option<u8>,
        text: &'static str,
        list: [Option<u8>; 2],
    }

    #[test]
    fn a_struct_is_written_as_serde_json_writes_it() {
        let sample = Sample {
            left_out: None,
            text: "a \"quoted\"\nword",
            list: [Some(1), None],
        };
        let mut written = Vec::new();
        json_struct(&sample, &mut written).unwrap();
        assert_eq!(written, serde_json::to_vec(&sample).unwrap());
    }
}
