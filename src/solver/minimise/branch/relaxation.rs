//! A lower bound from letting each cell choose its own presses.
//!
//! Split the price of each number of presses of a button among its cells, in any way. Each cell then
//! takes the cheapest presses that bring it to its goal, and no solution costs less than their sum.
//! The best split gives the bound of linear programming decoding (Feldman, Wainwright and Karger).
//!
//! It is approached by making each button's cells agree on how likely its presses are, where a price p
//! has the weight e^(−βp). Taking just the cheapest would get stuck on the many ties. The weights only
//! steer: the bound is worked out from the prices, and holds whatever they are. All the arithmetic is
//! IEEE's or the `libm` crate's, so every machine takes the same steps.

use std::cell::Cell;

use crate::budget::{Budget, Lease, Stop, heap};
use crate::solver::coset::Coset;
use crate::solver::minimise::costs::{CONVOLUTION_NS, LOGARITHM_NS};
use crate::solver::ring::Ring;
use crate::solver::sparse::Sparse;
use crate::solver::vector;

/// β starts at 1, and is doubled this often.
const DOUBLINGS: u32 = 4;
/// The most passes over the buttons at each β, and in each round of a node.
const ROOT_PASSES: usize = 40;
const NODE_PASSES: usize = 10;
const NODE_ROUNDS: usize = 2;
/// A likelihood that moves by less than this does not wake the button's neighbours.
const SETTLED: f64 = 0.003;
/// Keeps weights within the range of a float.
const LEAST_WEIGHT: f64 = 1e-30;
/// Far more than the rounding in any sum of prices.
const ROUNDING: f64 = 1e-4;

/// A figure for each number of presses, or for each state of a cell.
type Figures = [f64; 16];

/// A button's part in one cell.
#[derive(Clone, Copy)]
struct Link {
    button: usize,
    cell: usize,
    steps: usize,
}

pub struct Relaxation {
    states: usize,
    effects: Sparse,
    change: Vec<u8>,
    /// In the order of the buttons, whose first links are at `starts`.
    links: Vec<Link>,
    starts: Vec<usize>,
    cell_links: Vec<Vec<usize>>,
    remainders: [u8; 256],
    work_ns: Cell<f64>,
    _lease: Lease,
}

/// What is left of the search below some decisions.
#[derive(Clone)]
pub struct Node {
    /// For each link and number of presses, the weight of its part of the price.
    weights: Vec<f64>,
    /// For each button, a bit for each number of presses that it may still have, and how likely each is.
    allowed: Vec<u16>,
    likelihoods: Vec<f32>,
    unsettled: Vec<bool>,
}

impl Node {
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + heap(&self.weights)
            + heap(&self.allowed)
            + heap(&self.likelihoods)
            + heap(&self.unsettled)
    }
}

impl Relaxation {
    pub fn new<R: Ring>(coset: &Coset<R>, entries: usize, budget: &Budget) -> Result<Self, Stop> {
        let (k, effects) = (
            coset.ring.states(),
            coset.kernel.effects().unwrap_or_default(),
        );
        let each = size_of::<Link>()
            + size_of::<Vec<usize>>()
            + (4 + 3 * usize::from(k)) * size_of::<f64>();
        let lease = budget.reserve(entries * each)?;
        let change = effects.sum_rows(vector::entries::<R>(&coset.origin), k);
        let (mut links, mut starts, mut cell_links) = (
            Vec::with_capacity(entries),
            vec![0],
            vec![Vec::new(); change.len()],
        );
        for (button, row) in effects.rows().enumerate() {
            for &(cell, steps) in row {
                cell_links[cell as usize].push(links.len());
                links.push(Link {
                    button,
                    cell: cell as usize,
                    steps: steps.into(),
                });
            }
            starts.push(links.len());
        }
        let remainders = std::array::from_fn(|value| value as u8 % k);
        Ok(Self {
            states: k.into(),
            effects,
            change,
            links,
            starts,
            cell_links,
            remainders,
            work_ns: 0.0.into(),
            _lease: lease,
        })
    }

    /// Roughly the nanoseconds that [`Self::root`] takes. A cell has about as many buttons as this.
    pub fn root_ns<R: Ring>(coset: &Coset<R>, entries: usize) -> f64 {
        let buttons = coset
            .kernel
            .effects_size()
            .map_or(0, |(buttons, _)| buttons);
        let crowd = entries as f64 / buttons.saturating_sub(coset.nullity()).max(1) as f64;
        let passes = ROOT_PASSES as f64 * f64::from(DOUBLINGS + 1) / 2.0;
        passes * entries as f64 * crowd * f64::from(coset.ring.states()).powi(2) * CONVOLUTION_NS
    }

    /// The work so far, by count and not by the clock.
    pub fn work_ns(&self) -> f64 {
        self.work_ns.get()
    }

    fn buttons(&self) -> std::ops::Range<usize> {
        0..self.starts.len() - 1
    }

