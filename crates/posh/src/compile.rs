//! Text → diagnostics and, if none is an error, a plan that can run.

use crate::element::{Action, Condition, Element, Limit, Node};
use crate::lexer::{Kind, Token, lex};
use crate::outline::{Clause, Entry, Section, when};
use crate::plan::Plan;
use crate::program::Competence;
use crate::resolve::{Resolver, Target};
use crate::syntax::{self, Definition, Form};
use crate::{Vocabulary, lints, parser, repair};
use serde::Serialize;
use source::{Diagnostic, MAX_NESTING};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub drives: usize,
    pub competences: usize,
    pub patterns: usize,
}

#[derive(Clone, Debug, Default)]
pub struct CheckedPlan {
    /// Errors first, each kind in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    pub counts: Counts,
    /// Present when there is a vocabulary and no error.
    pub plan: Option<Arc<Plan>>,
}

/// Checks `text`. Without a vocabulary, the names of senses and actions are taken on trust.
pub fn analyse(text: &str, vocabulary: Option<&Vocabulary>) -> CheckedPlan {
    let (tokens, mut diagnostics) = match readable_tokens(text) {
        Ok(read) => read,
        Err(refusal) => return CheckedPlan { diagnostics: vec![*refusal], ..CheckedPlan::default() },
    };
    let (definitions, syntax_errors) = parser::parse(&tokens);
    diagnostics.extend(syntax_errors);
    let is_well_formed = diagnostics.is_empty();

    let mut compiler = Compiler::new(&definitions, vocabulary);
    let plan = compiler.compile(is_well_formed);
    // A token that the lexer complained of needs no second complaint.
    let places: std::collections::BTreeSet<u32> = diagnostics.iter().map(|it| it.span.start.byte).collect();
    diagnostics.extend(compiler.names.problems.drain(..).filter(|it| !places.contains(&it.span.start.byte)));
    if diagnostics.is_empty() {
        diagnostics = lints::check(&compiler.plan, plan.as_ref(), &compiler.names.flags, vocabulary);
    }
    if is_well_formed && plan.is_none() {
        let report = if vocabulary.is_some() { Diagnostic::error } else { Diagnostic::warning };
        let problem = report(tokens[0].span, "This plan has no drive collection, so it cannot run");
        diagnostics.push(problem.hint("Add one: `(SDC life (drives ((rest a_do_nothing))))`."));
    }
    let diagnostics = source::in_order(diagnostics);
    let runs = vocabulary.is_some() && !diagnostics.iter().any(Diagnostic::is_error);
    CheckedPlan { diagnostics, counts: count(&definitions), plan: plan.filter(|_| runs).map(Arc::new) }
}

/// The tokens without comments and with their parentheses mended, unless the text is refused outright.
pub(crate) fn readable_tokens(text: &str) -> Result<(Vec<Token<'_>>, Vec<Diagnostic>), Box<Diagnostic>> {
    if let Some(problem) = Diagnostic::of_length("The plan", text) {
        return Err(problem.into());
    }
    let (mut tokens, mut problems) = lex(text);
    tokens.retain(|token| token.kind != Kind::Comment);
    let is_java = |name: &str| {
        name.starts_with('$')
            || name.split('.').filter(|part| part.starts_with(char::is_alphabetic)).count() > 2
    };
    if let Some(token) = tokens.iter().find(|token| token.kind == Kind::Name && is_java(&token.text))
        && tokens[0].kind == Kind::Open
    {
        let problem = Diagnostic::error(token.span, "This is Pogamut's yaPOSH, which is another language");
        return Err(problem.hint("Classic POSH has no variables and no dotted Java names.").into());
    }
    let (mut depth, mut deepest) = (0, (0, None));
    for token in &tokens {
        depth = (depth + repair::depth_change(token)).max(0);
        if depth > deepest.0 {
            deepest = (depth, Some(token.span));
        }
    }
    if let (depth, Some(span)) = deepest
        && depth > MAX_NESTING as isize
    {
        let message = format!("{depth} parentheses are open here, over the limit of {MAX_NESTING}");
        return Err(Diagnostic::error(span, message).hint("A plan needs no more than 8.").into());
    }
    // An open string swallows the rest of the plan, so whatever else looks wrong is its doing.
    if tokens
        .last()
        .is_some_and(|last| last.kind == Kind::String && (last.text.len() == 1 || !last.text.ends_with('"')))
        && let Some(unclosed) = problems.pop()
    {
        return Err(unclosed.into());
    }
    problems.extend(repair::repair(&mut tokens));
    Ok((tokens, problems))
}

fn count(definitions: &[Definition]) -> Counts {
    let of = |form| definitions.iter().filter(|it| it.form == form).count();
    let drives = definitions.iter().filter(|it| it.is_collection()).map(|it| it.elements.len()).sum();
    Counts { drives, competences: of(Form::Competence), patterns: of(Form::Pattern) }
}

struct Compiler<'t> {
    definitions: &'t [Definition<'t>],
    names: Resolver<'t>,
    /// For each definition once it is reached: its section, and the node that enters it.
    places: Vec<Option<(u32, Node)>>,
    /// The definition behind each section.
    queue: Vec<usize>,
    /// Grows to hold every definition, reachable or not.
    plan: Plan,
}

