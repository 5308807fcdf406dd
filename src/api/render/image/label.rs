//! The digits that are written on a cell, in a font of 3 dots by 5.

use std::ops::Range;

use super::panel::{Point, Size};

const GLYPH_WIDTH: usize = 3;
const GLYPH_HEIGHT: usize = 5;
/// From one digit to the next, and from one line to the next, with a blank dot between them.
const DIGIT_STEP: usize = GLYPH_WIDTH + 1;
const LINE_STEP: usize = GLYPH_HEIGHT + 1;
/// A dot is at most this many pixels wide.
const MOST_SCALE: usize = 4;

/// The hex digits and then the signs, with a bit for each dot in reading order. An octal digit is
/// thus a row.
const GLYPHS: [u16; 23] = [
    0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717,
    0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0o02720, 0o00700, 0o00024, 0o71302,
    0o05250, 0o22202, 0o11244,
];
const PLUS: u8 = 16;
const MINUS: u8 = 17;
const COMMA: u8 = 18;

/// The signs that a caption can have.
#[derive(Clone, Copy)]
pub enum Sign {
    Question = 19,
    Cross,
    Exclamation,
    Slash,
}

/// Lines of digits.
#[derive(Default)]
pub struct Label {
    lines: Vec<Vec<u8>>,
}

impl Label {
    /// Adds a line with one hex digit.
    pub fn push_digit(&mut self, digit: u8) {
        self.lines.push(vec![digit]);
    }

    /// Adds a line with a number in decimal.
    pub fn push_number(&mut self, number: usize) {
        self.lines.push(decimal(number).collect());
    }

    /// Adds a line with two numbers in decimal, and a comma between them.
    pub fn push_pair(&mut self, first: usize, second: usize) {
        let line = decimal(first).chain([COMMA]).chain(decimal(second));
        self.lines.push(line.collect());
    }

    /// Adds a line with a number in decimal, after its sign.
    pub fn push_signed(&mut self, number: i64) {
        let sign = if number < 0 { MINUS } else { PLUS };
        let digits = decimal(number.unsigned_abs() as usize);
        self.lines.push([sign].into_iter().chain(digits).collect());
    }

    /// Adds a sign to the last line.
    pub fn append_sign(&mut self, sign: Sign) {
        self.last_line().push(sign as u8);
    }

    /// Adds a number in decimal to the last line.
    pub fn append_number(&mut self, number: usize) {
        self.last_line().extend(decimal(number));
    }

    fn last_line(&mut self) -> &mut Vec<u8> {
        if self.lines.is_empty() {
            self.lines.push(Vec::new());
        }
        self.lines.last_mut().expect("there is a line")
    }

    /// Its pixels, if a dot is `scale` wide.
    pub fn size(&self, scale: usize) -> Size {
        let longest = self.lines.iter().map(Vec::len).max().unwrap_or(0);
        // No blank dot follows the last digit or the last line.
        Size {
            width: (DIGIT_STEP * longest).saturating_sub(1) * scale,
            height: (LINE_STEP * self.lines.len()).saturating_sub(1) * scale,
        }
    }

    /// It begins at the top left of its box.
    pub fn at_scale(&self, scale: usize) -> Lettering<'_> {
        Lettering {
            label: self,
            corner: Point { x: 0, y: 0 },
            scale,
        }
    }

    /// Centres it in a cell's box, as large as fits in three quarters of the width. Gives `None` if
    /// it is empty, or if a dot would be smaller than a pixel.
    pub fn fit(&self, cell: Size) -> Option<Lettering<'_>> {
        let dots = self.size(1);
        let room = cell.width * 3 / 4;
        let scale = room
            .checked_div(dots.width.max(dots.height))?
            .min(MOST_SCALE);
        if scale == 0 {
            return None;
        }
        debug_assert!(cell.height >= cell.width);
        let corner = Point {
            x: (cell.width - dots.width * scale) / 2,
            y: (cell.height - dots.height * scale) / 2,
        };
        Some(Lettering {
            label: self,
            corner,
            scale,
        })
    }

    /// Whether a dot, counted from the label's top left, is part of a digit.
    fn has_dot(&self, x: usize, y: usize) -> bool {
        let line = self.lines.get(y / LINE_STEP);
        let Some(&digit) = line.and_then(|line| line.get(x / DIGIT_STEP)) else {
            return false;
        };
        let row = y % LINE_STEP;
        let col = x % DIGIT_STEP;
        if row >= GLYPH_HEIGHT || col >= GLYPH_WIDTH {
            return false;
        }
        // The first dot is the highest bit.
        let bit = GLYPH_WIDTH * GLYPH_HEIGHT - 1 - (row * GLYPH_WIDTH + col);
        (GLYPHS[usize::from(digit)] >> bit) & 1 == 1
    }
}

fn decimal(number: usize) -> impl Iterator<Item = u8> {
    let text = number.to_string().into_bytes();
    text.into_iter().map(|digit| digit - b'0')
}

/// A label in its place in a cell's box.
pub struct Lettering<'a> {
    label: &'a Label,
    corner: Point,
    /// The width of a dot, in pixels.
    scale: usize,
}

impl Lettering<'_> {
    /// Calls `paint` with the row and the columns of each run of pixels that is part of a digit.
    pub fn each_run(&self, mut paint: impl FnMut(usize, Range<usize>)) {
        let dots = self.label.size(1);
        for row in 0..dots.height {
            let top = self.corner.y + row * self.scale;
            for col in (0..dots.width).filter(|&col| self.label.has_dot(col, row)) {
                let left = self.corner.x + col * self.scale;
                for y in top..top + self.scale {
                    paint(y, left..left + self.scale);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn square(width: usize) -> Size {
        Size {
            width,
            height: width,
        }
    }

    #[test]
    fn a_number_is_centred_where_there_is_room() {
        let mut label = Label::default();
        label.push_number(12);
        // It is 7 dots wide. Three quarters of 9 pixels are too few, and of 10 just enough.
        assert!(label.fit(square(9)).is_none());
        let lettering = label.fit(square(10)).unwrap();

        let mut pixels = [['.'; 10]; 10];
        lettering.each_run(|y, run| pixels[y][run].fill('#'));
        let rows: Vec<String> = pixels[1..8].iter().map(String::from_iter).collect();
        let expected = "\
            ..........\n\
            ..#..###..\n\
            .##....#..\n\
            ..#..###..\n\
            ..#..#....\n\
            .###.###..\n\
            ..........";
        assert_eq!(rows.join("\n"), expected);
    }
}
