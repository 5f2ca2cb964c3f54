//! A text as it was written. Whatever could not be read is `Broken`, and has been reported.

use crate::physics::Order;
use source::Span;

#[derive(Clone, Copy, Debug)]
pub struct Name<'t> {
    /// Empty where it is missing.
    pub text: &'t str,
    pub span: Span,
}

pub type Block<'t> = Vec<Statement<'t>>;

pub enum Declaration<'t> {
    Setting {
        name: Name<'t>,
        range: Option<Range>,
        help: &'t str,
    },
    Variable {
        name: Name<'t>,
        start: Start<'t>,
    },
    /// Each parameter may have the name of a type.
    Def {
        name: Name<'t>,
        parameters: Vec<(Name<'t>, Option<Name<'t>>)>,
        body: Block<'t>,
    },
    Sense {
        name: Name<'t>,
        phrase: Option<&'t str>,
        body: Block<'t>,
    },
    Action {
        name: Name<'t>,
        /// Only a world's have any.
        parameters: Vec<(Name<'t>, [f64; 2])>,
        label: Option<&'t str>,
        colour: Option<usize>,
        is_helper: bool,
        body: Block<'t>,
    },
    EachTick(Span, Block<'t>),
    OnBirth(Span, Block<'t>),
    /// A metric's name may have points in it.
    Plot {
        title: Name<'t>,
        metrics: Vec<Name<'t>>,
        is_histogram: bool,
    },

    /// The rest stand only at a world's margin.
    Heading(Name<'t>, Heading<'t>),
    Tally {
        name: Name<'t>,
        label: Option<&'t str>,
    },
    Metric {
        name: Name<'t>,
        label: Option<&'t str>,
        body: Block<'t>,
    },
    End {
        key: Name<'t>,
        sentence: &'t str,
        body: Block<'t>,
    },
    AfterTick(Span, Block<'t>),
    Kind(Box<Kind<'t>>),
    Field(Box<Field<'t>>),
}

impl<'t> Declaration<'t> {
    pub fn name(&self) -> Option<Name<'t>> {
        let name = match self {
            Self::Kind(kind) => kind.name,
            Self::Field(field) => field.name,
            Self::Setting { name, .. }
            | Self::Tally { name, .. }
            | Self::Metric { name, .. }
            | Self::Variable { name, .. }
            | Self::Def { name, .. }
            | Self::Sense { name, .. }
            | Self::Action { name, .. } => *name,
            _ => return None,
        };
        (!name.text.is_empty()).then_some(name)
    }
}

pub enum Heading<'t> {
    Title(&'t str),
    About(&'t str),
    Wraps(bool),
    Ticks(u32),
    Order(Order),
}

pub struct Kind<'t> {
    pub name: Name<'t>,
    pub is_species: bool,
    /// Indices into the shapes and the colours.
    pub look: Option<(usize, usize)>,
    pub size: Option<Expr<'t>>,
    pub founders: Option<Expr<'t>>,
    pub place: Option<Expr<'t>>,
    /// Each with its colour.
    pub teams: Vec<(Name<'t>, usize)>,
    pub members: Vec<Declaration<'t>>,
}

pub struct Field<'t> {
    pub name: Name<'t>,
    pub cells: usize,
    /// A colour, and the values at which it is clear and full.
    pub shading: Option<(usize, [f64; 2])>,
    pub start: Option<Expr<'t>>,
    pub diffuse: Option<Expr<'t>>,
    pub next: Option<Expr<'t>>,
}

/// The values that a setting may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub default: f64,
    pub min: f64,
    pub max: f64,
    pub is_whole: bool,
}

pub enum Start<'t> {
    One(Expr<'t>),
    /// So many numbers, each worked out afresh.
    Each(usize, Expr<'t>),
    Listed(Vec<Expr<'t>>),
    /// It holds one of this kind, and starts as `none`.
    Holding(Name<'t>),
}

pub struct Statement<'t> {
    /// Without any block of its own.
    pub span: Span,
    pub step: Step<'t>,
}

pub enum Step<'t> {
    Broken,
    Pass,
    Let(Name<'t>, Expr<'t>),
    /// The operator is the `+` of `+=`.
    Assign {
        target: Expr<'t>,
        operator: Option<&'t str>,
        value: Expr<'t>,
    },
    /// An `else` is a last branch with no condition.
    If(Vec<Branch<'t>>),
    For(Group<'t>, Block<'t>),
    Return(Option<Expr<'t>>),
    Need(Expr<'t>),
    Do(Name<'t>, Vec<Expr<'t>>),
    Alone(Expr<'t>),
    With(Expr<'t>, Block<'t>),
    Spawn {
        kind: Name<'t>,
        place: Option<Expr<'t>>,
        parent: Option<Expr<'t>>,
    },
    /// With nobody named, it is `die`.
    Kill(Option<Expr<'t>>),
}

pub struct Branch<'t> {
    pub span: Span,
    pub condition: Option<Expr<'t>>,
    pub body: Block<'t>,
}

/// `NAME in range(COUNT) if CONDITION`, or `NAME in KIND within RADIUS if CONDITION`.
pub struct Group<'t> {
    /// A kind's members need no name.
    pub member: Name<'t>,
    pub source: Source<'t>,
    pub condition: Option<Expr<'t>>,
}

pub enum Source<'t> {
    Range(Expr<'t>),
    Kind(Name<'t>, Option<Expr<'t>>),
}

pub struct Expr<'t> {
    pub span: Span,
    pub form: Form<'t>,
}

pub enum Form<'t> {
    Broken,
    Number(f64),
    Truth(bool),
    Name(&'t str),
    /// `-`, `not` or `deg`.
    Unary(&'t str, Box<Expr<'t>>),
    Binary(Name<'t>, Box<[Expr<'t>; 2]>),
    /// The condition, then the value if it holds, then the other.
    Choice(Box<[Expr<'t>; 3]>),
    Call(Name<'t>, Vec<Expr<'t>>),
    /// `count(GROUP)`, or `sum(ITEM for GROUP)`.
    Gather(Name<'t>, Option<Box<Expr<'t>>>, Box<Group<'t>>),
    Index(Box<[Expr<'t>; 2]>),
    Member(Box<Expr<'t>>, Name<'t>),
}
