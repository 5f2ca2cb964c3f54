//! What a search has found, for people and for programs.

use super::judge::Candidate;
use super::rounds::{Search, Stage};
use super::space::Range;
use crate::stats::{Summary, paired};
use crate::sweep_figure::{share_axis, titled, tone_of};
use crate::{Batch, Bound, LENGTH, Mishaps, ReportOptions};
use report::figure::{Axis, Figure, Layer, Pen};
use report::number::{self, interval, signed};
use report::table::{Cell, Table};
use report::{Block, Report};
use scenario::Key;
use scenario::columns::setting_column;
use serde_json::{Value, json};
use sim::view::Tone;

/// A mean that falls short of the winner's by no more than this share of it is about as good.
const FLAT: f64 = 0.03;

const METHOD: &str = "The cross-entropy method draws ten generations, each around the best of the last. Their winners then race, \
    with the worse half dropped after each heat. Each round has new seeds. Settings that are drawn twice run once, so some trials may be left over.";

pub fn subject(Search { space, judge, .. }: &Search) -> String {
    let range =
        |it: &Range| format!("{} from {} to {}", it.key, it.setting.show(it.low), it.setting.show(it.high));
    let ranges: Vec<String> = space.ranges.iter().map(range).collect();
    let keys: Vec<Key> = space.ranges.iter().map(|range| Key::Setting(range.key.clone())).collect();
    let required: Vec<String> = judge.requirements.iter().map(Bound::to_string).collect();
    format!(
        "A search of {}{}. World and other settings: {}; the rest at their defaults.",
        ranges.join(", "),
        if required.is_empty() {
            String::new()
        } else {
            format!(", with {} on average", required.join(" and "))
        },
        space.base.summary_without(&keys)
    )
}

fn label(Search { space, judge, .. }: &Search) -> String {
    let model = &space.base.model;
    model.metric(&judge.metric).map_or(LENGTH.1.into(), |metric| model.title_of(metric))
}

pub fn for_people(search: &Search, batch: &Batch, analysis: &ReportOptions) -> Report {
    let (most, key) = (if search.judge.minimise { "lowest" } else { "highest" }, &search.judge.metric);
    let mut report = vec![
        Block::Heading(format!("{} at its {most}", titled(&label(search), key))),
        Block::Text(subject(search)),
    ];
    let Some(best) = search.best() else {
        report.push(Block::Text("There is no best until the first round has finished.".into()));
        return report;
    };
    if search.is_done() {
        report.extend(verdict(search, batch, analysis));
        report.extend(flatness(search, batch));
    } else {
        report.push(Block::Text(format!(
            "Best so far: `{}`, with a mean of {}. That is from the trials that chose it, and so flatters it. \
             Only a finished search measures it on fresh seeds.",
            search.space.name(&best.values),
            search.judge.objective(best).map_or("nothing".into(), number::for_people)
        )));
    }
    report.push(Block::Heading("How the search went".into()));
    report.extend([Block::Figure(history(search, batch).into()), Block::Text(METHOD.into())]);
    report
}

