//! Explains a decision, from a snapshot of what the creature could sense when it was made.

use crate::element::{Limit, Node};
use crate::mind::Mind;
use crate::outline::{Clause, Entry};
use crate::plan::Plan;
use crate::tick::{Decision, Firing, Senses, Ties, holds, read};
use serde::Serialize;
use source::Span;

#[derive(Clone, Debug)]
pub struct Snapshot {
    values: Vec<f64>,
    tick: u32,
    chance: f64,
    mind: Mind,
}

impl Snapshot {
    pub fn take(agent: &dyn Senses) -> Self {
        let values = (0..agent.sense_count() as u16).map(|index| agent.sense(index)).collect();
        Self { values, tick: agent.tick(), chance: agent.chance(), mind: agent.mind().clone() }
    }
}

impl Senses for Snapshot {
    fn sense(&self, index: u16) -> f64 {
        self.values[usize::from(index)]
    }
    fn sense_count(&self) -> usize {
        self.values.len()
    }
    fn tick(&self) -> u32 {
        self.tick
    }
    fn chance(&self) -> f64 {
        self.chance
    }
    fn mind(&self) -> &Mind {
        &self.mind
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Fired,
    /// It fired, and its action failed.
    Failed,
    /// Ready, but another went first.
    Waiting,
    Unready,
}

/// What became of one drive, step or item.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Reason {
    pub element: u32,
    pub label: String,
    pub is_drive: bool,
    pub verdict: Verdict,
    pub text: String,
    /// The test that failed, or else the whole element.
    pub span: Span,
    /// How its senses came by their values, for a caller that can see inside them to fill in.
    pub workings: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Why {
    pub summary: String,
    /// Every drive by priority, with the steps that were tried under the one that fired.
    pub reasons: Vec<Reason>,
}

/// Drives, or steps, beyond this many are not listed.
const MOST_LISTED: usize = 200;

/// `failure` is why the action failed, if it did.
pub fn explain(plan: &Plan, ties: Ties, decision: Decision, seen: &Snapshot, failure: Option<&str>) -> Why {
    let story = Story { plan, ties, seen };
    let drives = 0..plan.program.drive_count().min(MOST_LISTED) as u32;
    let firing = match decision {
        Decision::Fire(firing) => firing,
        Decision::GoalMet => {
            let summary = format!(
                "It idles: the collection's goal holds{}.",
                because(&plan.outline.sections[0].goal, ", as")
            );
            return Why { summary, reasons: vec![] };
        }
        Decision::NothingReady => {
            let reasons = drives.map(|drive| story.unready(drive, drive)).collect();
            return Why { summary: "It idles: no drive is ready.".into(), reasons };
        }
    };
    let mut reasons = Vec::new();
    for drive in drives {
        reasons.push(story.drive(drive, firing.drive));
        if drive == firing.drive {
            reasons.extend(story.steps(firing));
        }
    }
    let mut outcome = story.outcome(firing, failure.is_some());
    if let Some(failure) = failure {
        let actor = firing.element.unwrap_or(firing.drive);
        if let Some(reason) = reasons.iter_mut().find(|reason| reason.element == actor) {
            reason.verdict = Verdict::Failed;
            reason.text += &format!(", but `{}` fails: {failure}", story.entry(actor).target);
        }
        outcome += &format!(", which fails: {failure}");
    }
    // A fallback is always waiting, which is no news.
    let waiting = reasons
        .iter()
        .filter(|it| it.verdict == Verdict::Waiting && story.entry(it.element).when != "always");
    let waiting: Vec<String> = waiting.take(4).map(|reason| format!("`{}`", reason.label)).collect();
    let entry = story.entry(firing.drive);
    let cause = match because(&entry.trigger, " because") {
        cause if cause.is_empty() && entry.level > 0 => " because nothing above it is ready".into(),
        cause => cause,
    };
    let others = if waiting.is_empty() {
        String::new()
    } else {
        let link = if failure.is_some() { ". Meanwhile" } else { ", while" };
        format!("{link} {} must wait", waiting.join(" and "))
    };
    Why { summary: format!("`{}` fires{cause}, and {outcome}{others}.", entry.label), reasons }
}

fn because(clauses: &[Clause], link: &str) -> String {
    crate::outline::when(clauses).strip_prefix("when").map_or(String::new(), |facts| format!("{link}{facts}"))
}

struct Story<'a> {
    plan: &'a Plan,
    ties: Ties,
    seen: &'a Snapshot,
}

