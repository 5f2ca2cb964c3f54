//! What only a world's code can say: creatures and their properties, movement, fields, births and deaths.

use super::checker::{Checker, Meaning, Role};
use super::effects::Effect;
use crate::faculties::{FACULTIES, FIELD_FUNCTIONS, Faculty, PROPERTIES};
use crate::physics::Breeds;
use crate::syntax::{self, Form, Name};
use crate::tree::Type::{self, Nothing, Number, Unknown, Vector};
use crate::tree::{Expr, Node, Owner, Site, Spawn, Statement};
use crate::verbs::{Aim, Property, Verb};
use source::{Diagnostic, Span};
use std::f64::consts::TAU;

/// In steps. A birth also pays for its starting values.
const BIRTH: u32 = 200;
const DEATH: u32 = 30;

pub fn is_board_function(name: &str) -> bool {
    FACULTIES.iter().any(|it| it.name == name) || FIELD_FUNCTIONS.iter().any(|it| it.0 == name)
}

impl<'t> Checker<'t> {
    pub fn ask(&mut self, span: Span, ty: Type, verb: Verb, operands: Vec<Expr>) -> Expr {
        self.node(span, ty, Node::Board(verb, operands))
    }

    /// `span` is what needs it.
    pub fn me(&mut self, span: Span) -> Expr {
        let Some(kind) = self.scope else {
            let message =
                format!("`{}` needs a creature or a thing, and there is none here", self.written(span));
            let hint = match self.traits.role {
                _ if self.traits.is_for_cell => {
                    "A cell has only its centre, `at`. For a distance, write `length(at - P)`."
                }
                Role::Start => "Use it in a kind's `var`, `def` or blocks.",
                _ => "Move this into a kind, or put it under `with WHO:`.",
            };
            return self.refuse(span, message, hint);
        };
        Expr { ty: Type::Creature(kind), site: self.site(span, Nothing), node: Node::Me }
    }

    pub fn group_called(&mut self, Name { text, span }: Name) -> Option<(u8, Breeds)> {
        let group = self.groups.get(text).copied();
        if group.is_none() && !text.is_empty() {
            let problem = Diagnostic::error(
                span,
                format!("There is no kind or team called `{}`", source::shorten(text)),
            );
            let advice = match self.meaning(text) {
                Some(Meaning::Field(_)) => {
                    "It is a field. `slope(FIELD)` points to where there is more of it."
                }
                _ => "Declare it with `species NAME:` or `thing NAME:`. For numbers, write `range(N)`.",
            };
            let problem = match self.groups.keys().find(|plural| plural.starts_with(text) && text.len() > 2) {
                Some(plural) => problem.hint(format!("Did you mean `{plural}`?")).fix(span, *plural),
                None => self.suggest(problem, text, self.groups.keys().copied(), advice),
            };
            self.problems.push(problem);
        }
        group
    }

    /// A built-in name of worlds.
    pub fn read_board_name(&mut self, name @ Name { text, span }: Name<'t>) -> Option<Expr> {
        Some(match text {
            _ if !self.is_world() => return None,
            "none" => self.node(span, Type::Nobody, Node::Number(0.0)),
            "me" => self.me(span),
            "parent" => match self.scope.filter(|_| self.traits.role == Role::OnBirth) {
                Some(_) => self.node(span, Type::Creature(self.traits.kind?), Node::Parent),
                None => self.refuse(
                    span,
                    "`parent` is known only under `on birth:`",
                    "Copy what you need into a variable there.",
                ),
            },
            _ if self.groups.contains_key(text) => self.refuse(
                span,
                format!("`{text}` is a whole kind, and one value belongs here"),
                format!("Write `count({text})` or `nearest({text})`, or go through them with `for one in {text}:`. `spawn {text}` adds one."),
            ),
            _ if PROPERTIES.iter().any(|it| it.0 == text) => {
                let me = self.me(span);
                self.property(span, me, name)?
            }
            _ => return None,
        })
    }

    fn property(&mut self, span: Span, who: Expr, name: Name) -> Option<Expr> {
        let &(_, property, ty, steps, _) = PROPERTIES.iter().find(|it| it.0 == name.text)?;
        self.spend(steps);
        Some(self.ask(span, ty, Verb::Read(property), vec![who]))
    }

