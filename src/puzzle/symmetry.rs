//! The rotations and reflections that keep a puzzle's rules and goal.
//!
//! Each layout puts its cells at points in space, so that all its symmetries are among the 48 of a
//! cube: a grid lies in a face's plane, and hexagons in the plane across a diagonal. Each of the 48
//! is tried. It is a symmetry if it takes every cell to one with the same goal, and the buttons
//! then do the same things as before.

use hashbrown::HashMap;

use super::effect::Touch;
use super::goal::Goal;
use super::layout::Layout;
use super::mode::Mode;
use super::net::Spot;
use super::rules::Rules;
use super::wiring::Wiring;
use crate::budget::{Budget, Lease, Stopped, pace};

/// The memory for each cell during the search: its point and its index in lists, and in a hash
/// table that may be more than half empty.
const CELL_BYTES: usize = 5 * size_of::<(Point, u32)>();

type Point = [i32; 3];

/// The six orders of the three axes.
const AXIS_ORDERS: [[usize; 3]; 6] = [
    [0, 1, 2],
    [1, 0, 2],
    [0, 2, 1],
    [2, 1, 0],
    [1, 2, 0],
    [2, 0, 1],
];

pub struct Symmetries {
    /// For each symmetry, where each cell goes. Holes stay.
    permutations: Vec<Vec<u32>>,
    _lease: Lease,
}

impl Symmetries {
    pub fn of(rules: &Rules, goal: &Goal, budget: &Budget) -> Result<Self, Stopped> {
        let _scratch = budget.reserve(scratch_bytes(rules))?;
        let figure = Figure::new(rules, budget)?;
        let unmoved_buttons = moved_buttons(rules, &figure.unmoved, budget)?;
        // If there are several targets then each is uniform, so any of them has the symmetries.
        let target = goal.board(rules, goal.targets(rules).start);

        let mut permutations = Vec::new();
        let mut lease = budget.lease();
        for motion in Motion::all() {
            let Some(permutation) = figure.permutation(motion, &target, budget)? else {
                continue;
            };
            // Several motions move a flat board alike.
            if permutations.contains(&permutation) {
                continue;
            }
            if moved_buttons(rules, &permutation, budget)? == unmoved_buttons {
                lease.grow(size_of_val(permutation.as_slice()))?;
                permutations.push(permutation);
            }
        }
        Ok(Self {
            permutations,
            _lease: lease,
        })
    }

    /// The one board that stands for all the images of this one.
    pub fn canonical(&self, board: &[u8]) -> Vec<u8> {
        let image = |permutation: &Vec<u32>| -> Vec<u8> {
            permutation
                .iter()
                .map(|&cell| board[cell as usize])
                .collect()
        };
        self.permutations
            .iter()
            .map(image)
            .min()
            .expect("doing nothing is a symmetry")
    }
}

/// The memory that [`Symmetries::of`] needs while it searches.
fn scratch_bytes(rules: &Rules) -> usize {
    let figure_bytes = CELL_BYTES * rules.cells();
    if rules.is_plain() {
        return figure_bytes;
    }
    // Two lists of the buttons are compared at a time. In each, a button itself is given the room
    // of this many touches.
    let touches_per_button = 2 * size_of::<Vec<u32>>();
    let touches = rules.entries() + touches_per_button * rules.button_count();
    figure_bytes + 2 * size_of::<Touch>() * touches
}

/// One of the 48 rotations and reflections of a cube.
#[derive(Clone, Copy)]
struct Motion {
    /// For each axis, the one whose coordinate it takes.
    axes: [usize; 3],
    /// A bit for each axis that is then reversed.
    flips: u8,
}

impl Motion {
    fn all() -> impl Iterator<Item = Self> {
        AXIS_ORDERS
            .into_iter()
            .flat_map(|axes| (0..=0b111).map(move |flips| Self { axes, flips }))
    }

    /// Where a point goes. A symmetry keeps the box around the board in its place, so distances are
    /// taken from that box's sides.
    fn apply(self, point: Point, bounds: &Bounds) -> Point {
        [0, 1, 2].map(|axis| {
            let source = self.axes[axis];
            let is_reversed = self.flips & (1 << axis) != 0;
            let distance = if is_reversed {
                bounds.most[source] - point[source]
            } else {
                point[source] - bounds.least[source]
            };
            bounds.least[axis] + distance
        })
    }
}

/// The smallest box that holds some points.
struct Bounds {
    least: Point,
    most: Point,
}

impl Bounds {
    fn of(points: &[Point]) -> Self {
        let mut least = [i32::MAX; 3];
        let mut most = [i32::MIN; 3];
        for point in points {
            for axis in 0..3 {
                least[axis] = least[axis].min(point[axis]);
                most[axis] = most[axis].max(point[axis]);
            }
        }
        Self { least, most }
    }
}

/// A board's cells as points in space.
struct Figure<'a> {
    rules: &'a Rules,
    /// The cells that are not holes, and the point of each.
    cells: Vec<u32>,
    points: Vec<Point>,
    cell_at: HashMap<Point, u32>,
    bounds: Bounds,
    /// The permutation that leaves each cell and hole where it is.
    unmoved: Vec<u32>,
}

impl<'a> Figure<'a> {
    fn new(rules: &'a Rules, budget: &Budget) -> Result<Self, Stopped> {
        let all = 0..rules.cells() as u32;
        let cells = Vec::from_iter(all.clone().filter(|&cell| !rules.is_hole(cell as usize)));
        let points = Vec::from_iter(cells.iter().map(|&cell| point_of(rules, cell as usize)));
        let mut cell_at = HashMap::with_capacity(cells.len());
        for (&point, &cell) in points.iter().zip(&cells) {
            budget.spend(pace::RECORD)?;
            cell_at.insert(point, cell);
        }
        Ok(Self {
            rules,
            bounds: Bounds::of(&points),
            cells,
            points,
            cell_at,
            unmoved: all.collect(),
        })
    }

