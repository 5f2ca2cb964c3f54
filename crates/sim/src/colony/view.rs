//! The colony as the page shows it.

use super::drives::{PRIORITY_RANGE, urgency};
use super::state::{ANT, Colony, Purpose, SPIDER};
use crate::Handle;
use crate::looks::{Glyph, Kind, Pose, Sprite, Want};
use crate::view::{Curve, Gauge, Portrait, Tone};

/// By purpose.
pub const TONES: [Tone; 2] = [Tone::Blue, Tone::Orange];

pub fn kinds() -> [Kind; 2] {
    [Kind::new("Ant", Glyph::Ant, Tone::Green, 8.5), Kind::new("Spider", Glyph::Spider, Tone::Violet, 10.5)]
        .map(|kind| {
            kind.dial("mate_satiation", TONES[0], [0.0, 1.0])
                .dial("destroy_satiation", TONES[1], [0.0, 1.0])
                .dial("mate_priority", TONES[0], PRIORITY_RANGE)
                .dial("destroy_priority", TONES[1], PRIORITY_RANGE)
        })
}

pub fn wants() -> Vec<Want> {
    vec![Want::new("mate", Glyph::Heart, TONES[0]), Want::new("fight", Glyph::Bolt, TONES[1])]
}

pub fn sprites(world: &Colony, draw: &mut dyn FnMut(Sprite)) {
    for animat in &world.stage.animats {
        let (bug, strength) = (&animat.body, world.rules.strength[usize::from(animat.species)]);
        draw(Sprite {
            handle: Handle::new(animat.species, animat.id),
            at: animat.at,
            heading: animat.heading,
            pose: Pose::Moving,
            want: bug.trip.map(|purpose| purpose as u8),
            target: bug.trip.map(|_| bug.target),
            size: None,
            spent: 1.0 - f64::from(bug.health) / f64::from(strength),
            meters: [Some(bug.drives[0].satiation), Some(bug.drives[1].satiation), None],
        });
    }
}

pub fn portrait(world: &Colony, me: usize) -> Portrait {
    let (animat, now) = (&world.stage[me], world.stage.tick);
    let bug = &animat.body;
    let gauge = |label, value| Gauge { label, value, max: 1.0, marks: vec![], note: String::new() };
    let drives = || bug.drives.iter().zip(["Mate", "Destroy"]);
    let satiations = drives().map(|(drive, name)| gauge(format!("{name} satiation"), drive.satiation));
    let gauges =
        satiations.chain(drives().map(|(drive, name)| gauge(format!("{name} priority"), drive.priority)));
    let [to_mate, to_destroy] = bug.drives.map(|drive| urgency(drive.satiation, drive.priority));
    let distance = (bug.target - animat.at).length();
    let mut facts = vec![
        match bug.trip {
            None => "No trip".into(),
            Some(Purpose::Mate) => format!("Seeks a mate, {distance:.1} pixels to go"),
            Some(Purpose::Destroy) => format!("Seeks a fight, {distance:.1} pixels to go"),
        },
        format!("Urgency {to_mate:.2} to mate, {to_destroy:.2} to destroy"),
        format!("Age {}", now - bug.born),
    ];
    if animat.species == SPIDER {
        facts.push(format!("Health {} of {}", bug.health, world.rules.strength[usize::from(SPIDER)]));
    }
    if bug.fertile_from > now {
        facts.push(format!("Fertile in {} ticks", bug.fertile_from - now));
    }
    let ranges = vec![world.rules.sight, world.rules.reach];
    Portrait {
        gauges: gauges.collect(),
        facts,
        target: bug.trip.map(|_| bug.target),
        ranges,
        variables: vec![],
    }
}

/// Urgency against satiation, at each species' mean priority for each drive.
pub fn priority_curves(world: &Colony) -> Vec<Curve> {
    let mut curves = Vec::new();
    for (species, name) in [(ANT, "Ants"), (SPIDER, "Spiders")] {
        let count = world.living[usize::from(species)] as f64;
        if count == 0.0 {
            continue;
        }
        for (drive, purpose) in ["mate", "destroy"].into_iter().enumerate() {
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
