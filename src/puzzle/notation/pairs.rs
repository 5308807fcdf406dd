//! As much of a programming language's syntax as a board needs: assignments, brackets and arguments.
//!
//! A *pair* is two matching brackets of any kind, and may have a name before it, as a call has.

use std::iter;

use super::symbols::is_gap;

pub const OPENINGS: [char; 3] = ['(', '[', '{'];
pub const CLOSINGS: [char; 3] = [')', ']', '}'];

#[derive(Clone, Copy)]
pub struct Pair<'t> {
    pub name: &'t str,
    pub opening: char,
    pub inner: &'t str,
}

/// The pair with which a text begins, and the rest of the text.
pub fn split_pair(text: &str) -> Option<(Pair<'_>, &str)> {
    let is_in_name = |symbol: char| symbol.is_ascii_alphanumeric() || "_.!:".contains(symbol);
    let (name, from_opening) = text.split_at(text.find(|symbol| !is_in_name(symbol))?);
    // A name that ends in a colon is a member's, in an object whose quotes were left out.
    if !name.is_empty() && (!opens_as_name(name) || name.ends_with(':')) {
        return None;
    }
    let kind = OPENINGS
        .iter()
        .position(|&opening| from_opening.starts_with(opening))?;
    let end = depths(from_opening).position(|depth| depth == 0)?;
    // Only a closing bracket brings the depth to 0, and that is one byte.
    let rest = from_opening[end..].strip_prefix(CLOSINGS[kind])?;
    let pair = Pair {
        name,
        opening: OPENINGS[kind],
        inner: &from_opening[1..end],
    };
    Some((pair, rest))
}

fn opens_as_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || matches!(first, '_' | '$'))
}

/// How many brackets are open after each byte.
fn depths(text: &str) -> impl Iterator<Item = isize> {
    text.bytes().scan(0, |depth, byte| {
        match byte {
            b'(' | b'[' | b'{' => *depth += 1,
            b')' | b']' | b'}' => *depth -= 1,
            _ => {}
        }
        Some(*depth)
    })
}

/// The pairs with which a text begins, as far as only gaps stand between them.
pub fn pairs(mut text: &str) -> impl Iterator<Item = Pair<'_>> {
    iter::from_fn(move || {
        let (pair, rest) = split_pair(text.trim_start_matches(is_gap))?;
        text = rest;
        Some(pair)
    })
}

/// What is assigned, in a text such as `int b[2][2] = …` or `b <- …`. Any other text is left whole.
pub fn after_assignment(text: &str) -> &str {
    if !opens_as_name(text) {
        return text;
    }
    for sign in ["=", "<-"] {
        // A sign within brackets names an argument.
        if let Some((target, value)) = text.split_once(sign)
            && !target.contains('\n')
            && depths(target).last() == Some(0)
        {
            return value;
        }
    }
    text
}

/// What stands between the commas of a call.
pub fn arguments(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    iter::from_fn(move || {
        let text = rest?;
        let mut bytes = text.bytes().zip(depths(text));
        let comma = bytes.position(|(byte, depth)| byte == b',' && depth == 0);
        rest = comma.map(|comma| &text[comma + 1..]);
        Some(text[..comma.unwrap_or(text.len())].trim())
    })
}

/// The name and the value of an argument such as `dtype=int`.
pub fn split_named(argument: &str) -> Option<(&str, &str)> {
    let (name, value) = argument.split_once('=')?;
    (!name.contains(OPENINGS)).then_some((name.trim(), value))
}

/// Whether an argument has pairs within a pair.
pub fn has_rows(argument: &str) -> bool {
    depths(argument).any(|depth| depth >= 2)
}

/// Of a call's arguments, the one that has rows, if just one has. Beside a flat list the others
/// might give its shape, so there they stay.
pub fn argument_with_rows(text: &str) -> Option<&str> {
    let mut with_rows = arguments(text).filter(|argument| has_rows(argument));
    let only = with_rows.next()?;
    if with_rows.next().is_some() {
        return None;
    }
    Some(split_named(only).map_or(only, |(_, value)| value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_keeps_the_one_argument_that_has_rows() {
        assert_eq!(
            argument_with_rows("GF(2), [[1], [0]], x=1"),
            Some("[[1], [0]]")
        );
        assert_eq!(argument_with_rows("c(1, 0), nrow=2"), None);
        assert_eq!(argument_with_rows("[[1]], [[0]]"), None);
    }
}
