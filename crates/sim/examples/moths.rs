//! A whole world, as small as one can be: moths that warm up at a lamp. See `docs/extending.md`.

use sim::declare::{About, Plot, Species};
use sim::looks::{Glyph, Kind, Sprite};
use sim::space::Point;
use sim::tables::{Action, Metric, Sense};
use sim::view::Tone;
use sim::{Digest, Handle, Landing, Model, Plans, Setting, Settings, Stage, Touch, World};
use std::sync::Arc;

const LAMP: Point = Point::new(300.0, 300.0);
const PLAN: &str = "((SDC life (drives
    ((shiver (trigger ((s_warmth 50 <))) a_fly_to_lamp))
    ((play a_flutter)))))";

#[derive(Clone)]
struct Moth {
    warmth: f64,
}

#[derive(Clone)]
struct Moths {
    stage: Stage<Moth>,
    glow: f64,
}

impl Moths {
    fn fly(&mut self, me: usize, goal: Point) -> bool {
        let moth = &mut self.stage[me];
        moth.at = (goal - moth.at).stride(3.0).map_or(goal, |stride| moth.at + stride);
        true
    }
}

impl World for Moths {
    type Body = Moth;

    const SENSES: &[Sense<Self>] =
        &[Sense::number("s_warmth", "its warmth", [0.0, 100.0], "Rises near the lamp.", |world, me| {
            world.stage[me].body.warmth
        })];

    const ACTIONS: &[Action<Self>] = &[
        Action::new("a_fly_to_lamp", "fly to the lamp", Tone::Amber, "One stride.", |world, me| {
            world.fly(me, LAMP)
        }),
        Action::new("a_flutter", "flutter", Tone::Green, "One stride at random.", |world, me| {
            let anywhere = world.stage.rng.point();
            world.fly(me, anywhere)
        }),
    ];

    const METRICS: &[Metric<Self, Moth>] = &[Metric::mean("warmth", "Warmth", 0, |moth| moth.warmth)];

    fn about() -> About {
        About {
            species: vec![Species::new("moths", Kind::new("Moth", Glyph::Moth, Tone::Grey, 8.0), PLAN)],
            settings: Arc::new([
                Setting::whole("moths", "Moths", 20, [1, 1000]).needs_restart().help("How many."),
                Setting::number("glow", "Glow", 60.0, [0.0, 300.0]).help("How far the lamp warms."),
                Setting::ticks(1000),
            ]),
            plots: vec![Plot::new("warmth", "Warmth", "mean warmth", &["warmth"])],
            capacity: |settings, added| Ok(settings.get("moths") as usize + added),
            ..About::new("moths", "Moths", "warmth")
        }
    }

    fn new(settings: &Settings, mut stage: Stage<Moth>) -> Self {
        for _ in 0..settings.get("moths") as usize {
            let at = stage.rng.point();
            stage.add(0, at, Moth { warmth: 50.0 });
        }
        Self { stage, glow: settings.get("glow") }
    }

    fn retune(&mut self, settings: &Settings) {
        self.glow = settings.get("glow");
    }

    fn stage(&self) -> &Stage<Moth> {
        &self.stage
    }

    fn stage_mut(&mut self) -> &mut Stage<Moth> {
        &mut self.stage
    }

    fn step(&mut self, plans: &mut impl Plans) {
        for me in 0..self.stage.animats.len() {
            let moth = &mut self.stage[me];
            let change = if (moth.at - LAMP).length() < self.glow { 1.0 } else { -1.0 };
            moth.body.warmth = (moth.body.warmth + change).clamp(0.0, 100.0);
            plans.run(self, me);
        }
    }

    fn touch(&mut self, touch: Touch) -> Landing {
        let Touch::Move { what, to } = touch else { return Err("A moth can only be moved.".into()) };
        let me = self.stage.find(what)?;
        self.stage[me].at = to;
        Ok(what)
    }

    fn digest(&self, digest: &mut Digest) {
        for moth in &self.stage.animats {
            digest.number(moth.body.warmth);
        }
    }

    fn sprites(&self, draw: &mut dyn FnMut(Sprite)) {
        for moth in &self.stage.animats {
            draw(Sprite { handle: Handle::new(0, moth.id), at: moth.at, ..Sprite::default() });
        }
    }
}

/// The moths' mean warmth after 200 ticks under a plan.
fn warmth_under(plan: &str) -> f64 {
    let model = Model::of::<Moths>();
    let plan =
        posh::analyse(plan, Some(&model.repertoires[0].vocabulary)).plan.expect("the plan passes its checks");
    let mut simulation = model.start(&model.default_settings(), 1, &[Arc::new(plan)]);
    simulation.run_to(200);
    simulation.metric(&model.metrics[0].source).expect("moths never die")
}

fn main() {
    println!("Mean warmth: {:.1}", warmth_under(PLAN));
}

#[test]
fn the_plan_keeps_the_moths_warm() {
    assert!(warmth_under(PLAN) > 80.0);
    assert!(warmth_under(&PLAN.replace("a_fly_to_lamp", "a_do_nothing")) < 20.0);
}

#[test]
fn a_model_is_its_source_and_not_its_name() {
    let mut namesake = Model::of::<Moths>();
    namesake.about = sim::WORLDS[0].about.clone();
    assert!(namesake == Model::of::<Moths>() && namesake != *sim::WORLDS[0]);
}
