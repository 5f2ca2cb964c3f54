//! The paper's equations 1–5, which bound the trigger and the latch, worked with the current settings.

use super::rules::{Rules, SCOPES};
use crate::Settings;
use crate::view::{Advice, AdviceCheck, AdviceStep};

/// One need's settings, overrides included.
#[derive(Clone, Copy, PartialEq)]
struct Need {
    trigger: f64,
    latch: f64,
    gain: f64,
    decay: f64,
}

/// One vital need, and all that it must last through.
struct Case {
    own: Need,
    other: Need,
    /// Whether it stands for both, since they have the same settings.
    is_shared: bool,
    scope: &'static str,
    distance: f64,
    speed: f64,
    interruptions: u32,
}

pub fn advice(settings: &Settings) -> Advice {
    let Rules { is_scattered, interruptions, speed, .. } = Rules::new(settings);
    let needs = SCOPES.map(|scope| {
        let [trigger, latch, gain, decay] =
            ["trigger", "latch", "gain", "decay"].map(|key| settings.scoped(scope, key));
        Need { trigger, latch, gain, decay }
    });
    let never_fills = |need: usize| needs[need].gain <= needs[need].decay;
    if let Some(need) = (0..2).find(|&need| never_fills(need)) {
        let preface = format!(
            "For {}, gain is no more than decay, so a meal never ends and no threshold can keep a forager alive.",
            SCOPES[need]
        );
        return Advice { preface, steps: vec![] };
    }
    if settings.ties() == posh::Ties::Reshuffle {
        let preface = "The paper's bounds assume that a forager finishes each walk. With ties reshuffled it does not, so they do not apply.";
        return Advice { preface: preface.into(), steps: vec![] };
    }
    let (distance, walk) =
        if is_scattered { (424.0, "the longest in the world") } else { (212.0, "from food to water") };
    let is_shared = needs[0] == needs[1];
    let case = |need: usize| {
        let (own, other, scope) = (needs[need], needs[1 - need], SCOPES[need]);
        Case { own, other, is_shared, scope, distance, speed, interruptions }
    };
    let cases: Vec<Case> = (0..if is_shared { 1 } else { 2 }).map(case).collect();
    let all_keep_up = cases.iter().all(Case::keeps_up);
    let mut steps: Vec<AdviceStep> =
        cases.iter().flat_map(|case| case.steps(settings, all_keep_up)).collect();
    if never_fills(2) {
        steps.push(AdviceStep {
            title: "Finishing a groom".into(),
            working: "For grooming, gain is no more than decay, so it takes all the time there is to spare."
                .into(),
            is_met: Some(false),
            check: None,
        });
    }
    let preface = format!(
        "The paper's bounds, for the default plan and a walk of {distance} pixels ({walk}). They are meant to be safe, not tight{}.",
        if is_scattered { ", but take no account of sources that run out" } else { "" }
    );
    Advice { preface, steps }
}

impl Case {
    fn steps(&self, settings: &Settings, all_keep_up: bool) -> Vec<AdviceStep> {
        let Self { own, other, distance, speed, interruptions, .. } = *self;
        let Need { trigger, latch, decay, .. } = own;
        let [reaching, consuming, detours] = self.costs();
        let (least_trigger, least_latch) = (2.0 * reaching + consuming + detours, self.least_latch());
        // Equation 2 takes each meal to start at the trigger. Without time to spare, each may start lower than the last.
        let survives = (trigger < least_trigger || all_keep_up).then_some(trigger >= least_trigger);
        let doubt =
            if survives.is_none() { " But this bound is safe only where equation 4 is met too." } else { "" };
        let name = |key: &str| if self.is_shared { key.into() } else { format!("{}.{key}", self.scope) };

        let step = |title: &str, working, is_met, check| AdviceStep {
            title: if self.is_shared { title.into() } else { format!("{title}, for {}", self.scope) },
            working,
            is_met,
            check,
        };
        vec![
            step(
                "Reaching a source (equation 1)",
                format!(
                    "The walk costs Er = {distance} ÷ {speed} × {decay} = {reaching:.1}, so the trigger must be at least that."
                ),
                Some(trigger >= reaching),
                None,
            ),
            step(
                "Filling up (equation 3)",
                format!(
                    "A meal of the other need costs Ec = {} ÷ ({} − {}) × {decay} = {consuming:.1}.",
                    other.latch, other.gain, other.decay
                ),
                None,
                None,
            ),
            step(
                "Interruptions (equation 5)",
                format!(
                    "Each adds a walk to another source to Ec: {interruptions} × {} ÷ {speed} × {decay} = {detours:.1}.",
                    self.detour()
                ),
                None,
                None,
            ),
            step(
                "Surviving two vital needs (equation 2)",
                format!("{} ≥ Er + Ec + Er = {least_trigger:.1}. It is {trigger}.{doubt}", name("trigger")),
                survives,
                self.check(settings, "trigger", least_trigger, "dead"),
            ),
            step(
                "Having time to spare (equation 4)",
                match least_latch {
                    Some(least) => {
                        format!(
                            "{} ≥ 2 × (Er + Ec), which holds from {least:.1}. It is {latch}.",
                            name("latch")
                        )
                    }
                    None => "No latch is enough: filling two needs takes all the time there is.".into(),
                },
                Some(self.keeps_up()),
                least_latch.and_then(|least| self.check(settings, "latch", least, "explore")),
            ),
        ]
    }

    /// Equations 1, 3 and 5: what a walk, the other need's meal and its interruptions cost this need.
    fn costs(&self) -> [f64; 3] {
        let reaching = self.distance / self.speed * self.own.decay;
        [
            reaching,
            self.other.latch * self.cost_of_a_unit(),
            f64::from(self.interruptions) * self.detour() / self.speed * self.own.decay,
        ]
    }

    /// The paper counts it as one more walk, but the other source of the same kind is further than that.
    fn detour(&self) -> f64 {
        self.distance.max(300.0)
    }

    fn cost_of_a_unit(&self) -> f64 {
        self.own.decay / (self.other.gain - self.other.decay)
    }

    /// Equation 4.
    fn least_latch(&self) -> Option<f64> {
        let ([reaching, consuming, detours], unit) = (self.costs(), self.cost_of_a_unit());
        if self.is_shared {
            (unit < 0.5).then(|| 2.0 * (reaching + detours) / (1.0 - 2.0 * unit))
        } else {
            Some(2.0 * (reaching + detours + consuming))
        }
    }

    fn keeps_up(&self) -> bool {
        self.least_latch().is_some_and(|least| self.own.latch >= least)
    }

    /// A sweep in round steps to about one and a half times the bound, of the key that this need reads.
    fn check(&self, settings: &Settings, key: &str, bound: f64, metric: &str) -> Option<AdviceCheck> {
        let scoped = format!("{}.{key}", self.scope);
        let key = if self.is_shared && settings.value(&scoped).is_none() { key } else { &scoped };
        let step = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0]
            .into_iter()
            .find(|step| step * 7.0 >= bound)?;
        Some(AdviceCheck {
            vary: format!("{key}={step}..{} step {step}", step * 10.0),
            metric: metric.into(),
        })
    }
}
