//! The 600 × 600 board, either bounded or wrapping at its edges.

use serde::{Deserialize, Serialize};
use std::ops::{Add, Mul, Sub};

pub use script::physics::SIZE;

/// A place, or the offset between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn length_squared(self) -> f64 {
        self.x * self.x + self.y * self.y
    }

    pub fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self::new(change(self.x), change(self.y))
    }

    /// The offset to `target` the shortest way round a wrapping board.
    #[inline]
    pub fn way_round_to(self, target: Self) -> Self {
        (target - self).map(|d| d + wrap_shift(d + SIZE / 2.0))
    }

    /// Brings a place that lies less than one board outside back in at the far edge.
    #[inline]
    pub fn wrapped(self) -> Self {
        self.map(|x| x + wrap_shift(x))
    }

    pub fn clamped(self) -> Self {
        self.map(|x| x.clamp(0.0, SIZE))
    }

    /// A finite place, brought onto a board that wraps or has walls.
    #[inline]
    pub fn settled(self, wraps: bool) -> Self {
        if !wraps {
            return self.clamped();
        }
        // Rounding can carry a place just short of 0 to the far edge itself, and a huge one anywhere.
        let on_board = |x: f64| Some(x).filter(|x| (0.0..SIZE).contains(x));
        self.map(|x| on_board(x).or_else(|| on_board(x - SIZE * (x / SIZE).floor())).unwrap_or(0.0))
    }

    #[inline]
    pub fn way_to(self, target: Self, wraps: bool) -> Self {
        if wraps { self.way_round_to(target) } else { target - self }
    }

    /// This offset cut to one stride, or `None` if a stride covers it.
    #[inline]
    pub fn stride(self, speed: f64) -> Option<Self> {
        let length = self.length();
        (length > speed).then(|| self * (speed / length))
    }
}

/// Written without branches, since a random walk makes them unpredictable.
#[inline]
fn wrap_shift(x: f64) -> f64 {
    (if x < 0.0 { SIZE } else { 0.0 }) - (if x >= SIZE { SIZE } else { 0.0 })
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        self.map(|x| x * factor)
    }
}
