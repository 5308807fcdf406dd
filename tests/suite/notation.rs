//! Printing a board and reading it back is the identity.

use fastrand::Rng;
use flipflop::Goal;
use flipflop::internal::Wiring;
use flipflop::internal::notation::{Alphabet, FlipId, Reader, respell};
use proptest::prelude::*;

use crate::support::oracle::{Game, Reach};
use crate::support::seeded;

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_printed_board_reads_back(seed: u64, between_cells in 0..5usize, between_rows in 0..5usize) {
        let rng = &mut Rng::with_seed(seed);
        let own = |symbols| Alphabet::symbols(symbols).unwrap();
        let alphabets = [Alphabet::Colours, Alphabet::Digits(rng.u8(2..=16)), own("#O"), own("nof"), own("oO.1"), own("↑→↓←")];
        let alphabet = rng.choice(alphabets).unwrap();
        let game = Game::random(rng, alphabet.states(), 30);
        let board = game.random_board(rng);
        let spaced = |row: &String| Vec::from_iter(row.chars().map(String::from)).join(["", " ", ",", "; ", "\t"][between_cells]);
        let rows: Vec<String> = alphabet.write(&board, &game.rules(), &[]).iter().map(spaced).collect();
        let text = rows.join(["\n", "\r\n", "\r", "/", "|"][between_rows]);

        let sheet = Reader::new(Some(&alphabet), 100).read(&text).unwrap();
        prop_assert_eq!((sheet.rows, sheet.cols, sheet.holes().map(|hole| hole as u32).collect()), (game.rows, game.cols, game.holes), "{}", text);
        prop_assert_eq!(alphabet.read(sheet).unwrap(), board);
    }

    #[test]
    fn a_respelt_board_is_the_other_board_printed_alike(seed: u64, between_cells in 0..4usize) {
        let rng = &mut Rng::with_seed(seed);
        let own = |symbols| Alphabet::symbols(symbols).unwrap();
        let alphabets = [Alphabet::Colours, Alphabet::Digits(rng.u8(2..=10)), own("nof"), own("oO.1"), own("↑→↓←")];
        let alphabet = rng.choice(alphabets).unwrap();
        let game = Game::random(rng, alphabet.states(), 30);
        let rules = game.rules();
        let printed = |board: &[u8]| {
            let mut text = format!("{}x{}\r\n", game.rows, game.cols);
            for row in alphabet.write(board, &rules, &[]) {
                text += &Vec::from_iter(row.chars().map(String::from)).join(["", " ", ", ", "\t"][between_cells]);
                text += "\r\n";
            }
            text
        };
        let old = game.random_board(rng);
        let new = game.random_board(rng);

        let mut text = printed(&old);
        for edit in respell(&text, &alphabet, &rules, &old, &new).unwrap().into_iter().rev() {
            text.replace_range(edit.place, &edit.text);
        }
        prop_assert_eq!(text, printed(&new));
    }

    #[test]
    fn a_flip_id_reads_back(seed: u64, rows in 1..6usize, cols in 1..6usize) {
        let rng = &mut Rng::with_seed(seed);
        let cells = (rows * cols) as u32;
        let lists: Vec<Vec<u32>> = (0..cells).map(|_| (0..cells).filter(|_| rng.bool()).collect()).collect();
        let game = Game { reach: Reach::Lists(lists.clone()), ..Game::plain(rows, cols, 2) };
        let puzzle = game.puzzle(game.random_board(rng), Goal::Any);
        let (rules, board) = FlipId::recognise(&FlipId::write(puzzle.rules(), puzzle.board())).unwrap().unwrap().read().unwrap();
        let read: Vec<Vec<u32>> = (0..rows * cols).map(|button| Wiring::new(&rules).effect(button).iter().map(|touch| touch.cell).collect()).collect();
        prop_assert_eq!((rules.rows(), rules.cols(), read, board), (rows, cols, lists, puzzle.board().to_vec()));
    }
}
