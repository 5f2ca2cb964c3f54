//! A world's own declarations: its headings, kinds, fields, metrics and endings.

use super::checker::{Checker, Meaning, Role, Scope};
use crate::outline::{self, Look, Members};
use crate::parser::SHAPES;
use crate::physics::{self, Breed, Breeds, End, FAULT, MOST_BREEDS, Measure, OVERRUN, TICK_LIMIT};
use crate::syntax::{self, Declaration, Field, Form, Heading, Kind, Name, Start, Step};
use crate::tree::Type::{self, Number, Truth, Vector};
use crate::tree::{Node, Operation::Clamp, Statement};

const MOST_DIALS: usize = 8;
const MOST_FIELDS: usize = 8;
/// Each is recorded on every tick that is watched.
const MOST_METRICS: usize = 40;
/// No metric may be called one of these.
const COLUMNS: [&str; 6] = ["seed", "tick", "ticks", "trials", "ending", "ended_early"];
/// Each is a metric, and so a column of every result.
const MOST_VARIABLES: usize = 256;

/// A kind's teams, or else the kind itself.
fn breeds_of<'t>(kind: &Kind<'t>) -> Vec<(Name<'t>, usize)> {
    let alone = (kind.name, kind.look.map_or(0, |(_, colour)| colour));
    if kind.teams.is_empty() { vec![alone] } else { kind.teams.clone() }
}

impl<'t> Checker<'t> {
    pub fn heading(&mut self, word: Name<'t>, heading: &Heading) {
        if let Some(first) = self.headings.insert(word.text, word.span) {
            let message = format!("There is already a `{}`, on line {}", word.text, first.start.line);
            self.refuse(word.span, message, "Keep one of them.");
        }
        match *heading {
            Heading::Title(title) => self.outline.world.title = title.into(),
            Heading::About(about) => self.outline.world.about = about.into(),
            Heading::Ticks(ticks) => self.outline.world.ticks = Some(ticks),
            Heading::Wraps(wraps) => self.module.physics.wraps = wraps,
            Heading::Order(order) => self.module.physics.order = order,
        }
    }

    /// Returns its index, unless it is refused. [`Self::number_breeds`] must follow.
    pub fn add_kind(&mut self, kind: &Kind<'t>) -> Option<u8> {
        let (kinds, name) = (&self.module.physics.kinds, kind.name);
        let count = kind.teams.len().max(1);
        let total = kinds.iter().map(|it| usize::from(it.breeds.count)).sum::<usize>() + count;
        if total > MOST_BREEDS {
            let message =
                format!("With this, there are {total} kinds and teams, over the limit of {MOST_BREEDS}");
            self.refuse(name.span, message, "Tell some apart by a variable instead.");
            return None;
        }
        let index = kinds.len() as u8;
        let names: Vec<Name> = [name].into_iter().chain(kind.teams.iter().map(|team| team.0)).collect();
        for (place, &Name { text, span }) in names.iter().enumerate() {
            let is_taken = self.groups.contains_key(text) || names[..place].iter().any(|it| it.text == text);
            if is_taken {
                self.refuse(
                    span,
                    format!("There is already a kind or a team called `{text}`"),
                    "Give this one another name.",
                );
            } else if COLUMNS.contains(&text) {
                self.refuse(
                    span,
                    format!("Every table of results has its own `{text}`"),
                    "Give this another name.",
                );
            } else if text != text.to_lowercase() {
                let problem = source::Diagnostic::error(span, "The name of a kind or a team has no capitals");
                self.problems.push(problem.hint("It is a key in links.").fix(span, text.to_lowercase()));
            }
            if is_taken || text.is_empty() {
                return None;
            }
        }
        for name in names {
            self.groups.insert(name.text, (index, Breeds::default()));
            let help = format!("A kind or a team, from line {} of the world.", name.span.start.line);
            self.outline.words.push(source::Word::new(name.text, "kind", &help));
        }
        let (breeds, is_species) = (Breeds { first: 0, count: count as u8 }, kind.is_species);
        self.module.physics.kinds.push(physics::Kind {
            name: name.text.into(),
            is_species,
            breeds,
            ..Default::default()
        });
        self.outline.world.kinds.push(Members::default());
        Some(index)
    }

