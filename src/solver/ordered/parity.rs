//! A sharper bound for two states, where buttons move each other's cells mutually.
//!
//! A cell's state when it is pressed is its first state plus the earlier presses that moved it. Summed over
//! all presses, each pair of neighbouring presses counts once, whichever comes first. So the order has no
//! say in whether the number of lit presses is odd, nor in that of unlit ones. That holds for each *cluster*
//! of neighbouring pressed buttons alone.
//!
//! In the mode `lit`, a cluster that needs an odd number of unlit presses is thus hopeless. The only cure is
//! to press some button in it or beside it twice more, which joins the clusters around that button and turns
//! their parity over. The fewest such *doubles* that cure every cluster is nearly always the true excess
//! over the free minimum.

use super::word_rules::{State, WordRules};
use crate::budget::{Budget, Stop};
use crate::puzzle::Mode;
use crate::solver::ring::Ring;
use crate::solver::vector::bits;

pub struct Parity {
    /// For each lane, the other buttons that its button moves.
    neighbours: [u64; 64],
    /// Whether each button moves its own cell. If none does, doubles change no parity.
    moves_itself: bool,
    /// The most odd clusters that one double cures.
    most_cured: u32,
}

#[derive(Clone, Copy)]
pub struct Cluster {
    /// Its buttons, and their neighbours.
    reach: u64,
    /// Whether it has an odd number of unlit presses, and of lit ones.
    is_odd: [bool; 2],
}

/// How many of the next `moves` presses are unlit, and how many are lit.
fn kinds(mode: Mode, moves: u32) -> [u32; 2] {
    let first = if mode.turned() == mode {
        moves
    } else {
        moves.div_ceil(2)
    };
    if mode.allows(true) {
        [moves - first, first]
    } else {
        [first, moves - first]
    }
}

fn odd(clusters: &[Cluster], kind: usize) -> u32 {
    clusters
        .iter()
        .filter(|cluster| cluster.is_odd[kind])
        .count() as u32
}

impl Parity {
    pub fn of<R: Ring>(rules: &WordRules<R>) -> Option<Self> {
        let seats: u64 = rules.buttons.iter().map(|button| 1 << button.lane).sum();
        let (mut neighbours, mut selves) = ([0; 64], 0);
        for button in &rules.buttons {
            let (moved, own) = (R::nonzero(&button.effect), 1 << button.lane);
            (neighbours[button.lane], selves) = (moved & seats & !own, selves | moved & own);
        }
        let is_mutual = bits(seats)
            .all(|lane| bits(neighbours[lane]).all(|other| neighbours[other] >> lane & 1 == 1));
        let degree = neighbours
            .iter()
            .map(|near| near.count_ones())
            .max()
            .unwrap_or(0);
        (rules.ring.states() == 2 && is_mutual && (selves == 0 || selves == seats)).then_some(
            Self {
                neighbours,
                moves_itself: selves != 0,
                most_cured: degree.saturating_sub(1) | 1,
            },
        )
    }

    #[inline(always)]
    fn clusters(&self, lit: u64, mut route: u64, clusters: &mut Vec<Cluster>) {
        clusters.clear();
        while route != 0 {
            let (mut members, mut reach, mut pairs) = (0u64, route & route.wrapping_neg(), 0);
            while reach & route != 0 {
                let lane = (reach & route).trailing_zeros() as usize;
                pairs ^= self.neighbours[lane] & members;
                (members, reach, route) = (
                    members | 1 << lane,
                    reach | self.neighbours[lane],
                    route ^ 1 << lane,
                );
            }
            let is_odd = [!lit, lit].map(|cells| (cells & members ^ pairs).count_ones() % 2 == 1);
            clusters.push(Cluster { reach, is_odd });
        }
    }

    /// Whether the whole of a `route` and so many doubles has the parity that the mode needs.
    pub fn agrees<R: Ring>(
        &self,
        state: &State<R>,
        route: &R::Word,
        doubles: u32,
        scratch: &mut Vec<Cluster>,
    ) -> bool {
        self.clusters(R::nonzero(&state.0), R::nonzero(route), scratch);
        let unlit = kinds(state.1, R::weight(route) + 2 * doubles)[0];
        (odd(scratch, 0) + unlit + if self.moves_itself { doubles } else { 0 }).is_multiple_of(2)
    }

    /// How many clusters of a route need a kind of press that never comes.
    pub fn hopeless<R: Ring>(
        &self,
        state: &State<R>,
        route: &R::Word,
        scratch: &mut Vec<Cluster>,
    ) -> u32 {
        self.clusters(R::nonzero(&state.0), R::nonzero(route), scratch);
        let presses = kinds(state.1, R::weight(route));
        (0..2)
            .map(|kind| odd(scratch, kind).saturating_sub(presses[kind]))
            .sum()
    }

    /// Fails to hold only if no order of a route and so many doubles is legal.
    #[inline(always)]
    pub fn admits<R: Ring>(
        &self,
        state: &State<R>,
        route: &R::Word,
        doubles: u32,
        scratch: &mut Vec<Cluster>,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        if !self.agrees::<R>(state, route, doubles, scratch) {
            return Ok(false);
        }
        if !self.moves_itself && doubles > 0 {
            return Ok(true);
        }
        let presses = kinds(state.1, R::weight(route) + 2 * doubles);
        match presses.iter().position(|&count| count == 0) {
            Some(kind) => self.can_cure(scratch, 0, kind, doubles, &mut { MOST_TRIES }, budget),
            None => {
                Ok((0..2)
                    .all(|kind| odd(scratch, kind) <= presses[kind] + doubles * self.most_cured))
            }
        }
    }

    /// Whether so many doubles can make even the clusters from `first` on. Those of deeper tries are
    /// stacked after them.
    fn can_cure(
        &self,
        stack: &mut Vec<Cluster>,
        first: usize,
        kind: usize,
        doubles: u32,
        tries: &mut u32,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let (count, end) = (odd(&stack[first..], kind), stack.len());
        if count <= doubles || count > doubles * self.most_cured || *tries == 0 {
            return Ok(count <= doubles * self.most_cured);
        }
        *tries -= 1;
        budget.spend(100 * (end - first))?;
        // Some double must touch each odd cluster, so try those at the one that has the fewest.
        let reaches = stack[first..]
            .iter()
            .filter(|cluster| cluster.is_odd[kind])
            .map(|cluster| cluster.reach);
        for lane in bits(reaches.min_by_key(|reach| reach.count_ones()).unwrap_or(0)) {
            let mut joined = Cluster {
                reach: self.neighbours[lane] | 1 << lane,
                is_odd: [true; 2],
            };
            for at in first..end {
                match stack[at] {
                    cluster if cluster.reach >> lane & 1 == 0 => stack.push(cluster),
                    cluster => {
                        (joined.reach, joined.is_odd[kind]) = (
                            joined.reach | cluster.reach,
                            joined.is_odd[kind] ^ cluster.is_odd[kind],
                        )
                    }
                }
            }
            stack.push(joined);
            if self.can_cure(stack, end, kind, doubles - 1, tries, budget)? {
                return Ok(true);
            }
            stack.truncate(end);
        }
        Ok(false)
    }
}

/// After this many tries, a cure is taken to exist. That only weakens the bound.
const MOST_TRIES: u32 = 10_000;
