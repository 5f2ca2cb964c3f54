//! The foraging world as the page shows it. `web/worlds/foraging.js` draws the sprites.

use super::latch::Thresholds;
use super::rules::{Rules, SCOPES};
use super::state::{Doing, Foraging, NEEDS, Need};
use crate::Settings;
use crate::view::{Gauge, Guide, Portrait, Sprite, Tone};

const TONES: [Tone; 3] = [Tone::Amber, Tone::Blue, Tone::Pink];

enum Shape {
    Food,
    Water,
    Corpse,
    Walker,
    Consumer,
    Explorer,
}

pub fn sprites(world: &Foraging, draw: &mut dyn FnMut(Sprite)) {
    for (need, shape) in [(Need::Food, Shape::Food as u8), (Need::Drink, Shape::Water as u8)] {
        for source in &world.sources[need as usize] {
            let amount =
                if world.rules.is_scattered { (source.load / world.rules.load).min(1.0) } else { 1.0 };
            draw(Sprite { shape, at: source.at, tone: TONES[need as usize], amount, ..Sprite::default() });
        }
    }
    for (me, animat) in world.stage.animats.iter().enumerate() {
        let need = animat.body.serving.filter(|_| animat.alive && animat.body.doing != Doing::Nothing);
        let tone = need.map_or(Tone::Grey, |need| TONES[need as usize]);
        let (shape, tone) = match animat.body.doing {
            _ if !animat.alive => (Shape::Corpse, tone),
            Doing::Exploring => (Shape::Explorer, Tone::Green),
            Doing::Consuming => (Shape::Consumer, tone),
            Doing::Seeking | Doing::Nothing => (Shape::Walker, tone),
        };
        let target = need.and_then(|need| Some(world.place(need, world.latch(me, need).target?)));
        draw(Sprite {
            shape: shape as u8,
            id: animat.id,
            at: animat.at,
            heading: animat.heading,
            tone,
            target,
            amount: 0.0,
        });
    }
}

/// The three thresholds, with those that coincide under one label.
fn marks(thresholds: &Thresholds, prefix: &str, tone: Tone) -> Vec<Guide> {
    let Thresholds { trigger, release, full } = *thresholds;
    let named = [("trigger", trigger), ("release", release.unwrap_or(full)), ("full", full)];
    let groups = named.chunk_by(|a, b| a.1 == b.1).map(|group| {
        let names: Vec<&str> = group.iter().map(|(name, _)| *name).collect();
        Guide { label: format!("{prefix}{}", names.join(" = ")), value: group[0].1, tone }
    });
    groups.collect()
}

/// The thresholds that most needs share, and any that one need has to itself.
pub fn guides(settings: &Settings) -> Vec<Guide> {
    let needs = Rules::new(settings).needs;
    let [food, drink, groom] = needs.map(|need| marks(&need.thresholds, "", Tone::Grey));
    let shared = if drink == groom { drink } else { food };
    let own =
        (0..3).flat_map(|need| marks(&needs[need].thresholds, &format!("{} ", SCOPES[need]), TONES[need]));
    let own: Vec<Guide> = own.filter(|mark| shared.iter().all(|it| it.value != mark.value)).collect();
    [shared, own].concat()
}

pub fn portrait(world: &Foraging, me: usize) -> Portrait {
    let gauges = NEEDS.map(|need| {
        let (latch, thresholds) = (world.latch(me, need), &world.rules.needs[need as usize].thresholds);
        let note = match (latch.closed, world.wants(me, need)) {
            (true, _) => "latched",
            (false, true) => "wanted",
            (false, false) => "content",
        };
        Gauge {
            label: ["Food", "Drink", "Groom"][need as usize].into(),
            tone: TONES[need as usize],
            value: latch.level,
            max: (thresholds.full * 1.1).max(1.0),
            marks: marks(thresholds, "", Tone::Grey),
            note: note.into(),
        }
    });
    let animat = &world.stage[me];
    let aim = animat.body.serving.and_then(|need| Some((need, world.latch(me, need).target?)));
    let target = aim.filter(|_| animat.alive).map(|(need, target)| world.place(need, target));
    let fact = match aim.zip(target) {
        _ if !animat.alive => "A forager dies when its food or drink level reaches 0".into(),
        None => "No target".into(),
        Some(((need, index), at)) => {
            let what = match need {
                Need::Food => "food".into(),
                Need::Drink => "water".into(),
                Need::Groom => format!("forager {}", world.stage[index as usize].id),
            };
            format!("Target: {what}, {:.1} pixels away", animat.at.way_round_to(at).length())
        }
    };
    // The mean radius of a search's first circle.
    Portrait { gauges: gauges.into(), facts: vec![fact], target, ranges: vec![100.0] }
}