impl<'t> Compiler<'t> {
    fn new(definitions: &'t [Definition<'t>], vocabulary: Option<&'t Vocabulary>) -> Self {
        let names = Resolver::new(definitions, vocabulary);
        Self {
            definitions,
            names,
            places: vec![None; definitions.len()],
            queue: vec![],
            plan: Plan::default(),
        }
    }

    /// Returns what the collection can reach, then goes on to check the rest.
    fn compile(&mut self, is_well_formed: bool) -> Option<Plan> {
        let mut collections = (0..self.definitions.len()).filter(|&i| self.definitions[i].is_collection());
        let (root, second) = (collections.next(), collections.next());
        if let Some(second) = second.filter(|_| is_well_formed) {
            let problem = Diagnostic::error(self.definitions[second].name.span, "A second drive collection");
            self.names.problems.push(problem.hint("A plan has one. Move these drives into the first."));
        }
        let reachable = root.map(|root| {
            self.lower_from(root);
            self.plan.program.lay_out();
            Plan {
                flags: self.names.flags.iter().map(|flag| flag.name.into()).collect(),
                ..self.plan.clone()
            }
        });
        (0..self.definitions.len()).for_each(|index| self.lower_from(index));
        reachable
    }

    fn lower_from(&mut self, definition: usize) {
        let mut section = self.queue.len();
        self.reach(definition);
        while section < self.queue.len() {
            self.lower(section);
            section += 1;
        }
    }

    /// Reserves a definition's numbers on first sight, so that cycles need no special care.
    fn reach(&mut self, index: usize) -> (u32, Node) {
        if let Some(place) = self.places[index] {
            return place;
        }
        let Definition { form, name, elements, .. } = &self.definitions[index];
        let Plan { program, outline, .. } = &mut self.plan;
        let first = outline.sections.last().map_or(0, |section| section.end);
        let end = first + elements.len() as u32;
        let competence = (*form == Form::Competence).then(|| {
            program.competences.push(Competence {
                goal: Condition::Never,
                steps: first..end,
                choice: Default::default(),
            });
            program.competences.len() as u32 - 1
        });
        let kind = match form {
            Form::Collection { .. } => "drive collection",
            Form::Competence => "competence",
            Form::Pattern => "pattern",
        };
        let (name, span) = (name.text.into(), name.span);
        outline.sections.push(Section { name, kind, span, goal: vec![], first, end, competence });
        self.queue.push(index);
        *self.places[index]
            .insert((self.queue.len() as u32 - 1, competence.map_or(Node::Item(first), Node::Competence)))
    }

    fn lower(&mut self, section: usize) {
        let definition = &self.definitions[self.queue[section]];
        let clauses = self.clauses(&definition.goal);
        let goal = Condition::goal(clauses.iter().map(|clause| clause.test));
        let Plan { program, outline, .. } = &mut self.plan;
        outline.sections[section].goal = clauses;
        if let Some(index) = outline.sections[section].competence {
            program.competences[index as usize].goal = goal;
        } else if definition.is_collection() && section == 0 {
            program.goal = goal;
            for level in definition.elements.chunk_by(|a, b| a.level == b.level) {
                let start = program.drive_count() as u32;
                program.levels.push(start..start + level.len() as u32);
            }
        }
        for (index, element) in definition.elements.iter().enumerate() {
            self.lower_element(
                element,
                definition.form,
                section as u32,
                index + 1 == definition.elements.len(),
            );
        }
    }

    fn lower_element(&mut self, element: &syntax::Element<'t>, form: Form, section: u32, is_last: bool) {
        let (mut trigger, mut target) = (self.clauses(&element.trigger), element.target);
        if let Some(sense) = target.take_if(|name| form == Form::Pattern && self.names.is_sense(name.text)) {
            trigger = self.clauses(&[syntax::Test { span: sense.span, sense, comparison: None }]);
        }
        let (calls, node, action) = match target.map(|name| self.names.target(name)) {
            None => (None, Node::Action(Action::Nothing), None),
            Some(Target::Action(action)) => (None, Node::Action(action), Some(action)),
            Some(Target::Definition(index)) => {
                let (section, node) = self.reach(index);
                (Some(section), node, None)
            }
        };
        if form == Form::Pattern && calls.is_some() && !is_last {
            let message = format!("`{}` can only be a pattern's last item", element.label.text);
            let advice = "A competence or pattern never hands control back, so the rest would not run.";
            self.names.problems.push(Diagnostic::error(element.span, message).hint(advice));
        }
        let (limit, proviso) = self.limit(element, form, is_last);
        let condition = Condition::trigger(trigger.iter().map(|clause| clause.test));
        self.plan.program.elements.push(Element { trigger: condition, target: node, limit });
        self.plan.outline.entries.push(Entry {
            label: element.label.text.into(),
            span: element.span,
            section,
            level: element.level,
            when: when(&trigger) + &proviso,
            trigger,
            target: target.map_or("", |name| name.text).into(),
            calls,
            action,
        });
    }

    /// An element's limit, and the same in English.
    fn limit(&mut self, element: &syntax::Element, form: Form, is_last: bool) -> (Limit, String) {
        match (form, element.frequency, element.retries) {
            (Form::Collection { tick_ms }, Some(frequency), _) => {
                if frequency.amount <= 0.0 {
                    let problem = Diagnostic::error(frequency.span, "A frequency must be above zero");
                    self.names.problems.push(problem.hint("Leave it out to let the drive fire on any tick."));
                }
                match frequency.gap(tick_ms) {
                    0 | 1 => (Limit::None, String::new()),
                    gap => (Limit::Gap(gap), format!(", at most once in {gap} ticks")),
                }
            }
            (_, _, Some(0)) => (Limit::Picks(1), ", once only".into()),
            (_, _, Some(retries)) => {
                let picks = retries.saturating_add(1);
                (Limit::Picks(picks), format!(", at most {picks} times"))
            }
            (Form::Pattern, ..) if is_last => (Limit::Last, String::new()),
            _ => (Limit::None, String::new()),
        }
    }

    fn clauses(&mut self, tests: &[syntax::Test<'t>]) -> Vec<Clause> {
        tests.iter().map(|test| self.names.clause(test)).collect()
    }
}
