//! The rotations and reflections that keep a puzzle's rules and goal.
//!
//! Each layout puts its cells at points in space, so that all its symmetries are among the 48 of a cube: a grid
//! lies in a face's plane, and hexagons in the plane across a diagonal.

use hashbrown::HashMap;

use super::{Goal, Layout, Rules, Touch, Wiring};
use crate::budget::{Budget, Lease, Stop};

type Point = [i32; 3];
/// The cell on which it sits, if that matters, and those that it moves.
type Button = (Option<u32>, Vec<Touch>);

const AXES: [[usize; 3]; 6] = [
    [0, 1, 2],
    [1, 0, 2],
    [0, 2, 1],
    [2, 1, 0],
    [1, 2, 0],
    [2, 0, 1],
];

pub struct Symmetries {
    /// For each symmetry, where each cell goes. Holes stay.
    moves: Vec<Vec<u32>>,
    _lease: Lease,
}

impl Symmetries {
    pub fn of(rules: &Rules, goal: &Goal, budget: &Budget) -> Result<Self, Stop> {
        let entries = if rules.is_plain() {
            0
        } else {
            rules.entries() + 2 * size_of::<Vec<u32>>() * rules.button_count()
        };
        let _scratch = budget.reserve(
            5 * size_of::<(Point, u32)>() * rules.cells() + 2 * size_of::<Touch>() * entries,
        )?;
        let cells =
            Vec::from_iter((0..rules.cells() as u32).filter(|&cell| !rules.is_hole(cell as usize)));
        let points = Vec::from_iter(cells.iter().map(|&cell| point(rules, cell as usize)));
        let span = |axis: usize| {
            points
                .iter()
                .fold([i32::MAX, i32::MIN], |[least, most], point| {
                    [least.min(point[axis]), most.max(point[axis])]
                })
        };
        let (spans, mut places) = ([0, 1, 2].map(span), HashMap::with_capacity(cells.len()));
        for (&point, &cell) in points.iter().zip(&cells) {
            budget.spend(50).map(|()| places.insert(point, cell))?;
        }

        let unmoved = Vec::from_iter(0..rules.cells() as u32);
        let (wiring, goal) = (
            buttons(rules, &unmoved, budget)?,
            goal.board(rules, goal.targets(rules).start),
        );
        let (mut moves, mut lease) = (Vec::new(), budget.lease());
        'next: for (axes, flips) in AXES
            .into_iter()
            .flat_map(|axes| (0..8).map(move |flips| (axes, flips)))
        {
            let mut moved = unmoved.clone();
            for (point, &cell) in points.iter().zip(&cells) {
                budget.spend(50)?;
                let along = |to: usize| {
                    let ([least, most], at) = (spans[axes[to]], point[axes[to]]);
                    spans[to][0]
                        + if flips >> to & 1 == 1 {
                            most - at
                        } else {
                            at - least
                        }
                };
                let wanted = |cell: u32| rules.counts(cell as usize).then_some(goal[cell as usize]);
                match places.get(&[0, 1, 2].map(along)) {
                    Some(&image) if wanted(image) == wanted(cell) => moved[cell as usize] = image,
                    _ => continue 'next,
                }
            }
            if !moves.contains(&moved) && buttons(rules, &moved, budget)? == wiring {
                lease.grow(size_of_val(moved.as_slice()))?;
                moves.push(moved);
            }
        }
        Ok(Self {
            moves,
            _lease: lease,
        })
    }

    /// The one board that stands for all the images of this one.
    pub fn canonical(&self, board: &[u8]) -> Vec<u8> {
        let image =
            |moved: &Vec<u32>| Vec::from_iter(moved.iter().map(|&cell| board[cell as usize]));
        self.moves
            .iter()
            .map(image)
            .min()
            .expect("doing nothing is a symmetry")
    }
}

fn point(rules: &Rules, cell: usize) -> Point {
    let (row, col) = (cell / rules.cols, cell % rules.cols);
    match &rules.layout {
        Layout::Grid | Layout::Graph(_) => [row as i32, col as i32, 0],
        Layout::Cube(net) => net.point(row, col).map(|part| part as i32),
        Layout::Hex(_) | Layout::HexOddRows | Layout::HexEvenRows => {
            let (row, half_cells) = (row as i32, (2 * col + rules.indent(row)) as i32);
            [2 * row, half_cells - row, -half_cells - row]
        }
    }
}

/// What the buttons do once the cells have moved, in an order that hides their numbers. Plain rules have every
/// symmetry of their outline, and so need no list.
fn buttons(rules: &Rules, moved: &[u32], budget: &Budget) -> Result<Vec<Button>, Stop> {
    let (mut wiring, mut buttons) = (Wiring::new(rules), Vec::new());
    for button in (0..if rules.is_plain() {
        0
    } else {
        rules.button_count()
    })
        .filter(|&button| rules.is_pressable(button))
    {
        let mut cells = Vec::from_iter(wiring.effect(button).iter().map(|&touch| Touch {
            cell: moved[touch.cell as usize],
            ..touch
        }));
        budget.spend(100 + 20 * cells.len())?;
        cells.sort_unstable();
        buttons.push((rules.is_ordered().then(|| moved[button]), cells));
    }
    buttons.sort_unstable();
    Ok(buttons)
}
