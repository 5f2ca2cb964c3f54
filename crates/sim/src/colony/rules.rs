//! The colony world's settings and limits. The report gives no constants: these defaults were fitted.

use super::drives::PRIORITY_RANGE;
use crate::space::SIZE;
use crate::{Setting, Settings};

pub const OVERRUN_FACTOR: usize = 10;
const MOST_CREATURES: usize = 50_000;
/// Creatures² × the share of the board in sight, which bounds the cost of one tick.
const MOST_CROWDING: f64 = 5e6;

/// By species, then drive.
const PRIORITY_SCOPES: [&str; 4] = ["ants.mate", "ants.destroy", "spiders.mate", "spiders.destroy"];

pub fn settings() -> Vec<Setting> {
    vec![
        Setting::number("g", "Learning rate", 0.02, [0.0, 10.0])
            .slider(0.1, 0.002)
            .main()
            .help("How far one step of learning moves a priority. At 0 the priorities are fixed."),
        Setting::number("sight", "Sight", 107.0, [0.0, 10_000.0])
            .unit("pixels")
            .slider(300.0, 1.0)
            .main()
            .help(
                "How far a creature counts heads and witnesses events. The default covers 10% of the board.",
            ),
        Setting::whole("ants", "Ants", 80, [0, MOST_CREATURES as u32])
            .slider(400.0, 5.0)
            .main()
            .needs_restart()
            .help("How many ants there are at the start."),
        Setting::whole("spiders", "Spiders", 80, [0, MOST_CREATURES as u32])
            .slider(400.0, 5.0)
            .main()
            .needs_restart()
            .help("How many spiders there are at the start."),
        Setting::number("speed", "Spider speed", 2.0, [0.0, 600.0])
            .unit("pixels per tick")
            .slider(10.0, 0.1)
            .help("The length of a spider's stride."),
        Setting::number("ant_speed_ratio", "Ant speed", 2.0, [0.0, 100.0])
            .unit("times a spider's")
            .slider(5.0, 0.1)
            .help("How much longer an ant's stride is."),
        Setting::whole("strength", "Spider strength", 3, [1, 1000])
            .slider(10.0, 1.0)
            .needs_restart()
            .help("A spider's health. Each fight costs it 1, and it never heals."),
        Setting::number("reach", "Reach", 12.0, [0.0, 10_000.0])
            .unit("pixels")
            .slider(50.0, 0.1)
            .help("How close two creatures must be to mate or fight."),
        Setting::whole("cooldown", "Cooldown", 100, [0, 1_000_000])
            .unit("ticks")
            .slider(500.0, 10.0)
            .help("How long both parents and their child cannot mate."),
        Setting::number("a", "Gain from mating or killing", 1.0, [0.0, 1000.0])
            .slider(5.0, 0.1)
            .help("Satiation gained by mating or killing, before it is divided by the head count."),
        Setting::number("b", "Loss from bad news", 0.1, [0.0, 1000.0])
            .slider(1.0, 0.01)
            .help("Satiation lost on seeing kin die or a foe born, before it is divided by the head count."),
        Setting::whole("period", "Time between learning steps", 100, [1, 1_000_000])
            .unit("ticks")
            .slider(500.0, 1.0)
            .idle_while("g", 0.0)
            .help("Ticks of a creature's own age between the updates of its priorities."),
        Setting::number("priority", "First priority", 0.5, PRIORITY_RANGE)
            .slider(0.95, 0.05)
            .needs_restart()
            .scopes(&PRIORITY_SCOPES)
            .help("The priority that the founders start with, for each drive."),
        Setting::ties(),
        Setting::ticks(20_000),
    ]
}

/// Arrays go by species.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub founders: [usize; 2],
    /// A founder's, for each drive.
    pub priorities: [[f64; 2]; 2],
    pub stride: [f64; 2],
    pub strength: [u32; 2],
    pub sight: f64,
    pub reach: f64,
    pub cooldown: u32,
    pub deed: f64,
    pub setback: f64,
    pub learning_rate: f64,
    pub period: u32,
    /// The largest population within the crowding limit.
    pub room: usize,
}

impl Rules {
    pub fn new(settings: &Settings) -> Self {
        let (speed, sight, reach) = (settings.get("speed"), settings.get("sight"), settings.get("reach"));
        let radius = sight.max(reach);
        let share = (std::f64::consts::PI * radius * radius / (SIZE * SIZE)).min(1.0);
        Self {
            founders: ["ants", "spiders"].map(|key| settings.get(key) as usize),
            priorities: [[0, 1], [2, 3]]
                .map(|scopes| scopes.map(|it| settings.scoped(PRIORITY_SCOPES[it], "priority"))),
            stride: [speed * settings.get("ant_speed_ratio"), speed],
            strength: [1, settings.get("strength") as u32],
            sight,
            reach,
            cooldown: settings.get("cooldown") as u32,
            deed: settings.get("a"),
            setback: settings.get("b"),
            learning_rate: settings.get("g"),
            period: settings.get("period") as u32,
            room: (MOST_CROWDING / share).sqrt().min(MOST_CREATURES as f64) as usize,
        }
    }
}

/// In whole pixels, for this many to stay within the crowding limit.
fn widest_radius(creatures: usize) -> f64 {
    ((MOST_CROWDING / std::f64::consts::PI).sqrt() * SIZE / creatures as f64).floor()
}

pub fn capacity(settings: &Settings, added: usize) -> Result<usize, String> {
    let rules = Rules::new(settings);
    let (key, radius) =
        if rules.reach > rules.sight { ("reach", rules.reach) } else { ("sight", rules.sight) };
    match rules.founders[0] + rules.founders[1] + added {
        0 => Err("`ants` and `spiders` are both 0. The world needs a creature.".into()),
        total if total > MOST_CREATURES => Err(format!("{total} creatures are over the limit of 50,000.")),
        total if total > rules.room => Err(format!(
            "{total} creatures with `{key}` {radius} are over the crowding limit: creatures² × the share of the board \
             in sight is {:.1} million, and may be at most 5 million. To leave them room to breed, keep `sight` and `reach` to {} or less, or start with at most {} creatures.",
            (MOST_CROWDING * libm::pow(total as f64 / rules.room as f64, 2.0) / 1e5).ceil() / 10.0,
            widest_radius((OVERRUN_FACTOR * total).min(MOST_CREATURES)),
            rules.room / OVERRUN_FACTOR
        )),
        total => Ok((OVERRUN_FACTOR * total).min(rules.room)),
    }
}
