//! Folds a net of six squares into a cube.
//!
//! The first face lies on top of a cube. Each face beside a placed one is bent over the edge that they
//! share. That gives every cell a point in space, and cells on two faces are neighbours if they meet there.

use super::Rules;
use crate::error::{Error, ErrorKind};

/// A unit vector along an axis, or a point in half cells from the cube's centre.
type Vector = [isize; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Face {
    /// The row and column of its first cell.
    corner: [usize; 2],
    /// Where its rows go down, its columns go right, and it looks out to.
    down: Vector,
    right: Vector,
    out: Vector,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Net {
    side: usize,
    faces: Vec<Face>,
}

fn scaled(vector: Vector, by: isize) -> Vector {
    vector.map(|part| part * by)
}

impl Face {
    fn point(&self, down: isize, right: isize, out: isize) -> Vector {
        [0, 1, 2]
            .map(|axis| down * self.down[axis] + right * self.right[axis] + out * self.out[axis])
    }

    /// The faces that could be joined to its four sides.
    fn bent(self, side: usize) -> [Self; 4] {
        let Self {
            corner: [row, col],
            down,
            right,
            out,
        } = self;
        let inwards = scaled(out, -1);
        [
            Self {
                corner: [row + side, col],
                down: inwards,
                out: down,
                right,
            },
            Self {
                corner: [row.wrapping_sub(side), col],
                down: out,
                out: scaled(down, -1),
                right,
            },
            Self {
                corner: [row, col + side],
                right: inwards,
                out: right,
                down,
            },
            Self {
                corner: [row, col.wrapping_sub(side)],
                right: out,
                out: scaled(right, -1),
                down,
            },
        ]
    }
}

impl Net {
    pub fn fold(rules: &Rules) -> Result<Self, Error> {
        let refuse = |why: String| {
            let mend = "Draw six square faces that share whole sides, with `_` around them, such as a cross";
            ErrorKind::Invalid.because(format!("The board is no net of a cube: {why}. {mend}."))
        };
        let present = || {
            (0..rules.cells())
                .filter(|&cell| !rules.is_hole(cell))
                .map(|cell| [cell / rules.cols, cell % rules.cols])
        };
        let count = rules.lights();
        let side = (count / 6).isqrt();
        if count != 6 * side * side {
            return Err(refuse(format!(
                "it has {count} cells, and a cube has 6, 24, 54, 96 or another six times a square"
            )));
        }

        // The first cell that no face has yet must be the corner of a new one.
        let mut corners: Vec<[usize; 2]> = Vec::new();
        for [row, col] in present() {
            if corners.iter().any(|&corner| covers(corner, side, row, col)) {
                continue;
            }
            let is_there = |(row, col): (usize, usize)| {
                row < rules.rows && col < rules.cols && !rules.is_hole(row * rules.cols + col)
            };
            if corners.len() == 6
                || !(0..side * side).all(|at| is_there((row + at / side, col + at % side)))
            {
                return Err(refuse(format!(
                    "the face at row {row}, column {col} is not {side}×{side}"
                )));
            }
            corners.push([row, col]);
        }

        let mut faces = vec![Face {
            corner: corners.remove(0),
            down: [1, 0, 0],
            right: [0, 1, 0],
            out: [0, 0, 1],
        }];
        while let Some(face) = faces
            .iter()
            .flat_map(|face| face.bent(side))
            .find(|face| corners.contains(&face.corner))
        {
            if let Some(other) = faces.iter().find(|other| other.out == face.out) {
                let ([a, b], [c, d]) = (other.corner, face.corner);
                return Err(refuse(format!(
                    "the faces at row {a}, column {b} and row {c}, column {d} fold onto each other"
                )));
            }
            corners.retain(|&corner| corner != face.corner);
            faces.push(face);
        }
        match corners.first() {
            Some([row, col]) => Err(refuse(format!(
                "the face at row {row}, column {col} is not joined to the first"
            ))),
            None => Ok(Self { side, faces }),
        }
    }

    /// The four neighbours of a cell, or none for a hole around the net.
    pub fn neighbours(&self, row: usize, col: usize) -> impl Iterator<Item = (usize, usize)> {
        let side = self.side as isize;
        let own = self
            .faces
            .iter()
            .filter(move |face| covers(face.corner, self.side, row, col));
        own.flat_map(move |face| {
            let [down, right] = self.centred(face, row, col);
            [(-2, 0), (0, -2), (0, 2), (2, 0)].map(|step| {
                let (down, right) = (down + step.0, right + step.1);
                // A step over the edge ends half a cell down the next face.
                let out = if down.abs().max(right.abs()) > side {
                    side - 1
                } else {
                    side
                };
                let (down, right) = (down.clamp(-side, side), right.clamp(-side, side));
                self.cell_at(face.point(down, right, out))
            })
        })
    }

    /// Where a cell of a face lies.
    pub fn point(&self, row: usize, col: usize) -> Vector {
        let face = self
            .faces
            .iter()
            .find(|face| covers(face.corner, self.side, row, col))
            .expect("it is on a face");
        let [down, right] = self.centred(face, row, col);
        face.point(down, right, self.side as isize)
    }

    /// How far a cell is below and to the right of its face's centre.
    fn centred(&self, face: &Face, row: usize, col: usize) -> [isize; 2] {
        [row - face.corner[0], col - face.corner[1]]
            .map(|at| 2 * at as isize + 1 - self.side as isize)
    }

    fn cell_at(&self, point: Vector) -> (usize, usize) {
        let side = self.side as isize;
        let along = |unit: Vector| (0..3).map(|axis| unit[axis] * point[axis]).sum::<isize>();
        let face = self
            .faces
            .iter()
            .find(|face| along(face.out) == side)
            .expect("the point is on the cube");
        let index = |unit| (along(unit) + side - 1) as usize / 2;
        (
            face.corner[0] + index(face.down),
            face.corner[1] + index(face.right),
        )
    }
}

fn covers(corner: [usize; 2], side: usize, row: usize, col: usize) -> bool {
    row.wrapping_sub(corner[0]) < side && col.wrapping_sub(corner[1]) < side
}