    fn links_of(&self, button: usize) -> std::ops::Range<usize> {
        self.starts[button]..self.starts[button + 1]
    }

    /// The node in which nothing is decided.
    pub fn root(&self, budget: &Budget) -> Result<Node, Stop> {
        let (k, buttons) = (self.states, self.buttons().len());
        let even = |link: &Link, presses: usize| {
            libm::exp(-(presses as f64) / self.links_of(link.button).len() as f64)
        };
        let weights = self
            .links
            .iter()
            .flat_map(|link| (0..k).map(move |presses| even(link, presses)))
            .collect();
        let (allowed, likelihoods) = (vec![u16::MAX >> (16 - k); buttons], vec![0.0; k * buttons]);
        let mut node = Node {
            weights,
            allowed,
            likelihoods,
            unsettled: vec![true; buttons],
        };
        for doublings in 0..=DOUBLINGS {
            if doublings > 0 {
                node.weights
                    .iter_mut()
                    .for_each(|weight| *weight *= *weight);
                node.unsettled.fill(true);
            }
            self.settle(&mut node, (1 << doublings).into(), ROOT_PASSES, budget)?;
        }
        Ok(node)
    }

    /// For each number of presses of a link's button, the `sum` over all presses of the cell's other
    /// buttons that bring it to its goal, of the `product` of their figures.
    #[inline(always)]
    fn rest(
        &self,
        link: usize,
        figures: &[f64],
        allowed: &[u16],
        [zero, one]: [f64; 2],
        sum: impl Fn(f64, f64) -> f64,
        product: impl Fn(f64, f64) -> f64,
    ) -> Figures {
        let (k, Link { cell, steps, .. }) = (self.states, self.links[link]);
        let reduce = |value: usize| usize::from(self.remainders[value % 256]) % 16;
        let mut reached = [zero; 16];
        reached[0] = one;
        for &other in self.cell_links[cell].iter().filter(|&&other| other != link) {
            let (before, Link { button, steps, .. }) = (
                std::mem::replace(&mut reached, [zero; 16]),
                self.links[other],
            );
            for presses in vector::bits(allowed[button].into()) {
                for (state, &before) in before[..k].iter().enumerate() {
                    let to = &mut reached[reduce(state + steps * presses)];
                    *to = sum(*to, product(before, figures[k * other + presses]));
                }
            }
        }
        self.work_ns
            .set(self.work_ns() + (self.cell_links[cell].len() * k * k) as f64 * CONVOLUTION_NS);
        let mut rest = [zero; 16];
        (0..k).for_each(|presses| {
            rest[presses] = reached[reduce(usize::from(self.change[cell]) + (k - steps) * presses)]
        });
        rest
    }

    fn settle(
        &self,
        node: &mut Node,
        beta: f64,
        passes: usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (k, mut rests) = (self.states, Vec::new());
        let own: Figures = std::array::from_fn(|presses| libm::exp(-beta * presses as f64));
        for _ in 0..passes {
            let before = self.work_ns();
            for button in self.buttons() {
                if !std::mem::take(&mut node.unsettled[button])
                    || node.allowed[button].count_ones() < 2
                {
                    continue;
                }
                budget.spend(20 * k * self.links_of(button).len())?;
                rests.clear();
                for link in self.links_of(button) {
                    let mut rest = self.rest(
                        link,
                        &node.weights,
                        &node.allowed,
                        [0.0, 1.0],
                        |a, b| a + b,
                        |a, b| a * b,
                    );
                    let scale = 1.0
                        / rest[..k]
                            .iter()
                            .fold(f64::MIN_POSITIVE, |most, &weight| weight.max(most));
                    rest[..k]
                        .iter_mut()
                        .for_each(|weight| *weight = (*weight * scale).max(LEAST_WEIGHT));
                    rests.push(rest);
                }
                // Every cell gets the geometric mean of their opinions.
                let mut agreed = [0.0; 16];
                for presses in vector::bits(node.allowed[button].into()) {
                    let all = rests
                        .iter()
                        .fold(own[presses], |all, rest| all * rest[presses]);
                    agreed[presses] = if rests.len() == 2 {
                        all.sqrt()
                    } else {
                        libm::pow(all, 1.0 / rests.len() as f64)
                    };
                    self.links_of(button).zip(&rests).for_each(|(link, rest)| {
                        node.weights[k * link + presses] = agreed[presses] / rest[presses]
                    });
                }
                let (scale, mut moved) = (1.0 / agreed[..k].iter().sum::<f64>(), 0.0f64);
                for (likelihood, agreed) in
                    node.likelihoods[k * button..][..k].iter_mut().zip(agreed)
                {
                    moved = moved.max((agreed * scale - f64::from(*likelihood)).abs());
                    *likelihood = (agreed * scale) as f32;
                }
                if moved > SETTLED {
                    self.wake(node, button);
                }
            }
            if self.work_ns() == before {
                break;
            }
        }
        Ok(())
    }