/// `batch` has the winner and then the start.
fn verdict(search: &Search, batch: &Batch, analysis: &ReportOptions) -> Report {
    let (Search { space, judge, .. }, mut table) = (search, Table::new(["what", "best", "start"]));
    let sides = &search.rounds[search.rounds.len() - 1].candidates;
    for (index, range) in space.ranges.iter().enumerate() {
        let values = sides.iter().map(|side| Cell::value(&range.setting.show(side.values[index])));
        table.push([range.key.as_str().into()].into_iter().chain(values));
    }
    let summaries = [0, 1].map(|side| Summary::of(&batch.values(side, &judge.metric)));
    let mut push = |name: String, cell: &dyn Fn(usize) -> Option<Cell>| {
        table.push([name.into(), cell(0).unwrap_or(Cell::Empty), cell(1).unwrap_or(Cell::Empty)])
    };
    push(format!("mean {}", judge.metric), &|side| Some(summaries[side]?.mean.into()));
    push(analysis.interval_name(), &|side| {
        Some(interval(summaries[side]?.mean, summaries[side]?.margin(analysis.level())?).into())
    });
    let mut sentences = vec![gain(search, batch, analysis)];
    for requirement in &judge.requirements {
        let is_met = |side: usize| sides[side].meets(requirement);
        let word = |side| if is_met(side) { "met" } else { "not met" };
        push(requirement.to_string(), &|side| {
            Some(
                format!("{}, {}", number::for_people(sides[side].mean(&requirement.key)?), word(side)).into(),
            )
        });
        if !is_met(0) {
            sentences.push(format!("On these seeds the best does not meet `{requirement}`."));
        }
    }
    if judge.compare(&sides[1], &sides[0]).is_lt() {
        let aside = if space.holds(&sides[1].values) { "" } else { ", and lies outside the ranges" };
        sentences.push(format!("The start did better{aside}."));
    }
    if search.best().is_some_and(|best| !judge.allows(best)) {
        sentences.push(
            "No finalist met every requirement with a value on every trial. This one came nearest.".into(),
        );
    }
    for (side, name) in ["best", "start"].into_iter().enumerate() {
        let account = Mishaps::of(batch, side).account;
        if !account.is_empty() {
            sentences.push(format!("With the {name}, {}.", account.join(" and ")));
        }
    }
    let (first, last) = (batch.first_seed, batch.first_seed.wrapping_add(batch.trials - 1));
    sentences
        .push(format!("Both were measured on seeds {first} to {last}, which played no part in the choice."));
    vec![Block::Table(table), Block::Text(sentences.join(" "))]
}

fn gain(Search { judge, field, .. }: &Search, batch: &Batch, analysis: &ReportOptions) -> String {
    let pairs = batch
        .pairs(0, 1)
        .filter_map(|[best, start]| Some(best.last(&judge.metric)? - start.last(&judge.metric)?));
    let differences = Summary::of(&pairs.collect::<Vec<_>>());
    match differences.map(|it| (it.mean, paired(&it, analysis.level()))) {
        _ if field[0].values == field[1].values => "Nothing that was tried beat the start.".into(),
        None => "No seed has a value for both.".into(),
        Some((mean, Err(_))) => format!("The best differs from the start by {} on every seed.", signed(mean)),
        Some((mean, Ok(test))) => format!(
            "The best differs from the start by {} ({}: {}){}.",
            signed(mean),
            analysis.interval_name(),
            interval(mean, test.margin),
            if mean.abs() <= test.margin { ", which is no clear difference" } else { "" }
        ),
    }
}

/// One setting's part of the profile, from low to high, and the winner's place in that.
fn profile(search: &Search, range: usize) -> Option<(Vec<&Candidate>, usize)> {
    let all = &search.finished(Stage::Profile)?.candidates;
    let best = &all[0].values;
    let is_in_line =
        |it: &&Candidate| (0..best.len()).all(|other| other == range || it.values[other] == best[other]);
    let mut line: Vec<&Candidate> = all.iter().filter(is_in_line).collect();
    line.sort_by(|a, b| a.values[range].total_cmp(&b.values[range]));
    let place = line.iter().position(|it| it.values == *best)?;
    Some((line, place))
}

/// The furthest values tried on either side up to which a setting does about as well as the winner's.
fn plateau(search: &Search, range: usize) -> Option<[f64; 2]> {
    let ((line, place), judge) = (profile(search, range)?, &search.judge);
    let least = judge.loss(line[place]);
    let is_as_good = |it: &&&Candidate| judge.allows(it) && judge.loss(it) <= least + FLAT * least.abs();
    let ends = [
        line[..place].iter().rev().take_while(is_as_good).last(),
        line[place + 1..].iter().take_while(is_as_good).last(),
    ];
    Some(ends.map(|end| end.unwrap_or(&line[place]).values[range]))
}

