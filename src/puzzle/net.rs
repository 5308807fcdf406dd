//! Folds a net of six squares into a cube.
//!
//! The first face lies on top of a cube. Each face beside a placed one is bent over the edge that
//! they share. That gives every cell a point in space, and cells on two faces are neighbours if
//! they meet there.
//!
//! Lengths in space are in half cells, from the cube's centre, so that the middle of each cell has
//! whole coordinates. With faces of 2 by 2, the top face is at height 2, and its cells at ±1 on the
//! other two axes.

use std::fmt::{self, Display};

use crate::error::{Error, ErrorKind};

const FACES: usize = 6;

/// A unit vector along an axis, or a point in space.
type Vector = [isize; 3];

fn opposite(vector: Vector) -> Vector {
    vector.map(|part| -part)
}

/// How far a point lies in the direction of a unit vector.
fn along(unit: Vector, point: Vector) -> isize {
    (0..3).map(|axis| unit[axis] * point[axis]).sum()
}

/// A cell's place on the flat board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot {
    pub row: usize,
    pub col: usize,
}

impl Spot {
    /// The spot so many cells away. One above or to the left of the board wraps round to a huge
    /// row or column, where no face is.
    fn moved(self, down: isize, right: isize) -> Self {
        Self {
            row: self.row.wrapping_add_signed(down),
            col: self.col.wrapping_add_signed(right),
        }
    }

    /// Whether it is in the square of this `side` whose first cell is `corner`.
    fn is_in_square(self, corner: Self, side: usize) -> bool {
        let rows = corner.row..corner.row + side;
        let cols = corner.col..corner.col + side;
        rows.contains(&self.row) && cols.contains(&self.col)
    }
}

impl Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.col)
    }
}

/// A flat board: a rectangle, less the cells with these sorted indices.
#[derive(Clone, Copy)]
pub struct Outline<'a> {
    pub rows: usize,
    pub cols: usize,
    pub holes: &'a [u32],
}

