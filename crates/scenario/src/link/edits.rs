//! A log as a link carries it.

use crate::change::TOUCH;
use crate::{Change, Edit, Log, MAX_EDITS, Result, Scenario, touches};
use serde::{Deserialize, Serialize};
use sim::Model;
use source::shorten;

#[derive(Serialize, Deserialize)]
struct Written {
    tick: u32,
    key: String,
    value: String,
}

/// Adds to `log` all that comes before any fault.
pub fn read(start: &Scenario, json: &str, log: &mut Log) -> Result<()> {
    let edits: Vec<Written> =
        serde_json::from_str(json).map_err(|error| format!("The link's `edits` cannot be read: {error}."))?;
    if edits.len() > MAX_EDITS {
        return Err(format!("The link has {} changes, over the limit of {MAX_EDITS} edits.", edits.len()));
    }
    if !edits.is_sorted_by_key(|edit| edit.tick) {
        return Err("The link's edits are not in the order of their ticks.".into());
    }
    // Behaviours on the way may declare the settings of later edits.
    let mut reached = start.clone();
    for Written { tick, key, value } in edits {
        let model = &reached.model.clone();
        let stop = |fault| format!("The link's edits stop at tick {tick}: {fault}");
        if key == TOUCH && tick == 0 {
            return Err(stop("A touch at tick 0 belongs in `arrangement`.".into()));
        } else if key == TOUCH {
            log.push(tick, Change::Touch(touches::read(model, &value).map_err(stop)?));
            continue;
        }
        for change in Change::parse(model, &key, &value).map_err(stop)? {
            if !change.key().is_live(model) && change.key().owner(model).is_none() {
                return Err(stop(format!("`{}` cannot change during a run.", shorten(&key))));
            }
            reached.apply(&change);
            if !reached.model.has_shape_of(model) {
                return Err(stop(
                    "A world's kinds, teams, gauges and fields cannot change during a run.".into(),
                ));
            }
            log.push(tick, change);
        }
    }
    Ok(())
}

/// An empty log is left out.
pub fn write(model: &Model, log: &Log) -> Option<String> {
    let written = |Edit { tick, change }: &Edit| {
        let (key, value) = change.written(model);
        Written { tick: *tick, key, value }
    };
    let edits: Vec<Written> = log.edits().iter().map(written).collect();
    (!edits.is_empty()).then(|| serde_json::to_string(&edits).expect("plain data serialises"))
}
