//! A text as it was written. Whatever could not be read is `Broken`, and has been reported.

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
}

impl<'t> Declaration<'t> {
    pub fn name(&self) -> Option<Name<'t>> {
        match *self {
            Self::Setting { name, .. }
            | Self::Variable { name, .. }
            | Self::Def { name, .. }
            | Self::Sense { name, .. }
            | Self::Action { name, .. } => Some(name).filter(|name| !name.text.is_empty()),
            Self::EachTick(..) | Self::OnBirth(..) | Self::Plot { .. } => None,
        }
    }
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
}

pub struct Branch<'t> {
    pub span: Span,
    pub condition: Option<Expr<'t>>,
    pub body: Block<'t>,
}

/// `NAME in range(COUNT) if CONDITION`.
pub struct Group<'t> {
    pub member: Name<'t>,
    pub count: Expr<'t>,
    pub condition: Option<Expr<'t>>,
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
