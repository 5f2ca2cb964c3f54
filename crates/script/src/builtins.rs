//! The functions and values that every text has.

use crate::maths::{Binary, Draw, Unary};
use crate::tree::Type::{self, Number, Truth, Vector};
use crate::tree::{Gathering, Operation};
use std::f64::consts::PI;

/// The steps that a function such as `sin` or `^` costs, where `+` costs one.
pub const SLOW: u32 = 25;

pub struct Builtin {
    pub name: &'static str,
    pub parameters: &'static [Type],
    pub result: Type,
    pub meaning: Lowering,
    pub steps: u32,
    pub help: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lowering {
    Plain(Operation),
    /// These are written in terms of `random(a, b)`.
    Random,
    Chance,
    Anywhere,
}

impl Builtin {
    pub fn draws(&self) -> bool {
        matches!(
            self.meaning,
            Lowering::Plain(Operation::Draw(_)) | Lowering::Random | Lowering::Chance | Lowering::Anywhere
        )
    }

    /// `min` and `max` take any number from two up.
    pub fn takes(&self, count: usize) -> bool {
        count == self.parameters.len()
            || count > 2 && matches!(self.meaning, Lowering::Plain(Operation::Binary(_)))
    }
}

const fn plain(
    name: &'static str,
    parameters: &'static [Type],
    result: Type,
    operation: Operation,
    steps: u32,
    help: &'static str,
) -> Builtin {
    Builtin { name, parameters, result, meaning: Lowering::Plain(operation), steps, help }
}

const fn unary(name: &'static str, function: Unary, steps: u32, help: &'static str) -> Builtin {
    plain(name, &[Number], Number, Operation::Unary(function), steps, help)
}

const TWO: &[Type] = &[Number, Number];

/// A name may stand twice, with different numbers of parameters.
#[rustfmt::skip]
pub static BUILTINS: [Builtin; 27] = [
    unary("abs", Unary::Abs, 1, "`abs(x)` is x without its sign."),
    unary("sign", Unary::Sign, 1, "`sign(x)` is −1, 0 or 1."),
    unary("floor", Unary::Floor, 2, "`floor(x)` rounds down."),
    unary("ceil", Unary::Ceil, 2, "`ceil(x)` rounds up."),
    unary("round", Unary::Round, 3, "`round(x)` is the nearest whole number. Halves go away from zero."),
    unary("sqrt", Unary::Sqrt, 3, "`sqrt(x)` is the square root."),
    unary("exp", Unary::Exp, SLOW, "`exp(x)` is e to the power x."),
    unary("log", Unary::Log, SLOW, "`log(x)` is the natural logarithm."),
    unary("sin", Unary::Sin, SLOW, "`sin(angle)`, in radians."),
    unary("cos", Unary::Cos, SLOW, "`cos(angle)`, in radians."),
    unary("tan", Unary::Tan, SLOW, "`tan(angle)`, in radians."),
    unary("tanh", Unary::Tanh, SLOW, "`tanh(x)` squashes x to between −1 and 1."),
    plain("is_nan", &[Number], Truth, Operation::Unary(Unary::IsNan), 1, "`is_nan(x)` is true if x is not a number, as 0 / 0 is not."),
    plain("min", TWO, Number, Operation::Binary(Binary::Min), 1, "`min(a, b, …)`, or `min(q[i] for i in range(3))`, is the least."),
    plain("max", TWO, Number, Operation::Binary(Binary::Max), 1, "`max(a, b, …)`, or `max(q[i] for i in range(3))`, is the greatest."),
    plain("clamp", &[Number; 3], Number, Operation::Clamp, 2, "`clamp(x, low, high)` keeps x between the two."),
    Builtin { name: "random", parameters: &[], result: Number, meaning: Lowering::Random, steps: 5,
        help: "`random()` is from 0 up to 1, and `random(a, b)` from a up to b." },
    plain("random", TWO, Number, Operation::Draw(Draw::Between), 5, ""),
    plain("normal", TWO, Number, Operation::Draw(Draw::Normal), 2 * SLOW, "`normal(mean, sd)` is drawn from a bell curve."),
    Builtin { name: "chance", parameters: &[Number], result: Truth, meaning: Lowering::Chance, steps: 5,
        help: "`chance(p)` is true with probability p." },
    Builtin { name: "anywhere", parameters: &[], result: Vector, meaning: Lowering::Anywhere, steps: 10,
        help: "`anywhere()` is a random place on the board." },
    plain("vec", TWO, Vector, Operation::Vector, 1, "`vec(x, y)` is a vector. Its parts are `.x` and `.y`."),
    plain("polar", TWO, Vector, Operation::Polar, 2 * SLOW, "`polar(length, angle)` is a vector."),
    plain("length", &[Vector], Number, Operation::Length, 5, "`length(v)` is how long a vector is."),
    plain("unit", &[Vector], Vector, Operation::Unit, 8, "`unit(v)` has v's direction and length 1. Zero stays zero."),
    plain("angle", &[Vector], Number, Operation::Angle, SLOW, "`angle(v)` is a vector's direction, from −pi to pi."),
    plain("dot", &[Vector, Vector], Number, Operation::Dot, 3, "`dot(u, v)` is the dot product."),
];

/// `min` and `max` have their help above. The first is only for worlds.
#[rustfmt::skip]
pub const GATHERINGS: [(&str, Gathering, &str); 9] = [
    ("nearest", Gathering::Best, "`nearest(KIND)`, or `nearest(KIND within 50)`, is the closest other one, or `none`."),
    ("count", Gathering::Count, "`count(i in range(3) if q[i] > 0)` is how many there are."),
    ("any", Gathering::Any, "`any(i in range(3) if q[i] > 0)` is true if there is one."),
    ("one_of", Gathering::OneOf, "`one_of(i in range(3))` is one of them, at random."),
    ("best", Gathering::Best, "`best(q[i] for i in range(3))` is the i with the greatest value: the first among equals."),
    ("sum", Gathering::Sum, "`sum(q[i] for i in range(3))` adds them up."),
    ("mean", Gathering::Mean, "`mean(q[i] for i in range(3))` is their mean."),
    ("min", Gathering::Min, ""),
    ("max", Gathering::Max, ""),
];

pub const CONSTANTS: [(&str, f64, &str); 2] = [("pi", PI, "3.14159…"), ("inf", f64::INFINITY, "Infinity.")];
pub const TICK: (&str, &str) = ("tick", "The number of the tick now running. The first is 1.");
