//! A solve answer as a PNG: the board, and beside it the presses or the certificate.

use std::io::{self, Write};

use crate::api::answer::{HexRows, SolveAnswer};
use crate::puzzle::{Puzzle, Rules};

/// A cell is this many pixels wide, or fewer if a panel would pass `PANEL`, but at least 1.
const CELL: usize = 48;
const PANEL: usize = 1024;
const MARGIN: usize = 16;

/// The first colours of the palette. Each state's follows.
const BACK: u8 = 0;
const BLANK: u8 = 1;
const PRESS: u8 = 2;
const WEIGHT: u8 = 3;
const STATES: u8 = 4;
const COLOURS: [u32; 20] = [
    0x1b2133, 0x333c59, 0xffffff, 0xff9d5c, 0xff7a70, 0x62e0a1, 0x6ea8ff, 0xc792ea, 0xffc53d,
    0x5fd8e8, 0xff9ed2, 0xb6d957, 0xd9a066, 0x9aa5ff, 0x4fb8a0, 0xe8e2a0, 0xe06c9f, 0xa8c8d8,
    0xb0a0c0, 0xd0d0d0,
];
/// With two states, off is `BLANK`, and on is this.
const LIT: u8 = STATES + 4;

/// The hex digits, 3 pixels by 5: an octal digit for each row.
const GLYPHS: [u16; 16] = [
    0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717,
    0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644,
];

/// Where the cells of a board lie, in pixels.
struct Panel<'a> {
    rules: &'a Rules,
    cell: usize,
    is_hex: bool,
}

impl Panel<'_> {
    fn row_step(&self) -> usize {
        if self.is_hex {
            (self.cell * 7).div_ceil(8)
        } else {
            self.cell
        }
    }

    fn cell_height(&self) -> usize {
        if self.is_hex {
            self.cell * 8 / 7
        } else {
            self.cell
        }
    }

    fn size(&self) -> [usize; 2] {
        let half_cells = (0..self.rules.rows())
            .map(|row| self.rules.indent(row) + 2 * self.rules.row_len(row))
            .max();
        [
            (half_cells.unwrap_or(0) * self.cell).div_ceil(2),
            (self.rules.rows() - 1) * self.row_step() + self.cell_height(),
        ]
    }

    fn corner(&self, cell: usize) -> [usize; 2] {
        let (row, col) = (cell / self.rules.cols(), cell % self.rules.cols());
        [
            col * self.cell + self.rules.indent(row) * self.cell / 2,
            row * self.row_step(),
        ]
    }

    /// Whether a pixel of a cell's box is in its square or hexagon.
    fn covers(&self, x: usize, y: usize) -> bool {
        let (across, down) = (
            (2 * x + 1).abs_diff(self.cell),
            (2 * y + 1).abs_diff(self.cell_height()),
        );
        let reach = self.cell - self.cell.div_ceil(12) * usize::from(self.cell > 3);
        across < reach
            && if self.is_hex {
                4 * across + 7 * down < 8 * reach
            } else {
                down < reach
            }
    }
}

pub struct Image<'a> {
    puzzle: &'a Puzzle,
    /// Buttons that sit on no cells are laid out as a square, in reading order.
    buttons: Option<Rules>,
}

