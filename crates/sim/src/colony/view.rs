//! The colony as the page shows it. `web/worlds/colony.js` draws the sprites.

use super::drives::urgency;
use super::state::{ANT, Colony, Purpose, SPIDER};
use crate::view::{Curve, Gauge, Guide, Portrait, Sprite, Tone};

/// By purpose.
pub const TONES: [Tone; 2] = [Tone::Blue, Tone::Red];

/// A sprite's shape is its species, and its amount the share of its health that it has lost.
pub fn sprites(world: &Colony, draw: &mut dyn FnMut(Sprite)) {
    for animat in &world.stage.animats {
        let (bug, strength) = (&animat.body, world.rules.strength[usize::from(animat.species)]);
        draw(Sprite {
            shape: animat.species,
            id: animat.id,
            at: animat.at,
            heading: animat.heading,
            tone: bug.trip.map_or(Tone::Grey, |purpose| TONES[purpose as usize]),
            target: bug.trip.map(|_| bug.target),
            amount: 1.0 - f64::from(bug.health) / f64::from(strength),
        });
    }
}

pub fn portrait(world: &Colony, me: usize) -> Portrait {
    let (animat, now) = (&world.stage[me], world.stage.tick);
    let bug = &animat.body;
    let gauges = bug.drives.iter().zip(["Mate", "Destroy"]).zip(TONES).map(|((drive, label), tone)| Gauge {
        label: label.into(),
        tone,
        value: drive.satiation,
        max: 1.0,
        marks: vec![Guide { label: "priority".into(), value: drive.priority, tone }],
        note: format!(
            "priority {:.2}, urgency {:.2}",
            drive.priority,
            urgency(drive.satiation, drive.priority)
        ),
    });
    let distance = (bug.target - animat.at).length();
    let mut facts = vec![
        match bug.trip {
            None => "No trip".into(),
            Some(Purpose::Mate) => format!("Seeks a mate, {distance:.1} pixels to go"),
            Some(Purpose::Destroy) => format!("Seeks a fight, {distance:.1} pixels to go"),
        },
        format!("Age {}", now - bug.born),
    ];
    if animat.species == SPIDER {
        facts.push(format!("Health {} of {}", bug.health, world.rules.strength[usize::from(SPIDER)]));
    }
    if bug.fertile_from > now {
        facts.push(format!("Fertile in {} ticks", bug.fertile_from - now));
    }
    let ranges = vec![world.rules.sight, world.rules.reach];
    Portrait { gauges: gauges.collect(), facts, target: bug.trip.map(|_| bug.target), ranges }
}

/// Urgency against satiation, at each species' mean priority for each drive.
pub fn priority_curves(world: &Colony) -> Vec<Curve> {
    let mut curves = Vec::new();
    for (species, name) in [(ANT, "Ants"), (SPIDER, "Spiders")] {
        let count = world.living[usize::from(species)] as f64;
        for (drive, purpose) in ["mate", "destroy"].into_iter().enumerate().filter(|_| count > 0.0) {
            let members = world.stage.animats.iter().filter(|animat| animat.species == species);
            let drives = members.map(|animat| animat.body.drives[drive]);
            let (satiation, priority) =
                drives.fold((0.0, 0.0), |(s, p), it| (s + it.satiation, p + it.priority));
            let point = |satiation: f64| [satiation, urgency(satiation, priority / count)];
            // Denser near zero, where a low priority's curve is steep.
            let points = (0..=60).map(|step| point(f64::from(step * step) / 3600.0)).collect();
            let (label, dashed) = (format!("{name}: {purpose}"), species == SPIDER);
            curves.push(Curve { label, tone: TONES[drive], dashed, points, now: point(satiation / count) });
        }
    }
    curves
}
