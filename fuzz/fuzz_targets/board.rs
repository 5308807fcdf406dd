//! A text that reads as a board is written back to a text that reads as the same board. Its cells
//! can also be respelt in place.
#![no_main]

use flipflop::internal::notation::{Alphabet, Reader, respell};
use flipflop::{Error, Rules};

type Board = (usize, Vec<u32>, Vec<u8>, Alphabet);

fn read(text: &str, named: Option<Alphabet>) -> Result<Board, Error> {
    let sheet = Reader::new(named.as_ref(), 1000).read(text)?;
    let alphabet = named.map_or_else(
        || Alphabet::infer(&sheet, true),
        |named| Ok(named.as_written_in(&sheet)),
    )?;
    Ok((
        sheet.cols,
        sheet.holes().map(|hole| hole as u32).collect(),
        alphabet.read(sheet)?,
        alphabet,
    ))
}

fn read_numbers(text: &str) -> Result<(usize, Vec<usize>, Vec<i64>), Error> {
    let sheet = Reader::new(Some(&Alphabet::Numbers), 1000).read(text)?;
    let holes = sheet.holes().collect();
    Ok((sheet.cols, holes, Alphabet::Numbers.read_numbers(sheet)?))
}

fn check_numbers(text: &str) {
    let Ok((cols, holes, numbers)) = read_numbers(text) else {
        return;
    };
    let rules = Rules::grid(numbers.len() / cols, cols, 2)
        .and_then(|rules| rules.with_holes(holes.iter().copied()))
        .expect("it is a board");
    let rows = Alphabet::Numbers.write_numbers(&numbers, &rules, &[]);
    let written = rows.join("\n") + "\n";
    assert_eq!(
        read_numbers(&written),
        Ok((cols, holes, numbers)),
        "{written}"
    );
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(text) = text.strip_prefix('~') {
        return check_numbers(text);
    }
    // What comes before a tilde is a count of states, or the symbols.
    let (named, text) = match text
        .split_once('~')
        .map(|(name, text)| (name.parse(), Alphabet::symbols(name), text))
    {
        Some((Ok(states @ 2..=16), _, text)) => (Some(Alphabet::Digits(states)), text),
        Some((_, Err(_), text)) => (
            Alphabet::words(["3", "12", "up"].map(String::from).into()).ok(),
            text,
        ),
        Some((_, symbols, text)) => (symbols.ok(), text),
        None => (None, text),
    };
    let Ok((cols, holes, cells, alphabet)) = read(text, named) else {
        return;
    };
    assert!(
        !cells.is_empty()
            && cells.len() % cols == 0
            && cells.iter().all(|&state| state < alphabet.states())
    );
    let outline = Rules::grid(cells.len() / cols, cols, alphabet.states());
    let rules = outline
        .and_then(|rules| rules.with_holes(holes.iter().map(|&hole| hole as usize)))
        .expect("it is a board");
    let blank = vec![0; cells.len()];
    let mut edited_to = 0;
    for edit in respell(text, &alphabet, &rules, &cells, &blank).unwrap_or_default() {
        assert!(edit.place.start >= edited_to && text.get(edit.place.clone()).is_some());
        edited_to = edit.place.end;
    }

    let written = alphabet.write(&cells, &rules, &[]).join("\n");
    assert_eq!(
        read(&written, Some(alphabet.clone())),
        Ok((cols, holes, cells, alphabet)),
        "{written}"
    );
});