    /// `who.NAME`, or one number of it.
    pub fn part_of(&mut self, span: Span, who: Expr, kind: u8, name: Name<'t>, index: Option<Expr>) -> Expr {
        self.taint(span, Effect::Surveys);
        let (text, kinds) = (name.text, &self.module.physics.kinds[usize::from(kind)].name.clone());
        match self.members.get(&(kind, text)).copied() {
            Some(Meaning::Variable(scope, variable)) => {
                self.spend(3);
                self.load(span, (scope, variable), index, Owner::Other(who.into()))
            }
            Some(Meaning::Broken) => self.unknown(span),
            Some(_) => self.refuse(
                span,
                format!("`{text}` is not a variable, so only one of the {kinds} can use it"),
                "Put it under `with WHO:`, or keep its value in a `var`.",
            ),
            None if let Some(place) = self.declared.get(&(Some(kind), text)) => {
                let message = format!("`{text}` is declared below, on line {}", place.start.line);
                self.refuse(name.span, message, "Move that kind, or that line, above this one.")
            }
            None if let Some(Meaning::Field(_)) = self.meaning(text) => self.refuse(
                span,
                format!("`{text}` is a field"),
                format!("For the cell under somebody, write `{text}(WHO)`."),
            ),
            None if index.is_none()
                && let Some(property) = self.property(span, who, name) =>
            {
                property
            }
            None => {
                let problem =
                    Diagnostic::error(name.span, format!("The {kinds} have no `{}`", source::shorten(text)));
                let own = self.members_of(Some(kind)).variables.iter().map(|it| it.name.as_str());
                let advice = if matches!(text, "x" | "y") {
                    "Write `.at.x` or `.at.y`."
                } else {
                    "Declare it there with `var`."
                };
                self.report(self.suggest(problem, text, own.chain(PROPERTIES.iter().map(|it| it.0)), advice))
            }
        }
    }

    /// A creature, a thing or a place.
    fn aim(&mut self, written: &syntax::Expr<'t>) -> (Aim, Expr) {
        let value = self.value(written);
        if value.ty.is_creature() {
            return (Aim::Creature, value);
        }
        if !value.ty.fits(Vector) {
            let message = format!(
                "`{}` is {}, but somebody or somewhere belongs here",
                self.written(written.span),
                value.ty.noun()
            );
            self.refuse(written.span, message, "Write `nearest(KIND)`, or `vec(x, y)`.");
        }
        (Aim::Place, value)
    }

    fn creature(&mut self, written: &syntax::Expr<'t>) -> Expr {
        let value = self.value(written);
        if matches!(value.ty, Type::Creature(_) | Unknown) {
            return value;
        }
        let message = format!(
            "`{}` is {}, but a creature or a thing belongs here",
            self.written(written.span),
            value.ty.noun()
        );
        self.refuse(written.span, message, "Write `nearest(KIND)`, or a member of a group.")
    }

    /// The cell at a place, or else the one that the code is at.
    pub fn cell_of(&mut self, span: Span, field: u8, place: Option<&syntax::Expr<'t>>) -> Expr {
        let (aim, place) = match place {
            Some(place) => {
                self.taint(span, Effect::Surveys);
                self.aim(place)
            }
            None if self.traits.is_for_cell => (Aim::Place, self.node(span, Vector, Node::Local(0))),
            None if self.scope.is_none() => {
                let name = self.written(span);
                let hint = format!("Write `{name}(vec(x, y))` for one cell, or `total({name})` for all.");
                return self.refuse(
                    span,
                    format!("`{name}` is the cell under a creature, and there is none here"),
                    hint,
                );
            }
            None => (Aim::Creature, self.me(span)),
        };
        self.spend(2);
        self.ask(span, Number, Verb::Cell(field, aim), vec![place])
    }

