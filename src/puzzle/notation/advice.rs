//! Recognises the usual reasons why a text is no board, so that its error can name the real mend.
//! Each needs evidence in the text, and none changes what is read.

use super::alphabet::Alphabet;
use super::reader::Reader;
use super::sheet::Sheet;
use super::sizes::parse_size;
use super::symbols::{QUOTES, excerpt, fold_case, is_gap};
use super::token::Token;
use crate::error::{Error, ErrorKind, READ_ONE_AT_A_TIME};
use crate::puzzle::Rules;

/// A line is a title if it has so many symbols that stand nowhere below it.
const TITLE_SYMBOLS: usize = 3;
/// A text with fewer different letters is more likely rows of symbols than words.
const LETTERS_OF_WORDS: usize = 4;
/// So many groups at the start of a text show whether it is words.
const GROUPS_LOOKED_AT: usize = 1000;
/// What spreadsheets and data frames write where a value is missing.
const MISSING_VALUES: [&str; 6] = ["N/A", "#N/A", "NA", "NaN", "null", "None"];

pub const REMOVE_TITLE: &str = "If it is a title, remove it.";

impl Reader<'_> {
    /// Refuses a text whose cells are words that the request has not named, as in `up up down`.
    pub(super) fn refuse_unnamed_words(self, text: &str) -> Result<(), Error> {
        let is_between = |symbol| is_gap(symbol) || self.is_bar(symbol);
        let groups = text.split(is_between).filter(|group| !group.is_empty());
        let mut words: Vec<&str> = Vec::new();
        for group in groups.take(GROUPS_LOOKED_AT) {
            let word = group.trim_matches(QUOTES);
            if word != "_" && !self.is_unnamed_word(word) {
                return Ok(());
            }
            if word != "_" && !words.iter().any(|known| known.eq_ignore_ascii_case(word)) {
                words.push(word);
            }
        }
        let letters = distinct(words.iter().flat_map(|word| word.chars()), LETTERS_OF_WORDS);
        let could_be_states = (2..=Rules::MOST_STATES.into()).contains(&words.len());
        // Rows of symbols have one length, and are as a rule in capitals.
        let could_be_rows = words
            .iter()
            .all(|word| word.len() == words[0].len() && !word.contains(char::is_lowercase));
        if !could_be_states || letters.len() < LETTERS_OF_WORDS || could_be_rows {
            return Ok(());
        }
        Err(name_the_words("The cells are words", &words))
    }

    /// Whether a group reads as a word, and could be no cell and no run of cells.
    fn is_unnamed_word(self, group: &str) -> bool {
        let is_vowel = |letter| "aeiouy".contains(fold_case(letter));
        !self.alphabet.is_some_and(|alphabet| alphabet.is_own())
            && group.chars().all(char::is_alphabetic)
            && group.contains(is_vowel)
            && !group.chars().all(|letter| letter.is_ascii_hexdigit())
            && Token::single(group).is_none()
    }

    /// The error for a `group` that should be one cell, if it is a missing value or a word. `subject`
    /// names it and its place, and opens the sentence.
    pub fn explain_word(self, group: &str, subject: &str) -> Option<Error> {
        if is_missing_value(group) {
            return Some(ErrorKind::UnknownSymbol.because(format!(
                "{subject} marks a missing value. Write the cell's state there, or `_` for a hole."
            )));
        }
        self.is_unnamed_word(group)
            .then(|| name_the_words(&format!("{subject} is a word"), &[group, "…"]))
    }

    /// Whether the only bars of a line are those of missing values, as in `1,N/A,0`.
    pub(super) fn has_only_false_bars(self, line: &str) -> bool {
        let mut groups = line.split(is_gap).filter(|group| !group.is_empty());
        !self.is_own('N')
            && groups.clone().nth(1).is_some()
            && groups.all(|group| {
                is_missing_value(group.trim_matches('"'))
                    || !group.contains(|symbol| self.is_bar(symbol))
            })
    }

    /// Puts an `error` down to a text's first line, if that is unlike the board below it.
    pub(super) fn blame_first_line(self, text: &str, error: Error) -> Error {
        let mut below = self.lines(text);
        let Some(first) = below.next() else {
            return error;
        };
        let rest = &text[first.start_in(text) + first.text.len()..];
        let labelled = || self.read_labelled(rest).ok().flatten();
        let Some(board) = self.read_lines(below).ok().or_else(labelled) else {
            return error;
        };
        let is_strange = |&symbol: &char| {
            let could_be_cell = self
                .alphabet
                .is_some_and(|alphabet| alphabet.state_named(&symbol.to_string()).is_some());
            let is_below = board.index_of(Token::symbol(symbol)).is_some();
            !is_gap(symbol) && !could_be_cell && !is_below
        };
        let strange = distinct(first.text.chars().filter(is_strange), TITLE_SYMBOLS);

        let Sheet { rows, cols, .. } = board;
        let is_lone_number = first.text.trim().parse::<usize>().is_ok();
        let is_caption = first.text.trim_end().ends_with(['=', ':']);
        // Among numbers, a first line with no letter is a row that has a slip.
        let is_row_of_numbers =
            self.alphabet == Some(&Alphabet::Numbers) && !first.text.contains(char::is_alphabetic);
        let is_title = strange.len() == TITLE_SYMBOLS && !is_row_of_numbers;
        let size = parse_size(first.text).filter(|sides| sides[0] <= text.len());
        let mend = match size {
            _ if strange.is_empty() => return error,
            Some([count, _]) if is_lone_number && count > 1 && rows.is_multiple_of(count) => {
                format!(
                    "If it counts several boards, {READ_ONE_AT_A_TIME}, with `rows` {}.",
                    rows / count
                )
            }
            Some(_) => format!("If it is their size, it should be {rows} by {cols}."),
            None if is_title || is_caption => REMOVE_TITLE.into(),
            None => return error,
        };
        error.kind().because(format!(
            "The text on line {}, `{}`, is unlike the rows below it. {mend}",
            first.number,
            excerpt(first.text.trim())
        ))
    }
}

impl Sheet {
    /// Whether its first line is as long as a row by chance, and is more likely a title.
    pub(super) fn seems_titled(&self) -> bool {
        let below = &self.cells[self.cols..];
        let mut only_in_first_line = 0;
        for (index, seen) in (0..).zip(&self.seen) {
            let row = seen.place.row;
            let is_in_first_line = row.index == 0 && row.line.is_some();
            only_in_first_line += usize::from(is_in_first_line && !below.contains(&index));
        }
        self.rows > 2 && only_in_first_line >= TITLE_SYMBOLS
    }
}

fn is_missing_value(group: &str) -> bool {
    MISSING_VALUES
        .iter()
        .any(|word| word.eq_ignore_ascii_case(group))
}

fn name_the_words(cause: &str, words: &[&str]) -> Error {
    let quoted = Vec::from_iter(words.iter().map(|word| format!("\"{}\"", excerpt(word))));
    ErrorKind::UnknownSymbol.because(format!(
        "{cause}. List the states in the order in which a press goes through them, as in \
         \"symbols\":[{}].",
        quoted.join(",")
    ))
}

/// The first few different symbols, whatever their case.
fn distinct(symbols: impl Iterator<Item = char>, most: usize) -> Vec<char> {
    let mut found = Vec::new();
    for symbol in symbols.map(fold_case) {
        if !found.contains(&symbol) {
            found.push(symbol);
        }
        if found.len() == most {
            break;
        }
    }
    found
}
