//! A text that has been checked: every name is a number, and every expression has a type.

use crate::maths::{Binary, Draw, Unary};
use crate::physics::Breeds;
use crate::verbs::Verb;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Type {
    Number,
    Truth,
    Vector,
    /// One of the kind with this index, or `none`. It may be a thing.
    Creature(u8),
    /// Of `none` by itself.
    Nobody,
    /// What a def gives if it returns no value.
    #[default]
    Nothing,
    /// Of something that has been complained of. It fits anywhere.
    Unknown,
}

impl Type {
    /// How many numbers hold one.
    pub fn width(self) -> usize {
        if self == Self::Vector { 2 } else { 1 }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Truth => "true or false",
            Self::Vector => "a vector",
            Self::Creature(_) => "a creature or a thing",
            Self::Nobody => "`none`",
            Self::Nothing | Self::Unknown => "no value",
        }
    }

    /// A truth counts as 1 or 0.
    pub fn fits(self, wanted: Self) -> bool {
        self == wanted
            || self == Self::Unknown
            || wanted == Self::Unknown
            || matches!((self, wanted), (Self::Truth, Self::Number) | (Self::Nobody, Self::Creature(_)))
    }

    pub fn is_creature(self) -> bool {
        matches!(self, Self::Creature(_) | Self::Nobody)
    }

    /// What can hold either, if anything can.
    pub fn joined(self, other: Self) -> Option<Self> {
        if self == Self::Unknown || other == Self::Unknown {
            return Some(Self::Unknown);
        }
        [self, other].into_iter().find(|&it| self.fits(it) && other.fits(it))
    }
}

/// A place in the text, by its number. It stays the same when only comments or layout change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site(pub(crate) u32);

/// A def, a sense, an action, a starting value, or any other block or formula. It calls only earlier ones.
#[derive(Default)]
pub struct Function {
    /// Its parameters come first.
    pub locals: Vec<Type>,
    pub parameter_count: usize,
    pub body: Vec<Statement>,
    pub result: Type,
    pub site: Site,
    /// What running it costs, apart from its calls and the rounds of its loops.
    pub steps: u32,
}

pub enum Statement {
    /// What follows is on this line.
    Line(Site),
    Set(usize, Expr),
    Store(Cell, Expr),
    /// Each condition with its block, and then the block for none.
    If(Vec<Branch>, Vec<Statement>),
    For(Group, Vec<Statement>),
    Return(Option<Expr>),
    Need(Site, Expr),
    Do(Site, u32, Vec<Expr>),
    Call(Expr),
    With(Expr, Vec<Statement>),
    Spawn(Spawn),
    /// Leaves the function, or the innermost `with`, if `me` has died.
    StopIfDead,
}

pub struct Spawn {
    pub site: Site,
    pub breeds: Breeds,
    /// With none, anywhere.
    pub place: Option<Expr>,
    /// With whether the text names it. If not, it is the spawner, and counts only if it is of those breeds.
    pub parent: Option<(Expr, bool)>,
}

pub struct Branch {
    pub site: Site,
    pub condition: Expr,
    pub body: Vec<Statement>,
}

/// A variable, or one number of a list.
#[derive(Clone)]
pub struct Cell {
    pub site: Site,
    /// Among a creature's numbers.
    pub offset: usize,
    /// The index, and the length of the list.
    pub element: Option<(Box<Expr>, usize)>,
    pub owner: Owner,
}

#[derive(Clone)]
pub enum Owner {
    Me,
    World,
    /// In behaviours, where no creature is a value.
    Parent,
    Other(Box<Expr>),
}

#[derive(Clone)]
pub enum Source {
    Range(Expr),
    /// The radius, and then the one who asks.
    Kind(Breeds, [Expr; 2]),
}

#[derive(Clone)]
pub struct Group {
    pub site: Site,
    /// A local.
    pub member: usize,
    pub source: Source,
    pub condition: Option<Expr>,
    /// What each round costs.
    pub steps: u32,
}

#[derive(Clone)]
pub struct Expr {
    pub ty: Type,
    pub site: Site,
    pub node: Node,
}

#[derive(Clone)]
pub enum Node {
    Number(f64),
    Local(usize),
    Setting(usize),
    Tick,
    /// One of the world's.
    Sense(u32),
    Load(Cell),
    Call(usize, Vec<Expr>),
    Me,
    Parent,
    /// With up to two operands.
    Board(Verb, Vec<Expr>),
    /// A call or a `kill`, after which `me` may be dead.
    Deadly(Box<Expr>),
    /// It faults on NaN.
    Sensed(Box<Expr>),
    Apply(Operation, Vec<Expr>),
    Compare(Comparison, Box<[Expr; 2]>),
    Not(Box<Expr>),
    /// `or` stops early at true, and `and` at false.
    Logic {
        stops_at: bool,
        operands: Box<[Expr; 2]>,
    },
    Choice(Box<[Expr; 3]>),
    Gather(Gathering, Option<Box<Expr>>, Box<Group>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    /// These first two go through a vector's parts in turn.
    Arithmetic(Arithmetic),
    Unary(Unary),
    /// Of two numbers or more, from the left.
    Binary(Binary),
    Draw(Draw),
    Clamp,
    Vector,
    Polar,
    Part(u32),
    Length,
    Unit,
    Angle,
    Dot,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// The orders of two numbers for which it holds: a bit each for less, equal and greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison(pub u8);

impl Comparison {
    pub const NEVER: Self = Self(0);
    pub const LESS: Self = Self(0b001);
    pub const EQUAL: Self = Self(0b010);
    pub const GREATER: Self = Self(0b100);

    /// Takes one of the six operators.
    pub fn written(operator: &str) -> Self {
        match operator {
            "<" => Self::LESS,
            "==" => Self::EQUAL,
            ">" => Self::GREATER,
            ">=" => Self::LESS.opposite(),
            "!=" => Self::EQUAL.opposite(),
            _ => Self::GREATER.opposite(),
        }
    }

    pub fn opposite(self) -> Self {
        Self(!self.0 & 0b111)
    }

    /// There is no answer for NaN.
    #[inline]
    pub fn holds(self, a: f64, b: f64) -> Option<bool> {
        let order = u8::from(a < b) | u8::from(a == b) << 1 | u8::from(a > b) << 2;
        (order != 0).then_some(order & self.0 != 0)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gathering {
    Count,
    Any,
    OneOf,
    Best,
    Sum,
    Min,
    Max,
    Mean,
}