    pub fn call_on_board(&mut self, span: Span, name: Name<'t>, arguments: &[syntax::Expr<'t>]) -> Expr {
        if let Some(faculty) = FACULTIES.iter().find(|it| it.name == name.text) {
            return self.use_faculty(span, name, faculty, arguments);
        }
        let field = match arguments {
            [syntax::Expr { form: Form::Name(field), .. }] => self.meaning(field),
            _ => None,
        };
        let Some(Meaning::Field(field)) = field else {
            let help = FIELD_FUNCTIONS.iter().find(|it| it.0 == name.text).map_or("", |it| it.1);
            return self.refuse(span, format!("`{}` takes the name of a field", name.text), help);
        };
        self.taint(span, Effect::Surveys);
        if name.text == "total" {
            self.spend(self.module.physics.fields[usize::from(field)].cells.pow(2) as u32 / 2);
            return self.ask(span, Number, Verb::Total(field), vec![]);
        }
        self.spend(10);
        let me = self.me(span);
        self.ask(span, Vector, Verb::Slope(field), vec![me])
    }

    fn use_faculty(
        &mut self,
        span: Span,
        name: Name,
        faculty: &Faculty,
        arguments: &[syntax::Expr<'t>],
    ) -> Expr {
        if arguments.len() != faculty.parameters.len() {
            return self.refuse_count(span, name, arguments.len(), faculty.help);
        }
        if self.me(name.span).ty == Unknown {
            return self.unknown(span);
        }
        let (mut aim, mut operands) = (Aim::Place, vec![]);
        for (argument, parameter) in arguments.iter().zip(faculty.parameters) {
            let operand;
            (aim, operand) = match *parameter {
                Some(ty) => (aim, self.typed(argument, ty)),
                None => self.aim(argument),
            };
            operands.push(operand);
        }
        if let ("turn", [syntax::Expr { span, .. }]) = (name.text, arguments)
            && matches!(operands[0].node, Node::Number(angle) if angle.abs() > TAU)
        {
            let problem =
                Diagnostic::warning(*span, "This is more than a whole turn, since angles are radians");
            self.problems.push(problem.hint("For degrees, add `deg`.").fix(Span::at(span.end), " deg"));
        }
        if faculty.result == Nothing {
            self.taint(span, Effect::Moves);
        }
        self.spend(faculty.steps);
        self.ask(span, faculty.result, (faculty.verb)(aim), operands)
    }

    /// Whatever kills may have killed `me`, who must then stop.
    pub fn deadly(&mut self, deed: Expr) -> Expr {
        if self.scope.is_none() {
            deed
        } else {
            Expr { ty: deed.ty, site: deed.site, node: Node::Deadly(deed.into()) }
        }
    }

    pub fn kill(&mut self, span: Span, written: Option<&syntax::Expr<'t>>) -> Statement {
        let victim = match written {
            Some(written) => self.creature(written),
            None => self.me(span),
        };
        self.taint(span, Effect::Kills);
        self.spend(DEATH);
        let killer = self.asker(span);
        let deed = self.ask(span, Nothing, Verb::Kill, vec![victim, killer]);
        Statement::Call(self.deadly(deed))
    }

    /// `me`, or `none` where there is no creature.
    pub fn asker(&mut self, span: Span) -> Expr {
        if self.scope.is_some() { self.me(span) } else { self.number(span, 0.0) }
    }

    pub fn with(&mut self, written: &syntax::Expr<'t>, body: &[syntax::Statement<'t>]) -> Vec<Statement> {
        let who = self.creature(written);
        let Type::Creature(kind) = who.ty else { return vec![] };
        self.taint(written.span, Effect::Surveys);
        self.spend(4);
        let outer = self.scope.replace(kind);
        let body = self.block(body).statements;
        self.scope = outer;
        let may_be_dead = outer.is_some() && self.traits.effects.contains(&Effect::Kills);
        [Statement::With(who, body)].into_iter().chain(may_be_dead.then_some(Statement::StopIfDead)).collect()
    }

    pub fn spawn(
        &mut self,
        (span, site): (Span, Site),
        name: Name,
        place: Option<&syntax::Expr<'t>>,
        parent: Option<&syntax::Expr<'t>>,
    ) -> Option<Statement> {
        let (kind, breeds) = self.group_called(name)?;
        let place = match place {
            Some(place) => Some(self.aim(place)),
            None => self.scope.map(|_| (Aim::Creature, self.me(span))),
        };
        let place = place.map(|(aim, it)| {
            if aim == Aim::Place { it } else { self.ask(span, Vector, Verb::Read(Property::At), vec![it]) }
        });
        let parent = match parent {
            Some(parent) => Some((self.typed(parent, Type::Creature(kind)), true)),
            None => (self.scope == Some(kind)).then(|| (self.me(span), false)),
        };
        if parent.is_none() && breeds.count > 1 {
            let team = &self.module.physics.breeds[usize::from(breeds.first)].name;
            let hint = format!("Name the team, as in `spawn {team}`, or a parent, with `from`.");
            self.refuse(name.span, format!("With no parent, one of the {} has no team", name.text), hint);
        }
        self.taint(span, Effect::Spawns);
        self.spend(BIRTH);
        Some(Statement::Spawn(Spawn { site, breeds, place, parent }))
    }
}
