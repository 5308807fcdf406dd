//! How the views of two classes fix a choice, and with it the views of the other two.

use std::ops::BitXor;

use super::class::Class;
use super::linear::{Basis, Linear, column};

/// What one view contributes. The images of two views are XORed.
#[derive(Clone, Copy, Default)]
pub struct Image {
    pub choice: u128,
    /// Two views agree on the bits that their classes share if their syndromes are equal.
    pub syndrome: u64,
    /// The keys of the other two classes' views.
    pub keys: [u32; 2],
}

impl BitXor for Image {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        let keys = [self.keys[0] ^ other.keys[0], self.keys[1] ^ other.keys[1]];
        Self {
            choice: self.choice ^ other.choice,
            syndrome: self.syndrome ^ other.syndrome,
            keys,
        }
    }
}

pub struct Pairing {
    /// The class that scores most, the runner-up, and the other two.
    pub first: usize,
    pub second: usize,
    pub others: [usize; 2],
    pub from_first: Linear<Image>,
    pub from_second: Linear<Image>,
    /// Every choice that neither class can see. There are few.
    pub unseen: Vec<Image>,
}

impl Pairing {
    pub fn all(classes: &[Class], nullity: usize) -> Vec<Self> {
        let ordered = (0..4).flat_map(|first| (0..4).map(move |second| (first, second)));
        ordered
            .filter(|(first, second)| first != second)
            .map(|(first, second)| Self::new(classes, first, second, nullity))
            .collect()
    }

    fn new(classes: &[Class], first: usize, second: usize, nullity: usize) -> Self {
        let other = (0..4)
            .find(|&class| class != first && class != second)
            .expect("there are four classes");
        let others = [other, 6 - first - second - other];

        // Extend the first class's forms by the second's to a basis, and note those that repeat.
        let mut basis = Basis::new();
        let (mut shared, mut places) = (Vec::new(), Vec::new());
        for &form in classes[first].forms.iter().chain(&classes[second].forms) {
            let (rank, sum) = (basis.members.len(), basis.express(form));
            places.push(if basis.members.len() > rank {
                Ok(rank)
            } else {
                Err(shared.len())
            });
            shared.extend((basis.members.len() == rank).then_some(sum));
        }
        let seen = basis.members.len();
        let units: Vec<u128> = (0..nullity).map(|bit| basis.express(1 << bit)).collect();

        // The choice on which one member of the basis is 1, and all others 0.
        let dual = |member: usize| {
            let choice = column(&units, member);
            let keys =
                others.map(|other| classes[other].key.apply(classes[other].view.apply(choice)));
            Image {
                choice,
                syndrome: column(&shared, member) as u64,
                keys,
            }
        };
        let image = |place: &Result<usize, usize>| match *place {
            Ok(member) => dual(member),
            Err(repeat) => Image {
                syndrome: 1 << repeat,
                ..Image::default()
            },
        };
        let images: Vec<Image> = places.iter().map(image).collect();
        let (from_first, from_second) = images.split_at(classes[first].forms.len());
        let free = Linear::new(&(seen..nullity).map(dual).collect::<Vec<_>>());
        let unseen = (0..1u64 << (nullity - seen))
            .map(|bits| free.apply(bits))
            .collect();
        Self {
            first,
            second,
            others,
            from_first: Linear::new(from_first),
            from_second: Linear::new(from_second),
            unseen,
        }
    }
}
