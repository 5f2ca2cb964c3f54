//! A lesson's text cut into steps, with their predictions.

use crate::prose::Prose;
use serde::Serialize;

/// What stands under one `##` heading.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Step {
    pub title: String,
    pub body: Vec<Prose>,
    pub predictions: Vec<Prediction>,
}

/// A task list.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Prediction {
    /// The last sentence before it.
    pub question: String,
    pub choices: Vec<String>,
    /// Those that are ticked.
    pub answers: Vec<u32>,
}

/// Whether a task list's item is ticked.
fn tick(node: &Prose) -> Option<bool> {
    if node.tag == "task" { Some(node.text == "x") } else { tick(node.children.first()?) }
}

pub fn split(blocks: Vec<Prose>) -> Vec<Step> {
    let (mut steps, mut step) = (Vec::new(), Step::default());
    for block in blocks {
        if block.tag == "step" {
            steps.push(std::mem::replace(&mut step, Step { title: block.plain(), ..Step::default() }));
        } else if ["ul", "ol"].contains(&block.tag) && tick(&block).is_some() {
            let before = step.body.last().filter(|it| it.tag == "p").map_or(String::new(), Prose::plain);
            step.predictions.push(Prediction {
                question: before.rsplit(". ").next().unwrap_or("").trim().into(),
                choices: block.children.iter().map(|item| item.plain().trim().into()).collect(),
                answers: (0..)
                    .zip(&block.children)
                    .filter(|(_, it)| tick(it) == Some(true))
                    .map(|(at, _)| at)
                    .collect(),
            });
            step.body.push(Prose::new("prediction", ""));
        } else {
            step.body.push(block);
        }
    }
    steps.retain(|step| !step.body.is_empty());
    steps.push(step);
    steps
}

/// What will work, but probably not as its author meant.
pub fn remarks(steps: &[Step]) -> Vec<String> {
    let has = |step: &Step, tag: &str| step.body.iter().flat_map(Prose::all).any(|node| node.tag == tag);
    let mut remarks = vec![];
    for (index, step) in steps.iter().enumerate() {
        let mut remark = |text: &str| remarks.push(format!("Step {}: {text}", index + 1));
        if has(step, "task") {
            remark(
                "a task list within a quotation or another list is shown as a plain list, not as a prediction.",
            );
        }
        for Prediction { answers, .. } in &step.predictions {
            match answers.len() {
                0 => remark("a prediction has no ticked item, so no answer is shown. Tick one with `[x]`."),
                1 => {}
                _ => remark(
                    "a prediction has several ticked items, and any of them counts as right. For two predictions, put a question between the lists.",
                ),
            }
        }
        let later = &steps[index + 1..];
        if step.predictions.iter().all(|prediction| prediction.answers.is_empty()) {
            continue;
        }
        match later {
            [] => remark(
                "this is the last step, so its prediction is answered as soon as it is made. Add a step for trying it, and one for the answer.",
            ),
            [last] if has(last, "scenario") => remark(
                "the answer is shown at the top of the last step, before its buttons are pressed. Add a step after that one.",
            ),
            _ => {}
        }
    }
    remarks
}
