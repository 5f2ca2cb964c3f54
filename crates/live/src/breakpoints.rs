//! Conditions that pause a run.

use posh::{Decision, Outline};
use scenario::Setup;
use serde::{Deserialize, Serialize};
use sim::{Event, Happening};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Breakpoints {
    /// As [`element_keys`] names them, so that they outlast edits elsewhere in the plan.
    pub elements: Vec<String>,
    pub on_death: bool,
    pub on_interruption: bool,
    pub selected_only: bool,
}

/// A name for each element: its species, definition, label, and how many before it share those.
pub fn element_keys(species: usize, outline: &Outline) -> Vec<String> {
    let mut seen = std::collections::BTreeMap::<(u32, &str), u32>::new();
    let keys = outline.entries.iter().map(|entry| {
        let repeats = seen.entry((entry.section, &entry.label)).and_modify(|count| *count += 1).or_default();
        format!("{species}/{}/{}/{repeats}", outline.sections[entry.section as usize].name, entry.label)
    });
    keys.collect()
}

/// A creature that met a breakpoint, and what it did.
pub struct Hit {
    pub id: u32,
    pub deed: String,
}

#[derive(Default)]
pub struct Tripwire {
    pub breakpoints: Breakpoints,
    /// For each species, the elements with a breakpoint, and their labels.
    armed: Vec<Vec<(u32, String)>>,
    /// Creature, species and armed element, for this tick and the one before.
    firing: Vec<(u32, u8, usize)>,
    fired: Vec<(u32, u8, usize)>,
}

impl Tripwire {
    pub fn arm(&mut self, setup: &Setup) {
        self.armed.clear();
        for (species, plan) in
            setup.plans.iter().enumerate().filter(|_| !self.breakpoints.elements.is_empty())
        {
            let keys = (0..).zip(element_keys(species, &plan.outline)).zip(&plan.outline.entries);
            let armed = keys.filter(|((_, key), _)| self.breakpoints.elements.contains(key));
            self.armed.push(armed.map(|((element, _), entry)| (element, entry.label.clone())).collect());
        }
    }

    /// Forgets who was doing what, after a jump or a change of plan.
    pub fn forget(&mut self) {
        self.fired.clear();
    }

    #[inline]
    pub fn see(&mut self, id: u32, species: u8, decision: Decision) {
        if let (Some(armed), Decision::Fire(firing)) = (self.armed.get(usize::from(species)), decision) {
            for (index, (element, _)) in armed.iter().enumerate() {
                if firing.drive == *element || firing.element == Some(*element) {
                    self.firing.push((id, species, index));
                }
            }
        }
    }

    /// An element trips when a creature turns to it, not on every tick that it goes on firing.
    pub fn after_tick(&mut self, events: &[Event], selected: Option<u32>) -> Option<Hit> {
        let counts =
            |id: u32| !self.breakpoints.selected_only || selected.is_none_or(|selected| selected == id);
        self.firing.sort();
        let begun = self.firing.iter().filter(|it| counts(it.0) && self.fired.binary_search(it).is_err());
        let by_element = begun.min_by_key(|it| Some(it.0) != selected).map(|&(id, species, index)| Hit {
            id,
            deed: format!("turned to `{}`", self.armed[usize::from(species)][index].1),
        });
        let by_event = events.iter().filter(|event| counts(event.who)).find_map(|event| match event.what {
            Happening::Death if self.breakpoints.on_death => Some(Hit { id: event.who, deed: "died".into() }),
            Happening::Interruption if self.breakpoints.on_interruption => {
                Some(Hit { id: event.who, deed: "was interrupted".into() })
            }
            _ => None,
        });
        std::mem::swap(&mut self.firing, &mut self.fired);
        self.firing.clear();
        by_element.or(by_event)
    }
}
