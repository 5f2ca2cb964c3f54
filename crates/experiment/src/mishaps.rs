//! Early endings, deaths and faults, which make a condition's values mean something other than its neighbours' do.

use crate::stats::quantiles;
use crate::{Batch, LENGTH, Trial};
use report::number::{for_people, percent};
use sim::Model;

pub struct Mishaps {
    /// "3 (ants died out)" for each way in which trials ended early.
    pub endings: Vec<String>,
    /// The share of all the trials' creatures that died, in a world where that is a mishap.
    pub dead: Option<f64>,
    /// The same as a clause, if any did.
    pub deaths: Option<String>,
    /// In how many trials the behaviours had faults, as a clause, if in any.
    pub faults: Option<String>,
    /// The larger of the share that died and the share of trials that ended early.
    pub share: f64,
    /// What happened, as clauses.
    pub account: Vec<String>,
}

impl Mishaps {
    pub fn of(batch: &Batch, condition: usize) -> Self {
        let (about, trials) = (&batch.conditions[condition].model.about, batch.trials_of(condition));
        let (count, mut endings, mut account, mut ended) = (trials.clone().count(), vec![], vec![], 0);
        for ending in &about.endings {
            let ticks: Vec<f64> =
                trials.clone().filter(|it| it.ending() == Some(ending)).map(|it| it.ticks().into()).collect();
            let (times, name) = (ticks.len(), ending.key.replace('_', " "));
            let Some([median]) = quantiles(ticks, [0.5]) else { continue };
            ended += times;
            endings.push(format!("{times} ({name})"));
            let tick = for_people(median.round());
            account.push(format!("{times} of {count} trials ended early ({name}, median tick {tick})"));
        }
        let dead = about.mortality.as_ref().filter(|_| count > 0).map(|keys| {
            let [dead, alive] =
                [&keys.dead, &keys.alive].map(|key| batch.values(condition, key).iter().sum::<f64>());
            dead / (dead + alive)
        });
        let who = if let [only] = about.species.as_slice() { &only.key } else { "creatures" };
        let deaths = dead.filter(|&it| it > 0.0).map(|dead| format!("{} of the {who} died", percent(dead)));
        account.extend(deaths.clone());
        let faulty = batch.faulty_seeds(condition).count();
        let has_behaviours =
            batch.conditions[condition].model.repertoires.iter().any(|it| it.behaviours.is_active());
        let what = if has_behaviours {
            "the behaviours had faults"
        } else {
            "senses cost more than a turn's budget"
        };
        let faults = (faulty > 0).then(|| format!("{what} in {faulty} of {count} trials"));
        account.extend(faults.clone());
        Self {
            endings,
            dead,
            deaths,
            faults,
            share: (ended as f64 / count.max(1) as f64).max(dead.unwrap_or(0.0)),
            account,
        }
    }
}

/// Whether a trial ended early, or lost a creature where that is a mishap.
pub fn befell(trial: &Trial, model: &Model) -> bool {
    trial.ending().is_some()
        || model.about.mortality.as_ref().is_some_and(|keys| trial.last(&keys.dead) > Some(0.0))
}

/// Whether a metric measures the mishaps themselves, and so is not skewed by them.
pub fn are_measured_by(key: &str, model: &Model) -> bool {
    key == LENGTH.0
        || model.about.mortality.as_ref().is_some_and(|keys| key == keys.dead || key == keys.alive)
}
