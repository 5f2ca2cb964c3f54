//! A 64-bit summary of a state, for telling whether two runs agree. It is no defence against forgery.

use crate::space::Point;

#[derive(Clone, Copy, Debug, Default)]
pub struct Digest(u64);

impl Digest {
    /// One round of SplitMix64.
    pub fn word(&mut self, word: impl Into<u64>) -> &mut Self {
        let z = (self.0 ^ word.into()).wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        self.0 = z ^ (z >> 31);
        self
    }

    pub fn number(&mut self, number: f64) -> &mut Self {
        self.word(number.to_bits())
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        text.bytes().fold(self, Self::word)
    }

    pub fn point(&mut self, point: Point) -> &mut Self {
        self.number(point.x).number(point.y)
    }

    pub fn optional(&mut self, word: Option<impl Into<u64>>) -> &mut Self {
        self.word(word.is_some()).word(word.map_or(0, Into::into))
    }

    /// The digest as a number from 0 up to 1.
    pub fn fraction(self) -> f64 {
        crate::rng::fraction_of(self.0)
    }
}

impl From<u64> for Digest {
    fn from(bits: u64) -> Self {
        Self(bits)
    }
}

impl From<Digest> for u64 {
    fn from(digest: Digest) -> Self {
        digest.0
    }
}

impl std::fmt::Display for Digest {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
