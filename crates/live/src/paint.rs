//! The colour of each element of a plan, shared by the gutter, the tree and the ethogram.

use posh::Action;
use scenario::Setup;
use sim::view::Tone;

/// In the order in which they are lent.
const SPARES: [Tone; 7] =
    [Tone::Violet, Tone::Orange, Tone::Green, Tone::Pink, Tone::Amber, Tone::Blue, Tone::Ink];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Paint {
    pub tone: Tone,
    pub reach: Reach,
}

/// The most that an element can lead to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    #[default]
    Nothing,
    /// Only helpers, such as walking.
    Means,
    Deed,
}

impl Paint {
    /// Whether it only carries on what another drive began, as the colony's `walk` does.
    pub fn is_carrier(self) -> bool {
        self == Self { tone: Tone::Grey, reach: Reach::Means }
    }
}

/// Each element takes the colour of the first coloured action that it can lead to. No two drives look alike.
pub fn paints(setup: &Setup, species: usize) -> Vec<Paint> {
    let (plan, looks) = (&setup.plans[species], &setup.scenario.model.repertoires[species].looks);
    let own = |action| match action {
        Some(Action::World(index)) => {
            let look = &looks[index as usize];
            Paint { tone: look.tone, reach: if look.is_helper { Reach::Means } else { Reach::Deed } }
        }
        _ => Paint::default(),
    };
    let entries = &plan.outline.entries;
    let mut paints: Vec<Paint> = entries.iter().map(|entry| own(entry.action)).collect();
    // Sections are numbered outwards from the collection, so going backwards meets callees first.
    let mut sections = vec![Paint::default(); plan.outline.sections.len()];
    for (entry, paint) in entries.iter().zip(&mut paints).rev() {
        *paint = entry.calls.map_or(*paint, |callee| sections[callee as usize]);
        let section = &mut sections[entry.section as usize];
        section.reach = section.reach.max(paint.reach);
        if paint.tone != Tone::Grey {
            section.tone = paint.tone;
        }
    }
    tell_apart(&mut paints[..plan.program.drive_count()]);
    paints
}

/// Of those that look alike the last keeps its colour, since special cases stand above the usual drive.
/// The others take colours that are not in use, while there are any.
pub fn tell_apart(paints: &mut [Paint]) {
    let unused: Vec<Tone> =
        SPARES.into_iter().filter(|&tone| paints.iter().all(|it| it.tone != tone)).collect();
    let (mut spares, mut seen) = (unused.into_iter(), vec![]);
    for paint in paints.iter_mut().rev() {
        if !seen.contains(paint) {
            seen.push(*paint);
        } else if let Some(tone) = spares.next() {
            paint.tone = tone;
        }
    }
}
