//! The foraging world as the page shows it.

use super::latch::Thresholds;
use super::rules::{Rules, SCOPES};
use super::state::{Doing, Foraging, NEEDS, Need};
use super::touch::{FOOD, FORAGER};
use crate::looks::{Glyph, Kind, Pose, Sprite, Want};
use crate::view::{Gauge, Guide, Portrait, Tone};
use crate::{Handle, Settings};

const TONES: [Tone; 3] = [Tone::Amber, Tone::Blue, Tone::Pink];
/// Among the wants, it follows the three needs.
const FREE_TIME: u8 = 3;

pub fn forager() -> Kind {
    let kind = Kind::new("Forager", Glyph::Critter, Tone::Violet, 16.0).interruptible();
    SCOPES.into_iter().zip(TONES).fold(kind, |kind, (need, tone)| kind.dial(need, tone, [0.0, 25_000.0]))
}

pub fn things() -> Vec<Kind> {
    vec![Kind::new("Food", Glyph::Leaf, TONES[0], 22.0), Kind::new("Water", Glyph::Drop, TONES[1], 22.0)]
}

pub fn wants() -> Vec<Want> {
    vec![
        Want::new("eat", Glyph::Leaf, TONES[0]),
        Want::new("drink", Glyph::Drop, TONES[1]),
        Want::new("groom", Glyph::Heart, TONES[2]),
        Want::new("free time", Glyph::Note, Tone::Green),
    ]
}

pub fn sprites(world: &Foraging, draw: &mut dyn FnMut(Sprite)) {
    for (kind, sources) in (FOOD..).zip(&world.sources) {
        for source in sources {
            let left = if world.rules.is_scattered { (source.load / world.rules.load).min(1.0) } else { 1.0 };
            let handle = Handle::new(kind, source.number);
            draw(Sprite { handle, at: source.at, spent: 1.0 - left, ..Sprite::default() });
        }
    }
    for (me, animat) in world.stage.animats.iter().enumerate() {
        let serving = animat.body.serving.filter(|_| animat.body.doing != Doing::Nothing);
        let target = serving.and_then(|need| Some(world.place(need, world.latch(me, need).target?)));
        let want = serving.filter(|&need| target.is_some() || world.wants(me, need)).map(|need| need as u8);
        let (pose, want) = match animat.body.doing {
            _ if !animat.alive => (Pose::Dead, None),
            Doing::Exploring => (Pose::Idle, Some(FREE_TIME)),
            Doing::Consuming if target.is_some() => (Pose::Busy, want),
            _ if target.is_some() => (Pose::Moving, want),
            _ => (Pose::Idle, want),
        };
        let full = |need: Need| world.rules.needs[need as usize].thresholds.full.max(1.0);
        draw(Sprite {
            handle: Handle::new(FORAGER, animat.id),
            at: animat.at,
            heading: animat.heading,
            pose,
            want,
            target,
            size: None,
            spent: 0.0,
            meters: NEEDS.map(|need| Some((world.latch(me, need).level / full(need)).clamp(0.0, 1.0))),
        });
    }
}

/// The thresholds, with those that coincide under one label.
fn marks(thresholds: &Thresholds, prefix: &str, tone: Tone) -> Vec<Guide> {
    let Thresholds { trigger, release, full } = *thresholds;
    let named = match release {
        _ if trigger == full => vec![("trigger (no latch)", trigger)],
        Some(release) if release == trigger => vec![("trigger (may give up above)", trigger), ("full", full)],
        Some(release) if release < full => {
            vec![("trigger", trigger), ("may give up above", release), ("full", full)]
        }
        _ => vec![("trigger", trigger), ("full", full)],
    };
    named.into_iter().map(|(name, value)| Guide { label: format!("{prefix}{name}"), value, tone }).collect()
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
    Portrait { gauges: gauges.into(), facts: vec![fact], target, ranges: vec![100.0], variables: vec![] }
}
