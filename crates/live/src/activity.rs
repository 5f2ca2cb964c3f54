//! Where the ticks went since the last edit: by element of the plan, and by action.

use posh::{Action, Decision, Node, Plan};
use scenario::Setup;
use serde::Serialize;
use sim::Model;
use sim::view::Tone;

#[derive(Clone)]
pub struct Activity {
    pub since: u32,
    species: Vec<Counts>,
}

#[derive(Clone)]
struct Counts {
    turns: u64,
    elements: Vec<u64>,
    actions: Vec<u64>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Budget {
    pub since: u32,
    /// For each species, each element's share of its ticks. Empty until the plan has run.
    pub shares: Vec<Vec<f64>>,
    pub slices: Vec<Slice>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Slice {
    pub label: String,
    pub tone: Tone,
    pub is_helper: bool,
    pub share: f64,
}

/// The world action that a decision runs, if it runs one.
pub fn action_of(decision: Decision) -> Option<usize> {
    match decision {
        Decision::Fire(posh::Firing { next: Some(Node::Action(Action::World(index))), .. }) => {
            Some(index as usize)
        }
        _ => None,
    }
}

/// Each element takes the colour of the first coloured action that it can lead to.
pub fn tones(plan: &Plan, model: &Model) -> Vec<Tone> {
    let entries = &plan.outline.entries;
    let own = |action| {
        if let Some(Action::World(index)) = action { model.looks[index as usize].tone } else { Tone::Grey }
    };
    let mut tones: Vec<Tone> = entries.iter().map(|entry| own(entry.action)).collect();
    // Sections are numbered outwards from the collection, so going backwards meets callees first.
    let mut sections = vec![Tone::Grey; plan.outline.sections.len()];
    for (entry, tone) in entries.iter().zip(&mut tones).rev() {
        *tone = entry.calls.map_or(*tone, |callee| sections[callee as usize]);
        if *tone != Tone::Grey {
            sections[entry.section as usize] = *tone;
        }
    }
    tones
}

impl Activity {
    pub fn new(since: u32, setup: &Setup) -> Self {
        let actions = vec![0; setup.scenario.model.looks.len()];
        let counts = |plan: &Plan| Counts {
            turns: 0,
            elements: vec![0; plan.outline.entries.len()],
            actions: actions.clone(),
        };
        Self { since, species: setup.plans.iter().map(|plan| counts(plan)).collect() }
    }

    #[inline]
    pub fn count(&mut self, species: u8, decision: Decision) {
        let counts = &mut self.species[usize::from(species)];
        counts.turns += 1;
        if let Decision::Fire(firing) = decision {
            counts.elements[firing.drive as usize] += 1;
            if let Some(element) = firing.element {
                counts.elements[element as usize] += 1;
            }
            if let Some(action) = action_of(decision) {
                counts.actions[action] += 1;
            }
        }
    }

    pub fn budget(&self, model: &Model) -> Budget {
        let shares = |it: &Counts| {
            it.elements.iter().filter(|_| it.turns > 0).map(|&n| n as f64 / it.turns as f64).collect()
        };
        let turns: u64 = self.species.iter().map(|it| it.turns).sum();
        let (mut slices, mut idle): (Vec<Slice>, u64) = (vec![], turns);
        for (action, look) in model.looks.iter().enumerate() {
            let count: u64 = self.species.iter().map(|it| it.actions[action]).sum();
            idle -= count;
            let share = count as f64 / turns as f64;
            match slices.iter_mut().find(|slice| slice.label == look.label) {
                Some(slice) => slice.share += share,
                None => slices.push(Slice {
                    label: look.label.to_string(),
                    tone: look.tone,
                    is_helper: look.is_helper,
                    share,
                }),
            }
        }
        slices.push(Slice {
            label: "no action".into(),
            tone: Tone::Grey,
            is_helper: false,
            share: idle as f64 / turns as f64,
        });
        // By colour, with grey last.
        let tones = Tone::ALL[1..].iter().chain(&Tone::ALL[..1]);
        let slices = tones
            .flat_map(|&tone| slices.iter().filter(move |it| it.tone == tone && it.share > 0.0))
            .cloned()
            .collect();
        Budget { since: self.since, shares: self.species.iter().map(shares).collect(), slices }
    }

    pub fn bytes(&self) -> usize {
        self.species.iter().map(|it| size_of::<Counts>() + 8 * (it.elements.len() + it.actions.len())).sum()
    }
}
