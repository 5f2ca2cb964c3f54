//! What the functions give. Saved links depend on every bit of it.

use std::f64::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Abs,
    Sign,
    Floor,
    Ceil,
    Round,
    Sqrt,
    Exp,
    Log,
    Sin,
    Cos,
    Tan,
    Tanh,
    IsNan,
}

impl Unary {
    #[inline]
    pub fn of(self, x: f64) -> f64 {
        match self {
            Self::Negate => -x,
            Self::Abs => x.abs(),
            Self::Sign if x == 0.0 => 0.0,
            Self::Sign => x.signum(),
            Self::Floor => x.floor(),
            Self::Ceil => x.ceil(),
            Self::Round => libm::round(x),
            Self::Sqrt => x.sqrt(),
            Self::Exp => libm::exp(x),
            Self::Log => libm::log(x),
            Self::Sin => libm::sin(x),
            Self::Cos => libm::cos(x),
            Self::Tan => libm::tan(x),
            Self::Tanh => libm::tanh(x),
            Self::IsNan => x.is_nan().into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    /// These two pass over a NaN, as libm's do.
    Min,
    Max,
    /// These two keep a NaN on the left.
    AtLeast,
    AtMost,
    Power,
    Remainder,
    /// These two are of the vector with these parts.
    Length,
    Angle,
}

impl Binary {
    #[inline]
    pub fn of(self, a: f64, b: f64) -> f64 {
        let either = |takes_b| if takes_b { b } else { a };
        match self {
            Self::Min => either((b < a) | a.is_nan()),
            Self::Max => either((b > a) | a.is_nan()),
            Self::AtLeast => either(a < b),
            Self::AtMost => either(a > b),
            Self::Power => libm::pow(a, b),
            Self::Remainder => remainder(a, b),
            Self::Length => (a * a + b * b).sqrt(),
            Self::Angle => libm::atan2(b, a),
        }
    }
}

/// Zero stays zero.
#[inline]
pub fn unit(x: f64, y: f64) -> (f64, f64) {
    match Binary::Length.of(x, y) {
        0.0 => (0.0, 0.0),
        length => (x / length, y / length),
    }
}

/// Python's: it has the sign of the divisor.
fn remainder(a: f64, b: f64) -> f64 {
    match libm::fmod(a, b) {
        0.0 => 0f64.copysign(b),
        rest if (rest < 0.0) != (b < 0.0) => rest + b,
        rest => rest,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    /// From the first, and never the second.
    Between,
    /// With this mean and standard deviation.
    Normal,
}

impl Draw {
    /// `random` gives numbers from 0 up to 1.
    #[inline]
    pub fn of(self, a: f64, b: f64, mut random: impl FnMut() -> f64) -> f64 {
        match self {
            // Rounding can reach `b`, which is left out.
            Self::Between => {
                let drawn = a + (b - a) * random();
                if drawn == b && drawn.is_finite() { a } else { drawn }
            }
            // Box and Muller's method.
            Self::Normal => a + b * ((-2.0 * libm::log(1.0 - random())).sqrt() * libm::cos(TAU * random())),
        }
    }
}
