//! Takes the explanation of a decision inside the creature's own senses and actions.

use posh::{Outline, Verdict, Why};
use script::{Analysis, Type};
use sim::{Repertoire, Story, Working};

/// `has_decided` is false if a fault came before any drive was chosen.
pub fn look_inside(why: &mut Why, plan: &Outline, repertoire: &Repertoire, story: &Story, has_decided: bool) {
    let behaviours = &repertoire.behaviours;
    for reason in &mut why.reasons {
        let trigger = &plan.entries[reason.element as usize].trigger;
        let tests = trigger.iter().filter(|it| reason.verdict != Verdict::Unready || it.span == reason.span);
        reason.workings = tests.filter_map(|test| working(behaviours, story, &test.sense)).collect();
        reason.workings.dedup();
    }
    let values = match behaviours.describe(&story.trace.readings) {
        values if values.is_empty() => values,
        values => format!(", where {values}"),
    };
    if let Some(problem) = story.fault.map(|fault| behaviours.explain(fault)) {
        let account =
            format!("on line {} of its behaviours: {}{values}.", problem.span.start.line, problem.message);
        *why = if has_decided {
            Why { summary: format!("{} The fault is {account}", why.summary), reasons: why.reasons.clone() }
        } else {
            Why { summary: format!("Its turn ends at a fault {account}"), reasons: vec![] }
        };
    } else if let Some(site) = story.failure {
        why.summary +=
            &format!(" That is on line {} of its behaviours{values}.", behaviours.span(site).start.line);
    }
}

/// "`s_afraid` is true, as `fear` is 0.7", for one of the behaviours' own senses.
fn working(behaviours: &Analysis, story: &Story, name: &str) -> Option<String> {
    let mut senses = behaviours.outline.members.senses.iter().zip(&story.workings);
    let (sense, Working { value, readings }) = senses.find(|(sense, _)| sense.name == name)?;
    let value = match *value {
        value if value.is_nan() => "has a fault".into(),
        value => format!(
            "is {}",
            script::show_as(if sense.is_truth { Type::Truth } else { Type::Number }, &[value])
        ),
    };
    let values = behaviours.describe(readings);
    Some(format!("`{name}` {value}{}{values}", if values.is_empty() { "" } else { ", as " }))
}
