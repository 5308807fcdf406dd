//! Reads the fields that say which states a cell has, and how they are written.

use super::states::{alphabet_for, is_one_digit};
use crate::api::read::{Given, List, Place, Source, Value, fields, given};
use crate::api::{Limits, Problem, shapes};
use crate::puzzle::notation::Alphabet;

const MOST_STATES: i64 = crate::puzzle::Rules::MOST_STATES as i64;

fields! {
    pub struct GameFields<'a> {
        /// `flipflop` (R→G→B→R) or `lights_out` (off→on→off). By default, what the board's symbols
        /// show.
        #[flag = "lights_out or flipflop"]
        pub game: Given<'a, shapes::Game>,
        /// By default the last state: blue, **on**, or `states` − 1. The handheld game wants `off`.
        #[flag = "A state, `any`, or a board. The default is the last state, which is on; the \
                  handheld game wants `off`"]
        pub goal: Given<'a, shapes::Goal>,
        /// How many states a cell has. Up to 16, a cell in a string is one hex digit, and above that
        /// cells are decimal and stand apart. Only solve, batch and check take more than 16, or a list.
        #[flag = "How many states a cell has. To solve or check, also `infinite`, or a list such as 5,7,8"]
        pub states: Given<'a, shapes::States>,
        /// The board's own symbols in state order, such as `NESW`, or a list of words. Sets `states`.
        #[flag = "The board's own symbols in state order, such as '#O', or words with commas between \
                  them"]
        pub symbols: Given<'a, shapes::Symbols>,
    }
}

impl GameFields<'_> {
    /// The alphabet that `symbols`, `game` and `states` agree on, if any is given. They need agree
    /// only on the number of states, and the first of them gives the symbols.
    pub fn alphabet(&self, limits: &Limits) -> Result<Option<Alphabet>, Problem> {
        let mut agreement = Agreement::default();
        if let Some(field) = self.symbols {
            agreement.add(field.place, read_symbols(*field, limits)?)?;
        }
        if let Some(field) = self.game {
            let alphabet = match field.variant()? {
                shapes::Game::FlipFlop => Alphabet::Colours,
                shapes::Game::LightsOut => Alphabet::Digits(2),
            };
            agreement.add(field.place, alphabet)?;
        }
        if let Some(field) = self.states {
            let alphabet = alphabet_for(*field, limits)?;
            if alphabet == Alphabet::Numbers {
                field.refuse_beside(&[given(self.symbols), given(self.game)])?;
            }
            agreement.add(field.place, alphabet)?;
        }
        Ok(agreement.first.map(|first| first.alphabet))
    }

    /// The alphabet where no board's symbols can show one. By default it is that of Lights Out.
    pub fn alphabet_or_usual(&self, limits: &Limits) -> Result<Alphabet, Problem> {
        self.refuse_sizes()?;
        Ok(self.alphabet(limits)?.unwrap_or(Alphabet::Digits(2)))
    }

    /// For the routes that know only boards of digits.
    pub fn refuse_sizes(&self) -> Result<(), Problem> {
        match given(self.states) {
            Some(field) if !is_one_digit(field)? => Err(field.invalid(
                "must be one number from 2 to 16 here. Only solve, batch and check take counters, \
                 larger dials and lists",
            )),
            _ => Ok(()),
        }
    }
}

/// Holds the fields that name an alphabet to the first that does.
#[derive(Default)]
struct Agreement {
    first: Option<NamedAlphabet>,
}

struct NamedAlphabet {
    place: Place,
    alphabet: Alphabet,
}

impl Agreement {
    fn add(&mut self, place: Place, alphabet: Alphabet) -> Result<(), Problem> {
        let Some(first) = &self.first else {
            self.first = Some(NamedAlphabet { place, alphabet });
            return Ok(());
        };
        if alphabet.states() != first.alphabet.states() {
            return Err(place.invalid(format_args!(
                "gives {} states, but {} gives {}. Keep one",
                alphabet.states(),
                first.place,
                first.alphabet.states()
            )));
        }
        Ok(())
    }
}

fn read_symbols(field: Value, limits: &Limits) -> Result<Alphabet, Problem> {
    let alphabet = if let Source::Text(text) = field.source
        && text.contains(',')
    {
        // A query string or a flag has no lists. One word too many is enough to be refused.
        let parts = text.split(',').take(MOST_STATES as usize + 1);
        let words = parts.map(|part| read_word(field.part(part.trim()), limits));
        Alphabet::words(words.collect::<Result<_, _>>()?)
    } else if let Some(text) = field.string() {
        Alphabet::symbols(&text)
    } else if field.opens_with('[') {
        let list = field.typed::<List<Value>>();
        let words = list.read_each(limits.max_buttons(), |word| read_word(*word, limits))?;
        Alphabet::words(words)
    } else {
        return Err(field.expected(r#"a string, such as "NESW", or a list of words"#));
    };
    alphabet.map_err(|error| field.place.blame(error))
}

fn read_word(word: Value, limits: &Limits) -> Result<String, Problem> {
    if word.is_array_or_object() || word.is_null() {
        return Err(word.expected("a word"));
    }
    Ok(word.name(limits)?.into_owned())
}
