//! The teams or the kind that a group is drawn from.

/// One team, or all that a kind holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Breeds {
    pub first: u8,
    pub count: u8,
}

impl Breeds {
    pub fn only(first: u8) -> Self {
        Self { first, count: 1 }
    }

    #[inline]
    pub fn hold(self, breed: u8) -> bool {
        breed.wrapping_sub(self.first) < self.count
    }

    pub fn each(self) -> std::ops::Range<u8> {
        self.first..self.first + self.count
    }
}
