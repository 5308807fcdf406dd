use flipflop::{Goal, Rules};

use super::{minimum, plan};
use crate::support::cases;
use crate::support::oracle::{Game, digits};

#[test]
fn topcoder_boards() {
    let cases = cases("flipflop-topcoder");
    assert_eq!(cases.len(), 61);
    for case in cases {
        let (board, rows) = (
            digits(&case["board"]),
            case["board"].as_array().unwrap().len(),
        );
        let puzzle = Game::plain(rows, board.len() / rows, 3).puzzle(board, Goal::State(2));
        assert_eq!(minimum(&puzzle), case["moves"].as_u64(), "{case}");
    }
}

#[test]
fn all_on_boards() {
    let cases = cases("all-on");
    assert_eq!(cases.len(), 54);
    for case in cases {
        let n = case["n"].as_u64().unwrap() as usize;
        assert_eq!(
            minimum(&Game::plain(n, n, 2).puzzle(vec![0; n * n], Goal::State(1))),
            case["moves"].as_u64(),
            "{case}"
        );
    }
}

/// For two states these are from OEIS A159257.
#[test]
fn nullities_of_square_boards() {
    let two = [
        (4, 4),
        (5, 2),
        (6, 0),
        (9, 8),
        (19, 16),
        (30, 20),
        (39, 32),
        (47, 30),
        (61, 40),
        (65, 42),
        (79, 64),
        (95, 62),
    ];
    let two_large = [
        (119, 46),
        (123, 80),
        (1000, 0),
        (1024, 484),
        (2000, 0),
        (2048, 1056),
    ];
    let three = [
        (2, 1),
        (5, 3),
        (8, 4),
        (9, 2),
        (17, 12),
        (26, 13),
        (35, 12),
        (38, 19),
        (41, 21),
        (44, 22),
        (53, 39),
        (100, 0),
        (1000, 18),
    ];
    for (states, table) in [(2, &two[..]), (2, &two_large), (3, &three)] {
        for &(n, nullity) in table {
            assert_eq!(
                plan(&Rules::grid(n, n, states).unwrap()).nullity(),
                nullity,
                "{n}×{n}, {states} states"
            );
        }
    }
}
