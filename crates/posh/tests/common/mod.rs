//! A toy world: senses are set by the test, and actions are only logged.
#![allow(dead_code)]

use posh::*;

pub const SENSES: [&str; 3] = ["s_a", "s_b", "s_level"];
pub const ACTIONS: [&str; 4] = ["a_x", "a_y", "a_z", "a_fails"];

pub fn vocabulary() -> Vocabulary {
    let readings = [
        Scale::Flag { yes: "a holds".into(), no: "a does not hold".into() },
        Scale::Flag { yes: "b holds".into(), no: "b does not hold".into() },
        Scale::Number { noun: "its level".into(), min: 0.0, max: 1000.0 },
    ];
    Vocabulary {
        senses: SENSES
            .iter()
            .zip(readings)
            .map(|(name, reading)| SenseInfo { name: (*name).into(), help: "A sense.".into(), reading })
            .collect(),
        actions: ACTIONS.map(|name| ActionInfo::new(name, "An action.")).into(),
        alternatives: vec![],
    }
}

pub fn plan(text: &str) -> Plan {
    let analysis = analyse(text, Some(&vocabulary()));
    std::sync::Arc::unwrap_or_clone(analysis.plan.unwrap_or_else(|| panic!("{:#?}", analysis.diagnostics)))
}

/// A plan with these priority levels, and these definitions beside it.
pub fn with_drives(levels: &str, definitions: &str) -> String {
    format!("((SDC life (drives {levels})) {definitions})")
}

#[derive(Default)]
pub struct Toy {
    pub values: [f64; 3],
    pub tick: u32,
    pub mind: Mind,
    pub log: String,
    pub draws: u32,
}

impl Senses for Toy {
    fn sense(&self, index: u16) -> f64 {
        self.values[index as usize]
    }
    fn sense_count(&self) -> usize {
        SENSES.len()
    }
    fn tick(&self) -> u32 {
        self.tick
    }
    fn chance(&self) -> f64 {
        0.25
    }
    fn mind(&self) -> &Mind {
        &self.mind
    }
}

impl Agent for Toy {
    fn act(&mut self, index: u32) -> bool {
        self.log.push(ACTIONS[index as usize].chars().nth(2).unwrap());
        ACTIONS[index as usize] != "a_fails"
    }
    fn pick(&mut self, count: u32) -> u32 {
        self.draws += 1;
        self.draws % count
    }
    fn mind_mut(&mut self) -> &mut Mind {
        &mut self.mind
    }
}

impl Toy {
    /// One letter a tick: the world action that ran, or a dot.
    pub fn run(&mut self, plan: &Plan, ties: Ties, ticks: usize) -> String {
        self.log.clear();
        for done in 1..=ticks {
            self.explained_tick(plan, ties);
            if self.log.len() < done {
                self.log.push('.');
            }
        }
        self.log.clone()
    }

    pub fn explained_tick(&mut self, plan: &Plan, ties: Ties) -> Why {
        self.tick += 1;
        let decision = decide(&plan.program, ties, self);
        let why = explain(plan, ties, decision, &Snapshot::take(self), None);
        carry_out(&plan.program, decision, self);
        why
    }
}