    /// The species come before the things, wherever they stand in the text.
    pub fn number_breeds(&mut self, declarations: &[(Scope, &Declaration<'t>)]) {
        for are_species in [true, false] {
            for &(scope, declaration) in declarations {
                if let (Some(index), Declaration::Kind(kind)) = (scope, declaration)
                    && kind.is_species == are_species
                {
                    self.add_breeds(index, kind);
                }
            }
        }
        for (_, declaration) in declarations.iter().filter(|(scope, _)| scope.is_none()) {
            if let Some(Name { text, span }) = declaration.name()
                && self.groups.contains_key(text)
                && !matches!(declaration, Declaration::Setting { .. })
            {
                self.refuse(
                    span,
                    format!("There is a kind or a team called `{text}`"),
                    "Give this another name.",
                );
            }
        }
    }

    fn add_breeds(&mut self, index: u8, kind: &Kind<'t>) {
        let physics = &mut self.module.physics;
        let all = &mut physics.kinds[usize::from(index)].breeds;
        all.first = physics.breeds.len() as u8;
        self.groups.insert(kind.name.text, (index, *all));
        let usual = SHAPES.iter().position(|&it| it == if kind.is_species { "critter" } else { "dot" });
        let shape = kind.look.map(|(shape, _)| shape).or(usual).unwrap_or(0);
        let size = kind
            .size
            .as_ref()
            .and_then(|size| if let Form::Number(size) = size.form { Some(size) } else { None });
        for (name, colour) in breeds_of(kind) {
            self.groups.insert(name.text, (index, Breeds::only(physics.breeds.len() as u8)));
            physics.breeds.push(Breed { name: name.text.into(), kind: index.into() });
            self.outline.world.looks.push(Look { shape, colour, size });
        }
    }

    /// A function that gives one expression, and perhaps takes one value.
    fn formula(
        &mut self,
        role: Role,
        parameter: Option<(&'t str, Type)>,
        value: &syntax::Expr<'t>,
        ty: Type,
    ) -> usize {
        self.function(role, value.span, |it| {
            if let Some((text, ty)) = parameter {
                it.local(Name { text, span: value.span }, ty);
                (it.function.parameter_count, it.traits.is_for_cell) = (1, text == "at");
            }
            it.function.result = ty;
            vec![Statement::Return(Some(it.typed(value, ty)))]
        })
    }

    pub fn founders_and_size(&mut self, kind: &Kind<'t>) {
        let varying = kind.size.as_ref().filter(|size| !matches!(size.form, Form::Number(_)));
        let size = varying.map(|size| self.formula(Role::Observation, None, size, Number));
        // A founder does not exist until its place is known.
        let index = self.scope.take().expect("a kind is its own scope");
        let [founders, place] = [(&kind.founders, Number), (&kind.place, Vector)].map(|(value, ty)| {
            value.as_ref().map(|it| self.formula(Role::Start, Some(("team", Number)), it, ty))
        });
        let rules = &mut self.module.physics.kinds[usize::from(index)];
        (rules.founders, rules.place, rules.size) = (founders, place, size);
    }

    pub fn add_field(&mut self, &Field { name, cells, shading, .. }: &Field<'t>) {
        let index = self.module.physics.fields.len();
        if index == MOST_FIELDS {
            let message = format!("There are {MOST_FIELDS} fields already, which is the limit");
            self.refuse(name.span, message, "Use things for what is only in a few places.");
            return self.define(name.text, Meaning::Broken);
        }
        self.declare(
            name,
            Meaning::Field(index as u8),
            "field",
            &format!("A field of {cells} × {cells} cells"),
        );
        self.module.physics.fields.push(physics::Field {
            name: name.text.into(),
            cells,
            ..Default::default()
        });
        self.outline.world.shadings.push(shading);
    }

    pub fn field_rules(&mut self, field: &Field<'t>) {
        let Some(Meaning::Field(index)) = self.meaning(field.name.text) else { return };
        if let Some(syntax::Expr { form: Form::Number(share), span }) = field.diffuse
            && share > 1.0
        {
            self.problems.push(
                source::Diagnostic::warning(span, "A share over 1 counts as 1").hint("For 10%, write `0.1`."),
            );
        }
        let cell = Some(("at", Vector));
        let [start, diffuse, next] = [
            (&field.start, Role::Start, cell),
            (&field.diffuse, Role::Diffusion, None),
            (&field.next, Role::Next, cell),
        ]
        .map(|(value, role, parameter)| value.as_ref().map(|it| self.formula(role, parameter, it, Number)));
        let rules = &mut self.module.physics.fields[usize::from(index)];
        (rules.start, rules.diffuse, rules.next) = (start, diffuse, next);
    }

    /// Says whether there is room for one more variable in the scope being declared.
    pub fn admits_variable(&mut self, name: Name<'t>) -> bool {
        let is_full = self.is_world() && self.own().0.variables.len() == MOST_VARIABLES;
        if is_full {
            let message = format!("There are {MOST_VARIABLES} variables here already, which is the limit");
            self.refuse(name.span, message, "Keep several in a list, as in `var q[10] = 0`.");
            self.define(name.text, Meaning::Broken);
        }
        !is_full
    }

    pub fn tally(&mut self, name: Name<'t>, label: Option<&str>) {
        self.variable(name, &Start::One(syntax::Expr { span: name.span, form: Form::Number(0.0) }));
        if let Some(Meaning::Variable(None, index)) = self.meaning(name.text) {
            self.tallies.push(index);
            let measure = Measure::Shared(self.outline.members.variables[index].offset);
            self.add_metric(name.text, label, measure, true);
        }
    }

    /// What a `metric` or an `end` works out.
    fn observation(&mut self, body: &[syntax::Statement<'t>], ty: Type) -> usize {
        let [syntax::Statement { step: Step::Return(Some(value)), .. }] = body else {
            unreachable!("it is a formula")
        };
        self.formula(Role::Observation, None, value, ty)
    }

    pub fn metric(&mut self, name: Name<'t>, label: Option<&str>, body: &[syntax::Statement<'t>]) {
        let function = self.observation(body, Number);
        let count =
            self.outline.world.metrics.iter().filter(|it| matches!(it.measure, Measure::Function(_))).count();
        if count == MOST_METRICS {
            let message = format!("There are {MOST_METRICS} metrics already, which is the limit");
            self.refuse(name.span, message, "Remove one that you no longer need.");
        }
        self.declare(name, Meaning::Sense(function), "metric", label.unwrap_or("A metric"));
        self.add_metric(name.text, label, Measure::Function(function), false);
    }

    fn add_metric(&mut self, key: &str, label: Option<&str>, measure: Measure, is_tally: bool) {
        if self.module.physics.metrics.insert(key.into(), measure).is_none() {
            self.outline.world.metrics.push(outline::Metric {
                key: key.into(),
                label: label.map(String::from),
                measure,
                is_tally,
            });
        }
    }

    /// Completes each kind, and adds the metrics that nobody had to ask for.
    pub fn list_metrics(&mut self) {
        let mut groups: Vec<(&str, (u8, Breeds))> = self.groups.clone().into_iter().collect();
        groups.sort_by_key(|&(_, (_, breeds))| (breeds.first, breeds.count == 1));
        let declared = std::mem::take(&mut self.outline.world.metrics);
        groups
            .iter()
            .for_each(|&(name, (_, breeds))| self.add_metric(name, None, Measure::Count(breeds), false));
        self.outline.world.metrics.extend(declared);
        let shared = if self.is_world() { self.outline.members.variables.clone() } else { vec![] };
        for variable in shared.iter().filter(|it| it.is_metric()) {
            self.add_metric(&variable.name, None, Measure::Shared(variable.offset), false);
        }
        for (name, (kind, breeds)) in groups {
            let variables = self.members_of(Some(kind)).variables.clone();
            for variable in variables.iter().filter(|it| it.is_metric()) {
                self.add_metric(
                    &format!("{name}.{}", variable.name),
                    None,
                    Measure::Mean(breeds, variable.offset),
                    false,
                );
            }
            self.module.physics.kinds[usize::from(kind)].variables = variables;
        }
        for column in
            COLUMNS.into_iter().filter(|it| self.module.physics.metrics.contains_key(*it)).collect::<Vec<_>>()
        {
            // A kind is refused where it is named.
            let Some(&span) = self.declared.get(&(None, column)) else { continue };
            self.refuse(
                span,
                format!("Every table of results has its own `{column}`"),
                "Give this another name.",
            );
        }
        for kind in 0..self.module.physics.kinds.len() as u8 {
            if let Some(&span) = self.declared.get(&(Some(kind), "faults")) {
                self.refuse(
                    span,
                    "`faults` is the name of a metric that every species has",
                    "Give this another name.",
                );
            }
        }
    }

    pub fn ending(&mut self, key: Name<'t>, sentence: &str, body: &[syntax::Statement<'t>]) {
        let test = self.observation(body, Truth);
        let endings = &mut self.module.physics.endings;
        if [FAULT, OVERRUN, TICK_LIMIT].contains(&key.text) || endings.iter().any(|it| it.key == key.text) {
            self.refuse(
                key.span,
                format!("There is already an ending called `{}`", key.text),
                "Give this one another name.",
            );
        } else {
            endings.push(End { key: key.text.into(), sentence: sentence.into(), test });
        }
    }

    /// A creature's variable that is given a `clamp` between two plain numbers has a range, and so can have a dial.
    pub fn note_range(&mut self, offset: usize, value: &Node) {
        let (Some(kind), Node::Apply(Clamp, operands)) = (self.scope.map(usize::from), value) else { return };
        let (&Node::Number(low), &Node::Number(high)) = (&operands[1].node, &operands[2].node) else {
            return;
        };
        let variables = &self.outline.world.kinds[kind].variables;
        let index = variables.iter().position(|it| it.offset == offset && it.length.is_none());
        let rules = &mut self.module.physics.kinds[kind];
        if let Some(index) = index.filter(|_| rules.is_species && low < high && (high - low).is_finite())
            && let Err(place) = rules.dials.binary_search_by_key(&index, |dial| dial.0)
            && rules.dials.len() < MOST_DIALS
        {
            rules.dials.insert(place, (index, [low, high]));
        }
    }
}