impl Story<'_> {
    fn entry(&self, index: u32) -> &Entry {
        &self.plan.outline.entries[index as usize]
    }

    fn is_ready(&self, drive: u32) -> bool {
        let element = &self.plan.program.elements[drive as usize];
        let is_allowed =
            element.limit.test(drive).is_none_or(|test| test.accepts(read(test.sense, drive, self.seen)));
        holds(&element.trigger, self.seen) && is_allowed
    }

    fn reason(&self, element: u32, verdict: Verdict, text: String) -> Reason {
        let Entry { label, span, section, .. } = self.entry(element);
        Reason {
            element,
            label: label.clone(),
            is_drive: *section == 0,
            verdict,
            text,
            span: *span,
            workings: vec![],
        }
    }

    fn drive(&self, drive: u32, winner: u32) -> Reason {
        if !self.is_ready(drive) {
            return self.unready(drive, drive);
        }
        let (entry, won) = (self.entry(drive), self.entry(winner));
        let tie = match self.ties {
            Ties::Keep if self.seen.mind.kept == Some(winner) => "ran last tick and keeps its turn",
            Ties::Keep => "won a random draw between equals",
            Ties::Reshuffle => "won a random draw between equals, held anew every tick (`ties=reshuffle`)",
        };
        if drive != winner {
            let cause = if entry.level == won.level { tie } else { "has higher priority" };
            return self.reason(drive, Verdict::Waiting, format!("ready, but `{}` {cause}", won.label));
        }
        let mut level = self.plan.program.levels[entry.level as usize].clone();
        let is_tied = level.any(|other| other != drive && self.is_ready(other));
        self.reason(
            drive,
            Verdict::Fired,
            if is_tied { format!("{}; it {tie}", entry.when) } else { entry.when.clone() },
        )
    }

    fn unready(&self, drive: u32, element: u32) -> Reason {
        let mut values =
            self.entry(element).trigger.iter().map(|it| (it, read(it.test.sense, drive, self.seen)));
        if let Some((clause, value)) = values.find(|(clause, value)| !clause.test.accepts(*value)) {
            let text = format!("`{}` is {}, needs {}", clause.sense, show(clause, value), clause.needs);
            return Reason { span: clause.span, ..self.reason(element, Verdict::Unready, text) };
        }
        let text = match self.plan.program.elements[element as usize].limit {
            Limit::Picks(most) => format!("its retries are used up: picked {most} of {most} times"),
            _ => format!("its frequency holds it back until tick {}", self.seen.mind.rests_until(drive)),
        };
        self.reason(element, Verdict::Unready, text)
    }

    fn steps(&self, Firing { drive, cursor, element, next }: Firing) -> Vec<Reason> {
        let mut reasons = Vec::new();
        if let Node::Competence(index) = cursor {
            let competence = &self.plan.program.competences[index as usize];
            if !holds(&competence.goal, self.seen) {
                let passed_over = competence.steps.start..element.unwrap_or(competence.steps.end);
                reasons.extend(passed_over.take(MOST_LISTED).map(|step| self.unready(drive, step)));
            }
        }
        reasons.extend(element.map(|taken| match next {
            Some(_) => self.reason(taken, Verdict::Fired, self.entry(taken).when.clone()),
            None => self.unready(drive, taken),
        }));
        reasons
    }

    fn outcome(&self, Firing { drive, cursor, element, next }: Firing, has_failed: bool) -> String {
        let runs = if has_failed { "tries" } else { "runs" };
        let sections = &self.plan.outline.sections;
        let Some(taken) = element.map(|index| self.entry(index)) else {
            let Node::Competence(index) = cursor else {
                return format!("{runs} `{}`", self.entry(drive).target);
            };
            let name = sections.iter().find(|it| it.competence == Some(index)).map_or("", |it| &it.name);
            let is_met = holds(&self.plan.program.competences[index as usize].goal, self.seen);
            let cause = if is_met { "its goal holds" } else { "none of its steps is ready" };
            return format!("nothing runs: `{name}` ends, as {cause}");
        };
        let owner = &sections[taken.section as usize].name;
        let actor = match cursor {
            Node::Item(_) => format!("the pattern `{owner}`"),
            _ if self.entry(drive).calls == Some(taken.section) => format!("its step `{}`", taken.label),
            _ => format!("it resumes in `{owner}`, where `{}`", taken.label),
        };
        match (next, taken.calls, taken.action) {
            (None, ..) => format!("{actor} is abandoned, as its test fails"),
            (_, Some(_), _) => format!("{actor} descends into `{}`, which uses up the tick", taken.target),
            (_, _, Some(_)) => format!("{actor} {runs} `{}`", taken.target),
            _ => format!("{actor} spends the tick on a test, which holds"),
        }
    }
}

/// A reading, with as many decimals as it takes for the number shown to fail the test too.
fn show(clause: &Clause, value: f64) -> String {
    if clause.is_flag && matches!(clause.needs.as_str(), "true" | "false") {
        return (value != 0.0).to_string();
    }
    if value.is_infinite() {
        return "infinite".into();
    }
    let fewest = if value.abs() < 10.0 { 3 } else { 1 };
    let mut rounded = (fewest..15).filter_map(|decimals| format!("{value:.decimals$}").parse::<f64>().ok());
    rounded.find(|&shown| !clause.test.accepts(shown)).unwrap_or(value).to_string()
}
