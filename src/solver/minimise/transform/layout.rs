//! Lays a signal's terms out for scanning.
//!
//! Within a block, a term is a fixed pattern of lanes, turned by a phase, in the row that its form
//! names. A form and its multiple by a unit differ only in the order of their phases, so each form is
//! scaled until its leading row digit divides k. With 3 states, that halves the rows.
//!
//! The rows with the same leading digit are a *region*, which is transformed alone.

use hashbrown::HashMap;

use super::Shape;
use super::scores::{Score, Scores, WIDTH};
use super::shape::product;
use crate::budget::{Budget, Lease, Stop, heap};
use crate::solver::minimise::signal::Signal;
use crate::solver::ring::normaliser;

/// The rows whose forms lead with `lead` at row digit `level`. Each phase has its own run of rows.
pub struct Region {
    pub level: usize,
    pub lead: u8,
    pub start: usize,
}

/// A row's first vector, and the distance to that of its next phase.
pub type Row = (u32, u32);

/// Rows with equally many terms, so that the processor foresees the length of each sum.
pub struct Run {
    pub terms: usize,
    pub rows: Vec<Row>,
    /// Whether these terms did not fit the first sum of their rows, and are added to it.
    pub adds: bool,
}

pub struct Layout<Narrow> {
    pub regions: Vec<Region>,
    /// The vectors in a block.
    pub vectors: usize,
    pub runs: Vec<Run>,
    /// For each pattern, its lanes at each phase, and then at the first ones again.
    pub patterns: Vec<Scores<Narrow>>,
    /// For each term in the order of the runs, the start of its pattern, and its phase in block 0.
    pub starts: Vec<u32>,
    pub phases: Vec<u8>,
    /// For each block digit, what a step of it adds to each term's phase.
    pub steps: Vec<Vec<u8>>,
    /// The same for a carry into that digit, which also takes those below it back to 0.
    pub carries: Vec<Vec<u8>>,
    _lease: Lease,
}

#[derive(Clone, Copy)]
struct Placed {
    term: u32,
    unit: u8,
    phase: u8,
    start: u32,
    size: i32,
}

/// No score of a term is further from 0 than this.
pub fn size(scores: &[i32]) -> i32 {
    scores.iter().fold(0, |most, score| score.abs().max(most))
}

fn regions(shape: &Shape) -> (Vec<Region>, usize) {
    let (k, mut regions) = (shape.states, Vec::new());
    // With 2 or 3 states, a level's results take the place of its region. Else they have room of their own.
    let mut start = if k <= 3 { 1 } else { product(&shape.rows) };
    for (level, digit) in shape.rows.iter().enumerate() {
        for lead in
            (1..k).filter(|lead| k.is_multiple_of(*lead) && lead.is_multiple_of(k / digit.range))
        {
            regions.push(Region { level, lead, start });
            start += shape.phases() * product(&shape.rows[..level]);
        }
    }
    (regions, start)
}

impl<Narrow: Score> Layout<Narrow> {
    /// The start of the run of `len` rows that each region of `level` adds once its leading digit has `value`.
    #[inline(always)]
    pub fn runs_at(
        &self,
        level: usize,
        len: usize,
        value: usize,
        states: u8,
    ) -> impl Iterator<Item = usize> {
        let regions = self
            .regions
            .iter()
            .filter(move |region| region.level == level);
        regions.map(move |region| {
            region.start + usize::from(region.lead) * value % usize::from(states) * len
        })
    }

