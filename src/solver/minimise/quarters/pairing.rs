//! How the views of two classes fix a choice, and with it the views of the other two.
//!
//! The forms of both classes are extended to a basis of all forms, so a value for each member of it
//! is one choice. A bit of a view gives either a member's value or, if its form is a sum of earlier
//! ones, a check on those. The few members that neither class has may take any value.
//!
//! All of this is linear. So each view is mapped once, to an [`Image`], and a pair costs one XOR.

use std::ops::BitXor;

use super::class::{CLASSES, Class};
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
        Self {
            choice: self.choice ^ other.choice,
            syndrome: self.syndrome ^ other.syndrome,
            keys: [self.keys[0] ^ other.keys[0], self.keys[1] ^ other.keys[1]],
        }
    }
}

pub struct Pairing {
    /// The class that scores most, and the runner-up.
    pub first: usize,
    pub second: usize,
    /// The *third* and the *fourth* class. They are in the order of their numbers, not of scores.
    pub others: [usize; 2],
    /// From a view of either class to its image.
    pub from_first: Linear<Image>,
    pub from_second: Linear<Image>,
    /// Every choice that neither class can see. There are few.
    pub unseen: Vec<Image>,
}

impl Pairing {
    /// A pairing for each class as the first, with each other class as the second.
    pub fn all(classes: &[Class], nullity: usize) -> Vec<Self> {
        let mut pairings = Vec::new();
        for first in 0..CLASSES {
            for second in (0..CLASSES).filter(|&second| second != first) {
                pairings.push(Self::new(classes, first, second, nullity));
            }
        }
        pairings
    }

    fn new(classes: &[Class], first: usize, second: usize, nullity: usize) -> Self {
        let others: Vec<usize> = (0..CLASSES)
            .filter(|&class| class != first && class != second)
            .collect();
        let others = [others[0], others[1]];
        let key = |class: &Class, choice: u128| class.key.apply(class.view.apply(choice));
        let keys_of = |choice: u128| others.map(|other| key(&classes[other], choice));

        let forms = [&classes[first].forms[..], &classes[second].forms].concat();
        let images = BitImages::new(&forms, nullity, keys_of);
        let (of_first, of_second) = images.seen.split_at(classes[first].rank());
        let from_unseen = Linear::new(&images.unseen);
        let unseen = (0..1u64 << images.unseen.len())
            .map(|bits| from_unseen.apply(bits))
            .collect();
        Self {
            first,
            second,
            others,
            from_first: Linear::new(of_first),
            from_second: Linear::new(of_second),
            unseen,
        }
    }
}

/// What the value of one form tells.
enum Role {
    /// It is the value of this member of the basis.
    Member(usize),
    /// It must equal a sum of members' values. This bit of the syndrome is their difference.
    Check(usize),
}

/// The images of single bits, of which all other images are sums.
struct BitImages {
    /// One for each form.
    seen: Vec<Image>,
    /// One for each bit of a choice that the forms leave open.
    unseen: Vec<Image>,
}

impl BitImages {
    fn new(forms: &[u128], nullity: usize, keys_of: impl Fn(u128) -> [u32; 2]) -> Self {
        let mut basis = Basis::new();
        let mut roles = Vec::new();
        // For each check, the members whose sum it repeats.
        let mut checks = Vec::new();
        for &form in forms {
            let rank = basis.rank();
            let members = basis.express(form);
            if basis.rank() > rank {
                roles.push(Role::Member(rank));
            } else {
                roles.push(Role::Check(checks.len()));
                checks.push(members);
            }
        }
        let seen_rank = basis.rank();

        // Each bit of a choice is a form too. Expressing them all completes the basis, and tells
        // which members' values sum to each bit.
        let mut choice_bits = Vec::new();
        for bit in 0..nullity {
            let members = basis.express(1 << bit);
            choice_bits.push(members);
        }
        debug_assert_eq!(basis.rank(), nullity);

        // Setting one member to 1 flips every bit of the choice, and every check, that sums it.
        let of_member = |member: usize| {
            let choice = column(&choice_bits, member);
            Image {
                choice,
                syndrome: column(&checks, member) as u64,
                keys: keys_of(choice),
            }
        };
        let of_role = |role: &Role| match *role {
            Role::Member(member) => of_member(member),
            Role::Check(check) => Image {
                syndrome: 1 << check,
                ..Image::default()
            },
        };
        Self {
            seen: roles.iter().map(of_role).collect(),
            unseen: (seen_rank..nullity).map(of_member).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_views_that_agree_give_their_choice() {
        // Of the bits a, b, c and d, lowest first, one class sees a and b, and the other sees a + b
        // and b + c. Neither sees d.
        let images = BitImages::new(&[0b0001, 0b0010, 0b0011, 0b0110], 4, |_| [0; 2]);
        let first = Linear::new(&images.seen[..2]);
        let second = Linear::new(&images.seen[2..]);

        // With a = 0, b = 1 and c = 0, the views are (0, 1) and (1, 1).
        let pair = first.apply(0b10u8) ^ second.apply(0b11u8);
        assert_eq!(pair.syndrome, 0);
        assert_eq!(pair.choice, 0b0010);

        // No choice has a = 0 and b = 1, yet a + b = 0.
        assert_ne!(first.apply(0b10u8).syndrome, second.apply(0b10u8).syndrome);

        assert_eq!(images.unseen.len(), 1);
        assert_eq!(images.unseen[0].choice, 0b1000);
    }
}
