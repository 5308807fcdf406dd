//! Hexagons and cubes, against models in space: cells are neighbours if their centres are near.

use fastrand::Rng;
use flipflop::{ErrorKind, Goal, Puzzle, Rules};

type Point = [i32; 3];

/// Checks each press of the rules against the cells within a squared distance.
fn assert_wiring(rules: &Rules, points: &[(usize, Point)], near: i32) {
    let dark = Puzzle::new(rules.clone(), vec![0; rules.cells()], Goal::State(0)).unwrap();
    assert_eq!(
        points.len(),
        (0..rules.cells())
            .filter(|&cell| !rules.is_hole(cell))
            .count()
    );
    for &(button, centre) in points {
        let mut expected = vec![0; rules.cells()];
        for &(cell, point) in points {
            expected[cell] = u8::from(
                (0..3)
                    .map(|axis| (point[axis] - centre[axis]).pow(2))
                    .sum::<i32>()
                    <= near,
            );
        }
        assert_eq!(
            dark.after([(button, 1)]).unwrap().board(),
            expected,
            "{rules:?} {button}"
        );
    }
}

#[test]
fn hexagons_touch_the_six_around_them() {
    // A cell is 4 wide, and rows are 3 apart.
    let point = |row: usize, col: usize, half_cells: usize| {
        [3 * row as i32, (4 * col + 2 * half_cells) as i32, 0]
    };
    for lengths in [&[3, 4, 5, 4, 3][..], &[1, 2, 3, 4], &[4, 3, 4, 3], &[5]] {
        let cols = *lengths.iter().max().unwrap();
        let row = |(row, &len): (usize, &usize)| {
            (0..len).map(move |col| (row * cols + col, point(row, col, cols - len)))
        };
        assert_wiring(
            &Rules::hex(lengths.iter().copied(), 2).unwrap(),
            &Vec::from_iter(lengths.iter().enumerate().flat_map(row)),
            16,
        );
    }
    let grid = || Rules::grid(4, 5, 2).unwrap();
    for (rules, shifted) in [
        (grid().with_hex_even_rows(), 0),
        (grid().with_hex_odd_rows(), 1),
    ] {
        let points = (0..20).map(|cell| {
            (
                cell,
                point(cell / 5, cell % 5, usize::from(cell / 5 % 2 == shifted)),
            )
        });
        assert_wiring(&rules.unwrap(), &Vec::from_iter(points), 16);
    }
}

/// Rolls a cube over some faces, and gives each cell the point of the cube that lands on it.
fn rolled(faces: &[(usize, usize)], side: usize) -> Vec<(usize, Point)> {
    let mut placed = vec![(faces[0], Vec::<(usize, i32)>::new())];
    while let Some(next) = placed.iter().find_map(|((row, col), rolls)| {
        let steps = [
            ((row + 1, *col), (0, 1)),
            ((row.wrapping_sub(1), *col), (0, -1)),
            ((*row, col + 1), (1, 1)),
            ((*row, col.wrapping_sub(1)), (1, -1)),
        ];
        let (face, roll) = steps.into_iter().find(|(face, _)| {
            faces.contains(face) && placed.iter().all(|(known, _)| known != face)
        })?;
        Some((face, [rolls.as_slice(), &[roll]].concat()))
    }) {
        placed.push(next);
    }
    let mut points = Vec::new();
    for (((row, col), rolls), at) in placed
        .iter()
        .flat_map(|face| (0..side * side).map(move |at| (face, at)))
    {
        let centred = |index: usize| 2 * index as i32 + 1 - side as i32;
        let mut point = [centred(at / side), centred(at % side), -(side as i32)];
        for &(axis, sign) in rolls.iter().rev() {
            (point[axis], point[2]) = (-sign * point[2], sign * point[axis]);
        }
        points.push((
            (row * side + at / side) * 5 * side + col * side + at % side,
            point,
        ));
    }
    points
}

#[test]
fn just_the_eleven_nets_fold_and_all_give_one_minimum() {
    let (side, mut shapes, mut minima) = (3, std::collections::BTreeSet::new(), Vec::new());
    // Six faces among 4 rows and 5 columns, one of them in the first row and one in the first column.
    for chosen in (0u32..1 << 20)
        .filter(|chosen| chosen.count_ones() == 6 && chosen & 31 != 0 && chosen & 0x8421 != 0)
    {
        let faces = Vec::from_iter(
            (0..20)
                .filter(|at| chosen >> at & 1 == 1)
                .map(|at| (at / 5, at % 5)),
        );
        let holes = (0..20 * side * side)
            .filter(|cell| !faces.contains(&(cell / (5 * side) / side, cell % (5 * side) / side)));
        let folded = Rules::grid(4 * side, 5 * side, 2)
            .unwrap()
            .with_holes(holes)
            .unwrap()
            .with_cube_net();
        let points = rolled(&faces, side);
        if std::collections::HashSet::<Point>::from_iter(points.iter().map(|&(_, point)| point))
            .len()
            < 54
        {
            assert_eq!(folded.unwrap_err().kind(), ErrorKind::Invalid);
            continue;
        }
        let rules = folded.unwrap();
        assert_wiring(&rules, &points, 4);
        let is_pressed = |point: Point| {
            Rng::with_seed((point[0] * 400 + point[1] * 20 + point[2] + 9000) as u64).bool()
        };
        let dark = Puzzle::new(rules.clone(), vec![0; rules.cells()], Goal::State(0)).unwrap();
        let puzzle = dark
            .after(
                points
                    .iter()
                    .filter(|(_, point)| is_pressed(*point))
                    .map(|&(cell, _)| (cell, 1)),
            )
            .unwrap();
        minima.push(flipflop::solve(&puzzle).unwrap().moves().unwrap());

        let turned = |way: usize| {
            let flipped = faces
                .iter()
                .map(|&(row, col)| ([row, 9 - row][way & 1], [col, 9 - col][way >> 1 & 1]));
            let cells = Vec::from_iter(
                flipped.map(|(row, col)| if way < 4 { (row, col) } else { (col, row) }),
            );
            let (top, left) = cells.iter().fold((9, 9), |(top, left), &(row, col)| {
                (row.min(top), col.min(left))
            });
            cells
                .iter()
                .map(|(row, col)| 1u64 << ((row - top) * 6 + col - left))
                .sum::<u64>()
        };
        shapes.insert((0..8).map(turned).min());
    }
    assert_eq!(shapes.len(), 11);
    assert!(
        minima[0] > 10 && minima.iter().all(|&moves| moves == minima[0]),
        "{minima:?}"
    );
}