fn flatness(search: &Search, batch: &Batch) -> Report {
    let (mut table, mut figures) =
        (Table::new(["setting", "best", "as good from", "to", "next tried, and worse"]), vec![]);
    for (index, range) in search.space.ranges.iter().enumerate() {
        let (Some((line, place)), Some([low, high])) = (profile(search, index), plateau(search, index))
        else {
            continue;
        };
        let values =
            [line[place].values[index], low, high].map(|value| Cell::value(&range.setting.show(value)));
        let tried = || line.iter().map(|it| it.values[index]);
        let beyond = [tried().rfind(|&it| it < low), tried().find(|&it| it > high)];
        let beyond: Vec<String> = beyond.into_iter().flatten().map(|it| range.setting.show(it)).collect();
        table
            .push([range.key.as_str().into()].into_iter().chain(values).chain([beyond.join(" and ").into()]));
        let margin = (range.high - range.low) * 0.04;
        let x = match range.setting.choices.as_slice() {
            [] => Axis::new(&range.key, [range.low - margin, range.high + margin]),
            choices => Axis::slots(&range.key, choices.iter().cloned()),
        };
        let mut figure = Figure::new(format!("{} by {} alone", label(search), range.key), x, Axis::default());
        let (pen, points) =
            (Pen::new(tone_of(&search.judge.metric, batch)), line.iter().map(|&it| (it.values[index], it)));
        figure.layers.push(Layer::Line(
            pen,
            points.clone().filter_map(|(x, it)| Some([x, search.judge.objective(it)?])).collect(),
        ));
        add_dots(search, &mut figure, points, pen.width(3.5));
        let best = Pen::new(Tone::Ink).width(1.0).dashed(true);
        figure.layers.push(Layer::Moment(best, line[place].values[index]));
        figure.key("best", best);
        figure.table = outcomes(search, line.into_iter());
        figures.push(figure);
    }
    share_axis(&mut figures, |heights| Axis::fitting(label(search), heights));
    let trials = search.finished(Stage::Profile).map_or(0, |round| round.candidates[0].trials);
    let method = format!(
        "Each setting is moved alone, on {trials} fresh seeds. A value is as good if it meets the requirements, and its mean is at most \
         {}% worse than the best's.",
        FLAT * 100.0
    );
    let head = [Block::Heading("How flat the optimum is".into()), Block::Table(table), Block::Text(method)];
    head.into_iter().chain(figures.into_iter().map(Block::from)).collect()
}

/// Those that fail a requirement are orange.
fn add_dots<'a>(
    search: &Search,
    figure: &mut Figure,
    points: impl Iterator<Item = (f64, &'a Candidate)>,
    pen: Pen,
) {
    let mut dots = [vec![], vec![]];
    points.for_each(|(x, it)| {
        dots[usize::from(!search.judge.allows(it))].extend(search.judge.objective(it).map(|y| [x, y]))
    });
    for (dots, (name, tone)) in dots.into_iter().zip([("a mean", pen.tone), ("ruled out", Tone::Orange)]) {
        if !dots.is_empty() {
            figure.key(name, Pen { tone, ..pen }.width(0.0));
            figure.layers.push(Layer::Dots(Pen { tone, ..pen }, dots));
        }
    }
}