impl<'a> Image<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let (count, side) = (
            puzzle.rules().button_count(),
            (puzzle.rules().button_count() - 1).isqrt() + 1,
        );
        let square = || {
            Rules::grid(count.div_ceil(side), side, 2)
                .and_then(|grid| grid.with_holes(count..count.next_multiple_of(side)))
                .ok()
        };
        Self {
            puzzle,
            buttons: (!puzzle.rules().buttons_on_cells()).then(square).flatten(),
        }
    }

    /// The two panels, and the whole size.
    fn panels(&self, shows_cells: bool) -> ([Panel<'_>; 2], [usize; 2]) {
        let rules = self.puzzle.rules();
        let both = [
            rules,
            self.buttons
                .as_ref()
                .filter(|_| !shows_cells)
                .unwrap_or(rules),
        ];
        let cell = (PANEL
            / both
                .iter()
                .map(|rules| rules.rows().max(rules.cols()))
                .max()
                .unwrap_or(1))
        .clamp(1, CELL);
        let panels = both.map(|rules| Panel {
            rules,
            cell,
            is_hex: rules.is_hex(),
        });
        let [left, right] = [panels[0].size(), panels[1].size()];
        (
            panels,
            [
                left[0] + right[0] + 4 * MARGIN,
                left[1].max(right[1]) + 2 * MARGIN,
            ],
        )
    }

    /// The most memory that drawing takes: a byte for each pixel, and the compressor's tables.
    pub fn bytes(&self) -> usize {
        [true, false]
            .map(|shows_cells| self.panels(shows_cells).1.iter().product::<usize>())
            .into_iter()
            .max()
            .unwrap_or(0)
            + (1 << 20)
    }

    pub fn write(&self, answer: &SolveAnswer, out: &mut impl Write) -> io::Result<()> {
        let (rules, grid) = (
            self.puzzle.rules(),
            answer.grid.as_ref().and_then(Option::as_ref),
        );
        let (panels, [width, height]) = self.panels(answer.certificate.is_some());
        let mut canvas = Canvas {
            pixels: vec![BACK; width * height],
            width,
        };
        canvas.paint(&panels[0], MARGIN, |cell| {
            match (rules.states(), self.puzzle.board()[cell]) {
                (2, state) => ([BLANK, LIT][usize::from(state)], Vec::new()),
                (_, state) => (STATES + state, vec![vec![state]]),
            }
        });
        let order = answer.presses.as_ref().map_or(&[][..], |list| &list.order);
        let digit = |digits: &HexRows, cell| {
            Some(digits.at(cell))
                .filter(|&digit| digit > 0)
                .map(|digit| vec![digit])
        };
        canvas.paint(&panels[1], panels[0].size()[0] + 3 * MARGIN, |cell| {
            // Where order matters, a cell shows the number of each of its presses.
            let steps = (1..)
                .zip(order)
                .filter(|&(_, &button)| button as usize == cell);
            let numbers = steps.map(|(step, _): (usize, _)| {
                step.to_string().bytes().map(|digit| digit - b'0').collect()
            });
            let label = Vec::from_iter(
                numbers.chain(
                    grid.or(answer.certificate.as_ref())
                        .and_then(|digits| digit(digits, cell)),
                ),
            );
            (
                if label.is_empty() {
                    BLANK
                } else {
                    [PRESS, WEIGHT][usize::from(answer.certificate.is_some())]
                },
                label,
            )
        });

        let mut encoder = png::Encoder::new(out, width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(Vec::from_iter(
            COLOURS
                .iter()
                .flat_map(|colour| colour.to_be_bytes().into_iter().skip(1)),
        ));
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        let mut rows = writer.stream_writer()?;
        rows.write_all(&canvas.pixels)?;
        rows.finish()?;
        Ok(writer.finish()?)
    }
}

struct Canvas {
    pixels: Vec<u8>,
    width: usize,
}

impl Canvas {
    /// Each cell has a colour, and lines of digits, which show where there is room.
    fn paint(&mut self, panel: &Panel, left: usize, look: impl Fn(usize) -> (u8, Vec<Vec<u8>>)) {
        for cell in (0..panel.rules.cells()).filter(|&cell| !panel.rules.is_hole(cell)) {
            let ((colour, label), [x, y]) = (look(cell), panel.corner(cell));
            let origin = (MARGIN + y) * self.width + left + x;
            let size = [
                4 * label.iter().map(Vec::len).max().unwrap_or(1) - 1,
                6 * label.len().max(1) - 1,
            ];
            let scale = (panel.cell * 3 / 4 / size[0].max(size[1])).min(4);
            let is_ink = |x: usize, y: usize| {
                let x = x
                    .checked_sub((panel.cell - size[0] * scale) / 2)?
                    .checked_div(scale)?;
                let y = y.checked_sub((panel.cell_height() - size[1] * scale) / 2)? / scale;
                let glyph = GLYPHS[usize::from(*label.get(y / 6)?.get(x / 4)?)];
                Some(x % 4 < 3 && y % 6 < 5 && glyph >> (14 - 3 * (y % 6) - x % 4) & 1 == 1)
            };
            for (x, y) in (0..panel.cell_height())
                .flat_map(|y| (0..panel.cell).map(move |x| (x, y)))
                .filter(|&(x, y)| panel.covers(x, y))
            {
                self.pixels[origin + y * self.width + x] = if is_ink(x, y) == Some(true) {
                    BACK
                } else {
                    colour
                };
            }
        }
    }
}