impl Outline<'_> {
    fn has_cell(self, spot: Spot) -> bool {
        if spot.row >= self.rows || spot.col >= self.cols {
            return false;
        }
        let cell = (spot.row * self.cols + spot.col) as u32;
        self.holes.binary_search(&cell).is_err()
    }

    /// Whether it has every cell of the square of this `side` whose first cell is `corner`.
    fn has_square(self, corner: Spot, side: usize) -> bool {
        (corner.row..corner.row + side)
            .all(|row| (corner.col..corner.col + side).all(|col| self.has_cell(Spot { row, col })))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Face {
    /// Its first cell.
    corner: Spot,
    /// Where its rows go down, its columns go right, and it looks out to.
    down: Vector,
    right: Vector,
    out: Vector,
}

/// A point in space, as its distances along the three directions of a face.
#[derive(Clone, Copy)]
struct FacePoint {
    down: isize,
    right: isize,
    out: isize,
}

impl Face {
    fn to_space(self, point: FacePoint) -> Vector {
        let FacePoint { down, right, out } = point;
        [0, 1, 2]
            .map(|axis| down * self.down[axis] + right * self.right[axis] + out * self.out[axis])
    }

    /// The faces that could be joined to its four sides, each bent over the edge. Such a face looks
    /// out the way that it lies from this one, and going on that way across it leads inwards.
    fn bent_neighbours(self, side: usize) -> [Self; 4] {
        let side = side as isize;
        let below = Self {
            corner: self.corner.moved(side, 0),
            down: opposite(self.out),
            right: self.right,
            out: self.down,
        };
        let above = Self {
            corner: self.corner.moved(-side, 0),
            down: self.out,
            right: self.right,
            out: opposite(self.down),
        };
        let to_the_right = Self {
            corner: self.corner.moved(0, side),
            down: self.down,
            right: opposite(self.out),
            out: self.right,
        };
        let to_the_left = Self {
            corner: self.corner.moved(0, -side),
            down: self.down,
            right: self.out,
            out: opposite(self.right),
        };
        [below, above, to_the_right, to_the_left]
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Net {
    /// How many cells a face's edge has. In half cells, that is also how far each face is from the
    /// cube's centre.
    side: usize,
    faces: Vec<Face>,
}

impl Net {
    pub fn fold(outline: Outline) -> Result<Self, Error> {
        let cells = outline.rows * outline.cols - outline.holes.len();
        let side = (cells / FACES).isqrt();
        if cells != FACES * side * side {
            return Err(no_net(&format!(
                "it has {cells} cells, and a cube has 6, 24, 54, 96 or another six times a square"
            )));
        }
        let corners = find_corners(outline, side)?;
        let faces = place_faces(corners, side)?;
        Ok(Self { side, faces })
    }

    /// The four neighbours of a cell, or none for a hole around the net.
    pub fn neighbours(&self, spot: Spot) -> Option<[Spot; 4]> {
        /// One cell up, left, right and down.
        const STEPS: [[isize; 2]; 4] = [[-2, 0], [0, -2], [0, 2], [2, 0]];

        let face = self.face_of(spot)?;
        let from = self.on_face(face, spot);
        Some(STEPS.map(|[down, right]| {
            let to = self.step(from, down, right);
            self.spot_at(face.to_space(to))
        }))
    }

    /// Where a cell of a face lies.
    pub fn point(&self, spot: Spot) -> Vector {
        let face = self.face_of(spot).expect("it is on a face");
        face.to_space(self.on_face(face, spot))
    }

    fn face_of(&self, spot: Spot) -> Option<&Face> {
        self.faces
            .iter()
            .find(|face| spot.is_in_square(face.corner, self.side))
    }

    /// The middle of one of a face's cells.
    fn on_face(&self, face: &Face, spot: Spot) -> FacePoint {
        let side = self.side as isize;
        // The middle of cell i is 2i + 1 half cells from the edge, which is `side` from the centre.
        let from_centre = |index: usize| 2 * index as isize + 1 - side;
        FacePoint {
            down: from_centre(spot.row - face.corner.row),
            right: from_centre(spot.col - face.corner.col),
            out: side,
        }
    }

    /// Where a step of one cell across a face ends.
    fn step(&self, from: FacePoint, down: isize, right: isize) -> FacePoint {
        let side = self.side as isize;
        let mut to = FacePoint {
            down: from.down + down,
            right: from.right + right,
            out: from.out,
        };
        // A step over the edge turns there, and ends half a cell down the next face.
        if to.down.abs() > side || to.right.abs() > side {
            to.down = to.down.clamp(-side, side);
            to.right = to.right.clamp(-side, side);
            to.out -= 1;
        }
        to
    }

    /// The reverse of [`Self::point`].
    fn spot_at(&self, point: Vector) -> Spot {
        let side = self.side as isize;
        // The middle of a cell is on no edge, so just one face looks out towards it by so much.
        let face = self
            .faces
            .iter()
            .find(|face| along(face.out, point) == side)
            .expect("the point is on the cube");
        let index = |direction| (along(direction, point) + side - 1) as usize / 2;
        Spot {
            row: face.corner.row + index(face.down),
            col: face.corner.col + index(face.right),
        }
    }
}

/// Cuts an outline that has the cells for six squares into those squares, and gives the first cell
/// of each, in reading order.
fn find_corners(outline: Outline, side: usize) -> Result<Vec<Spot>, Error> {
    let mut corners = Vec::new();
    for row in 0..outline.rows {
        for col in 0..outline.cols {
            let spot = Spot { row, col };
            let is_covered = |&corner: &Spot| spot.is_in_square(corner, side);
            if !outline.has_cell(spot) || corners.iter().any(is_covered) {
                continue;
            }
            // The first cell that no face has yet must be the corner of a new one.
            if corners.len() == FACES || !outline.has_square(spot, side) {
                return Err(no_net(&format!("the face at {spot} is not {side}×{side}")));
            }
            corners.push(spot);
        }
    }
    // Covering so many cells takes all six squares, and leaves none over for them to overlap.
    debug_assert_eq!(corners.len(), FACES);
    Ok(corners)
}

/// Lays the first square on top of the cube, and bends each of the others onto it.
fn place_faces(mut unplaced: Vec<Spot>, side: usize) -> Result<Vec<Face>, Error> {
    let top_corner = unplaced.remove(0);
    let mut faces = vec![Face {
        corner: top_corner,
        down: [1, 0, 0],
        right: [0, 1, 0],
        out: [0, 0, 1],
    }];
    while let Some(&first_unplaced) = unplaced.first() {
        let joined = faces
            .iter()
            .flat_map(|placed| placed.bent_neighbours(side))
            .find(|face| unplaced.contains(&face.corner));
        let Some(face) = joined else {
            return Err(no_net(&format!(
                "the face at {first_unplaced} is not joined to the first"
            )));
        };
        // Two faces that look the same way lie on the same side of the cube.
        if let Some(other) = faces.iter().find(|other| other.out == face.out) {
            return Err(no_net(&format!(
                "the faces at {} and {} fold onto each other",
                other.corner, face.corner
            )));
        }
        unplaced.retain(|&corner| corner != face.corner);
        faces.push(face);
    }
    Ok(faces)
}

fn no_net(why: &str) -> Error {
    ErrorKind::Invalid.because(format!(
        "The board is no net of a cube: {why}. Draw six square faces that share whole sides, with \
         `_` around them, such as a cross."
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spot(row: usize, col: usize) -> Spot {
        Spot { row, col }
    }

    #[test]
    fn a_cross_folds_into_a_cube() {
        // _ A _ _
        // B C D E
        // _ F _ _
        let cross = Outline {
            rows: 3,
            cols: 4,
            holes: &[0, 2, 3, 8, 10, 11],
        };
        let net = Net::fold(cross).unwrap();

        // A is the top and F the bottom. E, B, D and C lie above, left of, right of and below A.
        assert_eq!(net.point(spot(0, 1)), [0, 0, 1]);
        assert_eq!(net.point(spot(2, 1)), [0, 0, -1]);
        let around_top = [spot(1, 3), spot(1, 0), spot(1, 2), spot(1, 1)];
        assert_eq!(net.neighbours(spot(0, 1)), Some(around_top));
        assert_eq!(net.neighbours(spot(0, 0)), None);
    }

    #[test]
    fn the_fifth_face_of_a_strip_folds_onto_the_first() {
        let strip = Outline {
            rows: 1,
            cols: 6,
            holes: &[],
        };
        let detail = Net::fold(strip).unwrap_err().to_string();
        assert!(detail.contains("row 0, column 0 and row 0, column 4 fold onto each other"));
    }
}
