//! The names that an object's fields may have, and the hint for a name that is none of them.

use super::place::Place;
use crate::api::{Code, Problem};
use crate::puzzle::notation::excerpt;

/// A name with this [`likeness`] or more to a field's is taken for a slip.
const LIKENESS_OF_A_SLIP: f64 = 0.6;

/// A name of this many bytes or more is taken for the field whose name contains it. A field
/// as short as this is taken for an abbreviation, as `col` is.
const SHORTEST_PART: usize = 3;

/// A pointer repeats no more of an unknown name than so many characters.
const POINTER_CHARS: usize = 200;

/// The names that an object may have.
#[derive(Clone, Copy)]
pub struct Names(pub &'static [&'static str]);

impl Names {
    fn all(self) -> impl DoubleEndedIterator<Item = &'static str> {
        self.0.iter().copied()
    }

    pub fn find(self, name: &str) -> Option<&'static str> {
        self.all().find(|&known| known == name)
    }

    /// All the names, for a message.
    pub fn listed(self) -> String {
        self.0.join(", ")
    }

    /// The problem that the object at `place` has a field of another name.
    pub fn unknown(self, name: &str, place: Place) -> Problem {
        let shown = excerpt(name);
        let hint = self.hint(&shown);
        let key: String = name.chars().take(POINTER_CHARS).collect();
        let escaped_key = key.replace('~', "~0").replace('/', "~1");
        Code::UnknownField
            .because(format!("There is no field `{shown}`. {hint}"))
            .at(format!("{}/{escaped_key}", place.pointer()))
    }

    fn hint(self, name: &str) -> String {
        // `max_by` gives the last of equals, so going backwards gives the one declared first.
        let nearest = self
            .all()
            .rev()
            .max_by(|a, b| likeness(a, name).total_cmp(&likeness(b, name)))
            .unwrap_or_default();
        if likeness(nearest, name) >= LIKENESS_OF_A_SLIP {
            return format!("Did you mean `{nearest}`?");
        }
        format!("The fields are {}.", self.listed())
    }
}

/// How like a field's name another is, from 0 to 1.
fn likeness(field: &str, name: &str) -> f64 {
    let is_part = name.len() >= SHORTEST_PART && field.contains(name);
    let is_spelt_out = field.len() == SHORTEST_PART && name.starts_with(field);
    if is_part || is_spelt_out || same_name(field, name) {
        return 1.0;
    }
    strsim::normalized_damerau_levenshtein(field, &name.to_lowercase())
}

/// Whether two names are the same but for letter case, `-`, `_` and spaces.
pub fn same_name(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes()
        .filter(|byte| !b"-_ ".contains(byte))
        .map(|byte| byte.to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::Names;

    #[test]
    fn a_slip_gets_its_field_and_any_other_name_gets_them_all() {
        let names = Names(&["goal", "timeout_ms"]);
        assert_eq!(names.hint("gaol"), "Did you mean `goal`?");
        assert_eq!(names.hint("time"), "Did you mean `timeout_ms`?");
        assert_eq!(names.hint("x"), "The fields are goal, timeout_ms.");
        assert_eq!(Names(&["states"]).hint("sizes"), "The fields are states.");
    }
}
