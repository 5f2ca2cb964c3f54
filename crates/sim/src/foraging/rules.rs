//! The foraging world's settings, and the same values arranged for a tick.

use super::latch::Thresholds;
use crate::{Setting, Settings};

pub const SCOPES: [&str; 3] = ["food", "drink", "groom"];
pub const MOST_FORAGERS: usize = 10_000;
/// Of each kind.
pub const MOST_SOURCES: usize = 1000;
const CONTROLLED: f64 = 0.0;

pub fn settings() -> Vec<Setting> {
    vec![
        Setting::number("latch", "Latch", 100.0, [0.0, 10_000.0])
            .slider(200.0, 5.0)
            .main()
            .scopes(&SCOPES)
            .help("How far past the trigger a forager goes on consuming. At 0 there is no latch."),
        Setting::number("commitment", "Commitment", 1.0, [0.0, 1.0])
            .slider(1.0, 0.05)
            .main()
            .scopes(&SCOPES)
            .help("The share of the latch that no interruption can cut short. 1 is the strict latch, 0 the fully flexible one."),
        Setting::number("trigger", "Trigger", 200.0, [0.0, 10_000.0])
            .slider(400.0, 5.0)
            .main()
            .scopes(&SCOPES)
            .help("The level below which a need is wanted. Every level starts here."),
        Setting::whole("interruptions", "Interruptions", 0, [0, 1000])
            .slider(10.0, 1.0)
            .main()
            .help("How often a forager is driven from its source in one bout of eating or drinking."),
        Setting::choice("layout", "Layout", &["controlled", "scattered"])
            .needs_restart()
            .help("Four fixed sources that never run out, or random ones that do."),
        Setting::whole("agents", "Foragers", 5, [1, MOST_FORAGERS as u32])
            .slider(100.0, 1.0)
            .needs_restart()
            .help("How many foragers there are."),
        Setting::ties(),
        Setting::number("gain", "Gain", 1.1, [0.0, 1000.0])
            .unit("per bite")
            .slider(5.0, 0.1)
            .scopes(&SCOPES)
            .help("What one bite, sip or stroke adds to a level."),
        Setting::number("decay", "Decay", 0.1, [0.0, 1000.0])
            .unit("per tick")
            .slider(1.0, 0.01)
            .scopes(&SCOPES)
            .help("What every level loses on every tick."),
        Setting::number("speed", "Walking speed", 2.0, [0.1, 300.0])
            .unit("pixels per tick")
            .slider(10.0, 0.1)
            .help("The length of one step."),
        Setting::whole("sources", "Sources", 10, [1, MOST_SOURCES as u32])
            .slider(50.0, 1.0)
            .needs_restart()
            .idle_while("layout", CONTROLLED)
            .help("How many there are of each kind, in the scattered layout."),
        Setting::number("load", "Load", 50.0, [1.0, 100_000.0])
            .slider(200.0, 1.0)
            .idle_while("layout", CONTROLLED)
            .help("What a full source holds, in the scattered layout."),
        Setting::number("bite", "Bite", 2.0, [0.0, 100_000.0])
            .slider(10.0, 0.5)
            .idle_while("layout", CONTROLLED)
            .help("What one bite or sip takes from a source, in the scattered layout."),
        Setting::number("regrowth", "Regrowth", 1.0, [0.0, 100_000.0])
            .unit("per tick")
            .slider(5.0, 0.1)
            .idle_while("layout", CONTROLLED)
            .help("What every source regains, in the scattered layout."),
        Setting::ticks(5000),
    ]
}

#[derive(Clone, Copy, Debug)]
pub struct NeedRules {
    pub thresholds: Thresholds,
    pub gain: f64,
    pub decay: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub needs: [NeedRules; 3],
    pub is_scattered: bool,
    pub interruptions: u32,
    pub speed: f64,
    pub load: f64,
    pub bite: f64,
    pub regrowth: f64,
}

impl Rules {
    pub fn new(settings: &Settings) -> Self {
        let needs = SCOPES.map(|need| {
            let get = |key| settings.scoped(need, key);
            let thresholds = Thresholds::new(get("trigger"), get("latch"), get("commitment"));
            NeedRules { thresholds, gain: get("gain"), decay: get("decay") }
        });
        Self {
            needs,
            is_scattered: settings.get("layout") != CONTROLLED,
            interruptions: settings.get("interruptions") as u32,
            speed: settings.get("speed"),
            load: settings.get("load"),
            bite: settings.get("bite"),
            regrowth: settings.get("regrowth"),
        }
    }
}

pub fn capacity(settings: &Settings, added: usize) -> Result<usize, String> {
    match settings.get("agents") as usize + added {
        total if total > MOST_FORAGERS => {
            Err(format!("{total} foragers, with the {added} added by hand, are over the limit of 10,000."))
        }
        total => Ok(total),
    }
}
