//! The world as it looks at the tick reached: as sprites, and in words.

use super::budget::budget;
use super::outcome::outcome;
use crate::live::Live;
use crate::pair::Pair;
use crate::timeline::MARK_TICKS;
use report::number::for_people;
use sim::Happening;
use sim::declare::Shape;
use sim::space::Point;
use sim::view::Sprite;

/// The numbers in one row of [`scene`].
pub const SPRITE_FLOATS: usize = 10;
/// For a birth, a death and an interruption. A world's own shapes are never negative.
pub const MARK_SHAPES: [f64; 3] = [-1.0, -2.0, -3.0];

/// Fills `rows` with shape, id, x, y, heading x and y, tone, target x and y, and amount. Marks of recent
/// events follow, with their age as amount.
pub fn scene(live: &Live, rows: &mut Vec<f32>) {
    let timeline = live.timeline();
    rows.clear();
    let mut add = |shape: f64, Sprite { id, at, heading, tone, target, amount, .. }: Sprite| {
        let target = target.unwrap_or(Point::new(f64::NAN, f64::NAN));
        let tone = f64::from(tone as u8);
        let row: [f64; SPRITE_FLOATS] =
            [shape, id.into(), at.x, at.y, heading.x, heading.y, tone, target.x, target.y, amount];
        rows.extend(row.map(|number| number as f32));
    };
    timeline.simulation().sprites(&mut |sprite| add(sprite.shape.into(), sprite));
    let [birth, death, interruption] = MARK_SHAPES;
    for (tick, event) in timeline.recent() {
        let shape = match event.what {
            Happening::Birth => birth,
            Happening::Death => death,
            Happening::Interruption => interruption,
        };
        let amount = f64::from(timeline.tick() - tick) / f64::from(MARK_TICKS);
        add(shape, Sprite { at: event.at, amount, ..Sprite::default() });
    }
}

/// For those who cannot see it.
pub fn describe(pair: &Pair) -> String {
    let (mut words, budget) = (vec![format!("Tick {}.", for_people(pair.tick().into()))], budget(pair));
    for (index, side) in pair.sides().enumerate() {
        let (model, simulation) = (side.live.timeline().model(), side.live.timeline().simulation());
        words.extend(side.name().map(|name| format!("In {name}.")));
        for plot in model.about.plots.iter().filter(|plot| matches!(plot.shape, Shape::Series(_))) {
            let values = plot.metrics.iter().filter_map(|key| model.metric(key)).map(|metric| {
                let value = simulation.metric(metric).map_or("none".into(), for_people);
                format!("{} {value}", model.metrics[metric].label)
            });
            words.push(format!("{}: {}.", plot.title, values.collect::<Vec<_>>().join(", ")));
        }
        let shares = budget.slices.iter().filter_map(|slice| Some((slice, slice.shares[index].as_ref()?)));
        if let Some((most, share)) = shares.max_by(|a, b| a.1.value.total_cmp(&b.1.value)) {
            let failing = if most.failure.is_some() { "failing to " } else { "" };
            words.push(format!("Most time goes to {failing}{}: {}.", most.label, share.text));
        }
    }
    words.extend(outcome(pair, pair.tick()));
    words.join(" ")
}