    /// Where a motion takes each cell, if it takes each to a cell of which the `target` board asks
    /// the same.
    fn permutation(
        &self,
        motion: Motion,
        target: &[u8],
        budget: &Budget,
    ) -> Result<Option<Vec<u32>>, Stopped> {
        // Nothing is asked of an ignored cell, so it can go only to another such.
        let asked_of = |cell: u32| {
            let cell = cell as usize;
            self.rules.counts(cell).then_some(target[cell])
        };
        let mut permutation = self.unmoved.clone();
        for (&point, &cell) in self.points.iter().zip(&self.cells) {
            budget.spend(pace::RECORD)?;
            let Some(&image) = self.cell_at.get(&motion.apply(point, &self.bounds)) else {
                return Ok(None);
            };
            if asked_of(image) != asked_of(cell) {
                return Ok(None);
            }
            permutation[cell as usize] = image;
        }
        Ok(Some(permutation))
    }
}

fn point_of(rules: &Rules, cell: usize) -> Point {
    let row = cell / rules.cols;
    let col = cell % rules.cols;
    match &rules.layout {
        Layout::Grid | Layout::Graph(_) => [row as i32, col as i32, 0],
        Layout::Cube(net) => net.point(Spot { row, col }).map(|part| part as i32),
        Layout::Hex(_) | Layout::HexOddRows | Layout::HexEvenRows => {
            // Hexagons form rows in three directions, and each coordinate counts those of one
            // direction, in twos. The three add up to 0.
            let half_cells = (2 * col + rules.indent(row)) as i32;
            let row = row as i32;
            [2 * row, half_cells - row, -half_cells - row]
        }
    }
}

/// What tells one button from another, apart from its number.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Button {
    /// The cell on which it sits, if that matters.
    seat: Option<u32>,
    /// What it moves, sorted.
    effect: Vec<Touch>,
}

/// What the buttons do once the cells have moved, in an order that hides their numbers.
fn moved_buttons(
    rules: &Rules,
    permutation: &[u32],
    budget: &Budget,
) -> Result<Vec<Button>, Stopped> {
    // Plain rules have every symmetry of their outline, and so need no list.
    if rules.is_plain() {
        return Ok(Vec::new());
    }
    let mut wiring = Wiring::new(rules);
    let mut buttons = Vec::new();
    let pressable = (0..rules.button_count()).filter(|&button| rules.is_pressable(button));
    for button in pressable {
        let touches = wiring.effect(button);
        let mut effect = moved_effect(rules, touches, 1, permutation);
        if rules.is_reversible() {
            // It does not matter which of a button's two ways is called forwards.
            effect = effect.min(moved_effect(rules, touches, -1, permutation));
        }
        budget.spend(pace::RECORD + pace::ITEM * effect.len())?;
        let seat = rules.mode.goes_by_lit_cells().then(|| permutation[button]);
        buttons.push(Button { seat, effect });
    }
    buttons.sort_unstable();
    Ok(buttons)
}

/// What so many presses of a button do once the cells have moved. Effects that do the same come out
/// equal.
fn moved_effect(rules: &Rules, effect: &[Touch], times: i64, permutation: &[u32]) -> Vec<Touch> {
    let mut moved = Vec::with_capacity(effect.len());
    for touch in effect {
        let cell = permutation[touch.cell as usize];
        let mut steps = touch.steps * times;
        // Between end stops, a step back is not the rest of a turn forwards.
        if rules.mode != Mode::Bounded {
            steps = steps.rem_euclid(rules.states.into());
        }
        if steps != 0 {
            moved.push(Touch { cell, steps });
        }
    }
    moved.sort_unstable();
    moved
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::error::Error;

    fn symmetries(rules: &Rules, goal: &Goal) -> Symmetries {
        let budget = Budget::alone(1, Duration::from_secs(600));
        Symmetries::of(rules, goal, &budget).unwrap()
    }

    fn count(rules: Rules) -> usize {
        symmetries(&rules, &Goal::Any).permutations.len()
    }

    #[test]
    fn each_shape_has_its_symmetries() -> Result<(), Error> {
        assert_eq!(count(Rules::grid(2, 3, 2)?), 4);
        assert_eq!(count(Rules::grid(3, 3, 2)?), 8);
        assert_eq!(count(Rules::hex([2, 3, 2], 2)?), 12);
        assert_eq!(count(Rules::cube(1, 2)?), 48);
        Ok(())
    }

    #[test]
    fn a_mirror_may_reverse_a_button_that_goes_both_ways() -> Result<(), Error> {
        let gears = Rules::grid(1, 2, 5)?.with_masks([[1, -1]])?;
        assert_eq!(count(gears.clone()), 1);
        assert_eq!(count(gears.with_reversible()?), 2);
        Ok(())
    }

    #[test]
    fn a_corner_that_differs_leaves_only_the_mirror_through_it() -> Result<(), Error> {
        let square = Rules::grid(2, 2, 2)?;
        assert_eq!(count(square.clone().with_locked([0])?), 2);

        // The mirror exchanges cells 1 and 2, and the image that reads first stands for both.
        let mirror = symmetries(&square, &Goal::Board(vec![1, 0, 0, 0]));
        assert_eq!(mirror.canonical(&[1, 1, 0, 0]), [1, 0, 1, 0]);
        Ok(())
    }
}