fn history(search: &Search, batch: &Batch) -> Figure {
    let rounds =
        || search.rounds.iter().filter(|round| matches!(round.stage, Stage::Generation | Stage::Race));
    let x = Axis { is_whole: true, ..Axis::new("trials run", [0.0, search.budget as f64 * 0.8]) };
    let mut figure = Figure::new(format!("{} of all that were tried", label(search)), x, Axis::default());
    let pen = Pen::new(tone_of(&search.judge.metric, batch));
    let points = rounds().flat_map(|round| round.candidates.iter().map(|it| (round.spent as f64, it)));
    add_dots(search, &mut figure, points, pen.faded(0.4).width(2.5));
    let leaders = rounds()
        .filter_map(|round| Some([round.spent as f64, search.judge.objective(&round.candidates[0])?]));
    figure.layers.push(Layer::Line(pen, leaders.collect()));
    figure.key("each round's best", pen);
    figure.table = everything_tried(search);
    share_axis(std::slice::from_mut(&mut figure), |heights| Axis::fitting(label(search), heights));
    figure
}

pub fn settings<'a>(Search { space, .. }: &Search, candidates: impl Iterator<Item = &'a Candidate>) -> Table {
    let mut table = Table::new(space.ranges.iter().map(|range| range.key.as_str()));
    candidates
        .for_each(|it| table.push(space.written(&it.values).iter().map(|(_, value)| Cell::value(value))));
    table
}

fn outcomes<'a>(search: &Search, candidates: impl Iterator<Item = &'a Candidate> + Clone) -> Table {
    let mut table = settings(search, candidates.clone());
    table.columns = table.columns.iter().map(|key| setting_column(&search.space.base.model, key)).collect();
    for key in search.judge.keys() {
        table.add_column(format!("{key}_mean"), candidates.clone().map(|it| it.mean(key).into()));
    }
    table.add_column("trials", candidates.clone().map(|it| it.trials.into()));
    table.add_column("ended_early", candidates.clone().map(|it| it.ended_early.into()));
    table.add_column("allowed", candidates.map(|it| Cell::Flag(search.judge.allows(it))));
    table
}

/// A row for each candidate in each round.
pub fn everything_tried(search: &Search) -> Table {
    let all = || {
        search
            .rounds
            .iter()
            .zip(1u32..)
            .flat_map(|(round, number)| round.candidates.iter().map(move |it| (number, round.stage, it)))
    };
    let name = |stage| match stage {
        Stage::Generation => "generation",
        Stage::Race => "race",
        Stage::Profile => "profile",
        Stage::Confirmation => "verdict",
    };
    let mut table = outcomes(search, all().map(|(.., it)| it));
    table.add_column("round", all().map(|(number, ..)| number.into()));
    table.add_column("stage", all().map(|(_, stage, _)| name(stage).into()));
    table
}

/// Null until the search is done.
pub fn for_programs(search: &Search, batch: &Batch) -> Value {
    let Some(sides) = search.finished(Stage::Confirmation).map(|round| &round.candidates) else {
        return Value::Null;
    };
    let written = |values: &[f64]| -> Value {
        search
            .space
            .written(values)
            .into_iter()
            .map(|(key, value)| (key, Value::from(&Cell::value(&value))))
            .collect()
    };
    let metrics = |side: usize| -> Value {
        let mean =
            |key: &str| Value::from(&Cell::from(Summary::of(&batch.values(side, key)).map(|it| it.mean)));
        batch.metrics.iter().map(|it| it.key.as_ref()).chain([LENGTH.0]).map(|key| (key, mean(key))).collect()
    };
    let met = search.judge.requirements.iter().map(|it| (it.to_string(), sides[0].meets(it)));
    let ends = |(index, range): (usize, &Range)| {
        let shown = |end| Value::from(&Cell::value(&range.setting.show(end)));
        (range.key.clone(), json!(plateau(search, index).map(|ends| ends.map(shown))))
    };
    json!({
        "best": written(&sides[0].values),
        "metrics": metrics(0),
        "met": met.collect::<Value>(),
        "ended_early": sides[0].ended_early,
        "as_good": search.space.ranges.iter().enumerate().map(ends).collect::<Value>(),
        "start": written(&sides[1].values),
        "start_metrics": metrics(1),
        "fresh_seeds": { "first": batch.first_seed, "count": batch.trials },
        "trials": search.spent,
    })
}
