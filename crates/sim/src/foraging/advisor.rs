//! The paper's equations 1–5, which bound the trigger and the latch, worked with the current settings.

use super::rules::Rules;
use crate::Settings;
use crate::view::{Advice, AdviceCheck, AdviceStep};

pub fn advice(settings: &Settings) -> Advice {
    let Rules { is_scattered, interruptions, speed, .. } = Rules::new(settings);
    let [trigger, latch, gain, decay] = ["trigger", "latch", "gain", "decay"].map(|key| settings.get(key));
    if gain <= decay {
        return Advice {
            preface: "Gain is no more than decay, so no threshold can keep a forager alive.".into(),
            steps: vec![],
        };
    }
    if settings.ties() == posh::Ties::Reshuffle {
        let preface = "The paper's bounds assume that a forager finishes each walk. With ties reshuffled it does not, so they do not apply.";
        return Advice { preface: preface.into(), steps: vec![] };
    }
    let (distance, walk) =
        if is_scattered { (424.0, "the longest in the world") } else { (212.0, "from food to water") };
    let reaching = distance / speed * decay;
    let cost_of_a_unit = decay / (gain - decay);
    let consuming = latch * cost_of_a_unit;
    let detours = f64::from(interruptions) * reaching;
    let least_trigger = 2.0 * reaching + consuming + detours;
    // A larger latch takes longer to fill, so equation 4 has the latch on both sides.
    let least_latch =
        (cost_of_a_unit < 0.5).then(|| 2.0 * (reaching + detours) / (1.0 - 2.0 * cost_of_a_unit));

    let step =
        |title: &str, working, is_met, check| AdviceStep { title: title.into(), working, is_met, check };
    let steps = vec![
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
                "A meal costs the other needs Ec = {latch} ÷ ({gain} − {decay}) × {decay} = {consuming:.1}."
            ),
            None,
            None,
        ),
        step(
            "Interruptions (equation 5)",
            format!("Each adds a walk to Ec: {interruptions} × Er = {detours:.1}."),
            None,
            None,
        ),
        step(
            "Surviving two vital needs (equation 2)",
            format!("trigger ≥ Er + Ec + Er = {least_trigger:.1}. It is {trigger}."),
            Some(trigger >= least_trigger),
            check("trigger", least_trigger, "dead"),
        ),
        step(
            "Having time to spare (equation 4)",
            match least_latch {
                Some(least) => format!("latch ≥ 2 × (Er + Ec), which holds from {least:.1}. It is {latch}."),
                None => "No latch is enough: filling two needs takes all the time there is.".into(),
            },
            Some(least_latch.is_some_and(|least| latch >= least)),
            least_latch.and_then(|least| check("latch", least, "explore")),
        ),
    ];
    let preface = format!(
        "The paper's bounds, for a walk of {distance} pixels ({walk}) and the settings that the needs share. They are meant to be safe, not tight."
    );
    Advice { preface, steps }
}

/// A sweep in round steps to about one and a half times the bound.
fn check(key: &str, bound: f64, metric: &str) -> Option<AdviceCheck> {
    let step = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0]
        .into_iter()
        .find(|step| step * 7.0 >= bound)?;
    Some(AdviceCheck { vary: format!("{key}={step}..{} step {step}", step * 10.0), metric: metric.into() })
}