    /// Every term must fit `Narrow`.
    pub fn new(signal: &Signal, shape: &Shape, budget: &Budget) -> Result<Self, Stop> {
        let (k, (regions, vectors)) = (shape.states, regions(shape));
        let each_term =
            2 * size_of::<(Row, Placed)>() + size_of::<u32>() + 1 + 2 * shape.blocks.len();
        let mut lease = budget
            .reserve(signal.forms.len() * each_term + 4 * vectors * size_of::<(Row, usize)>())?;
        let remainders: [u8; 256] = std::array::from_fn(|value| value as u8 % k);
        let reduce = |value: u8| remainders[usize::from(value)];
        let scaled = |digit, form, unit: u8| reduce(reduce(shape.coefficient(digit, form)) * unit);
        let units: Vec<u8> = (0..k).map(|digit| normaliser(digit, k)).collect();
        let strides: Vec<usize> = (0..shape.rows.len())
            .map(|level| product(&shape.rows[..level]))
            .collect();
        // For each row digit and coefficient, how far into a region it leads.
        let offsets = shape
            .rows
            .iter()
            .zip(&strides)
            .map(|(digit, stride)| -> [usize; 16] {
                std::array::from_fn(|coefficient| {
                    coefficient * usize::from(digit.range) / usize::from(k) * stride
                })
            });
        let offsets = Vec::from_iter(offsets);

        let (mut patterns, mut known, mut placed) = (
            Vec::new(),
            HashMap::with_capacity(4 * WIDTH),
            Vec::with_capacity(signal.forms.len()),
        );
        for (term, (form, scores)) in (0..)
            .zip(signal.terms())
            .filter(|(_, (_, scores))| size(scores) > 0)
        {
            budget.spend(100)?;
            let level = shape
                .rows
                .iter()
                .rposition(|digit| shape.coefficient(digit, form) != 0);
            let unit = level.map_or(1, |level| {
                units[usize::from(shape.coefficient(&shape.rows[level], form))]
            });
            let row = level.map_or((0, 0), |level| {
                // With 2 states, the row is just those bits of the form.
                if k == 2 {
                    return (
                        (form >> shape.lanes.len()) as u32 & ((2 << level) - 1),
                        1 << level,
                    );
                }
                let lead = scaled(&shape.rows[level], form, unit);
                let region = regions
                    .iter()
                    .find(|region| (region.level, region.lead) == (level, lead));
                let below = shape.rows[..level]
                    .iter()
                    .zip(&offsets)
                    .map(|(digit, offsets)| offsets[usize::from(scaled(digit, form, unit))]);
                (
                    (region.expect("each lead has a region").start + below.sum::<usize>()) as u32,
                    strides[level] as u32,
                )
            });
            // Turning the highest score to the front lets more terms share a pattern.
            let front = (0..k)
                .max_by_key(|&phase| scores[usize::from(phase)])
                .unwrap_or(0);
            let mut turned = [Narrow::default(); 16];
            for phase in 0..k {
                turned[usize::from(reduce(phase * unit))] =
                    Narrow::saturating(scores[usize::from(reduce(phase + front))]);
            }
            let append = |all: u32, digit| all << 4 | u32::from(scaled(digit, form, unit));
            let lane_form = if k == 2 {
                form as u32 % WIDTH as u32
            } else {
                shape.lanes.iter().fold(0, append)
            };
            let start = *known.entry((lane_form, turned)).or_insert(patterns.len());
            if start == patterns.len() {
                let (mut dots, mut lanes, len) = ([0; WIDTH], 1, k + shape.phases() as u8 - 1);
                for digit in &shape.lanes {
                    let (coefficient, end) =
                        (scaled(digit, form, unit), lanes * usize::from(digit.range));
                    (lanes..end)
                        .for_each(|lane| dots[lane] = reduce(dots[lane - lanes] + coefficient));
                    lanes = end;
                }
                lease.grow(
                    2 * (usize::from(len) * size_of::<Scores<Narrow>>()
                        + size_of_val(&(lane_form, turned, start))),
                )?;
                patterns.extend(
                    (0..len).map(|phase| {
                        Scores(dots.map(|dot| turned[usize::from(reduce(dot + phase))]))
                    }),
                );
            }
            let phase = reduce(reduce(k - front) * unit);
            placed.push((
                row,
                Placed {
                    term,
                    unit,
                    phase,
                    start: start as u32,
                    size: size(scores),
                },
            ));
        }

        let all_rows = regions.iter().flat_map(|region| {
            (0..strides[region.level])
                .map(|at| ((region.start + at) as u32, strides[region.level] as u32))
        });
        let (runs, terms) = runs::<Narrow>([(0, 0)].into_iter().chain(all_rows), placed, budget)?;
        let (mut steps, mut carries, mut back) = (Vec::new(), Vec::new(), vec![0; terms.len()]);
        for digit in &shape.blocks {
            budget.spend(5 * terms.len())?;
            let step = Vec::from_iter(
                terms
                    .iter()
                    .map(|term| scaled(digit, signal.forms[term.term as usize], term.unit)),
            );
            carries.push(
                step.iter()
                    .zip(&back)
                    .map(|(step, back)| reduce(step + back))
                    .collect(),
            );
            back.iter_mut().zip(&step).for_each(|(back, step)| {
                *back = reduce(*back + reduce(k - step) * (digit.range - 1))
            });
            steps.push(step);
        }
        let (starts, phases) = terms.iter().map(|term| (term.start, term.phase)).unzip();
        let kept = heap(&patterns)
            + terms.len() * (size_of::<u32>() + 1 + 2 * steps.len())
            + 2 * vectors * size_of::<Row>();
        lease.resize(kept)?;
        Ok(Self {
            regions,
            vectors,
            runs,
            patterns,
            starts,
            phases,
            steps,
            carries,
            _lease: lease,
        })
    }
}

/// Cuts each row's terms into sums that fit `Narrow`, and sorts those into runs. `rows` are rising.
fn runs<Narrow: Score>(
    rows: impl Iterator<Item = Row>,
    unsorted: Vec<(Row, Placed)>,
    budget: &Budget,
) -> Result<(Vec<Run>, Vec<Placed>), Stop> {
    // A counting sort, since on a small board a comparing one would take as long as the scan.
    let mut places = vec![
        0;
        unsorted
            .iter()
            .map(|&((row, _), _)| row as usize + 1)
            .max()
            .unwrap_or(0)
    ];
    unsorted
        .iter()
        .for_each(|&((row, _), _)| places[row as usize] += 1);
    places
        .iter_mut()
        .fold(0, |start, count| start + std::mem::replace(count, start));
    let mut placed = unsorted.clone();
    for term in unsorted {
        let place = &mut places[term.0.0 as usize];
        (placed[*place], *place) = (term, *place + 1);
    }
    let (mut sums, mut left) = (Vec::new(), placed.as_slice());
    for row in rows {
        let mut adds = false;
        while !adds || left.first().is_some_and(|term| term.0 == row) {
            let mut room = Narrow::MOST;
            let fits = |(its_row, term): &&(Row, Placed)| {
                room -= term.size;
                *its_row == row && room >= 0
            };
            let (sum, rest) = left.split_at(left.iter().take_while(fits).count());
            budget.spend(20 + sum.len())?;
            sums.push((adds, sum, row));
            (left, adds) = (rest, true);
        }
    }
    sums.sort_by_key(|&(adds, sum, _)| (adds, sum.len()));
    let run = |sums: &[(bool, &[_], Row)]| Run {
        terms: sums[0].1.len(),
        rows: sums.iter().map(|sum| sum.2).collect(),
        adds: sums[0].0,
    };
    let runs = sums
        .chunk_by(|a, b| (a.0, a.1.len()) == (b.0, b.1.len()))
        .map(run)
        .collect();
    Ok((
        runs,
        sums.iter()
            .flat_map(|(_, sum, _)| sum.iter().map(|&(_, term)| term))
            .collect(),
    ))
}
