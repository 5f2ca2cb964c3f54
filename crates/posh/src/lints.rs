//! Warnings: plans that run, but not as their author is likely to think.

use crate::element::{Condition, Limit, Sense};
use crate::outline::{Clause, Section};
use crate::plan::Plan;
use crate::resolve::Flag;
use crate::vocabulary::{COMMON_SENSES, REMEMBER, Scale, Vocabulary};
use source::Diagnostic;

/// `whole` holds every definition, and `reachable` those that the collection leads to.
pub fn check(
    whole: &Plan,
    reachable: Option<&Plan>,
    flags: &[Flag],
    world: Option<&Vocabulary>,
) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for section in &whole.outline.sections {
        warnings.extend(impossible_test(&section.goal, true));
        if section.kind != "pattern" {
            warnings.extend(shadowed(whole, section));
        }
    }
    warnings.extend(whole.outline.entries.iter().filter_map(|entry| impossible_test(&entry.trigger, false)));
    if let Some(plan) = reachable {
        warnings.extend(whole.outline.sections[plan.outline.sections.len()..].iter().map(|section| {
            Diagnostic::warning(
                section.span,
                format!("The {} `{}` is never used", section.kind, section.name),
            )
            .hint("No drive leads to it. Make it the target of a drive or step, or remove it.")
        }));
        warnings.extend(may_idle(plan, world));
    }
    warnings.extend(flags.iter().filter(|flag| !flag.is_set).filter_map(|flag| {
        let message = format!("The memory flag `{}` is read but never set", flag.name);
        Some(
            Diagnostic::warning(flag.first_read?.span, message)
                .hint(format!("Set it with `{REMEMBER}{}`.", flag.name)),
        )
    }));
    warnings
}

fn is_always_ready(plan: &Plan, index: u32) -> bool {
    let element = &plan.program.elements[index as usize];
    element.limit == Limit::None && element.trigger == Condition::All([].into())
}

fn shadowed(plan: &Plan, section: &Section) -> Vec<Diagnostic> {
    let entry = |index: u32| &plan.outline.entries[index as usize];
    let Some(first) = (section.first..section.end).find(|&index| is_always_ready(plan, index)) else {
        return vec![];
    };
    // Drives of one level share their turns, but steps are tried in written order.
    let is_step = section.competence.is_some();
    let below = (first + 1..section.end).map(entry).filter(|it| is_step || it.level > entry(first).level);
    let (noun, above) = (if is_step { "step" } else { "drive" }, source::shorten(&entry(first).label));
    below
        .take(source::MOST_DIAGNOSTICS)
        .map(|it| {
            let message =
                format!("The {noun} `{}` can never fire: `{above}`, above it, is always ready", it.label);
            Diagnostic::warning(it.span, message)
                .hint(format!("Move it above `{above}`, or give that a trigger."))
        })
        .collect()
}

fn may_idle(plan: &Plan, world: Option<&Vocabulary>) -> Option<Diagnostic> {
    let span = plan.outline.sections[0].span;
    if plan.program.goal == Condition::All([].into()) {
        let warning =
            Diagnostic::warning(span, "The collection's goal always holds, so no drive will ever fire");
        return Some(warning.hint("Remove the goal."));
    }
    let drives = 0..plan.program.drive_count() as u32;
    let unlimited = drives.clone().filter(|&i| plan.program.elements[i as usize].limit == Limit::None);
    let lone_tests: Vec<&Clause> = unlimited
        .filter_map(|i| match plan.outline.entries[i as usize].trigger.as_slice() {
            [clause] if clause.is_flag => Some(clause),
            _ => None,
        })
        .collect();
    let covered = |name: &str, value| lone_tests.iter().any(|it| it.sense == name && it.test.accepts(value));
    let alternatives = world.map_or(&[][..], |vocabulary| &vocabulary.alternatives);
    let one_is_ready = drives.clone().any(|index| is_always_ready(plan, index))
        || lone_tests.iter().take(64).any(|it| covered(&it.sense, 0.0) && covered(&it.sense, 1.0))
        || alternatives.iter().any(|pair| pair.iter().all(|name| covered(name, 1.0)));
    (!one_is_ready).then(|| {
        Diagnostic::warning(span, "No drive is always ready, so a creature may idle")
            .hint("End with a drive that has no trigger, to say what it does in its spare time.")
    })
}

/// The first test that rules out every value left by those before it.
fn impossible_test(clauses: &[Clause], is_goal: bool) -> Option<Diagnostic> {
    // Conditions are short. The bound keeps a monstrous one from taking quadratic time.
    clauses.iter().take(64).enumerate().find_map(|(index, clause)| {
        let (min, max) = match (&clause.reading, clause.test.sense) {
            (_, Sense::Constant(value)) => {
                // The paper's idioms: a goal that is never met, and a drive for the dead.
                let is_world_fact = value && !COMMON_SENSES.iter().any(|(info, _)| info.name == clause.sense);
                if is_goal || is_world_fact {
                    return None;
                }
                (f64::from(value), f64::from(value))
            }
            (Some(Scale::Number { min, max, .. }), _) => (*min, *max),
            _ if clause.is_flag => (0.0, 1.0),
            _ => (f64::NEG_INFINITY, f64::INFINITY),
        };
        let can_hold = |clauses: &[Clause]| {
            let tests = || clauses.iter().filter(|it| it.sense == clause.sense).map(|it| it.test);
            // If any value passes them all, one at an edge of some interval does.
            let edges = tests().flat_map(|it| [it.low, it.high, it.low.next_down(), it.high.next_up()]);
            let mut values = [min, max].into_iter().chain(edges.filter(|_| !clause.is_flag));
            values.any(|value| (min..=max).contains(&value) && tests().all(|test| test.accepts(value)))
        };
        let advice = match can_hold(std::slice::from_ref(clause)) {
            true if can_hold(&clauses[..=index]) => return None,
            true => {
                format!("It contradicts an earlier test of `{}`, and all must hold at once.", clause.sense)
            }
            false if min == max => format!("`{}` is always {min}.", clause.sense),
            false if clause.is_flag => format!("`{}` is 0 or 1.", clause.sense),
            false if max.is_infinite() => format!("`{}` is never under {min}.", clause.sense),
            false => format!("`{}` lies between {min} and {max}.", clause.sense),
        };
        Some(Diagnostic::warning(clause.span, "This test can never hold").hint(advice))
    })
}
