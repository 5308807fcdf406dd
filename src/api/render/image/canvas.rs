//! The pixels of an image, their palette, and their encoding as a PNG.

use std::io::{self, Write};
use std::ops::Range;

use super::label::Label;
use super::panel::{Panel, Point, Size};

/// A place in the palette.
pub type Colour = u8;

const BACKGROUND: Colour = 0;
pub const BLANK: Colour = 1;
pub const PRESS: Colour = 2;
pub const WEIGHT: Colour = 3;
/// The colour of state 0. Those of the other fifteen follow it.
pub const FIRST_STATE: Colour = 4;
/// With two states, off is `BLANK`, and on is this yellow.
pub const LIT: Colour = FIRST_STATE + 4;
/// Presses backwards share the orange of weights, since no picture has both.
pub const BACKWARDS: Colour = WEIGHT;
/// The colours of a caption: what matters least, what is proven, what is not, and what is wrong.
pub const FAINT: Colour = FIRST_STATE + 13;
pub const PROVEN: Colour = PRESS;
pub const UNPROVEN: Colour = WEIGHT;
pub const WRONG: Colour = FIRST_STATE;

/// Each colour as `0xRRGGBB`.
const PALETTE: [u32; 20] = [
    0x1b2133, 0x333c59, 0xffffff, 0xff9d5c, 0xff7a70, 0x62e0a1, 0x6ea8ff, 0xc792ea, 0xffc53d,
    0x5fd8e8, 0xff9ed2, 0xb6d957, 0xd9a066, 0x9aa5ff, 0x4fb8a0, 0xe8e2a0, 0xe06c9f, 0xa8c8d8,
    0xb0a0c0, 0xd0d0d0,
];

/// The most memory that the compressor's tables take.
const COMPRESSOR_BYTES: usize = 1 << 20;

/// How a cell is drawn. Its label shows only where there is room.
pub struct Look {
    pub colour: Colour,
    pub label: Label,
}

impl Look {
    pub fn blank() -> Self {
        Self {
            colour: BLANK,
            label: Label::default(),
        }
    }
}

pub struct Canvas {
    /// In reading order.
    pixels: Vec<Colour>,
    size: Size,
}

impl Canvas {
    pub fn new(size: Size) -> Self {
        Self {
            pixels: vec![BACKGROUND; size.area()],
            size,
        }
    }

    /// The most memory that it takes to paint and encode a canvas, with a byte for each pixel.
    pub fn bytes(size: Size) -> usize {
        size.area() + COMPRESSOR_BYTES
    }

    /// Paints every cell of a panel whose top left is at `origin`.
    pub fn paint(&mut self, panel: &Panel, origin: Point, look_of: impl Fn(usize) -> Look) {
        for cell in 0..panel.rules.cells() {
            if panel.rules.is_hole(cell) {
                continue;
            }
            let corner = panel.corner(cell);
            let corner = Point {
                x: origin.x + corner.x,
                y: origin.y + corner.y,
            };
            self.paint_cell(panel, corner, &look_of(cell));
        }
    }

    /// `corner` is the top left of the cell's box.
    #[inline]
    fn paint_cell(&mut self, panel: &Panel, corner: Point, look: &Look) {
        for y in 0..panel.cell.height {
            self.fill(corner, y, panel.span(y), look.colour);
        }
        let Some(lettering) = look.label.fit(panel.cell) else {
            return;
        };
        lettering.each_run(|y, run| {
            // The boxes of hexagons overlap, so the rest of this box may be a neighbour's.
            let span = panel.span(y);
            let start = run.start.clamp(span.start, span.end);
            let end = run.end.clamp(span.start, span.end);
            self.fill(corner, y, start..end, BACKGROUND);
        });
    }

    /// Writes a label with no cell behind it.
    pub fn write(&mut self, label: &Label, scale: usize, corner: Point, colour: Colour) {
        let lettering = label.at_scale(scale);
        lettering.each_run(|y, run| self.fill(corner, y, run, colour));
    }

    /// Paints a run of pixels in row `y` of the box whose top left is `corner`.
    #[inline]
    fn fill(&mut self, corner: Point, y: usize, run: Range<usize>, colour: Colour) {
        let row = &mut self.pixels[(corner.y + y) * self.size.width + corner.x..];
        row[run].fill(colour);
    }
}

/// Encodes an image of this size from its `bands`, the top one first. Each is as wide as the image.
pub fn write_png(
    size: Size,
    bands: impl IntoIterator<Item = Canvas>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, size.width as u32, size.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette_bytes());
    encoder.set_compression(png::Compression::Fast);

    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer()?;
    for band in bands {
        rows.write_all(&band.pixels)?;
    }
    rows.finish()?;
    writer.finish()?;
    Ok(())
}

fn palette_bytes() -> Vec<u8> {
    let mut bytes = Vec::new();
    for colour in PALETTE {
        let [_, red, green, blue] = colour.to_be_bytes();
        bytes.extend([red, green, blue]);
    }
    bytes
}