    fn wake(&self, node: &mut Node, button: usize) {
        let near = self
            .links_of(button)
            .flat_map(|link| &self.cell_links[self.links[link].cell]);
        near.for_each(|&link| node.unsettled[self.links[link].button] = true);
    }

    /// Leaves a button only the numbers of presses in `kept`.
    pub fn restrict(&self, node: &mut Node, button: usize, kept: u16) {
        node.allowed[button] &= kept;
        self.wake(node, button);
    }

    /// The bound, and for each button and number of presses, what insisting on that would add to it.
    fn bound(&self, node: &Node) -> (f64, Vec<f64>) {
        let (k, mut prices) = (self.states, vec![0.0; node.weights.len()]);
        for button in self.buttons() {
            for presses in vector::bits(node.allowed[button].into()) {
                // The first link pays what the others leave, so that the parts add up whatever the weights are.
                let (mut links, mut left) = (self.links_of(button), presses as f64);
                let first = links.next().expect("a button moves a cell");
                for link in links {
                    let price =
                        -libm::log(node.weights[k * link + presses]) / f64::from(1 << DOUBLINGS);
                    prices[k * link + presses] = if price.is_finite() { price } else { 0.0 };
                    left -= prices[k * link + presses];
                }
                prices[k * first + presses] = left;
            }
        }
        self.work_ns
            .set(self.work_ns() + self.links.len() as f64 * LOGARITHM_NS);
        let (mut cheapest, mut extras) = (
            vec![0.0; self.change.len()],
            vec![0.0; node.likelihoods.len()],
        );
        let least = |a: f64, b: f64| if b < a { b } else { a };
        for (link, &Link { button, cell, .. }) in self.links.iter().enumerate() {
            let rest = self.rest(
                link,
                &prices,
                &node.allowed,
                [f64::INFINITY, 0.0],
                least,
                |a, b| a + b,
            );
            let totals = vector::bits(node.allowed[button].into())
                .map(|presses| (presses, rest[presses] + prices[k * link + presses]));
            let totals: Vec<_> = totals.collect();
            cheapest[cell] = totals.iter().fold(f64::INFINITY, |cheapest, &(_, total)| {
                least(cheapest, total)
            });
            totals.into_iter().for_each(|(presses, total)| {
                extras[k * button + presses] += total - cheapest[cell]
            });
        }
        (cheapest.iter().sum::<f64>() - ROUNDING, extras)
    }

    /// No solution below this node is lighter.
    pub fn least_weight(&self, node: &Node) -> u64 {
        self.bound(node).0.ceil() as u64
    }

    /// Drops the presses that no solution of weight `aim` has. Returns whether there may be one.
    pub fn tighten(&self, node: &mut Node, aim: u64, budget: &Budget) -> Result<bool, Stop> {
        for _ in 0..NODE_ROUNDS {
            self.settle(node, f64::from(1 << DOUBLINGS), NODE_PASSES, budget)?;
            budget.spend(30 * node.weights.len())?;
            let ((bound, extras), mut dropped) = (self.bound(node), false);
            if bound > aim as f64 {
                return Ok(false);
            }
            for (button, extras) in extras.chunks(self.states).enumerate() {
                let kept = (0..).zip(extras).fold(0, |kept, (presses, extra)| {
                    kept | u16::from(bound + extra <= aim as f64) << presses
                });
                if node.allowed[button] & kept == 0 {
                    return Ok(false);
                } else if node.allowed[button] & !kept != 0 {
                    self.restrict(node, button, kept);
                    dropped = true;
                }
            }
            if !dropped && !node.unsettled.contains(&true) {
                break;
            }
        }
        Ok(true)
    }

    /// Each button's likeliest presses, and the button for which they are least likely, of those that have a choice.
    pub fn guess(&self, node: &Node) -> (Vec<u8>, Option<usize>) {
        let likelihood =
            |button: usize, presses: usize| node.likelihoods[self.states * button + presses];
        let likeliest = |button: usize| {
            let allowed = vector::bits(node.allowed[button].into());
            allowed
                .reduce(|best, other| {
                    if likelihood(button, other) > likelihood(button, best) {
                        other
                    } else {
                        best
                    }
                })
                .unwrap_or(0)
        };
        let presses: Vec<u8> = self
            .buttons()
            .map(|button| likeliest(button) as u8)
            .collect();
        let doubt = |button: usize| 1.0 - likelihood(button, presses[button].into());
        let undecided = self
            .buttons()
            .filter(|&button| node.allowed[button].count_ones() > 1);
        let doubtful = undecided.reduce(|best, other| {
            if doubt(other) > doubt(best) {
                other
            } else {
                best
            }
        });
        (presses, doubtful)
    }

    pub fn is_solution(&self, presses: &[u8]) -> bool {
        self.effects
            .sum_rows(presses.iter().copied().enumerate(), self.states as u8)
            == self.change
    }
}
