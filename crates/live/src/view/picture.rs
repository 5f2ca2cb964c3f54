//! The world as it looks at the tick reached: as sprites, and in words.

use super::controls::budget;
use crate::live::Live;
use crate::timeline::MARK_TICKS;
use report::table::for_people;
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
pub fn describe(live: &Live) -> String {
    let (model, simulation) = (live.timeline().model(), live.timeline().simulation());
    let mut words = format!("Tick {}.", for_people(simulation.tick().into()));
    for plot in model.about.plots.iter().filter(|plot| matches!(plot.shape, Shape::Series(_))) {
        let values = plot.metrics.iter().filter_map(|key| model.metric(key)).map(|metric| {
            let value = simulation.metric(metric).map_or("none".into(), for_people);
            format!("{} {value}", model.metrics[metric].label)
        });
        words += &format!(" {}: {}.", plot.title, values.collect::<Vec<_>>().join(", "));
    }
    if let Some(most) = budget(live).slices.iter().max_by(|a, b| a.share.total_cmp(&b.share)) {
        words += &format!(" Most time goes to {}: {:.0}%.", most.label, most.share * 100.0);
    }
    words + simulation.ending().map_or("", |ending| &ending.text)
}
